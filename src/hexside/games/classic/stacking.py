"""How much a hex holds."""

from collections.abc import Iterator, Sequence

from hexside.core.ruling import Note
from hexside.games.classic.position import Play
from hexside.games.classic.units import Unit
from hexside.hexes.labels import Hex

COUNTED = {
    "units": ("unit", "units"),
    "steps": ("step", "steps"),
    "strength": ("strength point", "strength points"),
    "stacking": ("stacking point", "stacking points"),
}


def limit_in(play: Play, side: str, where: Hex) -> tuple[int, str]:
    """The limit, or 0 if there is none, and the setting that gives it."""
    rule = play.settings.stacking
    limits = [
        (rule.by_terrain[kind] or 10**6, f"stacking.by_terrain.{kind}")
        for kind in play.board.terrain[where].intersection(rule.by_terrain)
    ]
    if limits:
        return min(limits)
    if side in rule.by_side:
        return rule.by_side[side], f"stacking.by_side.{side}"
    return rule.limit, "stacking.limit"


def has_room(play: Play, units: Sequence[Unit], where: Hex) -> bool:
    if len(units) == 1 and where not in play.stacks:
        return True
    return play.allows(objections_to_stacking(play, units, where))


def objections_to_stacking(
    play: Play, units: Sequence[Unit], where: Hex, leaving: str = ""
) -> Iterator[Note]:
    """To these units standing in a hex, beside those that are there and are not `leaving`."""
    rule, ids = play.settings.stacking, {leaving, *(unit.id for unit in units)}
    if all(unit.type in rule.free for unit in units):
        return
    stack = [*units, *(unit for unit in play.stack(where) if unit.id not in ids)]
    sizes = [unit.measure(rule.counts) for unit in stack if unit.type not in rule.free]
    limit, path = limit_in(play, units[0].side, where)
    if limit and len(sizes) > 1 and sum(sizes) > limit:
        words = f"{{hex:name}} can hold only {{limit}} {COUNTED[rule.counts][limit > 1]}."
        yield play.law.breach(words, path, "stacking.counts", hex=where, limit=limit)


def stacking_paths(play: Play, unit: Unit, where: Hex) -> tuple[str, ...]:
    """The settings that let a unit join others in a hex."""
    if not any(other.id != unit.id for other in play.stack(where)):
        return ()
    free = (
        ("stacking.free",)
        if any(each.type in play.settings.stacking.free for each in (unit, *play.stack(where)))
        else ()
    )
    return limit_in(play, unit.side, where)[1], "stacking.counts", *free
