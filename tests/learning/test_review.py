"""What the owner is asked and told, and which row a correction stays with."""

from types import SimpleNamespace

import pytest

from companion.decks.model import CardSet, Category, Rival
from companion.learning.doubts import doubts_in, stake
from companion.learning.review import CardReview, CategoryReview, Disagreement, FigureReview, Review
from companion.learning.row_keys import keys_of
from companion.learning.suiting import misfits_of

SPEED = (CategoryReview("speed", Category("Speed"), ""),)


def card(key, figure, name_state="sure", set_name=None):
    return CardReview(key, key, name_state, {"speed": figure}, set_name)


def in_doubt(*rivals):
    return FigureReview("doubtful", rivals=tuple(Rival(*each) for each in rivals))


def test_doubts_come_by_how_often_they_would_change_a_winner():
    known = [card(str(value), FigureReview("sure", value)) for value in range(20, 100, 10)]
    cards = (
        card("name", FigureReview("sure", 50), "doubtful"),
        card("harmless", in_doubt((55, 0.5), (56, 0.3), (58, 0.1), (59, 0.06), (53, 0.04))),
        card("unlikely", in_doubt((110, 0.96), (10, 0.04))),
        card("lost digit", in_doubt((10, 0.7), (110, 0.3))),
        card("blank", in_doubt()),
        *known,
    )
    clash = Disagreement("30", "speed", 30, 31, "")
    doubts = doubts_in(Review("", SPEED, cards, disagreements=(clash,)))
    assert [(each.card, each.offers) for each in doubts] == [
        ("30", (31, 30)),
        ("blank", ()),
        ("lost digit", (10, 110)),
        ("unlikely", (110,)),
        ("harmless", (55, 56, 58)),
        ("name", ()),
    ]


@pytest.mark.parametrize(
    ("other", "wins", "rounds"),
    [(35, "high", 2), (20, "high", 1), (None, "high", 1), (None, "low", 3)],
)
def test_a_stake_counts_the_rounds_that_would_end_otherwise(other, wins, rounds):
    found = stake([Rival(15, 0.6), Rival(other, 0.4)], [10, 20, 30, 40], wins)
    assert found == pytest.approx(0.4 * rounds / 4)


def test_a_pack_is_told_what_it_lacks_for_each_game():
    def told(categories, clues, *sets):
        cards = tuple(card(str(n), FigureReview("sure"), set_name=s) for n, s in enumerate(sets))
        named = tuple(CardSet(name, 5) for name in {*sets} - {None})
        return [str(each.text) for each in misfits_of(Review("", categories, cards, named, clues))]

    assert told(SPEED, ("Speed",), "A", "A") == []
    trumps, guess, sets = told((), (), "A", None)
    assert "Classic or Trump, as it lacks categories. Add a category" in trumps
    assert "Guess the Snake, as it lacks clues." in guess
    assert "Hissteria, as it lacks a set for 1 card, such as 1. Put every card in a set" in sets


KNOWN = {"a": ("Length", (500, 600)), "b": ("", (500, 700)), "c": ("Danger", (500, 750))}


@pytest.mark.parametrize(
    ("rows", "keys"),
    [
        # Boxes now take in the unit, and a label is read in another way.
        ([("Lenqth (m)", 545, 606), ("", 460, 694), ("Risk", 520, 750)], "a b c"),
        # Its figures had been filed under their neighbour's label.
        ([("Length", 500, 550), ("Weight", 500, 600), ("Age", 500, 700)], "row-4 a b"),
        # Rows that change places from card to card keep to their labels.
        ([("Danger", 500, 600), ("Length", 500, 750)], "c a"),
        # The next line, and the next column, are other rows.
        ([("", 500, 670), ("", 300, 700)], "row-4 row-5"),
    ],
)
def test_a_row_keeps_its_key_when_it_is_read_anew(rows, keys):
    read = [SimpleNamespace(printed=label, middle=(x, y)) for label, x, y in rows]
    assert keys_of(read, known := dict(KNOWN)) == keys.split() == keys_of(read, known)
