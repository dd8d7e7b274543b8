"""Whose seat a request comes from."""

from collections.abc import Callable
from dataclasses import dataclass

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hexside.core.state import CHANCE
from hexside.match.match import Match
from hexside.web.messages import MAX_BODY_BYTES, with_body
from hexside.web.rooms import SPECTATOR, Room
from hexside.web.store import Store

ONLOOKER = CHANCE
"""Stands for a spectator, or a seat that the computer plays. Both see only what is public."""


@dataclass
class Visit:
    """A request with a good token, and its match, which nothing else can change meanwhile."""

    room: Room
    seat: str
    match: Match
    request: Request
    body: bytes

    @property
    def side(self) -> str:
        return side_in(self.room, self.seat)


def for_seats(
    store: Store,
    method: str,
    path: str,
    handler: Callable[[Visit], Response],
    limit: int = MAX_BODY_BYTES,
) -> Route:
    def seated(request: Request, body: bytes) -> Response:
        room, _ = seat_of(store, request)
        with store.using(room.key) as match:
            # Read again, since a seat may have changed hands while this request waited.
            return handler(Visit(*seat_of(store, request), match, request, body))

    return Route(f"/api/v1/matches/{{id}}{path}", with_body(seated, limit), methods=[method])


def seat_of(store: Store, request: Request) -> tuple[Room, str]:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        words = "Send your seat's token as `Authorization: Bearer TOKEN`."
        raise HTTPException(401, words, {"WWW-Authenticate": "Bearer"})
    return seat_with(store, request.path_params["id"], token.strip())


def seat_with(store: Store, key: str, token: str) -> tuple[Room, str]:
    """The game's room, and the token's side or SPECTATOR."""
    room = store.rooms.get(key)
    if room is None:
        raise HTTPException(404, "There is no such game on this server.")
    seat = room.seat_for(token)
    if seat is None:
        raise HTTPException(403, "That token is not for a seat in this game.")
    return room, seat


def side_in(room: Room, seat: str) -> str:
    return ONLOOKER if seat == SPECTATOR or room.seats[seat].player else seat


def require_a_side(seat: str) -> None:
    if seat == SPECTATOR:
        raise HTTPException(403, "A spectator can only watch.")


def link_to(base: str, key: str, token: str) -> str:
    """The token is in the fragment, which a browser sends to no server and so to no log."""
    return f"{base.rstrip('/')}/#join/{key}/{token}"
