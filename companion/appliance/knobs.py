"""Between games: the volume, and shutting down."""

from collections.abc import Callable

from companion.appliance.menu import Wish
from companion.appliance.power import PowerSwitch
from companion.base.messages import Words, msg
from companion.games.phrases import CANNOT_SHUT_DOWN, SHUT_DOWN_QUESTION
from companion.host.host import Host
from companion.referee.questions import Confirmation

_STAYING = msg("I am staying on.")


class Knobs:
    """The volume and the power switch. `carry_on` says its words, then the question still open."""

    def __init__(
        self, host: Host, switch: PowerSwitch | None, carry_on: Callable[[Words], None]
    ) -> None:
        self._host, self._switch, self._carry_on = host, switch, carry_on
        self._asked_at: float | None = None
        self.help = (
            msg("I also know shut down, louder and quieter.")
            if switch
            else msg("I also know louder and quieter.")
        )
        host.loop.tickers.append(self._tick)

    def see_to(self, wish: Wish, *, may_shut_down: bool) -> bool:
        """Grants a wish for these, and gives whether it was one. Only yes lets a shutdown go on."""
        asked, self._asked_at = self._asked_at is not None, None
        match wish.meaning if wish.kind == "command" else "":
            case "louder" | "quieter":
                self._host.say(self._host.preferences.turn_volume(wish.meaning == "louder").text)
            case "off" if not self._switch:
                self._host.say(CANNOT_SHUT_DOWN)
            case "off" if not may_shut_down:
                self._host.say(msg("First say that's all, so that I keep these cards."))
            case "off":
                self._asked_at = self._host.loop.now
                self._host.say(SHUT_DOWN_QUESTION)
            case "yes" if asked and self._switch:
                self._switch.press()
            case "no" | "undo" if asked:
                self._carry_on(_STAYING)
            case _:
                return False
        return True

    def call_off(self) -> None:
        self._asked_at = None

    def _tick(self, _: float) -> None:
        now = self._host.loop.now
        if self._asked_at is not None and now - self._asked_at > Confirmation.patience:
            self._asked_at = None
            if self._host.in_lobby:  # unless a game has been started on the page
                self._carry_on(_STAYING)
