"""companion play and companion resume."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.messages import listed, msg
from companion.cli.flags import deck_from, setup_from
from companion.cli.hosting import (
    devices_from,
    open_host,
    open_journal,
    open_script,
    stop_on_signals,
)
from companion.decks.library import find_folder
from companion.decks.model import Deck
from companion.decks.updates import NEW
from companion.games.catalogue import deal, game_for_a_new_pack, spec_for
from companion.games.setup import Setup
from companion.host.host import Host, repairing
from companion.host.lines import read_lines
from companion.host.modes import Mode
from companion.storage.journal import Journal


def play(args: Namespace) -> None:
    if (args.deck or "").lower() == NEW:
        args.game = args.game or game_for_a_new_pack()
    missing = [f"--{name}" for name in ("game", "deck", "players") if getattr(args, name) is None]
    if missing:
        if args.screen and len(missing) == 3 and not args.script:
            from companion.cli.screen import screen

            screen(args)  # the page asks instead
            return
        if args.script or args.json:
            flags = listed(missing)
            raise BadInput(
                msg("With --script or --json nothing is asked, so give {flags}.", flags=flags)
            )
        from companion.cli.wizard import ask_for_the_rest

        if not ask_for_the_rest(args):
            resume(args)
            return
    deck = deck_from(args)
    setup = setup_from(args)
    deal(deck, setup)  # refuses a set-up that cannot be played, before any device is opened

    def wait_until_dealt() -> None:
        if missing and _has_live_view(args) and not setup.shuffle:
            from companion.cli.wizard import wait_for_the_deal

            wait_for_the_deal(args, deck, setup)

    folder = None if deck.unlisted or deck.is_new else find_folder(args.deck)
    with open_journal(args.terminal) as journal:
        begin = partial(Host.start, deck=deck, setup=setup, folder=folder, ready=wait_until_dealt)
        _sit_down(args, journal, deck, setup, begin)


def resume(args: Namespace) -> None:
    with open_journal(args.terminal) as journal:
        saved = repairing(journal, journal.latest_unfinished)
        journal.claim(saved.id)
        _sit_down(args, journal, saved.deck, saved.setup, lambda host: host.resume(saved.id))


def _is_attended(args: Namespace) -> bool:
    return os.isatty(0) and args.script in (None, "-")


def _has_live_view(args: Namespace) -> bool:
    return _is_attended(args) and sys.stdout.isatty() and not (args.json or args.script)


def _sit_down(
    args: Namespace, journal: Journal, deck: Deck, setup: Setup, begin: Callable[[Host], None]
) -> None:
    devices, live_view = devices_from(args), _has_live_view(args)
    needs_a_camera = spec_for(setup.game, deck).sees_cards and not setup.shuffle
    if devices.camera == "auto" and not needs_a_camera and not args.screen:
        devices = replace(devices, camera="none")
    if args.lan and not args.screen:
        raise BadInput(msg("--lan opens the table screen to other devices, so it needs --screen."))
    lines = open_script(args.script)
    with ExitStack() as stack:
        mode = Mode.of(script=bool(args.script), keyboard=_is_attended(args), stays=args.screen)
        host = stack.enter_context(open_host(args, journal, devices, mode, page=args.screen))
        if args.screen:
            from companion.cli.screen import open_screen

            stack.enter_context(open_screen(host, args))
        host.notices.append(args.terminal.tell)
        host.scripts_folder = Path(args.script).parent if args.script else None
        begin(host)
        signalled = stop_on_signals(host)
        if live_view:
            from companion.cli.live_view import LiveView

            stack.enter_context(LiveView(host, args.word))
        else:
            host.read(read_lines(lines))
        host.run()
    if kept := host.pack.kept:
        from companion.cli.naming import name_the_pack

        name_the_pack(kept, args.terminal, asking=live_view and not signalled.is_set())
    if host.playing:
        args.terminal.tell(msg("The game is saved. To carry on: companion resume"))
