"""A file that was sent to be learnt, until it has been read. It outlasts a restart."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from companion.base.language import languages
from companion.base.messages import Message, Wording, Words
from companion.storage.files import write_whole

WAITING, _NOTE = ".photo", ".json"


@dataclass
class SentFile:
    file: Path  # named by the time that it came, a dash and its id
    name: str = ""
    fault: Words = ""  # why it, or some of its pages, could not be read
    removed: bool = False
    done: float | None = None  # from 0 to 1, once its turn has come

    @property
    def is_due(self) -> bool:
        return not (self.fault or self.removed)

    def keep(self) -> None:
        """Writes its note. A faulty file is deleted, so its fault is kept in every language."""
        ways = (Wording(each, on_page=True) for each in languages().values() if self.fault)
        fault = {word.language.code: word(self.fault) for word in ways}
        write_whole(self.file.with_suffix(_NOTE), json.dumps([self.name, fault, self.removed]))

    def delete(self) -> None:
        for suffix in (_NOTE, WAITING):
            with suppress(OSError):
                self.file.with_suffix(suffix).unlink()


def arrivals_in(place: Path) -> dict[str, SentFile]:
    """The files that were sent, by their ids, in the order in which they came."""
    found = {}
    for path in sorted((*place.glob(f"[0-9]*{WAITING}"), *place.glob(f"[0-9]*{_NOTE}"))):
        each = found[path.stem.partition("-")[2]] = SentFile(path.with_suffix(WAITING))
        with suppress(OSError, ValueError, TypeError):
            each.name, fault, each.removed = json.loads(path.with_suffix(_NOTE).read_bytes())
            if fault:  # release 0.2.0 kept only the English
                each.fault = fault if isinstance(fault, str) else Message(_as_kept, dict(fault))
    return found


def _as_kept(word: Wording, texts: dict[str, str]) -> str:
    return texts.get(word.language.code) or next(iter(texts.values()))
