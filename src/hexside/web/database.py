"""The server's SQLite file: its schema, and one transaction at a time."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hexside.core.errors import InputError

FILE_NAME = "hexside.sqlite3"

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
    """
    ALTER TABLE matches ADD COLUMN distance INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE matches ADD COLUMN spectator_hash TEXT NOT NULL DEFAULT '';
    ALTER TABLE seats ADD COLUMN wishes TEXT NOT NULL DEFAULT '{}';
    ALTER TABLE seats ADD COLUMN due TEXT NOT NULL DEFAULT '';
    ALTER TABLE seats ADD COLUMN told INTEGER NOT NULL DEFAULT 1;
    CREATE INDEX untold ON seats (told) WHERE NOT told;
    CREATE TABLE messages (
        match TEXT NOT NULL REFERENCES matches, number INTEGER NOT NULL, side TEXT NOT NULL,
        sent TEXT NOT NULL, text TEXT NOT NULL, PRIMARY KEY (match, number)
    );
    CREATE TABLE receipts (
        match TEXT NOT NULL REFERENCES matches, side TEXT NOT NULL, key TEXT NOT NULL,
        request TEXT NOT NULL, answer BLOB NOT NULL, UNIQUE (match, side, key)
    );
    """,
)


class StoreError(Exception):
    """The games cannot be stored just now. Nothing has changed."""


class Database:
    def __init__(self, folder: Path) -> None:
        self.folder, path = folder, folder / FILE_NAME
        self._lock = threading.Lock()
        self.closed = threading.Event()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            path.touch(0o600)  # It holds every seed and every secret order.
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
        self.closed.set()
        with self._lock:
            self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db:
                yield self._db
        except sqlite3.Error as error:
            raise StoreError(f"The game could not be read or saved: {error}.") from None
