"""The `companion` command."""

import importlib
from argparse import Namespace
from collections.abc import Sequence

from companion.base.errors import BadInput, CompanionError
from companion.base.language import DamagedLanguage
from companion.base.messages import Wording, msg
from companion.cli.arguments import build_parser, language_among
from companion.cli.streams import complain, guarded_output
from companion.cli.terminal import Terminal
from companion.storage.settings import SETTINGS, load_settings


def main(argv: Sequence[str] | None = None) -> int:
    terminal = Terminal()
    try:
        with guarded_output():
            language, rest = language_among(argv)
            terminal = Terminal(Wording(language))
            args = build_parser(terminal.word).parse_args(rest)
            _fill_from_settings(args)
            module, function = args.run.split(":")
            return getattr(importlib.import_module(f"companion.cli.{module}"), function)(args) or 0
    except CompanionError as error:
        terminal.report(error)
        return error.exit_status
    except DamagedLanguage as error:
        path, cause = error.args
        terminal.report(msg("Cannot use {path}: {cause}. Correct it.", path=path, cause=cause))
        return BadInput.exit_status
    except OSError as error:  # a scratch file on a full disk, say
        where = f"{error.filename}: " if error.filename else ""
        cause = f"{where}{error.strerror or error}"
        terminal.report(
            msg("{cause}. Check that the disk has room and can be written to.", cause=cause)
        )
        return 1
    except KeyboardInterrupt:
        complain("\n")
        return 1
    finally:
        complain("")


def _fill_from_settings(args: Namespace) -> None:
    if not args.uses_settings:
        return
    kept = load_settings()
    for fault in kept.faults:
        args.terminal.report(fault)
    # A script opens no device unless a flag names one.
    left_out = ("camera", "mic", "speaker") if args.script else ()
    for name in SETTINGS:
        if getattr(args, name, None) is None and name not in left_out:
            setattr(args, name, kept.values[name])
