"""The packs that bare `companion` can offer besides: a new one, a learnt one, and the last."""

import os
import shlex
import subprocess
import sys
from argparse import Namespace
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from companion.base.errors import BadInput, CompanionError
from companion.base.messages import Words, listed, listed_up_to, msg
from companion.decks.committing import holds_a_deck
from companion.decks.folder import load_folder
from companion.decks.library import argument_for, deck_folders
from companion.decks.manifest import read_manifest
from companion.decks.unlisted import headings_of
from companion.games.catalogue import SPECS, every_option
from companion.games.choices import Choices
from companion.importing.shelving import free_title
from companion.learning.lesson_state import free_folder
from companion.storage.archive import Archive
from companion.storage.journal import default_path
from companion.storage.schema import SavedGame


def learnt_decks() -> dict[str, str]:
    """The titles of the learnt decks, by name."""
    found = {}
    for folder in deck_folders().values():
        with suppress(BadInput):
            if (deck := read_manifest(folder / "deck.toml")).by_picture:
                found[argument_for(folder)] = deck.title
    return found


@dataclass(frozen=True)
class LastGame:
    """The game played last, offered again."""

    game: SavedGame
    deck: str  # as --deck takes it

    @classmethod
    def find(cls) -> "LastGame | None":
        """The game played last. None if there is none, or it or its deck cannot be read."""
        with suppress(CompanionError):
            archive = Archive(default_path())
            if last := archive.last_played():
                game = archive.saved(last.id)
                if len((staying := game.setup.without(archive.leavers(last.id))).players) > 1:
                    game = replace(game, setup=staying)
                if game.deck.unlisted:
                    return cls(game, "none")
                if folder := archive.deck_folder(game.id):
                    load_folder(folder)
                    return cls(game, str(folder.absolute()))
        return None

    def offers(self, args: Namespace) -> dict[str, Words]:
        deck, setup = self.game.deck, self.game.setup
        labels = listed_up_to(3, [each.label for each in deck.categories])
        title = f"{deck.title} ({args.word(labels)})" if deck.unlisted else deck.title
        offers: dict[str, Words] = {"last": msg("The last pack again: {title}", title=title)}
        if setup.game in SPECS and not (args.game or args.players):
            game, players = SPECS[setup.game].title, listed(setup.players)
            offers["again"] = msg("Play again: {game} for {players}", game=game, players=players)
        return offers

    def choose_its_pack(self, args: Namespace) -> None:
        args.deck, deck = self.deck, self.game.deck
        if deck.unlisted:
            args.categories = args.categories or headings_of(deck)
            args.cards = args.cards or len(deck.cards)

    def choose_it_all(self, args: Namespace) -> None:
        """Sets it up again, with the deal passed left. A flag's own word is not overruled."""
        self.choose_its_pack(args)
        setup = self.game.setup
        before = {name: getattr(setup, name) for name in ("game", "players", "teams", "seconds")}
        before |= {"turn_seconds": setup.turn_seconds, "dealer": setup.seats_after(setup.dealer)[0]}
        before |= {each.flag: setup.option(name) for name, each in every_option().items()}
        before |= {"computer": list(setup.computers), "level": Choices.as_in(setup).level}
        for flag, value in before.items():
            setattr(args, flag, getattr(args, flag, None) or value)


def photos_at(answer: str) -> list[str]:
    """One path as it is typed, or several as a terminal writes files that are dropped on it."""
    given = [answer] if answer else []
    if answer and not os.path.exists(os.path.expanduser(answer)):
        with suppress(ValueError):
            given = shlex.split(answer)
    paths = [os.path.abspath(os.path.expanduser(each)) for each in given]
    if not all(map(os.path.exists, paths)):
        raise BadInput(msg("There is no file or folder {answer}. Check the path.", answer=answer))
    return paths


def learn_apart(args: Namespace, title: str, photos: list[str]) -> Path | None:
    """Learns a pack in another process, so OCR is gone before play. None if it is not saved."""
    folder = free_folder(title := free_title(title))
    source = photos or [f"--camera={args.camera if args.camera not in (None, 'none') else 'auto'}"]
    command = ["deck", "learn", *source, f"--out={folder}", f"--title={title}"]
    command.append(f"--language={args.language}")
    sys.stdout.flush()
    # Piped answers are for the questions that follow.
    answers = None if sys.stdin.isatty() else subprocess.DEVNULL
    with subprocess.Popen([sys.executable, "-m", "companion", *command], stdin=answers) as child:
        while child.returncode is None:
            with suppress(KeyboardInterrupt):  # it is for the child, which keeps what it has
                child.wait()
    return folder if holds_a_deck(folder) else None
