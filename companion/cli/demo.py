"""companion demo: a staged game, refereed from its video and sound alone."""

import shutil
import tempfile
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from companion.base import paths
from companion.base.errors import BadInput, CompanionError
from companion.base.heap import share_one_heap
from companion.base.messages import Words, listed, msg, plural, sentences
from companion.cli.output import printer
from companion.decks.folder import load_folder
from companion.decks.model import Deck
from companion.demo import guess, hissteria, trumps
from companion.demo.agreeing import agree_when_asked
from companion.demo.learning_a_pack import learn, photograph, unlearnt
from companion.demo.made_up_packs import MadeUpPack, made_up_pack
from companion.demo.video import cut_out, write_video
from companion.demo.voices import write_track
from companion.games import events as ev
from companion.games.catalogue import SPECS, games_for
from companion.games.game import card_count
from companion.host.devices import Devices
from companion.host.host import Host
from companion.host.modes import Mode
from companion.printing.cards import print_cards
from companion.referee.announcements import Announcement, Audience
from companion.storage.journal import Journal

_PACK_SIZE, _PACK_SECONDS = 15, 40
_STAGINGS = {"classic": trumps, "trump": trumps, "guess": guess, "hissteria": hissteria}


def demo(args: Namespace) -> None:
    tell = args.terminal.tell
    pack = made_up_pack(count=_PACK_SIZE) if args.pack else None
    if pack and SPECS[args.game] not in (games := games_for(unlearnt(pack))):
        names = listed([spec.name for spec in games], "or")
        raise BadInput(
            msg("The made-up pack has no clues or sets. Give --game {names}.", names=names)
        )
    setup, perform = _STAGINGS[args.game].staging(args.game, args.layout)
    announced: list[Announcement] = []
    with tempfile.TemporaryDirectory(prefix="companion-demo-") as scratch:
        folder = args.keep or Path(scratch)
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            why = {"folder": folder, "cause": error.strerror}
            raise BadInput(msg("Cannot make {folder}: {cause}. Choose another.", **why)) from error
        video, sound, learnt_in = folder / "camera.avi", folder / "players.wav", None
        if pack:
            setup = replace(setup, seconds=_PACK_SECONDS)
            deck = _learnt(pack, folder, learnt_in := Path(scratch, "pack"), tell)
            if args.keep:
                shutil.copytree(learnt_in, folder / "pack", dirs_exist_ok=True)
            tell(msg("Filming the cards and recording the players..."))
            # They go by what is printed, so a misread figure would show as a wrong verdict.
            show = perform(unlearnt(pack), setup, {c.name: c.picture for c in pack.cards})
        else:
            deck = load_folder(shipped := paths.shipped("decks") / "snakes")
            tell(msg("Printing the deck, filming the cards and recording the players..."))
            print_cards(
                deck, pdf := folder / "cards.pdf", backs=False, folder=shipped, word=args.word
            )
            show = perform(deck, setup, cut_out(pdf, deck))
        write_video(video, show.appearances, min(show.now, show.appearances[-1].end + 1))
        write_track(sound, show.lines, show.now)

        share_one_heap()
        devices = Devices(
            str(video), str(sound), str(folder / "referee.wav"), language=args.language
        )
        with (
            closing(Journal(Path(scratch, "journal.sqlite3"))) as journal,  # not among real games
            Host(journal, devices, tell, Mode.UNATTENDED) as host,
        ):
            audiences: list[Audience] = [
                printer(args),
                announced.extend,
                partial(agree_when_asked, host),
            ]
            host.on_game.append(lambda table: table.audiences.extend(audiences))
            host.start(deck, replace(setup, language=args.language), learnt_in)
            host.run()

    verdicts = [each.event.outcome for each in announced if isinstance(each.event, ev.Verdict)]
    if host.playing or not verdicts or verdicts != show.outcomes[: len(verdicts)]:
        raise CompanionError(
            msg(
                "The referee lost track of the staged game. Run the demo with --keep FOLDER "
                "to look at its video and sound."
            )
        )
    kept = msg("To see and hear it, add --keep FOLDER.")
    if args.keep:
        kept = msg("The files are in {folder}.", folder=folder)
    right = plural(
        "All {count} verdicts match the cards that were played.",
        "All {count} verdicts match the cards that were played.",
        len(verdicts),
    )
    tell(sentences(right, kept))


def _learnt(pack: MadeUpPack, photos_in: Path, folder: Path, tell: Callable[[Words], None]) -> Deck:
    title = pack.title
    tell(
        msg("Photographing {title}, a made-up pack with no codes, and learning it...", title=title)
    )
    deck = learn(photos := photograph(pack, photos_in), title, folder)
    unread = sum(len(card.unread) for card in deck.cards)
    found = {
        "taken": plural("{count} photo", "{count} photos", len(photos)),
        "cards": card_count(len(deck.cards)),
        "labels": listed(category.label for category in deck.categories),
        "unread": plural("{count} figure", "{count} figures", unread),
    }
    tell(msg("{taken} gave {cards}, with {labels}; {unread} unread.", **found))
    return deck
