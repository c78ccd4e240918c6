"""Packs as the camera's benchmark uses them: learnt from phone photos, then seen again."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.base.pictures import load_picture
from companion.decks.editing import deck_files
from companion.decks.folder import load_folder
from companion.decks.model import Card, Deck
from companion.demo.made_up_packs import MadeUpPack, made_up_pack
from companion.demo.photos import PHONE_SIZE, Shot, Size, outline
from companion.sight.frames import Jpeg
from scripts.benchmarks.footage import FULL_HD, HD, cut_out, held_frame
from scripts.benchmarks.pack_designs import DESIGNS
from scripts.benchmarks.staging import CHAIR, rows_photo, staged

_PHOTO = 1280, 960
_AT_ONCE, _LEARNT_AT_ONCE = 6, 10
# The real photos are small, and their cards are more often sleeved and foiled than a family's.
_FROM_A_CHAIR = replace(CHAIR, sheen=(0.1, 0.5), sleeves=0.6, foil=0.25, light=(0.4, 1.3))
_FROM_ABOVE = replace(_FROM_A_CHAIR, tilt=(0, 25))


@dataclass(frozen=True, eq=False)
class View:
    frame: Jpeg
    size: Size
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


def learnt_from_photos(cards: Sequence[MatLike], seed: int) -> list[bytes]:
    """As in the real photos: small, in a light of their own, with each corner about 1% out."""
    chance, jpegs = np.random.default_rng(seed), []
    for start in range(0, len(cards), _LEARNT_AT_ONCE):
        shot = rows_photo(cards[start : start + _LEARNT_AT_ONCE], seed + start, _FROM_ABOVE, _PHOTO)
        for at in shot.corners:
            slips = chance.normal(0, 0.01 * math.dist(at[0], at[3]), (4, 2))
            jpegs.append(cut_out(shot.picture, at + slips))
    return jpegs


def _half_covered(cards: Sequence[MatLike], seed: int) -> Shot:
    """In pairs, the second of each lying over a third to a half of the first."""
    chance, flats = np.random.default_rng(seed), []
    overlaps = chance.uniform(0.5, 0.67, len(cards)) * chance.choice([-1, 1], len(cards))
    for index, card in enumerate(cards):
        along, across = overlaps[index // 2], chance.normal(0, 0.03)
        wide = card.shape[1] / card.shape[0]
        shift = complex(across, along) if index // 2 == 1 else complex(along * wide, across)
        place = complex(index // 2 % 2 * 1.5, index // 4 * 1.2) + shift * (index % 2 - 0.5)
        flats.append(outline(card, 1, chance.normal(0, 5), place))
    return staged(cards, flats, replace(_FROM_ABOVE, tilt=(0, 40)), _PHOTO, chance, fill=0.92)


def held_up(cards: Sequence[MatLike], seed: int, size: Size = HD) -> Shot:
    chance = np.random.default_rng(seed)
    return held_frame([roughened(card, chance) for card in cards], seed, size)


def under_a_phone(card: MatLike, seed: int, *, still: bool) -> Shot:
    """A card laid any way round, before a phone that is propped up: a frame, or a full still."""
    chance = np.random.default_rng(seed)
    flat, size = outline(card, 1, chance.uniform(0, 360), 0j), PHONE_SIZE if still else FULL_HD
    return staged([card], [flat], _FROM_A_CHAIR, size, chance, fill=chance.uniform(0.25, 0.45))


KINDS: dict[str, tuple[Callable[[Sequence[MatLike], int], Shot], int]] = {
    "from a chair": (partial(rows_photo, setting=_FROM_A_CHAIR, size=_PHOTO), _AT_ONCE),
    "from above": (partial(rows_photo, setting=_FROM_ABOVE, size=_PHOTO), _AT_ONCE),
    "overlapping": (_half_covered, _AT_ONCE),
    "held up in threes, bowed and glinting": (held_up, 3),
}


def views(cards: Sequence[MatLike], kind: str, seed: int) -> Iterator[View]:
    """Every card once."""
    shoot, together = KINDS[kind]
    order = np.random.default_rng(seed).permutation(len(cards)).tolist()
    for start in range(0, len(order), together):
        chosen = order[start : start + together]
        shot = shoot([cards[index] for index in chosen], 100 * seed + start)
        yield View(Jpeg(shot.jpeg(80)), shot.picture.shape[1::-1], chosen, shot.corners)
