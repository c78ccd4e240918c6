"""Pronunciations in ARPAbet: from the CMU dictionary, or guessed by espeak-ng."""

import mmap
import re
import subprocess
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator

import pocketsphinx

Phones = tuple[str, ...]

_FROM_IPA = {
    "tʃ": "CH", "dʒ": "JH", "aɪ": "AY", "aʊ": "AW", "eɪ": "EY", "oʊ": "OW", "əʊ": "OW",
    "ɔɪ": "OY", "ɑ": "AA", "ɒ": "AA", "a": "AA", "æ": "AE", "ʌ": "AH", "ə": "AH", "ɐ": "AH",
    "ɔ": "AO", "o": "AO", "ɛ": "EH", "e": "EH", "ɜ": "ER", "ɚ": "ER", "ø": "ER", "œ": "ER",
    "ɪ": "IH", "ᵻ": "IH", "ɨ": "IH", "i": "IY", "ʊ": "UH", "ɯ": "UH", "u": "UW", "y": "UW",
    "b": "B", "d": "D", "ɖ": "D", "ð": "DH", "f": "F", "ɡ": "G", "g": "G", "ɣ": "G", "h": "HH",
    "ɦ": "HH", "ç": "HH", "k": "K", "x": "K", "q": "K", "c": "CH", "ɟ": "JH", "l": "L", "ɫ": "L",
    "ɭ": "L", "ɬ": "L", "m": "M", "n": "N", "ɳ": "N", "ɲ": "N", "ŋ": "NG", "p": "P", "ɹ": "R",
    "r": "R", "ɽ": "R", "ɻ": "R", "s": "S", "ʃ": "SH", "ʂ": "SH", "ɕ": "SH", "t": "T", "ʈ": "T",
    "ɾ": "T", "ʔ": "T", "θ": "TH", "v": "V", "ʋ": "V", "w": "W", "j": "Y", "z": "Z", "ʒ": "ZH",
}  # fmt: skip
PHONES = tuple(sorted(set(" ".join(_FROM_IPA.values()).split())))
VOWELS = tuple(phone for phone in PHONES if phone[0] in "AEIOU")
_IPA_SOUND = re.compile("|".join(sorted(_FROM_IPA, key=len, reverse=True)))
_DICTIONARY = pocketsphinx.get_model_path("en-us/cmudict-en-us.dict")
_LINE = re.compile(rb"^([^ (\n]+)\S* (.*)", re.MULTILINE)


def _dictionary_lines() -> Iterator[str]:
    """The lines one at a time, since all of them would take 14 MB."""
    with open(_DICTIONARY, encoding="utf-8") as file:
        yield from map(str.rstrip, file)


def _entry(line: str) -> tuple[str, str]:
    word, _, phones = line.partition(" ")
    return word.partition("(")[0], phones


def dictionary_entries() -> Iterator[tuple[str, str]]:
    """Each word of the dictionary in PocketSphinx's wheel, with one pronunciation of it."""
    return map(_entry, _dictionary_lines())


def _looked_up(word: bytes, text: mmap.mmap) -> Iterator[Phones]:
    # The dictionary is sorted, and reading it all would be a fifth of the start.

    def word_after(at: int) -> bytes:
        return line[1] if (line := _LINE.search(text, at)) else b"\xff"

    at = bisect_left(range(len(text)), word, key=word_after)
    while (line := _LINE.search(text, at)) and line[1] == word:
        at = line.end()
        yield tuple(line[2].decode().split())


def pronunciations(words: Iterable[str]) -> dict[str, list[Phones]]:
    """Every word's pronunciations. The list is empty where not even a guess could be made."""
    found: dict[str, list[Phones]] = {word: [] for word in words}
    if not found:
        return found
    with open(_DICTIONARY, "rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as text:
        for word, ways in found.items():
            ways += _looked_up(word.encode(errors="replace"), text)
    unknown = [word for word, known in found.items() if not known]
    for word, guess in zip(unknown, _guesses(unknown), strict=True):
        if guess:
            found[word].append(guess)
    return {
        word: list(dict.fromkeys([*ways, *map(_without_r, ways)])) for word, ways in found.items()
    }


def homophones(words: Iterable[str]) -> dict[str, set[str]]:
    """For each word, the dictionary's words that sound the same."""
    found: dict[str, set[str]] = {word: set() for word in words}
    by_sound: dict[str, list[str]] = {}
    for word, ways in pronunciations(found).items():
        for way in ways:
            by_sound.setdefault(" ".join(way), []).append(word)
    lines = _dictionary_lines() if found else []
    for other, phones in [_entry(n) for n in lines if n.partition(" ")[2] in by_sound]:
        for word in by_sound[phones]:
            found[word].add(other)
    return found


def _without_r(phones: Phones) -> Phones:
    # As said in England and much of India, where an r is sounded only before a vowel.
    said = []
    for phone, following in zip(phones, (*phones[1:], ""), strict=True):
        if following in VOWELS or phone not in ("R", "ER"):
            said.append(phone)
        elif phone == "ER":
            said.append("AH")
    return tuple(said) or phones


def _guesses(words: list[str]) -> list[Phones]:
    if not words:
        return []
    try:
        lines = subprocess.run(
            ["espeak-ng", "-q", "--ipa", "-v", "en-us", "-b", "1"],
            input="".join(f"{word}.\n" for word in words),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=60,
            check=True,
        ).stdout.splitlines()
    except (OSError, subprocess.SubprocessError):
        return [()] * len(words)
    if len(words) == 1:
        return [_arpabet(" ".join(lines))]
    if len(lines) != len(words):  # some word made several lines, or none
        return _guesses(words[: len(words) // 2]) + _guesses(words[len(words) // 2 :])
    return [_arpabet(line) for line in lines]


def _arpabet(ipa: str) -> Phones:
    without_language_marks = re.sub(r"\([a-z-]+\)", "", unicodedata.normalize("NFC", ipa))
    phones = " ".join(_FROM_IPA[sound] for sound in _IPA_SOUND.findall(without_language_marks))
    return tuple(phones.replace("ER R", "ER").split())
