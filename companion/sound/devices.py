"""The way to PortAudio, and the choice among the devices that it lists."""

import atexit
import ctypes
import importlib.util
import os
import re
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal, Self

from companion.base.errors import DeviceMissing
from companion.base.messages import listed, msg

Kind = Literal["input", "output"]
Details = dict[str, Any]

SERVERS = ("pipewire", "pulse")  # PortAudio lists these ALSA plugins only while they answer
_SERVER_SOCKETS = ("pulse/native", "pipewire-0")
_SOUND_CARDS = Path("/proc/asound/cards")
_USB_CARD = re.compile(r"^ *(\d+) \[.*\]: USB-Audio", re.MULTILINE)


@dataclass(frozen=True)
class Fittings:
    """What can be learnt of the devices without closing them. Only Linux tells."""

    cards: str | None
    server: int | None  # when its socket was made

    @classmethod
    def now(cls) -> Self:
        cards = server = None
        with suppress(OSError):
            cards = _SOUND_CARDS.read_text(errors="replace")
        for socket in _SERVER_SOCKETS:
            with suppress(OSError, KeyError):
                server = server or Path(os.environ["XDG_RUNTIME_DIR"], socket).stat().st_mtime_ns
        return cls(cards, server)


def portaudio() -> Any:
    sounddevice = sys.modules.get("sounddevice") or _import_sounddevice()
    _hush_alsa()
    if not sounddevice._initialized:
        try:
            sounddevice._initialize()
        except sounddevice.PortAudioError as error:
            raise _not_answering(error) from error
    return sounddevice


def forget_devices() -> None:
    """Stops PortAudio, which lists devices only as it starts. There is no public way to."""
    if (sounddevice := sys.modules.get("sounddevice")) and sounddevice._initialized:
        with suppress(sounddevice.PortAudioError):
            sounddevice._terminate()


def _import_sounddevice() -> Any:
    """Imports it, and keeps it for another try if only its last line fails: starting PortAudio."""
    if not ((spec := importlib.util.find_spec("sounddevice")) and spec.loader):
        raise DeviceMissing(msg("sounddevice is missing. Delete .venv, and run scripts/run."))
    sounddevice = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(sounddevice)
    except OSError as error:
        cure = "brew install portaudio" if sys.platform == "darwin" else "apt install libportaudio2"
        raise DeviceMissing(
            msg("The PortAudio library is missing. Install it: {command}", command=cure)
        ) from error
    except Exception as error:
        if not isinstance(error, getattr(sounddevice, "PortAudioError", ())):
            raise
    sys.modules["sounddevice"] = sounddevice
    return sounddevice


def _not_answering(error: Exception) -> DeviceMissing:
    return DeviceMissing(
        msg(
            "The sound system does not answer: {cause}. "
            "Start PipeWire or PulseAudio, or restart the computer.",
            cause=error.args[0],
        )
    )


# ALSA prints every underrun, which would litter the live view. The handler must outlive the call.
_IGNORE_ALSA_MESSAGE = ctypes.CFUNCTYPE(None)(lambda: None)


@cache
def _hush_alsa() -> None:
    with suppress(OSError):
        alsa = ctypes.CDLL("libasound.so.2")
        alsa.snd_lib_error_set_handler(_IGNORE_ALSA_MESSAGE)
        atexit.register(alsa.snd_lib_error_set_handler, None)


def find_audio_device(name: str, kind: Kind) -> tuple[int, Details]:
    """The one with this number or this in its name, the system's "default", or ours for "auto"."""
    sounddevice = portaudio()
    try:
        devices = {d["index"]: d for d in sounddevice.query_devices() if d[f"max_{kind}_channels"]}
        default = sounddevice.default.device[kind]
    except sounddevice.PortAudioError as error:
        raise _not_answering(error) from error
    if not devices:
        raise DeviceMissing(
            msg("No microphone was found. Plug one in, and check the sound settings.")
            if kind == "input"
            else msg("No speaker was found. Plug one in, and check the sound settings.")
        )
    if name in ("auto", "default"):
        preferred = _preferred(devices) if name == "auto" else []
        index = next(each for each in (*preferred, default, *devices) if each in devices)
        return index, devices[index]
    exact = [i for i, device in devices.items() if name in (str(i), device["name"])]
    partial = [i for i, device in devices.items() if name.lower() in device["name"].lower()]
    if found := exact or ([] if name.isdecimal() else partial):
        return found[0], devices[found[0]]
    known = listed([f"{index} ({device['name']})" for index, device in devices.items()], "or")
    raise DeviceMissing(
        msg(
            "There is no microphone {name}. Give --mic one of {known}.",
            name=repr(name),
            known=known,
        )
        if kind == "input"
        else msg(
            "There is no speaker {name}. Give --speaker one of {known}.",
            name=repr(name),
            known=known,
        )
    )


def _preferred(devices: dict[int, Details]) -> list[int]:
    # A sound server, and then USB. ALSA's own default is its first card: on a Pi, jack or HDMI.

    def drawbacks(index: int) -> tuple[bool, bool]:
        device = devices[index]
        # Half of a two-way device is often an empty socket, like a microphone's for headphones.
        two_way = device["max_input_channels"] > 0 and device["max_output_channels"] > 0
        return two_way, "cam" in device["name"].lower()

    marks = [f"(hw:{card}," for card in _USB_CARD.findall(Fittings.now().cards or "")]
    usb = [i for i, device in devices.items() if any(mark in device["name"] for mark in marks)]
    servers = [i for name in SERVERS for i, device in devices.items() if device["name"] == name]
    return [*servers, *sorted(usb, key=drawbacks)]
