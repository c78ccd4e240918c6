"""One sight of one card: turned upright, with all its text read once."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import cv2
import numpy as np

from companion.learning.ocr import Corners, Image, Ocr, OcrText, cut_out, extent, rectangle, resized
from companion.learning.slanting import angle_of, is_tilted, slant_of_rows, tilt_of_most
from companion.learning.text import Rect, TextLine, around, bounds, from_the_top, letters
from companion.learning.turning import is_upside_down, runs_downwards, turned_by, turns_to_match

CARD_SIZE = 960  # the longer side of a card's picture
_SEARCH_SIZE = 640
_REMEMBERED = 8  # earlier views
_STRIP, _SAME_PRINT = 24, 0.75  # lines are compared at that height, and must correlate so well
BLURRED = 0.11  # see `_sharpness`
_MOST_LINES = 70  # a page of rules would take many seconds


@dataclass(eq=False)
class CardView:
    """A card's picture and text. Boxes have the text level: `slant` degrees off its edges."""

    jpeg: bytes
    width: int
    height: int
    slant: float
    lines: list[TextLine]
    sharpness: float = 0
    quarter_turns: int = 0  # clockwise, that it took to stand it upright
    hidden: list[Rect] = field(default_factory=list)  # perhaps, by another card
    read_again: list[tuple[Rect, str, OcrText]] = field(default_factory=list)
    put_off: list[Corners] = field(default_factory=list)  # prose, for `read_the_rest`

    def image(self) -> Image:
        return decoded(self.jpeg)

    def shows(self, box: Rect) -> bool:
        """Whether all of the box is on the picture, with nothing over it."""
        core = box.grown(0, -0.2 * box.height)
        corners, spare = self.corners(core), 0.15 * box.height + 1
        there = bounds(corners)
        is_within = -spare < there.left and there.right < self.width + spare
        return is_within and not any(map(there.likeness, self.hidden))

    def corners(self, box: Rect) -> Corners:
        """Where a box lies on the picture."""
        left, top, right, bottom = box
        points = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
        return _turned(points, self.slant, self.width, self.height)

    def part_of_picture(self, box: Rect) -> tuple[float, float, float, float]:
        """Left, top, right and bottom, each from 0 to 1."""
        points = (self.corners(box) / (self.width, self.height)).clip(0, 1)
        left, top, right, bottom = (round(float(v), 4) for v in (*points.min(0), *points.max(0)))
        return left, top, right, bottom


def decoded(jpeg: bytes) -> Image:
    return np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR))


def at_card_size(image: Image) -> Image:
    scale = CARD_SIZE / max(image.shape[:2])
    return resized(image, *(max(1, round(side * scale)) for side in image.shape[1::-1]))


def view_of(
    card: Image,
    ocr: Ocr,
    *,
    upright: bool = False,
    seen: Sequence[CardView] = (),
    rows: Sequence[Rect] | None = None,
) -> CardView:
    """Reads a straightened card, which is any way up unless it is known to be upright.

    The views `seen` before it show which way up it is, and what need not be read again. Given
    where the `rows` are, it puts off reading the prose elsewhere, which takes most of the time.
    """
    given, seen = at_card_size(card), seen[-_REMEMBERED:]
    like_them = 0 if upright else turns_to_match(given, [each.jpeg for each in seen])
    turns = int(given.shape[1] > given.shape[0]) if like_them is None else like_them
    found = ocr.find(card := turned_by(given, turns), _SEARCH_SIZE)
    shared = _shared_print(seen)
    if not upright and sum(bool(_reprint(card, each, shared)) for each in found) < 2:
        if runs_downwards(found):
            turns += 1
            found = ocr.find(card := turned_by(given, turns), _SEARCH_SIZE)
        if is_upside_down(card, found, ocr, looks_upright=turns == like_them):
            turns += 2
            found = ocr.find(card := turned_by(given, turns), _SEARCH_SIZE)  # it does better so
    height, width = card.shape[:2]
    jpeg = cv2.imencode(".jpg", card, [cv2.IMWRITE_JPEG_QUALITY, 92])[1].tobytes()
    view = CardView(jpeg, width, height, 0, [], _sharpness(card, found), turns % 4)
    largest = sorted(_sideways_joined(found), key=lambda each: -min(extent(each)))[:_MOST_LINES]
    if rows:
        later = [_is_prose(each, largest, rows) for each in largest]
        view.put_off = [each for each, is_later in zip(largest, later, strict=True) if is_later]
        largest = [each for each, is_later in zip(largest, later, strict=True) if not is_later]
    read = [(corners, _line(card, corners, ocr, shared)) for corners in largest]
    view.slant = slant_of_rows(read, [each.slant for each in seen])
    view.lines = _in_order(_levelled(line, view, view.slant) for _, line in read)
    return view


def _is_prose(corners: Corners, every: Sequence[Corners], rows: Sequence[Rect]) -> bool:
    (wide, tall), box = extent(corners), bounds(corners)
    close = sum(
        abs(extent(each)[1] - tall) < tall / 3
        and bounds(each).shared_width(box) > wide / 2
        and abs(bounds(each).y - box.y) < 2.7 * tall
        for each in every
    )
    is_by_a_row = any(
        row.shared_height(box) > -row.height and row.shared_width(box) > tall for row in rows
    )
    return wide > 4 * tall and close > 2 and not is_by_a_row


def read_the_rest(view: CardView, ocr: Ocr) -> None:
    if view.put_off:
        lines = lines_at(view, view.image(), view.put_off, ocr)
        view.lines, view.put_off = from_the_top([*view.lines, *lines]), []


def is_legible(view: CardView) -> bool:
    """Whether it is sharp enough that any print on it could have been read."""
    whole = rectangle(0, 0, view.width, view.height)
    return (view.sharpness or _sharpness(view.image(), [whole])) >= BLURRED


def lines_at(view: CardView, card: Image, found: Sequence[Corners], ocr: Ocr) -> list[TextLine]:
    return _in_order(_levelled(_line(card, each, ocr, ()), view, view.slant) for each in found)


def _in_order(lines: Iterable[TextLine]) -> list[TextLine]:
    return from_the_top(phrase for line in lines if _is_print(line) for phrase in line.phrases())


def tilt_alike(views: Sequence[CardView]) -> None:
    """Gives the tilt of most cards' rows to those on which it was missed."""
    if tilt := tilt_of_most([view.slant for view in views]):
        for view in (each for each in views if not is_tilted(each.slant)):
            view.lines = from_the_top(_levelled(e, view, tilt - view.slant) for e in view.lines)
            view.slant, view.read_again = tilt, []


def _levelled(line: TextLine, view: CardView, slant: float) -> TextLine:
    """The line where it is once that slant is taken out of the view."""
    middle = np.array([(line.box.x, line.box.y)])
    [(across, down)] = (_turned(middle, -slant, view.width, view.height) - middle).tolist()
    middles = line.middles if line.sideways else tuple(x + across for x in line.middles)
    box = line.box.moved(across, down)
    return replace(line, box=box, middles=middles, slope=line.slope and line.slope - slant)


def turn_over(view: CardView, ocr: Ocr) -> None:
    """Reads again a view that has proved to be upside down. It stays the same object."""
    hidden = [
        Rect(view.width - right, view.height - bottom, view.width - left, view.height - top)
        for left, top, right, bottom in view.hidden
    ]
    turned = view_of(turned_by(view.image(), 2), ocr, upright=True)
    vars(view).update(vars(turned), hidden=hidden, quarter_turns=(view.quarter_turns + 2) % 4)


class _Print(NamedTuple):
    line: TextLine
    corners: Corners
    strip: Image


def _shared_print(seen: Sequence[CardView]) -> list[_Print]:
    """The lines that nearly all of them have, but for any with a digit, which may be a figure."""
    counts = Counter(text for view in seen for text in {line.text for line in view.lines})
    shared = []
    for view in sorted(seen, key=lambda each: -each.sharpness)[:2]:
        image = view.image()
        for line in view.lines:
            is_usual = counts[line.text] > max(2, 0.6 * len(seen)) and letters(line.text) > 2
            if is_usual and not line.sideways and not any(map(str.isdecimal, line.text)):
                corners = view.corners(line.box)
                shared.append(_Print(line, corners, _small_strip(image, corners, line.size)))
    return shared


def _small_strip(card: Image, corners: Corners, size: float) -> Image:
    wide, tall = (side * _STRIP / size for side in extent(corners))
    return cv2.cvtColor(cut_out(card, corners, (wide, tall)), cv2.COLOR_BGR2GRAY).astype(np.float32)


def _reprint(card: Image, corners: Corners, shared: Sequence[_Print]) -> TextLine | None:
    """The shared line that is printed there, if every letter of it looks the same."""
    for line, theirs, strip in shared:
        if (
            np.abs(corners - theirs).max() > line.size
            or abs(extent(corners)[0] - line.box.width) > line.size / 3
        ):
            continue
        moved = theirs + (corners - theirs).mean(axis=0)
        area = _small_strip(card, moved + rectangle(-1, -1, 1, 1) * line.size / 4, line.size)
        _, _, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(area, strip, cv2.TM_CCOEFF_NORMED))
        starts = np.linspace(
            0, max(0, strip.shape[1] - _STRIP), 2 * strip.shape[1] // _STRIP + 1, dtype=int
        )
        pairs = (
            (
                area[y : y + len(strip), max(0, x + n - 2) : x + n + _STRIP + 2],
                strip[:, n : n + _STRIP],
            )
            for n in starts
        )
        if all(
            cv2.matchTemplate(*pair, cv2.TM_CCOEFF_NORMED).max() > _SAME_PRINT for pair in pairs
        ):
            return line
    return None


def _sideways_joined(found: list[Corners]) -> list[Corners]:
    """The words of a name that runs up the side, as one line."""
    joined: list[Corners] = []
    for corners in sorted(found, key=lambda each: each[:, 1].min()):
        box = bounds(corners)
        for index, each in enumerate(joined):
            last = bounds(each)
            stout, slim = sorted(part.height / part.width for part in (box, last))
            in_line = box.shared_width(last) > 0.65 * max(box.width, last.width)
            if stout > 1.2 and slim > 2.2 and in_line and box.top - last.bottom < 0.5 * box.width:
                left, top, right, bottom = around([box, last])
                joined[index] = np.array(
                    [(left, top), (right, top), (right, bottom), (left, bottom)]
                )
                break
        else:
            joined.append(corners)
    return joined


def _is_print(line: TextLine) -> bool:
    """Whether it is text, and not a shape in the picture, which reads as a character or two.

    Nor a row of dots, which reads as anything round.
    """
    text = line.text.strip()
    if re.fullmatch(r"[.。…·0oO ]+", text) and re.search(r"[。…]|\.\.", text) and len(text) > 5:
        return False
    return len(text) > 2 or (bool(text) and line.size < CARD_SIZE / 8 and text.isascii())


def _sharpness(card: Image, found: list[Corners]) -> float:
    """The part of the way from paper to ink that the edge of a letter goes in one pixel."""
    grey = cv2.GaussianBlur(cv2.cvtColor(card, cv2.COLOR_BGR2GRAY).astype(np.float32), (0, 0), 1)
    steps = cv2.magnitude(*(cv2.Sobel(grey, -1, x, 1 - x, scale=1 / 8) for x in (0, 1)))
    parts = []
    for corners in sorted(found, key=lambda each: -min(extent(each)))[:8]:
        x, y, wide, tall = cv2.boundingRect(corners.clip(0))
        if (patch := grey[y : y + tall, x : x + wide]).size:
            steepest = np.percentile(steps[y : y + tall, x : x + wide], 95)
            parts.append(steepest / max(8, float(np.ptp(np.percentile(patch, (2, 98))))))
    return float(np.median(parts)) if parts else 0


def _turned(points: Image, degrees: float, width: int, height: int) -> Corners:
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), -degrees, 1)
    return np.asarray(points @ matrix[:, :2].T + matrix[:, 2], np.float32)


def _line(card: Image, corners: Corners, ocr: Ocr, shared: Sequence[_Print]) -> TextLine:
    wide, tall = extent(corners)
    sideways = tall > 2.2 * wide
    if sideways:
        ways = [np.roll(corners, turn, axis=0) for turn in (1, -1)]
        reading = max((_read_with_room(card, way, ocr)[0] for way in ways), key=lambda r: r.weight)
        box = bounds(corners)
        return TextLine(reading.text, box, reading.places, reading.chances, wide, sideways=True)
    x, y = map(float, corners.mean(axis=0))
    box = Rect(x, y, x, y).grown(wide / 2, tall / 2)
    if same := _reprint(card, corners, shared):
        middles = tuple(each + x - same.box.x for each in same.middles)
        return replace(same, box=box, middles=middles, size=tall, slope=angle_of(corners))
    reading, room = _read_with_room(card, corners, ocr)
    middles = tuple(x + (place - 0.5) * (wide + 2 * room) for place in reading.places)
    return TextLine(reading.text, box, middles, reading.chances, tall, slope=angle_of(corners))


def _read_with_room(card: Image, corners: Corners, ocr: Ocr) -> tuple[OcrText, float]:
    # The recogniser drops a character that touches the end of its strip.
    wide, tall = extent(corners)
    room = 0.15 * tall
    along = (corners[1] - corners[0]) * room / max(wide, 1)
    return ocr.read(cut_out(card, corners + np.array([-along, along, along, -along]))), room
