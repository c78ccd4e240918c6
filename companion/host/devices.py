"""Which devices to use, and how."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

_SOUND_FILES = {".wav", ".flac", ".ogg", ".opus", ".mp3", ".aiff", ".m4a"}


@dataclass(frozen=True)
class Devices:
    """One table's devices. Each of the first three is "auto", "none", a device, or a file."""

    camera: str = "none"
    microphone: str = "none"
    speaker: str = "none"
    layout: Literal["auto", "held", "overhead"] = "auto"
    voice: str = "auto"
    engine: str = "auto"
    vosk_model: Path | None = None
    listen: Literal["open", "wake", "push"] = "open"
    volume: int = 100  # per cent
    commentary: Literal["quiet", "lively", "teach"] = "lively"
    language: str = "en"  # spoken between games, and in those that are started with no other


def is_sound_file(choice: str) -> bool:
    return Path(choice).suffix.lower() in _SOUND_FILES or "/" in choice
