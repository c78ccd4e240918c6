"""Pictures and sound that are garbled, too large, too many, late or out of order."""

import json
import threading

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.base.errors import BadInput
from companion.lending.camera import LentCamera
from companion.lending.microphone import LentMicrophone
from companion.lending.patches import read_patch
from companion.sound.audio import silence, to_pcm
from tests.lending.phones import Phone, packed, scene, until
from tests.screen.helpers import running

MASK, JPEG = packed(scene())
SMALL = (200, 130)  # four tiles by three, with the last of each cut short


def flat(grey, places=None):
    return read_patch(SMALL, *packed(np.full((130, 200, 3), grey, np.uint8), places))


def test_a_patch_changes_its_own_tiles_alone():
    camera = LentCamera("")
    camera.take(0, flat(50), 1.0)
    before = camera.read().grey
    camera.take(1, flat(200, [1, 11]), 2.0)
    after = camera.read()
    expected = np.zeros((130, 200), bool)
    expected[:64, 64:128] = expected[128:, 192:] = True
    for picture in (after.grey, after.colour[..., 0]):
        assert np.array_equal(picture > 125, expected) and before.max() < 125


def test_coarse_tiles_are_enlarged():
    mask, jpeg = packed(np.full((130, 200, 3), 200, np.uint8), [5])
    half = cv2.resize(cv2.imdecode(np.frombuffer(jpeg, np.uint8), 1), None, fx=0.5, fy=0.5)
    patch = read_patch(SMALL, mask, cv2.imencode(".jpg", half)[1].tobytes(), coarse=True)
    assert patch.tiles.shape == (1, 64, 64, 3) and patch.tiles.min() > 180


def test_a_patch_that_overtakes_another_waits_for_it_and_only_the_newest_picture_is_read():
    camera = LentCamera("")
    assert not camera.take(0, flat(50, [0]), 0.5)
    camera.take(1, flat(50), 1.0, moved=True)
    camera.take(3, flat(250, [0]), 3.0)
    camera.take(2, flat(150, [0, 1]), 2.0)
    camera.take(2, flat(0), 2.0)
    shot = camera.read()
    assert (shot.at, shot.moved) == (3.0, True) and camera.read() is None
    assert list(shot.grey[10, 10::64]) == pytest.approx([250, 150, 50], abs=3)


def test_after_a_lost_patch_a_whole_picture_is_asked_for():
    camera = LentCamera("")
    camera.take(0, flat(50), 0.0)
    camera.read()
    assert [camera.take(n, flat(90, [0]), n) for n in range(2, 6)] == [True, True, True, False]
    assert camera.take(6, flat(200), 6.0) and camera.read().grey.min() > 190


@given(st.binary(max_size=40), st.integers(0, len(JPEG)), st.booleans())
def test_any_damage_to_a_picture_is_refused_or_harmless(junk, at, cut):
    try:
        patch = read_patch((1280, 720), MASK, JPEG[:at] + junk + (b"" if cut else JPEG[at + 9 :]))
    except BadInput:
        return
    assert patch.tiles.shape == (240, 64, 64, 3)


def test_sound_sent_twice_is_heard_once_and_a_break_is_silent():
    microphone, count = LentMicrophone(""), np.arange(1, 4801, dtype="<i2")
    for start, end in ((0, 1600), (0, 3200), (1600, 3200), (4000, 4800)):
        microphone.take(start, count[start:end].tobytes(), start / 16000)
    heard = np.concatenate([each.samples for each in iter(microphone.read, None)]) * 32768
    assert np.array_equal(heard, np.concatenate([count[:3200], silence(8000), count[4000:]]))


def test_sound_that_nobody_reads_is_dropped_oldest_first():
    microphone = LentMicrophone("")
    for second in range(60):
        microphone.take(16000 * second, to_pcm(silence(16000)), second)
    assert microphone.read().at == 54


def test_bad_uploads_are_refused_by_their_cause_and_count_for_nothing(screen):
    camera, microphone = Phone(screen, "camera"), Phone(screen, "microphone")
    huge = cv2.imencode(".jpg", np.zeros((6000, 6000), np.uint8))[1].tobytes()
    replies = {
        "not a whole JPEG": camera.show(tiles=MASK, jpeg=JPEG[: len(JPEG) // 2]),
        "not the size": camera.show(tiles=MASK, jpeg=huge),
        "garbled": camera.show(tiles="zz", jpeg=JPEG),
        "outside": camera.show(tiles=MASK + "80", jpeg=JPEG),
        "1920 pixels": camera.show(scene(), width=10**9),
        "usable number": camera.show(scene(), number=-1),
        "usable time": camera.show(scene(), at="nan"),
        "16-bit": microphone.post("sound", b"odd", number=0, at=0),
        "not of a camera": microphone.show(scene()),
        "20 letters": Phone(screen, "camera", "\n").offer,
        "can lend its": Phone(screen, "nose").offer,
    }
    for cause, reply in replies.items():
        assert reply.status == 400 and cause in reply.json["fault"]
    for phone, what, size in ((camera, "picture", 1_000_001), (microphone, "sound", 160_002)):
        reply = screen.request(f"/api/loans/{phone.token}/{what}", b"", Content_Length=str(size))
        assert reply.status == 413
    assert camera.show().json["whole"]
    assert not any(screen.on_host(lambda: screen.host.rig.status.working).values())


def test_a_sender_that_is_too_quick_is_refused_until_it_slows_down(screen, monkeypatch):
    with monkeypatch.context() as frozen:
        frozen.setattr("companion.lending.allowance.monotonic", lambda: 0.0)
        camera, microphone = Phone(screen, "camera"), Phone(screen, "microphone")
        assert [camera.show().status for _ in range(42)] == [200] * 40 + [429] * 2
        assert [microphone.hear(silence(80000)).status for _ in range(2)] == [200, 429]
    assert camera.show().status == 200


def test_an_upload_that_stalls_holds_up_nothing_and_a_busy_referee_holds_up_no_upload(screen):
    phone, busy = Phone(screen, "camera"), threading.Event()
    with screen.connect() as stalled:
        stalled.request(
            "POST", f"/api/loans/{phone.token}/picture", JPEG[:99], {"Content-Length": "9999"}
        )
        screen.host.loop.post(busy.wait)
        try:
            assert phone.show(scene()).status == 200
        finally:
            busy.set()
        until(lambda: screen.host.rig.status.view, phone.show)


def test_every_route_needs_the_secret_our_name_and_our_origin():
    with running(lan=True, secret="s" * 16) as screen:
        joined = {
            "Cookie": f"companion-{screen.port}={'s' * 16}",
            "Content_Type": "application/json",
        }
        offer = json.dumps({"sense": "speaker", "name": "a phone"})
        token = screen.request("/api/loans", offer, **joined).json["token"]
        uploads = ("picture", "sound", "listening", "waiting", "leave")
        routes = {"loans": offer, "loans/stop": "{}", "secure": None, f"loans/{token}/voice": None}
        routes |= {f"loans/{token}/{each}": b"" for each in uploads}
        for path, body in routes.items():
            for wrong in ({"Cookie": ""}, {"Host": "other.test"}, {"Origin": "http://other.test"}):
                assert screen.request(f"/api/{path}", body, **joined | wrong).status == 403
