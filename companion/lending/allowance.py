"""How much a sender may send."""

from time import monotonic


class Allowance:
    """An amount to spend, which grows back steadily up to the most that can go at once."""

    def __init__(self, a_second: float, most: float) -> None:
        self._a_second, self._most = a_second, most
        self._left, self._at = most, monotonic()

    def covers(self, amount: float = 1) -> bool:
        """Whether there is enough. If so, it is spent."""
        now = monotonic()
        self._left = min(self._most, self._left + self._a_second * max(0, now - self._at))
        self._at = now
        if enough := amount <= self._left:
            self._left -= amount
        return enough
