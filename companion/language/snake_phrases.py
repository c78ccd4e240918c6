"""The phrases of Guess the Snake and Hissteria. They name every card, held or not."""

from collections.abc import Iterator

from companion.decks.model import Deck
from companion.games import moves as mv
from companion.language import requests as rq
from companion.language.grammar import Slot, one_of, perhaps
from companion.language.names import CardNames
from companion.language.phrases import PLEASE, Phrase, Topic, named, owner_slot, player_slot, simple

_ARTICLE = perhaps("the", "a", "an", "your")
_GUESS_STARTS = ("is it", "it's", "i think it's", "i guess")


def guess(fitting: tuple[str, ...], player: str | None = None) -> rq.Request:
    return _unless_vague(fitting, mv.Guess(fitting[0], player))


def ask(fitting: tuple[str, ...], target: str) -> rq.Request:
    return _unless_vague(fitting, mv.Ask(fitting[0], target))


def _unless_vague(fitting: tuple[str, ...], move: mv.Guess | mv.Ask) -> rq.Request:
    return move if len(fitting) == 1 else rq.Vague(fitting, move)


def _card_slot(cards: CardNames) -> Slot:
    meanings = {**cards.vague_meanings, **cards.meanings}
    return Slot(meanings, "fitting", from_deck=True, costly=True, lookup=cards.fitting)


def guess_phrases(players: tuple[str, ...], cards: CardNames) -> Iterator[Phrase]:
    yield simple(Topic.NEXT, mv.Next(), "next", "next clue", "another clue")
    yield simple(Topic.GUESS, rq.Query("clues"), "repeat the clues", "what are the clues")
    yield simple(Topic.GUESS, rq.Query("left"), "what is left", "what's left")
    card = _card_slot(cards)
    lead = perhaps(
        "the",
        *(f"{start} {article}".strip() for start in _GUESS_STARTS for article in ("", "the", "a")),
    )
    yield Phrase(Topic.GUESS, (lead, card), guess)
    yield Phrase(Topic.GUESS, (owner_slot(players), card), guess)
    yield Phrase(
        Topic.GUESS, (owner_slot(players), one_of(*_GUESS_STARTS, "says"), _ARTICLE, card), guess
    )


def hissteria_phrases(deck: Deck, players: tuple[str, ...], cards: CardNames) -> Iterator[Phrase]:
    card, target = _card_slot(cards), owner_slot(players, "target")
    request = one_of(
        "can i have",
        "could i have",
        "may i have",
        "can i get",
        "do you have",
        "have you got",
        "give me",
    )
    yield Phrase(Topic.ASK, (target, PLEASE, request, _ARTICLE, card, PLEASE), ask)
    yield Phrase(Topic.ASK, (request, _ARTICLE, card, PLEASE, target), ask)
    yield Phrase(Topic.ASK, (one_of("i ask"), target, one_of("for"), _ARTICLE, card), ask)
    card_set = named("set", {each.name: each.names for each in deck.sets})
    the = perhaps("the")
    dropping = one_of("drop", "we drop", "i drop")
    yield Phrase(Topic.ASK, (dropping, the, card_set), mv.Drop)
    yield Phrase(Topic.ASK, (player_slot(players), one_of("drops"), the, card_set), mv.Drop)
    yield simple(Topic.SETS, rq.Query("left"), "what is left", "what's left", "which sets are left")
    about = (one_of("what is in", "what's in"), the, card_set)
    yield Phrase(Topic.SETS, about, lambda set: rq.Query("set", set))
    yield simple(Topic.REPLY, rq.Answer(True), "yes", "yeah", "yes i have", "here you are")
    yield simple(Topic.REPLY, rq.Answer(False), "no", "nope", "no i haven't", "no sorry")
    yield simple(Topic.NEXT, mv.Next(), "next", "that's all", "i have none")
    # A name alone answers "which one?".
    yield Phrase(Topic.GUESS, (_ARTICLE, card), guess)
