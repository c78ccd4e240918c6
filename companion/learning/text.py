"""Text as it lies on a card."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean, median
from typing import NamedTuple

from companion.base.text import clean

_FIGURE = re.compile(r"(?i)(?:up to|approx|circa|bis|max|over|[^\W\d_]{1,2})?\W{0,3}\d")


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def moved(self, across: float, down: float) -> "Rect":
        return Rect(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def grown(self, across: float, down: float) -> "Rect":
        return Rect(self.left - across, self.top - down, self.right + across, self.bottom + down)

    def shared_width(self, other: "Rect") -> float:
        """The width that they share, which is negative where there is a gap between them."""
        return min(self.right, other.right) - max(self.left, other.left)

    def shared_height(self, other: "Rect") -> float:
        return min(self.bottom, other.bottom) - max(self.top, other.top)

    def likeness(self, other: "Rect") -> float:
        """The area that they share, as a part of the area that they cover."""
        shared = max(0, self.shared_width(other)) * max(0, self.shared_height(other))
        return shared / max(1, self.width * self.height + other.width * other.height - shared)


def around(boxes: Iterable[Rect]) -> Rect:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))


def bounds(points: Iterable[Iterable[float]]) -> Rect:
    across, down = zip(*points, strict=True)
    return Rect(*map(float, (min(across), min(down), max(across), max(down))))


def in_place(box: Rect, place: Rect) -> bool:
    return (
        abs(box.y - place.y) < 0.55 * place.height and box.shared_width(place) > -place.height / 3
    )


def is_among(box: Rect, known: Iterable[Rect]) -> bool:
    shared = (max(0, box.shared_width(e)) * max(0, box.shared_height(e)) for e in known)
    return sum(shared) > 0.4 * box.width * box.height


def typical(boxes: Iterable[Rect]) -> Rect:
    return Rect(*map(median, zip(*boxes, strict=True)))


@dataclass(frozen=True)
class TextLine:
    """A run of text, with the middle of each character and how sure its reading is."""

    text: str
    box: Rect
    middles: tuple[float, ...]
    chances: tuple[float, ...]
    size: float  # the height of its letters, however it is turned
    sideways: bool = False
    slope: float = 0  # in degrees clockwise, unless it is too short to show one

    @property
    def confidence(self) -> float:
        return fmean(self.chances) if self.chances else 0

    def part(self, start: int, end: int) -> "TextLine":
        """Those characters, without spaces at either end."""
        text = self.text[start:end]
        start += len(text) - len(text.lstrip())
        end = start + len(text.strip())
        box = self.box
        if start < end and not self.sideways:
            half = 0.35 * self.size
            left = self.middles[start] - half if start else box.left
            right = self.middles[end - 1] + half if end < len(self.text) else box.right
            box = box._replace(left=left, right=right)
        return replace(
            self,
            text=self.text[start:end],
            box=box,
            middles=self.middles[start:end],
            chances=self.chances[start:end],
        )

    def between(self, left: float, right: float) -> tuple[int, int]:
        """The start and end of the characters that lie there. The end is 0 if none do."""
        inside = [n for n, x in enumerate(self.middles) if left < x < right]
        return (inside[0], inside[-1] + 1) if inside else (0, 0)

    def phrases(self) -> list["TextLine"]:
        """Split wherever a gap is wider than a space between words, or within a figure."""
        gaps = {} if self.sideways else {n: gap for n, (_, gap) in self.gaps().items()}
        pitch = median(gaps.values()) if len(gaps) > 4 else self.size

        def is_wide(n: int) -> bool:
            in_a_figure = (self.text[:n].rstrip()[-1] + self.text[n]).isdecimal()
            between_words = min(2, max(1.2, 3.2 * pitch / self.size))
            return gaps[n] > self.size * (1.1 if in_a_figure else between_words)

        return self.split_at(list(filter(is_wide, gaps)))

    def gaps(self) -> dict[int, tuple[float, float]]:
        """The middle and the width of the step to each character, from the one before."""
        inked = [(n, x) for n, x in enumerate(self.middles) if self.text[n] != " "]
        return {n: ((last + x) / 2, x - last) for (_, last), (n, x) in pairwise(inked)}

    def split_at(self, starts: list[int]) -> list["TextLine"]:
        return [self.part(start, end) for start, end in pairwise([0, *starts, len(self.text)])]


def from_the_top(lines: Iterable[TextLine]) -> list[TextLine]:
    return sorted(lines, key=lambda line: (line.box.y, line.box.x))


def letters(text: str) -> int:
    return sum(map(str.isalpha, text))


def is_figure(line: TextLine) -> bool:
    return bool(_FIGURE.match(line.text)) and letters(line.text) <= 14 and not line.sideways


def is_prose(line: TextLine, lines: Iterable[TextLine]) -> bool:
    """Whether it is a line of several words, or is set flush with one."""
    return any(abs(each - line.box.left) < line.size / 2 for each in _margins(line, lines, 1.6))


def off_the_paragraph(line: TextLine, lines: Iterable[TextLine]) -> list[TextLine]:
    """A figure, and apart from it any line that it has run into, of a paragraph beside it."""
    margins = _margins(line, lines, 3.5) if " " in line.text and is_figure(line) else []
    words = (each.start() for each in re.finditer(r"(?<= )[^\W\d_]", line.text))
    flush = [n for n in words if sum(0 < line.middles[n] - e < line.size for e in margins) > 1]
    return line.split_at(flush[:1])


def _margins(line: TextLine, lines: Iterable[TextLine], reach: float) -> list[float]:
    """Where the lines of several words begin, within so many lines of this one."""
    return [
        each.box.left
        for each in lines
        if abs(each.box.y - line.box.y) < reach * line.size
        if len(each.text.split()) > 2 and letters(each.text) > 8 and not is_figure(each)
    ]


def as_written(text: str, *, names: bool) -> str:
    """The text as one would write it. A voice would spell out a card's capitals."""
    if not names and re.search(r"[A-Z]{2}[a-z]{2}|[a-z]{2}[A-Z]{2}", text):
        text = text.upper()  # small capitals read as a mix
    if not text.isupper() or (names and letters(text) < 4):
        return text

    def word(found: re.Match[str]) -> str:
        initials = not re.search("[AEIOUYÀ-Ý]", found[0]) or re.fullmatch("[IVX]+", found[0])
        if initials or re.search(r"\d", found[0]):
            return found[0]
        return found[0].capitalize() if names or not found.start() else found[0].lower()

    return re.sub(r"\w+(?:['’]S\b)?", word, text)


def run_on(lines: Iterable[str]) -> str:
    """Lines as one, with a word that was broken across two made whole."""
    text = ""
    for line in lines:
        if re.search(r"\w-$", text):
            text = (text[:-1] if line[:1].islower() else text) + line
        else:
            text = f"{text} {line}"
    return clean(text)
