"""Learns a pack from the cards that are held up to the camera, with a beep for each."""

import itertools
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from companion.base.errors import BadInput, CompanionError
from companion.base.text import counted, key, listed
from companion.decks.library import deck_titles
from companion.decks.model import Deck
from companion.host.host import Host
from companion.learning.standing import Glance
from companion.learning.stillness import Stillness
from companion.learning.worker import Worker

_HOW = (
    "Hold up one card at a time, close and clear of your thumb, until I beep. "
    "After the last, say that's all, and wait."
)
_ADVICE_SECONDS = 10.0  # between one remark and the next
_PATIENCE_SECONDS = 180.0  # with no new card for this long, everyone has gone


class NewPack:
    def __init__(self, host: Host, done: Callable[[Deck | None, str], None]) -> None:
        """`done` is given the saved deck, if there is one, and what to say."""
        self._host, self._done = host, done
        self._scratch = tempfile.TemporaryDirectory(prefix="companion-pack-")
        self._worker = Worker(Path(self._scratch.name), idle_seconds=None)
        self._stillness, self._title = Stillness(), ""
        self._cards, self._latest = 0, Glance("nothing", 0)
        self._busy = self._finishing = self._may_drop = self._ended = False
        self._caught_at = self._advised_at = host.now

    def begin(self, adding_to: tuple[Deck, Path] | None = None) -> None:
        self._host.say(_HOW)
        self._title = adding_to[0].title if adding_to else ""
        start = ("begin_from", adding_to[1]) if adding_to else ("standing",)
        self._ask(lambda _: None, *start)

    def look(self) -> None:
        if not (view := self._host.status.view) or self._finishing:
            return
        if self._stillness.is_worth_reading(view[0], self._host.now, busy=self._busy):
            self._ask(self._glanced, "glance", view[0])

    def tick(self) -> None:
        self._host.stay_alert()  # for every frame, though it holds no card that is known
        if self._host.playing or self._host.now - self._caught_at > _PATIENCE_SECONDS:
            self._finish(for_good=True)

    def obey(self, command: str) -> None:
        may_drop, self._may_drop = self._may_drop, False
        if self._finishing:
            self._host.say("One moment.")
        elif (command == "yes" and may_drop) or (command == "no" and not self._cards):
            self._end(None, "I have learnt nothing new.")
        elif command == "no" and not may_drop:
            self._may_drop = True
            self._host.say(f"Shall I forget {counted(self._cards, 'card')}?")
        elif command in ("yes", "seated"):
            self._finish()
        else:
            self._host.say(f"{counted(self._cards, 'card')} so far. {_HOW}")

    def _glanced(self, glance: Glance) -> None:
        now, repeated = self._host.now, glance == self._latest
        self._cards, self._latest = glance.cards, glance
        if glance.kind == "new":
            self._caught_at, self._may_drop = now, False
            self._host.beep()
        # A card that stays in view after its beep is known too, and needs no remark at first.
        elif repeated and now - max(self._advised_at, self._caught_at) > _ADVICE_SECONDS:
            advice = "I have that one." if glance.kind == "known" else glance.advice
            if advice:
                self._advised_at = now
                self._host.say(advice)

    def _finish(self, *, for_good: bool = False) -> None:
        if self._finishing or self._ended:
            return
        if not self._cards and not self._busy:
            self._end(None, "I saw no cards.")
            return

        def refused(error: BadInput) -> None:
            too_few = "I need at least two cards with figures on them."
            text = too_few if self._cards < 2 else str(error)
            if for_good:
                self._end(None, text)
            else:
                self._finishing = False
                self._host.say(f"{text} Show me more, or say no to stop.")

        self._finishing = True
        if not self._host.playing:
            self._host.say("Let me read them.")
        title = self._title or _free_title()
        self._ask(lambda deck: self._end(deck, _found(deck)), "save", title, refused=refused)

    def _ask(
        self,
        then: Callable[[Any], None],
        *call: Any,
        refused: Callable[[BadInput], None] | None = None,
    ) -> None:
        def answered(job: Callable[[], None]) -> None:
            self._busy = False
            if not self._ended:
                job()

        def work() -> Callable[[], None]:
            try:
                return partial(then, self._worker.call(*call))
            except CompanionError as error:
                if refused and isinstance(error, BadInput):
                    return partial(refused, error)
                return partial(self._end, None, str(error))

        self._busy = True
        if self._host.scripted:  # its time stands still meanwhile
            answered(work())
        else:
            self._host.spawn("learning", lambda: self._host.post(partial(answered, work())))

    def _end(self, deck: Deck | None, text: str) -> None:
        self._ended = True
        self._worker.close()
        self._scratch.cleanup()
        self._done(deck, text)


def _free_title() -> str:
    """One that can be said, since there is no keyboard to type another."""
    taken = {key(each) for names in deck_titles().items() for each in names}
    return next(t for n in itertools.count(1) if key(t := f"Pack {n}") not in taken)


def _found(deck: Deck) -> str:
    labels = [
        each.label + (", where the lowest wins" if each.wins == "low" else "")
        for each in deck.categories
    ]
    unread = sum(len(card.unread) for card in deck.cards)
    asking = f" I could not read {counted(unread, 'figure')}, and will ask as we play." * bool(
        unread
    )
    return (
        f"I know {counted(len(deck.cards), 'card')}, with {listed(labels)}.{asking} "
        f"If any is missing, say more cards. I call it {deck.title}. Let's play with it."
    )
