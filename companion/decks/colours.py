"""The colours of a deck, and inks that can be read on them, in greyscale too."""

import re
from typing import NamedTuple

from companion.base.errors import BadInput
from companion.base.messages import Words, msg
from companion.decks.model import Deck


class Rgb(NamedTuple):
    red: int
    green: int
    blue: int


BLACK, WHITE = Rgb(0, 0, 0), Rgb(255, 255, 255)
_SETS = (
    "#17578c", "#00797f", "#aa2d28", "#78521e", "#a85a08", "#546270",
    "#287634", "#683e91", "#a02d69", "#5f6914", "#2d3782", "#3c3c3c",
)  # fmt: skip


def colour_named(text: str, setting: Words) -> str:
    """Gives a colour as #rrggbb. BadInput says that the `setting` is at fault."""
    if re.fullmatch("#[0-9a-f]{6}", text):  # as decks keep them, so play need not load Pillow
        return text
    from PIL import ImageColor

    try:
        return as_hex(Rgb(*(min(255, part) for part in ImageColor.getrgb(text.strip())[:3])))
    except ValueError:
        fault = msg(
            '{setting} is {value}. Use a name such as "teal", or a code such as "#17578c".',
            setting=setting,
            value=repr(text),
        )
        raise BadInput(fault) from None


def as_hex(colour: Rgb) -> str:
    return f"#{bytes(colour).hex()}"


def colour_of(deck: Deck, set_name: str | None = None) -> Rgb:
    """The colour of a set's cards, or of the deck as a whole."""
    for number, each in enumerate(deck.sets):
        if each.name == set_name:
            return _from_hex(each.colour or _SETS[number % len(_SETS)])
    return _from_hex(deck.design.colour or _SETS[0])


def back_colour(deck: Deck) -> Rgb:
    return _from_hex(deck.design.back_colour) if deck.design.back_colour else colour_of(deck)


def _from_hex(code: str) -> Rgb:
    return Rgb(*bytes.fromhex(code[1:]))


def mixed(colour: Rgb, other: Rgb, share: float) -> Rgb:
    """The colour with this share of the other."""
    return Rgb(*(round(a + (b - a) * share) for a, b in zip(colour, other, strict=True)))


def contrast(one: Rgb, other: Rgb) -> float:
    """The ratio of WCAG, from 1 to 21. It goes by lightness alone."""
    dark, light = sorted(map(_luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


def ink_on(colour: Rgb) -> Rgb:
    return WHITE if contrast(colour, WHITE) >= 4.5 else BLACK


def tint(colour: Rgb) -> Rgb:
    return mixed(colour, WHITE, 0.88)


def deep(colour: Rgb) -> Rgb:
    """A shade that is dark enough for small text on white, or on its tint."""
    shade = colour
    while contrast(shade, tint(colour)) < 6:
        shade = mixed(shade, BLACK, 0.1)
    return shade


def _luminance(colour: Rgb) -> float:
    red, green, blue = (
        float(((part / 255 + 0.055) / 1.055) ** 2.4) if part > 10 else part / 255 / 12.92
        for part in colour
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
