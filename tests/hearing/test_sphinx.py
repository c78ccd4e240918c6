from dataclasses import replace
from itertools import cycle

import numpy as np
import pytest
import soundfile

from companion.decks.model import Category
from companion.demo.voices import VOICES, spoken
from companion.games import moves as mv
from companion.games import requests as rq
from companion.hearing.choice import choose_engine
from companion.hearing.confusions import hearing_warnings
from companion.host.trial import HearingTrial
from companion.referee.phrasebook import Phrasebook
from companion.sound.audio import resampled, silence
from scripts.benchmarks.names import score
from scripts.benchmarks.sounds import Recording, as_microphone, recordings
from scripts.benchmarks.speech import CALLS, phrase_deck
from tests.helpers import ANIMALS, SHARED, companion, json_lines, needs_shared_data, small_deck

pytestmark = pytest.mark.slow


def heard(trial, text, voice="rms"):
    return list(trial.requests([silence(4000), spoken(text, voice), silence(12000)]))


def test_calls_and_commands_are_heard(snakes, football):
    trial = HearingTrial(snakes)
    assert heard(trial, "girth") == [mv.Call("Girth")]
    assert heard(trial, "I call venom", "slt") == [mv.Call("Venom toxicity")]
    assert heard(trial, "undo") == [rq.Undo()]
    assert heard(trial, "that was Ben's") == [mv.Reassign("Ben")]
    trial = HearingTrial(football)
    assert heard(trial, "year formed eighteen sixty seven") == [mv.Call("Year formed", 1867)]
    # No card holds this one, so it is asked about.
    (unlisted,) = trial.attempts(as_microphone(spoken("year formed eighteen fifty two", "rms")))
    assert (unlisted.request, unlisted.sure) == (mv.Call("Year formed", 1852), False)


def test_words_outside_the_dictionary_can_be_called(snakes):
    assert heard(HearingTrial(snakes), "endemism") == [mv.Call("Endemism score")]
    trial = HearingTrial(snakes, "card")
    assert heard(trial, "olive keelback") == [mv.Guess("Olive Keelback")]
    for way in ("banded krite", "banded crate"):
        assert heard(trial, way) == [mv.Guess("Banded Krait")]


def outcomes(trial, clips):
    """The names that were acted on as others, those that were lost, and those asked about."""
    scores = [(clip.text, score(trial, [clip])) for clip in clips]
    wrong = [name for name, (_, wrong, _) in scores if wrong]
    lost = [name for name, counts in scores if not any(counts)]
    return wrong, lost, [name for name, (*_, asked) in scores if asked]


def test_every_card_can_be_guessed_in_two_tries_and_none_is_acted_on_as_another(snakes):
    """In voices that did not supply the pronunciations, which take the cards in turn."""

    def said(names):
        voices = cycle((*VOICES, "kal16"))
        for name, voice in zip(names, voices, strict=False):
            sound = np.pad(0.5 * spoken(name, voice), 8000)
            yield Recording(voice, name, sound + hiss.normal(0, 0.002, len(sound)).astype("f"))

    trial, hiss = HearingTrial(snakes, "card"), np.random.default_rng(1)
    wrong, lost, asked = outcomes(trial, said(card.name for card in snakes.cards))
    assert wrong == []
    assert len(lost) + len(asked) <= len(snakes.cards) / 5  # as the README says of a quiet table
    assert outcomes(trial, said(lost))[:2] == ([], [])


def test_a_vague_or_foreign_name_is_not_acted_on(snakes):
    trial = HearingTrial(snakes, "card")
    assert [type(request) for request in heard(trial, "viper")] == [rq.Vague]
    for name in ("black mamba", "anaconda", "I have no idea"):
        assert not any(isinstance(request, mv.Guess) for request in heard(trial, name))


def test_talk_is_not_a_call(snakes):
    trial = HearingTrial(snakes)
    for talk in ("shall we have pasta for dinner tonight", "she always picks speed when she can"):
        assert heard(trial, talk) == []


def test_a_decks_text_stays_text_in_the_grammar():
    label = "<top> (speed) | [x]*;"
    cards = tuple(replace(card, values={label: 1}) for card in ANIMALS.cards)
    trial = HearingTrial(replace(ANIMALS, categories=(Category(label),), cards=cards))
    assert heard(trial, "top speed ex") == [mv.Call(label)]


def test_a_word_that_cannot_be_pronounced_is_reported(snakes, monkeypatch):
    grammar = Phrasebook(snakes, ("Asha", "Vaidehi")).grammar()
    assert "cannot hear" not in str(choose_engine(grammar).explanation)
    monkeypatch.setenv("PATH", "")
    assert "cannot hear 'ajgar'" in str(choose_engine(grammar).explanation)


def test_hear_takes_any_rate_and_channels_and_says_which_engine(tmp_path):
    calls = np.concatenate([spoken("speed", "rms"), silence(16000), spoken("venom", "slt")])
    stereo = np.stack([resampled(calls, 16000, 44100) * 0.1] * 2, axis=1)
    soundfile.write(tmp_path / "calls.flac", stereo, 44100)
    soundfile.write(tmp_path / "empty.wav", silence(), 8000)
    files = (tmp_path / "calls.flac", tmp_path / "empty.wav")
    done = companion("hear", *files, "--deck", "snakes", "--expect", "category", "--json")
    assert json_lines(done) == [
        {"file": str(files[0]), "heard": ["Speed", "Venom toxicity"]},
        {"file": str(files[1]), "heard": []},
    ]
    assert "PocketSphinx, because no Vosk model is installed" in done.stderr


@needs_shared_data
def test_real_voices_are_heard():
    calls = recordings(SHARED / "speech", *CALLS)
    trial = HearingTrial(phrase_deck(each.text for each in calls))
    wrong, lost, asked = outcomes(trial, clips := calls[::4])
    assert (wrong, lost) == ([], [])
    assert len(asked) <= len(clips) / 5  # as the README says of a quiet table


def test_check_warns_of_names_that_sound_alike_or_are_unknown():
    deck = small_deck(Knight=(1, 1), Night=(1, 1), Elephant=(1, 1), Zorblax=(1, 1))
    alike, unknown = map(str, hearing_warnings(deck))
    assert alike.startswith("Knight and Night sound alike")
    assert "must guess at zorblax." in unknown
