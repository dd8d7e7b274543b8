"""Routes for what comes with a game: its book, cases, desk, guide, player aid and art."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, NamedTuple

from msgspec.structs import replace
from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hexside.core.errors import InputError, quoted
from hexside.core.ruling import plain
from hexside.core.view import View
from hexside.drawing.diagram import draw_setup
from hexside.drawing.gallery import Gallery
from hexside.drawing.sheet import legend_swatches
from hexside.games import installed
from hexside.match.book import cases_for_reading, describe_rules
from hexside.match.cases import Case, lay_out
from hexside.match.desk import desk_for
from hexside.match.example import Example
from hexside.match.game import Game
from hexside.players import players_for
from hexside.web import pictures
from hexside.web.messages import json
from hexside.web.paper import for_paper
from hexside.web.shelf import Shelf
from hexside.web.table import map_of
from hexside.web.teaching import Shown, aid_of, cases_of, guide_of


class Box(NamedTuple):
    """A game on the shelf."""

    key: str
    game: Game


def routes(shelf: Shelf, *, workshop: bool = False) -> list[Route]:
    def route(path: str, handler: Callable[..., Any], *queries: str) -> Route:
        def endpoint(request: Request) -> Response:
            key, *more = request.path_params.values()
            if key not in installed() and key not in shelf.folders():
                raise HTTPException(404, f"There is no game {quoted(key)}.")
            asked = [request.query_params.get(name, "") for name in queries]
            answer = handler(Box(key, shelf.game(key)), *more, *asked)
            return answer if isinstance(answer, Response) else json(answer)

        return Route(f"/api/v1/games/{{game}}/{path}", endpoint)

    def unplayable(_: Request) -> Response:
        folders = [{"id": key, "problem": words} for key, words in shelf.unplayable().items()]
        return json({"workshop": workshop, "unplayable": folders})

    return [
        Route("/api/v1/games", lambda _: json([_listed(Box(*each)) for each in shelf.games()])),
        Route("/api/v1/shelf", unplayable),
        route("book", _book),
        route("cases/{name}", _case),
        route("cases/{name}/diagram", _diagram, "rule"),
        route("scenarios/{name}/picture", partial(_picture, shelf.gallery)),
        route("desk", _desk),
        route("guide", lambda box: guide_of(box.game)),
        route("aid", _aid),
        route("print", partial(_print, shelf.gallery), "scenario"),
        *pictures.routes(shelf.gallery),
    ]


def _heading(box: Box) -> dict[str, Any]:
    key, game = box
    about = game.kit.about
    return {
        "id": key,
        "title": about.title,
        "notice": about.notice,
        "credits": about.credits,
        "folder": game.kit.origin,
        "designed": bool(about.ruleset),
    }


def _listed(box: Box) -> dict[str, Any]:
    return box.game.describe() | _heading(box) | {"players": players_for(box.game.package)}


def _shown(game: Game, name: str) -> Shown:
    if name not in cases_of(game):
        raise HTTPException(404, f"There is no case {quoted(name)}.")
    return cases_of(game)[name]


def _case(box: Box, name: str) -> Case:
    """For this game's desk; but one that needs the stand-in map is for the stand-in game's."""
    case, written_for = _shown(box.game, name)
    with suppress(InputError):
        if written_for is not box.game:
            lay_out(case, box.game)
        return replace(case, game=box.key)
    return case


@lru_cache(maxsize=64)
def _example(game: Game, name: str) -> Example:
    return Example(_shown(game, name).case, game)


def _diagram(box: Box, name: str, rule: str) -> dict[str, Any]:
    example = _example(_shown(box.game, name).game, name)
    return example.describe(box.game.rulebook.rule(rule).id if rule else "")


def _picture(gallery: Gallery, box: Box, scenario: str) -> Response:
    game = box.game
    _require_scenario(game, scenario)
    # Whoever picks a scenario may be about to play it. The first is small, and is shown unasked.
    picked = scenario != game.scenarios[0]
    ahead = BackgroundTask(lambda: map_of(game.rules(scenario))) if picked else None
    return Response(_setup(game, scenario, gallery), media_type="image/svg+xml", background=ahead)


def _require_scenario(game: Game, scenario: str) -> None:
    if scenario not in game.kit.scenarios:
        raise HTTPException(404, f"There is no scenario {quoted(scenario)}.")


@lru_cache(maxsize=32)
def _setup(game: Game, scenario: str, gallery: Gallery) -> str:
    rules = game.rules(scenario)
    state = rules.opening()
    state.stack = ()
    return draw_setup(rules, View(None, (), [], state, rules), gallery)


def _book(box: Box) -> dict[str, Any]:
    book = box.game.rulebook
    cases = {name: shown.case for name, shown in cases_of(box.game).items()}
    return _heading(box) | {
        "subject": box.game.kit.about.subject,
        "rules": describe_rules(book, book.rules.values(), book.choose(), cases_for_reading(cases)),
        "cases": {name: case.title for name, case in cases.items()},
    }


def _desk(box: Box) -> dict[str, Any]:
    game = box.game
    legend = game.kit.about.legend
    swatches = legend_swatches(legend)
    terrain = [
        {"id": key, "name": kind.name, "hexside": kind.on_hexside, "art": str(swatches[key])}
        for key, kind in legend.items()
    ]
    asked = desk_for(game).describe(game.kit)
    return game.describe() | _heading(box) | asked | {"terrain": terrain}


def _aid(box: Box) -> dict[str, Any]:
    return _heading(box) | {"topics": plain(aid_of(box.game)), "charts": _charts(box.game)}


def _charts(game: Game, scenario: str = "") -> Any:
    rules = game.rules(scenario or None)
    play = rules.position(rules.opening())
    return plain([panel for panel in rules.panels(play) if panel.place == "charts"])


def _print(gallery: Gallery, box: Box, scenario: str) -> dict[str, Any]:
    if scenario:
        _require_scenario(box.game, scenario)
    charts = {"charts": _charts(box.game, scenario)}
    return _heading(box) | for_paper(box.game, scenario, gallery) | charts
