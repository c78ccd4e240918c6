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
    family.play("size|Fox|Dog|Ben had 70|yes")
    family.play("undo", game=1)
    assert family.size("Dog") == 70
    family.play("Ben had 80|yes", game=1)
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


def unchecked(family):
    return dict(load_folder(family.folder).card("Dog").unchecked)


def test_a_verdict_checks_a_figure_in_the_deck_once_it_has_stood(family):
    as_read, host = unchecked(family), family.host
    host.start(
        load_folder(family.folder), Choices("classic", ("Asha", "Ben")).setup(), family.folder
    )
    for line, is_checked in (("size", 0), ("Fox", 0), ("Dog", 0), ("year", 1), ("undo two", 0)):
        host.table.type_line(line)
        assert unchecked(family) == ({} if is_checked else as_read)
    family.play("Dog", game=1)
    assert as_read and not unchecked(family)
    family.play("size|Fox|Dog")
    assert family.said[-1][0] == "Asha wins, with Fox: nine metres."


@pytest.mark.parametrize(
    ("script", "then"),
    [("Ben has 60", "score"), ("Ben has 60|yes", "undo two"), ("", "Ben had Cat")],
)
def test_a_figure_that_is_disputed_or_taken_back_is_as_it_was_read(family, script, then):
    as_read = unchecked(family)
    family.play(f"size|Fox|Dog|{script}".strip("|"))
    if then != "score":
        family.play(then, game=1)
    assert (unchecked(family), family.size("Dog")) == (as_read, 6)
    assert "The deck has been edited" not in str(family.said)


def test_a_read_out_before_the_verdict_changes_the_deck_after_a_yes(family):
    family.play("size 60|Dog|60|Fox")
    assert family.size("Dog") == 6 and unchecked(family)
    family.play("size 60|Dog|yes")
    assert ("I have changed the deck: Size for Dog is sixty metres.", 60) in family.said
    assert not unchecked(family)
