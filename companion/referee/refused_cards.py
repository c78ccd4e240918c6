"""Cards that the rules have turned down, and that the players may yet allow or give to another."""

from companion.base.messages import msg
from companion.games import events as ev
from companion.games.game import OutOfOrder, Refusal
from companion.games.moves import Amend, Show


class RefusedCards:
    def __init__(self) -> None:
        self.latest: Show | None = None  # if the last card shown was refused
        self._allowable: dict[str, Show | Amend] = {}

    @property
    def allowable(self) -> Show | Amend | None:
        """The move that "allow it" would make."""
        return next(reversed(self._allowable.values()), None)

    def note(self, refusal: Refusal) -> None:
        """Notes a refusal. A card that cannot be allowed replaces those tried before it."""
        if isinstance(tried := refusal.tried, Show):
            self.latest = tried
            self._allowable.pop(tried.player or "", None)
        elif isinstance(tried, Amend):
            self.latest = None
            self._allowable.clear()
        if isinstance(refusal, OutOfOrder):
            self._allowable.pop(refusal.player, None)
            self._allowable[refusal.player] = refusal.move

    def allow(self) -> Show | Amend:
        if not self._allowable:
            raise Refusal(msg("There is no refused card to allow."))
        return self._allowable.popitem()[1]

    def forget_after(self, event: ev.Event) -> None:
        if isinstance(event, ev.Verdict | ev.Undone | ev.Recounted | ev.Reassigned | ev.Amended):
            self._allowable.clear()
            self.latest = None
        if isinstance(event, ev.Shown | ev.PlayerLeft):
            self._allowable.pop(event.player, None)
