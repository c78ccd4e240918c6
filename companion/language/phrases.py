"""Topics, and the phrases of the trump games and of every table."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial

from companion.base.text import listed
from companion.decks.model import Category, Deck
from companion.games import moves as mv
from companion.language import requests as rq
from companion.language.grammar import Pattern, Slot, one_of, perhaps
from companion.language.names import wordings
from companion.language.numbers import in_words, unit_in_words, ways_to_say


class Topic(Enum):
    """Phrases that become worth listening for together."""

    CALL = auto()
    CARD = auto()
    VALUE = auto()
    SETTLE = auto()
    JUDGE = auto()
    GUESS = auto()
    NEXT = auto()
    ASK = auto()
    SETS = auto()
    REPLY = auto()
    WHO = auto()
    FIGURE = auto()
    MEND = auto()
    ALLOW = auto()
    ANSWER = auto()
    INTERVENE = auto()
    RESUME = auto()
    ALWAYS = auto()


@dataclass(frozen=True)
class Phrase:
    topic: Topic
    pattern: Pattern
    build: Callable[..., rq.Request]  # takes the pattern's named slots as keywords


PLEASE = perhaps("please")
CALL_LEAD = perhaps(
    "i call", "call", "i choose", "i pick", "i'll go with", "i'll go for", "i'll take", "i'll have",
    "i'll pick", "i'll choose", "i'm going with", "i'm going to go with", "let's go with",
    "let's do", "my",
)  # fmt: skip
_VALUE_LEAD = perhaps("is", "of", "in")
_MOST_VALUES_LISTED = 100  # more would slow the recogniser, and narrow its choice little
_ANY_NUMBER = Slot({}, "value", any_number=True)


def named(field: str, names: Mapping[str, Iterable[str]]) -> Slot:
    """A slot filled by any name of a thing, meaning the thing's main name."""
    meanings = {wording: main for main, each in names.items() for wording in wordings(each)}
    return Slot(meanings, field, from_deck=True)


def player_slot(players: Iterable[str], field: str = "player", suffix: str = "") -> Slot:
    return named(field, {player: [player + suffix] for player in players})


def owner_slot(players: Iterable[str], field: str = "player") -> Slot:
    """A player's name where the wrong one would cost somebody a guess or a turn."""
    return replace(player_slot(players, field), costly=True)


def call_phrases(deck: Deck) -> Iterator[Phrase]:
    for category in deck.categories:
        name = named("category", {category.label: category.names})
        yield Phrase(Topic.CALL, (CALL_LEAD, name, PLEASE), mv.Call)
        yield Phrase(Topic.CALL, (CALL_LEAD, name, _VALUE_LEAD, *_value(deck, category)), mv.Call)


def _value(deck: Deck, category: Category) -> Pattern:
    values = sorted({v for card in deck.cards if (v := card.values[category.label]) is not None})
    values = values if len(values) <= _MOST_VALUES_LISTED else []
    meanings = {way: value for value in values for way in sorted(ways_to_say(category, value))}
    value = Slot(meanings, "value", any_number=True)
    return (value, perhaps(*units)) if (units := _units(category)) else (value,)


def _units(category: Category) -> list[str]:
    units = [unit_in_words(category.unit, 1), unit_in_words(category.unit, 2), category.unit]
    return wordings([*units, f"out of {category.out_of}" if category.out_of else ""])


def figure_phrases(deck: Deck, players: tuple[str, ...]) -> Iterator[Phrase]:
    units = perhaps("cards", *(unit for category in deck.categories for unit in _units(category)))
    mine = perhaps("i have", "i've got", "mine is")
    yield Phrase(Topic.FIGURE, (mine, _ANY_NUMBER, units), rq.Figure)
    yield Phrase(Topic.FIGURE, (player_slot(players), one_of("has"), _ANY_NUMBER, units), rq.Figure)


def simple(topic: Topic, request: rq.Request, *ways: str) -> Phrase:
    return Phrase(topic, (one_of(*ways), PLEASE), lambda: request)


def table_phrases(players: tuple[str, ...]) -> Iterator[Phrase]:
    always = partial(simple, Topic.ALWAYS)
    yield always(rq.Undo(), "undo", "undo that")
    steps = Slot({w: n for n in range(2, 6) for w in (str(n), in_words(n))}, "steps")
    yield Phrase(Topic.ALWAYS, (one_of("undo"), steps, perhaps("steps")), rq.Undo)
    yield always(rq.UndoRound(), "undo round", "undo the round", "undo that round")
    yield always(rq.Query("score"), "score", "what's the score", "what is the score")
    yield always(rq.Query("time"), "time", "time left", "how much time is left", "how long is left")
    yield always(rq.Query("turn"), "whose turn", "whose turn is it", "whose go is it")
    yield always(rq.Query("repeat"), "repeat", "repeat that", "say that again")
    yield always(rq.Query("help"), "help", "what can i say")
    yield always(mv.EndGame(), "end game", "end the game")
    yield simple(Topic.RESUME, rq.Resume(), "resume", "resume the game", "carry on", "continue")
    yield simple(Topic.INTERVENE, rq.Pause(), "pause", "pause the game")
    yield simple(Topic.INTERVENE, mv.Skip(), "skip", "skip round", "skip this round")
    yield simple(Topic.INTERVENE, rq.StartRecount(), "recount")
    yield Phrase(Topic.INTERVENE, (player_slot(players), one_of("leaves", "is leaving")), mv.Leave)
    owner = player_slot(players, suffix="'s")
    yield Phrase(Topic.MEND, (one_of("that was", "that's"), owner, perhaps("card")), mv.Reassign)
    yield simple(Topic.ALLOW, rq.Allow(), "allow it")
    yield simple(Topic.ANSWER, rq.Answer(True), "yes", "yeah")
    yield simple(Topic.ANSWER, rq.Answer(False), "no", "cancel")
    who = (perhaps("it was", "that was"), owner_slot(players), perhaps("did"))
    yield Phrase(Topic.WHO, who, rq.Who)


def advice(topic: Topic, deck: Deck, players: tuple[str, ...]) -> str:
    """What "help" says about a topic, if anything."""
    return {
        Topic.CALL: f"Call {listed([category.label for category in deck.categories], 'or')}.",
        Topic.CARD: "Say or type the name of each card.",
        Topic.VALUE: "Read out your values in turn.",
        Topic.SETTLE: f"If I mishear, say: {players[-1]} had, and the value. "
        f"Or settle it yourselves: {players[-1]} wins, or draw.",
        Topic.JUDGE: f"The reader says: {players[0]} is right, or {players[0]} is wrong. "
        "Say next for another clue.",
        Topic.GUESS: f"Guess with your name first, as in: {players[0]}, and then the card. "
        "Say next for another clue, or: repeat the clues.",
        Topic.ASK: "Say a player's name, then: can I have, then the card. "
        "To drop a set, say drop and its name.",
        Topic.SETS: "Ask me: what is left? Or: what is in, and a set's name.",
        Topic.REPLY: "Answer yes or no.",
        Topic.MEND: f"If I gave a card to the wrong player, say: that was {players[-1]}'s.",
        Topic.ALLOW: "Say allow it to accept that card.",
        Topic.ANSWER: "Answer my question, or say cancel.",
        Topic.INTERVENE: f"If you are stuck, say pause, skip, recount, or {players[-1]} leaves.",
        Topic.RESUME: "Say resume to play on.",
        Topic.ALWAYS: "You can always say undo, score, time, whose turn, repeat, or end game.",
    }.get(topic, "")
