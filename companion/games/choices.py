"""A new game as people choose it, whether by flags, questions, the page or the appliance."""

import secrets
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace

from companion.base.errors import BadInput
from companion.base.text import counted, key, listed
from companion.decks.model import Deck
from companion.games.catalogue import SPECS, deal, every_option, spec_named
from companion.games.phrases import TYPED_COMMANDS, Phrase, Topic, table_phrases
from companion.games.setup import LEVELS, Setup, alternating_teams, check_players, find_player
from companion.language.grammar import fits

_NO_DECK = Deck("", "", "", (), ())
_COMPUTERS = ("Robo", "Gizmo", "Widget", "Sprocket", *(f"Robo {n}" for n in range(2, 30)))


@dataclass(frozen=True)
class Choices:
    """What is left out takes its default."""

    game: str
    players: tuple[str, ...]
    dealer: str | None = None
    seconds: float | None = None
    turn_seconds: float | None = None
    teams: tuple[str, ...] = ()
    options: Mapping[str, int | None] = field(default_factory=dict)
    seed: int | None = None  # of the referee's shuffle
    computers: tuple[str, ...] = ()
    level: str | None = None

    @classmethod
    def as_in(cls, setup: Setup) -> "Choices":
        options = {name: setup.option(name) for name in every_option()}
        return cls(
            setup.game,
            setup.players,
            setup.dealer,
            setup.seconds,
            setup.turn_seconds,
            setup.teams,
            options,
            computers=setup.computers,
            level=setup.level if setup.computers else None,
        )

    def with_the_computer(self) -> "Choices":
        """In a seat of its own, after the others."""
        name = computer_name(self.players)
        return replace(self, players=(*self.players, name), computers=(*self.computers, name))

    def setup(self) -> Setup:
        spec = spec_named(self.game)
        options = {name: value for name, value in self.options.items() if value}
        seeded = any(each.seeded and each.name in options for each in spec.options)
        if self.level and not (self.computers and self.level in LEVELS):
            raise BadInput(f"A level is {listed(list(LEVELS), 'or')}, and needs a --computer.")
        if seeded or "shuffle" in options:
            options["shuffle"] = self.seed or 1 + secrets.randbelow(10**9)
        elif len(self.players) == 1 and spec.fewest_players == 1:
            alone = every_option()["shuffle"].as_typed
            raise BadInput(f"{spec.title} needs at least two players, or else {alone}.")
        check_players(self.players, alone_allowed="shuffle" in options)
        _check_none_is_a_command(self.players)
        return Setup(
            game=self.game,
            players=self.players,
            dealer=find_player(self.dealer or self.players[-1], self.players, "dealer"),
            seconds=self.seconds,
            turn_seconds=self.turn_seconds,
            teams=self.teams or (alternating_teams(self.players) if spec.in_teams else ()),
            computers=tuple({find_player(n, self.players, "computer"): 0 for n in self.computers}),
            level=self.level or Setup.level,
        ).with_options(options)

    def tried_with(self, deck: Deck) -> Setup:
        """The set-up, which is sure to start."""
        deal(deck, setup := self.setup())
        return setup


def computer_name(players: tuple[str, ...]) -> str:
    return next(each for each in _COMPUTERS if key(each) not in map(key, players))


def how_to_deal(deck: Deck, setup: Setup) -> str:
    if setup.shuffle is not None:
        return "No cards are needed. The referee draws them."
    first, spare = setup.seats_after(setup.dealer)[0], setup.left_over(len(deck.cards))
    cards = f"all {counted(len(deck.cards), 'card')}"
    if spare:
        cards = f"{counted(len(deck.cards) // len(setup.players), 'card')} each,"
    rest = f" Put the last {counted(spare, 'card')} in the centre." * bool(spare)
    who = f"For {setup.dealer}" if setup.dealer in setup.computers else setup.dealer
    return f"{who}: shuffle, and deal {cards} one at a time, starting with {first}.{rest}"


def _check_none_is_a_command(players: tuple[str, ...]) -> None:
    """Of any game, since the same players go on to others."""
    commands = tuple(phrase.pattern for phrase in _fixed_phrases(players))
    for player in players:
        if key(player) in TYPED_COMMANDS or fits(commands, player):
            raise BadInput(
                f"A player cannot be called {player}, which the referee takes as a command. "
                "Choose another name."
            )


def _fixed_phrases(players: tuple[str, ...]) -> Iterator[Phrase]:
    variants = (each for spec in SPECS.values() for each in (spec, spec.bought_pack) if each)
    own = (p for kind in {each.phrases for each in variants} for p in kind(_NO_DECK, players).own())
    for phrase in (*table_phrases(players), *own):
        if phrase.topic is not Topic.WHO and not any(slot.any_number for slot in phrase.pattern):
            yield phrase


def played_again(deck: Deck, setup: Setup, gone: Collection[str]) -> Setup:
    """`once_more`, which is sure to start."""
    try:
        deal(deck, again := once_more(setup, gone))
    except BadInput as error:
        if leavers := [player for player in setup.players if player in gone]:
            raise BadInput(
                f"Without {listed(leavers)}, there are too few to play again."
            ) from error
        raise
    return again


def once_more(setup: Setup, gone: Collection[str] = ()) -> Setup:
    """The deal passes to the left, the referee shuffles anew, and those who left stay out."""
    passed = replace(setup, dealer=setup.seats_after(setup.dealer)[0])
    return Choices.as_in(passed.without(gone)).setup()
