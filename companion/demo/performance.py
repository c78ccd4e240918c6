"""What staged players show and say, and when."""

from dataclasses import dataclass, field

from companion.audio import SPEECH_RATE, Samples
from companion.demo.video import Appearance
from companion.demo.voices import VOICES, spoken


@dataclass
class Performance:
    players: tuple[str, ...]
    now: float = 3.5  # after the referee's opening words
    appearances: list[Appearance] = field(default_factory=list)
    lines: list[tuple[float, Samples]] = field(default_factory=list)
    outcomes: list[str | None] = field(default_factory=list)  # who should win each round

    def say(self, player: str, text: str) -> None:
        samples = spoken(text, VOICES[self.players.index(player) % len(VOICES)])
        self.lines.append((self.now, samples))
        self.now += len(samples) / SPEECH_RATE + 0.6
