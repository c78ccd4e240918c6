"""Ratings in stars, pips and bars."""

from dataclasses import replace

import cv2
import pytest

from companion.learning.ratings import read_ratings
from tests.learning.rated_cards import LOOKS, PLAIN_BAR, rated


def last_row(look):
    """Its strip on each of six cards, a little soft and out of place, and its values."""
    cards = [rated(look, number) for number in range(6)]
    top, left = (853, 30) if look.side == "below" else (750, 190)
    strips = [
        cv2.GaussianBlur(card.picture[top + n :, left - n :][:70, : 590 - left], (0, 0), 1)
        for n, card in enumerate(cards)
    ]
    return strips, [card.values["Appetite"] for card in cards]


def sure(ratings):
    return [each[0].value if each and each[0].chance > 0.95 else None for each in ratings.rivals]


@pytest.mark.parametrize("look", LOOKS.values(), ids=LOOKS)
def test_filled_symbols_are_counted(look):
    strips, values = last_row(look)
    ratings = read_ratings(strips)
    assert sure(ratings) == values
    assert ratings.out_of == (look.out_of if look.empty or look.outline else None)


def test_a_bar_with_no_scale_is_a_doubt():
    assert read_ratings(last_row(PLAIN_BAR)[0]).rivals == [()] * 6


def test_a_bar_that_ends_between_its_ticks_is_never_rounded():
    strips, values = last_row(replace(LOOKS["bar with ticks"], step=0.25))
    assert any(value % 0.5 for value in values)
    ratings = read_ratings(strips)
    assert all(read in (value, None) for read, value in zip(sure(ratings), values, strict=True))


@pytest.mark.parametrize("star", [0, 1, 3])
def test_a_star_under_glare_makes_a_doubt(star):
    strips, values = last_row(LOOKS["stars in outlines"])
    assert values[3] == 4
    strips[3][:, 68 + 44 * star : 114 + 44 * star] = 255
    assert sure(read_ratings(strips)) == [*values[:3], None, *values[4:]]


def test_pips_that_fill_from_the_right_are_not_counted_backwards():
    strips, _ = last_row(LOOKS["grey pips"])
    assert sure(read_ratings([each[:, ::-1] for each in strips])) == [None] * 6


def test_digits_and_ornaments_are_no_rating():
    assert read_ratings(last_row(replace(LOOKS["blocks"], figures=4))[0]) is None
    assert read_ratings(last_row(LOOKS["stars alone"])[0][:1] * 6) is None
