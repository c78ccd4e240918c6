"""companion play and companion resume."""

import os
import signal
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing

from companion.cli.flags import deck_from, setup_from
from companion.cli.output import print_json, print_text, tell
from companion.decks.model import Deck
from companion.errors import BadInput
from companion.games.catalogue import deal
from companion.games.setup import Setup
from companion.table.journal import Journal, SavedGame
from companion.table.lines import read_lines
from companion.table.loop import Loop
from companion.table.rig import Devices, Rig
from companion.table.table import Table
from companion.text import listed


def play(args: Namespace) -> None:
    if missing := [
        f"--{name}" for name in ("game", "deck", "players") if getattr(args, name) is None
    ]:
        if args.script or args.json:
            raise BadInput(f"With --script or --json nothing is asked, so give {listed(missing)}.")
        from companion.cli.wizard import ask_for_the_rest

        ask_for_the_rest(args)
    deck = deck_from(args)
    setup = setup_from(args)
    deal(deck, setup)  # refuses a set-up that cannot be played, before any device is opened
    with closing(Journal()) as journal:
        _sit_down(
            args, journal, deck, setup, lambda: journal.begin(deck, setup), asked=bool(missing)
        )


def resume(args: Namespace) -> None:
    with closing(Journal()) as journal:
        saved = journal.latest_unfinished()
        _sit_down(args, journal, saved.deck, saved.setup, lambda: saved, resumed=True)


def _sit_down(
    args: Namespace,
    journal: Journal,
    deck: Deck,
    setup: Setup,
    game: Callable[[], SavedGame],
    *,
    resumed: bool = False,
    asked: bool = False,
) -> None:
    attended = os.isatty(0) and args.script in (None, "-")
    live_view = attended and sys.stdout.isatty() and not (args.json or args.script)
    unnamed = "none" if args.script else "auto"
    devices = Devices(
        camera=args.camera or ("none" if setup.shuffle or deck.unlisted else unnamed),
        microphone=args.mic or unnamed,
        speaker=args.speaker or unnamed,
        layout=args.layout,
        voice=args.voice,
        engine=args.engine,
        vosk_model=args.vosk_model,
    )
    if (
        live_view
        and devices.microphone != "none"
        and args.engine != "sphinx"
        and not args.vosk_model
    ):
        from companion.cli.models import offer_vosk_once

        offer_vosk_once()
    with ExitStack() as stack:
        lines = 0 if args.script in (None, "-") else _open_script(args.script)
        rig = stack.enter_context(closing(Rig(devices, deck, setup, tell)))
        if asked and live_view and not setup.shuffle:
            from companion.cli.wizard import wait_for_the_deal

            wait_for_the_deal(deck, setup)
        # Only now is a new game saved: a mistyped flag must not hide the game to be resumed.
        table = Table(journal, game())
        loop = Loop(table, scripted=bool(args.script), attended=attended)
        if live_view:
            from companion.cli.live_view import LiveView

            stack.enter_context(LiveView(loop, rig.summary))
        else:
            table.audiences.append(print_json if args.json else print_text)
            loop.read(read_lines(lines))
        rig.connect(loop)
        for interruption in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(interruption, lambda *_: loop.stop())
        table.open(resumed=resumed)
        loop.run()
        table.save_clock()
        if not loop.stopped:
            rig.finish()
    if not table.game.result:
        tell("The game is saved. To carry on: companion resume")


def _open_script(path: str) -> int:
    if os.path.isdir(path):
        raise BadInput(f"The script {path} is a folder. Give a text file, or - for stdin.")
    try:
        return os.open(path, os.O_RDONLY)
    except OSError as error:
        raise BadInput(
            f"Cannot read the script {path}: {error.strerror}. Check the path."
        ) from error
