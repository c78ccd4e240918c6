"""Decks, History and the result, in Chromium."""

from playwright.sync_api import expect

from companion.decks.library import find_deck, find_folder
from tests.screen.browsing import TELEVISION
from tests.screen.helpers import PETS, running, shelve
from tests.screen.legibility import SIZES, faults_at_every_size

FLAGS = "Name,Colour,Home\nIndia,orange,Asia\nPeru,red,America\nMali,green,Africa\n"
TWO = [{"name": "Asha"}, {"name": "Ben"}]
LONG = "Wolfeschlegelsteinhausenberger"


def go(visitor, link):
    visitor.touch(visitor.page.get_by_role("link", name=link, exact=True))


def choose_sheet(visitor, name, text):
    visitor.page.get_by_label("Choose a spreadsheet").set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    )


def reads_well(visitor, name):
    assert faults_at_every_size(visitor.page, name, SIZES[:2]) == []


def test_an_edited_sheet_replaces_its_deck_at_the_first_press_and_can_be_put_back(screen, visit):
    phone = visit(screen)
    go(phone, "Decks")
    choose_sheet(phone, "pets (1).csv", PETS.replace("Owl,Birds,8", "Owl,Birds,9"))
    phone.sees(".upload", "Size of Owl from 8 to 9")
    phone.page.get_by_label("Heading of column 3").fill("Height")
    phone.tap("Save this deck")
    phone.sees("dialog", "New categories: Height")
    reads_well(phone, "replace")
    phone.tap("Replace")
    phone.sees(".upload", "Pets is saved")
    choose_sheet(phone, "pets.csv", PETS)
    phone.sees(".upload", "Size is headed Height")
    reads_well(phone, "decks")
    phone.tap("Earlier editions: Pets")
    phone.sees("dialog", "Edition 1")
    reads_well(phone, "editions")
    phone.tap("Go back to edition 1", "Go back")
    phone.sees("#toast", "back to edition 1")
    assert find_deck("pets").card("Owl").values["Size"] == 8

    (find_folder("pets") / "corrections.json").write_text("{")
    choose_sheet(phone, "pets.csv", PETS)
    phone.sees(".upload .fault", "is damaged")
    phone.tap("Start afresh")
    phone.sees(".upload", "Is this right?")


def test_a_refusal_comes_into_view_and_play_with_it_finds_a_game_that_suits(screen, visit):
    phone = visit(screen)
    go(phone, "Decks")
    screen.start()
    choose_sheet(phone, "flags.csv", FLAGS)
    phone.page.get_by_label("Name of the deck").fill("?")
    phone.tap("Save this deck")
    expect(phone.page.get_by_text("needs a letter")).to_be_in_viewport(ratio=1)
    phone.page.get_by_label("Name of the deck").fill("Our flags")
    phone.tap("Save this deck")
    phone.tap("Play with it")
    expect(phone.page.locator(".quick-setup option")).to_have_text(["Guess the Snake"])
    phone.tap("More choices", "Save and leave")
    for name in ("Guess", "Our flags"):
        expect(phone.page.get_by_role("radio", name=name)).to_be_checked()


def test_every_page_follows_another_device_and_a_referee_that_comes_back(pets, visit):
    with running() as screen:
        phone, television = visit(screen), visit(screen, TELEVISION)
        go(phone, "Decks")
        phone.tap("Rename: Pets")
        phone.page.get_by_label("New name").fill(LONG)
        reads_well(phone, "rename")
        phone.tap("Rename")
        expect(television.page.get_by_role("radio", name=LONG)).to_be_visible()
        phone.tap(f"Remove: {LONG}", "Remove")
        expect(television.page.get_by_role("radio", name=LONG)).to_have_count(0)
        phone.page.get_by_text("Removed decks", exact=True).click()
        go(television, "History")
        screen.start(deck="snakes")
        television.sees(".games-list >> nth=0", "Classic")
        television.tap("Resume")
        television.sees(".prompt", "Asha")
        screen.send("leave", game=1)
        expect(television.button("Let’s play")).to_be_visible()
    go(phone, "Play")
    go(television, "Decks")
    shelve(name="newts")
    with running(port=screen.port):
        television.sees(".shelf", "Newts")
        phone.sees(".saved >> nth=0", "Carry on")
        phone.tap("Discard", "Discard")
        go(phone, "History")
        phone.page.get_by_text("Discarded games", exact=True).click()
        reads_well(phone, "history")
        phone.tap("Bring back")
        expect(phone.button("Resume")).to_be_visible()


def test_each_category_of_a_bought_pack_has_a_switch(screen, visit):
    phone = visit(screen)
    phone.set_up("Classic", "Another pack", ["Asha", "Ben"])
    typed = "Weight (1,000 kg), Cost (lowest wins), World ranking points, Year built"
    phone.page.get_by_label("What is on each card?").fill(typed)
    expect(phone.page.get_by_label("Cost: lowest wins")).to_be_checked()
    phone.choose("Weight (1,000 kg): lowest wins", "Year built: highest wins")
    reads_well(phone, "directions")
    phone.tap("Let’s play")
    ways = [
        "Weight (1,000 kg): lowest wins",
        "Cost: lowest wins",
        "World ranking points: highest wins",
        "Year built: highest wins",
    ]
    phone.sees("dialog li", ways)
    phone.tap("Start")
    expect(phone.button("Undo")).to_be_visible()
    screen.type("weight 5|9")
    phone.sees(".stage h2", "Asha wins")


def test_the_result_accounts_for_every_card_and_can_be_mended(screen, visit):
    screen.start(players=f"Asha,Ben,{LONG}")
    screen.type(f"size|show Cod|show Eel|show Ray|{LONG} leaves|end game")
    phone = visit(screen)
    phone.sees(".account", f"{LONG} left with 1 card. 3 cards stayed in the centre. That makes 8")
    reads_well(phone, "result")
    phone.tap("Undo")
    phone.sees(".centre", "3 cards")
    screen.type("show Owl|show Jay|size|show Hen|show Emu")
    phone.sees("h1", "Asha wins!")
    phone.tap("Play again")
    phone.sees("dialog", f"without {LONG}")
    phone.tap("Start")
    expect(phone.page.locator(".seat")).to_have_count(2)


def test_the_result_follows_a_correction_of_the_last_round(screen, visit):
    screen.send("start", game="classic", categories=["Speed"], cards=2, players=TWO)
    screen.type("speed 5|3")
    television = visit(screen, TELEVISION)
    television.sees("h1", "Asha wins!")
    screen.type("Ben had 9")
    television.sees("h1", "Ben wins!")
    television.sees(".rounds li", ["Ben: 9"])
