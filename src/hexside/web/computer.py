"""Routes for playing against the computer. It thinks on a copy, so that the game can be read."""

import time
from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any

from msgspec import Meta, Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hexside.core.errors import InputError
from hexside.core.orders import SEND
from hexside.core.ruling import IllegalAction, plain
from hexside.match.match import Match
from hexside.match.replay import view_at
from hexside.web.answers import Wanted, answer_to
from hexside.web.messages import json, line_number, parse, with_body
from hexside.web.opponents import Bench, Deed, Stuck, bench_of, check_seating, hint, play_deed
from hexside.web.seating import ONLOOKER, seat_of
from hexside.web.store import Store

SECONDS_A_REQUEST = 1.0
"""After so long no further deed is begun."""


class Go(Wanted, forbid_unknown_fields=True):
    deeds: Annotated[int, Meta(ge=1, le=1000)] = 1


class Handover(Struct, forbid_unknown_fields=True):
    player: str | None


def routes(store: Store) -> list[Route]:
    handlers = [
        ("computer", "POST", _go),
        ("player", "POST", _hand_over),
        ("hint", "GET", _hint),
        ("revealed", "GET", _revealed),
    ]
    return [
        Route(f"/api/v1/matches/{{id}}/{path}", with_body(partial(run, store)), methods=[how])
        for path, how, run in handlers
    ]


def _go(store: Store, request: Request, body: bytes) -> Response:
    (key, seat), go = seat_of(store, request), parse(body, Go)
    with store.using(key) as match:
        bench = bench_of(match)
    with bench.lock:
        with store.using(key) as match:
            trial, players, length = match.copy(), store.players(key), len(match.record.lines)
        deeds = _think(trial, players, bench, go.deeds)
        with store.using(key) as match:
            if (len(match.record.lines), store.players(key)) != (length, players):
                deeds, players = [], store.players(key)  # Somebody acted while it thought.
                bench.players.clear()
            for deed in deeds:
                for action in deed.actions:
                    match.play(deed.side, action)
            answer = answer_to(match, ONLOOKER if seat in players else seat, go, players)
    return json(answer | {"deeds": [deed.describe() for deed in deeds]})


def _think(trial: Match, players: Mapping[str, str], bench: Bench, most: int) -> list[Deed]:
    """It stops when a person is wanted, or a turn begins."""
    deeds: list[Deed] = []
    turn, deadline = trial.turn, time.monotonic() + SECONDS_A_REQUEST
    try:
        while len(deeds) < most and (deed := play_deed(trial, players, bench)):
            deeds.append(deed)
            if trial.turn != turn or set(trial.to_act) - set(players):
                break
            if time.monotonic() > deadline:
                break
    except (Stuck, IllegalAction):
        bench.players.clear()
        words = "The computer can find no way to go on. Take over its side, or change its player."
        raise HTTPException(500, words) from None
    return deeds


def _hand_over(store: Store, request: Request, body: bytes) -> Response:
    (key, seat), name = seat_of(store, request), parse(body, Handover).player
    with store.using(key) as match:
        players = {side: kept for side, kept in store.players(key).items() if side != seat}
        if name is not None:
            check_seating(match, {seat: name})
            players[seat] = name
        store.seat_players(key, players)
    return json({"players": players})


def _hint(store: Store, request: Request, body: bytes) -> Response:
    key, seat = seat_of(store, request)
    with store.using(key) as match:
        view = match.view(None if seat in store.players(key) else seat)
    try:
        return json(hint(view))
    except (Stuck, IllegalAction):
        raise HTTPException(500, "The computer has no hint for this position.") from None


def _revealed(store: Store, request: Request, body: bytes) -> Response:
    """The computer's orders that a line of the public log revealed. Later ones stay secret."""
    (key, _), at = seat_of(store, request), line_number(request, "at")
    with store.using(key) as match:
        told = [entry for entry in match.record.entries if entry.notes or entry.events]
        public = [index for index, entry in enumerate(told) if not entry.private]
        index = public[at] if at is not None and at < len(public) else 0
        if (told[index].action, told[index].closes) != (str(SEND), "all"):
            raise InputError("`at` is a line of the public log at which orders were revealed.")
        plots: list[Any] = []
        for side in store.players(key):
            line = sum(not entry.private or entry.side == side for entry in told[:index]) - 1
            play = match.rules.position(view_at(match, side, line).state)
            own = (plot for plot in match.rules.plots(play) if plot.side == side)
            plots += [plain(plot) for plot in own if not plot.later and plot.kind != "line"]
    return json(plots)
