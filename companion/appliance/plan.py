"""A game as far as it has been chosen, and the question that comes next."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.text import listed
from companion.decks.model import Deck
from companion.games.catalogue import SPECS, deal, games_for, spec_for
from companion.games.choices import Choices
from companion.games.setup import Setup, alternating_teams
from companion.games.spec import GameSpec
from companion.language.numbers import spoken_duration


@dataclass(frozen=True)
class Plan:
    deck: Deck | None = None
    folder: Path | None = None
    game: str = ""
    players: tuple[str, ...] = ()
    seating: bool = False  # more players may follow
    seconds: float | None = None
    time_chosen: bool = False
    last: Setup | None = None  # its teams and options hold for the same game and players
    options: Mapping[str, int] = field(default_factory=dict)  # as said: 0 is off
    turn_seconds: int | None = None  # likewise
    teams: int = 0
    dealer: str = ""
    computer: bool | None = None  # whether it has been asked to join, or to leave
    level: str = ""
    headings: tuple[str, ...] | None = None  # of a bought pack, while they are being named

    @classmethod
    def as_before(cls, deck: Deck, folder: Path | None, setup: Setup) -> "Plan":
        return cls(deck, folder, setup.game, setup.players, False, setup.seconds, True, setup)

    @property
    def complete(self) -> bool:
        chosen = all((self.deck, self.game, self.players, self.time_chosen))
        return chosen and not self.seating and self.headings is None

    @property
    def spec(self) -> GameSpec:
        return spec_for(self.game, self.deck) if self.deck else SPECS[self.game]

    def with_player(self, player: str) -> "Plan":
        seated = self.players if self.seating else ()
        return replace(self, players=tuple(dict.fromkeys((*seated, player))), seating=True)

    def setup(self, *, camera: bool) -> Setup:
        """With no camera, the games with secrets take the forms that need none."""
        before = Choices(self.game, self.players)
        if self.last and (self.last.game, self.last.players) == (self.game, self.players):
            before = Choices.as_in(self.last)
        before = self._with_or_without_the_computer(before)
        options = {
            each.name: {**before.options, **self.options}.get(each.name)
            or (each.needs_no_camera and not camera)
            or (each.shuffles and len(before.players) == 1)
            for each in self.spec.options
        }
        in_teams = self.teams and self.spec.in_teams
        turn_seconds = before.turn_seconds if self.turn_seconds is None else self.turn_seconds
        return replace(
            before,
            level=(self.level or before.level) if before.computers else None,
            dealer=self.dealer if self.dealer in self.players else before.dealer,
            seconds=self.seconds,
            turn_seconds=turn_seconds or None,
            teams=alternating_teams(self.players, self.teams) if in_teams else before.teams,
            options=options,
        ).setup()

    def _with_or_without_the_computer(self, choices: Choices) -> Choices:
        known = self.last.computers if self.last else ()
        people = tuple(player for player in choices.players if player not in known)
        if not self.spec.opponent or self.computer is False:
            dealer = choices.dealer if choices.dealer in people else None
            return replace(choices, players=people, dealer=dealer, computers=())
        choices = replace(choices, computers=tuple(p for p in choices.players if p in known))
        joins = not choices.computers and (self.computer or len(people) == 1)
        return replace(choices.with_the_computer(), dealer=None) if joins else choices

    def playable(self, *, camera: bool) -> tuple["Plan", str]:
        """The plan, less whatever in it cannot be played, and why not."""
        if self.deck and self.game and not suits(self.game, self.deck):
            objection = f"{SPECS[self.game].title} cannot be played with {self.deck.title}."
            return replace(self, game=""), objection
        if self.deck and self.game and self.players and not self.seating:
            try:
                deal(self.deck, self.setup(camera=camera))
            except BadInput as error:
                cause = re.split(r"\. |, as in", str(error))[0].rstrip(".")  # a cure names flags
                return replace(self, players=(), teams=0), f"{cause}."
        return self, ""

    def examples(self) -> list[str]:
        """Of what else can be chosen."""
        if not self.game:
            return ["new pack", "last pack", "bought pack", "snakes of India"]
        spec = self.spec
        return [
            f"{self.players[0] if self.players else 'Red'} deals",
            f"20 seconds a {spec.turn_name}",
            *("5 " * bool(option.most) + option.spoken[0] for option in spec.options),
            *["add the computer", "sharp computer"] * bool(spec.opponent),
            *["3 teams"] * spec.in_teams,
            *["32 cards"] * (not spec.sees_cards),
        ]

    def question(self, *, camera: bool, deck_titles: list[str]) -> str:
        """None ends on the word that answers it, or a quick answer would pass for its echo."""
        if self.headings is not None:
            first = "Name a heading on its cards, such as speed, or lowest price. Which is first?"
            return "Which is next? Or is that all?" if self.headings else first
        if self.seating:
            return "Who is next?" if len(self.players) < 2 else "Who is next? Or is that everyone?"
        if not self.deck:
            by_name = f"I have {listed(deck_titles)}, or a bought pack. Which will you play with?"
            return (
                "Show me any card, name a deck, or say new pack and I will learn it. Which?"
                if camera
                else by_name
            )
        if not self.game:
            titles = [spec.title for spec in games_for(self.deck)]
            return f"You can play {listed(titles, 'or')}. Which game will it be?"
        if not self.players:
            return "How many players? Or give me a colour for each, going clockwise."
        if not self.time_chosen:
            return "Give me some minutes, or no limit. How long will you play?"
        return f"{self._summary(self.deck, self.setup(camera=camera))}. Shall we begin?"

    def _summary(self, deck: Deck, setup: Setup) -> str:
        spec, turn = self.spec, setup.turn_seconds
        sides = " against ".join(listed(setup.members(team)) for team in setup.teams)
        chosen = ((o, setup.option(o.name)) for o in spec.options if not o.shuffles)
        cards = "the" if spec.sees_cards else len(deck.cards)
        each = f"{len(deck.cards) // len(setup.players)} cards each"
        share = each if setup.left_over(len(deck.cards)) else f"all {cards} cards"
        dealer = "Somebody" if setup.dealer in setup.computers else setup.dealer
        parts = (
            f"{spec.title} with {deck.title}, {sides or listed(setup.players)}",
            setup.computers and f"I play as {listed(setup.computers)}, at level {setup.level}",
            spoken_duration(self.seconds) if self.seconds else "No time limit",
            turn and f"{spoken_duration(turn)} a {spec.turn_name}",
            *(f"{o.title}: {value}" if o.most else o.title for o, value in chosen if value),
            "I draw the cards" if setup.shuffle else f"{dealer}, deal {share}",
        )
        return ". ".join(part for part in parts if part)


def suits(game: str, deck: Deck) -> bool:
    return any(spec.name == game for spec in games_for(deck))
