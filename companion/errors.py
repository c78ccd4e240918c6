"""Failures that a user can act on. Each message names the cause and the cure."""


class CompanionError(Exception):
    exit_status = 1


class BadInput(CompanionError):
    """A flag, file or name that cannot be used as given."""

    exit_status = 2


class DeviceMissing(CompanionError):
    """A camera, microphone or speaker is not to be had. Play can go on without it."""
