"""A second browser joins by --lan, on another address of this machine, and the server restarts."""

import socket

import pytest
from playwright.sync_api import expect

from tests.screen.browsing import TELEVISION
from tests.screen.helpers import running

LAN = "127.0.0.2"  # it stands for this machine's address on the Wi-Fi


@pytest.fixture(autouse=True)
def _lan(monkeypatch):
    try:
        socket.create_server((LAN, 0)).close()
    except OSError:
        pytest.skip(f"this system has no loopback address {LAN}")
    for module in ("cli.screen", "screen.routes.devices"):
        monkeypatch.setattr(f"companion.{module}.lan_address", lambda: LAN)


def join_code(visitor):
    visitor.tap("More", "Add a phone")
    code = visitor.page.locator("dialog code").text_content()
    visitor.tap("Close")
    return code


def test_a_phone_joins_plays_and_catches_up_after_each_restart(pets, visit):
    with running(lan=True, secret="kept") as screen:
        television = visit(screen, TELEVISION)
        television.set_up("Classic", "Pets", ["Asha", "Ben"])
        television.start()
        code = join_code(television)
        assert code.startswith(f"http://{LAN}:{screen.port}/")
        phone = visit(screen, url=f"http://{LAN}:{screen.port}/")
        phone.sees("body", "scan the QR code")
        phone.page.goto(code)
        phone.tap("Size")
        television.sees(".prompt", "Asha, your card")
        screen.type("show Owl|show Cod")
        phone.sees(".stage h2", "Asha wins")
    for each in (television, phone):
        each.sees("#offline", "cannot be reached")

    with running(lan=True, secret="kept", port=screen.port):  # as the appliance keeps its secret
        phone.tap("Resume")
        for each in (television, phone):
            each.sees(".seat .score", ["5 cards", "3 cards"])
            expect(each.page.locator("#offline")).to_be_hidden()

    with running(lan=True, port=screen.port) as screen:  # as `companion screen` makes a new one
        phone.sees("#offline", "scan the QR code")
        television.page.goto(screen.url)
        television.tap("Resume")
        phone.page.goto(join_code(television))
        phone.tap("Undo")
        television.sees(".seat .score", ["4 cards", "4 cards"])
