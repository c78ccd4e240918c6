"""Whole games with a browser as the camera, microphone and speaker, on a good link and a poor."""

import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from companion.sight.cameras import VideoFile
from companion.sight.frames import Jpeg
from scripts.benchmarks import phone_game, vision
from scripts.benchmarks.pack_game import played_live, recorded
from scripts.benchmarks.phone_game import Film, Played
from scripts.benchmarks.qr_baselines import with_zxing
from scripts.benchmarks.recorded_game import RecordedGame
from scripts.benchmarks.releases import WHISPER, as_set_up

_KINDS, _WAYS = ("codes", "pictures"), ("own", "good", "poor")
_DELAY_TARGETS = {"good": 0.4, "poor": 0.8}


def measure(keep: Path | None, rows: Sequence[str]) -> None:
    """`rows` may name some of the kinds of card, and some of the ways to play."""
    if sys.platform != "linux" or not (phone_game.CHROMIUM and shutil.which("pulseaudio")):
        raise SystemExit("This needs Linux, Chromium and PulseAudio. scripts/test installs them.")
    kinds, ways = ([it for it in each if it in rows] or each for each in (_KINDS, _WAYS))
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder, checkout = (keep or Path(scratch)).resolve(), as_set_up()
        coded = recorded(folder, "overhead", by_picture=False)
        for kind in kinds:
            game = coded if kind == "codes" else recorded(folder, "overhead", by_picture=True)
            film, own_cpu = _film(game, coded), None
            print(f"A whole game by {kind}, overhead, 1080p:")
            if "own" in ways:
                own = played_live(game, [WHISPER], checkout)
                own_cpu, winners = own["cpu"], [verdict["winner"] for verdict in own["verdicts"]]
                print(f"  its own devices: {_right(winners, game)}; {own_cpu:.3f} of a core")
            for way in (each for each in ways if each != "own"):
                with checkout.at_a_table(WHISPER) as sitting:
                    room = sitting.environment
                    played = phone_game.play(playwright, film, room, poor=way == "poor")
                _print(way, played, game, own_cpu)


def _film(game: RecordedGame, coded: RecordedGame) -> Film:
    """A card is in view from the moment when its code could first have been read."""
    folder, seats = game.video.parent, len(game.setup.players)
    video, sound = folder / "phone.mjpeg", folder / "phone.wav"
    if not video.is_file():
        readable = vision.every_frame(coded.video, with_zxing, 1)[2]
        in_view = [vision.first_seen(readable, it) for it in coded.showings[seats - 1 :: seats]]
        phone_game.write_video(unfinished := video.with_stem("unfinished"), _jpegs(game), in_view)
        unfinished.replace(video)
    phone_game.write_sound(sound, game.sound)
    outage_at = game.showings[seats].start - 2  # over the second call, and the card that follows
    return Film(str(folder), game.setup.players, video, sound, game.seconds, outage_at)


def _jpegs(game: RecordedGame) -> Iterator[bytes]:
    with closing(VideoFile(str(game.video))) as video:
        while isinstance(frame := video.read(), Jpeg):
            yield frame.data


def _print(way: str, played: Played, game: RecordedGame, own_cpu: float | None) -> None:
    print(f"  a phone, {way} link: {_right(played.winners, game)} (target all)")
    if played.winners == list(game.outcomes):
        print(
            f"    last card in view to the verdict's sound: median {median(played.delays):.2f} s, "
            f"worst {max(played.delays):.2f} s (target {_DELAY_TARGETS[way]})"
        )
    else:
        print(*(f"      {line}" for line in played.said), sep="\n")
    print(f"    upload: {played.megabits:.2f} Mbit/s (target 2)")
    against = f", {played.cpu / own_cpu:.2f} times that with its own (target 1)" if own_cpu else ""
    print(f"    the referee: {played.cpu:.3f} of a core{against}", flush=True)


def _right(winners: Sequence[str | None], game: RecordedGame) -> str:
    right = sum(winner == due for winner, due in zip(winners, game.outcomes, strict=False))
    return f"{right} of {len(game.outcomes)} verdicts right"
