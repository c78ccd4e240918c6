"""The levels of the last few seconds of sound, and how far each moment stands out from the room."""

import numpy as np
from numpy.typing import NDArray

from companion.hearing.voices import BLOCK
from companion.sound.audio import SPEECH_RATE, Samples

Levels = NDArray[np.float64]

# The columns are five bands, then the three that carry a vowel together, and then all five.
_BAND_EDGES = np.array([150, 500, 1000, 2000, 4000, 7500]) * BLOCK // SPEECH_RATE
_BANDS, _HISSES, VOWELS, WHOLE = slice(0, 5), 4, 5, 6
_COLUMNS = np.zeros((BLOCK // 2 + 1, 7))
for _band in range(5):
    _COLUMNS[_BAND_EDGES[_band] : _BAND_EDGES[_band + 1], [_band, WHOLE]] = 1
_COLUMNS[_BAND_EDGES[0] : _BAND_EDGES[3], VOWELS] = 1
_WINDOW = np.hanning(BLOCK)
_COLUMNS *= 2 / (BLOCK * _WINDOW @ _WINDOW)  # so that a column is its share of the mean square

_DEAD = -125.0  # decibels. Digital silence says nothing of the room.
_BLOCKS, _FEWEST_BLOCKS, _SMOOTHED_BLOCKS, _FRESH_FOR_BLOCKS = 150, 45, 4, 8
_OVER_LULLS = 9.0  # the background is the median, unless that is itself speech, far above these


class Background:
    """The recent sound. `levels` and `smoothed` have a row for each block, in decibels."""

    def __init__(self, kept: int) -> None:
        self.levels = np.full((kept, _COLUMNS.shape[1]), 2 * _DEAD)
        self.smoothed = self.levels.copy()
        self.room: Levels | None = None  # until there has been any sound
        self.settled = False  # before that, the room may be no more than the middle of a word
        self._power = np.zeros((_SMOOTHED_BLOCKS - 1, _COLUMNS.shape[1]))
        self._stale = 0  # blocks since the room was estimated

    @property
    def dead(self) -> bool:
        return bool(self.levels[-1, WHOLE] < _DEAD)

    def add(self, blocks: Samples) -> None:
        """Takes in blocks, a row each."""
        self._take(*self._measured(blocks))

    def add_if_still(self, blocks: Samples, decibels: float) -> bool:
        """Takes in the blocks, unless one stands out by that much."""
        power, levels, smoothed = self._measured(blocks)
        if still := bool(self._excess(levels, smoothed).max() <= decibels):
            self._take(power, levels, smoothed)
        return still

    def excess(self, blocks: int) -> Levels:
        """Decibels over the room, in each of the latest blocks."""
        return self._excess(self.levels[-blocks:], self.smoothed[-blocks:])

    def _excess(self, levels: Levels, smoothed: Levels) -> Levels:
        """Decibels over the room: in every band close to, and from afar in vowels or an s.

        A block counts for no more than it does with those just before it, so a click does not.
        """
        over = np.minimum(levels, smoothed) - (_DEAD if self.room is None else self.room)
        overall = np.maximum(over[:, _BANDS], 0).mean(axis=1)
        return np.asarray(np.maximum(overall, np.maximum(over[:, VOWELS], over[:, _HISSES] / 2)))

    def _measured(self, blocks: Samples) -> tuple[Levels, Levels, Levels]:
        latest = np.abs(np.fft.rfft(blocks * _WINDOW)) ** 2 @ _COLUMNS + 1e-15
        power = np.concatenate([self._power, latest])
        total = sum(power[back : back + len(latest)] for back in range(_SMOOTHED_BLOCKS))
        return power[len(latest) :], 10 * np.log10(latest), 10 * np.log10(total / _SMOOTHED_BLOCKS)

    def _take(self, power: Levels, levels: Levels, smoothed: Levels) -> None:
        self._power = power
        self.levels = np.concatenate([self.levels[len(levels) :], levels])
        self.smoothed = np.concatenate([self.smoothed[len(levels) :], smoothed])
        self._stale += len(levels)
        if not self.settled or self.dead or self._stale >= _FRESH_FOR_BLOCKS:
            self._stale = 0
            self._estimate()

    def _estimate(self) -> None:
        live = self.levels[-_BLOCKS:, WHOLE] > _DEAD
        levels = np.sort(self.smoothed[-_BLOCKS:][live], axis=0)
        count = len(levels)
        self.settled = count >= _FEWEST_BLOCKS
        if self.settled and not self.dead:
            self.room = np.minimum(levels[count // 2], levels[count // 10] + _OVER_LULLS)
        else:  # a noise gate, or a tightly cut file, may have let nothing but speech through
            self.room = levels[count // 20] if count else None
