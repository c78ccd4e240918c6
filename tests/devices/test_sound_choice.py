"""Which sound devices are used, on a stand-in for a Pi's ALSA as PortAudio presents it."""

import subprocess
import sys
from types import SimpleNamespace

import pytest

from companion.hearing.microphones import Microphone
from companion.sound import devices, ports
from companion.sound.ports import PortKeeper
from companion.voice.speakers import Loudspeaker
from tests.helpers import companion

# The driver, the name, and the channels in and out.
JACK = ("bcm2835_headpho", "bcm2835 Headphones", 0, 8)
SPEAKER = ("USB-Audio", "UACDemoV1.0", 0, 2)
WEBCAM = ("USB-Audio", "HD Pro Webcam C920", 2, 0)
MICROPHONE = ("USB-Audio", "Desk Microphone", 1, 0)
MICROPHONE_WITH_A_SOCKET = ("USB-Audio", "Yeti Stereo Microphone", 2, 2)


class Pi:
    """As in pa_linux_alsa.c: the list is made once, of the cards and the plugins that open."""

    class PortAudioError(Exception):
        pass

    def __init__(self, folder):
        self.folder, self.now, self.rescans = folder, 0.0, -1
        self.cards, self.streams, self._initialized = [], [], 0
        self.server_answers = self.broken = self.speaking = False
        self.InputStream = self.OutputStream = self._open

    def plug(self, *cards):
        self.cards = cards
        lines = (
            f"{n:2} [Card{n:<11}]: {c[0]} - {c[1]}\n{'':22}{c[1]}\n" for n, c in enumerate(cards)
        )
        (self.folder / "cards").write_text("".join(lines))

    def start_server(self):
        (self.folder / "pipewire-0").touch()

    def use(self, speaker="auto"):
        self.speaker = Loudspeaker(speaker).connected_if_there()
        self.microphone = Microphone("auto", connect=False).connected_if_there()
        self._keeper = PortKeeper([self.speaker, self.microphone], lambda: self.speaking)

    def after(self, seconds):
        """The names of the speaker and the microphone, or None for one that is dead."""
        for _ in range(4 * seconds):
            self.now += 0.25
            for stream in self.streams:
                if stream.card is None or stream.card in self.cards:
                    stream.port._last_block_at = self.now
            self._keeper.tend()
        both = (self.speaker, self.microphone)
        return tuple(port.name.partition(":")[0] if port.alive else None for port in both)

    def _initialize(self):
        if self.broken:
            raise self.PortAudioError("Error initializing PortAudio: Unanticipated host error")
        found = [(f"{c[1]}: Audio (hw:{n},0)", *c[2:], c) for n, c in enumerate(self.cards)]
        found += [("pulse", 32, 32, None)] * self.server_answers
        self._listed = [*found, ("default", *self.cards[0][2:], self.cards[0])]
        self._initialized, self.rescans = 1, self.rescans + 1
        self.default = SimpleNamespace(device={"input": -1, "output": len(found)})

    def _terminate(self):
        assert not self.streams
        self._initialized = 0

    def query_devices(self):
        if not self._initialized:
            raise self.PortAudioError("Error querying devices: PortAudio not initialized")
        fields = ("index", "name", "max_input_channels", "max_output_channels")
        return [
            dict(zip(fields, (n, *each), strict=False), default_samplerate=48_000)
            for n, each in enumerate(self._listed)
        ]

    def _open(self, device, callback, **_):
        if (card := self._listed[device][3]) and card not in self.cards:
            raise self.PortAudioError("Device unavailable")
        stream = SimpleNamespace(card=card, port=callback.__self__, start=list, stop=list)
        stream.close = lambda: self.streams.remove(stream)
        self.streams.append(stream)
        return stream


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pi = Pi(tmp_path)
    monkeypatch.setitem(sys.modules, "sounddevice", pi)
    monkeypatch.setattr(devices, "_SOUND_CARDS", tmp_path / "cards")
    monkeypatch.setattr(ports, "time", SimpleNamespace(monotonic=lambda: pi.now))
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    yield pi
    pi.speaker.close()
    pi.microphone.close()


@pytest.mark.parametrize(
    ("cards", "speaker", "microphone"),
    [
        ((JACK, WEBCAM), "default", WEBCAM[1]),
        ((JACK, WEBCAM, SPEAKER, MICROPHONE), SPEAKER[1], MICROPHONE[1]),
        ((JACK, MICROPHONE_WITH_A_SOCKET, SPEAKER), SPEAKER[1], MICROPHONE_WITH_A_SOCKET[1]),
    ],
)
def test_with_no_sound_server_usb_comes_first(pi, cards, speaker, microphone):
    pi.plug(*cards)
    pi.use()
    assert (pi.after(30), pi.rescans) == ((speaker, microphone), 0)


def test_a_usb_speaker_is_taken_up_again_but_not_in_mid_sentence(pi):
    pi.plug(JACK, MICROPHONE, SPEAKER)
    pi.use()
    pi.plug(JACK, MICROPHONE)
    assert pi.after(10) == ("default", MICROPHONE[1])
    pi.plug(JACK, MICROPHONE, SPEAKER)
    pi.speaking = True
    assert pi.after(10) == ("default", MICROPHONE[1])
    pi.speaking = False
    assert pi.after(3) == (SPEAKER[1], MICROPHONE[1])


@pytest.mark.parametrize(("wanted", "name"), [("headphones", JACK[1]), ("default", "default")])
def test_a_chosen_speaker_is_kept_whatever_is_plugged_in(pi, wanted, name):
    pi.plug(JACK, MICROPHONE)
    pi.use(wanted)
    pi.plug(JACK, MICROPHONE, SPEAKER)
    assert pi.after(10)[0] == name


@pytest.mark.parametrize("socket_comes_first", [True, False])
def test_raw_devices_are_given_up_to_a_sound_server_that_comes_late(pi, socket_comes_first):
    pi.plug(JACK, MICROPHONE, SPEAKER)
    if socket_comes_first:
        pi.start_server()
    pi.use()
    if not socket_comes_first:
        assert pi.after(30) == (SPEAKER[1], MICROPHONE[1])
        pi.start_server()
    pi.server_answers = True
    assert pi.after(5) == ("pulse", "pulse")
    rescans = pi.rescans
    pi.plug(JACK, MICROPHONE)  # that is now the server's business
    assert (pi.after(30), pi.rescans) == (("pulse", "pulse"), rescans)


def test_a_rescan_that_fails_is_explained_and_tried_again(pi):
    pi.plug(JACK, MICROPHONE)
    pi.use()
    pi.broken = True
    pi.plug(JACK, MICROPHONE, SPEAKER)
    assert pi.after(10) == (None, None)
    assert "The sound system does not answer" in str(pi.speaker.fault)
    pi.broken = False
    assert pi.after(5) == (SPEAKER[1], MICROPHONE[1])


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it breaks ALSA's configuration")
def test_a_real_portaudio_that_cannot_start_stops_neither_a_game_nor_the_doctor(
    tmp_path, monkeypatch
):
    (tmp_path / "alsa.conf").write_text("pcm { {")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    bare = subprocess.run([sys.executable, "-c", "import sounddevice"], capture_output=True)
    assert b"PortAudioError" in bare.stderr
    game = "play --game classic --deck snakes --players Asha,Ben --script - --speaker auto"
    played = companion(*game.split(), stdin="length\nKing Cobra\nRed Sand Boa\n")
    assert (played.returncode, "Asha wins" in played.stdout) == (0, True)
    checked = companion("doctor", "--camera", "none", "--mic", "none")
    assert (checked.returncode, "PortAudio does not start" in checked.stdout) == (1, True)
    for done in (played, checked):
        assert (
            "system does not answer" in done.stdout + done.stderr and "Traceback" not in done.stderr
        )
