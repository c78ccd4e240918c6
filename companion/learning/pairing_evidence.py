"""What the judges are told of each place that might hold a label's value."""

import math
import re
from collections.abc import Callable, Sequence
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from companion.decks.units import known_unit
from companion.learning.labelled_places import (
    SAME_PLACE,
    SIDES,
    LabelledPlace,
    Scrap,
    best_in,
    gap_on,
    is_words,
)
from companion.learning.labels import Label, squeezed
from companion.learning.layout import CODE, Layout
from companion.learning.text import Rect, in_place, is_figure, letters
from companion.learning.views import CARD_SIZE
from companion.learning.weighing import Case


def _share(items: Sequence[str], test: Callable[[str], object]) -> float:
    return sum(bool(test(each)) for each in items) / max(1, len(items))


def of_label(label: Label | None, layout: Layout) -> Case:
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


def of_position(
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
        "words between": len({s.view for s in between if is_words(s.line)}) / count,
        "label in place": max(
            (
                max(0, place.shared_width(e)) / min(place.width, e.width)
                for e in others
                if in_place(e, place)
            ),
            default=0,
        ),
    }


def of_order(pairing: LabelledPlace, labels: list[Rect], places: list[Rect]) -> Case:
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


def of_contents(pairing: LabelledPlace, scraps: list[Scrap], count: int, layout: Layout) -> Case:
    place = pairing.home
    there = [each for each in scraps if in_place(each.box, place)]
    figures, words = (best_in(place, there, test) for test in (is_figure, is_words))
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
            len({s.view for s in scraps if in_place(s.box, box) and is_words(s.line)})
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
    same_place = (across > SAME_PLACE[0]) & (down > SAME_PLACE[1])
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
