"""Checks of the libraries, models and storage."""

import importlib
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing

from companion.base import paths
from companion.base.errors import CompanionError, DeviceMissing
from companion.base.messages import Words, digits, msg, sentences
from companion.doctor.finding import Finding
from companion.sound.devices import portaudio
from companion.storage.settings import load_settings

_INSTALL_AGAIN = msg("Run the installer again.")
_RESTART = msg("Switch me off and on again.")
_REINSTALL = msg("Delete .venv and run scripts/run, or reinstall Companion with pip.")
# The check's name, the module that proves it, and any package from Debian and from Homebrew.
_LIBRARIES = (
    ("OpenCV", "cv2", None),
    ("zxing-cpp", "zxingcpp", None),
    ("ZBar", "pyzbar.pyzbar", ("libzbar0", "zbar")),
    ("PortAudio", "sounddevice", None),
    ("libsndfile", "soundfile", ("libsndfile1", "libsndfile")),
    ("PocketSphinx", "pocketsphinx", None),
    ("Vosk", "vosk", ("libatomic1", "gcc")),
)
_LEAST_FREE_MEGABYTES = 50


def machine_findings() -> Iterator[Finding]:
    yield from library_findings()
    yield _speex()
    yield _synthesiser()
    yield from _models()
    yield _storage()
    for fault in load_settings().faults:
        cure_aloud = msg("It is passed over.")
        yield Finding("settings", False, msg("A setting cannot be read."), fault, cure_aloud)


def library_findings() -> Iterator[Finding]:
    for name, module, packages in _LIBRARIES:
        try:
            if module == "sounddevice":
                portaudio()
            else:
                importlib.import_module(module)
        except DeviceMissing as fault:
            found = msg("{library} does not start.", library=name)
            yield Finding(name, False, found, fault.words, _RESTART)
        except (ImportError, OSError) as error:
            found = msg("{library} does not load.", library=name)
            lacks_wheel = isinstance(error, ModuleNotFoundError)
            cure = _install(*packages) if packages and not lacks_wheel else _REINSTALL
            yield Finding(name, False, found, sentences(f"{error}.", cure), _INSTALL_AGAIN)
        else:
            yield Finding(name, True, msg("{library} loads.", library=name))


def _install(debian: str, homebrew: str) -> Words:
    mac = sys.platform == "darwin"
    return _run(f"brew install {homebrew}" if mac else f"sudo apt install {debian}")


def _run(command: str) -> Words:
    return msg("Run: {command}", command=command)


def _speex() -> Finding:
    from companion.hearing import speex

    if speex.library():
        return Finding("SpeexDSP", True, msg("{library} loads.", library="SpeexDSP"))
    found = msg("SpeexDSP is missing, so I cannot hear a call while I speak.")
    return Finding("SpeexDSP", False, found, _install("libspeexdsp1", "speexdsp"), _INSTALL_AGAIN)


def _synthesiser() -> Finding:
    cure = _install("espeak-ng", "espeak-ng")
    try:
        from companion.voice.choice import choose_speech

        with closing(choose_speech(load_settings().values["voice"])) as speech:
            usual = speech.name
            for sentence in ("Testing.", "Again."):  # one failure is forgiven
                speech.clip(sentence)
            spare = speech.name
    except (CompanionError, ImportError, OSError) as error:
        cure = sentences(error.words if isinstance(error, CompanionError) else str(error), cure)
        return Finding("voice", False, msg("No voice works."), cure, _INSTALL_AGAIN)
    if not shutil.which("espeak-ng"):
        return Finding("voice", False, msg("espeak-ng is missing."), cure, _INSTALL_AGAIN)
    if spare == usual:
        return Finding("voice", True, msg("The {name} voice works.", name=usual))
    found = msg("The {name} voice fails.", name=usual)
    cure = msg("{name} stands in. To settle for it: companion settings voice espeak", name=spare)
    return Finding("voice", False, found, cure, msg("I am using a spare."))


def _models() -> Iterator[Finding]:
    from companion.storage.downloads import catalogue, fault_in

    for model in catalogue().values():
        get = f"companion models get {model.name}"
        if not model.folder.exists():
            yield Finding(model.name, True, msg("{name} is not installed.", name=model.name), get)
        elif fault := fault_in(model):
            found = msg("The model {name} is damaged.", name=model.name)
            yield Finding(model.name, False, found, sentences(fault, _run(get)), _INSTALL_AGAIN)
        else:
            yield Finding(model.name, True, msg("{name} is installed.", name=model.name))


def _storage() -> Finding:
    home = paths.home()
    try:
        home.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=home, buffering=0) as trial:
            trial.write(b"x")
    except OSError as error:
        cure = msg(
            "{folder}: {cause}. Make it writable, or set COMPANION_HOME to another folder.",
            folder=home,
            cause=error.strerror,
        )
        aloud = msg("Check the memory card.")
        return Finding("storage", False, msg("Games cannot be saved."), cure, aloud)
    if (free := shutil.disk_usage(home).free // 10**6) < _LEAST_FREE_MEGABYTES:
        cure = msg("Make room in {folder}, or set COMPANION_HOME to another folder.", folder=home)
        aloud = msg("Make some room.")
        return Finding("storage", False, msg("The disk is nearly full."), cure, aloud)
    found = msg("{size} MB are free for games in {folder}.", size=digits(free, ","), folder=home)
    return Finding("storage", True, found)
