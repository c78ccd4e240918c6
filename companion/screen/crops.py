"""The part of a learnt card's picture that holds one figure, for players to check it by."""

import io
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.messages import msg
from companion.decks.folder import load_folder, picture_inside
from companion.learning.review import Area
from companion.learning.side_file import fingerprint, read_side_file

_LARGEST_PICTURE = 1200  # pixels along it


def crop_of(folder: Path, card_id: str, label: str) -> bytes:
    deck = load_folder(folder)
    paths = {c.name: path for c in deck.cards if (path := picture_inside(folder, c.picture))}
    prints = {name: fingerprint(path.read_bytes()) for name, path in paths.items()}
    name = next((card.name for card in deck.cards if card.id == card_id), "")
    learnt = read_side_file(folder).relabelled(deck, prints).cards.get(prints.get(name, ""))
    if not (
        learnt and (figure := learnt.figures.get(label)) and (box := figure.row_box or figure.box)
    ):
        raise BadInput(msg("That card has no picture that can be shown."))
    return cropped(paths[name], box)


def cropped(path: Path, box: Area) -> bytes:
    """A WebP of a figure with its label, which shows a digit that was missed or a row mistaken."""
    from companion.base.pictures import open_picture

    picture = open_picture(path, _LARGEST_PICTURE, name=msg("That card's picture"))
    (width, height), (left, top, right, bottom) = picture.size, box
    spare = min((right - left) * width, (bottom - top) * height) / 2  # about a digit's width
    sides = left * width - spare, top * height, right * width + spare, bottom * height
    inside = max(0, sides[0]), sides[1], min(width, sides[2]), max(sides[3], sides[1] + 1)
    picture.convert("RGB").crop(inside).save(out := io.BytesIO(), "WEBP")
    return out.getvalue()
