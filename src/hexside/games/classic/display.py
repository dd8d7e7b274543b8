"""Counters and the map's marks, in the general terms that the page draws."""

from collections.abc import Iterator

from hexside.core.display import Badge, Face, Factor, Marker
from hexside.core.ruling import counted, listed
from hexside.games.classic.position import Play
from hexside.games.classic.supply import Lines
from hexside.games.classic.units import Unit

_SIZES = {"company": "I", "battery": "I", "squadron": "I", "battalion": "II", "regiment": "III"}
_SIZES |= {"brigade": "X", "division": "XX", "corps": "XXX", "army": "XXXX"}
_SYMBOLS = {
    name: symbol
    for symbol, names in {
        "infantry": "foot rifle militia guard guards grenadier grenadiers",
        "cavalry": "horse hussars dragoons",
        "artillery": "guns battery horse-artillery",
        "armour": "tank tanks panzer armoured",
        "mechanized": "mechanised mech panzergrenadier",
        "motorized": "motorised",
        "airborne": "parachute paratroop glider",
        "hq": "headquarters leader general",
    }.items()
    for name in names.split()
}


def faces(play: Play) -> dict[str, Face]:
    lines = {side: Lines(play, side) for side in play.setting.sides}
    return {unit.id: face(play, unit, lines[unit.side]) for unit in play.units.values()}


def face(play: Play, unit: Unit, lines: Lines | None = None) -> Face:
    tracks = play.tracks
    one_strength = all(u.attack == u.defense for u in play.units.values())
    strengths = [("attack", unit.attack), ("defence", unit.defense)]
    factors = [
        *([("strength", unit.attack)] if one_strength else strengths),
        ("movement", unit.movement),
    ]
    must = unit.id in tracks.must_attack and unit.id not in tracks.attacked
    badges = [
        unit.range > 1 and Badge(f"R{unit.range}", f"Fires at a range of {unit.range}"),
        not unit.supplied and Badge("U", "Out of supply"),
        unit.demoralised and Badge("D", "Demoralised"),
        must and Badge("!", "In contact when the phase began: it must attack if it can"),
    ]
    return Face(
        label=unit.label or unit.name or unit.id,
        symbol=_SYMBOLS.get(unit.type, unit.type),
        size=_SIZES.get(unit.size.lower(), unit.size.upper()[:5]),
        factors=tuple(Factor(name, str(value)) for name, value in factors),
        trace=tuple(lines.line(unit.hex)) if lines and unit.hex else (),
        formation=unit.formation,
        reduced=unit.reduced,
        spent=unit.id in tracks.moved or unit.id in tracks.attacked,
        badges=tuple(badge for badge in badges if isinstance(badge, Badge)),
        details=tuple(_details(unit)),
    )


def _details(unit: Unit) -> Iterator[str]:
    if unit.arrives:
        entry = (
            listed(unit.entry, "or") if len(unit.entry) < 5 else f"one of {len(unit.entry)} hexes"
        )
        yield f"Arrives on turn {unit.arrives} at {entry}"
    elif not unit.hex:
        yield "Has left the map" if unit.exited else "Eliminated"
    if unit.formation:
        yield unit.formation
    if unit.full_steps > 1 and unit.steps:
        yield f"{unit.steps} of {unit.full_steps} steps"
    for name, strength in (("Barrage", unit.barrage), ("Defensive fire", unit.support)):
        if strength is not None:
            yield f"{name} {unit.in_proportion(strength)}"
    if unit.isolated:
        yield f"Out of supply for {counted(unit.isolated, 'turn')}"


def markers(play: Play) -> list[Marker]:
    charts, tracks, worth = play.charts, play.tracks, dict[str, float]()
    for objective, hexes in charts.scoring:
        worth |= {
            where: max(worth.get(where, objective.points), objective.points) for where in hexes
        }
    found = [
        Marker(
            where,
            f"{worth[where]:g}",
            f"Objective: {worth[where]:g} victory points",
            tracks.control[where],
        )
        if where in worth
        else Marker(where, "V", "Objective", tracks.control[where])
        for where in charts.objectives
    ]
    for mark, text, by_side in (
        ("S", "Supply source", charts.sources),
        ("E", "Exit", charts.exits),
        ("R", "Eliminated units return here", charts.depots),
    ):
        found += [Marker(h, mark, text, side) for side, hexes in by_side.items() for h in hexes]
    return found
