"""The server's games: each one's record, line by line, and the matches in memory."""

import secrets
import sqlite3
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from hexside.match.match import Match
from hexside.match.opening import resume_match
from hexside.match.record import Entry, read_record
from hexside.web.database import Database, StoreError
from hexside.web.rooms import SPECTATOR, Rooms, hashed, new_token, note_who_is_due, now

MAX_MATCHES = 10_000
MAX_LINES = 200_000
"""Of one game. The longest campaigns take a tenth of it."""
MATCHES_IN_MEMORY = 256
RECEIPTS_KEPT = 100


class Receipt(NamedTuple):
    """What a request with an Idempotency-Key asked and was told."""

    side: str
    key: str
    request: str
    answer: bytes


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    match: Match | None = None
    stored: int = 0
    receipt: Receipt | None = None
    users: int = 0


class Store:
    def __init__(self, folder: Path, max_matches: int | None = None) -> None:
        self.database = Database(folder)
        self.rooms = Rooms(self.database)
        self.watchers: list[Callable[[str, Match], None]] = []
        """Each is told when a match has changed, while nothing else can change it."""
        self._max_matches = max_matches
        self._transaction = self.database.transaction
        self._lock = threading.Lock()
        self._slots: OrderedDict[str, _Slot] = OrderedDict()

    def close(self) -> None:
        self.database.close()

    def add(
        self, match: Match, players: Mapping[str, str] | None = None, *, distance: bool = False
    ) -> tuple[str, dict[str, str]]:
        """Store a new match. Returns its id and its tokens, which are kept only hashed."""
        key, limit = secrets.token_hex(8), self._max_matches or MAX_MATCHES
        players = players or {}
        # At a distance, a token for the computer's side could take it over and see its orders.
        seats = [side for side in match.sides if not (distance and side in players)]
        tokens = {seat: new_token() for seat in (*seats, SPECTATOR)}
        hashes = {seat: hashed(token) for seat, token in tokens.items()}
        with self._transaction() as db:
            if db.execute("SELECT count(*) FROM matches").fetchone()[0] >= limit:
                raise StoreError(f"This server holds its limit of {limit} games.")
            row = (key, match.rules.game, now(), distance, hashes[SPECTATOR])
            db.execute("INSERT INTO matches VALUES (?, ?, ?, ?, ?)", row)
            db.executemany(
                "INSERT INTO seats (match, side, token_hash, player) VALUES (?, ?, ?, ?)",
                [(key, s, hashes.get(s, ""), players.get(s, "")) for s in match.sides],
            )
            _append(db, key, match, 0)
        return key, tokens

    def remove(self, key: str) -> None:
        with self._transaction() as db:
            for table in ("lines", "seats", "messages", "receipts"):
                db.execute(f"DELETE FROM {table} WHERE match = ?", (key,))
            db.execute("DELETE FROM matches WHERE id = ?", (key,))

    def games(self) -> list[dict[str, Any]]:
        with self._transaction() as db:
            query = "SELECT id, game, created, distance FROM matches ORDER BY rowid"
            rows = db.execute(query).fetchall()
        return [{"id": k, "game": g, "created": c, "distance": bool(d)} for k, g, c, d in rows]

    def seats(self, key: str, token: str) -> dict[str, bool]:
        """Each side of a match, and whether this token is its own. Empty for no such match."""
        room = self.rooms.get(key)
        return {side: room.seat_for(token) == side for side in room.seats} if room else {}

    def receipt(self, key: str, side: str, request_key: str) -> Receipt | None:
        query = "SELECT side, key, request, answer FROM receipts WHERE (match, side, key) = (?,?,?)"
        with self._transaction() as db:
            row = db.execute(query, (key, side, request_key)).fetchone()
        return row and Receipt(*row)

    def keep_receipt(self, key: str, receipt: Receipt) -> None:
        """For the match in use. It is stored with what has been played, or not at all."""
        self._slots[key].receipt = receipt

    @contextmanager
    def using(self, key: str) -> Iterator[Match]:
        """A match, for one request at a time. What is played is on disk when the block ends.

        If the block raises, none of it has happened.
        """
        with self._lock:
            slot = self._slots.setdefault(key, _Slot())
            slot.users += 1
            self._slots.move_to_end(key)
            if (excess := len(self._slots) - MATCHES_IN_MEMORY) > 0:
                for old in [old for old, other in self._slots.items() if not other.users][:excess]:
                    del self._slots[old]
        try:
            with slot.lock:
                if slot.match is None or slot.stored != self._length(key):
                    self._load(key, slot)  # Another server on this folder may have played.
                match = slot.match
                assert match is not None
                before = len(match.record.lines)
                try:
                    yield match
                    if len(match.record.lines) > before or slot.receipt:
                        self._commit(key, slot, match)
                except BaseException:
                    if len(match.record.lines) > before:
                        slot.match = None
                    raise
                finally:
                    slot.receipt = None
        finally:
            with self._lock:
                slot.users -= 1

    def _length(self, key: str) -> int | None:
        with self._transaction() as db:
            query = "SELECT max(number) + 1 FROM lines WHERE match = ?"
            return db.execute(query, (key,)).fetchone()[0]  # type: ignore[no-any-return]

    def _load(self, key: str, slot: _Slot) -> None:
        with self._transaction() as db:
            query = "SELECT line FROM lines WHERE match = ? ORDER BY number"
            lines = [line for (line,) in db.execute(query, (key,))]
        if not lines:
            raise StoreError("This game has been removed.")
        slot.match, slot.stored = resume_match(read_record(lines, f"Game {key}")), len(lines)

    def _commit(self, key: str, slot: _Slot, match: Match) -> None:
        if len(match.record.lines) > MAX_LINES and not match.result:
            raise StoreError(f"A game holds at most {MAX_LINES} actions. It can only be resigned.")
        with self._transaction() as db:
            _append(db, key, match, slot.stored)
            if slot.receipt:
                db.execute("INSERT INTO receipts VALUES (?, ?, ?, ?, ?)", (key, *slot.receipt))
                db.execute(
                    """DELETE FROM receipts WHERE rowid IN (SELECT rowid FROM receipts
                    WHERE match = ? AND side = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)""",
                    (key, slot.receipt.side, RECEIPTS_KEPT),
                )
        slot.stored = len(match.record.lines)
        for watcher in self.watchers:
            watcher(key, match)


def _append(db: sqlite3.Connection, key: str, match: Match, first: int) -> None:
    rows = [(key, number, line) for number, line in enumerate(match.record.lines[first:], first)]
    db.executemany("INSERT INTO lines VALUES (?, ?, ?)", rows)
    to_act = match.to_act
    due = {side: "end" if match.result else "turn" * (side in to_act) for side in match.sides}
    present = _acting(match.record.entries[first - 1 :]) if first else match.sides
    note_who_is_due(db, key, due, present)


def _acting(entries: Sequence[Entry]) -> set[str]:
    return {entry.side for entry in entries if not entry.standing}
