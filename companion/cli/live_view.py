"""The terminal during play: a running log, and under it a panel and a line to type on."""

import itertools
import math
import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import Self

from prompt_toolkit import PromptSession
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.patch_stdout import patch_stdout

from companion.base.text import counted
from companion.cli.output import minutes_and_seconds, wrapped
from companion.games.game import View
from companion.games.remarks import Heard
from companion.host.host import Host
from companion.referee.announcements import Announcement
from companion.referee.table import Table

_BAR_WIDTH = 24
_HOW_TO_BE_HEARD = {
    "open": "",
    "wake": ' Say "referee" first.',
    "push": " Press Enter, then speak.",
}


class LiveView:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._heard = ""
        self._panel: StyleAndTextTuples = []
        self._closed = False
        self._stack = ExitStack()
        self._session: PromptSession[str] = PromptSession(
            lambda: self._panel, refresh_interval=0.2, erase_when_done=True
        )
        if host.table:
            self._join(host.table)
        host.on_game.append(self._join)
        host.every_step(self._redraw)

    def __enter__(self) -> Self:
        self._stack.enter_context(patch_stdout())
        self._redraw()
        self._thread: threading.Thread = self._host.spawn("keyboard", self._read_keyboard)
        return self

    def __exit__(self, *_: object) -> None:
        self._closed = True
        app = self._session.app
        while self._thread.is_alive():
            if app.loop:
                with suppress(RuntimeError):  # its loop has just closed
                    app.loop.call_soon_threadsafe(self._close_prompt)
            self._thread.join(0.1)
        self._stack.close()

    def _close_prompt(self) -> None:
        app = self._session.app
        if app.future and not app.future.done():
            app.exit(exception=EOFError)

    def _read_keyboard(self) -> None:
        while not self._closed:
            try:
                line = self._session.prompt(handle_sigint=False)
            except (EOFError, KeyboardInterrupt):
                self._host.stop()
                return
            if not line.strip():
                self._host.push_to_talk()
                continue
            if not self._host.private:  # or a hand would stay on the screen
                print(f"       > {line}")
            self._host.type_line(line)

    def _join(self, table: Table) -> None:
        self._heard = ""
        table.audiences.append(self._follow)

    def _follow(self, batch: Sequence[Announcement]) -> None:
        for announcement in batch:
            if isinstance(announcement.event, Heard):
                self._heard = announcement.event.text

    def _redraw(self) -> None:
        host = self._host
        mode = _HOW_TO_BE_HEARD[host.listen_mode] * host.works("microphone")
        if host.table:
            self._panel = panel(host.table, self._heard, host.status.summary + mode)
        else:
            self._panel = [("", "\n Set up a game on the table screen, or type quit.\n > ")]


def panel(table: Table, heard: str, devices: str) -> StyleAndTextTuples:
    view, game = table.game.view(), table.game
    lines: StyleAndTextTuples = [
        ("", "\n"),
        ("reverse bold", f" {game.title} | {table.deck.title} | {_clock(table)} "),
        ("", "\n"),
    ]
    width, top = max(map(len, view.scores)), max(*view.scores.values(), 1)
    for name, score in view.scores.items():
        bar = "█" * math.ceil(_BAR_WIDTH * score / top)
        members = table.setup.members(name)
        note = ", ".join(_note(view, player, named=len(members) > 1) for player in members)
        on_turn = view.turn in members
        lines += [
            ("bold" if on_turn else "", f" {'>' if on_turn else ' '} {name:{width}} "),
            ("", f"{counted(score, game.score_unit):>10} "),
            ("ansicyan", f"{bar:{_BAR_WIDTH}}"),
            ("", f" {note}\n"),
        ]
    facts = {
        "Centre": counted(view.centre, "card") if view.centre else "",
        "Called": view.category,
        "Clues": "\n".join(table.narrator.say(clue, ()) or "" for clue in view.clues),
        "Sets": ", ".join(view.sets_left),
        "Figures": table.deck.byline,
        "Heard": f'"{heard}"' if heard else "",
    }
    lines += [("", _labelled(label, fact)) for label, fact in facts.items() if fact]
    return [
        *lines,
        ("bold ansiyellow", _labelled("Waiting", table.waiting_for)),
        ("ansibrightblack", f" {devices} Type help, or quit.\n"),
        ("bold", " > "),
    ]


def _labelled(label: str, text: str) -> str:
    """The prompt cuts long lines short, so they are wrapped here."""
    leads = itertools.chain([f" {label + ':':9}"], itertools.repeat(" " * 10))
    return "".join(
        f"{wrapped(lead + line, 10)}\n"
        for line, lead in zip(text.splitlines(), leads, strict=False)
    )


def _note(view: View, player: str, *, named: bool) -> str:
    if player in view.gone:
        return f"{player} has left"
    if player in view.guesses_left:
        return f"guesses left: {view.guesses_left[player]}"
    if player in view.held:
        return f"{player} {view.held[player]}" if named else f"holds {view.held[player]}"
    return "played" if player in view.shown else ""


def _clock(table: Table) -> str:
    left = table.clock.remaining(table.setup)
    paused = ", paused" * table.clock.paused
    if left is None:
        return f"{minutes_and_seconds(table.clock.played)} played{paused}"
    return f"{minutes_and_seconds(math.ceil(left))} left{paused}" if left else "last round"
