"""What a card says besides its figures: its name, its clues and its corner code."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.learning.blocks import TextBlock, blocks_of, follows, rejoined
from companion.learning.cells import pieces_at, read_box
from companion.learning.labels import shift_near, squeezed, without
from companion.learning.layout import CODE, Layout, LayoutRow, in_place
from companion.learning.names import as_a_name, name_blocks, read_closely
from companion.learning.ocr import Ocr
from companion.learning.text import Rect, TextLine, typical
from companion.learning.views import CardView

DESCRIPTION = "Description"
_LEGIBLE = 0.9


@dataclass
class CardText:
    name: str = ""
    name_is_sure: bool = False
    name_box: Rect | None = None
    code: str = ""
    clues: dict[str, str] = field(default_factory=dict)


def read_words(layout: Layout, views: Sequence[CardView], ocr: Ocr) -> dict[CardView, CardText]:
    words = {view: CardText() for view in views}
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
        blocks[view] = blocks_of(rejoined(lines), repeated, kinds)
        prose = max(blocks[view], key=lambda each: len(each.text) * each.is_prose, default=None)
        if prose and prose.is_prose and prose.confidence > _LEGIBLE:
            words[view].clues.setdefault(DESCRIPTION, prose.text)
    for view, (block, in_its_place) in name_blocks(layout, blocks, ocr).items():
        each, block = words[view], read_closely(view, block, ocr)
        each.name, each.name_box = as_a_name(block.text), block.box
        each.name_is_sure = (
            in_its_place and min(c for line in block.lines for c in line.chances) > 0.6
        )
    return words


def _without_figures(layout: Layout, view: CardView) -> list[TextLine]:
    # Nor what is on nearly every card, such as the pack's title.
    figures = [piece for row in layout.rows for piece in pieces_at(layout, row, view)]
    own = [part for row in (*layout.rows, *layout.clues) for part in row.parts]
    everywhere = [
        label
        for label in layout.labels
        # A large word that most cards have may be a part of their names.
        if len(label.found) >= max(4, len(layout.cards) * (0.95 if label.home.height > 45 else 0.8))
    ]
    return [line for line in without({*own, *everywhere}, view) if line not in figures]


def _repeated(rest: dict[CardView, list[TextLine]]) -> set[str]:
    """Lines such as a country or a team, which several cards share."""
    counts = Counter(text for lines in rest.values() for text in {squeezed(e.text) for e in lines})
    return {text for text, count in counts.items() if count > 2}


def _read_codes(
    layout: Layout, rest: dict[CardView, list[TextLine]], words: dict[CardView, CardText], ocr: Ocr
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


def _clue(
    layout: Layout, row: LayoutRow, view: CardView, lines: list[TextLine]
) -> TextBlock | None:
    """The words in the row's place, and the lines that run on under them."""
    place = layout.place(row, view)
    taken = [line for line in lines if not line.sideways and in_place(line.box, place)]
    if not taken or not layout.is_surely_there(row, view):
        return None
    taken.sort(key=lambda line: line.box.left)
    others = [layout.place(each, view) for each in (*layout.rows, *layout.clues) if each is not row]
    for line in lines:
        if line not in taken and follows(taken[-1], line, 0.7):
            if any(in_place(line.box, other) for other in others):
                break
            taken.append(line)
    return TextBlock(tuple(taken))
