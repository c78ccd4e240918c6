"""Learns a pack from the cards that are held up to the camera, with a beep for each."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from companion.base.errors import BadInput, CompanionError
from companion.base.messages import Words, listed, msg, plural, sentences
from companion.decks.model import Deck
from companion.host.host import Host
from companion.importing.shelving import numbered_title
from companion.learning.lesson_state import Catch
from companion.learning.stillness import Stillness
from companion.learning.worker import Worker

_HOW = msg(
    "Hold up one card at a time, close and clear of your thumb, until I beep. "
    "After the last, say that's all, and wait."
)
_ADVICE_SECONDS = 10.0  # between one remark and the next
_PATIENCE_SECONDS = 180.0  # with no new card for this long, everyone has gone


class NewPack:
    """A pack that is being learnt. `done` is given the saved deck, if any, and what to say."""

    def __init__(self, host: Host, done: Callable[[Deck | None, Words], None]) -> None:
        self._host, self._done = host, done
        self._scratch = tempfile.TemporaryDirectory(prefix="companion-pack-")
        self._worker = Worker(Path(self._scratch.name), idle_seconds=None)
        self._stillness, self._title = Stillness(), ""
        self._cards, self._latest = 0, Catch("nothing", 0)
        self._busy = self._finishing = self._may_drop = self._ended = False
        self._caught_at = self._advised_at = host.loop.now

    def begin(self, adding_to: tuple[Deck, Path] | None = None) -> None:
        self._host.say(_HOW)
        self._title = adding_to[0].title if adding_to else ""
        start = ("begin_from", adding_to[1]) if adding_to else ("state",)
        self._ask(lambda _: None, *start)

    def look(self) -> None:
        if not (view := self._host.rig.status.view) or self._finishing:
            return
        if self._stillness.is_worth_reading(view[0], self._host.loop.now, busy=self._busy):
            self._ask(self._caught, "glance", view[0])

    def tick(self) -> None:
        self._host.loop.stay_alert()  # for every frame, though it holds no card that is known
        if self._host.playing or self._host.loop.now - self._caught_at > _PATIENCE_SECONDS:
            self._finish(for_good=True)

    def obey(self, command: str) -> None:
        may_drop, self._may_drop = self._may_drop, False
        if self._finishing:
            self._host.say(msg("One moment."))
        elif (command == "yes" and may_drop) or (command == "no" and not self._cards):
            self._end(None, msg("I have learnt nothing new."))
        elif command == "no" and not may_drop:
            self._may_drop = True
            self._host.say(
                plural("Shall I forget {count} card?", "Shall I forget {count} cards?", self._cards)
            )
        elif command in ("yes", "seated"):
            self._finish()
        else:
            so_far = plural("{count} card so far.", "{count} cards so far.", self._cards)
            self._host.say(sentences(so_far, _HOW))

    def _caught(self, catch: Catch) -> None:
        now, repeated = self._host.loop.now, catch == self._latest
        self._cards, self._latest = catch.cards, catch
        if catch.kind == "new":
            self._caught_at, self._may_drop = now, False
            self._host.rig.beep()
        # A card that stays in view after its beep is known too, and needs no remark at first.
        elif repeated and now - max(self._advised_at, self._caught_at) > _ADVICE_SECONDS:
            advice = msg("I have that one.") if catch.kind == "known" else catch.advice
            if advice:
                self._advised_at = now
                self._host.say(advice)

    def _finish(self, *, for_good: bool = False) -> None:
        if self._finishing or self._ended:
            return
        if not self._cards and not self._busy:
            self._end(None, msg("I saw no cards."))
            return

        def refused(error: BadInput) -> None:
            too_few = msg("I need at least two cards with figures on them.")
            text = too_few if self._cards < 2 else error.words
            if for_good:
                self._end(None, text)
            else:
                self._finishing = False
                self._host.say(sentences(text, msg("Show me more, or say no to stop.")))

        self._finishing = True
        if not self._host.playing:
            self._host.say(msg("Let me read them."))
        title = self._title or numbered_title(self._host.word)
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
                return partial(self._end, None, error.words)

        self._busy = True
        if self._host.loop.scripted:  # its time stands still meanwhile
            answered(work())
        else:
            self._host.loop.spawn(
                "learning", lambda: self._host.loop.post(partial(answered, work()))
            )

    def _end(self, deck: Deck | None, text: Words) -> None:
        self._ended = True
        self._worker.close()
        self._scratch.cleanup()
        self._done(deck, text)


def _found(deck: Deck) -> Words:
    labels = listed(
        msg("{category}, where the lowest wins", category=each.label)
        if each.wins == "low"
        else each.label
        for each in deck.categories
    )
    known = plural(
        "I know {count} card, with {categories}.",
        "I know {count} cards, with {categories}.",
        len(deck.cards),
        categories=labels,
    )
    unread = sum(len(card.unread) for card in deck.cards)
    asking = plural(
        "I could not read {count} figure, and will ask as we play.",
        "I could not read {count} figures, and will ask as we play.",
        unread,
    )
    onward = msg(
        "If any is missing, say more cards. I call it {deck}. Let's play with it.", deck=deck.title
    )
    return sentences(known, asking if unread else None, onward)
