"""Turns the codes that the camera reads into moves."""

from collections.abc import Callable, Sequence

from companion.base.messages import msg, sentences
from companion.decks.model import CODE_PREFIX, Card
from companion.games import events as ev
from companion.games.game import Due
from companion.games.moves import Show
from companion.games.remarks import ForeignCode, Notice
from companion.referee.announcements import Announcement
from companion.referee.table import Outcome, Table
from companion.sight.sightings import UNKNOWN, Sighting
from companion.sight.spotter import Arrival, Layout, Spotter

_TIDYING_SECONDS = 4.0


class CardWatcher:
    def __init__(self, table: Table, layout: Layout, beep: Callable[[], None]) -> None:
        self._table, self._beep = table, beep
        self._owner: str | None = None
        self._page: str | None = None
        self._layout: Layout = "private" if table.game.has_secrets else layout
        self._spotter = Spotter(self._layout)
        self._froze_at: object = None  # the state of the game
        self._remarked: set[str] = set()
        self._hand_of: dict[str, str] = {}  # by payload, as any of the table's cameras saw it
        self._now = self._asked_at = 0.0
        table.audiences.append(self._follow)

    def for_hand(self, player: str, page: str) -> "CardWatcher":
        """Gives a watcher for a player's own camera. All that it sees is theirs."""
        watcher = CardWatcher(self._table, "private", self._beep)
        watcher._owner, watcher._page, watcher._hand_of = player, page, self._hand_of
        return watcher

    def close(self) -> None:
        if self._follow in self._table.audiences:
            self._table.audiences.remove(self._follow)

    def camera_changed(self) -> None:
        """Forgets all places. Cards that are in view at first are then only lying about."""
        self._spotter = Spotter(self._layout)

    def camera_moved(self) -> None:
        if self._spotter.seats:
            self.camera_changed()

    def missed_a_moment(self) -> None:
        """Asks again, as a card that went unseen would put later ones down to the wrong player."""
        table = self._table
        by_order = not (self._spotter.seats or table.game.result or table.clock.paused)
        cards_due = table.game.view().due in (Due.CARDS, Due.HANDS, Due.DROPPED_SET)
        if by_order and cards_due and table.game is not self._froze_at:
            self._froze_at = table.game
            table.announce(
                Notice(sentences(msg("The picture froze for a moment."), table.waiting_for))
            )

    def see(self, codes: Sequence[Sighting], t: float) -> None:
        table, self._now = self._table, t
        ours = [code for code in codes if self._is_ours(code.payload)]
        self._spotter.watch(ours, t)
        if table.clock.paused or table.game.result:
            return
        if strange := {code.payload for code in codes if code not in ours} - self._remarked:
            self._remarked |= strange
            other_deck = all(payload.startswith(f"{CODE_PREFIX}:") for payload in strange)
            unlearnt = Notice(msg("I do not know that card. Learn it before the next game."))
            table.announce(unlearnt if UNKNOWN in strange else ForeignCode(other_deck))
        for arrival in self._spotter.arrivals(t):
            self._show(arrival)

    def _is_ours(self, payload: str) -> bool:
        """Whether it can be played. An unlearnt card can, where its value can be read out."""
        table = self._table
        stranger = payload == UNKNOWN and not table.game.has_secrets
        return stranger or table.deck.card_with_payload(payload) is not None

    def _show(self, arrival: Arrival) -> None:
        card = self._table.deck.card_with_payload(arrival.payload)
        if arrival.leftover or (card and self._table.game.overlooks(card.name)):
            return
        # Cards held up together are one hand, even if that makes it too large.
        in_view = (arrival.payload, *arrival.beside)
        together = next(filter(None, map(self._hand_of.get, in_view)), None)
        names = (card.name,) if card else ()
        move = Show(names, self._owner or arrival.player or together, page=self._page)
        due = self._table.game.view().pending
        left_at, tidying = arrival.last_seen, self._is_tidying(arrival)
        outcome = self._table.request(move, quietly=tidying)
        if outcome is Outcome.MADE:
            self._beep()
        if not isinstance(due, ev.HandDue):
            return
        if outcome is Outcome.MADE:
            self._hand_of[arrival.payload] = move.player or due.player
        elif outcome is Outcome.NO_MOVE and left_at and not (tidying or self._owner):
            self._table.announce(Notice(msg("I have seen that card already.")))

    def _is_tidying(self, arrival: Arrival) -> bool:
        """Cards flicker in and out of view while they are gathered up. That earns no refusal."""
        left_at = arrival.last_seen
        return bool(left_at and self._asked_at <= left_at > self._now - _TIDYING_SECONDS)

    def _payload_of(self, card: Card) -> str:
        return self._table.deck.payload(card)

    def _check_the_hands(self) -> None:
        """Forgets the cards seen that have been withdrawn, and follows those given to another."""
        game, deck = self._table.game, self._table.deck
        seen, players = set(self._hand_of), game.setup.players if self._hand_of else ()
        hands = ((deck.payload(deck.card(c)), p) for p in players for c in game.view(p).hand)
        standing = {payload: player for payload, player in hands if payload in seen}
        self._hand_of.clear()
        self._hand_of.update(standing)

    def _follow(self, batch: Sequence[Announcement]) -> None:
        deck = self._table.deck
        for event in (announcement.event for announcement in batch):
            if isinstance(event, ev.Called | ev.SetDue | ev.Undone):
                self._asked_at = self._now
            if isinstance(event, ev.Undone | ev.Recounted | ev.CardsWithdrawn | ev.Reassigned):
                self._check_the_hands()
            if isinstance(event, ev.Undone | ev.Recounted | ev.CardsWithdrawn):
                self._spotter.round_ended({})
            elif isinstance(event, ev.Reassigned):
                self._spotter.doubt_seats()
            elif isinstance(event, ev.RoundEnded):
                owners = {
                    self._payload_of(deck.card(play.card)) if play.card else UNKNOWN: play.player
                    for play in event.plays
                    if play.card or play.written
                }
                self._spotter.round_ended(owners)
