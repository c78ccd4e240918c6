"""companion deck ..."""

import json
import shlex
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table

from companion.base.errors import BadInput
from companion.base.messages import Wording, Words, digits, msg, plural, sentences
from companion.cli.terminal import Terminal
from companion.decks.check import unchecked_note, warnings
from companion.decks.directions import winner
from companion.decks.folder import load_folder
from companion.decks.fronts import BASES, Front
from companion.decks.library import (
    argument_for,
    deck_folders,
    find_deck,
    find_folder,
    shelf_warnings,
)
from companion.decks.model import CardSet, Deck
from companion.games.game import card_count


def list_decks(args: Namespace) -> None:
    for name, folder in deck_folders().items():
        entry: dict[str, Any] = {"name": name, "folder": str(folder)}
        quoted = shlex.quote(given := argument_for(folder))
        try:
            deck = load_folder(folder)
            entry |= {"title": deck.title, "cards": len(deck.cards)}
            about = sentences(deck.title, card_count(len(deck.cards)), between=", ")
        except BadInput as error:
            entry["error"] = args.word(error)
            about = msg("cannot be played; see: companion deck check {deck}", deck=quoted)
        if given != name:
            about = sentences(about, msg("(from here, give {deck})", deck=quoted))
        print(json.dumps(entry) if args.json else f"{name:12} {args.word(about)}")


def show(args: Namespace) -> None:
    deck = find_deck(args.deck)
    if args.json:
        cards = [
            {**asdict(card), "code": deck.payload(card), "picture": card.picture or None}
            for card in deck.cards
        ]
        print(json.dumps({**deck.snapshot(), "cards": cards}))
    else:
        _show_as_text(deck, args.word)


def with_points(card_set: CardSet) -> Words:
    name, points = card_set.name, card_set.points
    exact = digits(points, "g")
    return plural(
        "{name} ({count} point)", "{name} ({count} points)", points, count=exact, name=name
    )


def _show_as_text(deck: Deck, word: Wording) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(f"{deck.title} ({deck.name}), {word(card_count(len(deck.cards)))}", style="bold")
    for category in deck.categories:
        also = (msg('also "{name}"', name=name) for name in category.other_names)
        notes = sentences(winner(category.wins), BASES.get(category.basis), *also, between=", ")
        console.print(f"  {category.label}: {word(notes)}")
    if deck.clues:
        console.print(word(msg("Clues: {clues}", clues=", ".join(deck.clues))))
    if sets := sentences(*map(with_points, deck.sets), between=", "):
        console.print(word(msg("Sets: {sets}", sets=sets)))
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    table.add_column(word(msg("Card")), overflow="fold")
    for category in deck.categories:
        table.add_column(category.label, justify="right", overflow="fold")
    for card in deck.cards:
        marks = dict.fromkeys(card.unchecked, "*") | dict.fromkeys(card.unverified, "†")
        front, marks = Front(deck, card), marks | dict.fromkeys(card.unread, "")
        figures = (front.figure(each) + marks.get(each.label, "") for each in deck.categories)
        table.add_row(card.name, *figures)
    console.print(table)
    if any(card.unread for card in deck.cards):
        console.print(word(msg("? not read yet; - no value")))
    if note := unchecked_note(deck):
        console.print("*", word(note))
    if any(card.unverified for card in deck.cards):
        console.print("†", word(BASES["unverified"]))
    for paragraph in filter(None, (deck.notice, *deck.credits)):
        console.print(paragraph)


def warn(terminal: Terminal, found: Iterable[Words]) -> None:
    for warning in found:
        terminal.show(msg("Warning: {warning}", warning=warning), indent=2)


def check(args: Namespace) -> None:
    from companion.hearing.confusions import hearing_warnings
    from companion.importing import plain_pictures

    folder = find_folder(args.deck)
    deck = load_folder(folder)
    found = [*warnings(deck), *shelf_warnings(deck, folder), *hearing_warnings(deck)]
    found += plain_pictures.warnings(folder)
    warn(args.terminal, found)
    if note := unchecked_note(deck):
        args.terminal.show(note, indent=2)
    verdict = plural(
        "{deck} can be played: {cards}, {count} warning.",
        "{deck} can be played: {cards}, {count} warnings.",
        len(found),
        deck=deck.name,
        cards=card_count(len(deck.cards)),
    )
    args.terminal.show(verdict)
