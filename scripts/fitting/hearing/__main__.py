"""Fits hearing's numbers, and writes them into companion/hearing. It takes about half an hour."""

import argparse
import tempfile
from pathlib import Path

from companion.storage.downloads import installed_folder
from scripts.benchmarks.sounds import recordings
from scripts.fitting.hearing import clearing, judge
from scripts.fitting.hearing.gathering import Gathering
from scripts.fitting.hearing.scenes import scenes
from scripts.fitting.hearing.stage import Stage

parser = argparse.ArgumentParser(prog="scripts/fit-hearing", description=__doc__)
parser.add_argument("what", choices=("clearing", "judge"), help="the judge depends on the other")
parser.add_argument("--data", type=Path, default=Path("../shared/data"), metavar="FOLDER")
parser.add_argument("--piper", type=Path, nargs="*", default=[], metavar="VOICE.onnx")
parser.add_argument(
    "--keep",
    type=Path,
    metavar="FOLDER",
    help="for what the recognisers heard, so that new features are fitted in seconds",
)
args = parser.parse_args()

speech: Path = args.data / "speech"
if not (speech / "manifest.csv").is_file():
    parser.error(f"{speech} has no manifest.csv. Give the folder of recordings with --data.")
if args.what == "judge" and getattr(installed_folder("whisper"), "name", "") != "whisper-tiny":
    parser.error("The judge is fitted with whisper-tiny. Install it, and no larger Whisper.")
stage = Stage(speech)
if args.what == "clearing":
    numbers = [each for each in recordings(speech / "numbers", "") if not each.left_out]
    talk = stage.real("chatter/read") * 4 + stage.real("chatter/order") * 8
    digits = stage.real("calls/digit", "calls/child")
    clearing.fit(stage, [each.samples for each in (*talk, *digits, *numbers)])
else:
    with tempfile.TemporaryDirectory() as folder:
        kept = args.keep or Path(folder)
        staged = scenes(stage, speech, args.piper, kept)
        moments = dict.fromkeys(scene.line.moment for scene in staged)
        judge.fit([e for each in moments for e in Gathering(each, staged, stage, kept).evidence()])
