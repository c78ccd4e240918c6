"""Changing how a deck looks. Its figures, codes and everything else in its files stay."""

import csv
import hashlib
import io
import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path

import tomlkit

from companion.base.errors import BadInput
from companion.base.text import clean, key
from companion.decks.colours import as_hex, colour_named
from companion.decks.design import Design
from companion.decks.folder import load_folder
from companion.decks.keeping import locked
from companion.decks.manifest import checked_design
from companion.decks.model import Card, Deck
from companion.decks.sheet import escaped, read_sheet, read_text, unescaped, with_plain_ends
from companion.importing import shelving, writing
from companion.importing.identity import Register
from companion.storage.files import whole_file

CHOICES = ("style", "size", "colour", "back", "back_colour", "line", "crop")
LONGEST_LINE = 80
_CARDS = "cards.csv"
_PICTURE_SIDE = 1600  # pixels: 400 dpi, along the longer side of a back


def redesigned(deck: Deck, choices: Mapping[str, object], set_colours: Mapping[str, str]) -> Deck:
    """With some of the `CHOICES` made, and new colours for the sets of these names."""
    chosen = checked_design("The design", choices)
    design = replace(deck.design, **{name: getattr(chosen, name) for name in choices})
    if design.line != deck.design.line:
        _check_length(design.line, "The line of text")
    colours = {name: as_hex(colour_named(colour)) for name, colour in set_colours.items()}
    sets = tuple(replace(each, colour=colours.get(each.name, each.colour)) for each in deck.sets)
    return replace(deck, design=design, sets=sets)


def save_design(
    folder: Path, choices: Mapping[str, object], set_colours: Mapping[str, str]
) -> None:
    with shelving.changing(folder), locked(folder):
        _keep_design(folder, redesigned(load_folder(folder), choices, set_colours))


def set_back_picture(folder: Path, picture: bytes) -> None:
    """With no bytes, the back has its pattern again."""
    with shelving.changing(folder), locked(folder):
        deck, name = load_folder(folder), _stored(folder, picture)
        _keep_design(folder, replace(deck, design=replace(deck.design, back_picture=name)))


def set_picture(folder: Path, card_id: str, picture: bytes | None, credit: str = "") -> None:
    """None keeps the picture that it has, and no bytes take it off. No picture's file is lost."""
    _check_length(credit := clean(credit), "A picture's credit")
    with shelving.changing(folder), locked(folder):
        deck = load_folder(folder)
        if deck.by_picture:
            raise BadInput("The camera knows this pack by its photos. Use Correct or add cards.")
        card = card_with_id(deck, card_id)
        name = card.picture if picture is None else _stored(folder, picture)
        mended = replace(card, picture=name, picture_credit=credit)
        cells = {"picture": name, "picture_credit": credit}
        expected = replace(deck, cards=tuple(mended if c is card else c for c in deck.cards))
        _replace(folder, _CARDS, _with_cells(folder / _CARDS, card, cells), expected)


def card_with_id(deck: Deck, card_id: str) -> Card:
    if not (card := next((card for card in deck.cards if card.id == card_id), None)):
        raise BadInput("That card is no longer in the deck. Reload the page.")
    return card


def own_copy(folder: Path) -> Path:
    """A deck of the user's own, with a code of its own, so that the two are never confused."""
    deck = load_folder(folder)
    try:
        with Register.locked() as register:
            title = shelving.free_title(f"My {deck.title}"[: shelving.LONGEST_TITLE])
            target = shelving.free_folder(shelving.name_for(title))
            target.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(prefix=".copy-", dir=target.parent) as scratch:
                copy = Path(scratch, "deck")
                for path in filter(Path.is_file, folder.rglob("*")):  # not their permissions
                    into = copy / path.relative_to(folder)
                    into.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(path, into)
                document, code = _manifest(copy), register.new_code(deck)
                document.update(name=target.name, title=title, code=code)
                (copy / writing.MANIFEST).write_text(tomlkit.dumps(document), "utf-8")
                load_folder(copy)
                register.record(code, target / _CARDS, target)
                return copy.rename(target)
    except OSError as error:
        raise BadInput(f"Cannot copy the deck: {error.strerror}.") from error


def _check_length(text: str, what: str) -> None:
    if len(text) > LONGEST_LINE:
        raise BadInput(f"{what} has at most {LONGEST_LINE} characters. Shorten it.")


def _manifest(folder: Path) -> tomlkit.TOMLDocument:
    return tomlkit.parse("\n".join(read_text(folder / writing.MANIFEST).splitlines()) + "\n")


def _keep_design(folder: Path, deck: Deck) -> None:
    document, usual = _manifest(folder), asdict(Design())
    table = document.setdefault("design", tomlkit.table())
    for name in (*CHOICES, "back_picture"):
        if (value := getattr(deck.design, name)) != usual[name] or name in table:
            table[name] = value
    for entry, each in zip(document.get("sets", ()), deck.sets, strict=True):
        if each.colour:
            entry["colour"] = each.colour
    _replace(folder, writing.MANIFEST, tomlkit.dumps(document).encode(), deck)


def _with_cells(path: Path, card: Card, cells: Mapping[str, str]) -> bytes:
    """The same sheet, with its separator and any columns of the user's own."""
    separator = read_sheet(path, required=("id", "name")).separator
    text = io.StringIO(with_plain_ends(read_text(path)))
    rows = list(csv.reader(text, delimiter=separator, skipinitialspace=True))
    top = next(n for n, row in enumerate(rows) if {"id", "name"} <= set(map(key, row)))
    headings = rows[top]
    names = list(map(key, headings)).index("name")
    for heading, cell in cells.items():
        if key(heading) not in map(key, headings):
            headings += [*[""] * (max(map(len, rows)) - len(headings)), heading]
        for row in rows[top + 1 :]:
            row += [""] * (len(headings) - len(row))
            if key(unescaped(row[names])) == key(card.name):
                row[list(map(key, headings)).index(key(heading))] = escaped(cell)
    csv.writer(out := io.StringIO(), delimiter=separator).writerows(rows)
    return out.getvalue().encode("utf-8-sig")


def _replace(folder: Path, name: str, data: bytes, expected: Deck) -> None:
    """Only if the deck then loads as it should."""
    with tempfile.TemporaryDirectory() as scratch:
        for each in (writing.MANIFEST, _CARDS):
            Path(scratch, each).write_bytes(data if each == name else (folder / each).read_bytes())
        found = load_folder(Path(scratch))
    if replace(found, name=expected.name, title=expected.title) != expected:
        raise BadInput(f"That cannot be written in {folder / name}. Edit it there.")
    with whole_file(folder / name) as partial:
        partial.write_bytes(data)


def _stored(folder: Path, upload: bytes) -> str:
    """Upright, no larger than print needs, and without a phone's notes of where it was taken."""
    from companion.base.pictures import open_picture

    if not upload:
        return ""
    picture = open_picture(upload, _PICTURE_SIDE)
    picture.info.clear()
    kind, suffix = ("PNG", "png") if picture.mode == "RGBA" else ("JPEG", "jpg")
    picture.save(data := io.BytesIO(), kind, quality=92)
    name = f"pictures/{hashlib.sha256(data.getvalue()).hexdigest()[:12]}.{suffix}"
    (folder / name).parent.mkdir(exist_ok=True)
    with whole_file(folder / name) as partial:
        partial.write_bytes(data.getvalue())
    return name
