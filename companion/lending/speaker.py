"""A page's speaker. It is sent the mixer's sound a little ahead of time, and no silence."""

import time
from collections.abc import Callable, Iterator

from companion.lending import loans
from companion.sound.audio import SPEECH_RATE, Samples, stream_resampler, to_pcm
from companion.voice.mixer import Mixer

RATE = 24_000  # js/lending/speaker.js plays at this rate
_BLOCK_SECONDS = 0.06
_AHEAD_SECONDS = 0.25  # against a network's jitter. A sentence that is cut off runs on this long.


class LentSpeaker:
    fault = ""

    def __init__(self, name: str) -> None:
        self.name = name
        self.mixer = Mixer(RATE)  # which stays empty, until the rig puts its own here
        self.tap: Callable[[Samples, str, float], None] | None = None
        self.stream: object = None  # only the latest is served
        self._asked_at = time.monotonic()
        self._until = 0.0  # when all that has been read will have been played
        self._audible = False
        self._begin(RATE)

    @property
    def alive(self) -> bool:
        """Whether a page fetches its sound, so that nobody waits for words that none will."""
        return time.monotonic() - self._asked_at < loans.LOST_AFTER_SECONDS

    def due(self, now: float) -> Iterator[tuple[float, bytes]]:
        """Each block, with the time at which it is to be played."""
        mixer, self._asked_at = self.mixer, now
        # Silence may be a sentence that is not yet synthesised, so it is never read ahead.
        while mixer.busy and self._until <= now + _AHEAD_SECONDS * self._audible:
            if self._until < now or mixer.rate != self._rate:
                self._until = max(self._until, now)
                self._begin(mixer.rate)
            sentence = mixer.saying
            block = mixer.read(round(_BLOCK_SECONDS * mixer.rate))
            self._audible = bool(block.any())
            if not self._audible:
                self._until += len(block) / mixer.rate
                continue
            at, played = self._until, self._for_the_page(block)
            self._until += len(played) / RATE
            if tap := self.tap:
                heard = self._for_the_guard(played)
                tap(heard, sentence or mixer.saying, self._until - len(heard) / SPEECH_RATE)
            yield at, to_pcm(played)

    def close(self) -> None:
        pass

    def _begin(self, rate: int) -> None:
        self._rate = rate
        self._for_the_page = stream_resampler(rate, RATE)
        self._for_the_guard = stream_resampler(RATE, SPEECH_RATE)
