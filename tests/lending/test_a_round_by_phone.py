"""The short version of `scripts/bench phone`: real Chromium, HTTPS, a poor link and an outage.

A busy machine cannot keep a recording's time, so the call is repeated until it is heard, and the
cards stay down until they are seen.
"""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

import cv2
import pytest
from playwright.sync_api import sync_playwright

from companion.demo.made_up_packs import made_up_pack
from companion.demo.video import frames, laid
from companion.demo.voices import spoken, write_track
from companion.games.setup import Setup
from companion.host.playback import Playback
from companion.lending import loans
from scripts.benchmarks import phone_game
from scripts.benchmarks.footage import as_learnt
from scripts.benchmarks.pack_views import deck_of, save_deck
from scripts.benchmarks.phone_link import Link
from tests.lending.conftest import listened_to
from tests.lending.phones import has_said, until
from tests.screen.browsing import PHONE, Visitor
from tests.screen.helpers import running

pytestmark = pytest.mark.skipif(not phone_game.CHROMIUM, reason="Chromium is not installed")
DEVICE = PHONE | {"permissions": ["camera", "microphone"], "ignore_https_errors": True}


def film(path, first, second):
    cards = [
        replace(laid(p, 2 + 2 * n, 99, n, 2), height=0.32) for n, p in enumerate((first, second))
    ]
    jpegs = [cv2.imencode(".jpg", each)[1].tobytes() for each in frames(cards, 4.6)]
    path.write_bytes(b"".join(each * 2 for each in jpegs + jpegs[-3:] * 100))


@pytest.mark.parametrize("known_by", ["codes", "pictures"])
@pytest.mark.usefixtures("with_whisper")
def test_a_round_is_heard_seen_and_spoken(known_by, snakes, pictures, home, tmp_path, monkeypatch):
    deck, poor = snakes, known_by == "codes"
    if known_by == "pictures":
        pack = made_up_pack(count=6)
        pictures = {card.name: card.picture for card in pack.cards}
        deck = save_deck(home / "decks" / "pack", deck_of(pack), as_learnt([*pictures.values()]))
    shortest, *_, longest = sorted(deck.cards, key=lambda card: card.values["Length"])
    film(video := tmp_path / "table.mjpeg", pictures[shortest.name], pictures[longest.name])
    write_track(sound := tmp_path / "calls.wav", [(1.6, spoken("I call length", "rms"))], 4)
    monkeypatch.setattr(loans, "LOST_AFTER_SECONDS", 60)  # a busy machine lengthens the outage
    sent, add = [], Playback.add
    monkeypatch.setattr(Playback, "add", lambda *it: (sent.append(it[2:]), add(*it)))

    with (
        running(lan=True, secret="s" * 16) as screen,
        closing(Link(screen.secure_port, 0.1, 5) if poor else Link(screen.secure_port)) as link,
        sync_playwright() as playwright,
    ):
        setup = Setup("classic", ("Asha", "Ben"), "Ben")
        listened_to(screen).on_host(lambda: screen.host.start(deck, setup))
        phone = Visitor(phone_game.launch(playwright, video, sound), "about:blank", DEVICE)
        phone.page.add_init_script(path=Path(phone_game.__file__).with_name("phone_probe.js"))
        phone.page.goto(f"https://127.0.0.1:{link.port}/?key={'s' * 16}#lend")
        phone.choose("Microphone")
        until(has_said(screen, "Length."))
        phone.choose("Speaker", "Camera")
        until(lambda: screen.on_host(lambda: screen.host.table.game.view().shown))
        link.cut(phone_game.OUTAGE_SECONDS * poor)
        until(has_said(screen, f"Ben wins, with {longest.name}"))
        due = until(lambda: [at for words, at in sent if words.startswith("Ben wins")])[0]
        phone.page.wait_for_function("(due) => probe.sounds.some(([at]) => at >= due)", arg=due)
        assert phone.faults == []
