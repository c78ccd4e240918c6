"""A referee that waits for a phone, in a process of its own so that the CPU time is its alone.

It prints its address. Each line of input then gets a report, and the end of the input stops it.
"""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing

from companion.base.heap import share_one_heap
from companion.cli.screen import open_screen
from companion.decks.library import find_deck, find_folder
from companion.games.events import RoundEnded, RoundWon
from companion.games.setup import Setup
from companion.host.devices import Devices
from companion.host.host import Host
from companion.host.playback import Playback
from companion.referee.announcements import Announcement
from companion.sound.audio import Samples
from companion.storage.journal import Journal
from companion.voice.mixer import Mixer
from scripts.benchmarks import usage


def referee(deck: str, players: Sequence[str], own_sound: bool) -> None:
    verdicts: list[dict[str, object]] = []
    said: list[str] = []

    def announced(batch: Sequence[Announcement]) -> None:
        for each in batch:
            said.append(f"{host.loop.now:.2f} {each.say or each.event}")
            if isinstance(each.event, RoundEnded):
                winner = each.event.player if isinstance(each.event, RoundWon) else None
                verdicts.append({"winner": winner, "say": each.say})

    def played(playback: Playback, samples: Samples, sentence: str, at: float) -> None:
        if verdicts and sentence == verdicts[-1]["say"]:
            verdicts[-1].setdefault("due", at)
        add(playback, samples, sentence, at)

    def report() -> None:
        for _ in sys.stdin:
            cpu = usage.running_seconds(os.getpid())
            print(json.dumps({"verdicts": verdicts, "said": said, "cpu": cpu}), flush=True)
        host.loop.stop()

    add = Playback.add
    setattr(Playback, "add", played)  # noqa: B010
    setattr(Mixer, "beep", lambda _: None)  # noqa: B010  It would pass for the first sound.
    share_one_heap()
    sound = "auto" if own_sound else "none"
    with (
        closing(Journal()) as journal,
        Host(journal, Devices("none", sound, sound)) as host,
        open_screen(host, Namespace(port=0, lan=True)) as url,
    ):
        host.on_game.append(lambda table: table.audiences.append(announced))
        host.start(
            find_deck(deck), Setup("classic", tuple(players), players[-1]), find_folder(deck)
        )
        host.rig.hush()
        print(json.dumps(url), flush=True)
        host.loop.spawn("reports", report)
        host.run()


if __name__ == "__main__":
    referee(*json.loads(sys.argv[1]))
