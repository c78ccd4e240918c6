"""What is looked at, how poor a code can be, and help with aiming."""

import cv2
import numpy as np
import pytest

from companion.demo.video import Appearance, frames
from companion.sight import aiming, webcams
from companion.sight.code_recogniser import CodeRecogniser
from companion.sight.frames import Jpeg
from companion.sight.preview import preview
from scripts.benchmarks import photos, scenes


def view(pictures, **placing):
    return next(frames([Appearance(pictures["King Cobra"], -1, 9, **placing)], 1))


def compressed(frame):
    return Jpeg(cv2.imencode(".jpg", frame)[1].tobytes())


def test_a_still_table_is_hardly_decoded_and_a_change_is_seen_at_once(pictures, monkeypatch):
    empty, card, eye = compressed(next(frames([], 1))), compressed(view(pictures)), CodeRecogniser()
    sizes, decode = [], Jpeg.decoded
    monkeypatch.setattr(Jpeg, "decoded", lambda *a, **k: sizes.append(k) or decode(*a, **k))
    assert not any(eye.look(empty, n / 30) for n in range(90))
    assert sizes.count({}) <= 4  # at full size
    assert any(eye.look(card, n / 30) for n in range(90, 96))


def test_ruined_frames_are_passed_over(pictures):
    good, eye = compressed(view(pictures)), CodeRecogniser()
    assert eye.look(Jpeg(good.data[:40]), 0) == []
    assert len(eye.look(good, 1)) == 1


@pytest.mark.slow
def test_six_cards_are_read_in_one_poor_frame_and_more_than_by_the_libraries(pictures, snakes):
    cards = {snakes.payload(card): pictures[card.name] for card in snakes.cards}
    hard, harsh = photos.Score(expected=list(cards)), photos.Score(expected=list(cards))
    for score, conditions in ((hard, scenes.HARD), (harsh, scenes.HARSH)):
        for frame, there in scenes.scenes(cards, conditions, 5):
            score.add(frame, list(there))
    assert (hard.read, hard.wrong, harsh.wrong) == (30, 0, 0)
    assert harsh.read > harsh.baseline


@pytest.mark.slow
@pytest.mark.parametrize(
    ("placing", "spoil", "advice"),
    [
        ({}, lambda frame: frame, "well aimed"),
        ({}, lambda frame: frame // 200, "too dark"),
        ({}, lambda frame: cv2.add(frame, np.full_like(frame, 252)), "too bright"),
        ({}, lambda frame: cv2.GaussianBlur(frame, (0, 0), 14), "blurred"),
        ({"height": 0.16}, lambda frame: frame, "too small"),
        ({"place": -0.88}, lambda frame: frame, "left edge"),
        ({"place": 9}, lambda frame: frame, "no code"),
    ],
)
def test_the_advice_names_what_would_help_most(pictures, placing, spoil, advice):
    frame = spoil(view(pictures, **placing))
    assert advice in str(aiming.advice(frame, CodeRecogniser().look(frame, 0)))


def test_the_preview_is_small_and_outlines_the_code(pictures):
    frame = compressed(view(pictures, place=0.5))
    shown = preview(frame, CodeRecogniser().look(frame, 0))
    assert Jpeg(shown.jpeg).decoded().shape == (360, 640)
    (outline,) = shown.outlines
    assert all(0.6 < x < 0.95 for x, _ in outline)


def test_a_pis_own_video_devices_are_not_taken_for_webcams(tmp_path, monkeypatch):
    for node, name in (("video10", "bcm2835-codec"), ("video12", "USB"), ("video2", "USB")):
        (tmp_path / node).mkdir()
        (tmp_path / node / "name").write_text(name)
    monkeypatch.setattr(webcams, "DEVICES", tmp_path)
    monkeypatch.setattr(webcams, "DESCRIPTIONS", tmp_path)
    monkeypatch.setattr(webcams.sys, "platform", "linux")
    assert webcams.candidates() == [str(tmp_path / "video2"), str(tmp_path / "video12")]
