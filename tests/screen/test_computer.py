"""Playing the computer on the page."""


def test_a_new_visitor_is_offered_a_game_that_needs_no_cards(screen, visit):
    phone = visit(screen)
    phone.sees(".setup h2:visible >> nth=0", "A pack that I have not seen")
    phone.sees(".setup h2:visible >> nth=1", "No cards yet?")
    phone.tap("Play the computer")
    phone.sees("dialog", "No cards are needed")
    phone.tap("Start")
    phone.sees(".stage h2", "Your top card")
    phone.touch(phone.page.locator(".moves button").first)
    phone.sees(".stage h2", "on Length")


def test_the_computer_takes_a_seat_beside_people_with_real_cards(screen, visit):
    phone = visit(screen)
    phone.set_up("Trump", "Pets", ["Asha", "Ben"])
    phone.tap("Add the computer", "Move player 3 up a seat", "Move player 2 up a seat")
    phone.page.get_by_label("The computer's level").select_option("Sharp")
    phone.start()
    phone.tap("Robo's card")
    phone.pick("Owl")
    phone.sees(".stage h2", "Size")
    assert screen.on_host(lambda: screen.host.table.setup.level) == "sharp"
