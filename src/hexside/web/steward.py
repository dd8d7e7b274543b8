"""Plays the computer's sides of stored games: when asked, and at a distance unasked."""

import logging
import threading
from collections.abc import Callable
from time import monotonic, thread_time
from weakref import WeakKeyDictionary

from hexside.match.match import Match
from hexside.players import Player
from hexside.web.database import StoreError
from hexside.web.opponents import Bench, Deed, Stuck, answer_proposal, play_ahead
from hexside.web.store import Store

WATCHED_PAUSE = 0.4
"""Seconds after each deed, so that people can follow."""
SHARE = 0.15
"""Of the server's own time, for recording the deeds of all games that it plays unasked."""
GAMES_AT_ONCE = 8


class Steward:
    def __init__(
        self, store: Store, hire: Callable[[str, str], Player], is_watched: Callable[[str], bool]
    ) -> None:
        self._store, self._hire, self._is_watched = store, hire, is_watched
        self._benches: WeakKeyDictionary[Match, Bench] = WeakKeyDictionary()
        self._lock = threading.Lock()
        self._turns = threading.Semaphore(GAMES_AT_ONCE)
        self._rested = 0.0
        self._woken: dict[str, bool] = {}
        """The games that have a thread, and whether each has changed since it last looked."""

    def play(self, key: str, most: int) -> list[Deed]:
        """Up to so many deeds; none if somebody acted while it thought. Raises Stuck."""
        store = self._store
        with store.using(key) as match, self._lock:
            bench = self._benches.setdefault(match, Bench(self._hire))
        with bench.lock:
            with store.using(key) as match:
                room = store.rooms.get(key)
                if room and room.distance:
                    answer_proposal(match, room)
                if room is None or room.players.keys().isdisjoint(match.to_act):
                    return []
                trial, players, length = match.copy(), room.players, len(match.record.lines)
            deeds = play_ahead(trial, players, bench, most)
            with store.using(key) as match:
                room = store.rooms.get(key)
                if not room or room.players != players or not _still_holds(match, length, deeds):
                    bench.players.clear()
                    return []
                if len(match.record.lines) == length:
                    match.catch_up(trial)
                else:
                    for deed in deeds:
                        for action in deed.actions:
                            match.play(deed.side, action)
                if room.distance:
                    match.reply_for(room.absent(""))
        return deeds

    def wake(self, key: str) -> None:
        """Have it play a game at a distance for as long as it is due."""
        with self._lock:
            idle, self._woken[key] = key not in self._woken, True
        if idle:
            threading.Thread(target=self._attend, args=(key,), daemon=True).start()

    def _attend(self, key: str) -> None:
        while self._look_again(key):
            try:
                with self._turns:
                    start = thread_time()
                    played = self.play(key, 1)
                rest = self._rest_after(thread_time() - start)
                watched = played and self._is_watched(key)
                self._store.database.closed.wait(max(rest, WATCHED_PAUSE if watched else 0))
            except StoreError:
                if not self._store.database.closed.wait(5) and self._exists(key):
                    self.wake(key)
            except Stuck:
                logging.getLogger(__name__).error("The computer is stuck in game %s.", key)
            except Exception:
                logging.getLogger(__name__).exception("The computer failed in game %s.", key)

    def _rest_after(self, work: float) -> float:
        with self._lock:
            self._rested = max(self._rested, monotonic()) + work / SHARE
            return self._rested - monotonic()

    def _exists(self, key: str) -> bool:
        try:
            return self._store.rooms.get(key) is not None
        except StoreError:
            return True

    def _look_again(self, key: str) -> bool:
        with self._lock:
            woken = self._woken.pop(key) and not self._store.database.closed.is_set()
            if woken:
                self._woken[key] = False
            return woken


def _still_holds(match: Match, length: int, deeds: list[Deed]) -> bool:
    """People may write and send their own orders while it writes its own."""
    sides = {deed.side for deed in deeds}
    return all(
        entry.side not in sides
        and (entry.private or (entry.action == "send" and not entry.reveals))
        and len(deeds) == 1
        for entry in match.record.entries[length - 1 :]
    )
