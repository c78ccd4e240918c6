"""Three ways to turn a sentence into sound."""

import io
import json
import os
import select
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn, Protocol

import soundfile

from companion.base.messages import WordedError, Words, msg
from companion.sound.audio import Samples

WORDS_A_MINUTE = 185
PYTTSX3_WORKER = (sys.executable, "-P", str(Path(__file__).with_name("pyttsx3_worker.py")))
_PIPER_WORKER = (sys.executable, "-P", str(Path(__file__).with_name("piper_worker.py")))
_PIPER_PATIENCE_SECONDS = 20.0  # enough to load its model on a slow machine


@dataclass(frozen=True)
class Clip:
    samples: Samples
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate


class SynthesisFailed(WordedError):
    """A synthesiser gave no sound. Its words follow the synthesiser's name."""


class Synthesiser(Protocol):
    name: str

    def synthesise(self, text: str) -> Clip: ...

    def close(self) -> None: ...


def read_clip(data: bytes) -> Clip:
    try:
        samples, rate = soundfile.read(io.BytesIO(data), dtype="float32", always_2d=True)
    except soundfile.LibsndfileError as error:
        raise SynthesisFailed(msg("it wrote no sound")) from error
    return Clip(samples.mean(axis=1), rate)


class Espeak:
    name = "espeak-ng"

    def __init__(self, voice: str = "en", words_a_minute: int = WORDS_A_MINUTE) -> None:
        self._command = ["espeak-ng", "--stdout", "-b", "1", "-v", voice, "-s", str(words_a_minute)]

    def synthesise(self, text: str) -> Clip:
        try:
            done = subprocess.run(
                self._command, input=text.encode(), capture_output=True, timeout=10, check=True
            )
        except FileNotFoundError as error:
            raise SynthesisFailed(msg("it is not installed")) from error
        except (OSError, subprocess.SubprocessError) as error:
            raise SynthesisFailed(str(error)) from error
        return read_clip(done.stdout)

    def close(self) -> None:
        pass


class _InAWorker:
    """A synthesiser in another process, where a hang or crash cannot stop the game."""

    def __init__(self, command: list[str], patience: float) -> None:
        self._command, self._patience = command, patience
        self._worker: subprocess.Popen[bytes] | None = None

    def synthesise(self, text: str) -> Clip:
        try:
            with tempfile.TemporaryDirectory(prefix="companion-") as folder:
                path = Path(folder, "speech.wav")
                self._ask(json.dumps([text, str(path)]))
                return read_clip(path.read_bytes())
        except OSError as error:
            self._give_up(str(error))

    def start(self) -> "subprocess.Popen[bytes]":
        self._worker = self._worker or subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            env=os.environ | {"MALLOC_MMAP_THRESHOLD_": "1000000"},  # large blocks are handed back
            start_new_session=True,  # so that Ctrl-C reaches only the referee
        )
        return self._worker

    def _ask(self, request: str) -> None:
        worker = self.start()
        assert worker.stdin and worker.stdout
        worker.stdin.write(f"{request}\n".encode())
        if not select.select([worker.stdout], [], [], self._patience)[0]:
            self._give_up(msg("it hung"))
        if not worker.stdout.readline():
            self._give_up(msg("it crashed"))

    def _give_up(self, why: Words) -> NoReturn:
        self.close()
        raise SynthesisFailed(why)

    def close(self) -> None:
        if worker := self._worker:
            self._worker = None
            with suppress(OSError), worker:
                worker.kill()


class Pyttsx3(_InAWorker):
    """pyttsx3, writing each sentence to a file, since its own playback is not to be trusted."""

    name = "pyttsx3"

    def __init__(self, worker: tuple[str, ...] = PYTTSX3_WORKER, patience: float = 4.0) -> None:
        super().__init__([*worker, str(WORDS_A_MINUTE)], patience)


class Piper(_InAWorker):
    name = "piper"

    def __init__(self, model: Path, pace: float = 1.25) -> None:
        """Speaks with a model. Its natural pace, 1, is too slow for play."""
        super().__init__([*_PIPER_WORKER, str(model), str(pace)], _PIPER_PATIENCE_SECONDS)
        self.voice = f"{model.name} at {pace}"
