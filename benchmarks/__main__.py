"""The measurements behind the figures in docs/."""

import argparse
from pathlib import Path

from benchmarks import digits, names, photos, speech, speed, stickers

parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
parser.add_argument("what", choices=("hearing", "names", "digits", "sight", "stickers", "speed"))
parser.add_argument("--data", type=Path, default=Path("../shared/data"), metavar="FOLDER")
parser.add_argument("--engine", choices=("auto", "vosk", "sphinx"), default="auto")
parser.add_argument("--vosk-model", type=Path, metavar="FOLDER")
parser.add_argument("--piper", type=Path, nargs="*", default=[], metavar="VOICE.onnx")
parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the recorded game, to reuse")
args = parser.parse_args()


def data(name: str) -> Path:
    folder: Path = args.data / name
    if not (folder / "manifest.csv").is_file():
        parser.error(f"{folder} has no manifest.csv. Give the folder of recordings with --data.")
    return folder


if args.what == "hearing":
    speech.measure(data("speech"), args.engine, args.vosk_model)
elif args.what == "digits":
    digits.measure(data("speech"), args.engine, args.vosk_model)
elif args.what == "speed":
    speed.measure(data("qr") if args.data.is_dir() else None, args.keep)
elif args.what == "stickers":
    stickers.measure()
elif args.what == "names":
    names.measure(args.engine, args.vosk_model, args.piper)
else:
    photos.measure(data("qr"))
