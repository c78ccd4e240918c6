"""What a card says besides its figures: its name, its clues and its corner code."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean, median

from companion.learning.cells import pieces_at, read_box
from companion.learning.labels import shift_near, squeezed, without
from companion.learning.layout import CODE, Layout, Row, in_place
from companion.learning.ocr import Ocr
from companion.learning.text import Box, Line, around, as_written, letters, run_on, typical
from companion.learning.views import View

DESCRIPTION = "Description"
_LEGIBLE = 0.9
_MARKS = re.compile(r"[™®©]|(?<=[a-z])\s?TM$|\sTM$|^\W+(?<![(\"'.#])|[^\w)!?.'\"+#]+$")


@dataclass(frozen=True)
class Block:
    """Lines of one size, one under another."""

    lines: tuple[Line, ...]

    @property
    def text(self) -> str:
        return run_on(line.text for line in self.lines)

    @property
    def box(self) -> Box:
        return around(line.box for line in self.lines)

    @property
    def size(self) -> float:
        return fmean(line.size for line in self.lines)

    @property
    def confidence(self) -> float:
        return fmean(chance for line in self.lines for chance in line.chances)

    @property
    def is_prose(self) -> bool:
        return len(self.text.split()) > 7 or (len(self.lines) > 2 and len(self.text) > 30)


@dataclass
class Words:
    name: str = ""
    name_is_sure: bool = False
    name_box: Box | None = None
    code: str = ""
    clues: dict[str, str] = field(default_factory=dict)


def read_words(layout: Layout, views: Sequence[View], ocr: Ocr) -> dict[View, Words]:
    words = {view: Words() for view in views}
    rest = {view: _without_figures(layout, view) for view in views}
    _read_codes(layout, rest, words, ocr)
    blocks, repeated = {}, _repeated(rest)
    for view, lines in rest.items():
        for row in layout.clues:
            if block := _clue(layout, row, view, lines):
                lines = [line for line in lines if line not in block.lines]
                words[view].clues[row.text] = block.text if block.confidence > _LEGIBLE else ""
        homes = [e.home.moved(*shift_near(e.home, layout.labels, view)) for e in layout.labels]
        kinds = {squeezed(e.text) for e in lines if any(in_place(e.box, home) for home in homes)}
        blocks[view] = _blocks(_rejoined(lines), repeated | kinds)
        prose = max(blocks[view], key=lambda each: len(each.text) * each.is_prose, default=None)
        if prose and prose.is_prose and prose.confidence > _LEGIBLE:
            words[view].clues.setdefault(DESCRIPTION, prose.text)
    for view, (block, in_its_place) in _names(layout, blocks, ocr).items():
        each = words[view]
        each.name, each.name_box = (
            _as_a_name(block.text),
            block.box,
        )
        each.name_is_sure = (
            in_its_place and min(c for line in block.lines for c in line.chances) > 0.6
        )
    return words


def _as_a_name(text: str) -> str:
    text = _MARKS.sub("", text).strip()
    text = re.sub(r"(?<=[a-z]{2})[1I](?![\dA-Z])|(?<=[A-Za-z])1(?=[a-z]{2})", "l", text)
    text = re.sub(r"(?<=[A-Za-z])0(?=[a-z])", "o", re.sub(r"(?<=[A-Z]{2})0(?=[A-Z]|$)", "O", text))
    return as_written(text, names=True)


def _without_figures(layout: Layout, view: View) -> list[Line]:
    """Nor what is on nearly every card, such as the pack's title."""
    figures = [piece for row in layout.rows for piece in pieces_at(layout, row, view)]
    own = [part for row in (*layout.rows, *layout.clues) for part in row.parts]
    everywhere = [
        label for label in layout.labels if len(label.found) >= max(4, 0.8 * len(layout.cards))
    ]
    return [line for line in without({*own, *everywhere}, view) if line not in figures]


def _repeated(rest: dict[View, list[Line]]) -> set[str]:
    """Lines such as a country or a team, which several cards share."""
    counts = Counter(text for lines in rest.values() for text in {squeezed(e.text) for e in lines})
    return {text for text, count in counts.items() if count > 2}


def _read_codes(
    layout: Layout, rest: dict[View, list[Line]], words: dict[View, Words], ocr: Ocr
) -> None:
    found = [(view, line) for view in rest for line in rest[view] if CODE.fullmatch(line.text)]
    groups = ([pair for pair in found if in_place(pair[1].box, seed.box)] for _, seed in found)
    group = max(groups, key=len, default=[])
    if len(group) < max(2, 0.35 * len(rest)):
        return
    home = typical(line.box for _, line in group)
    digit_first = 2 * sum(line.text[0].isdecimal() for _, line in group) > len(group)
    for view, lines in rest.items():
        place = home.moved(*shift_near(home, layout.labels, view))
        there = [each for each in lines if in_place(each.box, place) and len(each.text) < 4]
        rest[view] = [each for each in lines if each not in there]
        texts = [each.text for each in there if each.confidence > 0.8]
        again = read_box(
            view, (there[0].box if there else place).grown(home.height / 4, 2), "stretched", ocr
        )
        codes = (_as_code(text, digit_first) for text in (*texts, again.text * (again.least > 0.6)))
        if len(agreed := set(codes) - {""}) == 1:
            words[view].code = agreed.pop()


def _as_code(text: str, digit_first: bool) -> str:
    text = text.replace(" ", "")
    if len(text) != 2:
        return ""
    digit, letter = (text[0], text[1]) if digit_first else (text[1], text[0])
    digit, letter = digit.translate(str.maketrans("IlB", "118")), letter.replace("8", "B").upper()
    code = digit + letter if digit_first else letter + digit
    return code if CODE.fullmatch(code) else ""


def _clue(layout: Layout, row: Row, view: View, lines: list[Line]) -> Block | None:
    """The words in the row's place, and the lines that run on under them."""
    place = layout.place(row, view)
    taken = [line for line in lines if not line.sideways and in_place(line.box, place)]
    if not taken or not layout.is_surely_there(row, view):
        return None
    taken.sort(key=lambda line: line.box.left)
    others = [layout.place(each, view) for each in (*layout.rows, *layout.clues) if each is not row]
    for line in lines:
        if line not in taken and _follows(taken[-1], line, 0.7):
            if any(in_place(line.box, other) for other in others):
                break
            taken.append(line)
    return Block(tuple(taken))


def _follows(above: Line, line: Line, likeness: float) -> bool:
    small, large = sorted((above.size, line.size))
    if above.sideways or line.sideways or small < likeness * large:
        return False
    return (
        above.box.shared_width(line.box) > 0
        and 0.4 * small < line.box.y - above.box.y < 1.15 * large
    )


def _rejoined(lines: list[Line]) -> list[Line]:
    """The detector may find each word of a large name by itself."""
    joined: list[Line] = []
    for line in sorted(lines, key=lambda each: each.box.left):
        for index, last in enumerate(joined):
            small, large = sorted((last.size, line.size))
            level = abs(last.box.y - line.box.y) < 0.35 * large and small > 0.7 * large
            near = -0.6 * large < line.box.left - last.box.right < 0.5 * large
            if level and near and not (last.sideways or line.sideways):
                joined[index] = Line(
                    f"{last.text} {line.text}",
                    around([last.box, line.box]),
                    (*last.middles, line.box.left, *line.middles),
                    (*last.chances, 1, *line.chances),
                    (small + large) / 2,
                )
                break
        else:
            joined.append(line)
    return sorted(joined, key=lambda each: each.box.y)


def _blocks(lines: list[Line], repeated: set[str]) -> list[Block]:
    blocks: list[list[Line]] = []
    for line in lines:
        for block in blocks:
            if _continues(block, line, repeated):
                block.append(line)
                break
        else:
            blocks.append([line])
    return [Block(tuple(block)) for block in blocks]


def _continues(block: list[Line], line: Line, repeated: set[str]) -> bool:
    """A name may take two lines, but the team or family beside it is in another size or case."""
    last = block[-1]
    if line.confidence < 0.6:
        return False
    if len(last.text.split()) > 3 and (len(block) > 1 or len(line.text.split()) > 3):
        return _follows(last, line, 0.65)
    if (
        line.text.isupper() != last.text.isupper()
        and min(letters(line.text), letters(last.text)) > 3
    ):
        return False
    return _follows(last, line, 0.93 if squeezed(last.text) in repeated else 0.8)


def _names(
    layout: Layout, blocks: dict[View, list[Block]], ocr: Ocr
) -> dict[View, tuple[Block, bool]]:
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

    def merit(block: Block) -> float:
        wordy = min(1, 0.35 + 0.25 * letters(block.text))
        shared = max(1, counts[squeezed(block.text)] - 0.5)
        return float(block.size * block.confidence**2 * wordy / shared)

    def those_like(seed: Block, place: Box) -> dict[View, Block]:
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


def _read_in_place(layout: Layout, view: View, others: list[Block], ocr: Ocr) -> Block | None:
    """A short or faint name may have been missed by the detector."""
    level = [block.box for block in others if not block.lines[0].sideways]
    if 2 * len(level) <= len(layout.cards):
        return None
    place = typical(level).moved(*shift_near(typical(level), layout.labels, view))
    place = place.grown(place.width / 4, 0)
    reading = read_box(view, place, "wide", ocr)
    line = Line(reading.text.strip(), place, reading.places, reading.chances, place.height)
    return Block((line,)) if letters(line.text) and line.confidence > 0.8 else None


def _is_like(block: Block, box: Box, seed: Block, place: Box) -> bool:
    if block.lines[0].sideways != seed.lines[0].sideways or not 0.6 < block.size / seed.size < 1.67:
        return False
    if seed.lines[0].sideways:
        return abs(box.x - place.x) < seed.size
    near = abs(box.y - place.y) < 0.6 * seed.size + abs(box.height - place.height) / 2
    return near and box.shared_width(place) > 0
