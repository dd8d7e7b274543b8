"""Limits of rate."""

import math
import threading
from collections import OrderedDict
from collections.abc import Hashable
from time import monotonic

from starlette.exceptions import HTTPException

_MOST_CALLERS = 10_000


class Allowance:
    """A bucket for each caller, which holds `burst` and refills at a steady rate."""

    def __init__(self, burst: int, seconds: float, words: str) -> None:
        self._burst, self._rate, self._words = burst, burst / seconds, words
        self._left: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    def spend(self, caller: Hashable) -> None:
        """Raises HTTPException if the caller has none left."""
        with self._lock:
            time = monotonic()
            left, then = self._left.pop(caller, (self._burst, time))
            left = min(self._burst, left + (time - then) * self._rate)
            self._left[caller] = left - (left >= 1), time
            if len(self._left) > _MOST_CALLERS:
                self._left.popitem(last=False)
        if left < 1:
            wait = str(math.ceil((1 - left) / self._rate))
            raise HTTPException(429, f"{self._words} Try again in {wait} s.", {"Retry-After": wait})
