"""The cost of an action in Red God of War's campaign, and with ten times its hexes and formations.

python benchmarks/scaling.py [--seconds N] [--json]

The large game is the campaign's map and forces laid side by side, five across and two down. It is
one board with one cup, and units, railways and supply lines may cross from tile to tile.
"""

import argparse
import json
import time
from collections.abc import Iterable
from itertools import product
from typing import Any, NamedTuple

from msgspec.structs import replace

import hexside
from hexside.components.kit import Kit, Reinforcement, Scenario
from hexside.components.maps import Map
from hexside.components.package import BoundRules
from hexside.components.tables import Table
from hexside.hexes.labels import Hex
from hexside.lab.simulation import Played, play_out
from hexside.match.dice import Dice
from hexside.match.game import bind, start_playout
from hexside.players import make_player

GAME, SCENARIO = "red-god-of-war", "campaign"
ACROSS, DOWN = 5, 2
NAMING_UNITS = ("id", "hq", "division")
"""The columns of units.csv that must differ from tile to tile."""
POOLED = ("income", "supply_points", "rail", "bonus")
"""What a side has in common. Each tile brings its share, so that a formation is as busy as ever."""


class Tile(NamedTuple):
    """One copy of the campaign within the large game."""

    number: int
    hexes: dict[Hex, Hex]

    def name(self, original: str) -> str:
        return original and f"{original}.{self.number}"

    def all_of(self, hexes: Iterable[Hex]) -> tuple[Hex, ...]:
        return tuple(self.hexes[where] for where in hexes)


def tiled_map(small: Map) -> tuple[Map, list[Tile]]:
    width, height = small.grid.columns, small.grid.rows
    grid = replace(small.grid, columns=ACROSS * width, rows=DOWN * height)
    numbering, cells = replace(small.numbering, digits=3), small.numbering.cells(small.grid)

    def laid_at(left: int, top: int) -> dict[Hex, Hex]:
        return {at: numbering.label(grid, (left + x, top + y)) for at, (x, y) in cells.items()}

    corners = product(range(0, grid.columns, width), range(0, grid.rows, height))
    tiles = [Tile(number, laid_at(*corner)) for number, corner in enumerate(corners)]
    terrain = {tile.hexes[at]: kinds for tile in tiles for at, kinds in small.terrain.items()}
    hexsides = {
        "-".join(tile.all_of(pair.split("-"))): features
        for tile in tiles
        for pair, features in small.hexsides.items()
    }
    return Map(grid, numbering, terrain=terrain, hexsides=hexsides), tiles


def tiled_counters(units: Table, tiles: list[Tile]) -> Table:
    def copy(tile: Tile, row: tuple[str, ...]) -> tuple[str, ...]:
        cells = zip(units.header, row, strict=True)
        return tuple(tile.name(cell) if key in NAMING_UNITS else cell for key, cell in cells)

    rows = tuple(copy(tile, row) for tile in tiles for row in units.rows)
    return replace(units, rows=rows, lines=units.lines * len(tiles))


def tiled_scenario(card: Scenario, sides: Iterable[str], tiles: list[Tile]) -> Scenario:
    conditions: dict[str, Any] = dict(card.conditions)
    objectives = conditions["objectives"].items()
    conditions["objectives"] = {t.hexes[at]: each for t in tiles for at, each in objectives}
    for side in sides:
        own = conditions[side]
        sources = [where for tile in tiles for where in tile.all_of(own["sources"])]
        conditions[side] = {key: own[key] * len(tiles) for key in POOLED} | {"sources": sources}
    return replace(
        card,
        setup={t.name(unit): t.hexes[at] for t in tiles for unit, at in card.setup.items()},
        reinforcements=tuple(
            Reinforcement(group.turn, tuple(map(tile.name, group.units)), tile.all_of(group.entry))
            for tile in tiles
            for group in card.reinforcements
        ),
        conditions=conditions,
    )


def tiled_kit(kit: Kit) -> Kit:
    large, tiles = tiled_map(kit.map)
    weather = kit.numbers["weather"]
    spare = {kind: chits * len(tiles) for kind, chits in weather["spare_chits"].items()}
    return replace(
        kit,
        numbers=kit.numbers | {"weather": weather | {"spare_chits": spare}},
        map=large,
        tables=kit.tables | {"units": tiled_counters(kit.tables["units"], tiles)},
        scenarios={SCENARIO: tiled_scenario(kit.scenarios[SCENARIO], kit.about.sides, tiles)},
    )


class Contestant:
    """One size of game, with the actions played in it so far and the processor time they took."""

    def __init__(self, rules: BoundRules) -> None:
        self.rules, self.games, self.actions, self.seconds = rules, 0, 0, 0.0
        self._random_game(0)  # Loads the kernels and fills the cost tables.

    def play(self) -> None:
        self.games += 1
        start = time.process_time()
        self.actions += self._random_game(self.games)
        self.seconds += time.process_time() - start

    def _random_game(self, seed: int) -> int:
        playout = start_playout(self.rules, Dice(seed))
        playout.begin()
        players = {side: make_player("random", f"{seed}/{side}") for side in playout.sides}
        return play_out(playout, players, Played(seed)).verbs.total()

    def figures(self) -> dict[str, float]:
        units = self.rules.opening().units.values()
        return {
            "hexes": len(self.rules.board),
            "formations": sum(unit.is_hq for unit in units),
            "units": len(units),
            "games": self.games,
            "actions a game": round(self.actions / self.games),
            "microseconds an action": round(1e6 * self.seconds / self.actions, 1),
        }


def measure(seconds: float) -> dict[str, Any]:
    rules = hexside.load_game(GAME).rules(SCENARIO)
    small = Contestant(rules)
    large = Contestant(bind(tiled_kit(rules.kit), SCENARIO, rules.options))
    # They take turns, so that a slow spell falls on both alike.
    while not large.games or large.seconds < seconds:
        large.play()
        while small.seconds < large.seconds:
            small.play()
    ratio = (large.seconds / large.actions) / (small.seconds / small.actions)
    return {"campaign": small.figures(), "tenfold": large.figures(), "ratio": round(ratio, 2)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=10, help="for each size of game")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    report = measure(args.seconds)
    if args.json:
        print(json.dumps(report, indent=2))
        return
    print(f"{'':24}{'campaign':>10}{'tenfold':>10}")
    for name, figure in report["campaign"].items():
        print(f"{name:24}{figure:>10}{report['tenfold'][name]:>10}")
    print(f"An action costs {report['ratio']} times as much in the large game.")


if __name__ == "__main__":
    main()
