"""All that Companion knows of one game. Every way of setting up and playing is built from it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from companion.base.messages import Words
from companion.decks.model import Deck
from companion.games.game import Game, View
from companion.games.moves import Move
from companion.games.narration import GameNarrator
from companion.games.page import Page
from companion.games.phrases import Phrases
from companion.games.setup import Setup
from companion.games.story import Story


@dataclass(frozen=True)
class OptionQuestion:
    """How the terminal asks about a switch. An answer is a flag's word, and what it means."""

    text: Words
    off: tuple[str, Words]
    on: tuple[str, Words]


@dataclass(frozen=True, kw_only=True)
class Option:
    """A switch or, with `most`, a count. The rules read it with `setup.option(name)`."""

    name: str
    title: Words
    about: Words
    # Ways to ask for a switch, or the nouns after a count, if no language's menu.toml has them.
    spoken: tuple[str, ...] = ()
    most: int | None = None
    noun: Words = ""  # a count's title, as it stands inside a sentence
    flag: str = ""  # these two default to the name
    form_field: str = ""
    question: OptionQuestion | None = None  # the terminal then always asks
    flag_takes_answer: bool = False
    needs_no_camera: bool = False  # so the appliance switches it on when it has none
    seeded: bool = False  # the referee deals, from a shuffle of its own
    rules: type[Game] | None = field(default=None, compare=False)  # in place of the game's own

    def __post_init__(self) -> None:
        for each in ("flag", "form_field"):
            object.__setattr__(self, each, getattr(self, each) or self.name)

    @property
    def shuffles(self) -> bool:
        """Whether the referee draws the cards, so none are dealt and one player is enough."""
        return self.name == "shuffle"

    @property
    def as_typed(self) -> str:
        answer = f" {self.question.on[0]}" if self.question and self.flag_takes_answer else ""
        return f"--{self.flag}{answer}"


@dataclass(frozen=True, kw_only=True)
class GameSpec:
    name: str  # in flags and journals, so never changed
    rules: type[Game]  # which give the title, the limits on players and what a deck must have
    phrases: type[Phrases]
    narrator: type[GameNarrator]
    in_brief: Words  # for the rules card
    tagline: Words
    page: type[Page] = Page
    story: type[Story] = Story
    icon: str = "M7 3h10v18H7z"  # an SVG path, 24 units square
    other_names: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()
    in_teams: bool = False
    turn_name: Literal["turn", "clue"] = "turn"  # what a limit per turn applies to
    # A computer seat's move, from its view alone, or None while it has none to make.
    opponent: Callable[[Deck, Setup, View], Move | None] | None = None
    bought_pack: "GameSpec | None" = None  # the game with cards that the referee cannot see
    learnt_pack: "GameSpec | None" = None  # with figures that may be unread or misread
    sees_cards: bool = True
    learns_cards: bool = False  # of a learnt pack, as it meets them
    needs_headings: bool = True  # of a bought pack; otherwise those of Snakes of India serve

    @property
    def title(self) -> Words:
        return self.rules.title

    @property
    def fewest_players(self) -> int:
        return 1 if any(each.shuffles for each in self.options) else self.rules.fewest_players
