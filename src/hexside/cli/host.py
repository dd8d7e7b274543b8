"""hexside host"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hexside.cli.options import Json
from hexside.cli.output import say, say_json, say_table
from hexside.cli.serve import DataDir, PublicUrl
from hexside.core.errors import InputError, unknown
from hexside.match.recordfile import RecordFile

if TYPE_CHECKING:
    from hexside.web.rooms import Room
    from hexside.web.store import Store

app = typer.Typer(no_args_is_help=True, help="Look after a server's games, also while it runs.")

GameKey = Annotated[str, typer.Argument(metavar="ID", help="See `hexside host games`.")]
SPECTATORS = "spectators"


@app.command()
def games(data_dir: DataDir = None, as_json: Json = False) -> None:
    """List the games, with who plays each side."""
    with _store(data_dir) as store:
        listed = store.games()
        for game in listed:
            seats = _room(store, game["id"]).seats
            game["seats"] = {side: seat.player or seat.wishes.name for side, seat in seats.items()}
    if as_json:
        say_json(listed)
        return
    rows = (
        (
            g["id"],
            g["game"],
            g["created"][:10],
            ", ".join(f"{s} {n}".strip() for s, n in g["seats"].items()),
        )
        for g in listed
    )
    say_table(("id", "game", "started", "seats"), rows)


@app.command()
def link(
    key: GameKey,
    seat: Annotated[str, typer.Argument(help=f"A side, or `{SPECTATORS}`.")],
    data_dir: DataDir = None,
    public_url: PublicUrl = "",
    as_json: Json = False,
) -> None:
    """Issue a new link for a seat. Its old one stops working."""
    from hexside.web.rooms import SPECTATOR
    from hexside.web.seating import link_to
    from hexside.web.server import DEFAULT_PORT
    from hexside.web.settings import Settings

    base = Settings(public_url).public_url or f"http://127.0.0.1:{DEFAULT_PORT}"
    with _store(data_dir) as store:
        if seat not in (seats := [*_room(store, key).seats, SPECTATORS]):
            raise InputError(unknown("seat", seat, seats))
        token = store.rooms.reissue(key, SPECTATOR if seat == SPECTATORS else seat)
    if as_json:
        say_json({"token": token, "link": link_to(base, key, token)})
    else:
        say(link_to(base, key, token))


@app.command()
def remove(
    key: GameKey,
    record: Annotated[
        Path, typer.Option("--output", "-o", metavar="RECORD", help="A new file, to keep it in.")
    ],
    data_dir: DataDir = None,
) -> None:
    """Save a game's whole record, and take the game off the server."""
    with _store(data_dir) as store:
        with store.using(_room(store, key).key) as match:
            RecordFile.create(record, match.record)
        store.remove(key)
    say(f"Game {key} is removed. Its record is {record}.")


@contextmanager
def _store(data_dir: Path | None) -> Iterator["Store"]:
    from hexside.web.database import FILE_NAME, StoreError
    from hexside.web.server import data_folder
    from hexside.web.store import Store

    folder = data_folder(data_dir)
    if not (folder / FILE_NAME).is_file():
        raise InputError(f"{folder}: no server has kept games here. Give its --data-dir.")
    try:
        with closing(Store(folder)) as store:
            yield store
    except StoreError as error:
        raise InputError(f"{folder}: {error}") from None


def _room(store: "Store", key: str) -> "Room":
    room = store.rooms.get(key)
    if room is None:
        raise InputError(unknown("game", key, [game["id"] for game in store.games()]))
    return room
