"""Vosk, with a model from a folder."""

import json
from pathlib import Path

import vosk

from companion.base.language import ENGLISH, Language
from companion.base.messages import msg
from companion.hearing.decoys import UNKNOWN, Decoys
from companion.hearing.engine import GRAMMARS_KEPT, Recognition, UnusableModel, is_costly
from companion.hearing.pronounce import pronunciations
from companion.hearing.sound_alikes import SoundAlikes
from companion.language.grammar import Grammar, Pattern, fits
from companion.sound.audio import SPEECH_RATE, Samples, to_pcm

_SURE = 0.8  # the confidence below which a word is in doubt
# Its confidence compares paths within the grammar only, and is often 1 for a word outside it. So
# at best it makes a call likely, and never puts one beyond doubt.
_MARGIN_WHEN_CONFIDENT, _MARGIN_A_CONFIDENCE = 30.0, 70.0
_MARGIN_A_STRAY = 8.0


class Vosk:
    name = "vosk"

    def __init__(self, folder: Path, language: Language = ENGLISH) -> None:
        _check_model_folder(folder)
        vosk.SetLogLevel(-2)
        try:
            self._model = vosk.Model(str(folder))  # given a path, it never downloads
        except Exception as error:  # the library raises nothing more specific
            why = msg("Vosk cannot load the model in {folder}. Download it again", folder=folder)
            raise UnusableModel(why) from error
        self._spellings: dict[str, str] = {}
        self._sentences: dict[Grammar, str] = {}
        self._decoys = Decoys(language, self._knows)

    def _knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def learn(self, words: list[str]) -> list[str]:
        """Gives each word a spelling that Vosk knows, since it drops others with a mere warning."""
        self._decoys.learn(words)
        self._spellings |= {word: word for word in words if self._knows(word)}
        if unknown := [word for word in words if word not in self._spellings]:
            sound_alikes = SoundAlikes(self._knows)
            for word, ways in pronunciations(unknown).items():
                if spelling := next(filter(None, map(sound_alikes.spell, ways)), None):
                    self._spellings[word] = spelling
        for word in unknown:
            if word.removesuffix("'s") in self._spellings:
                self._spellings.setdefault(word, self._spellings[word.removesuffix("'s")])
        return [word for word in words if word not in self._spellings]

    def recognise(self, samples: Samples, grammar: Grammar) -> Recognition:
        if grammar not in self._sentences:
            if len(self._sentences) == GRAMMARS_KEPT:
                del self._sentences[next(iter(self._sentences))]
            sentences = {s for pattern in grammar for s in covering(pattern, self._spellings)}
            listed = [*sorted(sentences), *self._decoys.beside(grammar)]
            self._sentences[grammar] = json.dumps(listed or [UNKNOWN], ensure_ascii=False)
        # A new recogniser each time: changing the grammar of one that is in use aborts the process.
        recogniser = vosk.KaldiRecognizer(self._model, SPEECH_RATE, self._sentences[grammar])
        recogniser.SetWords(True)
        results = [recogniser.Result()] if recogniser.AcceptWaveform(to_pcm(samples)) else []
        results.append(recogniser.FinalResult())
        found = [word for result in results for word in json.loads(result).get("result", [])]
        words = [word["word"] for word in found]
        for places in self._decoys.without_strays(words):
            readings = original_words([words[at] for at in places], self._spellings)
            if text := next((text for text in readings if fits(grammar, text)), ""):
                confidence = min(found[at]["conf"] for at in places)
                margin = _MARGIN_WHEN_CONFIDENT - _MARGIN_A_CONFIDENCE * (1 - confidence)
                margin -= _MARGIN_A_STRAY * (len(words) - len(places))
                return Recognition(text, confidence >= _SURE or not is_costly(grammar), margin)
        return Recognition("")


def _check_model_folder(folder: Path) -> None:
    def has(*names: str) -> bool:
        return any((folder / name).is_file() for name in names)

    if not has("am/final.mdl", "final.mdl"):
        raise UnusableModel(
            msg(
                "{folder} is not a Vosk model. Give the unpacked folder that holds am/",
                folder=folder,
            )
        )
    if not has("graph/HCLr.fst", "HCLr.fst"):
        raise UnusableModel(
            msg(
                "The Vosk model in {folder} takes no grammar. Use one of the small models",
                folder=folder,
            )
        )


def covering(pattern: Pattern, spellings: dict[str, str]) -> set[str]:
    """Sentences that between them use every wording of the pattern.

    Vosk learns only which word may follow which, so the full product would add nothing but size.
    """
    columns = []
    for slot in pattern:
        wordings = (*slot.spoken, *slot.number_words)
        known = [w.split() for w in wordings if all(word in spellings for word in w.split())]
        column = [" ".join(spellings[word] for word in wording) for wording in known]
        if not column and not slot.optional:
            return set()
        columns.append((column or [""], slot.optional))
    rows = range(max(len(column) for column, _ in columns))
    return {
        " ".join(filter(None, (c[row % len(c)] for c, optional in columns if full or not optional)))
        for row in rows
        for full in (True, False)
    }


def original_words(heard: list[str], spellings: dict[str, str], limit: int = 64) -> list[str]:
    """The ways to read Vosk's words as ours, since two of ours can share a spelling."""
    readings: list[list[str]] = [[""], *([] for _ in heard)]
    for start in range(len(heard)):
        for word, spelling in spellings.items():
            end = start + spelling.count(" ") + 1
            if end <= len(heard) and " ".join(heard[start:end]) == spelling:
                readings[end] += [f"{before} {word}".strip() for before in readings[start][:limit]]
    return readings[-1]
