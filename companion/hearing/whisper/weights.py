"""The published weights, cut down once at installation to what Companion needs."""

import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.base.errors import BadInput
from companion.hearing.whisper.network import Network, Weights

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
    kept["padding"] = Network(kept).padding()
    np.savez(folder / FILE, **kept)
    download.unlink()
    listing.unlink()


def load(folder: Path) -> Weights:
    try:
        with (folder / FILE).open("rb") as file, np.load(file) as arrays:
            return dict(arrays)  # reading checks each array's CRC
    except (OSError, ValueError, EOFError, zipfile.BadZipFile) as error:
        raise BadInput(
            f"The model in {folder} is damaged or incomplete. "
            "Get it again with: companion models get whisper-tiny"
        ) from error


def _tensors(path: Path) -> Iterator[tuple[str, NDArray[np.float32]]]:
    """A safetensors file is the length of a JSON index, the index, and the numbers."""
    with path.open("rb") as file:
        length = int.from_bytes(file.read(8), "little")
        index = json.loads(file.read(length))
        index.pop("__metadata__", None)
        for name, entry in index.items():
            start, end = entry["data_offsets"]
            file.seek(8 + length + start)
            tensor = np.frombuffer(file.read(end - start), "<f4").reshape(entry["shape"])
            yield name.removeprefix("model."), tensor
