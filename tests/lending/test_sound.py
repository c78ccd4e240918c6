"""The referee's voice on a phone, and its echo."""

import time

import numpy as np
import pytest

from companion.demo.voices import spoken
from companion.host.devices import Devices
from companion.host.playback import Pairing, Playback
from companion.lending.speaker import RATE, LentSpeaker
from companion.sound.audio import SPEECH_RATE, resampled, silence
from companion.voice.mixer import Mixer, QueuedSentence
from tests.lending.conftest import listened_to
from tests.lending.phones import Phone, has_said, until
from tests.screen.helpers import running


def tone(seconds, rate):
    return (0.5 * np.sin(np.arange(int(seconds * rate)) / 5)).astype(np.float32)


def test_sound_is_sent_a_little_ahead_without_gaps_at_the_chosen_volume():
    speaker = LentSpeaker("")
    speaker.mixer = Mixer(44_100)
    speaker.mixer.gain = 0.5
    speaker.mixer.add(line := QueuedSentence("Asha wins."))
    assert not list(speaker.due(100.0))
    line.samples, blocks = tone(1, 44_100), []
    for now in np.arange(100.07, 102, 0.025):
        blocks += (fresh := list(speaker.due(now)))
        assert all(now - 1e-6 <= at <= now + 0.25 for at, _ in fresh)
    ends = [at + len(pcm) / 2 / RATE for at, pcm in blocks]
    assert [at for at, _ in blocks] == pytest.approx([100.07, *ends[:-1]], abs=1e-4)
    assert ends[-1] == pytest.approx(101.07, abs=0.06)
    assert np.frombuffer(blocks[3][1], "<i2").max() / 32768 == pytest.approx(0.25, abs=0.01)


@pytest.mark.parametrize("borrowed", [True, False])
def test_the_guard_knows_when_the_referee_spoke_however_late_the_sound_is_read(borrowed):
    playback, said = Playback(), spoken("length", "rms")
    playback.add(said, "Length.", 102.0)
    pairing, heard = Pairing(playback, borrowed_microphone=borrowed), silence(6 * SPEECH_RATE)
    heard[int(2.2 * SPEECH_RATE) :][: len(said)] = said
    for start in range(0, len(heard), 800):
        at = 100 + start / SPEECH_RATE
        held_up = not borrowed and 101 < at < 104  # its own blocks bear the time of their reading
        pairing.heard(800, 104 if held_up else at)
        pairing.guard.cleaned(heard[start : start + 800])
    assert pairing.guard.is_own("length", 2.3, 2.9, sure=True)
    assert not pairing.guard.is_own("length", 0.2, 0.9, sure=True)


class Room:
    """A phone's microphone, which hears its own speaker loudly, and late."""

    def __init__(self, phone, played):
        self._phone, self._played, self._began = phone, played, time.monotonic()
        self._air = np.random.default_rng(0).normal(0, 0.002, 120 * SPEECH_RATE).astype(np.float32)
        self.quiet_from = self._began

    def sound(self, samples, at):
        self._air[int((at - self._began) * SPEECH_RATE) :][: len(samples)] += samples
        self.quiet_from = max(self.quiet_from, at + len(samples) / SPEECH_RATE)

    def send(self):
        while self._played:
            at, samples = self._played.pop(0)
            self.sound(resampled(samples, RATE, SPEECH_RATE), at + 0.4)
        start, now = self._phone.number, int((time.monotonic() - self._began) * SPEECH_RATE)
        if now > start + SPEECH_RATE:  # in bursts, as on a bad network
            samples = self._air[start:now][: 2 * SPEECH_RATE]
            assert self._phone.hear(samples, self._began + start / SPEECH_RATE).status == 200


@pytest.mark.usefixtures("with_whisper")
def test_it_obeys_a_player_but_not_the_same_words_from_its_own_mouth(screen, monkeypatch):
    screen.start("classic", "Asha,Ben", "snakes")
    call, host = spoken("I call length", "rms") / 2, screen.host
    monkeypatch.setattr("companion.lending.book._news_of", lambda *_: "")
    with Phone(screen, "speaker").playing() as played:
        room = Room(Phone(screen, "microphone"), played)
        until(lambda: host.rig.works("microphone") and host.rig.microphone._listener, room.send)
        until(lambda: time.monotonic() > room.quiet_from + 4, room.send)
        mixer, before = host.rig.speaker.voice.mixer, room.quiet_from
        mixer.add(QueuedSentence("I call length", samples=resampled(call, SPEECH_RATE, mixer.rate)))
        until(lambda: before < room.quiet_from < time.monotonic() - 2.5, room.send)
        assert not screen.on_host(lambda: host.table.game.view().category or host.table.question)
        room.sound(call, time.monotonic())
        until(lambda: screen.on_host(lambda: host.table.game.view().category), room.send)


def test_the_voice_moves_to_a_phone_and_back_and_is_never_in_both(room):
    with running(Devices(microphone="auto", speaker="auto", voice="espeak")) as screen:
        feed, phone = listened_to(screen).host.rig.speaker, Phone(screen, "speaker")
        own_tap = feed.source.tap
        with phone.playing() as played:
            until(lambda: played)
            assert has_said(screen, "as my speaker")() and not feed.source.mixer.busy
            screen.send("loans/stop", id=phone.id)
            until(has_said(screen, "I am using my own speaker."))
        until(lambda: "my own speaker" in feed.source.mixer.saying)
        assert feed.source.tap is own_tap and screen.host.rig.microphone._pairing is None
