"""The position, with the few facts that every chapter of the rules asks about."""

from collections.abc import Iterable
from itertools import count

from msgspec.structs import replace

from hexside.core.position import Setting
from hexside.core.ruling import counted
from hexside.core.state import State
from hexside.games.world_war_3.charts import Charts
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.indexes import IndexedPosition
from hexside.games.world_war_3.numbers import Rating
from hexside.games.world_war_3.tracks import Tracks
from hexside.games.world_war_3.units import (
    IN_POINTS,
    LEADERS,
    NEUTRAL,
    NUCLEAR,
    SHIPS,
    USSR,
    WARSHIPS,
    Type,
    Unit,
)
from hexside.hexes.labels import Hex
from hexside.mechanics.shares import percent

HOLDERS = ("", NEUTRAL, *LEADERS)


class Play(IndexedPosition):
    def __init__(self, setting: Setting, charts: Charts, state: State[Unit, Tracks]) -> None:
        self.charts = charts
        self.numbers = charts.numbers
        self.world = charts.world
        super().__init__(setting, state)

    # Countries and ground

    def bloc(self, country: str) -> str:
        return self.state.tracks.blocs.get(country, NEUTRAL)

    def owner(self, where: Hex) -> str:
        """The bloc of a hex's country. The sea, and land of no country, have none."""
        country = self.world.country.get(where)
        return self.state.tracks.blocs.get(country, NEUTRAL) if country else ""

    def holder(self, where: Hex) -> str:
        tracks = self.state.tracks
        if where in tracks.control:
            return tracks.control[where]
        country = self.world.country.get(where)
        return tracks.blocs.get(country, NEUTRAL) if country else ""

    def ground(self) -> object:
        """All that says who holds what, as a basis for `recall`."""
        tracks = self.state.tracks
        return tracks.blocs, tracks.control, tracks.ruined

    def holders(self) -> bytes:
        """The holder of every hex by its number, as a place in HOLDERS."""
        return self.recall("holders", self.ground(), self._find_holders)

    def _find_holders(self) -> bytes:
        holders, index = bytearray(len(self.board)), self.board.index
        for country, numbers in self.world.numbered.items():
            bloc = HOLDERS.index(self.bloc(country))
            for number in numbers:
                holders[number] = bloc
        for where, side in self.tracks.control.items():
            holders[index[where]] = HOLDERS.index(side)
        return bytes(holders)

    def held(self, side: str, hexes: Iterable[Hex]) -> list[Hex]:
        """Those of these hexes that a side holds."""
        holders, index, code = self.holders(), self.board.index, HOLDERS.index(side)
        return [where for where in hexes if holders[index[where]] == code]

    def country_name(self, country: str) -> str:
        return self.charts.countries[country].name

    def is_port_of(self, side: str, where: Hex) -> bool:
        return where in self.world.ports and self.holder(where) == side

    def ports(self, side: str) -> list[Hex]:
        return self.recall(("ports", side), self.ground(), self.held, side, self.world.quays).copy()

    def industry(self, side: str) -> list[Hex]:
        held = self.recall(("industry", side), self.ground(), self.held, side, self.charts.industry)
        ruined = self.state.tracks.ruined
        return [where for where in held if where not in ruined] if ruined else held.copy()

    def order_of_play(self) -> list[str]:
        return self.recall("order", None, self._find_order).copy()

    def _find_order(self) -> list[str]:
        sides = self.setting.sides
        return [s for s in dict.fromkeys((*self.charts.conditions.order, *sides)) if s in sides]

    def has_surprise(self, unit: Unit) -> bool:
        return unit.country == USSR and self.state.turn <= self.charts.conditions.surprise

    def take_ground(self, side: str, where: Hex) -> None:
        if self.holder(where) == side or side == NEUTRAL or where not in self.world.ground:
            return
        control = self.tracks.control | {where: side}
        if self.owner(where) == side:
            del control[where]
        holders = bytearray(self.holders())
        holders[self.board.index[where]] = HOLDERS.index(side)
        self.track(control=control)
        self.remember("holders", self.ground(), bytes(holders))
        if where in self.board.places or where in self.charts.industry:
            words = "{place:name} is now in {holder:name} hands."
            self.note(words, Clause.GROUND, place=where, holder=side)
        for unit in self.stack(where):
            trapped = unit.type in SHIPS and where not in self.world.waters
            if unit.side != side and (unit.type in NUCLEAR or trapped):
                self.eliminate(unit, "{unit:name} is lost with its hex.", Clause.GROUND)

    # Counters

    def rating(self, unit: Unit) -> Rating:
        return self.charts.ratings[unit.type]

    def strength(self, unit: Unit, printed: int) -> int:
        """What one of its printed strengths comes to now."""
        return (
            percent(printed, self.numbers.naval.depleted)
            if unit.depleted
            else printed * unit.points
        )

    def hostile_land(self, side: str, where: Hex) -> list[Unit]:
        stack = self.stacks.get(where)
        return [u for u in stack if u.side != side and u.ashore] if stack else []

    def hostile_ships(self, side: str, where: Hex) -> list[Unit]:
        stack = self.stacks.get(where, ())
        return [u for u in stack if u.type in SHIPS and u.side != side and u.side != NEUTRAL]

    def place(self, unit: Unit, where: Hex) -> Unit:
        unit = super().place(unit, where)
        if unit.ashore and not self.hostile_land(unit.side, where):
            self.take_ground(unit.side, where)
        return unit

    def fresh_id(self, country: str, kind: Type) -> str:
        for number in count(1):
            spare = self.units.get(key := f"{country}-{kind}-{number}")
            if spare is None or (kind in IN_POINTS and not spare.points and spare.type is kind):
                return key
        raise AssertionError

    def split(self, unit: Unit, points: int) -> Unit:
        """A counter with so many of this one's points: itself, if that is all of them."""
        if points >= unit.points:
            return unit
        self.change(unit, points=unit.points - points)
        return self.put(replace(unit, id=self.fresh_id(unit.country, unit.type), points=points))

    def remove(self, unit: Unit) -> None:
        lost = Unit(
            id=unit.id,
            side=unit.side,
            name=unit.name,
            type=unit.type,
            country=unit.country,
            points=0,
            number=unit.number,
            attack=unit.attack,
            defense=unit.defense,
            new=unit.new,
            sunk=unit.type in WARSHIPS,
        )
        self.put(lost)

    def eliminate(self, unit: Unit, words: str, *cites: str) -> None:
        self.remove(unit)
        self.note(words, *cites, unit=unit.id)

    def lose_points(self, unit: Unit, points: int, *cites: str) -> None:
        if points >= unit.points:
            fate = "sunk" if unit.type in SHIPS else "eliminated"
            self.eliminate(unit, f"{{unit:name}} is {fate}.", *cites)
        else:
            self.change(unit, points=unit.points - points)
            words = f"{{unit:name}} loses {counted(points, 'point')}, and has {{left}} left."
            self.note(words, *cites, unit=unit.id, left=unit.points - points)

    def make_change(self) -> None:
        """Merge like points in each hex. Of those merged, the largest counter stays."""
        for stack in [stack for stack in self.stacks.values() if len(stack) > 1]:
            counters = [unit for unit in stack if unit.type in IN_POINTS]
            if len(counters) < 2 or len({(u.type, u.country) for u in counters}) == len(counters):
                continue
            kept: dict[Unit, Unit] = {}
            for unit in sorted(counters, key=lambda u: -u.points):
                like = replace(unit, id="", name="", points=0, new=False)
                if like in kept:
                    kept[like] = self.change(kept[like], points=kept[like].points + unit.points)
                    self.remove(unit)
                else:
                    kept[like] = unit
