"""Takes each card that is shown to a camera into a draft, once."""

import numpy as np

from companion.learning.draft import Draft
from companion.learning.ocr import Image, cut_out
from companion.learning.review import Photo
from companion.learning.standing import Glance
from companion.sight.frames import Frame, Jpeg
from companion.sight.likeness import face_of, same_card

_EDGE = 0.004  # of the frame: a card that comes this near is not all in it


class Catcher:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._seen: list[Image] = []
        self.photos: list[Photo] = []

    def glance(self, frame: Frame) -> Glance:
        picture = frame.decoded("BGR") if isinstance(frame, Jpeg) else frame
        if picture is None:
            return Glance("nothing", len(self._seen))
        photo = self._draft.add(picture, f"card {len(self._seen) + 1}")
        glance = self._judged(picture, photo)
        if glance.kind == "new":
            self.photos.append(photo)
        else:
            self._draft.forget(photo)
        return glance

    def _judged(self, picture: Image, photo: Photo) -> Glance:
        outlines, count = np.array(photo.outlines, np.float32), len(self._seen)
        if not len(outlines):
            return Glance("nothing", count)
        if outlines.min() < _EDGE or outlines.max() > 1 - _EDGE:
            return Glance("unclear", count, "Hold the whole card in view.")
        cards = [_upright(cut_out(picture, corners * photo.size)) for corners in outlines]
        new = [card for card in cards if not any(same_card(card, s) for s in self._seen[::-1])]
        if not new:
            return Glance("known", count)
        if any(advice.kind == "blur" for advice in photo.advice):
            return Glance("unclear", count, "Hold the card still, and a little farther away.")
        self._seen += [face_of(card).grey for card in new]
        return Glance("new", len(self._seen))


def _upright(card: Image) -> Image:
    return np.ascontiguousarray(np.rot90(card)) if card.shape[1] > card.shape[0] else card
