"""Redraws the shipped decks' pictures, each into the file that its row of cards.csv names."""

import argparse
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.pictures import open_picture
from companion.decks.folder import load_folder
from scripts.art.atlas import read_atlas
from scripts.art.gallery import DECKS, MAPPED, as_webp, contact_sheet, draw

_ROOT = Path(__file__).resolve().parents[2]


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="scripts/draw-art", description=__doc__)
    parser.add_argument("--deck", action="append", choices=DECKS, help="only this deck")
    parser.add_argument("--card", default="", metavar="WORDS", help="only names that hold these")
    parser.add_argument("--sheet", type=Path, metavar="PNG", help="also write a contact sheet")
    parser.add_argument(
        "--out", type=Path, default=_ROOT / "decks", metavar="FOLDER", help="in place of decks/"
    )
    parser.add_argument(
        "--maps", type=Path, default=_ROOT.parent / "shared/data/facts", metavar="FOLDER",
        help="where places.csv and britain.geojson are",
    )  # fmt: skip
    try:
        _redraw(parser.parse_args(arguments))
    except (BadInput, OSError) as error:
        print(f"draw-art: {error}", file=sys.stderr)
        return 2
    return 0


def _redraw(asked: argparse.Namespace) -> None:
    cards = [
        (deck, card)
        for deck in asked.deck or DECKS
        for card in load_folder(_ROOT / "decks" / deck).cards
        if asked.card.casefold() in card.name.casefold()
    ]
    if not cards:
        raise BadInput(f"No card's name holds {asked.card!r}.")
    atlas = cache(lambda: read_atlas(asked.maps))
    if any(deck in MAPPED for deck, _ in cards):
        atlas()  # so that missing maps stop it before anything is written
    files = []
    for deck, card in cards:
        if not card.picture:
            raise BadInput(f"{card.name} names no picture. Fill in that cell of cards.csv.")
        files.append(file := asked.out / deck / card.picture)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(as_webp(deck, card, draw(deck, card, atlas)))
    if asked.sheet:
        contact_sheet([open_picture(file, 320) for file in files]).save(asked.sheet, "PNG")
    print(f"Pictures drawn: {len(files)}, in {sum(f.stat().st_size for f in files) / 1e6:.2f} MB.")


if __name__ == "__main__":
    sys.exit(main())
