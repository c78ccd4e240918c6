"""companion models ..."""

import importlib.util
import sys
from argparse import Namespace
from contextlib import suppress

from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from companion import paths
from companion.errors import BadInput, CompanionError
from companion.models import Model, catalogue, install, installed_folder
from companion.text import did_you_mean, listed


def list_models(_: Namespace) -> None:
    print(f"{'sphinx':10} built in       PocketSphinx's US English model, for hearing")
    for model in catalogue().values():
        state = "installed" if model.folder.is_dir() else "not installed"
        print(f"{model.name:10} {state:14} {model.about}")
        print(f"{'':25} {model.megabytes:g} MB; {model.licence}")
    print(f"\nInstall one with: companion models get NAME\nThey go in {paths.home() / 'models'}")


def get(args: Namespace) -> None:
    models = catalogue()
    if args.name not in models:
        hint = did_you_mean(args.name, models) or f" Choose {listed(list(models), 'or')}."
        raise BadInput(f"There is no model called {args.name!r}.{hint}")
    _download(models[args.name])
    if models[args.name].kind == "piper" and not importlib.util.find_spec("piper"):
        print("Piper itself is not installed yet. Start once with: COMPANION_PIPER=1 scripts/run")


def offer_vosk_once() -> None:
    """Ask on the first interactive run. Whatever the answer or outcome, play goes on."""
    asked = paths.home() / "vosk-offered"
    if asked.exists() or installed_folder("vosk"):
        return
    model = catalogue()["vosk-en"]
    print("I can hear already, but I prefer Vosk's speech model, which is a download.")
    try:
        answer = input(f"Get it now ({model.megabytes:g} MB)? Nothing else goes online. [y/N] ")
    except EOFError:
        return
    with suppress(OSError):
        asked.parent.mkdir(parents=True, exist_ok=True)
        asked.touch()
    if answer.strip().lower() not in ("y", "yes"):
        print("To get it later: companion models get vosk-en")
        return
    try:
        _download(model)
    except CompanionError as error:
        print(f"{error}\nPlaying on with the built-in model.", file=sys.stderr)


def _download(model: Model) -> None:
    columns = (model.name, BarColumn(), DownloadColumn(), TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True)) as bar:
        task = bar.add_task(model.name, total=model.megabytes * 1e6)
        folder = install(model, lambda received: bar.update(task, completed=received))
        bar.update(task, total=bar.tasks[0].completed)
    print(f"Installed {model.name} in {folder}. Its checksum is right.")


offer_models_once = offer_vosk_once
