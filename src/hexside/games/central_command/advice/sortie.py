"""Whether an air unit does more by interdiction than it would in a combat."""

from collections.abc import Callable, Mapping

from hexside.core.action import Action
from hexside.core.advice import Deed, Problem
from hexside.games.central_command.advice.dispositions import Dispositions
from hexside.games.central_command.advice.forecast import Forecaster
from hexside.games.central_command.advice.orders import Muster
from hexside.games.central_command.advice.outlook import Outlook
from hexside.games.central_command.advice.rehearsal import DONE
from hexside.games.central_command.advice.reply import Reply
from hexside.games.central_command.advice.support import cost_of_support
from hexside.games.central_command.air import CUTTING, can_be_cut, ready_air
from hexside.hexes.labels import Hex

CLEAR_GAIN = 0.05
"""Of a prize. An air unit that is kept can go where it turns out to be needed."""


class Sortie(Problem[Hex]):
    """One hex for the strongest air unit, or none."""

    def __init__(self, outlook: Outlook, hexes: list[Hex]) -> None:
        self._outlook, play = outlook, outlook.play
        self._air = max(ready_air(play, outlook.side), key=lambda unit: unit.attack)
        self.effort = 5 * len(play.stacks)
        covered = play.enemy_air(outlook.enemy)
        self.choices = {self._air.id: ["", *(where for where in hexes if where not in covered)]}

    def worth(self, plan: Mapping[str, Hex]) -> float:
        outlook, where = self._outlook, plan[self._air.id]
        if not where:
            return self.judge(outlook) + CLEAR_GAIN * outlook.prize
        play, strength = outlook.play.copy(), self._air.attack
        play.change(self._air, mission=CUTTING, over=where)
        for unit in sorted(can_be_cut(play, outlook.enemy, where), key=lambda u: u.attack):
            if strength > 0:
                strength -= play.change(unit, cut=True).highest_strength
        return self.judge(outlook.on(play)) - cost_of_support(outlook, self._air) / 2

    def deeds(self, plan: Mapping[str, Hex]) -> list[Deed]:
        outlook, where = self._outlook, plan[self._air.id]
        verb = "cut" if can_be_cut(outlook.play, outlook.enemy, where) else "interdict"
        return [[Action("select", self._air.id), Action(verb, hex=where)] if where else [DONE]]

    def judge(self, outlook: Outlook) -> float:
        raise NotImplementedError


class Isolation(Sortie):
    """Over a prize it keeps reacting helicopters out, and may put the defenders out of supply."""

    def __init__(self, outlook: Outlook, random: Callable[[], float]) -> None:
        self._wanted = [
            h for h in outlook.prizes if outlook.play.stack(h) and not outlook.scores(h)
        ]
        super().__init__(outlook, self._wanted)
        self._muster, self._random = Muster(outlook), random

    def judge(self, outlook: Outlook) -> float:
        massings = Dispositions(self._muster, Forecaster(outlook), self._random).massings
        return max((gain for where in self._wanted for gain, _ in massings(where)), default=0)


class Spoiling(Sortie):
    """A stack that is cut off in its own turn comes at half the pace, with half the strength."""

    def __init__(self, outlook: Outlook) -> None:
        play = outlook.play
        super().__init__(
            outlook, [h for h in sorted(play.stacks) if can_be_cut(play, outlook.enemy, h)]
        )

    def judge(self, outlook: Outlook) -> float:
        reply, stacks = Reply(outlook), outlook.play.stacks
        ours = [where for where, stack in stacks.items() if stack[0].side == outlook.side]
        return -reply.danger({where: reply.post(where, stacks[where]) for where in ours})
