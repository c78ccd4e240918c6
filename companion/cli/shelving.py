"""companion deck rename, remove, restore and editions."""

import shlex
from argparse import Namespace

from companion.base.errors import BadInput
from companion.base.messages import msg, plural
from companion.base.text import key
from companion.cli.decks import warn
from companion.cli.terminal import Terminal
from companion.decks.folder import load_folder
from companion.decks.library import (
    argument_for,
    deck_folders,
    find_folder,
    is_own,
    own_and_removed,
    removed_folders,
    removed_titles,
    shelf_warnings,
)
from companion.decks.writing import write
from companion.games.game import card_count
from companion.importing import editions as earlier
from companion.importing import plain_pictures, shelving


def rename(args: Namespace) -> None:
    folder = shelving.rename(find_folder(args.deck), args.name)
    name = shlex.quote(argument_for(folder))
    args.terminal.show(
        msg("Renamed. Its printed cards still work. Play it with: --deck {deck}", deck=name)
    )


def remove(args: Namespace) -> None:
    folder = find_folder(args.deck)
    question = msg("Remove {deck}?", deck=folder.name)
    if is_own(folder) and not args.terminal.confirms(question, already=args.yes):
        return
    name = shlex.quote(shelving.remove(folder).name)
    args.terminal.show(msg("Removed. To bring it back: companion deck restore {deck}", deck=name))


def restore(args: Namespace) -> None:
    removed, on_the_shelf = set(map(key, removed_folders())), set(map(key, deck_folders()))
    if args.deck is None:
        for name, title in (titles := removed_titles()).items():
            args.terminal.show(f"{name:12} {title}")
        how = msg("To bring one back: companion deck restore NAME")
        args.terminal.show(how if titles else msg("No deck is removed."))
    elif args.edition:
        _go_back(args)
    elif key(args.deck) in removed or not (key(args.deck) in on_the_shelf or "/" in args.deck):
        _bring_back(args.terminal, args.deck)
    else:
        fault = msg(
            "That deck has not been removed. To go back to an earlier edition, give --edition N. "
            "They are listed by: companion deck editions {deck}",
            deck=shlex.quote(args.deck),
        )
        raise BadInput(fault)


def editions(args: Namespace) -> None:
    for edition in (found := earlier.editions(find_folder(args.deck))):
        _describe(args.terminal, edition)
    name = shlex.quote(args.deck)
    how = msg("To go back to one: companion deck restore {deck} --edition N", deck=name)
    args.terminal.show(how if found else msg("It has no earlier edition."))


def clean(args: Namespace) -> None:
    for folder in [find_folder(args.deck)] if args.deck else own_and_removed():
        with shelving.changing(folder):
            if files := plain_pictures.cleaned_copies(folder):
                write(folder, files)
        done = plural(
            "{deck}: cleaned {count} picture.",
            "{deck}: cleaned {count} pictures.",
            len(files),
            deck=folder.name,
        )
        args.terminal.show(done)
        for warning in plain_pictures.warnings(folder):
            args.terminal.show(warning, lead="  ", indent=4)


def _bring_back(terminal: Terminal, name: str) -> None:
    folder = shelving.bring_back(shelving.removed_named(name))
    terminal.show(msg("It is back among your decks, as {deck}.", deck=argument_for(folder)))
    try:
        warn(terminal, shelf_warnings(load_folder(folder), folder))
    except BadInput as error:  # it was removed with its mistake, and is back all the same
        warn(terminal, [error.words])


def _go_back(args: Namespace) -> None:
    folder = find_folder(args.deck)
    _describe(args.terminal, edition := earlier.edition_numbered(folder, args.edition))
    if args.terminal.confirms(msg("Go back to it?"), already=args.yes):
        earlier.go_back(folder, edition.number)
        kept = earlier.edition_numbers(folder)[0]
        args.terminal.show(msg("Done. What it replaced is kept as edition {number}.", number=kept))


def _describe(terminal: Terminal, edition: earlier.Edition) -> None:
    cards = card_count(len(edition.deck.cards))
    terminal.show(msg("Edition {number}: {cards}", number=edition.number, cards=cards))
    for change in edition.changes:
        terminal.show(change, lead="  ", indent=4)
