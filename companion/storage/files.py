"""Writing a small file so that pulling the plug leaves either the old one or the new."""

import os
from pathlib import Path

from companion.base.errors import CompanionError


def write_whole(path: Path, text: str) -> None:
    """Only its owner can read it."""
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with open(os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
    except OSError as error:
        raise CompanionError(
            f"Cannot write {path}: {error.strerror}. Check that the disk has room and can be "
            "written to, or set COMPANION_HOME to another folder."
        ) from error
