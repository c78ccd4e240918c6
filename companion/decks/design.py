"""How a deck's cards look: the [design] table of deck.toml."""

from dataclasses import dataclass
from typing import Literal

Style = Literal["picture", "low-ink", "large-code"]
Size = Literal["standard", "poker", "bridge"]
Pattern = Literal["diamonds", "dots", "stripes", "plain"]

MILLIMETRES: dict[Size, tuple[float, float]] = {
    "standard": (62.0, 100.0),
    "poker": (63.5, 88.9),
    "bridge": (57.2, 88.9),
}


@dataclass(frozen=True)
class Design:
    """The look of a deck. Colours are written #rrggbb, and what is left empty is chosen for it."""

    style: Style = "picture"
    size: Size = "standard"
    colour: str = ""  # of cards in no set
    back: Pattern = "diamonds"
    back_colour: str = ""
    back_picture: str = ""  # a path inside the deck's folder
    line: str = ""  # on every face and back
    crop: bool = False  # pictures lose whatever it takes to fit their window
    leave_off: tuple[str, ...] = ()  # clues that are not printed
    subtitle: str = ""  # the detail or clue that goes under the name
    warning: str = ""  # the one that is shown as a warning...
    warn_of: tuple[str, ...] = ()  # ...when it is one of these
