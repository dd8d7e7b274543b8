"""Routes that read a game in progress."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.routing import Route

from hexside.core.errors import InputError
from hexside.core.ruling import plain
from hexside.core.view import View
from hexside.match.desk import case_from
from hexside.match.log import Line
from hexside.match.match import Match
from hexside.match.replay import luck_of, view_at, view_before
from hexside.web.messages import download, json, line_number, parse
from hexside.web.seating import ONLOOKER, Visit, for_seats
from hexside.web.shelf import shelf_of
from hexside.web.store import Store
from hexside.web.table import board_of, past_table, shown_to, summary_of, table_of


class Seats(Struct, forbid_unknown_fields=True):
    seats: dict[str, str]


def routes(store: Store) -> list[Route]:
    get = partial(for_seats, store, "GET")
    return [
        get("", lambda visit: json(shown_to(visit.match, visit.side))),
        get("/summary", partial(_with_seating, summary_of)),
        get("/board", _board),
        get("/table", _table),
        get("/overlay", _overlay),
        get("/luck", lambda visit: json(luck_of(visit.match))),
        get("/case", lambda visit: json(case_from(_view(visit)))),
        get("/revealed", _revealed),
        get("/record", _own_record),
        for_seats(store, "POST", "/record", _whole_record),
    ]


def _with_seating(describe: Callable[[Match], dict[str, Any]], visit: Visit) -> Response:
    return json(
        describe(visit.match) | {"players": visit.room.players, "distance": visit.room.distance}
    )


def _board(visit: Visit) -> Response:
    return _with_seating(partial(board_of, shelf=shelf_of(visit.request)), visit)


def _view(visit: Visit) -> View:
    match, line = visit.match, line_number(visit.request, "at")
    viewer = None if visit.side == ONLOOKER else visit.side
    if line is None:
        return match.view(viewer)
    if visit.request.query_params.get("public") != "1":
        return view_at(match, viewer, line)
    seen = match.lines(viewer)
    if line >= len(seen):
        raise InputError(f"The log has lines 0 to {len(seen) - 1}.")
    return view_at(match, None, sum(not each.entry.private for each in seen[: line + 1]) - 1)


def _table(visit: Visit) -> Response:
    shelf = shelf_of(visit.request)
    if "at" in visit.request.query_params:
        return json(past_table(visit.match, _view(visit), shelf))
    return json(table_of(visit.match, visit.side, line_number(visit.request, "since") or 0, shelf))


def _overlay(visit: Visit) -> Response:
    asked = visit.request.query_params
    return json(_view(visit).overlay(asked.get("name", ""), asked.get("unit", "")))


def _revealed(visit: Visit) -> Response:
    """The orders that a line of the public log revealed. Later ones stay secret."""
    match, at = visit.match, line_number(visit.request, "at")
    lines = match.lines(None)
    if at is None or at >= len(lines) or not lines[at].entry.reveals:
        raise InputError("`at` is a line of the public log at which orders were revealed.")
    # At one screen the page has the people's own orders already.
    apart = visit.room.distance or match.record.header.mail
    sides = match.sides if apart else visit.room.players
    return json([plot for side in sides for plot in _plots_of(match, side, lines[at])])


def _plots_of(match: Match, side: str, line: Line) -> list[Any]:
    play = match.rules.position(view_before(match, side, line.place).state)
    own = (plot for plot in match.rules.plots(play) if plot.side == side)
    return [plain(plot) for plot in own if not plot.later and plot.kind != "line"]


def _own_record(visit: Visit) -> Response:
    # The seed is kept as a private line of `chance`, so an onlooker reads as no side at all.
    side = "" if visit.side == ONLOOKER else visit.side
    if visit.match.record.header.mail and side:
        return _record(visit.match, None)  # All that this copy holds is its own player's to know.
    return _record(visit.match, side)


def _whole_record(visit: Visit) -> Response:
    """It holds the seed and every secret, so it takes every seat's token."""
    tokens, room, match = parse(visit.body, Seats).seats, visit.room, visit.match
    if room.distance and not match.result:
        # Whoever started the game has seen every link.
        raise HTTPException(403, "At a distance, nobody has the whole record before the end.")
    if not all(room.seat_for(tokens.get(side, "")) == side for side in match.sides):
        raise HTTPException(403, "The whole record needs the token of every seat.")
    return _record(match, None)


def _record(match: Match, side: str | None) -> Response:
    return download(match.record.text(side), f"{match.rules.game}.hexgame", "application/jsonl")
