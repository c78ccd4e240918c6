"""Finding cards in photos, and saying what is wrong with one."""

import io

import cv2
import numpy as np
import pytest
from PIL import Image

from companion.base.errors import BadInput
from companion.demo.made_up_packs import HEIGHT, WIDTH, made_up_pack
from companion.demo.photos import lay, outline, table_photo, tabletop
from companion.learning.draft import Draft
from companion.learning.finding import find_cards
from companion.learning.ocr import Ocr
from companion.learning.perspective import shared_area
from scripts.benchmarks.pack_designs import DESIGNS

SIZE = 1600, 1200
pytestmark = pytest.mark.slow


def faces(design, count):
    return [card.picture for card in made_up_pack(DESIGNS[design], count).cards]


def laid_on(scene, places, tall):
    corners = []
    for face, (x, y, degrees) in zip(faces("meadow", len(places)), places, strict=True):
        corners.append(outline(face, tall, degrees, complex(x, y)).astype(np.float32))
        lay(scene, face, corners[-1])
    return scene, corners


def plain():
    return tabletop("wood", SIZE, np.random.default_rng(0))


def gingham():
    y, x = np.mgrid[: SIZE[1], : SIZE[0]]
    dye = ((x // 70 % 2 + y // 70 % 2) / 2)[..., None]
    return ((1 - dye) * 235 + dye * np.array([60, 60, 190])).astype(np.uint8)


def simulated(design, count, table, turns):
    shot = table_photo(faces(design, count), count, table, size=SIZE, quarter_turns=turns)
    return design, (shot.picture, shot.corners)


SCENES = {
    "a dozen": lambda: simulated("quartet", 12, "light", 0),
    "dark on dark": lambda: simulated("night", 6, "dark", 1),
    "panels that are alike": lambda: simulated("harbour", 9, "dark", 0),
    "one": lambda: simulated("ledger", 1, "wood", 3),
    "gingham": lambda: (
        "meadow",
        laid_on(gingham(), [(350, 600, 5), (800, 580, -8), (1250, 620, 0)], 560),
    ),
    "edge to edge": lambda: (
        "meadow",
        laid_on(plain(), [(x, y, 0) for x in (643, 957) for y in (348, 852)], 500),
    ),
}


def ends_of_the_print(look, card):
    """The corners of the card's name and of its table of figures, in the photo."""
    face = np.array([(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)], np.float32)
    boxes = np.add([look.name, look.table], (12, 12, -12, -12))  # less their panels' margins
    points = [(box[x], box[y]) for box in boxes for x in (0, 2) for y in (1, 3)]
    onto = cv2.getPerspectiveTransform(face, card.astype(np.float32))
    return cv2.perspectiveTransform(np.array([points], np.float32), onto)[0].tolist()


@pytest.mark.parametrize("scene", SCENES)
def test_every_card_is_found_with_all_its_own_print_and_nothing_else(scene):
    design, (picture, truths) = SCENES[scene]()
    found = find_cards(picture, Ocr()).cards
    assert len(found) == len(truths)
    for truth in truths:
        best = max(found, key=lambda corners: shared_area(corners, truth))
        areas = cv2.contourArea(best), cv2.contourArea(truth)
        assert shared_area(best, truth) > 0.8 * max(areas)  # a plain border may be left out
        # A figure that is cut off can read as another, and one on a neighbour as that card's.
        for point in ends_of_the_print(DESIGNS[design], truth):
            holders = [each for each in found if cv2.pointPolygonTest(each, point, False) > 0]
            assert [each is best for each in holders] == [True]


def one_card():
    return laid_on(plain(), [(800, 600, 4)], 900)[0]


def glaring():
    y, x = np.mgrid[: SIZE[1], : SIZE[0]]
    glare = 400 * np.exp(-((x - 900) ** 2 + (y - 850) ** 2) / 2 / 80**2)
    return (0.8 * one_card() + glare[..., None]).clip(0, 255).astype(np.uint8)


FAULTS = {
    "no cards": plain,
    "blur": lambda: cv2.GaussianBlur(one_card(), (0, 0), 5),
    "glare": glaring,
    "small": lambda: laid_on(plain(), [(800, 600, 4)], 280)[0],
    "missed": lambda: laid_on(plain(), [(300, 600, 0), (900, 520, 0), (1180, 760, 9)], 700)[0],
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_poor_photo_gets_advice(fault):
    assert {advice.kind for advice in Draft().add(FAULTS[fault]()).advice} == {fault}


def test_a_heic_photo_is_outlined_and_its_card_stood_upright():
    draft, file = Draft(), io.BytesIO()
    with pytest.raises(BadInput, match="holiday is not a picture"):
        draft.add(b"not a picture", "holiday")
    scene, [truth] = laid_on(plain(), [(800, 600, 97)], 900)
    Image.fromarray(scene[..., ::-1]).save(file, "HEIF", enc_params={"preset": "ultrafast"})
    photo = draft.add(file.getvalue())
    assert not photo.advice
    assert np.allclose(np.mean(photo.outlines[0], axis=0) * SIZE, truth.mean(axis=0), atol=10)
    card = cv2.imdecode(np.frombuffer(draft.picture(photo.keys[0]), np.uint8), cv2.IMREAD_COLOR)
    assert 700 <= len(card) <= 1000
    small = [
        cv2.resize(c, (31, 50), interpolation=cv2.INTER_AREA) for c in (card, *faces("meadow", 1))
    ]
    assert cv2.absdiff(*small).mean() < 12


@pytest.mark.parametrize("shape", [(1, 1), (2, 3000), (40, 30)])
def test_a_picture_of_any_shape_with_nothing_in_it_is_harmless(shape, tmp_path):
    draft = Draft()
    assert [each.kind for each in draft.add(np.zeros((*shape, 3), np.uint8)).advice] == ["no cards"]
    with pytest.raises(BadInput, match="at least two cards"):
        draft.save(tmp_path / "pack")
    assert not (tmp_path / "pack").exists()
