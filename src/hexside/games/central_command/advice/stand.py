"""What it is worth to end a player turn with each unit in a given place."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from hexside.core.action import Action
from hexside.core.advice import Deed, Problem
from hexside.games.central_command.advice.orders import Muster, Order, Way
from hexside.games.central_command.advice.rehearsal import DONE
from hexside.games.central_command.advice.reply import Reply, stakes
from hexside.games.central_command.advice.siege import Post
from hexside.hexes.labels import Hex

Plan = Mapping[str, Order]
Stack = tuple[Order, ...]

IMPOSSIBLE = 100.0
BY_EYE = 0.3
"""The weight of each garrison as a glance sees it, for the enemies that are still far off."""


class Stand(Problem[Order]):
    def __init__(self, muster: Muster) -> None:
        self.muster = muster
        survey = self.survey = muster.survey
        self.scoring = [prize for prize in survey.prizes if survey.scores(prize)]
        self.threatened = [prize for prize in self.scoring if survey.threat(prize)]
        foresight = 5 if survey.is_small else 9 + len(muster.units) // 5
        self.effort = 2 + foresight * bool(survey.player_turns_left)
        self._wanted = {h: stake for h, stake in stakes(survey).items() if h not in self.scoring}
        self._posts: dict[Stack, Post] = {}
        self._standings: dict[tuple[Hex, Stack], float] = {}

    @cached_property
    def reply(self) -> Reply:
        return Reply(self.survey)

    def holding(self, stacks: Mapping[Hex, Stack]) -> float:
        """What is entered, and what is guarded."""
        survey, total = self.survey, 0.0
        for stack in stacks.values():
            if stack[1:]:
                spare = survey.play.numbers.stacking - sum([order.bulk for order in stack])
                total += IMPOSSIBLE * min(0, spare)
        for where, stake in self._wanted.items():
            if where in stacks:
                total += stake * any(order.party[0].is_ground for order in stacks[where])
        for prize in self.threatened if survey.turns_left else ():
            key = prize, stacks.get(prize, ())
            if key not in self._standings:
                units = [unit for order in key[1] for unit in order.party]
                self._standings[key] = survey.standing(prize, units)
            total += BY_EYE * self._standings[key]
        return total

    def danger(self, stacks: Mapping[Hex, Stack], absent: int = 0) -> float:
        posts = {h: self._posts.get(stack) or self._post(stack) for h, stack in stacks.items()}
        return self.reply.danger(posts, absent)

    def _post(self, stack: Stack) -> Post:
        units = [unit for order in stack for unit in order.party]
        self._posts[stack] = self.reply.post(stack[0].hex, units)
        return self._posts[stack]


class Pursuit(Stand):
    """Who advances after a combat, and who stays behind to keep a retreat open."""

    def __init__(self, muster: Muster, actions: Sequence[Action]) -> None:
        super().__init__(muster)
        choices = {name: [muster.stay(unit)] for name, unit in muster.units.items()}
        for action in actions:
            if action.unit in choices:
                unit = muster.units[action.unit]
                choices[unit.id].append(muster.order(unit, action.hex, Way(mobile=unit.mobile)))
        self.choices = choices

    def worth(self, plan: Plan) -> float:
        stacks: dict[Hex, Stack] = {}
        for order in plan.values():
            stacks[order.hex] = (*stacks.get(order.hex, ()), order)
        total = sum(order.merit for order in plan.values()) + self.holding(stacks)
        return total - self.danger(stacks) if self.survey.player_turns_left else total

    def schemes(self, plan: Plan) -> list[Plan]:
        """One unit in a prize may be worse than none or than all."""
        movers = [orders[1] for orders in self.choices.values() if orders[1:]]
        movers.sort(key=lambda order: -sum(unit.defense for unit in order.party))
        return [{o.unit: o for o in movers[:count]} for count in range(2, len(movers) + 1)]

    def deeds(self, plan: Plan) -> list[Deed]:
        moving = [order for order in plan.values() if order is not self.choices[order.unit][0]]
        advances = [[Action("advance", order.unit, order.hex)] for order in moving]
        return [*advances] or [[DONE]]
