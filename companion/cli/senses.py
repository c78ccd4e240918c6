"""companion scan and companion hear: the senses alone, as live play uses them."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable

from companion.base.errors import BadInput
from companion.base.text import clean
from companion.cli.main import report
from companion.decks.library import find_deck


def scan(args: Namespace) -> int:
    from companion.sight.cameras import read_picture
    from companion.sight.eye import Eye

    def payloads(path: str) -> list[str]:
        return [code.payload for code in Eye().look(read_picture(path), 0.0)]

    return _for_each_file(args, "payloads", payloads)


def hear(args: Namespace) -> int:
    from companion.host.trial import HearingTrial

    trial = HearingTrial(find_deck(args.deck), args.expect, args.engine, args.vosk_model)
    print(f"Hearing: {trial.explanation}", file=sys.stderr)
    return _for_each_file(args, "heard", trial.heard_in_file)


def _for_each_file(args: Namespace, field: str, read: Callable[[str], list[str]]) -> int:
    """One bad file is reported, and does not stop the others."""
    status = 0
    for path in args.files:
        try:
            found = read(path)
        except BadInput as error:
            report(error)
            status = error.exit_status
            continue
        as_text = f"{clean(path)}: {'; '.join(map(clean, found)) or '(nothing)'}"
        print(json.dumps({"file": path, field: found}) if args.json else as_text, flush=True)
    return status
