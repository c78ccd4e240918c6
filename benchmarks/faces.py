"""How often each style of face is read, in the same scenes, and whether any is mistaken."""

import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
from cv2.typing import MatLike

from benchmarks import scenes, stickers
from companion.base import paths
from companion.decks.codes import modules
from companion.decks.design import Style
from companion.decks.folder import load_folder
from companion.demo.video import cut_out
from companion.printing.cards import print_cards
from companion.sight.code_recogniser import CodeRecogniser
from companion.sight.codebook import LEAST_LIKENESS, signature
from companion.sight.restoring import as_cells

_SCENES = 100
_FINE = 12  # pixels a mm, of a card that is held up
_ROWS: tuple[tuple[Style, bool], ...] = (
    ("picture", True), ("large-code", False), ("picture", False), ("low-ink", True),
)  # fmt: skip


def printed(style: Style, scale: int, name: str = "snakes") -> dict[str, MatLike]:
    """A shipped deck's cards, by their payloads."""
    deck = load_folder(folder := paths.shipped("decks") / name)
    deck = replace(deck, design=replace(deck.design, style=style))
    with tempfile.TemporaryDirectory() as scratch:
        print_cards(deck, pdf := Path(scratch, "cards.pdf"), backs=False, folder=folder)
        cards = cut_out(pdf, deck, scale=scale)
    return {deck.payload(card): cards[card.name] for card in deck.cards}


def measure() -> None:
    _strangers()
    for style, is_known in _ROWS:
        print(f"{style}, {'with' if is_known else 'without'} the deck's codes to compare:")
        cards = printed(style, scenes.PIXELS_A_MM)
        expected = list(cards) * is_known
        for name, conditions in (("hard", scenes.HARD), ("harsh", scenes.HARSH)):
            print(f"  {name} scenes: {on_a_table(cards, expected, conditions)}", flush=True)
        cards = printed(style, _FINE)
        for cm in (30, 50):
            print(f"  held up at {cm} cm: {_held_up(cards, expected, cm)}", flush=True)


def on_a_table(
    cards: dict[str, MatLike], expected: list[str], conditions: scenes.Conditions, seed: int = 1
) -> str:
    first = in_play = wrong = 0
    for frame, there in scenes.scenes(cards, conditions, _SCENES, seed):
        looks = CodeRecogniser(expected).look(frame, 0), scenes.seen_in_play(frame, expected)
        thorough, light = ({code.payload for code in look} for look in looks)
        first, in_play = first + len(thorough & there), in_play + len(light & there)
        wrong += len((thorough | light) - there)
    return f"{first} of {6 * _SCENES}; {in_play} in the lighter look of mid-game; {wrong} wrong"


def _held_up(cards: dict[str, MatLike], expected: list[str], cm: int) -> str:
    chance, read = np.random.default_rng(1), 0
    for payload, card in cards.items():
        codes = scenes.seen_in_play(stickers.held_up(card, _FINE, cm, chance), expected)
        read += [code.payload for code in codes] == [payload]
    return f"{read} of {len(cards)}"


def _strangers() -> None:
    """The worst case for matching: other cards of a deck with the very same code."""
    neighbours = [f"TC1:SNAKE:{number}" for number in range(37, 1037)]
    kinds = [modules(p, in_corner=corner) for p in neighbours for corner in (True, False)]
    signatures = np.array([signature(as_cells(each)) for each in kinds])
    most = np.triu(signatures @ signatures.T, 1).max()
    print(f"The most alike of {len(kinds)} codes: {most:.2f}; a match needs {LEAST_LIKENESS}")
    wrong, eye = 0, CodeRecogniser(neighbours)
    cards = printed("picture", scenes.PIXELS_A_MM)
    for n, (frame, there) in enumerate(scenes.scenes(cards, scenes.HARSH, _SCENES, seed=2)):
        wrong += len({code.payload for code in eye.look(frame, 10 * n)} - there)
    print(f"Of {6 * _SCENES} cards in harsh scenes, taken for one of those: {wrong}", flush=True)
