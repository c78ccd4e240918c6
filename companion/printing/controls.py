"""The control cards, and the card that pairs a phone with the appliance."""

from functools import partial
from pathlib import Path

from companion.decks.model import Deck
from companion.host.controls import CONTROLS, Control
from companion.printing.canvas import GREY, INK, WHITE, Box, Canvas, Colour
from companion.printing.cards import lay_out

_CODE = 35.0
_PLAYER_COLOURS: dict[str, Colour] = {
    "Red": (200, 35, 40),
    "Blue": (25, 90, 200),
    "Green": (25, 135, 60),
    "Yellow": (250, 205, 30),
    "Purple": (120, 55, 165),
    "Orange": (240, 130, 20),
}
_PALE = ("Yellow", "Orange")
_KINDS: dict[str, tuple[str, Colour, str]] = {
    "game": ("Game", (23, 60, 100), "Show this to choose the game."),
    "player": ("Player", INK, "Show the colours clockwise, then Yes. The last one deals."),
    "minutes": ("Time limit", (0, 105, 110), "Show this to set the clock."),
    "command": ("Referee", (60, 60, 60), ""),
}
_USES = {
    "yes": "Answers a question, starts the game, or allows a refused card.",
    "no": "Answers a question, or starts the set-up again.",
    "undo": "Takes back the last step.",
    "pause": "Stops the clock. Show it again to play on.",
    "next": "Brings the next clue, or passes on the showing of a set.",
    "score": "The referee says the score.",
    "end": "Then show Yes. The best score wins.",
    "check": "Between games: checks the devices, and helps to aim the camera.",
    "louder": "Turns the referee's voice up by one step.",
    "quieter": "Turns the referee's voice down by one step.",
    "off": "Then show Yes. Saves any game, and switches the appliance off.",
}


def print_controls(out: Path, paper: str = "a4") -> int:
    """Returns the number of pages."""
    canvas = _canvas("Control cards", paper)
    lay_out(canvas, paper, "Control cards", [partial(_face, canvas, each) for each in CONTROLS])
    return canvas.save(out)


def print_pairing_card(url: str, spare_url: str, out: Path, paper: str = "a4") -> None:
    canvas = _canvas("Pairing card", paper)

    def face(box: Box) -> None:
        band, room = box.inset(2.5, 2.5).top(13)
        canvas.fill(band, _KINDS["game"][1], radius=2)
        canvas.text("Table screen", band, 15, WHITE, bold=True)
        code, room = room.top(54)
        canvas.code(url, code, 42)
        advice, room = room.top(9)
        canvas.text("Scan this on the same network. Anyone who has it can play.", advice, 8)
        for address in (url, spare_url):
            line, room = room.top(8.5)
            canvas.text(address, line, 8, GREY)

    lay_out(canvas, paper, "Pairing card", [face])
    canvas.save(out)


def _canvas(title: str, paper: str) -> Canvas:
    return Canvas(Deck("", title, "", (), ()), paper)


def _face(canvas: Canvas, control: Control, box: Box) -> None:
    kind, colour, use = _KINDS[control.kind]
    ink = INK if control.meaning in _PALE else WHITE
    band, room = box.inset(2.5, 2.5).top(31)
    canvas.fill(band, _PLAYER_COLOURS.get(control.meaning, colour), radius=2)
    label, title = band.inset(3, 2).top(5)
    canvas.text(kind.upper(), label, 8, ink)
    canvas.text(control.title, title, 25, ink, bold=True)
    code, room = room.top(51)
    canvas.code(control.payload, code, _CODE)
    canvas.text(use or _USES[control.meaning], room.inset(2), 8.5)
