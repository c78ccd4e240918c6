"""Louder and quieter, on the page."""

from playwright.sync_api import expect

from companion.host.devices import Devices
from companion.storage.settings import load_settings
from tests.helpers import eventually
from tests.screen.helpers import running


def test_the_menu_stays_open_for_another_step(visit, tmp_path):
    with running(Devices(speaker=str(tmp_path / "out.wav"), voice="espeak")) as screen:
        screen.start(deck="snakes")
        visitor = visit(screen)
        visitor.tap("More")
        for label, percent in (("Quieter", "70"), ("Quieter", "50"), ("Louder", "70")):
            visitor.tap(label)
            eventually(lambda percent=percent: load_settings().values["volume"] == percent)
            expect(visitor.page.locator("#captions")).to_contain_text("Like this.")
