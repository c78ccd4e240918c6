"""companion demo: a staged game, refereed from its video and sound alone."""

import importlib
import tempfile
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from companion.base import paths
from companion.base.errors import BadInput, CompanionError
from companion.cli.output import print_json, print_text, tell
from companion.decks.folder import load_folder
from companion.demo.video import cut_out, write_video
from companion.demo.voices import write_track
from companion.games import events as ev
from companion.games.catalogue import SPECS
from companion.host.devices import Devices
from companion.host.host import Host
from companion.host.modes import Mode
from companion.printing.cards import print_cards
from companion.referee.announcements import Announcement
from companion.storage.journal import Journal


def demo(args: Namespace) -> None:
    deck = load_folder(paths.shipped("decks") / "snakes")
    if not (module := SPECS[args.game].demo):
        raise BadInput(f"{SPECS[args.game].title} has no demo. Choose another --game.")
    setup, perform = importlib.import_module(module).staging(args.game, args.layout)
    announced: list[Announcement] = []
    with tempfile.TemporaryDirectory(prefix="companion-demo-") as scratch:
        folder = args.keep or Path(scratch)
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadInput(f"Cannot make {folder}: {error.strerror}. Choose another.") from error
        pdf, video, sound = folder / "cards.pdf", folder / "camera.avi", folder / "players.wav"
        tell("Printing the deck, filming the cards and recording the players...")
        print_cards(deck, pdf, backs=False)
        show = perform(deck, setup, cut_out(pdf, deck))
        write_video(video, show.appearances, min(show.now, show.appearances[-1].end + 1))
        write_track(sound, show.lines, show.now)

        devices = Devices(str(video), str(sound), str(folder / "referee.wav"))
        with (
            closing(Journal(Path(scratch, "journal.sqlite3"))) as journal,  # not among real games
            Host(journal, devices, tell, Mode.UNATTENDED) as host,
        ):
            audiences = [print_json if args.json else print_text, announced.extend]
            host.on_game.append(lambda table: table.audiences.extend(audiences))
            host.start(deck, setup)
            host.run()

    verdicts = [each.event.outcome for each in announced if isinstance(each.event, ev.Verdict)]
    if host.playing or not verdicts or verdicts != show.outcomes[: len(verdicts)]:
        raise CompanionError(
            "The referee lost track of the staged game. Run the demo with --keep FOLDER "
            "to look at its video and sound."
        )
    kept = f"The files are in {folder}." if args.keep else "To see and hear it, add --keep FOLDER."
    tell(f"All {len(verdicts)} verdicts match the cards that were played. {kept}")
