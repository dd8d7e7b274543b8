"""What can be ordered. The same tests run when an order is written and when it is revealed.

A written order is an action whose unit is the one ordered:

    move UNIT END PATH...          fire UNIT HEX TARGET        mount UNIT CARRIER
    overrun UNIT TARGET PATH...    shell UNIT HEX PATTERN WAY  dismount UNIT
    opportunity UNIT RANGE         change-weapon UNIT
"""

from collections.abc import Iterator
from functools import lru_cache

from hexside.core.action import Action
from hexside.core.orders import drafts, secret_of
from hexside.core.ruling import Note, limit, objection
from hexside.games.desert_war.clauses import Clause
from hexside.games.desert_war.fire import (
    objections_to_aiming,
    objections_to_firing,
    objections_to_shooting,
)
from hexside.games.desert_war.position import Play
from hexside.games.desert_war.routes import (
    MOVE_ORDERS,
    Route,
    destinations,
    objections_to_moving,
    objections_to_overrunning,
    objections_to_stirring,
)
from hexside.games.desert_war.units import Kind, Unit

PATTERNS = ("tight", "loose")
DIRECT, INDIRECT = "direct", "indirect"


def is_indirect(order: Action) -> bool:
    return order.verb == "shell" and order.words[1] == INDIRECT


def objections_to_ordering(side: str, unit: Unit) -> Iterator[Note]:
    if unit.side != side:
        yield objection("{unit:name} is an enemy unit.", Clause.ORDERS, unit=unit.id)
    elif unit.eliminated:
        yield objection("{unit:name} has been eliminated.", Clause.ORDERS, unit=unit.id)
    elif unit.disruption:
        yield limit("{unit:name} is disrupted.", Clause.ORDERS, unit=unit.id)


def objections_to_acting(play: Play, unit: Unit) -> Iterator[Note]:
    """What leaves a unit only one kind of order: to dismount, or to plot indirect fire."""
    if unit.carrier:
        yield objection(
            "{unit:name} is a passenger, and can only dismount.", Clause.ORDERS, unit=unit.id
        )
    elif unit.off_map:
        words = "{unit:name} is off the map: it plots indirect fire, for next turn."
        yield objection(words, Clause.OFF_MAP, unit=unit.id)
    elif unit.indirect:
        for order in secret_of(play, unit.side).orders:
            if order.action.unit == unit.id and order.written < order.due == play.turn:
                words = "{unit:name} fires indirectly this turn, and can only plot more such fire."
                yield objection(words, Clause.H_FIRE, unit=unit.id)


def objections_to_h_fire(play: Play, unit: Unit, way: str) -> Iterator[Note]:
    if way == DIRECT or unit.carrier:
        yield from objections_to_acting(play, unit)
    if unit.weapon != "H":
        yield objection("Only units of class H make H fire.", Clause.H_FIRE)
    if way == INDIRECT and not (unit.indirect or unit.off_map):
        yield objection("{unit:name} cannot fire indirectly.", Clause.H_FIRE, unit=unit.id)
    if way == INDIRECT and play.turn >= play.charts.turns:
        yield objection("There is no next turn for the fire to fall in.", Clause.H_FIRE)


def opportunity_ranges(play: Play, unit: Unit) -> tuple[str, ...]:
    return _ranges(play.numbers.opportunity.ranges, unit.range)


@lru_cache(maxsize=64)
def _ranges(shorter: tuple[int, ...], full: int) -> tuple[str, ...]:
    return (*(str(within) for within in shorter if within < full), str(full))


def objections_to_mounting(play: Play, unit: Unit, carrier: Unit) -> Iterator[Note]:
    if unit.kind not in (Kind.INFANTRY, Kind.GUN):
        yield objection("Only infantry and guns are carried.", Clause.TRANSPORT)
    yield from objections_to_stirring(play, unit)
    if not carrier.is_carrier or carrier.side != unit.side or not carrier.hex:
        yield objection("{unit:name} is not a carrier of yours.", Clause.TRANSPORT, unit=carrier.id)
    mounting = [o.action for o in drafts(play, unit.side) if o.action.verb == "mount"]
    if play.passenger(carrier) or any(
        o.words == (carrier.id,) and o.unit != unit.id for o in mounting
    ):
        yield objection("{unit:name} has a passenger.", Clause.TRANSPORT, unit=carrier.id)
    if destinations(play, unit.side)[carrier.id] != unit.hex:
        words = "{unit:name} will not be in {hex:name}. Order it there first."
        yield objection(words, Clause.TRANSPORT, unit=carrier.id, hex=unit.hex)


def is_well_formed(play: Play, order: Action) -> bool:
    """Whether the verbs could write it. What the unit can do is for `objections_to_order`,
    since an override may have turned it over since."""
    unit, where, words = play.units[order.unit], order.hex, order.words
    is_path = bool(words) and all(step in play.board for step in words)
    names_a_unit = len(words) == 1 and words[0] in play.units
    match order.verb:
        case "move":
            return is_path and where == words[-1]
        case "overrun":
            return (
                is_path
                and words.count(where) == 1
                and where != words[-1]
                and (unit.hex, *words)[words.index(where)] != words[words.index(where) + 1]
                and play.numbers.overrun.closed.isdisjoint(play.board.terrain[where])
            )
        case "fire":
            return names_a_unit and bool(where)
        case "shell":
            ways = DIRECT, INDIRECT
            return bool(where) and len(words) == 2 and words[0] in PATTERNS and words[1] in ways
        case "opportunity":
            return len(words) == 1 and not where
        case "mount":
            return names_a_unit and not where
    return order.verb in ("dismount", "change-weapon") and not (where or words)


def objections_to_order(play: Play, order: Action) -> Iterator[Note]:
    unit = play.units[order.unit]
    if is_indirect(order):
        # Written a turn ago; whatever has happened to the unit since, it fires if it can reach.
        if unit.eliminated or unit.carrier or unit.weapon != "H":
            yield objection("{unit:name} is no longer in position.", Clause.H_FIRE, unit=unit.id)
        elif not (unit.indirect or unit.off_map):
            yield objection("{unit:name} cannot fire indirectly.", Clause.H_FIRE, unit=unit.id)
        elif not unit.off_map:
            yield from objections_to_aiming(play, unit, order.hex, unseen=True)
        return
    yield from objections_to_ordering(unit.side, unit)
    if order.verb == "dismount":
        if not unit.carrier:
            yield objection("{unit:name} is not a passenger.", Clause.TRANSPORT, unit=unit.id)
        yield from objections_to_stirring(play, unit)
        return
    yield from objections_to_acting(play, unit)
    if order.verb in MOVE_ORDERS:
        yield from objections_to_moving(play, unit)
        if order.verb == "overrun":
            yield from objections_to_overrunning(unit, "")
        route = Route.of(play, order)
        yield from route.faults
        if route.left < 0:
            # 7.72 binds an overrun.
            bar = objection if order.verb == "overrun" else limit
            yield bar("The path costs more than the unit can pay.", Clause.MOVEMENT)
        yield from route.objections_to_ending(route.end)
    elif order.verb == "fire":
        yield from objections_to_firing(play, unit, play.units[order.words[0]])
    elif order.verb == "shell":
        yield from objections_to_h_fire(play, unit, DIRECT)
        yield from objections_to_aiming(play, unit, order.hex)
    elif order.verb == "opportunity":
        yield from objections_to_shooting(unit)
        if order.words[0] not in (ranges := opportunity_ranges(play, unit)):
            bar = limit if order.words[0] in map(str, range(1, unit.range)) else objection
            yield bar("The range is one of {ranges}.", Clause.OPPORTUNITY, ranges=[*ranges])
    elif order.verb == "mount":
        yield from objections_to_mounting(play, unit, play.units[order.words[0]])
    elif not unit.other:
        yield objection("{unit:name} has no other weapon.", Clause.WEAPON_CHANGE, unit=unit.id)
