"""Who lends what, and what the referee says of it."""

import queue
import time

import pytest

from companion.demo.video import fanned, held, laid
from companion.host.devices import Devices
from companion.host.sources import OwnCamera, Sources
from companion.lending import book, loans
from tests.lending.conftest import listened_to
from tests.lending.phones import Phone, has_said, scene, until
from tests.screen.helpers import running
from tests.sight.test_play_by_camera import code_picture


@pytest.fixture(autouse=True)
def prompt_news(monkeypatch):
    monkeypatch.setattr(book, "_TOGETHER_SECONDS", 0.1)
    monkeypatch.setattr(book, "_RELOAD_SECONDS", 0.1)


def sees_through(screen, phone):
    """For so long that a card which comes next is not taken to be lying about."""
    assert phone.show(scene()).status == 200
    until(lambda: screen.host.rig.status.view, phone.show)
    since = time.monotonic()
    until(lambda: time.monotonic() > since + 0.4, phone.show)


def shown(screen):
    return screen.on_host(lambda: screen.host.table.game.view().shown)


class Webcam:
    name, fault = "a webcam", ""

    def __init__(self, opened):
        self.alive, self._closed = True, queue.Queue()
        opened.append(self)

    def read(self):
        try:
            return self._closed.get(timeout=0.05)
        except queue.Empty:
            return scene()[:90, :160]

    def close(self):
        self.alive = False
        self._closed.put(None)


def test_its_own_camera_rests_stands_in_for_a_lost_phone_and_rests_again(monkeypatch):
    opened = []
    own = OwnCamera(lambda: Webcam(opened), Webcam(opened))
    monkeypatch.setattr("companion.host.host.open_sources", lambda _: Sources(own))

    def width():
        return view[0].shape[1] if (view := screen.host.rig.status.view) else None

    with running(Devices()) as screen:
        phone = Phone(listened_to(screen), "camera")
        phone.show(scene())
        until(lambda: width() == 1280 and not opened[0].alive and screen.said, phone.show)
        with monkeypatch.context() as briefly:
            briefly.setattr(loans, "LOST_AFTER_SECONDS", 0.2)
            until(lambda: width() == 160 and len(screen.said) == 2)
            assert screen.messages()["state"]["loans"][0]["state"] == "away"
            phone.show()
        until(lambda: width() == 1280 and len(screen.said) == 3, phone.show)
    assert screen.said == [
        "I am using Asha's phone as my camera.",
        "I have lost Asha's phone. I am using my own camera.",
        "I am using Asha's phone as my camera.",
    ]


def test_a_browser_on_this_machine_can_have_the_camera_before_it_sends_anything(screen):
    Phone(screen, "camera")
    assert not screen.on_host(lambda: screen.host.rig.works("camera"))
    Phone(screen, "camera", shared=True)
    until(lambda: screen.host.rig.works("camera"))


def test_the_later_of_two_phones_wins_and_a_reload_does_not_take_it_back(screen):
    first = Phone(screen, "camera")
    reloaded = Phone(screen, "camera", again=first.token)
    sees_through(screen, reloaded)
    second = Phone(screen, "camera", "Ben's phone")
    for reply in (reloaded.show(), Phone(screen, "camera", again=reloaded.token).offer):
        assert reply.status == 410 and "Ben's phone" in reply.json["fault"]
    assert Phone(screen, "camera", again="from before a restart").offer.status == 410
    assert second.show(scene()).status == 200
    listing = screen.messages()["state"]["loans"]
    assert [each["name"] for each in listing] == ["Ben's phone"] and second.token not in str(
        listing
    )


def test_a_loan_that_is_stopped_stays_stopped(screen):
    sees_through(screen, phone := Phone(screen, "camera"))
    until(has_said(screen, "as my camera"), phone.show)
    for _ in range(2):
        assert screen.send("loans/stop", id=phone.id).status == 200
    assert phone.show().status == Phone(screen, "camera", again=phone.token).offer.status == 410
    until(has_said(screen, "no longer using the camera of Asha's phone. I have no camera now."))
    assert screen.request("/api/preview").status == 204 and not screen.host.rig.status.missing


def test_an_upload_still_on_its_way_does_not_bring_back_a_page_that_has_left(screen):
    sees_through(screen, phone := Phone(screen, "camera"))
    phone.post("leave")
    assert phone.show().status == 404
    until(lambda: not screen.host.rig.works("camera"))
    sees_through(screen, Phone(screen, "camera", again=phone.token))


def test_seats_are_learnt_and_are_forgotten_when_the_phone_is_moved(screen, pictures):
    def lay(*cards):
        return scene(*(laid(pictures[card], -1, 9, seat, 2) for seat, card in cards))

    def seats():
        return screen.on_host(lambda: dict(screen.host.rig.watcher._spotter.seats))

    screen.start("classic", "Asha,Ben", "snakes")
    sees_through(screen, phone := Phone(screen, "camera"))
    until(has_said(screen, "as my camera"), phone.show)
    screen.type("length")
    phone.show(lay((0, "King Cobra")))
    until(lambda: shown(screen), phone.show)
    phone.show(lay((0, "King Cobra"), (1, "Common Sand Boa")))
    until(seats, phone.show)
    phone.show(moved=1)
    until(lambda: not seats(), phone.show)


def test_a_frozen_picture_is_mentioned_and_no_card_counts_twice(screen, pictures):
    screen.start("classic", "Asha,Ben", "snakes")
    sees_through(screen, phone := Phone(screen, "camera"))
    screen.type("length")
    phone.show(scene(held(pictures["King Cobra"], -1, 9)))
    until(lambda: shown(screen), phone.show)
    phone.show(at=0)  # the next then comes six seconds after this one
    until(lambda: not screen.host.rig.camera.borrowed._newest)
    until(has_said(screen, "The picture froze for a moment."), phone.show)
    assert len(shown(screen)) == 1 and not has_said(screen, "already")()


@pytest.mark.slow
def test_all_show_their_hands_at_once_and_no_page_is_sent_a_picture(screen, snakes, pictures):
    players = ("Asha", "Ben", "Cara", "Dev")
    screen.start("hissteria", ",".join(players), "snakes")
    sees_through(screen, table := Phone(screen, "camera"))
    names = [card.name for card in snakes.cards]
    hands = {player: names[seat::4] for seat, player in enumerate(players)}
    phones = {player: Phone(screen, "hand", player=player) for player in reversed(players)}

    def seen(player):
        return screen.on_host(lambda: screen.host.table.game.view(player).hand)

    def keep_still():
        for phone in (table, *phones.values()):
            phone.show()

    for start, end in ((0, 5), (5, 9)):
        for player, phone in phones.items():
            phone.show(scene(*fanned([pictures[c] for c in hands[player][start:end]], -1, 9)))
        until(lambda end=end: all(len(seen(player)) == end for player in players), keep_still)
        assert screen.request("/api/preview").status == 204
        assert table.show().json["outlines"] == [] and not screen.host.rig.status.view[1]
    assert all(set(seen(player)) == set(hands[player]) for player in players)
    assert phones["Asha"].show().status == Phone(screen, "hand", player="Asha").offer.status == 410
    assert not any(name in str((screen.said, screen.messages()["state"])) for name in names)


@pytest.mark.slow
def test_the_tables_camera_leaves_alone_a_hand_that_its_phone_has_just_shown(
    screen, snakes, pictures
):
    screen.start("hissteria", "Asha,Ben,Cara,Dev", "snakes")
    cards = [pictures[card.name] for card in snakes.cards[:10]]
    own = Phone(screen, "hand", player="Asha", page="Asha's")
    for count, some in ((5, cards[:5]), (8, cards[5:8])):
        own.show(scene(*fanned(some, -1, 9)))
        until(lambda count=count: own.show().json["seen"] == count)
    assert Phone(screen, "hand", player="Asha", page="Dev's").offer.status == 410
    own.show(scene(*fanned(cards[5:9], -1, 9)))
    until(lambda: own.show().status == 410)
    said = len(screen.said)
    sees_through(screen, table := Phone(screen, "camera"))
    for picture in (scene(*fanned(cards[5:9], -1, 9)), scene(), scene(held(cards[9], -1, 9))):
        table.show(picture)
        since = time.monotonic()
        until(lambda since=since: time.monotonic() > since + 1.5, table.show)
    hand = until(
        lambda: screen.on_host(lambda: screen.host.table.game.view("Ben").hand), table.show
    )
    assert hand == (snakes.cards[9].name,)
    about_cards = [each for each in screen.said[said:] if each and "card" in each]
    assert all(each.startswith("Ben, show me") for each in about_cards)


def test_a_hands_camera_outlines_only_the_cards_that_were_taken(screen, snakes, pictures):
    screen.start("hissteria", "Asha,Ben,Cara,Dev", "snakes")
    ours, foreign = pictures[snakes.cards[0].name], code_picture("TC1:FOOT:3")
    phone = Phone(screen, "hand", player="Asha")
    phone.show(scene(held(foreign, -1, 9)))
    until(has_said(screen, "another deck"), phone.show)
    assert phone.show().json["outlines"] == []
    phone.show(scene(held(ours, -1, 9)))
    until(lambda: phone.show().json["seen"] == 1)
    assert len(phone.show().json["outlines"]) == 1


def test_only_the_reader_may_show_a_secret_card_and_only_in_that_game(screen):
    assert Phone(screen, "hand", player="Asha").offer.status == 410
    screen.start("guess", "Asha,Ben", "snakes")
    reader = screen.on_host(lambda: screen.host.table.game.view().turn)
    (other,) = {"Asha", "Ben"} - {reader}
    assert Phone(screen, "hand", player=other).offer.status == 410
    phone = Phone(screen, "hand", player=reader)
    assert phone.show(scene()).status == 200
    screen.send("leave", game=screen.game()["id"])
    until(lambda: phone.show().status == 410)
    assert screen.request("/api/preview").status == 204
