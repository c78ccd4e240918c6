"""The listeners that are compared: live play's, and two recognisers as anybody would call them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import pocketsphinx

from companion.decks.model import Deck
from companion.games.moves import Call
from companion.games.phrases import named
from companion.hearing.endpoint import Endpointer
from companion.hearing.practice import Expected
from companion.hearing.pronounce import pronunciations
from companion.host.trial import Attempt, HearingTrial
from companion.language.grammar import vocabulary
from companion.sound.audio import SPEECH_RATE, Samples, to_pcm
from companion.storage.downloads import installed_folder

Hearer = Callable[[Iterable[Samples]], Iterator[Attempt]]
KINDS = {
    "bare": "Bare grammar",
    "whisper": "Whisper alone",
    "engine": "Companion",
    "both": "Companion with Whisper",
}
_LEAST_LOG_PROBABILITY = -2.5


@dataclass(frozen=True)
class Setup:
    kind: str
    engine: str = "auto"
    vosk_model: Path | None = None

    def hearer(self, deck: Deck) -> Hearer:
        if self.kind in ("engine", "both"):
            return self.trial(deck).attempts
        slot = named("category", {each.label: each.names for each in deck.categories})
        names = {wording: slot.meanings[wording] for wording in slot.spoken}
        if self.kind == "bare":
            return _on_each_utterance(_bare_grammar(list(names)), names)
        from companion.hearing.whisper.opinion import Whisper

        whisper = Whisper(installed_folder("whisper") or Path())
        whisper.learn(vocabulary(grammar := ((slot,),)))

        def likeliest(samples: Samples) -> str:
            scores = whisper.sentences(samples, grammar) | {"": _LEAST_LOG_PROBABILITY}
            return max(scores, key=lambda text: scores[text])

        return _on_each_utterance(likeliest, names)

    def trial(self, deck: Deck, expect: Expected = "category") -> HearingTrial:
        both = self.kind == "both"
        return HearingTrial(deck, expect, self.engine, self.vosk_model, second_opinion=both)


def _bare_grammar(phrases: list[str]) -> Callable[[Samples], str]:
    decoder = pocketsphinx.Decoder(lm=None, dict=None, loglevel="FATAL", bestpath=False)
    for word, ways in pronunciations(" ".join(phrases).split()).items():
        decoder.add_word(word, " ".join(ways[0]), update=False)
    decoder.add_jsgf_string("g", f"#JSGF V1.0; grammar g; public <g> = {' | '.join(phrases)};")
    decoder.activate_search("g")

    def recognise(samples: Samples) -> str:
        decoder.start_utt()
        decoder.process_raw(to_pcm(samples), full_utt=True)
        decoder.end_utt()
        return str(best.hypstr) if (best := decoder.hyp()) else ""

    return recognise


def _on_each_utterance(recognise: Callable[[Samples], str], names: dict[str, str]) -> Hearer:
    def attempts(blocks: Iterable[Samples]) -> Iterator[Attempt]:
        endpointer, seconds = Endpointer(), 0.0
        for block in blocks:
            seconds += len(block) / SPEECH_RATE
            for utterance in endpointer.feed(block):
                if (text := recognise(utterance.samples)) in names:
                    yield Attempt(text, Call(names[text]), True, seconds)

    return attempts
