"""Computer players. They are given a view, never the state."""

from collections.abc import Callable
from typing import Protocol

from hexside.core.action import Action
from hexside.core.errors import InputError, unknown
from hexside.core.view import View
from hexside.games import find_package
from hexside.players.greedy import GreedyPlayer
from hexside.players.planner import Planner
from hexside.players.random import RandomPlayer


class Player(Protocol):
    def choose(self, view: View) -> Action: ...


PLAYERS: dict[str, Callable[[str], Player]] = {
    "random": RandomPlayer,
    "greedy": GreedyPlayer,
    "planner": Planner,
}


def players_for(game: str) -> list[str]:
    """From the weakest to the strongest."""
    return list(PLAYERS) if find_package(game).advice else ["random"]


def check_player(name: str, game: str) -> None:
    if name not in players_for(game):
        raise InputError(unknown("player", name, players_for(game)))


def make_player(name: str, seed: str) -> Player:
    if name not in PLAYERS:
        raise InputError(unknown("player", name, PLAYERS))
    return PLAYERS[name](seed)
