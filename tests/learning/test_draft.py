"""A pack from its first photo to its folder, and back again."""

import json
import shutil
from dataclasses import replace

import pytest

from companion.base.errors import BadInput
from companion.base.pictures import load_picture
from companion.cli.main import main
from companion.decks.folder import load_folder
from companion.decks.keeping import keep_figure
from companion.demo.made_up_packs import made_up_pack
from companion.demo.photos import table_photo
from companion.learning import ocr
from companion.learning.draft import Draft
from scripts.benchmarks.pack_designs import DESIGNS

PACK = made_up_pack(DESIGNS["quartet"], 8)
CARDS = PACK.cards


def photo_of(pictures, seed):
    return table_photo(pictures, seed, size=(2600, 1950), any_way_up=True).jpeg()


@pytest.fixture(scope="module")
def learnt(tmp_path_factory):
    """Six cards, one of them twice, and the title card."""
    place = tmp_path_factory.mktemp("learnt")
    pictures = [*(card.picture for card in CARDS[:6]), CARDS[0].picture, PACK.title_card]
    (place / "table.jpg").write_bytes(photo_of(pictures, 1))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COMPANION_HOME", str(place))
        assert not main(["deck", "learn", f"{place}/table.jpg", "--out", f"{place}/cars", "--yes"])
    return place / "cars"


@pytest.fixture
def folder(learnt, tmp_path):
    return shutil.copytree(learnt, tmp_path / "cars")


@pytest.fixture
def no_ocr(monkeypatch):
    monkeypatch.setattr(ocr.Ocr, "__init__", lambda self: pytest.fail("OCR was loaded"))


@pytest.mark.slow
def test_a_photo_becomes_an_ordinary_deck(learnt):
    deck = load_folder(learnt)
    assert deck.by_picture
    assert [(c.label, c.unit, c.wins) for c in deck.categories] == [
        (c.label, c.unit, c.wins) for c in PACK.categories
    ]
    assert [(c.name, c.values, c.set) for c in deck.cards] == [
        (c.name, c.values, f"Set {c.corner_code[0]}") for c in CARDS[:6]
    ]
    assert all((learnt / card.picture).read_bytes()[:2] == b"\xff\xd8" for card in deck.cards)


def test_a_crop_shows_its_figure(learnt):
    draft = Draft(learnt)
    card, power = draft.review().cards[1], draft.review().categories[1].key
    crop = load_picture(draft.picture(card.key, card.figures[power].box))
    assert ocr.Ocr().read(crop).text.strip() == CARDS[1].printed["Power"]


def test_a_saved_pack_is_corrected_without_ocr(folder, no_ocr):
    before, draft = load_folder(folder), Draft(folder)
    first, second, *_, last = (card.key for card in draft.review().cards)
    speed, power, cylinders, *_ = (each.key for each in draft.review().categories)
    draft.set_figure(first, speed, "100 mph")
    draft.set_figure(first, power, "-")
    draft.set_figure(second, power, "unread")
    draft.set_name(first, '=Red, "fast" one')
    draft.set_category(power, label="Muscle", unit="kW", wins="low")
    draft.change_set("set 1", name="Old cars", points=7)
    draft.put_in_set(second, "New cars")
    draft.remove(cylinders)
    draft.remove(first)
    draft.restore(first)
    draft.remove(last)
    keep_figure(folder, CARDS[2].name, "Power", 1)  # in play, while the review is open
    draft.save()
    deck = load_folder(folder)
    assert (deck.code, [c.id for c in deck.cards]) == (
        before.code,
        [c.id for c in before.cards[:5]],
    )
    assert deck.retired == (f"6: {CARDS[5].name}",)
    assert deck.cards[0].name == '=Red, "fast" one'
    assert deck.cards[0].values["Top speed"] == pytest.approx(160.9344)
    assert [(c.values["Muscle"], c.unread) for c in deck.cards[:3]] == [
        (None, ()), (None, ("Muscle",)), (1, ()),
    ]  # fmt: skip
    assert deck.category("Muscle") == replace(
        before.category("Power"), label="Muscle", unit="kW", wins="low"
    )
    assert deck.clues == ("Top speed", "Muscle", "Acceleration", "Weight", "Year")
    assert {s.name: s.points for s in deck.sets} == {"Old cars": 7, "Set 2": 10, "New cars": 5}
    states = [card.figures[power].state for card in draft.review().cards[:4]]
    assert states == ["corrected", "doubtful", "corrected", "sure"]
    assert draft.review().cards[0].key == first


def test_a_slip_is_refused_and_changes_nothing(folder, no_ocr):
    draft = Draft(folder)
    before = draft.review()
    card, speed = before.cards[0].key, before.categories[0].key
    for slip in (
        lambda: draft.set_figure(card, speed, "fast"),
        lambda: draft.set_figure(card, speed, "12 kg"),
        lambda: draft.set_figure(card, speed, float("nan")),
        lambda: draft.set_figure("nobody", speed, 1),
        lambda: draft.set_name(card, CARDS[1].name.upper()),
        lambda: draft.set_name(card, " ?! "),
        lambda: draft.set_name(card, "x" * 500),
        lambda: draft.set_category(speed, label="power"),
        lambda: draft.set_category(speed, label="Picture"),
        lambda: draft.set_category(speed, label="Pace", wins="sideways"),
        lambda: draft.change_set("Set 1", points=0),
        lambda: draft.change_set("Set 9", points=5),
        lambda: draft.remove("nothing"),
        lambda: draft.save(folder.parent),
    ):
        with pytest.raises(BadInput):
            slip()
        assert draft.review() == before


@pytest.mark.parametrize(
    "contents", [None, "", "[1]", '{"format": 99}', '{"format": 1, "cards": {"a": {"name": 1}}}']
)
def test_a_pack_opens_and_saves_without_its_side_file(folder, no_ocr, contents):
    before, side = load_folder(folder), folder / "learnt.json"
    side.unlink() if contents is None else side.write_text(contents)
    draft = Draft(folder)
    assert all(f.box is None for card in draft.review().cards for f in card.figures.values())
    assert draft.save() == before == load_folder(folder)


@pytest.mark.slow
def test_more_cards_join_a_saved_pack_and_its_corrections_stay(folder):
    draft = Draft(folder)
    first, second, *_, last = (card.key for card in draft.review().cards)
    speed, power, *_ = (each.key for each in draft.review().categories)
    draft.set_name(first, "My favourite")
    draft.set_category(speed, label="Pace")
    draft.set_figure(second, power, "unread")
    draft.remove(last)
    draft.save()
    draft = Draft(folder)
    draft.add(photo_of([CARDS[n].picture for n in (0, 1, 6)], 2))
    deck = draft.save()
    assert [(card.id, card.name) for card in deck.cards] == [
        ("1", "My favourite"), *((str(n + 1), CARDS[n].name) for n in (1, 2, 3, 4, 6)),
    ]  # fmt: skip
    assert deck.cards[1].values["Power"] == CARDS[1].values["Power"]
    assert deck.cards[5].values["Pace"] == CARDS[6].values["Top speed"]


@pytest.mark.slow
def test_a_saved_pack_gains_a_category_from_a_photo_or_its_label_unless_left_out(folder):
    (draft := Draft(folder)).remove("Power")
    draft.remove("Weight")
    draft.save()
    side = json.loads((folder / "learnt.json").read_text())  # as if Weight had been missed
    side["left_out"] = [each for each in side["left_out"] if "Weight" not in each]
    (folder / "learnt.json").write_text(json.dumps(side))

    (draft := Draft(folder)).add(CARDS[6].picture)
    assert list(map(str, draft.review().notes)) == ["New to the deck: Weight."]
    deck = draft.save()
    assert "Power" not in deck.cards[0].values
    assert [card.values["Weight"] for card in deck.cards] == [c.values["Weight"] for c in CARDS[:7]]

    draft.add_category("power")
    draft.add_category("Doors")
    with pytest.raises(BadInput, match="in use already"):
        draft.add_category("WEIGHT")
    deck = draft.save()
    assert [card.values["power"] for card in deck.cards] == [c.values["Power"] for c in CARDS[:7]]
    assert all(card.unread == ("Doors",) for card in deck.cards)
    assert all(card.unchecked["power"] and card.unchecked["Weight"] for card in deck.cards)


@pytest.mark.slow
def test_cards_with_no_figure_that_can_be_read_are_played_on_a_typed_category(tmp_path):
    draft = Draft()
    for card in made_up_pack(count=2).cards:
        draft.add(card.picture[: len(card.picture) // 2].repeat(2, axis=0))  # above its table
    assert not draft.review().cards
    draft.add_category("Speed (mph)")
    deck = draft.save(tmp_path / "pack")
    assert [each.label_with_unit for each in deck.categories] == ["Speed (mph)"]
    assert [card.unread for card in deck.cards] == [("Speed",)] * 2


@pytest.mark.slow
def test_corrections_outlast_more_pictures(tmp_path):
    draft = Draft()
    for card in CARDS[:2]:
        draft.add(card.picture)
    first, power = draft.review().cards[0].key, draft.review().categories[1].key
    draft.set_figure(first, power, 1)
    draft.set_name(first, "Mine")
    draft.set_category(power, wins="low")
    again, title, mistake = map(draft.add, (CARDS[0].picture, PACK.title_card, CARDS[3].picture))
    draft.add(CARDS[2].picture)
    draft.forget(mistake)
    assert draft.review().card_for(again.keys[0]).key == first
    assert [each.key for each in draft.review().set_aside] == list(title.keys)
    draft.restore(title.keys[0])
    deck = draft.save(tmp_path / "pack")
    assert (deck.card("Mine").values["Power"], deck.category("Power").wins) == (1, "low")
    assert [len(card.unread) for card in deck.cards] == [0, 0, len(deck.categories), 0]


@pytest.mark.slow
def test_photos_are_attached_to_a_sheet_which_wins(tmp_path):
    rows = [f"{c.name},{c.values['Top speed']},{c.values['Power']}" for c in CARDS[:4]]
    rows[1] = f"{CARDS[1].name},{CARDS[1].values['Top speed']},1"
    (tmp_path / "cars.csv").write_text("\n".join(["Name,Pace,Power", *rows]))
    assert not main(["deck", "import", f"{tmp_path}/cars.csv", "--out", f"{tmp_path}/cars"])
    before, draft = load_folder(tmp_path / "cars"), Draft(tmp_path / "cars")
    for number in (2, 0, 1, 7):
        draft.add(CARDS[number].picture)
    review = draft.review()
    assert [(each.in_deck, each.on_card) for each in review.disagreements] == [
        (1, CARDS[1].values["Power"])
    ]
    assert [each.name for each in review.set_aside] == [CARDS[7].name]
    assert f"There is no photo yet of {CARDS[3].name}." in map(str, review.notes)
    deck = draft.save()
    assert deck.by_picture
    assert [bool(card.picture) for card in deck.cards] == [True, True, True, False]
    assert tuple(replace(card, picture="") for card in deck.cards) == before.cards
    assert json.loads((tmp_path / "cars" / "learnt.json").read_text())["format"] == 1


@pytest.mark.parametrize(
    ("times", "seconds"), [(("2:03:10", "2:08:30"), 7500), (("1:58.5", "2:10.2"), 125)]
)
def test_a_typed_time_is_read_beside_the_other_cards(tmp_path, times, seconds):
    (tmp_path / "race.csv").write_text("Name,Time,Age\nAsha,{},30\nBen,{},31\n".format(*times))
    assert not main(["deck", "import", f"{tmp_path}/race.csv", "--out", f"{tmp_path}/race"])
    review = (draft := Draft(tmp_path / "race")).review()
    draft.set_figure(review.cards[0].key, review.categories[0].key, "2:05")
    assert draft.save().cards[0].values["Time"] == seconds
