"""Making a counter: new from the works, or as forces.csv, a case or an override states it."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from hexside.components.files import fit, keyword
from hexside.components.kit import Count
from hexside.core.action import check_id
from hexside.core.errors import InputError, unknown
from hexside.games.world_war_3.charts import Charts
from hexside.games.world_war_3.numbers import Bloc
from hexside.games.world_war_3.units import (
    IN_POINTS,
    LEADERS,
    NEUTRAL,
    SHIPS,
    TWO_SIDED,
    USSR,
    WARSHIPS,
    Type,
    Unit,
)
from hexside.hexes.labels import Hex, meant
from hexside.mechanics.forces import Fields

CHOICES = ("home", "home-without-industry", "friendly-hex", "friendly-port", "pacific-port")


class Stated(Struct, forbid_unknown_fields=True):
    """What is left out is the plainest."""

    id: str
    side: Bloc | None = None
    country: str = ""
    name: str = ""
    type: Type = Type.MOBILE
    points: Annotated[int, Meta(ge=1, le=99)] = 1
    number: Count = 0
    attack: Count | None = None
    defense: Count | None = None
    hex: str | int = ""
    arrives: Count = 0
    owed: Count = 0
    choice: str = ""
    choice_rule: str = ""
    depleted: bool = False
    sunk: bool = False
    eliminated: bool = False
    new: bool = False
    rebuilt: bool = False
    supplied: bool = True
    origin: str | int = ""


def new_unit(charts: Charts, key: str, side: str, country: str, kind: Type, number: int) -> Unit:
    rating = charts.ratings[kind]
    return Unit(
        id=key,
        side=side,
        name=f"{charts.countries[country].adjective} {rating.name}" + f" {number}" * bool(number),
        type=kind,
        country=country,
        number=number,
        attack=rating.attack,
        defense=rating.defense,
    )


def can_stand(charts: Charts, unit: Unit, where: Hex) -> bool:
    return where in (charts.world.navigable if unit.type in SHIPS else charts.world.ground)


def make_unit(fields: Fields, charts: Charts, blocs: Mapping[str, str]) -> Unit:
    stated = fit(fields, Stated)
    check_id(stated.id, [*LEADERS, NEUTRAL], charts.board)
    country = keyword(stated.country) or LEADERS.get(stated.side or "")
    if not country:
        raise InputError("give it a side that plays, or a country.")
    side = stated.side or blocs.get(charts.known_country(country), NEUTRAL)
    unit = new_unit(
        charts, stated.id, side, charts.known_country(country), stated.type, stated.number
    )
    _check(stated, unit, charts)
    if stated.sunk or stated.eliminated:
        return replace(unit, points=0, sunk=stated.sunk, new=stated.new)
    where, origin = (
        charts.hexes([str(h)])[0] if h != "" else "" for h in (stated.hex, stated.origin)
    )
    if where and not can_stand(charts, unit, where):
        raise InputError(f"{where} is no place for {'a ship' if unit.type in SHIPS else 'it'}.")
    return replace(
        unit,
        name=stated.name or unit.name,
        hex=where,
        points=stated.points,
        attack=unit.attack if stated.attack is None else stated.attack,
        defense=unit.defense if stated.defense is None else stated.defense,
        arrives=stated.arrives,
        owed=stated.owed,
        choice=_choice(stated.choice, charts),
        choice_rule=stated.choice_rule,
        depleted=stated.depleted,
        new=stated.new or (bool(stated.arrives or stated.owed) and not stated.rebuilt),
        rebuilt=stated.rebuilt,
        baltic=unit.type in SHIPS and country == USSR and where in charts.numbers.places.baltic,
        supplied=stated.supplied,
        origin=origin,
        sailed=bool(origin),
    )


def _check(stated: Stated, unit: Unit, charts: Charts) -> None:
    if stated.points > 1 and unit.type not in IN_POINTS:
        raise InputError(f"a {unit.type} is one counter, and has no points.")
    if (stated.attack, stated.defense) != (None, None) and unit.type not in SHIPS:
        raise InputError("only ships have an attack and a defense. Give a land unit `points`.")
    if stated.depleted and unit.type not in TWO_SIDED:
        raise InputError("only a surf-a or an asw has a depleted side.")
    if stated.sunk and unit.type not in WARSHIPS:
        raise InputError("only a warship is kept when sunk.")
    if unit.type is Type.SELF_DEFENCE and not (
        stated.eliminated or charts.world.home(unit.country)
    ):
        raise InputError(f"{unit.country} has no hexes. List them under [conditions.territory].")


def _choice(text: str, charts: Charts) -> str:
    if not text or keyword(text) in CHOICES:
        return keyword(text)
    if text[0].isalpha() and not meant(text.split()[0], charts.board):
        raise InputError(unknown("choice", text, CHOICES))
    return " ".join(charts.hexes(text.split()))
