"""What the workshop's forms are made from."""

from hexside.components.forms import Counters, Forms
from hexside.games.central_command.arrivals import WAYS_IN
from hexside.games.central_command.counters import Stated
from hexside.games.central_command.numbers import Conditions, Numbers
from hexside.games.central_command.terrain import Row

FORMS = Forms(
    settings=Numbers,
    conditions=Conditions,
    rows={"units": Stated, "terrain": Row},
    counters=(
        Counters(
            back=("back_attack", "back_defense", "back_movement"), beside=("side", "type", "size")
        ),
    ),
    off_map="off-map",
    ways_in=WAYS_IN,
    labels={
        "units.label": "Printed name",
        "units.range": "Artillery range",
        "units.partner": "Its own P or C",
        "units.branch": "Soviet branch",
        "units.echelon": "Soviet echelon",
        "units.lift": "Transport helicopter's class",
        "conditions.held": "Held at the start",
        "conditions.options": "Optional forces, and their price in victory points",
        "conditions.chemical": "Chemical attacks",
        "conditions.destroyed": "Destroyed bridges",
        "conditions.*.drops": "Companies dropped a turn",
        "conditions.*.landings": "Companies landed a turn",
        "conditions.*.bonus": "Victory points added",
        "conditions.*.sources": "Supply sources",
    },
    among={"units.partner": "units.id", "terrain.row": "odds.row"},
    hidden=("conditions.*.interdicts", "conditions.*.air_support"),
)
