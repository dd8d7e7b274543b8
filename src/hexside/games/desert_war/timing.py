"""When a result takes effect. This is the heart of the errata: 5.0, 7.21 (B) and 7.76.

the result comes from        in the        pinned         disrupted      eliminated
direct fire                  combat phase  at phase end   at phase end   at phase end
H fire                       combat phase  at phase end   at phase end   at phase end
H fire, on one about to move combat phase  at once        at once        at once
H fire                       movement      at phase end*  at phase end   at once
opportunity fire, overrun    movement      no effect      at phase end   at once
counterattack                movement      no effect      where it stops where it stops
mines                        mine effects  at once        at once        at once

* or no effect, under the other reading of `h-fire-pin`

During movement, the result that brings disruption to the fatal level counts as an elimination.
"""

from enum import StrEnum

from hexside.games.desert_war.charts import ELIMINATED, NO_EFFECT, PINNED
from hexside.games.desert_war.clauses import Clause
from hexside.games.desert_war.position import Play
from hexside.games.desert_war.units import Unit, by_id

FIRE_ORDERS = ("fire", "shell")

_FATAL = "The disruption of {unit:name} adds up to {disruption}, which is fatal."


class Source(StrEnum):
    DIRECT = "direct"
    IMPACT = "impact"
    """H fire on a unit that is in the impact hex during the Combat Execution Phase."""
    ENTRY = "entry"
    """H fire on a unit that enters the impact hex."""
    OPPORTUNITY = "opportunity"
    OVERRUN = "overrun"
    COUNTERATTACK = "counterattack"
    MINES = "mines"


def suffer(play: Play, unit: Unit, result: str, source: Source) -> None:
    if result == NO_EFFECT:
        return
    if source in (Source.DIRECT, Source.IMPACT):
        _in_the_combat_phase(play, unit, result, source)
    elif source is Source.MINES:
        _apply_now(play, unit, (result,), pinned_through=play.turn + 1)
    else:
        _in_the_movement_phase(play, unit, result, source)


def _in_the_combat_phase(play: Play, unit: Unit, result: str, source: Source) -> None:
    if source is Source.IMPACT and unit.path:
        words = "{unit:name} suffers it at once, and does not move."
        play.note(words, Clause.CAUGHT_BEFORE_MOVING, unit=unit.id)
        play.change(unit, order=None, path=())
        _apply_now(play, unit, (result,), pinned_through=play.turn)
    else:
        play.note("The result waits for the end of the phase.", Clause.FIRE_TOGETHER)
        _hold(play, unit, result)


def _in_the_movement_phase(play: Play, unit: Unit, result: str, source: Source) -> None:
    counterattack = source is Source.COUNTERATTACK
    pin_applies = source is Source.ENTRY and play.options.readings["h-fire-pin"] == "applies"
    if result == PINNED and not pin_applies:
        also = [Clause.COUNTERATTACK_TIMING] if counterattack else []
        play.note("During movement, that pin is no effect.", Clause.NO_MOVING_PINS, *also)
    elif counterattack:
        words = "The result will apply where {unit:name} ends its move."
        play.note(words, Clause.COUNTERATTACK_TIMING, unit=unit.id)
        play.change(unit, owed=(*unit.owed, result))
    elif result == ELIMINATED:
        play.note("{unit:name} dies where it was hit.", Clause.DIES_WHERE_HIT, unit=unit.id)
        eliminate(play, unit)
    else:
        _hold(play, unit, result)
        _eliminate_if_fatal(play, unit, Clause.DIES_WHERE_HIT)
        if not play.units[unit.id].eliminated:
            goes_on = "; the move goes on" if unit.path and source is not Source.OVERRUN else ""
            play.note(f"The result waits for the end of the phase{goes_on}.", Clause.FINISHES_MOVE)


def end_combat_phase(play: Play) -> None:
    """Apply the results held. They cancel the rest of their victims' turn, but not their H fire."""
    for unit in play.by_id():
        if unit.hit and unit.order and unit.ordered not in FIRE_ORDERS:
            also = [Clause.OLD_COUNTER] if unit.ordered == "change-weapon" else []
            words = "{unit:name} is hit, and cannot carry out its order ({order})."
            play.note(words, Clause.FIRE_STOPS_PLOTS, *also, unit=unit.id, order=unit.ordered)
            play.change(unit, order=None, path=())
    _release(play, Clause.FIRE_TOGETHER, pinned_through=play.turn)
    for barrage in play.tracks.barrages:
        if play.units[barrage.firer].hit:
            also = [Clause.DISRUPTED_FIRES] if barrage.indirect else []
            words = "{unit:name} is hit, but its H fire goes on falling."
            play.note(words, Clause.H_FIRE_OUTLASTS, *also, unit=barrage.firer)


def apply_counterattacks(play: Play) -> None:
    """Each overrunner that has come to a stop takes the results that it is owed."""
    for unit in by_id([unit for unit in play.units.values() if unit.owed and not unit.path]):
        words = "{unit:name} has ended its move, and the counterattack takes effect."
        play.note(words, Clause.COUNTERATTACK_TIMING, unit=unit.id)
        play.change(unit, owed=())
        _apply_now(play, unit, unit.owed, pinned_through=play.turn)
        _eliminate_if_fatal(play, unit, Clause.COUNTERATTACK_TIMING)


def end_movement_phase(play: Play) -> None:
    _release(play, Clause.FINISHES_MOVE, pinned_through=play.turn + 1)


def eliminate(play: Play, unit: Unit) -> None:
    for victim in _with_passenger(play, unit):
        play.change(
            victim,
            hex="",
            wreck=victim.hex,
            eliminated=True,
            hit=True,
            carrier="",
            order=None,
            path=(),
            held=(),
            owed=(),
        )
        words = "{unit:name} is eliminated, and leaves a wreck in {hex:name}."
        play.note(words, Clause.WRECKS, unit=victim.id, hex=victim.hex, lost=[victim.id])


def _hold(play: Play, unit: Unit, result: str) -> None:
    for victim in _with_passenger(play, unit):
        play.change(victim, held=(*victim.held, result), hit=True)


def _eliminate_if_fatal(play: Play, unit: Unit, clause: Clause) -> None:
    """Disruption that is still held counts. A passenger has a level of its own."""
    for victim in _with_passenger(play, play.units[unit.id]):
        total = victim.disruption + _levels(victim.held)
        if total >= play.numbers.disruption.fatal and not play.units[victim.id].eliminated:
            play.note(_FATAL, Clause.RESULTS, clause, unit=victim.id, disruption=total)
            eliminate(play, victim)


def _release(play: Play, clause: Clause, pinned_through: int) -> None:
    for waiting in [unit.id for unit in play.by_id() if unit.held]:
        unit = play.units[waiting]  # A passenger lost with its carrier has nothing held by now.
        _apply(play, unit, unit.held, clause, pinned_through)
        play.change(unit, held=())


def _apply_now(play: Play, unit: Unit, results: tuple[str, ...], pinned_through: int) -> None:
    for victim in _with_passenger(play, unit):
        if not play.units[victim.id].eliminated:
            _apply(play, victim, results, Clause.RESULTS, pinned_through)


def _apply(play: Play, unit: Unit, results: tuple[str, ...], clause: Clause, pinned: int) -> None:
    levels = _levels(results)
    unit = play.change(unit, disruption=unit.disruption + levels, hit=True)
    if ELIMINATED in results:
        eliminate(play, unit)
    elif unit.disruption >= play.numbers.disruption.fatal:
        play.note(_FATAL, Clause.RESULTS, unit=unit.id, disruption=unit.disruption)
        eliminate(play, unit)
    else:
        if levels:
            words = "{unit:name} is disrupted, at level {disruption}."
            play.note(words, clause, unit=unit.id, disruption=unit.disruption)
        if PINNED in results:
            play.change(unit, pinned_through=max(pinned, unit.pinned_through))
            when = "this turn" if pinned == play.turn else "next turn"
            play.note(f"{{unit:name}} is pinned for {when}.", clause, unit=unit.id)


def _levels(results: tuple[str, ...]) -> int:
    return sum(int(result[1:]) for result in results if result.startswith("D"))


def _with_passenger(play: Play, unit: Unit) -> list[Unit]:
    passenger = play.passenger(unit)
    return [play.units[unit.id], *([passenger] if passenger else [])]
