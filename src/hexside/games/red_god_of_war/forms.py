"""What the workshop's forms are made from."""

from hexside.components.forms import Counters, Forms
from hexside.games.red_god_of_war.counters import Stated
from hexside.games.red_god_of_war.numbers import Conditions, Numbers

FORMS = Forms(
    settings=Numbers,
    conditions=Conditions,
    rows={"units": Stated},
    counters=(Counters(back=("reduced_attack", "reduced_defense")),),
    labels={
        "units.label": "Printed name",
        "units.hq": "Assigned to HQ",
        "units.division": "German mechanized division",
        "units.range": "Range (HQ)",
        "conditions.weather": "Weather on turn 1",
        "conditions.objectives.*.holder": "Held at the start by",
        "conditions.*.income": "Supply points a turn",
        "conditions.*.supply_points": "Supply points at the start",
        "conditions.*.rail": "Rail capacity, in divisions",
        "conditions.*.bonus": "Victory points added",
        "conditions.*.sources": "Supply sources",
    },
    among={
        "units.hq": "units.id type=hq",
        "settings.overrun.closed": "terrain",
        "settings.retreat.stand_in": "terrain",
    },
    hidden=tuple(f"conditions.{name}" for name in ("forces", "cup", "impulses", "stalin", "okw")),
)
