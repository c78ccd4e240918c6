"""The sentences of a grammar, letter by letter, in every way that Whisper might write them.

Case, spaces and punctuation are left out, so "Snow-boy!" is "snowboy". Numbers may be in figures.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from companion.language.grammar import Grammar, Slot
from companion.language.numbers import parse_number

POINT = "·"  # stands for a full stop between figures


@dataclass(eq=False)
class _Node:
    """A place between words."""

    words: list[tuple[str, str, "_Node"]] = field(default_factory=list)  # letters, words, next
    skips: list["_Node"] = field(default_factory=list)


_Thread = tuple[str, _Node]  # the unread letters of a word, and where that word leads


@dataclass(eq=False)
class State:
    """Everywhere that the letters so far can have led."""

    threads: frozenset[_Thread]
    complete: bool
    after: dict[str, "State | None"] = field(default_factory=dict)  # letters, as they are met


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


class Speller:
    def __init__(self, grammar: Grammar, homophones: Mapping[str, set[str]]) -> None:
        self._homophones = homophones
        self._first, self._last = _Node(), _Node()
        self._states: dict[tuple[frozenset[_Thread], bool], State] = {}
        after_slot: dict[tuple[_Node, Slot], _Node] = {}
        for pattern in grammar:
            node = self._first
            for slot in pattern:
                if (node, slot) not in after_slot:
                    after_slot[node, slot] = self._add_slot(node, slot)
                node = after_slot[node, slot]
            node.skips.append(self._last)
        self.start = self._state([("", self._first)])

    def read(self, state: State, spelling: str) -> State | None:
        for letter in spelling:
            if letter not in state.after:
                left = [(unread[1:], node) for unread, node in state.threads if unread[0] == letter]
                state.after[letter] = self._state(left) if left else None
            if (following := state.after[letter]) is None:
                return None
            state = following
        return state

    def sentence(self, spelling: str) -> str:
        """The grammar's own words for a complete spelling."""
        text = " ".join(next(self._readings(self._first, spelling)))
        return re.sub(rf"(?<=\d) (?:{POINT} )?(?=\d)", lambda gap: "." * (POINT in gap[0]), text)

    def _readings(self, start: _Node, spelling: str) -> Iterator[list[str]]:
        nodes = _reachable(start)
        if not spelling and self._last in nodes:
            yield []
        for way, words, after in (word for node in nodes for word in node.words):
            if spelling.startswith(way):
                yield from ([words, *rest] for rest in self._readings(after, spelling[len(way) :]))

    def _state(self, threads: list[_Thread]) -> State:
        nodes = {each for unread, node in threads if not unread for each in _reachable(node)}
        onward = {(way, after) for node in nodes for way, _, after in node.words}
        found = frozenset(onward.union(thread for thread in threads if thread[0]))
        complete = self._last in nodes
        return self._states.setdefault((found, complete), State(found, complete))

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
            number, fraction = _Node(skips=[end]), _Node()
            for node in (start, number, fraction):
                node.words += [(figure, figure, number) for figure in "0123456789"]
            number.words.append((POINT, POINT, fraction))
            for node in (start, number):
                node.words += [(letters(words), words, number) for words in slot.number_words]
        return end

    def _add_word(self, start: _Node, word: str, end: _Node) -> _Node:
        ways = {*map(letters, (word, *self._homophones.get(word, ()))), _in_figures(word)}
        start.words += [(way, word, end) for way in sorted(ways) if way]
        return end


def _reachable(node: _Node) -> list[_Node]:
    return [node, *(each for later in node.skips for each in _reachable(later))]


def _in_figures(words: str) -> str:
    number = parse_number(words.split())
    return "" if number is None or number < 0 else f"{number:.12g}".replace(".", POINT)
