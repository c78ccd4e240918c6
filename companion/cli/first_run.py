"""Sets up Whisper before the referee first listens. Whatever happens, play goes on."""

import os
import threading
import time
from contextlib import suppress

from companion.base import paths
from companion.base.errors import CompanionError
from companion.base.messages import msg, sentences
from companion.cli.terminal import Terminal
from companion.storage.downloads import Model, catalogue, installed_folder

_SECONDS_TO_ANSWER, _SECONDS_BETWEEN_WAITS = 5.0, 24 * 3600


def set_up_whisper(terminal: Terminal) -> None:
    if os.environ.get("COMPANION_OFFLINE") or installed_folder("whisper"):
        return
    model = catalogue()["whisper-tiny"]
    name, size, attended = model.name, model.megabytes, os.isatty(0)
    if not _is_in_reach(model):
        terminal.tell(
            msg("{name} cannot be downloaded from here, so I am going on without it.", name=name)
        )
        return
    from companion.cli.downloads import install_in_view

    news = msg("Downloading {name} ({size} MB), once, to hear well.", name=name, size=size)
    terminal.tell(sentences(news, msg("Ctrl-C plays without it this time.") if attended else ""))
    try:
        install_in_view(model)
    except CompanionError as error:
        terminal.report(error)
    except KeyboardInterrupt:
        if not attended:
            raise


def _is_in_reach(model: Model) -> bool:
    """Whether its server answers. A silent network is waited for briefly, and once a day."""
    import http.client
    import urllib.request

    silence, answered = paths.home() / "network-silent", threading.Event()
    with suppress(OSError):
        if abs(time.time() - silence.stat().st_mtime) < _SECONDS_BETWEEN_WAITS:
            return False

    def knock() -> None:
        for url in model.files[0].urls:
            with (
                suppress(OSError, http.client.HTTPException),
                urllib.request.urlopen(url, None, 30),
            ):
                answered.set()
                return

    # On a thread, since no timeout covers the looking up of a name.
    (knocking := threading.Thread(target=knock, daemon=True)).start()
    knocking.join(_SECONDS_TO_ANSWER)
    if knocking.is_alive() and not answered.is_set():
        with suppress(OSError):
            silence.parent.mkdir(parents=True, exist_ok=True)
            silence.touch()
    return answered.is_set()
