"""A category can be called by its label as printed or shown, with its unit or without."""

import subprocess
from dataclasses import replace

import numpy as np
import pytest

from companion.base.language import ENGLISH
from companion.base.text import words
from companion.decks.fronts import Front
from companion.decks.library import deck_folders, find_deck
from companion.decks.model import Card, Category, Deck
from companion.decks.unlisted import SNAKE_PACK, unlisted_deck
from companion.demo.voices import spoken
from companion.games.faces import face
from companion.games.moves import Call
from companion.games.phrases import Topic
from companion.games.requests import NotUnderstood, Query
from companion.hearing.pronounce import pronunciations
from companion.host.trial import HearingTrial
from companion.language.grammar import vocabulary
from companion.language.numbers import unit_name
from companion.referee.phrasebook import Phrasebook
from scripts.benchmarks.sounds import as_microphone, sound_in

CALL_DUE = frozenset({Topic.CALL, Topic.ALWAYS})


def deck_of(*categories):
    kinds = tuple(Category(each) if isinstance(each, str) else each for each in categories)
    cards = tuple(Card(str(n), f"Card {n}", {k.label: n for k in kinds}) for n in (1, 2))
    return Deck("own", "Own", "OWN", kinds, cards)


def typed(book, line):
    return book.understand_line(line, CALL_DUE)


def check_said(book, text, label):
    said = words(text)
    assert set(said) <= set(vocabulary(book.grammar(CALL_DUE))), text
    assert all(pronunciations(said).values()), text
    assert book.understand_speech(" ".join(said), CALL_DUE) == Call(label)


@pytest.mark.parametrize("deck", [*map(find_deck, deck_folders()), unlisted_deck([SNAKE_PACK], 4)])
def test_every_label_of_a_shipped_deck_is_a_call(deck):
    book, card = Phrasebook(deck, ("Asha", "Ben")), deck.cards[0]
    for category in deck.categories:
        label, unit = category.label, category.unit
        (row,) = (each for each in face(deck, card.name, label)["rows"] if each["called"])
        for seen in {Front(deck, card).label(category), row["label"], row.get("printed", label)}:
            assert typed(book, seen) == Call(label)
            assert typed(book, f"Asha: {seen} 3") == Call(label, 3, "Asha")
            check_said(book, seen, label)
            if unit:
                assert typed(book, f"{seen} ({unit})") == Call(label)
                check_said(book, f"{seen} in {unit_name(unit, 2, ENGLISH)}", label)
            if not deck.unlisted:
                assert typed(book, f"What is {seen}?") == Query("term", subject=label)


@pytest.mark.parametrize("kind", ["own", "bought", "learnt"])
@pytest.mark.parametrize(
    ("label", "bare"),
    [
        ("ಉದ್ದ (ಸೆಂ.ಮೀ)", "ಉದ್ದ"),
        ("लंबाई [सेमी]", "लंबाई"),
        ("Длина тела, см", "длина тела"),
        ("体長（センチ）", "体長"),
        ("Größe in m", "Größe"),
        ("Top speed km/h", "top speed"),
        ("Weight (kg) when full", "weight when full"),
    ],
)
def test_a_label_in_any_script_needs_no_unit(label, bare, kind):
    deck = replace(deck_of(label, "Speed when empty"), by_picture=kind == "learnt")
    deck = unlisted_deck([label, "Speed when empty"], 4) if kind == "bought" else deck
    book = Phrasebook(deck, ("Asha", "Ben"))
    assert typed(book, label) == typed(book, bare) == Call(label)
    assert typed(book, f"{bare} 2") == Call(label, 2)
    check_said(book, bare, label)
    check_said(book, label, label)


def test_a_name_that_two_could_have_goes_to_its_owner_or_to_neither():
    reach = Category("Reach", printed_as="Height")
    book = Phrasebook(deck_of("Length (m)", "Length (ft)", "Height", reach), ("Asha", "Ben"))
    assert typed(book, "height") == Call("Height")
    check_said(book, "length in feet", "Length (ft)")
    with pytest.raises(NotUnderstood):
        typed(book, "length")


def heard(deck, sound):
    hiss = np.random.default_rng(1).normal(0, 0.002, len(sound) + 16000)
    blocks = as_microphone((np.pad(0.5 * sound, 8000) + hiss).astype(np.float32))
    return [attempt.name for attempt in HearingTrial(deck).attempts(blocks)]


def test_the_recogniser_hears_the_printed_label(snakes):
    assert heard(snakes, spoken("Record length.", voice="slt")) == ["Length"]


def test_the_recogniser_hears_a_label_in_kannada(tmp_path):
    subprocess.run(["espeak-ng", "-v", "kn", "-w", tmp_path / "a.wav", "ಮೊಟ್ಟೆಗಳು"], check=True)
    deck = deck_of("ಉದ್ದ (ಸೆಂ.ಮೀ)", "ಮೊಟ್ಟೆಗಳು (ಸಂಖ್ಯೆ)")
    assert heard(deck, sound_in(tmp_path / "a.wav")) == ["ಮೊಟ್ಟೆಗಳು (ಸಂಖ್ಯೆ)"]
