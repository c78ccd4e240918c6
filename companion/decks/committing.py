"""Lets a deck's several files change as one, for readers and across a kill.

A change is committed by one rename, which gives a hidden folder of new files its `ready_name`.
Whoever next takes the deck's lock moves them into place, be it the writer or a later reader.
"""

import fcntl
import os
import threading
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from companion.base.disk import sync
from companion.base.errors import BadInput
from companion.base.messages import msg, sentences

MANIFEST, CARDS = "deck.toml", "cards.csv"
LEARNT, UNCHECKED = "learnt.json", "unchecked.json"
PARTIAL, READY = ".partial", ".ready"
CHECK_THE_DISK = msg("Check that the disk has room and can be written to.")

_held: set[tuple[int, int, int]] = set()  # thread, disk and inode


def ready_name(once_in: Path) -> str:
    """Names a change that counts only once the deck is in this folder, so a move commits it."""
    place = Path(os.path.abspath(once_in))
    return f"{READY}-{zlib.crc32(os.fsencode(f'{place.parent.resolve().name}/{place.name}')):x}"


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keeps the deck whole, and other threads and programs from changing it. It may be nested."""
    with ExitStack() as stack:
        with suppress(OSError, ValueError):  # there may be no folder, and some disks have no locks
            stack.callback(os.close, handle := os.open(folder, os.O_RDONLY | os.O_DIRECTORY))
            found = os.fstat(handle)
            if (mine := (threading.get_ident(), found.st_dev, found.st_ino)) not in _held:
                fcntl.flock(handle, fcntl.LOCK_EX)
                _held.add(mine)
                stack.callback(_held.remove, mine)
        try:
            finish(folder)
        except OSError as error:
            fault = msg(
                "The last change to the deck in {folder} is saved, but cannot be put in place: "
                "{cause}.",
                folder=folder,
                cause=error.strerror,
            )
            raise BadInput(sentences(fault, CHECK_THE_DISK)) from error
        yield


def holds_a_deck(folder: Path) -> bool:
    """Whether a deck is there. One that was left half-saved is finished, if the disk allows."""
    if _committed(folder):
        with suppress(BadInput), locked(folder):
            return True
    return any(os.path.isfile(each / MANIFEST) for each in (folder, folder / READY))


def finish(folder: Path) -> None:
    """Moves what is committed into place. The caller holds the lock."""
    for ready in _committed(folder):
        _move_all(ready, folder)


def _committed(folder: Path) -> list[Path]:
    # A deck from elsewhere could hold a link to any of the user's folders.
    return [
        ready
        for ready in (folder / READY, folder / ready_name(folder))
        if _is_real_folder(ready) and any(os.path.isfile(f / MANIFEST) for f in (folder, ready))
    ]


def _move_all(source: Path, folder: Path) -> None:
    for each in sorted(source.iterdir(), key=lambda each: (each.name == MANIFEST, each.name)):
        if _is_real_folder(each) and _is_real_folder(folder / each.name):
            _move_all(each, folder / each.name)
        else:
            each.replace(folder / each.name)
    sync_folders(folder)
    source.rmdir()


def sync_folders(*folders: Path) -> None:
    for each in folders:
        with suppress(OSError):  # some disks cannot sync a folder
            sync(each)


def _is_real_folder(path: Path) -> bool:
    return os.path.isdir(path) and not os.path.islink(path)
