"""Packs as the camera's benchmark uses them: learnt from phone photos, then seen by a webcam."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.base.pictures import load_picture
from companion.decks.editing import deck_files
from companion.decks.folder import load_folder
from companion.decks.model import Card, Deck
from companion.demo.made_up_packs import MadeUpPack, made_up_pack
from companion.sight.frames import Jpeg
from scripts.benchmarks.footage import FULL_HD, HD, held_frame, overhead_frame
from scripts.benchmarks.pack_designs import DESIGNS

UNSEEN = ("cars", "cartoon", "sharks", "starwars-german")  # nothing was tuned on these
ROUGH = "held, 720p, bowed and glinting"
KINDS = {
    "held, 720p": (held_frame, 1, HD),
    "three held, 720p": (held_frame, 3, HD),
    "held, 1080p": (held_frame, 1, FULL_HD),
    "six overhead, 1080p": (overhead_frame, 6, FULL_HD),
    "six overhead, 720p": (overhead_frame, 6, HD),
    ROUGH: (held_frame, 1, HD),
}


@dataclass(frozen=True, eq=False)
class View:
    frame: Jpeg
    cards: list[int]  # their places in the pack
    corners: list[MatLike]


def made_up(design: str) -> list[MatLike]:
    return [card.picture for card in made_up_pack(DESIGNS[design]).cards]


def deck_of(pack: MadeUpPack) -> Deck:
    cards = (Card(str(n), card.name, card.values) for n, card in enumerate(pack.cards, 1))
    return Deck("pack", pack.title, "PACK", pack.categories, tuple(cards))


def save_deck(folder: Path, deck: Deck, jpegs: Sequence[bytes] = ()) -> Deck:
    """With `jpegs`, it is as learning leaves it. Cards past the last of them were not learnt."""
    if jpegs:
        cards = (replace(card, picture=f"{card.id}.jpg") for card in deck.cards[: len(jpegs)])
        deck = replace(deck, cards=tuple(cards), by_picture=True)
    folder.mkdir(parents=True, exist_ok=True)
    pictures = {card.picture: jpeg for card, jpeg in zip(deck.cards, jpegs, strict=False)}
    for name, data in (deck_files(deck) | pictures).items():
        (folder / name).write_bytes(data)
    return load_folder(folder)


def scans(folder: Path) -> list[MatLike]:
    """A card that is there twice is taken once."""
    cards: list[MatLike] = []
    for path in sorted(folder.iterdir()):
        card = load_picture(path)
        if not any(np.array_equal(card, other) for other in cards):
            cards.append(card)
    return cards


def roughened(card: MatLike, chance: np.random.Generator) -> MatLike:
    """Bowed, with a glint, in coloured light, and with another camera's tones and sharpening."""
    tall, wide = card.shape[:2]
    y, x = np.mgrid[:tall, :wide].astype(np.float32)
    bow = float(chance.uniform(-0.02, 0.02)) * tall * (1 - (2 * x / wide - 1) ** 2)
    card = cv2.remap(card, x + bow / 2, y + bow, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    card = cv2.addWeighted(card, 1.7, cv2.GaussianBlur(card, (0, 0), tall / 250), -0.7, 0)
    tones = (card / 255 * chance.uniform(0.65, 1.2, 3)) ** chance.uniform(0.7, 1.5)
    at = chance.uniform(0.1, 0.9, 2) * (wide, tall)
    glint = np.exp(
        -((((x - at[0]) / (0.07 * wide)) ** 2 + ((y - at[1]) / (0.03 * tall)) ** 2) ** 2)
    )
    return np.asarray(255 * (tones + glint[..., None]).clip(0, 1), np.uint8)


def views(cards: Sequence[MatLike], kind: str, seed: int) -> Iterator[View]:
    """Every card once."""
    shoot, together, size = KINDS[kind]
    chance = np.random.default_rng(seed)
    if kind == ROUGH:
        cards = [roughened(card, chance) for card in cards]
    order = chance.permutation(len(cards)).tolist()
    for start in range(0, len(order), together):
        chosen = order[start : start + together]
        shot = shoot([cards[index] for index in chosen], 100 * seed + start + start // 6, size)
        yield View(Jpeg(shot.jpeg(80)), chosen, shot.corners)
