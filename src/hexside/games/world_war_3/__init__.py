"""World War 3: a global war, 1976 to 1984."""

from pathlib import Path
from typing import Any

from hexside.components.package import Package
from hexside.core.advice import Advice
from hexside.games.world_war_3.desk import DESK
from hexside.games.world_war_3.ruleset import WorldWar3


def _advice() -> type[Advice[Any]]:
    from hexside.games.world_war_3.advice import WorldWar3Advice

    return WorldWar3Advice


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
)
