"""Chooses the synthesisers, best first."""

import importlib.util

from companion.base import paths
from companion.base.errors import BadInput
from companion.base.messages import msg
from companion.storage.downloads import installed_folder
from companion.voice.kept import KeptPhrases
from companion.voice.speech import Speech
from companion.voice.synthesisers import Espeak, Piper, Pyttsx3, Synthesiser


def choose_speech(wanted: str) -> Speech:
    chain: list[Synthesiser] = [Espeak()] if wanted == "espeak" else [Pyttsx3(), Espeak()]
    folder = installed_folder("piper") if importlib.util.find_spec("piper") else None
    if folder and wanted in ("auto", "piper"):
        piper = Piper(min(folder.glob("*.onnx")))
        return Speech([piper, *chain], KeptPhrases(paths.home() / "phrases", piper.voice))
    if wanted == "piper":
        raise BadInput(
            msg(
                "Piper or its voice is not installed. "
                "Run: COMPANION_PIPER=1 scripts/run models get piper-en"
            )
        )
    return Speech(chain)
