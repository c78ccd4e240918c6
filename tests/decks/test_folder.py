import csv
import json
from contextlib import suppress

import pytest

from companion.base.errors import BadInput
from companion.decks.check import warnings
from companion.decks.folder import load_folder
from companion.decks.library import find_deck
from companion.decks.model import Deck
from companion.decks.sheet import csv_bytes
from tests.helpers import SHARED, needs_shared_data

MANIFEST = """format = 1
code = "HILL"
[[categories]]
label = "Height"
unit = "m"
[[categories]]
label = "Climbed"
kind = "year"
"""
CARDS = "id,name,Height,Climbed\n1,Pic Lénine,7134.5,1928\n2,Kailash,6638,\n"


@pytest.fixture
def folder_of(tmp_path):
    def write(cards=CARDS, manifest=MANIFEST):
        (tmp_path / "deck.toml").write_text(manifest)
        (tmp_path / "cards.csv").write_bytes(cards if isinstance(cards, bytes) else cards.encode())
        return tmp_path

    return write


@pytest.mark.parametrize(
    "cards",
    [
        CARDS,
        CARDS.encode("utf-8-sig"),
        CARDS.encode("cp1252"),
        CARDS.replace(",", "\t").encode("utf-16"),
        CARDS.replace("\n", "\r\n"),
        CARDS.replace("\n", "\r"),
        CARDS.replace(",", ";").replace(".", ","),
        "My hills,,,\n\n" + CARDS + ",,,\n",
        ' Name , ID ,climbed,height\nPic Lénine,01,1928.0,"7,134.5 m"\nKailash,2.0,n/a,6 638',
    ],
)
def test_a_sheet_as_people_save_it_gives_the_same_deck(folder_of, cards):
    deck = load_folder(folder_of(cards))
    assert [(deck.payload(card), card.name, card.values) for card in deck.cards] == [
        ("TC1:HILL:1", "Pic Lénine", {"Height": 7134.5, "Climbed": 1928}),
        ("TC1:HILL:2", "Kailash", {"Height": 6638, "Climbed": None}),
    ]
    assert [category.wins for category in deck.categories] == ["high", "low"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("6638", "tall", "line 3, column Height: 'tall' is not a number"),
        ("6638", "6,638,1", "line 3: more cells than headings"),
        ("2,Kailash", "1,Kailash", "share the id 1"),
        ("2,Kailash", ",Kailash", "line 3: the card has no id"),
        ("2,Kailash", "23456789,Kailash", "over 16 characters"),
        ("Kailash", "pic lenine", "share the name"),
        ("name,Height", "name,Hieght", "no column Height. Did you mean Hieght"),
        ("id,name", "number,name", "no heading row"),
        ("format = 1", "format = 2", "newer release"),
        ("format = 1", "format = ", "not valid TOML"),
        ('unit = "m"', 'units = "m"', "Did you mean unit"),
        ('kind = "year"', 'wins = "first"', "Use 'high' or 'low'"),
        ('unit = "m"', 'other_names = "tall"', "must be a list"),
        ('unit = "m"', 'other_names = ["climbed"]', "share the name"),
    ],
)
def test_a_fault_is_named(folder_of, old, new, cause):
    with pytest.raises(BadInput, match=cause):
        load_folder(folder_of(CARDS.replace(old, new), MANIFEST.replace(old, new)))


def test_a_figure_that_could_be_two_numbers_is_not_guessed(folder_of):
    with pytest.raises(BadInput, match="could be a decimal"):
        load_folder(folder_of("id;name;Height;Climbed\n1;A;7.134;1\n2;B;6.638;2"))


def test_terminal_codes_in_a_deck_are_defused(folder_of):
    deck = load_folder(folder_of(CARDS.replace("Kailash", "Kai\x1b[2Jlash")))
    assert "\x1b" not in deck.cards[1].name


def test_empty_values_and_an_unbeatable_card_are_only_warnings(folder_of):
    assert list(map(str, warnings(load_folder(folder_of())))) == [
        "Climbed is empty on 1 card; empty loses.",
        "Pic Lénine cannot lose in any category.",
    ]


def test_a_deck_in_the_home_folder_is_found_by_name(folder_of, home):
    (home / "decks").mkdir(parents=True)
    (home / "decks" / "hills").symlink_to(folder_of())
    assert find_deck("Hills").code == "HILL"


def test_a_snapshot_keeps_the_whole_deck(snakes, football):
    for deck in (snakes, football):
        assert Deck.from_snapshot(json.loads(json.dumps(deck.snapshot()))) == deck
        assert list(warnings(deck)) == []


@needs_shared_data
@pytest.mark.parametrize(
    ("name", "columns"),
    [
        (
            "countries",
            "country population area_km2 highest_point_m coastline_km "
            "life_expectancy_years land_neighbours",
        ),
        ("cathedrals", "cathedral year_built length_m tallest_point_m nave_height_m"),
        (
            "lighthouses",
            "lighthouse year_built tower_height_m light_height_m "
            "range_nautical_miles flash_period_s",
        ),
        (
            "snakes",
            "common_name max_length_cm girth_rating speed_rating venom_rating endemism_rating",
        ),
        (
            "football",
            "club year_formed all_time_position league_titles fa_cups top_flight_seasons "
            "ground_capacity",
        ),
    ],
)
def test_shipped_decks_hold_the_figures_of_their_fact_tables(name, columns):
    with (SHARED / "facts" / f"{name}.csv").open(encoding="utf-8") as facts:
        expected = [[row[column] for column in columns.split()] for row in csv.DictReader(facts)]
    cards = [[card.name, *card.values.values()] for card in find_deck(name).cards]
    assert cards == [[first, *map(float, rest)] for first, *rest in expected]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("zeros", [1, 4096])
def test_a_tail_of_zeros_is_damage(folder_of, encoding, zeros):
    cut = "id,name,Climbed,Height\n1,Pic Lénine,1928,7134\n2,Mons,1999,98".encode(encoding)
    with pytest.raises(BadInput, match="line 3: the file is damaged"):
        load_folder(folder_of(cut + bytes(zeros)))


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        (CARDS.replace("7134.5,", ""), "line 2: the row is short, with no cell for Climbed"),
        (CARDS[:-4], "line 3: the file stops in the middle"),
        (CARDS + '3,K2,8611,"19', "line 4: a quotation mark is left open"),
        (CARDS.replace("Pic", '"Pic'), "line 2: a quotation mark is left open"),
        (CARDS.encode("utf-8-sig").replace(b"38", b"\xff\xff"), "line 3: the file is damaged"),
        (CARDS.encode("utf-16")[:-3], "line 3: the file is damaged"),
    ],
)
def test_a_short_or_damaged_row_is_named(folder_of, cards, cause):
    with pytest.raises(BadInput, match=cause):
        load_folder(folder_of(cards))


def test_a_saved_sheet_that_is_cut_inside_any_row_never_gives_another_figure(folder_of):
    rows = [[n, f"Höhe, {n}", 98000 + n, 1900 + n] for n in range(1, 5)]
    data = csv_bytes([["id", "name", "Height", "Climbed"], *rows])
    whole = load_folder(folder_of(data)).cards
    for size in range(len(data)):
        folder = folder_of(data[:size])
        if data[:size].rstrip().count(b",") % 5 == 4:  # between rows
            with suppress(BadInput):
                cards = load_folder(folder).cards
                assert cards == whole[: len(cards)]
        else:
            with pytest.raises(BadInput):
                load_folder(folder)


def test_excel_leaves_the_last_empty_cells_off_sixteen_rows_at_a_time(folder_of):
    rows = [f"{n},Hill {n},{n}" + ",1900" * (n < 16) for n in range(1, 20)]
    cards = load_folder(folder_of("\r\n".join(["id,name,Height,Climbed", *rows, ""]))).cards
    assert [card.values["Climbed"] for card in cards] == [1900] * 15 + [None] * 4
