"""What staged players show and say, and when."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from cv2.typing import MatLike

from companion.decks.model import Deck
from companion.demo.video import Appearance
from companion.demo.voices import VOICES, spoken
from companion.games.setup import Setup
from companion.sound.audio import SPEECH_RATE, Samples


@dataclass
class Performance:
    players: tuple[str, ...]
    now: float = 3.5  # after the referee's opening words
    appearances: list[Appearance] = field(default_factory=list)
    shown_by: list[str] = field(default_factory=list)  # who plays each card of a game of trumps
    lines: list[tuple[float, Samples]] = field(default_factory=list)
    # For each verdict: who should win the round, or whether the ask or drop should succeed.
    outcomes: list[str | bool | None] = field(default_factory=list)
    values: list[Mapping[str, float]] = field(default_factory=list)  # by player, for each round

    def say(self, player: str, text: str, then_wait: float = 0.6) -> None:
        samples = spoken(text, VOICES[self.players.index(player) % len(VOICES)])
        self.lines.append((self.now, samples))
        self.now += len(samples) / SPEECH_RATE + then_wait


# What `staging(game, layout)` in a game's demo returns. The performer is given the cards' pictures.
Staging = tuple[Setup, Callable[[Deck, Setup, Mapping[str, MatLike]], Performance]]
