"""A language is a folder of data: its messages, and the words that players use."""

import gettext
import io
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal

from companion.base.paths import home, shipped

ListStyle = Literal["standard", "or"]


@dataclass(frozen=True)
class Language:
    folder: Path
    _tables: dict[str, dict[str, Any]] = field(default_factory=dict, compare=False, repr=False)

    @property
    def code(self) -> str:
        return self.folder.name

    @property
    def name(self) -> str:
        return str(self.data("language")["name"])

    @property
    def locale(self) -> str:
        return str(self.data("language")["locale"])

    def data(self, name: str) -> dict[str, Any]:
        """The folder's NAME.toml, or the English one until that is written."""
        if name not in self._tables:
            own = self.folder / f"{name}.toml"
            path = own if own.is_file() else ENGLISH.folder / own.name
            self._tables[name] = tomllib.loads(path.read_text("utf-8-sig"))
        return self._tables[name]

    @cached_property
    def catalogue(self) -> gettext.NullTranslations:
        """It is compiled as it is read, so that a translator's change needs no build."""
        if not (path := self.folder / "messages.po").is_file():
            return gettext.NullTranslations()
        from babel.messages import mofile, pofile

        with path.open("rb") as file:
            messages = pofile.read_po(file)
        for faulty, _ in list(messages.check()):  # its blanks do not match
            messages.delete(faulty.id, faulty.context)
        compiled = io.BytesIO()
        mofile.write_mo(compiled, messages, use_fuzzy=False)
        return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))

    def listed(self, items: Sequence[str], style: ListStyle) -> str:
        from babel.lists import format_list

        return format_list(list(items), style, self.locale)

    def with_own_marks(self, number: str) -> str:
        """Takes a number as Python writes it."""
        if "." not in number and "," not in number:
            return number
        from babel.numbers import get_decimal_symbol, get_group_symbol

        marks = {".": get_decimal_symbol(self.locale), ",": get_group_symbol(self.locale)}
        return number.translate(str.maketrans(marks))


_language_in = cache(Language)
ENGLISH = _language_in(shipped("languages") / "en")


def languages() -> dict[str, Language]:
    """Those that are shipped, and any that a translator has put in the home folder, by code."""
    places = (shipped("languages"), home() / "languages")
    found = (file.parent for place in places for file in sorted(place.glob("*/language.toml")))
    return {folder.name: _language_in(folder) for folder in found}


def find_language(code: str) -> Language:
    """A game that was saved in a language which has since been removed goes on in English."""
    return languages().get(code, ENGLISH)
