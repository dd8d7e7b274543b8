"""Routes for games in progress. All but the first two need a seat's token."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hexside.components.files import reading
from hexside.core.errors import InputError
from hexside.core.ruling import IllegalAction
from hexside.core.state import CHANCE
from hexside.core.view import View
from hexside.match.desk import case_from
from hexside.match.game import load_game
from hexside.match.match import Match
from hexside.match.opening import resume_match
from hexside.match.record import read_record, whole_lines
from hexside.match.replay import luck_of, view_at
from hexside.web import computer
from hexside.web.answers import Wanted, answer_to
from hexside.web.messages import download, json, line_number, parse, with_body
from hexside.web.opponents import check_seating, give_consent
from hexside.web.seating import ONLOOKER, seat_of
from hexside.web.store import Store
from hexside.web.table import board_of, past_table, shown_to, summary_of, table_of

MAX_UPLOAD_BYTES = 32 * 2**20


class NewMatch(Struct, forbid_unknown_fields=True):
    game: str
    scenario: str | None = None
    seed: int | str | None = None
    dice: str = "seeded"
    off: tuple[str, ...] = ()
    readings: dict[str, str] = {}
    warn: tuple[str, ...] = ()
    players: dict[str, str] = {}


class Move(Struct, forbid_unknown_fields=True):
    action: str


class Click(Wanted, forbid_unknown_fields=True):
    actions: tuple[str, ...] = ()


class Seats(Struct, forbid_unknown_fields=True):
    seats: dict[str, str]


SeatHandler = Callable[[Match, str, Request, bytes], Response]
"""(the match, the seat's side or ONLOOKER, the request, its body) -> the answer."""


def routes(store: Store) -> list[Route]:
    def for_seat(path: str, method: str, handler: SeatHandler) -> Route:
        endpoint = with_body(partial(_seated, store, handler))
        return Route(f"/api/v1/matches/{{id}}{path}", endpoint, methods=[method])

    def with_players(describe: Callable[[Match], dict[str, object]]) -> SeatHandler:
        return lambda match, _, r, __: json(describe(match) | {"players": _players(store, r)})

    upload = with_body(partial(_open, store), MAX_UPLOAD_BYTES)
    return [
        Route("/api/v1/matches", with_body(partial(_create, store)), methods=["POST"]),
        Route("/api/v1/records", upload, methods=["POST"]),
        for_seat("", "GET", lambda match, side, *_: json(shown_to(match, side))),
        for_seat("/actions", "POST", partial(_act, store)),
        for_seat("/play", "POST", partial(_play, store)),
        for_seat("/checks", "POST", _check),
        for_seat("/summary", "GET", with_players(summary_of)),
        for_seat("/board", "GET", with_players(board_of)),
        for_seat("/table", "GET", _table),
        for_seat("/overlay", "GET", _overlay),
        for_seat("/luck", "GET", lambda match, *_: json(luck_of(match))),
        for_seat("/case", "GET", lambda match, side, r, _: json(case_from(_view(match, side, r)))),
        for_seat("/record", "GET", lambda match, side, *_: _record(match, side)),
        for_seat("/record", "POST", partial(_whole_record, store)),
        *computer.routes(store),
    ]


def _seated(store: Store, handler: SeatHandler, request: Request, body: bytes) -> Response:
    key, side = seat_of(store, request)
    with store.using(key) as match:
        return handler(match, ONLOOKER if side in store.players(key) else side, request, body)


def _players(store: Store, request: Request) -> dict[str, str]:
    return store.players(request.path_params["id"])


def _create(store: Store, request: Request, body: bytes) -> Response:
    new = parse(body, NewMatch)
    match = load_game(new.game).start(
        new.scenario,
        seed=new.seed,
        dice=new.dice,
        off=new.off,
        readings=new.readings,
        warn=new.warn,
    )
    check_seating(match, new.players)
    key, seats = store.add(match, new.players)
    return json({"id": key, "seats": seats})


def _open(store: Store, request: Request, body: bytes) -> Response:
    place = "The record"
    record = read_record(whole_lines(body, place)[0], place)
    with reading(place):
        match = resume_match(record)
        try:
            board_of(match)
            match.show(match.sides[0])
        except (LookupError, ValueError, TypeError) as error:
            raise InputError(f"its lines do not add up to a position ({error!r}).") from None
    key, seats = store.add(match)
    return json({"id": key, "seats": seats} | summary_of(match))


def _act(store: Store, match: Match, side: str, request: Request, body: bytes) -> Response:
    action = parse(body, Move).action
    try:
        ruling = match.play(_actor(match, side, action), action).describe()
    except IllegalAction as refusal:
        return json(refusal.ruling.describe(), 409)
    give_consent(match, _players(store, request))
    return json(ruling)


def _play(store: Store, match: Match, side: str, request: Request, body: bytes) -> Response:
    click, players, played, refusal = parse(body, Click), _players(store, request), 0, None
    try:
        for action in click.actions:
            match.play(_actor(match, side, action), action)
            played += 1
            give_consent(match, players)
    except IllegalAction as illegal:
        refusal = illegal.ruling.describe()
    return json(answer_to(match, side, click, players, played, refusal), 409 if refusal else 200)


def _check(match: Match, side: str, request: Request, body: bytes) -> Response:
    action = parse(body, Move).action
    return json(match.check(_actor(match, side, action), action).describe())


def _actor(match: Match, side: str, action: str) -> str:
    """Where dice are typed in, any seat may type them."""
    verbs = {offer.verb for offer in match.legal_actions(CHANCE)}
    if verbs.intersection(action.lower().split()[:1]):
        return CHANCE
    if side == ONLOOKER:
        raise InputError("The computer plays this side. Take it back before you act for it.")
    return side


def _view(match: Match, side: str, request: Request) -> View:
    line, viewer = line_number(request, "at"), None if side == ONLOOKER else side
    if line is None:
        return match.view(viewer)
    if request.query_params.get("public") != "1":
        return view_at(match, viewer, line)
    seen = [entry for entry, _ in match.record.seen_by(side) if entry.notes or entry.events]
    if line >= len(seen):
        raise InputError(f"The log has lines 0 to {len(seen) - 1}.")
    return view_at(match, None, sum(not entry.private for entry in seen[: line + 1]) - 1)


def _table(match: Match, side: str, request: Request, body: bytes) -> Response:
    if "at" in request.query_params:
        return json(past_table(match, _view(match, side, request)))
    return json(table_of(match, side, line_number(request, "since") or 0))


def _overlay(match: Match, side: str, request: Request, body: bytes) -> Response:
    asked = request.query_params
    return json(_view(match, side, request).overlay(asked.get("name", ""), asked.get("unit", "")))


def _record(match: Match, side: str | None) -> Response:
    # The seed is kept as a private line of `chance`, so an onlooker reads as no side at all.
    text = match.record.text("" if side == ONLOOKER else side)
    return download(text, f"{match.rules.game}.hexgame", "application/jsonl")


def _whole_record(store: Store, match: Match, side: str, request: Request, body: bytes) -> Response:
    """It holds the seed and every secret, so it takes every seat's token."""
    tokens, key = parse(body, Seats).seats, request.path_params["id"]
    if not all(store.seats(key, tokens.get(seat, ""))[seat] for seat in match.sides):
        raise HTTPException(403, "The whole record needs the token of every seat.")
    return _record(match, None)
