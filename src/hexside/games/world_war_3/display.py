"""Counters and the map's marks, in the general terms that the page draws."""

from collections.abc import Iterator

import msgspec

from hexside.core.display import Badge, Face, Factor, Marker, Plot
from hexside.core.ruling import counted
from hexside.games.world_war_3.marching import allowance
from hexside.games.world_war_3.naval_zones import missiles_of
from hexside.games.world_war_3.oil import Fuel, fuel, is_captured
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.terrain import CANAL
from hexside.games.world_war_3.units import (
    IN_POINTS,
    LAND,
    NEUTRAL,
    NUCLEAR,
    WARSHIPS,
    Type,
    Unit,
)
from hexside.games.world_war_3.voyage import Voyage
from hexside.hexes.labels import Hex

Oil = dict[str, dict[Hex, Fuel]]
"""Each side's industry."""

_NEUTRAL_COLOUR = "#c4c2b4"

_OIL_KEPT = 500
"""Enough for all the games that a server is showing."""


class OilDrawn:
    """Three parts of a view need the oil, and most actions leave it as it was."""

    def __init__(self) -> None:
        self._known: dict[bytes, dict[Hex, Fuel]] = {}

    def __call__(self, play: Play) -> Oil:
        return {side: self._fuel(play, side) for side in play.setting.sides}

    def _fuel(self, play: Play, side: str) -> dict[Hex, Fuel]:
        tracks, carriers = play.tracks, (Type.MERCHANT, Type.SUPPLY)
        key = (
            (tracks.blocs, tracks.control, tracks.ruined),
            [(u.hex, u.type, u.points) for u in play.on_map(side) if u.type in carriers],
            [play.stack(where) for where in CANAL],
        )
        packed = msgspec.json.encode((side, key))
        if (known := self._known.get(packed)) is None:
            if len(self._known) >= _OIL_KEPT:
                self._known.clear()
            known = self._known[packed] = fuel(play, side)
        return known


def face(play: Play, unit: Unit) -> Face:
    rating, country = play.rating(unit), play.charts.countries[unit.country]
    movement = allowance(play, unit) if unit.type in LAND else rating.movement
    if unit.type in IN_POINTS:
        factors = [Factor("strength points", str(unit.points)), Factor("movement", str(movement))]
    elif unit.type in NUCLEAR:
        factors = [Factor("range", str(movement))] * (unit.type is Type.SAC)
    else:
        factors = [
            Factor("attack", str(play.strength(unit, unit.attack) if unit.points else unit.attack)),
            Factor(
                "defence", str(play.strength(unit, unit.defense) if unit.points else unit.defense)
            ),
            Factor("movement", str(movement)),
        ]
    return Face(
        label=f"{country.label} {rating.label}" + str(unit.number or ""),
        symbol=str(unit.type),
        factors=tuple(factors),
        colour=_NEUTRAL_COLOUR if unit.side == NEUTRAL else "",
        reduced=unit.depleted,
        spent=unit.fought or (unit.sailed and not unit.origin) or 0 < movement <= unit.spent,
        badges=tuple(_badges(play, unit, movement)),
        details=tuple(_details(play, unit)),
    )


def _badges(play: Play, unit: Unit, movement: int) -> Iterator[Badge]:
    if not unit.supplied:
        yield Badge("U", "Out of supply")
    if unit.origin:
        yield Badge("!", f"Invading, from {unit.origin}")
    if 0 < unit.spent < movement and not unit.sailed:
        yield Badge(str(movement - unit.spent), "Movement points left")
    if missiles := missiles_of(play, unit):
        yield Badge(
            "M", f"Cruise missiles: 1/{missiles.divisor} strength to {missiles.reach} hexes"
        )


def _details(play: Play, unit: Unit) -> Iterator[str]:
    if unit.owed:
        yield f"{counted(unit.owed, 'production point')} still to pay"
    elif unit.arrives:
        yield f"Arrives on turn {unit.arrives}"
    elif unit.sunk:
        yield "Sunk"
    if unit.type in WARSHIPS and unit.hex:
        rating = play.rating(unit)
        yield f"Zone {rating.zone}; {play.strength(unit, rating.hunting)} against submarines"


def territory(play: Play) -> dict[str, list[Hex]]:
    held: dict[str, list[Hex]] = {side: [] for side in play.setting.sides}
    for where in play.world.country:
        held.get(play.holder(where), []).append(where)
    return held


def markers(play: Play, oil: Oil) -> list[Marker]:
    """The map prints most industry, so only what it cannot show is marked."""
    marks = [Marker(where, "X", "Ruined industry") for where in play.tracks.ruined]
    for side, industry in oil.items():
        for where, fed in industry.items():
            if not fed.well:
                marks.append(Marker(where, "0", "Industry with no oil", side))
            elif is_captured(play, where):
                marks.append(Marker(where, "I", "Captured industry", side))
            elif "industry" not in play.board.terrain[where]:
                marks.append(Marker(where, "I", "New industry", side))
    return marks


def plots(play: Play, oil: Oil) -> list[Plot]:
    name = play.setting.namer({})
    lines = {
        (
            side,
            fed.route,
        ): f"Oil from {name(fed.well)}, in a chain of {counted(fed.points, 'link')}"
        for side, industry in oil.items()
        for fed in industry.values()
        if fed.route
    }
    drawn = [
        Plot(side=side, unit="", text=text, kind="line", path=route)
        for (side, route), text in lines.items()
    ]
    for step in play.state.stack:
        if isinstance(step, Voyage) and step.units and step.route[1:]:
            text = f"Sailing to {name(step.route[-1])}"
            drawn.append(
                Plot(side=step.mover, unit=step.units[0], text=text, kind="move", path=step.route)
            )
    return drawn
