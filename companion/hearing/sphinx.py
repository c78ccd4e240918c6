"""PocketSphinx, whose English model comes in its wheel."""

import math
from pathlib import Path

import numpy as np
import pocketsphinx

from companion.hearing.clearing import cleared, is_noisy
from companion.hearing.engine import GRAMMARS_KEPT, Recognition, is_costly
from companion.hearing.pronounce import pronunciations
from companion.hearing.sphinx_networks import END, START, Entry, Transition, WordNetwork
from companion.language.grammar import Grammar, same_meaning
from companion.sound.audio import Samples, to_pcm

_SETTINGS = {
    "bestpath": False,
    "topn": 8,
    "maxhmmpf": 500,  # halves the time that a large grammar takes
    # Declared as noises, the phones of talk are matched without context, at half the cost.
    "fdict": str(Path(__file__).with_name("noises.dict")),
    "fsgusefiller": False,  # or it would allow noises, and so talk, around every word
    "beam": 1e-70,  # wide enough for the networks' odds
    "pbeam": 1e-70,
    "wbeam": 1e-50,
}
_SILENCE_ODDS = 0.005  # the library's default
_HISS = 0.004  # of the peak. The model has never heard digital silence, as noise gates make it.
# The en-us model's own starting estimate, the -cmninit of its earlier releases.
_USUAL_SHAPE = np.array(
    [-5.29, -0.12, 5.09, 2.48, -4.07, -1.37, -1.78, -5.08, -2.05, -6.45, -1.42, 1.17]
)
_LEAN_BYTES = 19_200  # 0.6 s
_BYTES_AT_A_TIME = 1600
_LONGEST_WORD_BYTES = 32_000  # 1 s. Talk seems to lead until a word has ended.
_SCORE_SCALE = 1024  # the library's scores are natural logs, less ten bits
# A sentence is looked into further between the first two. Past the last, the search drops talk.
_POOR_MARGIN, _AMPLE_MARGIN, _MOST_MARGIN = -25.0, 60.0, 100.0


class Sphinx:
    name = "sphinx"

    def __init__(self) -> None:
        self._decoder = pocketsphinx.Decoder(lm=None, dict=None, loglevel="FATAL", **_SETTINGS)
        self._entries: dict[str, Entry] = {}
        self._words: dict[str, str] = {}
        self._searches: dict[Grammar, tuple[str, WordNetwork]] = {}
        # Measures the channel alone: a decoder that has been fed in pieces no longer can.
        self._meter = meter = pocketsphinx.Decoder(
            lm=None, dict=None, loglevel="FATAL", bestpath=False, topn=1, ds=8
        )
        meter.add_word("a", "AH")
        meter.add_fsg("a", meter.create_fsg("a", START, END, [(START, END, 1.0, "a")]))
        meter.activate_search("a")

    def learn(self, words: list[str]) -> list[str]:
        for word, ways in pronunciations(w for w in words if w not in self._entries).items():
            token = f"w{len(self._entries)}"
            for number, phones in enumerate(ways, 1):
                spelling = token if number == 1 else f"{token}({number})"
                self._decoder.add_word(spelling, " ".join(phones), update=False)
                self._entries[word], self._words[token] = Entry(token, len(phones)), word
        return [word for word in words if word not in self._entries]

    def recognise(self, samples: Samples, grammar: Grammar) -> Recognition:
        """The likeliest words. In a quiet room clearing harms a voice, and is a second try."""
        if is_noisy(samples):
            return self._recognise(cleared(samples), grammar)
        first = self._recognise(samples, grammar)
        if not first.text or first.margin > _AMPLE_MARGIN:
            return first
        second = self._recognise(cleared(samples), grammar)
        return second if second.text and second.margin > first.margin else first

    def _recognise(self, samples: Samples, grammar: Grammar) -> Recognition:
        search, network = self._search(grammar)
        hiss = np.random.default_rng(0).normal(0, _HISS, len(samples))
        levelled = 0.5 * (samples / max(float(np.abs(samples).max()), 1e-6) + hiss)
        sound = to_pcm(levelled.astype(np.float32))
        channel = self._channel(sound)
        text, _ = self._decode(search, sound, channel, giving_up=True)
        if not text:
            return Recognition("")
        margin, stray = self._margins(network, text, sound, channel)
        # A number far ahead of talk may still be only just ahead of another number.
        needs_care = is_costly(grammar) or not network.words_of_values.isdisjoint(text.split())
        if margin < _POOR_MARGIN or (margin > _AMPLE_MARGIN and not needs_care):
            return Recognition(text, margin=margin, stray=stray)
        # It is sure of a name or a value that still wins when its words are handicapped.
        doubting = WordNetwork(grammar, self._entries, frozenset(text.split()))
        second, _ = self._decode(self._add_search("doubt", doubting.transitions), sound, channel)
        return Recognition(text, same_meaning(grammar, text, second or text), margin, stray=stray)

    def _margins(
        self, network: WordNetwork, text: str, sound: bytes, channel: str
    ) -> tuple[float, float]:
        """The sentence's over talk without its key words, and that of talk with them over it."""
        scores = (
            self._decode(self._add_search("contest", transitions), sound, channel)[1]
            for transitions in network.contest(text.split())
        )
        if (as_sentence := next(scores)) == -math.inf:
            return -math.inf, 0.0
        margin = min(as_sentence - next(scores), _MOST_MARGIN)
        return margin, 0.0 if margin < _POOR_MARGIN else max(0.0, next(scores) - as_sentence)

    def _search(self, grammar: Grammar) -> tuple[str, WordNetwork]:
        if grammar not in self._searches:
            network = WordNetwork(grammar, self._entries)
            name = f"grammar{len(self._searches)}"
            if len(self._searches) == GRAMMARS_KEPT:
                name, _ = self._searches.pop(next(iter(self._searches)))
            self._searches[grammar] = self._add_search(name, network.transitions), network
        return self._searches[grammar]

    def _add_search(self, name: str, transitions: list[Transition]) -> str:
        network = self._decoder.create_fsg(name, START, END, transitions)
        network.add_silence("<sil>", -1, _SILENCE_ODDS)
        self._decoder.add_fsg(name, network)
        return name

    def _decode(
        self, search: str, sound: bytes, channel: str, *, giving_up: bool = False
    ) -> tuple[str, float]:
        """The words, and their score. With `giving_up`, it stops once mere talk has long led."""
        decoder = self._decoder
        decoder.activate_search(search)
        decoder.reinit_feat()  # or its noise estimate would carry over from the last speaker
        decoder.set_cmn(channel)
        decoder.start_utt()
        promising_at = 0
        # A piece at a time, since the library holds Python's lock and would starve the speaker.
        for start in range(0, len(sound), _BYTES_AT_A_TIME):
            decoder.process_raw(sound[start : start + _BYTES_AT_A_TIME])
            if giving_up and not ((best := decoder.hyp()) and "talk_" in best.hypstr):
                promising_at = start
            if giving_up and start - promising_at > _LONGEST_WORD_BYTES:
                decoder.end_utt()
                return "", -math.inf
        decoder.end_utt()
        if not (best := decoder.hyp()):
            return "", -math.inf
        words = (self._words[token] for token in best.hypstr.split() if token in self._words)
        return " ".join(words), _SCORE_SCALE * math.log(best.score)

    def _channel(self, sound: bytes) -> str:
        """The voice's mean cepstrum. A short word says little of it, so it leans on the usual."""
        self._meter.reinit_feat()
        self._meter.start_utt()
        self._meter.process_raw(sound, full_utt=True)
        self._meter.end_utt()
        level, *shape = map(float, self._meter.get_cmn().split(","))
        lean = _LEAN_BYTES / (_LEAN_BYTES + len(sound))
        return ",".join(map(str, [level, *((1 - lean) * np.array(shape) + lean * _USUAL_SHAPE)]))
