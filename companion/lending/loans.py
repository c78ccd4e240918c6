"""One device, lent by one page."""

import secrets
import time
from dataclasses import dataclass, field
from typing import Any, Literal

from companion.lending.allowance import Allowance

LOST_AFTER_SECONDS = 5.0  # a shorter break is ridden out without a word


@dataclass(eq=False)
class Loan:
    sense: str  # or "hand"
    name: str  # of the lender
    device: Any
    player: str | None = None  # whose hand it is
    id: str = field(default_factory=lambda: secrets.token_hex(4))  # for any page to stop it by
    token: str = field(default_factory=lambda: secrets.token_hex(16))  # for the lender alone
    heard_at: float = field(default_factory=time.monotonic)
    has_worked: bool = False
    shared: bool = False  # it may be the referee's own camera, which its page cannot open meanwhile
    left: bool = False  # its page said so, and will ask for a new loan on its return
    requests: Allowance = field(default_factory=lambda: Allowance(a_second=25, most=40))
    traffic: Allowance = field(default_factory=lambda: Allowance(a_second=1e6, most=3e6))

    def heard(self) -> None:
        """Notes a usable upload. A garbled sender is thus as one that has gone."""
        self.heard_at, self.has_worked = time.monotonic(), True

    @property
    def quiet_for(self) -> float:
        return time.monotonic() - self.heard_at

    @property
    def state(self) -> Literal["starting", "working", "away"]:
        if self.left or self.quiet_for > LOST_AFTER_SECONDS:
            return "away"
        return "working" if self.has_worked else "starting"
