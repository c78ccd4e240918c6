"""Gathers the messages of the program and the page into gettext catalogues, for translators."""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, extract, pofile

from companion.base import paths
from companion.base.language import ENGLISH

ROOT = Path(__file__).parent.parent
TEMPLATE = ROOT / "languages" / "messages.pot"
_FUNCTIONS = {"msg": None, "plural": (1, 2), "msg_in": ((1, "c"), 2)}
_SOURCES = [("**/vendor/**", "ignore"), ("**.py", "python"), ("**.js", "javascript")]
_LATIN = "abcdefghijklmnopqrstuvwxyz"
_LOOK_ALIKES = "áƀçðéƒĝĥíĵķļɱñóþɋŕšţúṽŵẋýž"
_DISGUISE = str.maketrans(_LATIN + _LATIN.upper(), _LOOK_ALIKES + _LOOK_ALIKES.upper())
_PSEUDO_LOCALE = "ru"  # another script for lists and numbers, and three plural forms
# The tables of a language's folder whose words are shown or said by the referee.
_QUOTED = {
    "numbers": ("saying", "scales"),
    "units": ("names",),
    "phrases": ("phrases",),
    "menu": ("sentences", "commands", "choices", "options", "levels", "turns", "colours"),
}


def gathered() -> Catalog:
    """Every message in the source."""
    template = Catalog(project="Companion", header_comment="# Made by scripts/messages update.")
    found = extract.extract_from_dir(
        ROOT / "companion",
        _SOURCES,
        {"**.js": {"parse_template_string": True}},
        _FUNCTIONS,
        comment_tags=("Translators:",),
        strip_comment_tags=True,
    )
    for file, line, text, comments, context in found:
        template.add(text, None, [(file, line)], auto_comments=comments, context=context)
    return template


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file)


def write(catalogue: Catalog, path: Path) -> None:
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=100, include_lineno=False, sort_by_file=True)


def differences(kept: Catalog, template: Catalog) -> Iterator[str]:
    """The messages that only one of the two has."""
    old, new = ({(m.context, m.id) for m in each if m.id} for each in (kept, template))
    yield from (f"missing: {text}" for _, text in new - old)
    yield from (f"stale: {text}" for _, text in old - new)


def update() -> None:
    """Writes the template again, and brings each shipped translation up to date with it."""
    write(template := gathered(), TEMPLATE)
    for path in TEMPLATE.parent.glob("*/messages.po"):
        (translation := read(path)).update(template)
        write(translation, path)


def write_pseudo(folder: Path, template: Catalog) -> None:
    """Makes a language with no plain letter in it, so that any text that was missed stands out."""
    pseudo = Catalog(_PSEUDO_LOCALE, fuzzy=False)
    for each in (message for message in template if message.id):
        if isinstance(each.id, str):
            pseudo.add(each.id, _disguised(each.id), context=each.context)
        else:
            one, several = map(_disguised, each.id)
            pseudo.add(each.id, (one, several, several), context=each.context)
    folder.mkdir(parents=True, exist_ok=True)
    write(pseudo, folder / "messages.po")
    about = f'name = "{_disguised("Pseudo")}"\nlocale = "{_PSEUDO_LOCALE}"\n'
    (folder / "language.toml").write_text(about, "utf-8")
    for file, tables in _QUOTED.items():
        lines = [f'num2words = "{_PSEUDO_LOCALE}"'] if file == "numbers" else []
        for table in tables:
            lines.append(f"[{table}]")
            for name, entry in ENGLISH.data(file)[table].items():
                lines.append(f'"{name}" = {json.dumps(_disguised_entry(file, entry))}')
        (folder / f"{file}.toml").write_text("\n".join(lines), "utf-8")


def _disguised_entry(file: str, entry: str | list[str]) -> str | list[str]:
    """What players say keeps its English too, so that a recogniser can still hear it."""
    ways = [entry] if isinstance(entry, str) else entry
    disguised = [
        re.sub(r"<\w+>|([^<]+)", lambda m: _disguised(m[1]) if m[1] else m[0], w) for w in ways
    ]
    if file in ("phrases", "menu"):
        return disguised + ways
    return disguised[0] if isinstance(entry, str) else disguised


def _disguised(text: str) -> str:
    return re.sub(r"\{\w+\}|(\w)", lambda m: m[1].translate(_DISGUISE) if m[1] else m[0], text)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/messages", description=__doc__)
    about = "update: after a message has changed; pseudo: make a language for --language pseudo"
    parser.add_argument("action", choices=("update", "pseudo"), help=about)
    if parser.parse_args().action == "update":
        update()
    else:
        write_pseudo(folder := paths.home() / "languages" / "pseudo", gathered())
        print(f"Wrote {folder}. Try: scripts/run screen --language pseudo")


if __name__ == "__main__":
    main()
