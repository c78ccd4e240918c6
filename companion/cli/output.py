"""Announcements as lines of JSON or of text."""

import json
from argparse import Namespace
from collections.abc import Sequence
from functools import partial

from companion.base.messages import IN_ENGLISH, Wording, digits, msg, plural
from companion.cli.terminal import Terminal
from companion.games import events as ev
from companion.games.remarks import Heard
from companion.referee.announcements import Announcement, Audience


def printer(args: Namespace) -> Audience:
    return _print_json if args.json else partial(_print_text, args.terminal)


def _print_json(batch: Sequence[Announcement]) -> None:
    for announcement in batch:
        print(json.dumps(announcement.record()), flush=True)


def _print_text(terminal: Terminal, batch: Sequence[Announcement]) -> None:
    for announcement in batch:
        if text := caption(announcement, terminal.word):
            terminal.show(text, lead=f"{minutes_and_seconds(announcement.t):>5}  ", indent=7)


def caption(announcement: Announcement, word: Wording = IN_ENGLISH) -> str | None:
    """What is said, with what a reader would want besides."""
    said = announcement.say or ""
    match event := announcement.event:
        case Heard():
            aside = msg('heard "{text}"', text=event.text)
        case ev.Shown() if not said:
            aside = msg("{player}'s card", player=event.player)
        case ev.ValueRead():
            given = msg("no value") if event.value is None else digits(event.value, ".12g")
            return f"{said}  ({event.player}: {word(event.figure or given)})"
        case ev.CardsShown() if not said:
            aside = plural(
                "{player} shows {count} card",
                "{player} shows {count} cards",
                event.count,
                player=event.player,
            )
        case ev.RoundWon() | ev.RoundDrawn() if event.plays[0].card:
            plays = "; ".join(f"{play.player}: {play.card}, {play.written}" for play in event.plays)
            return f"{said}  [{plays}]"
        case ev.Turn() if not said:
            aside = msg("{player} calls next", player=event.player)
        case _:
            return announcement.say
    return f"  ({word(aside)})"


def minutes_and_seconds(seconds: float) -> str:
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"
