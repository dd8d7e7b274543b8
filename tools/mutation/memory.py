"""What earlier runs found. Several runs can share it at once."""

import json
import sqlite3
from pathlib import Path
from typing import Any


class Memory:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / ".gitignore").write_text("*\n")
        self._file = folder / "results.db"
        self._ask("CREATE TABLE IF NOT EXISTS kept (kind, key, value, PRIMARY KEY (kind, key))")

    def all(self, kind: str) -> dict[str, Any]:
        rows = self._ask("SELECT key, value FROM kept WHERE kind = ?", kind)
        return {key: json.loads(value) for key, value in rows}

    def keep(self, kind: str, key: str, value: Any) -> None:
        self._ask("REPLACE INTO kept VALUES (?, ?, ?)", kind, key, json.dumps(value))

    def _ask(self, query: str, *values: str) -> list[Any]:
        # A connection must not be carried across a fork.
        connection = sqlite3.connect(self._file, timeout=60, isolation_level=None)
        try:
            connection.execute("PRAGMA synchronous = OFF")
            return connection.execute(query, values).fetchall()
        finally:
            connection.close()
