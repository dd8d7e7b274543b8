"""Reading a terrain chart."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from hexside.components.files import S
from hexside.components.kit import Count, Kit, Section
from hexside.components.maps import feature_name
from hexside.components.problems import note, noting, whole
from hexside.core.errors import InputError, unknown
from hexside.hexes.board import Board
from hexside.hexes.sight import Sight
from hexside.mechanics.movement import read_cost

Costs = dict[str, int | None]
"""By terrain. None means closed."""


def read_terrain_chart(
    kit: Kit, shape: type[S], needed: Collection[str], mobilities: Sequence[str]
) -> tuple[dict[str, S], dict[str, Costs]]:
    """The rows of terrain.csv by their `terrain`, and the costs in each mobility's column."""
    table = kit.tables["terrain"]
    rows: dict[str, Any] = {}
    costs: dict[str, Costs] = {mobility: {} for mobility in mobilities}
    row: Any
    with whole():
        for place, row in table.records(shape):
            kind = feature_name(row.terrain, kit.about.legend)
            with noting(place):
                if kind not in needed:
                    raise InputError(unknown("terrain", kind, needed))
                if rows.setdefault(kind, row) is not row:
                    raise InputError(f"{kind} is listed twice. Keep one of its rows.")
            for mobility in mobilities:
                with noting(f"{place}, column {mobility}"):
                    costs[mobility][kind] = read_cost(getattr(row, mobility))
        # A row that would not be read has been blamed already.
        column = table.header.index("terrain")
        listed = {feature_name(row[column], kit.about.legend) for row in table.rows}
        for kind in needed:
            if kind not in listed:
                note(f"{table.file}: there is no row for {kind}", "Add one, with its costs.")
    return rows, costs


def entry_cost(costs: Costs, terrain: Collection[str], crossed: Collection[str]) -> int | str:
    """The dearest of a hex's terrains plus what is crossed, or the name of whichever is closed."""
    if not crossed and len(terrain) == 1:
        (kind,) = terrain
        return kind if (cost := costs[kind]) is None else cost
    for kind in (*sorted(terrain), *sorted(crossed)):
        if costs[kind] is None:
            return kind
    return max(costs[kind] or 0 for kind in terrain) + sum(costs[kind] or 0 for kind in crossed)


class SightRow(Section, frozen=True, kw_only=True):
    """The columns of a terrain chart for a game with lines of sight."""

    terrain: str
    cover: Count = 0
    level: Count = 0
    height: Count = 0


def sight_over(board: Board, chart: Mapping[str, SightRow], reach: int) -> Sight:
    rows = {where: [chart[kind] for kind in kinds] for where, kinds in board.terrain.items()}
    levels = {where: max((row.level for row in rows[where]), default=0) for where in rows}
    heights = {where: max((row.height for row in rows[where]), default=0) for where in rows}
    return Sight(board, levels, heights, reach)
