"""What is made of a row's readings: a doubtful figure stays unread."""

import pytest

from companion.learning.cells import FigureCell, Light
from companion.learning.columns import FigureColumn, joined
from companion.learning.ocr import OcrText
from companion.learning.text import Rect

SCORES = "12 45 78 23 56 89 34 67 90"
SIZES = "47.8 23 37.2 48 49.1 21.1 35.3 45.4 28"
HEIGHTS = "1.80m 1.72m 0.66m 2.28m 1.50m 1.83m 0.96m 2.02m 1.78m"
POWERS = "120hp 85hp 197hp 66hp 143hp 260hp 90hp 75hp 45hp"
YEARS = "1980 1949 1964 1993 2001 1985 1972 1959 2003"


def cell(*texts, chance=0.99, spotted=True, trusted=True, light=(60, 150, 0)):
    texts = texts * 3 if len(texts) == 1 else texts
    readings = tuple(OcrText(text, (), (chance,) * len(text)) for text in texts)
    return FigureCell(Rect(0, 0, 50, 30), None, readings, spotted, trusted, Light(*light))


def column(fellows, own, label="Score"):
    return FigureColumn(label, [*map(cell, fellows.split()), own], None)


@pytest.mark.parametrize(
    ("fellows", "text", "value"),
    [
        (SCORES, "IO", 10),
        (SCORES, "[57]", 57),
        (SCORES, "N/A", None),
        (SIZES, "47,7", 47.7),
        (POWERS, "115 np", 115),
        (POWERS, "approx. 175 hp", 175),
        (POWERS, "100 hp (75 kW)", 100),
        ("1.200 5.700 980 6.000 4.800", "5,300", 5300),
        ("0.125 1.375 2.504 3.118", "1.625", 1.625),
        ("500kg 750kg 1,200kg 90kg", "2 tonnes", 2000),
        ("...12 ...45 ...78 ...23", ".5", 5),
        ("-12 -45 -78 23 -9", "-49", 49),
        ("-12°C -45°C -8°C 23°C", "-49°C", -49),
        (".345 .298 .301 .277", ".312", 0.312),
    ],
)
def test_a_clear_figure_is_read_as_its_fellows_are_printed(fellows, text, value):
    verdict = column(fellows, cell(text)).verdict(cell(text))
    assert (verdict.sure, verdict.value) == (True, value)


@pytest.mark.parametrize(
    ("fellows", "own"),
    [
        (SCORES, cell("17", "11", "17")),
        (SCORES, cell("17", chance=0.7)),
        (SCORES, cell("17", "", "")),
        (SCORES, cell("")),
        (SCORES, cell("1", chance=0.93, spotted=False)),
        (SCORES, cell("17", trusted=False)),
        (SCORES, cell("4", light=(250, 40, 0.6))),
        (SCORES, cell("2 x 90")),
        (SCORES, cell("90", "90", "2 x 90")),
        (SCORES, cell("V 6")),
        (SCORES, cell(">10")),
        (SCORES, cell("10-12")),
        (SCORES, cell("Classified")),
        (SCORES, cell("5S")),
        (SCORES, cell("-30")),
        (f"{SCORES} -8 -40", cell("-30")),
        (SCORES, cell("073")),
        (SIZES, cell("491")),
        (SIZES, cell("21", "21", "2.1", "21")),
        (HEIGHTS, cell("180m")),
        (POWERS, cell("12Bhpp", "12Shp", "12Shp")),
        (POWERS, cell("9000")),
        (YEARS, cell("198")),
        ("7/10 3/10 9/10 5/10", cell("71/10")),
    ],
)
def test_a_doubtful_figure_is_left_unread(fellows, own):
    verdict = column(fellows, own).verdict(own)
    assert (verdict.sure, verdict.value) == (False, None)


def test_a_second_sight_settles_a_figure_or_puts_it_in_doubt():
    verdict = column(SCORES, cell("17")).verdict
    clear, other, lost, half = map(verdict, (cell("17"), cell("11"), cell(""), cell("17", "", "")))
    assert joined([lost, clear]).value == joined([half, half]).value == 17
    assert not joined([clear, other]).sure
    assert not joined([half, lost]).sure


@pytest.mark.parametrize(
    ("label", "figures", "expected"),
    [
        ("YEAR FORMED", YEARS, ("Year formed", "", "low")),
        ("League position", "1 4 7 12 20 3", ("League position", "", "low")),
        ("Rank", "5 5 9 9 9 3", ("Rank", "", "high")),
        ("0-60 mph (secs)", "3.5 4.1 7.9 5.2", ("0-60 mph", "s", "low")),
        ("Speed/km/h", SCORES, ("Speed", "km/h", "high")),
        ("Power (0-100)", SCORES, ("Power", "", "high")),
        ("Years on the throne", SCORES, ("Years on the throne", "", "high")),
        ("Weight (kg)", YEARS, ("Weight", "kg", "high")),
        ("Price (lowest wins)", SCORES, ("Price", "", "low")),
    ],
)
def test_the_lowest_wins_only_on_good_evidence(label, figures, expected):
    category = FigureColumn(label, list(map(cell, figures.split())), None).guess.category
    assert (category.label, category.unit, category.wins) == expected
