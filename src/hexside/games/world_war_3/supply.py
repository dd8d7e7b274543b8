"""Supply on land."""

from collections.abc import Iterable

from hexside.core.step import Automatic
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.fences import land_flags
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.terrain import CLOSED, HELD, ZONE
from hexside.games.world_war_3.units import ARMIES, LAND, NEUTRAL, WARSHIPS, Type, Unit
from hexside.hexes.labels import Hex
from hexside.hexes.search import UNLIMITED
from hexside.mechanics.movement import Reach

# A line runs only through held hexes that are free of the enemy and his zones.
_LINE = bytes(0 if flags == HELD else CLOSED for flags in range(256))


def is_blockaded(play: Play, side: str, port: Hex) -> bool:
    navies = {unit.side for unit in play.stack(port) if unit.type in WARSHIPS}
    return side not in navies and bool(navies - {NEUTRAL})


def open_ports(play: Play, side: str) -> list[Hex]:
    ports, stacks = play.ports(side), play.stacks
    visited = [h for h in ports if h in stacks for ship in stacks[h] if ship.side != side]
    blockaded = [port for port in visited if is_blockaded(play, side, port)]
    return [port for port in ports if port not in blockaded] if blockaded else ports


def lines_from(play: Play, side: str, sources: Iterable[Hex], limit: int = UNLIMITED) -> Reach:
    index, flags = play.board.index, land_flags(play, side)
    for unit in play.roster(side, ships=False):
        if unit.hex and unit.type in LAND and not unit.aboard:
            flags[index[unit.hex]] &= ~ZONE
    flags = flags.translate(_LINE)
    return play.world.overland.reach(flags, [h for h in sources if not flags[index[h]]], limit)


def has_line_to_industry(play: Play, side: str, hexes: Iterable[Hex]) -> list[Hex]:
    """Those of some hexes with a line of communication, overland or from port to port."""
    industry, ports = play.industry(side), open_ports(play, side)
    lines = lines_from(play, side, industry)
    if any(port in lines for port in ports):
        lines = lines_from(play, side, industry + ports)
    return [where for where in hexes if where in lines]


def home_supply(play: Play, unit: Unit) -> str:
    """The rule under which a self-defence unit needs no line where it stands, if any."""
    if unit.type is not Type.SELF_DEFENCE:
        return ""
    if unit.hex in play.world.home(unit.country):
        return Clause.SUPPLY
    near = unit.hex in play.world.marches(unit.country) and play.applies(Clause.STRAYING)
    return Clause.STRAYING if near else ""


def cut_off(play: Play, side: str) -> list[Unit]:
    """The side's armies that have no line of supply."""
    units = play.troops(side)
    lines = lines_from(play, side, play.industry(side) + open_ports(play, side))
    short = [unit for unit in units if unit.type in ARMIES and unit.hex not in lines]
    if short and (dumps := [unit.hex for unit in units if unit.type is Type.SUPPLY]):
        served = lines_from(play, side, dumps, play.numbers.land.supply_radius)
        return [unit for unit in short if unit.hex not in served]
    return short


class TraceSupply(Automatic[Play], frozen=True, tag="trace-supply"):
    def run(self, play: Play) -> None:
        for side in play.setting.sides:
            short = {unit.id for unit in cut_off(play, side)}
            for unit in play.troops(side):
                if unit.id in short or not unit.supplied:
                    self._judge(play, unit, unit.id in short)

    def _judge(self, play: Play, unit: Unit, short: bool) -> None:
        leave = home_supply(play, unit) if short else ""
        supplied = not short or bool(leave)
        if leave == Clause.STRAYING:
            words = "{unit:name} is next to its country, and so in supply."
            play.note(words, Clause.STRAYING, unit=unit.id)
        if supplied != unit.supplied:
            play.change(unit, supplied=supplied)
            words = "{unit:name} at {hex:name} is " + (
                "in supply again." if supplied else "out of supply."
            )
            play.note(words, Clause.SUPPLY, unit=unit.id, hex=unit.hex)
