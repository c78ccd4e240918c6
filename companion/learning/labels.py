"""Text that recurs from card to card, and where it is on each."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import combinations
from statistics import median, median_low

from rapidfuzz import fuzz

from companion.base.text import key
from companion.decks.units import known_unit
from companion.learning.overlay import Overlay
from companion.learning.text import (
    Rect,
    TextLine,
    in_place,
    is_figure,
    letters,
    off_the_paragraph,
    typical,
)
from companion.learning.views import CardView

_NUMBER = r"(?<![^\W\d_]\()[<>~+£$€-]?\d+(?:[.,:/'’-]\d+)*"
_BRACKETS_OR_BREAK = re.compile(rf"\([^()]*\)|(?P<break>{_NUMBER}|:)")
_LEADERS = " .…·_-–—|"  # between a label and its figure, or a rule beside it
# Such as (m), (1-10) and 0-60, whose dash is easily lost.
_WITHOUT_WORDS = re.compile(r"\([^\s\d]\)|\(?[01] ?[-–] ?\d+\)?|0(?:60|62|100)")
_LONGEST = 36
_FEW = 0.3  # the share of the cards that a label must be read on
# How alike two readings of one label are: at one place, in general, and beyond mistake.
_LIKE, _RESPELT, _SAME = 50, 80, 90
_LOOKS_ALIKE = 0.45
_APART = 0.8  # in heights, from the middle of one character to the next


@dataclass(frozen=True)
class Match:
    """A label on one card: so many characters of a line, which are none if it was not read."""

    box: Rect
    line: TextLine | None = None
    start: int = 0
    end: int = 0

    @property
    def text(self) -> str:
        return self.line.text[self.start : self.end].strip() if self.line else ""


@dataclass(eq=False)
class Label:
    text: str
    home: Rect  # where it is on a typical card
    found: dict[CardView, Match] = field(default_factory=dict)
    ousted: int = 0  # the cards that plainly have other words in its place

    @property
    def slope(self) -> float:
        """How far it falls for each pixel across. Rows may fan out."""
        slopes = [match.line.slope for match in self.found.values() if match.line]
        return math.tan(math.radians(median(slopes or [0])))

    @property
    def gives_way(self) -> bool:
        """Whether it is only the commonest of several words, as is the maker in "Boeing 747"."""
        return self.ousted > max(1, len(self.found) / 3)


Sightings = dict[CardView, list[Match]]


@lru_cache(maxsize=20_000)
def squeezed(text: str) -> str:
    return "".join(filter(str.isalnum, key(text)))


def recurring(views: Sequence[CardView]) -> tuple[Overlay, list[Label]]:
    """The cards laid over each other, and the text that recurs on them."""
    counts = {view: sum(any(map(str.isdecimal, e.text)) for e in view.lines) for view in views}
    usual = sorted(counts.values())[3 * len(views) // 4]
    models = [view for view in views if counts[view] >= usual // 3]  # not backs, however many
    fewest = min(len(models), max(2, round(_FEW * len(models))))
    stretches = {view: [m for line in view.lines for m in _stretches(line)] for view in views}
    overlay = _overlay(_spellings(stretches, None), views, models, fewest)
    labels: list[Label] = []
    taken: Sightings = defaultdict(list)
    for seen in _worth_seeking(_spellings(stretches, overlay), fewest):
        for label in _labels_of(seen, overlay):
            for view in views:
                if match := _read_on(label, view, stretches[view], taken[view], overlay):
                    label.found[view] = match
            # Prose agrees by chance, a little. A label is read alike or else looks alike.
            alike = sum(squeezed(m.text) == squeezed(label.text) for m in label.found.values())
            if len(label.found) >= fewest and (
                alike >= fewest or overlay.print_in(label.home)[1] > _LOOKS_ALIKE / 3
            ):
                labels.append(label)
                for view, match in label.found.items():
                    taken[view].append(match)
    for label in labels:
        _find_by_look(label, views, taken, overlay)
    return overlay, sorted(labels, key=lambda label: (label.home.y, label.home.x))


def find_on(view: CardView, overlay: Overlay, labels: Sequence[Label]) -> None:
    """Lays one more card over the others, and finds their labels on it."""
    stretches, taken = [m for line in view.lines for m in _stretches(line)], list[Match]()
    moves = [
        (match.box.x - label.home.x, match.box.y - label.home.y, label.home.height)
        for label in labels
        for match in stretches
        if fuzz.ratio(squeezed(label.text), squeezed(match.text), score_cutoff=_RESPELT)
    ]
    overlay.add(view, _commonest(moves))
    for label in sorted(labels, key=lambda each: -len(each.text)):
        label.found.pop(view, None)
        if match := _read_on(label, view, stretches, taken, overlay):
            label.found[view] = match
            taken.append(match)
    for label in labels:
        _find_by_look(label, [view], {view: taken}, overlay)


def _match(line: TextLine, start: int, end: int) -> Match:
    return Match(line.part(start, end).box, line, start, end)


def _stretches(line: TextLine) -> list[Match]:
    """What might be a label: words between figures and colons, or all before one of those."""
    breaks = [each.span() for each in _BRACKETS_OR_BREAK.finditer(line.text) if each["break"]]
    starts = [0, *(_past_a_unit(line.text, end) for _, end in breaks)]
    ends = [*(start for start, _ in breaks), len(line.text)]
    numbered = [(0, end) for end in ends if _digits(line.text[:end])]
    spans = dict.fromkeys([*zip(starts, ends, strict=True), *numbered])
    found = (_match(line, a, len(line.text[:b].rstrip(_LEADERS))) for a, b in spans)
    wordy = (m for m in found if letters(m.text) > 1 or _WITHOUT_WORDS.fullmatch(m.text))
    return [m for m in wordy if len(m.text) <= _LONGEST and not line.sideways]


def _past_a_unit(text: str, start: int) -> int:
    """Where a label begins that follows a figure in one line, as in "46 kg Depth"."""
    unit = re.match(r" ?(\S+) (?=[A-Z])", text[start:])
    is_unit = unit and text[start - 1].isdecimal() and known_unit(unit[1])
    return start + unit.end() if unit and is_unit else start


def _spellings(stretches: Sightings, overlay: Overlay | None) -> dict[str, Sightings]:
    """Each text, with its misreadings. Height and Weight stay apart by sharing cards."""
    exact: dict[str, Sightings] = defaultdict(dict)
    for view, matches in stretches.items():
        for match in {(id(m.line), squeezed(m.text)): m for m in matches[::-1]}.values():
            exact[squeezed(match.text)].setdefault(view, []).append(match)

    def is_misread(text: str, seen: Sightings, leader: str) -> bool:
        likeness = fuzz.ratio(text, leader, score_cutoff=_LIKE if overlay else _RESPELT)
        if not likeness or _digits(text) != _digits(leader):
            return False
        if 4 * len(seen.keys() & merged[leader].keys()) >= len(seen):
            return False
        if likeness >= _RESPELT or not overlay:
            return True
        firsts = (next(iter(each.items())) for each in (seen, merged[leader]))
        one, other = (overlay.on_typical(matches[0].box, view) for view, matches in firsts)
        return max(abs(a - b) for a, b in zip(one, other, strict=True)) < one.height / 2

    merged: dict[str, Sightings] = {}
    for text, seen in sorted(exact.items(), key=lambda item: -len(item[1])):
        leader = next((each for each in merged if is_misread(text, seen, each)), text)
        merged[leader] = merged.get(leader, {}) | {
            view: matches for view, matches in seen.items() if view not in merged.get(leader, ())
        }
    return merged


def _digits(text: str) -> str:
    return "".join(filter(str.isdecimal, text))


def _overlay(
    spellings: Mapping[str, Sightings],
    views: Sequence[CardView],
    models: Sequence[CardView],
    fewest: int,
) -> Overlay:
    """Each card is moved as most of its recurring text asks, and then aligned by its pixels."""
    anchors = [
        {view: matches[0].box for view, matches in seen.items() if len(matches) == 1}
        for seen in spellings.values()
        if len(seen) >= max(fewest, len(models) / 2)
    ]
    first = max(models, key=lambda view: sum(view in each for each in anchors))
    anchors = [each for each in anchors if first in each]
    models = [v for v in models if sum(v in each for each in anchors) >= len(anchors) // 3]
    shifts = {
        view: _commonest(
            [
                (a[view].x - a[first].x, a[view].y - a[first].y, a[first].height)
                for a in anchors
                if view in a
            ]
        )
        for view in views
    }
    middle_x, middle_y = (median(shifts[view][axis] for view in models) for axis in (0, 1))
    figures = [
        (view, line.box.moved(middle_x - shifts[view][0], middle_y - shifts[view][1]))
        for view in models[:12]
        for line in view.lines
        if is_figure(line)
    ]
    panel = [each[first].moved(middle_x, middle_y) for each in anchors] + [
        box for _, box in figures if len({v for v, b in figures if in_place(b, box)}) > 2
    ]
    shifts = {view: (x - middle_x, y - middle_y) for view, (x, y) in shifts.items()}
    return Overlay(shifts, sorted(models, key=lambda view: view is not first), panel)


def _commonest(moves: Sequence[tuple[float, float, float]]) -> tuple[float, float]:
    """The move that most agree on, to within half a line. Each comes with its line's height."""
    groups = ([m for m in moves if math.dist(m[:2], seed[:2]) < seed[2] / 2] for seed in moves)
    group = max(groups, key=lambda g: (len(g), -math.hypot(*g[0][:2])), default=[(0.0, 0.0, 0.0)])
    return median(move[0] for move in group), median(move[1] for move in group)


def _worth_seeking(spellings: Mapping[str, Sightings], fewest: int) -> list[Sightings]:
    """Those that recur, in the order in which they may claim a card's characters."""
    shapes: Counter[str] = Counter()
    for text, seen in spellings.items():
        shapes[re.sub(r"\d+", "0", text)] += len(seen)

    def claim(text: str) -> float:
        count, printed = len(spellings[text]), next(iter(spellings[text].values()))[0].text
        if not _digits(text):
            return count + len(text) / _LONGEST
        # '0-60 mph' is a label, and 'Cylinders 4' is not, however many cars have four.
        alike = shapes[re.sub(r"\d+", "0", text)] if letters(text) else 2.5 * fewest
        is_fixed = "(" in printed or count >= max(3, 0.9 * alike)
        return 2 * count * is_fixed

    claims = {text: claim(text) for text, seen in spellings.items() if len(seen) >= fewest}
    return [spellings[text] for text in sorted(claims, key=lambda t: -claims[t]) if claims[text]]


def _labels_of(seen: Sightings, overlay: Overlay) -> list[Label]:
    # One for each time that the text is on a card.
    times = median_low(map(len, seen.values()))
    spelt = Counter(match.text for matches in seen.values() for match in matches)
    usual = [
        sorted((overlay.on_typical(m.box, view) for m in matches), key=lambda b: b.y + b.x / 3)
        for view, matches in seen.items()
        if len(matches) == times
    ]
    text = spelt.most_common(1)[0][0]
    return [Label(text, typical(_crowd(boxes))) for boxes in zip(*usual, strict=True)]


def _crowd(boxes: Sequence[Rect]) -> list[Rect]:
    return max(([box for box in boxes if in_place(box, seed)] for seed in boxes), key=len)


def _read_on(
    label: Label, view: CardView, stretches: list[Match], taken: list[Match], overlay: Overlay
) -> Match | None:
    # A clear reading counts anywhere, and a poor one only where the label should be.
    home = overlay.on_card(label.home, view)
    options = [
        (score - 5 * min(distance, 20), match)
        for score, match in _readings(label.text, view, stretches)
        for distance in [(abs(match.box.y - home.y) + abs(match.box.x - home.x) / 4) / home.height]
        if distance < 0.6 or score >= (_RESPELT if len(label.text) > 8 else _SAME)
        if not any(
            e.line is match.line and e.start < match.end and match.start < e.end for e in taken
        )
    ]
    return max(options, key=lambda option: option[0])[1] if options else None


def _readings(text: str, view: CardView, stretches: list[Match]) -> Iterator[tuple[float, Match]]:
    for each in stretches:
        if score := fuzz.ratio(squeezed(text), squeezed(each.text), score_cutoff=_LIKE):
            yield score - 10 * (len(_digits(each.text)) > len(_digits(text))), each
    for line in view.lines:  # it may have run into its neighbour
        if len(line.text) > len(text) > 2 and not line.sideways:
            within = fuzz.partial_ratio_alignment(
                text.lower(), line.text.lower(), score_cutoff=_SAME
            )
            if within and within.dest_end <= len(line.text):
                yield _RESPELT - 1, _match(line, within.dest_start, within.dest_end)


def _find_by_look(
    label: Label, views: Sequence[CardView], taken: Sightings, overlay: Overlay
) -> None:
    """Places the label exactly where it was read, and seeks it where it was not."""
    home = label.home
    read = {view: overlay.on_typical(match.box, view) for view, match in label.found.items()}
    at_home = [view for view, box in read.items() if math.dist(box[:2], home[:2]) < home.height / 3]
    for view in views:
        box = read.get(view, home)
        is_whole = abs(box.width - home.width) < home.height
        near = home.moved((box.x - home.x) * (is_whole or not in_place(box, home)), box.y - home.y)
        seen, likeness = overlay.find(home, at_home, view, near)
        box = overlay.on_card(seen if likeness > _LOOKS_ALIKE else near, view)
        if view in read:
            label.found[view] = replace(label.found[view], box=box)
        elif _says_otherwise(match := _whatever_is_in(box, view), label):
            label.ousted += view in overlay.models
        elif likeness > _LOOKS_ALIKE and not any(box.likeness(e.box) > 0.3 for e in taken[view]):
            label.found[view] = match
            taken[view].append(match)


def _says_otherwise(match: Match, label: Label) -> bool:
    part = match.line and match.line.part(match.start, match.end)
    is_legible = part is not None and letters(part.text) > 2 and part.confidence > 0.95
    return is_legible and fuzz.ratio(squeezed(match.text), squeezed(label.text)) < _LIKE


def _whatever_is_in(box: Rect, view: CardView) -> Match:
    for line in view.lines:
        start, end = line.between(box.left, box.right - box.height / 8)
        if end and in_place(line.box, box) and not line.sideways:
            return Match(box, line, start, end)
    return Match(box)


def without(labels: Iterable[Label], view: CardView) -> list[TextLine]:
    """What is left of a card's text when those labels are cut out."""
    cuts: dict[int, list[tuple[int, int]]] = defaultdict(list)
    matches = [label.found[view] for label in labels if view in label.found]
    for match in matches:
        cuts[id(match.line)].append((match.start, match.end))
    left = []
    for line in view.lines:
        edges = [0, *(edge for cut in sorted(cuts[id(line)]) for edge in cut), len(line.text)]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            leader = re.match(r"(?:\s|:|[.…·_]{2,}|…)*", line.text[start:end])
            part = line.part(start + (leader.end() if leader else 0), end)
            is_leader = start and not part.text.strip(_LEADERS) and len(part.text) < 3
            left += [part] if part.text and not is_leader else []
    boxes = [match.box for match in matches]
    cells = (cell for line in left for cell in _cell_by_cell(line, boxes))
    return [part for cell in cells for part in off_the_paragraph(cell, left)]


def _cell_by_cell(line: TextLine, labels: Sequence[Rect]) -> list[TextLine]:
    """The detector joins figures that stand side by side, each over or under its own label."""
    if len(line.text) < 2 or not is_figure(line):
        return [line]
    box, gaps, starts = line.box, line.gaps(), set()
    near = (e for e in labels if box.left < e.x < box.right and box.shared_height(e) > -box.height)
    for one, other in combinations(sorted(near, key=lambda each: each.x), 2):
        if one.right < other.left + one.height / 2:
            between = [
                (gap, n)
                for n, (middle, gap) in gaps.items()
                if one.x < middle < other.x and gap > min(_APART * line.size, (other.x - one.x) / 2)
            ]
            starts |= {max(between)[1]} if between else set()
    return line.split_at(sorted(starts))
