"""The one way in which a deck's folder is written. It leaves the old deck or the new, whole."""

import errno
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from companion.base.disk import sync
from companion.base.errors import BadInput
from companion.base.messages import by_place, msg, sentences
from companion.decks.committing import (
    CARDS,
    LEARNT,
    MANIFEST,
    PARTIAL,
    READY,
    UNCHECKED,
    finish,
    locked,
    ready_name,
    sync_folders,
)
from companion.decks.folder import load_folder
from companion.decks.model import Deck

EARLIER = "earlier"
_OF_AN_EDITION = (MANIFEST, CARDS, "corrections.json", LEARNT, UNCHECKED)  # pictures are shared

ANOTHER_OUT = by_place(terminal=msg("Choose another --out."), page="")


@contextmanager
def writing_out(out: Path, *, is_folder: bool = False) -> Iterator[None]:
    """Reports an OSError as a fault of the file or folder that the user chose."""
    try:
        yield
    except OSError as error:
        fault = msg("Cannot write {path}: {cause}.", path=out, cause=error.strerror)
        if is_folder:
            fault = msg("Cannot write to {folder}: {cause}.", folder=out, cause=error.strerror)
        raise BadInput(sentences(fault, ANOTHER_OUT)) from error


def write(
    folder: Path,
    files: Mapping[str, bytes],
    *,
    new_edition: bool = False,
    expected: Deck | None = None,
    moving_to: Path | None = None,
) -> Path | None:
    """Puts in these files, by name. OSError or BadInput means that nothing has changed.

    The deck must then load, and as `expected` if that is given. With `new_edition`, the deck as it
    was is kept, in the folder that is returned. `moving_to` moves the deck in the same step, and
    checks nothing, since a deck with a mistake in it may still be moved or renamed.
    """
    with locked(folder):
        if not moving_to and (MANIFEST in files or CARDS in files):
            _check(folder, files, expected)
        is_new = not (folder.exists() or moving_to)
        staged = folder.with_name(f"{PARTIAL}-{folder.name}") if is_new else folder / PARTIAL
        edition = edition_files(folder) if new_edition else {}
        kept_as = _next_edition(folder)
        try:
            _discard(folder, staged)
            if files:
                _stage(staged, folder, {**files, **{f"{kept_as}/{n}": edition[n] for n in edition}})
            if moving_to:
                moving_to.parent.mkdir(parents=True, exist_ok=True)
                if files:
                    staged = staged.rename(folder / ready_name(moving_to))
                    sync_folders(folder)
                folder = folder if moving_to == folder else folder.rename(moving_to)
            else:
                staged.rename(folder if is_new else folder / READY)
        except BaseException:
            shutil.rmtree(staged, ignore_errors=True)
            raise
        sync_folders(folder, folder.parent)
        with suppress(OSError):  # it is committed, and the next reader tries again
            finish(folder)
    return folder / kept_as if edition else None


def edition_files(folder: Path) -> dict[str, bytes]:
    return {n: (folder / n).read_bytes() for n in _OF_AN_EDITION if (folder / n).is_file()}


def _next_edition(folder: Path) -> str:
    taken = (int(each.name) for each in folder.glob(f"{EARLIER}/*") if each.name.isdecimal())
    return f"{EARLIER}/{1 + max(taken, default=0)}"


def _discard(folder: Path, staged: Path) -> None:
    """Removes what a killed writer left uncommitted."""
    for each in (staged, *folder.glob(f"{READY}-*")):
        shutil.rmtree(each, ignore_errors=True)


def _stage(staged: Path, folder: Path, files: Mapping[str, bytes]) -> None:
    staged.mkdir(parents=True)
    for name, data in files.items():
        path, target = staged / name, folder / name
        # Whatever would stop the files from moving in must be found before the commit.
        for inner in (folder / each for each in Path(name).parents[:-1]):
            if inner.is_symlink() or inner.is_file():
                fault = msg("{path} is a link or a file, and not a folder", path=inner)
                raise OSError(errno.ENOTDIR, fault)
            if inner.exists() and not os.access(inner, os.W_OK):
                raise OSError(errno.EACCES, msg("{path} is read-only", path=inner))
        if target.is_dir():
            raise OSError(errno.EISDIR, msg("{path} is a folder", path=target))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        with suppress(OSError):  # it may be new, and a memory stick has no permissions
            shutil.copymode(target, path)
        sync(path)
    sync_folders(*staged.glob("**/"))


def _check(folder: Path, files: Mapping[str, bytes], expected: Deck | None) -> None:
    found = load_folder(folder, files)
    if expected and replace(found, name=expected.name, title=expected.title) != expected:
        fault = msg("That cannot be written in the files of {path}. Edit them there.", path=folder)
        raise BadInput(fault)
