"""The control cards, which set up and steer a game with no keyboard, screen or microphone."""

from dataclasses import dataclass
from typing import Literal

from companion.base.messages import Words, msg, plural
from companion.decks.model import CODE_PREFIX
from companion.games.catalogue import SPECS

_COLOURS = {  # the names of the players who are seated by card, and what the cards say
    "Red": msg("Red"),
    "Blue": msg("Blue"),
    "Green": msg("Green"),
    "Yellow": msg("Yellow"),
    "Purple": msg("Purple"),
    "Orange": msg("Orange"),
}
COLOURS = tuple(_COLOURS)


@dataclass(frozen=True)
class Control:
    id: str  # printed on cards, so never changed
    kind: Literal["game", "player", "minutes", "command"]
    meaning: str
    title: Words

    @property
    def payload(self) -> str:
        return f"{CODE_PREFIX}:*:{self.id}"  # no deck can have a * for its code


CONTROLS = (
    *(Control(name.upper(), "game", name, spec.title) for name, spec in SPECS.items()),
    *(Control(name.upper(), "player", name, title) for name, title in _COLOURS.items()),
    *(
        Control(f"{n}MIN", "minutes", str(n), plural("{count} minute", "{count} minutes", n))
        for n in (5, 10, 15, 20, 30)
    ),
    Control("UNTIMED", "minutes", "", msg("No time limit")),
    Control("YES", "command", "yes", msg("Yes")),
    Control("NO", "command", "no", msg("No")),
    Control("UNDO", "command", "undo", msg("Undo")),
    Control("PAUSE", "command", "pause", msg("Pause")),
    Control("NEXT", "command", "next", msg("Next clue")),
    Control("SCORE", "command", "score", msg("Score")),
    Control("END", "command", "end", msg("End game")),
    Control("CHECK", "command", "check", msg("Check")),
    Control("LOUDER", "command", "louder", msg("Louder")),
    Control("QUIETER", "command", "quieter", msg("Quieter")),
    Control("OFF", "command", "off", msg("Shut down")),
)
_BY_PAYLOAD = {control.payload: control for control in CONTROLS}


def control_with(payload: str) -> Control | None:
    return _BY_PAYLOAD.get(payload)
