"""A course of action: one unit's order, with what it does and the actions that write it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from hexside.core.action import Action
from hexside.core.orders import secret_of
from hexside.games.desert_war.combat import lay_pattern
from hexside.games.desert_war.legality import DIRECT, INDIRECT, is_indirect
from hexside.games.desert_war.position import Play
from hexside.games.desert_war.routes import Path, Route
from hexside.games.desert_war.units import Unit
from hexside.hexes.labels import Hex


@dataclass(frozen=True, eq=False, slots=True)
class Course:
    """With only a unit, it is to do nothing."""

    unit: Unit
    actions: tuple[Action, ...] = ()
    """Those that follow the unit's selection."""
    path: Path = ()
    overrun: Hex = ""
    target: str = ""
    watch: int = 0
    """The range of its opportunity fire."""
    area: tuple[Hex, ...] = ()
    strength: int = 0
    """Of its H fire on that area."""
    later: bool = False
    """Whether the H fire falls next turn."""
    becomes: Unit | None = None
    """The unit after a change of weapon."""
    unloads: str = ""
    """The passenger that dismounts at the end."""

    @property
    def end(self) -> Hex:
        return self.path[-1] if self.path else self.unit.hex

    @property
    def is_attack(self) -> bool:
        return bool(self.target or self.watch or self.overrun or self.area)

    def deed(self) -> list[Action]:
        deed = [Action("select", self.unit.id), *self.actions] if self.actions else []
        if self.unloads:
            deed += [Action("select", self.unloads), Action("dismount")]
        return deed

    def entries(self, path: Path, hard: bool) -> int:
        """How often its H fire attacks a unit that follows a path this turn."""
        if self.later or (hard and len(self.area) > 1):
            return 0
        return sum(where in self.area for where in path)


def move(unit: Unit, path: Sequence[Hex]) -> Course:
    return Course(unit, (Action("move", hex=path[-1]),), tuple(path))


def overrun(unit: Unit, way_in: Path, way_out: Hex) -> Course:
    actions = Action("overrun", hex=way_in[-1]), Action("exit", hex=way_out)
    return Course(unit, actions, (*way_in, way_out), overrun=way_in[-1])


def fire(unit: Unit, target: str) -> Course:
    return Course(unit, (Action("fire", target),), target=target)


def watch(unit: Unit, within: str) -> Course:
    return Course(unit, (Action("opportunity", words=(within,)),), watch=int(within))


def shell(play: Play, unit: Unit, way: str, pattern: str, where: Hex) -> Course:
    area, strength = lay_pattern(play, unit, pattern, where)
    actions = Action(way, words=(pattern,)), Action("shell", hex=where)
    return Course(unit, actions, area=area, strength=strength, later=way == INDIRECT)


def change_weapon(play: Play, unit: Unit) -> Course:
    new = play.charts.types[unit.other]
    printed = ("weapon", "attack", "range", "defense", "indirect")
    changed = structs.replace(unit, **{field: getattr(new, field) for field in printed})
    return Course(unit, (Action("change-weapon"),), becomes=changed)


def unloading(course: Course, passenger: Unit) -> Course:
    return replace(course, unloads=passenger.id)


def barrages_due(play: Play, side: str) -> list[Course]:
    """The side's own H fire that is to fall this turn, whenever it was written."""
    due = [order.action for order in secret_of(play, side).orders if order.due == play.turn]
    return [
        shell(play, play.units[order.unit], DIRECT, order.words[0], order.hex)
        for order in due
        if order.verb == "shell" and not (is_indirect(order) and play.units[order.unit].eliminated)
    ]


def read_orders(play: Play, actions: Sequence[Action]) -> Iterator[Course]:
    """The moves and attacks among the orders that some actions would write."""
    for at, selection in enumerate(actions[:-1]):
        if selection.verb != "select":
            continue
        unit, first = play.units[selection.unit], actions[at + 1]
        if first.verb == "move":
            yield move(unit, Route(play, unit).to(first.hex))
        elif first.verb == "fire":
            yield fire(unit, first.unit)
        elif first.verb == "opportunity":
            yield watch(unit, first.words[0])
        elif first.verb in (DIRECT, INDIRECT):
            yield shell(play, unit, first.verb, first.words[0], actions[at + 2].hex)
        elif first.verb == "overrun" and (way_in := Route(play, unit).way_into(first.hex)):
            yield overrun(unit, way_in, actions[at + 2].hex)
