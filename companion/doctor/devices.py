"""Checks of the camera, microphone and speaker, as they are now."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from companion.base.messages import Words, digits, msg, sentences
from companion.doctor.finding import Finding
from companion.host.status import Status

_FAINT_DECIBELS, _CLIPPING_DECIBELS = -40, -0.1
_MISSING = {
    "camera": (msg("I have no camera."), msg("Plug one in, or check its cable.")),
    "microphone": (
        msg("I have no microphone."),
        msg("Plug one in. Until then, use the control cards."),
    ),
    "speaker": (msg("I have no speaker."), msg("Plug one in, and switch it on.")),
}
_UNUSED = {
    "camera": msg("The camera is not used."),
    "microphone": msg("The microphone is not used."),
    "speaker": msg("The speaker is not used."),
}


def missing_device(name: str) -> Finding:
    found, cure = _MISSING[name]
    return Finding(name, False, found, cure_aloud=cure)


def findings_in(status: Status, heard_itself: bool | None = None) -> Iterator[Finding]:
    """A finding for each device. `loudest` must be from when somebody was asked to speak."""
    for name, works in status.working.items():
        if not (about := status.about.get(name)):
            yield Finding(name, True, _UNUSED[name])
        elif not works:
            yield replace(missing_device(name), cure=about)
        elif name == "microphone":
            yield microphone_level(status.loudest)
        elif name == "speaker":
            # A microphone that sends only silence is no witness.
            yield _speaker(about, heard_itself if status.loudest > 0 or heard_itself else None)
        else:
            yield Finding(name, True, about, advice_on_aim(status))


def _speaker(about: Words, heard: bool | None) -> Finding:
    if heard is None:
        cure = msg("If you heard nothing, turn it up, or choose another with --speaker.")
        return Finding("speaker", True, about, cure)
    if heard:
        return Finding("speaker", True, sentences(about, msg("I heard its test sound.")))
    cure = msg(
        "Switch it on and turn it up, or choose another: --speaker '?' lists them. "
        "If you did hear a rising tone, all is well: headphones and speakerphones hide it from me."
    )
    found = msg("I did not hear my own test sound.")
    aloud = msg("If you can hear me well, pay no heed.")
    return Finding("speaker", False, found, sentences(about, cure), aloud)


def advice_on_aim(status: Status) -> Words:
    from companion.sight.aiming import advice

    return advice(*status.view) if status.view else ""


def microphone_level(loudest: float) -> Finding:
    fault = partial(Finding, "microphone", False)
    if loudest <= 0:
        cure = msg(
            "Unmute it, allow this program to use it, and raise its level in the sound settings, "
            "or with alsamixer."
        )
        return fault(msg("The microphone sends only silence."), cure, msg("Check its mute switch."))
    peak = digits(decibels := 20 * math.log10(loudest), ".0f")
    if decibels < _FAINT_DECIBELS:
        cure = msg(
            "Its peak was {peak} dB. If you did speak, move it closer or raise its level "
            "in the sound settings, or with alsamixer.",
            peak=peak,
        )
        return fault(msg("The microphone is faint."), cure, msg("Move it closer."))
    if decibels > _CLIPPING_DECIBELS:
        cure = msg("Lower its level in the sound settings, or with alsamixer.")
        return fault(msg("The microphone is overloaded."), cure, msg("Move it further away."))
    found = msg("The microphone's level is good: {peak} dB at most.", peak=peak)
    return Finding("microphone", True, found)
