"""Keeps a figure that was given or checked in play. It needs neither OCR nor OpenCV."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from companion.base.errors import BadInput, CompanionError
from companion.base.messages import Words, did_you_mean, msg, sentences
from companion.decks.committing import CARDS, CHECK_THE_DISK, locked
from companion.decks.editing import cards_with
from companion.decks.folder import load_folder
from companion.decks.model import Card, Cell, Deck, Rival, spelling_of
from companion.decks.sheet import read_cards
from companion.decks.unchecked import unchecked_file
from companion.decks.writing import write

Rivals = tuple[Rival, ...] | None


def keep_figure(
    folder: Path, card_name: str, label: str, value: Cell, rivals: Rivals = None
) -> None:
    """Changes one cell of cards.csv, or raises a CompanionError. It is checked, given no `rivals`.

    None says that the card has no value in that category. Unless the figure was unread, the deck
    as it was becomes an earlier edition.
    """
    with _changing(folder):
        _keep(folder, card_name, label, value, rivals)


def keep_checks(folder: Path, figures: Mapping[tuple[str, str], tuple[Cell, Rivals]]) -> None:
    """Makes figures checked or, with rivals, unchecked again, if they are still as given."""
    with _changing(folder):
        deck = load_folder(folder)
        held = {(c.name, label): c.cell(label) for c in deck.cards for label in c.values}
        same = {at: rivals for at, (cell, rivals) in figures.items() if (at, cell) in held.items()}
        if (marked := deck.with_rivals(same)) != deck:
            write(folder, unchecked_file(marked))


@contextmanager
def _changing(folder: Path) -> Iterator[None]:
    try:
        with locked(folder):
            yield
    except OSError as error:
        fault = msg("Cannot keep the figure in {path}: {cause}.", path=folder, cause=error.strerror)
        raise CompanionError(sentences(fault, CHECK_THE_DISK)) from error


def _keep(folder: Path, card_name: str, label: str, value: Cell, rivals: Rivals) -> None:
    deck, path = load_folder(folder), folder / CARDS
    no_card = msg("The deck has no card {name}.", name=repr(card_name))
    no_category = msg("The deck has no category {name}.", name=repr(label))
    card_name = _one_of([card.name for card in deck.cards], card_name, no_card)
    label = _one_of([category.label for category in deck.categories], label, no_category)
    expected = replace(deck, cards=_expected(deck, card_name, label, value))
    if (expected := expected.with_rivals({(card_name, label): rivals})) == deck:
        return
    was_known = label not in deck.card(card_name).unread
    for cell in _spellings(value, read_cards(path).separator):
        with suppress(BadInput):
            files = cards_with(folder, {(card_name, label): cell}) | unchecked_file(expected)
            write(folder, files, new_edition=was_known, expected=expected)
            return
    fault = msg(
        "{value} cannot be written as {card}'s {label} in {path}. Edit it there.",
        value=str(value),
        card=card_name,
        label=label,
        path=path,
    )
    raise BadInput(fault)


def _one_of(names: list[str], name: str, fault: Words) -> str:
    if found := spelling_of(name, names):
        return found
    raise BadInput(sentences(fault, did_you_mean(name, names)))


def _expected(deck: Deck, card_name: str, label: str, value: Cell) -> tuple[Card, ...]:
    if not isinstance(value, str):
        return deck.with_figures({(card_name, label): value}).cards
    card = deck.card(card_name)
    unread = tuple(each for each in card.values if each in (*card.unread, label))
    mended = replace(card, values={**card.values, label: None}, unread=unread)
    return tuple(mended if each is card else each for each in deck.cards)


def _spellings(value: Cell, separator: str) -> list[str]:
    """Ways to write it: with either decimal mark, and a last zero to tell 1.234 from 1234."""
    if value is None or isinstance(value, str):
        return [value or ""]
    plain = f"{Decimal(str(value)).normalize():f}"
    points = [plain, f"{plain}0"] if "." in plain else [plain]
    commas = [each.replace(".", ",") for each in points]
    return commas + points if separator == ";" else points + commas
