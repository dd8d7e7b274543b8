"""Desert War: platoons in North Africa, with secret orders carried out at the same time."""

from pathlib import Path
from typing import Any

from hexside.components.package import Package
from hexside.core.advice import Advice
from hexside.games.desert_war.desk import DESK
from hexside.games.desert_war.ruleset import DesertWar


def _advice() -> type[Advice[Any]]:
    from hexside.games.desert_war.advice import DesertWarAdvice

    return DesertWarAdvice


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
)
