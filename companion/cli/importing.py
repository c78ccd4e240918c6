"""companion deck import, export and template."""

import shlex
import sys
from argparse import Namespace
from dataclasses import fields, replace
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.messages import Words, listed, msg
from companion.base.text import key
from companion.cli.arguments import names
from companion.cli.decks import with_points
from companion.cli.terminal import Terminal
from companion.decks.directions import REASONS, winner
from companion.decks.library import argument_for, find_deck, is_own, own_shelf
from companion.decks.model import spelling_of, written
from companion.decks.sheet import read_bytes
from companion.games.game import card_count
from companion.importing.corrections import Corrections
from companion.importing.export import export, write_sheet
from companion.importing.identity import Register
from companion.importing.reimporting import (
    RivalDeck,
    save_beside,
    save_understood,
    understand_again,
    understand_beside,
)
from companion.importing.sources import old_encoding, ways_to_read
from companion.importing.understanding import Understood

_OVER = {
    "replace": msg("its printed cards still work"),
    "both": msg("the new deck gets codes of its own"),
}
_CHOICES = {
    "yes": msg("save it"),
    "lowest": msg("make the lowest value win in some categories"),
    "highest": msg("make the highest value win"),
    "names": msg("the names are in another column"),
    "ignore": msg("leave some columns out"),
    "stop": msg("save nothing"),
}
_LETTERS = {"letters": msg("some letters or signs are wrong")}


def import_deck(args: Namespace) -> None:
    terminal: Terminal = args.terminal
    corrections = Corrections(**{f.name: getattr(args, f.name) for f in fields(Corrections)})
    made_from_it = Register().folders_made_from(args.file)
    folder = args.out or _usual_folder(args.file, made_from_it)
    asking, twin = sys.stdin.isatty() and not args.yes, None
    if not args.out:
        understood, rival = understand_beside(args.file, corrections, afresh=args.afresh)
        if rival and is_own(rival.folder):
            replacing = _replaces(terminal, understood, rival) if asking else rival.folder == folder
            folder, twin = (rival.folder, None) if replacing else (folder, rival)
    earlier = [] if args.afresh else [folder, *made_from_it]
    understood = understand_again(args.file, corrections, earlier)
    _report(terminal, understood)
    choices = _CHOICES | (_LETTERS if old_encoding(read_bytes(args.file)) else {})
    while asking and (choice := terminal.pick(msg("Is that right?"), choices)) != "yes":
        if choice == "stop":
            return
        attempt = _corrected(terminal, corrections, choice, args.file)
        try:
            understood, corrections = understand_again(args.file, attempt, earlier), attempt
            _report(terminal, understood)
        except BadInput as error:
            terminal.show(error.words)
    notes: list[Words] = []
    if twin and asking:
        deck = save_beside(understood, args.file, notes)
        folder = own_shelf() / deck.name
    else:
        deck = save_understood(understood, args.file, folder, notes)
    if twin and not asking and deck.code != twin.deck.code:
        note = msg(
            "It has new codes. To replace {title} and keep its own, import it with --out {folder}",
            title=twin.deck.title,
            folder=shlex.quote(str(twin.folder)),
        )
        notes.append(note)
    for each in (*notes, msg("Saved in {folder}.", folder=folder)):
        terminal.show(each, indent=2)
    name = shlex.quote(argument_for(folder))
    terminal.show(msg("Next: companion deck print {deck} --out cards.pdf", deck=name))


def _usual_folder(file: Path, made_from_it: list[Path]) -> Path:
    """The file's own deck, even if that has been renamed."""
    usual = own_shelf() / ("-".join(key(file.stem).split()).strip(".") or "deck")
    renamed = (each for each in made_from_it if is_own(each) and each.exists())
    return usual if usual.exists() else next(renamed, usual)


def _replaces(terminal: Terminal, understood: Understood, rival: RivalDeck) -> bool:
    terminal.show(msg("This looks like an edition of {title}.", title=rival.deck.title))
    for change in rival.changes_for(understood.deck):
        terminal.show(change, lead="  ", indent=4)
    return terminal.pick(msg("Replace it, or keep both?"), _OVER) == "replace"


def _corrected(terminal: Terminal, told: Corrections, choice: str, file: Path) -> Corrections:
    if choice in _LETTERS:
        samples = ways_to_read(read_bytes(file))
        picked = terminal.pick(msg("Which is right?"), {key(n): samples[n] for n in samples})
        return replace(told, encoding=spelling_of(picked, samples))
    columns = list(terminal.ask(msg("Which columns? Headings or numbers, with commas"), "", names))
    if choice == "names":
        return replace(told, name_column=next(iter(columns), None))
    attempt = replace(told)
    for each in ("lowest", "highest", "ignore"):
        kept = [column for column in getattr(told, each) if key(column) not in map(key, columns)]
        setattr(attempt, each, kept + columns * (each == choice))
    return attempt


def _report(terminal: Terminal, understood: Understood) -> None:
    deck, first = understood.deck, understood.deck.cards[0]
    summary = msg(
        "{cards}, named by {column}: {examples}, ...",
        cards=card_count(len(deck.cards)),
        column=understood.name_column,
        examples=", ".join(card.name for card in deck.cards[:3]),
    )
    terminal.show(summary, indent=4)
    for category in deck.categories:
        line = msg(
            "{label}: {way}, because {reason}. {card} has {figure}.",
            label=category.label_with_unit,
            way=winner(category.wins),
            reason=REASONS[understood.reasons[category.label]],
            card=first.name,
            figure=written(category, first.values[category.label]),
        )
        terminal.show(line, lead="  ", indent=4)
    if deck.clues:
        terminal.show(msg("Clues: {clues}.", clues=listed(deck.clues)), indent=4)
    if deck.sets:
        terminal.show(msg("Sets: {sets}.", sets=listed(map(with_points, deck.sets))), indent=4)
    for note in understood.notes:
        terminal.show(note, indent=4)


def export_deck(args: Namespace) -> None:
    export(find_deck(args.deck), args.out)
    command = shlex.join(["companion", "deck", "import", str(args.out)])
    args.terminal.show(msg("Wrote {path}. Edit it, then: {run}", path=args.out, run=command))


def template(args: Namespace) -> None:
    write_sheet(args.word.language.data("starter")["rows"], args.out)
    command = shlex.join(["companion", "deck", "import", str(args.out)])
    args.terminal.show(msg("Wrote {path}. Fill it in, then: {run}", path=args.out, run=command))
