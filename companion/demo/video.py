"""Video of printed cards, as a poor camera in a dim room would see them."""

import cmath
import math
import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

import cv2
import numpy as np
import pypdfium2
import simplejpeg
from cv2.typing import MatLike

from companion.base.errors import CompanionError
from companion.base.messages import msg
from companion.decks.model import Deck
from companion.printing.canvas import PageLayout
from companion.printing.cards import card_sheet
from companion.storage.files import whole_file

FRAMES_A_SECOND = 15
_MOVING_SECONDS = 0.25
_LIGHT = 0.55
_GRAINS = 3
_QUALITY = 85


def cut_out(
    pdf: Path, deck: Deck, sheet: PageLayout | None = None, scale: int = 4
) -> dict[str, MatLike]:
    """Each card's picture, cut from the pages of a PDF with no backs, at `scale` pixels a mm."""
    sheet = sheet or card_sheet("a4", deck.design.size if isinstance(deck, Deck) else "standard")
    document = pypdfium2.PdfDocument(pdf)
    pages = [page.render(scale=scale * 25.4 / 72).to_numpy()[..., :3].copy() for page in document]
    document.close()
    pictures = {}
    for index, card in enumerate(deck.cards):
        page, box = sheet.place(index)
        x, y, width, height = (round(length * scale) for length in astuple(box))
        pictures[card.name] = pages[page][y : y + height, x : x + width]
    return pictures


@dataclass(frozen=True)
class Appearance:
    """A card's time in view. Lengths are shares of the frame's height, from its middle."""

    picture: MatLike
    start: float
    end: float
    place: complex = 0j
    height: float = 0.6
    degrees: float = 0.0
    in_hand: bool = False

    def away(self, t: float) -> float:
        """How far it is from its place: 1 as it comes into view or leaves it, and 0 when there."""
        return max(0.0, 1 - min(t - self.start, self.end - t) / _MOVING_SECONDS)


def held(picture: MatLike, start: float, seconds: float = 1.2, degrees: float = 6) -> Appearance:
    return Appearance(picture, start, start + seconds, 0.1 + 0j, 0.6, degrees, in_hand=True)


def fanned(pictures: Sequence[MatLike], start: float, seconds: float = 1.6) -> list[Appearance]:
    """Up to five cards held side by side."""
    places = (0.32 * (n - (len(pictures) - 1) / 2) for n in range(len(pictures)))
    return [
        Appearance(picture, start, start + seconds, place, 0.46, -8 * place, in_hand=True)
        for picture, place in zip(pictures, places, strict=True)
    ]


def laid(picture: MatLike, start: float, end: float, seat: int, seats: int) -> Appearance:
    """A card on a table seen from above, with seats running clockwise from the near edge."""
    turn = seat / seats
    place = cmath.rect(0.33, math.pi / 2 + math.tau * turn)
    return Appearance(picture, start, end, place, 0.24, 7 - 360 * turn)


def frames(
    appearances: Sequence[Appearance], seconds: float, size: tuple[int, int] = (1280, 720)
) -> Iterator[MatLike]:
    """The video's frames. While nothing moves, the same few recur, so do not draw on them."""
    width, height = size
    random = np.random.default_rng(1)
    patches = random.integers(60, 150, (6, 10, 3), np.uint8)
    room = cv2.resize(patches, size, interpolation=cv2.INTER_CUBIC)
    grain = [random.integers(0, 10, (height, width, 3), np.uint8) for _ in range(_GRAINS)]
    drawn, grainy = None, dict[int, MatLike]()
    for number in range(round(seconds * FRAMES_A_SECOND)):
        t, turn = number / FRAMES_A_SECOND, number % _GRAINS
        in_view = [each for each in appearances if each.start <= t < each.end]
        poses = [(id(each), t if each.in_hand else each.away(t)) for each in in_view]
        if poses != drawn:
            drawn, scene, grainy = poses, room.copy(), {}
            for appearance in in_view:
                draw(scene, appearance, t)
            scene = cv2.blur(scene, (2, 2))
        if turn not in grainy:
            grainy[turn] = cv2.addWeighted(scene, _LIGHT, grain[turn], 1, 0)
        yield grainy[turn]


def write_video(
    path: Path,
    appearances: Sequence[Appearance],
    seconds: float,
    size: tuple[int, int] = (1280, 720),
) -> None:
    write_frames(path, frames(appearances, seconds, size), size)


def write_frames(path: Path, pictures: Iterable[MatLike], size: tuple[int, int]) -> None:
    try:
        with whole_file(Path(path)) as partial:
            codec = cv2.VideoWriter.fourcc(*"MJPG")
            encoded = [cv2.VIDEOWRITER_PROP_RAW_VIDEO, 1]  # its own encoder is three times slower
            writer = cv2.VideoWriter(str(partial), codec, FRAMES_A_SECOND, size, encoded)
            opened = writer.isOpened()
            for jpeg in _as_jpegs(pictures) if opened else ():
                writer.write(np.frombuffer(jpeg, np.uint8)[None])
            writer.release()
            if not opened or _is_cut_short(partial):
                raise OSError
    except OSError as error:
        raise CompanionError(
            msg(
                "Cannot write {path}. Check that its folder has room and can be written to.",
                path=path,
            )
        ) from error


def _as_jpegs(pictures: Iterable[MatLike]) -> Iterator[bytes]:
    recent: deque[tuple[MatLike, bytes]] = deque(maxlen=_GRAINS)
    for picture in pictures:
        jpeg = next((jpeg for seen, jpeg in recent if seen is picture), None)
        if not jpeg:
            pixels = np.ascontiguousarray(picture)
            jpeg = simplejpeg.encode_jpeg(pixels, _QUALITY, "BGR", "420", fastdct=True)
            recent.append((picture, jpeg))
        yield jpeg


def _is_cut_short(video: Path) -> bool:
    """Whether an AVI file is shorter than its parts state, as OpenCV reports no failed write."""
    with video.open("rb") as file:
        while (head := file.read(8)).startswith(b"RIFF"):
            file.seek(int.from_bytes(head[4:], "little"), os.SEEK_CUR)
        return video.suffix == ".avi" and (not file.tell() or file.tell() != video.stat().st_size)


def draw(frame: MatLike, card: Appearance, t: float) -> None:
    """Slides the card in and out with motion blur. A hand trembles, and has a thumb."""
    rows, columns = frame.shape[:2]
    picture = card.picture.copy()
    tall, wide = picture.shape[:2]
    away = card.away(t)
    place = card.place + 0.3j * away * card.height
    if card.in_hand:
        place += 0.012 * cmath.exp(7j * t)
        thumb = (int(wide * 0.92), int(tall * 0.62)), (wide // 5, wide // 9)
        cv2.ellipse(picture, *thumb, 35, 0, 360, (105, 135, 190), -1)
    if away:
        picture = cv2.blur(picture, (1, 1 + int(30 * away)))
    scale = card.height * rows / tall
    picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    middle = np.array([picture.shape[1], picture.shape[0]]) / 2
    matrix = cv2.getRotationMatrix2D(tuple(middle), card.degrees, 1)
    matrix[:, 2] += np.array([columns / 2 + place.real * rows, (0.5 + place.imag) * rows]) - middle
    cv2.warpAffine(picture, matrix, (columns, rows), frame, borderMode=cv2.BORDER_TRANSPARENT)
