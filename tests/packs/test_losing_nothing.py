"""A review outlasts a bad connection, a removed photo, a moved deck and a new release."""

import gzip
import io
import json
import shutil
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from companion.base.errors import CompanionError
from companion.cli.main import main
from companion.decks.folder import load_folder
from companion.decks.library import deck_folders, find_deck, find_folder, removed_folders
from companion.importing import shelving
from companion.learning.draft import Draft
from companion.learning.lesson import Lesson
from companion.learning.worker import Worker
from tests.helpers import eventually
from tests.packs.test_on_the_page import go_to, once_read, reads_well, retype
from tests.screen.helpers import running, shelve

CORRECTIONS = "**/api/lesson/correct"
TESTS = Path(__file__).parents[1]
pytestmark = pytest.mark.slow


def reviewing(screen, visit, step):
    screen.send("lesson/begin", deck="beasts")
    return visit(screen, url=f"{screen.url}#learn/{step}")


def test_no_correction_is_lost_to_the_connection_a_restart_or_a_refusal(half_read, visit):
    first, second = (card.name for card in load_folder(half_read).cards if card.unread)
    with running() as screen:
        page = (phone := reviewing(screen, visit, "categories")).page
        page.route(CORRECTIONS, lambda route: (route.fetch(), route.abort()), times=1)
        phone.tap("Leave out Lifespan")  # it arrives, but its answer does not
        expect(phone.button("Put back Lifespan")).to_be_visible()
        expect(page.locator(".unsent-count")).to_be_empty()

        retype(phone, "Label of category 4", "Speed")
        phone.sees(".step-foot", "in use already")
        page.route(CORRECTIONS, lambda route: route.abort())
        retype(phone, "Unit of Weight", "lb")
        phone.sees(".step-foot", "1 correction not sent yet, 1 refused")
        page.get_by_label("Label of category 3").fill("Size")
        page.reload()  # with the field still open
        expect(page.get_by_label("Label of category 3")).to_have_value("Size")
        reads_well(phone, "unsent")
        go_to(phone, "doubts")
        page.get_by_label("What the card says").fill("33")
        phone.tap("Right")
        phone.sees(".doubt", "2 of 2")
    page.unroute(CORRECTIONS)
    page.get_by_label("What the card says").fill("44")
    phone.tap("Skip the rest", "Back", "Finish", "Save")
    phone.sees("#sheet", "Weight, unit: “lb”")
    with running(port=screen.port):
        expect(page.locator(".unsent li")).to_have_count(1)
        phone.tap("Close", "Save")
        phone.sees("#sheet", "in use already")
        phone.tap("Drop it", "Save")
        phone.sees("main", "Beasts is saved")
    deck = find_deck("beasts")
    assert [each.label for each in deck.categories] == ["Speed", "Weight", "Size", "Cunning"]
    assert deck.category("Weight").unit == "lb"
    assert [deck.card(name).values["Speed"] for name in (first, second)] == [33, 44]


def test_what_is_typed_outlasts_late_answers_and_a_page_of_release_0_2_0(beasts, screen, visit):
    page = (phone := reviewing(screen, visit, "categories")).page
    lesson = screen.request("/api/lesson").json["lesson"]
    form = {"do": "set_category", "category": lesson["categories"][0]["key"], "unit": "mph"}
    target = json.dumps(["correct", form | {"unit": None}], separators=(",", ":"))
    left = {"lesson": lesson["id"], "action": "correct", "form": form, "target": target}
    left |= {"text": "Speed, unit: “mph”", "id": "1-a", "at": 1}
    page.evaluate("(left) => (localStorage['unsent correction 1-a'] = left)", json.dumps(left))
    held = []
    page.route(CORRECTIONS, lambda route: held.append(route))

    def answer():
        eventually(lambda: page.evaluate("0") or held)  # routes are called only within Playwright
        held.pop().continue_()

    page.reload()
    expect(page.get_by_label("Unit of Speed")).to_have_value("mph")
    page.get_by_label("Label of category 2").fill("Ma")
    answer()
    expect(page.get_by_label("Step")).to_contain_text("Speed (mph)")
    page.keyboard.type("ss")
    phone.button("Leave out Lifespan").press("Enter")
    answer()
    answer()
    expect(phone.button("Put back Lifespan")).to_be_focused()

    go_to(phone, "sets")
    phone.touch(page.locator(".cell").first)
    answer()
    phone.sees(".cell[aria-pressed=true]", "Set 1")
    page.get_by_label("Name of the set").fill("Swift")
    page.keyboard.press("Tab")
    page.keyboard.type("25")  # while the referee still knows it as Set 1
    answer()
    phone.sees(".cell[aria-pressed=true]", "Swift")
    page.unroute(CORRECTIONS)
    phone.tap("Finish", "Save")
    phone.sees("main", "Beasts is saved")
    deck = find_deck("beasts")
    assert (deck.category("Speed").unit, deck.categories[1].label) == ("mph", "Mass")
    assert [(each.name, each.points) for each in deck.sets] == [("Swift", 25)]


def test_a_correction_that_the_disk_refuses_is_not_reported_as_made(beasts, tmp_path):
    (place := tmp_path / "lesson").mkdir()
    worker, correction = Worker(place), ("correct", "set_title", ["Brutes"], {}, "first")
    worker.call("begin_from", beasts)
    kept = (place / "draft.json").rename(tmp_path / "kept")
    (place / "draft.json").mkdir()
    with pytest.raises(CompanionError, match="Cannot write"):
        worker.call(*correction)
    (place / "draft.json").rmdir()
    kept.rename(place / "draft.json")
    worker.call(*correction)
    worker.close()
    assert Lesson.opened(place).state().review.title == "Brutes"


def test_corrections_stay_with_a_card_whichever_photo_shows_it(pack):
    draft = Draft()
    one, _, other = (draft.add(pack.cards[n].picture) for n in (0, 1, 0))
    (key,), speed = one.keys, draft.review().categories[0].key

    def corrected():
        (card,) = (each for each in draft.review().cards if each.name != pack.cards[1].name)
        return card.name, card.figures[speed].value, card.set

    draft.set_name(key, "Mine")
    draft.set_figure(key, speed, 7)
    draft.put_in_set(key, "Best")
    draft.forget(one)
    assert corrected() == ("Mine", 7, "Best")
    draft.set_name(other.keys[0], "Ours")
    draft.set_figure(key, speed, 8)  # from a page that has not heard of the removal
    draft.forget(other)
    assert len(draft.review().cards) < 2
    draft.put_back(one)
    assert corrected() == ("Ours", 8, "Best")
    draft.forget(one)
    again = draft.add(pack.cards[0].picture)
    assert corrected() == ("Ours", 8, "Best")
    draft.remove(again.keys[0])
    draft.put_back(one)
    draft.forget(again)
    (aside,) = draft.review().set_aside
    draft.restore(aside.key)
    assert corrected() == ("Ours", 8, "Best")


def test_a_pdf_is_read_on_the_page_and_its_pages_are_removed_and_put_back(home, visit, pack):
    first, second = (Image.fromarray(card.picture[..., ::-1]) for card in pack.cards[:2])
    first.save(pdf := io.BytesIO(), "PDF", save_all=True, append_images=[second])
    files = {"pack.pdf": pdf.getvalue(), "cut.pdf": pdf.getvalue()[:500], "empty.jpg": b""}
    with running() as screen:
        page = (phone := visit(screen)).page
        phone.tap("Learn a pack")
        page.get_by_label("Choose photos").set_input_files(
            [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
        )
        phone.sees(".photos", "That file is empty")
        assert len(once_read(screen)["cards"]) == 2
        phone.tap("Remove pack.pdf")
        expect(page.locator(".outlined")).to_have_count(0)
    with running(port=screen.port) as screen:
        page.reload()
        phone.sees(".photos", "cut.pdf is damaged")
        phone.tap("Put it back: pack.pdf", "Remove pack.pdf (page 1)")
        expect(page.locator(".outlined")).to_have_count(1)
        reads_well(phone, "pages")
        phone.tap("Put it back: pack.pdf (page 1)", "Check the cards", "Finish", "Save")
        phone.sees("main", "My pack is saved")
    assert [card.name for card in find_deck("my-pack").cards] == [c.name for c in pack.cards[:2]]


def replaced(folder):
    shelving.rename(folder, "Brutes")
    shelve(name="beasts")


MOVES = {
    "renamed": (lambda folder: shelving.rename(folder, "Brutes"), "brutes", "Brutes"),
    "renamed in place": (lambda folder: shelving.rename(folder, "BEASTS!"), "beasts", "BEASTS!"),
    "its name given to another": (replaced, "brutes", "Brutes"),
    "removed": (shelving.remove, "beasts", "Beasts"),
    "deleted": (shutil.rmtree, "beasts", "Beasts"),
}


@pytest.mark.parametrize("move", MOVES)
def test_a_review_follows_its_deck_and_never_a_copy(beasts, move):
    change, name, title = MOVES[move]
    (copying := Draft(beasts)).set_title("Copy")
    copy = copying.save(beasts.with_name("a-copy"))
    (draft := Draft(beasts)).set_name(draft.review().cards[0].key, "Mine")
    change(beasts)
    draft.save(beasts)
    deck = find_deck(name)
    assert (deck.title, deck.code, deck.cards[0].name) == (title, copy.code, "Mine")
    assert all((find_folder(name) / card.picture).is_file() for card in deck.cards)
    assert find_deck("a-copy").cards == copy.cards and not removed_folders()


def test_the_page_keeps_up_with_a_deck_that_is_renamed_and_removed(beasts, screen, visit):
    phone = reviewing(screen, visit, "categories")
    phone.tap("Speed: Highest wins", "Finish")
    expect(phone.page.get_by_label("Name of the pack")).to_have_value("Beasts")
    assert main(["deck", "rename", "beasts", "Brutes"]) == 0
    assert screen.send("lesson/begin", deck="brutes").json["lesson"]["deck"] == "brutes"
    screen.send("deck/remove", deck="brutes")
    assert screen.request("/api/lesson").json["lesson"]["deckIsRemoved"]
    phone.tap("Save")  # on a page that still shows the old name
    phone.sees("main", "Brutes is saved")
    assert find_deck("brutes").category("Speed").wins == "low" and "beasts" not in deck_folders()


def test_a_draft_that_release_0_2_0_left_is_corrected_and_saved(home, tmp_path):
    """It added a photo to that release's deck, renamed the new card and corrected a figure."""
    shutil.copytree(TESTS / "release/0.2.0/home/decks/beasts", home / "decks/beasts")
    stored = (TESTS / "packs/draft-0.2.0/lesson.pickle.gz").read_bytes()
    (tmp_path / "lesson.pickle").write_bytes(gzip.decompress(stored))
    lesson = Lesson.opened(tmp_path)
    (photo,) = lesson.state().photos
    lesson.forget(photo)
    lesson.put_back(photo)
    lesson.correct("set_name", [lesson.state().review.cards[1].key, "Mine"], {}, "first")
    lesson.save(None)
    first, second, *_, last = find_deck("beasts").cards
    assert (first.values["Speed"], second.name, last.name) == (7, "Mine", "Newcomer")
