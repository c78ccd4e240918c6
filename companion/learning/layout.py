"""Which labels have a figure, on which side, and so where to look on each card."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import median

from companion.learning.labels import Label, recurring, shift_near, squeezed, without
from companion.learning.text import Box, Line, around, letters, typical
from companion.learning.views import View

_SIDES = {"right": 1.0, "below": 0.95, "above": 0.9, "left": 0.7}  # and how usual each is
_FIGURE = re.compile(r"(?i)(?:up to|approx|circa|bis|max|over|[^\W\d_]{1,2})?\W{0,3}\d")
CODE = re.compile(r"(?P<first>[1-9])\s?[A-Ha-h]|(?P<letter>[A-Na-n])\s?[1-8]")


@dataclass(eq=False)
class Row:
    """A label with its value, which is a figure unless the row is a clue."""

    parts: list[Label]  # the label's lines; none where an icon stands for it
    side: str
    home: Box  # where the values are on a typical card
    anchor: Label | None = None  # the line of the label that the value goes by
    fixed: bool = True  # it is in the same place among its neighbours on every card

    @property
    def text(self) -> str:
        lines = (part.text for part in sorted(self.parts, key=lambda part: part.home.y))
        return re.sub(r"(?<=[a-zäöüß])- (?=[a-zäöüß])", "", " ".join(lines)).strip(" :")


@dataclass
class Layout:
    cards: list[View] = field(default_factory=list)  # the rest are title cards, rules and backs
    labels: list[Label] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    clues: list[Row] = field(default_factory=list)

    def label_box(self, row: Row, view: View) -> Box | None:
        found = [part.found[view].box for part in row.parts if view in part.found]
        return around(found) if found else None

    def place(self, row: Row, view: View) -> Box:
        """Where the row's value should be on that card."""
        own = [part for part in (row.anchor, *row.parts) if part and view in part.found]
        if not own:
            return row.home.moved(*shift_near(row.home, self.labels, view))
        match, home = own[0].found[view], own[0].home
        across = match.box.left - home.left
        if abs(match.box.width - home.width) > home.height:  # part of it was missed
            across = shift_near(home, self.labels, view)[0]
        return row.home.moved(across, match.box.y - home.y)

    def unlabelled(self, view: View) -> list[Line]:
        return without((part for row in (*self.rows, *self.clues) for part in row.parts), view)


def is_figure(line: Line) -> bool:
    return bool(_FIGURE.match(line.text)) and letters(line.text) <= 14 and not line.sideways


def lay_out(views: Sequence[View]) -> Layout:
    """A first look tells the playing cards from the rest, and a second is at those alone."""
    first = _laid_out(list(views), 0.25)
    cards = [view for view in views if _is_a_card(first, view)]
    layout = _laid_out(cards, 0.35)
    layout.cards = cards if layout.rows else []
    return layout


def _is_a_card(layout: Layout, view: View) -> bool:
    figures = [line.box for line in layout.unlabelled(view) if is_figure(line)]
    labelled = sum(layout.label_box(row, view) is not None for row in layout.rows)
    places = [layout.place(row, view) for row in layout.rows]
    filled = sum(any(in_place(box, place) for box in figures) for place in places)
    enough = max(min(2, len(places)), 0.4 * len(places))
    return bool(places) and (labelled >= enough or filled >= max(enough, 0.6 * len(places)))


def in_place(box: Box, place: Box) -> bool:
    return (
        abs(box.y - place.y) < 0.55 * place.height and box.shared_width(place) > -place.height / 3
    )


def _laid_out(views: list[View], share: float) -> Layout:
    labels = recurring(views, share) if views else []
    bare = {view: [each for each in without(labels, view) if is_figure(each)] for view in views}
    labels = [label for label in labels if not _is_a_unit(label, bare)]
    rest = {view: without(labels, view) for view in views}
    layout = Layout(views, labels)
    figures = {view: list(filter(is_figure, rest[view])) for view in views}
    fewest = min(len(views), max(2, round(0.8 * share * len(views))))

    def strength(side: str) -> float:
        rows = _rows_on(side, labels, labels, {v: [*figures[v]] for v in views}, fewest)
        return _SIDES[side] * sum(support for _, support in rows)

    sides = sorted(_SIDES, key=strength, reverse=True)
    for side in sides:
        needed = fewest if side == sides[0] else max(fewest, round(0.6 * len(views)))
        found = _rows_on(side, _spare(layout), labels, figures, needed)
        layout.rows += [row for row, _ in found if not _stands_in(row, layout.rows)]
    _join_second_lines(layout, rest)
    layout.rows += _rows_with_icons(layout, figures)
    words = {view: [each for each in rest[view] if letters(each.text) > 1] for view in views}
    layout.clues = _clue_rows(layout, sides[0], words, max(2, len(views) // 2))
    for row in layout.rows:
        row.fixed = _is_fixed(row, labels)
    layout.rows = in_reading_order(layout.rows)
    return layout


def in_reading_order(rows: list[Row]) -> list[Row]:
    def level(row: Row) -> float:
        return min(
            each.home.y for each in rows if abs(each.home.y - row.home.y) <= row.home.height / 2
        )

    return sorted(rows, key=lambda row: (level(row), row.home.x))


def _spare(layout: Layout) -> list[Label]:
    used = [part for row in layout.rows for part in row.parts]
    return [label for label in layout.labels if label not in used]


def _gap(side: str, label: Box, value: Box) -> float | None:
    """How many lines lie between them, if the value is on that side of the label."""
    size = max(label.height, value.height)
    if side in ("right", "left"):
        gap = value.left - label.right if side == "right" else label.left - value.right
        level = abs(value.y - label.y) / size
        return max(0, gap / size) / 10 + 2 * level if level < 0.7 and gap > -size else None
    gap = value.top - label.bottom if side == "below" else label.top - value.bottom
    if label.shared_width(value) <= 0 or not -0.5 * size < gap < 2 * size:
        return None
    return max(0, gap / size + 0.3)


def _beside(
    side: str, label: Label, labels: list[Label], view: View, lines: list[Line]
) -> tuple[float, Line] | None:
    """The nearest line on that side, unless another label comes between."""
    box = label.found[view].box
    near = [(gap, line) for line in lines if (gap := _gap(side, box, line.box)) is not None]
    if not near:
        return None
    gap, line = min(near, key=lambda pair: pair[0])
    for other in labels:
        if other is not label and view in other.found:
            between = other.found[view].box
            if None not in (_gap(side, box, between), _gap(side, between, line.box)):
                return None
    return gap, line


def _is_a_unit(label: Label, figures: dict[View, list[Line]]) -> bool:
    def share(test: Callable[[Box, Box], bool]) -> float:
        hits = (any(test(m.box, each.box) for each in figures[v]) for v, m in label.found.items())
        return sum(hits) / len(label.found)

    follows = share(
        lambda box, figure: (
            _gap("left", box, figure) is not None and box.left - figure.right < 0.8 * box.height
        )
    )
    leads = share(lambda box, figure: _gap("right", box, figure) is not None)
    return follows > 0.6 and (leads < 0.6 or letters(label.text) <= 3 or label.text.islower())


def _rows_on(
    side: str, spare: list[Label], labels: list[Label], values: dict[View, list[Line]], fewest: int
) -> list[tuple[Row, float]]:
    """Each label that has a value on that side, with its support. The values are used up."""

    def pairs(label: Label) -> dict[View, tuple[float, Line]]:
        found = {view: _beside(side, label, labels, view, values[view]) for view in label.found}
        return {view: pair for view, pair in found.items() if pair}

    def support(found: dict[View, tuple[float, Line]]) -> float:
        return sum(1 / (1 + 0.15 * gap) for gap, _ in found.values())

    rows = []
    for label in sorted(spare, key=lambda label: -support(pairs(label))):
        found = pairs(label)
        boxes = {
            view: line.box.moved(
                label.home.left - label.found[view].box.left, label.home.y - label.found[view].box.y
            )
            for view, (_, line) in found.items()
        }
        middle = typical(boxes.values()) if boxes else label.home
        steady = {view: box for view, box in boxes.items() if in_place(box, middle)}
        if len(steady) >= max(fewest, 0.3 * len(label.found)):
            rows.append((Row([label], side, _span(list(steady.values())), label), support(found)))
            for view in steady:
                values[view].remove(found[view][1])
    return rows


def _span(boxes: list[Box]) -> Box:
    """Room for nearly all of them."""
    spare = len(boxes) // 10
    y = median(box.y for box in boxes)
    height = sorted(box.height for box in boxes)[2 * len(boxes) // 3]
    left = sorted(box.left for box in boxes)[spare]
    return Box(left, y - height / 2, sorted(box.right for box in boxes)[-1 - spare], y + height / 2)


def _stands_in(row: Row, rows: list[Row]) -> bool:
    return any(in_place(row.home, each.home) for each in rows)


def _join_second_lines(layout: Layout, rest: dict[View, list[Line]]) -> None:
    """A label with no value of its own, hard against another, is a part of that one."""
    for label in _spare(layout):
        near = [
            (abs(label.home.y - part.home.y) + abs(label.home.y - row.home.y) / 2, index)
            for index, row in enumerate(layout.rows)
            for part in row.parts
            if _adjoins(label, part)
        ]
        if not near:
            continue
        row = layout.rows[min(near)[1]]
        own = sum(
            bool(_beside(row.side, label, layout.labels, view, rest[view]))
            for view in label.found
            if not any(
                in_place(pair[1].box, layout.place(row, view))
                for pair in [_beside(row.side, label, layout.labels, view, rest[view])]
                if pair
            )
        )
        if 2 * own < len(label.found) and 2 * len(label.found) > len(row.parts[0].found):
            row.parts.append(label)


def _adjoins(one: Label, other: Label) -> bool:
    a, b = one.home, other.home
    small, large = sorted((a.height, b.height))
    stacked = a.shared_width(b) > 0 and abs(a.y - b.y) < 1.05 * (small + large) / 2
    level = abs(a.y - b.y) < small / 2 and a.shared_width(b) > -small
    together = 2 * len(one.found.keys() & other.found.keys()) > len(one.found)
    return (stacked or level) and large < 1.7 * small and together


def _rows_with_icons(layout: Layout, figures: dict[View, list[Line]]) -> list[Row]:
    """Figures that recur in one place, with no label that could be read."""
    loose = [
        (view, line, line.box.moved(*(-by for by in shift_near(line.box, layout.labels, view))))
        for view, lines in figures.items()
        for line in lines
    ]
    smallest = 0.8 * median([row.home.height for row in layout.rows] or [0])
    rows: list[Row] = []
    while len(figures) > 2 and loose:
        groups = ([each for each in loose if in_place(each[2], seed)] for _, _, seed in loose)
        group = max(groups, key=lambda each: len({view for view, _, _ in each}))
        if len({view for view, _, _ in group}) < max(3, len(figures) / 2):
            break
        loose = [each for each in loose if each not in group]
        row = Row([], "right", _span([box for _, _, box in group]))
        texts = [line.text for _, line, _ in group]
        taken = [*layout.rows, *rows]
        if row.home.height >= smallest and not _stands_in(row, taken) and _are_scores(texts, row):
            rows.append(row)
    return rows if len(rows) + len(layout.rows) > 1 else []


def _are_scores(texts: list[str], row: Row) -> bool:
    """Not corner codes, the cards' numbers, a conversion in brackets or a year of printing."""
    counts = Counter(map(squeezed, texts))
    numbered = all(
        re.fullmatch(r"(?i)(?:n[or]\W*|#)?\d{1,2}(?: ?(?:/|of) ?\d\d)?", t) for t in texts
    )
    in_turn = (
        numbered
        and len(counts) > 0.9 * len(texts)
        and all(int(re.findall(r"\d+", text)[0]) <= 60 for text in texts)
    )
    coded = sum(bool(CODE.fullmatch(text)) or text[0] in "(©" for text in texts) > len(texts) / 2
    return not (coded or in_turn or max(counts.values()) > 0.85 * len(texts))


def _clue_rows(layout: Layout, side: str, words: dict[View, list[Line]], fewest: int) -> list[Row]:
    """Labels that have words where the others have figures."""
    spare = [label for label in _spare(layout) if len(label.found) >= fewest]
    found = _rows_on(
        side,
        [label for label in spare if _is_like_the_rest(label, layout)],
        layout.labels,
        words,
        fewest,
    )
    return in_reading_order([row for row, _ in found])


def _is_like_the_rest(label: Label, layout: Layout) -> bool:
    homes = [part.home for row in layout.rows for part in row.parts]
    colons = sum(m.line.text[m.end :].lstrip().startswith(":") for m in label.found.values())
    return 2 * colons > len(label.found) or any(
        0.75 < label.home.height / home.height < 1.33
        and min(abs(label.home[edge] - home[edge]) for edge in (0, 2)) < home.height / 2
        for home in homes
    )


def _is_fixed(row: Row, labels: list[Label]) -> bool:
    if not (label := row.anchor):
        return True
    others = [each for each in labels if each is not label]
    misses = sum(
        not in_place(match.box, label.home.moved(*shift_near(label.home, others, view)))
        for view, match in label.found.items()
    )
    return misses <= len(label.found) // 12
