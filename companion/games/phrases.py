"""Topics, and the phrases of every table, and what a game's own are made from."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from typing import ClassVar

from companion.base.language import ENGLISH, Language
from companion.base.messages import Words, msg
from companion.base.text import words
from companion.decks.figures import Figure
from companion.decks.model import Category, Deck
from companion.games import moves as mv
from companion.games import requests as rq
from companion.games.game import Due
from companion.language.grammar import Pattern, Slot, one_of, perhaps
from companion.language.likely_units import units_for
from companion.language.names import CardNames, which_one, wordings
from companion.language.numbers import in_words, unit_in_words


class Topic(Enum):
    """Phrases that become worth listening for together."""

    MOVE = auto()  # of a game that none of the next few fits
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
    TYPED = auto()  # never listened for
    AGAIN = auto()  # once the game is over
    POWER = auto()  # on an appliance that can switch itself off


@dataclass(frozen=True)
class Phrase:
    topic: Topic
    pattern: Pattern
    build: Callable[..., rq.Request]  # takes the pattern's named slots as keywords
    fixed: rq.Request | None = None  # what it always means, if it has no named slot

    @property
    def wording(self) -> Words:
        return next(iter(self.pattern[0].meanings)).capitalize()


_HIGHEST_COUNT_SAID = 200
PLEASE = perhaps("please")
ARTICLE = perhaps("the", "a", "an", "your")
MINE = replace(
    perhaps("i have", "i've got", "mine is"),
    lookup=("its", "it is", "mines", "i got", "i have got").__contains__,
)
TYPED_COMMANDS = ("quit", "exit", "wait", "show", "me")  # these are no phrase of any grammar
LOUDER, QUIETER = ("louder", "speak up", "turn it up"), ("quieter", "turn it down")
NO_SPEAKER = msg("I have no speaker.")
SHUT_DOWN = ("shut down",)
SHALL_I_SHUT_DOWN = "Shall I switch myself off"
SHUT_DOWN_QUESTION = msg("Shall I switch myself off?")
CANNOT_SHUT_DOWN = msg("I cannot switch this computer off. Only an installed appliance can.")


def named(field: str, names: Mapping[str, Iterable[str]]) -> Slot:
    """A slot filled by any name of a thing, meaning the thing's main name."""
    meanings = {wording: main for main, each in names.items() for wording in wordings(each)}
    return Slot(meanings, field, from_deck=True)


def player_slot(players: Iterable[str], field: str = "player", suffix: str = "") -> Slot:
    return named(field, {player: [player + suffix] for player in players})


def owner_slot(players: Iterable[str], field: str = "player") -> Slot:
    """A player's name where the wrong one would cost somebody a guess or a turn."""
    return replace(player_slot(players, field), costly=True)


def taking_a_figure(build: Callable[..., rq.Request]) -> Callable[..., rq.Request]:
    """Gives `build` the amount as its `value`, and the `figure` too if there is more to it."""

    def built(value: Figure | float | None, **rest: object) -> rq.Request:
        if not isinstance(value, Figure):
            return build(value=value, **rest)
        bare = value == Figure(value.amount, written=value.written)
        return build(value=value.amount, figure=None if bare else value, **rest)

    return built


def unless_vague(fitting: tuple[str, ...], move: mv.Guess | mv.Ask) -> rq.Request:
    return move if len(fitting) == 1 else rq.Vague(fitting, move)


def guess(fitting: tuple[str, ...], player: str | None = None) -> rq.Request:
    return unless_vague(fitting, mv.Guess(fitting[0], player))


def only_card(fitting: tuple[str, ...]) -> str:
    if len(fitting) > 1:
        raise rq.Ambiguous(which_one(fitting))
    return fitting[0]


def unit_wordings(category: Category) -> list[str]:
    units = [
        str(unit_in_words(category.unit, 1)),
        str(unit_in_words(category.unit, 2)),
        category.unit,
    ]
    return wordings([*units, f"out of {category.out_of}" if category.out_of else ""])


def figure_phrases(deck: Deck, players: tuple[str, ...]) -> Iterator[Phrase]:
    units = perhaps(
        "cards", *(unit for category in deck.categories for unit in unit_wordings(category))
    )
    figure = taking_a_figure(rq.BareFigure)
    likely, _ = units_for(category for category in deck.categories if category.unit)
    number = Slot({}, "value", any_number=True, any_figure=True, units=(likely, frozenset()))
    yield Phrase(Topic.FIGURE, (MINE, number, units), figure)
    yield Phrase(Topic.FIGURE, (player_slot(players), one_of("has"), number, units), figure)
    yield how_to(Topic.FIGURE, "Say or type the number.", "enter the number")
    counted = player_slot(players, suffix="'s"), counting_slot("count")
    yield how_to(Topic.FIGURE, "Say: {player} has, and the number.", "change", *counted)


def simple(topic: Topic, request: rq.Request, *ways: str) -> Phrase:
    return Phrase(topic, (one_of(*ways), PLEASE), lambda: request, request)


def counting_slot(field: str, suffix: str = "") -> Slot:
    """A small whole number, such as that of a round."""
    ways = ((f"{way}{suffix}", n) for n in range(_HIGHEST_COUNT_SAID) for way in (n, in_words(n)))
    return Slot({" ".join(words(way)): n for way, n in ways}, field)


def how_to(topic: Topic, advice: str, *parts: str | Slot) -> Phrase:
    """The words on a button that goes on to ask for more. They bring the way to give it."""
    # A slot for each word keeps these rare phrases out of Whisper's short prompt.
    pattern = tuple(
        slot
        for part in parts
        for slot in (map(one_of, part.split()) if isinstance(part, str) else [part])
    )
    return Phrase(
        topic,
        pattern,
        lambda **named: rq.Query(
            "help", subject=advice.format(**named), advice=advice.format(**named)
        ),
    )


def reassigning() -> Phrase:
    advice = "Say: that was, and whose it was."
    return how_to(Topic.ALWAYS, advice, "that was someone else's card")


def table_phrases(players: tuple[str, ...]) -> Iterator[Phrase]:
    always = partial(simple, Topic.ALWAYS)
    yield always(rq.Undo(), "undo", "undo that")
    steps = Slot({w: n for n in range(2, 6) for w in (str(n), in_words(n))}, "steps")
    yield Phrase(Topic.ALWAYS, (one_of("undo"), steps, perhaps("steps")), rq.Undo)
    yield always(rq.UndoRound(), "undo round", "undo the round", "undo that round")
    yield always(
        rq.Query("score"), "score", "what's the score", "what is the score", "say the score"
    )
    yield always(
        rq.Query("time"),
        "time",
        "time left",
        "how much time is left",
        "how long is left",
        "say the time",
    )
    yield always(rq.Query("turn"), "whose turn", "whose turn is it", "whose go is it")
    yield always(rq.Query("repeat"), "repeat", "repeat that", "say that again")
    yield always(rq.Query("help"), "help", "what can i say")
    yield always(mv.EndGame(), "end game", "end the game")
    yield always(rq.TurnVolume(louder=True), *LOUDER)
    yield always(rq.TurnVolume(louder=False), *QUIETER)
    yield simple(Topic.TYPED, rq.TurnVolume(louder=True), "volume up")
    yield simple(Topic.TYPED, rq.TurnVolume(louder=False), "volume down", "softer")
    yield simple(Topic.POWER, rq.ShutDown(), *SHUT_DOWN)
    yield simple(Topic.TYPED, rq.ShutDown(), "shutdown", "power off")
    yield simple(Topic.AGAIN, rq.PlayAgain(), "play again", "another game")
    yield simple(Topic.RESUME, rq.Resume(), "resume", "resume the game", "carry on", "continue")
    yield simple(Topic.INTERVENE, rq.Pause(), "pause", "pause the game")
    yield simple(Topic.INTERVENE, mv.Skip(), "skip", "skip round", "skip this round")
    yield simple(Topic.INTERVENE, rq.StartRecount(), "recount")
    yield simple(Topic.RESUME, rq.StartRecount(), "recount")
    yield Phrase(Topic.INTERVENE, (player_slot(players), one_of("leaves", "is leaving")), mv.Leave)
    yield how_to(Topic.INTERVENE, "Say their name, then: is leaving.", "someone is leaving")
    owner = player_slot(players, suffix="'s")
    yield Phrase(Topic.MEND, (one_of("that was", "that's"), owner, perhaps("card")), mv.Reassign)
    yield simple(Topic.ALLOW, rq.Allow(), "allow it")
    yield simple(Topic.ANSWER, rq.Answer(True), "yes", "yeah")
    yield simple(Topic.ANSWER, rq.Answer(False), "no", "cancel")
    who = (perhaps("it was", "that was"), owner_slot(players), perhaps("did"))
    yield Phrase(Topic.WHO, who, rq.Who)


class Phrases(ABC):
    """One game's own phrases. They name every card, held or not."""

    # A move stays audible when it is not due, so that it is refused rather than misheard.
    topics_when: ClassVar[Mapping[Due, set[Topic]]] = {Due.MOVE: {Topic.MOVE}}
    cards_named_when: ClassVar[tuple[Due, ...]] = ()  # if there is no camera

    def __init__(self, deck: Deck, players: tuple[str, ...], language: Language = ENGLISH) -> None:
        self.language = language
        self.deck, self.players, self.cards = deck, players, CardNames(deck)

    @abstractmethod
    def own(self) -> Iterator[Phrase]: ...

    def buttons(self) -> Iterator[Phrase]:
        """The words on its page's buttons, where no other phrase has them."""
        yield from ()

    def advice(self) -> Mapping[Topic, Words]:
        """What "more help" says about each topic. "Help" gives that of the one that is due."""
        last = self.players[-1]
        return {
            Topic.CARD: "Say or type the name of each card.",
            Topic.MEND: f"If I gave a card to the wrong player, say: that was {last}'s.",
            Topic.ALLOW: "Say allow it to accept that card.",
            Topic.ANSWER: "Answer my question, or say cancel.",
            Topic.INTERVENE: f"If you are stuck, say pause, skip, recount, or {last} leaves.",
            Topic.RESUME: "Say resume to play on.",
            Topic.ALWAYS: "You can always say undo, score, time, whose turn, repeat, or end game. "
            "Ask who is winning, or how do you play. "
            + "Say tell me about, and a card. " * (not self.deck.unlisted)
            + "Choose quiet mode, lively mode or teach mode. Say louder or quieter.",
            Topic.POWER: "To switch me off, say shut down.",
        }

    def brief_advice(self) -> Mapping[Topic, Words]:
        """For when the advice itself would take too long."""
        return {}

    def card_slot(self) -> Slot:
        """For a guess or an ask, where a vague name earns "which one?"."""
        meanings = {**self.cards.vague_meanings, **self.cards.meanings}
        return Slot(meanings, "fitting", from_deck=True, costly=True, lookup=self.cards.fitting)

    def naming(self) -> Phrase:
        """A card's name stands in for showing it."""
        card = Slot(self.cards.meanings, "fitting", from_deck=True, lookup=self.cards.fitting)
        pattern = (perhaps("i have", "i've got"), perhaps("the"), card)
        return Phrase(Topic.CARD, pattern, lambda fitting: mv.Show((only_card(fitting),)))
