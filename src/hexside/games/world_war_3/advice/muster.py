"""Our armies as the planner shares them out: in lots that it moves, and the rest."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from hexside.games.world_war_3.advice.armies import Marches
from hexside.games.world_war_3.advice.front import strength
from hexside.games.world_war_3.advice.survey import Survey
from hexside.games.world_war_3.marching import march_range, movement_left
from hexside.games.world_war_3.units import ARMIES, Type, Unit
from hexside.hexes.labels import Hex

PACKETS = (1, 1, 2, 3, 3)
"""A counter's points are planned in lots of these sizes, from which any number can be made."""
HALTS = 7
"""How many hexes are weighed for each lot, besides its own and the obvious one."""
WAGONS = 3
"""How many supply points are planned."""


class Choice(NamedTuple):
    """For a lot, where it marches. For a hex, what its stack attacks, if anything."""

    hex: Hex = ""
    rearguard: int = 0


Plan = Mapping[str, Choice]


class Lot(NamedTuple):
    unit: Unit
    points: int
    springboards: frozenset[Hex]
    """The hexes that it can reach with enough movement left to overrun."""


class Muster:
    """With no `marches`, everything stays where it is."""

    def __init__(self, survey: Survey, marches: Marches | None) -> None:
        self.survey, self.play, self._marches = survey, survey.play, marches
        self.choices: dict[str, list[Choice]] = {}
        self.lots: dict[str, Lot] = {}
        self._routine = Counter[tuple[str, Hex]]()
        """The marches that are not worth planning."""
        self.fixed, self.mobile = Counter[Hex](), Counter[Hex]()
        self.idle, self.invaders = Counter[Hex](), Counter[Hex]()
        self.berths, self._stocks = Counter[Hex](), Counter[Hex]()
        self.wagons: dict[str, Unit] = {}
        """Single supply points, which are planned like lots."""
        self.held = frozenset(u.hex for u in survey.theirs if u.type in ARMIES)
        self._contact = survey.around(self.held)
        for unit in survey.mine:
            self._enlist(unit)

    def _enlist(self, unit: Unit) -> None:
        survey, marches = self.survey, self._marches
        if unit.type is Type.AMPHIBIOUS and survey.turns_left and unit.hex in survey.ports:
            self.berths[unit.hex] += unit.points
        if unit.type in ARMIES and unit.origin:
            self.invaders[unit.hex] += strength(unit)
        elif marches and unit.id in marches.range:
            sent = [(where, n) for (key, where), n in marches.sent.items() if key == unit.id]
            sent.append((unit.hex, unit.points - sum(n for _, n in sent)))
            halts = self._halts(marches.range[unit.id])
            for where, points in sent:
                if halts:
                    divide = self._divide if unit.type in ARMIES else self._load
                    points = divide(unit, points, [where, unit.hex, *halts])
                if points:
                    self._routine[unit.id, where] += points
                    self._station(unit, where, points)
        else:
            self._station(unit, unit.hex, unit.points)
            if unit.type in ARMIES and (unit.sailed or unit.fought):
                self.idle[unit.hex] += strength(unit)

    def _station(self, unit: Unit, where: Hex, points: int) -> None:
        survey = self.survey
        self._stocks[where] += points * (unit.type is Type.SUPPLY)
        self.mobile[where] += points * (unit.type is Type.MOBILE)
        if unit.type in ARMIES and (where in self._contact or survey.danger(where)):
            self.fixed[where] += strength(unit) * points // unit.points

    def _halts(self, reach: frozenset[Hex]) -> list[Hex]:
        """The hexes in which a counter would count for something. None if it is far in the rear."""
        survey = self.survey

        def is_contested(where: Hex) -> bool:
            if where in survey.prizes or where in self._contact:
                return True
            return bool(survey.danger(where)) and where in survey.industry

        ranked = sorted((survey.to_front(h), -survey.worth(h), h) for h in reach if is_contested(h))
        return [where for *_, where in ranked[:HALTS]]

    def _divide(self, unit: Unit, points: int, halts: list[Hex]) -> int:
        play, sizes = self.play, iter(PACKETS)
        spare = movement_left(play, [unit]) - play.numbers.land.foreign
        spare -= play.numbers.land.overrun_cost
        reach, able = march_range(play, [unit]), unit.type is Type.MOBILE and unit.supplied
        springboards = frozenset(h for h in halts if able and reach.cost(h) <= spare)
        while points:
            key, size = f"lot {len(self.lots)}", min(points, next(sizes, max(PACKETS)))
            self.lots[key] = Lot(unit, size, springboards)
            self.choices[key] = [Choice(where) for where in dict.fromkeys(halts)]
            points -= size
        return 0

    def _load(self, unit: Unit, points: int, halts: list[Hex]) -> int:
        """Plan as many supply points as a turn's attacks could use, and say how many are left."""
        while points and len(self.wagons) < WAGONS:
            self.wagons[key := f"wagon {len(self.wagons)}"] = unit
            self.choices[key] = [Choice(where) for where in dict.fromkeys(halts)]
            points -= 1
        return points

    def gathered(self, plan: Plan, posts: list[Hex]) -> dict[str, Choice]:
        """Bring to these hexes all the lots that fit, but for one in each industrial hex."""
        mobile, limit = self.deployed(plan)[1], self.play.numbers.land.stacking
        pickets, change = set(self.survey.industry), {}
        for key, (unit, points, _) in self.lots.items():
            here = plan[key].hex
            if here in pickets and self.survey.repliers:
                pickets.remove(here)
            elif here not in posts:
                ways = (post for post in posts if Choice(post) in self.choices[key])
                if post := next((h for h in ways if mobile.get(h, 0) + points <= limit), None):
                    mobile[post] = mobile.get(post, 0) + points * (unit.type is Type.MOBILE)
                    change[key] = Choice(post)
        return change

    def deployed(self, plan: Plan) -> tuple[dict[Hex, float], dict[Hex, int]]:
        """Our line after the marches, and the mobile points in each hex."""
        line: dict[Hex, float] = dict(self.fixed)
        mobile = dict(self.mobile)
        for key, (unit, points, _) in self.lots.items():
            where = plan[key].hex
            line[where] = line.get(where, 0) + (points if unit.supplied else points / 2)
            if unit.type is Type.MOBILE:
                mobile[where] = mobile.get(where, 0) + points
        return line, mobile

    def dumps(self, plan: Plan) -> Counter[Hex]:
        """The supply points in each hex after the marches."""
        dumps = self._stocks.copy()
        for key in self.wagons:
            dumps[plan[key].hex] += 1
        return dumps

    def sent(self, plan: Plan) -> Counter[tuple[str, Hex]]:
        """How many points of each counter end the phase in each hex."""
        sent = self._routine.copy()
        for key, (unit, points, _) in self.lots.items():
            sent[unit.id, plan[key].hex] += points
        for key, unit in self.wagons.items():
            sent[unit.id, plan[key].hex] += 1
        return sent
