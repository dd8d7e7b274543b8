"""Classic hex-and-counter rules, for a game that is made from data alone."""

from pathlib import Path
from typing import Any

from hexside.components.forms import Forms
from hexside.components.package import Package
from hexside.core.advice import Advice
from hexside.games.classic import folder
from hexside.games.classic.book import write_rulebook
from hexside.games.classic.desk import DESK
from hexside.games.classic.ruleset import Classic


def _advice() -> type[Advice[Any]]:
    from hexside.games.classic.advice import ClassicAdvice

    return ClassicAdvice


def _forms() -> Forms:
    from hexside.games.classic.forms import FORMS

    return FORMS


PACKAGE = Package(
    folder=Path(__file__).parent,
    tables=folder.TABLES,
    ruleset=Classic,
    desk=DESK,
    advice=_advice,
    forms=_forms,
    folder_kit=folder.read_folder,
    folder_rulebook=write_rulebook,
    folder_about=folder.read_about,
    folder_tables=folder.table_keys,
)
