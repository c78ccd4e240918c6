"""The `companion` command."""

import importlib
import sys
from argparse import Namespace
from collections.abc import Sequence

from companion.base.errors import CompanionError
from companion.cli.arguments import build_parser
from companion.cli.streams import guarded_output, let_go_of
from companion.storage.settings import SETTINGS, load_settings


def main(argv: Sequence[str] | None = None) -> int:
    try:
        with guarded_output():
            return _run(argv)
    except CompanionError as error:
        report(error)
        return error.exit_status
    except OSError as error:  # a scratch file on a full disk, say
        where = f"{error.filename}: " if error.filename else ""
        cause = f"{where}{error.strerror or error}"
        report(CompanionError(f"{cause}. Check that the disk has room and can be written to."))
        return 1
    except KeyboardInterrupt:
        _complain("\n")
        return 1
    finally:
        _complain("")


def _run(argv: Sequence[str] | None) -> int:
    args = build_parser().parse_args(argv)
    _fill_from_settings(args)
    module, function = args.run.split(":")
    return getattr(importlib.import_module(f"companion.cli.{module}"), function)(args) or 0


def _fill_from_settings(args: Namespace) -> None:
    if not args.uses_settings:
        return
    kept = load_settings()
    for fault in kept.faults:
        _complain(f"companion: {fault}\n")
    # A script opens no device unless a flag names one.
    left_out = ("camera", "mic", "speaker") if args.script else ()
    for name in SETTINGS:
        if getattr(args, name, None) is None and name not in left_out:
            setattr(args, name, kept.values[name])


def report(error: CompanionError) -> None:
    _complain(f"companion: {error}\n")


def _complain(text: str) -> None:
    try:
        if sys.stderr:
            print(text, end="", file=sys.stderr, flush=True)
    except OSError:  # there is nowhere left to say so
        let_go_of(sys.stderr)
