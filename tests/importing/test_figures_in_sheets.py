import pytest

from companion.base.errors import BadInput
from companion.decks.folder import load_folder
from companion.decks.model import written
from companion.importing.export import export
from companion.importing.saving import save
from companion.importing.understanding import Corrections, understand


def _imported(tmp_path, heading, cells):
    rows = zip(("Ant", "Bee", "Cat"), cells.split(" | "), "479", strict=True)
    path = tmp_path / "sheet.tsv"
    path.write_text("\n".join(map("\t".join, [("Name", heading, "Legs"), *rows])), "utf-8")
    return understand(path, Corrections())


def _printed(deck):
    category = deck.categories[0]
    return " | ".join(written(category, card.values[category.label]) for card in deck.cards)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("heading", "cells", "printed", "note"),
    [
        ("Size", "67m | 380k | 1.4bn", "67,000,000 | 380,000 | 1,400,000,000", "67m is 67,000,000"),
        ("Population", "67m | 5m | 83m", "67,000,000 | 5,000,000 | 83,000,000", "5m is 5,000,000"),
        ("Population (m)", "67 | 380k | 5m", "67 million | 0.38 million | 5 million", ""),
        ("Size", "6m | 50 cm | 4m", "6 m | 0.5 m | 4 m", "converted to m"),
        ("Value (£m)", "7.8 | £2m | £500k", "£7.8m | £2m | £0.5m", ""),
        ("Cost", "£100 | £4.50 | (£3)", "£100 | £4.50 | -£3", ""),
        ("Lap", "1:20 | 59.5 | 1:02.25", "1:20 | 0:59.5 | 1:02.25", ""),
        ("Lap (m:ss)", "1:20 | 1:02:03 | 0:07", "1:20 | 1:02:03 | 0:07", ""),
        ("Lap", "75:30 | 9:59 | 60:00", "75:30 | 9:59 | 60:00", ""),
        ("Flight (h:mm)", "1:20 | 12:05 | 0:45", "1:20 | 12:05 | 0:45", "hours and minutes"),
        ("Height", "5' 11\" | 6 ft | 0'3", "5 ft 11 in | 6 ft 0 in | 0 ft 3 in", ""),
        ("Size", "60-90 cm | 1 m | 14 cm", "75 cm | 100 cm | 14 cm", "60-90 cm is 75 cm"),
        ("Life", "10+ | <1 | unk", "10 | 1 | -", "10+ is 10 and <1 is 1"),
        ("Life", "6 months | 2 years | 3 years", "0.5 years | 2 years | 3 years", "converted"),
        ("Life", "30 days | 2 years | 1 year", "0.0821355 years | 2 years | 1 year", "converted"),
        ("Weight", "15 kg | 8 tons | 5 kg[1]", "15 kg | 8,000 kg | 5 kg", "metric tonne"),
        ("Skill", "7/10 | 35/50 | 9/10", "7 / 10 | 7 / 10 | 9 / 10", "out of 10"),
        ("Wins", "5% | 12.5% | 100%", "5 % | 12.5 % | 100 %", ""),
    ],
)
def test_a_column_is_read_saved_and_exported_as_meant(tmp_path, heading, cells, printed, note):
    understood = _imported(tmp_path, heading, cells)
    assert _printed(understood.deck) == printed
    assert note in " ".join(map(str, understood.notes))
    saved = save(understood.deck, tmp_path / "sheet.tsv", tmp_path / "deck", [])
    decks = [saved]
    for name in ("out.csv", "out.xlsx"):
        export(saved, tmp_path / name)
        decks.append(understand(tmp_path / name, Corrections()).deck)
    for deck in decks:
        assert deck.categories == understood.deck.categories
        assert [c.values for c in deck.cards] == [c.values for c in understood.deck.cards]


def test_rounding_a_conversion_makes_no_draw_and_breaks_none(tmp_path):
    deck = _imported(tmp_path, "Life (years)", "30 days | 0.0821355 | 720 h").deck
    days, rounded, hours = (card.values["Life"] for card in deck.cards)
    assert days == hours > rounded


def test_dates_are_not_ratings(tmp_path):
    assert _imported(tmp_path, "Birthday", "3/12 | 5/11 | 1/7").deck.clues == ("Birthday",)


def _folder(tmp_path, settings, cells):
    manifest = f'format = 1\ncode = "T"\n[[categories]]\nlabel = "Best"\n{settings}'
    (tmp_path / "deck.toml").write_text(manifest, "utf-8")
    rows = (f"{n},Card {n},{cell}" for n, cell in enumerate(cells.split(" | "), 1))
    (tmp_path / "cards.csv").write_text("\n".join(["id,name,Best", *rows]), "utf-8")
    return load_folder(tmp_path)


@pytest.mark.parametrize(
    ("settings", "cells", "printed"),
    [
        ("", "1:30 | 0:59 | unk", "1:30 | 0:59 | -"),
        ("", "5 ft 11 in | 6'1", "5 ft 11 in | 6 ft 1 in"),
        ('kind = "time"', "90 | 61", "1:30 | 1:01"),
        ('unit = "m"', "2 m | 90 cm | 3", "2 m | 0.9 m | 3 m"),
        ('unit = "£"', "£100 | 7.8m", "£100 | £7,800,000"),
        ('unit = "k"', "5k | 7", "5 k | 7 k"),
        ('unit = "x"', "5x | 7 x", "5 x | 7 x"),
    ],
)
def test_a_deck_folder_takes_figures_as_they_are_written(tmp_path, settings, cells, printed):
    assert _printed(_folder(tmp_path, settings, cells)) == printed


@pytest.mark.parametrize(
    ("cells", "cause"),
    [("2 | 5 kg", "line 3.* cannot be compared with m"), ("2 | 5-7", "line 3.* is not a number")],
)
def test_a_deck_folder_assumes_nothing(tmp_path, cells, cause):
    with pytest.raises(BadInput, match=cause):
        _folder(tmp_path, 'unit = "m"', cells)
