"""Whose seat a request comes from."""

from starlette.exceptions import HTTPException
from starlette.requests import Request

from hexside.core.state import CHANCE
from hexside.web.store import Store

ONLOOKER = CHANCE
"""Stands for a seat that the computer plays. Its token sees what is public, and may type dice."""


def seat_of(store: Store, request: Request) -> tuple[str, str]:
    """The match's id, and the side whose token was sent."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        words = "Send your seat's token as `Authorization: Bearer TOKEN`."
        raise HTTPException(401, words, {"WWW-Authenticate": "Bearer"})
    key = request.path_params["id"]
    seats = store.seats(key, token.strip())
    if not seats:
        raise HTTPException(404, "There is no such game on this server.")
    side = next((side for side, own in seats.items() if own), None)
    if side is None:
        raise HTTPException(403, "That token is not for a seat in this game.")
    return key, side
