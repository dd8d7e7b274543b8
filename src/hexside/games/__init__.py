"""One package for each game, found by entry point. None imports another."""

from functools import cache

from hexside.components.package import Package
from hexside.core.errors import InputError, unknown

GAMES = "hexside.games"
RULESETS = "hexside.rulesets"
"""These have no game of their own, and play one from a folder."""


def installed(group: str = GAMES) -> list[str]:
    from importlib.metadata import entry_points

    return sorted(entry_points(group=group).names)


@cache
def find_package(game: str) -> Package:
    from importlib.metadata import entry_points

    for group in (GAMES, RULESETS):
        for entry in entry_points(group=group, name=game):
            package: Package = entry.load()
            return package
    raise InputError(unknown("game", game, installed()))
