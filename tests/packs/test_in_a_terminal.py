"""Learning, correcting and choosing a pack by commands and questions."""

from argparse import Namespace
from contextlib import closing

import pytest

from companion.cli import wizard
from companion.cli.arguments import build_parser
from companion.cli.flags import deck_from, setup_from
from companion.cli.main import main
from companion.cli.packs import photos_at
from companion.decks.folder import load_folder
from companion.decks.library import find_deck
from companion.decks.unlisted import SNAKE_PACK, unlisted_deck
from companion.games.choices import Choices
from companion.games.setup import Setup
from companion.storage.journal import Journal
from tests.helpers import companion, json_lines, named


def answering(monkeypatch, *answers):
    """Gives what is left of them. An exception among them is raised."""
    left = list(answers)

    def answer(prompt):
        print(prompt)
        if isinstance(given := left.pop(0), str):
            return given
        raise given

    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("companion.cli.terminal._answer", answer)
    return left


def set_up_by(monkeypatch, *answers):
    left = answering(monkeypatch, *answers)
    wizard.ask_for_the_rest(args := Namespace(**vars(build_parser().parse_args([]))))
    assert not left
    return deck_from(args), setup_from(args)


def test_bare_companion_learns_a_pack_and_plays_with_it(first_learnt, pack):
    deck = load_folder(first_learnt.folder)
    assert deck.title == "Beasts"
    assert {c.name: c.values for c in deck.cards} == {c.name: c.values for c in pack.cards[:5]}
    assert "no file or folder nowhere" in first_learnt.said
    assert "Classic, 5 minutes" in first_learnt.said


def test_photos_may_be_dropped_on_the_terminal(photo):
    for typed in (str(photo), f"'{photo}'", str(photo).replace(" ", "\\ ")):
        assert photos_at(typed) == [str(photo)]


def test_the_released_choices_keep_their_names(beasts, monkeypatch):
    deck, _ = set_up_by(monkeypatch, "other", "", "Speed", "", "Asha Ben", "")
    assert deck.unlisted
    deck, _ = set_up_by(monkeypatch, "learnt", "", "Asha Ben", "")
    assert deck.title == "Beasts"


def test_enter_chooses_a_new_pack_and_only_the_players_are_asked_for(beasts, monkeypatch, capsys):
    deck, setup = set_up_by(monkeypatch, "", "Asha Ben")
    assert deck.is_new and (deck.size, setup.game) == (30, "classic")
    listed = [line.split()[1] for line in capsys.readouterr().out.splitlines()[1:5]]
    assert listed == ["new", "learnt", "ours", "more"]


@pytest.mark.parametrize("headings", [None, [SNAKE_PACK], ["Speed", "Price:low", "Year:high"]])
def test_the_last_pack_and_the_last_game_are_offered_again(headings, beasts, tmp_path, monkeypatch):
    folder = None if headings else beasts.rename(tmp_path / "beasts")  # off the shelf
    deck = unlisted_deck(headings, 12) if headings else load_folder(folder)
    with closing(Journal()) as journal:
        journal.begin(deck, Setup("trump", ("Asha", "Ben"), "Ben", 300, 20), folder)
    again = set_up_by(monkeypatch, "again")
    assert again == (deck, Setup("trump", ("Asha", "Ben"), "Asha", 300, 20))
    same_pack, setup = set_up_by(monkeypatch, "last", "classic", "Cara Dev", "")
    assert (same_pack, setup.players) == (deck, ("Cara", "Dev"))


def test_a_deck_is_reopened_and_its_doubts_come_first(half_read, pack, monkeypatch, capsys):
    first, second, third, fourth, fifth = (card.name for card in pack.cards[:5])
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("COLORTERM", "truecolor")
    left = answering(
        monkeypatch,
        "spede", "cunning", "Wit", "", "sideways", "low", "",
        "fast", "y", "",
        "figure", third, "Weight", "500 g",
        "name", fourth, first, "Zed",
        "set", "Quick", f"{first}, nobody", f"{first}, {second}", "0", "30",
        "remove", "Lifespan", "remove", fifth, "restore", "1",
        "yes",
    )  # fmt: skip
    assert main(["deck", "learn", "--into", "beasts"]) == 0 and not left
    deck = find_deck("beasts")
    assert [each.label for each in deck.categories] == ["Speed", "Weight", "Length", "Wit"]
    assert deck.category("Wit").wins == "low"
    agreed, passed = (card for card in deck.cards if card.name in (first, second))
    printed = {card.name: card.values for card in pack.cards}
    assert (agreed.values["Speed"], passed.unread) == (printed[agreed.name]["Speed"], ("Speed",))
    assert deck.card(third).values["Weight"] == 0.5
    assert {card.name for card in deck.cards} == {first, second, third, "Zed", fifth}
    assert (deck.sets[0].points, set(deck.cards_of("Quick"))) == (30, {first, second})
    assert "▀" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("ending", "unread"), [([KeyboardInterrupt], 1), ([EOFError], 1), (["stop", "stop"], 2)]
)
def test_breaking_off_keeps_the_answers_and_stop_does_not(half_read, monkeypatch, ending, unread):
    answering(monkeypatch, "", "12", *ending)
    assert main(["deck", "learn", "--into", "beasts"]) == 0
    assert sum(len(card.unread) for card in find_deck("beasts").cards) == unread


def test_a_reading_takes_a_key_and_what_is_confirmed_is_checked(
    half_read, pack, monkeypatch, capsys
):
    first, second = pack.cards[:2]
    left = answering(monkeypatch, "", "c", "B", "", "confirm", "speed", "yes")
    assert main(["deck", "learn", "--into", "beasts"]) == 0 and not left
    deck, speed = find_deck("beasts"), round(first.values["Speed"])
    assert deck.card(first.name).values["Speed"] == speed + 900
    assert [card.name for card in deck.cards if "Speed" in card.unchecked] == [second.name]
    assert all("Weight" in card.unchecked for card in deck.cards)
    said = " ".join(capsys.readouterr().out.split())
    assert f"{first.name}, Speed (a for {speed} km/h) (b for {speed + 900} km/h):" in said
    assert "does not suit Hissteria, as it lacks sets. Put every card in a set" in said


def test_with_yes_nothing_is_asked(half_read, monkeypatch, capsys):
    answering(monkeypatch)
    assert main(["deck", "learn", "--into", "beasts", "--yes", "--title", "Brutes"]) == 0
    assert find_deck("beasts").title == "Brutes"
    assert main(["deck", "learn", "--into", "beasts", "--yes"]) == 2
    assert "Give photos" in capsys.readouterr().err


def test_unread_is_told_from_no_value(half_read, pack, capsys):
    (shown,) = json_lines(companion("deck", "show", "beasts", "--json"))
    card = next(each for each in shown["cards"] if each["name"] == pack.cards[0].name)
    assert card["values"]["Speed"] is None and (half_read / card["picture"]).is_file()
    main(["deck", "show", "beasts"])
    rows = capsys.readouterr().out.splitlines()
    marks = [[w for r in rows if c.name in r for w in r.split() if w in "?-"] for c in pack.cards]
    assert marks[:4] == [["?"], ["?"], ["-"], []]
    main(["deck", "check", "beasts"])
    said = capsys.readouterr().out
    assert "Speed has not been read on" in said and "Cunning is empty on 1 card" in said
    assert "Speed is empty" not in said


def test_a_card_with_no_picture_has_null(pets):
    (shown,) = json_lines(companion("deck", "show", "pets", "--json"))
    assert {card["picture"] for card in shown["cards"]} == {None}


@pytest.mark.slow
def test_the_demo_learns_a_pack_and_referees_it_by_sight(home):
    events = json_lines(companion("demo", "--pack", "--json"))
    assert len(named(events, "round_won")) > 2 and named(events, "round_drawn")
    assert not named(events, "refused")
    assert (events[-1]["event"], events[-1]["reason"]) == ("game_over", "time")
    assert not home.exists()


def test_the_computer_keeps_its_seat_when_a_game_is_played_again(beasts, monkeypatch):
    choices = Choices("classic", ("Asha", "Robo"), computers=("Robo",), level="sharp")
    with closing(Journal()) as journal:
        journal.begin(load_folder(beasts), choices.setup(), beasts)
    _, setup = set_up_by(monkeypatch, "again")
    assert (setup.players, setup.computers, setup.level) == (choices.players, ("Robo",), "sharp")
