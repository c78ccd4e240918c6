"""Commands and flags. Each command names the function that runs it, so that it loads only then."""

import argparse
import math
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from companion.decks.unlisted import SNAKE_PACK
from companion.games.catalogue import GAMES
from companion.games.setup import LONGEST_WAIT
from companion.text import clean


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="companion",
        description="An offline referee for printed trump-card games. "
        "With no command, it asks what you want to play.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('companion')}")
    commands = parser.add_subparsers(metavar="COMMAND")

    def command(
        group: "argparse._SubParsersAction[argparse.ArgumentParser]",
        name: str,
        run: str,
        about: str,
    ) -> argparse.ArgumentParser:
        added = group.add_parser(name, help=about, description=f"{about[0].upper()}{about[1:]}.")
        added.set_defaults(run=run)
        return added

    play = command(commands, "play", "play:play", "referee a game")
    _add_setup(play)
    _add_session(play)
    parser.set_defaults(**vars(play.parse_args([])))
    _add_session(command(commands, "resume", "play:resume", "carry on the latest unfinished game"))

    demo = command(
        commands, "demo", "demo:demo", "watch a game played from made-up video and speech"
    )
    demo.add_argument("--game", choices=GAMES, default="classic")
    demo.add_argument("--layout", choices=("held", "overhead"), default="held")
    demo.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the PDF, video and sound")
    _add_json(demo)

    decks = command(
        commands, "deck", "decks:list_decks", "list, show, check, print, import or export decks"
    )
    decks.set_defaults(json=False)
    deck = decks.add_subparsers(metavar="ACTION")
    _add_json(command(deck, "list", "decks:list_decks", "list the decks"))
    show = command(deck, "show", "decks:show", "show a deck's categories and cards")
    _add_json(show)
    check = command(deck, "check", "decks:check", "check a deck for mistakes")
    printing = command(deck, "print", "decks:print_deck", "write a PDF of cards to cut out")
    printing.add_argument("--out", type=Path, required=True, metavar="FILE.pdf")
    printing.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4")
    printing.add_argument("--stickers", action="store_true", help="labels for a bought pack")
    printing.add_argument("--no-backs", action="store_true", help="for printing on one side")
    _add_import(command(deck, "import", "importing:import_deck", "make a deck from a spreadsheet"))
    export = command(deck, "export", "importing:export_deck", "write a deck as a sheet to edit")
    template = command(deck, "template", "importing:template", "write a starter sheet")
    for each in (export, template):
        each.add_argument("--out", type=Path, required=True, metavar="FILE.xlsx|FILE.csv")
    for each in (show, check, printing, export):
        each.add_argument("deck", metavar="DECK", help="a deck's name, or the path of its folder")

    models = command(commands, "models", "models:list_models", "list or install speech models")
    model = models.add_subparsers(metavar="ACTION")
    command(model, "list", "models:list_models", "list the models, and which are installed")
    get = command(model, "get", "models:get", "download and install a model")
    get.add_argument("name", nargs="?", default="vosk-en", metavar="NAME", help="default: vosk-en")

    scan = command(commands, "scan", "senses:scan", "read the QR codes in pictures")
    scan.add_argument("files", nargs="+", metavar="IMAGE")
    _add_json(scan)

    hear = command(commands, "hear", "senses:hear", "say what live play would hear in recordings")
    hear.add_argument("files", nargs="+", metavar="AUDIO")
    hear.add_argument("--deck", required=True)
    hear.add_argument("--expect", choices=("category", "card"), default="category")
    _add_engine(hear)
    _add_json(hear)
    return parser


def _add_import(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="CSV, TSV, text, XLSX or JSON")
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="default: among your decks")
    parser.add_argument("--yes", action="store_true", help="ask nothing")
    group = parser.add_argument_group("corrections (a column is given by heading or number)")
    for flag, about in (
        ("--lowest", "its lowest value wins"),
        ("--highest", "its highest value wins"),
        ("--ignore", "leave it out"),
        ("--clue", "it is a clue, not a category"),
    ):
        group.add_argument(flag, action="append", default=[], metavar="COLUMN", help=about)
    group.add_argument("--name-column", metavar="COLUMN")
    group.add_argument("--set-column", metavar="COLUMN")
    group.add_argument("--headings", type=names, default=(), metavar="A,B,C", help="one a column")
    group.add_argument("--details", type=Path, metavar="FILE", help="a table of units and winners")
    group.add_argument("--cards-in", choices=("rows", "columns"))
    group.add_argument("--decimal", choices=("point", "comma"))
    group.add_argument("--sheet", metavar="NAME", help="of a workbook")


def _add_setup(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the game")
    group.add_argument("--game", type=str.lower, choices=GAMES)
    group.add_argument("--deck", help="a deck's name or folder, or none for a bought pack")
    group.add_argument(
        "--categories", type=names, metavar="A,B:low", help=f"of a bought pack, or {SNAKE_PACK}"
    )
    group.add_argument("--cards", type=_positive, metavar="N", help="in a bought pack; default 30")
    group.add_argument("--players", type=names, metavar="A,B,C", help="in clockwise order")
    group.add_argument("--dealer", metavar="NAME", help="default: the last player")
    group.add_argument(
        "--minutes", type=duration(60), dest="seconds", metavar="N", help="time limit"
    )
    group.add_argument(
        "--turn-seconds",
        "--clue-seconds",
        type=duration(1),
        metavar="N",
        help="after this long the turn passes left, or the next clue is read",
    )
    group.add_argument("--open", action="store_true", help="classic, trump: name top cards first")
    group.add_argument("--reader", choices=("players", "companion"), help="guess: who draws cards")
    group.add_argument("--rounds", type=_positive, metavar="N", help="guess: stop after N cards")
    group.add_argument("--seed", type=_positive, metavar="N", help="guess: fix Companion's shuffle")
    group.add_argument(
        "--teams", type=names, metavar="A+C,B+D", help="hissteria; default: alternate seats"
    )
    group.add_argument("--honour", action="store_true", help="hissteria: no hands are shown")


def _add_session(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("devices (found by themselves, unless there is a --script)")
    group.add_argument("--camera", metavar="DEVICE|VIDEO_FILE|none", help="a number, a path, or pi")
    group.add_argument("--mic", metavar="DEVICE|AUDIO_FILE|none", help="a number or part of a name")
    group.add_argument("--speaker", metavar="DEVICE|WAV_FILE|none", help="likewise")
    group.add_argument(
        "--layout",
        choices=("auto", "held", "overhead"),
        default="auto",
        help="whether cards are held up to the camera or laid under it",
    )
    group.add_argument("--voice", choices=("auto", "piper", "pyttsx3", "espeak"), default="auto")
    _add_engine(parser)
    parser.add_argument("--script", metavar="FILE", help="read lines from a file, or - for stdin")
    _add_json(parser)


def _add_engine(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("hearing")
    group.add_argument("--engine", choices=("auto", "vosk", "sphinx"), default="auto")
    group.add_argument("--vosk-model", type=Path, metavar="FOLDER", help="an unpacked Vosk model")


def _add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, one object a line")


def names(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(clean, text.replace(";", ",").split(","))))


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0.")
    return int(text)


def duration(unit_seconds: int) -> Callable[[str], float]:
    """Reads a number of minutes or seconds, and gives seconds."""

    def seconds(text: str) -> float:
        try:
            value = round(float(text.replace(",", ".")) * unit_seconds, 3)
        except ValueError:
            value = math.nan
        if not 1 <= value <= LONGEST_WAIT:
            raise argparse.ArgumentTypeError(
                f"{text!r} is not a number that makes between one second and a day. "
                "Leave it out for no limit."
            )
        return value

    return seconds
