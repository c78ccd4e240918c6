"""What players have claimed in honour play, kept until play proves it true or false.

A card's first move in public shows who had held it all along, and so tests every earlier claim.
"""

from dataclasses import dataclass

from companion.games.events import Foul


@dataclass(frozen=True)
class _SetClaim:
    player: str
    set: str
    cards: frozenset[str]  # at least one of these must have been the player's


@dataclass(frozen=True)
class Claims:
    denials: frozenset[tuple[str, str]] = frozenset()  # player and card
    sets: tuple[_SetClaim, ...] = ()

    def denied(self, player: str, card: str) -> "Claims":
        return Claims(self.denials | {(player, card)}, self.sets)

    def held_one_of(self, player: str, set_name: str, cards: frozenset[str]) -> "Claims":
        claim = _SetClaim(player, set_name, cards)
        return self if claim in self.sets else Claims(self.denials, (*self.sets, claim))

    def found(self, card: str, holder: str) -> tuple["Claims", list[Foul]]:
        """What is still open once a card is first seen, and the fouls that this proves."""
        fouls = [Foul(holder, "card_denied", card)] if (holder, card) in self.denials else []
        narrowed = [
            _SetClaim(claim.player, claim.set, claim.cards - {card})
            for claim in self.sets
            if not (claim.player == holder and card in claim.cards)
        ]
        fouls += [
            Foul(claim.player, "set_not_held", claim.set) for claim in narrowed if not claim.cards
        ]
        denials = frozenset(denial for denial in self.denials if denial[1] != card)
        return Claims(denials, tuple(claim for claim in narrowed if claim.cards)), fouls
