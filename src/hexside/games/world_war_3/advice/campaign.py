"""The planner's land turn: marches and attacks together, with the enemy's reply in mind."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hexside.core import umpire
from hexside.core.advice import Deed, Problem
from hexside.games.world_war_3.advice import fighting
from hexside.games.world_war_3.advice.armies import Marches, overrun
from hexside.games.world_war_3.advice.assaults import Assault, Post, expected
from hexside.games.world_war_3.advice.front import (
    HEXES_A_UNIT_OF_WORK,
    OVERSTACKED,
    Front,
    Line,
    strength,
)
from hexside.games.world_war_3.advice.odds import Fate, Prospect
from hexside.games.world_war_3.advice.orders import next_deed
from hexside.games.world_war_3.advice.survey import Survey
from hexside.games.world_war_3.battles import Battle
from hexside.games.world_war_3.groups import DONE
from hexside.games.world_war_3.marching import march_range, movement_left
from hexside.games.world_war_3.units import ARMIES, Type, Unit
from hexside.hexes.labels import Hex

PACKETS = (1, 1, 2, 3, 3)
"""A counter's points are planned in lots of these sizes, from which any number can be made."""
HALTS = 7
"""How many hexes are weighed for each lot, besides its own and the obvious one."""
REARGUARDS = (1, 0, 3, 6)
"""How many points may stay behind when a stack advances."""
WAGONS, STRAY_WAGON = 3, 0.2
"""How many supply points are planned, and what one loses by ending with no escort."""
COUNTER_BLOW = 2
"""An attack that loses this much on the exchange may still pay, by spoiling the enemy's."""
EMBARKED = 0.5
"""What a point gains by waiting with amphibious ships."""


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


class Offensive(Problem[Choice]):
    """With `marches` it begins from those and plans the movement phase. Without, only attacks."""

    def __init__(self, survey: Survey, marches: Marches | None = None) -> None:
        self.survey, self.play, self._marches = survey, survey.play, marches
        self.choices: dict[str, list[Choice]] = {}
        self._lots: dict[str, Lot] = {}
        self._routine = Counter[tuple[str, Hex]]()
        """The marches that are not worth planning."""
        self._fixed, self._mobile = Counter[Hex](), Counter[Hex]()
        self._idle, self._invaders = Counter[Hex](), Counter[Hex]()
        self._berths, self._stocks = Counter[Hex](), Counter[Hex]()
        self._wagons: dict[str, Unit] = {}
        """Single supply points, which are planned like lots."""
        self._held = frozenset(u.hex for u in survey.theirs if u.type in ARMIES)
        self._contact = survey.around(self._held)
        for unit in survey.mine:
            self._enlist(unit)
        halts = {choice.hex for choices in self.choices.values() for choice in choices}
        field = halts.union(self._fixed)
        self._targets = self._offer_attacks(sorted(field))
        self._front = Front(survey, frozenset(field.union(self._targets)))
        self._known: dict[object, float] = {}
        self.effort = 1 + (len(self._front.theirs) + len(field)) // HEXES_A_UNIT_OF_WORK

    # The choices

    def _enlist(self, unit: Unit) -> None:
        survey, marches = self.survey, self._marches
        if unit.type is Type.AMPHIBIOUS and survey.turns_left and unit.hex in survey.ports:
            self._berths[unit.hex] += unit.points
        if unit.type in ARMIES and unit.origin:
            self._invaders[unit.hex] += strength(unit)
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
                self._idle[unit.hex] += strength(unit)

    def _station(self, unit: Unit, where: Hex, points: int) -> None:
        survey = self.survey
        self._stocks[where] += points * (unit.type is Type.SUPPLY)
        self._mobile[where] += points * (unit.type is Type.MOBILE)
        if unit.type in ARMIES and (where in self._contact or survey.danger(where)):
            self._fixed[where] += strength(unit) * points // unit.points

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
            key, size = f"lot {len(self._lots)}", min(points, next(sizes, max(PACKETS)))
            self._lots[key] = Lot(unit, size, springboards)
            self.choices[key] = [Choice(where) for where in dict.fromkeys(halts)]
            points -= size
        return 0

    def _load(self, unit: Unit, points: int, halts: list[Hex]) -> int:
        """Plan as many supply points as a turn's attacks could use, and say how many are left."""
        while points and len(self._wagons) < WAGONS:
            self._wagons[key := f"wagon {len(self._wagons)}"] = unit
            self.choices[key] = [Choice(where) for where in dict.fromkeys(halts)]
            points -= 1
        return points

    def _offer_attacks(self, posts: list[Hex]) -> list[Hex]:
        play, survey, targets = self.play, self.survey, dict.fromkeys(self._invaders)
        for post in posts:
            near = [h for h in play.world.steps[post] if h in self._held]
            if not self._marches:
                near = [h for h in near if any(u.hex == post for u in fighting.able(survey, h))]
            near = [where for where in near if where not in play.tracks.targets]
            near.sort(key=lambda h: (-survey.worth(h), survey.defenders(h)))
            if near:
                attacks = [Choice(where, guard) for where in near for guard in REARGUARDS]
                self.choices[post] = [*attacks, Choice()]
                targets |= dict.fromkeys(near)
        return list(targets)

    def schemes(self, plan: Plan) -> Iterator[Plan]:
        steps = self.play.world.steps
        for target in self._targets:
            aim = Choice(target, REARGUARDS[0])
            aims = {post: aim for post in steps[target] if aim in self.choices.get(post, ())}
            yield aims
            if self._lots:
                yield aims | self._gathered(plan, list(aims))
                for post in aims:
                    yield aims | self._gathered(plan, [post])
        stacks: dict[Choice, list[str]] = {}
        for key in self._lots:
            stacks.setdefault(plan[key], []).append(key)
        for keys in stacks.values():
            for halt in self.choices[keys[0]] if keys[1:] else ():
                yield {key: halt for key in keys if halt in self.choices[key]}

    def _gathered(self, plan: Plan, posts: list[Hex]) -> dict[str, Choice]:
        """Bring to these hexes all the lots that fit, but for one in each industrial hex."""
        mobile, limit = self._deploy(plan)[1], self.play.numbers.land.stacking
        pickets, change = set(self.survey.industry), {}
        for key, (unit, points, _) in self._lots.items():
            here = plan[key].hex
            if here in pickets and self.survey.repliers:
                pickets.remove(here)
            elif here not in posts:
                ways = (post for post in posts if Choice(post) in self.choices[key])
                if post := next((h for h in ways if mobile.get(h, 0) + points <= limit), None):
                    mobile[post] = mobile.get(post, 0) + points * (unit.type is Type.MOBILE)
                    change[key] = Choice(post)
        return change

    # Their worth

    def _deploy(self, plan: Plan) -> tuple[dict[Hex, float], dict[Hex, int]]:
        """Our line after the marches, and the mobile points in each hex."""
        line: dict[Hex, float] = dict(self._fixed)
        mobile = dict(self._mobile)
        for key, (unit, points, _) in self._lots.items():
            where = plan[key].hex
            line[where] = line.get(where, 0) + (points if unit.supplied else points / 2)
            if unit.type is Type.MOBILE:
                mobile[where] = mobile.get(where, 0) + points
        return line, mobile

    def worth(self, plan: Plan) -> float:
        line, mobile = self._deploy(plan)
        limit = self.play.numbers.land.stacking
        excess = [n - limit for h, n in mobile.items() if n > limit and n > self._mobile[h]]
        if excess:
            return -OVERSTACKED * sum(excess)
        assaults = self._assaults(plan, line)
        key = frozenset(line.items()), tuple(assaults)
        if key not in self._known:
            self._known[key] = expected(self._front, line, assaults) + EMBARKED * self._marines(
                line
            )
        stray = sum(plan[wagon].hex not in line for wagon in self._wagons)
        return self._known[key] - STRAY_WAGON * stray

    def _marines(self, line: Line) -> float:
        return sum(min(berths, line.get(port, 0)) for port, berths in self._berths.items())

    def _assaults(self, plan: Plan, line: Line) -> list[Assault]:
        """Those of the plan's attacks that are strong enough to be worth making."""
        survey, front, steps = self.survey, self._front, self.play.world.steps
        posts: dict[Hex, list[Post]] = {h: [] for h in self._invaders}
        for post, points in line.items():
            aim = plan.get(post)
            if aim and aim.hex and points > self._idle[post]:
                posts.setdefault(aim.hex, []).append(
                    Post(post, points - self._idle[post], aim.rearguard)
                )
        assaults, stakes, dumps = [], front.stakes, self._dumps(plan)
        for target, group in sorted(posts.items()):
            if target not in front.theirs:
                continue
            defenders = int(front.theirs[target])
            attack = self._invaders[target] + int(sum(points for _, points, _ in group))
            shift = survey.shift(survey.side, target)
            shift -= 0 if group else self.play.numbers.combat.beach
            if dump := next((post.hex for post in group if dumps[post.hex]), None):
                dumps[dump] -= 1
                shift += self.play.numbers.combat.supply
            around = frozenset(h for h in survey.around(steps[target]) if h in line)
            refuge, trapped = front.escape(target, around)
            odds = survey.prospect(attack - defenders + shift, defenders, trapped)
            if self._can_overrun(plan, target, defenders):
                odds = Prospect(won=Fate(1, 0, defenders), lost=Fate(0, 0, 0))
            profit = odds.profit(stakes.hex(target), stakes.kill(target), stakes.ours)
            if profit > -COUNTER_BLOW * odds.won.chance or target in self._invaders:
                invaders = self._invaders[target]
                assaults.append(Assault(target, tuple(sorted(group)), invaders, odds, refuge))
        return assaults

    def _dumps(self, plan: Plan) -> Counter[Hex]:
        """The supply points in each hex after the marches."""
        dumps = self._stocks.copy()
        for key in self._wagons:
            dumps[plan[key].hex] += 1
        return dumps

    def _can_overrun(self, plan: Plan, target: Hex, defenders: int) -> bool:
        land = self.play.numbers.land
        needed = defenders * land.overrun_ratio
        if needed > land.stacking or target not in self.survey.prizes:
            return False
        poised = Counter[Hex]()
        for key, lot in self._lots.items():
            post = plan[key].hex
            if post in lot.springboards and plan.get(post, Choice()).hex == target:
                poised[post] += lot.points
        return any(points >= needed for points in poised.values())

    # Carrying it out

    def deeds(self, plan: Plan) -> list[Deed]:
        return self._march(plan, self._marches) if self._marches else [self._attack(plan)]

    def _march(self, plan: Plan, marches: Marches) -> list[Deed]:
        sent = self._routine.copy()
        for key, (unit, points, _) in self._lots.items():
            sent[unit.id, plan[key].hex] += points
        for key, unit in self._wagons.items():
            sent[unit.id, plan[key].hex] += 1
        trial, orders, deeds = self.play.copy(), marches.orders(sent), []
        while deed := next_deed(trial, trial.state.stack[-1], orders):
            deeds.append(deed)
            for action in deed:
                umpire.perform(trial, self.survey.side, action)
        # If the marches set up an overrun, the rest is planned again after it.
        return deeds if deeds and overrun(Survey(trial, self.survey.side)) else [*deeds, [DONE]]

    def _attack(self, plan: Plan) -> Deed:
        """The least certain first, so that the others can be planned again in its light."""
        assaults = self._assaults(plan, self._fixed)
        if not assaults:
            return [DONE]
        first = min(assaults, key=lambda assault: assault.odds.won.chance)
        hexes = {first.target, *(post for post, *_ in first.posts)}
        units = [unit.id for unit in fighting.able(self.survey, first.target) if unit.hex in hexes]
        return fighting.declare_on_land(self.survey, Battle(first.target, tuple(units)))
