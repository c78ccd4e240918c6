"""A new game as people choose it, whether by flags, questions, the page or the appliance."""

import secrets
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace

from companion.base.errors import BadInput
from companion.base.language import Language, find_language, languages
from companion.base.messages import Words, listed, msg, sentences
from companion.base.text import key
from companion.decks.model import Deck
from companion.games.catalogue import SPECS, cards_dealt, deal, every_option, spec_named
from companion.games.game import card_count
from companion.games.phrases import Phrase, Topic
from companion.games.setup import LEVELS, Setup, alternating_teams, check_players, find_player
from companion.games.table_phrases import commands
from companion.language.grammar import fits
from companion.language.templates import with_english
from companion.language.typed_lines import typed_ways

_NO_DECK = Deck("", "", "", (), ())
_COMPUTERS = ("Robo", "Gizmo", "Widget", "Sprocket", *(f"Robo {n}" for n in range(2, 30)))


@dataclass(frozen=True)
class Choices:
    """What was chosen for a new game. What is left out takes its default."""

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
    language: str = Setup.language  # its code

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
            language=find_language(setup.language).code,
        )

    def with_the_computer(self) -> "Choices":
        """These choices, with the computer in a seat of its own after the others."""
        name = computer_name(self.players)
        return replace(self, players=(*self.players, name), computers=(*self.computers, name))

    def setup(self) -> Setup:
        spec = spec_named(self.game)
        options = {name: value for name, value in self.options.items() if value}
        seeded = any(each.seeded and each.name in options for each in spec.options)
        if self.level and not (self.computers and self.level in LEVELS):
            levels = listed(LEVELS, "or")
            raise BadInput(msg("A level is {levels}, and needs a --computer.", levels=levels))
        if self.language not in (known := languages()):
            code, codes = repr(self.language), listed(known, "or")
            raise BadInput(
                msg("There is no language {code}. Choose {codes}.", code=code, codes=codes)
            )
        if seeded or "shuffle" in options:
            options["shuffle"] = self.seed or 1 + secrets.randbelow(10**9)
        elif len(self.players) == 1 and spec.fewest_players == 1:
            names = {"game": spec.title, "flag": every_option()["shuffle"].as_typed}
            raise BadInput(msg("{game} needs at least two players, or else {flag}.", **names))
        check_players(self.players, alone_allowed="shuffle" in options)
        _check_none_is_a_command(self.players, known[self.language])
        return Setup(
            game=self.game,
            players=self.players,
            dealer=find_player(self.dealer or self.players[-1], self.players, "dealer"),
            seconds=self.seconds,
            turn_seconds=self.turn_seconds,
            teams=self.teams or (alternating_teams(self.players) if spec.in_teams else ()),
            computers=tuple({find_player(n, self.players, "computer"): 0 for n in self.computers}),
            level=self.level or Setup.level,
            language=self.language,
        ).with_options(options)

    def tried_with(self, deck: Deck) -> Setup:
        """The set-up, which is sure to start."""
        deal(deck, setup := self.setup())
        return setup


def computer_name(players: tuple[str, ...]) -> str:
    return next(each for each in _COMPUTERS if key(each) not in map(key, players))


def how_to_deal(deck: Deck, setup: Setup) -> Words:
    if setup.shuffle is not None:
        return msg("No cards are needed. The referee draws them.")
    dealer, cards = setup.dealer, cards_dealt(setup.game, deck)
    # Translators: it stands before a colon, where a person has to deal for the computer.
    who = msg("For {dealer}", dealer=dealer) if dealer in setup.computers else dealer
    names = {"dealer": who, "first": setup.seats_after(dealer)[0]}
    if deck.is_new and not setup.left_over(cards):
        return msg(
            "{dealer}: take out any title or rule cards, shuffle, and deal the rest one at a time, "
            "starting with {first}.",
            **names,
        )
    if not (spare := setup.left_over(cards)):
        names["cards"] = card_count(cards)
        return msg(
            "{dealer}: shuffle, and deal all {cards} one at a time, starting with {first}.", **names
        )
    names["cards"] = card_count(cards // len(setup.players))
    return sentences(
        msg(
            "{dealer}: shuffle, and deal {cards} each, one at a time, starting with {first}.",
            **names,
        ),
        msg("Put the last {cards} in the centre.", cards=card_count(spare)),
    )


def _check_none_is_a_command(players: tuple[str, ...], language: Language) -> None:
    """Refuses a name that is a command in any game, since the same players go on to others."""
    grammar = tuple(
        p.pattern for each in with_english(language) for p in _fixed_phrases(players, each)
    )
    reserved = set(map(key, typed_ways("reserved", language)))
    for player in players:
        if key(player) in reserved or fits(grammar, player):
            raise BadInput(
                msg(
                    "A player cannot be called {player}, which the referee takes as a command. "
                    "Choose another name.",
                    player=player,
                )
            )


def _fixed_phrases(players: tuple[str, ...], language: Language) -> Iterator[Phrase]:
    variants = (each for spec in SPECS.values() for each in (spec, spec.bought_pack) if each)
    games = [
        kind.in_language(language, _NO_DECK, players) for kind in {v.phrases for v in variants}
    ]
    for phrase in (*commands(games[0]), *(phrase for game in games for phrase in game.own())):
        if phrase.topic is not Topic.WHO and not any(slot.any_number for slot in phrase.pattern):
            yield phrase


def played_again(deck: Deck, setup: Setup, gone: Collection[str]) -> Setup:
    """The next set-up: the deal passes left, the shuffle is new, and those who left stay out."""
    passed = replace(setup, dealer=setup.seats_after(setup.dealer)[0])
    try:
        return Choices.as_in(passed.without(gone)).tried_with(deck)
    except BadInput as error:
        if not (leavers := listed(player for player in setup.players if player in gone)):
            raise
        too_few = msg("Without {players}, there are too few to play again.", players=leavers)
        raise BadInput(too_few) from error
