"""Announcements as lines of JSON or of text."""

import json
import shutil
import sys
import textwrap
from collections.abc import Sequence
from contextlib import suppress

from companion.base.text import counted
from companion.games import events as ev
from companion.games.remarks import Heard
from companion.referee.announcements import Announcement


def print_json(batch: Sequence[Announcement]) -> None:
    for announcement in batch:
        print(json.dumps(announcement.record()), flush=True)


def print_text(batch: Sequence[Announcement]) -> None:
    for announcement in batch:
        if text := caption(announcement):
            print(wrapped(f"{minutes_and_seconds(announcement.t):>5}  {text}", 7), flush=True)


def tell(text: str) -> None:
    """News that is no part of the game, and so stays out of stdout."""
    with suppress(OSError):  # the terminal may be what has gone
        print(
            "\n".join(wrapped(line, 2) for line in text.splitlines()), file=sys.stderr, flush=True
        )


def wrapped(line: str, indent: int) -> str:
    if not sys.stdout.isatty():
        return line
    width = shutil.get_terminal_size().columns - 1
    return textwrap.fill(line, width, subsequent_indent=" " * indent, break_on_hyphens=False)


def caption(announcement: Announcement) -> str | None:
    """What is said, with what a reader would want besides."""
    match event := announcement.event:
        case Heard():
            return f'  (heard "{event.text}")'
        case ev.Shown() if not announcement.say:
            return f"  ({event.player}'s card)"
        case ev.ValueRead():
            given = event.figure or ("no value" if event.value is None else f"{event.value:.12g}")
            return f"{announcement.say or ''}  ({event.player}: {given})"
        case ev.CardsShown() if not announcement.say:
            return f"  ({event.player} shows {counted(event.count, 'card')})"
        case ev.RoundWon() | ev.RoundDrawn() if event.plays[0].card:
            plays = "; ".join(f"{play.player}: {play.card}, {play.written}" for play in event.plays)
            return f"{announcement.say}  [{plays}]"
        case ev.Turn() if not announcement.say:
            return f"  ({event.player} calls next)"
    return announcement.say


def minutes_and_seconds(seconds: float) -> str:
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"
