"""What a case can `ask` where no action would do. Each applies the tests that play does."""

from functools import partial

from msgspec.structs import replace

from hexside.core.ruleset import Inquiry, need_hex
from hexside.core.ruling import Item, Note, Refused, counted, listed
from hexside.games.classic.attackers import Battle, objections_to_attacking, objections_to_target
from hexside.games.classic.combat import Declaration, objections_to_resolving
from hexside.games.classic.odds import assess
from hexside.games.classic.overlays import zone_of
from hexside.games.classic.position import Play
from hexside.games.classic.retreat import objections_to_retreating, ways_back
from hexside.games.classic.stacking import limit_in, objections_to_stacking, stacking_paths
from hexside.games.classic.supply import LINE, Lines, needs_supply
from hexside.games.classic.support import objections_to_supporting
from hexside.games.classic.units import Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.zones import ENEMY


def _may_attack(play: Play, unit: Unit, where: Hex) -> Note:
    need_hex("attack", where)
    play.require(objections_to_target(play, unit.side, where))
    play.require(objections_to_attacking(play, unit.side, unit, [where]))
    words = "{unit:name} may attack {hex:name}."
    return play.law.said(words, "attacks.who", unit=unit.id, hex=where)


def guns_in_defence(play: Play, side: str, battle: Battle) -> tuple[str, ...]:
    """All the artillery with which a side could answer an attack."""
    guns = (unit for unit in play.on_map(side) if unit.range > 1)
    return tuple(g.id for g in guns if play.allows(objections_to_supporting(play, side, g, battle)))


def _odds(play: Play, unit: Unit, where: Hex, *, answered: bool = False) -> Note:
    """Whether the attack that is being declared may be made, and on what column."""
    step = play.state.stack[-1]
    if not isinstance(step, Declaration) or unit.id not in step.battle.attackers:
        raise play.refusal("{unit:name} is in no declared attack.", "attacks.who", unit=unit.id)
    battle = step.battle
    play.require(objections_to_resolving(play, unit.side, battle))
    if answered:
        battle = replace(battle, guns=guns_in_defence(play, play.enemy_of(unit.side), battle))
    return assess(play, unit.side, battle).note


def _may_retreat(play: Play, unit: Unit, where: Hex) -> Note:
    """The retreat is taken to be as long as the hex is far."""
    need_hex("retreat", where)
    law, length = play.law, play.board.distance(unit.hex, where)
    if not length:
        raise play.refusal("A retreat must leave {hex:name}.", "retreat.path", hex=where)
    way = ways_back(play, unit, length).get(where)
    if way is None:
        raise Refused(next(objections_to_retreating(play, unit, length, where)))
    items = []
    if way.route[2:]:
        items.append(Item("By way of", listed(way.route[1:-1]), law.cite("retreat.path")))
    if way.steps:
        cost = counted(way.steps, "step")
        items.append(Item("Enemy zones on the way cost it", cost, law.cite("retreat.zones")))
    if way.displaces:
        friend = play.units[way.displaces]
        items.append(Item("It displaces", friend.name or friend.id, law.cite("retreat.displace")))
    words = f"{{unit:name}} may end a retreat of {counted(length, 'hex', 'hexes')} in {{hex:name}}."
    facts = {"unit": unit.id, "hex": where, "route": way.route}
    return Note(words, law.cite("retreat.path"), facts, tuple(items))


def _may_stack(play: Play, unit: Unit, where: Hex) -> Note:
    need_hex("stack", where)
    if play.contact(unit.side, where) & ENEMY:
        raise play.refusal("Enemy units are in {hex:name}.", "movement.allowance", hex=where)
    play.require(objections_to_stacking(play, [unit], where))
    paths = limit_in(play, unit.side, where)[1], *stacking_paths(play, unit, where)
    words = "There is room for {unit:name} in {hex:name}."
    return play.law.said(words, *paths, unit=unit.id, hex=where)


def _is_supplied(play: Play, unit: Unit, where: Hex) -> Note:
    where, lines = where or unit.hex, Lines(play, unit.side)
    facts = {"unit": unit.id, "hex": where}
    if not needs_supply(play, unit.side):
        return play.law.said("{unit:name} needs no line of supply.", *LINE, **facts, route=[])
    if not lines.reach(where):
        raise play.refusal("{unit:name} has no line of supply at {hex:name}.", *LINE, **facts)
    words = "{unit:name} is in supply at {hex:name}."
    return play.law.said(words, *LINE, **facts, route=lines.line(where))


def _has_zone(play: Play, unit: Unit, where: Hex) -> Note:
    paths = ["zones.kind", "zones.without", f"units.{unit.id}.zone"]
    paths += [f"{burden.path}.zone" for burden in play.own_burdens(unit)]
    if where in play.board.neighbours[unit.hex] and (
        kind := play.charts.terrain.shelter(unit.hex, where)
    ):
        paths.append(f"terrain.{kind.key}.zones")
    hexes, into = zone_of(play, unit), " in {hex:name}." if where else "."
    facts = {"unit": unit.id, "hex": where}
    if not hexes or (where and where not in hexes):
        raise play.refusal("{unit:name} has no zone of control" + into, *paths, **facts)
    return play.law.said("{unit:name} has a zone of control" + into, *paths, **facts)


INQUIRIES: dict[str, Inquiry] = {
    "attack": _may_attack,
    "odds": _odds,
    "defended-odds": partial(_odds, answered=True),
    "retreat": _may_retreat,
    "stack": _may_stack,
    "supply": _is_supplied,
    "zone": _has_zone,
}
