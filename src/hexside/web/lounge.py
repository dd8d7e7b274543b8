"""Routes for the people at a game: who is there, a seat's wishes, messages and links."""

from functools import partial
from typing import Annotated, Any

from msgspec import Meta, Struct
from starlette.responses import Response
from starlette.routing import Route

from hexside.components.files import fit
from hexside.core.errors import InputError, quoted
from hexside.core.ruling import plain
from hexside.match.mail.match import MailMatch
from hexside.match.post import MAX_MESSAGE_LENGTH
from hexside.web.acting import reply_for_the_absent
from hexside.web.club import Club
from hexside.web.messages import json, line_number, parse
from hexside.web.rooms import SPECTATOR, Room, Wishes
from hexside.web.seating import Visit, for_seats, link_to, require_a_side
from hexside.web.settings import is_email


class Message(Struct, forbid_unknown_fields=True):
    text: Annotated[str, Meta(max_length=MAX_MESSAGE_LENGTH)]


def routes(club: Club) -> list[Route]:
    handlers = [
        ("GET", "/room", _room),
        ("POST", "/seat", _set_wishes),
        ("GET", "/messages", _messages),
        ("POST", "/messages", _leave_message),
        ("POST", "/token", _replace_token),
    ]
    return [for_seats(club.store, how, path, partial(run, club)) for how, path, run in handlers]


def company(club: Club, room: Room) -> dict[str, Any]:
    """What anybody at the game may know of its seats."""
    present = club.hub.present(room.key)
    seats = {
        side: {"name": seat.wishes.name, "player": seat.player or None, "here": side in present}
        for side, seat in room.seats.items()
    }
    return {"seats": seats, "spectators": present.count(SPECTATOR)}


def _room(club: Club, visit: Visit) -> Response:
    room, seat = visit.room, visit.seat
    return json(
        company(club, room)
        | {
            "distance": room.distance,
            "people": room.people,
            "you": seat or None,
            "wishes": _wishes_of(visit) if seat else None,
            "notices": club.notices.offered if room.distance else [],
        }
    )


def _wishes_of(visit: Visit) -> dict[str, Any]:
    wishes: dict[str, Any] = plain(visit.room.seats[visit.seat].wishes)
    if isinstance(visit.match, MailMatch):
        wishes["standing"] = plain(visit.match.absent("")[visit.seat])
    return wishes


def _set_wishes(club: Club, visit: Visit) -> Response:
    require_a_side(visit.seat)
    given, before = parse(visit.body, dict[str, Any]), _wishes_of(visit)
    if isinstance(given.get("standing"), dict):
        given["standing"] = before["standing"] | given["standing"]
    wishes, key = fit(before | given, Wishes), visit.room.key
    if not wishes.name.isprintable():
        raise InputError("A name is one line of plain text.")
    if wishes.email and not is_email(wishes.email):
        raise InputError(f"{quoted(wishes.email)} is not an address such as name@club.example.")
    for way in ("webhook", "email"):
        if given.get(way) and way not in club.notices.offered:
            raise InputError(f"The host of this server has not set up notices by {way}.")
    if isinstance(visit.match, MailMatch) and plain(wishes.standing) != before["standing"]:
        visit.match.give_standing_orders(wishes.standing)
    club.store.rooms.set_wishes(key, visit.seat, wishes)
    visit.room.seats[visit.seat] = visit.room.seats[visit.seat]._replace(wishes=wishes)
    if plain(wishes.standing) != before["standing"] and visit.seat in visit.match.to_act:
        reply_for_the_absent(visit, present="")
    club.hub.wake(key)
    return _room(club, visit)


def _messages(club: Club, visit: Visit) -> Response:
    return json(club.store.rooms.messages(visit.room.key, line_number(visit.request, "since") or 0))


def _leave_message(club: Club, visit: Visit) -> Response:
    require_a_side(visit.seat)
    text = parse(visit.body, Message).text.strip()
    if not text:
        raise InputError("The message is empty.")
    club.talk.spend((visit.room.key, visit.seat))
    message = club.store.rooms.leave_message(visit.room.key, visit.seat, text)
    club.hub.wake(visit.room.key)
    return json(message)


def _replace_token(club: Club, visit: Visit) -> Response:
    require_a_side(visit.seat)
    key = visit.room.key
    token = club.store.rooms.reissue(key, visit.seat)
    club.hub.wake(key)
    return json({"token": token, "link": link_to(club.address(visit.request), key, token)})
