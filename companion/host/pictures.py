"""A picture file that stands for the camera, as in the line "Ben shows @photos/7.jpg"."""

import os
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.language import Language
from companion.base.messages import msg
from companion.base.text import clean
from companion.decks.model import CODE_PREFIX
from companion.games.moves import Show
from companion.games.remarks import Refused
from companion.games.setup import find_player
from companion.language.typed_lines import typed
from companion.referee.table import Table
from companion.sight.sightings import UNKNOWN, CardRecogniser

NO_CARD = msg("I see no card in that picture.")
_LARGEST = 4200  # pixels along a picture


def picture_shown(
    line: str, players: tuple[str, ...], language: Language, beside: Path | None
) -> tuple[Path, str | None] | None:
    """The file that a line shows, and whose it is. It is here, or else `beside` the script."""
    before, mark, name = line.partition("@")
    speaker, _, before = before.rpartition(":")
    found = mark and typed("shows", clean(f"{before}@"), language, player=".*?")
    if not found or found["cards"].strip() != "@":
        return None
    player = clean(found.get("player") or speaker)
    path = Path(os.path.expanduser(name.strip().strip("\"'")))
    if not path.name:
        raise BadInput(msg("After the @, give the path of a picture."))
    path = (
        beside / path
        if beside and not os.path.exists(path) and os.path.exists(beside / path)
        else path
    )
    return path, find_player(player, players, "player") if player else None


def show_picture(table: Table, recogniser: CardRecogniser, path: Path, player: str | None) -> None:
    """Shows the cards of the deck that a recogniser, which has seen nothing yet, finds there."""
    from companion.base.pictures import load_picture

    payloads = [each.payload for each in recogniser.look(load_picture(path, _LARGEST), 0.0)]
    cards = filter(None, map(table.deck.card_with_payload, payloads))
    if names := tuple(dict.fromkeys(card.name for card in cards)):
        table.request(Show(names, player))
    elif any(each == UNKNOWN or each.startswith(f"{CODE_PREFIX}:") for each in payloads):
        table.announce(Refused(msg("That card is not in this deck.")))
    else:
        table.announce(Refused(NO_CARD))
