"""Which lines of each card are its title, by the evidence of the whole pack.

One line is chosen first, and then each line that touches the title may join it.
"""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process

from companion.learning.labels import squeezed
from companion.learning.layout import Layout, in_place
from companion.learning.lettering import lettering_of
from companion.learning.text import Rect, TextLine, letters
from companion.learning.views import CARD_SIZE, CardView
from companion.learning.vocabulary import words_of
from companion.learning.weighing import Chances, Features, chance, log_odds, shares_or_none

_MOST_LINES = 14  # of a card: its largest
_MOST_IN_A_TITLE = 5
_MOST_CARDS = 40  # with which each is compared
_SAME_TEXT = 80
_USUAL_SIZE = CARD_SIZE / 20


@dataclass(frozen=True)
class Title:
    lines: tuple[TextLine, ...]
    chance: float  # that one of them is in the card's title
    wholeness: float  # the chance that no line is missing, and none too many


class Print:
    """All the lines that may be in a title, numbered through the pack."""

    def __init__(self, layout: Layout, lines: Mapping[CardView, Sequence[TextLine]]) -> None:
        self.layout, self.views = layout, (views := list(lines))
        self.lines: list[TextLine] = []
        self.on_card: list[range] = []
        for found in map(list, lines.values()):
            found.sort(key=lambda line: -line.size * line.confidence * min(3, letters(line.text)))
            self.lines += (found := found[:_MOST_LINES])
            self.on_card.append(range(len(self.lines) - len(found), len(self.lines)))
        self.card = np.repeat(np.arange(len(views)), [len(each) for each in self.on_card])
        self.places = [
            layout.on_typical(line.box, views[card])
            for line, card in zip(self.lines, self.card, strict=True)
        ]
        self.sizes = np.log([line.size for line in self.lines])
        self._sample = [each for each in self.on_card if each][:_MOST_CARDS]

    def _on_the_others(self, amounts: Chances, how: np.ufunc = np.maximum) -> Chances:
        """For each line, the mean over the other cards of what their lines come to."""
        starts = [each.start for each in self._sample]
        others = self.card[:, None] != self.card[starts]
        by_card = how.reduceat(amounts, starts, axis=1) * others
        return np.asarray(by_card.sum(axis=1) / np.maximum(1, others.sum(axis=1)))

    @cached_property
    def _sampled(self) -> slice:
        return slice(self._sample[-1].stop)

    @cached_property
    def _like_in_size(self) -> Chances:
        return np.asarray(np.exp(-((self.sizes[:, None] - self.sizes[self._sampled]) ** 2) / 0.15))

    @cached_property
    def _alike(self) -> Chances:
        """How far each line is of the size of each other, and in its place.

        The place is by the labels or by the card's edges, since the figures may move about.
        """
        lying = np.array([line.sideways for line in self.lines])
        near = np.zeros_like(self._like_in_size)
        for places in self.places, [line.box for line in self.lines]:
            boxes = np.array([_along(*each) for each in zip(places, lying, strict=True)])
            ours, theirs = boxes[:, None].T, boxes[None, self._sampled].T
            apart = np.maximum(0, np.maximum(ours[0], theirs[0]) - np.minimum(ours[2], theirs[2]))
            lower = (ours[1] + ours[3] - theirs[1] - theirs[3]) / 2
            size = (ours[3] - ours[1] + theirs[3] - theirs[1]) / 2
            near = np.maximum(near, np.exp(-(apart**2 + 2 * lower**2) / size**2).T)
        return np.asarray(near * self._like_in_size * (lying[:, None] == lying[self._sampled]))

    @cached_property
    def _own(self) -> dict[str, Chances]:
        rows = [row for card in range(len(self.views)) for row in self._of_card(card)]
        own = {name: np.array([row[name] for row in rows], float) for name in rows[0]}
        texts = [squeezed(line.text) for line in self.lines]
        same = process.cdist(texts, texts[self._sampled], scorer=fuzz.ratio) >= _SAME_TEXT
        numbers = np.array([re.sub(r"\D", "", each) for each in texts])
        # Boeing 737 is not Boeing 747, but small print loses a digit here and there.
        is_short = np.array([len(line.text.split()) < 4 for line in self.lines])[:, None]
        same &= (numbers[:, None] == numbers[self._sampled]) | ~is_short
        starts = np.array([each[:4] for each in texts])
        different = np.sqrt(self._alike) * self._on_different_cards(same)
        for name, alike in (
            ("recurs", same),
            ("start recurs", starts[:, None] == starts[self._sampled]),
        ):
            cards = self._on_the_others(different * np.asarray(alike)) * (len(self._sample) - 1)
            own[name] = np.log1p(cards) / math.log1p(len(self._sample))
        return own

    def _on_different_cards(self, same: NDArray[np.bool_]) -> Chances:
        """For each pair of lines, the chance that they are not on two sights of one card.

        Those would share even the text that few cards have.
        """
        starts = [each.start for each in self._sample]
        is_on = np.logical_or.reduceat(same, starts, axis=1)
        rare = is_on.sum(axis=1) <= max(2, len(starts) / 3)
        shared, total = np.zeros((len(self.views), len(starts))), np.ones((len(self.views), 1))
        np.add.at(shared, self.card[rare], is_on[rare])
        np.add.at(total, self.card[rare], 1)
        apart = np.clip(2 - 4 * shared / total, 0, 1)
        return np.repeat(apart[self.card], [len(each) for each in self._sample], axis=1)

    def _of_card(self, card: int) -> Iterator[dict[str, float]]:
        view, layout = self.views[card], self.layout
        rows = *layout.rows, *layout.clues
        labels = [label for row in rows if (label := layout.label_box(row, view))]
        places = [layout.place(row, view) for row in rows]
        for number in self.on_card[card]:
            line = self.lines[number]
            text = line.text
            yield {
                "size": math.log(min(line.size, 2 * _USUAL_SIZE) / _USUAL_SIZE),
                "clear": line.confidence,
                "letters": min(letters(text), 5) / 5,
                "digits": sum(map(str.isdecimal, text)) / len(text),
                "long": max(0, len(text.split()) - 3),
                "like prose": text[0].islower() or bool(re.search(r"[,;]|\w{3}[.!?]", text)),
                "labelled": ":" in text
                or any(in_place(box.grown(line.size, 0), line.box) for box in labels),
                "in a row": any(in_place(line.box, place) for place in places),
                "in a paragraph": min(3, sum(_is_fellow(line, each) for each in view.lines)),
                "echoed": echo(
                    text, [each for each in view.lines if not in_place(each.box, line.box)]
                ),
                "low": line.box.y / view.height,
                "at the top": line.box.y < view.height / 7,
                "off centre": abs(line.box.x / view.width - 0.5) * (not line.sideways),
            }

    @cached_property
    def features(self) -> dict[str, Chances]:
        """Each line's own, and those of the lines in its place on the other cards."""
        filled = self._on_the_others(self._alike)
        total = self._on_the_others(self._alike, np.add) + 1 / len(self._sample)
        there = {
            f"{name}, in that place": (
                self._on_the_others(self._alike * own[self._sampled], np.add)
                + own / len(self._sample)
            )
            / total
            for name in ("size", "letters", "like prose", "labelled", "echoed", "recurs")
            if (own := self._own[name]) is not None
        }
        return {**self._own, **there, "place is filled": filled}

    def backing(self, chances: Chances) -> dict[str, Chances]:
        """How each line agrees with what the other cards' titles seem to be."""
        theirs = chances[self._sampled]
        prior = 1 / len(self._sample)  # in a pack of few cards it says little
        return {
            "alone": log_odds("line", self.features),
            "place": np.log(prior + self._on_the_others(self._alike * theirs, np.add)),
            "size": np.log(prior + self._on_the_others(self._like_in_size * theirs, np.add)),
        }

    def shared_out(self, scores: Chances) -> Chances:
        """The chances, where each card has one title, or none that was found."""
        return np.concatenate([shares_or_none(scores[list(each)]) for each in self.on_card])

    def weigh(self) -> None:
        """Works out each line's chance of being in its card's title."""
        chances = self.shared_out(log_odds("line", self.features))
        for _ in range(3):
            chances = self.shared_out(log_odds("line in its pack", self.backing(chances)))
        self._chances = chances
        self._backed = self._on_the_others(self._alike * chances[self._sampled], np.add)

    def touching(self, number: int) -> Iterator[tuple[int, Features]]:
        """The lines that could run on from that one, or into it, and how each lies."""
        line = self.lines[number]
        ours = _along(line.box, line.sideways)
        for other in self.on_card[self.card[number]]:
            theirs = _along(self.lines[other].box, line.sideways)
            size = min(ours.height, theirs.height)
            beside = ours.shared_height(theirs) > size / 2 > ours.shared_width(theirs) - size / 2
            gap = -(ours.shared_width(theirs) if beside else ours.shared_height(theirs)) / size
            if other != number and gap < 1 and (beside or ours.shared_width(theirs) > 0):
                askew = min(
                    abs(getattr(ours, at) - getattr(theirs, at)) for at in ("left", "x", "right")
                )
                askew = 4 * abs(ours.y - theirs.y) if beside else askew
                geometry = {"beside": beside, "gap": max(gap, -0.5), "askew": min(askew / size, 2)}
                yield other, geometry

    def _differences(self, number: int, other: int) -> Chances:
        """From one line to another: in size, height, stroke and case, then in ink and paper."""
        view, both = self.views[self.card[number]], []
        for line in self.lines[number], self.lines[other]:
            look = lettering_of(view, line.box, int(self.lines[number].sideways))
            sizes = np.log([line.size, look.height, look.stroke])
            both.append([*sizes, _capitals(line.text), *look.ink, *look.paper])
        return np.asarray(np.subtract(both[0], both[1]))

    @cached_property
    def _pairs(self) -> tuple[NDArray[np.intp], Chances]:
        """Each card's likeliest line with each that touches it, both ways, and how they differ."""
        firsts = [max(own, key=self._chances.__getitem__) for own in self._sample]
        pairs = [(first, other) for first in firsts for other, _ in self.touching(first)]
        differences = np.reshape([self._differences(*each) for each in pairs], (-1, 10))
        both_ways = np.array([*pairs, *(each[::-1] for each in pairs)], int).reshape(-1, 2)
        return both_ways, np.vstack([differences, -differences])

    def evidence_of_joining(self, number: int, other: int, lie: Features) -> Features:
        view = self.views[self.card[number]]
        line, added, own = self.lines[number], self.lines[other], self._own
        texts = line.text, added.text
        rest = [e for e in view.lines if not any(in_place(e.box, t.box) for t in (line, added))]
        # A designer's difference is the same on every card, and a chance one evens out.
        here, (pairs, differences) = self._differences(number, other), self._pairs
        alike = self._alike[number, pairs[:, 0]] * self._alike[other, pairs[:, 1]]
        alike *= self.card[pairs[:, 0]] != self.card[number]
        own_way = _unlikeness(here)
        as_a_rule = _unlikeness((here + alike @ differences) / (1 + alike.sum()))
        return {
            "gap": lie["gap"],
            "askew": lie["askew"],
            **{f"unlike in {name}": (own_way[name] + as_a_rule[name]) / 2 for name in own_way},
            "in a paragraph": own["in a paragraph"][other] > 1,
            "as on every card": self.features["place is filled"][other],
            "where titles are": self._backed[other],
            "title recurs": own["recurs"][number],
            "echoed together": max(echo(" ".join(each), rest) for each in (texts, texts[::-1])),
            **{
                name: own[name][other]
                for name in (
                    "clear",
                    "letters",
                    "digits",
                    "like prose",
                    "labelled",
                    "in a row",
                    "recurs",
                )
            },
        }

    def titles(self) -> dict[CardView, Title]:
        if not self.lines:
            return {}
        self.weigh()
        return {view: self._title(n) for n, view in enumerate(self.views) if self.on_card[n]}

    def _title(self, card: int) -> Title:
        taken = [max(self.on_card[card], key=self._chances.__getitem__)]
        odds: dict[int, float] = {}
        for number in taken:  # which grows
            for other, lie in self.touching(number):
                if other not in taken:
                    odds[other] = max(
                        odds.get(other, 0),
                        chance(judge_of(lie), self.evidence_of_joining(number, other, lie)),
                    )
                    taken += [other] * (odds[other] > 0.5 and len(taken) < _MOST_IN_A_TITLE)
        return Title(
            tuple(self.lines[each] for each in taken),
            float(self._chances[taken].sum()),
            math.prod(max(each, 1 - each) for each in odds.values()),
        )


def judge_of(lie: Features) -> str:
    return "joining beside" if lie["beside"] else "joining over or under"


def echo(text: str, lines: Sequence[TextLine]) -> float:
    """The part of the text's letters that are in words which those lines repeat."""
    said = [word for line in lines for word in words_of(line.text)]
    words = [word for word in words_of(text) if len(word) > 2]
    found = (
        w for w in words if process.extractOne(w, said, scorer=fuzz.ratio, score_cutoff=_SAME_TEXT)
    )
    return sum(map(len, found)) / max(1, sum(map(len, words)))


def _along(box: Rect, sideways: bool) -> Rect:
    return Rect(box.top, box.left, box.bottom, box.right) if sideways else box


def _is_fellow(line: TextLine, other: TextLine) -> bool:
    small, large = sorted((line.size, other.size))
    near = small / 2 < abs(line.box.y - other.box.y) < 3 * small
    return near and small > 0.75 * large and line.box.shared_width(other.box) > 2 * large


def _unlikeness(differences: Chances) -> dict[str, float]:
    size, height, stroke, case = np.tanh(np.abs(differences[:4]) * (4, 4, 4, 1))
    ink, paper = np.log1p(np.linalg.norm(differences[4:].reshape(2, 3), axis=1) / 10)
    return {
        "size": size,
        "height": height,
        "stroke": stroke,
        "case": case,
        "ink": ink,
        "paper": paper,
    }


def _capitals(text: str) -> float:
    """The part of its words' letters that are capitals. Initials and codes say nothing of it."""
    inner = "".join(word[1:] for word in text.split() if word.isalpha() and len(word) > 3)
    return (sum(map(str.isupper, inner)) + 0.5) / (len(inner) + 1)
