"""The referee's record of where the cards are.

A pile is a queue of batches, and the order inside a batch is unknown. Where even the batch is
unknown (cards dealt and never seen, say), the record holds one possible arrangement and lists
those cards together in `doubts`: cards of one doubt may change places freely.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import islice

Batch = tuple[str, ...]


@dataclass(frozen=True)
class Piles:
    held: Mapping[str, tuple[Batch, ...]]
    centre: Batch = ()
    aside: Batch = ()  # out of the game
    doubts: tuple[frozenset[str], ...] = ()

    @classmethod
    def unseen(cls, cards: Iterable[str], counts: Mapping[str, int], centre: int = 0) -> "Piles":
        """Piles of which only the sizes are known. Cards left over are aside."""
        names = tuple(cards)
        source = iter(names)
        held = {player: (tuple(islice(source, n)),) if n else () for player, n in counts.items()}
        return cls(held, tuple(islice(source, centre)), tuple(source), (frozenset(names),))

    @property
    def counts(self) -> dict[str, int]:
        return {player: sum(map(len, pile)) for player, pile in self.held.items()}

    def could_be_on_top(self, player: str, card: str) -> bool:
        return not self._doubt_of(card).isdisjoint(self.held[player][0])

    def candidates(self, player: str) -> frozenset[str]:
        """Every card that could be on top of the player's pile."""
        top = self.held[player][0]
        return frozenset(top).union(*(each for each in self.doubts if not each.isdisjoint(top)))

    def seen_on_top(self, player: str, card: str) -> "Piles":
        """Record that `card` is in the player's top batch, whatever the record said before.

        A card that could not be there changes places with one of the top batch, and since nobody
        knows with which, all of them fall into doubt.
        """
        top = self.held[player][0]
        piles = self if self.could_be_on_top(player, card) else self._doubting((*top, card))
        doubt = piles._doubt_of(card)
        if card not in top:
            piles = piles._swapped(card, next(other for other in top if other in doubt))
        doubts = (each - {card} for each in piles.doubts)
        return replace(piles, doubts=tuple(each for each in doubts if len(each) > 1))

    def played(self, player: str, card: str | None) -> "Piles":
        """Move the player's top card to the centre: `card` if it was seen, else any."""
        top, *rest = self.held[player]
        piles = self if card else self._doubting(top)
        card = card or top[0]
        left = tuple(other for other in top if other != card)
        pile = (left, *rest) if left else tuple(rest)
        return replace(piles, held={**self.held, player: pile}, centre=(*self.centre, card))

    def centre_taken_by(self, player: str) -> "Piles":
        pile = (*self.held[player], self.centre) if self.centre else self.held[player]
        return replace(self, held={**self.held, player: pile}, centre=())

    def without(self, player: str) -> "Piles":
        cards = (card for batch in self.held[player] for card in batch)
        return replace(self, held={**self.held, player: ()}, aside=(*self.aside, *cards))

    def _doubt_of(self, card: str) -> frozenset[str]:
        return next((doubt for doubt in self.doubts if card in doubt), frozenset((card,)))

    def _doubting(self, cards: Batch) -> "Piles":
        merged = frozenset(cards).union(*(d for d in self.doubts if not d.isdisjoint(cards)))
        return replace(self, doubts=(*(d for d in self.doubts if d.isdisjoint(cards)), merged))

    def _swapped(self, one: str, other: str) -> "Piles":
        exchange = {one: other, other: one}

        def swap(batch: Batch) -> Batch:
            return tuple(exchange.get(card, card) for card in batch)

        held = {player: tuple(map(swap, pile)) for player, pile in self.held.items()}
        return replace(self, held=held, centre=swap(self.centre), aside=swap(self.aside))
