"""companion appliance and companion pair."""

import json
import os
import sys
from argparse import Namespace
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from companion.appliance.lobby import Lobby
from companion.appliance.power import SHUT_DOWN_STATUS, PowerSwitch
from companion.base.errors import CompanionError, NotSaved
from companion.base.messages import Words, msg, sentences
from companion.cli.hosting import devices_from, open_host, open_script, stop_on_signals
from companion.doctor.devices import missing_device
from companion.host.host import Host
from companion.host.lines import read_lines
from companion.host.modes import Mode
from companion.storage.journal import Journal


def appliance(args: Namespace) -> int:
    lines = open_script(args.script)
    devices, page = devices_from(args), args.screen or args.lan
    faults: list[Words] = []
    with ExitStack() as stack:
        try:
            journal = Journal()
        except CompanionError as error:
            if args.script:
                raise
            # Nobody would see a message, so it stays up to say this one.
            args.terminal.tell(error.words)
            newer = msg("they are from a newer release")
            fault = msg(
                "I cannot use my saved games: {cause}. Games played now will not be saved.",
                cause=error.cause if isinstance(error, NotSaved) else newer,
            )
            journal, faults = Journal(Path(":memory:")), [fault]
        stack.enter_context(closing(journal))
        mode = Mode.SCRIPTED_SERVICE if args.script else Mode.SERVICE
        host = stack.enter_context(open_host(args, journal, devices, mode, page=page, reserve=True))
        if page:
            faults += _open_screen(stack, host, args)
        faults += [missing_device(name).spoken for name in host.rig.status.missing]
        host.notices.append(partial(_print_notice, args))
        switch = PowerSwitch(host) if args.may_shut_down else None
        host.lobby = Lobby(host, sentences(msg("Companion is ready."), *faults), switch)
        stop_on_signals(host)
        if args.script or os.isatty(lines):
            host.read(read_lines(lines))
        host.run()
        if not (switch and switch.pressed):
            return 0
        host.rig.finish_speaking()
        return SHUT_DOWN_STATUS


def _open_screen(stack: ExitStack, host: Host, args: Namespace) -> list[Words]:
    from companion.appliance.pairing import pairing_secret
    from companion.cli.screen import open_screen

    try:
        stack.enter_context(open_screen(host, args, pairing_secret() if args.lan else None))
    except CompanionError as error:
        args.terminal.tell(error.words)
        return [msg("The table screen could not be started.")]
    return []


def _print_notice(args: Namespace, words: Words) -> None:
    text = args.word(words)
    record = {"event": "notice", "t": 0, "text": text, "say": text}
    print(json.dumps(record) if args.json else text, flush=True)


def pair(args: Namespace) -> None:
    import segno

    from companion.appliance.pairing import pairing_secret
    from companion.cli.printing import check_pdf_name
    from companion.screen.joining import DEFAULT_PORT, join_url, lan_address, local_name

    if args.out:
        check_pdf_name(args.out)
    secret, port = pairing_secret(renew=args.new), args.port or DEFAULT_PORT
    by_name, by_address = (join_url(name, port, secret) for name in (local_name(), lan_address()))
    show = args.terminal.show
    show(msg("Pairing card. On the same network, scan this to open the table screen:"))
    segno.make_qr(by_name).terminal(sys.stdout, border=2, compact=True)
    show(by_name)
    show(msg("If that name is not found: {by_address}", by_address=by_address))
    if args.out:
        from companion.printing.controls import print_pairing_card

        print_pairing_card(by_name, by_address, args.out, word=args.word)
        show(msg("Wrote {file}.", file=args.out))
    if args.new:
        show(msg("The new code holds from the next start: sudo systemctl restart companion"))
