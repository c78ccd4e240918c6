"""How a Vosk model did beside PocketSphinx here. The record lapses if the model changes."""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict, astuple, dataclass
from pathlib import Path

from companion.base import paths
from companion.base.errors import CompanionError
from companion.base.messages import Words, msg, plural
from companion.storage.files import write_whole

_VERSION = 1  # of the audition's lines and rules


@dataclass(frozen=True)
class Marks:
    heard: int
    mistakes: int  # calls taken for others, and talk taken for calls


@dataclass(frozen=True)
class Audition:
    calls: int
    vosk: Marks
    sphinx: Marks

    @property
    def passed(self) -> bool:
        vosk, sphinx = self.vosk, self.sphinx
        return vosk.heard >= max(1, sphinx.heard) and vosk.mistakes <= sphinx.mistakes

    @property
    def words(self) -> Words:
        vosk, sphinx = (
            plural("{heard} with {count} mistake", "{heard} with {count} mistakes", n, heard=heard)
            for heard, n in map(astuple, (self.vosk, self.sphinx))
        )
        # Translators: it follows a colon. "It" is a Vosk model, and {vosk} is "12 with 1 mistake".
        return msg(
            "of {calls} calls it heard {vosk}, and PocketSphinx {sphinx}",
            calls=self.calls,
            vosk=vosk,
            sphinx=sphinx,
        )


def stored_audition(folder: Path) -> Audition | None:
    """A model's audition, or None if it has had none or the record cannot be read."""
    try:
        record = json.loads(_record_of(folder).read_bytes())
        if record["model"] != _fingerprint(folder):
            return None
        marks = ({k: int(n) for k, n in record[each].items()} for each in ("vosk", "sphinx"))
        return Audition(int(record["calls"]), *(Marks(**each) for each in marks))
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None


def store_audition(folder: Path, audition: Audition) -> None:
    with suppress(OSError, CompanionError):  # it is then held again next time
        _record_of(folder).parent.mkdir(parents=True, exist_ok=True)
        record = {"model": _fingerprint(folder), **asdict(audition)}
        write_whole(_record_of(folder), json.dumps(record))


def _record_of(folder: Path) -> Path:
    return paths.home() / "auditions" / f"{folder.name}.json"


def _fingerprint(folder: Path) -> str:
    files = {str(p.relative_to(folder)): p.stat() for p in sorted(folder.rglob("*")) if p.is_file()}
    described = [_VERSION, *((name, s.st_size, s.st_mtime_ns) for name, s in files.items())]
    return hashlib.sha256(json.dumps(described).encode()).hexdigest()
