"""The catalogue of rules, and what the rules said of their own options."""

from collections.abc import Iterator, MutableMapping
from dataclasses import replace

from companion.games.catalogue import SPECS, register
from companion.games.game import Game
from companion.games.guess.read_aloud import ReadAloudGuess
from companion.games.guess.rules import GuessTheSnake
from companion.games.hissteria.checked import CheckedHissteria
from companion.games.hissteria.honour import HonourHissteria
from companion.games.hissteria.rules import Hissteria
from companion.games.trumps.read_aloud import ReadAloudClassic, ReadAloudTrump, ReadAloudTrumps
from companion.games.trumps.rules import Classic, Trump, Trumps

__all__ = [
    "GAMES", "CheckedHissteria", "Classic", "GuessTheSnake", "Hissteria", "HonourHissteria",
    "ReadAloudClassic", "ReadAloudGuess", "ReadAloudTrump", "ReadAloudTrumps", "Trump", "Trumps",
]  # fmt: skip

for _rules, _options in {
    Trumps: ("open_stage",),
    ReadAloudTrumps: (),
    GuessTheSnake: ("rounds", "shuffle"),
    ReadAloudGuess: ("rounds",),
    Hissteria: ("teams", "honour"),
}.items():
    _rules.options = _options  # type: ignore[attr-defined]


class _Games(MutableMapping[str, type[Game]]):
    """Rules put in here take the rest of their spec from the game that they derive from."""

    def __getitem__(self, name: str) -> type[Game]:
        return SPECS[name].rules

    def __setitem__(self, name: str, rules: type[Game]) -> None:
        kin = (s for base in rules.__mro__ for s in SPECS.values() if issubclass(s.rules, base))
        register(replace(next(kin), name=name, rules=rules, other_names=(), bought_pack=None))

    def __delitem__(self, name: str) -> None:
        del SPECS[name]

    def __iter__(self) -> Iterator[str]:
        return iter(SPECS)

    def __len__(self) -> int:
        return len(SPECS)


GAMES = _Games()
