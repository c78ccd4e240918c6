"""The outcome of one check."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    check: str
    ok: bool
    found: str
    cure: str = ""  # a passed check may have one too, for doing better
    cure_aloud: str = ""  # where the written cure is a command, which nobody could follow by ear

    @property
    def spoken(self) -> str:
        return f"{self.found} {self.cure_aloud or self.cure}".strip()
