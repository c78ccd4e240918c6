"""The referee's record of where the cards are.

A pile is a queue of batches, and the order inside a batch is unknown. Where even the batch is
unknown (cards dealt and never seen, say), the record holds one possible arrangement and lists
those cards together in `doubts`: cards of one doubt may change places freely.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import islice

Batch = tuple[str | None, ...]  # None is a card that was never learnt
Doubted = frozenset[str | None]


@dataclass(frozen=True)
class Piles:
    held: Mapping[str, tuple[Batch, ...]]
    centre: Batch = ()
    aside: Batch = ()  # out of the game
    doubts: tuple[Doubted, ...] = ()

    @classmethod
    def unseen(cls, cards: Iterable[str | None], counts: Mapping[str, int], centre: int) -> "Piles":
        """Piles of which only the sizes are known. Cards left over are aside."""
        names = tuple(cards)
        source = iter(names)
        held = {player: (tuple(islice(source, n)),) if n else () for player, n in counts.items()}
        return cls(held, tuple(islice(source, centre)), tuple(source), (frozenset(names),))

    @property
    def counts(self) -> dict[str, int]:
        return {player: sum(map(len, pile)) for player, pile in self.held.items()}

    def has(self, card: str | None) -> bool:
        batches = (*(batch for pile in self.held.values() for batch in pile), self.centre)
        return card in self.aside or any(card in batch for batch in batches)

    def could_be_on_top(self, player: str, card: str | None) -> bool:
        """Whether it could. A card that the record lacks is one of those never learnt."""
        card = card if self.has(card) else None
        return self.has(card) and not self._doubt_of(card).isdisjoint(self.held[player][0])

    def candidates(self, player: str) -> frozenset[str]:
        """Every card of the deck that could be on top of the player's pile."""
        return frozenset(filter(None, self._alike(self.held[player][0])))

    def seen_on_top(self, player: str, card: str) -> "Piles":
        """Record that `card` is in the player's top batch, whatever the record said before.

        A card that could not be there changes places with one of the top batch, and since nobody
        knows with which, all of them fall into doubt.
        """
        if not self.has(card):
            return self._met(player, card)
        top = self.held[player][0]
        piles = self if self.could_be_on_top(player, card) else self._doubting((*top, card))
        doubt = piles._doubt_of(card)
        if card not in top:
            piles = piles._swapped(player, card, next(other for other in top if other in doubt))
        doubts = (each - {card} for each in piles.doubts)
        return replace(piles, doubts=tuple(each for each in doubts if len(each) > 1))

    def played(self, player: str, card: str | None) -> "Piles":
        """Move the player's top card to the centre: `card` if it was seen, else any."""
        top, *rest = self.held[player]
        piles = self if card else self._doubting(top)
        at = top.index(card) if card else 0
        left = top[:at] + top[at + 1 :]
        pile = (left, *rest) if left else tuple(rest)
        return replace(piles, held={**self.held, player: pile}, centre=(*self.centre, top[at]))

    def centre_taken_by(self, player: str) -> "Piles":
        pile = (*self.held[player], self.centre) if self.centre else self.held[player]
        return replace(self, held={**self.held, player: pile}, centre=())

    def without(self, player: str) -> "Piles":
        cards = (card for batch in self.held[player] for card in batch)
        return replace(self, held={**self.held, player: ()}, aside=(*self.aside, *cards))

    def renamed(self, names: Mapping[str, str]) -> "Piles":
        def anew(batch: Iterable[str | None]) -> Batch:
            return tuple(card and names.get(card, card) for card in batch)

        held = {player: tuple(map(anew, pile)) for player, pile in self.held.items()}
        doubts = tuple(frozenset(anew(doubt)) for doubt in self.doubts)
        return Piles(held, anew(self.centre), anew(self.aside), doubts)

    def with_unseen(self, player: str, count: int, *, beside_others: bool) -> "Piles":
        """Puts cards never learnt on top of a pile: in its top batch, or as one of their own."""
        pile = self.held[player]
        top, rest = (pile[0], pile[1:]) if pile and beside_others else ((), pile)
        pile = ((*top, *[None] * count), *rest) if count else pile
        return replace(self, held={**self.held, player: pile})

    def without_unseen(self, player: str, count: int) -> "Piles":
        """Takes cards from the top batch, those never learnt first. Any others are put aside."""
        if not count:
            return self
        top, *rest = self.held[player]
        cards = tuple(sorted(top, key=bool))
        pile = (cards[count:], *rest) if cards[count:] else tuple(rest)
        aside = (*self.aside, *filter(None, cards[:count]))
        return replace(self, held={**self.held, player: pile}, aside=aside)

    def mixing(self, players: Iterable[str]) -> "Piles":
        """The record, in which the cards of these players' top batches may change places."""
        return self._doubting(tuple(card for player in players for card in self.held[player][0]))

    def _met(self, player: str, card: str) -> "Piles":
        """Names a card that was never learnt, and has it in the player's top batch."""
        homes = [p for p in (player, *self.held) if self.held[p] and None in self.held[p][0]]
        if not homes or not self.could_be_on_top(player, None):
            return replace(self, aside=(*self.aside, card)).seen_on_top(player, card)
        top, *rest = self.held[homes[0]]
        at = top.index(None)
        named = replace(
            self, held={**self.held, homes[0]: ((*top[:at], card, *top[at + 1 :]), *rest)}
        )
        return named._doubting((card, None)).seen_on_top(player, card)

    def _doubt_of(self, card: str | None) -> Doubted:
        return next((doubt for doubt in self.doubts if card in doubt), frozenset((card,)))

    def _alike(self, cards: Batch) -> Doubted:
        """These cards, and all that may change places with one of them."""
        return frozenset(cards).union(*(d for d in self.doubts if not d.isdisjoint(cards)))

    def _doubting(self, cards: Batch) -> "Piles":
        others = (doubt for doubt in self.doubts if doubt.isdisjoint(cards))
        return replace(self, doubts=(*others, self._alike(cards)))

    def _swapped(self, player: str, card: str, other: str | None) -> "Piles":
        """Exchanges `card` for one `other` of the player's top batch."""

        def swap(batch: Batch) -> Batch:
            return tuple(other if each == card else each for each in batch)

        held = {owner: tuple(map(swap, pile)) for owner, pile in self.held.items()}
        top, *rest = held[player]
        at = top.index(other)
        held[player] = ((*top[:at], card, *top[at + 1 :]), *rest)
        return replace(self, held=held, centre=swap(self.centre), aside=swap(self.aside))
