"""What a host asks of whatever learns a pack while it is played."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from companion.decks.model import Deck
from companion.host.watching import CardWatcher
from companion.sight.sightings import CardRecogniser
from companion.sight.spotter import Layout


@dataclass(frozen=True)
class ShownFigure:
    picture: Path  # of its card
    box: tuple[float, float, float, float] | None  # as parts of that, if this game has read it


class Learner(ABC):
    """One game's learner. It belongs to the host's thread."""

    @property
    @abstractmethod
    def busy(self) -> bool:
        """Whether a card has been shown, and is not down yet."""

    @abstractmethod
    def recogniser(self) -> CardRecogniser: ...

    @abstractmethod
    def watcher(self, layout: Layout, beep: Callable[[], None]) -> CardWatcher: ...

    @abstractmethod
    def show_picture(self, path: Path, player: str | None) -> None: ...

    @abstractmethod
    def shown_figure(self, card_id: str, label: str) -> ShownFigure | None:
        """Where a figure can be seen, of a card that is no secret."""

    @abstractmethod
    def tick(self) -> None: ...

    @abstractmethod
    def keep(self) -> Deck | None:
        """Saves what has been learnt, and gives the deck if that has changed it."""

    @abstractmethod
    def close(self, *, for_good: bool) -> None:
        """Stops reading. `for_good` says that the game is over, and its pack safely kept."""
