# SPDX-License-Identifier: Apache-2.0
"""The WebSocket of one player or watcher, and its measured lag."""

import asyncio
import statistics
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from datetime import timedelta

from aiohttp import WSMsgType, web
from chess_arbiter.proto import Color


class Visitor:
    def __init__(self, socket: web.WebSocketResponse, seat: Color.ValueType) -> None:
        self.seat = seat  # COLOR_UNSPECIFIED for a watcher.
        self.lag = timedelta()
        self._socket = socket
        self._outbox: asyncio.Queue[object] = asyncio.Queue(maxsize=100)
        self._pong = asyncio.Event()

    def send(self, message: object) -> None:
        """Never waits, so a slow reader holds up nobody. It only misses the oldest states."""
        if self._outbox.full():
            self._outbox.get_nowait()
        self._outbox.put_nowait(message)

    async def messages(self) -> AsyncIterator[str]:
        async for frame in self._socket:
            if frame.type == WSMsgType.TEXT:
                yield frame.data
            elif frame.type == WSMsgType.PONG:
                self._pong.set()
            elif frame.type == WSMsgType.PING:
                await self._socket.pong(frame.data)

    async def keep_in_touch(self, pulse: Callable[[], object]) -> None:
        """A broken connection ends `messages` too, so nothing need be done about it here."""
        await asyncio.gather(self._write(), self._ping(), self._beat(pulse), return_exceptions=True)

    async def _write(self) -> None:
        while True:
            await self._socket.send_json(await self._outbox.get())

    async def _beat(self, pulse: Callable[[], object]) -> None:
        """A page cannot see pings, so this is how it knows that its connection is alive."""
        while True:
            await asyncio.sleep(1)
            self.send({"pulse": pulse()})

    async def _ping(self) -> None:
        """Lag is a whole round trip: the position travels out, and the move travels back."""
        round_trips: deque[float] = deque(maxlen=5)
        while True:
            self._pong.clear()
            sent = time.monotonic()
            await self._socket.ping()
            await self._pong.wait()
            round_trips.append(time.monotonic() - sent)
            self.lag = timedelta(seconds=statistics.median(round_trips))
            await asyncio.sleep(1)
