"""Buzzers, and the list of cards: at the table, and in Chromium."""

from playwright.sync_api import expect

from tests.helpers import named
from tests.screen.browsing import TELEVISION
from tests.screen.test_touch import guessing


def test_the_limit_per_clue_stops_under_a_buzz_and_then_runs_on():
    game = guessing(turn_seconds=10)
    game.play("wait 8")
    game.press("buzz Asha")
    game.play("wait 15")
    game.press("guess Asha", fitting="Hen")
    game.play("wait 5")
    assert [clue["t"] for clue in named(game.events, "clue")] == [0, 25]


def test_only_the_page_that_buzzed_can_pass_and_only_for_its_own_player():
    game = guessing()
    for who in ("Asha", "Ben", "Cara"):
        game.press(f"buzz {who}", page=who)
    assert game.press("pass Asha", page="Ben") == "refused"
    assert game.press("pass Ben", page="Ben") == "made"
    assert game.touch.buzzers.queue == ("Asha", "Cara")
    assert game.count("refused") == 0


def test_whoever_has_the_floor_is_the_one_who_does_not_know_or_gives_up():
    game = guessing()
    for who in ("Asha", "Ben"):
        game.press(f"buzz {who}")
    game.table.hear("i don't know")
    game.table.hear("give up")
    game.table.hear("yes")
    assert game.table.game.view().guesses_left == {"Asha": 7, "Ben": 0, "Cara": 7}
    assert game.touch.buzzers.queue == ()


def test_a_key_stays_with_its_player_and_pass_with_its_page(screen, visit):
    screen.start("guess", "Asha,Ben,Cara")
    screen.type("show Owl|Ben: owl|show Hen")
    television, phone = visit(screen, TELEVISION), visit(screen)
    expect(television.button("Ben Buzz")).to_have_attribute("aria-keyshortcuts", "2")
    television.page.keyboard.press("1")  # the reader's
    television.page.keyboard.press("2")
    phone.sees(".prompt", "Ben was first")
    expect(phone.button("Pass Ben")).to_have_count(0)
    television.page.reload()
    television.tap("Pass Ben")
    expect(phone.button("Ben Buzz")).to_be_visible()


def test_the_list_keeps_the_clues_marks_cards_and_counts_nothing_unconfirmed(screen, visit):
    screen.start("guess", "Asha,Ben,Cara")
    screen.type("show Owl|Ben: owl|show Hen|Cara: cod")
    phone = visit(screen)
    phone.tap("Ben Buzz", "Emu")
    screen.type("next")
    phone.sees("dialog .reminders li", ["Home a coop", "Colour red"])
    expect(phone.page.locator("dialog .countdown")).not_to_be_empty()
    phone.sees("dialog .pick:has(s)", ["Cod guessed", "Owl gone"])
    phone.pick("Hen")
    phone.sees(".stage h2", "Ben got it!")
    assert screen.on_host(lambda: screen.host.table.game.rounds_played) == 2
    expect(phone.page.get_by_role("log")).not_to_contain_text("Emu")


def test_three_names_are_shown_and_are_all_that_the_list_holds(screen, visit):
    screen.start("guess", "Asha,Ben", three_names=True)
    screen.type("show Owl")
    names = [each["name"] for each in screen.game()["stage"]["names"]]
    phone = visit(screen)
    phone.tap("Hint")
    expect(phone.page.locator(".candidates .out")).to_have_count(1)
    phone.sees(".candidates li", names)
    phone.tap("Asha Buzz")
    expect(phone.page.locator("dialog .pick")).to_have_count(3)
    phone.pick("Owl")
    phone.sees(".stage h2", "Asha got it!")


def test_a_drop_lists_what_is_shown_and_can_be_called_off(screen, visit):
    screen.start("hissteria", "Asha,Ben,Cara,Dev", honour=True)
    screen.type("Ben: drop birds|show Owl")
    phone = visit(screen)
    phone.sees(".set-shown li", ["Ben Owl", "Still to find Hen, Emu and Jay"])
    phone.tap("Ben shows again")
    expect(phone.page.locator(".set-shown li")).to_have_count(1)
    phone.tap("Call off the drop")
    expect(phone.button("Drop a set")).to_be_visible()
