"""Where a land unit may go: neutral and enemy hexes, zones, stacking, and its own limits."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from hexside.core.ruling import Note, objection
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.position import HOLDERS, Play
from hexside.games.world_war_3.terrain import CLOSED, HELD, ZONE
from hexside.games.world_war_3.units import (
    ARMIES,
    CHINA,
    LAND,
    MOBILE,
    NEUTRAL,
    USSR,
    Type,
    Unit,
    total,
)
from hexside.hexes.board import Board
from hexside.hexes.labels import Hex

INDOCHINA = ("north-vietnam", "south-vietnam", "cambodia")

_GROUND = {
    side: bytes(
        HELD if holder == side else CLOSED if holder == NEUTRAL else 0 for holder in HOLDERS
    ).ljust(256)
    for side in HOLDERS
}


class Fence(NamedTuple):
    hexes: frozenset[Hex]
    keeps_in: bool
    objection: Note

    def bars(self, where: Hex) -> bool:
        return (where in self.hexes) != self.keeps_in


def china_and_ussr_at_war(play: Play) -> bool:
    blocs = {play.bloc(CHINA), play.bloc(USSR)}
    return len(blocs) == 2 and NEUTRAL not in blocs


def national_fence(play: Play, unit: Unit) -> Fence | None:
    """The limit on where the mobile units of two small countries move and attack."""
    if unit.country not in ("north-korea", "north-vietnam") or unit.type is not Type.MOBILE:
        return None
    home = play.world.home
    if unit.country == "north-korea" and play.applies(Clause.KOREA):
        words = "{unit:name} is kept out of the USSR unless China is at war with it."
        note = objection(words, Clause.KOREA, unit=unit.id)
        return None if china_and_ussr_at_war(play) else Fence(home(USSR), False, note)
    if unit.country == "north-vietnam":
        wider = play.applies(Clause.VIETNAM)
        hexes = frozenset[Hex]().union(*map(home, INDOCHINA + ("south-asia",) * wider))
        words = "{unit:name} keeps to Indochina" + (" and South Asia." if wider else ".")
        cites = [Clause.INDOCHINA] + [Clause.VIETNAM] * wider
        return Fence(hexes, True, objection(words, *cites, unit=unit.id))
    return None


def home_fence(play: Play, unit: Unit) -> Fence | None:
    if unit.type is not Type.SELF_DEFENCE:
        return None
    return _home_fence(unit.id, play.world.home(unit.country), play.applies(Clause.STRAYING))


@lru_cache(maxsize=256)
def _home_fence(unit: str, home: frozenset[Hex], fatal: bool) -> Fence:
    words = "{unit:name} may not march out of its country" + (
        ": that would eliminate it." if fatal else "."
    )
    cites = [Clause.HOME_GUARD] + [Clause.STRAYING] * fatal
    return Fence(home, True, objection(words, *cites, unit=unit))


def objections_of(fences: Iterable[Fence | None], where: Hex) -> Iterator[Note]:
    return (fence.objection for fence in fences if fence and fence.bars(where))


def objections_to_trespass(play: Play, where: Hex) -> Iterator[Note]:
    if play.holder(where) == NEUTRAL:
        country = play.country_name(play.world.country[where])
        words = "{country} is neutral. Declare war on it first."
        yield objection(words, Clause.NEUTRALS, country=country)


def objections_to_entering(play: Play, side: str, where: Hex) -> Iterator[Note]:
    yield from objections_to_trespass(play, where)
    if play.hostile_land(side, where):
        yield objection("{hex:name} holds enemy land units.", Clause.MARCHING, hex=where)


def room(play: Play, side: str, where: Hex) -> int:
    """How many more mobile points a hex can take."""
    spare = play.numbers.land.stacking
    for unit in play.stacks.get(where, ()):
        if unit.type in MOBILE and unit.side == side:
            spare -= unit.points
    return spare


def objections_to_stacking(play: Play, group: Sequence[Unit], where: Hex) -> Iterator[Note]:
    points = total(group, MOBILE)
    if points and points > room(play, group[0].side, where):
        words = "{hex:name} can hold only {limit} mobile points."
        yield objection(words, Clause.STACKING, hex=where, limit=play.numbers.land.stacking)


def zone_of(play: Play, unit: Unit) -> Sequence[Hex]:
    if unit.type not in ARMIES or unit.aboard or unit.origin:
        return ()
    steps = play.world.steps[unit.hex]
    # A neutral is nobody's enemy, so it hinders nobody beyond its border.
    if unit.side != NEUTRAL and (unit.type in MOBILE or play.applies(Clause.BORDER_ZONES)):
        return steps
    home = play.world.home(unit.country)
    return [where for where in steps if where in home]


def zone_cites(play: Play, side: str, where: Hex) -> list[str]:
    """The rules under which an enemy zone covers a hex; none if none does."""
    cites: list[str] = []
    stacks = play.stacks
    for near in play.world.steps[where]:
        for unit in stacks.get(near, ()):
            if unit.side != side and where in zone_of(play, unit):
                if unit.type is Type.MOBILE or where in play.world.home(unit.country):
                    return [Clause.LAND_ZONES]
                cites = [Clause.LAND_ZONES, Clause.BORDER_ZONES]
    return cites


def ground_flags(play: Play, side: str) -> bytes:
    """Which hexes the side holds, and which are neutral and so closed."""
    return play.holders().translate(_GROUND[side])


def _army_flags(play: Play, owner: str) -> int:
    """The hexes that one side's land units close to the others, and their zones."""
    index, flags, zones = play.board.index, bytearray(len(play.board)), set[Hex]()
    for unit in play.troops(owner):
        if unit.type in LAND and not unit.aboard:
            flags[index[unit.hex]] = CLOSED
            zones.update(zone_of(play, unit))
    for where in zones:
        flags[index[where]] |= ZONE
    return int.from_bytes(flags)


def _find_enemy_flags(play: Play, side: str) -> tuple[int, bytes]:
    # Each part has a byte for every hex, packed as one number so that `|` joins them at once.
    packed = 0
    for other, token in play.armies.items():
        if other != side:
            packed |= play.recall(("armies", other), token, _army_flags, play, other)
    return packed, packed.to_bytes(len(play.board))


def _enemy_flags(play: Play, side: str) -> tuple[int, bytes]:
    return play.recall(("enemies", side), play.armies | {side: None}, _find_enemy_flags, play, side)


def in_enemy_zone(play: Play, side: str, where: Hex) -> bool:
    return bool(_enemy_flags(play, side)[1][play.board.index[where]] & ZONE)


def _joined_flags(play: Play, side: str) -> tuple[int, bytes]:
    packed = int.from_bytes(ground_flags(play, side)) | _enemy_flags(play, side)[0]
    return packed, packed.to_bytes(len(play.board))


@lru_cache(maxsize=256)
def _walls(board: Board, hexes: frozenset[Hex], keeps_in: bool) -> int:
    return int.from_bytes(bytes(CLOSED * ((where in hexes) != keeps_in) for where in board.hexes))


def land_flags(play: Play, side: str, fences: Iterable[Fence] = ()) -> bytearray:
    basis = side, play.state.tracks, play.armies | {side: None}
    packed, flags = play.recall("land", basis, _joined_flags, play, side)
    for fence in fences:
        if not play.allows([fence.objection]):
            # A unit that is outside already may only step back in.
            packed |= _walls(play.board, fence.hexes, fence.keeps_in)
            flags = packed.to_bytes(len(flags))
    return bytearray(flags)


def check_straying(play: Play, unit: Unit, route: Iterable[Hex], allowed: frozenset[Hex]) -> None:
    """Eliminate a self-defence unit that has gone where it had no leave to."""
    strayed = unit.type is Type.SELF_DEFENCE and not allowed.issuperset(route)
    if strayed and play.applies(Clause.STRAYING):
        words = "{unit:name} has left its country, and is eliminated."
        play.eliminate(unit, words, Clause.STRAYING)
