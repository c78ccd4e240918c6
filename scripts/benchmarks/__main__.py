"""The measurements behind the figures in docs/."""

import argparse
from pathlib import Path

from companion.storage.downloads import installed_folder
from scripts.benchmarks import (
    echo,
    faces,
    names,
    photos,
    players,
    speech,
    speed,
    stickers,
    values,
    wordiness,
)
from scripts.benchmarks.hearers import KINDS, Setup

parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
parser.add_argument(
    "what",
    choices=(
        "hearing",
        "echo",
        "names",
        "values",
        "sight",
        "stickers",
        "faces",
        "speed",
        "players",
        "words",
        "packs",
        "phone",
    ),
)
parser.add_argument("--data", type=Path, default=Path("../shared/data"), metavar="FOLDER")
parser.add_argument("--engine", choices=("auto", "vosk", "sphinx"), default="auto")
parser.add_argument("--vosk-model", type=Path, metavar="FOLDER")
parser.add_argument("--piper", type=Path, nargs="*", default=[], metavar="VOICE.onnx")
parser.add_argument(
    "--rows", nargs="+", default=[], metavar="WORD", help="of hearing, packs or speed"
)
parser.add_argument("--columns", nargs="+", choices=KINDS, default=list(KINDS), help="the same")
parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for speed's recording, to reuse")
args = parser.parse_args()


def data(name: str) -> Path:
    folder: Path = args.data / name
    if not (folder / "manifest.csv").is_file():
        parser.error(f"{folder} has no manifest.csv. Give the folder of recordings with --data.")
    return folder


def setups(*kinds: str) -> list[Setup]:
    wanted = [kind for kind in kinds if kind in args.columns]
    if not installed_folder("whisper"):
        print("For the figures with Whisper, run: companion models get whisper-tiny")
        wanted = [kind for kind in wanted if kind in ("bare", "engine")] or ["engine"]
    return [Setup(kind, args.engine, args.vosk_model) for kind in wanted]


if args.what == "hearing":
    speech.measure(data("speech"), setups(*KINDS), args.piper, args.rows)
elif args.what == "echo":
    echo.measure(data("speech"), setups("engine", "both"))
elif args.what == "values":
    values.measure(data("speech"), setups("engine", "both"), args.piper, args.rows)
elif args.what == "names":
    names.measure(setups("engine", "both"), args.piper)
elif args.what == "speed":
    speed.measure(data("qr") if args.data.is_dir() else None, args.keep, args.rows)
elif args.what == "packs":
    from scripts.benchmarks import packs

    packs.measure(data("more-cards").parent, args.rows)
elif args.what == "phone":
    from scripts.benchmarks import phone

    phone.measure(args.keep, args.rows)
elif args.what == "players":
    players.measure()
elif args.what == "words":
    wordiness.measure()
elif args.what == "faces":
    faces.measure()
elif args.what == "stickers":
    stickers.measure()
else:
    photos.measure(data("qr"))
