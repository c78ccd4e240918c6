import json
import queue
import re
import subprocess
import sys
import threading
import time
from pathlib import Path

import pypdfium2
import pytest

from companion.decks.model import Card, CardSet, Category, Deck
from companion.games.setup import Setup
from companion.referee.table import Table
from companion.storage.journal import Journal
from tests.sight.codes import read_codes

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared" / "data"
needs_shared_data = pytest.mark.skipif(
    not SHARED.is_dir(), reason="the recordings and photos in ../shared/data are absent"
)
COMMAND = [sys.executable, "-m", "companion"]
INTERFACE_EVENTS = {
    "turn", "called", "round_won", "round_drawn", "clue", "guessed", "asked", "set_dropped",
    "refused", "game_over",
}  # fmt: skip


def companion(*args, stdin=""):
    command = [*COMMAND, *map(str, args)]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=240)


def json_lines(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def eventually(condition, seconds=60, every=0.05):
    """Returns what `condition` gives, as soon as that is true."""
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(every)
    return outcome


class Running:
    """A real process, whose JSON lines are read as they come."""

    def __init__(self, *args, command=COMMAND, process=None):
        self.process = process or subprocess.Popen(
            [*command, *map(str, args), "--json"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.events, self._lines = [], queue.Queue()
        self._reader = threading.Thread(target=lambda: [*map(self._lines.put, self.process.stdout)])
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def type(self, *lines):
        print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def wait_for(self, name, saying="", timeout=60):
        deadline = time.monotonic() + timeout  # other events do not put it off
        while True:
            try:
                line = self._lines.get(timeout=max(0, deadline - time.monotonic()))
            except queue.Empty:
                pytest.fail(f"no {name} {saying!r} in {timeout} s, after {self.events[-5:]}")
            self.events.append(event := json.loads(line))
            if event["event"] == name and saying in event.get("say", ""):
                return event

    def kill(self):
        """Returns every event that was printed whole."""
        self.process.kill()
        self.process.wait()
        self._reader.join()
        lines = (self._lines.get() for _ in range(self._lines.qsize()))
        self.events += [json.loads(line) for line in lines if line.endswith("\n")]
        return self.events


def bare_english(text, *own):
    """The words that the pseudo-language has not disguised, other than those of `own` texts."""
    allowed = set(re.findall("[a-z]+", " ".join(own).lower()))
    return {word for word in re.findall("[a-z]{2,}", text.lower()) if word not in allowed}


def named(events, name):
    return [event for event in events if event["event"] == name]


def small_deck(**cards):
    """Each card is given as (size, year). The earliest year wins."""
    categories = (Category("Size", unit="m"), Category("Year", wins="low", kind="year"))
    return Deck(
        "small",
        "Small",
        "SM",
        categories,
        tuple(
            Card(str(number), name, {"Size": size, "Year": year})
            for number, (name, (size, year)) in enumerate(cards.items(), 1)
        ),
    )


ANIMALS = small_deck(
    Ant=(1, 1901), Bee=(2, 1902), Cat=(3, 1903), Dog=(3, 1904), Eel=(5, 1905),
    Fox=(5, 1906), Gnu=(None, 1907), Hen=(None, 1908), Owl=(9, 1909),
)  # fmt: skip


class Sitting:
    """A table with a real journal, and everything that it has announced."""

    def __init__(
        self, deck=ANIMALS, game="classic", players="Asha,Ben", path=":memory:", **options
    ):
        names = tuple(players.split(","))
        setup = Setup(game, names, options.pop("dealer", names[-1]), **options)
        self.journal = Journal(Path(path))
        self.events = []
        self._seat(self.journal.begin(deck, setup), resumed=False)

    def _seat(self, saved, resumed):
        self.table = Table(self.journal, saved)
        self.table.audiences.append(lambda batch: self.events.extend(a.record() for a in batch))
        self.table.open(resumed=resumed)

    def resume(self):
        self.table.save_clock()
        self._seat(self.journal.latest_unfinished(), resumed=True)

    def play(self, script):
        """Lines separated by '|'. Returns the events that they caused."""
        start = len(self.events)
        for line in map(str.strip, script.split("|")):
            if line.startswith("wait "):
                self.table.pass_time(float(line[5:]))
            else:
                self.table.type_line(line)
        return self.events[start:]

    def kinds(self, script):
        return [e["event"] for e in self.play(script) if e["event"] in INTERFACE_EVENTS]

    def said(self, script):
        return " ".join(event["say"] for event in self.play(script) if "say" in event)

    def last(self, name):
        return named(self.events, name)[-1]

    @property
    def scores(self):
        return dict(self.table.game.view().scores)


def family_deck(**sets):
    """Each set is given as (points, 'card names'). Every card has the same two clues."""
    clues = {"Colour": "grey", "Home": "a hole"}
    names = [(name, set_name) for set_name, (_, cards) in sets.items() for name in cards.split()]
    cards = (Card(str(n), name, {}, set=s, clues=clues) for n, (name, s) in enumerate(names))
    card_sets = tuple(CardSet(name, points) for name, (points, _) in sets.items())
    return Deck("families", "Families", "FAM", (), tuple(cards), tuple(clues), card_sets)


FAMILIES = family_deck(
    Birds=(25, "Owl Hen Emu Jay"), Fish=(10, "Cod Eel Ray Koi"), Bugs=(15, "Ant Bee Fly Tick")
)


def payloads_in(pdf):
    pages = (page.render(scale=4).to_numpy()[..., :3].copy() for page in pypdfium2.PdfDocument(pdf))
    return {code.payload for page in pages for code in read_codes(page, thorough=False)}
