"""The force lists, and where each unit sets up."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from hexside.components.files import fit, keyword
from hexside.components.kit import Count, Kit, Scenario, Section
from hexside.components.owners import lacking
from hexside.components.problems import AlreadyNotedError, note, noting
from hexside.components.shapes import as_known
from hexside.components.tables import Table
from hexside.core.errors import InputError, unknown
from hexside.core.rulebook import Options
from hexside.games.desert_war.charts import Charts
from hexside.games.desert_war.clauses import Clause
from hexside.games.desert_war.numbers import Conditions, Role, Side
from hexside.games.desert_war.units import ENEMY_OF, Kind

_LISTS = {Kind.TANK: "armour", Kind.ARMOURED_CAR: "armour", Kind.GUN: "guns"}
_CORRECTIONS = (Clause.TWO_GUNS, Clause.PZ_III_J)


class ForceRow(Section, frozen=True, rename={"only_with": "with"}):
    period: str
    side: Side
    force: str
    type: str
    count: Count
    carried_by: str = ""
    only_with: str = ""
    without: str = ""


def set_up_rules(conditions: Conditions, options: Options, side: str) -> Role:
    as_misprinted = conditions.number == "12.4" and Clause.SET_UPS_SWAPPED in options.off
    return conditions.of(ENEMY_OF[side] if as_misprinted else side)


def force_list(table: Table, charts: Charts, options: Options, side: str) -> list[ForceRow]:
    conditions, rows = charts.conditions, []
    wanted = _key(conditions.period, side, conditions.of(side).force)
    for place, row in table.records(ForceRow):
        kind, carrier = (
            name and as_known(name, charts.types) for name in (row.type, row.carried_by)
        )
        with noting(place) as attempt:
            for name in filter(None, (kind, carrier)):
                if name in charts.unread_types:
                    raise AlreadyNotedError
                if name not in charts.types:
                    raise InputError(unknown("type", name, charts.types))
            for clause in filter(None, (row.only_with, row.without)):
                if clause not in _CORRECTIONS:
                    raise InputError(unknown("clause for a force", clause, _CORRECTIONS))
        counts = row.only_with not in options.off and (
            not row.without or row.without in options.off
        )
        if counts and not attempt.failed and _key(row.period, row.side, row.force) == wanted:
            rows.append(replace(row, type=kind, carried_by=carrier))
    if wanted[2] and wanted not in _forces_in(table):
        note(
            f"conditions: {table.file} has no {side} force {wanted[2]!r} for {wanted[0]!r}",
            "Add its rows there, or name another force or period.",
        )
    return rows


def missing_forces(kit: Kit, card: Scenario) -> str:
    """Why a scenario does not go with an owner's force lists and types, if it does not."""
    conditions, table = fit(card.conditions, Conditions), kit.tables["forces"]
    wanted = [_key(conditions.period, side, conditions.of(side).force) for side in ENEMY_OF]
    forces = _forces_in(table)
    return lacking("force", [" ".join(key) for key in wanted if key not in forces], table.file)


def _forces_in(table: Table) -> set[tuple[str, ...]]:
    rows = (dict(zip(table.header, row, strict=True)) for row in table.rows)
    return {_key(*(row.get(name, "") for name in ("period", "side", "force"))) for row in rows}


def _key(*words: str) -> tuple[str, ...]:
    return tuple(map(keyword, words))


def list_for(kind: Kind) -> str:
    """Which of a role's lists of hexes a unit sets up in."""
    return _LISTS.get(kind, "infantry")


def deploy(rows: list[ForceRow], charts: Charts, role: Role) -> Iterator[dict[str, Any]]:
    """Each unit as a case would state it. A list of hexes is filled in order, round and round."""
    numbers, placed = Counter[str](), Counter[str]()

    def counter(name: str, **more: Any) -> dict[str, Any]:
        numbers[name] += 1
        printed, number = charts.types[name], numbers[name]
        names = {"name": f"{printed.name} {number}", "label": f"{printed.label} {number}"}
        return {"id": f"{name}-{number}", "type": name, **names, **more}

    for row in rows:
        kind = charts.types[row.type].kind
        for _ in range(row.count):
            if kind is Kind.BATTERY:
                yield counter(row.type)
                continue
            name = list_for(kind)
            hexes = getattr(role, name)
            if not hexes:
                raise InputError(
                    f"conditions: there are no `{name}` hexes for {row.type}. List some."
                )
            where = hexes[placed[name] % len(hexes)]
            placed[name] += 1
            carrier: Mapping[str, Any] = (
                counter(row.carried_by, hex=where) if row.carried_by else {}
            )
            if carrier:
                yield dict(carrier)
            yield counter(row.type, hex=where, carrier=carrier.get("id", ""))
