"""Red God of War: Operation Mars, 1942."""

from pathlib import Path
from typing import Any

from hexside.components.forms import Forms
from hexside.components.owners import Fitting
from hexside.components.package import Package
from hexside.core.advice import Advice
from hexside.games.red_god_of_war.desk import DESK
from hexside.games.red_god_of_war.numbers import Numbers
from hexside.games.red_god_of_war.ruleset import RedGodOfWar


def _advice() -> type[Advice[Any]]:
    from hexside.games.red_god_of_war.advice import RedGodOfWarAdvice

    return RedGodOfWarAdvice


def _forms() -> Forms:
    from hexside.games.red_god_of_war.forms import FORMS

    return FORMS


PACKAGE = Package(
    folder=Path(__file__).parent,
    tables={"terrain": "terrain", "units": "id", "combat": "die"},
    ruleset=RedGodOfWar,
    desk=DESK,
    advice=_advice,
    forms=_forms,
    fitting=Fitting(numbers=Numbers),
)
