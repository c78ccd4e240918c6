"""One game of Classic, played through real Chromium over HTTPS with files as its devices."""

import json
import math
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import cv2
import numpy as np
import soundfile
from playwright.sync_api import Browser, Playwright, ViewportSize

from scripts.benchmarks.phone_link import Link

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFF_THE_NETWORK = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 127.0.0.2",
]
FRAMES_A_SECOND = 30  # Chromium plays any MJPEG file at this rate
LEAD_IN_SECONDS = 7  # for the loans to begin, and the referee to say so
OUTAGE_SECONDS = 3.0
_MARKED_FRAMES = 14
_TAIL_SECONDS = 4


@dataclass(frozen=True)
class Film:
    deck: str
    players: Sequence[str]
    video: Path  # MJPEG
    sound: Path
    seconds: float  # without the lead-in, as is the next
    outage_at: float


@dataclass(frozen=True)
class Played:
    winners: list[str | None]
    delays: list[float]  # from each round's last card to its verdict's first sound
    megabits: float  # uploaded, a second
    cpu: float  # the referee's share of a core
    said: list[str]


def write_video(path: Path, jpegs: Iterable[bytes], last_cards_at: Sequence[float]) -> None:
    """The first frame serves for the lead-in, and the last for a tail."""
    onsets = [round(t * FRAMES_A_SECOND) for t in last_cards_at]
    with path.open("wb") as file:
        for number, jpeg in enumerate(jpegs):
            since = next((number - n for n in onsets if 0 <= number - n < _MARKED_FRAMES), -1)
            frame = _marked(jpeg, since)
            file.write(frame * (1 if number else 1 + LEAD_IN_SECONDS * FRAMES_A_SECOND))
        file.write(frame * _TAIL_SECONDS * FRAMES_A_SECOND)


def _marked(jpeg: bytes, since: int) -> bytes:
    """The grey of a corner counts the frames since a last card came, whichever of them are seen."""
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    assert picture is not None
    picture[:16, :16] = 45 + 15 * since
    return cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, 85))[1].tobytes()


def write_sound(path: Path, recording: Path) -> None:
    samples, rate = soundfile.read(recording)
    hiss = np.random.default_rng(2).normal(0, 0.002, LEAD_IN_SECONDS * rate)
    soundfile.write(path, np.concatenate([hiss, samples, hiss]), rate, "PCM_16")


def launch(playwright: Playwright, video: Path, sound: Path | None = None) -> Browser:
    devices = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={video}"]
    devices += [f"--use-file-for-fake-audio-capture={sound}"] * bool(sound)
    return playwright.chromium.launch(executable_path=CHROMIUM, args=OFF_THE_NETWORK + devices)


def play(
    playwright: Playwright, film: Film, room: Mapping[str, str] | None, *, poor: bool
) -> Played:
    """`room` is the environment of a sound server, which gives the referee devices of its own."""
    with _referee(film, room) as referee:
        address = urlsplit(_line_from(referee))
        with closing(HTTPConnection(address.netloc)) as asking:
            asking.request("GET", f"/api/secure?{address.query}")
            port = json.load(asking.getresponse())["port"]
        with (
            closing(Link(port, 0.1, 5) if poor else Link(port)) as link,
            closing(launch(playwright, film.video, film.sound)) as browser,
        ):
            page = browser.new_context(
                viewport=ViewportSize(width=390, height=760),
                permissions=["camera", "microphone"],
                ignore_https_errors=True,
                reduced_motion="reduce",
            ).new_page()
            page.add_init_script(path=Path(__file__).with_name("phone_probe.js"))
            page.goto(f"https://127.0.0.1:{link.port}/?{address.query}#lend")
            page.get_by_role("checkbox", name="Speaker").check()
            page.locator("#loans .lender").wait_for()
            # At one instant, since each file plays from when its device is opened.
            page.locator(".offers input:not(:checked)").evaluate_all(
                "(boxes) => boxes.forEach((box) => box.click())"
            )
            link.cut(OUTAGE_SECONDS * poor, after=LEAD_IN_SECONDS + film.outage_at)
            begins = time.monotonic() + LEAD_IN_SECONDS
            page.get_by_role("button", name="Close").click()
            page.wait_for_timeout(1000 * max(0, begins - time.monotonic()))
            before, uploaded = _report(referee), link.uploaded
            page.wait_for_timeout(1000 * film.seconds)
            after, uploaded = _report(referee), link.uploaded - uploaded
            probe = page.evaluate("probe")
    verdicts = after["verdicts"]
    heard = [
        next((at for due, at in probe["sounds"] if due > v.get("due", math.inf) - 0.03), math.inf)
        for v in verdicts
    ]
    return Played(
        winners=[verdict["winner"] for verdict in verdicts],
        delays=[at - onset for at, onset in zip(heard, probe["onsets"], strict=False)],
        megabits=8e-6 * uploaded / film.seconds,
        cpu=(after["cpu"] - before["cpu"]) / film.seconds,
        said=after["said"],
    )


@contextmanager
def _referee(film: Film, room: Mapping[str, str] | None) -> Iterator["subprocess.Popen[str]"]:
    wishes = json.dumps([film.deck, film.players, bool(room)])
    command, pipe = (
        [sys.executable, "-m", "scripts.benchmarks.phone_referee", wishes],
        subprocess.PIPE,
    )
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=pipe, text=True, env=room
    ) as process:
        yield process
        if "Traceback" in (complaints := process.communicate()[1]):
            raise RuntimeError(complaints)


def _report(referee: "subprocess.Popen[str]") -> Any:
    print(file=referee.stdin, flush=True)
    return _line_from(referee)


def _line_from(referee: "subprocess.Popen[str]") -> Any:
    if not (line := referee.stdout and referee.stdout.readline()):
        raise RuntimeError(referee.communicate()[1])
    return json.loads(line)
