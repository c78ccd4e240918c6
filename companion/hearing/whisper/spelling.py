"""The sentences of a grammar, letter by letter, in every way that Whisper might write them.

Case, spaces and punctuation are left out, so "Snow-boy!" is "snowboy". Numbers may be in figures.
"""

import re
import string
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from companion.hearing.whisper.numerals import (
    MARKS,
    MINUS,
    ORDINAL_ENDINGS,
    WRITTEN,
    abbreviations,
    tidied,
    unmarked,
)
from companion.hearing.whisper.numerals import POINT as POINT
from companion.language.glossary import number_said
from companion.language.grammar import Grammar, Pattern, Slot
from companion.language.numbers import in_words
from companion.language.spoken_figures import NUMERAL, Place

# Brackets are left out: Whisper puts sounds in them, as in "[bird]".
_USABLE = re.compile(r"""[ '-]?[A-Za-z0-9]+| ?[.,!?'"$-]|\.\.\.|[.!?]"|[:/]|%[.,]?""")
_ROUND_NUMBERS = (*range(100, 1000, 100), 1000, 2000)


@dataclass(eq=False)
class _Node:
    """A place between words."""

    words: list[tuple[str, str, "_Node"]] = field(default_factory=list)  # letters, words, next
    skips: list["_Node"] = field(default_factory=list)
    numerals: list["_Node"] = field(default_factory=list)  # where a number in digits leads


_Thread = tuple[str, _Node]  # the unread letters of a word, and where that word leads


@dataclass(eq=False)
class SpellingState:
    """Everywhere that the letters so far can have led."""

    threads: frozenset[_Thread]
    complete: bool
    after: dict[str, "SpellingState | None"] = field(
        default_factory=dict
    )  # letters, as they are met


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def spelling_of(token: str) -> str | None:
    """What a token adds to a spelling, or None if no sentence has it."""
    if not _USABLE.fullmatch(token):
        return None
    if re.search("[A-Za-z]", token):
        return letters(token)
    marked = token.replace(" -", MINUS).replace(".", POINT).replace("%", "percent")
    return re.sub(r'[!?"]', " ", marked)


def is_punctuation(spelling: str) -> bool:
    return not spelling.strip(MARKS)


class Speller:
    def __init__(self, grammar: Grammar, homophones: Mapping[str, set[str]]) -> None:
        self._homophones = homophones
        self._first, self._last = _Node(), _Node()
        self._states: dict[tuple[frozenset[_Thread], bool], SpellingState] = {}
        self._after_slot: dict[tuple[_Node, Slot], _Node] = {}
        self._endings: dict[Pattern, _Node] = {}
        for pattern in grammar:
            self._add_pattern(self._first, pattern)
        self.start = self._state([("", self._first)])

    def read(self, state: SpellingState, spelling: str) -> SpellingState | None:
        for letter in spelling:
            if letter in MARKS:  # `sentence` decides what it means
                continue
            if letter not in state.after:
                left = [(unread[1:], node) for unread, node in state.threads if unread[0] == letter]
                state.after[letter] = self._state(left) if left else None
            if (following := state.after[letter]) is None:
                return None
            state = following
        return state

    def sentence(self, spelling: str) -> str:
        """The grammar's own words for a complete spelling."""
        ways = (tidied(spelling), unmarked(spelling))
        words = next((found for way in ways for found in self._readings(self._first, way)), [])
        text = " ".join(words).replace(POINT, ".").replace(MINUS, "minus ").replace("$ ", "$")
        return re.sub(rf"(?<=\d) (?=(?:{'|'.join(ORDINAL_ENDINGS)})\b)", "", text)

    def _readings(self, start: _Node, spelling: str) -> Iterator[list[str]]:
        nodes = _reachable(start)
        if not spelling and self._last in nodes:
            yield []
        onward = [word for node in nodes for word in node.words if spelling.startswith(word[0])]
        if number := WRITTEN.match(spelling):
            onward += [(number[0], number[0], after) for node in nodes for after in node.numerals]
        for way, words, after in onward:
            yield from ([words, *rest] for rest in self._readings(after, spelling[len(way) :]))

    def _state(self, threads: list[_Thread]) -> SpellingState:
        nodes = _reachable(*(node for unread, node in threads if not unread))
        onward = {(way.replace(POINT, ""), after) for node in nodes for way, _, after in node.words}
        onward.update(
            (d, after) for node in nodes for after in node.numerals for d in string.digits
        )
        found = frozenset(onward.union(thread for thread in threads if thread[0]))
        complete = self._last in nodes
        return self._states.setdefault((found, complete), SpellingState(found, complete))

    def _add_pattern(self, node: _Node, pattern: Pattern) -> None:
        # Patterns share their beginnings, and any ending that opens with a figure.
        for at, slot in enumerate(pattern):
            if slot.any_number:
                if (ending := pattern[at:]) not in self._endings:
                    start = self._endings[ending] = _Node()
                    self._add_pattern(self._add_slot(start, slot), ending[1:])
                node.skips.append(self._endings[ending])
                return
            if (node, slot) not in self._after_slot:
                self._after_slot[node, slot] = self._add_slot(node, slot)
            node = self._after_slot[node, slot]
        node.skips.append(self._last)

    def _add_slot(self, start: _Node, slot: Slot) -> _Node:
        end = _Node()
        after_word: dict[tuple[_Node, str], _Node] = {}
        for wording in slot.meanings:
            node, words = start, wording.split()
            for word in words[:-1]:
                if (node, word) not in after_word:
                    after_word[node, word] = self._add_word(node, word, _Node())
                node = after_word[node, word]
            self._add_word(node, words[-1], end)
            if len(words) > 1 and (figures := _in_figures(wording)):
                start.words.append((figures, wording, end))
        if slot.optional:
            start.skips.append(end)
        if slot.any_number:
            self._add_figure(start, slot, end)
        return end

    def _add_figure(self, start: _Node, slot: Slot, end: _Node) -> None:
        nodes = {place: _Node() for place in Place} | {Place.END: end}
        start.skips.append(nodes[Place.START])
        for step in slot.steps:
            node, after = nodes[step.start], nodes[step.end]
            if not step.wording:
                node.skips.append(after)
            elif step.wording == NUMERAL:
                node.numerals.append(digits := _Node(skips=[after]))
                digits.numerals.append(digits)
                if step.start is Place.NUMBER:
                    _add_halves_in_figures(node, after)
            elif step.start is not Place.NUMBER and step.end not in (Place.END, Place.PART):
                node.words.append((letters(step.wording), step.wording, after))
            else:  # at either end of a figure, Whisper has less to tell "for" from "four" by
                ways = self._ways(step.wording)
                ways |= {way.replace("tre", "ter") for way in ways}
                node.words += [(way, step.wording, after) for way in sorted(ways)]
        nodes[Place.START].words.append(("$", "$", nodes[Place.NUMBER]))
        nodes[Place.AMOUNT].words += [(letters(way), words, end) for way, words in abbreviations()]
        nodes[Place.AMOUNT].words.append(("outof", "out of", nodes[Place.PART]))

    def _add_word(self, start: _Node, word: str, end: _Node) -> _Node:
        ways = {*self._ways(word), _in_figures(word)}
        start.words += [(way, word, end) for way in sorted(ways) if way]
        return end

    def _ways(self, word: str) -> set[str]:
        return {*map(letters, (word, *self._homophones.get(word, ())))}


def _add_halves_in_figures(start: _Node, end: _Node) -> None:
    # Whisper often writes "100 and 18". The larger come first, or that would end at the 1.
    rest = _Node([(str(number), in_words(number), end) for number in range(99, 0, -1)])
    start.words += [(f"{number}and", f"{in_words(number)} and", rest) for number in _ROUND_NUMBERS]


def _reachable(*nodes: _Node) -> dict[_Node, None]:
    # Without a word, and in order.
    found, waiting = dict[_Node, None](), list(reversed(nodes))
    while waiting:
        if (node := waiting.pop()) not in found:
            found[node] = None
            waiting += reversed(node.skips)
    return found


def _in_figures(words: str) -> str:
    number = number_said(words)
    return "" if number is None or number < 0 else f"{number:.12g}".replace(".", POINT)
