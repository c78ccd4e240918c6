"""The rows of the speed table that concern sight, each beside its baseline."""

import math
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from statistics import median

import cv2
from cv2.typing import MatLike

from companion.sight.cameras import VideoFile
from companion.sight.choice import recogniser_for
from companion.sight.frames import in_grey
from companion.sight.sightings import CardRecogniser
from companion.sight.spotter import Spotter
from scripts.benchmarks import faces, photos, scenes
from scripts.benchmarks.qr_baselines import with_pyzbar, with_zxing
from scripts.benchmarks.recorded_game import RecordedGame, Showing

_SCENES = 100
_PYZBAR_EVERY = 10  # frames: pyzbar on them all would take minutes

Sightings = list[tuple[float, str]]


def measure_game(game: RecordedGame) -> None:
    start = time.process_time()
    frames, reported = watch(game, recogniser_for(game.deck))
    ours = (time.process_time() - start) / frames
    decoding, zxing, readable = every_frame(game.video, with_zxing, 1)
    _, pyzbar, _ = every_frame(game.video, with_pyzbar, _PYZBAR_EVERY)
    delays = [first_seen(reported, showing) - showing.start for showing in game.showings]
    missed = sum(map(math.isinf, delays))
    print(
        f"Vision CPU, {game.layout}: {1000 * ours:.2f} ms a frame; "
        f"{missed} of {len(delays)} cards missed, {len(reported) - len(delays) + missed} too many"
    )
    for name, reading, target in (("pyzbar", pyzbar, 50), ("zxing-cpp", zxing, 8)):
        baseline = decoding + reading
        print(
            f"  decoding every frame for {name}: {1000 * baseline:.1f} ms, "
            f"so 1/{baseline / ours:.1f} (target 1/{target})"
        )
    lags = [
        first_seen(reported, showing) - first_seen(readable, showing) for showing in game.showings
    ]
    seats = len(game.setup.players)
    for name, seconds in (("zxing-cpp can first read it", lags), ("it starts to slide in", delays)):
        last = seconds[seats - 1 :: seats]
        print(
            f"  a round's last card is reported, after {name}: "
            f"median {median(last):.2f} s, worst {max(last):.2f} s (any card: {max(seconds):.2f} s)"
        )


def last_cards_in_view(game: RecordedGame) -> list[float]:
    """When zxing-cpp can first read each round's last card."""
    seats = len(game.setup.players)
    readable: Sightings = []
    with closing(VideoFile(str(game.video))) as video:
        while (t := video.next_at) is not None and (frame := video.read()) is not None:
            landing = any(0 <= t - start < 1 for start in game.last_cards_at)
            if landing and (grey := in_grey(frame)) is not None:
                readable += ((t, payload) for payload in with_zxing(grey))
    return [first_seen(readable, showing) for showing in game.showings[seats - 1 :: seats]]


def watch(game: RecordedGame, recogniser: CardRecogniser) -> tuple[int, Sightings]:
    """The number of frames, and each card that came into play."""
    spotter, frames = Spotter(), 0
    reported: Sightings = []
    seats = len(game.setup.players)
    with closing(VideoFile(str(game.video))) as video:
        while (t := video.next_at) is not None and (frame := video.read()) is not None:
            frames += 1
            spotter.watch(recogniser.look(frame, t), t)
            for arrival in spotter.arrivals(t):
                reported.append((t, arrival.payload))
                if len(reported) % seats == 0:
                    played = game.showings[len(reported) - seats : len(reported)]
                    spotter.round_ended({each.payload: each.player for each in played})
    return frames, reported


def every_frame(
    video: Path, read: Callable[[MatLike], set[str]], step: int
) -> tuple[float, float, Sightings]:
    """CPU seconds to decode a frame and to read one, and all that was read."""
    capture = cv2.VideoCapture(str(video), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
    start, reading, frames = time.process_time(), 0.0, 0
    seen: Sightings = []
    while capture.grab():
        if frames % step == 0:
            grey = cv2.cvtColor(capture.retrieve()[1], cv2.COLOR_BGR2GRAY)
            t, before = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000, time.process_time()
            seen += ((t, payload) for payload in read(grey))
            reading += time.process_time() - before
        frames += 1
    capture.release()
    return (time.process_time() - start - reading) / frames, reading * step / frames, seen


def first_seen(sightings: Sightings, showing: Showing) -> float:
    times = (t for t, payload in sightings if payload == showing.payload)
    return next((t for t in times if showing.start <= t <= showing.end), math.inf)


def measure_pictures(game: RecordedGame, qr_folder: Path | None) -> None:
    pictures = faces.printed("picture", scenes.PIXELS_A_MM, game.deck.name)
    for name, conditions in (("hard", scenes.HARD), ("harsh", scenes.HARSH)):
        score, in_play = photos.Score(expected=list(pictures)), 0
        for frame, there in scenes.scenes(pictures, conditions, _SCENES):
            score.add(frame, list(there))
            in_play += len(there & {code.payload for code in scenes.seen_in_play(frame, pictures)})
        print(f"Six cards in one frame, {name} scenes: {score}")
        print(f"  in one of the lighter looks of mid-game: {in_play} ({in_play / score.there:.1%})")
    if qr_folder:
        photos.measure(qr_folder)
