"""Mending a photo's outlines by finger, mouse and keyboard."""

import pytest
from playwright.sync_api import expect

from companion.base.errors import BadInput
from companion.demo.photos import table_photo
from companion.learning.draft import Draft
from companion.learning.outlines import check_outline
from tests.packs.test_losing_nothing import CORRECTIONS
from tests.packs.test_on_the_page import once_read, reads_well
from tests.screen.helpers import running

_ON_SCREEN = """([x, y]) => {
  const svg = document.querySelector(".drawing .outlined");
  const { width, height } = svg.viewBox.baseVal;
  const point = new DOMPoint(x * width, y * height).matrixTransform(svg.getScreenCTM());
  return { x: point.x, y: point.y };
}"""


@pytest.fixture(scope="module")
def three(pack):
    return table_photo([card.picture for card in pack.cards[:3]], size=(2000, 1200)).jpeg()


def on_screen(page, point):
    expect(page.locator(".settling")).to_have_count(0)
    return page.evaluate(_ON_SCREEN, point)


def between(one, other):
    return tuple((a + b) / 2 for a, b in zip(one, other, strict=True))


def drag_by_finger(page, start, end):
    """Checks the magnifier on the way."""
    finger = page.context.new_cdp_session(page)
    for kind, point in (("Start", start), ("Move", between(start, end)), ("Move", end)):
        at = on_screen(page, point)
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [at]})
    expect(page.locator(".magnifier")).to_be_in_viewport(ratio=0.99)
    lens = page.locator(".magnifier").bounding_box()
    assert lens["y"] + lens["height"] < at["y"]
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.slow
def test_outlines_are_mended_and_outlast_the_connection_and_a_restart(home, visit, three, pack):
    with running() as screen:
        lesson = screen.send("lesson/begin").json["lesson"]["id"]
        screen.request(f"/api/lesson/photo?lesson={lesson}", three, "PUT")
        before = once_read(screen)
        first, second, third = (each["corners"] for each in before["photos"][0]["outlines"])
        for card, name in zip(before["cards"], ("Mine", "Yours"), strict=False):
            screen.send("lesson/correct", lesson=lesson, do="set_name", card=card["key"], name=name)
        page = (phone := visit(screen, url=f"{screen.url}#learn")).page
        phone.tap("Change the outlines: Photo 1")

        page.route(CORRECTIONS, lambda route: route.abort())
        moved = first[0][0] - 0.015, first[0][1] - 0.025
        drag_by_finger(page, first[0], (0.3, 0.1))
        phone.tap("Undo")
        drag_by_finger(page, first[0], moved)
        reads_well(phone, "an outline")
        page.reload()  # with the outline still chosen
        expect(page.locator(".drawing .unsent")).to_have_count(1)
        page.mouse.dblclick(**on_screen(page, between(second[0], second[2])))
        phone.tap("Remove outline")
        page.get_by_role("button", name="Outline 2").press("Enter")
        page.keyboard.press("Tab")
        page.keyboard.press("ArrowLeft")
        phone.tap("Read the card")
        phone.sees(".step-foot", "3 corrections not sent yet")
    page.unroute(CORRECTIONS)
    with running(port=screen.port) as screen:
        expect(page.locator(".drawing .unsent")).to_have_count(0, timeout=240_000)
        one, other = once_read(screen)["photos"][0]["outlines"]
        assert one["name"] == "Mine" and one["corners"][1:] == first[1:]
        assert one["corners"][0] == pytest.approx(moved, abs=0.004)
        assert other["corners"][0] == pytest.approx([third[0][0] - 0.002, third[0][1]])

        page.mouse.dblclick(**on_screen(page, between(second[0], second[2])))
        expect(page.locator("h1")).to_contain_text("3 cards", timeout=240_000)
        after = once_read(screen)
        assert len(after["photos"][0]["outlines"]) == 3
        assert {card["name"] for card in after["cards"]} == {"Mine", "Yours", pack.cards[2].name}


@pytest.mark.slow
def test_half_a_card_is_drawn_out_but_no_correction_moves_to_another_card(three, pack):
    photo = (draft := Draft()).add(three)
    first, second, _ = photo.outlines
    speed = draft.review().categories[0].key
    draft.set_figure(photo.keys[0], speed, 7)

    def speeds():
        return {card.name: card.figures[speed].value for card in draft.review().cards}

    printed = {card.name: card.values["Speed"] for card in pack.cards[:3]}
    half = *first[:2], between(first[1], first[2]), between(first[0], first[3])
    photo = draft.set_outline(photo, three, first, half)
    photo = draft.set_outline(photo, three, half, first[::-1])
    assert speeds() == printed | {pack.cards[0].name: 7}

    photo = draft.set_outline(photo, three, second, None)
    photo = draft.set_outline(photo, three, first, second)
    assert speeds() == {card.name: printed[card.name] for card in pack.cards[1:3]}
    draft.forget(photo)
    with pytest.raises(BadInput, match="Put it back"):
        draft.set_outline(photo, three, None, first)


@pytest.mark.parametrize(
    "corners",
    [
        [(0, 0), (1, 1), (1, 0), (0, 1)],
        [(0, 0), (1, 0), (1, 0.001), (0, 0.001)],
        [(0.5, 0.5)] * 4,
        [(0, 0), (2, 0), (2, 1), (0, 1)],
        [(0, 0), (1, 0), (1, 1)],
    ],
)
def test_an_outline_that_no_card_could_have_is_refused(corners):
    with pytest.raises(BadInput, match="corner"):
        check_outline(corners, (4000, 3000))
