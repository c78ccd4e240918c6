"""Whole games with a browser as the camera, microphone and speaker, on a good link and a poor."""

import json
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks import phone_game, speed, vision
from benchmarks.pack_views import deck_of, save_deck
from benchmarks.phone_game import Film, Played
from benchmarks.qr_baselines import with_zxing
from benchmarks.recorded_game import RecordedGame, record
from companion.demo.made_up_packs import made_up_pack
from companion.demo.photos import as_learnt
from companion.sight.cameras import VideoFile
from companion.sight.frames import Jpeg

_KINDS, _WAYS = ("codes", "pictures"), ("own", "good", "poor")
_DELAY_TARGETS = {"good": 0.4, "poor": 0.8}


def measure(keep: Path | None, rows: Sequence[str]) -> None:
    """`rows` may name some of the kinds of card, and some of the ways to play."""
    if sys.platform != "linux" or not (phone_game.CHROMIUM and shutil.which("pulseaudio")):
        raise SystemExit("This needs Linux, Chromium and PulseAudio. scripts/test installs them.")
    kinds, ways = ([it for it in each if it in rows] or each for each in (_KINDS, _WAYS))
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        games = _recordings((keep or Path(scratch)).resolve())
        with speed.sound_room(Path(scratch)):
            for kind in kinds:
                game, film = games[kind], _film(games[kind], games["codes"])
                print(f"A whole game by {kind}, overhead, 1080p:")
                own_cpu = _with_own_devices(game, film) if "own" in ways else None
                for way in (each for each in ways if each != "own"):
                    with speed.new_home():
                        poor = way == "poor"
                        played = phone_game.play(playwright, film, poor=poor, own_sound=True)
                    _print(way, played, game, own_cpu)


def _recordings(folder: Path) -> dict[str, RecordedGame]:
    pack = made_up_pack("meadow")
    pictures = {card.name: card.picture for card in pack.cards}
    coded = save_deck(folder / "codes", deck_of(pack))
    learnt = save_deck(folder / "pictures", coded, as_learnt(list(pictures.values())))
    return {
        "codes": record(folder / "codes", "overhead", coded),
        "pictures": record(folder / "pictures", "overhead", learnt, pictures),
    }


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


def _with_own_devices(game: RecordedGame, film: Film) -> float:
    recording = [str(game.video), str(game.sound), game.seconds, film.players, film.deck]
    with speed.new_home():
        result = speed.output_of("benchmarks.live_game", json.dumps(recording))
    right = _right([verdict["winner"] for verdict in result["verdicts"]], game)
    print(f"  its own devices: {right}; {result['cpu']:.3f} of a core")
    return float(result["cpu"])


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
