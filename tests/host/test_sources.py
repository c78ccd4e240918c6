"""A host whose camera, microphone and speaker are none of ours, as a phone's would be."""

import queue
import time
from contextlib import closing, contextmanager

import numpy as np
import pytest

from companion.appliance.lobby import Lobby
from companion.base.errors import BadInput, DeviceMissing
from companion.decks.library import find_folder
from companion.demo.video import frames, held
from companion.demo.voices import spoken
from companion.games.setup import Setup
from companion.host import rig
from companion.host.devices import Devices
from companion.host.host import Host
from companion.host.sources import Sources
from companion.sound.audio import SPEECH_RATE, silence
from companion.storage.journal import Journal
from companion.voice.mixer import Mixer
from companion.voice.speech import Speech
from companion.voice.synthesisers import SynthesisFailed

SETUP = Setup("classic", ("Asha", "Ben"), "Ben")
PATIENCE = 60


class Phone:
    name, fault, alive, closed = "a phone", "Open the page on a phone.", True, False

    def __init__(self):
        self.sent, self.mixer = queue.Queue(), Mixer(SPEECH_RATE)

    def read(self):
        return self.sent.get()

    def close(self):
        self.closed = True
        self.sent.put(None)

    def say(self, words):
        sound = np.concatenate([silence(3 * SPEECH_RATE), spoken(words, "rms") / 2, silence(20000)])
        sound += np.random.default_rng(0).normal(0, 0.002, len(sound)).astype(np.float32)
        for block in np.array_split(sound, len(sound) // 480):
            self.sent.put(block)


def keeping(texts):
    return lambda words: texts.append(str(words))


@contextmanager
def hosting(told=None, voice="espeak", **sources):
    """Yields the host, and the records of what it announces."""
    records = []
    told = [] if told is None else told
    with (
        closing(Journal()) as journal,
        Host(journal, Devices(voice=voice), keeping(told), sources=Sources(**sources)) as host,
    ):
        host.on_game.append(
            lambda table: table.audiences.append(lambda b: records.extend(a.record() for a in b))
        )
        yield host, records


def play(host, steps):
    """`steps` is a generator on the host's thread, which yields whatever it is waiting for."""
    deadline, awaited = time.monotonic() + PATIENCE, next(steps)

    def step():
        nonlocal awaited
        assert time.monotonic() < deadline, f"still waiting at line {steps.gi_frame.f_lineno}"
        if awaited and awaited() and not (awaited := next(steps, None)):
            host.loop.stop()

    host.loop.after_each_step.append(step)
    host.run()


@pytest.mark.usefixtures("with_whisper")
def test_a_round_is_heard_seen_and_spoken_through_a_phone(snakes, pictures, monkeypatch):
    camera, microphone, speaker, told = Phone(), Phone(), Phone(), []
    with hosting(told, camera=camera, microphone=microphone, speaker=speaker) as (host, records):

        def show(card, until):
            frame = [*frames([held(pictures[card], -1, 9)], 0.1)][-1]
            return lambda: until() or camera.sent.put(frame) or time.sleep(0.02)

        def happened(event):
            return lambda: any(record["event"] == event for record in records)

        def steps():
            host.start(snakes, SETUP)
            monkeypatch.setattr(host.table.phrasebook, "understand_speech", None)  # parsed once
            microphone.say("I call length")
            yield happened("called")
            yield show("King Cobra", lambda: host.table.game.view().shown)
            yield show("Common Sand Boa", happened("round_won"))
            yield (
                lambda: (
                    speaker.mixer.saying.startswith("Asha wins")
                    or (speaker.mixer.read(4000) is None)
                )
            )
            yield lambda: speaker.mixer.read(4000).any()

        play(host, steps())
    assert [r["player"] for r in records if r["event"] == "round_won"] == ["Asha"]
    assert told[2] == "Microphone: a phone."
    assert camera.closed and microphone.closed and speaker.closed


def test_a_phone_may_join_late_and_be_heard_between_games():
    microphone, told, said = Phone(), [], []
    microphone.alive = False
    with hosting(told, microphone=microphone) as (host, _):
        host.lobby = Lobby(host)
        host.notices.append(keeping(said))

        def steps():
            yield lambda: said
            assert told[0].startswith(Phone.fault) and host.rig.status.missing == ["microphone"]
            microphone.alive = True
            microphone.sent.put(silence(480))
            yield lambda: "The microphone is working." in said and told[-1].startswith("Hearing")
            assert str(host.rig.status.about["microphone"]) == "Microphone: a phone."
            microphone.say("what can I say")
            yield lambda: said[-1].startswith("You can name")

        play(host, steps())


def test_the_recogniser_follows_the_deck_into_and_out_of_each_game(snakes, monkeypatch):
    asked, real = [], rig.recogniser_for

    def recogniser_for(deck=None, folder=None):
        asked.append((deck and deck.name, folder))
        return real(deck, folder)

    monkeypatch.setattr(rig, "recogniser_for", recogniser_for)
    with hosting(camera=Phone()) as (host, _):

        def steps():
            host.start(snakes, SETUP)
            yield lambda: True
            host.leave()
            yield lambda: True
            host.resume()
            host.type_line("end game")
            yield lambda: not host.playing

        play(host, steps())
    no_deck, the_deck = (None, None), ("snakes", find_folder("snakes"))
    assert asked == [no_deck, the_deck, no_deck, the_deck, no_deck]


def test_the_sources_are_closed_if_the_host_cannot_open():
    phones = {"camera": Phone(), "microphone": Phone(), "speaker": Phone()}
    with pytest.raises(BadInput, match="Piper"), hosting(voice="piper", **phones):
        pass
    assert all(phone.closed for phone in phones.values())


def test_a_voice_that_always_fails_is_mentioned_once(monkeypatch):
    def fail(*_):
        raise SynthesisFailed("it crashed")

    monkeypatch.setattr(Speech, "_attempt", fail)
    with hosting(speaker=Phone()) as (host, _):
        host.notices.append(keeping(notices := []))
        for text in ("One.", "Two."):
            with pytest.raises(DeviceMissing) as trouble:
                host.rig.speaker.voice.speech.clip(text)
            host.rig.speaker.voice.on_trouble(trouble.value.words)
        host.loop.post(host.loop.stop)
        host.run()
    assert notices == [str(trouble.value)]
