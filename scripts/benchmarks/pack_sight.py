"""How well the camera knows learnt cards. It can be run alone, with a folder of scans."""

import sys
import tempfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.base.pictures import load_picture
from companion.demo.photos import Size
from companion.demo.video import FRAMES_A_SECOND, Appearance, held, laid
from companion.sight.frames import Jpeg
from companion.sight.glances import GlancingRecogniser
from companion.sight.learnt import faces_of
from companion.sight.picture_reader import PictureReader
from companion.sight.sightings import UNKNOWN, Sighting
from scripts.benchmarks import pack_game, pack_views
from scripts.benchmarks.footage import FULL_HD, HD, as_learnt, footage
from scripts.benchmarks.pack_designs import DESIGNS

_STARTS, _STAYS = 0.1, 1.4  # seconds: a card slides in for the first quarter of a second
Scores = defaultdict[str, Counter[str]]  # by row, how often each thing happened
Readers = dict[str, PictureReader]  # by how much of the pack is learnt
Learnt = dict[str, list[int]]


def run(cards_folder: Path | None) -> None:
    groups = {"made-up packs": list(DESIGNS)}
    if cards_folder:
        names = sorted(path.name for path in cards_folder.iterdir() if path.is_dir())
        groups["scans that were tuned on"] = [n for n in names if n not in pack_views.UNSEEN]
        groups["unseen scans"] = [n for n in names if n in pack_views.UNSEEN]
    for group, packs in groups.items():
        scores: Scores = defaultdict(Counter)
        for name in packs:
            measure(name, cards_folder, scores)
        print(f"Knowing cards by their pictures, {group} ({', '.join(packs)}):")
        report(scores)
    for layout in ("overhead", "held"):
        with tempfile.TemporaryDirectory() as folder:
            pack_game.measure(Path(folder), layout)


def measure(pack: str, cards_folder: Path | None, scores: Scores) -> None:
    scanned = cards_folder and pack not in DESIGNS and cards_folder / pack
    cards = pack_views.scans(scanned) if scanned else pack_views.made_up(pack)
    seed = zlib.crc32(f"bench {pack}".encode()) % 10_000
    pictures = [load_picture(jpeg, grey=True) for jpeg in as_learnt(cards, seed)]
    everything = list(range(len(cards)))
    learnt = {"all": everything, "half": everything[::2], "three": everything[1::11]}
    readers = {name: _reader(pictures, chosen) for name, chosen in learnt.items()}
    _single_frames(cards, seed, readers, learnt, scores)
    _video(cards, seed, readers, learnt, scores)


def _single_frames(
    cards: Sequence[MatLike], seed: int, readers: Readers, learnt: Learnt, scores: Scores
) -> None:
    for number, kind in enumerate(pack_views.KINDS):
        for view in pack_views.views(cards, kind, seed + 10_000 * number):
            for name in ("all", "three" if number % 2 else "half"):
                seen = readers[name].in_photo(view.frame)
                for card, corners in zip(view.cards, view.corners, strict=True):
                    there = _at(seen, corners, pack_views.KINDS[kind][2])
                    if name == "all":
                        scores[f"one frame, {kind}"].update(all=1, known=str(card) in there)
                    scores[_row(card in learnt[name])].update(all=1, wrong=len(there - {str(card)}))
                scores[_row(True)].update(wrong=_astray(seen, view.cards))


def _video(
    cards: Sequence[MatLike], seed: int, readers: Readers, learnt: Learnt, scores: Scores
) -> None:
    for kind, size, shown, appearances in clips(cards):
        clip = footage(appearances, _STARTS + _STAYS - 0.2, size, seed + shown[0])
        frames = [(Jpeg(shot.jpeg(80)), shot.corners) for shot in clip]
        for name in ("all", "half"):
            recogniser = GlancingRecogniser(readers[name])
            said: dict[int, set[str]] = {card: set() for card in shown}
            in_time: set[str] = set()
            for number, (frame, outlines) in enumerate(frames):
                seen = recogniser.look(frame, t := number / FRAMES_A_SECOND)
                in_time |= {each.payload for each in seen if t <= _STARTS + 1}
                for card, corners in zip(shown, outlines, strict=False):
                    said[card] |= _at(seen, corners, size)
            for card, there in said.items():
                if name == "all":
                    scores[f"within a second, {kind}"].update(all=1, known=str(card) in in_time)
                row = _row(card in learnt[name])
                scores[row].update(all=1, wrong=len(there - {str(card), UNKNOWN}))
                scores[f"{row} in video"].update({"all": 1, "called unknown": UNKNOWN in there})


def report(scores: Scores) -> None:
    for row, counts in sorted(scores.items()):
        for what in sorted(counts.keys() - {"all"}):
            share = counts[what] / counts["all"]
            print(f"  {row}: {counts[what]:d} of {counts['all']} {what} ({share:.1%})", flush=True)


def _reader(pictures: Sequence[MatLike], chosen: Sequence[int]) -> PictureReader:
    return PictureReader(lambda: faces_of({str(card): pictures[card] for card in chosen}))


def _row(learnt: bool) -> str:
    return "learnt cards" if learnt else "cards never learnt"


def _at(seen: Sequence[Sighting], corners: MatLike, size: Size) -> set[str]:
    """The payloads that were seen within these corners."""
    places = ((each.payload, each.centre * min(size)) for each in seen)
    return {p for p, at in places if cv2.pointPolygonTest(corners, (at.real, at.imag), False) > 0}


def _astray(seen: Sequence[Sighting], cards: Sequence[int]) -> int:
    return len({each.payload for each in seen} - set(map(str, cards)))


def clips(cards: Sequence[MatLike]) -> Iterator[tuple[str, Size, list[int], list[Appearance]]]:
    chance = np.random.default_rng(len(cards))
    for card, picture in enumerate(cards):
        hand = held(picture, _STARTS, _STAYS, chance.uniform(-20, 20) + 180 * (card % 5 == 0))
        yield "held, 720p", HD, [card], [replace(hand, height=chance.uniform(0.42, 0.75))]
    for start in range(0, len(cards), 6):
        shown = list(range(len(cards)))[start : start + 6]
        table = [laid(cards[card], _STARTS, 99, seat, 6) for seat, card in enumerate(shown)]
        yield "six overhead, 1080p", FULL_HD, shown, table


if __name__ == "__main__":
    run(Path(sys.argv[1]) if sys.argv[1:] else None)
