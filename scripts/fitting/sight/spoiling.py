"""One card as a camera might show it, with the truth about where it is and what hides it.

This is harsher than the benchmark's staging, and shares no effect with it.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.demo.photos import outline, seen_through, tilted
from companion.sight.faces import Face, Pose, corners_of, seen_at
from companion.sight.frames import Array
from scripts.benchmarks.staging import Chance

_MARGIN = 24


@dataclass(frozen=True, eq=False)
class Spoilt:
    frame: Array
    pose: Pose
    hidden: Array  # from 0 to 1, for each pixel of the card
    blur: float  # sigma, in pixels of the card


def spoilt(
    card: Array, others: Sequence[Array], chance: Chance, *, with_care: bool, in_glare: bool = False
) -> Spoilt:
    """`with_care` is how a card is shown for learning: whole, and seldom badly lit."""
    harshness = chance.random() ** 1.5 * (0.75 if with_care else 1)
    tall, wide = card.shape[:2]
    size, inside = (wide + 2 * _MARGIN, tall + 2 * _MARGIN), (slice(_MARGIN, -_MARGIN),) * 2
    scene = cv2.resize(others[0][40:200, 40:140] // int(chance.integers(1, 4)), size)
    if chance.random() < 0.4:  # a sleeve
        scene[12:-12, 12:-12] = chance.integers(0, 200, 3)
    scene[inside] = (
        _foiled(card, chance) if chance.random() < 0.3 * (harshness + in_glare) else card
    )
    hidden = np.zeros(size[::-1], np.float32)
    for _ in range(int(chance.choice(3, p=(0.93, 0.07, 0) if with_care else (0.45, 0.47, 0.08)))):
        cover, shape = _cover(others, size, chance, is_small=with_care)
        cv2.copyTo(cover, shape, scene)
        hidden[shape > 0] = 1
    scene, veil = _lit(scene, 1.2 if in_glare else harshness, chance)
    hidden = np.maximum(hidden, np.clip((veil - 0.75) * 5, 0, 1))[inside]

    height = math.exp(chance.uniform(math.log(220 if with_care else 160), math.log(520)))
    view = tilted(chance, 25 + 35 * harshness, height * chance.uniform(2, 6))
    corners = seen_through(view, outline(card, height, chance.normal(0, 12)), 0j)
    corners += 12 - corners.min(axis=0)
    extent = corners.max(axis=0) + 12
    if not with_care and chance.random() < 0.12:  # partly out of the frame
        cut = np.eye(2)[chance.integers(2)] * extent * chance.uniform(0.05, 0.6)
        corners -= cut * chance.integers(2)
        extent -= cut
    pose = cv2.getPerspectiveTransform(corners_of(np.eye(3), (wide, tall)), corners)
    scale = math.sqrt(cv2.contourArea(corners) / (wide * tall))
    scene = cv2.GaussianBlur(_bowed(scene, chance), (0, 0), 0.4 / scale)
    shift = np.array([(1, 0, -_MARGIN), (0, 1, -_MARGIN), (0, 0, 1)])
    frame = cv2.warpPerspective(
        scene, pose @ shift, extent.astype(int).tolist(), borderMode=cv2.BORDER_REFLECT
    )
    frame, blur = _captured(frame, harshness, chance)
    within = cv2.warpPerspective(
        np.ones(frame.shape[:2], np.uint8), pose, (wide, tall), flags=cv2.WARP_INVERSE_MAP
    )
    return Spoilt(frame, pose, np.maximum(hidden, 1 - within), blur / scale)


def learnt(
    card: Array, others: Sequence[Array], chance: Chance, *, in_glare: bool
) -> tuple[Face, Pose, Spoilt]:
    """The face that learning might keep, and the homography from its pixels to the card's."""
    shown, size = (
        spoilt(card, others, chance, with_care=True, in_glare=in_glare),
        (card.shape[1], card.shape[0]),
    )
    own = corners_of(np.eye(3), size)
    grown = chance.choice([0, 0, chance.uniform(-0.08, 0.1)]) * (own - own.mean(axis=0))
    found = own + grown + chance.normal(0, chance.uniform(0.5, 6), (4, 2))
    cut = cv2.getPerspectiveTransform(own, found.astype(np.float32))
    if chance.random() < 0.15:  # from a scan
        shown = Spoilt(card, np.eye(3), np.zeros(card.shape[:2], np.float32), 0.5)
    return seen_at(shown.frame, shown.pose @ cut, size), cut, shown


def _field(size: tuple[int, int], cells: tuple[int, int], chance: Chance) -> Array:
    return cv2.resize(chance.random(cells, np.float32), size, interpolation=cv2.INTER_CUBIC)


def _foiled(card: Array, chance: Chance) -> Array:
    """Foil shines through some inks and not others, so even light and dark may change places."""
    size = card.shape[1], card.shape[0]
    inks = cv2.transform(card.astype(np.float32), chance.normal(0, 1, (1, 3)).astype(np.float32))
    inks = cv2.GaussianBlur(inks, (0, 0), chance.uniform(0.5, 4))
    bare = np.clip(0.6 + (inks - inks.mean()) / (inks.std() + 1), 0, 1)
    phase = chance.uniform(2, 9) * _field((24, 36), (3, 2), chance)[..., None] + (0, 2.1, 4.2)
    shine = chance.uniform(-0.5, 0.7) + chance.uniform(0.05, 0.4) * np.sin(phase)
    gain = 1 + bare[..., None] * cv2.resize(shine.astype(np.float32), size)
    return cv2.multiply(card, gain, dtype=cv2.CV_8U)


def _cover(
    others: Sequence[Array], size: tuple[int, int], chance: Chance, *, is_small: bool
) -> tuple[Array, Array]:
    """A thumb, a hand, a die or another card: a picture, and its shape."""
    kind = (
        "thumb"
        if is_small
        else chance.choice(["thumb", "card", "hand", "die"], p=(0.4, 0.45, 0.09, 0.06))
    )
    shape, middle = np.zeros(size[::-1], np.uint8), np.divide(size, 2)
    angle = chance.uniform(0, math.tau)
    way = np.array([math.cos(angle), math.sin(angle)])
    edge = way / np.abs(way).max() * (middle - _MARGIN)
    other = others[int(chance.integers(len(others)))]
    if kind == "card":
        degrees = chance.choice([chance.normal(0, 8), chance.uniform(0, 360)])
        centre = np.divide(other.shape[1::-1], 2)
        onto = cv2.getRotationMatrix2D((float(centre[0]), float(centre[1])), float(degrees), 1)
        onto[:, 2] += middle - centre + edge * chance.uniform(0.6, 1.9)
        whole = np.ones(other.shape[:2], np.uint8)
        return cv2.warpAffine(other, onto, size), cv2.warpAffine(whole, onto, size)
    if kind == "die":
        place = middle + edge * chance.uniform(0, 0.8)
        cv2.ellipse(shape, (place, chance.uniform(35, 85, 2).tolist(), 0), 1, -1)
        return cv2.add(
            cv2.resize(other[60:200, 60:160], size) // 2, chance.uniform(0, 130, 3)
        ), shape
    for finger in range(1 if kind == "thumb" else 4):
        place = middle + edge + (finger - 1.5 * (kind == "hand")) * 52 * way[::-1] * (1, -1)
        reach = chance.uniform(70, 190 if kind == "thumb" else 380), chance.uniform(50, 80)
        cv2.ellipse(shape, (place, reach, math.degrees(angle) + chance.normal(0, 20)), 1, -1)
    shading = 1 + chance.uniform(0, 0.5) * (_field(size, (14, 10), chance) - 0.5)
    skin = np.array([120, 150, 205], np.float32) * chance.uniform(0.35, 1.15)
    return cv2.convertScaleAbs(shading[..., None] * skin), shape


def _lit(scene: Array, harshness: float, chance: Chance) -> tuple[Array, Array]:
    """The scene in some light, and how far glare veils each pixel."""
    size = scene.shape[1], scene.shape[0]
    small = size[0] // 4, size[1] // 4
    light = 1 - 0.6 * harshness * _field(small, (3, 3), chance)
    if chance.random() < 0.4:
        shadow = (_field(small, (3, 3), chance) > 0.55).astype(np.float32)
        light *= 1 - chance.uniform(0.2, 0.7) * cv2.GaussianBlur(
            shadow, (0, 0), chance.uniform(0.4, 5)
        )
    veil = chance.uniform(0, 0.7) * harshness * _field(small, (2, 2), chance)
    for _ in range(chance.poisson(1.5 * harshness)):  # lamps, and streaks on a sleeve's creases
        lamp = np.zeros(small[::-1], np.float32)
        axes = np.exp(chance.uniform((1.5, 0), (4.7, 4)))
        cv2.ellipse(
            lamp, (chance.uniform(0, small).tolist(), axes.tolist(), chance.uniform(0, 180)), 1, -1
        )
        lamp = cv2.GaussianBlur(lamp, (0, 0), chance.uniform(0.3, 1 + axes.min() / 3))
        ripples = 1 - chance.uniform(0, 0.7) * _field(
            small, (int(chance.integers(3, 30)), 9), chance
        )
        veil += (1 - veil) * np.minimum(chance.uniform(0.2, 1.3) * lamp * ripples, 1)
    veil = veil.clip(0, 1)
    tint = 1 - chance.uniform(0, 0.15 + 0.3 * harshness, 3)
    gain = (light * (1 - veil) / light.max())[..., None] * tint
    glare = veil[..., None] * chance.uniform(215, 255, 3)
    lit = cv2.multiply(scene, cv2.resize(gain.astype(np.float32), size), dtype=cv2.CV_8U)
    lit = cv2.add(lit, cv2.resize(glare.astype(np.uint8), size))
    vividness = 0 if chance.random() < 0.08 else chance.uniform(0.55, 1.4)
    lit = cv2.transform(lit, vividness * np.eye(3) + (1 - vividness) / 3)
    exposure = math.exp(chance.uniform(-0.9, 0.75) * harshness)
    tones = np.minimum(exposure * np.linspace(0, 1, 256), 1) ** math.exp(chance.normal(0, 0.25))
    tones += chance.uniform(-0.3, 0.7) * (tones**2 * (3 - 2 * tones) - tones)
    return cv2.LUT(lit, (255 * tones).clip(0, 255).astype(np.uint8)), cv2.resize(veil, size)


def _bowed(scene: Array, chance: Chance) -> Array:
    size = scene.shape[1], scene.shape[0]
    depth = chance.exponential(2.5)
    x, y = (depth * (_field(size, (3, 3), chance) - 0.5) for _ in "xy")
    x += np.arange(size[0], dtype=np.float32)
    y += np.arange(size[1], dtype=np.float32)[:, None]
    return cv2.remap(scene, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _captured(frame: Array, harshness: float, chance: Chance) -> tuple[Array, float]:
    """Through a lens, a shaking hand, a sensor and a phone's processing. With the blur's sigma."""
    size, blur = (frame.shape[1], frame.shape[0]), 0.3 + chance.exponential(0.2 + 0.5 * harshness)
    frame = cv2.GaussianBlur(frame, (0, 0), blur)
    if chance.random() < 0.3:  # one end is out of focus
        share = _field(size, (2, 2), chance).clip(0, 1)
        soft = cv2.GaussianBlur(frame, (0, 0), 0.5 + 1.5 * harshness)
        frame = cv2.blendLinear(soft, frame, share, 1 - share)
    if chance.random() < 0.3 * harshness:
        smear, reach = np.zeros((9, 9), np.float32), chance.integers(-4, 5, 2)
        cv2.line(smear, (4 - reach).tolist(), (4 + reach).tolist(), 1)
        frame = cv2.filter2D(frame, -1, smear / smear.sum())
        blur = math.hypot(blur, *(reach / 2))
    grain = chance.standard_normal(frame.shape[:2], np.float32) * chance.uniform(
        0.5, 3 + 5 * harshness
    )
    frame = cv2.add(frame, cv2.merge([grain] * 3), dtype=cv2.CV_8U)
    if chance.random() < 0.3:  # a phone smooths faint detail away
        frame = cv2.medianBlur(frame, 3)
    sharpening = chance.choice([0, chance.uniform(0, 1.5)])
    halo = cv2.GaussianBlur(frame, (0, 0), chance.uniform(1, 2.5))
    frame = cv2.addWeighted(frame, 1 + sharpening, halo, -sharpening, 0)
    jpeg = cv2.imencode(".jpg", frame, (cv2.IMWRITE_JPEG_QUALITY, int(chance.integers(45, 95))))[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR)), blur
