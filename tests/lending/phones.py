"""A stand-in for the page's scripts, which lends over real HTTP."""

import base64
import json
import threading
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlencode

import cv2
import numpy as np

from companion.demo.video import frames
from companion.lending.patches import TILE, grid_of
from companion.sound.audio import to_pcm
from tests.screen.helpers import PATIENCE

SIZE = (1280, 720)


def until(condition, meanwhile=lambda: None):
    deadline = time.monotonic() + 2 * PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        meanwhile()
        time.sleep(0.06)
    return result


def has_said(screen, words):
    return lambda: any(words in (each or "") for each in screen.said)


def scene(*appearances):
    return next(frames(appearances, 0.1, SIZE))


def packed(picture, places=None):
    """The mask and the JPEG of these tiles, or of them all."""
    rows, columns = grid_of(picture.shape[1::-1])
    places = range(rows * columns) if places is None else places
    sheet = np.zeros((-(-len(places) // 16) * TILE, 16 * TILE, 3), np.uint8)
    for at, place in enumerate(places):
        (top, left), (y, x) = np.multiply((divmod(place, columns), divmod(at, 16)), TILE)
        tile = picture[top : top + TILE, left : left + TILE]
        sheet[y : y + tile.shape[0], x : x + tile.shape[1]] = tile
    mask = np.packbits(np.isin(range(rows * columns), places)).tobytes().hex()
    return mask, cv2.imencode(".jpg", sheet)[1].tobytes()


class Phone:
    def __init__(self, screen, sense, name="Asha's phone", **more):
        self.screen, self.number = screen, 0
        self.offer = screen.send("loans", sense=sense, name=name, **more)
        self.token, self.id = (self.offer.json.get(each) for each in ("token", "id"))

    def post(self, what, body=b"", **fields):
        return self.screen.request(f"/api/loans/{self.token}/{what}?{urlencode(fields)}", body)

    def show(self, picture=None, **fields):
        """With no picture, it says that nothing has moved."""
        mask, jpeg = ("", b"") if picture is None else packed(picture)
        usual = {"width": SIZE[0], "height": SIZE[1], "tiles": mask, "at": time.monotonic()}
        self.number += 1
        return self.post(
            "picture", fields.pop("jpeg", jpeg), **usual | {"number": self.number} | fields
        )

    def hear(self, samples, at=None):
        at = time.monotonic() - len(samples) / 16000 if at is None else at
        reply = self.post("sound", to_pcm(samples), number=self.number, at=at)
        self.number += len(samples)
        return reply

    @contextmanager
    def playing(self):
        """Yields the blocks that have come, each with the time when it is due."""
        blocks, done = [], threading.Event()

        def receive(response):
            with suppress(Exception):
                for line in response:
                    if line.startswith(b"data: "):
                        block = json.loads(line[6:])
                        pcm = np.frombuffer(base64.b64decode(block["pcm"]), "<i2")
                        blocks.append((block["at"], pcm.astype(np.float32) / 32768))

        def beat():
            while self.post("listening").status == 200 and not done.wait(0.3):
                pass

        with self.screen.connect() as connection:
            connection.request("GET", f"/api/loans/{self.token}/voice")
            threading.Thread(target=receive, args=(connection.getresponse(),), daemon=True).start()
            (beating := threading.Thread(target=beat)).start()
            try:
                yield blocks
            finally:
                done.set()
                beating.join()
                with suppress(OSError):
                    connection.sock.shutdown(2)
