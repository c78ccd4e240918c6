"""Each way of laying out a card, read by the real recogniser from scans that are any way up."""

import numpy as np
import pytest

from companion.learning.draft import Draft
from scripts.benchmarks.reading import from_scans
from scripts.benchmarks.samples import scanned
from tests.helpers import SHARED, needs_shared_data
from tests.learning.layouts import LAYOUTS, drawn

UNITS = {
    "decimal_commas": {"Hubraum": "cc", "0-100 km/h": "s", "Breite": "m", "Leistung": "PS"},
    "field_guide": {"Length": "cm", "Girth": "cm"},
}
LOWEST = {"decimal_commas": ["0-100 km/h"], "two_line_labels": ["Year found"]}


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_is_learnt(layout):
    draft, name = Draft(), layout.__name__
    cards = drawn(layout, 5 if name in UNITS else 4)
    for turns, card in enumerate(cards):
        assert not draft.add(np.rot90(card.picture, turns).copy()).advice
    review = draft.review()
    categories = [each.category for each in review.categories]
    assert [each.label for each in categories] == list(cards[0].values)
    assert {each.label: each.unit for each in categories if each.unit} == UNITS.get(name, {})
    assert [each.label for each in categories if each.wins == "low"] == LOWEST.get(name, [])
    assert all(each.doubtful == (name == "icons") for each in review.categories)
    assert [card.name for card in review.cards] == [card.name for card in cards]
    assert [card.clues for card in review.cards] == [card.clues for card in cards]
    assert review.unread <= 2
    for read, card in zip(review.cards, cards, strict=True):
        for figure, value in zip(read.figures.values(), card.values.values(), strict=True):
            assert figure.value == (None if figure.state == "doubtful" else value)
    if name == "field_guide":
        assert review.cards[2].figures[review.categories[1].key].state == "no value"
        assert review.clues == (
            "Length", "Girth", "Active during", "Habitat", "Venom toxicity", "Description",
        )  # fmt: skip
    if name == "decimal_commas":
        assert [card.set for card in review.cards] == ["Set A"] * 4 + ["Set B"]


@pytest.mark.slow
@needs_shared_data
@pytest.mark.parametrize("pack", ["predators", "starwars-german"])
def test_real_scans_are_read_with_no_figure_wrong(pack):
    counts = from_scans([card for card in scanned(SHARED / "cards" / pack) if card.name]).counts
    assert (counts["cards"], counts["wrong"]) == (8, 0)
    assert counts["right"] >= 0.85 * counts["figures"]
    assert counts["named"] >= 7


@pytest.mark.slow
@needs_shared_data
def test_rows_too_pale_for_the_first_search_are_found():
    cards = [card for card in scanned(SHARED / "more-cards" / "elves") if card.name]
    score = from_scans(cards)
    assert len(score.deck.categories) == 5
    assert score.counts["wrong"] == 0
