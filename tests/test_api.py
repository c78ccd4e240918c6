import re
from dataclasses import replace

import pytest

from companion import api
from companion.games.catalogue import SPECS
from tests.helpers import ROOT

PAGE = (ROOT / "docs" / "api.md").read_text()


def test_the_examples_run():
    examples, names = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL), {"__name__": __name__}
    assert len(examples) == 3
    try:
        for example in examples:
            exec(example, names)
    finally:
        SPECS.pop("snap", None)


@pytest.mark.parametrize("name", api.__all__)
def test_every_public_name_is_on_the_page(name):
    assert re.search(rf"\b{name}\b", PAGE)


def test_every_class_on_the_page_can_be_imported():
    classes = set(re.findall(r"`([A-Z]\w+)[`(]", PAGE))
    offered = {*api.__all__, *vars(api.moves), *vars(api.events)}
    assert {"Choices", "Story"} <= classes <= offered


@pytest.mark.parametrize(
    "move", [api.moves.Call("Wingspan"), api.moves.Show(("Yeti",)), api.moves.Leave("Zed")]
)
def test_a_move_that_names_what_is_not_there_is_refused(move):
    with api.Referee(api.load_deck("snakes"), api.Choices("classic", ("Asha", "Ben"))) as referee:
        assert [each["event"] for each in referee.move(move)] == ["refused"]


def test_a_narrator_can_put_plain_strings_round_our_words(monkeypatch):
    class Cheering(SPECS["classic"].narrator):
        def say(self, event, batch):
            usual = super().say(event, batch)
            return usual and "Well! " + usual + f" ({usual})"

    monkeypatch.setitem(SPECS, "classic", replace(SPECS["classic"], narrator=Cheering))
    with api.Referee(api.load_deck("snakes"), api.Choices("classic", ("Asha", "Ben"))) as referee:
        assert referee.events[-1]["say"] == "Well! Asha, your call. (Asha, your call.)"
