"""Shutting down. The referee has no right to: it leaves, and its service then powers off."""

from companion.base.messages import msg, sentences
from companion.host.host import Host

SHUT_DOWN_STATUS = 64  # scripts/install-pi knows it too


class PowerSwitch:
    def __init__(self, host: Host) -> None:
        self._host = host
        self.pressed = False
        host.on_game.append(lambda table: setattr(table, "shut_down", self.press))

    def press(self) -> None:
        self.pressed = True
        saved = msg("The game is saved.") if self._host.playing else ""
        self._host.rig.hush()
        self._host.say(
            sentences(saved, msg("Goodbye. Wait half a minute before you pull the plug."))
        )
        self._host.loop.stop()
