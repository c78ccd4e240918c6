"""The terminal during play: a running log, and under it a panel and a line to type on."""

import math
import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import Self

from prompt_toolkit import PromptSession
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.patch_stdout import patch_stdout

from companion.base.messages import IN_ENGLISH, Wording, Words, msg, sentences
from companion.cli.output import minutes_and_seconds
from companion.cli.terminal import wrapped
from companion.games.game import View, card_count
from companion.games.remarks import Heard
from companion.host.host import Host
from companion.referee.announcements import Announcement
from companion.referee.table import Table

_BAR_WIDTH = 24
_HOW_TO_LEAVE = msg("Type help, or quit.")
_HOW_TO_BE_HEARD = {"wake": msg('Say "referee" first.'), "push": msg("Press Enter, then speak.")}


class LiveView:
    def __init__(self, host: Host, word: Wording) -> None:
        self._host, self._word = host, word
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
        host.loop.after_each_step.append(self._redraw)

    def __enter__(self) -> Self:
        self._stack.enter_context(patch_stdout())
        self._redraw()
        self._thread: threading.Thread = self._host.loop.spawn("keyboard", self._read_keyboard)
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
                self._host.loop.stop()
                return
            if not line.strip():
                self._host.rig.push_to_talk()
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
        mode = _HOW_TO_BE_HEARD.get(host.devices.listen) if host.rig.works("microphone") else None
        if host.table:
            devices = sentences(host.rig.status.summary, mode)
            self._panel = panel(host.table, self._heard, devices, self._word)
        else:
            idle = self._word(msg("Set up a game on the table screen, or type quit."))
            self._panel = [("", f"\n {idle}\n > ")]


def panel(
    table: Table, heard: str, devices: Words, word: Wording = IN_ENGLISH
) -> StyleAndTextTuples:
    view, game = table.game.view(), table.game
    lines: StyleAndTextTuples = [
        ("", "\n"),
        ("reverse bold", f" {word(game.title)} | {table.deck.title} | {word(_clock(table))} "),
        ("", "\n"),
    ]
    width, top = max(map(len, view.scores)), max(*view.scores.values(), 1)
    for name, score in view.scores.items():
        bar = "█" * math.ceil(_BAR_WIDTH * score / top)
        members = table.setup.members(name)
        note = ", ".join(word(_note(view, player, named=len(members) > 1)) for player in members)
        on_turn = view.turn in members
        lines += [
            ("bold" if on_turn else "", f" {'>' if on_turn else ' '} {name:{width}} "),
            ("", f"{word(game.scored(score)):>10} "),
            ("ansicyan", f"{bar:{_BAR_WIDTH}}"),
            ("", f" {note}\n"),
        ]
    clues = sentences(*(table.narrator.say(clue, ()) for clue in view.clues), between="\n")
    facts = (
        (msg("Centre:"), card_count(view.centre) if view.centre else ""),
        (msg("Called:"), view.category),
        (msg("Clues:"), clues),
        (msg("Sets:"), ", ".join(view.sets_left)),
        (msg("Figures:"), table.deck.byline),
        (msg("Heard:"), f'"{heard}"' if heard else ""),
    )
    lines += [("", _labelled(word(label), word(fact))) for label, fact in facts if fact]
    return [
        *lines,
        ("bold ansiyellow", _labelled(word(msg("Waiting:")), word(table.waiting_for))),
        ("ansibrightblack", f" {word(sentences(devices, _HOW_TO_LEAVE))}\n"),
        ("bold", " > "),
    ]


def _labelled(label: str, text: str) -> str:
    """A label and its text, wrapped here because the prompt cuts long lines short."""
    first, *rest = text.splitlines() or [""]
    lines = (f" {label:8} {first}", *(" " * 10 + line for line in rest))
    return "".join(f"{wrapped(line, 10)}\n" for line in lines)


def _note(view: View, player: str, *, named: bool) -> Words:
    if player in view.gone:
        return msg("{player} has left", player=player)
    if player in view.guesses_left:
        return msg("guesses left: {count}", count=view.guesses_left[player])
    if (held := view.held.get(player)) is not None:
        return f"{player} {held}" if named else msg("holds {count}", count=held)
    return msg("played") if player in view.shown else ""


def _clock(table: Table) -> Words:
    if (left := table.clock.remaining(table.setup)) is None:
        time = msg("{time} played", time=minutes_and_seconds(table.clock.played))
    elif left:
        time = msg("{time} left", time=minutes_and_seconds(math.ceil(left)))
    else:
        return msg("last round")
    return msg("{time}, paused", time=time) if table.clock.paused else time
