"""Routes for playing against the computer. It thinks on a copy, so that the game can be read."""

from functools import partial
from typing import Annotated

from msgspec import Meta, Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hexside.core.ruling import IllegalAction
from hexside.web.answers import Wanted, answer_to
from hexside.web.club import Club
from hexside.web.forced import take_forced
from hexside.web.messages import json, parse, with_body
from hexside.web.opponents import Stuck, check_seating
from hexside.web.seating import ONLOOKER, Visit, for_seats, require_a_side, seat_of, side_in


class Go(Wanted, forbid_unknown_fields=True):
    deeds: Annotated[int, Meta(ge=1, le=1000)] = 1


class Handover(Struct, forbid_unknown_fields=True):
    player: str | None


def routes(club: Club) -> list[Route]:
    path = "/api/v1/matches/{id}/"
    return [
        Route(path + "computer", with_body(partial(_go, club), slow=True), methods=["POST"]),
        Route(path + "hint", with_body(partial(_hint, club), slow=True), methods=["GET"]),
        for_seats(club.store, "POST", "/player", partial(_hand_over, club)),
    ]


def _go(club: Club, request: Request, body: bytes) -> Response:
    (room, seat), go = seat_of(club.store, request), parse(body, Go)
    require_a_side(seat)
    try:
        # At a distance it plays unasked.
        deeds = [] if room.distance else club.steward.play(room.key, go.deeds)
    except Stuck:
        words = "The computer can find no way to go on. Take over its side, or change its player."
        raise HTTPException(500, words) from None
    with club.store.using(room.key) as match:
        room, seat = seat_of(club.store, request)
        side = side_in(room, seat)
        taken = take_forced(match, side) if go.forced and not room.distance else []
        answer = answer_to(match, side, go, room.players, taken, club.shelf)
    return json(answer | {"deeds": [deed.describe() for deed in deeds]})


def _hand_over(club: Club, visit: Visit) -> Response:
    name, key, seat = parse(visit.body, Handover).player, visit.room.key, visit.seat
    require_a_side(seat)
    players = {side: kept for side, kept in visit.room.players.items() if side != seat}
    if name is not None:
        check_seating(visit.match, {seat: name})
        players[seat] = name
    club.store.rooms.set_player(key, seat, name or "")
    club.hub.wake(key)
    if players:
        club.wake_the_computer(key)
    return json({"players": players})


def _hint(club: Club, request: Request, body: bytes) -> Response:
    room, seat = seat_of(club.store, request)
    require_a_side(seat)
    with club.store.using(room.key) as match:
        side = side_in(room, seat)
        view, by_mail = match.view(None if side == ONLOOKER else side), match.record.header.mail
    if by_mail or (room.distance and len(room.people) > 1):
        raise HTTPException(403, "There are no hints against a person who is not at your screen.")
    try:
        return json(club.thinkers.hint(view))
    except (Stuck, IllegalAction):
        raise HTTPException(500, "The computer has no hint for this position.") from None
