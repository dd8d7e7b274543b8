"""Counters and the map's marks, in the general terms that the page draws."""

from hexside.core.display import Badge, Face, Factor, Marker, Plot
from hexside.games.central_command.arrivals import NEVER
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.movement import Movement
from hexside.games.central_command.position import Play
from hexside.games.central_command.supply import Network, is_traced, needs_supply
from hexside.games.central_command.units import ENEMY_OF, IRANIAN, SOVIET, US, Size, Type, Unit

# CC-colours
COLOURS = {
    "82": ("dark blue", "#27457f"),
    "101": ("light blue", "#9cc4e8"),
    "1mar": ("light green", "#b4dca0"),
    "usaf": ("grey", "#b9bec4"),
    "usmc-air": ("dark green", "#2f6140"),
}
_IRANIAN_COLOUR = "#d9b85c"

_AIRBORNE = ("82", "101")
_SIZES = {Size.COMPANY: "I", Size.BATTALION: "II", Size.REGIMENT: "III"}
_SYMBOLS = {
    Type.TANK: "armour",
    Type.GARRISON: "infantry",
    Type.MRL: "rocket",
    Type.BMP: "mechanized",
    Type.BMD: "mechanized",
    Type.AMPHIBIOUS: "mechanized",
    Type.A10: "air",
    Type.BATTLESHIP: "ship",
}


def faces(play: Play) -> dict[str, Face]:
    networks = {side: Network(play, side) for side in ENEMY_OF if is_traced(play)}
    return {unit.id: _face(play, unit, networks.get(unit.side)) for unit in play.units.values()}


def _face(play: Play, unit: Unit, network: Network | None) -> Face:
    values = {"attack": unit.attack, "defence": unit.defense, "movement": unit.movement}
    if not (unit.is_ground or unit.is_helicopter):
        values = {"attack": unit.attack}
    factors = [Factor(name, str(value)) for name, value in values.items()]
    factors += [Factor("range", str(unit.range), highlighted=True)] * bool(unit.range)
    badges = [
        unit.partner
        and (
            Badge("C", "Carrier")
            if unit.is_carrier
            else Badge("P", "Mounted" if unit.mounted else "Passenger, on foot")
        ),
        unit.echelon == 2 and Badge("2", "Second echelon"),
        unit.mobile and Badge("M", "Mobile side up"),
        unit.hex
        and not unit.supplied
        and Badge("U", "Cut off by air" if unit.cut else "Out of supply"),
        unit.air_supplied and Badge("S", "Supplied by helicopter"),
    ]
    details, line = _details(unit), []
    if network is not None and needs_supply(unit):
        line = network.line(unit)
        reason = network.explain(unit)
        details.append(
            f"{reason.sentence(play.setting.namer(play.units))} [{', '.join(reason.cites)}]"
        )
    moving = any(isinstance(step, Movement) for step in play.state.stack)
    colour = COLOURS.get(unit.formation, ("", ""))[1] if unit.side == US else ""
    return Face(
        label=unit.label or unit.id,
        symbol=_symbol(unit),
        size=_SIZES[unit.size] if unit.is_ground or unit.is_helicopter else "",
        factors=tuple(factors),
        colour=_IRANIAN_COLOUR if unit.side == IRANIAN else colour,
        trace=tuple(line),
        carried_by=unit.partner if unit.mounted else "",
        formation=unit.formation if unit.side == SOVIET else "",
        turned=unit.mobile,
        spent=(moving and unit.id in play.tracks.moved) or bool(unit.mission),
        badges=tuple(badge for badge in badges if isinstance(badge, Badge)),
        details=tuple(details),
    )


def _symbol(unit: Unit) -> str:
    if unit.type is Type.INFANTRY and unit.formation in _AIRBORNE:
        return "airborne"
    return _SYMBOLS.get(unit.type, str(unit.type))


def _details(unit: Unit) -> list[str]:
    if unit.eliminated or unit.arrives == NEVER:
        return ["Eliminated" if unit.eliminated else "Declined"]
    details = [f"Arrives on turn {unit.arrives}: {', '.join(unit.entry)}"] if unit.arrives else []
    if not (unit.hex or details):
        details.append("Off the map")
    if unit.side == US and unit.formation in COLOURS:
        details.append(f"Counter: {COLOURS[unit.formation][0]}. [{Clause.COLOURS}]")
    if unit.reverse:
        details.append(f"Other side: {'-'.join(map(str, unit.reverse[:3]))}")
    if unit.lift:
        details.append(f"{unit.lift.capitalize()} transport")
    if unit.stacking_points:
        details.append(
            f"Its {unit.stacking_points} stacking points are ignored [{Clause.NO_STACKING_POINTS}]"
        )
    if unit.mission:
        details.append(f"Over {unit.over}")
    return details


def plots(play: Play) -> list[Plot]:
    """The attacks that have been declared, with their support."""
    return [
        Plot(
            side=unit.side,
            unit=unit.id,
            kind="assault" if unit.id in battle.attackers else "fire",
            path=(unit.hex, battle.target) if unit.hex else (),
            area=(battle.target,),
            text=f"In the battle for {battle.target}",
        )
        for battle in play.tracks.battles
        for unit in play.present(battle.attackers + battle.support + battle.defense_support)
    ]


def markers(play: Play) -> list[Marker]:
    tracks, charts = play.tracks, play.charts
    found = [
        Marker(
            h,
            "P" if h in charts.ports else "A",
            "Victory hex: " + ("port" if h in charts.ports else "airfield"),
            tracks.control.get(h, ""),
        )
        for h in charts.victory_hexes
    ]
    found += [
        Marker(where, "a", "Highway airfield", tracks.control[where]) for where in tracks.strips
    ]
    found += [
        Marker(where, "H", "Airhead", side) for where, side in sorted(tracks.airheads.items())
    ]
    found += [
        Marker(where, "S", "Supply source", side)
        for side, hexes in charts.sources.items()
        for where in hexes
    ]
    found += [Marker(a, "X", f"The bridge to {b} is destroyed") for a, b in tracks.destroyed]
    found += [
        Marker(where, "X", "The tunnel is blocked")
        for where in play.terrain.tunnels
        if tracks.tunnel_blocked
    ]
    air = [unit for unit in play.units.values() if unit.over]
    return found + [Marker(u.over, "\u2708", f"{u.name or u.id}: {u.mission}", u.side) for u in air]
