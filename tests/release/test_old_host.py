"""Programs written for the host of release 0.1.0. They pass with that release too."""

from argparse import Namespace
from contextlib import closing
from urllib.request import urlopen

import pytest
import soundfile
from companion.table.devices import Devices
from companion.table.host import Host
from companion.table.journal import Journal
from companion.table.listening import Ears
from companion.table.looking import Eyes
from companion.table.loop import Loop
from companion.table.rig import Rig
from companion.table.speaking import Mouth

from companion.appliance.lobby import Lobby
from companion.cli.screen import open_screen
from companion.demo.video import held, write_video
from companion.demo.voices import spoken, write_track
from companion.doctor.checkup import Checkup
from companion.doctor.devices import aiming_advice, device_findings
from companion.games.setup import Setup
from companion.language.grammar import one_of

GRAMMAR = ((one_of("venom toxicity", "length"),),)


class Player(Loop):
    """Plays its recordings to their ends."""

    _time_is_over, _may_hurry = False, True

    def _do(self, job):
        job()

    @property
    def _finished(self):
        return all(recording.finished for recording in self.recordings)


@pytest.fixture(scope="module")
def devices(pictures, tmp_path_factory):
    folder = tmp_path_factory.mktemp("recorded")
    write_video(folder / "card.avi", [held(pictures["King Cobra"], -1, 9)], 0.3)
    write_track(folder / "call.wav", [(2.0, spoken("venom toxicity", "rms"))], 4)
    files = (str(folder / name) for name in ("card.avi", "call.wav", "referee.wav"))
    return Devices(*files, voice="espeak")


def test_each_sense_works_alone_on_a_loop_of_ones_own(devices, snakes):
    loop, seen, heard = Player(scripted=False), set(), []
    eyes = Eyes(devices.camera, loop, lambda codes, t: seen.update(c.payload for c in codes))
    ears = Ears(devices, loop, print, lambda *said: heard.append(said), None)
    with closing(eyes), closing(ears), closing(Mouth(devices, loop, print)) as mouth:
        ears.listen_for(GRAMMAR)
        ears.grammar = GRAMMAR
        mouth.say("Ready.")
        eyes.start()
        ears.start()
        loop.run()
        assert eyes.latest and ears.loudest > 0.1 and not (ears.port or mouth.port or eyes.live)
    assert seen == {snakes.payload(snakes.card("King Cobra"))}
    assert heard == [("venom toxicity", True)]
    assert soundfile.read(devices.speaker)[0].any()


def test_a_rig_opens_its_own_devices_and_can_be_checked(devices):
    loop, heard, said = Player(scripted=False), [], []
    senses = {"see": lambda *_: None, "hear": lambda text, sure: heard.append(text), "say": print}
    with closing(Rig(devices, loop, print, **senses)) as rig:
        rig.listen_for(GRAMMAR)
        rig.expect(lambda: GRAMMAR)
        checkup = Checkup(rig, said.append, aloud=False)
        loop.tickers.append(checkup.tick)
        rig.start()
        loop.run()
        assert heard == ["venom toxicity"] and rig.ears.grammar == GRAMMAR
        assert (rig.missing, rig.summary) == ([], "Watching and listening.")
        assert aiming_advice(rig) == "The camera is well aimed."
        assert [finding.ok for finding in device_findings(rig, 0.0)] == [True, False, True]
    assert [finding.ok for finding in checkup.findings[:3]] == [True] * 3


def test_the_host_shows_its_parts_and_serves_the_screen_and_the_lobby(devices, snakes):
    with (
        closing(Journal()) as journal,
        Host(journal, devices, scripted=True) as host,
        open_screen(host, Namespace(port=0, lan=False)) as url,
    ):
        assert isinstance(host, Loop) and isinstance(host.rig.eyes, Eyes) and host.scripted
        ticks, host.usher = [], Lobby(host)
        host.tickers.append(ticks.append)
        host.start(snakes, Setup("classic", ("Asha", "Ben"), "Ben"))
        host.read(["wait 5"])
        host.run()
        assert host.table.game.view().category.startswith("Venom")
        assert sum(ticks) == pytest.approx(5) == host.now and len(host.recordings) == 2
        assert host.journal is journal and host.rig.mouth.voice.mixer.gain == 1
        assert host.monitor.preview().jpeg == urlopen(f"{url}api/preview").read()
        host.start(snakes, Setup("guess", ("Asha", "Ben"), "Ben"))
        assert host.monitor.private and not host.monitor.preview()
