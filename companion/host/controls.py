"""The control cards, which set up and steer a game with no keyboard, screen or microphone."""

from dataclasses import dataclass
from typing import Literal

from companion.decks.model import CODE_PREFIX
from companion.games.catalogue import SPECS

COLOURS = ("Red", "Blue", "Green", "Yellow", "Purple", "Orange")


@dataclass(frozen=True)
class Control:
    id: str  # printed on cards, so never changed
    kind: Literal["game", "player", "minutes", "command"]
    meaning: str
    title: str

    @property
    def payload(self) -> str:
        return f"{CODE_PREFIX}:*:{self.id}"  # no deck can have a * for its code


CONTROLS = (
    *(Control(name.upper(), "game", name, spec.title) for name, spec in SPECS.items()),
    *(Control(colour.upper(), "player", colour, colour) for colour in COLOURS),
    *(Control(f"{n}MIN", "minutes", str(n), f"{n} minutes") for n in (5, 10, 15, 20, 30)),
    Control("UNTIMED", "minutes", "", "No time limit"),
    Control("YES", "command", "yes", "Yes"),
    Control("NO", "command", "no", "No"),
    Control("UNDO", "command", "undo", "Undo"),
    Control("PAUSE", "command", "pause", "Pause"),
    Control("NEXT", "command", "next", "Next clue"),
    Control("SCORE", "command", "score", "Score"),
    Control("END", "command", "end", "End game"),
    Control("CHECK", "command", "check", "Check"),
    Control("LOUDER", "command", "louder", "Louder"),
    Control("QUIETER", "command", "quieter", "Quieter"),
    Control("OFF", "command", "off", "Shut down"),
)
_BY_PAYLOAD = {control.payload: control for control in CONTROLS}


def control_with(payload: str) -> Control | None:
    return _BY_PAYLOAD.get(payload)
