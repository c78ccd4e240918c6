"""The terminal during play: a running log, and under it a panel and a line to type on."""

import math
import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import Self

from prompt_toolkit import PromptSession
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.patch_stdout import patch_stdout

from companion.cli.output import minutes_and_seconds, print_text
from companion.language.remarks import Heard
from companion.table.announcements import Announcement
from companion.table.loop import Loop
from companion.table.table import Table
from companion.text import counted

_BAR_WIDTH = 24


class LiveView:
    def __init__(self, loop: Loop, devices: str) -> None:
        self._loop, self._devices = loop, devices
        self._heard = ""
        self._panel: StyleAndTextTuples = []
        self._closed = False
        self._stack = ExitStack()
        self._session: PromptSession[str] = PromptSession(
            lambda: self._panel, refresh_interval=0.2, erase_when_done=True
        )
        loop.table.audiences += [self._follow, print_text]
        loop.after_each_step.append(self._redraw)

    def __enter__(self) -> Self:
        self._stack.enter_context(patch_stdout())
        self._redraw()
        self._thread: threading.Thread = self._loop.spawn("keyboard", self._read_keyboard)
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
                self._loop.stop()
                return
            if line.strip():
                print(f"       > {line}")
                self._loop.type_line(line)

    def _follow(self, batch: Sequence[Announcement]) -> None:
        for announcement in batch:
            if isinstance(announcement.event, Heard):
                self._heard = announcement.event.text

    def _redraw(self) -> None:
        self._panel = panel(self._loop.table, self._heard, self._devices)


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
        note = "left" if name in view.gone else "card shown" if name in view.shown else ""
        on_turn = name == view.turn
        lines += [
            ("bold" if on_turn else "", f" {'>' if on_turn else ' '} {name:{width}} "),
            ("", f"{counted(score, game.score_unit):>10} "),
            ("ansicyan", f"{bar:{_BAR_WIDTH}}"),
            ("", f" {note}\n"),
        ]
    facts = {
        "Centre": counted(view.centre, "card") if view.centre else "",
        "Called": view.category,
        "Heard": f'"{heard}"' if heard else "",
    }
    lines += [("", f" {label + ':':9}{fact}\n") for label, fact in facts.items() if fact]
    return [
        *lines,
        ("bold ansiyellow", f" {'Waiting:':9}{table.waiting_for}\n"),
        ("ansibrightblack", f" {devices} Type help, or quit.\n"),
        ("bold", " > "),
    ]


def _clock(table: Table) -> str:
    left = table.clock.remaining(table.setup)
    paused = ", paused" * table.clock.paused
    if left is None:
        return f"{minutes_and_seconds(table.clock.played)} played{paused}"
    return f"{minutes_and_seconds(math.ceil(left))} left{paused}" if left else "last round"
