"""Random play beside python-chess's, in one process and one run.

python benchmarks/speed.py [GAME] [--scenario ID] [--seconds N] [--json]
"""

import argparse
import json
import random
import sys
import tempfile
import time
import timeit
from collections import Counter
from collections.abc import Callable
from itertools import count
from pathlib import Path

import chess

import hexside
from hexside.games import installed
from hexside.lab.simulation import Played, Simulation, play_out
from hexside.players import make_player

ROUNDS = 5
UNIT_MOVES = ("move", "rail", "drop", "enter")

Contestant = Callable[[int], Counter[str]]
"""Plays one whole game from a seed, and returns its actions by verb."""


def chess_game(seed: int) -> Counter[str]:
    pick, board = random.Random(seed), chess.Board()
    while not board.is_game_over():
        board.push(pick.choice(list(board.legal_moves)))
    return Counter(move=len(board.move_stack))


def race(contestants: dict[str, Contestant], seconds: float) -> dict[str, dict[str, float]]:
    """Each verb's rate. The contestants take turns, so that a slow spell falls on all alike."""
    done = {name: Counter[str]() for name in contestants}
    spent = dict.fromkeys(contestants, 0.0)
    seeds = {name: count(1) for name in contestants}
    for play in contestants.values():
        play(0)  # Loads the kernels and fills the cost tables.
    for _ in range(ROUNDS):
        for name, play in contestants.items():
            start = time.perf_counter()
            while time.perf_counter() - start < seconds / ROUNDS:
                done[name] += play(next(seeds[name]))
            spent[name] += time.perf_counter() - start
    return {name: {v: n / spent[name] for v, n in done[name].items()} for name in contestants}


def copy_seconds(game: hexside.Game, scenario: str) -> float:
    """A copy of a position in mid-game, with its indexes."""
    match, pick = game.start(scenario, seed=1), random.Random(1)
    while match.turn < match.rules.turns // 2 and match.result is None:
        side = match.to_act[0]
        match.play(side, pick.choice(match.legal_actions(side)))
    return timeit.timeit(match.position.copy, number=5000) / 5000


def peak_megabytes() -> float | None:
    if sys.platform == "win32":
        return None
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return round(peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024))


def measure(game_id: str, scenario: str | None, seconds: float) -> dict[str, object]:
    game = hexside.load_game(game_id)
    rules = game.rules(scenario or game.scenarios[-1])
    with tempfile.TemporaryDirectory() as folder:
        bare = Simulation(rules.kit, rules.scenario, rules.options, ["random"])
        recorded = Simulation(rules.kit, rules.scenario, rules.options, ["random"], recorded=True)

        def synced(seed: int) -> Counter[str]:
            match = game.start(rules.scenario, seed=seed, record=Path(folder, f"{seed}.hexgame"))
            players = {side: make_player("random", f"{seed}/{side}") for side in match.sides}
            return play_out(match, players, Played(seed)).verbs

        verbs = race(
            {
                "chess": chess_game,
                "bare": lambda seed: bare.play(seed).verbs,
                "recorded": lambda seed: recorded.play(seed).verbs,
                "synced": synced,
            },
            seconds,
        )
    rate = {name: sum(rates.values()) for name, rates in verbs.items()}
    return {
        "game": f"{game_id}, {rules.scenario}",
        "python-chess, actions a second": round(rate["chess"]),
        "actions a second": round(rate["bare"]),
        "ratio to python-chess": round(rate["bare"] / rate["chess"], 2),
        "unit moves a second": round(sum(verbs["bare"].get(verb, 0) for verb in UNIT_MOVES)),
        "recorded, actions a second": round(rate["recorded"]),
        "recorded and synced to disk at each action": round(rate["synced"]),
        "a state copy, in actions": round(copy_seconds(game, rules.scenario) * rate["bare"], 2),
        "peak memory, MB": peak_megabytes(),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", help="by default, every installed game")
    parser.add_argument("--scenario", help="by default, the largest")
    parser.add_argument("--seconds", type=float, default=5, help="for each kind of play")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    games = [args.game] if args.game else installed()
    reports = [measure(game, args.scenario, args.seconds) for game in games]
    if args.json:
        print(json.dumps(reports, indent=2))
        return
    for report in reports:
        for name, figure in report.items():
            print(f"{name:44}{figure}")
        print()


if __name__ == "__main__":
    main()
