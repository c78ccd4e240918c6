"""Checks of the camera, microphone and speaker, as they are now."""

import math
from collections.abc import Iterator
from dataclasses import replace

from companion.doctor.finding import Finding
from companion.host.status import Status

_FAINT_DECIBELS, _CLIPPING_DECIBELS = -40, -0.1
_PLUG_IN = {
    "camera": "Plug one in, or check its cable.",
    "microphone": "Plug one in. Until then, use the control cards.",
    "speaker": "Plug one in, and switch it on.",
}


def missing_device(name: str) -> Finding:
    return Finding(name, False, f"I have no {name}.", cure_aloud=_PLUG_IN[name])


def findings_in(status: Status, heard_itself: bool | None = None) -> Iterator[Finding]:
    """Its `loudest` is to be from a time when somebody was asked to speak."""
    for name, works in status.working.items():
        if not (about := status.about.get(name)):
            yield Finding(name, True, f"The {name} is not used.")
        elif not works:
            yield replace(missing_device(name), cure=about)
        elif name == "microphone":
            yield microphone_level(status.loudest)
        elif name == "speaker":
            # A microphone that sends only silence is no witness.
            yield _speaker(about, heard_itself if status.loudest > 0 or heard_itself else None)
        else:
            yield Finding(name, True, about, advice_on_aim(status))


def _speaker(about: str, heard: bool | None) -> Finding:
    if heard is None:
        cure = "If you heard nothing, turn it up, or choose another with --speaker."
        return Finding("speaker", True, about, cure)
    if heard:
        return Finding("speaker", True, f"{about} I heard its test sound.")
    cure = (
        f"{about} Switch it on and turn it up, or choose another: --speaker '?' lists them. "
        "If you did hear a rising tone, all is well: headphones and speakerphones hide it from me."
    )
    aloud = "If you can hear me well, pay no heed."
    return Finding("speaker", False, "I did not hear my own test sound.", cure, aloud)


def advice_on_aim(status: Status) -> str:
    from companion.sight.aiming import advice

    return advice(*status.view) if status.view else ""


def microphone_level(loudest: float) -> Finding:
    mixer = "its level in the sound settings, or with alsamixer."
    if loudest <= 0:
        cure = f"Unmute it, allow this program to use it, and raise {mixer}"
        aloud = "Check its mute switch."
        return Finding("microphone", False, "The microphone sends only silence.", cure, aloud)
    decibels = 20 * math.log10(loudest)
    if decibels < _FAINT_DECIBELS:
        cure = f"Its peak was {decibels:.0f} dB. If you did speak, move it closer or raise {mixer}"
        return Finding("microphone", False, "The microphone is faint.", cure, "Move it closer.")
    if decibels > _CLIPPING_DECIBELS:
        cure, aloud = f"Lower {mixer}", "Move it further away."
        return Finding("microphone", False, "The microphone is overloaded.", cure, aloud)
    return Finding(
        "microphone", True, f"The microphone's level is good: {decibels:.0f} dB at most."
    )
