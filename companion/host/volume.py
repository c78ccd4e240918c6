"""The steps of "louder" and "quieter"."""

from typing import TYPE_CHECKING

from companion.base.errors import CompanionError
from companion.games.phrases import NO_SPEAKER
from companion.games.remarks import VolumeChosen
from companion.storage.settings import LOUDEST, QUIETEST

if TYPE_CHECKING:
    from companion.host.speaker_feed import SpeakerFeed

_STEPS = (QUIETEST, 15, 25, 35, 50, 70, 100, 140, LOUDEST)  # about 3 dB apart


def turn_volume(speaker: "SpeakerFeed | None", *, louder: bool) -> VolumeChosen:
    """The answer has neither word in it, or its echo could turn the volume again."""
    if not speaker:
        return VolumeChosen(NO_SPEAKER, None)
    now = round(100 * speaker.voice.mixer.gain)
    further = [step for step in _STEPS if (step > now if louder else step < now)]
    if not further:
        return VolumeChosen(f"That is as {'high' if louder else 'low'} as I go.", now)
    percent = further[0 if louder else -1]
    try:
        speaker.scale_volume(percent / now)
    except CompanionError:
        return VolumeChosen("Like this, for now. I cannot save the setting.", percent)
    return VolumeChosen("Like this.", percent)
