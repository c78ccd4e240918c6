"""Commands and flags. Each command names the function that runs it, so that it loads only then."""

import argparse
import math
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, get_args

from companion.base.language import ENGLISH, Language, find_language, languages
from companion.base.text import clean
from companion.decks.design import Size, Style
from companion.decks.directions import split_headings
from companion.decks.unlisted import SNAKE_PACK
from companion.games.catalogue import SPECS, every_option
from companion.games.setup import LEVELS, LONGEST_WAIT
from companion.storage.settings import SETTINGS


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # too slow to load at every start

        print(f"companion {version('companion')}")
        parser.exit()


def language_among(argv: Sequence[str] | None) -> tuple[Language, list[str]]:
    """Takes out --language, which any command may have, since even the help is worded in it."""
    parser = argparse.ArgumentParser(prog="companion", add_help=False, allow_abbrev=False)
    parser.add_argument("--language", type=str.lower, choices=languages(), default=ENGLISH.code)
    found, rest = parser.parse_known_args(argv)
    return find_language(found.language), rest


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="companion",
        description="An offline referee for printed trump-card games. "
        "With no command, it asks what you want to play.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version")
    commands = parser.add_subparsers(metavar="COMMAND")

    def command(
        group: "argparse._SubParsersAction[argparse.ArgumentParser]",
        name: str,
        run: str,
        about: str,
    ) -> argparse.ArgumentParser:
        added = group.add_parser(name, help=about, description=f"{about[0].upper()}{about[1:]}.")
        added.set_defaults(run=run, uses_settings=False)
        return added

    play = command(commands, "play", "play:play", "referee a game")
    _add_setup(play)
    resume = command(commands, "resume", "play:resume", "carry on the game last played")
    screen = command(commands, "screen", "screen:screen", "set up and play on a web page")
    appliance = command(
        commands, "appliance", "appliance:appliance", "run with no keyboard, as on a Raspberry Pi"
    )
    for each in (play, resume, screen, appliance):
        _add_devices(each)
        _add_screen(each, optional=each is not screen)
        if each is not screen:
            each.add_argument("--script", metavar="FILE", help="read lines from it; - is stdin")
        _add_json(each)
    appliance.add_argument(
        "--may-shut-down", action="store_true", help='for the service: exit with 64 on "shut down"'
    )
    parser.set_defaults(**vars(play.parse_args([])))

    doctor = command(commands, "doctor", "doctor:doctor", "check devices, libraries and models")
    _add_devices(doctor)
    doctor.add_argument("--speak", action="store_true", help="say the findings aloud too")
    _add_json(doctor)
    settings = command(commands, "settings", "settings:settings", "show or change the settings")
    settings.add_argument("name", nargs="?", metavar="NAME")
    settings.add_argument("value", nargs="?", metavar="VALUE")
    pair = command(commands, "pair", "appliance:pair", "print the appliance's pairing card")
    pair.add_argument("--out", type=Path, metavar="FILE.pdf", help="write it as a PDF too")
    pair.add_argument("--port", type=_port, metavar="N", help="if the appliance is given one")
    pair.add_argument(
        "--new", action="store_true", help="change the code; older cards stop working"
    )

    demo = command(
        commands, "demo", "demo:demo", "watch a game played from made-up video and speech"
    )
    demo.add_argument("--game", choices=SPECS, default="classic")
    demo.add_argument("--layout", choices=("held", "overhead"), default="held")
    demo.add_argument("--pack", action="store_true", help="first learn a made-up pack from photos")
    demo.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the PDF, video and sound")
    _add_json(demo)

    decks = command(
        commands,
        "deck",
        "decks:list_decks",
        "list, show, check, print, import, learn or export decks",
    )
    decks.set_defaults(json=False)
    deck = decks.add_subparsers(metavar="ACTION")
    _add_json(command(deck, "list", "decks:list_decks", "list the decks"))
    show = command(deck, "show", "decks:show", "show a deck's categories and cards")
    _add_json(show)
    check = command(deck, "check", "decks:check", "check a deck for mistakes")
    printing = command(deck, "print", "printing:print_deck", "write a PDF of cards to cut out")
    printing.add_argument("deck", nargs="?", metavar="DECK", help="a deck's name or folder")
    printing.add_argument("--out", type=Path, metavar="FILE.pdf", help="or a folder, for PNG, SVG")
    printing.add_argument("--controls", action="store_true", help="the control cards, not a deck")
    printing.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4")
    printing.add_argument("--stickers", action="store_true", help="labels for a bought pack")
    printing.add_argument("--no-backs", action="store_true", help="for printing on one side")
    for flag, words in (("--style", Style), ("--size", Size)):
        printing.add_argument(
            flag, type=str.lower, choices=get_args(words), help="default: the deck's own"
        )
    printing.add_argument(
        "--bleed", type=float, nargs="?", const=3.0, metavar="MM", help="colour past the cut: 3 mm"
    )
    printing.add_argument("--png", action="store_true", help="a picture a card, for a print shop")
    printing.add_argument("--svg", action="store_true", help="the codes alone, for your own layout")
    _add_import(command(deck, "import", "importing:import_deck", "make a deck from a spreadsheet"))
    _add_learn(command(deck, "learn", "learning:learn", "learn a bought pack from photos of it"))
    export = command(deck, "export", "importing:export_deck", "write a deck as a sheet to edit")
    template = command(deck, "template", "importing:template", "write a starter sheet")
    for each in (export, template):
        each.add_argument("--out", type=Path, required=True, metavar="FILE.xlsx|FILE.csv")
    for each in (show, check, export):
        each.add_argument("deck", metavar="DECK", help="a deck's name, or the path of its folder")

    _add_shelving(partial(command, deck))

    games = command(commands, "games", "past:list_games", "list, discard or restore past games")
    games.add_argument("--discarded", action="store_true", help="list those that are discarded")
    _add_json(games)
    _add_past(partial(command, games.add_subparsers(metavar="ACTION")))

    models = command(commands, "models", "downloads:list_models", "list or install speech models")
    model = models.add_subparsers(metavar="ACTION")
    command(model, "list", "downloads:list_models", "list the models, and which are installed")
    get = command(model, "get", "downloads:get", "download and install a model")
    get.add_argument("name", nargs="?", metavar="NAME", help="default: those for hearing")

    scan = command(commands, "scan", "senses:scan", "read the codes and cards in pictures")
    scan.add_argument("files", nargs="+", metavar="IMAGE")
    scan.add_argument("--deck", help="also name this deck's cards, by code or by picture")
    _add_json(scan)

    hear = command(commands, "hear", "senses:hear", "say what live play would hear in recordings")
    hear.add_argument("files", nargs="+", metavar="AUDIO")
    practice = command(commands, "practice", "practice:practice", "try saying a deck's words")
    practice.add_argument("--mic", metavar="DEVICE|AUDIO_FILE", help="a number or part of a name")
    hear.add_argument("--deck", required=True)
    practice.add_argument("--deck", default="snakes", help="default: snakes")
    for each in (hear, practice):
        each.add_argument("--expect", choices=("category", "card"), default="category")
        _add_engine(each)
        _add_json(each)
    return parser


def _add_shelving(command: Callable[[str, str, str], argparse.ArgumentParser]) -> None:
    rename = command("rename", "shelving:rename", "give a deck another name")
    remove = command("remove", "shelving:remove", "put a deck away; it can be restored")
    editions = command("editions", "shelving:editions", "list a deck's earlier editions")
    for each in (rename, remove, editions):
        each.add_argument("deck", metavar="DECK")
    rename.add_argument("name", metavar="NEW_NAME")
    cleaning = command("clean", "shelving:clean", "take GPS and other hidden notes out of pictures")
    cleaning.add_argument("deck", nargs="?", metavar="DECK", help="default: all of yours")
    restore = command("restore", "shelving:restore", "bring back a removed deck, or an edition")
    restore.add_argument("deck", nargs="?", metavar="DECK", help="default: list those removed")
    restore.add_argument("--edition", type=_positive, metavar="N", help="go back to this edition")
    for each in (remove, restore):
        each.add_argument("--yes", action="store_true", help="ask nothing")


def _add_past(command: Callable[[str, str, str], argparse.ArgumentParser]) -> None:
    discard = command("discard", "past:discard", "leave a game out of History and of resume")
    discard.add_argument("--yes", action="store_true", help="ask nothing")
    for each in (discard, command("restore", "past:restore", "bring back a discarded game")):
        each.add_argument("number", type=_positive, metavar="N", help="as companion games lists it")


def _add_learn(parser: argparse.ArgumentParser) -> None:
    about = "a photo of up to a dozen cards, a scan of one, or a folder of them"
    parser.add_argument("pictures", nargs="*", type=Path, metavar="PICTURE", help=about)
    parser.add_argument(
        "--out", type=Path, metavar="FOLDER", help="a pack that is there already is added to"
    )
    parser.add_argument(
        "--into", metavar="DECK", help="correct it, or add to it; photos join its cards by name"
    )
    parser.add_argument(
        "--camera", metavar="DEVICE|VIDEO_FILE", help="a card at a time; auto finds one"
    )
    parser.add_argument("--title", help="default: the folder's name")
    parser.add_argument("--yes", action="store_true", help="ask nothing")


def _add_import(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="XLSX, ODS, XLS, CSV, text or JSON")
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
    group.add_argument(
        "--headings", type=split_headings, default=(), metavar="A,B,C", help="one a column"
    )
    group.add_argument("--details", type=Path, metavar="FILE", help="a table of units and winners")
    group.add_argument("--cards-in", choices=("rows", "columns"))
    group.add_argument("--decimal", choices=("point", "comma"))
    group.add_argument("--sheet", metavar="NAME", help="of a workbook")
    group.add_argument("--encoding", metavar="NAME", help="of text, such as mac-roman or cp850")
    group.add_argument("--afresh", action="store_true", help="drop those of the last import")


def _add_setup(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the game")
    group.add_argument("--game", type=str.lower, choices=SPECS)
    group.add_argument("--deck", help="a deck's name or folder, or none for a bought pack")
    group.add_argument(
        "--categories",
        type=split_headings,
        metavar="A,B:low",
        help=f"of a bought pack, or {SNAKE_PACK}",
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
    in_teams = ", ".join(name for name, spec in SPECS.items() if spec.in_teams)
    group.add_argument(
        "--teams", type=names, metavar="A+C,B+D", help=f"{in_teams}; default: alternate seats"
    )
    for option in every_option().values():
        games = ", ".join(name for name, spec in SPECS.items() if option in spec.options)
        how: dict[str, Any] = {"action": "store_true"}
        if option.most:
            how = {"type": _positive, "metavar": "N"}
        elif option.question and option.flag_takes_answer:
            how = {"choices": (option.question.off[0], option.question.on[0])}
        about = f"{games}: {option.title}. {option.about}"
        group.add_argument(f"--{option.flag}", dest=option.flag, help=about, **how)
    group.add_argument(
        "--computer", action="append", default=[], metavar="NAME", help="a player that I play"
    )
    levels = "; ".join(f"{level} {about}" for level, about in LEVELS.items())
    group.add_argument("--level", type=str.lower, choices=LEVELS, help=f"default: fair. {levels}")
    group.add_argument("--seed", type=_positive, metavar="N", help="fix Companion's own shuffle")


def _add_devices(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("devices (found by themselves, unless there is a --script)")
    group.add_argument("--camera", metavar="DEVICE|VIDEO_FILE|none", help="a number, a path, or pi")
    group.add_argument("--mic", metavar="DEVICE|AUDIO_FILE|none", help="a number or part of a name")
    group.add_argument("--speaker", metavar="DEVICE|WAV_FILE|none", help="likewise")
    for name in ("layout", "listen", "voice", "commentary"):
        setting = SETTINGS[name]
        group.add_argument(f"--{name}", type=str.lower, choices=setting.choices, help=setting.about)
    group.add_argument("--volume", metavar="N", help=SETTINGS["volume"].about)
    _add_engine(parser)


def _add_screen(parser: argparse.ArgumentParser, *, optional: bool) -> None:
    group = parser.add_argument_group("the table screen")
    if optional:
        group.add_argument("--screen", action="store_true", help="show the game on a web page")
    group.add_argument("--port", type=_port, metavar="N", help="0 takes any that is free")
    group.add_argument("--lan", action="store_true", help="let phones join, by a QR code")


def _add_engine(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(uses_settings=True)
    group = parser.add_argument_group("hearing")
    group.add_argument("--engine", type=str.lower, choices=SETTINGS["engine"].choices)
    group.add_argument("--vosk-model", type=Path, metavar="FOLDER", help="an unpacked Vosk model")


def _add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, one object a line")


def names(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(clean, text.replace(";", ",").split(","))))


def _port(text: str) -> int:
    if not text.isdecimal() or len(text) > 5 or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port. Give a number up to 65535.")
    return int(text)


def _positive(text: str) -> int:
    if not text.isdecimal() or len(text) > 100 or int(text) < 1:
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
