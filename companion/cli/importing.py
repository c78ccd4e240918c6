"""companion deck import, export and template."""

import sys
from argparse import Namespace
from dataclasses import fields

from companion.base import paths
from companion.base.errors import BadInput
from companion.base.text import counted, key, listed
from companion.cli.arguments import names
from companion.cli.output import wrapped
from companion.cli.wizard import ask, pick
from companion.decks.library import find_deck
from companion.decks.model import written
from companion.importing.export import STARTER, export
from companion.importing.saving import save
from companion.importing.understanding import Corrections, Understood, understand

_CHOICES = {
    "yes": "save it",
    "lowest": "make the lowest value win in some categories",
    "highest": "make the highest value win",
    "names": "the names are in another column",
    "ignore": "leave some columns out",
    "stop": "save nothing",
}


def import_deck(args: Namespace) -> None:
    corrections = Corrections(**{f.name: getattr(args, f.name) for f in fields(Corrections)})
    understood = understand(args.file, corrections)
    _report(understood)
    while (
        sys.stdin.isatty()
        and not args.yes
        and (choice := pick("Is that right?", _CHOICES)) != "yes"
    ):
        if choice == "stop":
            return
        attempt = _corrected(corrections, choice)
        try:
            understood, corrections = understand(args.file, attempt), attempt
            _report(understood)
        except BadInput as error:
            print(error)
    name = "-".join(key(args.file.stem).split()).strip(".") or "deck"
    folder, notes = args.out or paths.home() / "decks" / name, list[str]()
    deck = save(understood.deck, args.file, folder, notes)
    for note in (*notes, f"Saved in {folder}."):
        print(wrapped(note, 2))
    print(f"Next: companion deck print {args.out or deck.name} --out cards.pdf")


def _corrected(corrections: Corrections, choice: str) -> Corrections:
    columns = list(ask("Which columns? Headings or numbers, with commas", "", names))
    attempt = Corrections(**vars(corrections))
    if choice == "names":
        attempt.name_column = next(iter(columns), None)
    else:
        for each in ("lowest", "highest", "ignore"):
            kept = [
                column for column in getattr(attempt, each) if key(column) not in map(key, columns)
            ]
            setattr(attempt, each, kept + columns * (each == choice))
    return attempt


def _report(understood: Understood) -> None:
    deck, first = understood.deck, understood.deck.cards[0]
    examples = ", ".join(card.name for card in deck.cards[:3])
    lines = [
        f"{counted(len(deck.cards), 'card')}, named by {understood.name_column}: {examples}, ..."
    ]
    for category in deck.categories:
        unit = f" ({category.unit})" if category.unit else ""
        way = "lowest" if category.wins == "low" else "highest"
        lines.append(
            f"  {category.label}{unit}: {way} wins, because {understood.reasons[category.label]}. "
            f"{first.name} has {written(category, first.values[category.label])}."
        )
    if deck.clues:
        lines.append(f"Clues: {listed(deck.clues)}.")
    if deck.sets:
        lines.append(f"Sets: {listed([f'{s.name} ({s.points:g} points)' for s in deck.sets])}.")
    for line in (*lines, *understood.notes):
        print(wrapped(line, 4))


def export_deck(args: Namespace) -> None:
    export(find_deck(args.deck), args.out)
    print(f"Wrote {args.out}. Edit it, then: companion deck import {args.out}")


def template(args: Namespace) -> None:
    export(STARTER, args.out)
    print(f"Wrote {args.out}. Put in your own cards, then: companion deck import {args.out}")
