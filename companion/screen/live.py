"""Follows the host, and publishes the table whenever it changes while somebody is watching."""

from companion.games.faces import catalogue
from companion.host.host import Host
from companion.host.pack_in_play import KeptPack
from companion.lending.book import LoanBook
from companion.referee.table import Table
from companion.screen.broadcast import Broadcast
from companion.screen.captions import Captions
from companion.screen.panel import secret_holders
from companion.screen.scene import scene
from companion.screen.touch import TOO_LATE, Touch
from companion.screen.web import Form, Json

_CLOCK_CHECK_SECONDS = 30  # a page's own clock drifts, and stops while its device sleeps


class Live:
    """One table as its pages see it. Apart from `broadcast`, it belongs to the host's thread."""

    def __init__(self, host: Host) -> None:
        self.broadcast = Broadcast()
        self.loans = LoanBook(host, secret_holders)
        self._host = host
        self._captions = Captions()
        self._touch: Touch | None = None
        self._published: tuple[object, ...] = ()
        self._catalogued: tuple[Touch, Json] | None = None
        host.on_game.append(self._sit_down)
        host.notices.append(self._captions.add)
        host.loop.after_each_step.append(self._step)

    def close(self) -> None:
        self.loans.close()
        self.broadcast.close()

    def press(self, form: Form) -> Json:
        self._forget_a_table_left()
        return self._touch.press(form) if self._touch else TOO_LATE

    def _sit_down(self, table: Table) -> None:
        self._touch = Touch(table)
        self._prompt_for_taps(table)
        self._captions.follow(table)

    def _prompt_for_taps(self, table: Table) -> None:
        table.narrator.taps_cards = not self._host.rig.works("camera")
        table.narrator.taps_words = not self._host.rig.works("microphone")

    def _forget_a_table_left(self) -> None:
        if self._touch and self._touch.table is not self._host.table:
            self._touch = self._catalogued = None
            self._captions.lines.clear()

    def _step(self) -> None:
        self._forget_a_table_left()
        if self._touch:
            self._prompt_for_taps(self._touch.table)
            self._touch.buzzers.check_time()
        if self.broadcast.has_listeners and (signs := self._signs()) != self._published:
            self._published = signs
            self._publish()

    def _signs(self) -> tuple[object, ...]:
        """A value that is cheap to compare, and different whenever the page would be."""
        host, touch = self._host, self._touch
        devices = host.rig.status.working, self.loans.listing
        around = (self.broadcast.arrivals, self._captions.changes, devices, host.pack.kept)
        if not touch:
            return around
        table = touch.table
        tick = table.clock.played // _CLOCK_CHECK_SECONDS
        return (*around, touch.sitting, touch.revision, touch.buzzers.queue, table.question, tick)

    def _publish(self) -> None:
        touch, host = self._touch, self._host
        state = {
            "game": touch and scene(touch),
            "captions": list(map(dict, self._captions.lines)),
            "devices": host.rig.status.working,
            "loans": self.loans.listing,
            "kept": _described(kept) if (kept := host.pack.kept) else None,
            "pushToTalk": host.devices.listen == "push",
        }
        if touch and (listed := (touch, self._catalogue(touch))) != self._catalogued:
            self._catalogued = listed
            self.broadcast.publish(deck=listed[1], state=state)
        else:
            self.broadcast.publish(state=state)

    def _catalogue(self, touch: Touch) -> Json:
        """The cards that the pickers list. Only a learnt pack's can change during a game."""
        if self._catalogued and self._catalogued[0] is touch and not touch.table.deck.by_picture:
            return self._catalogued[1]
        return catalogue(touch.table.game.public_deck)


def _described(kept: KeptPack) -> Json:
    deck = kept.deck
    sizes = {"cards": len(deck.cards), "size": deck.size}
    return {"name": deck.name, "title": deck.title, "unnamed": kept.is_unnamed, **sizes}
