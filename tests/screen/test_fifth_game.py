"""A game that is one file outside the package, played by all three ways in."""

import sys

import pytest

from companion.games.catalogue import SPECS
from tests.games import fifth_game
from tests.helpers import Running, named
from tests.screen.helpers import running

WITH_IT = [sys.executable, fifth_game.__file__]
A_GAME = ["odd number", "show Owl", "odd number", "undo", "even number", "show Cod"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "setting_up"),
    [
        ("play --game odd --deck pets --players Red,Blue --goal 1", []),
        ("appliance", ["pets", "odd or even", "two players", "one points", "no limit", "yes"]),
    ],
)
def test_by_script_and_on_the_appliance(pets, command, setting_up):
    with Running(*command.split(), "--script", "-", command=WITH_IT) as run:
        run.type(*setting_up, *A_GAME)
        assert run.wait_for("game_over")["scores"] == {"Red": 0, "Blue": 1}
    said = [each["say"] for each in named(run.events, "bet_settled")]
    assert said == ["Owl: Red misses.", "Cod: Blue scores."]


def test_on_the_page(pets, visit, monkeypatch):
    monkeypatch.setitem(SPECS, fifth_game.SPEC.name, fifth_game.SPEC)
    with running() as screen:
        phone = visit(screen)
        phone.set_up("Odd or Even", "Pets", ["Asha", "Ben"])
        phone.page.get_by_label("Points to win").fill("1")
        phone.start()
        phone.tap("Odd number", "Top card")
        phone.pick("Owl")
        phone.sees(".stage h2", "Owl: Asha misses.")
        phone.tap("Even number", "Top card")
        phone.pick("Cod")
        phone.sees("h1", "Ben wins!")
        phone.sees(".rounds b", ["Owl: Asha misses.", "Cod: Ben scores."])
