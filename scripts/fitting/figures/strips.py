"""Strips of made-up figures for the digit reader, with what it should say at each step."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from companion.learning.digits import ACROSS, FILL, FOREIGN, HIDDEN, SIGNS, STEP, prepared
from companion.learning.ocr import Image, cut_out, rectangle
from scripts.fitting.figures.designs import RowDesign
from scripts.fitting.figures.painting import Painted, painted
from scripts.fitting.figures.prints import Chance, RowForm, one_of
from scripts.fitting.figures.typefaces import ZEROS, Typefaces, spelt

UNMARKED = -100  # a step that may show its sign or none
_WIDTHS = (48, 64, 80, 112, 160)
_WORDS = "Unknown N/A n/a SIZE Bold None Skill Level GOOD Ill ZOO Big Top Low High Yes No ? - x"
_BEFORE = ("£", "$", "€ ", ">", "<", "~", "V", "V ", "ca. ", "+", "#")
_AFTER = (" €", " cm³", " m²", "+", "°", "*", " $", "'")


class DigitStrip(NamedTuple):
    strip: Image
    signs: list[int]
    steps: Image  # the sign at each
    boxes: Image  # at each step in a digit, as the reader gives them; elsewhere NaN


def strips(faces: Typefaces, art: Sequence[Image], seed: int) -> Iterator[DigitStrip]:
    """Without end. Each figure comes as a layout would frame it, and as the reader does."""
    chance = np.random.default_rng(seed)
    while True:
        zero = one_of(ZEROS + ZEROS[2:4] * 3, chance) if chance.random() < 0.05 else "0"
        look = RowDesign.any(faces, art, chance, zero)
        text = _text(look, chance)
        widest = look.width(text) + one_of((0, 0, 20, 20, 40), chance)
        if widest < one_of((85, 120, 330), chance):  # long ones cost more, and teach no more
            seen = painted(look, text, widest, chance, chance.uniform(0.1, 1))
            for is_loose in (False, False, False, True, True):
                yield from filter(None, [_strip(seen, text, chance, is_loose=is_loose)])


def _text(look: RowDesign, chance: Chance) -> str:
    text = RowForm.any(chance).text(chance)
    if chance.random() < 0.6:  # so that no digit is likelier than another, but for the hardest
        text = re.sub(r"\d", lambda _: one_of("011234567789", chance), text)
    if look.zero != "0":
        return spelt(re.sub(r"\D", "", text)[:3], look.zero)
    others = (
        one_of([*_WORDS.split(), "", "", "", ""], chance),
        one_of(_BEFORE, chance) + text,
        text + one_of(_AFTER, chance),
        one_of(("1", "1", "11", "7", "0", "111", "4"), chance),
    )
    return one_of(others, chance) if chance.random() < 0.16 else text


def _strip(seen: Painted, text: str, chance: Chance, *, is_loose: bool) -> DigitStrip | None:
    ink = seen.ink
    if is_loose:
        tall = ink.height / chance.uniform(0.34, 0.72)
        down = np.clip(chance.normal(0, 0.25), -0.48, 0.48) * ink.height
    else:
        tall, down = ink.height / chance.normal(FILL, 0.045), chance.normal(0, 0.07) * ink.height
    scale = ACROSS / tall * chance.uniform(0.85, 1.2)
    needed = (ink.width + tall * chance.uniform(0.3, 1 + is_loose)) * scale
    if not (width := next((each for each in _WIDTHS if each >= needed), 0)):
        return None
    left = ink.left - (width / scale - ink.width) * chance.uniform(0.1, 0.9)
    top = ink.y + down - tall / 2
    strip = cut_out(seen.picture, rectangle(left, top, left + width / scale, top + tall))
    strip = strip[..., chance.permutation(3)] if chance.random() < 0.3 else strip
    strip = 255 - strip if chance.random() < 0.3 else strip
    steps, marked = np.zeros(width // STEP, np.int64), {}
    boxes = np.full((len(steps), 3), np.nan, np.float32)
    for index, (character, box) in enumerate(zip(text, seen.boxes, strict=True)):
        if character.isdecimal():
            sign = HIDDEN if seen.hidden[index] else character if character.isascii() else FOREIGN
        elif character in ".,-" and text[index + 1 : index + 2].isdecimal():
            sign = character.replace(",", ".")
        else:
            continue
        step = int(np.clip((box.x - left) * scale / STEP, 0, len(steps) - 1))
        near = slice(max(0, step - 1), step + 2)
        steps[near], marked[index] = UNMARKED, (step, SIGNS.index(sign))
        if sign.isdecimal() or sign == FOREIGN:
            boxes[near] = (box.y - top) / tall, box.height / tall, box.width / tall
    for step, number in marked.values():
        steps[step] = number
    return DigitStrip(prepared(strip, width), [each for _, each in marked.values()], steps, boxes)
