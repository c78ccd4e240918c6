"""What a card says besides its figures: its name, its clues and its corner code."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from companion.learning.cells import read_box
from companion.learning.labels import squeezed, without
from companion.learning.layout import CODE, Layout, LayoutRow, in_place, is_figure
from companion.learning.names import SURE, candidates, contexts_of
from companion.learning.ocr import Ocr
from companion.learning.prose import follows, longest_paragraph, passage, sentences
from companion.learning.text import Rect, TextLine, letters, typical
from companion.learning.titles import Print
from companion.learning.views import CardView

DESCRIPTION = "Description"
Lines = dict[CardView, list[TextLine]]


@dataclass
class CardText:
    name: str = ""
    name_chance: float = 0  # that it is exactly right
    name_box: Rect | None = None
    code: str = ""
    clues: dict[str, str] = field(default_factory=dict)

    @property
    def name_is_sure(self) -> bool:
        return self.name_chance > SURE


def read_words(
    layout: Layout, views: Sequence[CardView], ocr: Ocr, only: CardView | None = None
) -> dict[CardView, CardText]:
    """Each card's words, or those of `only` one, for which the others show where to look."""
    lines = loose_lines(layout, views)
    codes = _read_codes(layout, lines, ocr)
    titles = Print(layout, lines).titles()
    contexts = contexts_of(views, titles)
    contexts = {only: contexts[only]} if only else contexts
    names, words = candidates(layout, titles, contexts, ocr), {}
    for view in contexts:
        words[view] = own = CardText(code=codes.get(view, ""))
        rest = lines[view]
        # A number is a name only if it is surely one.
        fitting = (each for each in names[view] if letters(each.text) or each.chance > 0.5)
        if name := max(fitting, key=lambda each: each.chance, default=None):
            own.name, own.name_chance, own.name_box = name.text, name.chance, name.box
            rest = [line for line in rest if line not in name.lines]
        for row in layout.clues:
            if taken := _clue(layout, row, view, rest):
                rest = [line for line in rest if line not in taken]
                clue = passage(taken, contexts[view])
                own.clues[row.text] = clue.text if clue.is_legible else ""
        said = sentences(description_of(layout, view, rest), contexts[view])
        if text := " ".join(each.text for each in said if each.is_legible):
            own.clues.setdefault(DESCRIPTION, text)
    return words


def as_one(sights: Sequence[CardText]) -> CardText:
    """The best of what several sights of a card say. The name's box is on the first."""
    clues = sorted(
        (each for words in sights for each in words.clues.items()), key=lambda e: len(e[1])
    )
    return replace(
        max(sights, key=lambda words: words.name_chance),
        name_box=sights[0].name_box,
        code=next((each.code for each in sights if each.code), ""),
        clues=dict(clues),
    )


def loose_lines(layout: Layout, views: Sequence[CardView]) -> Lines:
    """What is not a row's label or figure. A code or logo is cut from a line that it ran into."""
    lines = {view: list(_outside_the_rows(layout, view)) for view in views}
    alone, codes = defaultdict(list), []
    for view, found in lines.items():
        for line in found:
            alone[squeezed(line.text)].append((view, line.box))
            ends = (line, *(end for end, _ in _cuts(line)))
            codes += [(view, each.box) for each in ends if CODE.fullmatch(each.text)]

    def is_foreign(end: TextLine, view: CardView) -> bool:
        is_code = CODE.fullmatch(end.text)
        seen = codes if is_code else alone.get(squeezed(end.text), [])
        there = {other for other, box in seen if other is not view and box.likeness(end.box) > 0.3}
        return (
            len(there) >= max(2, len(views) / 3) if is_code else len(end.text) > 3 and bool(there)
        )

    return {
        view: [
            part
            for line in found
            for part in next((cut for cut in _cuts(line) if is_foreign(cut[0], view)), [line])
        ]
        for view, found in lines.items()
    }


def _outside_the_rows(layout: Layout, view: CardView) -> Iterator[TextLine]:
    places = [layout.place(row, view) for row in layout.rows]
    for line in layout.unlabelled(view):
        in_a_row = is_figure(line) and any(in_place(line.box, place) for place in places)
        is_a_column = letters(line.text) < 2 and sum(line.box.likeness(e) > 0 for e in places) > 1
        if squeezed(line.text) and not (in_a_row or is_a_column):
            yield line


def _cuts(line: TextLine) -> list[tuple[TextLine, TextLine]]:
    """A word or two at either end, each with the rest."""
    spaces, end = [n for n, each in enumerate(line.text) if each == " "], len(line.text)
    if line.sideways or len(spaces) > 5:
        return []
    starts = [(line.part(0, n), line.part(n, end)) for n in spaces[:2]]
    return starts + [(line.part(n, end), line.part(0, n)) for n in spaces[-2:]]


def description_of(layout: Layout, view: CardView, lines: Sequence[TextLine]) -> list[TextLine]:
    """The longest paragraph, without a heading that every card has, such as "Fact file"."""
    places = [layout.place(row, view) for row in layout.rows]
    everywhere = (e for e in layout.labels if len(e.found) >= max(4, 0.8 * len(layout.cards)))
    parts = {part for row in (*layout.rows, *layout.clues) for part in row.parts}
    return longest_paragraph(
        [
            line
            for line in without({*everywhere, *parts}, view)
            if not line.sideways
            and any(line.box.likeness(each.box) > 0.3 for each in lines)
            and not any(line.box.likeness(box) > 0.2 for box in places)
        ]
    )


def _read_codes(layout: Layout, lines: Lines, ocr: Ocr) -> Mapping[CardView, str]:
    """Each card's corner code, which is taken out of its lines."""
    found = [line for view in lines for line in lines[view] if CODE.fullmatch(line.text)]
    groups = ([each for each in found if in_place(each.box, seed.box)] for seed in found)
    group, read = max(groups, key=len, default=[]), {}
    if len(group) < max(2, 0.35 * len(lines)):
        return {}
    home = typical(line.box for line in group)
    digit_first = 2 * sum(line.text[0].isdecimal() for line in group) > len(group)
    for view, own in lines.items():
        place = layout.on_card(home, view)
        near = (each for each in own if each.box.likeness(place.grown(*[home.height / 2] * 2)))
        there = [
            e
            for e in near
            if CODE.fullmatch(e.text) or (len(e.text) < 4 and e.box.likeness(place) > 0.1)
        ]
        lines[view] = [each for each in own if each not in there]
        texts = [each.text for each in there if each.confidence > 0.8]
        again = read_box(
            view, (there[0].box if there else place).grown(home.height / 4, 2), "stretched", ocr
        )
        codes = (_as_code(text, digit_first) for text in (*texts, again.text * (again.least > 0.6)))
        if len(agreed := set(codes) - {""}) == 1:
            read[view] = agreed.pop()
    return read


def _as_code(text: str, digit_first: bool) -> str:
    text = text.replace(" ", "")
    if len(text) != 2:
        return ""
    digit, letter = (text[0], text[1]) if digit_first else (text[1], text[0])
    digit, letter = digit.translate(str.maketrans("IlB", "118")), letter.replace("8", "B").upper()
    code = digit + letter if digit_first else letter + digit
    return code if CODE.fullmatch(code) else ""


def _clue(layout: Layout, row: LayoutRow, view: CardView, lines: list[TextLine]) -> list[TextLine]:
    """The words in the row's place, and the lines that run on under them."""
    place = layout.place(row, view)
    taken = [line for line in lines if not line.sideways and in_place(line.box, place)]
    if not taken or not layout.is_surely_there(row, view):
        return []
    taken.sort(key=lambda line: line.box.left)
    others = [layout.place(each, view) for each in (*layout.rows, *layout.clues) if each is not row]
    for line in lines:
        if line not in taken and follows(taken[-1], line):
            if any(in_place(line.box, other) for other in others):
                break
            taken.append(line)
    return taken
