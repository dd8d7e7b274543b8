"""What both players weigh: time, distance, and the worth of a hit. Worth is in objectives."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from hexside.core.action import Action
from hexside.core.advice import Deed
from hexside.games.ss_panzer.advice.odds import Fate, Gunnery, Odds, fate
from hexside.games.ss_panzer.closing import CLOSE_COMBAT_IMPULSES, objection_to_entry_fire
from hexside.games.ss_panzer.fire import Kind
from hexside.games.ss_panzer.position import Play
from hexside.games.ss_panzer.routes import Route, Routes, fire_drawn, objections_to_stacking
from hexside.games.ss_panzer.sequence import CLOSE_COMBAT
from hexside.games.ss_panzer.tracks import Entry
from hexside.games.ss_panzer.units import ENEMY_OF, GERMAN, SOVIET, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import POINT, Passage, Reach

DONE, HOLD, RESOLVE = Action("done"), Action("hold"), Action("resolve")

STEP = 0.12
"""What a step of a panzer company is worth, while there is time to use it."""
PANZER_FIREPOWER = 16
LAST_STEP = 1.3
"""A unit fires at full strength until it is gone."""
SUPPRESSION = {SOVIET: 0.5, GERMAN: 0.25}
"""In steps. A Soviet unit stays down for the rest of the turn."""
CAUTION = 0.5
"""The chance that the enemy fires before a unit acts again."""
AMPLE_IMPULSES = 3
LEAST_USE = 0.05
SOVIET_OBJECTIVE = 1.2
"""One of these counts toward either side's win."""
SUDDEN_DEATH = 2.0
NEAREST = 3
CUT_OFF = 99.0


class Order(NamedTuple):
    """One unit's action: where it ends, and whom it fires at."""

    hex: Hex
    target: str = ""

    def deeds(self, unit: Unit) -> list[Deed]:
        """Apart, because fire on the way may end the action before its shot."""
        fire = [Action("fire", self.target), RESOLVE] if self.target else [HOLD]
        if unit.off_map:
            return [fire]
        select = Action("select", unit.id)
        if self.hex == unit.hex:
            return [[select, *fire]]
        return [[select, Action("move", hex=self.hex)], fire]


@lru_cache(maxsize=32)
def _backward(passage: Passage) -> Passage:
    return Passage(passage.board, lambda here, there: passage.ground(there, here), lambda *_: 0)


@lru_cache(maxsize=256)
def _approaches(passage: Passage, goal: Hex) -> dict[Hex, float]:
    reach: Reach = _backward(passage).reach(bytearray(len(passage.board)), [goal])
    return dict.fromkeys(passage.board.hexes, CUT_OFF) | {
        where: reach.cost(where) / POINT for where in reach.hexes()
    }


class Survey:
    """One position, as one side sees it."""

    def __init__(self, play: Play, side: str, gunnery: Gunnery) -> None:
        self.play, self.side, self.gunnery = play, side, gunnery
        self.enemies = play.on_map(ENEMY_OF[side])
        self.cup = Counter(play.tracks.cup)
        self.later_turns = max(0, play.charts.turns - play.turn)
        self.rounds = self.cup[CLOSE_COMBAT] + CLOSE_COMBAT_IMPULSES * self.later_turns
        """Of close combat, until the game ends."""
        values = [objective.points for objective in play.charts.objectives.values()]
        self.swing = 2 * sum(values) / len(values) if any(values) else 2.0
        """The points by which the lead changes when a typical objective does."""
        self.bounty = play.charts.conditions.step_points / self.swing
        """What is scored for a step."""
        self._worths: dict[str, float] = {}
        self._routes: dict[str, Routes] = {}
        self._nearest: dict[str, list[Unit]] = {}
        self._near: dict[str, list[Unit]] = {}

    # Time and distance

    def chits(self, unit: Unit) -> int:
        """Of its formation, in each turn."""
        return self.play.numbers.chits["soviet" if unit.side == SOVIET else "german"]

    def impulses(self, unit: Unit) -> int:
        """Those that it has to come, not counting one in hand."""
        return self.cup[unit.formation] + self.chits(unit) * self.later_turns

    def approaches(self, unit: Unit, goal: Hex) -> dict[Hex, float]:
        """The movement points from each hex to a goal, if nobody is in the way."""
        return _approaches(self.play.terrain.passage(unit), goal)

    def routes(self, unit: Unit) -> Routes:
        if unit.id not in self._routes:
            self._routes[unit.id] = Routes(self.play, unit)
        return self._routes[unit.id]

    def can_go(self, unit: Unit, where: Hex) -> bool:
        if where == unit.hex:
            return True
        if not unit.movement or where not in self.routes(unit).reach:
            return False
        play = self.play
        return where not in play.stacks or play.allows(objections_to_stacking(play, unit, where))

    def destinations(self, unit: Unit) -> list[Hex]:
        """Its own hex is the first."""
        return [where for where in self.routes(unit).reach.hexes() if self.can_go(unit, where)]

    # Fire

    def shots(self, unit: Unit, where: Hex) -> list[tuple[Unit, Odds]]:
        """Those that a unit could take in this action, having gone to a hex."""
        kind = Kind.AIMED if where == unit.hex else Kind.MOVING
        if kind is Kind.MOVING and 2 * self.routes(unit).reach.cost(where) > unit.movement * POINT:
            return []
        return self.field_of_fire(unit, where, kind)

    def field_of_fire(self, unit: Unit, where: Hex, kind: Kind) -> list[tuple[Unit, Odds]]:
        ranged = self.gunnery.ranged
        return [
            (enemy, odds)
            for enemy in self._near_to(unit)
            if (odds := ranged(kind, unit, where, enemy, enemy.hex))
        ]

    def incoming(self, unit: Unit, where: Hex) -> Odds:
        """The hits and steps to be feared in a hex, if each enemy picks a target at random."""
        hits = steps = 0.0
        for enemy in self._near_to(unit):
            if odds := self.gunnery.ranged(Kind.AIMED, enemy, enemy.hex, unit, where):
                attention = self._attention[enemy.id]
                hits += attention * odds.hit
                steps += attention * odds.step
        return Odds(min(1.0, hits), min(1.0, steps))

    def zones(self, where: Hex) -> int:
        """How many enemies would fire at a unit that moved into a hex."""
        return self.play.zones(self.side)[self.play.board.index[where]]

    def ways(self, unit: Unit, hexes: Iterable[Hex]) -> dict[Hex, Route]:
        """The routes that moves to these hexes would take."""
        routes = self.routes(unit)
        ways = {where: routes.to(where, safest=False) for where in hexes}
        if risky := {where for where, route in ways.items() if routes.dice(route)}:
            ways |= routes.safest(risky)
        return ways

    def zone_fire(self, unit: Unit, route: Route) -> tuple[float, list[Odds]]:
        """The chance of getting to the end, and the fires on the way."""
        play, fires, arrives = self.play, [], 1.0
        for here, there in pairwise(route):
            for shot in fire_drawn(play, unit, here, there):
                firer = play.units[shot.firer]
                fires.append(self.gunnery.odds(shot.kind, firer, firer.hex, unit, there))
                arrives *= 1 if there == route[-1] else 1 - fires[-1].hit
        return arrives, fires

    def gauntlet(self, unit: Unit, route: Route) -> tuple[float, Fate]:
        """The chance of getting to the end, and what zone fire and entry fire do to the unit."""
        play, where, (arrives, fires) = self.play, route[-1], self.zone_fire(unit, route)
        for defender in play.enemies(unit.side, where):
            if not objection_to_entry_fire(play, defender, Entry(unit.id, route[-2])):
                fires.append(self.gunnery.odds(Kind.ENTRY, defender, where, unit, route[-2]))
        return arrives, fate(unit, fires)

    # Worth

    def importance(self, objective: Hex) -> float:
        charts = self.play.charts
        if objective in charts.decisive:
            return SUDDEN_DEATH
        if charts.conditions.on_points:
            return 2 * charts.objectives[objective].points / self.swing
        return SOVIET_OBJECTIVE if charts.objectives[objective].soviet else 1.0

    def step_worth(self, unit: Unit) -> float:
        return self.bounty + self.use(unit)

    def use(self, unit: Unit) -> float:
        """What a step of it is worth for the fighting that is left."""
        if unit.id not in self._worths:
            firepower = unit.dice * (unit.anti_tank + unit.anti_personnel) / PANZER_FIREPOWER
            use = max(LEAST_USE, min(1.0, self.impulses(unit) / AMPLE_IMPULSES))
            self._worths[unit.id] = STEP * firepower * use * (LAST_STEP if unit.steps == 1 else 1)
        return self._worths[unit.id]

    def harm(self, unit: Unit, odds: Odds) -> float:
        suppression = 0 if unit.suppressed else odds.hit * SUPPRESSION[unit.side]
        return self.use(unit) * (odds.step + suppression) + self.bounty * odds.step

    def suffering(self, unit: Unit, outcome: Fate) -> float:
        return self.harm(unit, Odds(1 - outcome.unhit, unit.steps - outcome.steps))

    def nearest(self, unit: Unit) -> list[Unit]:
        """The few free enemies that could most easily reach it."""
        if unit.id not in self._nearest:
            distance = self.play.board.distance
            near = sorted(self._near_to(unit), key=lambda e: distance(e.hex, unit.hex) - e.movement)
            self._nearest[unit.id] = near[:NEAREST]
        return self._nearest[unit.id]

    def _near_to(self, unit: Unit) -> list[Unit]:
        """The enemies with which it might exchange fire after one move."""
        if unit.id not in self._near:
            distance = self.play.board.distance
            self._near[unit.id] = [
                enemy
                for enemy in self.in_the_open
                if distance(unit.hex, enemy.hex) <= unit.movement + max(unit.range, enemy.range)
            ]
        return self._near[unit.id]

    @cached_property
    def in_the_open(self) -> list[Unit]:
        return [enemy for enemy in self.enemies if not self.play.is_close_combat(enemy.hex)]

    @cached_property
    def _attention(self) -> dict[str, float]:
        """The share of each enemy's next shot that one of our units can expect."""
        shares, board = {}, self.play.board
        for enemy in self.in_the_open:
            near = (board.hexes[number] for number in board.within(enemy.hex, enemy.range))
            targets = sum(len(self.play.enemies(enemy.side, where)) for where in near)
            able = min(1, self.impulses(enemy)) / (2 if enemy.suppressed else 1)
            shares[enemy.id] = able / (1 + targets / 2)
        return shares
