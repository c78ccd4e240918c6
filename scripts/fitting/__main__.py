"""Fits what finds, reads and knows a bought pack's cards, and writes it into the package."""

import argparse
import importlib
from pathlib import Path

from scripts.benchmarks.samples import FITTED

PARTS = ("finding", "layout", "digits", "figures", "names", "belonging", "sight")

parser = argparse.ArgumentParser(prog="scripts/fit-packs", description=__doc__)
parser.add_argument("parts", nargs="+", choices=PARTS, help="figures and names depend on layout")
parser.add_argument("--data", type=Path, default=Path("../shared/data"), metavar="FOLDER")
args = parser.parse_args()

if not (args.data / FITTED / "values.csv").is_file():
    parser.error(f"{args.data} has no {FITTED}/values.csv. Give the folder of scans with --data.")
for part in sorted(args.parts, key=PARTS.index):
    importlib.import_module(f"scripts.fitting.{part}").fit(args.data)
