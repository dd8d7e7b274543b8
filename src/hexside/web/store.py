"""The server's games, in SQLite: each one's record, line by line, and its seats."""

import hashlib
import secrets
import sqlite3
import threading
from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from hexside.core.errors import InputError
from hexside.match.match import Match
from hexside.match.opening import resume_match
from hexside.match.record import read_record

MAX_MATCHES = 10_000
MATCHES_IN_MEMORY = 128

# Each script takes the schema to the next version. Released ones never change.
MIGRATIONS = (
    """
    CREATE TABLE matches (id TEXT PRIMARY KEY, game TEXT NOT NULL, created TEXT NOT NULL);
    CREATE TABLE seats (
        match TEXT NOT NULL REFERENCES matches, side TEXT NOT NULL, token_hash TEXT NOT NULL,
        PRIMARY KEY (match, side)
    );
    CREATE TABLE lines (
        match TEXT NOT NULL REFERENCES matches, number INTEGER NOT NULL, line BLOB NOT NULL,
        PRIMARY KEY (match, number)
    );
    """,
    "ALTER TABLE seats ADD COLUMN player TEXT NOT NULL DEFAULT '';",
)


class StoreError(Exception):
    """The games cannot be stored just now. Nothing has changed."""


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    match: Match | None = None
    users: int = 0


class Store:
    def __init__(self, folder: Path) -> None:
        path = folder / "hexside.sqlite3"
        self._lock = threading.Lock()
        self._slots: OrderedDict[str, _Slot] = OrderedDict()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(path, check_same_thread=False)
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > len(MIGRATIONS):
                raise InputError(f"{path}: it was written by a newer Hexside. Upgrade to open it.")
            self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
            for number, script in enumerate(MIGRATIONS[version:], version + 1):
                self._db.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;")
        except (OSError, sqlite3.Error) as error:
            raise InputError(f"{path}: games cannot be kept there: {error}.") from None

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def add(
        self, match: Match, players: Mapping[str, str] | None = None
    ) -> tuple[str, dict[str, str]]:
        """Store a new match. Returns its id and the seats' tokens, which are kept only hashed."""
        key = secrets.token_hex(8)
        tokens = {side: secrets.token_urlsafe(24) for side in match.sides}
        created = datetime.now(UTC).isoformat(timespec="seconds")
        with self._transaction() as db:
            if db.execute("SELECT count(*) FROM matches").fetchone()[0] >= MAX_MATCHES:
                raise StoreError(f"This server holds its limit of {MAX_MATCHES} games.")
            db.execute("INSERT INTO matches VALUES (?, ?, ?)", (key, match.rules.game, created))
            seats = [(key, s, _hashed(t), (players or {}).get(s, "")) for s, t in tokens.items()]
            db.executemany("INSERT INTO seats VALUES (?, ?, ?, ?)", seats)
            _insert(db, key, 0, match.record.lines)
        return key, tokens

    def seats(self, key: str, token: str) -> dict[str, bool]:
        """Each side of a match, and whether this token is its own. Empty for no such match."""
        with self._transaction() as db:
            rows = db.execute("SELECT side, token_hash FROM seats WHERE match = ?", (key,))
            return {side: secrets.compare_digest(kept, _hashed(token)) for side, kept in rows}

    def players(self, key: str) -> dict[str, str]:
        """The sides that the computer plays, and with which player."""
        with self._transaction() as db:
            query = "SELECT side, player FROM seats WHERE match = ? AND player != ''"
            return dict(db.execute(query, (key,)).fetchall())

    def seat_players(self, key: str, players: Mapping[str, str]) -> None:
        """Hand these sides to the computer, and the rest to people."""
        with self._transaction() as db:
            db.execute("UPDATE seats SET player = '' WHERE match = ?", (key,))
            rows = [(name, key, side) for side, name in players.items()]
            db.executemany("UPDATE seats SET player = ? WHERE match = ? AND side = ?", rows)

    @contextmanager
    def using(self, key: str) -> Iterator[Match]:
        """A match, for one request at a time."""
        with self._lock:
            slot = self._slots.setdefault(key, _Slot())
            slot.users += 1
            self._slots.move_to_end(key)
            idle = [old for old, other in self._slots.items() if not other.users]
            for old in idle[: max(0, len(self._slots) - MATCHES_IN_MEMORY)]:
                del self._slots[old]
        try:
            with slot.lock:
                if slot.match is None or len(slot.match.record.lines) < self._length(key):
                    slot.match = self._load(key)  # Another server on this folder may have played.
                yield slot.match
        finally:
            with self._lock:
                slot.users -= 1

    def _length(self, key: str) -> int:
        with self._transaction() as db:
            query = "SELECT max(number) + 1 FROM lines WHERE match = ?"
            return int(db.execute(query, (key,)).fetchone()[0])

    def _load(self, key: str) -> Match:
        with self._transaction() as db:
            query = "SELECT line FROM lines WHERE match = ? ORDER BY number"
            lines = [line for (line,) in db.execute(query, (key,))]
        match = resume_match(read_record(lines, f"Game {key}"))
        match.store_in(partial(self._append, key), len(lines))
        return match

    def _append(self, key: str, first: int, lines: Sequence[bytes]) -> None:
        with self._transaction() as db:
            _insert(db, key, first, lines)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db:
                yield self._db
        except sqlite3.Error as error:
            raise StoreError(f"The game could not be read or saved: {error}.") from None


def _insert(db: sqlite3.Connection, key: str, first: int, lines: Sequence[bytes]) -> None:
    rows = [(key, number, line) for number, line in enumerate(lines, first)]
    db.executemany("INSERT INTO lines VALUES (?, ?, ?)", rows)


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
