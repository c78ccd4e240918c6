"""What the design page is told and shown. Its choices apply to a preview without being saved."""

import io
import tempfile
from pathlib import Path
from typing import get_args

from companion.base.errors import BadInput
from companion.base.messages import Wording, Words, msg
from companion.decks.colours import as_hex, back_colour, colour_of
from companion.decks.design import MILLIMETRES, Size
from companion.decks.library import is_shipped
from companion.decks.model import Deck
from companion.importing import designing
from companion.screen.shelf import deck_named, folder_named
from companion.screen.web import Form, Json

_PREVIEW_DOTS_AN_INCH = 280
_USUAL_BLEED = 3.0


def described(name: str) -> Json:
    deck = deck_named(name)
    design = {each: getattr(deck.design, each) for each in designing.CHOICES}
    return {
        "name": name,
        "title": deck.title,
        "own": not is_shipped(folder_named(name)),
        "design": design
        | {"colour": as_hex(colour_of(deck)), "back_colour": as_hex(back_colour(deck))},
        "hasBackPicture": bool(deck.design.back_picture),
        "sizes": [[size, *MILLIMETRES[size]] for size in get_args(Size)],
        "longestLine": designing.LONGEST_LINE,
        "sets": [{"name": s.name, "colour": as_hex(colour_of(deck, s.name))} for s in deck.sets],
        "cards": [
            {
                "id": card.id,
                "name": card.name,
                "set": card.set,
                "hasPicture": bool(card.picture),
                "credit": card.picture_credit,
            }
            for card in deck.cards
        ],
    }


def previewed(form: Form, word: Wording) -> tuple[bytes, list[Words]]:
    """A JPEG of the card, or with none, of the back; and what there is no room for."""
    from companion.printing.singles import preview

    deck, folder = _as_chosen(form)
    card = designing.card_with_id(deck, card_id) if (card_id := form.get("card", str)) else None
    picture, notes = preview(deck, card, folder, _PREVIEW_DOTS_AN_INCH, word)
    picture.save(out := io.BytesIO(), "JPEG", quality=92, subsampling=0)
    return out.getvalue(), notes


def printed(form: Form, word: Wording) -> tuple[bytes, list[Words]]:
    from companion.printing.canvas import PAPERS
    from companion.printing.cards import print_cards

    deck, folder = _as_chosen(form)
    if (paper := form.need("paper", str)) not in PAPERS:
        raise BadInput(msg("Choose A4 or Letter paper."))
    backs, bleed = not form.get("noBacks", bool), _USUAL_BLEED * bool(form.get("bleed", bool))
    notes: list[Words] = []
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch, "deck.pdf")
        print_cards(
            deck, out, paper, backs=backs, folder=folder, bleed=bleed, notes=notes, word=word
        )
        return out.read_bytes(), notes


def saved(form: Form, word: Wording) -> Json:
    """Saves the design, and describes the deck. A shipped one is copied first."""
    folder = folder_named(form.need("deck", str))
    return described(designing.save_design(folder, *_choices(form), word).name)


def with_picture(name: str, card_id: str, picture: bytes | None, credit: str) -> Json:
    if card_id:
        designing.set_picture(folder_named(name), card_id, picture, credit)
    elif picture is not None:
        designing.set_back_picture(folder_named(name), picture)
    return described(name)


def _as_chosen(form: Form) -> tuple[Deck, Path]:
    name = form.need("deck", str)
    return designing.redesigned(deck_named(name), *_choices(form)), folder_named(name)


def _choices(form: Form) -> tuple[dict[str, object], dict[str, str]]:
    design: Json = form.get("design", dict) or {}
    sets = [Form(each) for each in form.several("sets", dict)]
    return (
        {name: design[name] for name in designing.CHOICES if name in design},
        {each.need("name", str): each.need("colour", str) for each in sets},
    )
