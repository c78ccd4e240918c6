"""Chooses how a deck's cards are known. Importing this loads no picture library."""

from pathlib import Path

from companion.decks.model import Deck
from companion.sight.sightings import CardRecogniser


def recogniser_for(deck: Deck | None = None, folder: Path | None = None) -> CardRecogniser:
    """Reads codes always, and knows a learnt deck's cards by the pictures in its folder."""
    from companion.sight.code_recogniser import CodeReader, CodeRecogniser
    from companion.sight.glances import GlancingRecogniser

    if not (deck and deck.by_picture and folder):
        return CodeRecogniser(map(deck.payload, deck.cards) if deck else ())
    from companion.sight.learnt import picture_reader

    return GlancingRecogniser(CodeReader(expected=False), picture_reader(deck, folder))
