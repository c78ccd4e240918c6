"""Writing a file so that a full disk or a pulled plug leaves either the old one or the new."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.base.disk import sync
from companion.base.errors import CompanionError
from companion.base.messages import msg


@contextmanager
def whole_file(path: Path, *, private: bool = False) -> Iterator[Path]:
    """Yields an empty file with the same suffix, which replaces `path` if the block ends well.

    Only its owner can read a `private` file. A device or pipe cannot be replaced, so is yielded.
    """
    mode = _mode_of(path)
    if mode is not None and not stat.S_ISREG(mode):
        yield path
        return
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".partial-{os.urandom(6).hex()}{path.suffix[:16]}")
    partial.touch(0o600 if private else 0o666, exist_ok=False)
    try:
        if mode is not None and not private:
            with suppress(OSError):  # a memory stick has no permissions
                partial.chmod(stat.S_IMODE(mode))
        yield partial
        sync(partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
    with suppress(OSError):  # the file is in place, and some disks cannot sync a folder
        sync(target.parent)


def write_whole(path: Path, text: str) -> None:
    """Writes a text file that only its owner can read."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(path, private=True) as partial:
            partial.write_bytes(text.encode())
    except OSError as error:
        raise CompanionError(
            msg(
                "Cannot write {path}: {cause}. Check that the disk has room and can be "
                "written to, or set COMPANION_HOME to another folder.",
                path=path,
                cause=error.strerror,
            )
        ) from error


def _mode_of(path: Path) -> int | None:
    """Refuses what writing in place would refuse, and a rename would not."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return None
    if stat.S_ISDIR(mode) or not os.access(path, os.W_OK):
        code = errno.EISDIR if stat.S_ISDIR(mode) else errno.EACCES
        raise OSError(code, os.strerror(code), str(path))
    return mode
