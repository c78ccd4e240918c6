"""companion deck learn --camera: a card at a time, with a beep."""

import os
import select
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

from companion.base.errors import BadInput, DeviceMissing
from companion.base.messages import msg
from companion.cli.terminal import Terminal
from companion.host.devices import Devices
from companion.host.sources import open_speaker
from companion.learning.catching import Catcher
from companion.learning.draft import Draft
from companion.learning.review import Photo
from companion.learning.stillness import Stillness
from companion.sight.cameras import PluggedCamera, VideoFile, open_frames
from companion.sight.frames import Frame


def learn_from_camera(terminal: Terminal, draft: Draft, choice: str) -> list[Photo]:
    catcher, stillness, latest = Catcher(draft), Stillness(), None
    with closing(open_frames(choice)) as camera, _beeper(camera) as beep:
        if not camera.alive:
            raise DeviceMissing(camera.fault)
        frames = _recorded(camera) if isinstance(camera, VideoFile) else _live(terminal, camera)
        with suppress(KeyboardInterrupt):  # the cards so far are worth keeping
            for frame, t in frames:
                if not stillness.is_worth_reading(frame, t):
                    continue
                if (catch := catcher.glance(frame)).kind == "new":
                    beep()
                    terminal.tell(msg("Card {number}.", number=catch.cards))
                elif catch.advice and catch != latest:
                    terminal.tell(catch.advice)
                latest = catch
    if not catcher.photos:
        raise BadInput(
            msg("The camera saw no card. Hold each still for a second, with all its edges in view.")
        )
    return catcher.photos


def _recorded(video: VideoFile) -> Iterator[tuple[Frame, float]]:
    while (t := video.next_at) is not None:
        if (frame := video.read()) is not None:
            yield frame, t


def _live(terminal: Terminal, camera: PluggedCamera) -> Iterator[tuple[Frame, float]]:
    terminal.tell(msg("Hold up one card at a time, until the beep. Press Enter after the last."))
    alive = True
    while not (select.select([0], [], [], 0)[0] and os.read(0, 1024)):
        if (frame := camera.read()) is not None:
            yield frame, time.monotonic()
        if alive != (alive := camera.alive) and not alive:
            terminal.tell(msg("The camera has stopped. Check its plug, or press Enter to finish."))


@contextmanager
def _beeper(camera: PluggedCamera | VideoFile) -> Iterator[Callable[[], None]]:
    """Gives a way to beep. With no loudspeaker, or a recording, the terminal's bell will do."""

    def ring() -> None:
        print("\a" * sys.stderr.isatty(), end="", file=sys.stderr, flush=True)

    if isinstance(camera, VideoFile):
        yield ring
        return
    with closing(open_speaker(Devices(speaker="auto"))) as speaker:
        yield lambda: speaker.mixer.beep() if speaker.alive else ring()
