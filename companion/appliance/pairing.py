"""The appliance's join code. It is kept, so that a printed pairing card goes on working."""

import re

from companion.base import paths
from companion.base.errors import CompanionError
from companion.base.messages import msg
from companion.base.text import decode
from companion.screen.joining import new_secret
from companion.storage.files import write_whole

_SOUND_SECRET = re.compile(r"[A-Za-z0-9]{16,}")


def pairing_secret(*, renew: bool = False) -> str:
    path = paths.home() / "join-code"
    if not renew and path.exists():
        try:
            secret = decode(path.read_bytes()).strip()
        except OSError as error:
            raise CompanionError(
                msg("Cannot read {path}: {cause}.", path=path, cause=error.strerror)
            ) from error
        if not _SOUND_SECRET.fullmatch(secret):
            raise CompanionError(
                msg("{path} holds no join code. Make one: companion pair --new", path=path)
            )
        return secret
    write_whole(path, f"{(secret := new_secret())}\n")
    return secret
