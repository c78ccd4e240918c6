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
from companion.learning.finding import card_at, find_cards
from companion.learning.perspective import agreement
from scripts.benchmarks.outlines import outlined
from scripts.benchmarks.pack_designs import DESIGNS
from scripts.benchmarks.samples import real_photos
from tests.helpers import SHARED, needs_shared_data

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


def from_a_chair(scene, corners, degrees):
    """The scene through a phone's lens, from that far off the vertical."""
    (width, height), focus, tilt = SIZE, 0.8 * SIZE[0], np.radians(degrees)
    table = np.array([(1, 0, 0), (0, np.cos(tilt), 0), (0, -np.sin(tilt), 1.15 * focus)])
    lens = np.array([(focus, 0, width / 2), (0, focus, height / 2), (0, 0, 1)])
    view = lens @ table @ np.array([(1, 0, -width / 2), (0, 1, -height / 2), (0, 0, 1)])
    picture = cv2.warpPerspective(scene, view, SIZE, borderMode=cv2.BORDER_REPLICATE)
    return picture, list(cv2.perspectiveTransform(np.array(corners), view))


def touching():
    return laid_on(plain(), [(x, y, 0) for x in (643, 957) for y in (348, 852)], 500)


SCENES = {
    "a dozen": lambda: simulated("quartet", 12, "light", 0),
    "dark on dark": lambda: simulated("night", 6, "dark", 1),
    "panels that are alike": lambda: simulated("harbour", 9, "dark", 0),
    "one": lambda: simulated("ledger", 1, "wood", 3),
    "gingham": lambda: (
        "meadow",
        laid_on(gingham(), [(350, 600, 5), (800, 580, -8), (1250, 620, 0)], 560),
    ),
    "edge to edge": lambda: ("meadow", touching()),
    "edge to edge, from a chair": lambda: ("meadow", from_a_chair(*touching(), 50)),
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
    found = find_cards(picture).cards
    assert len(found) == len(truths)
    for truth in truths:
        best = max(found, key=lambda corners: agreement(corners, truth))
        assert agreement(best, truth) > 0.9
        # A figure that is cut off can read as another, and one on a neighbour as that card's.
        for point in ends_of_the_print(DESIGNS[design], truth):
            holders = [each for each in found if cv2.pointPolygonTest(each, point, False) > 0]
            assert [each is best for each in holders] == [True]


@needs_shared_data
def test_sleeved_cards_on_a_printed_mat_are_outlined_in_real_photos():
    names = "hj3yoo-test11", "hj3yoo-test25", "hj3yoo-test26"
    counts = outlined(each for each in real_photos(SHARED) if each.path.stem in names)
    assert counts["whole"] == 21 and counts["outlined"] >= 20 and counts["false"] <= 1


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
    "covered": lambda: laid_on(plain(), [(300, 600, 0), (900, 520, 0), (1120, 640, 9)], 700)[0],
    "cut off": lambda: laid_on(plain(), [(600, 600, 0), (1100, 1000, 3)], 700)[0],
    "dark": lambda: one_card() // 5,
    "steep": lambda: from_a_chair(*laid_on(plain(), [(800, 600, 4)], 900), 72)[0],
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_poor_photo_gets_advice(fault):
    assert {advice.kind for advice in Draft().add(FAULTS[fault]()).advice} == {fault}


@pytest.mark.parametrize(("degrees", "turn"), [(30, 90), (50, 0)])
def test_a_card_seen_from_a_chair_keeps_its_shape_and_gets_no_warning(degrees, turn):
    draft = Draft()
    photo = draft.add(from_a_chair(*laid_on(plain(), [(800, 600, turn)], 900), degrees)[0])
    card = cv2.imdecode(np.frombuffer(draft.picture(photo.keys[0]), np.uint8), cv2.IMREAD_COLOR)
    assert card.shape[0] / card.shape[1] == pytest.approx(HEIGHT / WIDTH, rel=0.04)
    assert not photo.advice


def test_a_tap_outlines_the_card_under_it_unless_that_has_an_outline():
    picture, (first, second) = laid_on(plain(), [(500, 600, 5), (1100, 600, -20)], 600)
    assert agreement(card_at(picture, (1150, 750), [first]), second) > 0.95
    assert card_at(picture, (500, 600), [first]) is None
    assert card_at(picture, (100, 100), []) is None


@pytest.mark.parametrize("design", DESIGNS)
def test_a_scan_is_one_card_whichever_way_it_lies(design):
    [face] = faces(design, 1)
    assert find_cards(face).is_scan and find_cards(np.rot90(face).copy()).is_scan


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
    for grey, kind in ((0, "dark"), (128, "no cards")):
        photo = draft.add(np.full((*shape, 3), grey, np.uint8))
        assert [each.kind for each in photo.advice] == [kind]
    with pytest.raises(BadInput, match="at least two cards"):
        draft.save(tmp_path / "pack")
    assert not (tmp_path / "pack").exists()
