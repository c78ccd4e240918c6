"""The state of a game of Classic or Trump, and what can be read from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from companion.base.messages import msg
from companion.decks.figures import Figure
from companion.decks.model import Rival
from companion.games.events import Play
from companion.games.game import Figures, Place, Refusal
from companion.games.trumps.corrections import Correctable
from companion.games.trumps.piles import Piles


@dataclass(frozen=True)
class LaidCard:
    """A card that is down in this round, and that the referee knows."""

    player: str
    name: str
    allowed: bool = False  # although it could not be on top


@dataclass(frozen=True, kw_only=True)
class Position(Correctable):
    """The piles, the round under way, and whatever figures the players have supplied."""

    piles: Piles  # as at the start of the round: a card shown still counts for its owner
    caller: str
    taught: Figures = field(default_factory=dict)  # in place of the deck's own
    unconfirmed: frozenset[Place] = frozenset()  # of those: the deck waits for a yes to them
    checked: frozenset[Place] = frozenset()  # figures that the deck has as unchecked
    just_said: frozenset[Place] = frozenset()  # by the last verdict, so checked if that stands
    pack_is_larger: bool = False  # than the deck, so the order of the piles cannot be known
    # Of a pack that is learnt as it is played.
    dealt: Mapping[str, int] = field(default_factory=dict)  # as far as is known, until a recount
    dropped: Mapping[str, int] = field(default_factory=dict)  # of those, as it seemed smaller
    stray_in: int = 0  # the last round with a new card that no size of pack explains
    called: frozenset[str] = frozenset()  # categories, which a new reading then leaves in place
    missed: frozenset[str] = frozenset()  # of those, the ones that the players had to name
    heard: frozenset[Place] = frozenset()  # figures that were unread until they were read out
    directed: frozenset[str] = frozenset()  # those whose direction the players have given
    # The true order of the cards dealt, if the referee holds them. `piles` is what a watcher knows.
    unplayed: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    # Of the round under way.
    category: str | None = None
    shown: tuple[LaidCard, ...] = ()
    claims: Mapping[str, float] = field(default_factory=dict)  # values read out, not yet checked
    nameless: tuple[str, ...] = ()  # players with a card down that the deck does not list
    aloud: Mapping[str, Play] = field(default_factory=dict)  # those cards, as their values count
    said: Mapping[str, Figure] = field(default_factory=dict)  # and as they were given, in order
    asked_again: frozenset[str] = frozenset()  # for a figure's unit
    left_unsaid: bool = False  # the players named the winner before every value was given

    @property
    def referee_deals(self) -> bool:
        return bool(self.unplayed)

    @property
    def learns(self) -> bool:
        return self.deck.by_picture and self.setup.rules_version > 4

    @property
    def holders(self) -> tuple[str, ...]:
        """Those who have cards, clockwise from the caller."""
        return tuple(each for each in self.setup.seats_from(self.caller) if self.piles.held[each])

    @property
    def down(self) -> tuple[str, ...]:
        """Those who have played a card in this round."""
        return (*(card.player for card in self.shown), *self.nameless)

    @property
    def awaiting(self) -> tuple[str, ...]:
        down = self.down
        return tuple(player for player in self.holders if player not in down)

    def card_of(self, player: str) -> str | None:
        return next((card.name for card in self.shown if card.player == player), None)

    def place_of(self, player: str) -> Place | None:
        """The card that a player has down, with the round's category."""
        name = self.card_of(player)
        return (name, self.category) if name and self.category else None

    def rivals_of(self, player: str) -> tuple[Rival, ...] | None:
        """The readings of a player's figure in this round, if it is read but unchecked."""
        place = self.place_of(player)
        if not place or any(place in each for each in (self.taught, self.checked, self.just_said)):
            return None
        card, label = self.deck.card(place[0]), place[1]
        return None if label in card.unread else card.unchecked.get(label)

    def piles_with_shown(self) -> Piles:
        """The piles with this round's cards moved to the centre."""
        piles = self.piles
        for card in self.shown:
            piles = piles.seen_on_top(card.player, card.name).played(card.player, card.name)
        for player in filter(self.nameless.count, self.holders):
            piles = piles.played(player, None)
        return piles

    def cleared(self) -> Self:
        """The position with no card down."""
        return replace(
            self,
            shown=(),
            claims={},
            nameless=(),
            aloud={},
            said={},
            asked_again=frozenset(),
            left_unsaid=False,
        )

    def check_playing(self, player: str) -> None:
        if not self.piles.held[player]:
            raise Refusal(msg("{player} is out of the game.", player=player))

    def call_first(self) -> Refusal:
        return Refusal(msg("{player}, call a category first.", player=self.caller))

    def whose_value(self) -> Refusal:
        return Refusal(msg("Say whose value it is, as in: {player} has five.", player=self.caller))


P = TypeVar("P", bound=Position)
