"""The second opinion, with the real model from the hub."""

import subprocess
from dataclasses import replace

import numpy as np
import pytest

from companion.base.text import key
from companion.decks.unlisted import unlisted_deck
from companion.demo.voices import spoken
from companion.games.moves import Call, Value
from companion.hearing.choice import choose_engine
from companion.hearing.sphinx import Sphinx
from companion.hearing.whisper.opinion import Whisper
from companion.hearing.whisper.spelling import POINT, Speller
from companion.host.trial import HearingTrial
from companion.language.grammar import Slot, one_of, perhaps
from companion.referee.phrasebook import Phrasebook
from companion.sound.audio import silence
from scripts.benchmarks.names import score
from scripts.benchmarks.sounds import as_microphone, recordings, sound_in, with_noise
from scripts.benchmarks.speech import CALLS, phrase_deck
from tests.hearing.models import downloaded
from tests.hearing.rooms import from_afar, trimmed
from tests.helpers import SHARED, needs_shared_data


@pytest.fixture(scope="module")
def download(pytestconfig):
    return downloaded(pytestconfig, "whisper-tiny")


@pytest.fixture
def whisper(download, with_whisper):
    return Whisper(download)


def test_it_scores_only_sentences_of_the_grammar_and_reads_figures(whisper):
    value = Slot({}, "value", any_number=True)
    grammar = ((one_of("height", "weight"), value),)
    scores = whisper.sentences(spoken("weight, two hundred and fifty", "rms"), grammar)
    assert max(scores, key=scores.get) in ("weight 250", "weight two hundred and fifty")
    assert whisper.sentences(spoken("shall we have pasta", "rms"), grammar) == {}


def test_a_label_in_a_script_that_it_cannot_spell_is_still_heard(whisper, tmp_path):
    subprocess.run(["espeak-ng", "-v", "kn", "-w", tmp_path / "a.wav", "ಮೊಟ್ಟೆಗಳು"], check=True)
    call = as_microphone(np.pad(0.5 * sound_in(tmp_path / "a.wav"), 8000))
    trial = HearingTrial(phrase_deck(["ಉದ್ದ (ಸೆಂ.ಮೀ)", "ಮೊಟ್ಟೆಗಳು (ಸಂಖ್ಯೆ)"]))
    assert [attempt.name for attempt in trial.attempts(call)] == ["ಮೊಟ್ಟೆಗಳು (ಸಂಖ್ಯೆ)"]


def test_the_engine_is_not_asked_about_a_clear_call(whisper, snakes, monkeypatch):
    trial = HearingTrial(snakes)
    assert "Whisper checks" in str(trial.explanation)
    monkeypatch.setattr(Sphinx, "recognise", lambda *_: pytest.fail("it was asked"))
    call = as_microphone(spoken("venom toxicity", "rms"))
    assert list(trial.requests(call)) == [Call("Venom toxicity")]


@pytest.mark.parametrize("voice", ["rms", "slt"])
def test_a_rare_word_that_it_cannot_hear_is_still_acted_on(whisper, snakes, voice):
    call = as_microphone(spoken("Girth.", voice))
    assert [(a.name, a.sure) for a in HearingTrial(snakes).attempts(call)] == [("Girth", True)]


def test_it_passes_values_and_stops_remarks(whisper, snakes):
    trial = HearingTrial(snakes)
    for line, wanted in {
        "my speed is five": [Call("Speed", 5)],
        "my speed is terrible": [],
        "let me think": [],
        "my length is rubbish": [],
        "not length": [],
    }.items():
        assert list(trial.requests(as_microphone(spoken(line, "slt")))) == wanted


def test_it_gives_what_it_hears_with_no_grammar(whisper):
    assert key(whisper.transcript(spoken("shall we have tea", "rms")).text) == "shall we have tea"


def test_a_number_with_pauses_in_it_is_one_value(whisper):
    trial = HearingTrial(unlisted_deck(["Speed", "Length"], 30), "value")
    first, second = (trimmed(spoken(part, "rms")) for part in ("two hundred", "and forty"))
    sound = np.concatenate([silence(8000), first, silence(8000), second])
    assert [each.request for each in trial.attempts(as_microphone(sound))] == [Value(240)]


@needs_shared_data
def test_it_hears_quiet_calls_from_across_a_kitchen(whisper):
    calls, (kitchen,) = (recordings(SHARED / "speech", *at) for at in (CALLS, ["noise/kitchen"]))
    deck, chance = phrase_deck(each.text for each in calls), np.random.default_rng(0)
    far = [
        replace(each, samples=with_noise(from_afar(each.samples), kitchen.samples, chance) / 20)
        for each in calls
        if each.left_out
    ][::5]
    right, wrong, _ = score(HearingTrial(deck), far)
    assert (right >= 0.7 * len(far), wrong) == (True, 0)


@needs_shared_data
def test_it_hears_real_calls_in_babble_that_the_first_engine_cannot(whisper):
    calls, (babble,) = (recordings(SHARED / "speech", *at) for at in (CALLS, ["noise/babble"]))
    deck, chance = phrase_deck(each.text for each in calls), np.random.default_rng(0)
    noisy = [
        replace(each, samples=with_noise(each.samples, babble.samples, chance))
        for each in calls[::10]
    ]
    alone, *_ = score(HearingTrial(deck, second_opinion=False), noisy)
    right, wrong, _ = score(HearingTrial(deck), noisy)
    assert (right >= 0.7 * len(noisy) > alone, wrong) == (True, 0)


def test_a_half_written_model_is_named_and_hearing_goes_on(home, snakes):
    (home / "models" / "whisper-tiny").mkdir(parents=True)
    (home / "models" / "whisper-tiny" / "weights.npz").write_bytes(b"PK\x03\x04 half")
    choice = choose_engine(Phrasebook(snakes, ("Asha", "Ben")).grammar())
    assert (choice.second, "damaged or incomplete" in str(choice.explanation)) == (None, True)


def test_sentences_are_known_however_they_are_written():
    grammar = ((perhaps("the"), one_of("snow boy", "weight"), Slot({}, "v", any_number=True)),)
    speller = Speller(grammar, {"weight": {"wait"}})
    for written, sentence in (
        (f"wait2{POINT}5", "weight 2.5"),
        ("weight100and18", "weight one hundred and eighteen"),
        ("weight2000and9", "weight two thousand and nine"),
        ("thesnowboyten", "the snow boy ten"),
    ):
        assert speller.read(speller.start, written).complete
        assert speller.sentence(written) == sentence
    assert speller.read(speller.start, "snowman") is None
