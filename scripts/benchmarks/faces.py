"""How often each style of face is read, in the same scenes, and whether any is mistaken."""

import tempfile
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.base import paths
from companion.decks.design import Style
from companion.decks.folder import load_folder
from companion.demo.video import cut_out
from companion.printing.cards import print_cards
from companion.sight.code_recogniser import CodeReader, CodeRecogniser
from companion.sight.codebook import LEAST_LIKENESS, Codebook, patterns_of, signature
from companion.sight.glances import GlancingRecogniser
from scripts.benchmarks import scenes, stickers

NEIGHBOURS = [f"TC1:SNAKE:{number}" for number in range(37, 1037)]
ANOTHER_DECK = [f"TC1:SNAKY:{number}" for number in range(1, 1001)]
_SCENES, _STRANGE_SCENES, _THUMBS = 100, 30, 20_000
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
    """The worst case for matching is other cards of a deck with the very same code."""
    signatures = _signatures(NEIGHBOURS)
    most = np.triu(signatures @ signatures.T, 1).max()
    print(f"The most alike of {len(signatures)} codes: {most:.2f}; a match needs {LEAST_LIKENESS}")
    print(f"Of {_THUMBS:,} codes under a thumb, taken for another: {_under_thumbs(NEIGHBOURS)}")
    cards = printed("picture", scenes.PIXELS_A_MM)
    real, sham = (guesses(each, _STRANGE_SCENES) for each in (cards, with_sham_codes(cards)))
    for what, seen, expected in (
        ("other cards of the deck", real, NEIGHBOURS),
        ("cards of another deck", real, ANOTHER_DECK),
        ("what are not codes", sham, [*cards, *NEIGHBOURS]),
    ):
        print(f"Highest likeness of {len(seen)} views of {what}: {likest(seen, expected):.2f}")


def guesses(cards: dict[str, MatLike], count: int) -> list[MatLike]:
    """All that a codebook would be asked about, in this many harsh scenes."""
    seen: list[MatLike] = []

    class Listener(Codebook):
        def match(self, cells: MatLike) -> None:
            seen.append(cells)

    for frame, _ in scenes.scenes(cards, scenes.HARSH, count, seed=2):
        GlancingRecogniser(CodeReader(codebook=Listener(()))).look(frame, 0)
    return seen


def with_sham_codes(cards: dict[str, MatLike]) -> dict[str, MatLike]:
    """Noise lies over all but the three squares, so that each is still tried as a code."""
    chance, shams = np.random.default_rng(1), {key: card.copy() for key, card in cards.items()}
    for card in shams.values():
        code = card[-121:-21, -121:-21]
        noise = (255 * chance.integers(0, 2, (20, 20, 1))).repeat(5, 0).repeat(5, 1)
        for part in (np.s_[38:62], np.s_[:, 38:62], np.s_[62:, 62:]):
            code[part] = noise[part]
    return shams


def likest(seen: list[MatLike], payloads: list[str]) -> float:
    return float((np.array([signature(cells) for cells in seen]) @ _signatures(payloads).T).max())


def _signatures(payloads: list[str]) -> MatLike:
    return np.array([signature(each) for payload in payloads for each in patterns_of(payload)])


def _under_thumbs(payloads: list[str]) -> int:
    """Half are cards of the deck, and half are not."""
    chance, wrong = np.random.default_rng(1), 0
    codebook = Codebook(payloads[::2], at_once=True)
    for _ in range(_THUMBS):
        pattern = patterns_of(payloads[chance.integers(len(payloads))])[0]
        x, y, radius = map(int, chance.integers((0, 0, 2), (25, 25, 13)))
        hidden = cv2.circle(pattern.copy(), (x, y), radius, (chance.uniform(0.2, 0.8),), -1)
        found = codebook.match(hidden)
        wrong += found is not None and not np.array_equal(found, pattern)
    return wrong
