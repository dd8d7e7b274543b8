"""Every test here runs on each installed game, the tiny one in plugins/ and a classic folder.

`scripts/test tests/conformance --game DIR` runs them on a game of your choice instead.
"""

from functools import cache

import pytest
from support import CLASSIC_SAMPLE, STARTER

import hexside
from hexside.games import installed

load = cache(hexside.load_game)

# It has the sample's rules on a larger map, so it takes only the tests of its own content.
ALSO_ON_THE_STARTER = (
    "test_case",
    "test_every_rule",
    "test_every_clause",
    "test_random_play",
    "test_the_player_aid",
    "test_the_guide",
    "test_any_position",
)


def pytest_generate_tests(metafunc):
    chosen = metafunc.config.getoption("game")
    starter = [STARTER] * metafunc.function.__name__.startswith(ALSO_ON_THE_STARTER)
    games = [load(name) for name in chosen or (*installed(), *starter, CLASSIC_SAMPLE)]
    if "scenario" in metafunc.fixturenames:
        pairs = [(game, scenario) for game in games for scenario in game.scenarios]
        metafunc.parametrize("game,scenario", pairs, ids=[f"{g.id}-{s}" for g, s in pairs])
    elif "case" in metafunc.fixturenames:
        cases = [
            (f"{g.id}/{p.stem}", p) for g in games for p in sorted(g.folder.glob("cases/*.toml"))
        ]
        metafunc.parametrize("case", [pytest.param(path, id=name) for name, path in cases])
    elif "shipped" in metafunc.fixturenames:
        # A desk and overlays are optional, but all our own rules have them.
        ours = [game for game in games if _has_our_rules(game)]
        metafunc.parametrize("shipped", ours, ids=[game.id for game in ours])
    elif "game" in metafunc.fixturenames:
        metafunc.parametrize("game", games, ids=[game.id for game in games])


def _has_our_rules(game):
    return type(game.rules()).__module__.startswith("hexside.")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "match.hexgame"


@pytest.fixture
def reached(request):
    """Checks that a test met what it is about. In a small game of your choice, it may not."""

    def check(enough, what):
        if not enough:
            (pytest.skip if request.config.getoption("game") else pytest.fail)(
                f"play met too few {what}"
            )

    return check
