"""Whatever a shipped deck says in words has a second source, named in its sources.csv."""

import csv

import pytest

from companion.base import paths
from companion.decks.library import find_deck, find_folder
from companion.language.teaching import about_card, one_fact

SHIPPED = sorted(each.parent.name for each in paths.shipped("decks").glob("*/deck.toml"))
OURS = "our own definition"


def spoken(deck):
    for card in deck.cards:
        # A first letter is read off the name, and "not confirmed" claims nothing.
        clues = dict(card.clues)
        assert clues.pop("First letter", card.name[0]) == card.name[0]
        for text in (*clues.values(), *card.details.values(), *card.facts, card.reveal):
            if text not in ("", "not confirmed"):
                yield card.name, text
    yield from ((term.name, term.meaning) for term in deck.terms)
    yield from ((category.label, category.meaning) for category in deck.categories)


@pytest.mark.parametrize("name", SHIPPED)
def test_every_spoken_fact_has_a_source_and_every_source_a_fact(name):
    deck = find_deck(name)
    with (find_folder(name) / "sources.csv").open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    recorded = {(about, text) for about, said, _ in rows for text in said.split(" | ")}
    assert set(spoken(deck)) == recorded
    assert all(source for _, _, source in rows)
    assert {about for about, _, source in rows if source == OURS} <= {
        category.label for category in deck.categories
    }


@pytest.mark.parametrize("name", SHIPPED)
def test_every_card_has_something_to_teach(name):
    assert all(card.facts for card in find_deck(name).cards)


@pytest.mark.parametrize("name", [name for name in SHIPPED if find_deck(name).clues])
def test_no_two_cards_have_the_same_clues(name):
    cards = find_deck(name).cards
    assert len({(*card.values.values(), *card.clues.values()) for card in cards}) == len(cards)


def test_the_annulated_sea_snake_eats_fish(snakes):
    card = snakes.card("Annulated Sea Snake")
    assert str(one_fact(card)) == "Annulated Sea Snake eats eels and other fish."
    assert "reptiles" not in str(about_card(snakes, card))
