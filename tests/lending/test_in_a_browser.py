"""The page's side of lending, in real Chromium with a file as its camera."""

import json

import cv2
import pytest
from playwright.sync_api import expect, sync_playwright

from companion.demo.video import fanned
from scripts.benchmarks.phone_game import CHROMIUM, launch
from tests.lending.conftest import listened_to
from tests.lending.phones import Phone, has_said, scene, until
from tests.screen.browsing import PHONE, Visitor
from tests.screen.helpers import PATIENCE, running
from tests.screen.legibility import SIZES, faults_at_every_size

HAND = ("King Cobra", "Common Sand Boa", "Common Trinket Snake")
ALLOWED = PHONE | {
    "permissions": ["camera", "microphone", "screen-wake-lock"],
    "ignore_https_errors": True,
}
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
CAPTURING = "[...document.querySelectorAll('video')].some((v) => v.srcObject?.active)"


@pytest.fixture(scope="module")
def browser(pictures, tmp_path_factory):
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    video = tmp_path_factory.mktemp("camera") / "hand.mjpeg"
    picture = scene(*fanned([pictures[name] for name in HAND], -1, 9))
    video.write_bytes(cv2.imencode(".jpg", picture)[1].tobytes() * 3)
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield launch(playwright, video)


@pytest.fixture
def visit(browser):
    visitors = []

    def visitor(url, device=ALLOWED):
        visitors.append(Visitor(browser, url, device))
        return visitors[-1]

    yield visitor
    for each in visitors:
        each.context.close()
    assert not [fault for each in visitors for fault in each.faults]


def assert_reads_well(visitor, name):
    assert not (faults := faults_at_every_size(visitor.page, name, SIZES[:3])), "\n".join(faults)


def lent(screen):
    return {(it["sense"], it["state"]) for it in screen.messages()["state"]["loans"]}


def test_localhost_lends_all_three_and_keeps_them_through_a_reload_and_a_lock(screen, visit):
    phone, senses = visit(screen.url), ("camera", "microphone", "speaker")
    working = {(sense, "working") for sense in senses}
    phone.tap("Use this device")
    phone.choose("Camera", "Microphone", "Speaker")
    phone.sees(".aiming", "3 cards in view.")
    assert phone.page.locator(".aiming path").get_attribute("d").count("z") == 3
    phone.page.wait_for_function("() => document.querySelector('meter').value > 0")
    until(lambda: lent(screen) == working)
    assert_reads_well(phone, "aiming")
    expect(phone.page.get_by_text("will not keep the screen awake")).to_be_hidden()
    phone.tap("Front camera")
    expect(phone.button("Back camera")).to_be_visible()
    phone.sees(".aiming", "3 cards in view.")

    before = screen.messages()["state"]["loans"]
    phone.page.reload()
    until(lambda: not any(it in before for it in screen.messages()["state"]["loans"]))
    until(lambda: lent(screen) == working)
    phone.sees("#loans", "this device")

    screen.said.clear()  # a slow reload is reported in the same words
    phone.page.evaluate(HIDE, True)
    until(has_said(screen, "I have lost the browser. I have no camera, microphone or speaker"))
    assert not phone.page.evaluate(CAPTURING) and not any(screen.host.rig.status.working.values())
    phone.page.evaluate(HIDE, False)
    until(lambda: all(screen.host.rig.status.working.values()))


def test_a_still_picture_is_not_sent_again(screen, visit):
    phone, sizes = visit(screen.url), []
    phone.page.on(
        "request", lambda it: "/picture" in it.url and sizes.append("tiles=&" not in it.url)
    )
    phone.tap("Use this device")
    phone.choose("Camera")
    until(lambda: len(sizes) >= 10, lambda: phone.page.wait_for_timeout(50))
    assert sizes[0] and sum(sizes) <= 2  # the second is in case the focus has changed


def test_another_page_stops_it_or_takes_over_and_this_one_lets_go(screen, visit):
    phone, host = visit(screen.url), visit(screen.url, PHONE)
    phone.tap("Use this device")
    phone.page.get_by_label("What the referee calls it").fill("<b>Wolfeschlegelstei")
    phone.choose("Camera", "Speaker")
    until(lambda: len(lent(screen)) == 2)
    host.sees("#loans", "<b>Wolfeschlegelstei")
    host.touch(host.page.locator("#loans button"))
    assert_reads_well(host, "others' loans")
    host.tap("Stop: Camera")
    phone.sees(".offers", "The camera was stopped from another page.")
    assert not phone.page.evaluate(CAPTURING)
    Phone(screen, "speaker", "Ben's phone")
    phone.sees(".offers", "Another page has taken over the speaker: Ben's phone.")
    assert_reads_well(phone, "stopped")
    phone.page.reload()
    phone.tap("Use this device")
    expect(phone.page.locator(".offers input:checked")).to_have_count(0)


def test_refused_permission_is_explained(screen, visit):
    phone = visit(screen.url, PHONE | {"permissions": []})
    expect(phone.page.locator(".lend-me")).to_be_in_viewport()
    phone.tap("Use this device")
    phone.page.get_by_role("checkbox", name="Microphone").click()
    phone.sees(".offers", "The browser was not allowed to use the microphone.")
    expect(phone.page.locator(".offers input:checked")).to_have_count(0)
    assert_reads_well(phone, "refused")
    assert not lent(screen)


def test_a_plain_page_explains_the_warning_and_leads_to_the_secure_one(visit):
    with running(lan=True) as screen:
        phone = visit("about:blank")
        # Chromium trusts every loopback address, as it would not a real one.
        phone.page.add_init_script(
            "Object.defineProperty(window, 'isSecureContext', {value: location.protocol > 'http:'})"
        )
        phone.page.goto(listened_to(screen).url)
        phone.tap("Use this device")
        phone.sees(".warning-ahead", "Show Details")
        assert_reads_well(phone, "warning ahead")
        phone.touch(phone.page.get_by_role("link", name="Go to the secure page"))
        phone.choose("Camera")
        assert phone.page.url == f"https://127.0.0.1:{screen.secure_port}/"
        until(has_said(screen, "I am using the browser as my camera."))


def test_secret_cards_are_shown_to_ones_own_phone_and_reach_no_other_page(screen, visit):
    screen.start("hissteria", "Asha,Ben,Cara,Dev", "snakes")
    phone = visit(screen.url)
    phone.tap("Cara's hand")
    assert_reads_well(phone, "picking a hand")
    phone.tap("Show them to this camera")
    phone.sees(".lending", "3 of ")
    assert_reads_well(phone, "showing a hand")
    assert set(screen.on_host(lambda: screen.host.table.game.view("Cara").hand)) == set(HAND)
    assert screen.request("/api/preview").status == 204 and screen.host.rig.status.view is None
    assert not any(card in json.dumps(screen.messages()["state"]) for card in HAND)
    phone.tap("Close")
    until(lambda: not lent(screen))
    assert not phone.page.evaluate(CAPTURING)


def test_the_sheet_closes_when_the_secret_card_of_guess_has_been_seen(screen, visit):
    screen.start("guess", "Asha,Ben", "snakes")
    phone = visit(screen.url)
    phone.touch(phone.page.get_by_role("button", name="secret card"))
    phone.tap("Show it to this camera")
    until(lambda: screen.game()["stage"]["clues"][0]["text"])
    expect(phone.page.locator("dialog[open]")).to_have_count(0)
    phone.page.wait_for_function(f"() => !{CAPTURING}")


def test_the_table_reads_well_with_three_lenders(screen, visit):
    screen.start("classic", "Asha,Ben,Cara", "snakes")
    page = visit(screen.url)
    Phone(screen, "camera", "W" * 20).post("leave")
    Phone(screen, "microphone")
    Phone(screen, "speaker", "the iPad")
    page.sees("#loans", "the iPad")
    assert_reads_well(page, "table with lenders")
