"""The `companion` command."""

import importlib
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from companion.base.errors import CompanionError
from companion.cli.arguments import build_parser
from companion.storage.settings import SETTINGS, load_settings


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    args = build_parser().parse_args(argv)
    _fill_from_settings(args)
    module, function = args.run.split(":")
    try:
        status: int | None = getattr(importlib.import_module(f"companion.cli.{module}"), function)(
            args
        )
        sys.stdout.flush()
    except CompanionError as error:
        report(error)
        return error.exit_status
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit would flush again
        return 1
    return status or 0


def _fill_from_settings(args: Namespace) -> None:
    if not args.uses_settings:
        return
    kept = load_settings()
    for fault in kept.faults:
        print(f"companion: {fault}", file=sys.stderr)
    # A script opens no device unless a flag names one.
    left_out = ("camera", "mic", "speaker") if args.script else ()
    for name in SETTINGS:
        if getattr(args, name, None) is None and name not in left_out:
            setattr(args, name, kept.values[name])


def report(error: CompanionError) -> None:
    print(f"companion: {error}", file=sys.stderr)
