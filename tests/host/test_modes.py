"""What moves the time, and what ends the run, in each mode."""

from contextlib import closing

import pytest

from companion.games.setup import Setup
from companion.host.devices import Devices
from companion.host.host import Host
from companion.host.modes import Mode
from companion.storage.journal import Journal


def run(deck, mode, lines):
    """The host, and whether it ended by itself rather than being stopped some steps later."""
    steps = []
    with closing(Journal()) as journal, Host(journal, Devices(), mode=mode) as host:

        def noting_the_end():
            yield from lines
            steps.append("read")

        def step():
            steps.extend(["step"] * bool(steps))
            if len(steps) > 10:
                host.stop()

        host.start(deck, Setup("classic", ("Asha", "Ben"), "Ben"))
        host.every_step(step)
        host.read(noting_the_end())
        host.run()
    return host, len(steps) <= 10


@pytest.mark.parametrize("mode", Mode)
def test_the_end_of_the_lines_ends_the_run_unless_somebody_may_still_play(snakes, mode):
    host, ended = run(snakes, mode, ["wait 100"])
    assert ended == (mode not in (Mode.SERVICE, Mode.ATTENDED))
    assert (host.table.clock.played == 100) == mode.scripted


@pytest.mark.parametrize("mode", Mode)
def test_only_a_service_outlasts_its_game(snakes, mode):
    host, ended = run(snakes, mode, ["end game"])
    assert not host.playing and ended == (mode is not Mode.SERVICE)
