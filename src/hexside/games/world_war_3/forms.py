"""What the workshop's forms are made from."""

from typing import Literal

from msgspec import Struct

from hexside.components.forms import Allegiance, Counters, Force, Forms
from hexside.components.kit import Count, Positive, Turn
from hexside.games.world_war_3.numbers import Bloc, Conditions, Numbers, Rating
from hexside.games.world_war_3.units import Type
from hexside.hexes.labels import Hex


class ForceRow(Struct, rename={"listed": "list"}):
    listed: str
    id: str
    country: str
    change: Literal["add", "amend", "remove"] = "add"
    side: Bloc | None = None
    """Where it is not simply its country's."""
    type: Type = Type.MOBILE
    points: Positive = 1
    number: Count = 0
    hex: Hex = ""
    turn: Turn | None = None


_IN_CASES = ("forces", "territory", "blocs", "control", "garrisons", "purse")

FORMS = Forms(
    settings=Numbers,
    conditions=Conditions,
    rows={"types": Rating, "forces": ForceRow},
    counters=(
        Counters(table="types", title="Types", key="type", beside=()),
        Counters(
            table="forces",
            title="Forces",
            front=("points",),
            beside=("list", "country", "type"),
            allegiance=Allegiance(
                table="alliances",
                by="country",
                side="bloc",
                only={"list": "world", "joins": "start"},
            ),
        ),
    ),
    forces=(
        Force(
            title="Forces",
            chosen_by={"list": "lists"},
            columns=("country", "type", "points"),
            only={"change": ("", "add", "amend"), "reading": ("",)},
        ),
    ),
    labels={
        "types.label": "Printed name",
        "types.hunting": "Against submarines",
        "types.zone": "Zone, in hexes",
        "types.cost": "Cost to build",
        "types.delay": "Turns to build",
        "forces.number": "Ship's number",
        "forces.turn": "Arrives on turn",
        "conditions.order": "Order of play",
        "conditions.surprise": "Turns of Soviet advantage",
        "conditions.handicap": "Victory points added",
        "conditions.industry": "Extra industry",
        "conditions.wells": "Wells, and the industry that each fuels",
    },
    among={
        "forces.country": "countries.id",
        "conditions.lists": "forces.list alliances.list territory.list",
    },
    suggested={"forces.list": "forces.list"},
    hidden=tuple(f"conditions.{name}" for name in ("changes", *_IN_CASES)),
)
