"""The reaction phase as a whole, for the planner."""

from collections.abc import Mapping, Sequence

from hexside.core.action import Action
from hexside.core.advice import Deed, Problem
from hexside.games.central_command.advice.odds import Forecaster
from hexside.games.central_command.advice.orders import BOTHER
from hexside.games.central_command.advice.rehearsal import DONE, Rehearsal
from hexside.games.central_command.advice.stand import IMPOSSIBLE
from hexside.games.central_command.advice.support import cost_of_support
from hexside.games.central_command.advice.survey import Survey
from hexside.games.central_command.reaction import Reaction
from hexside.games.central_command.supply import trace_supply
from hexside.games.central_command.units import ENEMY_OF

Response = tuple[Action, ...]


class Parry(Problem[Response]):
    """A helicopter may join a defence, open a retreat from it, or cut the attackers' supply."""

    def __init__(self, survey: Survey, actions: Sequence[Action]) -> None:
        play, side = survey.play, survey.side
        self._rehearsal = Rehearsal(play, side)
        self._forecaster = Forecaster(survey.on(self._rehearsal.play, survey.enemy))
        self.effort = 8 + 2 * len(play.tracks.battles) + len(play.stacks) // 4
        self._worths: dict[tuple[Response, ...], float] = {}
        choices: dict[str, list[Response]] = {}
        for action in sorted(actions, key=lambda action: action.verb):
            if action.verb == "defend":
                choices.setdefault(action.unit, [()]).append((action,))
            elif action.verb == "select":
                moves = Reaction(side, selected=action.unit).offers(play, side)
                choices[action.unit] = [(), *((action, move) for move in moves if move.hex)]
        self.choices = choices

    def worth(self, plan: Mapping[str, Response]) -> float:
        responses = tuple(filter(None, plan.values()))
        if responses not in self._worths:
            self._worths[responses] = self._rehearse(responses)
            self._rehearsal.play.rewind()
        return self._worths[responses]

    def deeds(self, plan: Mapping[str, Response]) -> list[Deed]:
        return [*filter(None, plan.values()), [DONE]]

    def _rehearse(self, responses: Sequence[Response]) -> float:
        rehearsal, forecaster, cost = self._rehearsal, self._forecaster, 0.0
        play = rehearsal.play
        for response in responses:
            if not rehearsal.attempt(*response) or rehearsal.is_halted:
                return -IMPOSSIBLE
            cost += cost_of_support(forecaster.survey, play.units[response[0].unit])
            cost += BOTHER * len(response[1:])
        for side in ENEMY_OF:
            trace_supply(play, side)
        return -cost - sum(map(forecaster.declared, play.tracks.battles))
