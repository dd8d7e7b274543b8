"""The planner's land turn: marches and attacks together, with the enemy's reply in mind."""

from collections import Counter
from collections.abc import Iterator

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
)
from hexside.games.world_war_3.advice.muster import Choice, Muster, Plan
from hexside.games.world_war_3.advice.odds import Fate, Prospect
from hexside.games.world_war_3.advice.orders import next_deed
from hexside.games.world_war_3.advice.survey import Survey
from hexside.games.world_war_3.battles import Battle
from hexside.games.world_war_3.groups import DONE
from hexside.hexes.labels import Hex

REARGUARDS = (1, 0, 3, 6)
"""How many points may stay behind when a stack advances."""
STRAY_WAGON = 0.2
"""What a supply point loses by ending its march with no escort."""
COUNTER_BLOW = 2
"""An attack that loses this much on the exchange may still pay, by spoiling the enemy's."""
EMBARKED = 0.5
"""What a point gains by waiting with amphibious ships."""


class Offensive(Problem[Choice]):
    """With `marches` it begins from those and plans the movement phase. Without, only attacks."""

    def __init__(self, survey: Survey, marches: Marches | None = None) -> None:
        self.survey, self.play, self._marches = survey, survey.play, marches
        self._muster = Muster(survey, marches)
        self.choices: dict[str, list[Choice]] = dict(self._muster.choices)
        halts = {choice.hex for choices in self.choices.values() for choice in choices}
        field = halts.union(self._muster.fixed)
        self._targets = self._offer_attacks(sorted(field))
        self._front = Front(survey, frozenset(field.union(self._targets)))
        self._known: dict[object, float] = {}
        self.effort = 1 + (len(self._front.theirs) + len(field)) // HEXES_A_UNIT_OF_WORK

    # The choices

    def _offer_attacks(self, posts: list[Hex]) -> list[Hex]:
        play, survey, targets = self.play, self.survey, dict.fromkeys(self._muster.invaders)
        for post in posts:
            near = [h for h in play.world.steps[post] if h in self._muster.held]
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
            if self._muster.lots:
                yield aims | self._muster.gathered(plan, list(aims))
                for post in aims:
                    yield aims | self._muster.gathered(plan, [post])
        stacks: dict[Choice, list[str]] = {}
        for key in self._muster.lots:
            stacks.setdefault(plan[key], []).append(key)
        for keys in stacks.values():
            for halt in self.choices[keys[0]] if keys[1:] else ():
                yield {key: halt for key in keys if halt in self.choices[key]}

    # Their worth

    def worth(self, plan: Plan) -> float:
        line, mobile = self._muster.deployed(plan)
        limit = self.play.numbers.land.stacking
        excess = [n - limit for h, n in mobile.items() if n > limit and n > self._muster.mobile[h]]
        if excess:
            return -OVERSTACKED * sum(excess)
        assaults = self._assaults(plan, line)
        key = frozenset(line.items()), tuple(assaults)
        if key not in self._known:
            marines = EMBARKED * self._marines(line)
            self._known[key] = expected(self._front, line, assaults) + marines
        stray = sum(plan[wagon].hex not in line for wagon in self._muster.wagons)
        return self._known[key] - STRAY_WAGON * stray

    def _marines(self, line: Line) -> float:
        return sum(min(berths, line.get(port, 0)) for port, berths in self._muster.berths.items())

    def _assaults(self, plan: Plan, line: Line) -> list[Assault]:
        """Those of the plan's attacks that are strong enough to be worth making."""
        survey, front, steps = self.survey, self._front, self.play.world.steps
        posts: dict[Hex, list[Post]] = {h: [] for h in self._muster.invaders}
        for post, points in line.items():
            aim = plan.get(post)
            if aim and aim.hex and (able := points - self._muster.idle[post]) > 0:
                posts.setdefault(aim.hex, []).append(Post(post, able, aim.rearguard))
        assaults, stakes, dumps = [], front.stakes, self._muster.dumps(plan)
        for target, group in sorted(posts.items()):
            if target not in front.theirs:
                continue
            defenders = int(front.theirs[target])
            attack = self._muster.invaders[target] + int(sum(points for _, points, _ in group))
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
            if profit > -COUNTER_BLOW * odds.won.chance or target in self._muster.invaders:
                invaders = self._muster.invaders[target]
                assaults.append(Assault(target, tuple(sorted(group)), invaders, odds, refuge))
        return assaults

    def _can_overrun(self, plan: Plan, target: Hex, defenders: int) -> bool:
        land = self.play.numbers.land
        needed = defenders * land.overrun_ratio
        if needed > land.stacking or target not in self.survey.prizes:
            return False
        poised = Counter[Hex]()
        for key, lot in self._muster.lots.items():
            post = plan[key].hex
            if post in lot.springboards and plan.get(post, Choice()).hex == target:
                poised[post] += lot.points
        return any(points >= needed for points in poised.values())

    # Carrying it out

    def deeds(self, plan: Plan) -> list[Deed]:
        return self._march(plan, self._marches) if self._marches else [self._attack(plan)]

    def _march(self, plan: Plan, marches: Marches) -> list[Deed]:
        trial, orders, deeds = self.play.copy(), marches.orders(self._muster.sent(plan)), []
        while deed := next_deed(trial, trial.state.stack[-1], orders):
            deeds.append(deed)
            for action in deed:
                umpire.perform(trial, self.survey.side, action)
        # If the marches set up an overrun, the rest is planned again after it.
        return deeds if deeds and overrun(Survey(trial, self.survey.side)) else [*deeds, [DONE]]

    def _attack(self, plan: Plan) -> Deed:
        """The least certain first, so that the others can be planned again in its light."""
        assaults = self._assaults(plan, self._muster.fixed)
        if not assaults:
            return [DONE]
        first = min(assaults, key=lambda assault: assault.odds.won.chance)
        hexes = {first.target, *(post for post, *_ in first.posts)}
        units = [unit.id for unit in fighting.able(self.survey, first.target) if unit.hex in hexes]
        return fighting.declare_on_land(self.survey, Battle(first.target, tuple(units)))
