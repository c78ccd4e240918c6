import sys
from contextlib import closing

import numpy as np
import pytest
import soundfile

from companion.base.errors import DeviceMissing
from companion.host.speaker_feed import Announcer
from companion.voice.speakers import WavSpeaker
from companion.voice.speech import Speech
from companion.voice.synthesisers import PYTTSX3_WORKER, Espeak, Piper, Pyttsx3
from companion.voice.voice import Voice
from tests.helpers import Sitting

VERDICT = "Ben wins, with eighteen sixty three."
ANSWER_EACH = """
import sys, json, wave
for line in sys.stdin:
    path = json.loads(line)[1]
    {}
    print(flush=True)
"""
FAULTS = {
    "hangs": "import time; time.sleep(60)",
    "crashes": "raise SystemExit(1)",
    "writes nothing": ANSWER_EACH.format("pass"),
    "writes an empty file": ANSWER_EACH.format("open(path, 'w').close()"),
    "stops short": ANSWER_EACH.format(
        "w = wave.open(path, 'w'); w.setparams((1, 2, 22050, 0, 'NONE', '')); "
        "w.writeframes(b'\\x00\\x40' * 2000); w.close()"
    ),
}


@pytest.mark.slow
def test_real_pyttsx3_gives_each_of_many_sentences_its_own_sound():
    espeak = Speech([Espeak()])
    with closing(Speech([Pyttsx3(patience=30), Espeak()])) as speech:
        for number in range(30):
            text = "Ben wins" + " again" * (number % 4) + f", with {number}."
            assert speech.clip(text).seconds == pytest.approx(espeak.clip(text).seconds, rel=0.1)
        assert speech.name == "pyttsx3"


@pytest.mark.parametrize("fault", FAULTS)
def test_espeak_takes_over_when_pyttsx3(fault):
    faulty = Pyttsx3((sys.executable, "-c", FAULTS[fault]), patience=0.5)
    with closing(Speech([faulty, Espeak()])) as speech:
        assert speech.clip(VERDICT).seconds > 1.5
        assert speech.clip("Asha, your call.").seconds > 0.7
        assert speech.name == "espeak-ng"


def test_espeak_takes_over_when_pipers_model_is_damaged(tmp_path):
    (model := tmp_path / "voice.onnx").write_text("half")
    with closing(Speech([Piper(model), Espeak()])) as speech:
        assert speech.clip(VERDICT).seconds > 1.5


def test_espeak_takes_over_when_there_is_nowhere_to_write(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "gone"))
    with closing(Speech([Pyttsx3(), Espeak()])) as speech:
        assert speech.clip(VERDICT).seconds > 1.5


def test_a_failed_voice_is_announced_and_taken_up_again_once_it_works(tmp_path):
    broken = tmp_path / "broken"
    broken.touch()
    worker = (
        f"import os, sys; os.path.exists({str(broken)!r}) or os.execv(sys.argv[1], sys.argv[1:])"
    )
    flaky, news = Pyttsx3((sys.executable, "-c", worker, *PYTTSX3_WORKER), patience=30), []
    with closing(Speech([flaky, Espeak()])) as speech:
        speech.on_change = lambda words: news.append(str(words))
        for text in ("One.", "Two.", "Three."):
            speech.clip(text)
        speech.retry_retired(after=0)
        assert (speech.name, news) == (
            "espeak-ng",
            ["My usual voice has stopped, so I am using a spare."],
        )
        broken.unlink()
        speech.retry_retired(after=0)
        assert (speech.name, news[1:]) == ("pyttsx3", ["My usual voice is working again."])


def test_a_prepared_opening_is_synthesised_once_and_the_rest_follows_it(tmp_path):
    class Noting(Espeak):
        def synthesise(self, text):
            asked.append(text)
            return super().synthesise(text)

    asked, game = [], Sitting()
    voice = Voice(Speech([Noting()]), WavSpeaker(str(tmp_path / "out.wav")))
    voice.prepare(map(str, game.table.narrator.openings()))
    game.table.audiences.append(Announcer(voice, game.table.deck))
    game.table.commentator.level = "quiet"
    game.play("size | Asha shows Eel | Ben shows Bee | size | Asha shows Owl | Ben shows Ant")
    assert asked == ["Size.", "Asha wins,", "with Eel: five metres.", "with Owl: nine metres."]


def test_with_no_voice_at_all_the_cure_is_named(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(DeviceMissing, match="Install espeak-ng"):
        Speech([Espeak()]).clip(VERDICT)


def test_names_are_never_commands_to_the_synthesiser():
    speech = Speech([Espeak()])
    assert np.array_equal(speech.clip("[[Ben]] wins").samples, speech.clip("Ben wins").samples)
    assert speech.clip("--version").seconds > 0.3


def test_a_newer_verdict_cuts_off_a_stale_one_but_not_a_warning(tmp_path):
    game, speaker = Sitting(seconds=60), WavSpeaker(str(tmp_path / "out.wav"))
    game.table.audiences.append(Announcer(Voice(Speech([Espeak()]), speaker), game.table.deck))
    game.play("year | Asha shows Ant | Ben shows Bee | wait 30")
    speaker.play_for(0.5)
    assert speaker.mixer.saying.startswith("Asha wins")
    game.play("size | Asha shows Cat | Ben shows Owl")
    played = []
    while speaker.mixer.busy:
        speaker.play_for(0.05)
        played.append(speaker.mixer.saying)
    speaker.close()
    assert list(dict.fromkeys(filter(None, played))) == [
        "Half time. 30 seconds left.",
        "Ben wins, with Owl: nine metres.",
    ]
    assert np.abs(soundfile.read(tmp_path / "out.wav")[0]).max() > 0.2
