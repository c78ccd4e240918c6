"""Shapes in which decks are published, and files that are no decks."""

import json

import pytest

from companion.base.errors import BadInput
from companion.base.text import decode

CARS = [("Mini", 150, 640), ("Van", 120, 1900), ("Bus", 90, 9000), ("Cab", 130, 1500)]
NESTED = [{"name": n, "stats": {"v": speed, "kg": mass}} for n, speed, mass in CARS]
FLAT = [{"name": n, "Speed": speed, "Mass": mass} for n, speed, mass in CARS]


def legend(way, high, low):
    return [
        {"key": "v", "label": "Speed", "unit": "km/h", way: high},
        {"key": "kg", "label": "Mass", "unit": "kg", way: low},
    ]


DESCRIBED = {
    "flag": {"attributes": legend("higherWins", True, False), "cards": NESTED},
    "opposite flag": {"attributes": legend("lower_is_better", False, True), "cars": NESTED},
    "word": {"metrics": legend("direction", "HIGH_WINS", "LOW_WINS"), "cards": NESTED},
    "by reference": {
        "properties": legend("compare", "1", "-1"),
        "cards": [
            {
                "name": n,
                "values": [{"propertyId": "kg", "value": m}, {"propertyId": "v", "value": s}],
            }
            for n, s, m in CARS
        ],
    },
    "by position": {
        "properties": legend("maxwinner", True, False),
        "cards": [{"name": name, "values": values} for name, *values in CARS],
    },
    "rows": {"fields": [["Name"], ["Speed", "higher"], ["Mass", "lower"]], "cards": CARS},
    "on each card": [
        {"name": n, "Speed": s, "Mass": {"value": m, "higherWins": False}} for n, s, m in CARS
    ],
    "one of several decks": {
        "decks": [
            {"name": "Pets", "cards": [{"name": "Cat", "Legs": 4}, {"name": "Hen", "Legs": 2}]},
            {"name": "Cars", "about": legend("higherWins", True, False), "cards": NESTED},
        ]
    },
}


def figures(deck):
    return [(card.name, card.values["Speed"], card.values["Mass"]) for card in deck.cards]


@pytest.mark.parametrize("shape", DESCRIBED)
def test_json_can_say_which_way_wins(read, shape):
    deck = read(json.dumps(DESCRIBED[shape]))
    assert figures(deck) == CARS
    assert {c.label: c.wins for c in deck.categories} == {"Speed": "high", "Mass": "low"}


@pytest.mark.parametrize(
    "document",
    [
        {"Small": FLAT[:2], "Big": FLAT[2:]},
        [{"family": "Small", "members": FLAT[:2]}, {"family": "Big", "members": FLAT[2:]}],
    ],
)
def test_json_families_lose_no_card(read, document):
    deck = read(json.dumps(document))
    assert figures(deck) == CARS
    assert [card.set for card in deck.cards] == ["Small", "Small", "Big", "Big"]


@pytest.mark.parametrize(
    ("rows", "names"),
    [
        ("Shell,300,90|Total,200,100|BP,250,70", "Shell Total BP"),
        ("Total,900,900|Shell,300,90|BP,250,70", "Total Shell BP"),
        ("Shell,300,90|BP,250,70|Total,200,100", "Shell BP Total"),
        ("Shell,300,90|BP,250,70|Total,550,160|Average,275,80", "Shell BP"),
        ("Total,550,160|Shell,300,90|BP,250,70", "Shell BP"),
        ("Shell,300,90|BP,250,70|Total,550,160|Eni,9,3|Oil,1,2|Total,10,5", "Shell BP Eni Oil"),
        ("Shell,300,90|BP,250,70|Total,500,150", "Shell BP"),
    ],
)
def test_total_is_a_card_unless_it_is_a_sum(read, rows, names):
    deck = read("Name,Sales,Staff\n" + rows.replace("|", "\n"))
    assert [card.name for card in deck.cards] == names.split()


def test_names_may_repeat_under_a_poor_heading(read):
    deck = read("Description Size Speed\n" + "Kite 1 9\nHeron 3 5\n" * 4 + "40b 2 7")
    assert [card.name for card in deck.cards[-3:]] == ["Kite (4)", "Heron (4)", "40b"]


def test_a_column_of_grades_is_a_clue_and_the_report_says_so(understood):
    found = understood("Name,Size,Split\nOpal,1,1 good\nJet,2,2 poor\nTalc,3,1 perfect")
    assert found.deck.clues == ("Split",)
    assert found.notes[0].startswith("Split is a clue")


def test_millions_of_empty_cells_change_nothing(read):
    assert len(read("Name,Size\nAnt,1\nBee,2\n" + ("," * 99 + "\n") * 50_000).cards) == 2


@pytest.mark.parametrize(
    "text",
    [
        "Dear Sam,\n\nThank you for the cards, which we love.\nWe played on Monday, Tuesday, and "
        "Friday.\nI won 3 games, and you will be glad to hear it.\n\nLove, Gran\n",
        "Dear parents\nThe trip is on 4 May\nYour child will need a coat and 2 pounds\n"
        "We leave at 9\nYours sincerely\nMrs Rao\n",
        "<!DOCTYPE html>\n<p>Ant, 1</p>\n<p>Bee, 2</p>\n<p>Cat, 3</p>",
        "{\\rtf1\\ansi Ant, 1\\par\nBee, 2\\par}",
    ],
)
def test_letters_and_pages_are_refused(read, text):
    with pytest.raises(BadInput, match=r"a letter|a web page"):
        read(text)


def test_a_sheet_with_no_figures_gets_a_warning(understood):
    assert understood("Home, News\nAbout, Contact\nTerms, Help").notes[-1].startswith("Warning")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("text", ["Zoë: length", "Name,Cost\nChloé,£100", "Größe", "Niño,1½"])
def test_short_texts_are_decoded(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_category_may_be_unread_on_every_card(read):
    deck = read("Name,Size,Speed\nAnt,1,unread\nBee,2,unread\nCat,3,unread")
    assert [(c.values["Speed"], c.unread) for c in deck.cards] == [(None, ("Speed",))] * 3
