"""Figures that are more than digits, learnt from cards and saved."""

import pytest
from PIL import ImageFont

from companion.cli.main import main
from companion.decks.library import find_deck
from tests.learning.layouts import Sketch
from tests.learning.rated_cards import LOOKS, rating_of

# What each card prints, with its value. A caret raises the digit after it.
ROWS = {
    "Thrust/kN": {"2 x 90": 180, "4 x 183": 732, "1 x 26": 26, "3 x 75": 225, "2 x 42": 84},
    "Power": {f"{kw} kW/{round(kw * 1.36)} PS": kw for kw in (110, 44, 566, 85, 37)},
    "Eggs": {f"10^{power}": 10**power for power in (5, 3, 7, 2, 4)},
    "Altitude": {"-28 m": -28, "140 m": 140, "-86 m": -86, "12 m": 12, "-430 m": -430},
}
STARS = [3.5, 5, 0, 2, 4.5]


def drawn(number):
    card = Sketch(number)
    card.heading()
    for n, label in enumerate([*ROWS, "Stealth"]):
        card.write(50, 550 + 75 * n, label)
    for n, figures in enumerate(ROWS.values()):
        text, _, raised = list(figures)[number].partition("^")
        card.write(300, 550 + 75 * n, text, 34)
        card.write(302 + ImageFont.load_default(34).getlength(text), 541 + 75 * n, raised, 22)
    stars = rating_of(LOOKS["half stars"], STARS[number])
    card.image.paste(stars, (300, 828), stars)
    return card


@pytest.mark.slow
def test_products_powers_minuses_and_stars_are_saved_with_their_values(tmp_path):
    cards = [drawn(number) for number in range(len(STARS))]
    for card in cards:
        card.image.save(tmp_path / f"{card.number}.png")
    files = sorted(map(str, tmp_path.glob("*.png")))
    assert main(["deck", "learn", *files, "--out", str(tmp_path / "pack"), "--yes"]) == 0
    deck = find_deck(str(tmp_path / "pack"))
    units = [(each.unit, each.out_of) for each in deck.categories]
    assert units == [("kN", None), ("kW", None), ("", None), ("m", None), ("", 5)]
    rows = [*(list(figures.values()) for figures in ROWS.values()), STARS]
    for category, values in zip(deck.categories, rows, strict=True):
        assert [card.unchecked[category.label][0].value for card in deck.cards] == values
        assert sum(category.label in card.unread for card in deck.cards) <= 1
