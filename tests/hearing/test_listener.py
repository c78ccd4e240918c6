"""Finding calls in a stream: in noise, with pauses, after the wake word and after the button."""

import numpy as np
import pytest
import soundfile

from companion.demo.voices import VOICES, spoken, write_track
from companion.games.game import Due, View
from companion.hearing.choice import choose_engine
from companion.hearing.endpoint import Endpointer
from companion.host.trial import HearingTrial
from companion.referee.phrasebook import Phrasebook
from companion.sound.audio import SPEECH_RATE, silence
from scripts.benchmarks.sounds import as_microphone, with_noise
from tests.helpers import companion, json_lines, named

PUSH = None
pytestmark = pytest.mark.slow


def listen(deck, mode, *parts, game="classic", due=Due.CALL, asked_too=False):
    """Each part is some words, a pause in seconds, or PUSH."""
    phrasebook = Phrasebook(deck, ("Asha", "Ben"), game)
    grammar = phrasebook.grammar(phrasebook.topics(View(due, "Asha", {})))
    listener, found = choose_engine(grammar).listener(mode=mode), []
    for part in (2.0, *parts, 1.0):
        if part is PUSH:
            listener.push()
            continue
        sound = spoken(part, "rms") if isinstance(part, str) else silence(int(part * SPEECH_RATE))
        hiss = np.random.default_rng(0).normal(0, 0.002, len(sound)).astype(np.float32)
        found += listener.feed(0.5 * sound + hiss, grammar)
    return [each.text for each in found if each.sure or asked_too or not each.text]


def test_a_call_is_found_in_babble_where_there_is_always_a_voice():
    talk = "we went down to the river on a warm day and nobody remembered the way home again"
    voices = [spoken(" ".join(np.roll(talk.split(), 3 * n)), VOICES[n % 3]) for n in range(6)]
    babble = sum(voice[SPEECH_RATE // 2 : 4 * SPEECH_RATE] for voice in voices)
    sound = with_noise(spoken("venom toxicity", "rms"), babble, np.random.default_rng(0), 3, 3)
    (call,) = Endpointer().feed(sound)
    assert 2.8 < call.onset < 3.5 < call.end < 4.8


def test_a_word_that_fills_a_whole_recording_is_not_its_own_background():
    word = np.trim_zeros(np.where(np.abs(sound := spoken("venom", "rms")) > 0.02, sound, 0))
    endpointer = Endpointer()
    (found,) = [each for block in as_microphone(word) for each in endpointer.feed(block)]
    assert found.end - found.onset > 0.6 * len(word) / SPEECH_RATE


def test_fillers_and_padding_are_passed_over(snakes):
    lines = ("um, I'll go with length please", 3.0, "okay, venom toxicity")
    assert listen(snakes, "open", *lines, asked_too=True) == [
        "i'll go with length please",
        "venom toxicity",
    ]


def test_a_sentence_may_have_a_pause_in_it(snakes):
    ask = ("Ben", 0.1, "can I have the king cobra")
    assert listen(snakes, "open", *ask, game="hissteria", due=Due.ASK, asked_too=True) == [
        " ".join(ask[::2]).lower()
    ]


@pytest.mark.parametrize(
    "remark", ["my length is rubbish", "she always picks speed", "I bet she calls venom toxicity"]
)
def test_talk_about_the_game_is_not_a_call(snakes, remark):
    assert not any(listen(snakes, "open", remark))


@pytest.mark.parametrize(
    ("remark", "voice"),
    [("I hate speed.", "awb"), ("My speed is terrible.", "awb"), ("Length again?", "kal16")],
)
def test_with_no_whisper_a_remark_that_sounds_like_a_call_is_only_asked_about(
    snakes, remark, voice
):
    sound = np.pad(0.5 * spoken(remark, voice), SPEECH_RATE // 2)
    sound += np.random.default_rng(1).normal(0, 0.002, len(sound))
    (attempt,) = HearingTrial(snakes).attempts(as_microphone(sound))
    assert (bool(attempt.name), attempt.sure) == (True, False)


def test_with_no_whisper_a_doubtful_call_is_made_by_saying_yes(tmp_path):
    lines = [(1, spoken("Girth.", "awb")), (4, spoken("yes", "awb"))]
    write_track(sound := tmp_path / "s.wav", lines, 6)
    flags = "play --game classic --deck snakes --players Asha,Ben --script - --json"
    events = json_lines(companion(*flags.split(), "--mic", sound, stdin="wait 7\n"))
    said = [each["say"] for each in events if each["event"] in ("question", "called")]
    assert said == ["Did you say Girth?", "Girth."]


def test_with_the_wake_word_only_what_follows_it_counts(snakes):
    parts = ("speed", 3.0, "referee, venom", 3.0, "referee", 1.0, "speed", 3.0, "endemism")
    assert listen(snakes, "wake", *parts) == ["venom", "speed"]


def test_the_button_admits_one_sentence_and_a_failure_is_reported(snakes):
    parts = ("speed", 2.0, PUSH, "shall we have pasta", 1.0, "venom", 2.0, "length")
    assert listen(snakes, "push", *parts, PUSH, 6.0, "speed") == ["", "venom"]


def test_two_failures_in_a_row_bring_a_hint(tmp_path):
    lines = ["referee", "the long one", "you know the long one", "I call length"]
    write_track(
        sound := tmp_path / "s.wav",
        [(1 + 1.6 * n + 1.5 * (n > 2), spoken(line, "rms")) for n, line in enumerate(lines)],
        10,
    )
    flags = "play --game classic --deck snakes --players Asha,Ben --listen wake --script - --json"
    events = json_lines(companion(*flags.split(), "--mic", sound, stdin="wait 11\n"))
    (hint,) = named(events, "hint")
    assert "Call Length, Girth" in hint["say"]


def test_practice_shows_what_was_heard_and_suggests_other_names(tmp_path):
    lines = ["length", "girth", "speed", "endemism", "pasta for dinner", "speed", "endemism score"]
    gap = silence(2 * SPEECH_RATE)
    track = np.concatenate([part for line in lines for part in (gap, spoken(line, "rms"))])
    soundfile.write(tmp_path / "group.wav", track, SPEECH_RATE)
    *tries, advice = json_lines(companion("practice", "--mic", tmp_path / "group.wav", "--json"))
    assert [each["outcome"] for each in tries] == [
        *["right"] * 3,
        "wrong",
        "missed",
        "wrong",
        "right",
    ]
    assert list(advice["names"]) == ["Venom toxicity"]
    assert (
        'taken for Endemism score and Speed. Try saying "venom"'
        in advice["names"]["Venom toxicity"]
    )
