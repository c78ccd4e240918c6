"""Text that recurs from card to card, and where it is on each."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from statistics import median, median_low

from rapidfuzz import fuzz

from companion.base.text import key
from companion.learning.text import Rect, TextLine, letters, typical
from companion.learning.views import CardView

_NUMBER = r"(?<![^\W\d_]\()[<>~+£$€-]?\d+(?:[.,:/'’-]\d+)*"
_BRACKETS_OR_BREAK = re.compile(rf"\([^()]*\)|(?P<break>{_NUMBER}|:)")
_RESPELLING, _LIKE, _SAME = 80, 65, 92
_LEADERS = " .…·_-–—"  # between a label and its figure
_LONGEST = 36


@dataclass(frozen=True)
class Match:
    line: TextLine
    start: int
    end: int
    score: float = 100

    @property
    def box(self) -> Rect:
        return self.line.part(self.start, self.end).box

    @property
    def text(self) -> str:
        return self.line.text[self.start : self.end].strip()


@dataclass(eq=False)
class Label:
    text: str
    home: Rect  # where it is on a typical card
    found: dict[CardView, Match] = field(default_factory=dict)


@lru_cache(maxsize=20_000)
def squeezed(text: str) -> str:
    return "".join(filter(str.isalnum, key(text)))


def recurring(views: Sequence[CardView], share: float) -> list[Label]:
    """The labels that are on at least that share of the cards."""
    fewest = min(len(views), max(2, round(share * len(views))))
    spellings = _spellings(views)
    common = {text: seen for text, seen in spellings.items() if len(seen) >= fewest}
    labels = [
        label
        for text, seen in common.items()
        if _stands_alone(text, common, spellings)
        for label in _labels_of(seen)
    ]
    for view in views:
        _locate(labels, view)
    labels = [label for label in labels if len(label.found) >= fewest]
    return sorted(labels, key=lambda label: (label.home.y, label.home.x))


def _stretches(line: TextLine) -> list[Match]:
    """What might be a label: words between figures and colons, or all before one of those."""
    breaks = [each.span() for each in _BRACKETS_OR_BREAK.finditer(line.text) if each["break"]]
    starts = [0, *(end for _, end in breaks)]
    ends = [*(start for start, _ in breaks), len(line.text)]
    spans = dict.fromkeys([*zip(starts, ends, strict=True), *((0, end) for end in ends)])
    found = (Match(line, a, len(line.text[:b].rstrip(_LEADERS))) for a, b in spans)
    return [each for each in found if letters(each.text) > 1 and len(each.text) <= _LONGEST]


def _spellings(views: Sequence[CardView]) -> dict[str, dict[CardView, list[Match]]]:
    """Each text, with its misreadings. Height and Weight stay apart by sharing cards."""
    exact: dict[str, dict[CardView, list[Match]]] = defaultdict(dict)
    for view in views:
        for line in view.lines:
            stretches = [] if line.sideways else _stretches(line)
            for text, match in {squeezed(each.text): each for each in stretches[::-1]}.items():
                exact[text].setdefault(view, []).append(match)
    merged: dict[str, dict[CardView, list[Match]]] = {}
    leaders: list[str] = []
    for text, seen in sorted(exact.items(), key=lambda item: -len(item[1])):
        for leader in leaders:
            if (
                fuzz.ratio(text, leader) >= _RESPELLING
                and _digits(text) == _digits(leader)
                and 4 * len(seen.keys() & merged[leader].keys()) < len(seen)
            ):
                merged[leader] = seen | merged[leader]
                break
        else:
            merged[text] = seen
            leaders += [text] * (len(seen) > 1)
    return merged


def _digits(text: str) -> str:
    return "".join(filter(str.isdecimal, text))


def _stands_alone(
    text: str,
    common: dict[str, dict[CardView, list[Match]]],
    spellings: dict[str, dict[CardView, list[Match]]],
) -> bool:
    # '0-60 mph' is a label, and 'Cylinders 4' is not, however many cars have four.

    def has_fixed_digits(whole: str) -> bool:
        shape = re.sub(r"\d+", "0", whole)
        kin = sum(
            len(seen) for each, seen in spellings.items() if re.sub(r"\d+", "0", each) == shape
        )
        return len(common[whole]) >= max(3, 0.9 * kin)

    def places(each: str) -> set[int]:
        return {id(match.line) for matches in common[each].values() for match in matches}

    if _digits(text) and "(" not in next(iter(common[text].values()))[0].text:
        return has_fixed_digits(text)
    wholes = [each for each in common if text in each and _digits(each) != _digits(text)]
    return not any(
        len(places(text) - places(whole)) < len(common[text]) / 3 and has_fixed_digits(whole)
        for whole in wholes
    )


def _labels_of(seen: dict[CardView, list[Match]]) -> list[Label]:
    # One for each time that the text is on a card.
    times = median_low(map(len, seen.values()))
    spelt = Counter(match.text for matches in seen.values() for match in matches)
    text = spelt.most_common(1)[0][0]
    usual = [
        sorted((match.box for match in matches), key=lambda box: box.y + box.x / 3)
        for matches in seen.values()
        if len(matches) == times
    ]
    return [Label(text, typical(boxes)) for boxes in zip(*usual, strict=True)]


def _locate(labels: list[Label], view: CardView) -> None:
    # A clear match counts anywhere, and a poor one only where the others say it should be.
    stretches = [each for line in view.lines if not line.sideways for each in _stretches(line)]
    options = [(label, match) for label in labels for match in _matches(label, view, stretches)]
    clear = [(label, match) for label, match in options if match.score >= _SAME]
    across, down = _shift((label.home, match.box) for label, match in clear)

    def distance(label: Label, match: Match) -> float:
        home, box = label.home.moved(across, down), match.box
        return (abs(box.y - home.y) + abs(box.x - home.x) / 4) / home.height

    taken: list[Match] = []
    for label, match in sorted(options, key=lambda o: 5 * min(distance(*o), 20) - o[1].score):
        free = not any(
            each.line is match.line and each.start < match.end and match.start < each.end
            for each in taken
        )
        if (
            free
            and view not in label.found
            and (match.score >= _SAME or distance(label, match) < 1)
        ):
            label.found[view] = match
            taken.append(match)


def _matches(label: Label, view: CardView, stretches: list[Match]) -> Iterable[Match]:
    wanted = squeezed(label.text)
    for each in stretches:
        if (score := fuzz.ratio(wanted, squeezed(each.text))) >= _LIKE:
            yield Match(each.line, each.start, each.end, score)
    for line in view.lines:  # it may have run into its neighbour
        if len(line.text) > len(label.text) > 3 and not line.sideways:
            within = fuzz.partial_ratio_alignment(label.text.lower(), line.text.lower())
            if within and within.score >= _SAME and within.dest_end <= len(line.text):
                yield Match(line, within.dest_start, within.dest_end, _SAME - 1)


def _shift(pairs: Iterable[tuple[Rect, Rect]]) -> tuple[float, float]:
    moves = [(box.x - home.x, box.y - home.y) for home, box in pairs] or [(0, 0)]
    return median(across for across, _ in moves), median(down for _, down in moves)


def shift_near(place: Rect, labels: Iterable[Label], view: CardView) -> tuple[float, float]:
    """How far this card's print is from the typical card's, going by the nearest labels."""
    found = [(label.home, label.found[view].box) for label in labels if view in label.found]
    found.sort(key=lambda pair: abs(pair[0].y - place.y) + abs(pair[0].x - place.x) / 4)
    return _shift(found[:3])


def without(labels: Iterable[Label], view: CardView) -> list[TextLine]:
    """What is left of a card's text when those labels are cut out."""
    cuts: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for label in labels:
        if match := label.found.get(view):
            cuts[id(match.line)].append((match.start, match.end))
    left = []
    for line in view.lines:
        edges = [0, *(edge for cut in sorted(cuts[id(line)]) for edge in cut), len(line.text)]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            leader = re.match(r"(?:\s|:|[.…·_]{2,}|…)*", line.text[start:end])
            part = line.part(start + (leader.end() if leader else 0), end)
            is_leader = start and not part.text.strip(_LEADERS) and len(part.text) < 3
            left += [part] if part.text and not is_leader else []
    return left
