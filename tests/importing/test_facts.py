"""Facts and meanings: in a folder, from a sheet, and out and in again."""

import pytest

from companion.base import paths
from companion.decks.folder import load_folder
from companion.importing.corrections import Corrections
from companion.importing.export import export
from companion.importing.reimporting import save_understood, understand_again

SHIPPED = ("snakes", "football", "countries", "cathedrals", "lighthouses")
SHEET = """Name,Legs,Diet,Fun fact,Fact 2
meaning,How many it walks on.,,,
kind,,detail,fact,fact
Ant,6,leaves,It farms; it also fights.,It has 2 stomachs.
Bee,6,,It dances.,
Cat,4,mice,n/a,It purrs.
"""


def imported(sheet, folder, **told):
    understood = understand_again(sheet, Corrections(**told), [folder])
    return save_understood(understood, sheet, folder, [])


def taught(deck):
    return (
        [(card.facts, dict(card.details), dict(card.clues)) for card in deck.cards],
        [category.meaning for category in deck.categories],
    )


@pytest.mark.parametrize("order", [(0, 1, 2, 3, 4), (2, 1, 0, 3, 4), (1, 3, 4, 2, 0)])
def test_a_sheet_gives_facts_details_and_meanings(tmp_path, order):
    rows = (",".join(line.split(",")[at] for at in order) for line in SHEET.splitlines())
    (sheet := tmp_path / "beasts.csv").write_text("\n".join(rows))
    assert taught(imported(sheet, tmp_path / "deck")) == (
        [
            (("It farms; it also fights.", "It has 2 stomachs."), {"Diet": "leaves"}, {}),
            (("It dances.",), {}, {}),
            (("It purrs.",), {"Diet": "mice"}, {}),
        ],
        ["How many it walks on."],
    )


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("name", SHIPPED)
def test_every_shipped_deck_teaches_and_survives_a_sheet(name, suffix, tmp_path):
    deck = load_folder(paths.shipped("decks") / name)
    assert all(card.facts for card in deck.cards)
    assert all(category.meaning for category in deck.categories)
    export(deck, sheet := tmp_path / f"{name}.{suffix}")
    assert taught(imported(sheet, tmp_path / "again")) == taught(deck)


def test_a_clue_or_category_called_facts_stays_what_it_is(tmp_path):
    (folder := tmp_path / "old").mkdir()
    (folder / "deck.toml").write_text(
        'format = 1\ncode = "OLD"\nclues = ["Fact 1"]\n[[categories]]\nlabel = "Facts"\n'
    )
    (folder / "cards.csv").write_text("id,name,Facts,Fact 1\n1,Ant,3,It digs.\n2,Bee,4,It hums.\n")
    export(deck := load_folder(folder), exported := tmp_path / "exported.csv")
    for each in (deck, imported(exported, tmp_path / "new")):
        ant = each.card("Ant")
        assert (ant.values, ant.clues, ant.facts) == ({"Facts": 3}, {"Fact 1": "It digs."}, ())


def test_a_column_that_is_only_headed_fact_is_a_clue_as_well(tmp_path):
    (sheet := tmp_path / "old.csv").write_text("Name,Legs,Fact\nAnt,6,It digs.\nBee,6,It hums.")
    ant = imported(sheet, tmp_path / "deck").card("Ant")
    assert (ant.clues, ant.facts) == ({"Fact": "It digs."}, ("It digs.",))


def test_facts_get_columns_that_no_clue_has(tmp_path):
    (sheet := tmp_path / "beasts.csv").write_text(SHEET)
    ant = imported(sheet, tmp_path / "deck", clue=["Fact 2"]).card("Ant")
    assert ant.facts == ("It farms; it also fights.",)
    assert ant.clues == {"Fact 2": "It has 2 stomachs."}


def test_a_sheet_without_facts_leaves_the_earlier_ones(tmp_path):
    (sheet := tmp_path / "beasts.csv").write_text(SHEET)
    before = imported(sheet, tmp_path / "deck")
    sheet.write_text("Name,Legs\nAnt,6\nBee,6\nCat,3\n")
    assert taught(imported(sheet, tmp_path / "deck")) == taught(before)
