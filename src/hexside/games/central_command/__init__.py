"""Central Command: air assault and supply at the Strait of Hormuz."""

from pathlib import Path

from hexside.components.package import Package
from hexside.games.central_command.desk import DESK
from hexside.games.central_command.ruleset import CentralCommand

PACKAGE = Package(
    folder=Path(__file__).parent,
    tables={"terrain": "terrain", "odds": "row", "combat": "die", "units": "id"},
    ruleset=CentralCommand,
    desk=DESK,
)
