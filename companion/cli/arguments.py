"""Commands and flags. Each command names the function that runs it, so that it loads only then."""

import argparse
import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial, wraps
from pathlib import Path
from typing import Any, get_args

from companion.base.errors import BadInput
from companion.base.language import ENGLISH, Language, find_language, languages
from companion.base.messages import IN_ENGLISH, Wording, Words, msg
from companion.base.text import clean
from companion.cli.terminal import Terminal
from companion.decks.design import Size, Style
from companion.decks.directions import split_headings
from companion.decks.unlisted import SNAKE_PACK
from companion.games.catalogue import SPECS, every_option
from companion.games.setup import LEVELS, LONGEST_WAIT
from companion.storage.settings import SETTINGS

_STAGED = ("classic", "trump", "guess", "hissteria")  # a game added through the API has no demo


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
    if (language := find_language(found.language)) != ENGLISH:
        language.check()
    return language, rest


class _Parser:
    """Adds commands and flags to argparse, and words their help and their faults."""

    def __init__(self, inner: Any, word: Wording) -> None:
        self.inner, self.word = inner, word

    def add(self, usage: str, about: Words = "", **how: Any) -> None:
        """Adds an argument by its names and then any metavar, as in "--out FILE.pdf"."""
        names = usage.split()
        if len(names) > 1:
            how["metavar"] = names.pop()
        if read := how.get("type"):
            how["type"] = wraps(read, updated=())(partial(self._read, read))
        self.inner.add_argument(*names, help=self.word(about).replace("%", "%%") or None, **how)

    def switch(self, flag: str, about: Words) -> None:
        self.add(flag, about, action="store_true")

    def choice(self, flag: str, choices: Iterable[str], about: Words = "", **how: Any) -> None:
        self.add(flag, about, type=str.lower, choices=choices, **how)

    def group(self, title: Words) -> "_Parser":
        return _Parser(self.inner.add_argument_group(self.word(title)), self.word)

    def commands(self, metavar: str) -> "_AddCommand":
        group = self.inner.add_subparsers(metavar=metavar)

        def command(name: str, run: str, about: Words) -> _Parser:
            text = self.word(about)
            added = group.add_parser(name, help=text, description=f"{text[0].upper()}{text[1:]}.")
            added.set_defaults(run=run, uses_settings=False)
            return _Parser(added, self.word)

        return command

    def _read(self, read: Callable[[str], object], text: str) -> object:
        try:
            return read(text)
        except BadInput as error:
            raise argparse.ArgumentTypeError(self.word(error)) from None


_AddCommand = Callable[[str, str, Words], _Parser]  # takes a name, "module:function" and its help


def build_parser(word: Wording = IN_ENGLISH) -> argparse.ArgumentParser:
    about = msg(
        "An offline referee for printed trump-card games. "
        "With no command, it asks what you want to play."
    )
    whole = argparse.ArgumentParser(prog="companion", description=word(about))
    parser = _Parser(whole, word)
    parser.add("--version", msg("show the version"), action=_Version, nargs=0)
    parser.add("--language CODE", msg("with any command; default: en"))
    command = parser.commands("COMMAND")

    play = command("play", "play:play", msg("referee a game"))
    _add_setup(play)
    resume = command("resume", "play:resume", msg("carry on the game last played"))
    screen = command("screen", "screen:screen", msg("set up and play on a web page"))
    appliance = command(
        "appliance", "appliance:appliance", msg("run with no keyboard, as on a Raspberry Pi")
    )
    for each in (play, resume, screen, appliance):
        _add_devices(each)
        _add_screen(each, optional=each is not screen)
        if each is not screen:
            each.add("--script FILE", msg("read lines from it; - is stdin"))
        _add_json(each)
    appliance.switch("--may-shut-down", msg('for the service: exit with 64 on "shut down"'))
    whole.set_defaults(**vars(play.inner.parse_args([])))
    whole.set_defaults(terminal=Terminal(word), word=word, language=word.language.code)

    doctor = command("doctor", "doctor:doctor", msg("check devices, libraries and models"))
    _add_devices(doctor)
    doctor.switch("--speak", msg("say the findings aloud too"))
    _add_json(doctor)
    settings = command("settings", "settings:settings", msg("show or change the settings"))
    settings.add("name NAME", nargs="?")
    settings.add("value VALUE", nargs="?")
    pair = command("pair", "appliance:pair", msg("print the appliance's pairing card"))
    pair.add("--out FILE.pdf", msg("write it as a PDF too"), type=Path)
    pair.add("--port N", msg("if the appliance is given one"), type=_port)
    pair.switch("--new", msg("change the code; older cards stop working"))

    demo = command("demo", "demo:demo", msg("watch a game played from made-up video and speech"))
    demo.add("--game", choices=_STAGED, default="classic")
    demo.add("--layout", choices=("held", "overhead"), default="held")
    demo.switch("--pack", msg("play a made-up pack that it has never seen"))
    demo.add("--keep FOLDER", msg("keep the PDF, video and sound"), type=Path)
    _add_json(demo)

    about = msg("list, show, check, print, import, learn or export decks")
    decks = command("deck", "decks:list_decks", about)
    decks.inner.set_defaults(json=False)
    deck = decks.commands("ACTION")
    _add_json(deck("list", "decks:list_decks", msg("list the decks")))
    show = deck("show", "decks:show", msg("show a deck's categories and cards"))
    _add_json(show)
    check = deck("check", "decks:check", msg("check a deck for mistakes"))
    printing = deck("print", "printing:print_deck", msg("write a PDF of cards to cut out"))
    printing.add("deck DECK", msg("a deck's name or folder"), nargs="?")
    printing.add("--out FILE.pdf", msg("or a folder, for PNG, SVG"), type=Path)
    printing.switch("--controls", msg("the control cards, not a deck"))
    printing.choice("--paper", ("a4", "letter"), default="a4")
    printing.switch("--stickers", msg("labels for a bought pack"))
    printing.switch("--no-backs", msg("for printing on one side"))
    for flag, words in (("--style", Style), ("--size", Size)):
        printing.choice(flag, get_args(words), msg("default: the deck's own"))
    printing.add("--bleed MM", msg("colour past the cut: 3 mm"), type=float, nargs="?", const=3.0)
    printing.switch("--png", msg("a picture a card, for a print shop"))
    printing.switch("--svg", msg("the codes alone, for your own layout"))
    _add_import(deck("import", "importing:import_deck", msg("make a deck from a spreadsheet")))
    _add_learn(deck("learn", "learning:learn", msg("learn a bought pack from photos of it")))
    export = deck("export", "importing:export_deck", msg("write a deck as a sheet to edit"))
    template = deck("template", "importing:template", msg("write a starter sheet"))
    for each in (export, template):
        each.add("--out FILE.xlsx|FILE.csv", type=Path, required=True)
    for each in (show, check, export):
        each.add("deck DECK", msg("a deck's name, or the path of its folder"))

    _add_shelving(deck)

    games = command("games", "past:list_games", msg("list, discard or restore past games"))
    games.switch("--discarded", msg("list those that are discarded"))
    _add_json(games)
    _add_past(games.commands("ACTION"))

    models = command("models", "downloads:list_models", msg("list or install speech models"))
    model = models.commands("ACTION")
    model("list", "downloads:list_models", msg("list the models, and which are installed"))
    get = model("get", "downloads:get", msg("download and install a model"))
    get.add("name NAME", msg("default: those for hearing"), nargs="?")

    scan = command("scan", "senses:scan", msg("read the codes and cards in pictures"))
    scan.add("files IMAGE", nargs="+")
    scan.add("--deck", msg("also name this deck's cards, by code or by picture"))
    _add_json(scan)

    hear = command("hear", "senses:hear", msg("say what live play would hear in recordings"))
    hear.add("files AUDIO", nargs="+")
    practice = command("practice", "practice:practice", msg("try saying a deck's words"))
    practice.add("--mic DEVICE|AUDIO_FILE", msg("a number or part of a name"))
    hear.add("--deck", required=True)
    practice.add("--deck", msg("default: snakes"), default="snakes")
    for each in (hear, practice):
        each.add("--expect", choices=("category", "card"), default="category")
        _add_engine(each)
        _add_json(each)
    return whole


def _add_shelving(command: _AddCommand) -> None:
    rename = command("rename", "shelving:rename", msg("give a deck another name"))
    remove = command("remove", "shelving:remove", msg("put a deck away; it can be restored"))
    editions = command("editions", "shelving:editions", msg("list a deck's earlier editions"))
    for each in (rename, remove, editions):
        each.add("deck DECK")
    rename.add("name NEW_NAME")
    cleaning = command(
        "clean", "shelving:clean", msg("take GPS and other hidden notes out of pictures")
    )
    cleaning.add("deck DECK", msg("default: all of yours"), nargs="?")
    restore = command(
        "restore", "shelving:restore", msg("bring back a removed deck, or an edition")
    )
    restore.add("deck DECK", msg("default: list those removed"), nargs="?")
    restore.add("--edition N", msg("go back to this edition"), type=_positive)
    for each in (remove, restore):
        each.switch("--yes", msg("ask nothing"))


def _add_past(command: _AddCommand) -> None:
    discard = command("discard", "past:discard", msg("leave a game out of History and of resume"))
    discard.switch("--yes", msg("ask nothing"))
    for each in (discard, command("restore", "past:restore", msg("bring back a discarded game"))):
        each.add("number N", msg("as companion games lists it"), type=_positive)


def _add_learn(parser: _Parser) -> None:
    about = msg("a photo of up to a dozen cards, a scan of one, or a folder of them")
    parser.add("pictures PICTURE", about, nargs="*", type=Path)
    parser.add("--out FOLDER", msg("a pack that is there already is added to"), type=Path)
    parser.add("--into DECK", msg("correct it, or add to it; photos join its cards by name"))
    parser.add("--camera DEVICE|VIDEO_FILE", msg("a card at a time; auto finds one"))
    parser.add("--title", msg("default: the folder's name"))
    parser.switch("--yes", msg("ask nothing"))


def _add_import(parser: _Parser) -> None:
    parser.add("file FILE", msg("XLSX, ODS, XLS, CSV, text or JSON"), type=Path)
    parser.add("--out FOLDER", msg("default: among your decks"), type=Path)
    parser.switch("--yes", msg("ask nothing"))
    group = parser.group(msg("corrections (a column is given by heading or number)"))
    for flag, about in (
        ("--lowest", msg("its lowest value wins")),
        ("--highest", msg("its highest value wins")),
        ("--ignore", msg("leave it out")),
        ("--clue", msg("it is a clue, not a category")),
    ):
        group.add(f"{flag} COLUMN", about, action="append", default=[])
    group.add("--name-column COLUMN")
    group.add("--set-column COLUMN")
    group.add("--headings A,B,C", msg("one a column"), type=split_headings, default=())
    group.add("--details FILE", msg("a table of units and winners"), type=Path)
    group.add("--cards-in", choices=("rows", "columns"))
    group.add("--decimal", choices=("point", "comma"))
    group.add("--sheet NAME", msg("of a workbook"))
    group.add("--encoding NAME", msg("of text, such as mac-roman or cp850"))
    group.switch("--afresh", msg("drop those of the last import"))


def _add_setup(parser: _Parser) -> None:
    group = parser.group(msg("the game"))
    group.choice("--game", SPECS)
    group.add(
        "--deck", msg("a deck's name or folder; new, to learn a pack; none, to read one aloud")
    )
    group.add(
        "--categories A,B:low",
        msg("of a bought pack, or {snake_pack}", snake_pack=SNAKE_PACK),
        type=split_headings,
    )
    group.add("--cards N", msg("in a bought pack; default 30"), type=_positive)
    group.add("--players A,B,C", msg("in clockwise order"), type=names)
    group.add("--dealer NAME", msg("default: the last player"))
    group.add("--minutes N", msg("time limit"), type=duration(60), dest="seconds")
    group.add(
        "--turn-seconds --clue-seconds N",
        msg("after this long the turn passes left, or the next clue is read"),
        type=duration(1),
    )
    in_teams = ", ".join(name for name, spec in SPECS.items() if spec.in_teams)
    group.add(
        "--teams A+C,B+D", msg("{games}; default: alternate seats", games=in_teams), type=names
    )
    for option in every_option().values():
        games = ", ".join(name for name, spec in SPECS.items() if option in spec.options)
        how: dict[str, Any] = {"action": "store_true"}
        if option.most:
            how = {"type": _positive, "metavar": "N"}
        elif option.question and option.flag_takes_answer:
            how = {"choices": (option.question.off[0], option.question.on[0])}
        about = msg(
            "{games}: {title}. {about}", games=games, title=option.title, about=option.about
        )
        group.add(f"--{option.flag}", about, dest=option.flag, **how)
    group.add("--computer NAME", msg("a player that I play"), action="append", default=[])
    levels = "; ".join(f"{level} {parser.word(about)}" for level, about in LEVELS.items())
    group.choice("--level", LEVELS, msg("default: fair. {levels}", levels=levels))
    group.add("--seed N", msg("fix Companion's own shuffle"), type=_positive)


def _add_devices(parser: _Parser) -> None:
    group = parser.group(msg("devices (found by themselves, unless there is a --script)"))
    group.add("--camera DEVICE|VIDEO_FILE|none", msg("a number, a path, or pi"))
    group.add("--mic DEVICE|AUDIO_FILE|none", msg("a number or part of a name"))
    group.add("--speaker DEVICE|WAV_FILE|none", msg("likewise"))
    for name in ("layout", "listen", "voice", "commentary"):
        setting = SETTINGS[name]
        group.choice(f"--{name}", setting.choices, setting.about)
    group.add("--volume N", SETTINGS["volume"].about)
    _add_engine(parser)


def _add_screen(parser: _Parser, *, optional: bool) -> None:
    group = parser.group(msg("the table screen"))
    if optional:
        group.switch("--screen", msg("show the game on a web page"))
    group.add("--port N", msg("0 takes any that is free"), type=_port)
    group.switch("--lan", msg("let phones join, by a QR code"))


def _add_engine(parser: _Parser) -> None:
    parser.inner.set_defaults(uses_settings=True)
    group = parser.group(msg("hearing"))
    group.choice("--engine", SETTINGS["engine"].choices)
    group.add("--vosk-model FOLDER", msg("an unpacked Vosk model"), type=Path)


def _add_json(parser: _Parser) -> None:
    parser.switch("--json", msg("print JSON, one object a line"))


def names(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(clean, text.replace(";", ",").split(","))))


def _port(text: str) -> int:
    if not text.isdecimal() or len(text) > 5 or int(text) > 65535:
        raise BadInput(msg("{text} is not a port. Give a number up to 65535.", text=repr(text)))
    return int(text)


def _positive(text: str) -> int:
    if not text.isdecimal() or len(text) > 100 or int(text) < 1:
        raise BadInput(msg("{text} is not a whole number above 0.", text=repr(text)))
    return int(text)


def duration(unit_seconds: int) -> Callable[[str], float]:
    """Reads a number of minutes or seconds, and gives seconds."""

    def seconds(text: str) -> float:
        try:
            value = round(float(text.replace(",", ".")) * unit_seconds, 3)
        except ValueError:
            value = math.nan
        if not 1 <= value <= LONGEST_WAIT:
            fault = msg(
                "{text} is not a number that makes between one second and a day. "
                "Leave it out for no limit.",
                text=repr(text),
            )
            raise BadInput(fault)
        return value

    return seconds
