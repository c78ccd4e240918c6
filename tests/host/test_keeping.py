"""What play writes to a learnt pack's folder, with other games about."""

from contextlib import closing

import pytest

from companion.decks.folder import load_folder
from companion.games.choices import Choices
from companion.host.devices import Devices
from companion.host.host import Host
from companion.importing.saving import save
from companion.storage.journal import Journal
from tests.games.test_learnt import LEARNT
from tests.helpers import companion


class Home:
    def __init__(self, host, folder):
        self.host, self.folder, self.said = host, folder, []
        host.on_game.append(lambda table: table.audiences.insert(0, self._hear))

    def _hear(self, batch):
        self.said += [(each.say, self.size("Dog")) for each in batch if each.say]

    def play(self, script, game=None):
        if game:
            self.host.resume(game)
        else:
            setup = Choices("classic", ("Asha", "Ben")).setup()
            self.host.start(load_folder(self.folder), setup, self.folder)
        for line in script.split("|"):
            self.host.table.type_line(line)
        self.host.leave()

    def size(self, card):
        return load_folder(self.folder).card(card).values["Size"]


@pytest.fixture
def family(home):
    save(LEARNT, home / "photo.jpg", folder := home / "decks" / "pack", [])
    with closing(Journal()) as journal, Host(journal, Devices()) as host:
        yield Home(host, folder)


@pytest.mark.slow
def test_a_correction_is_in_the_deck_before_it_is_announced_and_the_old_deck_is_kept(family):
    family.play("size|Fox|Dog|Ben has 60|yes")
    assert ("Does the card Dog really say sixty metres for Size?", 6) in family.said
    assert ("Correction to round 1.", 60) in family.said
    assert ("I have changed the deck: Size for Dog is sixty metres.", 60) in family.said
    assert companion("deck", "restore", "pack", "--edition", 1).returncode == 0
    assert family.size("Dog") == 6


def test_undo_in_a_resumed_game_takes_back_its_own_correction_and_no_later_games(family):
    family.play("size|Fox|Dog|Ben has 60|yes")
    family.play("undo", game=1)
    assert family.said[-3][1] == family.size("Dog") == 6
    family.play("Ben has 60|yes", game=1)
    family.play("size|Fox|Dog|Ben has 70|yes")
    family.play("undo", game=1)
    assert family.size("Dog") == 70
    family.play("Ben has 80|yes", game=1)
    assert family.size("Dog") == 80
    family.play("undo", game=1)
    assert family.size("Dog") == 70


@pytest.mark.parametrize("answer", ["2", "5"])
def test_an_older_game_neither_fills_in_nor_blanks_what_a_later_one_has_supplied(family, answer):
    family.play("size|Fox")
    family.play("size|Fox|Bee|2")
    family.play(f"Bee|{answer}", game=1)
    assert family.size("Bee") == 2
    family.play("undo", game=1)
    assert family.size("Bee") == 2
