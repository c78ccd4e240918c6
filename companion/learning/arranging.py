"""Works out a pack's layout from what recurs on its cards."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from statistics import median

from companion.decks.units import known_unit
from companion.learning.labels import Label, recurring, shift_near, squeezed, without
from companion.learning.layout import CODE, Layout, LayoutRow, in_place, in_reading_order, is_figure
from companion.learning.sides import beside, gap_on, rows_on, span_of
from companion.learning.text import Rect, TextLine, letters
from companion.learning.views import CardView

_SIDES = {"right": 1.0, "below": 0.95, "above": 0.9, "left": 0.7}  # and how usual each is


def lay_out(views: Sequence[CardView]) -> Layout:
    """The layout. A first look tells the playing cards from the rest, and a second is at those."""
    first = _laid_out(list(views), 0.25)
    cards = [view for view in views if _is_a_card(first, view)]
    layout = _laid_out(cards, 0.35)
    layout.cards = cards if layout.rows else []
    return layout


def _is_a_card(layout: Layout, view: CardView) -> bool:
    figures = [line.box for line in layout.unlabelled(view) if is_figure(line)]
    labelled = sum(layout.label_box(row, view) is not None for row in layout.rows)
    places = [layout.place(row, view) for row in layout.rows]
    filled = sum(any(in_place(box, place) for box in figures) for place in places)
    enough = max(min(2, len(places)), 0.4 * len(places))
    return bool(places) and (labelled >= enough or filled >= max(enough, 0.6 * len(places)))


def _laid_out(views: list[CardView], share: float) -> Layout:
    labels = recurring(views, share) if views else []
    bare = {view: list(filter(is_figure, without(labels, view))) for view in views}
    labels = [label for label in labels if not _is_a_unit(label, bare)]
    rest = {view: without(labels, view) for view in views}
    layout = Layout(views, labels)
    figures = {view: list(filter(is_figure, rest[view])) for view in views}
    fewest = min(len(views), max(2, round(0.15 * len(views))))

    def strength(side: str) -> float:
        rows = rows_on(side, labels, labels, {v: [*figures[v]] for v in views}, fewest)
        return _SIDES[side] * sum(support for _, support in rows)

    sides = sorted(_SIDES, key=strength, reverse=True)
    # A word that many names share is far larger than a label, whatever stands beside it.
    trial = rows_on(sides[0], labels, labels, {v: [*figures[v]] for v in views}, fewest)
    largest = 1.4 * median([row.parts[0].home.height for row, _ in trial] or [math.inf])
    for side in sides:
        spare = [each for each in _spare(layout) if side != sides[0] or each.home.height < largest]
        needed = fewest if side == sides[0] else max(fewest, round(0.6 * len(views)))
        found = rows_on(side, spare, labels, figures, needed)
        layout.rows += [row for row, _ in found if not _stands_in(row, layout.rows)]
    _join_second_lines(layout, layout.rows, rest)
    layout.clues = _clue_rows(layout, sides[0])
    _join_second_lines(layout, layout.clues, rest)
    layout.rows += _rows_not_spotted(layout, sides[0])
    layout.rows += _rows_with_icons(layout, figures)
    for row in (*layout.rows, *layout.clues):
        row.fixed = _is_fixed(row, labels)
    layout.rows = in_reading_order(layout.rows)
    for view in views:
        _follow_strays(layout, view, list(filter(is_figure, rest[view])))
    return layout


def _spare(layout: Layout) -> list[Label]:
    used = [part for row in (*layout.rows, *layout.clues) for part in row.parts]
    return [label for label in layout.labels if label not in used]


def _stands_in(row: LayoutRow, rows: list[LayoutRow]) -> bool:
    return any(in_place(row.home, each.home) for each in rows)


def _is_a_unit(label: Label, figures: dict[CardView, list[TextLine]]) -> bool:
    def follows(box: Rect, figure: Rect) -> bool:
        return (
            gap_on("left", box, figure) is not None and box.left - figure.right < 0.8 * box.height
        )

    after = sum(any(follows(m.box, e.box) for e in figures[v]) for v, m in label.found.items())
    like_one = known_unit(label.text) or letters(label.text) <= 3 or label.text.islower()
    return bool(like_one) and after > 0.6 * len(label.found)


def _join_second_lines(
    layout: Layout, rows: list[LayoutRow], rest: dict[CardView, list[TextLine]]
) -> None:
    # A label with no value of its own, closer to another than rows are, is a part of that one.
    homes = [row.home for row in rows]
    steps = (a.y - b.y for a in homes for b in homes if a.y > b.y and a.shared_width(b) > 0)
    step = min(steps, default=math.inf)

    def has_its_own(label: Label, row: LayoutRow, view: CardView) -> bool:
        pair = beside(row.side, label, layout.labels, view, rest[view])
        return pair is not None and not in_place(pair[1].box, layout.place(row, view))

    for label in _spare(layout):
        near = [
            (abs(label.home.y - part.home.y) + abs(label.home.y - row.home.y) / 2, index)
            for index, row in enumerate(rows)
            for part in row.parts
            if _adjoins(label, part) and abs(label.home.y - part.home.y) < 0.8 * step
        ]
        if near:
            row = rows[min(near)[1]]
            own = sum(has_its_own(label, row, view) for view in label.found)
            if 2 * own < len(label.found) and 2 * len(label.found) > len(row.parts[0].found):
                row.parts.append(label)


def _adjoins(one: Label, other: Label) -> bool:
    a, b = one.home, other.home
    small, large = sorted((a.height, b.height))
    stacked = a.shared_width(b) > 0 and abs(a.y - b.y) < 1.05 * (small + large) / 2
    level = abs(a.y - b.y) < small / 2 and a.shared_width(b) > -small
    together = 2 * len(one.found.keys() & other.found.keys()) > len(one.found)
    return (stacked or level) and large < 1.7 * small and together


def _clue_rows(layout: Layout, side: str) -> list[LayoutRow]:
    """Labels that have words where the others have figures. Such words recur as well."""
    fewest = max(2, len(layout.cards) // 2)
    spare = [
        label
        for label in _spare(layout)
        if len(label.found) >= 0.7 * len(layout.cards) and _is_like_the_rest(label, layout)
    ]
    labels = [*spare, *(part for row in layout.rows for part in row.parts)]
    words = {
        view: [
            line for line in without(labels, view) if letters(line.text) > 1 and not is_figure(line)
        ]
        for view in layout.cards
    }
    found = rows_on(side, spare, labels, words, fewest)
    return in_reading_order([row for row, _ in found if not _stands_in(row, layout.rows)])


def _rows_not_spotted(layout: Layout, side: str) -> list[LayoutRow]:
    # The detector misses lone digits, so a label in line with the rest is given their place.
    rows: list[LayoutRow] = []
    models = [(row, row.anchor) for row in layout.rows if row.anchor and row.side == side]
    for label in _spare(layout):
        if models and 2 * len(label.found) > len(layout.cards) and _is_like_the_rest(label, layout):
            model, anchor = min(
                models, key=lambda pair: math.dist(pair[1].home[:2], label.home[:2])
            )
            one_column = anchor.home.shared_width(label.home) > 0
            across = 0 if one_column else label.home.x - anchor.home.x
            row = LayoutRow(
                [label], side, model.home.moved(across, label.home.y - anchor.home.y), label
            )
            if not _stands_in(row, [*layout.rows, *layout.clues, *rows]):
                rows.append(row)
    return rows


def _is_like_the_rest(label: Label, layout: Layout) -> bool:
    homes = [part.home for row in layout.rows for part in row.parts]
    colons = sum(m.line.text[m.end :].lstrip().startswith(":") for m in label.found.values())
    return 2 * colons > len(label.found) or any(
        0.75 < label.home.height / home.height < 1.33
        and min(
            map(
                abs,
                (label.home.left - home.left, label.home.x - home.x, label.home.right - home.right),
            )
        )
        < home.height / 2
        for home in homes
    )


def _rows_with_icons(layout: Layout, figures: dict[CardView, list[TextLine]]) -> list[LayoutRow]:
    """Figures that recur in one place, with no label that could be read."""
    loose = [
        (view, line, line.box.moved(*(-by for by in shift_near(line.box, layout.labels, view))))
        for view, lines in figures.items()
        for line in lines
        if line.confidence > 0.8 and not line.text[0].isalpha()  # as a list of its set begins
    ]
    smallest = 0.8 * median([row.home.height for row in layout.rows] or [0])
    rows: list[LayoutRow] = []
    while len(figures) > 2 and loose:
        groups = ([each for each in loose if in_place(each[2], seed)] for _, _, seed in loose)
        group = max(groups, key=lambda each: len({view for view, _, _ in each}))
        if len({view for view, _, _ in group}) < max(3, len(figures) / 2):
            break
        loose = [each for each in loose if each not in group]
        row = LayoutRow([], "right", span_of([box for _, _, box in group]))
        texts = [line.text for _, line, _ in group]
        taken = [*layout.rows, *rows]
        if (
            row.home.height >= smallest
            and not _stands_in(row, taken)
            and _are_scores(texts, row, group[0][0])
        ):
            rows.append(row)
    return rows if len(rows) + len(layout.rows) > 1 else []


def _are_scores(texts: list[str], row: LayoutRow, view: CardView) -> bool:
    # Not corner codes, the cards' numbers, a conversion in brackets or a year of printing.
    counts = Counter(map(squeezed, texts))
    numbered = all(
        re.fullmatch(r"(?i)(?:n[or]\W*|#)?\d{1,2}(?: ?(?:/|of) ?\d\d)?", t) for t in texts
    )
    at_an_end = not 0.12 < row.home.y / view.height < 0.9
    in_turn = numbered and at_an_end and len(counts) > 0.9 * len(texts)
    coded = sum(bool(CODE.fullmatch(text)) or text[0] in "(©" for text in texts) > len(texts) / 2
    return not (coded or in_turn or max(counts.values()) > 0.85 * len(texts))


def _is_fixed(row: LayoutRow, labels: list[Label]) -> bool:
    if not (label := row.anchor):
        return True
    others = [each for each in labels if each is not label]
    misses = sum(
        not in_place(match.box, label.home.moved(*shift_near(label.home, others, view)))
        for view, match in label.found.items()
    )
    return misses <= len(label.found) // 12


def _follow_strays(layout: Layout, view: CardView, figures: list[TextLine]) -> None:
    # A card's figures may all be set further left or right than usual, to fit a long one in.
    places = {row: layout.place(row, view) for row in layout.rows}
    loose = [e for e in figures if not any(in_place(e.box, place) for place in places.values())]
    empty = [
        row
        for row, place in places.items()
        if row.side in ("left", "right") and not any(in_place(each.box, place) for each in figures)
    ]
    moves = {
        row: pair[1].box.left - places[row].left
        for row in empty
        if row.anchor and view in row.anchor.found
        if (pair := beside(row.side, row.anchor, layout.labels, view, loose))
        and abs(pair[1].box.y - places[row].y) < 0.4 * places[row].height
    }
    if len(moves) > 1:
        for row in empty:
            layout.strayed[row, view] = moves.get(row, median(moves.values()))
