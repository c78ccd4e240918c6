"""What a new reading may change in a game, and what it may not."""

import pytest

from companion.decks.model import Category, Rival
from companion.learning.in_play.merging import Merging
from companion.learning.in_play.reading import PackReading
from companion.learning.review import CardReview, CategoryReview, FigureReview, Review
from tests.games.test_learning_in_play import FirstGame, card


def read_again(game, **columns):
    """Reads the cards again, in the order met, as having these figures under these labels."""
    labels = [label.replace("_", " ") for label in columns]
    rows = tuple(
        CategoryReview(str(n), Category(label), "", label.startswith("Figure"), label)
        for n, label in enumerate(labels)
    )
    cards = tuple(
        CardReview(
            each.picture,
            each.name,
            "sure",
            {
                str(n): FigureReview("sure", v, rivals=(Rival(v, 0.99),))
                for n, v in enumerate(values)
            },
        )
        for each, *values in zip(game.table.deck.cards, *columns.values(), strict=True)
    )
    reading = PackReading(Review("", rows, cards), frozenset(each.key for each in cards))
    if update := Merging(game.table.game, game.table.first_deck, reading).update:
        game.table.learn(update)
    deck = game.table.deck
    return {each.label: [c.values[each.label] for c in deck.cards] for each in deck.categories}


def test_a_figure_that_a_verdict_rested_on_is_never_changed_but_the_others_are():
    game = FirstGame()
    game.round(card(1), card(2))
    start = len(game.events)
    assert read_again(game, Size=[9, 2], Speed=[7, 1]) == {"Size": [1, 2], "Speed": [7, 1]}
    assert game.events[start:] == [] and game.scores == {"Asha": 14, "Ben": 16}


def test_a_label_is_mended_a_missed_row_is_added_and_a_first_guess_is_dropped():
    game = FirstGame()
    game.show("Asha", card(5))
    assert read_again(game, Sire=[5], Stealth=[8]) == {"Sire": [5], "Stealth": [8]}
    assert "I have found Stealth too." in game.events[-2]["say"] + game.events[-1]["say"]


def test_a_category_that_was_called_stays_though_a_reading_misses_it():
    game = FirstGame()
    game.round(card(1), card(2))
    assert read_again(game, Speed=[1, 1]) == {"Speed": [1, 1], "Size": [1, 2]}


def test_values_read_out_show_which_row_a_missed_category_is():
    game = FirstGame()
    game.round(card(1), card(2), call="magic")
    game.play("Asha: 40|Ben: 30")
    game.round(card(3), card(4), call="speed")
    found = read_again(game, Size=[1, 2, 3, 4], Speed=[1] * 4, Figure_3=[40, 30, 20, 10])
    assert list(found) == ["Size", "Speed", "Magic"] and found["Magic"][2:] == [20, 10]


def test_a_missed_category_is_not_taken_for_one_that_is_spelt_like_it():
    game = FirstGame()
    game.round(card(1), card(2), call="weight")
    game.play("Asha: 40|Ben: 30")
    found = read_again(game, Size=[1, 2], Speed=[1, 1], Height=[40, 170])
    assert found["Height"] == [40, 170] and found["Weight"] == [None, None]


@pytest.mark.parametrize(("chances", "value"), [((0.6, 0.38), 7), ((0.6, 0.3), None)])
def test_a_guess_is_played_only_if_its_rivals_leave_little_unexplained(chances, value):
    game = FirstGame()
    game.show("Asha", card(1))
    rows = (CategoryReview("0", Category("Speed"), "", False, "Speed"),)
    figure = FigureReview("sure", 7, rivals=tuple(map(Rival, (7, 1), chances)))
    read = CardReview("1.jpg", "Beast 1", "sure", {"0": figure})
    reading = PackReading(Review("", rows, (read,)), frozenset({"1.jpg"}))
    (merged,) = Merging(game.table.game, game.table.first_deck, reading).update.cards
    assert merged.values["Speed"] == value
