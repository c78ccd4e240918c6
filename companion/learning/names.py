"""Which of a card's text is its name."""

import re
from collections import Counter
from dataclasses import replace
from statistics import median

from companion.learning.blocks import TextBlock
from companion.learning.cells import read_box
from companion.learning.labels import shift_near, squeezed
from companion.learning.layout import Layout
from companion.learning.ocr import Ocr
from companion.learning.text import Rect, TextLine, as_written, letters, typical
from companion.learning.views import CardView

_MARKS = re.compile(r"[™®©]|(?<=[a-z])\s?TM$|\sTM$|^\W+(?<![(\"'.#])|[^\w)!?.'\"+#]+$")


def name_blocks(
    layout: Layout, blocks: dict[CardView, list[TextBlock]], ocr: Ocr
) -> dict[CardView, tuple[TextBlock, bool]]:
    """The large text that every card has in one place, and that differs from card to card."""
    options = {
        view: [
            (block, block.box.moved(*(-by for by in shift_near(block.box, layout.labels, view))))
            for block in found
            if any(map(str.isalnum, block.text)) and not block.is_prose and block.confidence > 0.6
        ]
        for view, found in blocks.items()
    }
    counts = Counter(squeezed(block.text) for found in options.values() for block, _ in found)

    def merit(block: TextBlock) -> float:
        wordy = min(1, 0.35 + 0.25 * letters(block.text))
        shared = max(1, counts[squeezed(block.text)] - 0.5)
        return float(block.size * block.confidence**2 * wordy / shared)

    def those_like(seed: TextBlock, place: Rect) -> dict[CardView, TextBlock]:
        found = {}
        for view, pairs in options.items():
            alike = [block for block, box in pairs if _is_like(block, box, seed, place)]
            if alike:
                found[view] = max(alike, key=merit)
        return found

    seeds = [
        pair for found in options.values() for pair in sorted(found, key=lambda p: -merit(p[0]))[:3]
    ]
    groups = (those_like(*seed) for seed in seeds[:150])
    best = max(groups, key=lambda group: sum(map(merit, group.values())), default={})
    usual = median([block.size for block in best.values()] or [0])
    names = {}
    for view, pairs in options.items():
        largest = max((block for block, _ in pairs), key=merit, default=None)
        if view in best:
            names[view] = best[view], True
        elif missed := _read_in_place(layout, view, list(best.values()), ocr):
            names[view] = missed, False
        elif largest and largest.size > 0.6 * usual and letters(largest.text) > 2:
            names[view] = largest, False
    return names


def _is_like(block: TextBlock, box: Rect, seed: TextBlock, place: Rect) -> bool:
    if block.lines[0].sideways != seed.lines[0].sideways or not 0.6 < block.size / seed.size < 1.67:
        return False
    if seed.lines[0].sideways:
        return abs(box.x - place.x) < seed.size
    near = abs(box.y - place.y) < 0.6 * seed.size + abs(box.height - place.height) / 2
    return near and box.shared_width(place) > 0


def _read_in_place(
    layout: Layout, view: CardView, others: list[TextBlock], ocr: Ocr
) -> TextBlock | None:
    # A short or faint name may have been missed by the detector.
    level = [block.box for block in others if not block.lines[0].sideways]
    if 2 * len(level) <= len(layout.cards):
        return None
    place = typical(level).moved(*shift_near(typical(level), layout.labels, view))
    place = place.grown(place.width / 4, 0)
    reading = read_box(view, place, "wide", ocr)
    line = TextLine(reading.text.strip(), place, reading.places, reading.chances, place.height)
    return TextBlock((line,)) if letters(line.text) and line.confidence > 0.8 else None


def read_closely(view: CardView, block: TextBlock, ocr: Ocr) -> TextBlock:
    """Reads a name again. Many are curved or fancy, and need more room or wider letters."""
    lines = []
    for line in block.lines:
        options = [line]
        if not line.sideways and min(line.chances) < 0.95:
            for way, room in (("sharpened", 0.12), ("stretched", 0), ("stretched", -0.1)):
                again = read_box(view, line.box.grown(0.2 * line.size, room * line.size), way, ocr)
                if len(again.text) >= len(line.text) - 1 and again.text.strip():
                    options.append(replace(line, text=again.text, chances=again.chances))
        lines.append(max(options, key=lambda each: each.confidence + 0.01 * (each is line)))
    return TextBlock(tuple(lines))


def as_a_name(text: str) -> str:
    text = _MARKS.sub("", text).strip()
    text = text.strip('"') if text.count('"') == 1 else text  # all that is left of a ™
    text = re.sub(r"(?<=[a-z]{2})[1I](?![\dA-Z])|(?<=[A-Za-z])1(?=[a-z]{2})", "l", text)
    text = re.sub(r"(?<=[A-Za-z])0(?=[a-z])", "o", re.sub(r"(?<=[A-Z]{2})0(?=[A-Z]|$)", "O", text))
    return as_written(text, names=True)
