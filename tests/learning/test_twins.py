"""Two sights of one card are one card, and two cards are never one."""

import cv2
import numpy as np
import pytest

from companion.learning.twins import Traits, are_twins
from tests.learning.layouts import drawn, two_columns

CARDS = drawn(two_columns, 2)
OWN = CARDS[0].values


def jpeg(picture):
    return cv2.imencode(".jpg", picture)[1].tobytes()


def from_a_chair(picture):
    height, width = picture.shape[:2]
    soft = cv2.resize(cv2.resize(picture, (width // 3, height // 4)), (width, height))
    return (np.roll(soft, (7, -5), (0, 1)) * np.linspace(0.4, 0.9, width)[:, None]).astype(np.uint8)


@pytest.mark.parametrize(
    ("name", "values", "card", "expected"),
    [
        ("Rock Python", OWN, 0, True),
        ("Rock Pvthon", OWN, 0, True),
        ("", OWN, 0, True),
        ("Rock Python", {}, 0, True),
        ("Rock Python", {**OWN, "Height": 1000}, 0, True),  # one misreading
        ("Rock Python", {**OWN, "Height": 1000, "Speed": 1000}, 0, False),
        ("Sea Krait", CARDS[1].values, 0, False),  # the pack has one picture
        ("Rock Python II", {"Speed": OWN["Speed"]}, 0, False),
        ("Sea Krait", OWN, 1, False),
        ("Rock Python", CARDS[1].values, 1, False),
        ("", {}, 1, False),
    ],
)
def test_sights_are_twins_only_if_they_are_of_one_card(name, values, card, expected):
    first = Traits("Rock Python", OWN, jpeg(CARDS[0].picture))
    second = Traits(name, values, jpeg(from_a_chair(CARDS[card].picture)))
    assert are_twins(first, second) == are_twins(second, first) == expected
