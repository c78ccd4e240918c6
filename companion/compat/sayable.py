"""Phrases regrouped by meaning, from when the page's buttons were found that way."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any

from companion.language.grammar import Slot
from companion.language.phrases import Phrase
from companion.language.requests import Request

CARD = "fitting"  # the slot for a card, whose meaning is every card that a name fits


@dataclass(frozen=True)
class Sayable:
    """The phrases that make one kind of request."""

    phrases: tuple[Phrase, ...]

    @property
    def wording(self) -> str:
        plain = (s for s in self.phrases[0].pattern if not s.optional and not s.field)
        return " ".join(next(iter(slot.meanings)) for slot in plain).capitalize()

    @property
    def slots(self) -> dict[str, Slot]:
        """What has to be filled in to say it in the first of its ways."""
        return _slots(self.phrases[0])

    def options(self, field: str) -> tuple[Any, ...]:
        slots = filter(None, (_slots(phrase).get(field) for phrase in self.phrases))
        return tuple(dict.fromkeys(each for slot in slots for each in slot.meanings.values()))

    def request(self, **meanings: Any) -> Request:
        if CARD in meanings:
            meanings[CARD] = (meanings[CARD],)
        phrase = next(each for each in self.phrases if _slots(each).keys() == meanings.keys())
        return phrase.build(**meanings)


def by_meaning(phrases: Iterable[Phrase]) -> dict[str, Sayable]:
    """Keyed by the request and whatever is fixed in it, as in "Call" and "Query about=score"."""
    grouped: dict[str, list[Phrase]] = {}
    for phrase in phrases:
        grouped.setdefault(_meaning(phrase), []).append(phrase)
    return {meaning: Sayable(tuple(group)) for meaning, group in grouped.items()}


def _slots(phrase: Phrase) -> dict[str, Slot]:
    return {slot.field: slot for slot in phrase.pattern if slot.field}


def _meaning(phrase: Phrase) -> str:
    slots = _slots(phrase)
    sample = phrase.build(**{field: _any_of(slot.meanings) for field, slot in slots.items()})
    fixed = (
        f"{each.name}={value}"
        for each in fields(sample)
        if each.name not in (*slots, "card", "cards")
        and (value := getattr(sample, each.name)) != each.default
    )
    return " ".join([type(sample).__name__, *fixed])


def _any_of(meanings: Mapping[str, Any]) -> Any:
    meaning = next(iter(meanings.values()), 1)
    return meaning[:1] if isinstance(meaning, tuple) else meaning
