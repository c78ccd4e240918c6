"""Sentence patterns. The parser matches them, and the recognisers listen for them."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from companion.base.language import ENGLISH, Language
from companion.base.text import key
from companion.decks.figures import Figure
from companion.decks.units import CURRENCIES, known_unit
from companion.language.glossary import figure_said
from companion.language.spoken_figures import Rarity, Step, figure_steps
from companion.language.tokens import source_of, tokens

_LONGEST_NUMBER = 24  # words
_SIGNS = ("", "%", "°", *CURRENCIES)  # units that are no word, so no later slot could take them
_UNKNOWN_UNIT = re.compile(r"(?i)(?:sq |square |cubic )?\S+(?: per \S+| ago)?")  # not a sentence


@dataclass(frozen=True, eq=False)
class Slot:
    """A place in a sentence, with the wordings that can fill it and what each means."""

    meanings: Mapping[str, Any]
    field: str = ""  # the argument that the meaning becomes; none for mere wording
    optional: bool = False
    any_number: bool = False  # besides the wordings listed
    number_expected: bool = False  # any number is as likely as a listed wording
    from_deck: bool = False  # holds the users' own words: deck text or players' names
    costly: bool = False  # a mishearing would do harm, so the recogniser says how sure it is
    lookup: Callable[[str], Any] | None = None  # for what is typed, such as half a name
    any_figure: bool = False  # with any_number: what is not listed is a Figure, with its unit
    # With any_number, the symbols of the units to listen for: the likely, and the merely possible.
    units: tuple[frozenset[str], frozenset[str]] = (frozenset(), frozenset())
    language: Language = ENGLISH  # with any_number, that of the number

    @cached_property
    def spoken(self) -> tuple[str, ...]:
        """The wordings to listen for. Those with digits can only be typed."""
        return tuple(w for w in self.meanings if not any(c.isdigit() for c in w))

    @property
    def steps(self) -> tuple[Step, ...]:
        """The ways to say a figure that is not listed."""
        return figure_steps(*self.units, self.language) if self.any_number else ()

    @property
    def number_words(self) -> tuple[str, ...]:
        wordings = (step.wording for step in self.steps if step.rarity < Rarity.UNLIKELY)
        return tuple(dict.fromkeys(filter(None, wordings)))

    @cached_property
    def _by_key(self) -> dict[str, Any]:
        return {key(wording): meaning for wording, meaning in self.meanings.items()}

    @cached_property
    def _longest(self) -> int:
        longest = max((len(wording.split()) for wording in self._by_key), default=0)
        return max(longest, _LONGEST_NUMBER if self.any_number else 0)

    def fillings(self, tokens: Sequence[str], *, loosely: bool) -> Iterator[tuple[int, Any]]:
        """Each way to fill the slot from the start of `tokens`: length and meaning."""
        last_resorts: list[tuple[int, Any]] = []
        for length in range(min(len(tokens), self._longest), 0, -1):
            wording = " ".join(tokens[:length])
            if wording in self._by_key:
                yield length, self._by_key[wording]
            elif figure := self._figure(tokens[:length]):
                if not self.any_figure and figure.ambiguous and figure.scaled:
                    last_resorts.append((length, figure.amount))  # a later slot may want the M
                elif not self.any_figure:
                    yield length, figure.amount
                elif not figure.unit or known_unit(figure.unit):
                    yield length, figure
                elif _UNKNOWN_UNIT.fullmatch(figure.unit):  # unless a later slot wants the word
                    last_resorts.append((length, figure))
            elif loosely and self.lookup and (meaning := self.lookup(wording)):
                yield length, meaning
        yield from reversed(last_resorts)

    def _figure(self, span: Sequence[str]) -> Figure | None:
        figure = figure_said(source_of(span), self.language) if self.any_number else None
        if figure is None or self.any_figure:
            return figure
        return figure if figure.unit in _SIGNS and not figure.qualifier else None


Pattern = tuple[Slot, ...]
Grammar = tuple[Pattern, ...]


def one_of(*wordings: str) -> Slot:
    return Slot(dict.fromkeys(wordings))


def perhaps(*wordings: str) -> Slot:
    return Slot(dict.fromkeys(wordings), optional=True)


def match(
    pattern: Pattern, tokens: Sequence[str], *, loosely: bool = False
) -> dict[str, Any] | None:
    """The meanings of the named slots, if the tokens are one whole sentence of the pattern."""
    if not pattern:
        return None if tokens else {}
    slot = pattern[0]
    for length, meaning in slot.fillings(tokens, loosely=loosely):
        if (rest := match(pattern[1:], tokens[length:], loosely=loosely)) is not None:
            return {slot.field: meaning, **rest} if slot.field else rest
    return match(pattern[1:], tokens, loosely=loosely) if slot.optional else None


def parse(grammar: Grammar, text: str) -> tuple[Pattern, dict[str, Any]] | None:
    """The first pattern that the text is a sentence of, and the meanings of its slots."""
    said = tokens(text)
    matches = ((pattern, match(pattern, said)) for pattern in grammar if said)
    return next(((pattern, found) for pattern, found in matches if found is not None), None)


def fits(grammar: Grammar, text: str) -> bool:
    return parse(grammar, text) is not None


def same_meaning(grammar: Grammar, one: str, other: str) -> bool:
    first, second = parse(grammar, one), parse(grammar, other)
    return (first and first[1]) == (second and second[1])


def awaits_a_value(grammar: Grammar) -> bool:
    """Whether a figure is due by itself, so that speech that is not understood may well be one."""
    return any(all(slot.optional or slot.number_expected for slot in each) for each in grammar)


def vocabulary(grammar: Grammar, *, from_deck_only: bool = False) -> list[str]:
    """Every word that a recogniser needs for the grammar."""
    slots = {s for pattern in grammar for s in pattern if s.from_deck or not from_deck_only}
    wordings = [wording for slot in slots for wording in (*slot.spoken, *slot.number_words)]
    return sorted({word for wording in wordings for word in wording.split()})
