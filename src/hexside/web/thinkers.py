"""Where computer players think. In processes of their own, they hold up no other game.

A process is sent only its side's view, so it could not cheat if it tried.
"""

import hashlib
import multiprocessing
import os
import signal
import threading
from collections import OrderedDict
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from itertools import count
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

import msgspec

from hexside.components.kit import Kit
from hexside.components.package import BoundRules
from hexside.core import umpire
from hexside.core.action import Action
from hexside.core.errors import InputError
from hexside.core.rulebook import Options
from hexside.core.view import View
from hexside.lab.workers import all_cores
from hexside.match.game import bind
from hexside.players import Player
from hexside.web import opponents

MOST_PROCESSES = 4
PATIENCE_SECONDS = 120
_PLAYERS_KEPT = 64
_RULES_KEPT = 16
_HINT = ""


class Thinkers:
    """They think in the server's own threads."""

    def wake(self) -> None:
        """Get ready, since the computer will soon be wanted."""

    def hire(self, name: str, seed: str) -> Player:
        return opponents.make_opponent(name, seed)

    def hint(self, view: View) -> dict[str, Any]:
        return opponents.hint(view)


class ThinkersApart(Thinkers):
    def __init__(self) -> None:
        self._processes = [_Process() for _ in range(min(MOST_PROCESSES, all_cores() - 1) or 1)]
        self._hired = count()

    def wake(self) -> None:
        self._next().start()

    def hire(self, name: str, seed: str) -> Player:
        return _Remote(self._next(), name, seed)

    def hint(self, view: View) -> dict[str, Any]:
        return self._next().ask(_HINT, "", view)  # type: ignore[no-any-return]

    def _next(self) -> "_Process":
        # Each takes seconds and 200 MB to start, so another is used only when these are busy.
        idle = (process for process in self._processes if not process.waiting)
        return next(idle, None) or self._processes[next(self._hired) % len(self._processes)]


class _Remote(NamedTuple):
    process: "_Process"
    name: str
    seed: str

    def choose(self, view: View) -> Action:
        return self.process.ask(self.name, self.seed, view)  # type: ignore[no-any-return]


class _UnknownRules(Exception):
    pass


class _Process:
    def __init__(self) -> None:
        self.waiting: dict[int, Future[Any]] = {}
        self._line: Connection | None = None
        self._lock = threading.Lock()
        self._numbers = count()

    def start(self) -> None:
        with self._lock:
            self._connected()

    def ask(self, name: str, seed: str, view: View) -> Any:
        digest, rules = _packed(view.rules)
        seen = msgspec.json.encode((view.side, view.to_act, view.legal_actions, view.state))
        with suppress(_UnknownRules, ConnectionError):
            return self._send(name, seed, digest, b"", seen)
        return self._send(name, seed, digest, rules, seen)

    def _send(self, *question: Any) -> Any:
        answer: Future[Any] = Future()
        with self._lock:
            line, number = self._connected(), next(self._numbers)
            self.waiting[number] = answer
            with suppress(OSError):  # It has died, as `_listen` will find.
                line.send((number, question))
        return answer.result(PATIENCE_SECONDS)

    def _connected(self) -> Connection:
        if self._line is None:
            context = multiprocessing.get_context("spawn")
            self._line, theirs = context.Pipe()
            context.Process(target=_Mind.run, args=(theirs,), daemon=True).start()
            theirs.close()
            threading.Thread(target=self._listen, args=(self._line,), daemon=True).start()
        return self._line

    def _listen(self, line: Connection) -> None:
        with suppress(EOFError, OSError):
            while True:
                number, answer = line.recv()
                future = self.waiting.pop(number)
                (future.set_exception if isinstance(answer, Exception) else future.set_result)(
                    answer
                )
        with self._lock:
            self._line = None
            while self.waiting:
                self.waiting.popitem()[1].set_exception(ConnectionError("its process has died"))
        line.close()


class _Mind:
    """The other end. Each question has a thread, so a long thought keeps no other waiting."""

    def __init__(self, line: Connection) -> None:
        self._line = line
        self._lock = threading.Lock()
        self._rules: OrderedDict[str, BoundRules] = OrderedDict()
        self._players: OrderedDict[str, Player] = OrderedDict()

    @classmethod
    def run(cls, line: Connection) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        if hasattr(os, "nice"):
            os.nice(5)
        mind, threads = cls(line), ThreadPoolExecutor(16)
        with suppress(EOFError, OSError):
            while True:
                threads.submit(mind._answer, *line.recv())
        os._exit(0)  # The server has gone, so no thought is worth finishing.

    def _answer(self, number: int, question: tuple[Any, ...]) -> None:
        try:
            answer = self._think(*question)
        except (InputError, _UnknownRules) as error:
            answer = error
        except Exception as error:
            answer = opponents.Stuck(repr(error))
        with self._lock:
            self._line.send((number, answer))

    def _think(self, name: str, seed: str, digest: str, packed: bytes, seen: bytes) -> Any:
        with self._lock:
            rules, player = self._rules.get(digest), self._players.get(seed)
        if rules is None and not packed:
            raise _UnknownRules
        rules = rules or bind(*msgspec.json.decode(packed, type=tuple[Kit, str, Options]))
        shape = tuple[str | None, list[str], list[Action], Any]
        side, to_act, actions, state = msgspec.json.decode(seen, type=shape)
        view = View(side, to_act, actions, umpire.read_state(rules, state), rules)
        with self._lock:
            _keep(self._rules, digest, rules, _RULES_KEPT)
            if name != _HINT:
                player = player or opponents.make_opponent(name, seed)
                _keep(self._players, seed, player, _PLAYERS_KEPT)
        return player.choose(view) if player else opponents.hint(view)


def _keep(kept: OrderedDict[str, Any], key: str, value: Any, most: int) -> None:
    kept[key] = value
    kept.move_to_end(key)
    if len(kept) > most:
        kept.popitem(last=False)


@lru_cache(maxsize=_RULES_KEPT)
def _packed(rules: BoundRules) -> tuple[str, bytes]:
    packed = msgspec.json.encode((rules.kit, rules.scenario, rules.options))
    return hashlib.sha256(packed).hexdigest(), packed
