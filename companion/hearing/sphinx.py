"""PocketSphinx, whose English model comes in its wheel."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pocketsphinx

from companion.audio import Samples, to_pcm
from companion.hearing.engine import Recognition, is_costly
from companion.hearing.pronounce import PHONES, pronunciations
from companion.language.grammar import Grammar, Slot, same_meaning
from companion.language.numbers import NUMBER_WORDS

# Odds for each phone. A loop of bare phones competes with the grammar, and wins when the speech
# is only talk. The deck's own names cost nothing. The rest pays something, or long padding and
# numbers would explain any talk more cheaply than the loop.
_TALK_ODDS = 1e-10
_UNLISTED_NUMBER_ODDS = 1e-7
_PADDING_ODDS = _VALUE_ODDS = 1e-5
_COMMAND_ODDS = 1e-3
_EXPECTED_NUMBER_ODDS, _FURTHER_NUMBER_ODDS, _RARE_NUMBER_ODDS = 1e-1, 1e-4, 1e-2
_DOUBT_ODDS = 1e-3

_SETTINGS = {
    "bestpath": False,
    "topn": 8,
    "fillprob": 1e-40,  # its own noise words would swallow talk around a phrase
    "beam": 1e-70,  # wide enough for the odds above
    "pbeam": 1e-70,
    "wbeam": 1e-50,
}
_HISS = 0.004  # of the peak. The model has never heard digital silence, as noise gates make it.
# The en-us model's own starting estimate, the -cmninit of its earlier releases.
_USUAL_SHAPE = np.array(
    [-5.29, -0.12, 5.09, 2.48, -4.07, -1.37, -1.78, -5.08, -2.05, -6.45, -1.42, 1.17]
)
_LEAN_BYTES = 19_200  # 0.6 s
_BYTES_AT_A_TIME = 1600
_START, _END, _TALK = 0, 1, 2

_Transition = tuple[int, int, float] | tuple[int, int, float, str]


@dataclass(frozen=True)
class _Entry:
    """Users' words never reach the decoder, which gives brackets and the like a meaning."""

    token: str
    phones: int


class Sphinx:
    name = "sphinx"

    def __init__(self) -> None:
        self._decoder = pocketsphinx.Decoder(lm=None, dict=None, loglevel="FATAL", **_SETTINGS)
        self._entries: dict[str, _Entry] = {}
        self._words: dict[str, str] = {}
        self._searches: dict[Grammar, str] = {}
        for phone in PHONES:
            self._decoder.add_word(f"talk_{phone}", phone, update=False)
        # Measures the channel alone: a decoder that has been fed in pieces no longer can.
        self._meter = meter = pocketsphinx.Decoder(
            lm=None, dict=None, loglevel="FATAL", bestpath=False, topn=1, ds=8
        )
        meter.add_word("a", "AH")
        meter.add_fsg("a", meter.create_fsg("a", _START, _END, [(_START, _END, 1.0, "a")]))
        meter.activate_search("a")

    def learn(self, words: list[str]) -> list[str]:
        for word, ways in pronunciations(w for w in words if w not in self._entries).items():
            token = f"w{len(self._entries)}"
            for number, phones in enumerate(ways, 1):
                spelling = token if number == 1 else f"{token}({number})"
                self._decoder.add_word(spelling, " ".join(phones), update=False)
                self._entries[word], self._words[token] = _Entry(token, len(phones)), word
        return [word for word in words if word not in self._entries]

    def recognise(self, samples: Samples, grammar: Grammar) -> Recognition:
        if grammar not in self._searches:
            self._searches[grammar] = f"grammar{len(self._searches)}"
            self._add_search(self._searches[grammar], _Network(grammar, self._entries))
        hiss = np.random.default_rng(0).normal(0, _HISS, len(samples))
        levelled = 0.5 * (samples / max(float(np.abs(samples).max()), 1e-6) + hiss)
        sound = to_pcm(levelled.astype(np.float32))
        channel = self._channel(sound)
        text = self._decode(self._searches[grammar], sound, channel)
        if not text or not is_costly(grammar):
            return Recognition(text)
        # It is sure of a name that still wins when its words are handicapped.
        self._add_search("doubt", _Network(grammar, self._entries, frozenset(text.split())))
        second = self._decode("doubt", sound, channel)
        return Recognition(text, sure=same_meaning(grammar, text, second))

    def _add_search(self, name: str, network: "_Network") -> None:
        self._decoder.add_fsg(
            name, self._decoder.create_fsg(name, _START, _END, network.transitions)
        )

    def _decode(self, search: str, sound: bytes, channel: str) -> str:
        decoder = self._decoder
        decoder.activate_search(search)
        decoder.reinit_feat()  # or its noise estimate would carry over from the last speaker
        decoder.set_cmn(channel)
        decoder.start_utt()
        # A piece at a time, since the library holds Python's lock and would starve the speaker.
        for start in range(0, len(sound), _BYTES_AT_A_TIME):
            decoder.process_raw(sound[start : start + _BYTES_AT_A_TIME])
        decoder.end_utt()
        tokens = best.hypstr.split() if (best := decoder.hyp()) else []
        return " ".join(self._words[token] for token in tokens if token in self._words)

    def _channel(self, sound: bytes) -> str:
        """The voice's mean cepstrum. A short word says little of it, so it leans on the usual."""
        self._meter.reinit_feat()
        self._meter.start_utt()
        self._meter.process_raw(sound, full_utt=True)
        self._meter.end_utt()
        level, *shape = map(float, self._meter.get_cmn().split(","))
        lean = _LEAN_BYTES / (_LEAN_BYTES + len(sound))
        return ",".join(map(str, [level, *((1 - lean) * np.array(shape) + lean * _USUAL_SHAPE)]))


class _Network:
    """A grammar as a finite-state network. Patterns that begin alike share their states."""

    def __init__(
        self, grammar: Grammar, entries: Mapping[str, _Entry], doubted: frozenset[str] = frozenset()
    ) -> None:
        self._entries, self._doubted = entries, doubted
        self._new_states = itertools.count(_TALK + 1)
        self._after_slot: dict[tuple[int, Slot], int] = {}
        self._after_word: dict[tuple[int, str, float], int] = {}
        self.transitions: list[_Transition] = [(_START, _TALK, 1.0), (_TALK, _END, 1.0)]
        self.transitions += [(_TALK, _TALK, _TALK_ODDS, f"talk_{phone}") for phone in PHONES]
        for pattern in grammar:
            state = _START
            for slot in pattern:
                state = self._after_slot.get((state, slot)) or self._add_slot(state, slot)
            self.transitions.append((state, _END, 1.0))
        self._join_empty_steps()

    def _join_empty_steps(self) -> None:
        """The decoder takes one wordless step at a time, so two in a row would need a pause."""
        onward: dict[int, set[int]] = {}
        for start, end, *_ in (each for each in self.transitions if len(each) == 3):
            onward.setdefault(start, set()).add(end)
        for start, direct in onward.items():
            reached, fringe = set(direct), set(direct)
            while fringe := {end for state in fringe for end in onward.get(state, ())} - reached:
                reached |= fringe
            self.transitions += [(start, end, 1.0) for end in sorted(reached - direct)]

    def _add_slot(self, start: int, slot: Slot) -> int:
        end = self._after_slot[start, slot] = next(self._new_states)
        for wording in slot.spoken:
            self._add_wording(start, end, wording, _odds(slot), costly=slot.costly)
        if slot.optional:
            self.transitions.append((start, end, 1.0))
        if slot.any_number:
            loop = next(self._new_states)
            first = _EXPECTED_NUMBER_ODDS if slot.number_expected else _UNLISTED_NUMBER_ODDS
            further = _FURTHER_NUMBER_ODDS if slot.number_expected else _UNLISTED_NUMBER_ODDS
            for wording in slot.number_words:
                rare = 1.0 if wording in NUMBER_WORDS else _RARE_NUMBER_ODDS
                self._add_wording(start, loop, wording, first * rare)
                self._add_wording(loop, loop, wording, further * rare)
            self.transitions.append((loop, end, 1.0))
        return end

    def _add_wording(
        self, state: int, end: int, wording: str, odds: float, *, costly: bool = False
    ) -> None:
        *leading, last = words = wording.split()
        if not all(word in self._entries for word in words):
            return  # `learn` has reported the word
        doubted = self._doubted if costly else frozenset()
        for word in leading:
            if (state, word, odds) not in self._after_word:
                self._after_word[state, word, odds] = next(self._new_states)
                self._add_word(
                    state,
                    self._after_word[state, word, odds],
                    word,
                    odds * _DOUBT_ODDS ** (word in doubted),
                )
            state = self._after_word[state, word, odds]
        self._add_word(state, end, last, odds * _DOUBT_ODDS ** (last in doubted))

    def _add_word(self, start: int, end: int, word: str, odds: float) -> None:
        entry = self._entries[word]
        self.transitions.append((start, end, max(odds**entry.phones, 1e-60), entry.token))


def _odds(slot: Slot) -> float:
    if slot.optional:
        return _PADDING_ODDS
    if slot.any_number:
        return _VALUE_ODDS
    return 1.0 if slot.from_deck else _COMMAND_ODDS
