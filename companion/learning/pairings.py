"""The places that might hold each label's value."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from companion.learning.labelled_places import (
    SIDES,
    LabelledPlace,
    Scrap,
    best_in,
    gap_on,
    is_words,
    span_of,
)
from companion.learning.labels import Label, without
from companion.learning.layout import Layout
from companion.learning.pairing_evidence import of_contents, of_label, of_order, of_position
from companion.learning.spotting import spotted
from companion.learning.text import Rect, TextLine, is_figure
from companion.learning.views import CARD_SIZE, CardView

_MOST_CARDS = 10  # more would only cost time


def pairings(layout: Layout) -> list[LabelledPlace]:
    """Places where values were seen, and where other rows would put them."""
    views = layout.overlay.models[:_MOST_CARDS]
    usual = [each for each in layout.labels if 2 * len(each.found) > len(layout.overlay.models)]
    scraps = [scrap for view in views for scrap in _scraps(view, usual, layout)]
    round_each: dict[Label | None, list[Scrap]] = {None: scraps}
    for label in layout.labels:
        back = {v: [-by for by in layout.offset(label, v)] for v in views if v in label.found}
        round_each[label] = [
            s._replace(box=s.box.moved(*back[s.view])) for s in scraps if s.view in back
        ]
    seen = [pair for label, near in round_each.items() for pair in _seen(label, near)]
    seen.sort(key=lambda pair: -pair[1])
    firm = [each for each, count in seen if 3 * count > len(views)]
    found: list[LabelledPlace] = []
    for each in (*firm, *_copied(firm, usual), *(each for each, _ in seen)):
        # A copy may fall beside the figures, on their unit.
        reach = each.home.height * each.features.get("copied", 0)
        wide = replace(each, home=each.home.grown(reach, 0))
        same = (e for e in found if e.label is each.label and e.side == each.side)
        if not any(map(wide.shares_a_place_with, same)):
            found.append(each)
    of_labels = {label: of_label(label, layout) for label in round_each}
    firm_places = [each.home for each, count in seen if not each.label and 2 * count > len(views)]
    for each in found:
        near = round_each[each.label]
        each.sightings = frozenset(id(s.line) for s in best_in(each.home, near, is_figure))
        count = sum(v in each.label.found for v in views) if each.label else len(views)
        each.features = {
            "copied": 0, "few cards": 1 / len(views), **each.features,
            **of_labels[each.label],
            **of_position(each, usual, near, max(count, 1)),
            **of_order(each, [label.home for label in usual], firm_places),
            **of_contents(each, near, max(count, 1), layout),
        }  # fmt: skip
    return found


def _scraps(view: CardView, labels: list[Label], layout: Layout) -> Iterator[Scrap]:
    boxes = [each.found[view].box for each in labels if view in each.found]
    parts = [part for line in without(labels, view) for part in unstacked(line, boxes)]
    known = [*boxes, *(each.box for each in parts if is_figure(each) or is_words(each))]
    for lines, is_spotted in ((parts, False), (spotted(view, labels, known), True)):
        for line in lines:
            yield Scrap(view, line, layout.overlay.on_typical(line.box, view), is_spotted)


def unstacked(line: TextLine, labels: list[Rect]) -> list[TextLine]:
    """The line, or a part for each row if the detector took a column of figures for one line."""
    box = line.box
    if box.height < box.width or 2 * sum(map(str.isdecimal, line.text)) < max(len(line.text), 3):
        return [] if line.sideways else [line]
    rows = [e for e in labels if box.top < e.y < box.bottom and 1.7 * e.height < box.height]
    parts = (box._replace(top=each.top, bottom=each.bottom) for each in rows)
    return [replace(line, box=part, sideways=False) for part in parts] or [line]


def _seen(label: Label | None, scraps: list[Scrap]) -> Iterator[tuple[LabelledPlace, int]]:
    """With the number of cards that it was seen on."""
    if not label:
        for boxes, count in _crowds([s for s in scraps if is_figure(s.line)], 14):
            yield from [(LabelledPlace(None, "right", span_of(boxes)), count)] * (count > 1)
        return
    for side in SIDES:
        near = [s for s in scraps if gap_on(side, label.home, s.box) is not None]
        words = [s for s in near if is_words(s.line) and side in SIDES[:2]]
        for boxes, count in (
            *_crowds([s for s in near if is_figure(s.line)], 4),
            *_crowds(words, 2),
        ):
            yield LabelledPlace(label, side, span_of(boxes)), count


def _crowds(scraps: list[Scrap], most: int) -> Iterator[tuple[list[Rect], int]]:
    """The boxes that lie together on the most cards, then those of the rest that do, and so on."""
    left, top, right, bottom = np.array([each.box for each in scraps]).reshape(-1, 4).T
    y, height = (top + bottom) / 2, bottom - top
    together = (
        (abs(y - y[:, None]) < 0.4 * np.minimum(height, height[:, None]))
        & (np.minimum(right, right[:, None]) - np.maximum(left, left[:, None]) > 0)
        & (abs(np.log(height / height[:, None])) < 0.6)
    )
    views = list({each.view for each in scraps})
    is_on = np.array([[each.view is view for view in views] for each in scraps])
    for _ in range(most):
        if not together.any():
            return
        cards = (together @ is_on).sum(axis=1)
        best = np.argmax(cards - (right - left) / CARD_SIZE)
        crowd = np.flatnonzero(together[best])
        together[crowd] = together[:, crowd] = False
        yield [scraps[n].box for n in crowd], int(cards[best])


def _copied(firm: list[LabelledPlace], labels: list[Label]) -> Iterator[LabelledPlace]:
    # The detector misses lone digits, often down a whole column.
    models = [(each, each.label.home) for each in firm if each.label]
    for label in labels:
        own = label.home
        for each, home in sorted(models, key=lambda model: math.dist(model[1][:2], own[:2]))[:8]:
            moves = [0 if home.shared_width(own) > 0 else own.x - home.x]
            if each.side == "right" and each.home.left < home.right + home.height:
                moves.append(own.right - home.right)  # it may run on from its label
            for place in (each.home.moved(across, own.y - home.y) for across in moves):
                if gap_on(each.side, own, place) is not None:
                    yield LabelledPlace(label, each.side, place, {"copied": 1})
