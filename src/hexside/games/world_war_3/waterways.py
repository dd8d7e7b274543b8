"""Which waters are open to a side: the canal, the passages with locks, and the Baltic."""

from collections.abc import Iterator, Sequence

from hexside.core.ruling import Note, limit, objection
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.terrain import CANAL, CLOSED
from hexside.games.world_war_3.units import NEUTRAL, USSR, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import Passage, Reach


def objections_to_canal(play: Play, side: str) -> Iterator[Note]:
    for where in CANAL:
        if play.holder(where) != side:
            words = "The canal is closed to a side that does not hold {hex:name}."
            yield objection(words, Clause.CANAL, hex=where)
        garrisoned = any(unit.side == side and unit.ashore for unit in play.stack(where))
        if side != play.bloc(USSR) and not garrisoned:
            words = "The canal is closed to you until a land unit of yours holds {hex:name}."
            yield objection(words, Clause.CANAL, hex=where)


def is_penned(play: Play, ship: Unit) -> bool:
    """Whether 21.11 keeps a ship in the Baltic."""
    places = play.numbers.places
    if not ship.baltic or ship.hex not in places.baltic or play.applies(Clause.BALTIC_FREE):
        return False
    return play.holder(places.danish_strait) != ship.side


def shut_waters(play: Play, side: str, ships: Sequence[Unit] = ()) -> dict[Hex, Note]:
    shut: dict[Hex, Note] = {
        where: limit("The enemy holds {hex:name}, and has closed it.", Clause.PASSAGES, hex=where)
        for where in play.world.locks
        if play.holder(where) not in (side, NEUTRAL, "")
    }
    for ship in ships:
        if is_penned(play, ship):
            baltic = play.numbers.places.baltic.intersection(play.board.index)
            words = "{unit:name} may not leave the Baltic until its bloc holds the Danish strait."
            exits = {near for where in baltic for near in play.board.neighbours[where]} - baltic
            shut |= dict.fromkeys(exits, limit(words, Clause.BALTIC, unit=ship.id))
    return shut


def sea_range(play: Play, side: str, start: Hex, budget: int, ships: Sequence[Unit] = ()) -> Reach:
    passage, flags = open_waters(play, side, ships)
    return passage.reach(flags, [start], budget)


def open_waters(play: Play, side: str, ships: Sequence[Unit]) -> tuple[Passage, bytearray]:
    penned = [ship for ship in ships if ship.baltic and is_penned(play, ship)]
    basis = (play.state.tracks, play.armies.get(side), bool(penned))
    return play.recall(("waters", side), basis, _open_waters, play, side, penned)


def _open_waters(play: Play, side: str, ships: Sequence[Unit]) -> tuple[Passage, bytearray]:
    world, flags = play.world, bytearray(len(play.board))
    for where in shut_waters(play, side, ships):
        flags[play.board.index[where]] = CLOSED
    by_canal = world.has_canal and play.allows(objections_to_canal(play, side))
    return world.sea_and_canal if by_canal else world.sea, flags
