"""The published weights, cut down once at installation to what Companion needs."""

import json
import os
import re
import struct
import weakref
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.base.errors import BadInput
from companion.base.messages import msg
from companion.hearing.whisper.network import Transformer, Weights

FILE = "weights.npz"

# Tokens kept after the text: end of text, start of transcript, English, transcribe, no timestamps.
_CONTROLS = {
    "end": 50257,
    "start": 50258,
    "en": 50259,
    "transcribe": 50359,
    "plain": 50363,
    "earlier": 50361,
}
_EMBEDDING = "decoder.embed_tokens.weight"
_SPACE = "Ġ"  # as the published vocabulary writes it
_NAME_AND_EXTRA = struct.Struct("<26xHH")  # their lengths, which end a zip member's header


def convert(folder: Path) -> None:
    """Replace the download with 8-bit weights, and a vocabulary without other languages."""
    download, listing = folder / "model.safetensors", folder / "vocab.json"
    numbers = json.loads(listing.read_text("utf-8"))
    tokens = {
        text: number
        for token, number in numbers.items()
        if re.fullmatch(r" ?[!-~]*", text := token.replace(_SPACE, " "))
        and text
        and number < _CONTROLS["end"]
    }
    tokens |= {f"<{name}>": number for name, number in _CONTROLS.items()}
    kept: dict[str, Any] = {"tokens": np.frombuffer("\n".join(tokens).encode(), np.uint8)}
    for name, tensor in _tensors(download):
        if name == _EMBEDDING:
            tensor = tensor[list(tokens.values())]
        if tensor.ndim == 2 and "positions" not in name:
            scale = np.abs(tensor).max(axis=1) / 127
            kept[name] = np.rint(tensor / scale[:, None]).astype(np.int8)
            kept[name.removesuffix("weight") + "scale"] = scale
        else:
            kept[name] = tensor
    kept["padding"] = Transformer(kept).padding()
    np.savez(folder / FILE, **kept)
    download.unlink()
    listing.unlink()


def load(folder: Path) -> Weights:
    try:
        return _Stored(folder / FILE)
    except (OSError, ValueError, EOFError, zipfile.BadZipFile) as error:
        name = folder.name if folder.name.startswith("whisper-") else "whisper-tiny"
        raise BadInput(
            msg(
                "The model in {folder} is damaged or incomplete. "
                "Get it again with: companion models get {name}",
                folder=folder,
                name=name,
            )
        ) from error


class _Stored(Mapping[str, NDArray[Any]]):
    """The arrays of an uncompressed .npz file. Each takes memory only while it is being used."""

    def __init__(self, path: Path) -> None:
        self._file = file = path.open("rb")  # stays good if the model is replaced meanwhile
        weakref.finalize(self, file.close)
        self._places: dict[str, tuple[Any, ...]] = {}
        with zipfile.ZipFile(file) as archive:
            if archive.testzip():
                raise zipfile.BadZipFile("a checksum is wrong")
            for member in archive.infolist():
                file.seek(member.header_offset)
                file.seek(sum(_NAME_AND_EXTRA.unpack(file.read(_NAME_AND_EXTRA.size))), os.SEEK_CUR)
                np.lib.format.read_magic(file)
                shape, by_column, kind = np.lib.format.read_array_header_1_0(file)
                place = kind, "r", file.tell(), shape, "F" if by_column else "C"
                self._places[member.filename.removesuffix(".npy")] = place

    def __getitem__(self, name: str) -> NDArray[Any]:
        return np.asarray(np.memmap(self._file, *self._places[name]))

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)


def _tensors(path: Path) -> Iterator[tuple[str, NDArray[np.float32]]]:
    # A safetensors file is the length of a JSON index, the index, and the numbers.
    with path.open("rb") as file:
        length = int.from_bytes(file.read(8), "little")
        index = json.loads(file.read(length))
        index.pop("__metadata__", None)
        for name, entry in index.items():
            start, end = entry["data_offsets"]
            file.seek(8 + length + start)
            tensor = np.frombuffer(file.read(end - start), "<f4").reshape(entry["shape"])
            yield name.removeprefix("model."), tensor
