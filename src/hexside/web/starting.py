"""Routes that put a game on the server: a new one, or one from a record."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hexside.components.files import reading
from hexside.core.errors import InputError
from hexside.match.mail.match import MailMatch
from hexside.match.match import Match
from hexside.match.opening import resume_match
from hexside.match.record import read_record, whole_lines
from hexside.web.club import Club
from hexside.web.guard import address_of
from hexside.web.messages import json, parse, with_body
from hexside.web.opponents import check_seating
from hexside.web.rooms import SPECTATOR
from hexside.web.seating import link_to
from hexside.web.table import board_of, summary_of

MAX_UPLOAD_BYTES = 32 * 2**20


class Choices(Struct, forbid_unknown_fields=True):
    game: str
    scenario: str | None = None
    off: tuple[str, ...] = ()
    readings: dict[str, str] = {}
    warn: tuple[str, ...] = ()


class NewMatch(Choices):
    seed: int | str | None = None
    dice: str = "seeded"
    players: dict[str, str] = {}
    distance: bool = False


def routes(club: Club) -> list[Route]:
    upload = with_body(partial(_open, club), MAX_UPLOAD_BYTES)
    return [
        Route("/api/v1/matches", with_body(partial(_create, club)), methods=["POST"]),
        Route("/api/v1/records", upload, methods=["POST"]),
    ]


def seat(
    club: Club,
    request: Request,
    match: Match,
    players: Mapping[str, str] | None = None,
    *,
    distance: bool = False,
) -> dict[str, Any]:
    """Store a match, and give the ways into it."""
    key, tokens = club.store.add(match, players, distance=distance)
    club.shelf.keep_art(match.rules.kit.art)
    spectator, base = tokens.pop(SPECTATOR), club.address(request)
    if isinstance(match, MailMatch) and match.side:
        tokens = {match.side: tokens[match.side]}
    if players:
        club.wake_the_computer(key)
    return {
        "id": key,
        "seats": tokens,
        "spectator": spectator,
        "links": {side: link_to(base, key, token) for side, token in tokens.items()},
        "spectator_link": link_to(base, key, spectator),
        "seed_hash": match.record.header.seed_hash,
    }


def _create(club: Club, request: Request, body: bytes) -> Response:
    new = parse(body, NewMatch)
    if new.distance and new.seed is not None:
        raise InputError(
            "A game at a distance takes no seed: whoever chose it would know the dice."
        )
    if new.distance and new.dice == "typed":
        raise InputError("At a distance the server rolls: any seat could type the others' dice.")
    club.new_games.spend(address_of(request.scope))
    match = club.shelf.game(new.game).start(
        new.scenario,
        seed=new.seed,
        dice=new.dice,
        off=new.off,
        readings=new.readings,
        warn=new.warn,
    )
    check_seating(match, new.players)
    return json(seat(club, request, match, new.players, distance=new.distance))


def _open(club: Club, request: Request, body: bytes) -> Response:
    club.new_games.spend(address_of(request.scope))
    place = "The record"
    record = read_record(whole_lines(body, place)[0], place)
    with reading(place):
        match = resume_match(record)
        try:
            board_of(match)
            match.show(match.sides[0])
        except (LookupError, ValueError, TypeError) as error:
            raise InputError(f"its lines do not add up to a position ({error!r}).") from None
    return json(seat(club, request, match) | summary_of(match))
