"""companion demo: a staged game, refereed from its video and sound alone."""

import shutil
import tempfile
from argparse import Namespace
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from companion.base import paths
from companion.base.errors import BadInput, CompanionError
from companion.base.heap import share_one_heap
from companion.base.messages import listed, msg, plural, sentences
from companion.cli.output import printer
from companion.decks.folder import load_folder
from companion.decks.updates import new_pack
from companion.demo import guess, hissteria, trumps
from companion.demo.agreeing import agree_when_asked
from companion.demo.made_up_packs import made_up_pack
from companion.demo.new_pack import as_printed, read_out_when_asked
from companion.demo.video import cut_out, write_video
from companion.demo.voices import write_track
from companion.games import events as ev
from companion.games.catalogue import games_for
from companion.host.devices import Devices
from companion.host.host import Host
from companion.host.modes import Mode
from companion.learning.in_play.hosting import learner_for
from companion.printing.cards import print_cards
from companion.referee.announcements import Announcement, Audience
from companion.storage.journal import Journal

_PACK_SIZE, _PACK_SECONDS = 15, 50
_FOR_SMALL_PRINT = 2560, 1440  # a card that lies on the table is a quarter of the picture
_STAGINGS = {"classic": trumps, "trump": trumps, "guess": guess, "hissteria": hissteria}


def demo(args: Namespace) -> None:
    tell = args.terminal.tell
    pack = made_up_pack(count=_PACK_SIZE) if args.pack else None
    if pack and args.game not in (games := [spec.name for spec in games_for(new_pack())]):
        names = listed(games, "or")
        raise BadInput(
            msg("A new pack is learnt by playing trumps. Give --game {names}.", names=names)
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
        video, sound, size = folder / "camera.avi", folder / "players.wav", (1280, 720)
        if pack:
            setup, deck = replace(setup, seconds=_PACK_SECONDS), new_pack(_PACK_SIZE, args.word)
            size = _FOR_SMALL_PRINT if args.layout == "overhead" else size
            tell(msg("Filming a made-up pack that the referee has never seen..."))
            # They go by what is printed, so a misread figure would show as a wrong verdict.
            show = perform(as_printed(pack), setup, {c.name: c.picture for c in pack.cards})
        else:
            deck = load_folder(shipped := paths.shipped("decks") / "snakes")
            tell(msg("Printing the deck, filming the cards and recording the players..."))
            print_cards(
                deck, pdf := folder / "cards.pdf", backs=False, folder=shipped, word=args.word
            )
            show = perform(deck, setup, cut_out(pdf, deck))
        write_video(video, show.appearances, min(show.now, show.appearances[-1].end + 1), size)
        write_track(sound, show.lines, show.now)

        share_one_heap()
        devices = Devices(
            str(video), str(sound), str(folder / "referee.wav"), language=args.language
        )
        apart = partial(learner_for, apart=Path(scratch))
        with (
            closing(Journal(Path(scratch, "journal.sqlite3"))) as journal,  # not among real games
            Host(journal, devices, tell, Mode.UNATTENDED, learner_for=apart) as host,
        ):
            audiences: list[Audience] = [
                printer(args),
                announced.extend,
                partial(agree_when_asked, host),
                partial(read_out_when_asked, host, show),
            ]
            host.on_game.append(lambda table: table.audiences.extend(audiences))
            host.start(deck, replace(setup, language=args.language))
            host.notices.append(tell)
            host.run()
            if (
                args.keep
                and (learnt := journal.deck_folder(host.table.game_id if host.table else 0))
                and pack
            ):
                shutil.copytree(learnt, folder / "pack", dirs_exist_ok=True)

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
