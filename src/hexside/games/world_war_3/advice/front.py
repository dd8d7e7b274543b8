"""The land war as so many points in each hex, and what the enemy's best reply would do to it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple, TypeVar

from hexside.games.world_war_3.advice.stakes import Stakes
from hexside.games.world_war_3.advice.survey import FAR, Survey
from hexside.games.world_war_3.aftermath import refuges
from hexside.games.world_war_3.deployment import entries
from hexside.games.world_war_3.fences import land_flags
from hexside.games.world_war_3.marching import allowance, overrun_cost
from hexside.games.world_war_3.terrain import CLOSED, ZONE
from hexside.games.world_war_3.units import ARMIES, Type, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.odds import half_up

K = TypeVar("K")

Line = Mapping[Hex, float]
"""One side's points in each hex that it occupies. Expected losses make fractions."""

OVERSTACKED = 100
HEXES_A_UNIT_OF_WORK = 5
STRAGGLING = 0.1
"""What a point loses for each hex that it stays behind the front."""
OTHER_USES = 0.08
"""What the enemy gives up for each point that he commits to an attack."""
OVERHEAD = 2
"""Added to the points that an attack needs, so that small ones do not always come first."""
SECOND_GUESS = 0.2
"""The weight of the attacks that he could make, beside those that he seems likeliest to."""


class Force(NamedTuple):
    """How an enemy stack comes at us."""

    side: str
    moves: int
    guards: int = 0
    """Its self-defence points, which are taken to stay where they are."""


class Risk(NamedTuple):
    """A hex of ours, the forces that could come against it, and where they would stand."""

    hex: Hex
    side: str
    forces: list[int]
    posts: list[Hex]
    trapped: bool


class Blow(NamedTuple):
    gain: float
    points: int


def _draw(stock: dict[K, float], keys: Iterable[K], wanted: float) -> None:
    for key in keys:
        used = min(wanted, stock[key])
        stock[key] -= used
        wanted -= used


def strength(unit: Unit) -> int:
    return unit.points if unit.supplied else half_up(unit.points)


def line_of(survey: Survey) -> dict[Hex, float]:
    line: dict[Hex, float] = {}
    for unit in survey.mine:
        if unit.type in ARMIES and not unit.origin:
            line[unit.hex] = line.get(unit.hex, 0) + strength(unit)
    return line


class Front:
    """`field` is every hex that our armies might come to occupy."""

    def __init__(self, survey: Survey, field: frozenset[Hex]) -> None:
        self.survey, self.play = survey, survey.play
        play, self.stakes = self.play, Stakes(survey)
        self._field = field.union(survey.industry)
        self._bare = play.copy()
        """The map without our armies, on which any line can be drawn."""
        for unit in survey.mine:
            if unit.ashore:
                self._bare.remove(unit)
        self._flags = {enemy: land_flags(self._bare, enemy) for enemy in survey.enemies}
        # A search asks the same few questions thousands of times.
        self._horizon, self._reach = cache(self._find_horizon), cache(self._find_reach)
        self._blow, self._exposure = cache(self._best_blow), cache(self._find_exposure)
        self._prize = cache(lambda h: self.stakes.hex(h) if survey.is_hostile(h) else 0.0)
        self.escape = cache(self._find_escape)
        self._forces: dict[Hex, Force] = {}
        self.theirs = self._muster()
        self._industry = frozenset(survey.industry)
        self._landings = [(n, frozenset(beaches)) for n, beaches in survey.marines]

    def _muster(self) -> dict[Hex, float]:
        """The enemy stacks that matter, with the points due to join them."""
        play, survey, points = self.play, self.survey, Counter[Hex]()
        armies = [(unit, unit.hex) for unit in survey.theirs if unit.type in ARMIES]
        for unit in play.units.values():
            due = unit.type is Type.MOBILE and 0 < unit.arrives <= play.turn + self._wait(unit.side)
            if due and unit.side in survey.repliers and (sites := entries(play, unit)):
                armies.append((unit, min(sites, key=survey.to_front)))
        self._due = Counter[Hex]()
        for unit, where in armies:
            force = self._forces.get(where, Force(unit.side, 0))
            if unit.type is Type.MOBILE:
                force = force._replace(moves=max(force.moves, allowance(play, unit)))
            else:
                force = force._replace(guards=force.guards + strength(unit))
            self._forces[where] = force
            (points if unit.hex else self._due)[where] += strength(unit)
        near = {h for h in self._forces if not self._horizon(h).isdisjoint(self._field)}
        self._due = Counter({where: n for where, n in self._due.items() if where in near})
        return {where: n for where, n in points.items() if where in near}

    def _wait(self, enemy: str) -> int:
        """1 if an enemy next plays in the coming game turn, and 0 if in this one."""
        order = self.play.order_of_play()
        return int(enemy in order[: order.index(self.survey.side)])

    def standing(self, ours: Line, theirs: Line) -> float:
        """The worth of the ground that we have taken, less what the reply will cost us."""
        survey = self.survey
        taken = sum(map(self._prize, ours))
        if survey.turns_left:
            gaps = ((survey.to_front(where), points) for where, points in ours.items())
            taken -= STRAGGLING * sum(points * (gap - 1) for gap, points in gaps if 1 < gap < FAR)
        return taken - self._reply(ours, theirs) if survey.repliers else taken

    def _reply(self, ours: Line, theirs: Line) -> float:
        """The enemy makes the attacks that pay best for their points, while his points last."""
        land = self.play.numbers.land
        brittle = min(land.stacking, sum(theirs.values())) // land.overrun_ratio + 1 / 2
        weak = frozenset([where for where, points in ours.items() if points < brittle])
        sources, exposed = self._exposure(frozenset(ours), weak, frozenset(theirs))
        free: dict[int, float] = dict(enumerate(points for points, _ in self._landings))
        for where, mobile in sources:
            there = theirs.get(where, 0)
            guards = min(there, self._forces[where].guards)
            free[len(free)] = there - guards + self._due[where] if mobile else guards
        threats, loss = [], 0.0
        for risk in exposed:
            halves = round(2 * ours.get(risk.hex, 0))
            frontage = land.stacking * max(1, len(risk.posts))
            most = min(frontage, round(sum([free[at] for at in risk.forces])))
            gain, points = self._blow(risk.hex, risk.side, halves, most, risk.trapped)
            if points:
                loss += SECOND_GUESS * gain
                threats.append((gain / (points + OVERHEAD), risk, halves))
        room = {post: float(land.stacking) for _, risk, _ in threats for post in risk.posts}
        for _, risk, halves in sorted(threats, reverse=True):
            frontage = round(sum([room[post] for post in risk.posts])) if risk.posts else FAR
            most = min(frontage, round(sum([free[at] for at in risk.forces])))
            gain, points = self._blow(risk.hex, risk.side, halves, most, risk.trapped)
            loss += (1 - SECOND_GUESS) * gain
            _draw(free, risk.forces, points)
            _draw(room, risk.posts, points)
        return loss

    def _find_exposure(
        self, ours: frozenset[Hex], weak: frozenset[Hex], theirs: frozenset[Hex]
    ) -> tuple[list[tuple[Hex, bool]], list[Risk]]:
        """The enemy's forces, each as its hex and whether it is mobile, and the hexes at risk."""
        steps = self.play.world.steps
        sources: list[tuple[Hex, bool]] = []
        strikes = [beaches for _, beaches in self._landings]
        sides, posts = [self.survey.rival] * len(strikes), set[Hex]()
        for where in sorted(theirs.union(self._due) - ours):
            force = self._forces[where]
            if force.side not in self.survey.repliers:
                continue
            for mobile in (False,) * bool(force.guards) + (True,) * bool(force.moves):
                seen = ours & self._horizon(where)
                reach, hits = self._reach(where, mobile, seen, seen & weak)
                if hits:
                    sources.append((where, mobile))
                    strikes.append(hits)
                    sides.append(force.side)
                    posts |= reach
        comers: dict[Hex, list[int]] = {}
        # Forces with the fewest other uses are drawn on first.
        for at in sorted(range(len(strikes)), key=lambda at: len(strikes[at])):
            for where in strikes[at]:
                comers.setdefault(where, []).append(at)
        exposed, uses = [], Counter(post for where in comers for post in steps[where])
        for where, forces in sorted(comers.items()):
            near = sorted((post for post in steps[where] if post in posts), key=uses.__getitem__)
            trapped = not any(h in ours or self._is_clear(h, theirs) for h in steps[where])
            exposed.append(Risk(where, sides[forces[-1]], forces, near, trapped))
        return sources, exposed

    def _is_clear(self, where: Hex, enemy: frozenset[Hex]) -> bool:
        return where not in enemy and enemy.isdisjoint(self.play.world.steps[where])

    def _find_horizon(self, start: Hex) -> frozenset[Hex]:
        """The hexes in which an army of ours could matter to an enemy stack."""
        side, moves, _ = self._forces[start]
        reach = self.play.world.march.reach(self._flags[side], [start], moves)
        return self.survey.around(reach.hexes())

    def _find_reach(
        self, start: Hex, mobile: bool, ours: frozenset[Hex], weak: frozenset[Hex]
    ) -> tuple[frozenset[Hex], frozenset[Hex]]:
        """Where a force can go, and those of our hexes that it can attack or walk into."""
        world, index = self.play.world, self.play.board.index
        side, moves, _ = self._forces[start]
        flags = self._flags[side].copy()
        for where in ours:
            flags[index[where]] |= CLOSED
            for near in world.steps[where]:
                flags[index[near]] |= ZONE
        marched = world.march.reach(flags, [start], moves * mobile)
        spent = {where: marched.cost(where) for where in marched.hexes()}
        # An overrun does not end a move, so a thin line is no line at all.
        while breaches := {
            where: cost
            for where in weak.difference(spent)
            if (cost := self._cost_of_overrun(where, spent)) <= moves * mobile
        }:
            spent |= breaches
        reach = frozenset(spent)
        beset = (where for where in ours if not reach.isdisjoint(world.steps[where]))
        return reach, (reach & self._industry).union(beset)

    def _cost_of_overrun(self, target: Hex, spent: Mapping[Hex, int]) -> int:
        approach = min((spent.get(h, FAR) for h in self.play.world.steps[target]), default=FAR)
        return approach + overrun_cost(self.play, target)

    def _best_blow(self, where: Hex, side: str, halves: int, most: int, trapped: bool) -> Blow:
        """The enemy's best attack on so many half points, with up to `most` points."""
        survey, stakes, land = self.survey, self.stakes, self.play.numbers.land
        if halves % 2:
            weak, strong = (self._blow(where, side, halves + n, most, trapped) for n in (-1, 1))
            return Blow((weak.gain + strong.gain) / 2, max(weak.points, strong.points))
        defenders, worth = halves // 2, stakes.hex(where)
        needed = max(1, defenders * land.overrun_ratio)
        if needed <= min(most, land.stacking):
            # Those who overrun can still attack, so it takes only the point left to hold the hex.
            return Blow(worth + stakes.ours * defenders, 1)
        best, shift = Blow(0, 0), survey.shift(side, where)
        enough = int(self.play.charts.land.columns[-1]) + defenders - shift
        for points in range(max(1, defenders - shift), min(most, enough) + 1):
            odds = survey.prospect(points - defenders + shift, defenders, defenders * trapped)
            gain = odds.profit(worth, stakes.ours, stakes.theirs)
            if gain - OTHER_USES * points > best.gain - OTHER_USES * best.points:
                best = Blow(gain, points)
        return best

    def _find_escape(self, target: Hex, ours: frozenset[Hex]) -> tuple[Hex, int]:
        """Where the defenders of a hex would retreat, and how many of them could not."""
        survey, refuge, trapped = self.survey, "", 0
        for unit in self.play.hostile_land(survey.side, target):
            ways = [
                where
                for where in refuges(self._bare, unit)
                if survey.defenders(where) or self._is_clear(where, ours)
            ]
            if ways:
                refuge = max(ways, key=survey.worth)
            elif unit.type in ARMIES:
                trapped += unit.points
        if refuge and refuge not in self._forces:
            self._forces[refuge] = self._forces[target]
        return refuge, trapped
