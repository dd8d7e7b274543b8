"""Routes for what comes with a game: its book, cases, desk, guide and player aid."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hexside.components.files import read_toml
from hexside.components.maps import blank_map
from hexside.components.teaching import read_aid, read_guide
from hexside.core.errors import quoted
from hexside.core.ruling import plain
from hexside.core.view import View
from hexside.drawing.diagram import draw_setup
from hexside.drawing.sheet import Sheet
from hexside.games import installed
from hexside.match.book import cases_for_reading, describe_rules
from hexside.match.cases import Case
from hexside.match.desk import desk_of
from hexside.match.example import Example
from hexside.match.game import Game
from hexside.players import players_for
from hexside.web.messages import json
from hexside.web.shelf import Shelf
from hexside.web.table import map_of


def routes(shelf: Shelf) -> list[Route]:
    def route(path: str, handler: Callable[..., Any], *queries: str) -> Route:
        def endpoint(request: Request) -> Response:
            game, *more = request.path_params.values()
            if game not in installed() and game not in shelf.folders():
                raise HTTPException(404, f"There is no game {quoted(game)}.")
            asked = [request.query_params.get(name, "") for name in queries]
            answer = handler(shelf.game(game), *more, *asked)
            return answer if isinstance(answer, Response) else json(answer)

        return Route(f"/api/v1/games/{{game}}/{path}", endpoint)

    return [
        Route("/api/v1/games", lambda _: json([_listed(*each) for each in shelf.games()])),
        route("book", _book),
        route("cases/{name}", _case),
        route("cases/{name}/diagram", _diagram, "rule"),
        route("scenarios/{name}/picture", _picture),
        route("desk", _desk),
        route("guide", lambda game: read_guide(game.folder / "data", game.kit)),
        route("aid", _aid),
    ]


def _listed(key: str, game: Game) -> dict[str, Any]:
    return game.describe() | {"id": key, "players": players_for(game.package)}


@cache
def _cases(game: Game) -> dict[str, Case]:
    return {path.stem: read_toml(path, Case) for path in sorted(game.folder.glob("cases/*.toml"))}


def _case(game: Game, name: str) -> Case:
    if name not in _cases(game):
        raise HTTPException(404, f"There is no case {quoted(name)}.")
    return _cases(game)[name]


@lru_cache(maxsize=64)
def _example(game: Game, name: str) -> Example:
    return Example(_case(game, name), game)


def _diagram(game: Game, name: str, rule: str) -> dict[str, Any]:
    return _example(game, name).describe(game.rulebook.rule(rule).id if rule else "")


def _picture(game: Game, scenario: str) -> Response:
    if scenario not in game.kit.scenarios:
        raise HTTPException(404, f"There is no scenario {quoted(scenario)}.")
    # Whoever picks a scenario may be about to play it. The first is small, and is shown unasked.
    picked = scenario != game.scenarios[0]
    ahead = BackgroundTask(lambda: map_of(game.rules(scenario))) if picked else None
    return Response(_setup(game, scenario), media_type="image/svg+xml", background=ahead)


@lru_cache(maxsize=16)
def _setup(game: Game, scenario: str) -> str:
    rules = game.rules(scenario)
    state = rules.opening()
    state.stack = ()
    return draw_setup(rules, View(None, (), [], state, rules).describe())


def _heading(game: Game) -> dict[str, Any]:
    about = game.kit.about
    return {"id": game.id, "title": about.title, "notice": about.notice, "credits": about.credits}


def _book(game: Game) -> dict[str, Any]:
    book, shown = game.rulebook, cases_for_reading(_cases(game))
    return _heading(game) | {
        "subject": game.kit.about.subject,
        "rules": describe_rules(book, book.rules.values(), book.choose(), shown),
        "cases": {name: case.title for name, case in _cases(game).items()},
    }


def _desk(game: Game) -> dict[str, Any]:
    legend = game.kit.about.legend
    blank = blank_map(next(iter(legend)), side=1)
    swatches = dict(zip(legend, Sheet(blank, blank.board(), legend).swatches(), strict=True))
    terrain = [
        {"id": key, "name": kind.name, "hexside": kind.on_hexside, "art": str(swatches[key][1])}
        for key, kind in legend.items()
    ]
    return game.describe() | desk_of(game.package).describe(game.kit) | {"terrain": terrain}


def _aid(game: Game) -> dict[str, Any]:
    rules = game.rules()
    play = rules.position(rules.opening())
    return _heading(game) | {
        "topics": plain(read_aid(game.folder / "data", game.kit)),
        "charts": plain([panel for panel in rules.panels(play) if panel.place == "charts"]),
    }
