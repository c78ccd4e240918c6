"""How likely a word is to be printed: by a list of words, by its letters, and by the pack."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from companion.base.text import key
from companion.learning.text import TextLine

WORD = re.compile(r"[^\W\d_]+(?:'s\b)?")
_BASE = 1.0001  # of PocketSphinx's logarithms
_RAREST = 1e-8  # the chance of a word that its dictionary has, and its model of English lacks
_INVENTED = 0.05  # the part of a pack's words that no list has
_LETTERS, _RUN = 27, 4  # with one for a word's ends; a letter is foretold from the three before it


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    return key(word.removesuffix("'s"))


@lru_cache(maxsize=5000)
def words_of(text: str) -> list[str]:
    """The words in lower case, without accents or a possessive ending."""
    return [_stem(word) for word in WORD.findall(text.lower().replace("’", "'"))]


@cache
def listed() -> dict[str, float]:
    """The words and names that PocketSphinx can hear, the commonest first, with their chances."""
    from pocketsphinx import NGramModel, get_model_path

    folder = Path(get_model_path("en-us"))
    model = NGramModel.readfile(str(folder / "en-us.lm.bin"))
    entries = (folder / "cmudict-en-us.dict").read_text("utf-8")
    chances = {
        word: max(_RAREST, _BASE ** model.prob([word]))
        for word in re.findall(r"(?m)^[a-z]+(?= )", entries)
    }
    return dict(sorted(chances.items(), key=lambda each: -each[1]))


@cache
def _by_length() -> dict[int, list[str]]:
    found = defaultdict(list)
    for word in listed():
        found[len(word)].append(word)
    return found


def _runs(words: Iterable[str]) -> np.ndarray:
    """Each run of letters, as a number."""
    gap = "`" * (_RUN - 1)  # the character before "a"
    codes = np.frombuffer(f"{gap}{gap.join(words)}`".encode(), np.uint8).astype(np.int32) - ord("`")
    return np.convolve(codes, _LETTERS ** np.arange(_RUN, dtype=np.int32), "valid")


@cache
def _next_letters() -> np.ndarray:
    """The logarithm of the chance of each run's last letter. A rare run leans on a shorter one."""
    counts = np.bincount(_runs(listed()), minlength=_LETTERS**_RUN).reshape([_LETTERS] * _RUN)
    counts[..., 0, 0] = 0
    chances = np.full(_LETTERS, 1 / _LETTERS)
    for left_out in reversed(range(_RUN)):
        seen = counts.sum(axis=tuple(range(left_out)))
        chances = (seen + _LETTERS * chances) / (seen.sum(axis=-1, keepdims=True) + _LETTERS)
    return np.asarray(np.log(chances).ravel())


@lru_cache(maxsize=50_000)
def rarity(word: str) -> float:
    """Minus the logarithm of the word's chance. It is less if it could be English."""
    if not (word.isascii() and word.isalpha()):
        return math.log(_LETTERS / _INVENTED) * len(word)
    invented = math.log(_INVENTED) + float(_next_letters()[_runs([word])].sum())
    return (
        -float(np.logaddexp(invented, math.log(listed()[word]))) if word in listed() else -invented
    )


@lru_cache(maxsize=2000)
def listed_near(word: str) -> list[str]:
    """The commonest words that differ by a letter or, in a long one, by two."""
    most, found = 1 + (len(word) > 6), []
    for length in range(len(word) - 1, len(word) + 2):
        near = process.extract(
            word, _by_length()[length], scorer=Levenshtein.distance, score_cutoff=most, limit=4
        )
        found += [each for each, _, _ in near]
    return found


def printed_words(lines: Iterable[TextLine]) -> dict[str, float]:
    """The words of those lines, each with the chance of its least certain letter, at its best.

    A plural stands for its singular too.
    """
    found: dict[str, float] = {}
    for line in lines:
        for each in WORD.finditer(line.text):
            word = _stem(each[0].lower())
            for form in {word, word.removesuffix("s") or word}:
                found[form] = max(found.get(form, 0), min(line.chances[each.start() : each.end()]))
    return found
