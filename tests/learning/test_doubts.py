"""Figures read by both readers and weighed by the judge: a doubtful one stays unread."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import companion.printing
from companion.decks.model import Rival
from companion.learning.columns import ReadFigure, joined, read_columns
from companion.learning.figure_places import FigurePlace
from companion.learning.notation import Notation
from companion.learning.ocr import Ocr
from companion.learning.spellings import spellings
from companion.learning.text import Rect
from companion.learning.views import CardView

NUNITO = Path(companion.printing.__file__).with_name("typefaces") / "nunito-bold.ttf"
NOTO = Path("/usr/share/fonts/truetype/noto")
SCORES = "12|45|78|23|56|110"
YEARS = "1980|1949|1964|1993|2001|1985|1972|1959|2003"
START = 50  # where the print begins

ocr = cache(Ocr)


def place(text, font=NUNITO, mark=None):
    picture = Image.new("RGB", (260, 90), (40, 70, 130))
    draw = ImageDraw.Draw(picture)
    draw.text((START, 58), text, "white", ImageFont.truetype(font, 36), anchor="ls")
    if mark:
        mark(draw)
    jpeg = cv2.imencode(".jpg", cv2.GaussianBlur(np.array(picture), (0, 0), 1))[1].tobytes()
    box = Rect(START - 8, 24, START + 100, 66)
    return FigurePlace(CardView(jpeg, 260, 90, 0, []), box, Rect(0, 0, 260, 90), [])


def column(places, label="Score"):
    return read_columns([label], [[each] for each in places], ocr())[0]


def among(fellows, own):
    return column([*map(place, fellows.split("|")), own]).figures[-1]


def chance_of(value, figure):
    return sum(rival.chance for rival in figure.rivals if rival.value == value)


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        (f"{SCORES}|0|1|N/A", [12, 45, 78, 23, 56, 110, 0, 1, None]),
        ("47.8|23|7.2|48|0.5|21.1", [47.8, 23, 7.2, 48, 0.5, 21.1]),
        ("185|172|166|198|110|101", [185, 172, 166, 198, 110, 101]),
        ("-12°C|45°C|-8°C|23°C|-49°C", [-12, 45, -8, 23, -49]),
        ("900 €|25 €|1200 €|75 €|430 €", [900, 25, 1200, 75, 430]),
        (">5|>10|>20|>15|>3", [5, 10, 20, 15, 3]),
        ("2.0 l|1.6 l|3.5 l|4.2 l|1.1 l|5.0 l", [2, 1.6, 3.5, 4.2, 1.1, 5]),
    ],
)
def test_clear_figures_are_sure(texts, values):
    figures = column(map(place, texts.split("|"))).figures
    assert [(each.sure, each.value) for each in figures] == [(True, each) for each in values]
    assert all(sum(rival.chance for rival in each.rivals) <= 1 for each in figures)


def test_a_units_l_is_no_last_digit():
    values = [20, 16, 35, 42, 8, 50]
    for figure, value in zip(column(place(f"{v}I") for v in values).figures, values, strict=True):
        assert figure.value in (None, value)
        assert chance_of(value, figure) > 0.1


def test_a_rule_is_no_leading_digit():
    def rule(draw):
        draw.rectangle((START - 9, 26, START - 6, 64), "white")

    values = [20, 64, 35, 42, 8, 57]
    figures = column(place(str(value), mark=rule) for value in values).figures
    for figure, value in zip(figures, values, strict=True):
        assert figure.value in (None, value)
        assert chance_of(value, figure) > 0.1


@pytest.mark.parametrize(
    "mark",
    [
        lambda draw: draw.ellipse((START - 14, 20, START + 21, 70), "white"),
        lambda draw: draw.rectangle((0, 0, START + 20, 90), (225, 220, 200)),
    ],
    ids=["glare", "another card"],
)
def test_a_figure_that_is_partly_hidden_is_a_doubt(mark):
    assert not among(SCORES, place("110", mark=mark)).sure


def test_a_lost_point_is_a_doubt_with_the_truth_among_its_rivals():
    def rubbed(draw):
        draw.rectangle((START + 22, 48, START + 30, 62), (40, 70, 130))

    figure = among("1.72|0.66|2.28|1.50|1.83|0.96", place("1.85", mark=rubbed))
    assert figure.value in (None, 1.85)
    assert chance_of(1.85, figure) > 0.1


@pytest.mark.parametrize("text", ["", "Classified"])
def test_what_is_no_figure_is_a_doubt_that_offers_nothing(text):
    figure = among(SCORES, place(text))
    assert (figure.sure, figure.text) == (False, "")


def test_a_word_before_a_figure_is_not_dropped_as_a_scrap_of_the_label():
    assert among("1345 mph|600 mph|2193 mph|950 mph|1120 mph", place("Mach 2")).value is None


def test_the_end_of_a_label_and_its_leader_are_no_part_of_a_figure():
    assert among(SCORES, place("f.....28")).value == 28


def test_a_figure_that_may_be_another_rows_is_a_doubt():
    figure = among(SCORES, place("17")._replace(trusted=False))
    assert (figure.sure, figure.text, figure.rivals[0].value) == (False, "17", 17)


@pytest.mark.skipif(not NOTO.is_dir(), reason="needs the Noto fonts")
@pytest.mark.parametrize(
    ("script", "texts"),
    [("Devanagari", "१० २० ३० ९ ४५ १२"), ("Bengali", "৪০ ৪৪ ২০ ৭ ৩৫ ১০")],
)
def test_digits_of_another_script_are_doubts(script, texts):
    read = column(place(text, NOTO / f"NotoSans{script}-Bold.ttf") for text in texts.split())
    assert read.is_figures
    assert not any(each.sure or each.text for each in read.figures)


def test_a_second_sight_settles_a_figure_or_puts_it_in_doubt():
    clear, other = ReadFigure((Rival(17, 0.998),), "17"), ReadFigure((Rival(11, 0.998),), "11")
    poor, lost = ReadFigure((Rival(11, 0.6), Rival(17, 0.3)), "11"), ReadFigure()
    assert joined([lost, clear]).value == joined([poor, clear]).value == 17
    assert joined([poor, clear]).text == "17"
    assert [chance_of(value, joined([clear, other])) for value in (11, 17)] == pytest.approx(
        [0.5, 0.5], abs=0.01
    )
    assert chance_of(11, joined([poor] * 9)) <= 0.6  # they may all make the same mistake


def test_a_spelling_has_the_chance_of_all_the_ways_to_it():
    steps = np.array([[0.2, 0.8], [0.5, 0.5], [0.1, 0.9]])
    assert dict(spellings(steps, ["", "1"])) == pytest.approx({"1": 0.63, "11": 0.36, "": 0.01})


@pytest.mark.parametrize(
    ("label", "figures", "expected"),
    [
        ("YEAR FORMED", YEARS, ("Year formed", "", "low")),
        ("League position", "1|4|7|12|20|3", ("League position", "", "low")),
        ("Rank", "5|5|9|9|9|3", ("Rank", "", "high")),
        ("0-60 mph (secs)", "3.5|4.1|7.9|5.2", ("0-60 mph", "s", "low")),
        ("Speed/km/h", SCORES, ("Speed", "km/h", "high")),
        ("Power (0-100)", "12|45|78|23", ("Power", "", "high")),
        ("Years on the throne", SCORES, ("Years on the throne", "", "high")),
        ("Weight (kg)", YEARS, ("Weight", "kg", "high")),
        ("Price (lowest wins)", SCORES, ("Price", "", "low")),
    ],
)
def test_the_lowest_wins_only_on_good_evidence(label, figures, expected):
    category = Notation(label, figures.split("|"), None).guess.category
    assert (category.label, category.unit, category.wins) == expected
