"""Takes each card that is shown to a camera into a draft, once."""

import numpy as np

from companion.base.messages import msg
from companion.learning.draft import Draft
from companion.learning.lesson_state import Catch
from companion.learning.ocr import Image, cut_out
from companion.learning.review import Photo
from companion.sight.frames import Frame, Jpeg
from companion.sight.likeness import face_of, same_card

_EDGE = 0.004  # of the frame: a card that comes this near is not all in it
_ENOUGH_TO_JUDGE = 4  # cards, before the draft can tell what a card of the pack looks like
_TRIES_FOR_A_SHARP_ONE = 2  # some cameras never give one
_MOST_UNPLACED = 6  # are kept, in case later cards make sense of them


class Catcher:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._seen: list[Image] = []
        self._unplaced: list[Photo] = []
        self._count = self._blurred = 0
        self.photos: list[Photo] = []

    def glance(self, frame: Frame) -> Catch:
        picture = frame.decoded("BGR") if isinstance(frame, Jpeg) else frame
        if picture is None:
            return Catch("nothing", self._count)
        photo = self._draft.add(picture, msg("card {number}", number=self._count + 1))
        outlines = np.array(photo.outlines, np.float32)
        cards = [_upright(cut_out(picture, corners * photo.size)) for corners in outlines]
        if refusal := self._refusal(photo, cards):
            self._draft.forget(photo, for_good=True)
            return refusal
        return self._placed(photo, cards)

    def _refusal(self, photo: Photo, cards: list[Image]) -> Catch | None:
        """What can be told without reading the figures."""
        faults = {advice.kind for advice in photo.advice}
        if not cards and "cut off" not in faults:
            return Catch("nothing", self._count)
        if not cards or np.min(photo.outlines) < _EDGE or np.max(photo.outlines) > 1 - _EDGE:
            return Catch("unclear", self._count, msg("Hold the whole card in view."))
        if all(any(same_card(card, seen) for seen in self._seen[::-1]) for card in cards):
            return Catch("known", self._count)
        is_blurred = "blur" in faults
        if is_blurred and self._blurred < _TRIES_FOR_A_SHARP_ONE:
            self._blurred += 1
            return Catch("unclear", self._count, msg("Hold the card still."))
        self._blurred *= is_blurred
        return None

    def _placed(self, photo: Photo, pictures: list[Image]) -> Catch:
        """Keeps a card, even at a second sight, since that may settle a doubtful figure."""
        review = self._draft.review()
        cards = list(filter(None, map(review.card_for, photo.keys)))
        can_judge = len(self.photos) >= _ENOUGH_TO_JUDGE or self._draft.folder
        if can_judge and not cards:
            self._unplaced.append(photo)
            if len(self._unplaced) > _MOST_UNPLACED:
                self._draft.forget(self._unplaced.pop(0), for_good=True)
            advice = msg(
                "I cannot read that as a card of this pack. Hold it closer, in good light."
            )
            return Catch("unclear", self._count, advice)
        self.photos.append(photo)
        self._seen += [face_of(picture).grey for picture in pictures]
        beeped_for = {key for each in self.photos[:-1] for key in each.keys}
        if cards and all(beeped_for.intersection(card.sights) for card in cards):
            return Catch("known", self._count)
        in_the_pack = sum(bool(card.sights) for card in review.cards)
        self._count = in_the_pack if can_judge else self._count + len(pictures)
        return Catch("new", self._count)


def _upright(card: Image) -> Image:
    return np.ascontiguousarray(np.rot90(card)) if card.shape[1] > card.shape[0] else card
