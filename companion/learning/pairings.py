"""The places that might hold each label's value, with the evidence for each."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean, median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion.decks.units import known_unit
from companion.learning.labels import Label, squeezed, without
from companion.learning.layout import CODE, Layout
from companion.learning.spotting import spotted
from companion.learning.text import Rect, TextLine, in_place, is_figure, letters
from companion.learning.views import CARD_SIZE, CardView
from companion.learning.weighing import Case

SIDES = ("right", "below", "above", "left")
_SAME_PLACE = 0.25, 0.5  # the parts of the lesser width and height that two places share
_MOST_CARDS = 10  # more would only cost time
_STEEPEST = 0.15  # the slope of a row that is not level with the rest


class Scrap(NamedTuple):
    """Text that is no label, with its box on the typical card."""

    view: CardView
    line: TextLine
    box: Rect
    is_spotted: bool = False  # by the digit reader alone


@dataclass(eq=False)
class LabelledPlace:
    label: Label | None  # none where an icon stands for it
    side: str
    home: Rect
    features: dict[str, float] = field(default_factory=dict)
    sightings: frozenset[int] = frozenset()  # of figures in it, by the ids of their lines

    @property
    def label_home(self) -> Rect:
        return self.label.home if self.label else self.home

    @property
    def slip(self) -> float:
        """How far, in lines, the value is out of line with its label."""
        label, place = self.label_home, self.home
        if self.side in ("right", "left"):
            return (place.y - label.y) / max(label.height, place.height)
        return math.log1p(out_of_line(label, place) / label.height)

    @property
    def is_figures(self) -> bool:
        """Whether figures were seen there on most cards."""
        return self.features["figures"] >= 0.5

    @property
    def is_clue(self) -> bool:
        words = self.features["words"] + self.features["label in place"] / 2  # its words may recur
        return words > max(self.features["figures"], 1 / 3)

    def excludes(self, other: "LabelledPlace") -> bool:
        """Whether they cannot both be rows: two lines of one label have one value beside them."""
        if not (self.label and other.label):
            return self.shares_a_place_with(other)
        is_level = abs(self.home.y - other.home.y) < self.home.height / 2
        is_stacked = self.label.home.shared_width(other.label.home) > 0
        is_one = is_level and is_stacked and self.side == other.side
        return self.label is other.label or is_one or self.shares_a_place_with(other)

    def shares_a_place_with(self, other: "LabelledPlace") -> bool:
        one, two = self.home, other.home
        across, down = (
            one.shared_width(two) / min(one.width, two.width),
            one.shared_height(two) / min(one.height, two.height),
        )
        most = max(len(self.sightings), len(other.sightings))
        has_its_figures = 2 * len(self.sightings & other.sightings) > most
        return has_its_figures or (across > _SAME_PLACE[0] and down > _SAME_PLACE[1])


def gap_on(side: str, label: Rect, value: Rect) -> float | None:
    """How many lines lie between them, if the value is at all on that side of the label."""
    size = max(label.height, value.height)
    if side in ("right", "left"):
        gap = value.left - label.right if side == "right" else label.left - value.right
        is_level = abs(value.y - label.y) < 0.8 * size + _STEEPEST * max(gap, 0)
        return gap / size if is_level and gap > -size else None
    gap = value.top - label.bottom if side == "below" else label.top - value.bottom
    # A cell may have its label in one corner and its value in the opposite one.
    is_under = label.left - size < value.right and value.left < label.right + 5 * size
    return gap / size if is_under and -size / 2 < gap < 2.5 * size else None


def span_of(boxes: Sequence[Rect]) -> Rect:
    """Room for nearly all of them."""
    spare, y = len(boxes) // 10, median(box.y for box in boxes)
    left, right = sorted(b.left for b in boxes)[spare], sorted(b.right for b in boxes)[-1 - spare]
    return Rect(left, y, max(right, left + 1), y).grown(0, median(box.height for box in boxes) / 2)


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
    of_labels = {label: _of_label(label, layout) for label in round_each}
    firm_places = [each.home for each, count in seen if not each.label and 2 * count > len(views)]
    for each in found:
        near = round_each[each.label]
        each.sightings = frozenset(id(s.line) for s in _best_in(each.home, near, is_figure))
        count = sum(v in each.label.found for v in views) if each.label else len(views)
        each.features = {
            "copied": 0, "few cards": 1 / len(views), **each.features,
            **of_labels[each.label],
            **_of_position(each, usual, near, max(count, 1)),
            **_of_order(each, [label.home for label in usual], firm_places),
            **_of_contents(each, near, max(count, 1), layout),
        }  # fmt: skip
    return found


def _scraps(view: CardView, labels: list[Label], layout: Layout) -> Iterator[Scrap]:
    boxes = [each.found[view].box for each in labels if view in each.found]
    parts = [part for line in without(labels, view) for part in unstacked(line, boxes)]
    known = [*boxes, *(each.box for each in parts if is_figure(each) or _is_words(each))]
    for lines, is_spotted in ((parts, False), (spotted(view, labels, known), True)):
        for line in lines:
            yield Scrap(view, line, layout.overlay.on_typical(line.box, view), is_spotted)


def _best_in(place: Rect, scraps: list[Scrap], test: Callable[[TextLine], bool]) -> list[Scrap]:
    """On each card, the one that fills the place best."""
    there = (each for each in scraps if in_place(each.box, place) and test(each.line))
    return list({s.view: s for s in sorted(there, key=lambda s: s.box.likeness(place))}.values())


def unstacked(line: TextLine, labels: list[Rect]) -> list[TextLine]:
    """The line, or a part for each row if the detector took a column of figures for one line."""
    box = line.box
    if box.height < box.width or 2 * sum(map(str.isdecimal, line.text)) < max(len(line.text), 3):
        return [] if line.sideways else [line]
    rows = [e for e in labels if box.top < e.y < box.bottom and 1.7 * e.height < box.height]
    parts = (box._replace(top=each.top, bottom=each.bottom) for each in rows)
    return [replace(line, box=part, sideways=False) for part in parts] or [line]


def _is_words(line: TextLine) -> bool:
    return letters(line.text) > 2 and not is_figure(line)


def _seen(label: Label | None, scraps: list[Scrap]) -> Iterator[tuple[LabelledPlace, int]]:
    """With the number of cards that it was seen on."""
    if not label:
        for boxes, count in _crowds([s for s in scraps if is_figure(s.line)], 14):
            yield from [(LabelledPlace(None, "right", span_of(boxes)), count)] * (count > 1)
        return
    for side in SIDES:
        near = [s for s in scraps if gap_on(side, label.home, s.box) is not None]
        words = [s for s in near if _is_words(s.line) and side in SIDES[:2]]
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
        crowd = np.flatnonzero(together[np.argmax(cards - (right - left) / CARD_SIZE)])
        together[crowd] = together[:, crowd] = False
        yield [scraps[n].box for n in crowd], len({scraps[n].view for n in crowd})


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


def _share(items: Sequence[str], test: Callable[[str], object]) -> float:
    return sum(bool(test(each)) for each in items) / max(1, len(items))


def _of_label(label: Label | None, layout: Layout) -> Case:
    models, text = layout.overlay.models, label.text if label else ""
    found = {view: m for view, m in label.found.items() if view in models} if label else {}
    after = [m.line.text[m.end :].lstrip() if m.line else "" for m in found.values()]
    before = [m.line.text[: m.start] if m.line else "" for m in found.values()]
    strays = [math.hypot(*layout.offset(label, v)) / label.home.height for v in found if label]
    return {
        "no label": not label,
        "label's cards": len(found) / len(models),
        "label's look": layout.overlay.print_in(label.home)[1] if label else 0,
        "label strays": fmean([min(each, 1) for each in strays] or [0]),
        "label's size": math.log(30 * label.home.height / CARD_SIZE) if label else 0,
        "label's letters": math.log1p(letters(text)),
        "label is a unit": bool(text and known_unit(text)),
        "label is lower case": text[:1].islower(),
        "colon": _share(after, lambda each: each.startswith(":")),
        "label after a digit": _share(before, lambda each: each.rstrip()[-1:].isdecimal()),
    }


def out_of_line(one: Rect, other: Rect) -> float:
    """How far they are from sharing a left edge, a middle or a right edge."""
    return min(abs(one.left - other.left), abs(one.x - other.x), abs(one.right - other.right))


def _of_position(
    pairing: LabelledPlace, labels: list[Label], scraps: list[Scrap], count: int
) -> Case:
    place, side, label = pairing.home, pairing.side, pairing.label_home
    slope = pairing.label.slope if pairing.label and side in ("right", "left") else 0
    fall = slope * (place.x - label.x) / max(label.height, place.height)
    others = [each.home for each in labels if each is not pairing.label]
    low, high = sorted(
        (label, place), key=lambda box: box.x if side in ("right", "left") else box.y
    )
    gap = Rect(low.right, place.top, high.left, place.bottom)
    if side in ("below", "above"):
        gap = Rect(min(label.left, place.left), low.bottom, max(label.right, place.right), high.top)

    def is_between(box: Rect) -> bool:
        return gap.left < box.x < gap.right and gap.top < box.y < gap.bottom

    between = [each for each in scraps if is_between(each.box)]
    return {
        **{each: side == each and bool(pairing.label) for each in SIDES},
        "gap": math.log1p(max(0, gap_on(side, label, place) or 0)),
        "slip": abs(pairing.slip),
        "slip from its slope": abs(pairing.slip - fall),
        "larger than label": math.log(place.height / label.height),
        "size": math.log(30 * place.height / CARD_SIZE),
        "width": math.log(max(place.width / place.height, 0.2)),
        "near an end": max(0, abs(place.y / CARD_SIZE - 0.5) - 0.35) * 7,
        "label between": any(map(is_between, others)),
        "figure between": len({s.view for s in between if is_figure(s.line)}) / count,
        "words between": len({s.view for s in between if _is_words(s.line)}) / count,
        "label in place": max(
            (
                max(0, place.shared_width(e)) / min(place.width, e.width)
                for e in others
                if in_place(e, place)
            ),
            default=0,
        ),
    }


def _of_order(pairing: LabelledPlace, labels: list[Rect], places: list[Rect]) -> Case:
    """Whether the label comes as far down its column as the place does down its own."""

    def before_and_after(own: Rect, boxes: list[Rect]) -> NDArray[np.float64]:
        counts = np.zeros(2)
        for box in boxes:
            aside, lower = max(0, -own.shared_width(box)) / own.height, box.y - own.y
            unlike = (aside / 1.5) ** 2 + (math.log(box.height / own.height) / 0.4) ** 4
            fellow = math.exp(-unlike - (2 * lower / CARD_SIZE) ** 6)
            counts[int(lower > 0)] += fellow * (abs(lower) > own.height / 2)
        return counts

    more = before_and_after(pairing.label_home, labels) - before_and_after(pairing.home, places)
    before, after = more.clip(-2, 2) * bool(pairing.label)
    return {
        "more labels before": before,
        "more labels after": after,
        "in step": math.exp(-2 * (before**2 + after**2)) * bool(pairing.label),
        "out of step": min(abs(before), abs(after)) * (before * after < 0),
    }


def _of_contents(pairing: LabelledPlace, scraps: list[Scrap], count: int, layout: Layout) -> Case:
    place = pairing.home
    there = [each for each in scraps if in_place(each.box, place)]
    figures, words = (_best_in(place, there, test) for test in (is_figure, _is_words))
    texts = [each.line.text for each in figures]
    most = max(figures, words, key=len)
    next_lines = (place.moved(0, by * 0.9 * place.height) for by in (-1, 1))
    ink, shared = layout.overlay.print_in(place)
    label_ink = layout.overlay.print_in(pairing.label.home)[0] if pairing.label else ink
    return {
        "figures": len(figures) / count,
        "only spotted": sum(each.is_spotted for each in figures) / count,
        "words": len(words) / count,
        "anything": len({each.view for each in there}) / count,
        "prose": sum(len(each.line.text.split()) > 3 for each in words) / count,
        "words run on": fmean(
            len({s.view for s in scraps if in_place(s.box, box) and _is_words(s.line)})
            for box in next_lines
        )
        / count,
        "all the same": (len(most) - len({squeezed(s.line.text) for s in most}))
        / max(1, len(most) - 1),
        "legible": fmean([each.line.confidence for each in most] or [0.8]),
        "scatter": fmean([abs(each.box.y - place.y) / place.height for each in most] or [0]),
        "codes": _share(texts, CODE.fullmatch),
        "letter first": _share(texts, lambda text: text[0].isalpha()),
        "aside": _share(
            texts, lambda text: text[0] in "(©#" or re.fullmatch(r"\d+ ?(/|of) ?[2-6]\d", text)
        ),
        "letters": math.log1p(fmean(map(letters, texts or [""]))),
        "ink": math.log1p(ink) - 3,
        "ink to label's": math.log((1 + ink) / (1 + label_ink)),
        "ink to that around": math.log(
            (1 + ink)
            / (1 + layout.overlay.print_in(place.grown(place.height / 2, place.height / 4))[0])
        ),
        "same ink": shared,
    }


def among_others(found: Sequence[LabelledPlace], chances: NDArray[np.float64]) -> list[Case]:
    """Each one's features, with how well the likely ones bear it out or compete with it."""
    if not found:
        return []
    owners = np.unique([id(each.label or each) for each in found], return_inverse=True)[1]
    labelled = np.array([bool(each.label) for each in found])
    labels = [each.label_home for each in found]
    places = [each.home for each in found]

    def apart(values: Sequence[float]) -> NDArray[np.float64]:
        return np.asarray(abs(np.subtract.outer(values, values)))

    def close(boxes: Sequence[Rect]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """From 0 to 1: in size, and to being in a column or side by side."""
        edges = [apart([getattr(box, e) for box in boxes]) for e in ("left", "x", "right", "y")]
        heights = np.array([box.height for box in boxes])
        return np.exp(-((apart(np.log(heights).tolist()) / 0.3) ** 2)), np.exp(
            -((2 * np.min(edges, 0) / heights) ** 2)
        )

    (label_size, label_line), (place_size, place_line) = close(labels), close(places)
    slips = apart([each.slip for each in found])
    kinds = apart([SIDES.index(each.side) if each.label else -1 for each in found])
    kin = (kinds == 0) * label_size * place_size * np.exp(-((slips / 0.4) ** 2))
    same_label = owners == owners[:, None]
    across, down = (
        (np.minimum.outer(ends, ends) - np.maximum.outer(starts, starts))
        / np.minimum.outer(ends - starts, ends - starts)
        for starts, ends in (np.array(places).T[::2], np.array(places).T[1::2])
    )
    same_place = (across > _SAME_PLACE[0]) & (down > _SAME_PLACE[1])
    others = ~same_label & ~same_place

    def backing(likeness: NDArray[np.float64]) -> NDArray[np.float64]:
        each = likeness * others * chances
        best = [each[:, owners == n].max(axis=1) for n in range(owners.max() + 1)]
        return np.asarray(np.log1p(np.sum(best, axis=0)))

    figures = np.array([each.features["figures"] for each in found])
    context = {
        "chance alone": chances,
        "rows like it": backing(kin),
        "rows like it in line": backing(kin * label_line * place_line),
        "labels in line": backing(label_size * label_line * labelled) * labelled,
        "places in line": backing(place_size * place_line),
        "overlaps figures": ((across > 0) * down.clip(0) * ~same_label * chances * figures).max(
            axis=1
        ),
        "rows on its side": backing((kinds == 0) * label_size * figures) * labelled,
        "rows on another side": backing((kinds > 0) * labelled * label_size * figures) * labelled,
        "labelled rows": backing(np.ones_like(kin) * labelled),
    }
    standing = chances * (0.5 + context["rows like it"] + context["rows like it in line"])
    for name, rivals in (
        ("place", same_place & ~same_label & labelled),
        ("label", same_label & ~same_place),
    ):
        context[f"rival for {name}"] = (rivals * chances).max(axis=1)
        context[f"lead for {name}"] = standing - (rivals * standing).max(axis=1)
    return [
        each.features | {k: float(v[n]) for k, v in context.items()} for n, each in enumerate(found)
    ]
