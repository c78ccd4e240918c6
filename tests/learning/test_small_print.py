"""Powers and fractions are seen in the ink."""

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from companion.learning.notation import Notation
from companion.learning.ocr import Ocr
from companion.learning.small_print import respelt

RISE = {"^": 12, "_": 0}  # of small print, in pixels


@pytest.fixture(scope="module")
def ocr():
    return Ocr()


def strip(text, ink="#202030", paper="#f3ecd8"):
    """Parts are divided by bars. One that starts with ^ is small and raised, and with _ small."""
    image, x = Image.new("RGB", (240, 54), paper), 10
    for part in text.split("|"):
        font = ImageFont.load_default(21 if part[0] in RISE else 34)
        letters = part.lstrip("^_")
        ImageDraw.Draw(image).text((x, 40 - RISE.get(part[0], 0)), letters, ink, font, "ls")
        x += font.getlength(letters)
    return cv2.GaussianBlur(np.array(image)[:, : round(x) + 12], (0, 0), 0.9)


@pytest.mark.parametrize("colours", [("#202030", "#f3ecd8"), ("#ffe2a8", "#0f5c6e")])
@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("10|^5", 100_000),
        ("10|^12", 10**12),
        ("10|^-3| g", 0.001),
        ("3 x 10|^7| kg", 30_000_000),
        ("2|^1|/|_8| m", 2.125),
        ("^3|/|_4", 0.75),
    ],
)
def test_small_digits_are_read_where_they_stand(ocr, text, value, colours):
    picture = strip(text, *colours)
    reading = respelt(picture, ocr.read(picture, figure=True), ocr)
    assert Notation("Size", [reading.text], None).values(reading.text) == {value: 1}


@pytest.mark.parametrize("text", ["105", "10°C", "5'10\"", "10 m|^2", "100%", "10|^th", "3/4", " "])
def test_other_print_is_left_alone(ocr, text):
    picture = strip(text)
    assert respelt(picture, ocr.read(picture, figure=True), ocr) is None
