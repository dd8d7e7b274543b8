"""How the lab scales: two workers against one, and memory over many games.

python benchmarks/lab.py [GAME] [--scenario ID] [--games N]
python benchmarks/lab.py [GAME] --memory [--scenario ID] [--games N]
"""

import argparse
import subprocess
import sys
import time

import psutil

import hexside
from hexside.games import installed
from hexside.lab.simulation import Simulation


def seconds_with(workers: int, game: str, scenario: str, games: int) -> float:
    """The whole command, with the start of its processes."""
    words = ["simulate", game, "--scenario", scenario, "--games", games, "--workers", workers]
    command = [sys.executable, "-m", "hexside", *map(str, words), "--players", "random", "--json"]
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def workers(game: hexside.Game, scenario: str, games: int) -> str:
    one, two = (seconds_with(n, game.id, scenario, games) for n in (1, 2))
    return f"{games} games: one worker {one:.1f} s, two {two:.1f} s, ratio {one / two:.2f}"


def memory(game: hexside.Game, scenario: str, games: int) -> str:
    rules, marks = game.rules(scenario), []
    simulation = Simulation(rules.kit, rules.scenario, rules.options, ["random"])
    for seed in range(1, games + 1):
        if fault := simulation.play(seed).fault:
            raise RuntimeError(f"seed {seed}: {fault}")
        if seed in (games // 10, games // 2, games):
            marks.append(f"{psutil.Process().memory_info().rss / 1e6:.0f} MB after {seed}")
    return ", ".join(marks) + " games"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", help="by default, every installed game")
    parser.add_argument("--scenario", help="by default the largest, or the shortest for memory")
    parser.add_argument("--games", type=int, help="by default 300, or 1,000 for memory")
    parser.add_argument("--memory", action="store_true")
    args = parser.parse_args()
    for game in map(hexside.load_game, [args.game] if args.game else installed()):
        scenario = args.scenario or game.scenarios[0 if args.memory else -1]
        measure, games = (memory, 1000) if args.memory else (workers, 300)
        print(f"{game.id}, {scenario}: {measure(game, scenario, args.games or games)}", flush=True)


if __name__ == "__main__":
    main()
