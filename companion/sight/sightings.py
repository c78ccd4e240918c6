"""What sight yields, and what yields it. Importing this loads no picture library."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from companion.sight.frames import Frame

Outline = tuple[tuple[float, float], ...]  # corners, as shares of the picture's width and height

UNKNOWN = "(a card that was never learnt)"  # the payload of such a card of the pack in play


@dataclass(frozen=True)
class Sighting:
    """A card in view, measured in the picture's shorter side, from its top left corner.

    However a card is known, a recogniser gives it the place and size of a large printed code.
    """

    payload: str
    centre: complex
    size: float
    outline: Outline = ()
    stale: bool = field(default=False, compare=False)  # it may have moved since it was placed
    in_corner: bool = field(default=False, compare=False)  # the outline is of a corner code

    def sized_like(self, other: "Sighting") -> bool:
        return 0.7 * other.size < self.size < other.size / 0.7


class CardRecogniser(Protocol):
    def look(
        self, frame: "Frame", t: float, *, sparse: bool = False, colour: "Frame | None" = None
    ) -> list[Sighting]:
        """All that is in view at time `t`, in seconds.

        It is given every frame and skips some, unless they are `sparse`: thinned by their sender.
        """
