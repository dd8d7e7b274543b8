"""A VASSAL module into a folder of plain files. Nothing in the module is run."""

from hexside.importers.vassal.importing import import_module, list_boards
from hexside.importers.vassal.report import Imported

__all__ = ["Imported", "import_module", "list_boards"]
