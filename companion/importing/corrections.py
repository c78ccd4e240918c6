"""What the user says of a sheet, and how that is kept with its deck for the next import."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from companion.base.errors import BadInput
from companion.base.messages import by_place, msg
from companion.decks.sheet import read_text

FILE = "corrections.json"
ONE_COLUMN = ("name_column", "set_column")
SEVERAL_COLUMNS = ("lowest", "highest", "ignore", "clue")


class KeptFault(BadInput):
    """A fault that lies in the kept corrections, so that starting afresh mends it."""


@dataclass
class Corrections:
    """What the user says, over whatever is guessed. Columns go by heading or by number."""

    name_column: str | None = None
    set_column: str | None = None
    lowest: list[str] = field(default_factory=list)
    highest: list[str] = field(default_factory=list)
    ignore: list[str] = field(default_factory=list)
    clue: list[str] = field(default_factory=list)
    headings: Sequence[str] = ()
    details: Path | None = None
    cards_in: str | None = None
    decimal: str | None = None
    sheet: str | None = None
    encoding: str | None = None

    @property
    def columns(self) -> list[str]:
        """Every column that is spoken of."""
        single = (getattr(self, name) for name in ONE_COLUMN)
        return [*filter(None, single), *self.lowest, *self.highest, *self.ignore, *self.clue]

    def with_columns(self, instead: Callable[[str], str | None]) -> "Corrections":
        """A copy in which each column goes by another name, or with None, is not spoken of."""
        found = replace(self)
        for name in ONE_COLUMN:
            setattr(found, name, (each := getattr(self, name)) and instead(each))
        for name in SEVERAL_COLUMNS:
            columns = filter(None, map(instead, getattr(self, name)))
            setattr(found, name, list(dict.fromkeys(columns)))
        return found

    def over(self, earlier: "Corrections") -> "Corrections":
        merged = replace(self)
        for name, value in vars(earlier).items():
            own = getattr(self, name)
            setattr(merged, name, value + own if name in SEVERAL_COLUMNS else own or value)
        return merged


@dataclass(frozen=True)
class Kept:
    """Corrections by heading, so that they outlast a change in the order of the columns."""

    corrections: Corrections = field(default_factory=Corrections)
    sheet_headings: tuple[str, ...] = ()  # those that `corrections.headings` replaced

    def headings_for(self, found: Sequence[str]) -> Sequence[str]:
        given = self.corrections.headings
        if not given or tuple(found) == self.sheet_headings:
            return given
        renamed = dict(zip(self.sheet_headings, given, strict=False))
        return [renamed.get(each, each) if found.count(each) == 1 else each for each in found]

    def as_bytes(self) -> bytes:
        said = {name: value for name, value in asdict(self.corrections).items() if value}
        if self.corrections.details:
            said["details"] = str(self.corrections.details.resolve())
        if self.corrections.headings:
            said["sheet_headings"] = self.sheet_headings
        return json.dumps(said, indent=1).encode()

    @classmethod
    def load(cls, folder: Path) -> "Kept":
        if not (path := folder / FILE).exists():
            return cls()
        try:
            said = dict(json.loads(read_text(path)))
            for name, value in said.items():
                is_list = name in (*SEVERAL_COLUMNS, "headings", "sheet_headings")
                if isinstance(value, list) != is_list or not all(isinstance(v, str) for v in value):
                    raise TypeError(name)
            headings, details = tuple(said.pop("sheet_headings", ())), said.pop("details", None)
            return cls(Corrections(**said, details=details and Path(details)), headings)
        except (ValueError, TypeError) as error:
            terminal = msg("{path} is damaged. Give --afresh, and your corrections.", path=path)
            page = msg("{path} is damaged. Start afresh to drop it.", path=path)
            raise KeptFault(by_place(terminal=terminal, page=page)) from error
