"""Orders to a group, and the actions that carry them out."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from hexside.core.action import Action
from hexside.core.advice import Deed
from hexside.games.world_war_3.groups import Grouping
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.units import Unit
from hexside.hexes.labels import Hex


class Order(NamedTuple):
    group: list[Unit]
    """Each counter with only the points that go. Ships come before their troops."""
    hex: Hex
    verb: str = "move"


def first_points(units: Iterable[Unit], points: int) -> list[Unit]:
    """So many points, from the first of these counters on."""
    taken = []
    for unit in units:
        if points > 0:
            taken.append(replace(unit, points=min(points, unit.points)))
            points -= unit.points
    return taken


def take(unit: Unit, points: int) -> Action:
    return Action("take", unit.id, words=(str(points),))


def deed_for(play: Play, step: Grouping, order: Order) -> Deed:
    """Empty if the rules would refuse the order as things now stand."""
    deed: list[Action] = []
    group: list[Unit] = []
    for wanted in order.group:
        unit = play.units.get(wanted.id)
        if not unit or (unit.hex, unit.side) != (wanted.hex, step.side):
            return ()
        if not play.allows(step.objections_to_unit(play, unit, group)):
            return ()
        points = min(wanted.points, unit.points)
        deed.append(Action("select", unit.id))
        if points != step.share(play, unit, group):
            deed.append(take(unit, points))
        group.append(replace(unit, points=points))
    last = Action(order.verb, hex=order.hex)
    return [*deed, last] if last in step.orders(play, group) else ()


def next_deed(play: Play, step: Grouping, orders: list[Order]) -> Deed:
    """Take the first order that can be obeyed. One that finds its hex full waits for the rest."""
    for order in orders:
        if deed := deed_for(play, step, order):
            orders.remove(order)
            return deed
    orders.clear()
    return ()
