"""World War 3: a global war, 1976 to 1984."""

from pathlib import Path
from typing import Any

from hexside.components.forms import Forms
from hexside.components.owners import Fitting
from hexside.components.package import Package
from hexside.core.advice import Advice
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.desk import DESK
from hexside.games.world_war_3.forces import listed_set_up, missing_lists
from hexside.games.world_war_3.numbers import NOWHERE, Numbers
from hexside.games.world_war_3.ruleset import WorldWar3
from hexside.games.world_war_3.terrain import CANAL


def _advice() -> type[Advice[Any]]:
    from hexside.games.world_war_3.advice import WorldWar3Advice

    return WorldWar3Advice


def _forms() -> Forms:
    from hexside.games.world_war_3.forms import FORMS

    return FORMS


PACKAGE = Package(
    folder=Path(__file__).parent,
    tables={
        "types": "type",
        "land": "die",
        "naval": "die",
        "countries": "id",
        "forces": "id",
        "alliances": "country",
        "territory": "region",
    },
    ruleset=WorldWar3,
    desk=DESK,
    advice=_advice,
    forms=_forms,
    fitting=Fitting(
        numbers=Numbers,
        on_a_new_map=NOWHERE,
        sheet_hexes={Clause.CANAL: CANAL},
        missing_forces=missing_lists,
        listed_set_up=listed_set_up,
    ),
)
