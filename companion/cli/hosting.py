"""A host with the devices that the flags and settings describe."""

import os
import signal
import threading
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager

from companion.base.errors import BadInput
from companion.base.heap import share_one_heap
from companion.base.messages import msg, sentences
from companion.cli.output import printer
from companion.cli.terminal import Terminal
from companion.host.devices import Devices
from companion.host.host import Host
from companion.host.modes import Mode
from companion.host.sources import open_sources
from companion.learning.in_play.hosting import learner_for
from companion.storage.journal import Journal
from companion.storage.settings import checked


def devices_from(args: Namespace) -> Devices:
    return Devices(
        camera=args.camera or "none",
        microphone=args.mic or "none",
        speaker=args.speaker or "none",
        layout=args.layout,
        voice=args.voice,
        engine=args.engine,
        vosk_model=args.vosk_model,
        listen=args.listen,
        volume=int(checked("volume", str(args.volume))),
        commentary=getattr(args, "commentary", None) or "lively",
        language=args.language,
    )


@contextmanager
def open_host(
    args: Namespace,
    journal: Journal,
    devices: Devices,
    mode: Mode,
    *,
    page: bool,
    reserve: bool = False,
) -> Iterator[Host]:
    """A host that prints what is said in its games."""
    if page or devices.microphone.lower() != "none":  # a page can lend its microphone
        from companion.cli.first_run import set_up_whisper

        set_up_whisper(args.terminal)
    share_one_heap()  # before the devices start their threads
    sources = open_sources(devices, reserve=True) if reserve else None
    with Host(journal, devices, args.terminal.tell, mode, sources, learner_for) as host:
        host.on_game.append(lambda table: table.audiences.append(printer(args)))
        yield host


@contextmanager
def open_journal(terminal: Terminal) -> Iterator[Journal]:
    with closing(Journal()) as journal:
        try:
            yield journal
        finally:
            if journal.news:  # of a rescue, which no game has announced
                terminal.tell(sentences(journal.news, msg("It is {path}", path=journal.kept_aside)))


def stop_on_signals(host: Host) -> threading.Event:
    """Gives an event that is set if one comes."""

    def stop(*_: object) -> None:
        signalled.set()
        host.loop.stop()

    signalled = threading.Event()
    if threading.current_thread() is threading.main_thread():
        for interruption in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(interruption, stop)
    return signalled


def open_script(path: str | None) -> int:
    """A file descriptor, which is stdin unless a file is named."""
    if path is None or path == "-":
        return 0
    if os.path.isdir(path):
        raise BadInput(
            msg("The script {path} is a folder. Give a text file, or - for stdin.", path=path)
        )
    try:
        return os.open(path, os.O_RDONLY)
    except OSError as error:
        raise BadInput(
            msg(
                "Cannot read the script {path}: {cause}. Check the path.",
                path=path,
                cause=error.strerror,
            )
        ) from error
