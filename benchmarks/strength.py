"""How strong the computer players are, and how long the planner thinks.

python benchmarks/strength.py [GAME] [--scenario ID] [--pairs N] [--seed S] [--workers N]
python benchmarks/strength.py [GAME] --thinking [--scenario ID] [--turns N]
"""

import argparse
import time
from collections import Counter

import hexside
from hexside.games import installed
from hexside.lab.simulation import Simulation
from hexside.lab.statistics import share
from hexside.lab.study import Study
from hexside.lab.workers import all_cores, run_here
from hexside.match.dice import Dice
from hexside.match.game import start_playout
from hexside.players.planner import Planner

FRESH_SEEDS = 1_000_000
"""Tuning keeps to seeds below this."""


def duel(game: hexside.Game, strong: str, weak: str, args: argparse.Namespace) -> str:
    rules = game.rules(args.scenario)
    players = [strong, *[weak] * len(rules.sides[1:])]
    simulation = Simulation(rules.kit, rules.scenario, rules.options, players)
    study = Study(simulation, range(args.seed, args.seed + args.pairs), game.rulebook, swap=True)
    for job, played in run_here(study.simulations, study.jobs(), args.workers):
        study.add(job, played)
    taken, pairs = study.pairs_taken(), len(study.pairs())
    rate = share(taken[strong], pairs)
    crashes = [crash.fault for findings in study.findings for crash in findings.crashes]
    return (
        f"{game.id}, {rules.scenario}: {strong} took {taken[strong]} of {pairs} pairs "
        f"({rate.low or 0:.0%} to {rate.high or 1:.0%}), {weak} {taken[weak]}"
        + (f"; {len(crashes)} crashed: {crashes[0]}" if crashes else "")
    )


def thinking(game: hexside.Game, args: argparse.Namespace) -> str:
    """Processor time for each phase of a game between planners."""
    rules = game.rules(args.scenario or game.scenarios[-1])
    playout, spent = start_playout(rules, Dice(args.seed)), Counter[tuple[str, int]]()
    players = {side: Planner(side) for side in rules.sides}
    playout.begin()
    while playout.to_act and playout.turn <= args.turns:
        side = playout.to_act[0]
        view, start = playout.view(side), time.process_time()
        action = players[side].choose(view)
        spent[side, players[side].phases] += round(1000 * (time.process_time() - start))
        playout.play(side, action)
    times = sorted(spent.values())
    return (
        f"{game.id}, {rules.scenario}: {len(times)} phases, "
        f"median {times[len(times) // 2] / 1000:.2f} s, longest {times[-1] / 1000:.2f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", help="an id or a folder; by default, all the ids")
    parser.add_argument("--scenario", help="by default the shortest, or the largest for thinking")
    parser.add_argument("--pairs", type=int, default=100)
    parser.add_argument("--seed", type=int, default=FRESH_SEEDS)
    parser.add_argument("--workers", type=int, default=all_cores())
    parser.add_argument("--only", choices=["greedy", "planner"], help="one of the two duels")
    parser.add_argument("--thinking", action="store_true")
    parser.add_argument("--turns", type=int, default=4, help="of thinking to time")
    args = parser.parse_args()
    for game in map(hexside.load_game, [args.game] if args.game else installed()):
        if args.thinking:
            print(thinking(game, args), flush=True)
            continue
        for strong, weak in (("greedy", "random"), ("planner", "greedy")):
            if args.only in (None, strong):
                print(duel(game, strong, weak, args), flush=True)


if __name__ == "__main__":
    main()
