"""A figure said in another language, put word for word into the English that the reader knows."""

import re
from collections.abc import Iterator
from functools import cache

from companion.base.language import ENGLISH, Language
from companion.base.text import key
from companion.decks.card_figures import read_card_figure
from companion.decks.figures import Figure
from companion.decks.units import symbol_of
from companion.language.numbers import in_words


def figure_said(text: str, language: Language) -> Figure | None:
    if language != ENGLISH:
        glossary, word, run = _glossary(language)
        english = run.sub(
            lambda m: " ".join(map(glossary.__getitem__, word.findall(m[0]))), text.lower()
        )
        text = text if english == text.lower() else english  # M is a million, and m a metre
    return read_card_figure(text, decimal_mark=language.data("numbers").get("decimal_marks"))


def number_said(text: str, language: Language = ENGLISH) -> float | None:
    """The bare number that the text gives, in digits or in words, or None."""
    figure = figure_said(text, language)
    return figure.amount if figure and not figure.unit and not figure.qualifier else None


@cache
def _glossary(language: Language) -> tuple[dict[str, str], re.Pattern[str], re.Pattern[str]]:
    """With expressions for one of its words, and for several that are run together."""
    pairs = [*_pairs(language)][::-1]
    glossary = {key(own) or own: english for own, english in pairs}  # as typed with no accents
    glossary |= {own.lower(): english for own, english in pairs}
    word = "|".join(map(re.escape, sorted(glossary, key=len, reverse=True)))
    return glossary, re.compile(word), re.compile(rf"(?<![^\s\d])(?>{word})+(?![^\s,])")


def _pairs(language: Language) -> Iterator[tuple[str, str]]:
    """Each word of the language's own and the English for it. Of two alike, the earlier counts."""
    yield from ((in_words(n, language=language), in_words(n)) for n in range(100))
    numbers = language.data("numbers")
    for table, style in (("cardinals", "cardinal"), ("ordinals", "ordinal")):
        for number, words in numbers.get(table, {}).items():
            yield from ((word, in_words(int(number), style)) for word in words)
    tables = [("numbers", each) for each in ("scales", "fractions", "qualifiers", "joining")]
    for file, table in (*tables, ("units", "names")):
        english = ENGLISH.data(file)[table]
        for entry, words in language.data(file).get(table, {}).items():
            if known := english.get(entry):
                # "Pound" would be a weight, where the money is meant.
                meant = entry if file == "units" and symbol_of(known[0]) != entry else known[0]
                yield from ((word, meant) for word in words if word not in known)
