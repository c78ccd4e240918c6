import os

import numpy as np
import pytest

from companion.voice import kept
from companion.voice.kept import KeptPhrases
from companion.voice.synthesisers import Espeak


@pytest.fixture
def made():
    return []


@pytest.fixture
def say(made, tmp_path):
    def say(text, voice="plain"):
        phrases = KeptPhrases(tmp_path / "phrases", voice)
        return phrases.clip(text, lambda each: made.append(each) or Espeak().synthesise(each))

    return say


def test_a_phrase_is_made_once_for_each_voice(say, made):
    first = say("with St. Paul's: 2.5 metres. So close!")
    assert np.array_equal(say("with St. Paul's: 2.5 metres. So close!").samples, first.samples)
    say("with York: 2.5 metres.")
    say("So close!", voice="another")
    assert made == ["with St. Paul's:", "2.5 metres.", "So close!", "with York:", "So close!"]


@pytest.mark.parametrize("left", [0, 20, 44])
def test_a_damaged_phrase_is_made_again(say, made, tmp_path, left):
    seconds = say("A draw.").seconds
    os.truncate(next((tmp_path / "phrases").iterdir()), left)
    assert say("A draw.").seconds == say("A draw.").seconds == seconds
    assert len(made) == 2


def test_it_speaks_when_nothing_can_be_kept(say, tmp_path):
    (tmp_path / "phrases").write_text("in the way")
    assert say("A draw.").seconds > 0.3


def test_the_phrase_that_has_gone_unused_for_longest_makes_room(say, made, monkeypatch, tmp_path):
    monkeypatch.setattr(kept, "_MOST_PHRASES", 10)
    for number in (*range(10), 0, 10, 0, 1):
        say(f"Round {number}")
    assert made[10:] == ["Round 10", "Round 1"]
    assert len(list((tmp_path / "phrases").iterdir())) == 10
