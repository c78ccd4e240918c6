"""Phrases and narration, from when they lay outside the games' folders."""

from collections.abc import Iterator, Sequence

from companion.decks.model import Deck
from companion.games.catalogue import SPECS, spec_for
from companion.games.events import Event
from companion.games.game import Due, View
from companion.games.guess.phrases import GuessPhrases
from companion.games.guess.read_aloud import JudgingPhrases
from companion.games.hissteria.phrases import HissteriaPhrases
from companion.games.setup import Setup
from companion.games.trumps.phrases import CallPhrases
from companion.games.trumps.read_aloud import ValuePhrases
from companion.language.names import CardNames
from companion.language.phrases import Phrase, Phrases, Topic
from companion.language.requests import Query

_NO_DECK = Deck("", "", "", (), ())
_KINDS: tuple[type[Phrases], ...] = (CallPhrases, GuessPhrases, HissteriaPhrases)
_BOUGHT: tuple[type[Phrases], ...] = (ValuePhrases, JudgingPhrases)
_WITH_A_BOUGHT_PACK = {Topic.MEND: Topic.SETTLE, Topic.GUESS: Topic.JUDGE}


def topics_in_play(view: View, *, cards_by_name: bool, unlisted: bool = False) -> frozenset[Topic]:
    topics = {Topic.ALWAYS, Topic.INTERVENE}
    for kind in (ValuePhrases,) if view.due is Due.VALUES else _KINDS:
        topics |= kind.topics_when.get(view.due, set())
        if cards_by_name and not unlisted and view.due in kind.cards_named_when:
            topics.add(Topic.CARD)
    return frozenset(_WITH_A_BOUGHT_PACK.get(each, each) if unlisted else each for each in topics)


def advice(topic: Topic, deck: Deck, players: tuple[str, ...]) -> str:
    said = (kind(deck, players).advice() for kind in (*_KINDS, *_BOUGHT))
    return next((each[topic] for each in said if topic in each), "")


def value_phrases(deck: Deck, players: tuple[str, ...]) -> Iterator[Phrase]:
    return ValuePhrases(deck, players).own()


def judging_phrases(players: tuple[str, ...]) -> Iterator[Phrase]:
    return JudgingPhrases(_NO_DECK, players).own()


def guess_phrases(players: tuple[str, ...], cards: CardNames) -> Iterator[Phrase]:
    return _naming(cards, GuessPhrases(_NO_DECK, players))


def hissteria_phrases(deck: Deck, players: tuple[str, ...], cards: CardNames) -> Iterator[Phrase]:
    return _naming(cards, HissteriaPhrases(deck, players))


def _naming(cards: CardNames, phrases: Phrases) -> Iterator[Phrase]:
    phrases.cards = cards
    return (phrase for phrase in phrases.own() if phrase.topic is not Topic.CARD)


class Narrator:
    """It had words for the events of every game, whichever was being played."""

    def __init__(self, deck: Deck, setup: Setup) -> None:
        specs = (spec_for(game, deck) for game in (setup.game, *SPECS))
        self._all = [spec.narrator(deck, setup, spec.rules) for spec in specs]
        self._own = self._all[0]

    def waiting_for(self, view: View) -> str:
        return self._own.waiting_for(view)

    def public_facts(self, query: Query, view: View) -> str:
        return self._own.public_facts(query, view)

    def openings(self) -> list[str]:
        return self._own.openings()

    def say(self, event: Event, batch: Sequence[Event]) -> str | None:
        narrators = [self._own] if event.name == "turn" else self._all
        return next(filter(None, (each.say(event, batch) for each in narrators)), None)


class SnakeNarrator:
    def __init__(self, deck: Deck, setup: Setup) -> None:
        self._narrator, self._spec = Narrator(deck, setup), spec_for(setup.game, deck)

    def turn(self, player: str) -> str | None:
        return self._narrator._own.turn(player) if self._spec.rules.has_secrets else None

    def openings(self) -> list[str]:
        return self._narrator.openings()

    def waiting_for(self, view: View) -> str:
        return self._narrator.waiting_for(view)

    def public_facts(self, query: Query, view: View) -> str:
        return self._narrator.public_facts(query, view)

    def say(self, event: Event) -> str | None:
        return self._narrator.say(event, ())
