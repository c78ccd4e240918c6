"""The likeliest spelling of one line, by the recogniser's chances and by the words that it makes.

Spellings are in lower case: the chances of a capital and its small letter are added together.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from companion.learning.ocr import Image, Lattice
from companion.learning.text import TextLine
from companion.learning.vocabulary import WORD, listed, listed_near, rarity, words_of
from companion.learning.weighing import Chances, log_odds, shares, surprise

_LEAST = 1e-6  # the chance of a character that the recogniser all but rules out
_LEAST_SPACE = 1e-3  # it is often blind to a narrow one
# Where all readings agree, no word list or prose may bring in letters that fit so much worse.
_IMPLAUSIBLE = 0.02
_SHARES = 1e-2, 2e-4, 2e-4  # of a word on the card, in the pack, and in another title
_BEAM, _ROUNDS = 12, 3
_KEPT_MARKS = " -.,:'\"&()!?+#/"
_PLAIN_MARKS = str.maketrans("’‘`´“”–—", "''''\"\"--")
_ENDS = re.compile(r"(?<=\w{3})\s?tm\W*$|^[^\w(\"'.#]+|[^\w)!?.'\"+#]+$")


def folded(text: str) -> str:
    plain = text.translate(_PLAIN_MARKS).lower()
    return "".join(each for each in plain if each.isalnum() or each in _KEPT_MARKS)


def tidied(spelling: str) -> str:
    """Without a trade mark or stray marks, and with the space that goes before a bracket."""
    text = re.sub(
        r'(?<=\w)(?=\(|"[^"]+"$)|(?<=\w{2})(?=&)|(?<=\w{2}&)', " ", _ENDS.sub("", spelling)
    )
    text = text.replace('"', "") if text.count('"') == 1 else text  # all that is left of a ™
    return " ".join(text.split())


class Look:
    """One reading of the line's picture, which can say how well any spelling fits it."""

    def __init__(self, lattice: Lattice) -> None:
        best = lattice.steps.argmax(axis=1)
        self.text = "".join(lattice.alphabet[n] for n in best[np.diff(best, prepend=-1) != 0])
        plain = [folded(each)[:1] for each in lattice.alphabet]
        self._column = {each: n for n, each in enumerate(dict.fromkeys(["", " ", *plain]))}
        # The last column is for any other character.
        self._steps = np.zeros((len(best), len(self._column) + 1))
        np.add.at(self._steps.T, [self._column[each] for each in plain], lattice.steps.T)
        self._steps += _LEAST
        self._steps[:, 1] += _LEAST_SPACE
        marks = [n for each, n in self._column.items() if not each.isalnum()]
        self._letters = self._steps.copy()
        self._letters[:, 0] = self._steps[:, marks].sum(axis=1)
        self._known: dict[tuple[str, bool], float] = {}

    def fit(self, spellings: Sequence[str], *, letters_only: bool = False) -> Chances:
        """The logarithm of each one's chance, over all the places where its letters could be."""
        texts = ["".join(filter(str.isalnum, e)) for e in spellings] if letters_only else spellings
        if new := [
            each for each in dict.fromkeys(texts) if (each, letters_only) not in self._known
        ]:
            found = self._forward(self._letters if letters_only else self._steps, new)
            self._known |= {(e, letters_only): fit for e, fit in zip(new, found, strict=True)}
        return np.array([self._known[each, letters_only] for each in texts])

    def _forward(self, steps: Image, texts: Sequence[str]) -> Chances:
        # The forward algorithm of connectionist temporal classification, for all texts at once.
        codes = np.zeros((2 * max(map(len, texts)) + 2, len(texts)), int)
        for n, text in enumerate(texts):
            codes[2 : 2 * len(text) + 1 : 2, n] = [self._column.get(each, -1) for each in text]
        may_skip = (codes[2:] != codes[:-2]) & (codes[2:] != 0)
        reached = np.zeros(codes.shape)
        reached[1] = 1
        for step in steps:
            reached[2:] += reached[1:-1] + may_skip * reached[:-2]
            reached *= step[codes]
        ends, each = 2 * np.array([len(text) for text in texts]), np.arange(len(texts))
        return np.asarray(np.log(reached[ends, each] + reached[ends + 1, each] + 1e-40))

    @cached_property
    def likeliest(self) -> list[str]:
        characters = [*self._column, ""]
        beam = {("", 0): 1.0}
        for step in self._steps:
            options = [(int(n), step[n]) for n in np.flatnonzero(step > 2 * _LEAST_SPACE)]
            grown: dict[tuple[str, int], float] = defaultdict(float)
            for (text, last), chance in beam.items():
                for n, likely in options:
                    grown[text + characters[n] * bool(n != last), n] += chance * likely
            beam = dict(Counter(grown).most_common(2 * _BEAM))
        return list(dict.fromkeys(" ".join(text.split()) for text, _ in beam))[:_BEAM]


@dataclass(frozen=True)
class Context:
    """Words that are printed elsewhere, each with the chance that it was read right."""

    card: Mapping[str, float]  # apart from its title
    pack: Mapping[str, float]  # the same, of the other cards
    titles: Mapping[str, float]  # of the other cards
    text: str  # all that is on the card, apart from its title

    @cached_property
    def english(self) -> float:
        """The share of the pack's words that are in the list, of those that were read clearly."""
        clear = [word in listed() for word, likely in self.pack.items() if likely > 0.9]
        return (1 + sum(clear)) / (1 + len(clear))

    def rarity(self, word: str) -> float:
        """Minus the logarithm of the word's chance of being in this card's title."""
        seen = sum(
            share * words.get(word, 0)
            for share, words in zip(_SHARES, (self.card, self.pack, self.titles), strict=True)
        )
        return -math.log(math.exp(-min(rarity(word), 200)) + seen * (len(word) > 2))

    def near(self, word: str) -> Iterator[str]:
        for words, cutoff in (self.card, 0.45), (self.pack, 0.7), (self.titles, 0.55):
            near = process.extract(
                word,
                list(words),
                scorer=Levenshtein.normalized_similarity,
                score_cutoff=cutoff,
                limit=3,
            )
            yield from (each for each, _, _ in near)

    def has(self, word: str) -> bool:
        return word in self.card or word in self.pack or word in listed()


class Rivals:
    """The spellings of a line that are worth weighing, and the evidence for each."""

    def __init__(self, row: Sequence[TextLine], looks: Sequence[Look], context: Context) -> None:
        """`row` is how the line was read when it was found, if it was."""
        read = [
            (letter, likely)
            for line in row
            for letters, likely in zip(f"{line.text} ", (*line.chances, 1), strict=True)
            for letter in folded(letters)
        ]
        self.first = " ".join("".join(letter for letter, _ in read).split())
        self._letters = "".join(letter for letter, _ in read if letter.isalnum())
        self._sureness = surprise([1 - likely for letter, likely in read if letter.isalnum()])
        self.looks, self.context = looks, context
        found = dict.fromkeys([self.first, *(each for look in looks for each in look.likeliest)])
        tried: set[str] = set()
        for _ in range(_ROUNDS):
            spellings = list(found)
            best = [spellings[n] for n in np.argsort(-self._promise(spellings), kind="stable")[:2]]
            found |= dict.fromkeys(new for e in best if e not in tried for new in self._changed(e))
            tried.update(best)
        self.spellings = [each for each in found if any(map(str.isalnum, tidied(each)))]

    def _promise(self, spellings: Sequence[str]) -> Chances:
        """A rough worth, which only steers the search."""
        fit = np.max([look.fit(spellings) for look in self.looks], axis=0)
        words = [self._rarity(tidied(e)) / 2 + 2 * sum(map(str.isdecimal, e)) for e in spellings]
        return np.asarray(fit - words)

    def _changed(self, spelling: str) -> Iterator[str]:
        """The spelling with one word replaced, split or joined to the next."""
        for word in WORD.finditer(spelling):
            text = word[0].removesuffix("'s")
            before, after = spelling[: word.start()], spelling[word.start() + len(text) :]
            cuts = ((text[:n], text[n:]) for n in range(1, len(text)))
            splits = sorted(cuts, key=lambda cut: sum(map(self._rarity, cut)))[:3]
            others = [*self.context.near(text), *map(" ".join, splits)]
            others += listed_near(text) if len(text) > 2 and text not in self.context.card else []
            yield from (before + each + after for each in others)
        for gap in re.finditer(r"[ .'-]|(?<=[\d.,])(?=[a-z])|(?<=[a-z])(?=\d)", spelling):
            for filling in {"", " "} - {gap[0]}:
                yield " ".join((spelling[: gap.start()] + filling + spelling[gap.end() :]).split())
        yield spelling.replace("0", "o")
        yield spelling.replace("1", "i")
        yield spelling.replace("1", "l")

    def _changes(self, spelling: str) -> tuple[int, float]:
        """How many letters differ from the first reading, and how sure that was of them."""
        edits = Levenshtein.editops(self._letters, "".join(filter(str.isalnum, spelling)))
        sure = (self._sureness[each.src_pos] for each in edits if each.tag != "insert")
        return len(edits) * bool(self._letters), float(sum(sure))

    def _rarity(self, text: str) -> float:
        return sum(map(self.context.rarity, words_of(text)))

    def _of_words(self, spelling: str) -> dict[str, float]:
        text, context = tidied(spelling), self.context
        words = words_of(text)
        length = max(1, sum(map(len, words)))
        return {
            "rare": self._rarity(text),
            "on the card": sum(len(w) * context.card.get(w, 0) for w in words if len(w) > 2)
            / length,
            "all on the card": (f" {text} " in context.text)
            * min((context.card.get(word, 0) for word in words), default=1),
            "rare and unknown": sum(rarity(word) for word in words if not context.has(word)),
            "letters unknown": sum(len(word) for word in words if not context.has(word)),
            "unknown": sum(not context.has(word) for word in words),
            "scraps": sum(len(each) < 3 for each in text.split()),
            "spaces": text.count(" "),
            "letters": length,
            "digits": sum(map(str.isdecimal, text)),
            "digits in words": len(
                re.findall(r"(?<=[a-z])[015]|[015](?=[a-z])|(?<=[a-z]{2})\d(?=[a-z])", text)
            ),
            "accents": sum(each.isalpha() and not each.isascii() for each in text),
            "marks": sum(not each.isalnum() for each in text) - text.count(" "),
            "no space after a stop": len(re.findall(r"[.,][a-z]{3}", text)),
        }

    @cached_property
    def features(self) -> dict[str, Chances]:
        rows = [self._of_words(each) for each in self.spellings]
        whole = np.array([look.fit(self.spellings) for look in self.looks])
        letters = np.array([look.fit(self.spellings, letters_only=True) for look in self.looks])
        spacing, changes = whole - letters, np.array([self._changes(e) for e in self.spellings])
        letters -= letters.max(axis=1, keepdims=True)
        return {
            "letters fit one look": letters.max(axis=0),
            "letters fit all looks": -np.sqrt(1 - letters).mean(axis=0),
            "spaces fit one look": spacing.max(axis=0),
            "spaces fit all looks": spacing.clip(-15).mean(axis=0),
            "as in every reading": (changes[:, 0] == 0) & (letters.min(axis=0) == 0),
            "changes": changes[:, 0],
            "clear letters changed": changes[:, 1],
            "spaces lost": np.array(
                [max(0, self.first.count(" ") - e.count(" ")) for e in self.spellings]
            ),
            **{name: np.array([row[name] for row in rows]) for name in rows[0]},
        }

    @cached_property
    def best(self) -> tuple[int, float]:
        """The number of the likeliest spelling, and its share. Marks make no rival of it."""
        features = self.features
        is_clear = features["as in every reading"].any()
        ruled_out = is_clear & (features["letters fit one look"] < math.log(_IMPLAUSIBLE))
        chances = shares(np.where(ruled_out, -np.inf, log_odds("spelling", features)))
        kinds = np.unique([as_judged(each) for each in self.spellings], return_inverse=True)[1]
        totals = np.bincount(kinds, chances)
        return int(np.argmax(chances * (kinds == totals.argmax()))), float(totals.max())


def as_judged(spelling: str) -> str:
    """Its letters, digits and spaces."""
    return " ".join(re.sub(r"[^\w ]", "", tidied(folded(spelling))).split())
