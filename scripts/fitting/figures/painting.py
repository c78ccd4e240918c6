"""Made-up figures as a camera sees them, among rules, leaders, labels and other rows."""

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from companion.learning.ocr import Image
from companion.learning.text import Rect, around
from scripts.fitting.figures.designs import LABELS, RowDesign
from scripts.fitting.figures.prints import Chance, one_of
from scripts.fitting.figures.spoiling import covered, grain, laid, photographed
from scripts.fitting.figures.typefaces import (
    BASELINE,
    DIGIT_HEIGHT,
    LINE_HEIGHT,
    OVERHANG,
    glyph,
    spelt,
)

_TALL, _LEFT, _RIGHT = 108, 100, 70  # the picture's height, and what it shows beside the figures
_TOP = (_TALL - DIGIT_HEIGHT) // 2
_FOOT = _TOP + DIGIT_HEIGHT


class Painted(NamedTuple):
    picture: Image
    boxes: list[Rect]  # of each character, all as tall as a digit
    hidden: list[bool]
    place: Rect  # that the widest figure would fill

    @property
    def ink(self) -> Rect:
        whole = around(self.boxes) if self.boxes else self.place
        return whole.grown(0, (self.place.height - whole.height) / 2)


def painted(look: RowDesign, text: str, widest: float, chance: Chance, harm: float) -> Painted:
    """One card's figure. `harm`, from 0 to 1, says how bad the photo is."""
    figures, labels = np.zeros((2, _TALL, round(widest) + _LEFT + _RIGHT), np.uint8)
    spans = _write_row(figures, labels, look, look.label, text, widest, 0)
    for down in (-look.pitch, look.pitch) if look.neighbours == "rows" else ():
        other = spelt(str(chance.integers(one_of((10, 200), chance))), look.zero)
        label = one_of(LABELS.split(","), chance) * bool(look.label)
        _write_row(figures, labels, look, label, other, widest, down)
    if look.neighbours == "label":
        down = look.pitch * (1 if look.pitch % 3 else -1)
        _write(labels, look.label_font, "0", one_of(LABELS.split(","), chance), _LEFT - 20, down, 0)
    picture = _ground(look, figures.shape[1], chance)
    if look.label_colour is None:
        figures |= labels
    else:
        picture = laid(picture, look.label_colour, labels / np.float32(255))
    picture = _printed(picture, figures, look, chance)
    hidden = [False] * len(text)
    if text and chance.random() < 0.12 * harm:
        picture, cover = covered(picture, one_of(spans, chance)[0], look.ground[::-1], chance)
        hidden = [cover[_TOP:_FOOT, round(x)].mean() > 0.8 for x, _ in spans]
    lean, turn = look.lean + chance.normal(0, 0.02), look.turn + chance.normal(0, 0.012)
    scale = chance.uniform(0.55, 0.85)
    warp = scale * np.array([[look.stretch, -lean - turn], [turn * look.stretch, 1]])
    middle = np.array([_LEFT + widest / 2, _TALL / 2])
    shift = middle * scale * (look.stretch, 1) - warp @ middle
    size = round(figures.shape[1] * scale * look.stretch), round(_TALL * scale)
    picture = cv2.warpAffine(
        picture, np.column_stack([warp, shift]), size, borderMode=cv2.BORDER_REPLICATE
    )

    def box(across: float, width: float) -> Rect:
        x, y = (warp @ (across, _TALL / 2) + shift).tolist()
        return Rect(x, y, x, y).grown(width * scale * look.stretch / 2, DIGIT_HEIGHT * scale / 2)

    seen = photographed(picture, DIGIT_HEIGHT * scale * min(1, look.stretch + 0.2), chance, harm)
    return Painted(seen, [box(*each) for each in spans], hidden, box(middle[0], widest))


def _write_row(
    figures: Image, labels: Image, look: RowDesign, label: str, text: str, widest: float, down: int
) -> list[tuple[float, float]]:
    start = _LEFT + look.align * (widest - look.width(text))
    label += "" if look.leader.isalpha() else look.leader
    end = _LEFT - look.gap
    length = sum(glyph(look.label_font, "0", each).advance for each in label)
    _write(labels, look.label_font, "0", label, end - length, down, 0)
    if look.leader.isalpha():
        radius, step = 1 + look.pitch % 3 // 2 + look.pitch % 2, 7 + look.pitch % 5
        dash = {"dots": 0, "dashes": step // 2, "line": step}[look.leader]
        for x in range(round(end) + 5, round(start) - dash - 1 - look.pitch % 7, step):
            y = _FOOT + down - radius
            cv2.line(labels, (x, y), (x + dash, y), 255, 2 if dash else 2 * radius, cv2.LINE_AA)
    return _write(figures, look.font, look.zero, text, start, down, look.spacing)


def _write(
    ink: Image, font: Path, zero: str, text: str, pen: float, down: int, spacing: float
) -> list[tuple[float, float]]:
    """Gives each character's middle and width."""
    spans, top = [], _FOOT - BASELINE + down
    rows = slice(max(top, 0), max(0, min(top + LINE_HEIGHT, _TALL)))
    for character in text:
        each, left = glyph(font, zero, character), round(pen) - OVERHANG
        if left >= 0 and (part := ink[rows, left : left + each.ink.shape[1]]).size:
            np.maximum(part, each.ink[rows.start - top :][: len(part), : part.shape[1]], out=part)
        spans.append((pen + each.middle, each.width))
        pen += each.advance + spacing
    return spans


def _printed(picture: Image, ink: Image, look: RowDesign, chance: Chance) -> Image:
    if look.wobble:
        waves = cv2.resize(grain(9, ink.shape[1] // 12, chance), ink.shape[::-1]) * look.wobble
        y, x = np.indices(ink.shape, np.float32)
        ink = cv2.remap(ink, x + waves[..., 0], y + waves[..., 1], cv2.INTER_LINEAR)
    cover: Image
    shape = ink / np.float32(255)
    if any(layer.growth for layer in look.layers):
        apart = cv2.distanceTransform((ink < 100).astype(np.uint8), cv2.DIST_L2, 3)
    for layer in look.layers:
        cover = shape ** (1 - 3 * min(0, layer.growth))
        if layer.growth > 0:
            cover = np.maximum(shape, (layer.growth + 1 - apart).clip(0, 1))
        cover = np.roll(cover, layer.shift, (1, 0))
        cover = cv2.GaussianBlur(cover, (0, 0), layer.blur) if layer.blur > 0.5 else cover
        fading = np.outer((0, 0, -1, 1, 0, 0), look.fade) * (layer is look.layers[-1])
        picture = laid(picture, layer.colour + fading, cover)
    return picture


def _art(look: RowDesign, width: int, chance: Chance) -> Image:
    whole, zoom = one_of(look.art, chance), chance.uniform(0.6, 2.2)
    tall, wide = round(_TALL * zoom), min(round(width * zoom), whole.shape[1] - 1)
    top, left = chance.integers((len(whole) - tall, whole.shape[1] - wide))
    return cv2.resize(whole[top : top + tall, left : left + wide], (width, _TALL))


def _ground(look: RowDesign, width: int, chance: Chance) -> Image:
    picture = cv2.resize(look.ground.astype(np.uint8).reshape(1, 1, 3), (width, _TALL))
    if look.show_through:
        pattern = _art(look, width, chance).astype(np.float32)
        if look.pitch % 3 == 0:
            cell = 2 + look.margins[0]
            clouds = grain(_TALL // cell + 2, width // cell + 2, chance)
            pattern = 45 * np.sign(cv2.resize(clouds, (width, _TALL), None, 0, 0, cv2.INTER_CUBIC))
        contrast = max(np.abs(layer.colour - look.ground).mean() for layer in look.layers)
        pattern -= cv2.mean(pattern)[:3]
        depth = look.show_through * contrast / 170
        picture = cv2.addWeighted(picture, 1, pattern, depth, 0, dtype=cv2.CV_8U)
    picture = _in_its_panel(picture, look, chance)
    for side, gap, reach, thickness, colour in look.rules:
        x = round((_LEFT if side < 0 else width - _RIGHT) + side * (gap + thickness / 2))
        corners = (x - thickness // 2, _TOP - reach), (x + thickness // 2, _FOOT + reach)
        cv2.rectangle(picture, *corners, colour.tolist(), -1)
    return picture


def _in_its_panel(picture: Image, look: RowDesign, chance: Chance) -> Image:
    (across, down), width, ink = look.margins, picture.shape[1], look.layers[-1].colour.tolist()
    left, right, top, bottom = _LEFT - across, width - _RIGHT + across, _TOP - down, _FOOT + down
    if look.panel == "lines":
        for y in (top, bottom - look.pitch % 4):
            cv2.line(picture, (0, y), (width, y), ink, 1 + look.pitch % 3)
    if look.panel in ("", "lines"):
        return picture
    panel, lean = np.zeros(picture.shape[:2], np.uint8), 9 * (look.pitch % 5 - 2)
    if look.panel == "band":  # the rows' whole panel, which ends at a slant
        cv2.fillConvexPoly(
            panel, np.array([(0, 0), (right - lean, 0), (right + lean, _TALL), (0, _TALL)]), 1
        )
    elif look.panel == "round":
        axes = max((right - left) // 2 + 2, 23), 21 + down // 2
        cv2.ellipse(panel, ((left + right) // 2, _TALL // 2), axes, 0, 0, 360, 1, -1)
    elif look.panel == "pill":
        ends = (_LEFT * (not look.label) + 4, _TALL // 2), (right - 16, _TALL // 2)
        cv2.line(panel, *ends, 1, bottom - top)
    else:
        cv2.rectangle(panel, (left * (not look.leader), top), (right, bottom), 1, -1)
    if look.outside is None:
        picture = cv2.copyTo(picture, panel, _art(look, width, chance))
    else:
        picture = laid(picture, look.outside, 1 - panel)
    if look.pitch % 2:
        rims = cv2.findContours(panel, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
        cv2.drawContours(picture, rims, -1, ink, 2 + look.pitch % 3 // 2)
    return picture
