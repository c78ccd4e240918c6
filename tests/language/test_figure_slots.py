import random

import pytest

from companion.base.text import key
from companion.decks.figures import read_figure
from companion.decks.model import Category
from companion.language.grammar import Slot, match, one_of, perhaps
from companion.language.numbers import spoken_figure, spoken_value, ways_to_say
from companion.language.tokens import tokens

FIGURE = Slot({"n/a": None}, "value", any_number=True, any_figure=True)
NUMBER = Slot({}, "value", any_number=True)


def test_tokens_are_the_words_of_the_key():
    rng = random.Random(3)
    for _ in range(2000):
        line = "".join(rng.choices("ab É 12 .,:'’-+&£½²/%\"\u0301", k=rng.randint(0, 12)))
        assert tokens(line) == key(line).split(), line


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("speed £7.8m.", "£7.8m"),
        ("Speed: .5", "0.5"),
        ("speed=1½", "1.5"),
        ("speed - 210", "210"),
        ("speed -210", "-210"),
        ("speed (%) 45", "45"),
        ("speed, 1:30, please", "1:30"),
        ("5'11\"", "5 ft 11 in"),
        ('"7"', "7"),
        ("£ 5", "£5"),
        ("45%", "45 %"),
        ("5 please", "5"),
        ("5 cards", "5"),
        ("5 metres", "5 m"),
        ("5 teeth please", "5 teeth"),
        ("2 Ben wins", None),
        ("5 #", None),
        ("2 x 90", "180"),
        ("speed V8", "8"),
        ("speed 3×10⁴ kg", "30,000 kg"),
        ("20 x 30 cm", None),
    ],
)
def test_a_slot_reads_the_text_behind_its_tokens(line, printed):
    found = match((perhaps("speed"), FIGURE, perhaps("please", "cards", "metres")), tokens(line))
    assert (found and found["value"].written) == printed


def test_listed_wordings_and_plain_lists_still_match():
    assert match((FIGURE,), tokens("N/A")) == {"value": None}
    assert match((FIGURE,), ["two", "tonnes"])["value"].in_unit("kg") == 2000


@pytest.mark.parametrize(
    ("line", "number"),
    [(".5", 0.5), ("3 million", 3_000_000), ("1½", 1.5), ("£100", 100), ("2m", 2), ("2 M", 2),
     ("1:30", None), ("2 kg", None), (">5", None)],
)  # fmt: skip
def test_a_plain_number_is_right_or_refused(line, number):
    found = match((NUMBER, perhaps("m")), tokens(line))
    assert (found and found["value"]) == number


def test_a_figure_is_not_shared_between_slots():
    assert match((NUMBER, one_of("30")), tokens("1:30")) is None


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("£7.8m", "seven point eight million pounds"),
        ("1:30", "one minute thirty seconds"),
        ("5'11", "five feet eleven inches"),
        ("10st 4", "ten stone four pounds"),
        ("7/10", "seven out of ten"),
        ("1⅓ kg", "one and one third kilograms"),
        ("60-90 cm", "sixty to ninety centimetres"),
        ("8 teeth", "eight teeth"),
    ],
)
def test_a_figure_is_spoken_as_it_was_given(text, said):
    assert str(spoken_figure(read_figure(text))) == said


def test_a_decks_times_heights_and_money_are_spoken_as_written():
    height = Category("", kind="feet and inches", unit="ft")
    assert str(spoken_value(Category("", kind="time", unit="s"), 80)) == "one minute twenty seconds"
    assert str(spoken_value(Category("", unit="£m"), 7.8)) == "seven point eight million pounds"
    assert ways_to_say(height, 5.5) == {"five feet six inches", "five foot six"}
