"""Counters and the map's marks, in the general terms that the page draws."""

from hexside.core.display import Badge, Face, Factor, Marker
from hexside.core.ruling import counted
from hexside.games.red_god_of_war.command import (
    is_leaderless,
)
from hexside.games.red_god_of_war.odds import has_integrity
from hexside.games.red_god_of_war.position import Play
from hexside.games.red_god_of_war.units import SOVIET, Size, Supply, Unit

_SIZES = {
    Size.REGIMENT: "III",
    Size.BRIGADE: "X",
    Size.DIVISION: "XX",
    Size.CORPS: "XXX",
    Size.ARMY: "XXXX",
}
_SHORT = {
    Supply.UNSUPPLIED: Badge("U", "Unsupplied"),
    Supply.ISOLATED: Badge("I", "Isolated"),
}


def face(play: Play, unit: Unit) -> Face:
    if unit.is_hq:
        # RGW-3.4: no parentheses, and the range in white on the side without combat supply.
        factors = [Factor("range", str(unit.range), highlighted=not unit.supplied)]
    else:
        factors = [Factor("attack", str(unit.attack)), Factor("defence", str(unit.defense))]
    tracks = play.tracks
    return Face(
        label=unit.label or unit.id,
        symbol="armour" if unit.is_tank else str(unit.type),
        size=_SIZES[unit.size],
        factors=(*factors, Factor("movement", str(unit.movement))),
        formation=unit.id if unit.is_hq else unit.hq,
        reduced=unit.reduced,
        spent=unit.id in tracks.moved or unit.id in tracks.attacked,
        badges=_badges(play, unit) if unit.hex else (),
        details=_details(play, unit),
    )


def _badges(play: Play, unit: Unit) -> tuple[Badge, ...]:
    badges = [
        _SHORT.get(unit.supply),
        unit.supplied and Badge("S", "In combat supply"),
        unit.supply_points and Badge(f"+{unit.supply_points}", "Supply points stocked for attacks"),
        has_integrity(play, unit)
        and Badge(f"x{play.numbers.combat.integrity}", "Divisional integrity"),
        is_leaderless(play, unit) and Badge("!", "Its HQ is eliminated: it cannot move or attack"),
    ]
    return tuple(badge for badge in badges if isinstance(badge, Badge))


def _details(play: Play, unit: Unit) -> tuple[str, ...]:
    if not unit.hex:
        due = f"{'Returns' if unit.eliminated else 'Arrives'} on turn {unit.arrives}"
        return (due if unit.arrives else "Eliminated",)
    details = []
    if not unit.is_hq:
        details.append(f"Assigned to {name_of(play, unit.hq)}" if unit.hq else "Independent")
        details.append(f"{unit.steps} of {counted(unit.full_steps, 'step')}")
    elif unit.side == SOVIET and not unit.has_attacked:
        details.append("Its first attack is still to come")
    if unit.supply is Supply.GENERAL:
        details.append("In general supply only")
    return tuple(details)


def markers(play: Play) -> list[Marker]:
    objectives = [
        Marker(
            where, str(goal.points), f"Objective: {goal.points} points", play.tracks.control[where]
        )
        for where, goal in play.charts.objectives.items()
    ]
    sources = [
        Marker(where, "S", "Supply source", side)
        for side, hexes in play.charts.sources.items()
        for where in hexes
    ]
    return objectives + sources


def name_of(play: Play, unit: str) -> str:
    return play.units[unit].name or unit
