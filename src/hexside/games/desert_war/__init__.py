"""Desert War: platoons in North Africa, with secret orders carried out at the same time."""

from pathlib import Path
from typing import Any

from hexside.components.forms import Forms
from hexside.components.owners import Fitting
from hexside.components.package import Package
from hexside.core.advice import Advice
from hexside.games.desert_war.clauses import Clause
from hexside.games.desert_war.desk import DESK
from hexside.games.desert_war.forces import missing_forces
from hexside.games.desert_war.numbers import Numbers
from hexside.games.desert_war.ruleset import DesertWar


def _advice() -> type[Advice[Any]]:
    from hexside.games.desert_war.advice import DesertWarAdvice

    return DesertWarAdvice


def _forms() -> Forms:
    from hexside.games.desert_war.forms import FORMS

    return FORMS


PACKAGE = Package(
    folder=Path(__file__).parent,
    tables={
        "terrain": "terrain",
        "weapons": "class",
        "combat": "die",
        "types": "id",
        "forces": "force",
    },
    ruleset=DesertWar,
    desk=DESK,
    advice=_advice,
    forms=_forms,
    fitting=Fitting(
        numbers=Numbers, sheet_hexes={Clause.DUG_IN_1943: ["2505"]}, missing_forces=missing_forces
    ),
)
