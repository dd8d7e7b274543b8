"""Reading the terrain chart: its headings, its cells, and the legend that it implies."""

import re
from collections.abc import Collection, Mapping
from fractions import Fraction
from pathlib import Path

from msgspec.structs import replace

from hexside.components.columns import heading_name
from hexside.components.files import fit, reading
from hexside.components.folder import GAME_FILE
from hexside.components.legend import feature_name
from hexside.components.maps import Feature
from hexside.components.notation import unmarked
from hexside.components.problems import noting, warn
from hexside.components.shapes import suggested
from hexside.components.tables import Table
from hexside.core.errors import InputError, quoted
from hexside.games.classic import counters
from hexside.games.classic.design import GameFile
from hexside.games.classic.legend import USUAL, is_road
from hexside.games.classic.rows import TerrainRow
from hexside.games.classic.settings import Wording
from hexside.games.classic.spelling import key_of
from hexside.games.classic.terrain import OWN_COSTS, Kind, Price
from hexside.mechanics.movement import POINT, read_cost

_OTHER_NAMES = {
    "movement": "cost mp mps mp_cost base_cost move_cost movement_cost",
    "defense": "multiplier defense_multiplier defender",
    "attack": "attacker attack_multiplier",
    "shift": "shifts column_shift columns",
    "die": "drm modifier die_modifier die_roll_modifier",
    "zones": "zone zoc",
    "stop": "stops must_stop",
    "blocks_sight": "blocks_los",
}
_USUAL_TYPES = ("infantry", "cavalry", "artillery", "armour", "mechanized", "motorized")
_BLANK = ("", "-", "\u2013", "\u2014", "ne", "none", "no effect", "ot")
_CLOSED = ("closed", "prohibited", "impassable", "no", "p", "x", "na", "n/a", "not allowed")
_MULTIPLES = {"doubled": "2", "tripled": "3", "halved": "1/2", "quartered": "1/4", "normal": "1"}
_MULTIPLES |= {"double": "2", "triple": "3", "half": "1/2"}
_NO_EFFECT = ("0", "na", "n/a")
"""Under defense, shift and die. Under movement and attack, NA is "not allowed"."""


def terrain_column(heading: str, mobilities: Collection[str] = ()) -> str:
    """Our name for a column of the chart. Raises InputError if it is not one that we read."""
    name = heading_name(heading)
    name = next((ours for ours, others in _OTHER_NAMES.items() if name in others.split()), name)
    if name in TerrainRow.__struct_fields__:
        return name
    own = re.fullmatch(r"(?:movement|move|cost|mp)_(.+)|(.+)_(?:movement|move|cost|mp)", name)
    if own or key_of(name) in (*mobilities, *_USUAL_TYPES):
        return OWN_COSTS + key_of(own[1] or own[2] if own else name)
    raise InputError(
        f"There is no column {quoted(heading)}. {suggested(name, TerrainRow.__struct_fields__)} "
        "Head the costs of one type of unit `movement TYPE`, and what is not to be read `notes`."
    )


def read_kind(key: str, feature: Feature, cells: Mapping[str, str]) -> Kind:
    """Under `check`, each faulty cell is noted and has no effect."""
    kind = Kind(key, feature.name, road=is_road(feature), on_hexside=feature.on_hexside)
    prices = {}
    for column, cell in cells.items():
        with noting(f"column {column}"):
            plain = str(cell).strip().lower().replace("\u2212", "-")
            if (plain in _BLANK and (column, plain) != ("zones", "none")) or column == "terrain":
                continue
            if plain in _NO_EFFECT and column in ("defense", "shift", "die"):
                continue
            if (column, plain) == ("attack", "0"):
                raise InputError("0 can be read two ways. Clear it for no effect, or write closed.")
            if column == "movement" or column.startswith(OWN_COSTS):
                prices[key_of(column[len(OWN_COSTS) :])] = _price(plain)
            elif column == "defense" and plain.startswith("+"):
                kind = kind._replace(bonus=_whole(plain, 99))
            elif column in ("defense", "attack"):
                closed = column == "attack" and plain in _CLOSED
                kind = kind._replace(**{column: Fraction(0) if closed else _multiple(plain)})  # type: ignore[arg-type]
            elif column in ("shift", "die"):
                kind = kind._replace(**{column: _whole(plain, 12)})  # type: ignore[arg-type]
            elif column not in ("rule", "text"):
                stated = fit(
                    {"terrain": key, column: {"x": "yes", "none": "no"}.get(plain, cell)},
                    TerrainRow,
                )
                kind = kind._replace(**{column: getattr(stated, column)})
    if kind.blocks_sight and kind.on_hexside:
        warn("column blocks_sight: only the terrain of a hex blocks sight", "Use a reminder.")
    if kind.road and key.endswith(("bridge", "ford")):
        # It opens the hexside at no extra cost, and the hex beyond is still paid for.
        stated_prices = {"": Price(0)} | prices
        prices = {n: p._replace(added=p.added or p.cost == 0) for n, p in stated_prices.items()}
    wording = fit({name: cells[name] for name in ("rule", "text") if name in cells}, Wording)
    return kind._replace(prices=prices, wording=wording)


def _price(cell: str) -> Price:
    if cell in _CLOSED:
        return Price(None)
    if cell == "all":
        return Price(POINT, whole=True)
    number = re.sub(r"^\+\s*|\s*mps?$", "", _fractions(cell))
    if mixed := re.fullmatch(r"(\d{1,2}) (\d/[1-9]\d?)", number):
        number = str(int(mixed[1]) + Fraction(mixed[2]))
    return Price(read_cost({"0.33": "1/3", "0.67": "2/3"}.get(number, number)), cell[0] == "+")


def _fractions(cell: str) -> str:
    for sign, written in (("\u00bd", "1/2"), ("\u2153", "1/3"), ("\u00bc", "1/4")):
        cell = cell.replace(sign, " " + written)
    return " ".join(cell.split())


def _multiple(cell: str) -> Fraction:
    number = _MULTIPLES.get(cell) or _fractions(cell.strip("x\u00d7* ")).replace(",", ".")
    if re.fullmatch(r"\d{1,2}(\.\d{1,4}|/[1-9]\d?)?", number) and Fraction(number) <= 10:
        return Fraction(number).limit_denominator(12)
    raise InputError(f"{quoted(cell)} is no multiplier up to 10. Write one such as x2 or 1/2.")


def _whole(cell: str, most: int) -> int:
    text = cell.replace(" ", "").replace("left", "l").replace("right", "r")
    found = re.fullmatch(r"([-+lr]?)(\d{1,2})([lr]?)", text)
    if not found or (found[1] and found[3]) or int(found[2]) > most:
        raise InputError(
            f"{quoted(cell)} is no whole number up to {most}. Write one such as -1 or +2."
        )
    return -int(found[2]) if found[1] + found[3] in ("-", "l") else int(found[2])


def legend_of(folder: Path, design: GameFile, table: Table) -> tuple[dict[str, Feature], list[str]]:
    """The legend, and its key for each row of the terrain chart."""
    legend, kinds = dict[str, Feature](), []
    for number, row in enumerate(table.rows):
        name = unmarked(row[table.header.index("terrain")])
        key = feature_name(key_of(name), design.legend)
        kinds.append("" if key in legend else key)
        with noting(table.place(number)):
            if key in legend or not key:
                cause = f"{quoted(name)} is listed twice" if key else "the row names no terrain"
                raise InputError(f"{cause}. Give each kind of terrain one row.")
            plain = Feature(name, USUAL["clear"].colour, "fill")
            legend[key] = (
                design.legend.get(key) or USUAL.get(key) or USUAL.get(key.rstrip("s")) or plain
            )
            if legend[key] is plain and number:
                warn(
                    f"{quoted(name)} is taken for the terrain of a hex, and drawn as open ground",
                    f'Give it a look under [legend] in game.toml, as in "{key[:40]}" = "rough".',
                )
    for key, feature in design.legend.items():
        if legend.setdefault(key, feature) and key not in kinds and table.file:
            with reading(folder / GAME_FILE), reading(f"legend: {key[:60]}"):
                warn(f"{table.file} has no row for it, so it has no effect", "Add one.")
    ground = next((key for key in legend if legend[key].draw == "fill"), None)
    return ({ground: legend[ground]} if ground else {"clear": USUAL["clear"]}) | legend, kinds


def tidied_terrain(table: Table, kinds: list[str], units: Table) -> Table:
    """Under our headings, and with the legend's keys for its names."""
    rows = counters.rows_of(units).values()
    mobilities = sorted(
        {key_of(row.get("mobility") or row.get("type", "infantry")) for row in rows}
    )
    columns: dict[str, int] = {}
    for at, heading in enumerate(table.header):
        with noting(table.cell(None, at)):
            name = terrain_column(heading, mobilities)
            if columns.setdefault(name, at) != at:
                raise InputError(f"two columns give the {name}. Delete one, or head it `notes`.")
            if (own := name.removeprefix("movement_")) != name and rows and own not in mobilities:
                warn(
                    f"No counter has the type or mobility {quoted(own)}", suggested(own, mobilities)
                )
    kept = [number for number, key in enumerate(kinds) if key]
    return replace(
        table,
        header=tuple(columns),
        rows=tuple(
            tuple(
                kinds[n] if name == "terrain" else table.rows[n][at] for name, at in columns.items()
            )
            for n in kept
        ),
        lines=tuple(table.lines[number] for number in kept),
        origins=(),
    )
