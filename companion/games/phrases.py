"""Topics, and what a game's phrases are made from. Their words are in each language's folder."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache, cached_property
from typing import Any, ClassVar, Self

from companion.base.language import ENGLISH, Language
from companion.base.messages import Message, Wording, Words, msg, sentences
from companion.base.text import words
from companion.decks.figures import Figure
from companion.decks.model import Category, Deck
from companion.games import moves as mv
from companion.games import requests as rq
from companion.games.game import Due
from companion.language.grammar import Pattern, Slot, one_of, perhaps
from companion.language.likely_units import units_for
from companion.language.names import CardNames, which_one, wordings
from companion.language.numbers import in_words, unit_name
from companion.language.patterns import Patterns
from companion.language.templates import first_way

_HIGHEST_COUNT_SAID = 200
NO_SPEAKER = msg("I have no speaker.")
SHUT_DOWN_QUESTION = msg("Shall I switch myself off?")
CANNOT_SHUT_DOWN = msg("I cannot switch this computer off. Only an installed appliance can.")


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
    """A sentence that players may say, and the request that it makes."""

    topic: Topic
    pattern: Pattern
    build: Callable[..., rq.Request]  # takes the pattern's named slots as keywords
    fixed: rq.Request | None = None  # what it always means, if it has no named slot
    name: str = ""  # in phrases.toml, unless it comes from a game added through the API

    @property
    def wording(self) -> Words:
        """The label of a button for a fixed phrase."""
        if not self.name:
            return next(iter(self.pattern[0].meanings)).capitalize()
        return Message(_label, self.name)


def _label(word: Wording, name: str) -> str:
    way = word(first_way("phrases", f"phrases.{name}"))
    return way[:1].upper() + way[1:]


def simple(topic: Topic, request: rq.Request, *ways: str) -> Phrase:
    """A phrase with no blanks, for a game that gives its own words."""
    return Phrase(topic, (one_of(*ways), perhaps("please")), lambda: request, request)


def named(field: str, names: Mapping[str, Iterable[str]], language: Language = ENGLISH) -> Slot:
    """A slot filled by any name of a thing, meaning the thing's main name."""
    meanings = {way: main for main, each in names.items() for way in wordings(each, language)}
    return Slot(meanings, field, from_deck=True)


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


class Phrases(ABC):
    """One game's own phrases. They name every card, held or not.

    Sentences that begin with the very same slots share a path in a recogniser. Hearing's judge was
    fitted on these paths, so sharing a slot more or less widely is a change to measure.
    """

    # A move stays audible when it is not due, so that it is refused rather than misheard.
    topics_when: ClassVar[Mapping[Due, set[Topic]]] = {Due.MOVE: {Topic.MOVE}}
    cards_named_when: ClassVar[tuple[Due, ...]] = ()  # if there is no camera
    language: Language = ENGLISH

    def __init__(self, deck: Deck, players: tuple[str, ...]) -> None:
        self.deck, self.players = deck, players

    @classmethod
    def in_language(cls, language: Language, deck: Deck, players: tuple[str, ...]) -> Self:
        phrases = cls(deck, players)
        phrases.language = language
        return phrases

    @abstractmethod
    def own(self) -> Iterator[Phrase]: ...

    def buttons(self) -> Iterator[Phrase]:
        """The words on its page's buttons, where no other phrase has them."""
        yield from ()

    def loose_call(self, text: str) -> mv.Call | None:
        """Typed words that fit no phrase, as the call of a category that the deck may lack."""
        return None

    def advice(self) -> Mapping[Topic, Words]:
        """What "more help" says about each topic. "Help" gives that of the one that is due."""
        last = self.players[-1]
        # Translators: all advice quotes what players can say, so use the words of phrases.toml.
        commands = msg("You can always say undo, score, time, whose turn, repeat, or end game.")
        return {
            Topic.CARD: msg("Say or type the name of each card."),
            Topic.MEND: msg(
                "If I gave a card to the wrong player, say: that was {player}'s.", player=last
            ),
            Topic.ALLOW: msg("Say allow it to accept that card."),
            Topic.ANSWER: msg("Answer my question, or say cancel."),
            Topic.INTERVENE: msg(
                "If you are stuck, say pause, skip, recount, or {player} leaves.", player=last
            ),
            Topic.RESUME: msg("Say resume to play on."),
            Topic.ALWAYS: sentences(
                commands,
                msg("Ask who is winning, or how do you play."),
                None if self.deck.unlisted else msg("Say tell me about, and a card."),
                msg("Choose quiet mode, lively mode or teach mode. Say louder or quieter."),
            ),
            Topic.POWER: msg("To switch me off, say shut down."),
        }

    def brief_advice(self) -> Mapping[Topic, Words]:
        """The advice to give when the usual would take too long."""
        return {}

    @cached_property
    def cards(self) -> CardNames:
        return CardNames(self.deck, self.language)

    @cached_property
    def _patterns(self) -> Patterns:
        return Patterns(self.language)

    def say(
        self,
        name: str,
        topic: Topic,
        meaning: rq.Request | Callable[..., rq.Request],
        /,
        **slots: Slot | None,
    ) -> Iterator[Phrase]:
        """The sentences of a phrase in phrases.toml, with a slot for each of its blanks."""
        for pattern in self._patterns.of(f"phrases.{name}", slots):
            if callable(meaning):
                yield Phrase(topic, pattern, meaning, name=name)
            else:
                yield Phrase(topic, pattern, lambda: meaning, meaning, name)

    def how_to(
        self, name: str, topic: Topic, advice: Words | Callable[[str], Words], /, **slots: Slot
    ) -> Iterator[Phrase]:
        """The words on a button that goes on to ask for more. They bring the way to give it.

        Advice that names the player is a function of that name.
        """

        def build(player: str = "", **_: Any) -> rq.Request:
            return rq.Query("help", advice=advice(player) if callable(advice) else advice)

        # A slot for each word keeps these rare phrases out of Whisper's short prompt.
        for pattern in self._patterns.of(f"phrases.{name}", slots, word_by_word=True):
            yield Phrase(topic, pattern, build, name=name)

    def ways(self, name: str, /, **blanks: object) -> list[str]:
        """The wordings of an entry of [words]."""
        return self._patterns.ways(f"words.{name}", **blanks)

    def naming(self) -> Phrase:
        """A card's name, standing in for showing it. In a language with several ways, the first."""
        return next(self.namings())

    def namings(self) -> Iterator[Phrase]:
        def shown(fitting: tuple[str, ...]) -> mv.Show:
            return mv.Show((only_card(fitting),))

        return self.say("name_card", Topic.CARD, shown, card=self.exact_card_slot())

    def reassigning(self) -> Iterator[Phrase]:
        return self.how_to("button_reassign", Topic.ALWAYS, msg("Say: that was, and whose it was."))

    def exact_card_slot(self) -> Slot:
        return Slot(self.cards.meanings, "fitting", from_deck=True, lookup=self.cards.fitting)

    def card_slot(self) -> Slot:
        """A card that is guessed or asked for, where a vague name earns "which one?"."""
        meanings = {**self.cards.vague_meanings, **self.cards.meanings}
        return replace(self.exact_card_slot(), meanings=meanings, costly=True)

    def player_slot(self, field: str = "player", *, costly: bool = False) -> Slot:
        """A player's name: costly, where the wrong one would lose somebody a guess or a turn."""
        slot = named(field, {player: [player] for player in self.players}, self.language)
        return replace(slot, costly=costly)

    def owner_slot(self) -> Slot:
        """A player's name as a possessive."""
        names = {player: self.ways("possessive", name=player) for player in self.players}
        return named("player", names, self.language)

    def count_slot(self, field: str, *, possessive: bool = False) -> Slot:
        """A small whole number, such as that of a round."""
        forms = self.ways("possessive") if possessive else ["{name}"]
        return Slot(_counts(self.language, *forms), field)

    def figure_slot(self, listed: Mapping[str, Any], categories: Iterable[Category]) -> Slot:
        """Any figure, with an ear for those that are listed and for the categories' own units."""
        likely, _ = units_for((each for each in categories if each.unit), self.language)
        figure = Slot(listed, "value", any_number=True, any_figure=True, language=self.language)
        return replace(figure, units=(likely, frozenset()))

    def unit_wordings(self, category: Category) -> list[str]:
        units = [unit_name(category.unit, count, self.language) for count in (1, 2)]
        rating = self.ways("out_of", total=category.out_of) if category.out_of else []
        return wordings([*units, category.unit, *rating], self.language)


@cache
def _counts(language: Language, *forms: str) -> dict[str, int]:
    return {
        " ".join(words(form.replace("{name}", way))): count
        for count in range(_HIGHEST_COUNT_SAID)
        for way in (str(count), in_words(count, language=language))
        for form in forms
    }
