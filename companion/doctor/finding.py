"""The outcome of one check."""

from dataclasses import dataclass

from companion.base.messages import Words, sentences


@dataclass(frozen=True)
class Finding:
    check: str
    ok: bool
    found: Words
    cure: Words = ""  # a passed check may have one too, for doing better
    cure_aloud: Words = ""  # where the written cure is a command, which nobody could follow by ear

    @property
    def spoken(self) -> Words:
        return sentences(self.found, self.cure_aloud or self.cure)
