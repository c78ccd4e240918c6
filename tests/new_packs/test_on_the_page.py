"""A new pack on the page, with a phone's camera and its stills."""

import time

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from companion.decks.library import find_deck
from companion.demo.video import frames, held, laid
from tests.helpers import eventually
from tests.lending.phones import SIZE, Phone
from tests.screen.legibility import assert_reads_well

pytestmark = pytest.mark.slow


def test_from_the_first_page_to_a_verdict_a_name_and_the_review(screen, visit, scans, pack):
    phone = visit(screen)
    phone.tap("Deal a new pack")
    expect(phone.page.locator("dialog input").first).to_be_focused()
    phone.page.keyboard.type("Asha\nBen")
    phone.page.get_by_label("See and hear with this device").uncheck()
    assert_reads_well(phone.page)
    phone.start()
    phone.sees(".prompt", "Asha, show me your top card.")
    screen.host.type_line(f"Asha shows @{scans}/0.jpg")
    phone.tap("Speed")
    screen.host.type_line(f"Ben shows @{scans}/1.jpg")
    phone.sees(".stage", "wins on Speed")
    expect(phone.page.locator(".readings img")).to_have_count(2)
    eventually(lambda: phone.page.evaluate("[...document.images].every((e) => e.naturalWidth)"))
    phone.tap("Another category")
    phone.page.keyboard.type("Wingspan\n")
    phone.sees(".stage", "Wingspan")
    phone.tap("More", "End the game", "End the game")
    phone.sees(".kept-pack", "I know 2 of its 30 cards")
    phone.sees(".story", pack.cards[0].name)
    assert_reads_well(phone.page)
    (field := phone.page.get_by_label("What is the pack called?")).fill(find_deck("football").title)
    phone.tap("Keep this name")
    phone.sees(".kept-pack", "Choose another name")
    field.fill("Beasts")
    phone.tap("Look it over")
    expect(phone.page).to_have_url(f"{screen.url}#learn")
    assert [each.label for each in find_deck("beasts").categories] == list(pack.cards[0].values)


def test_a_card_that_is_caught_in_a_phones_video_keeps_its_colours(screen, pack, home):
    phone, card = Phone(screen, "camera"), held(pack.cards[0].picture, -1, 9)
    screen.start(deck=None, newPack=True, cards=30)
    empty, shown = (next(frames(each, 0.1, SIZE)) for each in ([], [card]))
    for _ in range(6):
        phone.show(empty)
        time.sleep(0.1)
    eventually(lambda: phone.show(shown) and screen.host.table.deck.cards, every=0.15)
    (picture,) = (cv2.imread(str(each)) for each in home.glob("packs-in-play/*/pictures/*"))
    assert np.ptp(picture, axis=2).mean() > 10


def test_the_page_follows_when_a_phone_sees_that_the_pack_was_kept(left, screen, visit, pack):
    page, phone = visit(screen), Phone(screen, "camera")
    screen.start(deck=None, newPack=True, cards=30)
    shots = [next(frames(each, 0.1, SIZE)) for each in ([], [held(pack.cards[1].picture, -1, 9)])]
    for _ in range(6):
        phone.show(shots[0])
        time.sleep(0.1)

    def is_down():
        phone.show(shots[1])
        return screen.on_host(lambda: screen.host.table.game.down)

    eventually(is_down, every=0.15)
    assert screen.host.table.deck.name == "pack-1"
    expect(page.button("Lifespan")).to_be_visible()


def test_a_card_too_small_to_read_in_the_video_is_read_from_a_still(screen, pack, monkeypatch):
    monkeypatch.setattr("companion.learning.in_play.learner._STILL_SECONDS", 60)
    phone, card = Phone(screen, "camera"), laid(pack.cards[0].picture, -1, 9, 0, 2)
    assert phone.post("still", b"unasked").status == 200
    screen.start(deck=None, newPack=True, cards=30)
    empty, shown = (next(frames(each, 0.1, SIZE)) for each in ([], [card]))
    for _ in range(6):
        phone.show(empty, stills=1)
        eventually(lambda: screen.host.rig.status.view)
        time.sleep(0.1)  # what is in view from the start is only lying about
    eventually(lambda: phone.show(shown, stills=1).json["still"], every=0.15)
    still = next(frames([card], 0.1, tuple(np.multiply(SIZE, 3).tolist())))
    phone.post("still", cv2.imencode(".jpg", still)[1].tobytes())
    eventually(lambda: phone.show(stills=1) and screen.host.table.deck.cards, every=0.15)
    (read,) = screen.host.table.deck.cards
    assert (read.name, read.values) == (pack.cards[0].name, pack.cards[0].values)
