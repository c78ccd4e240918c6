"""What a lamp, another card and a camera do to a made-up figure."""

import cv2
import numpy as np

from companion.learning.ocr import Image, sharpened
from scripts.fitting.figures.prints import Chance, one_of

_GRAIN = np.random.default_rng(0).standard_normal((1100, 1200, 3), np.float32)


def grain(tall: int, wide: int, chance: Chance) -> Image:
    top, left = chance.integers((len(_GRAIN) - tall, _GRAIN.shape[1] - wide))
    return _GRAIN[top : top + tall, left : left + wide]


def laid(picture: Image, colour: Image, cover: Image) -> Image:
    """With paint over it: of one colour, or of one for each of several bands from the top."""
    paint = cv2.resize(colour.clip(0, 255).astype(np.uint8).reshape(-1, 1, 3), picture.shape[1::-1])
    cover = cover.astype(np.float32)
    return cv2.blendLinear(picture, paint, 1 - cover, cover)


def covered(picture: Image, near: float, card: Image, chance: Chance) -> tuple[Image, Image]:
    """With a lamp's image, or the edge of another card, over part of the figure."""
    y, x = np.ogrid[: len(picture), : picture.shape[1]]
    across, down = x - near - chance.normal(0, 8), y - len(picture) / 2 - chance.normal(0, 8)
    if chance.random() < 0.6:
        spot = (across / chance.uniform(8, 40)) ** 2 + (down / chance.uniform(15, 60)) ** 2
        cover, colour = (chance.uniform(0.8, 2) * np.exp(-spot)).clip(0, 1), np.full(3, 255)
    else:
        turn = one_of((0, np.pi, 0, np.pi, np.pi / 2, -np.pi / 2), chance) + chance.normal(0, 0.3)
        beyond = across * np.cos(turn) + down * np.sin(turn)
        picture = laid(picture, np.zeros(3), ((beyond + 3) / 8).clip(0, 0.4))
        cover, colour = beyond.clip(0, 1), one_of((card, np.full(3, 235)), chance)
    return laid(picture, colour, cover), cover


def photographed(picture: Image, digit: float, chance: Chance, harm: float) -> Image:
    """`harm`, from 0 to 1, says how bad the photo is."""
    blur = digit * (0.015 + 0.09 * harm * chance.random())
    picture = cv2.GaussianBlur(picture, (0, 0), blur, sigmaY=blur * chance.uniform(0.8, 1.5))
    light = 1 - 0.85 * harm * chance.random()
    noise = cv2.GaussianBlur(
        grain(len(picture), picture.shape[1], chance), (0, 0), chance.uniform(0.5, 1.2)
    )
    depth, veil = chance.uniform(1, 3 + 12 * harm * light), 255 * (1 - light) * chance.random() ** 2
    picture = cv2.addWeighted(picture, light, noise, depth, veil, dtype=cv2.CV_8U)
    if chance.random() < 0.4:  # as phones and scanners do
        picture = sharpened(picture, blur + 0.6, chance.uniform(0, 1.2))
    packed = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(chance.integers(55, 95))])
    return np.asarray(cv2.imdecode(packed[1], cv2.IMREAD_COLOR))
