"""What the computer players know of Central Command."""

from collections.abc import Callable, Sequence
from typing import Any

from hexside.core.action import Action
from hexside.core.advice import Advice, Deed, Guess, Problem
from hexside.games.central_command.advance import Advance
from hexside.games.central_command.advice import support
from hexside.games.central_command.advice.chores import do_chores, make_overruns
from hexside.games.central_command.advice.glance import Glance
from hexside.games.central_command.advice.odds import Forecaster
from hexside.games.central_command.advice.orders import PACE, Muster
from hexside.games.central_command.advice.parry import Parry
from hexside.games.central_command.advice.plan import Operation
from hexside.games.central_command.advice.prospect import Prospect
from hexside.games.central_command.advice.rehearsal import DESELECT, DONE, HOLD, Rehearsal
from hexside.games.central_command.advice.sortie import Isolation, Spoiling
from hexside.games.central_command.advice.stand import Plan, Pursuit
from hexside.games.central_command.advice.survey import Atlas, Survey
from hexside.games.central_command.air import CutOff, Interdiction
from hexside.games.central_command.arrivals import Option
from hexside.games.central_command.battleship import Deployment
from hexside.games.central_command.combat import Declaration, Declarations
from hexside.games.central_command.lifting import Lift
from hexside.games.central_command.movement import Movement
from hexside.games.central_command.position import Play
from hexside.games.central_command.reaction import Reaction
from hexside.games.central_command.results import Losses
from hexside.games.central_command.retreat import Retreat
from hexside.games.central_command.units import ENEMY_OF, SOVIET, US
from hexside.games.central_command.victory import score


class CentralCommandAdvice(Advice[Play]):
    def __init__(self, side: str, random: Callable[[], float]) -> None:
        super().__init__(side, random)
        self._atlas: Atlas = {}

    def glance(self, play: Play, actions: Sequence[Action]) -> Deed:
        if DESELECT in actions:
            return [DESELECT]
        match step := play.state.stack[-1]:
            case Movement() | Declarations():
                deeds = self._move(play) if isinstance(step, Movement) else self._declare(play)
                return [action for deed in deeds for action in deed]
            case Declaration():
                return [Action("cancel")]
            case Interdiction():
                return support.interdict(self._survey(play))
            case Deployment():
                return support.station(self._survey(play), actions)
            case Reaction():
                return support.react(self._survey(play), actions)
            case Option():
                return [Action("take" if _is_free(play, step.formation) else "leave")]
            case Lift() if not step.aboard:
                return [HOLD]
            case Lift() | Retreat():
                return [min(actions, key=lambda action: self._remoteness(play, action.hex))]
            case Losses():
                return _lose(self._survey(play), step)
            case CutOff():
                return [min(actions, key=lambda action: play.units[action.unit].attack)]
            case Advance():
                survey = self._survey(play)
                return [max(actions, key=lambda action: _worth_of_advance(survey, action))]
        # Prizes are fought for last, when other victories may have closed the ways out of them.
        return [min(actions, key=lambda action: action.hex in play.charts.victory_hexes)]

    def value(self, play: Play) -> float:
        return score(play, self.side).total - score(play, ENEMY_OF[self.side]).total

    def problem(
        self, play: Play, actions: Sequence[Action], guesses: Sequence[Guess]
    ) -> Problem[Any] | None:
        if DESELECT in actions:
            return None
        prospect = Prospect(play, self.side, self._atlas)
        match play.state.stack[-1]:
            case Interdiction() if prospect.is_small and play.tracks.phasing != self.side:
                return Spoiling(prospect)
            case Interdiction() if prospect.is_small and not prospect.turns_left:
                return Isolation(prospect, self.random)
            case Movement():
                return self._operation(prospect)
            case Declarations():
                return Operation(
                    Muster(prospect, moving=False),
                    self.random,
                    lambda plan: support.declare(prospect, plan.values()),
                )
            case Reaction():
                return Parry(prospect, actions)
            case Advance():
                return Pursuit(Muster(prospect, moving=False), actions)
        return None

    def options(self, play: Play, actions: Sequence[Action]) -> Sequence[Deed]:
        step = play.state.stack[-1]
        return (
            [_lose(Prospect(play, self.side, self._atlas), step)]
            if isinstance(step, Losses)
            else ()
        )

    def _operation(self, prospect: Prospect) -> Operation:
        rehearsal = self._after_chores(prospect.play)

        def carry_out(plan: Plan) -> list[Deed]:
            moves = Rehearsal(rehearsal.play, self.side)
            moves.carry_out(plan.values())
            return [*rehearsal.deeds, *moves.finish()]

        return Operation(Muster(prospect.on(rehearsal.play)), self.random, carry_out)

    def _survey(self, play: Play) -> Survey:
        return Survey(play, self.side, self._atlas)

    def _after_chores(self, play: Play) -> Rehearsal:
        rehearsal = Rehearsal(play, self.side)
        do_chores(rehearsal, self._survey(rehearsal.play))
        return rehearsal

    def _dispose(self, play: Play, *, moving: bool) -> Plan:
        survey = self._survey(play)
        muster = Muster(survey, moving=moving)
        return Glance(muster, Forecaster(survey), self.random).dispose()

    def _move(self, play: Play) -> list[Deed]:
        rehearsal = self._after_chores(play)
        make_overruns(rehearsal, self._survey(rehearsal.play))
        if not rehearsal.is_halted:
            rehearsal.carry_out(self._dispose(rehearsal.play, moving=True).values())
        return rehearsal.finish()

    def _declare(self, play: Play) -> list[Deed]:
        return support.declare(self._survey(play), self._dispose(play, moving=False).values())

    def _remoteness(self, play: Play, where: str) -> int:
        prizes = play.held(self.side, play.charts.victory_hexes) or play.charts.victory_hexes
        if not where:
            return len(play.board)
        return min((play.board.distance(where, prize) for prize in prizes), default=0)


def _is_free(play: Play, formation: str) -> bool:
    """Whether the US can take a formation, and win with no more prizes than without it."""
    conditions, prizes = play.charts.conditions, len(play.charts.victory_hexes)
    handicap = conditions.of(SOVIET).bonus - conditions.of(US).bonus
    handicap += sum(conditions.options[taken] for taken in play.tracks.taken)
    leads = [
        (2 * held - prizes) * play.numbers.victory.hex - handicap for held in range(prizes + 1)
    ]
    return not any(0 < lead <= conditions.options[formation] for lead in leads)


def _lose(survey: Survey, step: Losses) -> Deed:
    unit = survey.cheapest_loss(survey.play.present(step.units), step.strength)
    return [Action("lose", unit.id)]


def _worth_of_advance(survey: Survey, action: Action) -> float:
    if action == DONE:
        return 0
    play, standing = survey.play, survey.standing
    unit, end = play.units[action.unit], action.hex
    party, here, there = play.with_rider(unit), play.stack(unit.hex), play.stack(end)
    gain = standing(end, [*there, *party]) - standing(end, there)
    gain += standing(unit.hex, [u for u in here if u not in party]) - standing(unit.hex, here)
    wanted = [prize for prize in survey.prizes if not survey.scores(prize)] or survey.prizes
    if survey.turns_left and wanted:
        before, after = (min(play.board.distance(h, p) for p in wanted) for h in (unit.hex, end))
        gain += PACE * (before - after)
    return gain
