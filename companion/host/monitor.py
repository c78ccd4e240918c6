"""What the devices are doing, for a screen to show. Any thread may read it."""

from typing import TYPE_CHECKING

from companion.host.rig import SENSES, Rig

if TYPE_CHECKING:
    from companion.sight.preview import Preview


class Monitor:
    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self.private = False  # a secret card can be held up at any moment of such a game

    @property
    def devices(self) -> dict[str, bool]:
        return {sense: self._rig.works(sense) for sense in SENSES}

    @property
    def level(self) -> float | None:
        ears = self._rig.ears
        return ears.level if ears and self._rig.works("microphone") else None

    def preview(self) -> "Preview | None":
        sight = self._rig.eyes.latest if self._rig.eyes else None
        if sight is None or self.private:
            return None
        from companion.sight.preview import preview

        return preview(*sight)
