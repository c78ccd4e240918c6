import json
import subprocess
import sys

import numpy as np
import pytest
import soundfile

from companion.demo.video import Appearance, write_video
from companion.demo.voices import spoken
from companion.doctor.devices import microphone_level
from companion.sight.aiming import GOOD
from companion.sound.audio import SPEECH_RATE
from tests.helpers import companion, json_lines, named

NO_DEVICES = ("--camera", "none", "--mic", "none", "--speaker", "none")
pytestmark = pytest.mark.slow


def failures(done):
    findings = [json.loads(line) for line in done.stdout.splitlines()]
    failed = {each["check"]: each["cure"] for each in findings if not each["ok"]}
    assert done.returncode == bool(failed)
    return failed


def test_a_sound_machine_passes():
    findings = json_lines(companion("doctor", *NO_DEVICES, "--json"))
    assert {"ZBar", "voice", "whisper-tiny", "storage"} <= {each["check"] for each in findings}


def test_each_failure_comes_with_its_cure(home):
    (home / "models" / "whisper-tiny").mkdir(parents=True)
    (home / "settings.toml").write_text("listen = shout")
    devices = ("--camera", "63", "--mic", "no such", "--speaker", "no such")
    failed = failures(companion("doctor", *devices, "--json"))
    assert set(failed) == {"camera", "microphone", "speaker", "whisper-tiny", "settings"}
    assert all(failed.values())
    assert "companion models get whisper-tiny" in failed["whisper-tiny"]


def test_a_missing_library_is_named_and_the_rest_is_still_checked():
    without = "import sys; sys.modules['vosk'] = None; from companion.cli.main import main; "
    command = [sys.executable, "-c", f"{without}sys.exit(main())", "doctor", *NO_DEVICES, "--json"]
    assert list(failures(subprocess.run(command, capture_output=True, text=True))) == ["Vosk"]


def test_a_real_microphone_that_sends_only_silence_fails(room):
    done = companion("doctor", "--camera", "none", "--speaker", "none", "--json")
    assert "Unmute" in failures(done)["microphone"]


def test_the_doctor_listens_for_its_own_test_sound(room, tmp_path, monkeypatch):
    def speaker():
        done = companion("doctor", "--camera", "none", "--json")
        return next(f for f in map(json.loads, done.stdout.splitlines()) if f["check"] == "speaker")

    talk = np.tile(0.3 * spoken("shall we have pasta for tea, or would you like soup", "slt"), 60)
    soundfile.write(tmp_path / "talk.wav", talk, SPEECH_RATE)
    elsewhere = ["pactl", "load-module", "module-null-sink", "sink_name=jack", "norewinds=1"]
    subprocess.run(elsewhere, check=True, capture_output=True)
    with subprocess.Popen(["paplay", tmp_path / "talk.wav"]) as talker:
        try:
            assert speaker()["found"].endswith("I heard its test sound.")
            monkeypatch.setenv("PULSE_SINK", "jack")
            unheard = speaker()
        finally:
            talker.kill()
    assert (unheard["ok"], "--speaker" in unheard["cure"]) == (False, True)


@pytest.mark.parametrize(("peak", "word"), [(0.002, "faint"), (0.3, "good"), (1.0, "overloaded")])
def test_the_microphones_level_is_judged(peak, word):
    finding = microphone_level(peak)
    assert (word in str(finding.found), finding.ok) == (True, word == "good")


def test_with_no_screen_the_checks_and_help_with_aiming_are_spoken(pictures, tmp_path):
    write_video(video := tmp_path / "v.avi", [Appearance(pictures["King Cobra"], 4, 99)], 7)
    flags = ("--camera", video, "--script", "-", "--json")
    events = json_lines(companion("appliance", *flags, stdin="check\nwait 7\n"))
    said = " ".join(event["say"] for event in named(events, "notice"))
    assert said.index("in order") < said.index("I see no code") < said.index(str(GOOD))
