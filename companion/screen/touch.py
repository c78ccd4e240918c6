"""Turns presses into moves, and lets a double tap or two phones at once make only one."""

import secrets
import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import asdict, replace
from typing import Any

from companion.base.errors import BadInput
from companion.base.messages import Words, msg
from companion.base.text import clean
from companion.decks.card_figures import read_card_figure
from companion.decks.figures import is_no_value
from companion.games import events as ev
from companion.games import remarks as rm
from companion.games.moves import Show
from companion.games.page import Button, Buzz, Input, Stake
from companion.referee.announcements import Announcement
from companion.referee.table import Table
from companion.screen.buzzers import Buzzers
from companion.screen.panel import Panel
from companion.screen.web import Form, Json, page_key

# People take about this long to notice that someone else has pressed the same button.
AT_ONCE_SECONDS = 1.0
TOO_LATE = {"outcome": "late", "message": msg("Someone got there first.")}
_KEY_SHOWN = 8  # characters of a page's key, by which it knows its buttons. The rest is secret.
_NOT_SENT = ("act", "stake", "needs", "where_buzzed", "for_hands")

_NEW_ROUND = (ev.Verdict, ev.Turn, ev.Skipped, ev.Undone, ev.Recounted, ev.Reassigned, ev.Amended)
_OWN_PLAYS = (ev.Shown, ev.CardsShown, ev.CardsWithdrawn, ev.ValueRead, ev.Guessed)
_SHAKEN_BY: dict[Stake, tuple[type[ev.Event], ...]] = {
    Stake.ROUND: _NEW_ROUND,
    Stake.OWN_PLAY: _NEW_ROUND,
    Stake.OWN_HAND: (ev.Recounted,),
    Stake.CLUE: (*_NEW_ROUND, ev.Clue, ev.SetDue),
    Stake.QUESTION: (rm.Question, ev.ValueDue),
    Stake.PAUSE: (rm.Paused, rm.Resumed),
}


class Touch:
    """One game's presses. Each names the `revision` shown, and is judged by what came after."""

    def __init__(self, table: Table, now: Callable[[], float] = time.monotonic) -> None:
        self.table, self._now = table, now
        self.buzzers = Buzzers(table)
        self.sitting = secrets.token_hex(8)  # revisions start again with each game and resume
        self.revision = 0
        self._game = table.game
        self._changed_at: dict[Stake | str, int] = {}  # a name stands for that player's own play
        self._pressed: dict[Hashable, tuple[int, float, str]] = {}  # revision, time and page
        self._refusal: Words = ""
        table.audiences.append(self._follow)

    def offered(self, panel: Panel | None = None) -> list[Json]:
        """The buttons, as the page needs them."""
        panel = panel or Panel(self.table, self.buzzers)
        return [
            {
                **{name: each for name, each in vars(button).items() if name not in _NOT_SENT},
                "asks": list(map(asdict, button.asks)),
                "since": self._since(button),
                "pages": (pages := self._pages_with(button, panel))
                and [p[:_KEY_SHOWN] for p in pages],
            }
            for button in panel.buttons()
        ]

    def press(self, form: Form) -> Json:
        wanted, seen = form.need("button", str), form.need("revision", int)
        page = page_key(form)
        panel = Panel(self.table, self.buzzers)
        button = next((it for it in panel.buttons() if it.id == wanted and it.enabled), None)
        if form.need("sitting", str) != self.sitting:
            return TOO_LATE
        if not button and self.table.clock.paused and not self.table.game.result:
            return self._for_this_page(self.table.narrator.paused(), seen)
        if not button or seen < self._since(button):
            return TOO_LATE
        if button.where_buzzed and page not in self.buzzers.pages_of(button.player or ""):
            elsewhere = msg("{player} buzzed on another screen.", player=button.player)
            return self._for_this_page(elsewhere, seen)
        given = form.part("answers")
        cards = frozenset(card.name for card in self.table.game.public_deck.cards)
        try:
            answers = {ask.field: _answer_to(ask, given, cards) for ask in button.asks}
        except NoLongerOffered:
            return TOO_LATE
        action = button.act(**answers)
        if isinstance(action, Show) and any(ask.private for ask in button.asks):
            action = replace(action, page=page)
        whose = panel.owners(action) if action and not isinstance(action, Buzz) else ()
        if others := sorted(player for player, key in whose if key != page):
            elsewhere = msg(
                "{player}'s hand was entered on another screen, so use that one. "
                "If it is lost, a recount starts all hands afresh.",
                player=others[0],
            )
            return self._for_this_page(elsewhere, seen)
        same_press = (button.id, *answers.values())
        if earlier := self._pressed.get(same_press):
            revision, at, by = earlier
            if seen < revision or (by != page and self._now() - at < AT_ONCE_SECONDS):
                return TOO_LATE
        self.revision += 1
        self._pressed[same_press] = (self.revision, self._now(), page)
        self._refusal = ""
        if isinstance(action, Buzz) and action.on:
            self.buzzers.buzz(action.player, page)
        elif isinstance(action, Buzz):
            self.buzzers.release(action.player)
        elif action:
            self.table.request(action)
        outcome = "refused" if self._refusal else "made"
        return {"outcome": outcome, "message": self._refusal, "revision": self.revision}

    def _for_this_page(self, message: Words, revision: int) -> Json:
        """A refusal that is in no event, and so in no caption."""
        return {"outcome": "refused", "message": message, "revision": revision, "private": True}

    def _pages_with(self, button: Button, panel: Panel) -> Sequence[str] | None:
        """The pages that have the button, or None for all."""
        if button.where_buzzed:
            return self.buzzers.pages_of(button.player or "")
        pages = self.table.game.pages_of_hands()
        if button.for_hands and pages.keys() >= set(button.for_hands):
            return sorted({pages[player] for player in button.for_hands})
        possible = filter(panel.foresee, button.needs if self.table.game.has_secrets else ())
        needed = [{key for _, key in panel.owners(each)} for each in possible]
        if not (needed and all(needed)):
            return None
        return sorted({keys.pop() for keys in needed if len(keys) == 1})

    def _since(self, button: Button) -> int:
        own = button.player if button.stake in (Stake.OWN_PLAY, Stake.OWN_HAND) else None
        return max(self._changed_at.get(button.stake, 0), self._changed_at.get(own or "", 0))

    def _follow(self, batch: Sequence[Announcement]) -> None:
        self.revision += 1
        # Anyone may drop a set at any time, and that spoils nobody's ask.
        events = [each.event for each in batch if not isinstance(each.event, ev.SetDropped)]
        changed: list[Stake | str] = []
        if self.table.game is not self._game:
            self._game = self.table.game
            changed.append(Stake.EVERY_MOVE)
        for event in events:
            changed += (stake for stake, kinds in _SHAKEN_BY.items() if isinstance(event, kinds))
            if isinstance(event, _OWN_PLAYS):
                changed.append(event.player)
            elif isinstance(event, rm.Refused):
                self._refusal = event.reason
        self._changed_at |= dict.fromkeys(changed, self.revision)


class NoLongerOffered(BadInput):
    """A choice, such as a set, that somebody else has just taken."""


def _answer_to(ask: Input, form: Form, cards: frozenset[str]) -> Any:
    """Reads one answer. No error repeats it, since it may be a secret."""
    if ask.kind == "number":
        text = form.need(ask.field, str)
        figure = read_card_figure(text)
        if figure is None and not (ask.blank_allowed and is_no_value(text)):
            raise BadInput(msg("That is not a number."))
        return figure
    if ask.kind == "cards":
        chosen = tuple(sorted(set(form.several(ask.field, str))))
        if not chosen or not cards.issuperset(chosen):
            raise BadInput(msg("Choose cards from this deck."))
        return chosen
    choice = form.need(ask.field, str)
    if ask.kind == "text":
        return clean(choice)
    if ask.kind == "card":
        if choice not in cards:
            raise BadInput(msg("Choose a card from this deck."))
        return choice
    for option in ask.options:
        if str(option) == choice:
            return option
    raise NoLongerOffered(msg("That is not one of the choices."))
