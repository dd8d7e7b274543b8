"""What the workshop's forms are made from."""

from hexside.components.forms import Counters, Force, Forms
from hexside.games.desert_war.charts import UnitType
from hexside.games.desert_war.forces import ForceRow, list_for
from hexside.games.desert_war.numbers import Conditions, Numbers
from hexside.games.desert_war.units import Kind

_PLACES = {
    name: tuple(kind for kind in Kind if kind is not Kind.BATTERY and list_for(kind) == name)
    for name in ("armour", "infantry", "guns")
}

FORMS = Forms(
    settings=Numbers,
    conditions=Conditions,
    rows={"types": UnitType, "forces": ForceRow},
    counters=(
        Counters(
            table="types",
            title="Types",
            front=("attack", "range", "defense", "movement"),
            beside=("side", "kind", "class"),
        ),
    ),
    forces=tuple(
        Force(
            title=f"The {role}",
            chosen_by={"period": "period", "side": f"{role}.side", "force": f"{role}.force"},
            columns=("type", "count", "carried_by"),
            only={"without": ("",)},
            places={f"{role}.{name}": kinds for name, kinds in _PLACES.items()},
        )
        for role in ("attacker", "defender")
    ),
    labels={
        "types.label": "Printed name",
        "types.class": "Weapon class",
        "types.value": "Victory points",
        "types.indirect": "Can fire indirectly",
        "types.other": "Can change weapon to",
        "conditions.visibility": "Visibility, in hexes",
        "conditions.mines": "Minefields",
        "conditions.objectives.*.holder": "Held at the start by",
        "conditions.*.panic": "Panic level",
        "conditions.*.bonus": "Victory points added",
        "conditions.*.armour": "Armour sets up in",
        "conditions.*.infantry": "Infantry sets up in",
        "conditions.*.guns": "Guns set up in",
    },
    among={
        "types.other": "types.id",
        "forces.type": "types.id",
        "forces.carried_by": "types.id",
        "settings.overrun.closed": "terrain",
    },
    suggested={"conditions.period": "forces.period", "conditions.*.force": "forces.force"},
)
