"""Who is listening to each game."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from starlette.exceptions import HTTPException

from hexside.web.rooms import SPECTATOR

MOST_FOR_A_SEAT = 10
MOST_SPECTATORS = 100


class _Listener(NamedTuple):
    seat: str
    loop: asyncio.AbstractEventLoop
    news: asyncio.Event


class Hub:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._listeners: dict[str, tuple[_Listener, ...]] = {}

    def wake(self, key: str) -> None:
        """From any thread. Each listener then finds out for itself what its seat may know."""
        for listener in self._listeners.get(key, ()):
            with suppress(RuntimeError):  # The server is stopping.
                listener.loop.call_soon_threadsafe(listener.news.set)

    def present(self, key: str) -> list[str]:
        return [listener.seat for listener in self._listeners.get(key, ())]

    @contextmanager
    def listening(self, key: str, seat: str) -> Iterator[asyncio.Event]:
        listener = _Listener(seat, asyncio.get_running_loop(), asyncio.Event())
        most = MOST_SPECTATORS if seat == SPECTATOR else MOST_FOR_A_SEAT
        with self._lock:
            if self.present(key).count(seat) >= most:
                raise HTTPException(429, f"This link has its limit of {most} connections.")
            self._listeners[key] = (*self._listeners.get(key, ()), listener)
        self.wake(key)
        try:
            yield listener.news
        finally:
            with self._lock:
                self._listeners[key] = tuple(e for e in self._listeners[key] if e != listener)
                if not self._listeners[key]:
                    del self._listeners[key]
            self.wake(key)
