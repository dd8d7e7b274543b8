"""Troops at sea: how many can be carried, where they may land, and what becomes of them."""

from collections.abc import Iterator, Sequence

from hexside.core.ruling import Note, objection
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.fences import (
    national_fence,
    objections_of,
    objections_to_stacking,
    objections_to_trespass,
)
from hexside.games.world_war_3.land_odds import objections_to_odds, overrun
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.units import CARRIERS, LAND, Type, Unit, total
from hexside.games.world_war_3.waterways import sea_range
from hexside.hexes.labels import Hex
from hexside.hexes.search import UNLIMITED


def capacity(play: Play, group: Sequence[Unit], goal: Hex) -> int:
    """How many land points the group's ships can put ashore there."""
    side = group[0].side
    quay = play.is_port_of(side, goal) and not play.hostile_land(side, goal)
    return total(group, CARRIERS if quay else {Type.AMPHIBIOUS})


def objections_to_beach(play: Play, group: Sequence[Unit], goal: Hex) -> Iterator[Note]:
    """All that could stop a landing, but neutrality."""
    if goal not in play.world.coasts:
        yield objection("Troops must land at the end of their voyage.", Clause.SEA_LIFT)
    troops, lift = total(group, LAND), capacity(play, group, goal)
    if troops > lift:
        words = "The ships can land {lift} of the {troops} points at {hex:name}."
        yield objection(words, Clause.SEA_LIFT, lift=lift, troops=troops, hex=goal)
    yield from objections_of((national_fence(play, unit) for unit in group), goal)
    if play.hostile_land(group[0].side, goal):
        if not play.applies(Clause.INVASION):
            yield objection("{hex:name} holds enemy land units.", Clause.MARCHING, hex=goal)
        if not total(group, {Type.MOBILE}):
            yield objection("Only mobile points can fight their way ashore.", Clause.SEA_LIFT)
    yield from objections_to_stacking(play, group, goal)


def objections_to_landing(play: Play, group: Sequence[Unit], goal: Hex) -> Iterator[Note]:
    yield from objections_to_trespass(play, goal)
    yield from objections_to_beach(play, group, goal)


def land(play: Play, group: Sequence[Unit], port: Hex, goal: Hex) -> None:
    """Put a group's troops ashore. Its ships are in the hex already."""
    side, troops = group[0].side, [unit.id for unit in group if unit.type in LAND]
    opposed = bool(play.hostile_land(side, goal))
    for unit in group:
        origin = port if opposed and (unit.type in LAND or unit.type is Type.AMPHIBIOUS) else ""
        play.place(play.change(unit, aboard=False, origin=origin), goal)
    if not opposed:
        play.note("Landed at {hex:name}: {units:name}.", Clause.SEA_LIFT, units=troops, hex=goal)
        return
    words = "{hex:name} is invaded by {units:name}, in the face of the enemy."
    play.note(words, Clause.INVASION, units=troops, hex=goal)
    invaders = [unit for unit in play.stack(goal) if unit.side == side and unit.ashore]
    supplied = all(unit.supplied for unit in invaders)
    if supplied and play.allows(objections_to_odds(play, invaders, goal)):
        overrun(play, invaders, goal)
        settle_invasion(play, side, goal)


def settle_invasion(play: Play, side: str, where: Hex) -> None:
    """The invaders of a hex stay if it has been cleared, and otherwise cannot."""
    invaders = [unit for unit in play.stack(where) if unit.side == side and unit.origin]
    failed = bool(play.hostile_land(side, where))
    for unit in invaders:
        origin, unit = unit.origin, play.change(unit, origin="")
        if not failed:
            play.place(unit, where)
        elif play.applies(Clause.REPULSE):
            wave = [other for other in invaders if other.origin == origin]
            _send_back(play, unit, origin, _haven(play, wave))
        elif unit.type in LAND:
            words = "The invasion has failed: {unit:name} is eliminated."
            play.eliminate(unit, words, Clause.SEA_LIFT)


def _haven(play: Play, wave: Sequence[Unit]) -> Hex:
    """Where the invaders from one port go back to, or "" if they have nowhere."""
    side, origin = wave[0].side, wave[0].origin
    # An enemy beaten elsewhere in this phase may have retreated into their own port.
    if play.holder(origin) in (side, ""):
        return origin
    reach = sea_range(play, side, wave[0].hex, UNLIMITED, wave)
    fences = [national_fence(play, unit) for unit in wave]
    ports = [p for p in play.ports(side) if p in reach and play.allows(objections_of(fences, p))]
    return min(ports, key=reach.cost, default="")


def _send_back(play: Play, unit: Unit, origin: Hex, port: Hex) -> None:
    lead = "The invasion has failed" + (": " if port == origin else f", and {origin} has fallen: ")
    if port:
        play.place(unit, port)
        words = lead + "{unit:name} goes back whole to {port:name}."
        play.note(words, Clause.REPULSE, unit=unit.id, port=port)
    elif unit.type in LAND:
        words = lead + "{unit:name} has no port to go back to, and is eliminated."
        play.eliminate(unit, words, Clause.REPULSE)
