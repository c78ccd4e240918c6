"""Two hosts in one program, on one home folder."""

import fcntl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest

from companion.base.errors import CompanionError
from companion.games.setup import Setup
from companion.host.devices import Devices
from companion.host.host import Host
from companion.host.modes import Mode
from companion.storage.archive import Archive
from companion.storage.journal import Journal, default_path
from tests.helpers import ANIMALS
from tests.screen.helpers import running, shelve

AT_ONCE = fcntl.LOCK_EX | fcntl.LOCK_NB


def test_both_open_a_new_journal_and_play_in_step_and_each_keeps_its_own_game():
    together = Barrier(2, timeout=30)

    def play(players, rounds):
        together.wait()
        with closing(Journal()) as journal, Host(journal, Devices(), mode=Mode.SCRIPT) as host:
            host.start(ANIMALS, Setup("classic", players, players[-1]))
            for line in ["size", *(f"show {card}" for card in rounds), "end game"]:
                together.wait()
                host.table.type_line(line)
            return host.table.game_id

    with ThreadPoolExecutor() as pool:
        games = pool.map(play, [("Asha", "Ben"), ("Cara", "Dev")], [("Owl", "Ant"), ("Ant", "Owl")])
        winners = [Archive(default_path()).summary(game).winners for game in list(games)]
    assert winners == [("Asha",), ("Dev",)]


def test_neither_can_take_or_discard_the_others_game_until_it_is_left():
    shelve()
    with running() as one, running() as other:
        one.start()
        for action in ("resume", "discard"):
            assert "is playing that game" in other.send(action, game=1).json["fault"]
        one.send("leave", game=1)
        assert other.send("resume", game=1).status == 200
        assert (one.game(), other.game()["id"]) == (None, 1)


def test_a_game_stays_claimed_when_another_table_closes_or_would_repair():
    with closing(Journal()) as playing:
        game = playing.begin(ANIMALS, Setup("classic", ("Asha", "Ben"), "Ben")).id
        with closing(Journal()) as other, pytest.raises(CompanionError, match="is playing"):
            other.repair()
        claim = f"import fcntl; fcntl.lockf(open('{playing.path}.lock', 'w'), {AT_ONCE}, 1, {game})"
        elsewhere = subprocess.run([sys.executable, "-c", claim], capture_output=True, text=True)
    assert "BlockingIOError" in elsewhere.stderr
