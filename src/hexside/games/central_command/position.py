"""The position, with the few facts that every chapter of the rules asks about."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from hexside.core.position import Setting
from hexside.core.ruling import Note, objection
from hexside.core.state import State
from hexside.games.central_command.charts import Charts
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.indexes import IndexedPosition
from hexside.games.central_command.terrain import Trail, Works
from hexside.games.central_command.tracks import Tracks
from hexside.games.central_command.units import AIR, IRANIAN, Unit
from hexside.hexes.labels import Hex


class Play(IndexedPosition):
    def __init__(self, setting: Setting, charts: Charts, state: State[Unit, Tracks]) -> None:
        self.charts = charts
        self.numbers = charts.numbers
        self.terrain = charts.terrain
        super().__init__(setting, charts, state)

    def exerts_zone(self, stack: tuple[Unit, ...]) -> bool:
        return stack[0].side != IRANIAN

    def present(self, ids: Iterable[str]) -> list[Unit]:
        """Air units too, though they have no hex."""
        return [unit for unit in map(self.units.__getitem__, ids) if not unit.eliminated]

    def rider(self, carrier: Unit) -> Unit | None:
        partner = self.units.get(carrier.partner) if carrier.is_carrier else None
        return partner if partner is not None and partner.mounted else None

    def with_rider(self, unit: Unit) -> list[Unit]:
        rider = unit.partner and self.rider(unit)
        return [unit, rider] if rider else [unit]

    def enemy_air(self, side: str) -> frozenset[Hex]:
        return self.recall(("enemy air", side), self.sorties, self._enemy_air, side)

    def _enemy_air(self, side: str) -> frozenset[Hex]:
        return frozenset(u.over for u in self.all_of(AIR) if u.over and u.side != side)

    def works(self, side: str) -> Works:
        tracks = self.state.tracks
        basis = self.engineers, tracks.destroyed, tracks.tunnel_blocked
        return self.recall(("works", side), basis, self._works, side)

    def _works(self, side: str) -> Works:
        banks, tracks = self.terrain.banks, self.state.tracks
        posts = [where for where, owner in self.engineers.items() if owner == side]
        assisted = frozenset(bank for where in posts for bank in banks[where])
        return Works(frozenset(tracks.destroyed), assisted, tracks.tunnel_blocked)

    def march(self, unit: Unit) -> Trail:
        return self.terrain.passage("march", unit.mobility, self.works(unit.side))

    def held(self, side: str, hexes: Iterable[Hex]) -> list[Hex]:
        return [where for where in hexes if self.state.tracks.control.get(where) == side]

    def landing_grounds(self, side: str) -> list[Hex]:
        """Its airheads, and the airfields that it holds."""
        tracks = self.state.tracks
        airheads = sorted([where for where, owner in tracks.airheads.items() if owner == side])
        return airheads + self.held(side, (*self.charts.airfields, *tracks.strips))

    def bases(self, side: str) -> list[Hex]:
        return self.landing_grounds(side) + self.held(side, self.charts.ports)

    def landed_at_a_base(self, unit: Unit, start: Hex) -> bool:
        """Whether a unit that began its move in `start` has just arrived by port or airhead."""
        return unit.id in self.state.tracks.entered and start in self.bases(unit.side)

    def place(self, unit: Unit, where: Hex) -> Unit:
        """Set a unit down. A mounted P goes with its C, but by itself it dismounts."""
        if unit.partner and (rider := self.rider(unit)):
            self.change(rider, hex=where)
        unit = self.put(replace(self.units[unit.id], hex=where, mounted=False))
        if unit.is_ground and unit.side != IRANIAN:
            self.take(unit.side, where)
        return unit

    def take(self, side: str, where: Hex) -> None:
        tracks = self.state.tracks
        prize = where in self.charts.victory_hexes or where in tracks.strips
        if prize and tracks.control.get(where) != side:
            self.track(control=tracks.control | {where: side})
            self.note(
                "{place:name} is now in {holder:name} hands.",
                Clause.VICTORY,
                place=where,
                holder=side,
            )
        if tracks.airheads.get(where, side) != side:
            self.track(airheads={h: owner for h, owner in tracks.airheads.items() if h != where})
            self.note("The airhead at {place:name} is lost.", Clause.AIRHEADS, place=where)

    def spend(self, *units: Unit) -> None:
        """These units have made their move."""
        moved = self.state.tracks.moved
        self.track(moved=moved + tuple([unit.id for unit in units if unit.id not in moved]))

    def eliminate(self, unit: Unit) -> None:
        if rider := self.rider(unit):
            self.change(rider, mounted=False)
        self.change(unit, hex="", over="", mission="", mounted=False, eliminated=True, arrives=0)


def bulk(units: Sequence[Unit]) -> int:
    """How many units these are for stacking, where a P and its own C are one."""
    carriers = {unit.id for unit in units if unit.is_carrier}
    return sum(unit.partner not in carriers for unit in units)


def objections_to_stacking(play: Play, units: Sequence[Unit], where: Hex) -> Iterator[Note]:
    if len(play.stacks.get(where, ())) + len(units) <= play.numbers.stacking:
        return
    stack = [unit for unit in play.stack(where) if unit.side == units[0].side]
    staying = {unit.id for unit in stack}
    together = stack + [unit for unit in units if unit.id not in staying]
    if len(together) > play.numbers.stacking and bulk(together) > max(
        play.numbers.stacking, bulk(stack)
    ):
        also = [Clause.NO_STACKING_POINTS] if any(unit.stacking_points for unit in together) else []
        words = "{hex:name} can hold only {limit} units."
        yield objection(words, Clause.STACKING, *also, hex=where, limit=play.numbers.stacking)


def has_room(play: Play, units: Sequence[Unit], where: Hex) -> bool:
    too_few_to_matter = len(play.stacks.get(where, ())) + len(units) <= play.numbers.stacking
    return too_few_to_matter or play.allows(objections_to_stacking(play, units, where))
