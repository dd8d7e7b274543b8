"""What the workshop's forms are made from."""

from hexside.components.forms import Counters, Forms
from hexside.games.ss_panzer.charts import Formation
from hexside.games.ss_panzer.counters import Stated
from hexside.games.ss_panzer.numbers import Conditions, Numbers

FORMS = Forms(
    settings=Numbers,
    conditions=Conditions,
    rows={"units": Stated, "formations": Formation},
    counters=(
        Counters(
            front=("anti_tank", "anti_personnel", "range", "movement"),
            beside=("side", "formation", "type"),
        ),
    ),
    off_map="off-map",
    labels={
        "units.label": "Printed name",
        "units.anti_tank": "Anti-tank",
        "units.anti_personnel": "Anti-personnel",
        "units.dice": "Dice that it fires",
        "units.factor": "Cost factor",
        "conditions.german_needs": "Objectives that the Germans need",
        "conditions.soviet_needs": "Objectives that the Soviets need",
        "conditions.objectives.*.holder": "Held at the start by",
    },
    among={"units.formation": "formations.id"},
    hidden=tuple(f"conditions.{name}" for name in ("forces", "support", "cup", "standing_orders")),
)
