"""A sound device that can be lost and found again. Shared by the microphone and the speaker."""

import math
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Literal, Self

from companion.base.errors import DeviceMissing
from companion.base.messages import Words, msg
from companion.sound.devices import SERVERS, Fittings, find_audio_device, forget_devices, portaudio

_DEAD_AFTER_SECONDS = 3.0
_RETRY_SECONDS = 2.0
_BLIND_RESCAN_SECONDS = 20.0
_RESCANS_A_CHANGE = 2  # the first can come before a new device or server is ready


class Port(ABC):
    kind: ClassVar[Literal["input", "output"]]
    block_seconds: ClassVar[float]  # waking for a block costs more than the work in it

    def __init__(self, device: str) -> None:
        self.name = self._device = device
        self.fault: Words = ""
        self._stream: Any = None
        self._last_block_at = -math.inf

    @property
    def alive(self) -> bool:
        """Whether callbacks still come. PortAudio raises nothing when a device dies."""
        return time.monotonic() - self._last_block_at < _DEAD_AFTER_SECONDS

    @property
    def could_do_better(self) -> bool:
        """Whether the choice is ours. A sound server makes its own as devices come and go."""
        return self._device == "auto" and self.name not in SERVERS

    def connect(self, *, on_trust: bool = True) -> None:
        """Opens the device. Without `on_trust`, it is alive only once sound has really flowed."""
        sounddevice = portaudio()
        index, details = find_audio_device(self._device, self.kind)
        self.name = details["name"]
        if self._device.isdecimal():  # it may come back under other numbers
            self._device = re.sub(r" \(hw:[\d,]+\)$", "", self.name)
        stream_type = sounddevice.InputStream if self.kind == "input" else sounddevice.OutputStream
        # USB devices often refuse 16 kHz or mono, so their own formats are tried too.
        rates = [*self._preferred_rates(), int(details["default_samplerate"]), 48_000, 44_100]
        most = details[f"max_{self.kind}_channels"]
        # Two channels first: a driver makes mono by adding them, and then they can cancel.
        counts = (min(2, most), 1, most) if self.kind == "input" else (min(2, most), most)
        for rate, channels in dict.fromkeys((r, c) for r in rates for c in counts):
            try:
                self._stream = stream_type(
                    device=index,
                    samplerate=rate,
                    channels=channels,
                    dtype="float32",
                    latency=0.1,
                    blocksize=round(self.block_seconds * rate),
                    callback=self._callback,
                )
                self._prepare(rate)
                self._stream.start()
            except sounddevice.PortAudioError as error:
                cause = error.args[0]
                self.disconnect()
            else:
                self._last_block_at = time.monotonic() if on_trust else self._last_block_at
                return
        raise DeviceMissing(
            msg(
                "The microphone {name} would not open: {cause}. "
                "Close other programs that use it, or choose another with --mic.",
                name=self.name,
                cause=cause,
            )
            if self.kind == "input"
            else msg(
                "The speaker {name} would not open: {cause}. "
                "Close other programs that use it, or choose another with --speaker.",
                name=self.name,
                cause=cause,
            )
        )

    def connected_if_there(self) -> Self:
        try:
            self.connect()
        except DeviceMissing as missing:
            self.fault = missing.words
        return self

    def disconnect(self) -> None:
        if stream := self._stream:
            self._stream = None
            if self.alive and self.kind == "output":
                stream.stop()  # lets the last words out of the device's buffer
            stream.close()

    def _callback(self, block: Any, *_: Any) -> None:
        self._last_block_at = time.monotonic()
        self._exchange(block)

    def _preferred_rates(self) -> Sequence[int]:
        return ()

    @abstractmethod
    def _prepare(self, rate: int) -> None: ...

    @abstractmethod
    def _exchange(self, block: Any) -> None:
        """Takes or fills a block, in PortAudio's callback, where real work would overflow a Pi."""


class PortKeeper:
    """Reconnects ports. They are kept together, since a rescan for one closes them all."""

    def __init__(self, ports: Sequence[Port], busy: Callable[[], bool]) -> None:
        self._ports, self._busy = ports, busy
        self._tried_at = self._rescanned_at = time.monotonic()
        self._fittings = Fittings.now()
        # A server that has only just been started may not have been among the devices yet.
        self._rescans_owed = _RESCANS_A_CHANGE if self._fittings.server else 0
        self._ever_alive = False

    def tend(self) -> None:
        lost = [port for port in self._ports if not port.alive]
        self._ever_alive |= len(lost) < len(self._ports)
        if time.monotonic() - self._tried_at < _RETRY_SECONDS:
            return
        rescan = self._worth_a_rescan(lost)
        ports = self._ports if rescan else lost
        for port in ports:
            port.disconnect()
        if rescan:
            self._rescanned_at = time.monotonic()
            self._rescans_owed = max(0, self._rescans_owed - 1)
            forget_devices()
        for port in ports:
            try:
                port.connect(on_trust=False)
            except DeviceMissing as missing:
                port.fault = missing.words
        self._tried_at = time.monotonic()

    def _worth_a_rescan(self, lost: Sequence[Port]) -> bool:
        if (fittings := Fittings.now()) != self._fittings:
            self._fittings, self._rescans_owed = fittings, _RESCANS_A_CHANGE
        if not lost:
            hopeful = self._rescans_owed and any(port.could_do_better for port in self._ports)
            return bool(hopeful) and not self._busy()
        if self._rescans_owed:
            return True
        overdue = time.monotonic() - self._rescanned_at > _BLIND_RESCAN_SECONDS
        if len(lost) == len(self._ports):
            return self._ever_alive or overdue
        return fittings.cards is None and overdue and not self._busy()
