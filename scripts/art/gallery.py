"""Any shipped card's picture, and the file that holds it."""

import io
from collections.abc import Callable, Sequence

from PIL import Image

from companion.base.errors import BadInput
from companion.base.flags import asking_for
from companion.decks.model import Card
from scripts.art.atlas import Atlas
from scripts.art.brush import Brush
from scripts.art.cathedrals import picture as cathedrals
from scripts.art.countries import picture as countries
from scripts.art.football import picture as football
from scripts.art.lighthouses import picture as lighthouses
from scripts.art.recalled import look_of, table
from scripts.art.snakes import picture as snakes

MAPPED = {
    "cathedrals": cathedrals.paint,
    "football": football.paint,
    "lighthouses": lighthouses.paint,
}
UNMAPPED = {"countries": countries.paint, "snakes": snakes.paint}
DECKS = sorted([*MAPPED, *UNMAPPED])
_QUALITY = 76


def draw(deck: str, card: Card, atlas: Callable[[], Atlas]) -> Image.Image:
    if card.name not in table(deck):
        raise BadInput(f"scripts/art/data/{deck}.toml does not say how {card.name} looks.")
    brush = Brush(card.name)
    if deck in MAPPED:
        MAPPED[deck](brush, card, atlas())
    else:
        UNMAPPED[deck](brush, card)
    return brush.picture()


def as_webp(deck: str, card: Card, picture: Image.Image) -> bytes:
    note = asking_for(look_of(deck, card)["code"]) if deck == "countries" else b""
    picture.save(file := io.BytesIO(), "WEBP", quality=_QUALITY, exif=note)
    return file.getvalue()


def contact_sheet(pictures: Sequence[Image.Image]) -> Image.Image:
    columns = min(6, len(pictures))
    sheet = Image.new("RGB", (columns * 324, -(-len(pictures) // columns) * 244), "white")
    for n, picture in enumerate(pictures):
        sheet.paste(picture.resize((320, 240)), (n % columns * 324 + 2, n // columns * 244 + 2))
    return sheet
