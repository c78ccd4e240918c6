"""A proxy that makes this machine's loopback behave like a poor network, and counts the bytes."""

import asyncio
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass

_PACKET_BYTES = 4096


@dataclass
class _Direction:
    """All connections share it, as they share a radio."""

    carried: int = 0
    free_at: float = 0.0


class Link:
    def __init__(self, port: int, delay: float = 0.0, megabits: float | None = None) -> None:
        """To `port` on 127.0.0.1. The `delay` and the `megabits` a second are each way."""
        self._target, self._delay, self._megabits = port, delay, megabits
        self._up, self._down = _Direction(), _Direction()
        self._outage = 0.0, 0.0
        opened: Future[int] = Future()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(opened)))
        self._thread.start()
        self.port = opened.result()

    @property
    def uploaded(self) -> int:
        return self._up.carried

    def cut(self, seconds: float, after: float = 0.0) -> None:
        """Nothing is refused meanwhile: as with TCP, what was sent comes late."""
        self._outage = (start := time.monotonic() + after), start + seconds

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    async def _serve(self, opened: Future[int]) -> None:
        self._loop, self._closing = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        opened.set_result(server.sockets[0].getsockname()[1])
        await self._closing.wait()
        server.close()

    async def _connect(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.CancelledError):
            await asyncio.sleep(2 * self._delay)  # TCP's own handshake
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
            await asyncio.gather(
                self._carry(reader, far_writer, self._up),
                self._carry(far_reader, writer, self._down),
            )
        writer.close()

    async def _carry(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, way: _Direction
    ) -> None:
        on_their_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def deliver() -> None:
            while True:
                due, data = await on_their_way.get()
                await asyncio.sleep(due - time.monotonic())
                if not data or writer.is_closing():
                    return
                writer.write(data)

        delivering = asyncio.create_task(deliver())
        try:
            with suppress(OSError):
                while data := await reader.read(_PACKET_BYTES):
                    while self._outage[0] <= time.monotonic() < self._outage[1]:
                        await asyncio.sleep(0.02)
                    seconds = 8 * len(data) / (1e6 * self._megabits) if self._megabits else 0.0
                    way.carried += len(data)
                    way.free_at = max(way.free_at, time.monotonic()) + seconds
                    on_their_way.put_nowait((way.free_at + self._delay, data))
                    if seconds:  # so that connections take turns
                        await asyncio.sleep(way.free_at - time.monotonic() - 2 * seconds)
            on_their_way.put_nowait((time.monotonic() + self._delay, b""))
            await delivering
        finally:
            writer.close()
