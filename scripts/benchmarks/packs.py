"""How well bought packs are found, read, known again and refereed. Jobs run on every core."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import partial
from pathlib import Path
from typing import Any

import cv2
from rich.console import Console
from rich.progress import track

from companion.cli.main import main
from scripts.benchmarks import (
    first_game,
    first_game_live,
    outlines,
    pack_sight,
    reading,
    releases,
    usage,
)
from scripts.benchmarks.reading import Score
from scripts.benchmarks.samples import MEASURED, pack_folders, real_photos, scanned
from scripts.benchmarks.staging import pack_photos
from scripts.benchmarks.verdicts import count_verdicts

ROWS = "outlines", "photos", "scans", "sight", "cost", "first-game", "live"
OPEN = "open"  # the data that is not set aside, which is for finding faults
_LIVE_GAMES = 4
Job = Callable[[], Any]


def measure(data: Path, words: Sequence[str] = ()) -> None:
    """`words` are some of ROWS, and OPEN or the names of open packs."""
    packs = [pack for pack in pack_folders(data) if pack.name in words]
    if unknown := set(words) - {*ROWS, OPEN, *(pack.name for pack in packs)}:
        sys.exit(f"No row or open pack is called {min(unknown)}. The rows: {', '.join(ROWS)}.")
    set_aside = not packs and OPEN not in words
    packs = packs or pack_folders(data, set_aside=set_aside)
    jobs: dict[str, list[Job]] = {
        "sight": list(pack_sight.jobs(data, set_aside=set_aside)),
        "photos": [partial(_from_photos, pack) for pack in packs],
        "scans": [partial(_from_scans, pack) for pack in packs],
        "outlines": [partial(_outlined, data, set_aside)],
        "cost": [partial(_cost, data / MEASURED / "predators")],
        "first-game": [
            partial(first_game.played, p, way) for way in first_game.WAYS for p in packs
        ],
    }
    rows = [row for row in ROWS if row in words] or ROWS
    results = _run({row: jobs[row] for row in jobs if row in rows})
    print("The packs and photos set aside:" if set_aside else "Open packs and photos:")
    for counts in results["outlines"]:
        print(f"Outlined: {_part(counts, 'outlined', 'whole')}; {counts['false']} false outlines")
    for row in ("scans", "photos"):
        if results[row]:
            print(*_reading_lines(row, packs, results[row], in_full=not set_aside), sep="\n")
    if results["photos"]:
        print(*_verdict_lines(results["photos"]), sep="\n")
    if results["sight"]:
        total: Counter[Any] = Counter()
        for counts in results["sight"]:
            total.update(counts)
        print(*pack_sight.report(total), sep="\n")
    for said in results["cost"]:
        print(f"Learning 30 cards: {said}")
    if games := results["first-game"]:
        print(*first_game.report(packs, games, in_full=not set_aside), sep="\n")
    if "live" in rows:  # last, and one at a time, so that nothing else delays them
        models = releases.as_set_up().store
        live = [first_game_live.measure(pack, models) for pack in packs[:_LIVE_GAMES]]
        print(*first_game_live.report(live), sep="\n")


def _run(jobs: dict[str, list[Job]]) -> defaultdict[str, list[Any]]:
    spawning = multiprocessing.get_context("spawn")  # a fork would copy OpenCV's locked threads
    with ProcessPoolExecutor(None, spawning, cv2.setNumThreads, (1,)) as pool:
        begun = {row: [pool.submit(job) for job in each] for row, each in jobs.items()}
        every = [future for each in begun.values() for future in each]
        for _ in track(as_completed(every), "Measuring", len(every), console=Console(stderr=True)):
            pass
    return defaultdict(list, {row: [each.result() for each in begun[row]] for row in begun})


def _outlined(data: Path, set_aside: bool) -> Counter[str]:
    return outlines.outlined(real_photos(data, set_aside=set_aside))


def _from_photos(pack: Path) -> Score:
    return reading.from_photos(scanned(pack), zlib.crc32(pack.name.encode()) % 10_000)


def _from_scans(pack: Path) -> Score:
    return reading.from_scans([card for card in scanned(pack) if card.name])


def _reading_lines(
    row: str, packs: Sequence[Path], scores: Sequence[Score], *, in_full: bool
) -> Iterator[str]:
    """Mistakes in the packs set aside are not shown, so that nobody can mend for them."""
    for pack, score in zip(packs, scores, strict=True) if in_full else ():
        yield f"{pack.name}, {row}: {_summary(score.counts)}"
        yield from (f"  {mistake}" for mistake in score.mistakes)
    yield f"From {row}: {_summary(sum((score.counts for score in scores), Counter()))}"


def _summary(counts: Counter[str]) -> str:
    return (
        f"found {_part(counts, 'found', 'pictures')}, "
        f"figures right {_part(counts, 'right', 'figures')}, wrong {counts['wrong']}, "
        f"names right {_part(counts, 'named', 'names')}, "
        f"wrong and flagged {counts['misnamed and flagged']}, "
        f"packs with just their own categories {_part(counts, 'own categories', 'packs')}"
    )


def _part(counts: Counter[str], top: str, bottom: str) -> str:
    return f"{counts[top]} of {counts[bottom]} ({counts[top] / max(1, counts[bottom]):.1%})"


def _verdict_lines(scores: Sequence[Score]) -> Iterator[str]:
    packs = [(score.deck, score.truth) for score in scores if score.deck]
    for row, planted in (("as learnt", 0.0), ("with one figure in twenty made wrong", 0.05)):
        counts = count_verdicts(packs, planted=planted)
        yield (
            f"Verdicts, {row}: {counts.wrong} wrong in {counts.rounds} rounds, "
            f"{counts.silent} with the figure neither said nor asked about; "
            f"{counts.questions_a_round:.2f} questions a round"
        )


def _cost(pack: Path) -> str:
    """The whole command, on 30 cards in four 12-megapixel photos."""
    with tempfile.TemporaryDirectory() as scratch:
        photos = Path(scratch, "photos")
        photos.mkdir()
        for number, shot in enumerate(pack_photos([c.picture for c in scanned(pack)[:30]], 0)):
            (photos / f"{number}.jpg").write_bytes(shot.jpeg())
        learn = ["deck", "learn", str(photos), "--out", f"{scratch}/pack", "--yes"]
        code = "import sys, scripts.benchmarks.packs as packs; packs.run_and_report(sys.argv[1:])"
        settings = {**os.environ, "COMPANION_HOME": scratch}
        said = subprocess.check_output(
            [sys.executable, "-c", code, *learn], env=settings, text=True
        )
    return said.splitlines()[-1]


def run_and_report(arguments: list[str]) -> None:
    """In a process of its own, so that the peak is the command's."""
    if not main(arguments):
        peak = usage.megabytes(Path("/proc/self"), "VmHWM")
        print(f"{usage.cpu_seconds():.0f} CPU s, {peak:.0f} MB")
