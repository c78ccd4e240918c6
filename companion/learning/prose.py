"""A card's description and clues, as far as they were very likely read right."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from companion.learning.respelling import Context
from companion.learning.text import TextLine, around, run_on
from companion.learning.vocabulary import WORD, listed, rarity, words_of
from companion.learning.weighing import chance

LEGIBLE = 0.8  # the chance that a second sight would agree on every word
_FEWEST_WORDS = 5  # of a description
# Not after an initial, nor after such as "Mrs".
_SENTENCE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!\b[A-Z][a-z]s)[.!?]+[\"”')]?(?= [^a-z]|$)"
)


@dataclass(frozen=True)
class Passage:
    """A sentence or a clue."""

    text: str
    evidence: dict[str, float]

    @property
    def is_legible(self) -> bool:
        return chance("prose", self.evidence) > LEGIBLE


def follows(above: TextLine, line: TextLine) -> bool:
    small, large = sorted((above.size, line.size))
    if above.sideways or line.sideways or small < 0.6 * large:
        return False
    return (
        above.box.shared_width(line.box) > 0 and small / 4 < line.box.y - above.box.y < 1.15 * large
    )


def longest_paragraph(lines: Sequence[TextLine]) -> list[TextLine]:
    paragraphs: list[list[TextLine]] = []
    for line in _rejoined(lines):
        if above := [each for each in paragraphs if follows(each[-1], line)]:
            max(above, key=lambda each: each[-1].box.shared_width(line.box)).append(line)
        elif " " in line.text or not line.text.isupper():
            paragraphs.append([line])
    return max(paragraphs, key=lambda each: sum(line.text.count(" ") for line in each), default=[])


def _rejoined(lines: Sequence[TextLine]) -> list[TextLine]:
    """The lines from the top down, each whole where the detector found it in pieces."""
    joined: list[TextLine] = []
    for line in sorted(lines, key=lambda each: each.box.left):
        for index, last in enumerate(joined):
            size, gap = max(last.size, line.size), -last.box.shared_width(line.box)
            if abs(last.box.y - line.box.y) < size / 4 and abs(gap) < size / 2:
                # Where they meet, a letter may have been lost or read twice.
                text, chances = f"{last.text} {line.text}", (*last.chances, 0.5, *line.chances)
                joined[index] = TextLine(text, around([last.box, line.box]), (), chances, size)
                break
        else:
            joined.append(line)
    return sorted(joined, key=lambda each: each.box.y)


def sentences(lines: Sequence[TextLine], context: Context) -> Iterator[Passage]:
    """Those of a paragraph that have a beginning."""
    text = " ".join(line.text for line in lines)
    ends = [each.end() for each in _SENTENCE_END.finditer(text)]
    for start, end in pairwise([0, *ends, len(text)] if len(text.split()) >= _FEWEST_WORDS else []):
        opening = text[start:end].lstrip(" \"“'(")[:1]
        if opening.isalnum() and not opening.islower() and " " in text[start:end].strip():
            yield passage(lines, context, start, end, unfinished=end not in ends)


def passage(
    lines: Sequence[TextLine],
    context: Context,
    start: int = 0,
    end: int = 10_000,
    *,
    unfinished: bool = False,
) -> Passage:
    """That stretch of the lines, with a space after each."""
    width = median(line.box.width for line in lines)
    texts, taken = [], []
    chances: list[float] = []
    for number, line in enumerate(lines):
        own = slice(max(0, start), max(0, end))
        if line.text[own].strip():
            texts.append(f"{line.text[own]} ")
            chances += (*line.chances[own], 1)
            taken.append(number)
        start, end = start - len(line.text) - 1, end - len(line.text) - 1
    text = run_on(map(str.strip, texts))
    # A misread letter nearly always makes a word that is rare, or none at all.
    doubts = [
        (word, 1 - min(chances[found.start() : found.end()]))
        for found in WORD.finditer("".join(texts))
        for word in words_of(found[0])
    ]
    unknown = {
        w: doubt
        for w, doubt in doubts
        if w not in listed() and context.pack.get(w, 0) < 0.9 and w not in context.titles
    }
    return Passage(
        text,
        {
            "doubts in rare words": math.log1p(
                sum(min(rarity(w), 20) * doubt for w, doubt in doubts)
            ),
            "doubts in unknown words": math.sqrt(max(unknown.values(), default=0)),
            "unknown words": min(2, len(unknown)) * context.english**2,
            "stray letters": any(len(word) == 1 and word not in "aAI&-–—" for word in text.split()),
            "stray marks": min(
                2,
                len(re.findall(r"[a-z][A-Z\d]|[,.][a-z]{2}|[^\w\s.,;:!?'’\"“”()&%£$/™–—-]", text)),
            ),
            "length": math.log1p(len(doubts)),
            "unfinished": unfinished,
            # A part of a line that the detector missed.
            "short line": max([0, *(1 - lines[n].box.width / width for n in taken[:-1])]),
        },
    )
