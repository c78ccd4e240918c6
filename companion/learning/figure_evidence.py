"""What speaks for and against each candidate for a figure, failing in different ways."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from heapq import nsmallest
from statistics import fmean

import numpy as np

from companion.decks.figures import is_no_value
from companion.learning.digits import HIDDEN
from companion.learning.figure_candidates import Candidates, without_marks
from companion.learning.ocr import Image
from companion.learning.spellings import SLIGHTEST

Evidence = dict[str, float]

_FORM = "decimals", "length", "start", "unit"
_PITCH, _GRID = 0.45, 0.1  # from digit to digit, and from sample to sample, in heights
_FAINT = 0.1  # a cover that may be only noise
_BESIDE = 2, 6  # the steps from a digit's middle within which a neighbour's ink would lie


def evidence(columns: Sequence[Sequence[Candidates]]) -> list[list[dict[str, Evidence]]]:
    """For each column, card and candidate."""
    every = [each for column in columns for each in column]
    of_pack = {
        "foreign digits in pack": fmean(each.foreign for each in every),
        "recogniser's record": _record(e.recognised[-1][e.first] for e in every),
        "digit reader's record": _record(e.seen[0][e.first] for e in every),
        "adapted reader's record": _record(e.adapted[0][e.first] for e in every),
    }
    found: list[list[dict[str, Evidence]]] = []
    in_pack = _PackDigits(every)
    for column in columns:
        fellows = _Fellows(column)
        found.append([])
        for card, each in enumerate(column):
            shared = _of_cell(each) | of_pack
            places = {digits: _places(each, digits) for digits in each.all(fellows.firsts)}
            shapes = in_pack.compared(each, places)
            found[-1].append(
                {
                    digits: _of_readers(each, digits) | shapes[digits] | compared | shared
                    for digits, compared in fellows.compared(card, places).items()
                }
            )
    return found


def is_contested(own: Evidence) -> bool:
    """Whether the recogniser read something else in every crop. The judge has met few like it."""
    return own["recognised, at best"] < _odds(0.1)


def is_foreign(own: Evidence) -> bool:
    """Whether the print is in another script, some of whose figures look just like ours."""
    return own["foreign digits in column"] > 0 or own["foreign digits in pack"] > 1 / 3


def _places(each: Candidates, digits: str) -> list[int]:
    return each.cell.digits[0].places(without_marks(digits))


def _odds(chance: float) -> float:
    return math.log((chance + SLIGHTEST) / (max(0, 1 - chance) + SLIGHTEST))


def _record(chances: Iterable[float]) -> float:
    """How well a reader does with this pack, from what it gives to each likeliest candidate."""
    return -math.log(1.01 - fmean(chances))


def _of_readers(each: Candidates, digits: str) -> Evidence:
    recognised = [_odds(crop[digits]) for crop in each.recognised]
    own, first = len(without_marks(digits)), len(without_marks(each.first))
    blank = {} if digits else each.texts("")
    return {
        "recognised, wide": recognised[0],
        "recognised, closest": recognised[-1],
        "recognised, at best": max(recognised),
        "recognised, at worst": min(recognised),
        "recognised, on average": _odds(fmean(crop[digits] for crop in each.recognised)),
        "recogniser sees no digit": min(crop[""] for crop in each.recognised),
        "seen, wide": _odds(each.seen[0][digits]),
        "seen, close": _odds(each.seen[1][digits]),
        "adapted, wide": _odds(each.adapted[0][digits]),
        "adapted, close": _odds(each.adapted[1][digits]),
        "no digits": not digits,
        "says there is none": sum(c for text, c in blank.items() if text and is_no_value(text)),
        "only ones": set(digits) == {"1"},  # the recogniser takes bare strokes for anything
        "length": math.log1p(len(digits)),
        "longer than the first": np.sign(own - first),
    }


def _of_cell(each: Candidates) -> Evidence:
    cell, found, (size, lower, _) = each.cell, each.cell.found, each.cell.framing
    return {
        "a foreign digit": _odds(each.foreign),
        # The reader may imagine one on bare ground.
        "a hidden digit, wide": _odds(cell.digits[0].chance_of(HIDDEN, 1 - _bareness(cell.cover))),
        "a hidden digit, close": _odds(each.cell.digits[1].chance_of(HIDDEN)),
        "detected": bool(cell.place.lines),
        "read once": len(each.recognised) == 1,
        "off its level": min(1, abs(found.y - cell.place.box.y - lower) / size) if found else 0,
        "unlike in size": min(1, abs(math.log(found.height / size))) if found else 0,
    }


class _PackDigits:
    """Each digit's shapes and number, on all the cards. Two that are read as one show here."""

    def __init__(self, every: Sequence[Candidates]) -> None:
        self._own = {each: self._totals(each) for each in every}
        self._all = np.sum([*self._own.values()], axis=0)

    @staticmethod
    def _totals(each: Candidates) -> Image:
        """A row for each digit: how many it has, and the sum of their shapes."""
        shapes = each.cell.digits[0].shapes
        totals = np.zeros((10, 1 + shapes.shape[1]))
        for digit, step in zip(without_marks(each.first), _places(each, each.first), strict=True):
            totals[int(digit)] += [1, *shapes[step]]
        return totals

    def compared(self, each: Candidates, places: Mapping[str, list[int]]) -> dict[str, Evidence]:
        """For each candidate, from the steps at which its digits would be."""
        others = self._all - self._own[each]
        counts = others[:, 0] + 0.5
        usual = (others[:, 1:] ** 2).sum(axis=1) / counts**2
        rarity = np.log(np.median(counts) / counts)
        rivals = {
            d for read in each.all(()) if each.support(read) > 0.01 for d in without_marks(read)
        }
        found = {}
        for digits, steps in places.items():
            own, theirs = [*map(int, without_marks(digits))], [*map(int, rivals - set(digits))]
            likeness = each.cell.digits[0].shapes[steps] @ others[:, 1:].T / counts
            alike = likeness[np.arange(len(own)), own]
            found[digits] = {
                "unlike its digit": float((usual[own] - alike).max(initial=0)),
                "like another digit": float((likeness.max(axis=1) - alike).max(initial=0)),
                "its digit varies": float((1 - usual[own]).max(initial=0)),
                "has a rare digit": float(rarity[own].max(initial=0)),
                "a rival has a rare digit": float(rarity[theirs].max(initial=0)),
            }
        return found


class _Fellows:
    """One category's figures as they were first read, to which each card's is compared."""

    def __init__(self, column: Sequence[Candidates]) -> None:
        self._column = column
        self.firsts = [each.first for each in column]
        self._forms = [_form(each.first, each.text(each.first)) for each in column]
        reach = max(each.cell.wide.width / each.cell.place.box.height for each in column)
        self._grid = np.arange(-reach, reach, _GRID)
        self._sizes = np.array([_size(each.first) for each in column])
        self._inks = np.array([_ink(each, _places(each, each.first)) for each in column])
        self._spans = np.array([self._span_of(ink) for ink in self._inks])
        self._covers = np.array([_cover(each, self._grid) for each in column])
        self._agreed = np.array([max(crop[each.first] for crop in each.seen) for each in column])
        self._light = np.median([each.cell.light for each in column], axis=0)
        # A reader may make one mistake all down a column, of which each card gives only a hint.
        hints = np.mean([_hints(each) for each in column], axis=0)
        self._points, self._rules, self._units = -np.log(1.02 - hints)
        self._foreign = fmean(each.foreign for each in column)

    def compared(self, card: int, places: Mapping[str, list[int]]) -> dict[str, Evidence]:
        """For each candidate, from the steps at which its digits would be."""
        each = self._column[card]
        # A card that has no fellows is compared with itself.
        others = [n for n, digits in enumerate(self.firsts) if digits and n != card] or [card]
        light, (ground, contrast, burnt) = each.cell.light, self._light
        shared = {
            "foreign digits in column": _odds(self._foreign),
            "readers agree in column": self._agreed[others].mean(),
            "paler": (light.ground - ground) / 255,
            "fainter": math.log((contrast + 1) / (light.contrast + 1)),
            "more burnt": light.burnt - burnt,
        }
        forms = Counter(trait for n in others for trait in self._forms[n].items())
        sizes, inks = self._sizes[others], self._inks[others]
        middle, scatter, ink = np.median(sizes), sizes.std() + 0.3, np.median(inks, axis=0)
        spread = np.abs(inks - ink).mean(axis=0) + 0.1
        aligned = 2 + spread[2:].argmin()  # to the left, the middle or the right

        cover = self._covers[card] - np.median(self._covers[others], axis=0)
        taken = self._spans[others].mean(axis=0)  # the share of the others with a digit there

        def covered(middle: float) -> float:
            return float(cover[np.abs(self._grid - middle) < _PITCH / 2].max(initial=0))

        def share(name: str, trait: object) -> float:
            return (forms[name, trait] + 0.5) / (len(others) + 1)

        # Whether a figure that is shorter than the rest is whole, or has lost a digit.
        spare = taken * ~self._spans[card]
        shared["first is short and covered"] = (spare * cover).max()
        bare = spare.max() * _bareness(cover.clip(0))[spare > 0].min(initial=1)
        shared["first is short, on bare ground"] = bare
        found = {}
        for digits, steps in places.items():
            form, size = _form(digits, each.text(digits)), _size(digits)
            apart = math.log1p(fmean(nsmallest(2, np.abs(sizes - size).tolist())) / scatter)
            lies = _ink(each, steps)
            more, all_lead = lies - ink, -math.log(1 - share("first 1", True))
            own = {f"usual {name}": math.log(share(name, form[name])) for name in _FORM} | {
                "begins with 1": float(bool(form["first 1"])),
                "all begin with 1": all_lead,
                "begins with 1, as all do": all_lead * bool(form["first 1"]),
                "all end in 1": -math.log(1 - share("end", "1")),
                "ends as all do": -math.log(1 - share("end", form["end"])) * (form["end"] != "0"),
                "lacks a point that is seen": self._points * (not form["decimals"]),
                "begins with what is seen as no 1": self._rules * bool(form["first 1"]),
                "ends with what is seen as no 1": self._units * (form["end"] == "1"),
                "far above the rest": apart * (size > middle),
                "far below the rest": apart * (size < middle),
                "more ink before": more[0],
                "more ink after": more[1],
                "covered beside": max(covered(lies[2] - _PITCH), covered(lies[4] + _PITCH)),
                "covered": max(map(covered, lies[2:])),
                "covered where others have digits": (taken * ~self._span_of(lies) * cover).max(),
                "adds a digit on bare ground": bare * (len(steps) > len(without_marks(each.first))),
                "out of line": math.log1p(abs(more[aligned]) / spread[aligned]),
            }
            found[digits] = shared | (own if digits else dict.fromkeys(own, 0))
        return found

    def _span_of(self, ink: Image) -> Image:
        """Whether each point of the grid lies among the digits."""
        *_, left, _, right = ink
        return np.asarray((left - _PITCH / 2 < self._grid) & (self._grid < right + _PITCH / 2))


def _hints(each: Candidates) -> tuple[float, float, float]:
    """That it has a point, that its first 1 is a rule, and that its last 1 is a letter."""
    first = each.first
    return (
        each.most_for(lambda digits: "." in _ungrouped(digits)),
        each.most_for(lambda digits: f"1{digits}" == first),
        each.most_for(lambda digits: f"{digits}1" == first),
    )


def _form(digits: str, text: str) -> dict[str, object]:
    whole, _, decimals = _ungrouped(digits).partition(".")
    return {
        "decimals": len(decimals),
        "length": len(whole),
        "start": (digits.startswith("-"), bool(re.match(r"0\d", digits))),
        "unit": bool(re.search(r"\d\D*[^\W\d_]|[%\"]", text)),
        "first 1": len(digits) > 1 and digits[0] == "1",
        "end": digits[-1:],
    }


def _ungrouped(digits: str) -> str:
    """Without the points between thousands."""
    return re.sub(r"(?<!\b0)\.(?=\d{3})", "", digits)


def _size(digits: str) -> float:
    number = re.search(r"\d{1,12}(?:\.\d+)?", _ungrouped(digits))
    return math.log(float(number[0]) + 0.1) if number else 0


def _across(each: Candidates) -> Image:
    """Where each step is from the middle of the place, in its heights."""
    wide, box = each.cell.wide, each.cell.place.box
    steps = np.linspace(wide.left, wide.right, len(each.cell.cover), endpoint=False)
    return (steps - box.x) / box.height


def _cover(each: Candidates, grid: Image) -> Image:
    return np.asarray(np.interp(grid, _across(each), each.cell.cover))


def _bareness(cover: Image) -> Image:
    return np.asarray(np.exp(-((cover / _FAINT) ** 2)))


def _ink(each: Candidates, places: list[int]) -> Image:
    """The ink before and after those digits, as a part of theirs; and where they lie in the place.

    That is their left, middle and right, in heights of the place.
    """
    if not places:
        return np.zeros(5)
    cell, (near, far), first, last = each.cell, _BESIDE, places[0], places[-1]
    edges = np.concatenate([np.zeros(far), cell.digits[0].edges, np.zeros(far)])
    own = edges[far + first - 1 : far + last + 2].mean() + 0.1
    before, after = edges[first + 1 :][: far - near], edges[far + last + near :][: far - near]
    left, right = _across(each)[[first, last]]
    beside = np.log1p([before.mean() / own, after.mean() / own])
    return np.array([*beside, left, (left + right) / 2, right])
