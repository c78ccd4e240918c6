"""How many codes are read in real photos, through the code of live play."""

import csv
import json
from pathlib import Path

from companion.sight.cameras import read_picture
from companion.sight.eye import Eye


def measure(folder: Path) -> None:
    there = read = invented = 0
    with (folder / "manifest.csv").open(encoding="utf-8") as manifest:
        for row in csv.DictReader(manifest):
            truth = json.loads(row["payloads"])
            found = {c.payload for c in Eye().look(read_picture(str(folder / row["file"])), 0)}
            there += len(truth)
            read += sum(payload in found for payload in truth)
            invented += len(found - set(truth))
    print(f"Codes: {read} of {there} read ({read / there:.1%}), {invented} that are not there")
