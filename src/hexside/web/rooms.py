"""Who sits at each game: tokens, players, each seat's wishes, and their messages."""

import hashlib
import secrets
import sqlite3
from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct

from hexside.core.errors import InputError
from hexside.match.replies import StandingOrders
from hexside.web.database import Database

SPECTATOR = ""
MAX_MESSAGES = 2000

Count = Annotated[int, Meta(ge=0, le=10**9)]


class Wishes(Struct, frozen=True, forbid_unknown_fields=True):
    """What a seat's player has set, which follows them from one browser to another."""

    name: Annotated[str, Meta(max_length=40)] = ""
    standing: StandingOrders = StandingOrders()
    webhook: bool = False
    email: Annotated[str, Meta(max_length=254)] = ""
    seen: Count = 0
    """How many lines of its log."""
    read: Count = 0
    """How many messages."""


class Seat(NamedTuple):
    token_hash: str
    player: str
    wishes: Wishes


class Room(NamedTuple):
    key: str
    distance: bool
    """Its players are apart, so the server plays the computer's sides and standing orders."""
    spectator_hash: str
    seats: dict[str, Seat]

    @property
    def players(self) -> dict[str, str]:
        """The sides that the computer plays, and with which player."""
        return {side: seat.player for side, seat in self.seats.items() if seat.player}

    @property
    def people(self) -> list[str]:
        """At a distance, the sides that belong to a person, even if the computer stands in."""
        return [side for side, seat in self.seats.items() if seat.token_hash]

    def seat_for(self, token: str) -> str | None:
        """A side, SPECTATOR, or None for a token that is not of this game."""
        hashes = {side: seat.token_hash for side, seat in self.seats.items()}
        hashes[SPECTATOR], given = self.spectator_hash, hashed(token)
        return next((s for s, kept in hashes.items() if secrets.compare_digest(kept, given)), None)

    def absent(self, present: str) -> dict[str, StandingOrders]:
        """The standing orders of the people who did not make the last move."""
        people = {side: seat for side, seat in self.seats.items() if not seat.player}
        return {side: seat.wishes.standing for side, seat in people.items() if side != present}


_WISHES = msgspec.json.Decoder(Wishes)


class Rooms:
    def __init__(self, database: Database) -> None:
        self._transaction = database.transaction

    def get(self, key: str) -> Room | None:
        query = """SELECT distance, spectator_hash, side, token_hash, player, wishes
            FROM matches JOIN seats ON match = id WHERE id = ? ORDER BY seats.rowid"""
        with self._transaction() as db:
            rows = db.execute(query, (key,)).fetchall()
        seats = {row[2]: Seat(row[3], row[4], _WISHES.decode(row[5])) for row in rows}
        return Room(key, bool(rows[0][0]), rows[0][1], seats) if rows else None

    def reissue(self, key: str, seat: str) -> str:
        """A new token for a side or the spectators. The old one opens nothing any more."""
        token = new_token()
        with self._transaction() as db:
            if seat == SPECTATOR:
                query = "UPDATE matches SET spectator_hash = ? WHERE id = ?"
                db.execute(query, (hashed(token), key))
            else:
                _set(db, key, seat, "token_hash", hashed(token))
        return token

    def set_player(self, key: str, side: str, player: str) -> None:
        with self._transaction() as db:
            _set(db, key, side, "player", player)

    def set_wishes(self, key: str, side: str, wishes: Wishes) -> None:
        with self._transaction() as db:
            _set(db, key, side, "wishes", msgspec.json.encode(wishes).decode())

    def leave_message(self, key: str, side: str, text: str) -> dict[str, Any]:
        with self._transaction() as db:
            (number,) = db.execute(
                "SELECT count(*) FROM messages WHERE match = ?", (key,)
            ).fetchone()
            if number >= MAX_MESSAGES:
                raise InputError(f"A game holds at most {MAX_MESSAGES} messages.")
            row = (number, side, now(), text)
            db.execute("INSERT INTO messages VALUES (?, ?, ?, ?, ?)", (key, *row))
        return _message(row)

    def messages(self, key: str, since: int = 0) -> list[dict[str, Any]]:
        query = """SELECT number, side, sent, text FROM messages
            WHERE match = ? AND number >= ? ORDER BY number"""
        with self._transaction() as db:
            return [_message(row) for row in db.execute(query, (key, since))]

    def awaiting_the_computer(self) -> list[str]:
        query = "SELECT DISTINCT match FROM seats WHERE due = 'turn' AND player != ''"
        with self._transaction() as db:
            return [key for (key,) in db.execute(query)]

    def untold(self) -> list[tuple[str, str, str]]:
        """(game, side, `turn` or `end`) for each seat that has yet to hear of it."""
        with self._transaction() as db:
            return db.execute("SELECT match, side, due FROM seats WHERE NOT told").fetchall()

    def mark_told(self, key: str, side: str, due: str) -> None:
        query = "UPDATE seats SET told = 1 WHERE (match, side, due) = (?, ?, ?)"
        with self._transaction() as db:
            db.execute(query, (key, side, due))


def note_who_is_due(
    db: sqlite3.Connection, key: str, due: Mapping[str, str], present: Collection[str]
) -> None:
    """A seat is owed a notice when the turn or the end comes to it, unless it has just acted."""
    query = """UPDATE seats SET told = :quiet OR player != '' OR (told AND due = :due), due = :due
        WHERE match = :key AND side = :side AND (due != :due OR (:quiet AND NOT told))
        AND (SELECT distance FROM matches WHERE id = :key)"""
    rows = [
        {"key": key, "side": side, "due": what, "quiet": side in present or not what}
        for side, what in due.items()
    ]
    db.executemany(query, rows)


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _set(db: sqlite3.Connection, key: str, side: str, column: str, value: object) -> None:
    db.execute(f"UPDATE seats SET {column} = ? WHERE match = ? AND side = ?", (value, key, side))


def _message(row: tuple[Any, ...]) -> dict[str, Any]:
    return dict(zip(("number", "side", "sent", "text"), row, strict=True))
