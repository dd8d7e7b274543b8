"""Who may attack which hexes, from next door or from a distance."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from hexside.core.ruling import Note
from hexside.games.classic.movement import objections_to_acting
from hexside.games.classic.position import Play
from hexside.games.classic.units import Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.zones import ENEMY

RULE = "attacks.who"


class Battle(Struct, frozen=True, omit_defaults=True):
    """An attack, as declared so far."""

    targets: tuple[Hex, ...]
    attackers: tuple[str, ...] = ()
    air: int = 0
    table: str = "combat"
    lowered: str = ""
    """The highest column that the attacker will have."""
    guns: tuple[str, ...] = ()
    air_defense: int = 0
    """These two are the defender's."""
    column: str = ""
    result: str = ""
    """Either of these two is set only by an override."""


def is_close(play: Play, unit: Unit, targets: Sequence[Hex]) -> bool:
    """Whether it attacks from next door, and not as artillery does."""
    front = play.charts.terrain.fronts[unit.hex]
    return unit.attack > 0 and all(target in front for target in targets)


def close_attackers(play: Play, battle: Battle) -> list[Unit]:
    return [unit for unit in play.present(battle.attackers) if is_close(play, unit, battle.targets)]


def barrage_of(unit: Unit) -> int:
    return unit.attack if unit.barrage is None else unit.in_proportion(unit.barrage)


def support_of(unit: Unit) -> int:
    return barrage_of(unit) if unit.support is None else unit.in_proportion(unit.support)


def is_open(play: Play, side: str, where: Hex) -> bool:
    """Whether it holds an enemy that has yet to be attacked in this phase."""
    defended = play.tracks.defended
    return any(unit.side != side and unit.id not in defended for unit in play.stack(where))


def objections_to_target(play: Play, side: str, where: Hex) -> Iterator[Note]:
    if not play.contact(side, where) & ENEMY:
        yield play.law.said("There is no enemy in {hex:name}.", RULE, hex=where)
    elif not is_open(play, side, where):
        words = "The units in {hex:name} have been attacked in this phase."
        yield play.law.said(words, RULE, hex=where)
    yield from _to_the_ground(play, [where])


def _to_the_ground(play: Play, targets: Sequence[Hex]) -> Iterator[Note]:
    for kind in (kind for where in targets for kind in play.charts.terrain.at(where)):
        if not kind.attack:
            words = "No attack can be made into {terrain}."
            yield play.law.said(words, f"terrain.{kind.key}.attack", terrain=kind.name.lower())


def objections_to_fighting(play: Play, side: str, unit: Unit) -> Iterator[Note]:
    """To its attacking anything now."""
    yield from objections_to_acting(play, side, unit, RULE)
    if unit.id in play.tracks.attacked:
        yield play.law.said("{unit:name} has attacked in this phase.", RULE, unit=unit.id)
    yield from play.forbidding(unit, "may_attack", "attack")


def objections_to_attacking(
    play: Play, side: str, unit: Unit, targets: Sequence[Hex]
) -> Iterator[Note]:
    yield from objections_to_fighting(play, side, unit)
    if is_close(play, unit, targets):
        return
    law, terrain = play.law, play.charts.terrain
    if unit.range > 1 and barrage_of(unit):
        if not play.settings.artillery.ranged:
            yield law.said("No unit attacks from a distance.", "artillery.ranged")
        yield from _to_the_ground(play, targets)
        yield from objections_to_firing(play, unit, targets)
        return
    if not unit.attack:
        yield law.said("{unit:name} cannot attack.", RULE, unit.path("attack"), unit=unit.id)
    for target in targets:
        if target not in play.board.neighbours[unit.hex]:
            paths = [*["attacks.several_hexes"] * (len(targets) > 1), RULE]
            yield law.said(
                "{unit:name} is not next to {hex:name}.", *paths, unit=unit.id, hex=target
            )
        elif barrier := terrain.barrier(unit.hex, target):
            words = "{unit:name} cannot attack {hex:name}, because of {terrain}."
            paths = [f"terrain.{barrier.key}.attack", barrier.path("")]
            yield law.said(words, *paths, unit=unit.id, hex=target, terrain=barrier.name.lower())


def objections_to_firing(play: Play, unit: Unit, targets: Sequence[Hex]) -> Iterator[Note]:
    """To its firing from a distance, in attack or in defence. One hex in range is enough."""
    law = play.law
    in_range = [where for where in targets if play.board.distance(unit.hex, where) <= unit.range]
    if not in_range:
        words = "{hex:name} is beyond the range of {unit:name}, which is {range}."
        paths = "artillery.ranged", f"units.{unit.id}.range"
        yield law.said(words, *paths, unit=unit.id, hex=targets[0], range=unit.range)
    if not any(play.charts.terrain.sees(unit.hex, where) for where in in_range):
        kinds = [kind.key for kind in play.charts.terrain.kinds.values() if kind.blocks_sight]
        words = "{unit:name} cannot see {hex:name}."
        sight = (f"terrain.{kind}.blocks_sight" for kind in kinds)
        yield law.breach(words, "artillery.ranged", *sight, unit=unit.id, hex=targets[0])
    if not play.settings.artillery.engaged and play.is_engaged(unit):
        words = "{unit:name} is next to an enemy, and cannot fire at a distance."
        yield law.breach(words, "artillery.engaged", unit=unit.id)
    yield from play.forbidding(unit, "artillery", "fire at a distance")


def within_reach(play: Play, side: str, targets: Sequence[Hex]) -> list[Unit]:
    """The units that are next to the first hex, and then the artillery."""
    near = [u for h in play.board.neighbours[targets[0]] for u in play.stack(h) if u.side == side]
    return near + [unit for unit in play.on_map(side) if unit.range > 1 and unit not in near]


def able_to_join(play: Play, side: str, battle: Battle) -> list[Unit]:
    return [
        unit
        for unit in within_reach(play, side, battle.targets)
        if unit.id not in battle.attackers
        and play.allows(objections_to_attacking(play, side, unit, battle.targets))
    ]


def air_in_hand(play: Play, side: str) -> int:
    """The most that it can spend on one combat."""
    if not play.allows(objections_to_air(play, side, ())):
        return 0
    return min(play.tracks.air.get(side, 0), play.settings.air.most or 99)


def objections_to_air(play: Play, side: str, units: Sequence[Unit]) -> Iterator[Note]:
    """To air points helping these units."""
    own = {each.path: each for unit in units for each in play.own_burdens(unit)}.values()
    for path, name, effects in (*play.side_burdens(side), *own):
        if not effects.air:
            yield play.law.breach("No air points can be spent: {cause}.", f"{path}.air", cause=name)


def strikes_alone(play: Play, side: str) -> bool:
    rule = play.settings.air
    if not rule.alone or rule.effect != "strength" or play.phase.types:
        return False
    return play.allows(objections_to_striking(play, side)) and air_in_hand(play, side) > 0


def objections_to_striking(play: Play, side: str) -> Iterator[Note]:
    """To an attack by air points alone, from the night or the weather."""
    for path, name, effects in play.side_burdens(side):
        if not effects.may_attack:
            words = "No attack can be made: {cause}."
            yield play.law.breach(words, f"{path}.may_attack", cause=name)


def can_begin(play: Play, side: str, target: Hex) -> bool:
    able = able_to_join(play, side, Battle((target,)))
    alone = play.settings.artillery.alone or play.law.only_warns("artillery.alone")
    if any(alone or is_close(play, unit, [target]) for unit in able):
        return True
    return strikes_alone(play, side) and not any(_to_the_ground(play, [target]))


def open_targets(play: Play, side: str) -> list[Hex]:
    hexes = (where for where in sorted(play.stacks) if is_open(play, side, where))
    return [where for where in hexes if can_begin(play, side, where)]


def objections_to_widening(play: Play, side: str, battle: Battle, where: Hex) -> Iterator[Note]:
    """To adding a hex to an attack."""
    law, rule, targets = play.law, "attacks.several_hexes", (*battle.targets, where)
    if not play.settings.attacks.several_hexes:
        yield law.said("An attack is made on one hex. Resolve this one or call it off.", rule)
    if where in battle.targets:
        yield law.said("{hex:name} is already under this attack.", rule, hex=where)
    yield from objections_to_target(play, side, where)
    for unit in play.present(battle.attackers):
        for objection in objections_to_attacking(play, side, unit, targets):
            if not law.waives(objection):
                yield objection
    if not any(is_close(play, u, targets) for u in able_to_join(play, side, Battle(targets))):
        yield law.said("No unit of yours can attack all of {hexes:name}.", rule, hexes=targets)
