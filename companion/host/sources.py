"""Where frames and sound come from, and where speech goes: a device, a file, or anything alike.

Each sense's libraries load only if that sense is wanted.
"""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeAlias, TypeVar, runtime_checkable

from companion.base import paths
from companion.base.errors import BadInput, CompanionError
from companion.base.messages import Words, msg
from companion.host.devices import Devices, is_sound_file
from companion.storage.locks import Locks

if TYPE_CHECKING:
    from companion.hearing.echo import EchoGuard
    from companion.sight.frames import Array, Frame
    from companion.sound.audio import Samples
    from companion.voice.speakers import Speaker

T_co = TypeVar("T_co", covariant=True)
_IN_USE = msg(
    "Another Companion is already using the camera, microphone or speaker. Close it "
    "first. On a Raspberry Pi appliance: sudo systemctl stop companion"
)


class Source(Protocol[T_co]):
    @property
    def name(self) -> Words: ...

    @property
    def fault(self) -> Words:
        """Why it could not be opened, with the cure."""

    @property
    def alive(self) -> bool: ...

    def read(self) -> T_co | None:
        """Waits for what comes next. None if nothing comes within a few seconds."""

    def close(self) -> None:
        """Closes it. Another thread may be in `read`, which then returns."""


@runtime_checkable
class Recorded(Protocol):
    """A source that is read as the loop's time passes, and not on a thread of its own."""

    @property
    def next_at(self) -> float | None:
        """When what `read` returns next is due. None at the end."""


FrameSource: TypeAlias = Source["Frame"]
AudioSource: TypeAlias = Source["Samples"]  # mono blocks at SPEECH_RATE


@dataclass(frozen=True)
class TimedFrame:
    grey: "Frame"
    colour: "Frame"  # for a preview, or to learn a card from. Later shots may paint over it.
    at: float  # by time.monotonic
    moved: bool = False  # the camera itself has, since the shot before


@dataclass(frozen=True)
class TimedSound:
    samples: "Samples"  # at SPEECH_RATE
    at: float  # of the first


class Borrowed(Protocol[T_co]):
    """A device that is lent for a while. What it sends comes late, so each piece has its time."""

    name: str

    def read(self) -> T_co | None:
        """Waits for what comes next. None if nothing comes within a moment."""


@runtime_checkable
class TakesStills(Protocol):
    """A camera whose photos are larger than its frames."""

    def ask_for_still(self, then: Callable[["Array"], None]) -> bool: ...


@dataclass(frozen=True)
class Sources:
    camera: FrameSource | None = None
    microphone: AudioSource | None = None
    speaker: "Speaker | None" = None
    echo: "EchoGuard | None" = None  # if the microphone can hear the speaker
    reservation: Locks | None = None  # if any is a device of this machine


class Absent:
    """A stand-in for a device that was not wanted, once a borrowed one needs a feed."""

    name, fault, alive = "none", "", False

    def read(self) -> None:
        return None

    def close(self) -> None:
        pass


class OwnCamera:
    """The machine's camera, which is let go while another is used: a browser here may want it."""

    def __init__(self, connect: Callable[[], FrameSource], camera: FrameSource) -> None:
        self._connect, self._camera = connect, camera
        self._alive_at_rest: bool | None = None
        self._closed = False
        self.name, self.fault = camera.name, camera.fault

    @property
    def alive(self) -> bool:
        return self._camera.alive if (was := self._alive_at_rest) is None else was

    def rest(self) -> None:
        """Lets go of the device until the next `read`, on the same thread."""
        if self._alive_at_rest is None:
            self._alive_at_rest = self._camera.alive
            self._camera.close()

    def read(self) -> "Frame | None":
        if self._alive_at_rest is not None:
            self._camera, self._alive_at_rest = self._connect(), None
            if self._closed:  # while it was being opened
                self._camera.close()
        frame = self._camera.read()
        self.name, self.fault = self._camera.name, self._camera.fault
        return frame

    def close(self) -> None:
        self._closed = True
        self._camera.close()


def open_sources(devices: Devices, *, reserve: bool = False) -> Sources:
    """Opens them all. A missing device is there, but not alive. An unusable file is an error.

    The machine's devices are reserved if any is found, or with `reserve`, before one is plugged in.
    """
    camera: FrameSource | None = None
    microphone = speaker = echo = reservation = None
    with ExitStack() as on_failure:
        if devices.camera.lower() != "none":
            from companion.sight.cameras import open_frames

            camera = on_failure.enter_context(closing(open_frames(devices.camera)))
            if not isinstance(camera, Recorded):
                camera = OwnCamera(partial(open_frames, devices.camera), camera)
        if devices.speaker.lower() != "none":
            speaker = on_failure.enter_context(closing(open_speaker(devices)))
        if devices.microphone.lower() != "none":
            microphone, echo = open_microphone(devices.microphone, speaker)
            on_failure.callback(microphone.close)
        wanted = [each for each in (camera, microphone) if not isinstance(each, Recorded)]
        plugged_in = (*wanted, None if is_sound_file(devices.speaker) else speaker)
        if reserve or any(each and each.alive for each in plugged_in):
            reservation = on_failure.enter_context(closing(Locks(paths.home() / "devices.lock")))
            if not reservation.take(0):  # both would answer every call, and then each other
                raise CompanionError(_IN_USE)
        on_failure.pop_all()
    return Sources(camera, microphone, speaker, echo, reservation)


def open_speaker(devices: Devices) -> "Speaker":
    from companion.voice.speakers import Loudspeaker, WavSpeaker

    if not is_sound_file(path := devices.speaker):
        return Loudspeaker(devices.speaker).connected_if_there()
    if Path(path).suffix.lower() != ".wav":
        fault = msg("--speaker writes WAV files only, so {path} must end in .wav.", path=path)
    elif Path(path).resolve() == Path(devices.microphone).resolve():
        fault = msg("--speaker would overwrite {path}, which --mic reads. Rename one.", path=path)
    else:
        return WavSpeaker(path)
    raise BadInput(fault)


def open_microphone(
    choice: str, speaker: "Speaker | None"
) -> tuple[AudioSource, "EchoGuard | None"]:
    from companion.hearing.echo import EchoGuard, EchoReference
    from companion.hearing.microphones import AudioFile, Microphone
    from companion.sound.audio import SPEECH_RATE
    from companion.voice.speakers import Loudspeaker

    if is_sound_file(choice):
        return AudioFile(choice), None
    if not isinstance(speaker, Loudspeaker):
        return Microphone(choice, connect=False).connected_if_there(), None
    reference = EchoReference(SPEECH_RATE)
    port, echo = Microphone(choice, reference, connect=False), EchoGuard(reference)
    speaker.tap = lambda *played: reference.played(*played) if port.listening else None
    return port.connected_if_there(), echo
