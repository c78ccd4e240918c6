"""How well the camera knows learnt cards."""

import math
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.base.pictures import load_picture
from companion.demo.photos import Size
from companion.demo.video import FRAMES_A_SECOND, Appearance, held, laid
from companion.sight.album import Album
from companion.sight.frames import Jpeg
from companion.sight.glances import GlancingRecogniser
from companion.sight.learnt import faces_of
from companion.sight.picture_reader import PictureReader
from companion.sight.sightings import UNKNOWN, Sighting
from companion.sight.spotter import Spotter
from scripts.benchmarks import pack_views
from scripts.benchmarks.footage import FULL_HD, HD, cut_out, footage
from scripts.benchmarks.samples import MEASURED, RealPhoto, pack_folders, real_photos

Scores = Counter[tuple[str, str]]  # by row and by what happened there, or "all"
Job = Callable[[], Scores]

_STARTS, _STAYS = 0.1, 1.4  # seconds: a card slides in for the first quarter of a second
_LEARNT_FROM = "hj3yoo-test26"
_VERDICT_SECONDS, _ROUNDS = 0.4, 10
_SHOWINGS = (  # each card of a pack, in each of these ways, with so much of the pack learnt
    *((kind, "all") for kind in pack_views.KINDS),
    ("from a chair", "half"),
    ("overlapping", "half"),
    ("from above", "three"),
)


def jobs(data: Path, *, set_aside: bool) -> list[Job]:
    """Jobs that can run side by side. Gather their scores with `update`, which keeps zeros."""
    packs = pack_folders(data, set_aside=True) if set_aside else pack_folders(data, MEASURED)
    real = partial(in_real_photos, data, set_aside=set_aside)
    return [real, *(partial(in_simulation, pack) for pack in packs), partial(in_play, packs[0])]


def report(scores: Scores) -> Iterator[str]:
    for (row, what), count in sorted(scores.items()):
        if total := what != "all" and scores[row, "all"]:
            yield f"{row}: {count} of {total} {what} ({count / total:.1%})"
        elif what != "all":
            yield f"{row}: {what}"


def in_real_photos(data: Path, *, set_aside: bool) -> Scores:
    """Every design that recurs is learnt from one photo, and sought in the others."""
    shown = real_photos(data, set_aside=set_aside)
    photos = real_photos(data) + shown if set_aside else shown
    sources, jpegs = _learnt_from(sorted(photos, key=lambda each: each.path.stem != _LEARNT_FROM))
    designs, scores = sorted(jpegs), Scores()
    for deck in (designs, designs[::2], designs[1::2]):
        reader = _reader({design: jpegs[design] for design in deck})
        for photo in shown:
            picture = load_picture(photo.path)
            seen, size = reader.in_photo(picture), (picture.shape[1], picture.shape[0])
            named = {each.payload for each in seen}
            wrong = named - {card.design for card in photo.cards}
            for card in photo.cards:
                if card.is_whole and card.corners is not None:
                    covered = {each.design for each in photo.cards if not each.is_whole}
                    wrong |= _at(seen, card.corners, size) - covered - {card.design}
                if deck is designs and sources.get(card.design, photo) is not photo:
                    part = "over 3/4 showing" if card.corners is not None else "mostly hidden"
                    row = f"Real photos, {'whole' if card.is_whole else part}"
                    _count(scores, row, known=card.design in named)
            scores["Real photos, cards shown", "all"] += len(photo.cards)
            scores["Real photos, cards shown", "never learnt"] += sum(
                card.design not in deck for card in photo.cards
            )
            scores["Real photos, names given", "all"] += len(named)
            scores["Real photos, names given", "false"] += len(wrong)
            scores.update(("Mistake", f"{design} in {photo.path.name}") for design in wrong)
    return scores


def in_simulation(pack: Path) -> Scores:
    cards, seed, scores = pack_views.scans(pack), _seed(pack), Scores()
    jpegs = {str(n): jpeg for n, jpeg in enumerate(pack_views.learnt_from_photos(cards, seed))}
    decks = {"all": list(jpegs), "half": list(jpegs)[::2], "three": list(jpegs)[1::11]}
    readers = {name: _reader({card: jpegs[card] for card in deck}) for name, deck in decks.items()}

    def note(card: int, deck: str, names: set[str]) -> None:
        wrong = names - {str(card), UNKNOWN}
        row = "learnt" if str(card) in decks[deck] else "never learnt"
        _count(scores, f"Simulated, cards {row}", taken_for_another=bool(wrong))
        scores.update(("Mistake", f"{pack.name} {card} taken for {name}") for name in wrong)

    for number, (kind, deck) in enumerate(_SHOWINGS):
        for view in pack_views.views(cards, kind, seed + 10_000 * number):
            seen = readers[deck].in_photo(view.frame)
            for card, names in zip(view.cards, _nearest(seen, view), strict=True):
                note(card, deck, names)
                if deck == "all":
                    _count(scores, f"Simulated, {kind}", known=str(card) in names)
    for card, hand in enumerate(list(clips(cards))[:4]):
        recogniser, names = GlancingRecogniser(readers["half"]), set()
        for number, shot in enumerate(footage([hand], _STARTS + 1.2, HD, seed + card)):
            seen = recogniser.look(Jpeg(shot.jpeg(80)), number / FRAMES_A_SECOND)
            names |= {each.payload for each in seen}
        note(card, "half", names)
        if str(card) in decks["half"]:
            _count(
                scores, "Video, learnt", known=str(card) in names, called_unknown=UNKNOWN in names
            )
        else:
            _count(scores, "Video, never learnt", called_unknown=UNKNOWN in names)
    return scores


def in_play(pack: Path) -> Scores:
    """From when a round's last card lies still until it is counted, which brings the verdict.

    The clock runs on while a frame is read, by its CPU time, and frames that pass are missed.
    """
    cards, seed, delays = pack_views.scans(pack), _seed(pack), []
    jpegs = pack_views.learnt_from_photos(cards, seed)
    reader = _reader({str(n): jpeg for n, jpeg in enumerate(jpegs)})
    for turn in range(_ROUNDS):
        played = [(3 * turn + seat) % len(cards) for seat in range(3)]
        table = [laid(cards[n], 0.4 + 0.4 * seat, 99, seat, 3) for seat, n in enumerate(played)]
        recogniser, spotter = GlancingRecogniser(reader), Spotter("overhead")
        still, free, delay = table[-1].start + 0.25, 0.0, math.inf
        for number, shot in enumerate(footage(table, still + 1, FULL_HD, seed + turn)):
            if (t := number / FRAMES_A_SECOND) + 1 / FRAMES_A_SECOND <= free:
                continue
            frame, start = Jpeg(shot.jpeg(80)), time.process_time()
            spotter.watch(recogniser.look(frame, t), t)
            arrived = {each.payload for each in spotter.arrivals(t)}
            free = max(t, free) + (time.process_time() - start) * bool(number)  # not the loading
            if str(played[-1]) in arrived:
                delay = free - still
                break
        delays.append(delay)
    scores, row = Scores(), "Last card to verdict, overhead at 1080p"
    scores[row, f"median {np.median(delays):.2f} s, worst {max(delays):.2f} s"] = 1
    for delay in delays:
        _count(scores, f"Verdicts within {_VERDICT_SECONDS} s", in_time=delay <= _VERDICT_SECONDS)
    return scores


def clips(cards: Sequence[MatLike]) -> Iterator[Appearance]:
    """Each card, held up."""
    chance = np.random.default_rng(len(cards))
    for card, picture in enumerate(cards):
        hand = held(picture, _STARTS, _STAYS, chance.uniform(-20, 20) + 180 * (card % 5 == 0))
        yield replace(hand, height=chance.uniform(0.42, 0.75))


def _learnt_from(photos: Sequence[RealPhoto]) -> tuple[dict[str, RealPhoto], dict[str, bytes]]:
    """For each design in more than one photo: the first that shows it best, and its picture."""
    showings = Counter(design for photo in photos for design in {c.design for c in photo.cards})
    sources, jpegs = {}, {}
    every = [(photo, card) for photo in photos for card in photo.cards]
    for photo, card in sorted(every, key=lambda each: not each[1].is_whole):
        if showings[card.design] > 1 and card.design not in jpegs and card.corners is not None:
            sources[card.design] = photo
            jpegs[card.design] = cut_out(load_picture(photo.path), card.corners)
    return sources, jpegs


def _seed(pack: Path) -> int:
    return zlib.crc32(f"bench {pack.name}".encode()) % 10_000


def _reader(jpegs: Mapping[str, bytes]) -> PictureReader:
    return PictureReader(
        Album(lambda: faces_of({name: load_picture(j) for name, j in jpegs.items()}))
    )


def _count(scores: Scores, row: str, **happened: bool) -> None:
    scores[row, "all"] += 1
    for what, did in happened.items():
        scores[row, what.replace("_", " ")] += did


def _at(seen: Sequence[Sighting], corners: MatLike, size: Size) -> set[str]:
    """The payloads that were seen within these corners."""
    places = ((each.payload, each.centre * min(size)) for each in seen)
    return {p for p, at in places if cv2.pointPolygonTest(corners, (at.real, at.imag), False) > 0}


def _nearest(seen: Sequence[Sighting], view: pack_views.View) -> list[set[str]]:
    """For each card of the view, the payloads that were seen nearer to it than to any other."""
    middles = np.mean(view.corners, axis=1) @ (1, 1j) / min(view.size)
    names: list[set[str]] = [set() for _ in view.cards]
    for each in seen:
        names[np.abs(middles - each.centre).argmin()].add(each.payload)
    return names
