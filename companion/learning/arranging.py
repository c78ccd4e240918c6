"""Works out a pack's layout: which label goes with which place, and which views are cards."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from statistics import fmean

from rapidfuzz import fuzz

from companion.decks.units import known_unit
from companion.learning.labelled_places import LabelledPlace, out_of_line
from companion.learning.labels import Label, recurring, squeezed
from companion.learning.layout import Layout, LayoutRow, Placed, in_reading_order
from companion.learning.pairing_evidence import among_others
from companion.learning.pairings import pairings
from companion.learning.places import figures_by_row, fit_places
from companion.learning.text import around, in_place
from companion.learning.views import CardView
from companion.learning.weighing import Case, chances

_SAME_LABEL = 85  # of 100; Height and Weight are 83 alike
_UNLIKELY, _LIKELY, _NEARLY = 0.02, 0.5, 0.8
_WORTH_READING = 0.3


def lay_out(views: Sequence[CardView], wanted: Sequence[str] = ()) -> Layout:
    """The layout of one or more views. `wanted` are labels that the owner says are categories."""
    return arranged(Layout(*recurring(views)), views, wanted)


def arranged(layout: Layout, views: Sequence[CardView], wanted: Sequence[str] = ()) -> Layout:
    found = pairings(layout)
    odds = chances(
        "pairing among others", among_others(found, chances("pairing", [e.features for e in found]))
    )
    ranked = dict(sorted(zip(found, odds.tolist(), strict=True), key=lambda pair: -pair[1]))
    chosen = _rows_among(ranked)
    for each in chosen:
        (layout.clues if each.is_clue else layout.rows).append(own := _row_of(each))
        own.parts += _other_lines(each, ranked, spare_labels(layout), chosen)
    join_second_lines(layout)
    for text in wanted:
        row = _called(text, [*layout.rows, *layout.clues], fuzz.ratio)
        if not row and (label := _called(text, spare_labels(layout), fuzz.WRatio)):
            free = (e for e in ranked if e.label is label and not any(map(e.excludes, chosen)))
            if pairing := next(free, None):
                chosen.append(pairing)
                layout.rows.append(row := _row_of(pairing))
                join_second_lines(layout)
        if row:
            row.is_wanted = True
    layout.rows += [row for row in layout.clues if row.is_wanted]
    layout.clues = [row for row in layout.clues if not row.is_wanted]
    layout.rows, layout.clues = in_reading_order(layout.rows), in_reading_order(layout.clues)
    if layout.rows:
        odds = chances("playing card", as_cards(layout, views))
        layout.cards = [view for view, chance in zip(views, odds, strict=True) if chance > _LIKELY]
    else:  # it may still have ratings in stars
        layout.cards = [view for view in views if view in layout.overlay.models]
    fit_places(layout)
    # What recurs in a figure's place is its unit.
    units = [
        e
        for e in spare_labels(layout)
        if any(
            in_place(e.home, row.home) and row.home.left < e.home.x < row.home.right
            for row in layout.rows
        )
    ]
    layout.labels = [label for label in layout.labels if label not in units]
    return layout


def _rows_among(ranked: Mapping[LabelledPlace, float]) -> list[LabelledPlace]:
    """The likely pairings that agree with each other.

    The figure under one label is also over the next. A pack keeps to one way, so each is tried
    as a whole. If the other way is nearly as likely, or would label more figures, they are left
    for the owner to name.
    """

    def without(side: str) -> list[LabelledPlace]:
        # In two columns, the figure before one label is also after another.
        return max((agreeing(side, each) for each in ("", "left", "right")), key=worth)

    def agreeing(*unused: str) -> list[LabelledPlace]:
        chosen: list[LabelledPlace] = []
        for each, chance in ranked.items():
            is_likely = _may_be_a_row(each) and chance > _enough_for(each, chosen)
            if is_likely and each.side not in unused and not any(map(each.excludes, chosen)):
                chosen.append(each)
        return chosen

    def worth(chosen: list[LabelledPlace]) -> float:
        return sum(ranked[each] for each in chosen if each.label)

    best, other = sorted((without("above"), without("below")), key=worth, reverse=True)
    rivals = [each for each in other if each.label and each not in best]
    if worth(other) <= _NEARLY * worth(best):
        rivals = []
    for side, opposite in (("above", "below"), ("below", "above")):
        ours = [each for each in best if each.side == side and each.is_figures]
        theirs = _labelling(ranked, opposite)
        if len(theirs) > len(ours) > 0 and all(
            any(map(e.shares_a_place_with, theirs)) for e in ours
        ):
            rivals += theirs
    best = [replace(e, label=None) if any(map(e.shares_a_place_with, rivals)) else e for e in best]
    # A number with no label, all by itself, is the card's own.
    return best if len(best) > 1 or any(each.label for each in best) else []


def _may_be_a_row(each: LabelledPlace) -> bool:
    if not (label := each.label):
        return True
    signs, units = each.features, (label.text, label.text.partition("/")[0])  # as in 44 kW/60 PS
    is_unit = signs["label after a digit"] > 0.5 and any(map(known_unit, units))
    return signs["label's cards"] >= 0.5 and not (is_unit or label.gives_way)


def _enough_for(each: LabelledPlace, chosen: Sequence[LabelledPlace]) -> float:
    """The chance that it needs. A row that proves to hold no figures is dropped when it is read."""
    if not each.label or each.is_clue:
        return _LIKELY
    fellows = sum(bool(e.label) and e.side == each.side and not e.is_clue for e in chosen)
    is_one_more = fellows > 1 and each.features["figures"] - each.features["only spotted"] > 1 / 3
    return _UNLIKELY * 2 if is_one_more else _WORTH_READING


def _labelling(ranked: Mapping[LabelledPlace, float], side: str) -> list[LabelledPlace]:
    """The figures that could have a label if all lay on that side of theirs."""
    found: list[LabelledPlace] = []
    for each, chance in ranked.items():
        is_possible = each.side == side and each.is_figures and chance > _UNLIKELY
        if is_possible and not any(map(each.excludes, found)):
            found.append(each)
    return found


def _other_lines(
    pairing: LabelledPlace,
    ranked: Mapping[LabelledPlace, float],
    spare: Sequence[Label],
    chosen: Sequence[LabelledPlace],
) -> list[Label]:
    """The labels between a row's own and its value that are likely to have that value too."""
    if not (own := pairing.label) or pairing.side not in ("above", "below"):
        return []
    top, bottom = sorted((own.home.y, pairing.home.y))
    likely = (e for e, chance in ranked.items() if chance > _LIKELY and e.side == pairing.side)
    rivals = {each.label for each in likely if each.shares_a_place_with(pairing)}
    rivals -= {each.label for each in chosen}
    return [label for label in spare if label in rivals and top < label.home.y < bottom]


def _row_of(pairing: LabelledPlace) -> LayoutRow:
    parts = [pairing.label] if pairing.label else []
    is_spotted = pairing.is_figures and pairing.features["only spotted"] > 1 / 4
    return LayoutRow(parts, pairing.side, pairing.home, is_spotted=is_spotted)


def _called(
    text: str, options: Sequence[Placed], likeness: Callable[[str, str], float]
) -> Placed | None:
    """The one that reads most like the text, with or without a unit in brackets."""

    def score(each: Placed) -> float:
        return max(
            likeness(squeezed(text), squeezed(e)) for e in (each.text, each.text.partition("(")[0])
        )

    return max((each for each in options if score(each) >= _SAME_LABEL), key=score, default=None)


def spare_labels(layout: Layout) -> list[Label]:
    rows = (*layout.rows, *layout.clues)
    return [label for label in layout.labels if not any(label in row.parts for row in rows)]


def join_second_lines(layout: Layout) -> None:
    while options := second_lines(layout):
        odds = chances("second line", [features for _, _, features in options])
        if odds.max() < _LIKELY:
            return
        row, label, _ = options[odds.argmax()]
        row.parts.append(label)


def second_lines(layout: Layout) -> list[tuple[LayoutRow, Label, Case]]:
    """Each label with no value of its own that adjoins a row's, and may be a part of it."""
    rows = [row for row in (*layout.rows, *layout.clues) if row.parts]
    pairs = [
        (row, label, box)
        for row in rows
        for box in [around(part.home for part in row.parts)]
        for label in spare_labels(layout)
        if min(box.shared_width(label.home), box.shared_height(label.home)) > -label.home.height
    ]
    options: list[tuple[LayoutRow, Label, Case]] = []
    for row, label, box in pairs:
        own, first, place = label.home, row.parts[0], row.home
        size, both = first.home.height, around([box, own])
        is_level = abs(own.y - first.home.y) < size / 2
        rest = [each.parts[0].home for each in rows if each is not row]
        step = min(
            (abs(e.y - first.home.y) for e in rest if e.shared_width(box) > 0), default=4 * size
        )
        features = {
            "level": is_level,
            "above": own.y < box.top,
            "gap": -(box.shared_width(own) if is_level else box.shared_height(own)) / size,
            "out of line": 0 if is_level else min(out_of_line(own, box) / size, 2),
            "size": math.log(own.height / size),
            "part of a step": min(abs(own.y - first.home.y) / max(step, 1), 2),
            "nearer another": any(
                abs(e.y - own.y) < abs(first.home.y - own.y) and e.shared_width(own) > 0
                for e in rest
            ),
            "towards the value": (own.y - box.y) * (place.y - box.y) > 0,
            "among the rows": any(e.home.y < own.y for e in rows)
            and any(e.home.y > own.y for e in rows),
            "value is beside": row.side in ("right", "left"),
            "centres the value": (abs(place.y - box.y) - abs(place.y - both.y)) / size,
            "in a place": any(in_place(own, e.home) and own.shared_width(e.home) > 0 for e in rows),
            "together": len(label.found.keys() & first.found.keys()) / len(first.found),
            "look": layout.overlay.print_in(own)[1] - layout.overlay.print_in(first.home)[1],
            "same case": label.text.isupper() == first.text.isupper(),
            "unit": bool(known_unit(label.text.strip("()"))),
            "bracket": label.text.startswith("("),
            "rows with two": fmean(
                len(e.parts) > 1 or any(e is pair[0] for pair in pairs) for e in rows
            ),
        }
        options.append((row, label, features))
    return options


def as_cards(layout: Layout, views: Sequence[CardView]) -> list[Case]:
    """The evidence that each view is a playing card, beside that for the pack's usual card."""
    each = {view: card_signs(layout, view) for view in views}
    usual = _usual([each[view] for view in layout.overlay.models], layout)
    return [each[view] | usual for view in views]


def card_signs(layout: Layout, view: CardView) -> dict[str, float]:
    rows, overlay, panel = layout.rows, layout.overlay, layout.panel
    return {
        "labels": fmean(bool(layout.label_box(row, view)) for row in rows),
        "in order": fmean(layout.is_in_order(row, view) for row in rows),
        "figures": fmean(map(bool, figures_by_row(layout, view).values())),
        "look": overlay.find(panel, overlay.models[:8], view, panel)[1],
    }


def usual_signs(layout: Layout) -> dict[str, float]:
    return _usual([card_signs(layout, view) for view in layout.overlay.models[:8]], layout)


def is_a_card(signs: Case, usual: Case) -> bool:
    return bool(chances("playing card", [{**signs, **usual}])[0] > _LIKELY)


def _usual(signs: Sequence[Case], layout: Layout) -> dict[str, float]:
    usual = {f"usual {name}": fmean(each[name] for each in signs) for name in signs[0]}
    return usual | {"rows": math.log(len(layout.rows))}
