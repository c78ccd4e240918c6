"""The control cards, and the card that pairs a phone with the appliance."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from companion.base.messages import IN_ENGLISH, Wording, Words, msg
from companion.decks.colours import WHITE
from companion.host.controls import CONTROLS, Control
from companion.printing.canvas import GREY, INK, Area, Canvas, drawn
from companion.printing.cards import card_sheet, lay_out
from companion.printing.typesetting import Colour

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
_KINDS: dict[str, tuple[Words, Colour]] = {
    "game": (msg("GAME"), (23, 60, 100)),
    "player": (msg("PLAYER"), INK),
    "minutes": (msg("TIME LIMIT"), (0, 105, 110)),
    "command": (msg("REFEREE"), (60, 60, 60)),
}
_USES = {  # by kind, or by command
    "game": msg("Show this to choose the game."),
    "player": msg("Show the colours clockwise, then Yes. The last one deals."),
    "minutes": msg("Show this to set the clock."),
    "yes": msg("Answers a question, starts the game, or allows a refused card."),
    "no": msg("Answers a question, or starts the set-up again."),
    "undo": msg("Takes back the last step."),
    "pause": msg("Stops the clock. Show it again to play on."),
    "next": msg("Brings the next clue, or passes on the showing of a set."),
    "score": msg("The referee says the score."),
    "end": msg("Then show Yes. The best score wins."),
    "check": msg("Between games: checks the devices, and helps to aim the camera."),
    "louder": msg("Turns the referee's voice up by one step."),
    "quieter": msg("Turns the referee's voice down by one step."),
    "off": msg("Then show Yes. Saves any game, and switches the appliance off."),
}


def print_controls(out: Path, paper: str = "a4", word: Wording = IN_ENGLISH) -> int:
    """Writes the control cards, and gives the number of pages."""
    faces = [partial(_face, each) for each in CONTROLS]
    return _print(msg("Control cards"), faces, out, paper, word)


def print_pairing_card(
    url: str, spare_url: str, out: Path, paper: str = "a4", word: Wording = IN_ENGLISH
) -> None:
    def face(canvas: Canvas, box: Area) -> None:
        band, room = box.inset(2.5, 2.5).top(13)
        canvas.fill(band, _KINDS["game"][1], radius=2)
        canvas.text(msg("Table screen"), band, 15, WHITE, bold=True)
        code, room = room.top(54)
        canvas.code(url, code, 42)
        advice, room = room.top(9)
        canvas.text(msg("Scan this on the same network. Anyone who has it can play."), advice, 8)
        for address in (url, spare_url):
            line, room = room.top(8.5)
            canvas.text(address, line, 8, GREY)

    _print(msg("Pairing card"), [face], out, paper, word)


def _print(
    title: Words, faces: Sequence[Callable[..., None]], out: Path, paper: str, word: Wording
) -> int:
    def draw(canvas: Canvas) -> int:
        lay_out(canvas, card_sheet(paper), word(title), [partial(each, canvas) for each in faces])
        return canvas.save(out)

    return drawn(title, paper, word, draw)


def _face(control: Control, canvas: Canvas, box: Area) -> None:
    kind, colour = _KINDS[control.kind]
    ink = INK if control.meaning in _PALE else WHITE
    band, room = box.inset(2.5, 2.5).top(31)
    canvas.fill(band, _PLAYER_COLOURS.get(control.meaning, colour), radius=2)
    label, title = band.inset(3, 2).top(5)
    canvas.text(kind, label, 8, ink)
    canvas.text(control.title, title, 25, ink, bold=True)
    code, room = room.top(51)
    canvas.code(control.payload, code, _CODE)
    canvas.text(_USES.get(control.kind) or _USES[control.meaning], room.inset(2), 8.5)
