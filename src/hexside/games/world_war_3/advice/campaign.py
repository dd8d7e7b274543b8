"""The planner's problems: a turn's marches and attacks together, and the advance after a battle."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hexside.core import umpire
from hexside.core.advice import Deed, Problem
from hexside.games.world_war_3.advice import fighting
from hexside.games.world_war_3.advice.armies import Marches, overrun
from hexside.games.world_war_3.advice.front import Front, Line, strength
from hexside.games.world_war_3.advice.odds import Fate, Prospect
from hexside.games.world_war_3.advice.orders import next_deed
from hexside.games.world_war_3.advice.survey import Survey
from hexside.games.world_war_3.aftermath import Advance
from hexside.games.world_war_3.battles import Battle
from hexside.games.world_war_3.fences import room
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
EMBARKED = 0.5
"""What a point gains by waiting with amphibious ships."""
OVERSTACKED = 100
HEXES_A_UNIT_OF_WORK = 5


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


class Assault(NamedTuple):
    target: Hex
    posts: tuple[tuple[Hex, float, int], ...]
    """Each attacking hex, with its points and its rearguard."""
    odds: Prospect
    refuge: Hex


def line_of(survey: Survey) -> dict[Hex, float]:
    line: dict[Hex, float] = {}
    for unit in survey.mine:
        if unit.type in ARMIES and not unit.origin:
            line[unit.hex] = line.get(unit.hex, 0) + strength(unit)
    return line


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
        self._berths = Counter[Hex]()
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
            halts = self._halts(unit, marches.range[unit.id]) if unit.type in ARMIES else []
            for where, points in sent:
                if halts:
                    self._divide(unit, points, [where, unit.hex, *halts])
                elif points:
                    self._routine[unit.id, where] += points
                    self._station(unit, where, points)
        else:
            self._station(unit, unit.hex, unit.points)
            if unit.type in ARMIES and (unit.sailed or unit.fought):
                self._idle[unit.hex] += strength(unit)

    def _station(self, unit: Unit, where: Hex, points: int) -> None:
        survey = self.survey
        self._mobile[where] += points * (unit.type is Type.MOBILE)
        if unit.type in ARMIES and (where in self._contact or survey.danger(where)):
            self._fixed[where] += strength(unit) * points // unit.points

    def _halts(self, unit: Unit, reach: frozenset[Hex]) -> list[Hex]:
        """The hexes in which a counter would count for something. None if it is far in the rear."""
        survey = self.survey

        def is_contested(where: Hex) -> bool:
            if where in survey.prizes or where in self._contact:
                return True
            return bool(survey.danger(where)) and where in survey.industry

        ranked = sorted((survey.to_front(h), -survey.worth(h), h) for h in reach if is_contested(h))
        return [where for *_, where in ranked[:HALTS]]

    def _divide(self, unit: Unit, points: int, halts: list[Hex]) -> None:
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
            self._known[key] = self._expected(line, assaults) + EMBARKED * self._marines(line)
        return self._known[key]

    def _marines(self, line: Line) -> float:
        return sum(min(berths, line.get(port, 0)) for port, berths in self._berths.items())

    def _assaults(self, plan: Plan, line: Line) -> list[Assault]:
        """Those of the plan's attacks that are strong enough to be worth making."""
        survey, front, steps = self.survey, self._front, self.play.world.steps
        posts: dict[Hex, list[tuple[Hex, float, int]]] = {h: [] for h in self._invaders}
        for post, points in line.items():
            aim = plan.get(post)
            if aim and aim.hex and points > self._idle[post]:
                posts.setdefault(aim.hex, []).append((post, points - self._idle[post], aim[1]))
        assaults = []
        for target, group in sorted(posts.items()):
            if target not in front.theirs:
                continue
            defenders = int(front.theirs[target])
            attack = self._invaders[target] + int(sum(points for _, points, _ in group))
            shift = survey.shift(survey.side, target)
            shift -= 0 if group else self.play.numbers.combat.beach
            around = frozenset(h for h in survey.around(steps[target]) if h in line)
            refuge, trapped = front.escape(target, around)
            odds = survey.prospect(attack - defenders + shift, defenders, trapped)
            if self._can_overrun(plan, target, defenders):
                odds = Prospect(won=Fate(1, 0, defenders), lost=Fate(0, 0, 0))
            if odds.gain(survey.worth(target), front.point) > 0 or target in self._invaders:
                assaults.append(Assault(target, tuple(sorted(group)), odds, refuge))
        return assaults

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

    def _expected(self, line: Line, assaults: list[Assault]) -> float:
        """Each battle is taken to go the likelier way, and then in turn to go the other."""
        likely = [assault.odds.won.chance >= 1 / 2 for assault in assaults]
        base = self._after(line, assaults, likely)
        worth = base
        for at, assault in enumerate(assaults):
            worth += assault.odds.gain(0, self._front.point)
            if upset := (assault.odds.lost if likely[at] else assault.odds.won).chance:
                results = [won != (other == at) for other, won in enumerate(likely)]
                worth += upset * (self._after(line, assaults, results) - base)
        return worth

    def _after(self, line: Line, assaults: list[Assault], results: list[bool]) -> float:
        ours, theirs = dict(line), dict(self._front.theirs)
        for assault, won in zip(assaults, results, strict=True):
            fate = assault.odds.won if won else assault.odds.lost
            theirs[assault.target] = max(0, theirs[assault.target] - fate.kills)
            self._bleed(ours, assault, fate)
            if won:
                survivors = theirs.pop(assault.target)
                if survivors and assault.refuge and assault.refuge not in ours:
                    theirs[assault.refuge] = theirs.get(assault.refuge, 0) + survivors
                self._advance(ours, assault)
        return self._front.standing({h: n for h, n in ours.items() if n > 0}, theirs)

    def _bleed(self, ours: dict[Hex, float], assault: Assault, fate: Fate) -> None:
        if assault.posts:
            largest, *_ = max(assault.posts, key=lambda post: post[1])
            ours[largest] -= fate.losses

    def _advance(self, ours: dict[Hex, float], assault: Assault) -> None:
        arrived: float = self._invaders[assault.target]
        for post, points, rearguard in assault.posts:
            space = self.play.numbers.land.stacking - arrived
            going = max(0, min(points, ours[post] - rearguard, space))
            ours[post] -= going
            arrived += going
        if arrived < 1 and assault.posts and assault.target in self.survey.prizes:
            # Industry is not taken until someone goes in.
            largest, *_ = max(assault.posts, key=lambda post: post[1])
            ours[largest] -= 1 - arrived
            arrived = 1
        ours[assault.target] = arrived

    # Carrying it out

    def deeds(self, plan: Plan) -> list[Deed]:
        return self._march(plan, self._marches) if self._marches else [self._attack(plan)]

    def _march(self, plan: Plan, marches: Marches) -> list[Deed]:
        sent = self._routine.copy()
        for key, (unit, points, _) in self._lots.items():
            sent[unit.id, plan[key].hex] += points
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


class Exploitation(Problem[int]):
    """How many points of each counter advance."""

    def __init__(self, survey: Survey, step: Advance) -> None:
        self.survey, self._step, self._units = survey, step, step.able(survey.play)
        self._line = line_of(survey)
        self._front = Front(survey, frozenset([*self._line, step.target]))
        self._room = room(survey.play, survey.side, step.target)
        self.choices = {unit.id: range(unit.points + 1) for unit in self._units}
        self.effort = 1 + len(self._line) // HEXES_A_UNIT_OF_WORK

    def worth(self, plan: Mapping[str, int]) -> float:
        ours, target = dict(self._line), self._step.target
        excess = sum(plan[u.id] for u in self._units if u.type is Type.MOBILE) - max(0, self._room)
        for unit in self._units:
            going = strength(unit) * plan[unit.id] / unit.points
            ours[unit.hex] -= going
            ours[target] = ours.get(target, 0) + going
        standing = self._front.standing({h: n for h, n in ours.items() if n}, self._front.theirs)
        return standing - OVERSTACKED * max(0, excess)

    def deeds(self, plan: Mapping[str, int]) -> list[Deed]:
        """Only the first: the step may end by itself, and `done` would then end the phase."""
        for unit in self._units:
            if plan[unit.id]:
                return [fighting.advance_with(self.survey.play, self._step, unit, plan[unit.id])]
        return [[DONE]]
