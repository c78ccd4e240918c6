"""A player's own camera, for secret cards. Its pictures go to a recogniser and nowhere else."""

from collections.abc import Sequence
from functools import partial

from companion.host.camera_feed import FrameClock
from companion.host.host import Host
from companion.lending.camera import LentCamera
from companion.referee.table import Table
from companion.sight.choice import recogniser_for
from companion.sight.sightings import Sighting


class HandCamera(LentCamera):
    """A lent camera that looks for one player's cards. Make and close it on the host's thread."""

    def __init__(self, name: str, host: Host, table: Table, player: str, page: str) -> None:
        super().__init__(name)
        self.table, self.page, self._host, self._player = table, page, host, player
        self.seen = len(self._hand)
        self.sightings: Sequence[Sighting] = ()  # of the cards that the referee has taken
        self._recogniser = recogniser_for(table.deck, host.journal.deck_folder(table.game_id))
        assert host.rig.watcher
        self._watcher = host.rig.watcher.for_hand(player, page)
        self._watcher.see((), 0.0)  # so that cards in the first picture are not just lying about
        self._open = True
        host.loop.spawn("hand", self._keep_looking)

    def close(self) -> None:
        self._open = False
        self._watcher.close()

    def _keep_looking(self) -> None:
        clock = FrameClock(1.0)
        while self._open:
            if shot := self.read():
                t = clock.advance(shot)
                sightings = self._recogniser.look(shot.grey, t, sparse=True, colour=shot.colour)
                self._host.loop.post(partial(self._see, sightings, t))

    def _see(self, sightings: Sequence[Sighting], t: float) -> None:
        if self._open and self._host.playing is self.table:
            self._watcher.see(sightings, t)
            hand = self._hand
            self.seen, self.sightings = len(hand), [s for s in sightings if s.payload in hand]

    @property
    def _hand(self) -> set[str]:
        """The payloads of the player's cards, unless they came from somewhere else."""
        game, deck = self.table.game, self.table.deck
        is_ours = game.pages_of_hands().get(self._player) == self.page
        return {deck.payload(deck.card(c)) for c in game.view(self._player).hand if is_ours}
