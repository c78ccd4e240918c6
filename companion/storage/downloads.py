"""The catalogue and store of models. Companion uses the internet only to download these."""

import hashlib
import importlib.util
import json
import math
import os
import shlex
import shutil
import stat
import sys
import tempfile
import tomllib
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from companion.base import paths
from companion.base.disk import sync
from companion.base.errors import CompanionError
from companion.base.messages import Words, msg, sentences
from companion.storage.locks import Locks

FOR_HEARING = ("whisper-tiny", "vosk-en")
_ROOMY_MEMORY_BYTES = 3e9  # a machine sold with 4 GB, and not one with 2
_MOST_UNPACKED_BYTES = 2_000_000_000
_CHECKSUMS = ".checksums.json"
_MARKS = {
    "vosk": ("*/am/final.mdl", "*/final.mdl"),
    "piper": ("*/*.onnx",),
    "whisper": ("*/weights.npz",),
}
_ABOUT = {
    "vosk-en": msg("Vosk's small US English model (0.15), for hearing"),
    "piper-en": msg("Piper's LJ Speech voice, more natural than the built-in one"),
    "whisper-tiny": msg("OpenAI's whisper-tiny, for hearing at a noisy table"),
    "whisper-base": msg("OpenAI's whisper-base: better with numbers and children, but slower"),
}
Progress = Callable[[int], None]  # is given the bytes received so far


@dataclass(frozen=True)
class ModelFile:
    name: str
    sha256: str
    urls: list[str]


@dataclass(frozen=True)
class Model:
    name: str
    kind: str
    about: Words
    licence: str
    megabytes: float
    files: list[ModelFile]

    @property
    def folder(self) -> Path:
        return paths.home() / "models" / self.name


def _entries() -> dict[str, Any]:
    return tomllib.loads((paths.shipped("models") / "catalogue.toml").read_text("utf-8"))


def catalogue() -> dict[str, Model]:
    """The models that can be downloaded."""
    return {
        name: Model(
            name, about=_ABOUT[name], **entry | {"files": [ModelFile(**f) for f in entry["files"]]}
        )
        for name, entry in _entries().items()
        if "package" not in entry
    }


def ocr_network(part: str) -> Path:
    """The "detector" or the "recogniser" in RapidOCR's wheel, if it is the very one pinned."""
    entry, package = _entries()["rapidocr"], importlib.util.find_spec("rapidocr")
    file: dict[str, str] = entry[part]
    fault = msg("RapidOCR's {file}, which reads the cards, is missing.", file=file["name"])
    if package and (path := Path(package.origin or "").parent / "models" / file["name"]).is_file():
        if _checksum(path) == file["sha256"]:
            return path
        fault = msg(
            "RapidOCR's {file}, which reads the cards, is damaged, or from another release.",
            file=file["name"],
        )
    pip = f"{shlex.quote(sys.executable)} -m pip install --force-reinstall --no-deps "
    cure = msg("Install it with: {command}", command=pip + entry["package"])
    raise CompanionError(sentences(fault, cure))


def installed_folder(kind: str) -> Path | None:
    return next(iter(installed_folders(kind)), None)


def installed_folders(kind: str) -> list[Path]:
    """The store's models of this kind: those that the user unpacked there, then the largest."""
    store, ours = paths.home() / "models", catalogue()
    names = {found.relative_to(store).parts[0] for m in _MARKS[kind] for found in store.glob(m)}
    usable = sorted(name for name in names if not name.startswith("."))
    usable.sort(key=lambda name: -ours[name].megabytes if name in ours else -math.inf)
    return [store / name for name in usable]


def has_room_for(model: Model) -> bool:
    """Whether the machine has the memory and the disk to make a large model worth offering."""
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    nearest = next(folder for folder in model.folder.parents if folder.exists())
    return memory > _ROOMY_MEMORY_BYTES and shutil.disk_usage(nearest).free > 4e6 * model.megabytes


def download(model: Model, progress: Progress, convert: Callable[[Path], None] | None) -> Path:
    """Fetch, check, unpack and convert a model. Its folder appears whole or not at all."""
    try:
        with _scratch_folder(model.folder.parent) as scratch:
            content = Path(scratch, "content")
            content.mkdir()
            received = 0
            for file in model.files:
                path = content / file.name
                _fetch(model, file, path, progress, received)
                received += path.stat().st_size
                if path.suffix == ".zip":
                    _unpack(path, content)
                    path.unlink()
            entries = list(content.iterdir())
            root = entries[0] if len(entries) == 1 and entries[0].is_dir() else content
            if convert:
                convert(root)
            _seal(root)
            if model.folder.exists():
                model.folder.rename(Path(scratch, "replaced"))
            root.rename(model.folder)
    except OSError as error:
        raise CompanionError(
            msg(
                "Cannot store the model in {folder}: {cause}. "
                "Make room, or set COMPANION_HOME to another folder.",
                folder=model.folder.parent,
                cause=error.strerror,
            )
        ) from error
    return model.folder


def fault_in(model: Model) -> Words | None:
    """What has happened to an installed model since it was installed, if anything."""
    if not (record := model.folder / _CHECKSUMS).exists():  # the user unpacked it there
        marks = (mark.removeprefix("*/") for mark in _MARKS[model.kind])
        whole = any(any(model.folder.glob(mark)) for mark in marks)
        return None if whole else msg("Its files are missing.")
    try:
        for name, checksum in json.loads(record.read_bytes()).items():
            if _checksum(model.folder / name) != checksum:
                return msg("{file} is damaged or incomplete.", file=name)
    except OSError as error:
        return f"{error.filename}: {error.strerror}."
    except (ValueError, AttributeError):
        return msg("Its list of checksums is damaged.")
    return None


@contextmanager
def _scratch_folder(store: Path) -> Iterator[str]:
    """A folder to unpack in. Downloads take turns, so any other was left by a power cut."""
    store.mkdir(parents=True, exist_ok=True)
    with closing(Locks(store.with_name("models.lock"))) as locks, locks.waited_for(0):
        for abandoned in store.glob(".partial-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=store) as scratch:
            yield scratch


def _seal(folder: Path) -> None:
    """Note each file's checksum, and see that all of it has reached the disk."""
    files = [path for path in folder.rglob("*") if path.is_file()]
    checksums = {str(path.relative_to(folder)): _checksum(path) for path in files}
    (folder / _CHECKSUMS).write_text(json.dumps(checksums))
    for path in (*folder.rglob("*"), folder):
        sync(path)


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _fetch(model: Model, file: ModelFile, path: Path, progress: Progress, before: int) -> None:
    import http.client  # these are slow to load, and no game needs them
    import urllib.request

    causes: list[Words] = []
    for url in file.urls:
        with path.open("wb") as out:
            try:
                with urllib.request.urlopen(url, timeout=30) as response:
                    while out.tell() < model.megabytes * 2e6 and out.write(response.read(1 << 16)):
                        progress(before + out.tell())
            except (OSError, http.client.HTTPException) as error:
                causes.append(f"{url}: {getattr(error, 'reason', error)}")
                continue
        if _checksum(path) == file.sha256:
            return
        causes.append(
            msg("{url}: the checksum is wrong, so the file is damaged or incomplete", url=url)
        )
    failed = msg("Could not download {model}, and nothing was installed:", model=model.name)
    cure = msg("Check the connection, then run: companion models get {model}", model=model.name)
    raise CompanionError(sentences(sentences(failed, *causes, between="\n  "), cure, between="\n"))


def _unpack(archive: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(archive) as members:
            if sum(member.file_size for member in members.infolist()) > _MOST_UNPACKED_BYTES:
                raise CompanionError(msg("it unpacks to more than 2 GB"))
            for member in members.infolist():
                name = PurePosixPath(member.filename.replace("\\", "/"))
                is_link = stat.S_ISLNK(member.external_attr >> 16)
                if name.is_absolute() or ".." in name.parts or is_link:
                    raise CompanionError(
                        msg("{name} points outside its folder", name=repr(member.filename))
                    )
                if not member.is_dir():
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    with members.open(member) as source, (folder / name).open("wb") as target:
                        shutil.copyfileobj(source, target)
    except (zipfile.BadZipFile, zlib.error, CompanionError) as error:
        raise CompanionError(
            msg("{file} was not installed: {cause}.", file=archive.name, cause=error)
        ) from error
