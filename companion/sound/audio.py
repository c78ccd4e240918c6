"""Sound as arrays, and the way to PortAudio. Shared by hearing and voice."""

import atexit
import ctypes
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal

import numpy as np
import soxr
from numpy.typing import NDArray

from companion.base.errors import BadInput, DeviceMissing
from companion.base.text import listed

Samples = NDArray[np.float32]  # mono, between -1 and 1
SPEECH_RATE = 16_000  # what the recognisers take


def silence(count: int = 0) -> Samples:
    return np.zeros(count, np.float32)


def resampled(samples: Samples, rate: float, new_rate: float) -> Samples:
    return samples if rate == new_rate else np.asarray(soxr.resample(samples, rate, new_rate))


def stream_resampler(rate: float, new_rate: float) -> Callable[[Samples], Samples]:
    """Resamples one block after another with no click between them."""
    if rate == new_rate:
        return lambda samples: samples
    # The better qualities hold samples back for longer, which would delay every call.
    stream = soxr.ResampleStream(rate, new_rate, 1, dtype="float32", quality="LQ")
    return lambda samples: np.asarray(stream.resample_chunk(samples))


def to_pcm(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()


class Blocks:
    """Cuts a stream into blocks of one size."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._rest = silence()

    def __call__(self, samples: Samples) -> list[Samples]:
        joined = np.concatenate([self._rest, samples])
        whole = len(joined) - len(joined) % self._size
        self._rest = joined[whole:]
        return list(joined[:whole].reshape(-1, self._size))


def portaudio() -> Any:
    try:
        import sounddevice
    except OSError as error:
        cure = "brew install portaudio" if sys.platform == "darwin" else "apt install libportaudio2"
        raise DeviceMissing(f"The PortAudio library is missing. Install it: {cure}") from error
    _hush_alsa()
    return sounddevice


# ALSA prints every underrun, which would litter the live view. The handler must outlive the call.
_IGNORE_ALSA_MESSAGE = ctypes.CFUNCTYPE(None)(lambda: None)


def _hush_alsa() -> None:
    with suppress(OSError):
        alsa = ctypes.CDLL("libasound.so.2")
        alsa.snd_lib_error_set_handler(_IGNORE_ALSA_MESSAGE)
        atexit.register(alsa.snd_lib_error_set_handler, None)


def find_audio_device(name: str, kind: Literal["input", "output"]) -> tuple[int, dict[str, Any]]:
    """The device with this number or with this in its name, or the default one for "auto"."""
    sounddevice = portaudio()
    noun, flag = ("microphone", "--mic") if kind == "input" else ("speaker", "--speaker")
    devices = {d["index"]: d for d in sounddevice.query_devices() if d[f"max_{kind}_channels"]}
    if not devices:
        raise DeviceMissing(f"No {noun} was found. Plug one in, and check the sound settings.")
    if name in ("auto", "default"):
        default = sounddevice.default.device[kind]
        index = default if default in devices else min(devices)
        return index, devices[index]
    exact = [i for i, device in devices.items() if name in (str(i), device["name"])]
    partial = [i for i, device in devices.items() if name.lower() in device["name"].lower()]
    if found := exact or ([] if name.isdecimal() else partial):
        return found[0], devices[found[0]]
    known = listed([f"{index} ({device['name']})" for index, device in devices.items()], "or")
    raise DeviceMissing(f"There is no {noun} {name!r}. Give {flag} one of {known}.")


def open_sound_file(path: str) -> Any:
    import soundfile

    try:
        with open(path, "rb"):
            return soundfile.SoundFile(path)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except (soundfile.LibsndfileError, TypeError) as error:
        raise BadInput(f"{path} is not a sound file. Use WAV, FLAC, Ogg or MP3.") from error
