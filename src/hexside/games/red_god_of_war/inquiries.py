"""What a case can `ask` where no action would do. Each applies the tests that play does."""

from collections.abc import Iterator, Sequence
from functools import partial

from hexside.core.ruleset import Inquiry, need_hex
from hexside.core.ruling import Item, Note, Refused, counted, listed, objection, said
from hexside.games.red_god_of_war.attackers import objections_to_attacking, objections_to_target
from hexside.games.red_god_of_war.clauses import Clause
from hexside.games.red_god_of_war.command import (
    answers_to,
    objections_to_acting,
    waits_for_own_chit,
)
from hexside.games.red_god_of_war.odds import Battle
from hexside.games.red_god_of_war.position import Play, objections_to_stacking
from hexside.games.red_god_of_war.rail import is_mechanized_regiment, objections_to_following
from hexside.games.red_god_of_war.results import (
    has_place_to_stand,
    objections_to_retreating,
    retreats,
)
from hexside.games.red_god_of_war.supply import (
    draws_on,
    open_sources,
    supplied_hexes,
    supply_radius,
)
from hexside.games.red_god_of_war.units import SOVIET, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.zones import ENEMY

_MOST_LISTED = 8


def _may_attack(what: str, play: Play, unit: Unit, where: Hex) -> Note:
    need_hex(what, where)
    battle = Battle(where, overrun=what == "overrun")
    play.require(objections_to_target(play, unit.side, battle))
    play.require(objections_to_attacking(play, unit.side, unit, battle))
    rule = Clause.OVERRUN if battle.overrun else Clause.ATTACK
    return said(f"{{unit:name}} may {what} {{hex:name}}.", rule, unit=unit.id, hex=where)


def _may_retreat(what: str, length: int, play: Play, unit: Unit, where: Hex) -> Note:
    need_hex(what, where)
    play.require(objections_to_retreating(play, unit, length, where))
    route = retreats(play, unit, length)[where]
    items = [Item("By way of", listed(route[1:-1]), (Clause.RETREAT,))] if route[2:] else []
    if len(route) - 1 > length:
        items.append(Item("It goes a hex farther, as the nearer are full", "", (Clause.STACKING,)))
    if has_place_to_stand(play, unit.side, unit.hex):
        cost = counted(play.numbers.retreat.stand_steps, "step")
        items.append(Item("Its stack may stand fast instead, for", cost, (Clause.STAND,)))
    facts = {"unit": unit.id, "hex": where, "route": route}
    return Note("{unit:name} may retreat to {hex:name}.", (Clause.RETREAT,), facts, tuple(items))


def _may_stack(play: Play, unit: Unit, where: Hex) -> Note:
    need_hex("stack", where)
    if play.contact(unit.side, where) & ENEMY:
        raise Refused(objection("Enemy units are in {hex:name}.", Clause.MOVEMENT, hex=where))
    play.change(unit, hex="")  # So that in its own hex it is not counted twice.
    play.require(objections_to_stacking(play, [unit], where))
    hqs = [Clause.HQ_STACKING] * any(each.is_hq for each in (unit, *play.stack(where)))
    words = "There is room for {unit:name} in {hex:name}."
    return said(words, Clause.STACKING, *hqs, unit=unit.id, hex=where)


def _is_activated(play: Play, unit: Unit, where: Hex) -> Note:
    need_hex("activation", where)
    hqs = [hq for hq in play.stack(where) if hq.is_hq and hq.side == unit.side]
    if not hqs:
        raise Refused(objection("No friendly HQ is in {hex:name}.", Clause.ACTIVATION, hex=where))
    leaders = [hq for hq in hqs if answers_to(play, hq, unit)]
    if unit.is_hq and not leaders:
        raise Refused(objection("An HQ is activated only by its own chit.", Clause.ACTIVATION))
    play.track(active=(unit.id,) if leaders else (), activated=())
    play.require(objections_to_acting(play, unit.side, unit))
    cites = [Clause.ACTIVATION, *[Clause.CHIT_ONLY] * waits_for_own_chit(play, unit)]
    words = "The chit of {hq:name} activates {unit:name}."
    return said(words, *cites, hq=leaders[0].id, unit=unit.id)


def _may_follow_by_rail(play: Play, unit: Unit, where: Hex) -> Note:
    if not is_mechanized_regiment(unit):
        words = "{unit:name} is not a regiment of a German mechanized division."
        raise Refused(objection(words, Clause.RAIL_CAPACITY, unit=unit.id))
    others = (u.id for u in play.on_map(unit.side) if u.division == unit.division and u != unit)
    play.track(railed=tuple(others))
    play.require(objections_to_following(play, unit))
    words = "Given the capacity, {unit:name} may go by rail with the rest of its division."
    return said(words, Clause.RAIL_CAPACITY, Clause.RAIL_REGIMENTS, unit=unit.id)


def _has_supply(play: Play, unit: Unit, where: Hex) -> Note:
    reached, cites = supplied_hexes(play, unit.side), (Clause.SUPPLY_LINE,)
    items = []
    if not play.charts.conditions.of(unit.side).sources:
        edge = "east" if unit.side == SOVIET else "west"
        items.append(Item(f"No source is marked, so the {edge} edge is taken", "", cites))
    if unit.hex not in reached:
        words = "{unit:name} has no line of supply: " + (
            "the enemy cuts every path to a source."
            if open_sources(play, unit.side)
            else "every source is held by the enemy or lies in an enemy zone."
        )
        raise Refused(Note(words, cites, {"unit": unit.id}, (*items, *_blocks(play, unit))))
    route = reached.route(unit.hex)[::-1]
    length = counted(len(route) - 1, "hex", "hexes")
    words = f"{{unit:name}} has a line of {length} to the supply source at {{hex:name}}."
    if not route[1:]:
        words = "{unit:name} stands on the supply source at {hex:name}."
    if not unit.is_hq:
        hqs = [hq for hq in play.headquarters(unit.side) if draws_on(unit, hq)]
        near = [hq.name or hq.id for hq in hqs if unit.hex in supply_radius(play, hq)]
        label = "Near enough for combat supply from" if near else "No HQ can give it combat supply"
        items.append(Item(label, listed(near, "or") if near else "", (Clause.COMBAT_SUPPLY,)))
    return Note(words, cites, {"unit": unit.id, "hex": route[-1], "route": route}, tuple(items))


def _blocks(play: Play, unit: Unit) -> Iterator[Item]:
    """The hexes that close a unit's pocket or, if none is open, its side's sources."""
    edge = set(play.charts.sources[unit.side])
    if open_sources(play, unit.side):
        pocket = play.terrain.supply.reach(play.flags[unit.side], [unit.hex])
        around = (near for where in pocket.hexes() for near in play.board.neighbours[where])
        edge = {where for where in around if where not in pocket}
    nearest = sorted(edge, key=lambda where: (play.board.distance(unit.hex, where), where))
    held = [where for where in nearest if play.contact(unit.side, where) & ENEMY]
    if held:
        yield Item("Enemy units in", _some(held), (Clause.SUPPLY_LINE,))
    if zones := [where for where in nearest if where not in held]:
        yield Item("Enemy zones, with no friend there, in", _some(zones), (Clause.ZOC,))


def _some(hexes: Sequence[Hex]) -> str:
    more = len(hexes) - _MOST_LISTED
    return listed([*sorted(hexes[:_MOST_LISTED]), *[f"{more} more"] * (more > 0)])


INQUIRIES: dict[str, Inquiry] = {
    "attack": partial(_may_attack, "attack"),
    "overrun": partial(_may_attack, "overrun"),
    "retreat": partial(_may_retreat, "retreat", 1),
    "retreat-two": partial(_may_retreat, "retreat-two", 2),
    "supply": _has_supply,
    "stack": _may_stack,
    "activation": _is_activated,
    "division-by-rail": _may_follow_by_rail,
}
