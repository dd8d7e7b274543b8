"""Lines of supply, and what becomes of units that stay without one."""

from hexside.core.ruling import Note
from hexside.core.step import Automatic
from hexside.games.classic.losses import take_steps
from hexside.games.classic.position import Play
from hexside.hexes.labels import Hex
from hexside.hexes.search import UNLIMITED
from hexside.mechanics.supply import open_hexes
from hexside.mechanics.zones import ENEMY

LINE = ("supply.sources", "supply.units", "supply.length", "supply.roads", "supply.through_zones")


def needs_supply(play: Play, side: str) -> bool:
    rule = play.settings.supply
    if play.charts.sources.get(side):
        return True
    return bool(rule.units) and any(
        unit.side == side and unit.type in rule.units for unit in play.units.values()
    )


class Lines:
    """Everywhere that a side's supply reaches, found outward from its sources."""

    def __init__(self, play: Play, side: str) -> None:
        self._play, self._needed = play, needs_supply(play, side)
        rule, passages, flags = play.settings.supply, play.charts.passages, play.flags[side]
        fixed = play.charts.sources.get(side, ())
        carried = [unit.hex for unit in play.on_map(side) if unit.type in rule.units]
        self.sources = [h for h in (*fixed, *carried) if not play.contact(side, h) & ENEMY]
        self._limit = rule.length or UNLIMITED
        if self._needed:
            heads = sorted({*open_hexes(passages.supply, flags, fixed), *carried})
            self._roads = passages.supply_roads.reach(flags, heads) if rule.roads else None
            heads = self._roads.hexes() if self._roads else heads
            self._found = passages.supply.reach(flags, sorted(heads), self._limit)

    def reach(self, where: Hex) -> bool:
        return not self._needed or bool(self.line(where))

    def line(self, where: Hex) -> list[Hex]:
        """From a source to a hex. A zone or closed terrain in that hex itself is no bar."""
        if not self._needed:
            return []
        if where in self.sources:
            return [where]
        found, ground = self._found, self._play.charts.passages.supply.ground
        if where in found:
            return self._from_source(found.route(where))
        for near in self._play.board.neighbours[where]:
            in_reach = near in found and found.cost(near) < self._limit
            ways = ground(near, where), ground(where, near)
            if in_reach and not all(isinstance(way, Note) for way in ways):
                return [*self._from_source(found.route(near)), where]
        return []

    def hexes(self) -> list[Hex]:
        return self._found.hexes() if self._needed else []

    def _from_source(self, route: list[Hex]) -> list[Hex]:
        return [*self._roads.route(route[0]), *route[1:]] if self._roads else route


def trace_supply(play: Play) -> None:
    """For both sides. A unit that loses its zone of control by it does so only afterwards."""
    changed = []
    for side in play.setting.sides:
        units = play.on_map(side)
        if needs_supply(play, side) or not all(unit.supplied for unit in units):
            lines = Lines(play, side)
            changed += [unit for unit in units if lines.reach(unit.hex) != unit.supplied]
    for unit in changed:
        play.change(unit, supplied=not unit.supplied, isolated=0)
        state = "out of" if unit.supplied else "back in"
        play.log(
            f"{{unit:name}} is {state} supply.", *LINE, unit=unit.id, supplied=not unit.supplied
        )


class Attrition(Automatic[Play], frozen=True, tag="attrition"):
    side: str

    def run(self, play: Play) -> None:
        rule = play.settings.supply
        if not rule.attrition or self.side not in (rule.sides or (self.side,)):
            return
        for unit in play.on_map(self.side):
            if unit.supplied:
                continue
            unit = play.change(unit, isolated=unit.isolated + 1)
            if unit.isolated >= rule.attrition:
                steps = 1 if rule.attrition_takes == "step" else unit.steps
                paths = "supply.attrition", "supply.attrition_takes"
                take_steps(play, unit, steps, *paths, why=" for lack of supply")
