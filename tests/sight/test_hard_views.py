"""Knowing learnt cards as a real table shows them, and refusing those that are nearly the same."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from companion.demo.made_up_packs import made_up_pack
from companion.demo.photos import outline
from companion.sight.album import Album
from companion.sight.learnt import faces_of
from companion.sight.picture_reader import PictureReader
from scripts.benchmarks import pack_sight
from scripts.benchmarks.footage import held_frame
from scripts.benchmarks.pack_designs import DESIGNS
from scripts.benchmarks.staging import ABOVE, CHAIR, rows_photo, staged
from scripts.fitting.sight.families import playing_cards
from tests.helpers import SHARED, needs_shared_data

SIZE = (1280, 960)


@cache
def cards_of(design):
    return [card.picture for card in made_up_pack(DESIGNS[design], 4).cards]


def known(learnt, shot):
    reader = PictureReader(Album(lambda: faces_of(dict(enumerate(learnt)))))
    return sorted(each.payload for each in reader.in_photo(shot.picture))


@pytest.mark.slow
def test_sleeved_foil_cards_are_known_from_a_chair_though_one_was_learnt_upside_down():
    cards = cards_of("night")
    learnt = [cards[0], cv2.rotate(cards[1], cv2.ROTATE_180), cards[2]]
    setting = replace(CHAIR, tilt=(50, 50), sleeves=1, foil=1, shadow=1, touching=0)
    assert known(learnt, rows_photo(cards, 1, setting, SIZE)) == [0, 1, 2]


@pytest.mark.slow
@pytest.mark.parametrize(("under", "over", "named"), [(0, 1, [0, 1]), (0, 3, [0]), (3, 1, [1])])
def test_a_card_half_under_another_is_known_if_it_was_learnt(under, over, named):
    cards = cards_of("meadow")
    flats = [outline(cards[0], 1, 0), outline(cards[0], 1, 7, 0.33 + 0.05j)]
    shot = staged([cards[under], cards[over]], flats, ABOVE, SIZE, np.random.default_rng(2), 0.7)
    assert known(cards[:3], shot) == named


def test_another_picture_with_the_same_text_is_refused_in_a_deck_of_mixed_designs():
    cards = cards_of("meadow")
    twin = cards[0].copy()
    twin[140:550] = cards[3][140:550]
    learnt = [cards[0], cards_of("night")[0]]
    assert known(learnt, held_frame([twin, learnt[1]], 3)) == [1]


@pytest.mark.slow
def test_playing_cards_are_told_apart_and_the_one_never_learnt_is_refused():
    cards = playing_cards(np.random.default_rng(1000)).cards
    assert known(cards[:4], rows_photo(cards, 4, replace(ABOVE, foil=0), SIZE)) == [0, 1, 2, 3]


@pytest.mark.slow
@needs_shared_data
def test_cards_in_real_photos_are_known_again_and_none_is_misnamed(monkeypatch):
    names = ("hj3yoo-test26", "hj3yoo-test25")
    photos = [each for each in pack_sight.real_photos(SHARED) if each.path.stem in names]
    monkeypatch.setattr(pack_sight, "real_photos", lambda *_, **__: photos)
    scores = pack_sight.in_real_photos(SHARED, set_aside=False)
    assert scores["Real photos, whole", "known"] == scores["Real photos, whole", "all"] == 10
    assert scores["Real photos, names given", "false"] == 0
