"""The rules desk's routes. Each is given a whole case, and nothing is stored."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hexside.components.files import decoded, parse_toml
from hexside.components.lines import spelling
from hexside.components.package import BoundRules
from hexside.core.errors import InputError
from hexside.core.ruling import plain
from hexside.core.state import State
from hexside.core.view import View
from hexside.match.casefile import case_text
from hexside.match.cases import Case, lay_out
from hexside.match.desk import paints_over, pose, ready_made, stated_in
from hexside.match.game import Game
from hexside.match.standing import answer
from hexside.web.messages import download, json, parse, with_body
from hexside.web.shelf import Shelf
from hexside.web.table import map_of, owners_art, with_art
from hexside.web.teaching import GAMES_REMEMBERED

MAX_CASE_BYTES = 256 * 1024


class Asking(Struct, forbid_unknown_fields=True):
    case: Case
    question: str
    units: Annotated[tuple[str, ...], Meta(max_length=100)]
    hex: str = ""
    dice: Annotated[tuple[int | str, ...], Meta(max_length=100)] | None = None


def routes(shelf: Shelf) -> list[Route]:
    def route(name: str, handler: Callable[[Shelf, bytes], Response]) -> Route:
        endpoint = with_body(lambda _, body: handler(shelf, body), MAX_CASE_BYTES)
        return Route(f"/api/v1/desk/{name}", endpoint, methods=["POST"])

    return [
        route("map", _map),
        route("position", _position),
        route("tray", _tray),
        route("ask", _ask),
        route("judge", _judge),
        Route(
            "/api/v1/desk/read", with_body(partial(_read, shelf), MAX_CASE_BYTES), methods=["POST"]
        ),
        route("write", _write),
    ]


def _map(shelf: Shelf, body: bytes) -> Response:
    case = parse(body, Case)
    game = shelf.game(case.game)
    rules, _ = lay_out(case, game)
    whole = rules.kit.map
    terrain = {label: whole.terrain[label] for label in rules.board.hexes} | whole.hexsides
    own = {"terrain": terrain, "replaces": paints_over(game)}
    return json(map_of(rules) | owners_art(rules, shelf) | own)


def _position(shelf: Shelf, body: bytes) -> Response:
    case = parse(body, Case)
    game = shelf.game(case.game)
    rules, state = lay_out(case, game)
    return json(_drawn(rules, state, shelf) | {"stated": stated_in(case, game, rules, state)})


def _drawn(rules: BoundRules, state: State[Any, Any], shelf: Shelf | None = None) -> dict[str, Any]:
    state.stack = ()
    return with_art(View(None, (), [], state, rules).describe(), state.units, rules, shelf)


def _tray(shelf: Shelf, body: bytes) -> Response:
    return json(_tray_of(shelf.game(parse(body, Case).game)))


@lru_cache(maxsize=GAMES_REMEMBERED)
def _tray_of(game: Game) -> dict[str, Any]:
    """Each side's ready-made counters, drawn."""
    counters: dict[str, dict[str, str]] = {side: {} for side in game.sides}
    for side, name, case in ready_made(game):
        with suppress(InputError):  # That side has no such counter.
            for unit in _drawn(*lay_out(case, game))["units"]:
                counters[side][name] = unit["art"]
    return counters


def _ask(shelf: Shelf, body: bytes) -> Response:
    asking = parse(body, Asking)
    game = shelf.game(asking.case.game)
    case = pose(asking.case, game, asking.question, asking.units, asking.hex, asking.dice)
    return json(answer(case, game) | {"case": plain(case)})


def _judge(shelf: Shelf, body: bytes) -> Response:
    case = parse(body, Case)
    return json(answer(case, shelf.game(case.game)) | {"case": plain(case)})


def _read(shelf: Shelf, request: Request, body: bytes) -> Response:
    """A file names a game, and not which copy of it. So it stays at the desk that opened it."""
    case = parse_toml(decoded(body), Case)
    if (desk := request.query_params.get("desk")) and _is_of(case, shelf.game(desk)):
        case = replace(case, game=desk)
    lay_out(case, shelf.game(case.game))
    return json(case)


def _is_of(case: Case, game: Game) -> bool:
    return spelling(case.game) in map(spelling, (game.id, game.package, game.kit.origin))


def _write(shelf: Shelf, body: bytes) -> Response:
    case = parse(body, Case)
    case = replace(case, game=shelf.game(case.game).id)
    return download(case_text(case).encode(), f"{case.game}.toml", "application/toml")
