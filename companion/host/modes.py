"""What moves a host's time, and what ends its run."""

from enum import Enum, auto


class Mode(Enum):
    SERVICE = auto()  # game after game, until it is stopped
    ATTENDED = auto()  # one game, with a person at the keyboard
    UNATTENDED = auto()  # one game, or as much of it as the lines and recordings hold
    # In these, only "wait" moves the time, and the run ends with the lines.
    SCRIPTED_SERVICE = auto()
    SCRIPT = auto()  # one game
    TYPED_SCRIPT = auto()  # one game, which ends the run too, since a person would type on

    @classmethod
    def of(cls, *, script: bool, keyboard: bool, stays: bool) -> "Mode":
        if stays:
            return cls.SCRIPTED_SERVICE if script else cls.SERVICE
        if keyboard:
            return cls.TYPED_SCRIPT if script else cls.ATTENDED
        return cls.SCRIPT if script else cls.UNATTENDED

    @property
    def scripted(self) -> bool:
        return self in (Mode.SCRIPTED_SERVICE, Mode.SCRIPT, Mode.TYPED_SCRIPT)

    @property
    def stays(self) -> bool:
        return self in (Mode.SERVICE, Mode.SCRIPTED_SERVICE)

    @property
    def lingers(self) -> bool:
        """Whether people are there to mend the move that ended a game."""
        return self in (Mode.SERVICE, Mode.ATTENDED)
