"""What is agreed before a game starts."""

import hashlib
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, Literal

from companion.base.errors import BadInput
from companion.base.messages import Words, did_you_mean, listed, msg, sentences
from companion.base.text import key
from companion.decks.model import with_tuples

Role = Literal["player", "dealer", "computer", "team member"]

_STORED_VERSION = "edition"  # the key of `rules_version` in journals
LONGEST_NAME = 30
USUAL_SECONDS = 600.0  # of a game whose players were not asked
LONGEST_WAIT = 24 * 60 * 60
LEVELS = {
    "easy": msg("mostly guesses"),
    "fair": msg("picks its card's best category"),
    "sharp": msg("also remembers where the cards went"),
}


class Unplayable(BadInput):
    """A set-up that cannot be played. Its `cause` can be said alone, as a cure may name flags."""

    def __init__(self, cause: Words, cure: Words = "", *, in_full: Words = "") -> None:
        super().__init__(in_full or sentences(cause, cure))
        self.cause = cause


@dataclass(frozen=True)
class Setup:
    game: str
    players: tuple[str, ...]
    dealer: str
    seconds: float | None = None
    turn_seconds: float | None = None
    open_stage: bool = False
    teams: tuple[str, ...] = ()  # each is its players' names, joined by +
    honour: bool = False
    rounds: int | None = None
    shuffle: int | None = None  # set when the referee draws the cards itself; a secret
    extras: tuple[tuple[str, int], ...] = ()  # options that have no field above
    rules_version: int = 5  # a saved game keeps its own, so that its verdicts stand
    computers: tuple[str, ...] = ()  # the seats that the referee plays
    level: str = "fair"
    language: str = "en"  # that the table speaks and hears

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Setup":
        stored = with_tuples(record)
        return cls(rules_version=stored.pop(_STORED_VERSION, 1), **stored)

    def record(self) -> dict[str, Any]:
        stored = asdict(self)
        stored[_STORED_VERSION] = stored.pop("rules_version")
        return stored

    def option(self, name: str) -> int | None:
        return getattr(self, name) if name in _FIELDS else dict(self.extras).get(name)

    def with_options(self, options: Mapping[str, int | None]) -> "Setup":
        own: dict[str, Any] = {name: options[name] for name in options.keys() & _FIELDS}
        extras = {**dict(self.extras), **{n: v for n, v in options.items() if n not in own}}
        return replace(self, **own, extras=tuple((n, v) for n, v in sorted(extras.items()) if v))

    def place_in_shuffle(self, card: str) -> bytes:
        """An order that the seed alone fixes, in every version of Python."""
        return hashlib.sha256(f"{self.shuffle}:{card}".encode()).digest()

    def members(self, team: str) -> tuple[str, ...]:
        return tuple(
            find_player(name.strip(), self.players, "team member") for name in team.split("+")
        )

    def without(self, gone: Collection[str]) -> "Setup":
        """The set-up of another game, which may now have too few players."""
        staying = tuple(player for player in self.players if player not in gone)
        if not staying or staying == self.players:
            return self
        teams = ("+".join(p for p in self.members(team) if p in staying) for team in self.teams)
        return replace(
            self,
            players=staying,
            dealer=next(player for player in self.seats_from(self.dealer) if player in staying),
            teams=tuple(filter(None, teams)),
            computers=tuple(player for player in self.computers if player in staying),
        )

    def seats_from(self, player: str) -> tuple[str, ...]:
        """Everyone, clockwise, starting with `player`."""
        seat = self.players.index(player)
        return self.players[seat:] + self.players[:seat]

    def seats_after(self, player: str) -> tuple[str, ...]:
        """Everyone, clockwise, starting on the left of `player` and ending with them."""
        return (*self.seats_from(player)[1:], player)

    def left_over(self, cards: int) -> int:
        """How many start in the centre."""
        return cards % len(self.players) if self.option("equal_deal") else 0

    def dealt(self, cards: int) -> dict[str, int]:
        """How many each player is dealt, in the order that the players were named."""
        each, extra = divmod(cards - self.left_over(cards), len(self.players))
        dealt_one_more = self.seats_after(self.dealer)[:extra]
        return {player: each + (player in dealt_one_more) for player in self.players}


_FIELDS = {each.name for each in fields(Setup)}


def alternating_teams(players: tuple[str, ...], teams: int = 2) -> tuple[str, ...]:
    return tuple("+".join(players[first::teams]) for first in range(teams))


def check_players(players: tuple[str, ...], *, alone_allowed: bool = False) -> None:
    if len(players) < (1 if alone_allowed else 2):
        cure = msg("Separate names with commas: Asha,Ben. One of them can be the --computer.")
        raise Unplayable(msg("A game needs at least two players."), cure)
    for player in players:
        if fault := _fault_in(player, players):
            raise BadInput(fault)


def _fault_in(player: str, players: tuple[str, ...]) -> Words | None:
    name, most = repr(player), LONGEST_NAME
    if not key(player):
        return msg("The name {name} has no letter or digit. Choose one that is said.", name=name)
    if len(player) > most:
        return msg("The name {name} is over {most} characters. Shorten it.", name=name, most=most)
    if ":" in player or "+" in player:
        return msg("The name {name} holds a : or +, which mark speakers and teams.", name=name)
    twice = msg("The name {name} is given twice. Give each player a different name.", name=player)
    return twice if list(map(key, players)).count(key(player)) > 1 else None


def find_player(name: str, players: tuple[str, ...], role: Role) -> str:
    for player in players:
        if key(player) == key(name):
            return player
    stranger = {
        "player": msg("The player {name} is not one of the players.", name=repr(name)),
        "dealer": msg("The dealer {name} is not one of the players.", name=repr(name)),
        "computer": msg("The computer {name} is not one of the players.", name=repr(name)),
        "team member": msg("The team member {name} is not one of the players.", name=repr(name)),
    }
    hint = did_you_mean(name, players) or msg("Choose {players}.", players=listed(players, "or"))
    raise BadInput(sentences(stranger[role], hint))
