"""SS Panzer: Prokhorovka, 12 July 1943."""

from pathlib import Path
from typing import Any

from hexside.components.forms import Forms
from hexside.components.owners import Fitting
from hexside.components.package import Package
from hexside.core.advice import Advice
from hexside.games.ss_panzer.desk import DESK
from hexside.games.ss_panzer.numbers import Numbers
from hexside.games.ss_panzer.ruleset import SSPanzer


def _advice() -> type[Advice[Any]]:
    from hexside.games.ss_panzer.advice import SSPanzerAdvice

    return SSPanzerAdvice


def _forms() -> Forms:
    from hexside.games.ss_panzer.forms import FORMS

    return FORMS


PACKAGE = Package(
    folder=Path(__file__).parent,
    tables={"terrain": "terrain", "formations": "id", "units": "id"},
    ruleset=SSPanzer,
    desk=DESK,
    advice=_advice,
    forms=_forms,
    fitting=Fitting(numbers=Numbers),
)
