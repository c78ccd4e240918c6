"""Learning and correcting a pack on a phone."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from companion.base.errors import CompanionError
from companion.decks.library import find_deck
from companion.learning.worker import Worker
from companion.screen.routes.learning import LARGEST_PHOTO
from tests.helpers import eventually
from tests.screen.helpers import running, shelve
from tests.screen.legibility import faults_at_every_size

PHONES = ((320, 568), (390, 720))
READING_SECONDS = 240  # on a loaded machine


def reads_well(phone, name):
    assert not faults_at_every_size(phone.page, name, PHONES)


def go_to(phone, step):
    phone.page.get_by_label("Step").select_option(step)


def retype(phone, label, text):
    (field := phone.page.get_by_label(label, exact=True)).fill(text)
    field.blur()


def once_read(screen):
    def lesson():
        return screen.request("/api/lesson").json["lesson"]

    eventually(lambda: not lesson()["reading"], READING_SECONDS, every=0.3)
    return lesson()


def test_a_pack_is_learnt_checked_grouped_and_played(screen, visit, photo, pack):
    phone, (first, second, *_) = visit(screen), pack.cards
    page = phone.page
    phone.tap("Learn a pack")
    expect(page.get_by_label("Take a photo")).to_have_attribute("capture", "environment")
    page.get_by_label("Choose photos").set_input_files([photo, __file__, photo])
    expect(page.locator(".photos li")).to_have_count(2)
    once_read(screen)
    page.reload()
    phone.sees(".photos", "is not a picture")
    phone.sees(".photos", "5 cards, 1 set aside")
    expect(page.locator(".outlined polygon")).to_have_count(6)
    reads_well(phone, "photos")

    page.set_viewport_size({"width": 320, "height": 480})
    phone.tap("Check the cards", "Next")  # which first scrolls to what has not been seen
    expect(page.get_by_label("Label of category 5")).to_be_in_viewport()
    phone.tap("Next", "Back")
    expect(page.get_by_label("Label of category 1")).to_be_in_viewport()
    page.set_viewport_size({"width": 390, "height": 720})
    retype(phone, "Label of category 4", "Speed")
    phone.sees(".step-foot", "in use already")
    retype(phone, "Label of category 4", "<i>Wit</i>")
    phone.tap("Length: Highest wins")
    expect(phone.button("Length: Lowest wins")).to_be_visible()
    reads_well(phone, "categories")
    phone.tap("Next")
    expect(page.locator(".cell .crop")).to_have_count(5)
    reads_well(phone, "figures")
    phone.touch(page.get_by_role("button", name=first.name))
    page.keyboard.type("quick\n")
    phone.sees("#sheet", "not a figure for Speed")
    reads_well(phone, "one card")
    retype(phone, "Speed (km/h)", "7")
    phone.tap("Done")
    page.reload()
    phone.sees(".cell.corrected", "7")

    phone.tap("Next", "These all match")
    expect(page.locator(".cell.corrected")).to_have_count(5)

    go_to(phone, "sets")
    retype(phone, "Name of the set", "Swift")
    for count, card in enumerate((first, second), 1):
        phone.touch(page.get_by_role("button", name=card.name))
        expect(page.locator(".cell[aria-pressed=true]")).to_have_count(count)
    retype(phone, "Points", "25")
    reads_well(phone, "sets")
    phone.tap("Next")
    page.get_by_label("Name of the pack").fill("../Pets")
    phone.sees(".step", "does not suit Hissteria, as it lacks a set for 3 cards")
    phone.sees(".step", "Lowest wins: Length")
    reads_well(phone, "saving")
    phone.tap("Save")
    phone.sees(".step-foot", "already a deck called")
    page.get_by_label("Name of the pack").fill("../Brutes")
    phone.tap("Save")
    phone.tap("Play with it")

    deck = find_deck("brutes")
    assert deck.card(first.name).values["Speed"] == 7
    assert deck.card(second.name).values["<i>Wit</i>"] == second.values["Cunning"]
    assert deck.category("Length").wins == "low"
    assert (deck.sets[0].points, set(deck.cards_of("Swift"))) == (25, {first.name, second.name})
    assert "Speed" not in deck.card(first.name).unchecked and "Speed" in deck.cards[2].unchecked
    assert not any("Weight" in card.unchecked for card in deck.cards)
    phone.sees("#sheet", "Hissteria needs a set for 3 cards")
    for seat, name in enumerate(("Asha", "Ben"), 1):
        page.get_by_label(f"Name of player {seat}").fill(name)
    reads_well(phone, "playing")
    phone.start()
    screen.type(f"speed|show {first.name}|show {second.name}")
    expect(page.locator(".card.real img").first).to_be_visible()
    phone.sees(".best .called", second.printed["Speed"])
    reads_well(phone, "real cards")
    phone.touch(page.locator(".best img"))
    expect(page.get_by_alt_text(f"The photo of {second.name}")).to_be_in_viewport(ratio=0.99)


def test_doubts_come_first_and_take_a_tap_each(half_read, screen, visit, pack):
    phone = visit(screen)
    phone.touch(phone.page.get_by_role("link", name="Decks"))
    phone.tap("Correct or add cards: Beasts", "Check the cards", "Next")
    phone.sees(".doubt", "1 of 2")
    speed, other_speed = (round(card.values["Speed"]) for card in pack.cards[:2])
    offered = [f"a{speed} km/h", f"b{speed + 900} km/h"]  # each after its key
    expect(phone.page.locator(".rivals .button")).to_have_text(offered)
    reads_well(phone, "a doubt")
    phone.tap("No value")
    phone.sees(".doubt", "2 of 2")
    phone.tap("Back")
    phone.sees(".doubt", "1 of 2")
    phone.page.keyboard.press("b")
    phone.sees(".doubt", "2 of 2")
    phone.tap("Back")
    expect(phone.page.get_by_label("What the card says")).to_have_value(f"{speed + 900} km/h")
    phone.page.keyboard.type("33\n")
    phone.sees(".doubt", "2 of 2")
    phone.tap(f"{other_speed} km/h")
    expect(phone.page.locator(".cell.corrected")).to_have_count(2)

    phone.touch(phone.page.get_by_role("link", name="Decks"))
    phone.tap("Learn a pack", "Finish that first", "Check the cards", "Finish", "Save")
    phone.sees("main", "Beasts is saved")
    one, other = (
        c for c in find_deck("beasts").cards if c.name in [p.name for p in pack.cards[:2]]
    )
    printed = {card.name: card.values["Speed"] for card in pack.cards}
    assert (one.values["Speed"], other.values["Speed"]) == (33, printed[other.name])


def test_photos_for_a_sheet_show_where_the_two_disagree(pack, photo, home, visit):
    rows = [f"{c.name},{c.values['Speed'] + (c is pack.cards[0])}" for c in pack.cards]
    shelve("\n".join(["Name,Speed (km/h)", *rows]), "typed")
    with running() as screen:
        lesson = screen.send("lesson/begin", deck="typed").json["lesson"]["id"]
        screen.request(f"/api/lesson/photo?lesson={lesson}", photo.read_bytes(), "PUT")
        assert (
            "still being read" in screen.send("lesson/save", lesson=lesson, title="T").json["fault"]
        )
        once_read(screen)
    with running() as screen:  # the work outlives the program
        once_read(screen)
        (phone := visit(screen)).page.goto(f"{screen.url}#learn/doubts")
        speed = pack.cards[0].values["Speed"]
        expect(phone.button(f"Keep the deck’s {speed + 1:g} km/h")).to_be_visible()
        phone.tap(f"{speed:g} km/h", "Finish", "Save")
        phone.sees("main", "is saved")
    deck = find_deck("typed")
    assert deck.by_picture and deck.card(pack.cards[0].name).values["Speed"] == speed
    assert not list((home / "learning").iterdir())


def test_another_phone_is_offered_the_last_bought_pack(screen, visit):
    screen.start(deck=None, categories=["Speed", "Price:low"], cards=24)
    screen.send("leave", game=screen.game()["id"])
    phone = visit(screen)
    headings = phone.page.get_by_label("What is on each card?")
    expect(headings).to_have_value("Speed, Price:low")
    phone.choose("pets")
    phone.tap("Last played: Speed and Price")
    expect(phone.page.get_by_label("Cards in the pack")).to_have_value("24")


def test_requests_that_cannot_be_met_are_refused(screen, home):
    assert "stays as it is" in screen.send("lesson/begin", deck="snakes").json["fault"]
    assert screen.send("lesson/begin", deck="../decks/pets").status == 400
    lesson = screen.send("lesson/begin").json["lesson"]["id"]
    upload = f"/api/lesson/photo?lesson={lesson}"
    assert screen.request(upload, b"", "PUT", Content_Length=LARGEST_PHOTO + 1).status == 413
    assert screen.request(upload, b"", "PUT").status == 400
    assert screen.request(upload, b"x", "PUT", Origin="http://localhost:1").status == 403
    assert screen.request(f"{upload}0", b"x", "PUT").status == 400
    assert screen.request("/api/lesson/begin", json.dumps({})).status == 415
    assert screen.send("lesson/correct", lesson=lesson, do="save", folder="x").status == 400
    for change in ({"now": [[0, 0]]}, {"now": [[0, 2]] * 4}, {"was": [["0", 0]] * 4}, {}):
        form = {"lesson": lesson, "do": "set_outline", "photo": "none", **change}
        assert screen.send("lesson/correct", **form).status == 400
    assert screen.send("lesson/card_at", lesson=lesson, photo="none", at=[0, 0]).status == 400
    assert screen.request("/api/lesson/pictures/draft.json").status == 404
    assert not list((home / "learning" / lesson).iterdir())


@pytest.mark.slow
def test_a_worker_that_rests_or_dies_keeps_what_it_had(beasts, tmp_path):
    (place := tmp_path / "lesson").mkdir()
    worker = Worker(place)
    worker.call("begin_from", beasts)
    worker.call("correct", "set_title", ["Brutes"], {})
    worker.close()  # with no time to put anything down
    shutil.rmtree(beasts)
    assert worker.call("state").review.title == "Brutes"
    worker._running[0].kill()
    with pytest.raises(CompanionError, match="Learning stopped"):
        worker.call("state")
    (place / "draft.json").write_bytes(b"damaged")
    with pytest.raises(CompanionError, match="Start again"):
        worker.call("state")
    worker.close()
