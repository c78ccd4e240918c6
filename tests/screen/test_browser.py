"""The page in real Chromium, with no camera and no microphone unless a test says so."""

import re
from pathlib import Path

import pypdfium2
from playwright.sync_api import expect

from companion.decks.library import find_deck
from companion.demo.video import Appearance, write_video
from companion.host.devices import Devices
from tests.screen.browsing import TELEVISION
from tests.screen.helpers import KOI, PETS, SCRIPT, running, shelve

FOUR = [SCRIPT, "Ben", "Cara", "Dev"]


def play(visitor, **cards):
    for player, card in cards.items():
        visitor.tap(f"{SCRIPT if player == 'script' else player}'s card")
        visitor.pick(card)


def test_classic_by_touch_with_a_reload_and_play_again(screen, visit):
    phone = visit(screen)
    phone.set_up("Classic", "Pets", [SCRIPT, "Ben"])
    assert phone.fits_its_width()
    phone.start()
    phone.sees(".clock", "left")
    phone.tap("Size")
    play(phone, script="Cod", Ben="Eel")
    phone.sees(".centre", "2 cards")
    play(phone, script="Owl", Ben=KOI)
    for _ in ("live", "reloaded"):
        phone.sees(".stage h2", f"{SCRIPT} wins on Size")
        phone.sees(".card .called dd", ["8", "1"])
        phone.sees(".card .band b", ["Owl", KOI])
        phone.sees(".seat .score", ["6 cards", "2 cards"])
        phone.sees(".speech", f"{SCRIPT} wins")
        assert phone.fits_its_width()
        phone.page.reload()
    phone.tap("Size")
    play(phone, script="Hen", Ben="Ray")
    phone.tap("Year lowest wins")
    play(phone, script="Jay", Ben="Emu")
    phone.sees("h1", f"{SCRIPT} wins!")
    expect(phone.page.locator(".rounds li")).to_have_count(4)
    expect(
        phone.page.get_by_role("img", name=f"{SCRIPT} from 4 to 8; Ben from 4 to 0")
    ).to_be_visible()
    assert phone.fits_its_width()
    assert phone.page.locator("body script, script:not([src])").count() == 0
    phone.tap("Play again")
    phone.sees("dialog", f"{SCRIPT}: shuffle")
    phone.tap("Start")
    phone.sees(".prompt", "Ben, your call.")


def test_trump_with_a_bought_pack_on_the_keypad_and_then_the_leaderboard(screen, visit):
    phone = visit(screen)
    phone.set_up("Trump", "Another pack", [SCRIPT, "Ben"])
    phone.page.get_by_label("What is on each card?").fill("Speed, Price:low")
    phone.page.get_by_label("Cards in the pack").fill("4")
    phone.start()
    phone.tap("Speed", f"{SCRIPT}'s value", "7", "Enter", "Ben's value", "7", "Enter")
    phone.sees(".stage h2", "A draw on Speed")
    phone.page.reload()
    phone.tap("Price lowest wins", f"{SCRIPT}'s value", "No value")
    phone.tap("Ben's value", "1", "9", "Erase", "Point", "5", "Enter")
    phone.sees("h1", "Ben wins!")
    phone.sees(".rounds", "Ben: 1.5")
    phone.touch(phone.page.get_by_role("link", name="History"))
    phone.sees(".leaderboard tbody th", ["Ben", SCRIPT])
    phone.touch(phone.page.get_by_role("link", name="Trump"))
    phone.sees("h1", "Ben wins!")


def test_guess_on_a_phone_with_a_television_that_never_sees_the_card(screen, visit):
    phone, television = visit(screen), visit(screen, TELEVISION)
    phone.set_up("Guess", "Pets", [SCRIPT, "Ben", "Cara"])
    phone.page.get_by_label("Cards to guess").fill("1")
    phone.start()
    phone.tap("Cara's secret card")
    phone.pick("Emu")
    phone.tap("Next clue", "Ben Buzz")
    television.sees(".prompt", "Ben was first")
    television.tap(f"{SCRIPT} Buzz")
    phone.pick(KOI)
    phone.page.reload()
    for each in (phone, television):
        each.sees(".clues ol b", ["grey", "the outback"])
        each.sees(".misses", f"Ben: {KOI}")
        expect(each.page.get_by_role("img", name="6 guesses left")).to_be_visible()
    assert "Emu" not in phone.page.content()
    television.pick("Emu")
    for each in (phone, television):
        each.sees("h1", f"{SCRIPT} wins!")


def test_guess_alone_with_the_referee_drawing(screen, visit):
    phone = visit(screen)
    phone.set_up("Guess", "Pets", ["Asha"])
    expect(phone.page.get_by_role("checkbox", name="The referee draws")).to_be_checked()
    phone.page.get_by_label("Cards to guess").fill("1")
    phone.start()
    colour = phone.page.locator(".latest b").text_content()
    (answer,) = (row.split(",")[0] for row in PETS.splitlines() if f",{colour}," in row)
    phone.tap("Asha Buzz")
    phone.pick(answer)
    phone.sees(".standings", "Asha 10 points")


def test_hissteria_by_touch_where_a_wrong_hand_is_entered_again(screen, visit):
    phone = visit(screen)
    phone.set_up("Hissteria", "Pets", FOUR)
    assert phone.fits_its_width()
    phone.start()
    phone.tap("Ben's hand", "Cod", "Eel", "Show 2 of 2")
    phone.tap(f"{SCRIPT}'s hand", "Owl", "Cod", "Show 2 of 2")
    phone.tap("Cara's hand", "Emu", "Ray", "Show 2 of 2", "Dev's hand", "Jay", KOI, "Show 2 of 2")
    phone.sees("body", "The hands do not add up.")
    phone.tap(f"{SCRIPT}'s hand", "Owl", "Hen", "Show 2 of 2")
    phone.tap("Ask Cara", "Ray", "Confirm Ray")
    phone.sees(".stage h2", "Dev takes Ray from Cara")
    assert "Owl" not in phone.page.content()
    phone.tap("Drop a set", "Fish", "Ben")
    phone.sees(".sets .gone", "Ben & Dev")
    phone.page.reload()
    phone.sees(".team .score", ["0 points", "20 points"])
    phone.tap("Drop a set", "Birds", SCRIPT)
    phone.sees("h1", "Ben & Dev win!")


def test_each_phone_has_its_own_hand_and_keeps_its_picks(screen, visit):
    screen.start("hissteria", "Asha,Ben,Cara,Dev")
    ashas, bens = visit(screen), visit(screen)
    bens.tap("Ben's hand", "Cod")
    ashas.tap("Asha's hand", "Owl", "Hen", "Show 2 of 2", "Undo", "Pause")
    bens.sees("body", "Paused")
    bens.tap("Eel", "Show 2 of 2")
    bens.sees("dialog .fault", "paused")
    ashas.tap("Play on")
    bens.sees("body", "Play on.")
    bens.tap("Show 2 of 2")
    expect(ashas.button("Undo")).to_be_disabled()
    bens.page.close()
    bens.page = bens.context.new_page()
    bens.page.goto(screen.url)
    bens.tap("More")
    ashas.tap("More")
    expect(bens.button("Ben shows again")).to_be_visible()
    expect(ashas.button("Recount")).to_be_visible()
    expect(ashas.button("Ben shows again")).to_have_count(0)


def test_history_warns_of_the_game_in_play_and_gives_no_win_for_playing_alone(screen, visit):
    screen.start("guess", "Mia", refereeReads=True, rounds=1)
    screen.type("skip")
    screen.start()
    assert screen.send("discard", game=2).status == 409
    phone = visit(screen, url=f"{screen.url}#history")
    phone.sees(".outcome", "Mia scored 0 points")
    phone.tap("Discard")
    phone.sees("dialog", "being played now")
    phone.tap("Discard")
    phone.sees("#toast", "discarded")


def test_the_computer_is_still_the_computer_when_the_players_are_chosen_again(screen, visit):
    screen.start("classic", "Mia", noCards=True)
    screen.type("Mia leaves")
    phone = visit(screen)
    phone.tap("Play again", "Choose the players")
    phone.sees(".players", "Computer")


def test_honour_hissteria_by_touch(screen, visit):
    phone = visit(screen)
    phone.set_up("Hissteria", "Pets", FOUR, "Play on honour")
    phone.start()
    phone.tap("Ask Cara", "Ray", "Confirm Ray", "Yes, here it is", "Drop a set", "Fish", "Dev")
    phone.tap("Dev's cards", "Ray", KOI, "Show 2", "Ben's cards", "Cod", "Eel", "Show 2")
    phone.sees(".stage h2", "Dev drops Fish: complete!")
    phone.tap("More", "End the game", "End the game")
    phone.sees("h1", "Ben & Dev win!")


def test_a_double_tap_makes_one_move_even_when_the_button_changes_under_it(screen, visit):
    screen.start()
    screen.type("size|show Owl|show Cod")
    television = visit(screen, TELEVISION)
    for name in ("Undo", "Pause"):
        television.button(name).dblclick()
    television.sees(".prompt", "paused")
    assert [each["down"] for each in screen.game()["stage"]["places"]] == [True, False]
    television.tap("Play on")
    television.sees(".prompt", "Ben, your card.")


def test_a_round_by_keyboard_alone(screen, visit):
    screen.start(deck="snakes")
    page = visit(screen, TELEVISION).page

    def press_next(name):
        expect(page.locator(".prompt")).to_be_focused()
        expect(page.locator(".settling")).to_have_count(0)
        page.keyboard.press("Tab")
        expect(page.get_by_role("button", name=name, exact=True)).to_be_focused()
        page.keyboard.press("Enter")

    press_next("Length")
    for player, typed in (("Asha", "nag"), ("Ben", "KING co")):
        press_next(f"{player}'s card")
        page.keyboard.type(f"{typed}\n")
    expect(page.get_by_role("log")).to_contain_text("Ben wins")
    expect(page.locator(".card .band b")).to_have_text(["Spectacled Cobra", "King Cobra"])


def test_focus_and_half_typed_text_survive_a_redraw(screen, visit):
    television = visit(screen, TELEVISION)
    page = television.page
    name = page.get_by_label("Name of player 1")
    name.press_sequentially("Aha")
    name.press("Home")
    name.press("ArrowRight")
    shelve(name="more-pets")
    television.sees(".decks", "More pets")
    page.keyboard.type("s")
    expect(name).to_have_value("Asha")

    screen.start("trump", "Asha,Ben,Cara", None, categories=["Speed"], cards=6)
    screen.type("speed")
    television.tap("Cara's value")
    page.keyboard.type("12")
    screen.type("7")
    television.sees(".prompt", "Ben")
    page.keyboard.type(".5")
    expect(page.get_by_label("Value", exact=True)).to_have_value("12.5")


def test_a_page_catches_up_by_itself_when_the_referee_comes_back(pets, visit):
    with running(lan=True, secret="abc") as screen:
        phone = visit(screen)
        phone.set_up("Classic", "Pets", ["Asha", "Ben"])
        phone.start()
        screen.type("size|show Owl|show Cod")
        phone.sees(".stage h2", "Asha wins")
        assert "abc" not in phone.page.url
    phone.sees("#offline", "cannot be reached")
    with running(lan=True, secret="abc", port=screen.port):
        phone.tap("Resume")
        phone.sees(".stage h2", "Asha wins")
        expect(phone.page.locator("#offline")).to_be_hidden()
        phone.tap("More", "Add a phone")
        expect(phone.page.get_by_alt_text("QR code")).to_be_visible()


def test_a_spreadsheet_is_checked_corrected_printed_and_chosen(screen, visit):
    phone = visit(screen)
    phone.touch(phone.page.get_by_role("link", name="Decks"))
    sheet = b"Car;Speed;<i>Price</i>\r\nMini;90,5;5\r\nVan;70;8\r\nBus;50;30\r\n"
    phone.page.get_by_label("Choose a spreadsheet").set_input_files(
        {"name": "My cars.csv", "mimeType": "text/csv", "buffer": sheet}
    )
    phone.sees(".examples", ["Mini · Van · Bus", "90.5 · 70 · 50"])
    phone.page.get_by_label("Use of <i>Price</i>").select_option("Lowest wins")
    phone.sees(".column-list", "you said so")
    assert phone.fits_its_width()
    phone.tap("Save this deck")
    with phone.page.expect_download() as download:
        phone.tap("Download cards: My cars")
    pdf = pypdfium2.PdfDocument(Path(download.value.path()).read_bytes())
    assert "Mini" in pdf[0].get_textpage().get_text_range()
    assert find_deck("my-cars").category("<i>Price</i>").wins == "low"
    phone.tap("Play with it", "More choices")
    expect(phone.page.get_by_role("radio", name="My cars")).to_be_checked()


def test_the_camera_can_be_aimed_and_the_microphone_pushed(pets, pictures, tmp_path, visit):
    write_video(video := tmp_path / "card.avi", [Appearance(pictures["King Cobra"], -1, 9)], 0.4)
    with running(Devices(camera=str(video), listen="push")) as screen:
        pushes = []
        screen.host.rig.push_to_talk = lambda: pushes.append(1)
        television = visit(screen, TELEVISION)
        television.tap("Check camera and microphone")
        television.sees("figcaption", "1 code in view")
        expect(television.page.locator("canvas")).to_be_visible()
        screen.start("guess")
        television.tap("Talk")
        television.sees("#toast", "Listening")
        television.tap("More", "Camera and microphone")
        television.sees("figcaption", re.compile("picture is off"))
        expect(television.page.locator("canvas")).to_be_hidden()
        assert pushes == [1]
