"""Every test here runs on each installed game, the tiny one in plugins/ and two classic folders.

`scripts/test tests/conformance --game DIR` runs them on a game of your choice instead.
"""

from functools import cache

import pytest
from support import CLASSIC_SAMPLE, STARTER

import hexside
from hexside.games import installed

load = cache(hexside.load_game)


def pytest_generate_tests(metafunc):
    chosen = metafunc.config.getoption("game")
    games = [load(name) for name in chosen or (*installed(), STARTER, CLASSIC_SAMPLE)]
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
        metafunc.parametrize("shipped", [_param(game, chosen) for game in ours])
    elif "game" in metafunc.fixturenames:
        metafunc.parametrize("game", [_param(game, chosen) for game in games])


def _param(game, chosen):
    """The starter has the sample's rules on a larger map, so CI only plays and judges it."""
    lengthy = game.owners == STARTER and not chosen
    return pytest.param(game, id=game.id, marks=[pytest.mark.lengthy] * lengthy)


def _has_our_rules(game):
    return type(game.rules()).__module__.startswith("hexside.")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "match.hexgame"
