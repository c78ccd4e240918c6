"""A pack's cards laid over each other, which shows what print they share."""

import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

import cv2
import numpy as np

from companion.learning.ocr import Image
from companion.learning.text import Rect
from companion.learning.views import CARD_SIZE, CardView

_SCALE = 0.5
_SIDE = round(CARD_SIZE * _SCALE)
_REACH = 16  # pixels of the overlay round the print that cards are aligned by: about a line
_SURELY_THE_PANEL = 0.2  # a correlation that no picture reaches by chance
_ENOUGH = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 1e-3
_MOST_STRAIN = 0.1  # more stretch or shear than a poor outline gives


class Overlay:
    """The edges of each card's print, moved onto a typical card.

    `shifts` say roughly where each card's print is. `models` are the views that make the typical
    card, and `panel` is the print on it to align them by.
    """

    def __init__(
        self,
        shifts: Mapping[CardView, tuple[float, float]],
        models: Sequence[CardView],
        panel: Iterable[Rect],
    ) -> None:
        self.models = models
        self._size = math.ceil(models[0].width * _SCALE), math.ceil(models[0].height * _SCALE)
        self._frames = {
            view: np.array([[1, 0, x * _SCALE], [0, 1, y * _SCALE]], np.float32)
            for view, (x, y) in shifts.items()
        }
        self._mask = mask = np.zeros(self._size[::-1], np.uint8)
        for box in panel:
            mask[_window(box.grown(_REACH / _SCALE, _REACH / _SCALE))] = 1
        edges = {view: _edges(view) for view in shifts}
        self._edges: dict[CardView, Image] = {}
        self._lay(edges)
        for coarseness in (2, 2, 1) if mask.any() and len(models) > 1 else ():
            typical = self._typical(models, np.s_[:, :])
            for view, frame in self._frames.items():
                self._frames[view] = _aligned(typical, mask, edges[view], frame, coarseness)
            self._lay(edges)

    def add(self, view: CardView, shift: tuple[float, float]) -> None:
        """Lays one more card on the typical one, which stays as it is."""
        frame = np.array([[1, 0, shift[0] * _SCALE], [0, 1, shift[1] * _SCALE]], np.float32)
        edges, typical = _edges(view), self._typical(self.models, np.s_[:, :])
        for coarseness in (2, 1) if self._mask.any() else ():
            frame = _aligned(typical, self._mask, edges, frame, coarseness)
        self._frames[view] = frame
        self._lay({view: edges})

    def _lay(self, edges: Mapping[CardView, Image]) -> None:
        how = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        for view, own in edges.items():
            self._edges[view] = cv2.warpAffine(own, self._frames[view], self._size, flags=how)

    def _typical(self, views: Sequence[CardView], window: tuple[slice, slice]) -> Image:
        return np.asarray(np.mean([self._edges[view][window] for view in views], 0, np.float32))

    def on_card(self, box: Rect, view: CardView) -> Rect:
        return _carried(box, self._frames[view])

    def on_typical(self, box: Rect, view: CardView) -> Rect:
        return _carried(box, cv2.invertAffineTransform(self._frames[view]))

    def print_in(self, box: Rect) -> tuple[float, float]:
        """How much print the cards have there, and the share of it that is the same on all."""
        patches = [_strokes(self._edges[view][_window(box)]) for view in self.models]
        if not patches[0].size:
            return 0, 0
        each, count = float(np.var(patches)) + 1, len(patches)
        shared = (count * float(np.mean(patches, 0).var()) / each - 1) / max(1, count - 1)
        return each**0.5, shared

    def find(
        self, box: Rect, having: Sequence[CardView], view: CardView, near: Rect
    ) -> tuple[Rect, float]:
        """Where close to `near` the view has what those have in the box, and how alike it is."""
        others = [each for each in having if each is not view]
        slack = min(round(0.4 * box.height * _SCALE), _REACH // 2)
        wanted = self._typical(others, _window(box)) if others else np.zeros(0)
        if not wanted.size:
            return near, 0
        height, width = wanted.shape
        top, left = (part.start for part in _window(box))
        across, down = round((near.x - box.x) * _SCALE), round((near.y - box.y) * _SCALE)
        middle = left + across + (width - 1) / 2, top + down + (height - 1) / 2
        area = cv2.getRectSubPix(self._edges[view], (width + 2 * slack, height + 2 * slack), middle)
        scores = cv2.matchTemplate(_strokes(area), _strokes(wanted), cv2.TM_CCOEFF_NORMED)
        _, likeness, _, (x, y) = cv2.minMaxLoc(scores)
        return box.moved((across + x - slack) / _SCALE, (down + y - slack) / _SCALE), likeness

    def is_upside_down(self, view: CardView, panel: Rect) -> bool:
        """Whether the view has the panel when it is turned over, and not as it is."""
        wanted = _strokes(
            self._typical([e for e in self.models if e is not view] or [view], _window(panel))
        )
        edges = np.pad(_edges(view), _REACH, "symmetric")
        if np.less(edges.shape, wanted.shape).any() or not wanted.size:
            return False
        upright, over = (
            cv2.matchTemplate(_strokes(each), wanted, cv2.TM_CCOEFF_NORMED).max()
            for each in (edges, cv2.rotate(edges, cv2.ROTATE_180))
        )
        return bool(over > 1.3 * upright and over > _SURELY_THE_PANEL)


def _edges(view: CardView) -> Image:
    # Edges against those round them are alike in any light, and on a panel of any colour.
    grey = cv2.imdecode(np.frombuffer(view.jpeg, np.uint8), cv2.IMREAD_REDUCED_GRAYSCALE_2)
    assert grey is not None
    height, width = grey.shape
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), view.slant, 1)
    level = cv2.warpAffine(grey, turn, (width, height), borderMode=cv2.BORDER_REPLICATE)
    steps = cv2.magnitude(*(cv2.Sobel(level, cv2.CV_32F, x, 1 - x) for x in (0, 1)))
    return cv2.convertScaleAbs(cv2.divide(steps, cv2.blur(steps, (31, 31)) + 15), alpha=50)


def _strokes(edges: Image) -> Image:
    """Without what runs right across, as a rule or a band does."""
    return np.asarray(edges - edges.mean(1, np.float32, keepdims=True)) if edges.size else edges


def _window(box: Rect) -> tuple[slice, slice]:
    left, top, right, bottom = (min(max(round(side * _SCALE), 0), _SIDE) for side in box)
    return np.s_[top:bottom, left:right]


def _carried(box: Rect, frame: Image) -> Rect:
    x, y = map(float, frame @ (box.x, box.y, 1 / _SCALE))
    return Rect(x, y, x, y).grown(box.width * float(frame[0, 0]) / 2, box.height / 2)


def _aligned(typical: Image, mask: Image, edges: Image, frame: Image, coarseness: int) -> Image:
    """The frame that lays the edges best on the typical ones, if it is near the given one."""
    x, y, wide, tall = cv2.boundingRect(mask)
    zoom = np.array([1, 1, coarseness])
    start = (frame @ [[1, 0, x], [0, 1, y], [0, 0, 1]] / zoom).astype(np.float32)
    with suppress(cv2.error):  # there is no aligning a title card, or a sliver
        typical, mask, edges = (
            cv2.resize(
                each, None, fx=1 / coarseness, fy=1 / coarseness, interpolation=cv2.INTER_AREA
            )
            for each in (
                typical[y : y + tall, x : x + wide],
                mask[y : y + tall, x : x + wide],
                edges,
            )
        )
        _, fitted = cv2.findTransformECCWithMask(
            typical, edges.astype(np.float32), mask, np.ones_like(edges), start,
            cv2.MOTION_AFFINE, _ENOUGH, 3,
        )  # fmt: skip
        found = fitted * zoom @ [[1, 0, -x], [0, 1, -y], [0, 0, 1]]
        moved = np.abs((found - frame) @ (x + wide / 2, y + tall / 2, 1)).max()
        if moved < _REACH and np.abs(found[:, :2] - np.eye(2)).max() < _MOST_STRAIN:
            return np.asarray(found, np.float32)
    return frame
