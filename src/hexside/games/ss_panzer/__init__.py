"""SS Panzer: Prokhorovka, 12 July 1943."""

from pathlib import Path

from hexside.components.package import Package
from hexside.games.ss_panzer.desk import DESK
from hexside.games.ss_panzer.ruleset import SSPanzer

PACKAGE = Package(
    folder=Path(__file__).parent,
    tables={"terrain": "terrain", "formations": "id", "units": "id"},
    ruleset=SSPanzer,
    desk=DESK,
)
