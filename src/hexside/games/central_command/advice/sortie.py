"""Whether an air unit does more by interdiction than it would in a combat."""

from collections.abc import Callable, Mapping

from hexside.core.action import Action
from hexside.core.advice import Deed, Problem
from hexside.games.central_command.advice.glance import Glance
from hexside.games.central_command.advice.odds import Forecaster
from hexside.games.central_command.advice.orders import Muster
from hexside.games.central_command.advice.rehearsal import DONE
from hexside.games.central_command.advice.reply import Reply
from hexside.games.central_command.advice.support import cost_of_support
from hexside.games.central_command.advice.survey import Survey
from hexside.games.central_command.air import CUTTING, can_be_cut, ready_air
from hexside.hexes.labels import Hex

CLEAR_GAIN = 0.05
"""Of a prize. An air unit that is kept can go where it turns out to be needed."""


class Sortie(Problem[Hex]):
    """One hex for the strongest air unit, or none."""

    def __init__(self, survey: Survey, hexes: list[Hex]) -> None:
        self._survey, play = survey, survey.play
        self._air = max(ready_air(play, survey.side), key=lambda unit: unit.attack)
        self.effort = 5 * len(play.stacks)
        covered = play.enemy_air(survey.enemy)
        self.choices = {self._air.id: ["", *(where for where in hexes if where not in covered)]}

    def worth(self, plan: Mapping[str, Hex]) -> float:
        survey, where = self._survey, plan[self._air.id]
        if not where:
            return self.judge(survey) + CLEAR_GAIN * survey.prize
        play, strength = survey.play.copy(), self._air.attack
        play.change(self._air, mission=CUTTING, over=where)
        for unit in sorted(can_be_cut(play, survey.enemy, where), key=lambda u: u.attack):
            if strength > 0:
                strength -= play.change(unit, cut=True).highest_strength
        return self.judge(survey.on(play)) - cost_of_support(survey, self._air) / 2

    def deeds(self, plan: Mapping[str, Hex]) -> list[Deed]:
        survey, where = self._survey, plan[self._air.id]
        verb = "cut" if can_be_cut(survey.play, survey.enemy, where) else "interdict"
        return [[Action("select", self._air.id), Action(verb, hex=where)] if where else [DONE]]

    def judge(self, survey: Survey) -> float:
        raise NotImplementedError


class Isolation(Sortie):
    """Over a prize it keeps reacting helicopters out, and may put the defenders out of supply."""

    def __init__(self, survey: Survey, random: Callable[[], float]) -> None:
        self._wanted = [h for h in survey.prizes if survey.play.stack(h) and not survey.scores(h)]
        super().__init__(survey, self._wanted)
        self._muster, self._random = Muster(survey), random

    def judge(self, survey: Survey) -> float:
        massings = Glance(self._muster, Forecaster(survey), self._random).massings
        return max((gain for where in self._wanted for gain, _ in massings(where)), default=0)


class Spoiling(Sortie):
    """A stack that is cut off in its own turn comes at half the pace, with half the strength."""

    def __init__(self, survey: Survey) -> None:
        play = survey.play
        super().__init__(
            survey, [h for h in sorted(play.stacks) if can_be_cut(play, survey.enemy, h)]
        )

    def judge(self, survey: Survey) -> float:
        reply, stacks = Reply(survey), survey.play.stacks
        ours = [where for where, stack in stacks.items() if stack[0].side == survey.side]
        return -reply.danger({where: reply.post(where, stacks[where]) for where in ours})
