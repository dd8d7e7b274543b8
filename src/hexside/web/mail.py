"""Routes for a game by mail, of which this server keeps one player's copy."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hexside.components.files import reading
from hexside.core.errors import InputError
from hexside.core.ruling import plain
from hexside.match.mail.match import MailMatch
from hexside.match.mail.receiving import RulesDiffer, has_other_components, join_by_mail, take_turn
from hexside.match.mail.sending import start_by_mail, write_turn
from hexside.match.mail.turnfile import MAX_FILE_BYTES, read_turn_file
from hexside.web.club import Club
from hexside.web.guard import address_of
from hexside.web.messages import download, json, parse, with_body
from hexside.web.seating import Visit, for_seats, require_a_side
from hexside.web.starting import Choices, seat
from hexside.web.table import summary_of

_PLACE = "The turn file"


class NewByMail(Choices, kw_only=True):
    side: str
    dice: str = "open"


class Covering(Struct, forbid_unknown_fields=True):
    message: str = ""


def routes(club: Club) -> list[Route]:
    def upload(path: str, handler: Callable[[Club, Request, bytes], Response]) -> Route:
        return Route(path, with_body(partial(handler, club), MAX_FILE_BYTES), methods=["POST"])

    return [
        Route("/api/v1/mail", with_body(partial(_start, club)), methods=["POST"]),
        upload("/api/v1/mail/about", _about),
        upload("/api/v1/mail/join", _join),
        for_seats(club.store, "POST", "/mail/take", _take, MAX_FILE_BYTES),
        for_seats(club.store, "POST", "/mail/write", _write),
    ]


def refuse(request: Request, refusal: Any) -> Response:
    words = f"{_PLACE} is refused: {refusal}"
    return json({"error": words, "can_accept": isinstance(refusal, RulesDiffer)}, 409)


def _start(club: Club, request: Request, body: bytes) -> Response:
    new = parse(body, NewByMail)
    club.new_games.spend(address_of(request.scope))
    game = club.shelf.game(new.game)
    rules = game.rules(new.scenario, game.rulebook.choose(new.off, new.readings, new.warn))
    match = start_by_mail(rules, new.side, new.dice)
    return json(seat(club, request, match) | summary_of(match))


def _about(club: Club, request: Request, body: bytes) -> Response:
    """Enough for the page to find the game that a file belongs to, or to offer a side in it."""
    with reading(_PLACE):
        file = read_turn_file(body)
    mark, header = file.postmark, file.header
    card = header.kit.scenarios.get(header.scenario) if header else None
    sides = list(card.sides or header.kit.about.sides) if header and card else []
    about = {"id": file.id, "game": file.game, "dice": file.dice, "number": mark.number}
    if header:
        # The game may be one that this server has never heard of.
        about |= {"title": header.kit.about.title, "side_styles": plain(header.kit.about.sides)}
    return json(about | {"sender": mark.sender, "message": mark.message, "sides": sides})


def _join(club: Club, request: Request, body: bytes) -> Response:
    club.new_games.spend(address_of(request.scope))
    with reading(_PLACE):
        file = read_turn_file(body)
        match = join_by_mail(file, request.query_params.get("side"), accept=_accepts(request))
    copies = (game for _, game in club.shelf.games())
    other = {"other_components": has_other_components(match, copies)}
    return json(seat(club, request, match) | summary_of(match) | other)


def _take(visit: Visit) -> Response:
    match = _own_copy(visit)
    with reading(_PLACE):
        taken = take_turn(match, read_turn_file(visit.body), accept=_accepts(visit.request))
    return json({"taken": taken} | summary_of(match))


def _write(visit: Visit) -> Response:
    name, content = write_turn(_own_copy(visit), parse(visit.body, Covering).message)
    return download(content, name, "application/json")


def _own_copy(visit: Visit) -> MailMatch:
    require_a_side(visit.seat)
    if not isinstance(visit.match, MailMatch) or visit.match.side != visit.seat:
        raise InputError("This is no player's copy of a game by mail.")
    return visit.match


def _accepts(request: Request) -> bool:
    return request.query_params.get("accept") == "1"
