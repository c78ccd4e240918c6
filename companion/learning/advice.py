"""What is wrong with a photo, and what its owner can do about it."""

from dataclasses import dataclass
from typing import Literal

from companion.base.messages import Words, msg, plural, sentences

Fault = Literal[
    "no cards", "empty page", "cut off", "covered", "missed",
    "overlap", "small", "steep", "dark", "blur", "glare",
]  # fmt: skip

_ON_A_PHOTO = {
    "no cards": msg(
        "No card was found. Lay the cards face up and a finger apart, on a plain surface of "
        "another colour, and keep all their edges in the photo."
    ),
    "empty page": msg("No card was found on this page."),
    "dark": msg("The photo is too dark to find a card in. Find more light, and try again."),
    "cut off": msg(
        "A card is partly out of the photo, and was left out. Photograph it again, with all its "
        "edges in view."
    ),
    "covered": msg(
        "A card is partly covered, and was left out. Photograph it again, with nothing over it."
    ),
    "missed": msg(  # in drafts that 0.2.0 stored
        "A card seems to be under another, or partly out of the photo. Lay the cards a finger "
        "apart, with all their edges in view, and photograph again any that is missing."
    ),
}
_ON_CARDS = {
    "overlap": (
        msg("The card is overlapping."),
        msg("One card is overlapping."),
        msg("Lay them a finger apart, and photograph them again."),
    ),
    "small": (
        msg("The card is too small to read well."),
        msg("One card is too small to read well."),
        msg("Come closer, or take fewer cards at a time."),
    ),
    "steep": (
        msg("The card is seen at too low an angle."),
        msg("One card is seen at too low an angle."),
        msg("Hold the camera more nearly over the cards."),
    ),
    "dark": (
        msg("The card is too dark to read well."),
        msg("One card is too dark to read well."),
        msg("Find more light, keep your shadow off the cards, and try again."),
    ),
    "blur": (
        msg("The card is blurred."),
        msg("One card is blurred."),
        msg("Find more light, tap a card to focus, hold still, and try again."),
    ),
    "glare": (
        msg("The card is hit by glare."),
        msg("One card is hit by glare."),
        msg("Turn off the flash, or move so that no lamp or window is mirrored."),
    ),
}


@dataclass(frozen=True)
class Advice:
    """A fault of a photo."""

    kind: Fault
    cards: tuple[int, ...] = ()  # which of the photo's outlines it is about
    alone: bool = False  # the photo has only one

    @property
    def text(self) -> Words:
        """What is wrong, and what to do."""
        if not (count := len(self.cards)):
            return _ON_A_PHOTO[self.kind]
        only_card, one_card, cure = _ON_CARDS[self.kind]
        several = {
            "overlap": plural(
                "{count} card is overlapping.", "{count} cards are overlapping.", count
            ),
            "small": plural(
                "{count} card is too small to read well.",
                "{count} cards are too small to read well.",
                count,
            ),
            "steep": plural(
                "{count} card is seen at too low an angle.",
                "{count} cards are seen at too low an angle.",
                count,
            ),
            "dark": plural(
                "{count} card is too dark to read well.",
                "{count} cards are too dark to read well.",
                count,
            ),
            "blur": plural("{count} card is blurred.", "{count} cards are blurred.", count),
            "glare": plural(
                "{count} card is hit by glare.", "{count} cards are hit by glare.", count
            ),
        }[self.kind]
        return sentences(only_card if self.alone else one_card if count == 1 else several, cure)
