"""What is done before the main moves: mounting, engineering, supply and overruns."""

from hexside.core.action import Action
from hexside.games.central_command.advice.odds import Forecaster
from hexside.games.central_command.advice.rehearsal import FLIP, Rehearsal
from hexside.games.central_command.advice.survey import PRIZE, Survey
from hexside.games.central_command.engineering import jobs_for
from hexside.games.central_command.movement import Movement
from hexside.games.central_command.overruns import Overruns
from hexside.games.central_command.units import SOVIET, US, Type, Unit

WORTH_A_DELIVERY = 5
"""In strength that is out of supply."""
WORTH_AN_OVERRUN = 1.5
"""Times the worth of the units that make it, since they could join an assault instead."""
WORTH_A_LATE_OVERRUN = 0.6 * PRIZE
OVERRUN_RADIUS = 6


def do_chores(rehearsal: Rehearsal, survey: Survey) -> None:
    """The survey is on the rehearsal's own position."""
    play, side = rehearsal.play, rehearsal.side
    for name in Movement(side).yet_to_act(play, side):
        unit, select = play.units[name], Action("select", name)
        if not unit.hex or rehearsal.is_halted:
            continue
        carrier = play.units.get(unit.partner)
        if carrier and carrier.is_carrier and carrier.hex == unit.hex:
            flip = [FLIP] if unit.mobile != carrier.mobile else []
            rehearsal.attempt(select, *flip, Action("mount"))
            continue
        for action in (*_jobs(survey, unit), *_deliveries(survey, unit)):
            if rehearsal.attempt(select, action):
                break


def make_overruns(rehearsal: Rehearsal, survey: Survey) -> None:
    """Those that pay by themselves, whatever the other units might do."""
    play, side, forecaster = rehearsal.play, rehearsal.side, Forecaster(survey)
    for unit in play.present(Movement(side).yet_to_act(play, side)):
        if unit.hex and unit.is_hard and not rehearsal.is_halted:
            _overrun(rehearsal, forecaster, unit)


def _jobs(survey: Survey, unit: Unit) -> list[Action]:
    if unit.type is not Type.ENGINEER and unit.has_line:
        return []
    # The Soviets come overland, and need the roads that the US would close.
    overland, time = survey.side == SOVIET, survey.turns_left > 0
    pays = {
        "repair": overland,
        "repair-tunnel": overland,
        "block-tunnel": survey.side == US,
        "airhead": time and not unit.has_line,
        "build-airfield": time and not (unit.has_line and survey.play.bases(survey.side)),
    }
    return [
        job
        for job in jobs_for(survey.play, unit)
        if pays.get(job.verb, not overland and (unit.hex, job.hex) in survey.bridges)
    ]


def _deliveries(survey: Survey, unit: Unit) -> list[Action]:
    if not unit.lift:
        return []
    needs = {
        where: sum(u.highest_strength for u in stack if u.is_ground and not u.supplied)
        for where, stack in sorted(survey.play.stacks.items())
        if stack[0].side == survey.side
    }
    needy = [where for where, need in needs.items() if need >= WORTH_A_DELIVERY]
    return [Action("deliver", hex=h) for h in sorted(needy, key=needs.__getitem__, reverse=True)]


def _overrun(rehearsal: Rehearsal, forecaster: Forecaster, unit: Unit) -> None:
    survey, play = forecaster.survey, rehearsal.play
    party, gains = play.with_rider(unit), {}
    if unit.hex in survey.prizes:
        return
    for target in Overruns(play, unit).targets():
        if play.board.distance(unit.hex, target) <= OVERRUN_RADIUS:
            gains[target] = forecaster.gain(
                target, forecaster.overrun(target, party, play.stack(target))
            )
    # Late in the game, armour is wanted for the assault on a prize.
    least = (
        WORTH_AN_OVERRUN * survey.worth(party) if survey.turns_left > 1 else WORTH_A_LATE_OVERRUN
    )
    if gains and gains[best := max(gains, key=gains.__getitem__)] > least:
        rehearsal.attempt(Action("select", unit.id), Action("overrun", hex=best))
