"""The faces of a pack's cards, with what finds and tells them. More can be added during play."""

import threading
from collections.abc import Callable, Mapping
from functools import cached_property

from companion.sight.faces import Face, width_of
from companion.sight.frames import Array
from companion.sight.gallery import Gallery
from companion.sight.keypoints import Orb, RootSift
from companion.sight.locating import Locator


class FaceSet:
    """Faces by payload. It never changes, so a reader may go on with it while another is made."""

    def __init__(self, faces: Mapping[str, Face], fewer: "FaceSet | None" = None) -> None:
        """What was worked out for `fewer`, which has the first of these, is used again."""
        self.faces, self.payloads = faces, list(faces)
        known = vars(fewer) if fewer else {}
        self._earlier: tuple[Gallery | None, Locator | None]
        self._earlier = known.get("gallery"), known.get("locator")

    @cached_property
    def gallery(self) -> Gallery:
        earlier, self._earlier = self._earlier[0], (None, self._earlier[1])
        return Gallery(list(self.faces.values()), earlier)

    @cached_property
    def locator(self) -> Locator:
        earlier, self._earlier = self._earlier[1], (self._earlier[0], None)
        return Locator(self.gallery.faces, Orb(), earlier)

    @cached_property
    def close_locator(self) -> Locator:
        return Locator(self.gallery.faces, RootSift())


class Album:
    def __init__(self, load: Callable[[], Mapping[str, Face]]) -> None:
        """Begins with the faces that `load` gives. The first look calls it, so that the camera's
        thread does the waiting. Any thread may use it.
        """
        self._load, self._lock = load, threading.RLock()
        self._now: FaceSet | None = None

    @property
    def now(self) -> FaceSet:
        with self._lock:
            self._now = self._now or FaceSet(self._load())
            return self._now

    def add(self, payload: str, picture: Array) -> None:
        """Adds a straightened card, which may be any way up."""
        with self._lock:
            faces = self.now.faces
            width = next((face.size[0] for face in faces.values()), width_of(picture))
            self._now = FaceSet({**faces, payload: Face.of(picture, width)}, self.now)

    def remove(self, payload: str) -> None:
        with self._lock:
            if payload in self.now.faces:
                self._now = FaceSet({p: f for p, f in self.now.faces.items() if p != payload})
