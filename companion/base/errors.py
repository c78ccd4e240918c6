"""Failures that a user can act on. Each message names the cause and the cure."""

from pathlib import Path

from companion.base.messages import WordedError, Words, msg


class CompanionError(WordedError):
    exit_status = 1


class BadInput(CompanionError):
    """A flag, file or name that cannot be used as given."""

    exit_status = 2


class DeviceMissing(CompanionError):
    """A camera, microphone or speaker is not to be had. Play can go on without it."""


class NotSaved(CompanionError):
    """The disk would not take a move, which has therefore not been made."""

    def __init__(self, journal: Path, cause: Words) -> None:
        super().__init__(
            msg(
                "Cannot save to the journal {journal}: {cause}. Everything announced so far is "
                "safe. Make room or allow writing, then: companion resume. "
                "Or set COMPANION_HOME to another folder.",
                journal=journal,
                cause=cause,
            )
        )
        self.cause = cause


class JournalDamaged(CompanionError):
    def __init__(self, journal: Path) -> None:
        text = msg(
            "The journal {journal} is damaged. To rescue what it holds: companion resume",
            journal=journal,
        )
        super().__init__(text)
