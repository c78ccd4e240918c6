"""Frames and searches are saved only where no card is missed for it."""

import cv2
import numpy as np
import pytest

from companion.demo.video import Appearance, frames
from companion.sight.code_recogniser import CodeRecogniser
from companion.sight.frames import Jpeg

NAMES = ["King Cobra", "Red Sand Boa", "Spectacled Cobra", "Monocled Cobra", "Common Wolf Snake"]


class Camera:
    def __init__(self, pictures, snakes, padded=False):
        """A `padded` camera's frames are all of one length."""
        self.pictures, self.deck, self.padded = pictures, snakes, padded
        self.eye, self.t = CodeRecogniser(map(snakes.payload, snakes.cards)), 0.0
        self.empty = [self.compressed(self.with_a_hand(n)) for n in range(2)]

    def with_a_hand(self, step):
        frame = next(frames([], 1)).copy()
        return cv2.circle(frame, (100 + 40 * step, 600), 80, (70, 85, 110), -1, cv2.LINE_AA)

    def compressed(self, frame):
        return Jpeg(cv2.imencode(".jpg", frame)[1].tobytes().ljust(400_000 * self.padded, b"\0"))

    def wait(self, seconds, moving=True):
        for number in range(round(30 * seconds)):
            self.t += 1 / 30
            self.eye.look(self.empty[moving and number // 5 % 2], self.t)

    def seconds_to_see(self, name, blur=0.0):
        frame = next(frames([Appearance(self.pictures[name], -1, 9, height=0.4)], 1))
        frame = self.compressed(cv2.GaussianBlur(frame, (0, 0), blur) if blur else frame)
        for number in range(90):
            self.t += 1 / 30
            if seen := self.eye.look(frame, self.t):
                assert [each.payload for each in seen] == [self.deck.payload(self.deck.card(name))]
                return number / 30
        return np.inf


@pytest.mark.slow
@pytest.mark.parametrize("moving", [True, False])
@pytest.mark.parametrize("padded", [False, True])
def test_each_card_is_seen_promptly_whatever_the_length_of_its_frames(
    pictures, snakes, padded, moving
):
    camera, delays = Camera(pictures, snakes, padded), []
    for number, name in enumerate(NAMES):
        camera.wait(4 + number / 10, moving)
        delays.append(camera.seconds_to_see(name))
    assert delays[0] <= (1 if padded and not moving else 0.17)
    assert max(delays[1:]) <= 0.17


def test_few_frames_are_decoded_once_their_lengths_have_foretold_cards(
    pictures, snakes, monkeypatch
):
    camera, decoded, decode = Camera(pictures, snakes), [], Jpeg.decoded
    for name in NAMES[:3]:
        camera.wait(2)
        camera.seconds_to_see(name)
    camera.wait(2)
    monkeypatch.setattr(Jpeg, "decoded", lambda *a, **k: decoded.append(k) or decode(*a, **k))
    camera.wait(10)
    assert len(decoded) <= 30


def test_a_blurred_card_is_still_read_after_a_run_of_sharp_ones(pictures, snakes):
    camera = Camera(pictures, snakes)
    for name in NAMES[:3]:
        camera.wait(2)
        camera.seconds_to_see(name)
    for name in NAMES[3:]:
        camera.wait(2)
        assert camera.seconds_to_see(name, blur=2.2) <= 0.5
