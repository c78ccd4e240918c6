"""Records what this version stores and prints, for every later one to open. Before a release:

    python -m tests.release.record

It replaces tests/release/VERSION, so never run it for a version that has been released.
"""

import json
import os
import shutil
import sqlite3
import tempfile
import tomllib
from contextlib import chdir, closing
from pathlib import Path

from companion.decks.library import deck_folders, find_deck
from companion.demo.made_up_packs import made_up_pack
from companion.demo.photos import table_photo
from companion.host.controls import CONTROLS
from companion.referee.table import Table
from companion.storage.journal import Journal
from companion.storage.rows import Rows
from tests.helpers import ROOT, companion, named

SHEET = Path(__file__).with_name("0.1.0") / "pets.csv"
SETTINGS = {"listen": "wake", "volume": "80", "commentary": "teach", "speaker": "USB Audio"}
PRINTS = {
    "cards": "pets",
    "large-code": "pets --style large-code --no-backs",
    "stickers": "pets --stickers",
    "controls": "--controls",
}
FOUR = "--players Asha,Ben,Cara,Dev"
HANDS = "Asha shows Owl;Hen|Ben shows Cod;Eel|Cara shows Emu;Jay|Dev shows Ray;Koï"
# The flags, the lines before the break, and the lines after it. The first game is played out.
GAMES = [
    ("classic --deck pets", "size|show Owl|show Cod|end game", None),
    (
        "classic --deck pets --minutes 10",
        "size|show Cod|show Eel|show Owl|show Ray|wait 30|size|show Jay|undo|pause",
        "resume|show Hen|show Koï",
    ),
    ("trump --deck pets --open --equal", "show Owl|show Cod|size|wait 5", "end game"),
    ("classic --deck pets", "size|show Cod|show Owl|that was Asha's", "year|show Hen|show Ray"),
    (
        "classic --deck pets --players Asha,Robo --computer Robo --level sharp --no-cards --seed 3",
        "size",
        "next|year",
    ),
    ("classic --deck none --categories Speed,Lap:low --cards 10", "speed 5|3|lap", "2|1.5"),
    ("guess --deck pets --players Asha,Ben,Cara", "show Emu|next", "Asha: emu"),
    ("guess --deck pets --reader companion --three-names --seed 5", "next", "give up"),
    ("guess --deck none", "next", "Asha is right"),
    (f"hissteria --deck pets {FOUR}", HANDS, "Ben: drop Fish"),
    (
        f"hissteria --deck pets {FOUR} --honour",
        "Ben: drop Fish|Dev shows Ray;Koï",
        "Ben shows Cod;Eel",
    ),
    ("classic --deck beasts", "speed|show {0}|show {1}|Ben had 999", "speed|show {2}|show {3}"),
]


def run(*args, stdin=""):
    done = companion(*args, stdin=stdin)
    assert done.returncode == 0, done.stderr
    return done.stdout


def shown(deck):
    return json.loads(run("deck", "show", deck, "--json"))


def make_decks():
    """One with an earlier edition, one that is removed, and a learnt pack."""
    Path("pets.csv").write_text(SHEET.read_text("utf-8").replace("Owl,Birds,8", "Owl,Birds,9"))
    run("deck", "import", "pets.csv", "--lowest", "Year")
    shutil.copy(SHEET, "pets.csv")
    run("deck", "import", "pets.csv")
    Path("toys.csv").write_text("Name,Height\nKite,9\nBall,2\nDrum,4\nBoat,3\n")
    run("deck", "import", "toys.csv")
    run("deck", "remove", "toys")
    pack = made_up_pack(count=4)
    photo = table_photo([card.picture for card in pack.cards], size=(1600, 1200))
    Path("photo.jpg").write_bytes(photo.jpeg())
    run("deck", "learn", "photo.jpg", "--out", "home/decks/beasts", "--title", "Beasts", "--yes")
    # Another view of one card, by which a later release must still know it.
    view = table_photo([pack.cards[0].picture], 7, size=(800, 600)).jpeg()
    Path("view.jpg").write_bytes(view)
    return [card.name for card in pack.cards]


def play_games(beasts):
    unfinished = []
    for number, (flags, before, after) in enumerate(GAMES, 1):
        flags += " --players Asha,Ben" * ("--players" not in flags)
        script = before.format(*beasts).replace("|", "\n")
        printed = run("play", "--game", *flags.split(), "--script", "-", "--json", stdin=script)
        refusals = named(map(json.loads, printed.splitlines()), "refused")
        assert not refusals, (flags, refusals)
        if after:
            unfinished.append(how_it_goes_on(number, after.format(*beasts).split("|")))
    return unfinished


def how_it_goes_on(number, lines):
    """It is played on in a copy of the journal."""
    with closing(Journal(Path(shutil.copy("home/journal.sqlite3", f"{number}.sqlite3")))) as copy:
        table, events = Table(copy, copy.unfinished(number)), []
        table.audiences.append(lambda batch: events.extend(each.record() for each in batch))
        game = {"id": number, "seconds": table.clock.played, "scores": table.game.view().scores}
        for line in lines:
            table.type_line(line)
        assert events and not named(events, "refused"), (number, events)
        return game | {"lines": lines, "then": table.game.view().scores}


def make_paths_relative():
    here = f"{Path.cwd().resolve()}{os.sep}"
    for path in Path("home").rglob("*.json"):
        path.write_text(path.read_text("utf-8").replace(here, ""), "utf-8")
    with closing(sqlite3.connect("home/journal.sqlite3")) as db:
        with db:
            for game, folder in list((rows := Rows(db)).select("sources", "")):
                rows.put("sources", game, folder.removeprefix(os.fsencode(here)), replace=True)
        db.execute("VACUUM")
    for path in [path for path in Path("home").rglob("*") if path.is_file()]:
        if "lock" in path.suffix:
            path.unlink()
        else:
            assert os.fsencode(here) not in path.read_bytes(), path


def write_json(name, document):
    Path(name).write_text(json.dumps(document, indent=1) + "\n")


def record():
    shipped = {name: find_deck(name) for name in deck_folders()}
    beasts = make_decks()
    Path("printed").mkdir()
    for name, flags in PRINTS.items():
        run("deck", "print", *flags.split(), "--out", f"printed/{name}.pdf")
    expected = {
        "games": play_games(beasts),
        "deck": shown("pets"),
        "learnt": {"deck": shown("beasts"), "in_view": beasts[0]},
        "removed": "toys",
        "settings": SETTINGS,
        "controls": {each.payload: [each.kind, each.meaning] for each in CONTROLS},
        "shipped": {
            name: {deck.payload(card): card.name for card in deck.cards}
            for name, deck in shipped.items()
        },
    }
    for setting in SETTINGS.items():
        run("settings", *setting)
    Path("home/join-code").write_text("SampleJoinCode0123456789\n")
    make_paths_relative()
    write_json("expected.json", expected)


if __name__ == "__main__":
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    release = Path(__file__).resolve().with_name(version)
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        os.environ |= {"COMPANION_HOME": f"{Path.cwd() / 'home'}", "PYTHONPATH": str(ROOT)}
        record()
        shutil.rmtree(release, ignore_errors=True)
        for folder in ("home", "printed"):
            shutil.copytree(folder, release / folder)
        for file in ("expected.json", "pets.csv", "view.jpg"):
            shutil.copy(file, release)
    print(f"Recorded {release}.")
