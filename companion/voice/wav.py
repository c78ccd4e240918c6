"""Writing WAV files. Python's own writer is used, since libsndfile does not say why it fails."""

import wave
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np

from companion.sound.audio import Samples
from companion.storage.files import whole_file


@contextmanager
def whole_wav(path: Path, rate: int) -> Iterator[Callable[[Samples], None]]:
    """Yields a function that adds sound. The file appears only if the block ends well."""
    with whole_file(path) as partial:
        file = wave.open(str(partial), "wb")  # noqa: SIM115
        file.setparams((1, 2, rate, 0, "NONE", ""))
        try:
            yield lambda samples: file.writeframesraw(_as_16_bits(samples))
        except BaseException:
            with suppress(OSError):  # closing would only fail in the same way
                file.close()
            raise
        file.close()


def _as_16_bits(samples: Samples) -> bytes:
    return np.clip(np.rint(samples * 32768), -32768, 32767).astype(np.int16).tobytes()
