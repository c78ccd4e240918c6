"""How long the referee's words last, and that play never waits for a remark."""

from statistics import median

import pytest

from companion.host.speaker_feed import Announcer
from companion.voice.speakers import WavSpeaker
from companion.voice.speech import Speech
from companion.voice.synthesisers import Espeak
from companion.voice.voice import Voice
from scripts.benchmarks import wordiness
from tests.helpers import Sitting


@pytest.mark.slow
def test_verdicts_rounds_read_aloud_and_help_are_short(snakes, football):
    speech = Speech([Espeak()])
    for deck in (snakes, football):
        said = list(wordiness.rounds_of(deck, 20))
        assert median(wordiness.verdict_seconds(speech, deck, said)) <= 4
    assert median(wordiness.read_aloud_seconds(speech, 10)) <= 4.2
    assert max(wordiness.help_seconds(speech, ["football"])) < 8


@pytest.mark.parametrize("move", ["year", "Asha shows Bee"])
def test_the_next_call_or_card_cuts_off_a_remark_but_not_its_verdict(tmp_path, move):
    game, speaker = Sitting(), WavSpeaker(str(tmp_path / "out.wav"))
    game.table.audiences.append(Announcer(Voice(Speech([Espeak()]), speaker), game.table.deck))
    assert "whole pack" in game.said("size | Asha shows Owl | Ben shows Ant")
    game.play(move)
    played = []
    while speaker.mixer.busy:
        speaker.play_for(0.05)
        played.append(speaker.mixer.saying)
    speaker.close()
    heard = list(dict.fromkeys(filter(None, played)))
    assert heard == ["Asha wins, with Owl: nine metres.", *["Year."] * (move == "year")]
