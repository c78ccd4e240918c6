"""Chromium, and a person using the page in it."""

from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from scripts.benchmarks.phone_game import CHROMIUM, OFF_THE_NETWORK
from tests.screen.helpers import PATIENCE

PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
TELEVISION = {"viewport": {"width": 1280, "height": 720}}
_ALL_TEXT = """() =>
[...document.querySelectorAll("title, body *:not(noscript)")].flatMap((each) => [
  ...[...each.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
  ...["aria-label", "title", "placeholder", "alt"].map((name) => each.getAttribute(name)),
  ...["::before", "::after"].map((part) => getComputedStyle(each, part).content.match(/".*"/)),
]).filter(Boolean).join("\\n")"""


def all_text(page):
    """All that could be seen or read out, whether or not it is in view."""
    return page.evaluate(_ALL_TEXT)


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFF_THE_NETWORK)


class Visitor:
    """Fails on any script error or breach of the page's policy, and notes every request."""

    def __init__(self, browser, url, device):
        self.context = browser.new_context(reduced_motion="reduce", **device)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.page = self.context.new_page()
        self.faults, self.requested = [], []
        self._touch = device.get("has_touch")
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("console", self._logged)
        self.page.on("request", lambda request: self.requested.append(request.url))
        self.page.goto(url)

    def _logged(self, message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    def button(self, name):
        return self._in_front().get_by_role("button", name=name, exact=True).first

    def tap(self, *names):
        for name in names:
            self.touch(self.button(name))

    def pick(self, card):
        self.tap(card, f"Confirm {card}")

    def touch(self, target):
        expect(self.page.locator(".settling")).to_have_count(0)  # or it would be a double tap
        (target.tap if self._touch else target.click)()

    def choose(self, *names):
        for name in names:
            self.page.get_by_role("radio", name=name).or_(
                self.page.get_by_role("checkbox", name=name)
            ).first.check()

    def set_up(self, game, deck, players, *options):
        self.choose(game, deck, *options)
        for seat, name in enumerate(players, 1):
            if seat > self.page.locator(".players li").count():
                self.tap("Add a player")
            self.page.get_by_label(f"Name of player {seat}").fill(name)

    def start(self):
        self.tap("Let’s play", "Start")
        expect(self.button("Undo")).to_be_visible()

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def fits_its_width(self):
        return (
            self.page.evaluate("document.documentElement.scrollWidth")
            <= self.page.viewport_size["width"]
        )

    def _in_front(self):
        """A sheet hides the page behind it, and it may have yet to open or close."""
        return self.page.locator("dialog[open], body:not(:has(dialog[open]))")
