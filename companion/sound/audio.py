"""Sound as arrays. Shared by hearing and voice."""

from collections.abc import Callable
from typing import Any

import numpy as np
import soxr
from numpy.typing import NDArray

from companion.base.errors import BadInput
from companion.base.messages import msg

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
    return (np.minimum(np.maximum(samples, -1), 1) * 32767).astype("<i2").tobytes()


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


def open_sound_file(path: str) -> Any:
    import soundfile

    try:
        with open(path, "rb"):
            return soundfile.SoundFile(path)
    except OSError as error:
        raise BadInput(
            msg("Cannot read {path}: {cause}. Check the path.", path=path, cause=error.strerror)
        ) from error
    except (soundfile.LibsndfileError, TypeError) as error:
        raise BadInput(
            msg("{path} is not a sound file. Use WAV, FLAC, Ogg or MP3.", path=path)
        ) from error
