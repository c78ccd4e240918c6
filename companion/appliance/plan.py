"""A game as far as it has been chosen, and the question that comes next."""

import secrets
from dataclasses import dataclass, replace
from pathlib import Path

from companion.base.text import listed
from companion.decks.model import Deck
from companion.games.catalogue import GAMES
from companion.games.setup import Setup, alternating_teams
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

    @classmethod
    def as_before(cls, deck: Deck, folder: Path | None, setup: Setup) -> "Plan":
        return cls(deck, folder, setup.game, setup.players, False, setup.seconds, True, setup)

    @property
    def complete(self) -> bool:
        return all((self.deck, self.game, self.players, self.time_chosen)) and not self.seating

    def with_player(self, player: str) -> "Plan":
        seated = self.players if self.seating else ()
        return replace(self, players=tuple(dict.fromkeys((*seated, player))), seating=True)

    def setup(self, *, camera: bool) -> Setup:
        """With no camera, the games with secrets take the forms that need none."""
        setup = Setup(self.game, self.players, self.players[-1])
        if self.last and (self.last.game, self.last.players) == (self.game, self.players):
            setup = self.last
        bought = bool(self.deck and self.deck.unlisted)
        if self.game == "hissteria":
            teams = setup.teams or alternating_teams(self.players)
            setup = replace(setup, teams=teams, honour=setup.honour or not camera)
        if self.game == "guess":
            i_draw = not bought and (setup.shuffle or not camera or len(self.players) == 1)
            setup = replace(setup, shuffle=1 + secrets.randbelow(10**9) if i_draw else None)
        return replace(setup, seconds=self.seconds, open_stage=setup.open_stage and not bought)

    def question(self, *, camera: bool, deck_titles: list[str]) -> str:
        """None ends on the word that answers it, or a quick answer would pass for its echo."""
        if self.seating:
            return "Who is next?" if len(self.players) < 2 else "Who is next? Or is that everyone?"
        if not self.deck:
            by_name = f"I have {listed(deck_titles)}. Which will you play with?"
            return "Show me any card, or name a deck." if camera else by_name
        if not self.game:
            titles = [game.title for game in GAMES.values() if not game.lacks(self.deck)]
            return f"You can play {listed(titles, 'or')}. Which game will it be?"
        if not self.players:
            return "How many players? Or give me a colour for each, going clockwise."
        if not self.time_chosen:
            return "Give me some minutes, or no limit. How long will you play?"
        setup = self.setup(camera=camera)
        sides = " against ".join(listed(setup.members(team)) for team in setup.teams)
        limit = spoken_duration(self.seconds) if self.seconds else "No time limit"
        deal = "I draw the cards" if setup.shuffle else f"{setup.dealer}, deal all the cards"
        return (
            f"{GAMES[self.game].title} with {self.deck.title}, {sides or listed(self.players)}. "
            f"{limit}. {deal}. Shall we begin?"
        )
