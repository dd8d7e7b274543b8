"""Work that takes a unit's whole move: bridges, the tunnel, airfields and airheads."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from hexside.core.action import Action
from hexside.core.ruling import Note, limit, objection
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.position import Play
from hexside.games.central_command.terrain import FLAT, hexside
from hexside.games.central_command.units import Type, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.zones import ENEMY_ZONE


class Job(NamedTuple):
    objections: Callable[[Play, Unit, Hex], Iterator[Note]]
    carry_out: Callable[[Play, Unit, Hex], None]


def jobs_for(play: Play, unit: Unit) -> list[Action]:
    actions = [Action("airhead")] if _may_have_an_airhead(play, unit.side) else []
    if unit.type is Type.ENGINEER:
        bridges = [
            h for h in play.board.neighbours[unit.hex] if play.terrain.is_bridge(unit.hex, h)
        ]
        actions += [Action(word, hex=where) for where in bridges for word in ("demolish", "repair")]
        actions += map(Action, ("block-tunnel", "repair-tunnel", "build-airfield"))
    return [a for a in actions if play.allows(JOBS[a.verb].objections(play, unit, a.hex))]


def _to_engineering(unit: Unit) -> Iterator[Note]:
    if unit.type is not Type.ENGINEER:
        yield objection("{unit:name} is not an engineer.", Clause.ENGINEERS, unit=unit.id)


def _to_bridge_work(destroyed: bool) -> Callable[[Play, Unit, Hex], Iterator[Note]]:
    def objections(play: Play, unit: Unit, across: Hex) -> Iterator[Note]:
        yield from _to_engineering(unit)
        if not play.terrain.is_bridge(unit.hex, across):
            yield objection("No bridge leads from its hex to {hex}.", Clause.ENGINEERS, hex=across)
        if (hexside(unit.hex, across) in play.tracks.destroyed) != destroyed:
            yield objection(f"That bridge is {'whole' if destroyed else 'down'}.", Clause.ENGINEERS)

    return objections


def _work_on_bridge(play: Play, unit: Unit, across: Hex) -> None:
    bridge = hexside(unit.hex, across)
    destroyed = set(play.tracks.destroyed) ^ {bridge}
    play.track(destroyed=tuple(sorted(destroyed)))
    done = "destroys" if bridge in destroyed else "repairs"
    play.note(
        f"{{unit:name}} {done} the bridge to {{hex:name}}.",
        Clause.ENGINEERS,
        unit=unit.id,
        hex=across,
    )


def _to_tunnel_work(blocked: bool) -> Callable[[Play, Unit, Hex], Iterator[Note]]:
    def objections(play: Play, unit: Unit, _: Hex) -> Iterator[Note]:
        yield from _to_engineering(unit)
        near = [
            where for where in play.terrain.tunnels if play.board.distance(unit.hex, where) <= 1
        ]
        if not near:
            yield objection("It is neither in the tunnel nor next to it.", Clause.ENGINEERS)
        if play.tracks.tunnel_blocked != blocked:
            yield objection(f"The tunnel is {'open' if blocked else 'blocked'}.", Clause.ENGINEERS)
        if any(other.is_ground and other.side != unit.side for other in play.stack(near[0])):
            clause = Clause.TUNNEL_REPAIR if blocked else Clause.ENGINEERS
            yield objection("An enemy ground unit is in {hex:name}.", clause, hex=near[0])

    return objections


def _work_on_tunnel(play: Play, unit: Unit, _: Hex) -> None:
    play.track(tunnel_blocked=not play.tracks.tunnel_blocked)
    if play.tracks.tunnel_blocked:
        play.note("{unit:name} blocks the tunnel.", Clause.ENGINEERS, unit=unit.id)
    else:
        play.note(
            "{unit:name} repairs the tunnel.", Clause.ENGINEERS, Clause.TUNNEL_REPAIR, unit=unit.id
        )


def _to_building(play: Play, unit: Unit, _: Hex) -> Iterator[Note]:
    yield from _to_engineering(unit)
    if unit.hex == "2841":
        yield objection("2841 already has an airfield.", Clause.NOT_A_STRIP)
    if "strip" not in play.board.terrain[unit.hex] or unit.hex in play.tracks.strips:
        yield objection("{hex:name} cannot be made an airfield.", Clause.STRIPS, hex=unit.hex)


def _build(play: Play, unit: Unit, _: Hex) -> None:
    play.track(
        strips=(*play.tracks.strips, unit.hex), control=play.tracks.control | {unit.hex: unit.side}
    )
    words = "{unit:name} makes an airfield of {hex:name}"
    words += (
        ", although in an enemy zone." if play.contact(unit.side, unit.hex) & ENEMY_ZONE else "."
    )
    play.note(words, Clause.STRIPS, Clause.ANY_ENGINEER, unit=unit.id, hex=unit.hex)


def _may_have_an_airhead(play: Play, side: str) -> bool:
    return list(play.state.tracks.airheads.values()).count(side) < play.numbers.arrivals.airheads


def _to_airhead(play: Play, unit: Unit, _: Hex) -> Iterator[Note]:
    tracks = play.state.tracks
    if not unit.is_ground or play.terrain.ground[unit.hex] not in FLAT:
        yield (limit if unit.is_ground else objection)(
            "An airhead needs a ground unit on flat ground.", Clause.AIRHEADS
        )
    if play.contact(unit.side, unit.hex) & ENEMY_ZONE:
        yield limit("No airhead is set up in an enemy zone.", Clause.AIRHEADS)
    if not _may_have_an_airhead(play, unit.side):
        yield limit("You have all the airheads that you may.", Clause.AIRHEADS)
    if (
        unit.hex in tracks.airheads
        or unit.hex in tracks.strips
        or unit.hex in play.charts.airfields
    ):
        yield objection("Aircraft can already land there.", Clause.AIRHEADS)


def _set_up_airhead(play: Play, unit: Unit, _: Hex) -> None:
    play.track(airheads=play.tracks.airheads | {unit.hex: unit.side})
    play.note(
        "{unit:name} sets up an airhead at {hex:name}.", Clause.AIRHEADS, unit=unit.id, hex=unit.hex
    )


JOBS = {
    "demolish": Job(_to_bridge_work(destroyed=False), _work_on_bridge),
    "repair": Job(_to_bridge_work(destroyed=True), _work_on_bridge),
    "block-tunnel": Job(_to_tunnel_work(blocked=False), _work_on_tunnel),
    "repair-tunnel": Job(_to_tunnel_work(blocked=True), _work_on_tunnel),
    "build-airfield": Job(_to_building, _build),
    "airhead": Job(_to_airhead, _set_up_airhead),
}
