"""The phrases for a bought pack, where values are read out and the reader judges guesses."""

from collections.abc import Iterator
from functools import partial

from companion.decks.model import Deck
from companion.games import moves as mv
from companion.language import requests as rq
from companion.language.grammar import Slot, one_of, perhaps
from companion.language.phrases import CALL_LEAD, PLEASE, Phrase, Topic, named, player_slot, simple

_UNITS = perhaps(
    "metres", "centimetres", "kilometres", "feet", "inches", "miles", "kilos", "kilograms",
    "tonnes", "miles an hour", "kilometres an hour", "years", "seconds", "percent", "out of ten",
)  # fmt: skip


def value_phrases(deck: Deck, players: tuple[str, ...]) -> Iterator[Phrase]:
    category = named("category", {each.label: each.names for each in deck.categories})
    value = Slot({"blank": None, "no value": None}, "value", any_number=True, number_expected=True)
    player = player_slot(players)
    yield Phrase(Topic.CALL, (CALL_LEAD, category, PLEASE), mv.Call)
    yield Phrase(Topic.CALL, (CALL_LEAD, category, perhaps("is"), value, _UNITS), mv.Call)
    yield Phrase(Topic.VALUE, (perhaps("i have", "i've got", "mine is"), value, _UNITS), mv.Value)
    yield Phrase(Topic.SETTLE, (player, one_of("has"), value, _UNITS), mv.Value)
    corrected = partial(mv.Value, correction=True)
    yield Phrase(Topic.SETTLE, (player, one_of("had", "said"), value, _UNITS), corrected)
    yield Phrase(Topic.SETTLE, (one_of("correction", "i said"), value, _UNITS), corrected)
    yield Phrase(Topic.SETTLE, (player, one_of("wins", "won")), mv.Declare)
    yield simple(Topic.SETTLE, mv.Declare(), "draw", "a draw", "it's a draw")


def judging_phrases(players: tuple[str, ...]) -> Iterator[Phrase]:
    yield simple(Topic.NEXT, mv.Next(), "next", "next clue", "ready")
    yield simple(Topic.JUDGE, rq.Query("left"), "what is left", "what's left")
    verdict = Slot({"right": True, "correct": True, "wrong": False}, "correct")
    yield Phrase(Topic.JUDGE, (player_slot(players), one_of("is", "was"), verdict), mv.Judge)
    yield Phrase(Topic.JUDGE, (verdict, player_slot(players)), mv.Judge)
    yield Phrase(Topic.JUDGE, (perhaps("that's"), verdict), mv.Judge)
