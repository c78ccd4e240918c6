"""A language is a folder of data: its messages, and the words that players use."""

import gettext
import io
import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from companion.base.paths import home, shipped

if TYPE_CHECKING:
    from babel.messages import Catalog

ListStyle = Literal["standard", "or"]
_BLANK = re.compile(r"\{\w+\}|[{}]")


class DamagedLanguage(Exception):
    """A file of a language cannot be used. Its arguments are the path and the cause."""


@dataclass(frozen=True)
class Language:
    """One language's folder, whose files are read as they are needed."""

    folder: Path
    _tables: dict[str, dict[str, Any]] = field(default_factory=dict, compare=False, repr=False)

    @property
    def code(self) -> str:
        return self.folder.name

    @property
    def name(self) -> str:
        with suppress(DamagedLanguage):  # which is reported if it is chosen
            return str(self.data("language").get("name", self.code))
        return self.code

    @property
    def locale(self) -> str:
        return str(self.data("language").get("locale", self.code))

    def data(self, name: str) -> dict[str, Any]:
        """The folder's NAME.toml, or the English one until that is written."""
        if name not in self._tables:
            own = self.folder / f"{name}.toml"
            path = own if own.is_file() else ENGLISH.folder / own.name
            with _reading(path):
                self._tables[name] = tomllib.loads(path.read_text("utf-8-sig"))
        return self._tables[name]

    @cached_property
    def translations(self) -> "Catalog":
        """Its messages.po. A translation with a blank that its message lacks is marked fuzzy."""
        from babel.messages import pofile

        with _reading(path := self.folder / "messages.po"):
            text = path.read_text("utf-8-sig") if path.is_file() else ""
            messages = pofile.read_po(io.StringIO(text), abort_invalid=True)
        for each in (message for message in messages if message.id):
            known = {*_BLANK.findall(str(each.id)), *(["{count}"] if each.pluralizable else [])}
            if not known.issuperset(_BLANK.findall(str(each.string))):
                each.flags.add("fuzzy")
        return messages

    @cached_property
    def catalogue(self) -> gettext.NullTranslations:
        """The translations, compiled as they are read, so that a change needs no build."""
        if self == ENGLISH:
            return gettext.NullTranslations()
        from babel.messages import mofile

        compiled = io.BytesIO()
        mofile.write_mo(compiled, self.translations, use_fuzzy=False)
        return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))

    def check(self) -> None:
        """Reads all its files now, so that a slip in one cannot stop a game later."""
        _ = self._read_whole

    @cached_property
    def _read_whole(self) -> bool:
        """Kept once it succeeds, since each of a page's requests asks for the check."""
        from babel import Locale

        with _reading(self.folder / "language.toml"):
            Locale.parse(self.locale)
        for path in self.folder.glob("*.toml"):
            self.data(path.stem)
        self.catalogue.info()
        return True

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


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except DamagedLanguage:
        raise
    except Exception as error:  # Babel's own have no common kind
        raise DamagedLanguage(path, error) from error


_language_in = cache(Language)
ENGLISH = _language_in(shipped("languages") / "en")


def languages() -> dict[str, Language]:
    """Those that are shipped, and any that a translator has put in the home folder, by code."""
    places = (shipped("languages"), home() / "languages")
    found = (file.parent for place in places for file in sorted(place.glob("*/language.toml")))
    return {folder.name: _language_in(folder) for folder in found}


def find_language(code: str) -> Language:
    """That language, or else English, so that a saved game outlasts its language's removal."""
    return languages().get(code, ENGLISH)
