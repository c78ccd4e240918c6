"""Replacing, renaming, removing and restoring decks, and carrying on or discarding games."""

import io
import json
from contextlib import closing
from urllib.parse import urlencode

import openpyxl
import pytest
from PIL import Image

from companion.base import paths
from companion.decks.library import deck_titles, find_deck, folder_with_payload
from companion.storage.journal import Journal
from tests.screen.helpers import PETS

WITH_AN_ANT = PETS.replace("Owl,Birds,8", "Owl,Birds,9") + "Ant,Fish,0,1900,red,a hill\n"
CARS = "Name,Speed,Price\nMini,90,5\nVan,70,8\nBus,50,30\n"


def upload(screen, data, method="POST", name="pets.csv", **choices):
    path = f"/api/sheet?{urlencode({'choices': json.dumps({'name': name, **choices})})}"
    return screen.request(path, data.encode() if isinstance(data, str) else data, method).json


def own_decks(screen):
    shelf = screen.request("/api/decks").json
    own = {deck["name"]: deck["title"] for deck in shelf["decks"] if deck["own"]}
    return own, [deck["name"] for deck in shelf["removed"]]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["pets (1).csv", "Copy of pets.csv", "something else.csv"])
def test_an_edited_sheet_shows_what_is_kept_and_what_will_change(screen, pets, name):
    upload(screen, PETS, "PUT", uses=["", "", "low", "", "unused", ""])
    report = upload(screen, WITH_AN_ANT, name=name)
    assert report["kept"] == ["Size: lowest wins", "Colour is left out"]
    assert report["over"]["changes"][:2] == [
        "New cards: Ant.",
        "Changed figures: Size of Owl from 8 to 9.",
    ]
    assert upload(screen, WITH_AN_ANT, name=name, afresh=True)["columns"][2]["use"] == "high"
    assert upload(screen, WITH_AN_ANT, "PUT", name, replace="pets")["saved"] == "pets"
    assert (find_deck("pets").code, len(find_deck("pets").cards)) == (pets.code, 9)


def test_the_page_is_told_when_starting_afresh_mends_a_fault(screen, pets, home):
    assert "afresh" not in upload(screen, b"%PDF-1.4")
    (kept := home / "decks" / "pets" / "corrections.json").write_text("[1]")
    report = upload(screen, PETS)
    assert report["afresh"] and report["fault"] == (
        f"{kept} is damaged. Start afresh to drop it. "
        "That is with the corrections saved with this deck. Start afresh to drop them."
    )
    assert "fault" not in upload(screen, PETS, afresh=True)


def test_a_name_typed_for_an_edition_is_kept_with_the_codes(screen, pets):
    assert upload(screen, PETS, "PUT", replace="pets", title="Beasts")["saved"] == "beasts"
    assert (find_deck("beasts").title, find_deck("beasts").code) == ("Beasts", pets.code)


def test_both_sheets_of_a_workbook_can_be_kept_and_each_finds_its_own_deck(screen):
    book = openpyxl.Workbook()
    for title, sheet in (("Old", CARS), ("New", CARS.replace("0,", "5,"))):
        page = book.create_sheet(title)
        for line in sheet.splitlines():
            page.append(line.split(","))
    book.save(saved := io.BytesIO())
    for sheet in ("Old", "New"):
        upload(screen, saved.getvalue(), "PUT", "cars.xlsx", sheet=sheet, replace="")
    old, new = find_deck("cars-old"), find_deck("cars-new")
    assert [each.card("Mini").values["Speed"] for each in (old, new)] == [90, 95]
    assert old.code != new.code
    for sheet in ("Old", "New"):
        over = upload(screen, saved.getvalue(), name="cars.xlsx", sheet=sheet)["over"]
        assert over["title"] == f"Cars {sheet}"


def test_another_deck_of_the_same_name_is_replaced_only_when_asked_and_can_come_back(screen, pets):
    assert upload(screen, CARS)["over"]["edition"] is False
    assert "has changed" in upload(screen, CARS, "PUT", replace="snakes")["fault"]
    upload(screen, CARS, "PUT", replace="pets")
    assert own_decks(screen) == ({"pets": "Pets"}, ["pets"])
    assert find_deck("pets").code != pets.code
    screen.send("deck/restore", deck="pets")
    assert own_decks(screen) == ({"pets": "Pets", "pets-2": "Pets 2"}, [])
    assert find_deck("pets-2").code == pets.code


def test_a_removed_decks_sheet_can_bring_it_back_with_its_codes(screen, pets):
    screen.send("deck/remove", deck="pets")
    assert upload(screen, WITH_AN_ANT)["over"]["removed"]
    upload(screen, WITH_AN_ANT, "PUT", replace="pets")
    assert (own_decks(screen), find_deck("pets").code) == (({"pets": "Pets"}, []), pets.code)


def test_going_back_an_edition_can_be_taken_back_and_no_printed_id_is_used_again(screen, pets):
    upload(screen, WITH_AN_ANT, "PUT", uses=["", "", "low", "", "", ""])
    ant = find_deck("pets").card("Ant")
    screen.send("deck/rename", deck="pets", title="Beasts")
    (edition,) = screen.request("/api/deck/editions?deck=beasts").json["editions"]
    assert edition["changes"][0] == "Cards taken out: Ant."
    screen.send("deck/revert", deck="beasts", edition=1)
    back = find_deck("beasts")
    assert (back.title, back.code, back.cards) == ("Beasts", pets.code, pets.cards)
    assert upload(screen, PETS)["kept"] == []
    upload(screen, PETS + "Bat,Birds,3,1950,black,a cave\n", "PUT", replace="beasts")
    assert find_deck("beasts").card("Bat").id != ant.id
    screen.send("deck/revert", deck="beasts", edition=2)
    assert find_deck("beasts").card("Ant") == ant
    assert "no edition 9" in screen.send("deck/revert", deck="beasts", edition=9).json["fault"]


@pytest.mark.parametrize("action", ["rename", "remove", "revert"])
def test_a_shipped_deck_is_never_changed(screen, action):
    before = (manifest := paths.shipped("decks") / "snakes" / "deck.toml").read_bytes()
    reply = screen.send(f"deck/{action}", deck="snakes", title="Mine", edition=1)
    assert "comes with Companion" in reply.json["fault"]
    assert manifest.read_bytes() == before


def test_a_new_name_hides_no_other_deck_and_keeps_the_manifests_comments(screen, home):
    manifest = home / "decks" / "pets" / "deck.toml"
    manifest.write_text(f"# by Mia\n{manifest.read_text()}")
    for title, why in ((deck_titles()["snakes"], "already"), ("?", "letter"), ("x" * 51, "50")):
        assert why in screen.send("deck/rename", deck="pets", title=title).json["fault"]
    name = screen.send("deck/rename", deck="pets", title='../"Football"!').json["name"]
    assert (name, find_deck(name).title) == ("football-2", '../"Football"!')
    assert (home / "decks" / name / "deck.toml").read_text().startswith("# by Mia\n")


@pytest.mark.parametrize("action", ["rename", "remove"])
def test_a_game_resumes_with_its_pictures_wherever_its_deck_has_gone(screen, pets, home, action):
    folder = home / "decks" / "pets"
    Image.new("RGB", (60, 30), "red").save(folder / "owl.png")
    header, owl, *rest = (folder / "cards.csv").read_text("utf-8-sig").splitlines()
    rows = [f"{header},picture", f"{owl},owl.png", *(f"{row}," for row in rest)]
    (folder / "cards.csv").write_text("\n".join(rows))
    screen.start()
    screen.type("size|show Owl|show Cod")
    assert screen.send(f"deck/{action}", deck="pets", title="Beasts").status == 409
    screen.send("leave", game=1)
    assert screen.send(f"deck/{action}", deck="pets", title="Beasts").status == 200
    found = folder_with_payload(pets.payload(pets.cards[0]))
    assert found == (home / "decks" / "beasts" if action == "rename" else None)
    assert screen.send("resume", game=1).status == 200
    state = screen.messages()["state"]
    assert "edited" not in json.dumps(state["captions"])
    picture = state["game"]["stage"]["plays"][0]["face"]["picture"]
    assert screen.request(f"/api/picture?{urlencode(picture)}").status == 200


def carry_on(screen):
    with closing(Journal()) as journal:
        latest = journal.latest(unfinished=True)
    offered = screen.request("/api/games").json["carryOn"]
    assert (offered and offered["id"]) == (latest and latest.id)
    return offered and offered["id"]


def test_the_game_last_played_is_carried_on_unless_it_is_discarded(screen):
    for game in (1, 2):
        screen.start()
        screen.send("leave", game=game)
    assert carry_on(screen) == 2
    for _ in ("from History", "while it is in play"):
        assert screen.send("resume", game=1).status == 200
    assert screen.send("resume", game=2).status == 409
    screen.type("size")
    assert carry_on(screen) == 1
    screen.send("discard", game=1, inPlay=True)
    assert (screen.game(), carry_on(screen)) == (None, 2)
    assert "discarded" in screen.send("resume", game=1).json["fault"]
    screen.send("restore", game=1)
    assert carry_on(screen) == 1


def test_a_discarded_game_leaves_the_leaderboard_and_stays_so_after_a_rescue(screen):
    screen.start()
    screen.type("size|show Owl|show Cod|end game")
    screen.send("discard", game=1)
    screen.on_host(screen.host.journal.repair)
    assert screen.request("/api/leaderboard").json == {"players": []}
    assert screen.request("/api/games").json["games"] == []
    assert [each["id"] for each in screen.request("/api/games?discarded").json["games"]] == [1]
    assert screen.send("discard", game=7).status == 400


def test_play_again_leaves_out_those_who_left(screen):
    screen.start(players="Asha,Ben,Cara")
    screen.type("Asha leaves|end game")
    screen.send("start", again=1)
    assert [seat["name"] for seat in screen.game()["seats"]] == ["Ben", "Cara"]
    screen.type("Ben leaves")
    assert "Without Ben" in screen.send("start", again=2).json["fault"]
