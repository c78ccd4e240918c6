"""Figures that cards print and players read out, which a sheet may not hold."""

import pytest

from companion.base.language import ENGLISH
from companion.decks.card_figures import read_card_figure
from companion.decks.figures import read_figure
from companion.language.glossary import figure_said


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("2 x 90", "180"),
        ("4×183 kN", "732 kN"),
        ("1.5 MW x 3", "4.5 MW"),
        ("two times ninety", "180"),
        ("2 x 1200 = 2400 hp", "2,400 hp"),
        ("V8", "8"),
        ("V 12", "12"),
        ("vee eight", "8"),
        ("straight six", "6"),
        ("W16", "16"),
        ("110 kW/150 PS", "110 kW"),
        ("250 km/h / 155 mph", "250 km/h"),
        ("1.8 m (5'11\")", "1.8 m"),
        ("1 m (3 ft)", "1 m"),
        ("300 Nm @ 4000 rpm", "300 Nm"),
        ("150 PS/6000", "150 PS"),
        ("10⁵", "100,000"),
        ("10⁻³ g", "0.001 g"),
        ("3×10⁴ kg", "30,000 kg"),
        ("5,1·10⁸ km²", "510,000,000 km²"),
        ("-1.5 x 10^2", "-150"),
        ("three times ten to the four kilograms", "30,000 kg"),
        ("ten to the fifth", "100,000"),
        ("ten to the power of minus two", "0.01"),
        ("9990,- €", "€9,990"),
        ("Rs 1,50,000/-", "₹150,000"),
        ("460 v. Chr.", "460 BC"),
        ("‑7 °C", "-7 °C"),
    ],
)
def test_a_card_and_its_player_give_what_a_sheet_refuses(text, written):
    assert read_card_figure(text).written == figure_said(text, ENGLISH).written == written
    in_a_sheet = read_figure(text)
    assert in_a_sheet is None or in_a_sheet.written != written


@pytest.mark.parametrize(
    "text",
    ["20 x 30 cm", "8 x 38 cm", "4x4", "1920 x 1080", "2 x 600 = 1300 hp", "2 x 3 x 4", "B2", "V1",
     "V 80", "110 kW/750 PS", "5 m/7 m", "5 m/7 kg", "5 or 6", "10⁹⁹", "10^2.5", "5²", "x 5"],
)  # fmt: skip
def test_what_players_would_argue_over_has_no_value(text):
    assert read_card_figure(text) is None


def test_the_category_chooses_the_unit_and_rules_out_sides():
    assert read_card_figure("110 kW/150 PS", ["PS"]).amount == 150
    assert read_card_figure("2 x 3", ["m"]) is None
    assert read_card_figure("4 x 4", ["kN"]).amount == 16
