"""companion models: listing and installing them."""

import importlib.util
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from companion.base import paths
from companion.base.errors import BadInput, CompanionError
from companion.base.messages import Words, did_you_mean, listed, msg, sentences
from companion.cli.terminal import Terminal
from companion.storage.auditions import stored_audition
from companion.storage.downloads import (
    FOR_HEARING,
    Model,
    catalogue,
    download,
    fault_in,
    has_room_for,
    installed_folder,
    installed_folders,
)


def list_models(args: Namespace) -> None:
    def row(name: str, state: Words, about: Words, *details: Words) -> None:
        args.terminal.show(about, lead=f"{name:12} {args.word(state):14} ")
        for each in details:
            args.terminal.show(each, lead=" " * 28)

    row("sphinx", msg("built in"), msg("PocketSphinx's US English model, for hearing"))
    vosk_models, installed = installed_folders("vosk"), msg("installed")
    for model in catalogue().values():
        state = installed if model.folder.is_dir() else msg("not installed")
        size = msg("{megabytes} MB; {licence}", megabytes=model.megabytes, licence=model.licence)
        trial = [_how_it_did(model.folder)] if model.folder in vosk_models else []
        row(model.name, state, model.about, size, *trial)
    for folder in (each for each in vosk_models if each.name not in catalogue()):
        row(folder.name, installed, msg("A Vosk model of your own"), _how_it_did(folder))
    print()
    args.terminal.show(msg("Install one with: companion models get NAME"))
    args.terminal.show(msg("They go in {folder}", folder=paths.home() / "models"))
    _offer_larger(args.terminal)


def _how_it_did(folder: Path) -> Words:
    if not (audition := stored_audition(folder)):
        return msg("It has had no audition yet. The next game with a microphone holds one.")
    if audition.passed:
        return msg("It passed its audition, and is used: {audition}.", audition=audition.words)
    return msg(
        "It failed its audition, and is used only with --engine vosk: {audition}.",
        audition=audition.words,
    )


def get(args: Namespace) -> int:
    models, terminal = catalogue(), args.terminal
    if args.name is None:
        return _get_those_for_hearing(terminal)
    if not (model := models.get(args.name)):
        unknown = msg("There is no model called {name}.", name=repr(args.name))
        choose = msg("Choose {options}.", options=listed(models, "or"))
        raise BadInput(sentences(unknown, did_you_mean(args.name, models) or choose))
    _get(terminal, model)
    if model.kind == "piper" and not importlib.util.find_spec("piper"):
        terminal.show(
            msg("Piper itself is not installed yet. Start once with: COMPANION_PIPER=1 scripts/run")
        )
    return 0


def install(model: Model, progress: Callable[[int], None] = lambda _: None) -> Path:
    from companion.hearing.whisper.weights import convert  # NumPy, which listing does not need

    return download(model, progress, convert if model.kind == "whisper" else None)


def _offer_larger(terminal: Terminal) -> None:
    model = catalogue().get("whisper-base")
    if model and not model.folder.exists() and has_room_for(model):
        terminal.show(
            msg(
                "This machine has room for {name}, which hears numbers and children better "
                "and takes twice as long: companion models get {name}",
                name=model.name,
            )
        )


def _get_those_for_hearing(terminal: Terminal) -> int:
    """Installs any that is missing or damaged. One that fails does not stop the others."""

    def is_missing(model: Model) -> bool:
        return bool(fault_in(model)) if model.folder.exists() else not installed_folder(model.kind)

    missing = [m for name in FOR_HEARING if (m := catalogue().get(name)) and is_missing(m)]
    status = 0
    for model in missing:
        try:
            _get(terminal, model)
        except CompanionError as error:
            terminal.report(error)
            status = 1
    if not missing:
        terminal.show(msg("The models for hearing are installed already."))
    _offer_larger(terminal)
    return status


def install_in_view(model: Model) -> Path:
    """Installs it, with a progress bar on stderr."""
    columns = (model.name, BarColumn(), DownloadColumn(), TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True)) as bar:
        task = bar.add_task(model.name, total=model.megabytes * 1e6)
        folder = install(model, lambda received: bar.update(task, completed=received))
        bar.update(task, total=bar.tasks[0].completed)
    return folder


def _get(terminal: Terminal, model: Model) -> None:
    folder = install_in_view(model)
    terminal.show(
        msg("Installed {name} in {folder}. Its checksum is right.", name=model.name, folder=folder)
    )
    if model.kind == "vosk":
        _audition(terminal, folder)


def _audition(terminal: Terminal, folder: Path) -> None:
    """Tries the model now, so that the first game does not have to wait for that."""
    from companion.hearing.audition import audition_of
    from companion.hearing.vosk_engine import Vosk

    terminal.show(msg("Trying it beside PocketSphinx, on synthesised calls and talk."))
    try:
        audition_of(folder, Vosk(folder))
    except CompanionError as error:
        terminal.report(error)
    else:
        terminal.show(_how_it_did(folder))
