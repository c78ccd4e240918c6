"""Values as people say them, and as Whisper writes them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.decks.figures import read_figure
from companion.decks.model import Category
from companion.decks.unlisted import unlisted_deck
from companion.demo.voices import spoken
from companion.games.trumps.phrases import CallPhrases
from companion.hearing.sphinx import Sphinx
from companion.hearing.whisper.spelling import Speller, spelling_of
from companion.host.trial import HearingTrial
from companion.language.grammar import parse, vocabulary
from companion.language.likely_units import units_for
from companion.language.numbers import in_words
from companion.language.spoken_figures import Place, Rarity
from scripts.benchmarks.sounds import as_microphone
from scripts.benchmarks.values import FURTHER, HEADINGS, WITH_UNITS
from tests.helpers import Sitting, named

PACK = unlisted_deck(HEADINGS, 30)
VALUE = CallPhrases(PACK, ()).any_value()
GRAMMAR = ((VALUE,),)
SPELLER = Speller(GRAMMAR, {"four": {"for"}})


def can_be_said(text, place=Place.START):
    """In the network that the first engine gets."""
    return (not text and place is Place.END) or any(
        can_be_said(text[len(step.wording) :].strip(), step.end)
        for step in VALUE.steps
        if step.start is place and step.rarity < Rarity.UNLIKELY
        if not step.wording or f"{text} ".startswith(f"{step.wording} ")
    )


def meaning(text):
    figure = (found := parse(GRAMMAR, text)) and found[1]["value"]
    return figure and (figure.amount, figure.unit)


@pytest.mark.parametrize("text", [*WITH_UNITS, *FURTHER, "one oh five", "minus four", "third"])
def test_both_recognisers_listen_for_what_the_reader_takes(text):
    figure, written = read_figure(text), text.replace(" ", "")
    assert can_be_said(text)
    assert SPELLER.read(SPELLER.start, written).complete
    assert meaning(SPELLER.sentence(written)) == (figure.amount, figure.unit)


@settings(max_examples=60)
@given(st.integers(0, 10**10), st.integers(0, 99))
def test_any_number_can_be_said(whole, hundredths):
    assert can_be_said(in_words(whole))
    assert can_be_said(in_words(float(f"{whole % 1000}.{hundredths:02}")))


@pytest.mark.parametrize(
    "text",
    ["hundred hundred", "five point", "thousand million", "two and", "metres", "six knots kilos"],
)
def test_what_is_no_number_is_not_listened_for(text):
    assert not can_be_said(text)


@pytest.mark.parametrize(
    ("tokens", "wanted"),
    [
        (" 180| mph|.", (180, "mph")),
        (" 60| km|/|h", (60, "km/h")),
        (" 2|.|5| meters|.", (2.5, "m")),
        (" 2|.|5|m", (2.5, "m")),
        (" 25|.", (25, "")),
        (" 4|,|200| lbs", (4200, "lb")),
        (" 5|,| 6|.| 1|-|1|.", (5611, "")),
        (" 5|.| 6", (56, "")),
        (" 40|%.", (40, "%")),
        (" $|1|.|2| million", (1_200_000, "$")),
        (" 3| and| a| half| million", (3_500_000, "")),
        (" 6|'|6|\"", (6.5, "ft")),
        (" 6| foot| 6", (6.5, "ft")),
        (" 8|/|10", (8, "/10")),
        (" 8| out| of| 10", (8, "/10")),
        (" 1|:|30", (90, "s")),
        (" -|5", (-5, "")),
        (" 3|rd", (3, "")),
        (" 2| to| 3| tons", (2.5, "ton")),
        (" For|.", (4, "")),
    ],
)
def test_whispers_digits_and_signs_keep_their_meaning(tokens, wanted):
    spelling = "".join(map(spelling_of, tokens.split("|")))
    assert SPELLER.read(SPELLER.start, spelling).complete
    assert meaning(SPELLER.sentence(spelling)) == wanted


def test_only_units_that_suit_the_categories_are_listened_for():
    assert units_for([Category("Top speed")]) == ({"km/h", "mph", "kn"}, set())
    assert units_for([Category("Bulk (oz)")]) == ({"oz", "g", "kg", "t", "lb", "st"}, set())
    likely, possible = units_for([Category("Cunning")])
    assert not likely and {"m", "kg", "%"} < possible


@pytest.mark.slow
def test_the_first_engine_hears_a_value_with_its_unit():
    sphinx = Sphinx()
    sphinx.learn(vocabulary(GRAMMAR))
    for text in ("one hundred and eighty miles per hour", "three and a half million"):
        assert meaning(sphinx.recognise(spoken(text, "rms"), GRAMMAR).text) == meaning(text)


def test_speech_that_is_not_understood_is_reported_only_while_a_value_is_due():
    talk, pack = as_microphone(spoken("where is the jam", "rms")), unlisted_deck(["Length"], 30)
    assert [each.sure for each in HearingTrial(pack, "value").attempts(talk)] == [False]
    assert not list(HearingTrial(pack, "category").attempts(talk))


def test_the_referee_asks_for_a_value_that_it_missed_but_does_not_nag():
    game = Sitting(unlisted_deck(["Length"], 30))

    def missed(after):
        game.play(f"wait {after}")
        before = len(game.events)
        game.table.hear("", sure=False)
        return " ".join(each["say"] for each in named(game.events[before:], "hint"))

    game.play("length")
    assert missed(0) == f"I did not catch that. {game.table.waiting_for}"
    assert missed(2) == ""
    assert "Ben wins" in missed(5)
    assert [missed(10), missed(30)] == ["", ""]
    game.play("five")
    assert missed(0).startswith("I did not catch that. Ben")
