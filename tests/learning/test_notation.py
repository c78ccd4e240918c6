"""What a figure's text means, in the light of its label and of the other cards'."""

import pytest

from companion.decks.model import Category
from companion.learning.lesson_state import value_of
from companion.learning.notation import Notation, decimal_mark

SCORES = "12|45|78|23|56|89"


def learnt(label, column, mark=None):
    return Notation(label, column.split("|"), mark)


@pytest.mark.parametrize(
    ("label", "column", "unit", "values"),
    [
        ("Thrust/kN", "2 x 90|4x183|1 × 26|3 x 104", "kN", [180, 732, 26, 312]),
        ("Power", "1560 hp|2 x 1200 = 2400 hp|930 np", "hp", [1560, 2400, 930]),
        ("No. of cylinders", "5|V 6|R4|B6|12 V|6 Reihe", "", [5, 6, 4, 6, 12, 6]),
        ("Leistung", "110 kW/150 PS|44kW/60PS|566 kw/770 PS", "kW", [110, 44, 566]),
        ("Leistung (PS)", "110 kW/150 PS|44 kW/60 PS", "PS", [150, 60]),
        ("Leistung kW/PS", "110/150|44 / 60|9/12", "kW", [110, 44, 9]),
        ("Leistung kW (PS)", "110 (150)|44 (60)", "kW", [110, 44]),
        ("Height", "5'6\"|3' 9\"|14'0\"|6'3|5\"9'|7'", "ft", [5.5, 3.75, 14, 6.25, 5.75, 7]),
        ("Length", "60-90 cm|40 cm|1 m|20–30 cm", "cm", [75, 40, 100, 25]),
        ("Stars", "10³|10⁵|10¹2|101²", "", [1e3, 1e5, 1e12, 1e12]),
        ("Mass", "3×10⁴ kg|5×103kg|2.5 x 10² kg", "kg", [3e4, 5e3, 250]),
        ("Wingspan", "1½ m|2 m|¾ m|21/4 m|3/4m", "m", [1.5, 2, 0.75, 2.25, 0.75]),
        ("Cold", "-12 °C|18 °C|−40 °C|–7 C|— 1°C", "°C", [-12, 18, -40, -7, -1]),
        ("Altitude", "-28 m|140 m|−86 m|–4 m", "m", [-28, 140, -86, -4]),
        ("Temper", "-12|- 45|-78|23", "", [12, 45, 78, 23]),
        ("Skill", "...12|. . 45|…78|.5", "", [12, 45, 78, 5]),
        ("Average", ".345|.298|.301", "", [0.345, 0.298, 0.301]),
        ("Preis", "24.900 €|1,2 Mio. €|9.990,- €", "€", [24900, 1.2e6, 9990]),
        ("Hubraum", "1.998 cm³|2.967 cm3|6.498 ccm", "cc", [1998, 2967, 6498]),
        ("Gewicht", "1.255 kg|980 kg|2,1 t", "kg", [1255, 980, 2100]),
        ("Price", "₹1,50,000|₹12,34,567|₹2.5 lakh|₹900", "₹", [150000, 1234567, 250000, 900]),
        ("Value", "£5m|£750k|£1.2bn|£30m", "£", [5e6, 75e4, 1.2e9, 3e7]),
        ("Range/km", "3700|12 955|11 024", "km", [3700, 12955, 11024]),
        ("Weight", "500kg|750k|1,200kg|2 tonnes|90kg", "kg", [500, 750, 1200, 2000, 90]),
        ("Density", "0.125|1.375|2,504", "", [0.125, 1.375, 2504]),
        ("Span", "17,46 m|31, 70 m|10.50 m", "m", [17.46, 31.7, 10.5]),
        ("Skill", "7/10|IO/10|[3/10]|9", "", [7, 10, 3, 9]),
        ("Dialects", ">10|>1|0|5+", "", [10, 1, 0, 5]),
        ("Price", "£120k|£1.1m|£85k|£9k", "£", [12e4, 11e5, 85e3, 9e3]),
        ("Level", "x5|x3|x10|x7", "", [5, 3, 10, 7]),
        ("Skill", "p 30|12|45 e|8|9)|C7)|22", "", [30, 12, 45, 8, 9, 7, 22]),
        ("Cost", "£120,000|£85,995|E45,000|£9,995", "£", [120000, 85995, 45000, 9995]),
        ("Speed", "172.mpb|150 mph|99 mph|140 rnph", "mph", [172, 150, 99, 140]),
        ("Speed", "approx. 175 mph|100 mph (161 km/h)|90 mph (est.)", "mph", [175, 100, 90]),
    ],
)
def test_a_row_is_read_as_its_players_would(label, column, unit, values):
    notation = learnt(label, column)
    assert [notation.values(text) for text in column.split("|")] == [{each: 1} for each in values]
    assert notation.guess.category.unit == unit


@pytest.mark.parametrize(
    ("label", "column", "text", "meanings"),
    [
        ("Skill", SCORES, "-30", {30, -30}),
        ("Altitude", "-28|-140|-86", "-28", {28, -28}),
        ("Weight", SCORES, ".5", {5, 0.5}),
        ("Stars", "10³|10⁵|250", "104", {104, 10_000}),
        ("Weight", "0.7|227|0.6|75", "2.268", {2268, 2.268}),
        ("Height", "5'6\"|3'9\"", '53"', {5.25}),
        ("Dialects", ">10|10|3", ">10", {10}),
        ("Power", "120hp|85hp|197hp", "12Shp", set()),
        ("Power", "120hp|85hp|197hp", "2 x 600 = 1300hp", set()),
        ("Size (m)", "2 x 3|4 x 5", "2 x 3", set()),
        ("Skill", SCORES, "5S", set()),
        ("Skill", SCORES, "Classified", set()),
        ("Skill", SCORES, "ten", set()),
        ("Skill", "7/10|3/10", "71/10", set()),
        ("Set", "A1|B2|C3", "B2", set()),
        ("Set", "A1|A2|A3|A4", "A2", set()),
        ("Mischief", SCORES, "f.20", set()),
        ("Speed", "950 km/h|800 km/h|2100 km/h", "Mach 2", set()),
        ("Speed", "2124|950|1030|10¹⁰", "10¹⁰", {1e10, 1010}),
    ],
)
def test_what_the_cards_do_not_settle_is_a_doubt(label, column, text, meanings):
    values = learnt(label, column).values(text)
    assert set(values) == meanings
    assert all(share <= 0.5 for share in values.values())


def test_the_other_rows_show_which_mark_is_decimal():
    mark = decimal_mark(["8,9 s", "1.255 kg", "11,2 s"])
    assert learnt("Gewicht", "1.255 kg|1.875 kg", mark).values("1.255 kg") == {1255: 1}
    assert learnt("Mass", "1.255 kg|1.875 kg").values("1.255 kg") == {1.255: 1}


def test_a_card_may_say_that_it_has_no_figure():
    blank = learnt("Year of birth", "2329|2336").is_blank
    assert all(map(blank, ["N/A", "NIA", "–", "Unknown", "Activation Unknown", "unbekannt"]))
    assert not any(map(blank, ["", "...", "0", "Infinite", "12 or unknown"]))


@pytest.mark.parametrize(
    ("label", "column", "expected"),
    [
        ("ORIGINATED (OLDEST WINS)", "1707|1834|2400 BC|460 BC|1215", ("Originated", "low")),
        ("Age (oldest wins)", SCORES, ("Age", "high")),
        ("Born - youngest wins", "1980|1949|1964", ("Born", "high")),
        ("Year of Birth", "2329|2336|2233", ("Year of Birth", "low")),
    ],
)
def test_the_oldest_has_the_lowest_year_and_the_highest_age(label, column, expected):
    category = learnt(label, column).guess.category
    assert (category.label, category.wins) == expected


@pytest.mark.parametrize(
    ("unit", "typed", "value"),
    [("kN", "2 x 90", 180), ("", "V8", 8), ("PS", "110 kW/150 PS", 150), ("t", "3x10^4 kg", 30)],
)
def test_the_owner_may_type_a_figure_as_it_is_printed(unit, typed, value):
    assert value_of(typed, Category("Power", unit=unit), []) == value


def test_one_misread_mark_cannot_turn_thousands_into_thousandths():
    notation = learnt("Weight (kg)", "453|0,001|2,268|0.7|0.6", ".")
    assert notation.values("2,268") == {2268: 0.5, 2.268: 0.5}


def test_a_dash_that_leads_to_every_figure_is_no_minus_and_no_point():
    notation = Notation("Magic", SCORES.split("|"), None, ["-12", "R - 45", "-78", "23"])
    assert notation.values("-40") == notation.values(".40") == {40: 1}
