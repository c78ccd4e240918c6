"""The page's draft on the disk: after a kill, from release 0.2.0, and from a later release."""

import gzip
import json
import pickle
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from companion.base.errors import CompanionError
from companion.base.messages import Wording, msg
from companion.decks.library import find_deck
from companion.learning import draft_file, ocr
from companion.learning.advice import Advice
from companion.learning.lesson import Lesson
from companion.screen.arrivals import SentFile, arrivals_in
from tests.helpers import bare_english

TESTS = Path(__file__).parents[1]
PHOTO = "a" * 20


def left_by_0_2_0(home, place):
    """0.2.0 added a photo to its deck, renamed the new card and corrected a figure."""
    shutil.copytree(TESTS / "release/0.2.0/home/decks/beasts", home / "decks/beasts")
    place.mkdir()
    stored = (TESTS / "packs/draft-0.2.0/lesson.pickle.gz").read_bytes()
    (place / "lesson.pickle").write_bytes(gzip.decompress(stored))
    return place


@pytest.fixture(scope="module")
def read_once(tmp_path_factory):
    """The draft after its first opening, at which today's reader reads its pictures."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COMPANION_HOME", str(home))
        Lesson.opened(place := left_by_0_2_0(home, home / "lesson"))
    return place


@pytest.fixture
def pickled(home, tmp_path):
    return left_by_0_2_0(home, tmp_path / "lesson")


@pytest.fixture
def place(pickled, read_once):
    return with_readings(pickled, read_once)


def with_readings(place, read_once):
    """Adds the readings of an earlier opening, to save time."""
    no_draft = shutil.ignore_patterns("draft.json")
    return shutil.copytree(read_once, place, ignore=no_draft, dirs_exist_ok=True)


def files_in(place):
    return {path.name: path.read_bytes() for path in place.iterdir()}


def test_a_pickle_is_carried_over_and_every_correction_comes_back_with_no_ocr(place, monkeypatch):
    lesson = Lesson.opened(place)
    loading = ocr.Ocr.__init__
    monkeypatch.setattr(ocr.Ocr, "__init__", lambda _: pytest.fail("OCR was loaded"))
    assert not (place / "lesson.pickle").exists()
    review, readings = lesson.state().review, (place / "readings.json").stat().st_ino
    (first, second, third, *_, new), (speed, weight, length, *_) = review.cards, review.categories
    assert (new.name, first.figures[speed.key].value) == ("Newcomer", 7)
    assert lesson.state().photos[PHOTO].photo.name == "IMG_1.jpg"
    for number, (method, args, kwargs) in enumerate(
        [
            ("set_title", ["Bêtes"], {}),
            ("set_figure", [new.key, weight.key, "unread"], {}),
            ("set_category", [weight.key], {"label": "Heft", "unit": "lb", "wins": "low"}),
            ("put_in_set", [second.key, "Best"], {}),
            ("change_set", ["Best"], {"name": "Top", "points": 7}),
            ("remove", [third.key], {}),
            ("remove", [length.key], {}),
        ]
    ):
        before = lesson.state()
        lesson.correct(method, args, kwargs, str(number))
        assert lesson.state().review != before.review
    assert (place / "readings.json").stat().st_ino == readings
    again = Lesson.opened(place)
    assert again.state() == lesson.state()
    again.correct("set_title", ["Sent twice"], {}, "0")
    monkeypatch.setattr(ocr.Ocr, "__init__", loading)
    again.forget(PHOTO)
    (last := Lesson.opened(place)).put_back(PHOTO)
    assert last.state() == lesson.state()


@pytest.mark.slow
def test_a_draft_outlasts_its_readings_and_its_deck(place, home):
    Lesson.opened(place)
    (place / "readings.json").write_text('{"reader": 0}')
    shutil.rmtree(home / "decks/beasts")
    Lesson.opened(place).save(None, home / "decks/beasts")
    first, *_, last = (deck := find_deck("beasts")).cards
    assert (first.values["Speed"], last.name, last.unread) == (7, "Newcomer", ())
    assert all((home / "decks/beasts" / card.picture).is_file() for card in deck.cards)


def test_readings_that_are_ahead_of_the_draft_are_not_taken_for_its_cards(place):
    lesson = Lesson.opened(place)
    before, draft = lesson.state(), (place / "draft.json").read_bytes()
    lesson.correct("add_category", ["Teeth"], {})
    lesson.forget(PHOTO)
    assert len(lesson.state().review.cards) < len(before.review.cards)
    (place / "draft.json").write_bytes(draft)  # as after a kill between the two files
    assert Lesson.opened(place).state().review == before.review


def test_a_kill_at_any_write_loses_nothing_of_a_pickle(pickled, read_once, monkeypatch):
    place, write = pickled, draft_file._write

    def killed_after(*args):
        write(*args)
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(draft_file, "_write", killed_after)
        while not (place / "draft.json").exists():  # each try gets one picture further
            with suppress(SystemExit):
                Lesson.opened(place)
    assert (place / "lesson.pickle").exists()
    with_readings(place, read_once)
    assert Lesson.opened(place).state().review.cards[-1].name == "Newcomer"


def later(place):
    draft = json.loads((place / "draft.json").read_text())
    (place / "draft.json").write_text(json.dumps(draft | {"format": draft_file.FORMAT + 1}))


def with_a_changed_picture(place):
    (sight,) = json.loads((place / "draft.json").read_text())["sights"].values()
    (place / sight["picture"]).write_bytes(b"other")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (later, "from a later release"),
        (lambda place: (place / "draft.json").write_text('{"format": 1'), "cannot be opened"),
        (with_a_changed_picture, "cannot be opened"),
    ],
)
def test_a_later_or_damaged_draft_is_refused_and_left_alone(place, change, words):
    Lesson.opened(place)
    change(place)
    before = files_in(place)
    with pytest.raises(CompanionError, match=words):
        Lesson.opened(place)
    assert files_in(place) == before


def test_nothing_that_a_pickle_names_is_run(pickled, tmp_path):
    place = pickled

    class Touching:
        def __reduce__(self):
            return Path.touch, (tmp_path / "touched",)

    (place / "lesson.pickle").write_bytes(pickle.dumps(Touching()))
    with pytest.raises(CompanionError, match="cannot be opened"):
        Lesson.opened(place)
    assert not (tmp_path / "touched").exists()
    assert list(files_in(place)) == ["lesson.pickle"]


def test_advice_and_faults_come_back_in_any_language(place, pseudo):
    lesson = Lesson.opened(place)
    draft = json.loads((place / "draft.json").read_text())
    draft["photos"][PHOTO]["advice"] = [["blur", [0]], ["missed", []]]
    (place / "draft.json").write_text(json.dumps(draft))
    blur, missed = Lesson.opened(place).state().photos[PHOTO].photo.advice
    assert str(blur.text).startswith("The card is blurred. Find more light")
    assert str(Advice("glare", (0, 2)).text).startswith("2 cards are hit by glare. Turn off")
    SentFile(place / "1-x.photo", "x", msg("That file is empty. Take or copy it again.")).keep()
    (place / "2-old.json").write_text('["old.jpg", "As 0.2.0 put it.", false]')
    new, old = arrivals_in(place).values()
    assert (str(new.fault)[:19], old.fault) == ("That file is empty.", "As 0.2.0 put it.")
    whys = [each.why for each in lesson.state().review.categories]
    for words in (blur.text, missed.text, new.fault, *whys):
        assert not bare_english(Wording(pseudo)(words))
