import json
import resource
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from companion.base import paths
from companion.base.errors import BadInput
from companion.decks.folder import load_folder
from companion.decks.library import find_deck
from companion.importing.corrections import Corrections
from companion.importing.export import export
from companion.importing.identity import Register
from companion.importing.reimporting import save_understood, understand_again
from companion.importing.saving import save
from tests.helpers import COMMAND, companion

SHEET = "Name,Price (£),Speed,Legs\nAnt,1,2,7\nBee,3,4,9\nCat,5,6,8\n"
REORDERED = "Speed,Name,Price (£)\n2,Ant,1\n4,Bee,30\n8,Dog,7\n"


@pytest.fixture
def imported(tmp_path):
    def run(text=SHEET, **told):
        (sheet := tmp_path / "sheet.csv").write_text(text, "utf-8")
        understood = understand_again(sheet, Corrections(**told), [tmp_path / "deck"])
        notes = list(understood.notes)
        deck = save_understood(understood, sheet, tmp_path / "deck", notes)
        run.notes = list(map(str, notes))
        return deck

    return run


def ways(deck):
    return {category.label: category.wins for category in deck.categories}


def test_corrections_are_kept_until_others_are_given(imported):
    first = imported(lowest=["2"], ignore=["Legs"])
    assert imported() == first
    assert ways(imported(REORDERED)) == {"Price": "low", "Speed": "high"}
    assert "The sheet no longer has Legs, which you had corrected." in imported.notes
    assert ways(imported(REORDERED, highest=["price"]))["Price"] == "high"
    assert ways(imported(REORDERED))["Price"] == "high"


def test_a_flag_finds_its_column_by_the_label_alone(imported):
    imported(sheet := SHEET.replace("Speed", "Speed in km/h"), lowest=["Speed"])
    assert ways(imported(sheet, highest=["Speed"]))["Speed"] == "high"


def test_a_column_that_was_left_out_can_be_taken_back(imported):
    imported(ignore=["Legs"])
    assert ways(imported(lowest=["Legs"]))["Legs"] == "low"


def test_new_headings_follow_their_columns(imported):
    imported(headings=["Name", "Cost", "Pace", "Tag"], lowest=["Cost"])
    deck = imported(REORDERED)
    assert (deck.card("Bee").values, ways(deck)["Cost"]) == ({"Pace": 4, "Cost": 30}, "low")


def test_a_deck_with_no_record_of_its_corrections_still_wins_as_it_did(imported, tmp_path):
    imported(lowest=["Price"])
    (tmp_path / "deck" / "corrections.json").unlink()
    assert ways(imported())["Price"] == "low"
    assert ways(imported(SHEET.replace("(£)", "(highest wins)")))["Price"] == "high"
    assert "Now won the other way: Price (highest wins)." in imported.notes


def test_the_report_says_what_a_new_edition_changes(imported):
    imported()
    imported(REORDERED)
    assert {
        "New cards: Dog.",
        "Cards taken out: Cat.",
        "Categories taken out: Legs.",
        "Changed figures: Price of Bee from £3 to £30.",
    } <= set(imported.notes)


def test_afresh_drops_corrections_even_damaged_ones(imported, tmp_path):
    imported(lowest=["Price"])
    (tmp_path / "deck" / "corrections.json").write_text('{"lowest": 3}')
    with pytest.raises(BadInput, match=r"corrections\.json is damaged"):
        imported()
    companion("deck", "import", tmp_path / "sheet.csv", "--out", tmp_path / "deck", "--afresh")
    assert ways(imported())["Price"] == "high"


def test_a_learnt_deck_keeps_its_pictures_and_unread_figures(imported, tmp_path):
    deck, folder = imported(), tmp_path / "deck"
    ant = replace(deck.cards[0], picture="a.jpg", unread=("Speed",))
    learnt = replace(deck, by_picture=True, cards=(ant, *deck.cards[1:]))
    learnt = save(learnt, tmp_path / "photo.jpg", folder, [], pictures={"a.jpg": b"photo"})
    export(learnt, tmp_path / "out.csv")
    assert imported((tmp_path / "out.csv").read_text("utf-8")) == learnt
    Image.new("RGB", (9, 9)).save(tmp_path / "ant.png")
    again = imported("Name,Price,Speed,Photo\nAnt,1,,ant.png\nBee,3,4,\nCat,5,6,")
    assert (again.by_picture, again.cards[0].unread) == (True, ("Speed",))
    assert (folder / again.cards[0].picture).read_bytes() == b"photo"


def test_copied_pictures_are_reported_as_copied(imported, tmp_path):
    Image.new("RGB", (9, 9)).save(tmp_path / "ant.png")
    imported("Name,Size,Photo\nAnt,1,ant.png\nBee,2,")
    assert imported.notes == [
        "Pictures: the files named in Photo.",
        "Copied 1 picture into the deck.",
    ]


@pytest.mark.parametrize("text", ["[]", "null", "{", '{"AB": 1, "CD": {"source": 2}}', ""])
def test_a_register_of_the_wrong_shape_is_set_aside(imported, text):
    paths.home().mkdir(parents=True, exist_ok=True)
    (paths.home() / "codes.json").write_text(text)
    code = imported().code
    assert list(json.loads((paths.home() / "codes.json").read_text())) == [code]
    kept = [path.read_text() for path in paths.home().glob("codes-damaged-*")]
    assert kept == [text] * bool(text)


@pytest.mark.slow
def test_imports_at_once_each_get_a_code_of_their_own(tmp_path):
    sheets = [tmp_path / f"{name}.csv" for name in "abcd"]
    for sheet in sheets:
        sheet.write_text(SHEET, "utf-8")
    runs = [subprocess.Popen([*COMMAND, "deck", "import", sheet, "--yes"]) for sheet in sheets]
    assert [run.wait() for run in runs] == [0] * 4
    assert len(json.loads((paths.home() / "codes.json").read_text())) == 4


@pytest.mark.slow
def test_a_full_disk_leaves_no_stub_and_spoils_no_deck(imported, tmp_path):
    def cramped(*args):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

        done = subprocess.run([*COMMAND, "deck", *args], preexec_fn=limit, capture_output=True)
        assert b"Cannot write" in done.stderr

    deck = imported()
    (tmp_path / "sheet.csv").write_text(SHEET + "".join(f"Cub {n},1,2,3\n" for n in range(300)))
    before = sorted(tmp_path.rglob("*"))
    cramped("export", "snakes", "--out", tmp_path / "e.csv")
    for folder in ("deck", "new"):
        cramped("import", tmp_path / "sheet.csv", "--yes", "--out", tmp_path / folder)
    assert (sorted(tmp_path.rglob("*")), load_folder(tmp_path / "deck")) == (before, deck)


def test_an_interrupted_edition_is_never_mixed_and_is_finished_next_time(
    imported, tmp_path, monkeypatch
):
    code, move = imported(ignore=["Legs"]).code, Path.replace

    def power_cut(path, target):
        if target == tmp_path / "deck" / "deck.toml":
            raise KeyboardInterrupt
        return move(path, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", power_cut)
        imported(SHEET.replace("(£)", "(€)"))
    assert find_deck(str(tmp_path / "deck")).category("Price").unit == "€"
    assert ((again := imported()).code, list(ways(again))) == (code, ["Price", "Speed"])


def test_threads_that_enter_codes_together_lose_none(tmp_path):
    def enter(code):
        with Register.locked() as register:
            register.record(code, tmp_path / "sheet.csv", tmp_path / code)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(enter, "ABCDEFGH"))
    assert sorted(json.loads((paths.home() / "codes.json").read_text())) == list("ABCDEFGH")


def test_the_points_of_a_set_are_exact_and_agree_with_their_noun(tmp_path):
    sheet = tmp_path / "sets.csv"
    sheet.write_text("Name,Set,Set points,Size\nAnt,Bugs,1,4\nCod,Fish,0.125,9\nOwl,Birds,2,6\n")
    said = companion("deck", "import", str(sheet), "--yes").stdout
    assert "Sets: Bugs (1 point), Fish (0.125 points) and Birds (2 points)." in said
