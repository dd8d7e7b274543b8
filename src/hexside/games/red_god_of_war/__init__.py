"""Red God of War: Operation Mars, 1942."""

from pathlib import Path

from hexside.components.package import Package
from hexside.games.red_god_of_war.desk import DESK
from hexside.games.red_god_of_war.ruleset import RedGodOfWar

PACKAGE = Package(
    folder=Path(__file__).parent,
    tables={"terrain": "terrain", "units": "id", "combat": "die"},
    ruleset=RedGodOfWar,
    desk=DESK,
)
