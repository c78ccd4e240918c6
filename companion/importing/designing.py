"""Changing how a deck looks. Its figures, codes and everything else in its files stay."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path

import tomlkit

from companion.base.errors import BadInput
from companion.base.messages import IN_ENGLISH, Wording, msg, plural
from companion.base.text import clean
from companion.decks.colours import colour_named
from companion.decks.committing import CARDS
from companion.decks.design import Design
from companion.decks.editing import as_file, cards_with, manifest_in
from companion.decks.folder import load_folder
from companion.decks.library import is_shipped
from companion.decks.manifest import checked_design
from companion.decks.model import Card, Deck
from companion.decks.sheet import escaped
from companion.decks.writing import write
from companion.importing import plain_pictures, shelving
from companion.importing.identity import Register

CHOICES = ("style", "size", "colour", "back", "back_colour", "line", "crop")
LONGEST_LINE = 80


def redesigned(deck: Deck, choices: Mapping[str, object], set_colours: Mapping[str, str]) -> Deck:
    """The deck with some `CHOICES` made, and new colours for the sets of these names."""
    chosen = checked_design(msg("The design"), choices)
    design = replace(deck.design, **{name: getattr(chosen, name) for name in choices})
    if design.line != deck.design.line:
        shelving.checked_length(design.line, LONGEST_LINE, msg("The line of text"))
    colours = {name: colour_named(each, msg("The colour")) for name, each in set_colours.items()}
    sets = tuple(replace(each, colour=colours.get(each.name, each.colour)) for each in deck.sets)
    return replace(deck, design=design, sets=sets)


def save_design(
    folder: Path,
    choices: Mapping[str, object],
    set_colours: Mapping[str, str],
    word: Wording = IN_ENGLISH,
) -> Path:
    """Saves a design, and gives its folder. A shipped deck is copied, and `word` names the copy."""
    if is_shipped(folder):
        return _own_copy(folder, redesigned(load_folder(folder), choices, set_colours), word)
    with shelving.changing(folder):
        deck = redesigned(load_folder(folder), choices, set_colours)
        _write(folder, deck, as_file(with_design(manifest_in(folder), deck)))
    return folder


def set_back_picture(folder: Path, picture: bytes) -> None:
    """Puts a picture on the back. With no bytes, the back has its pattern again."""
    name, files = _as_files(picture)
    with shelving.changing(folder):
        deck = load_folder(folder)
        deck = replace(deck, design=replace(deck.design, back_picture=name))
        _write(folder, deck, files | as_file(with_design(manifest_in(folder), deck)))


def set_picture(folder: Path, card_id: str, picture: bytes | None, credit: str = "") -> None:
    """Gives a card a picture. None keeps its own, and no bytes take that off. No file is lost."""
    credit = shelving.checked_length(clean(credit), LONGEST_LINE, msg("A picture's credit"))
    name, files = _as_files(picture)
    with shelving.changing(folder):
        deck = load_folder(folder)
        if deck.by_picture:
            fault = msg("The camera knows this pack by its photos. Use Correct or add cards.")
            raise BadInput(fault)
        card = card_with_id(deck, card_id)
        name = card.picture if picture is None else name
        mended = replace(card, picture=name, picture_credit=credit)
        deck = replace(deck, cards=tuple(mended if c is card else c for c in deck.cards))
        _write(folder, deck, files | with_pictures(folder, [mended]))


def with_pictures(folder: Path, cards: list[Card]) -> dict[str, bytes]:
    """The folder's sheet, with these cards' pictures and credits."""
    cells = {(card.name, "picture"): escaped(card.picture) for card in cards}
    cells |= {(card.name, "picture_credit"): escaped(card.picture_credit) for card in cards}
    return cards_with(folder, cells) if cards else {}


def with_design(manifest: tomlkit.TOMLDocument, deck: Deck) -> tomlkit.TOMLDocument:
    table, usual = manifest.setdefault("design", tomlkit.table()), asdict(Design())
    for name, value in asdict(deck.design).items():
        if value != usual[name] or name in table:
            table[name] = value
    for entry, each in zip(manifest.get("sets", ()), deck.sets, strict=True):
        if each.colour:
            entry["colour"] = each.colour
    return manifest


def card_with_id(deck: Deck, card_id: str) -> Card:
    if not (card := next((card for card in deck.cards if card.id == card_id), None)):
        raise BadInput(msg("That card is no longer in the deck. Reload the page."))
    return card


def _own_copy(folder: Path, deck: Deck, word: Wording) -> Path:
    """A deck of the user's own, with a code of its own, so that the two are never confused."""
    try:
        with Register.locked() as register:
            title = shelving.free_title(
                word(msg("My {deck}", deck=deck.title))[: shelving.LONGEST_TITLE]
            )
            target, code = shelving.free_folder(shelving.name_for(title)), register.new_code(deck)
            manifest = with_design(manifest_in(folder), deck)
            manifest.update(name=target.name, title=title, code=code)
            found = filter(Path.is_file, folder.rglob("*"))
            files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}
            write(target, files | as_file(manifest), expected=replace(deck, code=code))
            register.record(code, target / CARDS, target)
            return target
    except OSError as error:
        raise BadInput(msg("Cannot copy the deck: {cause}.", cause=error.strerror)) from error


def _write(folder: Path, deck: Deck, files: Mapping[str, bytes]) -> None:
    write(folder, {**plain_pictures.cleaned_copies(folder), **files}, expected=deck)


def _as_files(upload: bytes | None) -> tuple[str, dict[str, bytes]]:
    from companion.base.pictures import pages_of

    if not upload:
        return "", {}
    may_have_pages = upload.startswith((b"%PDF", b"II", b"MM"))  # a PDF or a TIFF
    if may_have_pages and (pages := len(pages_of(upload))) > 1:
        fault = plural(
            "That file has {count} page. Choose one picture.",
            "That file has {count} pages. Choose one picture.",
            pages,
        )
        raise BadInput(fault)
    name, data = plain_pictures.as_deck_file(upload)
    return name, {name: data}
