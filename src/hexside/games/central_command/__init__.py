"""Central Command: air assault and supply at the Strait of Hormuz."""

from pathlib import Path
from typing import Any

from hexside.components.forms import Forms
from hexside.components.owners import Fitting
from hexside.components.package import Package
from hexside.core.advice import Advice
from hexside.games.central_command.charts import DELAYED_NORTH, EDGES, odds_for_combat
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.desk import DESK
from hexside.games.central_command.numbers import Numbers
from hexside.games.central_command.ruleset import CentralCommand
from hexside.games.central_command.terrain import NARROWS


def _advice() -> type[Advice[Any]]:
    from hexside.games.central_command.advice import CentralCommandAdvice

    return CentralCommandAdvice


def _forms() -> Forms:
    from hexside.games.central_command.forms import FORMS

    return FORMS


PACKAGE = Package(
    folder=Path(__file__).parent,
    tables={"terrain": "terrain", "odds": "row", "combat": "die", "units": "id"},
    ruleset=CentralCommand,
    desk=DESK,
    advice=_advice,
    forms=_forms,
    fitting=Fitting(
        numbers=Numbers,
        sheet_hexes={
            Clause.MAP: NARROWS,
            Clause.SOVIET_EDGES: (*EDGES["east"], *EDGES["north"]),
            Clause.DELAYED_ENTRY: DELAYED_NORTH,
        },
        adapted=odds_for_combat,
    ),
)
