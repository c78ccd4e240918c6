"""One channel of several. In an average, a lone live one is halved and opposed ones cancel."""

import numpy as np

from companion.sound.audio import Samples

_FADING = 0.8  # from one block to the next
_LOUDER_TO_SWITCH = 4.0  # in power. Two that are both live are not switched between in mid-word.


class LiveChannel:
    def __init__(self) -> None:
        self._channel = 0
        self._powers = np.zeros(1)

    def __call__(self, block: Samples) -> Samples:
        """Takes a row for each moment, and returns a copy of the liveliest column."""
        if block.shape[1] == 1 or not len(block):
            return block[:, 0].copy()
        if len(self._powers) != block.shape[1]:
            self._channel, self._powers = 0, np.zeros(block.shape[1])
        self._powers = _FADING * self._powers + block.var(axis=0)  # a DC offset is not life
        if self._powers.max() > _LOUDER_TO_SWITCH * self._powers[self._channel]:
            self._channel = int(self._powers.argmax())
        return block[:, self._channel].copy()
