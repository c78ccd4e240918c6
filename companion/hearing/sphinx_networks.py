"""Grammars as the finite-state networks that PocketSphinx searches."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from companion.hearing.pronounce import PHONES
from companion.language.grammar import Grammar, Slot
from companion.language.spoken_figures import Place, Rarity, Step, figure_steps

# Odds for each phone. A loop of bare phones competes with the grammar, and wins when the speech
# is only talk. The deck's own names cost nothing. The rest pays something, or long padding and
# numbers would explain any talk more cheaply than the loop.
_TALK_ODDS = 1e-8
_UNLISTED_NUMBER_ODDS, _RARE_UNLISTED_ODDS = 1e-6, 0.3
_PADDING_ODDS = _VALUE_ODDS = 1e-4
_COMMAND_ODDS = 1e-3
_EXPECTED_NUMBER_ODDS, _FURTHER_NUMBER_ODDS, _RARE_NUMBER_ODDS = 1e-1, 1e-4, 1e-2
_DOUBT_ODDS, _DOUBT_OF_A_NUMBER = 1e-3, 1e-2
_FEWEST_PHONES_PAID_FOR = 3  # or a short word such as "eight" would explain any stray sound
_HEAD_START = 50.0  # in natural logs: a sentence this far behind the loop is still worth weighing

START, END, _TALK, _MENTION = range(4)
HUSH = "hush"  # this and the talk_ words are in noises.dict

Transition = tuple[int, int, float] | tuple[int, int, float, str]


@dataclass(frozen=True)
class Entry:
    """A word's stand-in for the decoder, which would give brackets and the like a meaning."""

    token: str
    phones: int


@dataclass
class _Figure:
    """The slots that share a network of number words, each between its two states."""

    slots: list[tuple[int, Slot, int]] = field(default_factory=list)


def _phone_loop(state: int) -> list[Transition]:
    return [(state, state, _TALK_ODDS, f"talk_{phone}") for phone in PHONES]


class WordNetwork:
    """A grammar as a finite-state network. Patterns that begin alike share their states."""

    def __init__(
        self, grammar: Grammar, entries: Mapping[str, Entry], doubted: frozenset[str] = frozenset()
    ) -> None:
        self._entries, self._doubted = entries, doubted
        self._new_states = itertools.count(_MENTION + 1)
        self._after_slot: dict[tuple[int, Slot], int] = {}
        self._after_word: dict[tuple[int, str, float], int] = {}
        self._figures: dict[int, _Figure] = {}
        self._best_odds: dict[str, float] = {}
        self._key_words: set[str] = set()
        self.words_of_values: set[str] = set()  # of those that are due
        self.transitions = _phone_loop(_TALK)
        self.transitions += [(START, _TALK, math.exp(-_HEAD_START)), (_TALK, END, 1.0)]
        for pattern in grammar:
            state = START
            for at, slot in enumerate(pattern, 1):
                last = all(later.optional for later in pattern[at:])
                state = self._after_slot.get((state, slot)) or self._add_slot(state, slot, last)
            self.transitions.append((state, END, 1.0))
        for figure in self._figures.values():
            self._add_figure(figure)
        self._join_empty_steps()

    def contest(self, words: Sequence[str]) -> Iterator[list[Transition]]:
        """Networks for the sentence, for talk without its key words, and for talk with them.

        They differ only in the way out, because scores are relative to the sounds being tried.
        """
        steps = [(self._best_odds[word], self._entries[word].token) for word in words]
        padding = [
            step for word, step in zip(words, steps, strict=True) if word not in self._key_words
        ]
        states = range(_MENTION + 1, _MENTION + 2 + len(steps))
        shared: list[Transition] = [(states[n], states[n + 1], *s) for n, s in enumerate(steps)]
        shared.append((START, states[0], 1.0, HUSH))  # a path with no word at all gets no score
        for loop, its_steps in ((_TALK, padding), (_MENTION, steps)):
            shared += [(states[0], loop, 1.0), *_phone_loop(loop)]
            shared += [(loop, loop, *step) for step in dict.fromkeys(its_steps)]
        return ([*shared, (last, END, 1.0)] for last in (states[-1], _TALK, _MENTION))

    def _join_empty_steps(self) -> None:
        # The decoder takes one wordless step at a time, so two in a row would need a pause.
        onward: dict[int, set[int]] = {}
        for start, end, *_ in (each for each in self.transitions if each[2:] == (1.0,)):
            onward.setdefault(start, set()).add(end)
        for start, direct in onward.items():
            reached, fringe = set(direct), set(direct)
            while fringe := {end for state in fringe for end in onward.get(state, ())} - reached:
                reached |= fringe
            self.transitions += [(start, end, 1.0) for end in sorted(reached - direct)]

    def _add_slot(self, start: int, slot: Slot, last: bool) -> int:
        end = self._after_slot[start, slot] = next(self._new_states)
        for wording in slot.spoken:
            self._add_wording(start, end, wording, _odds(slot), _DOUBT_ODDS**slot.from_deck)
        if slot.optional:
            self.transitions.append((start, end, 1.0))
        if slot.any_number:
            # Where only a unit can follow, one network serves all, and the parser sorts it out.
            figure = self._figures.setdefault(slot.number_expected if last else end, _Figure())
            figure.slots.append((start, slot, end))
        return end

    def _add_figure(self, figure: _Figure) -> None:
        states = {place: next(self._new_states) for place in Place}
        slots = [slot for _, slot, _ in figure.slots]
        likely, possible = (
            frozenset().union(*each) for each in zip(*(s.units for s in slots), strict=True)
        )
        for start, _, end in figure.slots:
            self.transitions += [(start, states[Place.START], 1.0), (states[Place.END], end, 1.0)]
        for step in figure_steps(likely, possible):
            if not step.wording:
                self.transitions.append((states[step.start], states[step.end], 1.0))
            elif step.rarity < Rarity.UNLIKELY:
                odds = _step_odds(step, expected=slots[0].number_expected)
                doubt = _DOUBT_OF_A_NUMBER if slots[0].number_expected else 1.0
                self.words_of_values.update(step.wording.split() * slots[0].number_expected)
                self._add_wording(states[step.start], states[step.end], step.wording, odds, doubt)

    def _add_wording(self, state: int, end: int, wording: str, odds: float, doubt: float) -> None:
        *leading, last = words = wording.split()
        if not all(word in self._entries for word in words):
            return  # `learn` has reported the word
        for word in leading:
            if (state, word, odds) not in self._after_word:
                self._after_word[state, word, odds] = next(self._new_states)
                self._add_word(
                    state,
                    self._after_word[state, word, odds],
                    word,
                    odds * doubt ** (word in self._doubted),
                )
            state = self._after_word[state, word, odds]
        self._add_word(state, end, last, odds * doubt ** (last in self._doubted))

    def _add_word(self, start: int, end: int, word: str, odds: float) -> None:
        entry = self._entries[word]
        if odds > _PADDING_ODDS:
            self._key_words.add(word)
        odds = max(odds ** max(entry.phones, _FEWEST_PHONES_PAID_FOR), 1e-60)
        self._best_odds[word] = max(odds, self._best_odds.get(word, 0.0))
        self.transitions.append((start, end, odds, entry.token))


def _odds(slot: Slot) -> float:
    if slot.optional:
        return _PADDING_ODDS
    if slot.any_number:
        return _VALUE_ODDS
    return 1.0 if slot.from_deck else _COMMAND_ODDS


def _step_odds(step: Step, *, expected: bool) -> float:
    if not expected:
        return _UNLISTED_NUMBER_ODDS * _RARE_UNLISTED_ODDS**step.rarity
    first = step.start in (Place.START, Place.NUMBER)
    odds = _EXPECTED_NUMBER_ODDS if first else _FURTHER_NUMBER_ODDS
    return odds * _RARE_NUMBER_ODDS**step.rarity
