"""Plays the recorded game in real time, with everything switched on, and prints what it took.

It runs in a process of its own, so that the memory is the referee's alone.
"""

import json
import socket
import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing
from urllib.parse import urlsplit

from companion.base.heap import share_one_heap
from companion.cli.screen import open_screen
from companion.decks.library import find_deck, find_folder
from companion.demo.agreeing import agree_when_asked
from companion.games.events import RoundEnded, RoundWon
from companion.games.setup import Setup
from companion.host.devices import Devices
from companion.host.host import Host
from companion.host.modes import Mode
from companion.host.sources import open_sources
from companion.referee.announcements import Announcement
from companion.sound.audio import Samples
from companion.storage.downloads import installed_folder
from companion.storage.journal import Journal
from companion.voice.speakers import Loudspeaker
from scripts.benchmarks import usage


def play(
    video: str, sound: str, seconds: float, players: Sequence[str], deck: str = "snakes"
) -> dict[str, object]:
    verdicts: list[dict[str, object]] = []
    asks_more = not installed_folder("whisper")

    def announced(batch: Sequence[Announcement]) -> None:
        if asks_more:
            agree_when_asked(host, batch)
        for each in batch:
            if isinstance(each.event, RoundEnded):
                winner = each.event.player if isinstance(each.event, RoundWon) else None
                verdicts.append({"winner": winner, "say": each.say, "decided": host.loop.now})

    def played(samples: Samples, sentence: str) -> None:
        if verdicts and sentence == verdicts[-1]["say"] and samples.any():
            verdicts[-1].setdefault("sounded", time.monotonic() - started)
        to_the_echo_canceller(samples, sentence)

    share_one_heap()
    sources = open_sources(devices := Devices(video, "auto", "auto"))
    speaker = sources.speaker
    assert isinstance(speaker, Loudspeaker) and speaker.tap
    to_the_echo_canceller, speaker.tap = speaker.tap, played
    vars(speaker.mixer)["beep"] = lambda: None  # it would pass for the first sound
    with (
        closing(Journal()) as journal,
        Host(journal, devices, mode=Mode.UNATTENDED, sources=sources) as host,
        open_screen(host, Namespace(port=0, lan=False)) as url,
        socket.create_connection(("127.0.0.1", urlsplit(url).port or 0)) as page,
    ):
        page.sendall(b"GET /api/events HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        host.loop.spawn("page", lambda: _drain(page))
        host.on_game.append(lambda table: table.audiences.append(announced))
        host.start(
            find_deck(deck), Setup("classic", tuple(players), players[-1]), find_folder(deck)
        )
        host.loop.tickers.append(lambda _: host.loop.stop() if host.loop.now >= seconds else None)
        while host.rig.status.speaking:  # recorded players would not wait for a slow voice to begin
            time.sleep(0.1)
        voices = subprocess.Popen(["paplay", sound])
        started, cpu = time.monotonic(), usage.cpu_seconds()
        host.run()
        referee = (each for each in usage.family() if each.name != str(voices.pid))
        peak = sum(usage.megabytes(each, "VmHWM") for each in referee)
    share = (usage.cpu_seconds() - cpu) / seconds
    voices.kill()
    return {"verdicts": verdicts, "cpu": share, "megabytes": peak}


def _drain(page: socket.socket) -> None:
    while page.recv(1 << 16):
        pass


if __name__ == "__main__":
    print(json.dumps(play(*json.loads(sys.argv[1]))))
