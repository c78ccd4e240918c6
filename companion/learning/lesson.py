"""A draft with its photos, as a worker process holds it. It can be put down and taken up again."""

import io
import pickle
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PIL import Image

from companion.base.errors import BadInput, CompanionError
from companion.base.pictures import open_picture
from companion.decks.model import Deck
from companion.learning.catching import Catcher
from companion.learning.draft import Draft
from companion.learning.photos import Progress
from companion.learning.review import CardReview, Photo
from companion.learning.side_file import fingerprint
from companion.learning.standing import Glance, Picture, Standing, free_folder
from companion.sight.frames import Frame
from companion.storage.files import whole_file

KEPT_AS = "lesson.pickle"
_PREVIEW_SIDE = 1000


class Lesson:
    def __init__(self, place: Path) -> None:
        self._place, self._draft, self._changed = place, Draft(), False
        self._catcher = Catcher(self._draft)
        self._photos: dict[str, Photo] = {}
        self._previews: dict[str, Picture] = {}

    @classmethod
    def taken_up(cls, place: Path) -> "Lesson":
        if not (path := place / KEPT_AS).exists():
            return cls(place)
        try:
            lesson: Lesson = pickle.loads(path.read_bytes())
            lesson._place = place
            lesson.standing()
        except Exception as error:  # damage, or another release's classes, can raise anything
            raise CompanionError(
                "The pack that was being learnt cannot be opened. Start again."
            ) from error
        return lesson

    def put_down(self) -> None:
        with whole_file(self._place / KEPT_AS, private=True) as partial:
            partial.write_bytes(pickle.dumps(self))

    def begin_from(self, deck: Path) -> None:
        self._draft = Draft(deck)
        self._catcher = Catcher(self._draft)

    def add(self, photo_id: str, file: Path, name: str, progress: Progress | None = None) -> None:
        if photo_id in self._photos:
            return
        preview = io.BytesIO()
        open_picture(file, _PREVIEW_SIDE, name=name).convert("RGB").save(preview, "JPEG")
        self._previews[photo_id] = self._shown(preview.getvalue())
        self._photos[photo_id] = self._draft.add(file, name, progress)
        self._changed = True
        self._draft.review()
        self.put_down()  # before the file is let go

    def forget(self, photo_id: str) -> None:
        if photo := self._photos.pop(photo_id, None):
            self._draft.forget(photo)

    def glance(self, frame: Frame) -> Glance:
        return self._catcher.glance(frame)

    def correct(self, method: str, args: Sequence[Any], kwargs: dict[str, Any]) -> None:
        getattr(self._draft, method)(*args, **kwargs)
        self._changed = True

    def standing(self) -> Standing:
        review, folder = self._draft.review(), self._draft.folder
        keys = [card.key for card in review.cards if _is_photographed(card)]
        pictures = {key: self._previews[key] for key in self._photos}
        for key in (*keys, *(each.key for each in review.set_aside)):
            try:
                pictures[key] = self._shown(self._draft.picture(key))
            except BadInput:  # a removed card of a sheet has none
                continue
        return Standing(
            review, folder.name if folder else "", self._photos, pictures, self._changed
        )

    def save(self, title: str, folder: Path | None = None) -> Deck:
        """By default, a new pack goes among the user's decks."""
        self._draft.set_title(title)
        return self._draft.save(folder or self._draft.folder or free_folder(title))

    def _shown(self, jpeg: bytes) -> Picture:
        if not (path := self._place / f"{fingerprint(jpeg)}.jpg").exists():
            with whole_file(path) as partial:
                partial.write_bytes(jpeg)
        with Image.open(io.BytesIO(jpeg)) as picture:
            return Picture(path.name, picture.size)


def _is_photographed(card: CardReview) -> bool:
    boxes = (card.name_box, *(figure.box for figure in card.figures.values()))
    return card.has_picture and bool(card.sights or any(boxes))
