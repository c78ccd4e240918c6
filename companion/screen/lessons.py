"""The one pack that is being learnt on the page. It is kept on disk until it is saved."""

import secrets
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from companion.base import paths
from companion.base.errors import BadInput, CompanionError
from companion.base.messages import Words, msg, sentences
from companion.decks.model import Deck
from companion.learning.lesson_state import LessonState
from companion.learning.review import Outline, Point
from companion.learning.worker import Worker
from companion.screen import shelf
from companion.screen.arrivals import WAITING, SentFile, arrivals_in
from companion.storage.locks import Locks

MOST_PHOTOS = 200
_MOST_BYTES_WAITING = 1_000_000_000


class OpenLesson:
    """The pack on the page. Any thread may call it, and one of its own reads the photos in turn."""

    def __init__(self, place: Path) -> None:
        self.id, self.place = place.name, place
        self.fault: Words = ""
        self.state = LessonState()
        self._worker, self._turn = Worker(place), threading.RLock()
        self._lock, self._reading, self._ended = threading.Lock(), False, False
        self._uploads, self._shelf = arrivals_in(place), shelf.signature()

    @property
    def uploads(self) -> dict[str, SentFile]:
        with self._lock:
            return dict(self._uploads)

    def open(self) -> None:
        try:
            self.do("state")
        except CompanionError as error:
            self.fault = error.words
        else:
            self._wake()

    def follow(self) -> None:
        """Catches up with its deck, which any program may have renamed or removed."""
        if self.state.deck and not self._reading and self._shelf != (now := shelf.signature()):
            with suppress(CompanionError):  # Start again must always work
                self.do("state")
                self._shelf = now

    def do(self, method: str, *args: object) -> None:
        self._do(partial(self._worker.call, method, *args))

    def receive(self, photo_id: str, file: Path, name: str) -> None:
        """Takes the file over. One that was sent before counts once, and is put back."""
        with self._lock:
            waiting = {key: each for key, each in self._uploads.items() if each.is_due}
            if photo_id in waiting or photo_id in self._kept_photos():
                return
            if len(self._uploads) + len(self._kept_photos()) >= MOST_PHOTOS:
                raise BadInput(
                    msg(
                        "That is over {most} photos and pages. Save these, then add more.",
                        most=MOST_PHOTOS,
                    )
                )
            if sum(each.file.stat().st_size for each in waiting.values()) > _MOST_BYTES_WAITING:
                raise BadInput(
                    msg("Too many photos are waiting. Send more when these have been read.")
                )
            if earlier := self._uploads.pop(photo_id, None):
                earlier.delete()
            kept = file.rename(self.place / f"{time.time_ns()}-{photo_id}{WAITING}")
            self._uploads[photo_id] = SentFile(kept, name)
            with suppress(CompanionError):  # the note holds only its name
                self._uploads[photo_id].keep()
        self._wake()

    def forget(self, photo_id: str) -> None:
        """Removes a photo, a page or a whole file. It can be put back until the save."""
        with self._lock:
            if upload := self._uploads.get(photo_id):
                if upload.fault:  # only the word of it is left to remove
                    self._uploads.pop(photo_id).delete()
                    return
                upload.removed = True
                upload.keep()
        self.do("forget", photo_id)

    def put_back(self, photo_id: str) -> None:
        self.do("put_back", photo_id)
        with self._lock:
            if upload := self._uploads.get(photo_id):
                upload.removed = False
                upload.keep()
        self._wake()

    def card_at(self, photo_id: str, point: Point) -> Outline | None:
        with self._turn:
            if self._ended:
                raise _gone()
            found: Outline | None = self._worker.call("card_at", photo_id, point)
            return found

    def save(self, title: str | None) -> Deck:
        if any(each.is_due for each in self.uploads.values()):
            raise BadInput(msg("Some photos are still being read. Save when they are done."))
        with self._turn:
            deck: Deck = self._worker.call("save", title)
            return deck

    def close(self) -> None:
        """Stops all work on it. What it has stored stays."""
        self._ended = True
        self._worker.close()
        with self._turn:
            self._worker.close()

    def _kept_photos(self) -> set[str]:
        return {key for key, each in self.state.photos.items() if not each.removed}

    def _do(self, call: Callable[[], object]) -> None:
        with self._turn:
            if self._ended:
                raise _gone()
            try:
                call()
            finally:  # several corrections may have got part of the way
                if not self._ended:
                    self.state = self._worker.call("state")

    def _wake(self) -> None:
        with self._lock:
            if not self._reading:
                self._reading = True
                threading.Thread(target=self._read_all, name="learning", daemon=True).start()

    def _read_all(self) -> None:
        while True:
            with self._lock:
                due = next(((k, u) for k, u in self._uploads.items() if u.is_due), None)
                if not due or self._ended:
                    self._reading = False
                    return
                due[1].done = 0
            self._read(*due)

    def _read(self, photo_id: str, upload: SentFile) -> None:
        """Reads a file a page at a time, so that each is shown and kept as it comes."""
        file, faults, pages, begun = (upload.file, upload.name), [], 0, 0

        def progress(done: int, cards: int) -> None:
            part = (done + 1) / (1.3 * cards + 1)  # a closer reading follows
            upload.done = (begun - 1 + part) / pages

        def count() -> None:
            nonlocal pages
            pages = self._worker.call("count_pages", *file)

        def add() -> None:
            nonlocal begun
            if not upload.removed:
                begun += 1
                self._worker.call("add", photo_id, *file, begun - 1, progress=progress)

        def attempt(call: Callable[[], None]) -> None:
            try:
                self._do(call)
            except CompanionError as error:
                faults.append(error.words)

        attempt(count)
        while begun < pages and not (upload.removed or self._ended):
            attempt(add)
        with self._lock, suppress(OSError, CompanionError):
            upload.done = None
            if upload.removed or begun < pages or self._ended:
                return
            if faults:
                upload.fault = sentences(*dict.fromkeys(faults), between="\n")
                upload.keep()
                upload.file.unlink()
            else:
                self._uploads.pop(photo_id).delete()


class Lessons:
    def __init__(self) -> None:
        self._home = paths.home() / "learning"
        self._lock, self._locks = threading.RLock(), Locks(None)
        self._open: OpenLesson | None = None

    def current(self) -> OpenLesson | None:
        with self._lock:
            if not self._open and (place := next(self._home.glob("*/"), None)):
                self._claim()
                self._open = OpenLesson(place)
                self._open.open()
            elif self._open:
                self._open.follow()
            return self._open

    def named(self, lesson_id: str) -> OpenLesson:
        """The open lesson, if it has this id. A page left open must not correct another pack."""
        if not (lesson := self.current()) or lesson.id != lesson_id:
            raise _gone()
        return lesson

    def begin(self, deck: Path | None) -> OpenLesson:
        """Begins a lesson, unless one that holds work is open, which is given instead."""
        with self._lock:
            if lesson := self.current():
                if lesson.state.changed or lesson.uploads or lesson.fault:
                    return lesson
                if deck and deck.name == lesson.state.deck:  # a page may have unsent corrections
                    lesson.do("begin_from", deck)
                    return lesson
                self.end(lesson)
            self._claim()
            with writing():
                (place := self._home / secrets.token_hex(8)).mkdir(parents=True)
            lesson = self._open = OpenLesson(place)
            try:
                if deck:
                    lesson.do("begin_from", deck)
            except CompanionError:
                self.end(lesson)
                raise
            return lesson

    def end(self, lesson: OpenLesson) -> None:
        with self._lock:
            lesson.close()
            shutil.rmtree(lesson.place, ignore_errors=True)
            if lesson is self._open:
                self.close()

    def close(self) -> None:
        """Lets go of the open lesson, so that another screen can take it up."""
        with self._lock:
            if self._open:
                self._open.close()
            self._open = None
            self._locks.close()

    def _claim(self) -> None:
        self._locks.close()
        self._locks = Locks(self._home.with_suffix(".lock"))
        if not self._locks.take(0):
            raise CompanionError(
                msg("Another Companion is learning a pack. Finish there, or close it.")
            )


@contextmanager
def writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CompanionError(
            msg(
                "The photos cannot be kept: {cause}. Check that the disk has room.",
                cause=error.strerror,
            )
        ) from error


def _gone() -> BadInput:
    return BadInput(msg("That pack has been saved or put away meanwhile. Reload the page."))
