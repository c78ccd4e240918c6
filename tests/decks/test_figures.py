import json
import random
from dataclasses import asdict

import pytest
from num2words import num2words

from companion.decks.figures import Figure, is_no_value, on_one_scale, read_figure, value_in
from companion.decks.model import Category, written
from companion.decks.number_words import SCALES
from companion.decks.units import CURRENCIES, UNITS
from companion.language.grammar import Slot, match
from companion.language.numbers import spoken_figure
from companion.language.tokens import tokens

FIGURE = (Slot({}, "value", any_number=True, any_figure=True),)
NUMBER = (Slot({}, "value", any_number=True),)


@pytest.mark.parametrize(
    ("text", "amount", "unit", "printed"),
    [
        ("3 million", 3_000_000, "", "3 million"),
        ("1.2bn", 1_200_000_000, "", "1.2bn"),
        ("2K", 2000, "", "2k"),
        ("2 crore", 20_000_000, "", "2 crore"),
        ("£7.8m", 7_800_000, "£", "£7.8m"),
        ("2m pounds", 2_000_000, "£", "£2m"),
        ("3 Mrd. €", 3_000_000_000, "€", "€3 billion"),
        ("two pounds fifty", 2.5, "£", "£2.50"),
        ("100 £", 100, "£", "£100"),
        (".5", 0.5, "", "0.5"),
        ("1½", 1.5, "", "1.5"),
        ("1 1/2 in", 1.5, "in", "1.5 in"),
        ("two thirds", 0.666666666666667, "", "2/3"),
        ("two and a half", 2.5, "", "2.5"),
        ("an hour and a half", 1.5, "h", "1.5 h"),
        ("a million and a half", 1_500_000, "", "1,500,000"),
        ("one point two million", 1_200_000, "", "1.2 million"),
        ("one hundred and eighty miles per hour", 180, "mph", "180 mph"),
        ("5 foot 6", 5.5, "ft", "5 ft 6 in"),
        ("5’6”", 5.5, "ft", "5 ft 6 in"),
        ("1m80", 1.8, "m", "1.8 m"),
        ("10st 7", 10.5, "st", "10 st 7 lb"),
        ("1:30", 90, "s", "1:30"),
        ("1:02:03.05", 3723.05, "s", "1:02:03.05"),
        ("1m 30s", 90, "s", "1 min 30 s"),
        ("one second", 1, "s", "1 s"),
        ("twenty second", 22, "", "22nd"),
        ("7 out of 10", 7, "/10", "7/10"),
        ("2144 cc", 2144, "cc", "2,144 cc"),
        ("4,5 m", 4.5, "m", "4.5 m"),
        ("8 teeth", 8, "teeth", "8 teeth"),
        ("30,000 BC", -30000, "", "30000 BC"),
        ("1990s", 1990, "", "1990s"),
        (">10", 10, "", ">10"),
        ("10+ years", 10, "year", ">10 years"),
        ("2-3 million", 2_500_000, "", "2 million to 3 million"),
    ],
)
def test_a_figure_is_read_whole(text, amount, unit, printed):
    figure = read_figure(text)
    assert (figure.amount, figure.unit, figure.written) == (amount, unit, printed)
    assert Figure(**json.loads(json.dumps(asdict(figure)))) == figure


@pytest.mark.parametrize(
    "text",
    ["", "2 x 90", "5 or 6", "5 6", "1.2.3", "10²", "5^2", "1:75", "1:30 pm", "5 ft 13", "5 May",
     "2020-01-05", "1066-1087", "2019/20", "3 milion", "3 million 5", "£5 kg", "5 kg 3", "1/0",
     "--5", "five teeth", "5 degrees below", "1e400", "9" * 16, "9 " * 100_000],
    ids=lambda text: text[:20],
)  # fmt: skip
def test_what_is_not_one_figure_is_not_read(text):
    assert read_figure(text) is None


def test_the_decimal_mark_can_be_given():
    assert [read_figure("1.234 kg", decimal_mark=mark).amount for mark in ".,"] == [1.234, 1234]
    assert read_figure("4,5", decimal_mark=".") is None


def test_no_value_is_told_from_nought():
    assert all(map(is_no_value, ["", " N/A ", "unk", "Unk.", "unknown", "-", "?"]))
    assert not any(map(is_no_value, ["0", "nil", ".", "Bo"]))


def _round(texts):
    return on_one_scale(read_figure(text) for text in texts.split(" | "))


@pytest.mark.parametrize(
    ("texts", "amounts"),
    [
        ("67m | 380k", (67_000_000, 380_000)),
        ("67m | 380000", (67_000_000, 380_000)),
        ("£5m | 67m", (5_000_000, 67_000_000)),
        ("2 m | 90 cm", (2, 0.9)),
        ("2m | 3M", (2, 3)),
        ("8848m | 8611", (8848, 8611)),
        ("5m | 30 s", (5, 0.5)),
        ("2 tonnes | 900 kg | 3", (2, 0.9, 3)),
        ("1 m | 100 cm", (1, 1)),
        ("71 in | 5 ft 11", (71, 71)),
        ("6 | 5 foot 6 | five nine", (6, 5.5, 5.75)),
        ("100 °C | 212 °F | 373.15 K", (100, 100, 100)),
        ("7 out of 10 | 35 out of 50 | 3/4 | 80%", (7, 7, 7.5, 8)),
        ("1:30 | 85 | one twenty", (90, 85, 80)),
        ("85 min | 1:30", (85, 90)),
        ("2 min | 1:30", (2, 1.5)),
        ("5 pounds | £7 | 50p", (5, 7, 0.5)),
        ("1 year | 18 months", (1, 1.5)),
        ("8 cylinders | 1 Cylinder | 6", (8, 1, 6)),
    ],
)
def test_a_round_is_put_on_one_scale(texts, amounts):
    scale = _round(texts)
    assert (scale.amounts, scale.odd, scale.unsure) == (amounts, (), ())


@pytest.mark.parametrize(
    ("texts", "odd", "unsure"),
    [
        ("2 kg | 3 m | 90 cm", (0,), ()),
        ("£5 | $6", (1,), ()),
        ("8 teeth | 6 claws", (1,), ()),
        ("800m | 5k", (), (0,)),
        ("2 | 1:30", (), (0,)),
        ("2 m | 90 cm | 150", (), (2,)),
        ("7/10 | 35/50 | 8", (), (2,)),
    ],
)
def test_a_round_says_what_must_be_asked(texts, odd, unsure):
    assert (_round(texts).odd, _round(texts).unsure) == (odd, unsure)


def test_an_m_is_ambiguous_until_something_stands_beside_it():
    assert read_figure("67m").ambiguous
    counted, measured = read_figure("67m", [read_figure("380k")]), read_figure("67m", ["cm"])
    assert (counted.amount, counted.unit, counted.ambiguous) == (67_000_000, "", False)
    assert (measured.amount, measured.unit, measured.ambiguous) == (67, "m", False)


@pytest.mark.parametrize(
    ("category", "text", "value"),
    [
        (Category("", unit="cm"), "2m", 200),
        (Category("", unit="cm"), "2 kg", None),
        (Category("", unit="£m"), "£7.8m", 7.8),
        (Category("", unit="£m"), "7.8", 7.8),
        (Category("", unit="millions"), "380k", 0.38),
        (Category("", out_of=10), "35/50", 7),
        (Category("", out_of=10), "3/4", 7.5),
        (Category("", out_of=10), "7 kg", None),
        (Category("", kind="year"), "44 BC", -44),
        (Category("", kind="time", unit="h"), "1:30", 1.5),
        (Category("", kind="time", unit="s"), "one thirty", 90),
    ],
)
def test_a_figure_becomes_a_value_of_a_category(category, text, value):
    assert value_in(category, read_figure(text)) == value


@pytest.mark.parametrize(
    ("category", "value", "printed"),
    [
        (Category("", unit="£"), 100, "£100"),
        (Category("", unit="$"), -4.5, "-$4.50"),
        (Category("", unit="£m"), 7.8, "£7.8m"),
        (Category("", unit="s", kind="time"), 65.25, "1:05.25"),
        (Category("", unit="s", kind="time"), 3723, "1:02:03"),
        (Category("", unit="min", kind="time"), 75.5, "75:30"),
        (Category("", unit="ft", kind="feet and inches"), 71 / 12, "5 ft 11 in"),
    ],
)
def test_values_print_as_they_are_written(category, value, printed):
    assert written(category, value) == printed


def _every_form(rng):
    """Texts with the amount and unit that each means, worked out without the reader."""
    whole, cents = rng.randrange(1, 10 ** rng.randint(1, 9)), rng.randrange(1, 100)
    small, under_12, under_60 = rng.randint(1, 59), rng.randint(1, 11), rng.randrange(60)
    decimal = float(f"{whole}.{cents:02}")
    yield from ((text, whole, "") for text in (f"{whole}", f"{whole:,}", num2words(whole)))
    yield f"{whole:,}".replace(",", " "), whole, ""
    yield f"-{whole:,}.{cents:02}", -decimal, ""
    yield f"{whole:,}".replace(",", ".") + f",{cents:02}", decimal, ""
    yield f".{cents:02}", cents / 100, ""
    yield num2words(f"{small}.{cents:02}"), small + cents / 100, ""
    for part, size in (("½", 0.5), (" 3/4", 0.75), (" and a quarter", 0.25), ("⅓", 1 / 3)):
        yield f"{small}{part}", small + size, ""
    yield f"{num2words(small)} and a half", small + 0.5, ""
    scale, currency = rng.choice(sorted(SCALES)), rng.choice(CURRENCIES)
    yield f"{small}.{cents:02} {scale}", (small + cents / 100) * SCALES[scale], ""
    yield f"{currency}{small}.{cents:02}m", (small + cents / 100) * 10**6, currency
    yield f"{currency}{whole:,}.{cents:02}", decimal, currency
    unit = rng.choice([each for each in UNITS.values() if each.symbol not in ("£", "°C", "st")])
    yield f"{decimal} {rng.choice((unit.symbol, *unit.spellings))}", decimal, unit.symbol
    yield f"{num2words(small + 1)} {unit.several}", small + 1, unit.symbol
    yield f"{whole} wibbles", whole, "wibbles"
    yield f"{small}:{under_60:02}", 60 * small + under_60, "s"
    yield f"{small}:{under_12:02}:{under_60:02}", 3600 * small + 60 * under_12 + under_60, "s"
    yield f"{small} min {under_60} s", 60 * small + under_60, "s"
    yield f"{small} lb {under_12} oz", small + under_12 / 16, "lb"
    for height in ("{}'{}\"", "{} foot {}", "{}ft {}in"):
        yield height.format(small, under_12), small + under_12 / 12, "ft"
    yield from ((f"{small}{over}100", small, "/100") for over in ("/", " / ", " out of "))
    yield num2words(small, to="ordinal_num"), small, ""
    yield f"{whole:,} BC", -whole, ""
    yield f"{rng.choice(('~', '>', '<', 'about '))}{whole}", whole, ""
    yield f"{small}-{small + 2 * cents} kg", small + cents, "kg"


@pytest.mark.slow
def test_figures_in_every_form_are_read_back_typed_printed_and_spoken():
    rng = random.Random(1)
    for text, amount, unit in (form for _ in range(150) for form in _every_form(rng)):
        figure = read_figure(text)
        assert figure, text
        assert (figure.amount, figure.unit) == (pytest.approx(amount, rel=1e-13), unit), text
        assert match(FIGURE, tokens(f"{text}!")) == {"value": figure}, text
        said = str(spoken_figure(figure, with_unit=unit != "wibbles"))
        for again in (figure.written, said) if unit != "°C" else (figure.written,):
            back = read_figure(again, [figure])
            assert back, (text, again)
            assert back.in_unit(unit) == pytest.approx(amount, rel=1e-13), (text, again)


@pytest.mark.slow
def test_no_suffix_is_ever_ignored():
    rng = random.Random(2)
    unsaid = {"time": ("h", "min", "m"), "feet and inches": ("in",)}
    suffixes = [*SCALES, *UNITS, *"½²%^*/<=#@&_x7", ":30", "/10", ".5", "e3", "BC", "x 2", "zorks"]
    for text, _, _ in (form for _ in range(25) for form in _every_form(rng)):
        figure = read_figure(text)
        for suffix in rng.sample(suffixes, 12):
            # Letters that run on would spell something else: "kg" and "s", or "m" and "N".
            gap = " " if text[-1].isalpha() else rng.choice(("", " "))
            longer = f"{text}{gap}{suffix}"
            if suffix not in ("%", "°", *CURRENCIES):  # which a plain number may bear
                assert match(NUMBER, tokens(longer)) != {"value": figure.amount}, longer
            if suffix in (figure.unit, *unsaid.get(figure.form, ())):
                continue  # it only repeats the unit, as in "5 foot 6 in"
            typed = match(FIGURE, tokens(longer)) or {}
            for found in (read_figure(longer), typed.get("value")):
                assert _meaning(found) != _meaning(figure), longer


def _meaning(figure):
    return figure and (figure.amount, figure.unit, figure.form, figure.qualifier)
