"""The measurements behind the figures in docs/."""

import argparse
from pathlib import Path

from benchmarks import photos, speech

parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
parser.add_argument("what", choices=("hearing", "sight"))
parser.add_argument("--data", type=Path, default=Path("../shared/data"), metavar="FOLDER")
parser.add_argument("--engine", choices=("auto", "vosk", "sphinx"), default="auto")
parser.add_argument("--vosk-model", type=Path, metavar="FOLDER")
args = parser.parse_args()
folder = args.data / {"hearing": "speech", "sight": "qr"}[args.what]
if not (folder / "manifest.csv").is_file():
    parser.error(f"{folder} has no manifest.csv. Give the folder of recordings with --data.")
if args.what == "hearing":
    speech.measure(folder, args.engine, args.vosk_model)
else:
    photos.measure(folder)
