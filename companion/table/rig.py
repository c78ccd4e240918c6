"""Opens the devices for a game, and wires them to the loop.

A missing device is named with its cure, and play goes on without it. A file that cannot be used
is an error. Each sense's libraries load only if that sense is wanted.
"""

import importlib.util
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from companion.decks.model import Deck
from companion.errors import BadInput, DeviceMissing
from companion.games.catalogue import GAMES
from companion.games.setup import Setup
from companion.language.phrasebook import Phrasebook
from companion.language.remarks import Notice
from companion.table.loop import Loop
from companion.table.nudges import Nudger
from companion.text import listed

if TYPE_CHECKING:
    from companion.voice.speech import Speech
    from companion.voice.voice import Voice

_SOUND_FILES = {".wav", ".flac", ".ogg", ".opus", ".mp3", ".aiff", ".m4a"}

Wiring = Callable[[Loop], None]


@dataclass(frozen=True)
class Devices:
    """Each is "auto", "none", a device, or a file."""

    camera: str = "none"
    microphone: str = "none"
    speaker: str = "none"
    layout: Literal["auto", "held", "overhead"] = "auto"
    voice: str = "auto"
    engine: str = "auto"
    vosk_model: Path | None = None


class Rig:
    def __init__(
        self, devices: Devices, deck: Deck, setup: Setup, tell: Callable[[str], None]
    ) -> None:
        self._devices, self._deck, self._setup, self._tell = devices, deck, setup, tell
        self._voice: Voice | None = None
        self._wirings: dict[str, Wiring] = {}
        self._missing: list[str] = []
        secret = GAMES[setup.game].has_secrets
        for_cards = (
            'type "show" and the cards\' names' if secret else "say or type each card's name"
        )
        senses = (
            ("camera", devices.camera, self._open_camera, for_cards),
            ("speaker", devices.speaker, self._open_speaker, "verdicts are only printed"),
            ("microphone", devices.microphone, self._open_microphone, "type what you would say"),
        )
        with ExitStack() as self._stack:
            for name, choice, open_sense, meanwhile in senses:
                if choice.lower() == "none":
                    continue
                try:
                    self._wirings[name] = open_sense(choice)
                except DeviceMissing as missing:
                    tell(f"{missing} Meanwhile, {meanwhile}.")
                    self._missing.append(name)
            self._stack = self._stack.pop_all()

    @property
    def summary(self) -> str:
        absent = [name for name in ("camera", "microphone", "speaker") if name not in self._wirings]
        return f"No {listed(absent, 'or')}." if absent else "Watching and listening."

    def connect(self, loop: Loop) -> None:
        loop.table.cards_by_name = "camera" not in self._wirings
        self._stack.callback(loop.disconnect)
        for wire in self._wirings.values():
            wire(loop)
        if not loop.scripted and (loop.live_inputs or loop.recordings):
            nudger = Nudger(loop.table, lambda: bool(self._voice and self._voice.mixer.busy))
            loop.tickers.append(nudger.tick)
        if self._voice and (missing := [name for name in self._missing if name != "speaker"]):
            self._voice.say(f"I have no {listed(missing, 'or')}.")

    def finish(self) -> None:
        if self._voice:
            self._voice.finish()

    def close(self) -> None:
        self._stack.close()

    def _open_camera(self, choice: str) -> Wiring:
        from companion.sight import cameras
        from companion.sight.qr import zbar
        from companion.table.watching import CameraFeed, CardWatcher, VideoFeed

        live = cameras.names_a_device(choice)
        camera = cameras.open_camera(choice) if live else cameras.VideoFile(choice)
        self._stack.callback(camera.close)
        lack = "" if zbar() else " ZBar is missing, so hard codes get no second try. Install it."
        self._tell(f"Camera: {camera.name}.{lack}")

        def wire(loop: Loop) -> None:
            beep = self._voice.mixer.beep if self._voice else lambda: None
            watcher = CardWatcher(loop.table, self._devices.layout, beep)
            if isinstance(camera, cameras.VideoFile):
                loop.recordings.append(VideoFeed(camera, watcher))
            else:
                self._stack.enter_context(closing(CameraFeed(camera, watcher, loop)))
                if not loop.table.game.has_secrets:  # the other games ask for each card
                    loop.table.announce(
                        Notice("Show me the cards one at a time, the caller's first.")
                    )

        return wire

    def _open_speaker(self, choice: str) -> Wiring:
        from companion.table.speaking import Announcer
        from companion.voice.speakers import Loudspeaker, WavSpeaker
        from companion.voice.voice import Voice

        to_file = _is_sound_file(choice)
        if to_file and Path(choice).suffix.lower() != ".wav":
            raise BadInput(f"--speaker writes WAV files only, so {choice} must end in .wav.")
        if to_file and Path(choice).resolve() == Path(self._devices.microphone).resolve():
            raise BadInput(f"--speaker would overwrite {choice}, which --mic reads. Rename one.")
        speech = self._stack.enter_context(closing(_speech(self._devices.voice)))
        speaker = WavSpeaker(choice) if to_file else Loudspeaker(choice)
        voice = self._stack.enter_context(closing(Voice(speech, speaker)))
        speech.clip("Ready.")  # finds out now whether any voice works
        self._voice = voice
        self._tell(f"Speaker: {speaker.name}, with the {speech.name} voice.")

        def wire(loop: Loop) -> None:
            troubles: set[str] = set()

            def mention_once(trouble: str) -> None:
                if trouble not in troubles:
                    troubles.add(trouble)
                    loop.post(lambda: loop.table.announce(Notice(trouble)))

            def check_speaker() -> None:
                if isinstance(speaker, Loudspeaker) and not speaker.alive:
                    mention_once("The speaker has stopped. Verdicts are still printed.")

            voice.on_trouble = mention_once
            loop.table.audiences.append(Announcer(voice, self._deck))
            if isinstance(speaker, Loudspeaker):
                loop.has_loudspeaker = True
                loop.after_each_step.append(check_speaker)
            elif loop.scripted:  # lines take no time, so each sentence follows the last
                loop.table.audiences.append(lambda _: speaker.play_out())
            else:
                loop.tickers.append(speaker.play_for)

        return wire

    def _open_microphone(self, choice: str) -> Wiring:
        from companion.hearing.choice import choose_engine
        from companion.hearing.echo import EchoGuard, EchoReference
        from companion.hearing.listener import Listener
        from companion.hearing.microphones import AudioFile, Microphone
        from companion.table.listening import AudioFeed, MicrophoneFeed
        from companion.voice.speakers import Loudspeaker

        reference = None
        speaker = self._voice.speaker if self._voice else None
        if isinstance(speaker, Loudspeaker) and not _is_sound_file(choice):
            reference = EchoReference(speaker.mixer.rate)
        source = AudioFile(choice) if _is_sound_file(choice) else Microphone(choice, reference)
        self._stack.callback(source.close)
        grammar = Phrasebook(self._deck, self._setup.players, self._setup.game).grammar()
        chosen = choose_engine(grammar, self._devices.engine, self._devices.vosk_model)
        listener = Listener(chosen.engine, EchoGuard(reference) if reference else None)
        self._tell(f"Microphone: {source.name}.\nHearing: {chosen.explanation}")

        def wire(loop: Loop) -> None:
            if isinstance(source, AudioFile):
                loop.recordings.append(AudioFeed(source, listener, loop))
                return
            if reference and isinstance(speaker, Loudspeaker):
                speaker.tap = reference.played
            self._stack.enter_context(closing(MicrophoneFeed(source, listener, loop)))

        return wire


def _is_sound_file(choice: str) -> bool:
    return Path(choice).suffix.lower() in _SOUND_FILES or "/" in choice


def _speech(wanted: str) -> "Speech":
    from companion.models import installed_folder
    from companion.voice.speech import Speech
    from companion.voice.synthesisers import Espeak, Piper, Pyttsx3, Synthesiser

    chain: list[Synthesiser] = [Espeak()] if wanted == "espeak" else [Pyttsx3(), Espeak()]
    folder = installed_folder("piper") if importlib.util.find_spec("piper") else None
    if folder and wanted in ("auto", "piper"):
        chain.insert(0, Piper(min(folder.glob("*.onnx"))))
    elif wanted == "piper":
        raise BadInput(
            "Piper or its voice is not installed. "
            "Run: COMPANION_PIPER=1 scripts/run models get piper-en"
        )
    return Speech(chain)
