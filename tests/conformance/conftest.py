"""Every test in this folder runs on every installed game, and on the tiny one in plugins/."""

import pytest

import hexside
from hexside.games import installed


def pytest_generate_tests(metafunc):
    games = [hexside.load_game(name) for name in installed()]
    if "scenario" in metafunc.fixturenames:
        pairs = [(game, scenario) for game in games for scenario in game.scenarios]
        metafunc.parametrize("game,scenario", pairs, ids=[f"{g.id}-{s}" for g, s in pairs])
    elif "shipped" in metafunc.fixturenames:
        # A desk, a guide and overlays are optional, but each of our own games has them.
        ours = [game for game in games if "hexside" in game.folder.parts[-3:]]
        metafunc.parametrize("shipped", ours, ids=[game.id for game in ours])
    elif "game" in metafunc.fixturenames:
        metafunc.parametrize("game", games, ids=[game.id for game in games])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "match.hexgame"
