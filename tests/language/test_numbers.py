import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.base.text import key
from companion.decks.model import Category
from companion.language.glossary import number_said
from companion.language.numbers import spoken_value, ways_to_say


@pytest.mark.parametrize(
    ("category", "value", "words"),
    [
        (Category("", kind="year"), 1863, "eighteen sixty three"),
        (Category("", kind="year"), 1905, "nineteen oh five"),
        (Category("", kind="year"), -44, "forty four BC"),
        (Category("", kind="rank"), 22, "twenty second"),
        (Category("", unit="cm"), 571, "five hundred and seventy one centimetres"),
        (Category("", unit="ft"), 1, "one foot"),
        (Category("", unit="km/h"), 2.5, "two point five kilometres an hour"),
        (Category("", unit="goals"), 1863, "one thousand eight hundred and sixty three goals"),
    ],
)
def test_values_are_said_as_a_person_would(category, value, words):
    assert str(spoken_value(category, value)) == words


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("61,276", 61276), ("61 276", 61276), ("1,23,456", 123456), ("2,5", 2.5), ("-3", -3),
        ("3rd", 3), ("five seven one", 571), ("two twenty", 220), ("a hundred and five", 105),
        ("two lakh", 200000), ("nil", 0), ("hundred hundred", None), ("and", None), ("1.2.3", None),
    ],
)  # fmt: skip
def test_numbers_are_read_however_they_are_given(text, number):
    assert number_said(key(text)) == number


@pytest.mark.slow
@given(
    st.integers(0, 10**10) | st.integers(-2100, 2100), st.sampled_from(["number", "year", "rank"])
)
def test_whatever_is_listened_for_is_read_back_as_the_same_number(value, kind):
    if kind == "number" or 0 < value < {"year": 2100, "rank": 100}[kind]:
        ways = ways_to_say(Category("", kind=kind), value)
        assert {number_said(way) for way in ways} == {value}
