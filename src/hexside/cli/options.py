"""Arguments and flags that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from hexside.core.errors import InputError, quoted

GameId = Annotated[
    str, typer.Argument(metavar="GAME", help="An id from `hexside games`, or a game's folder.")
]
RecordPath = Annotated[Path, typer.Argument(metavar="RECORD", help="A .hexgame file.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
Scenario = Annotated[str | None, typer.Option(help="The scenario; by default the shortest.")]
Off = Annotated[
    list[str] | None, typer.Option("--off", metavar="CLAUSE", help="Switch a clause off.")
]
Readings = Annotated[
    list[str] | None, typer.Option("--reading", metavar="NAME=VALUE", help="Choose a reading.")
]
Warn = Annotated[
    list[str] | None,
    typer.Option(
        "--warn", metavar="RULE", help="Have a reconstructed limit warn and not refuse; or `all`."
    ),
]
Components = Annotated[
    Path | None, typer.Option(metavar="DIR", help="A folder of files that replace the stand-ins.")
]


def chosen_readings(pairs: list[str] | None) -> dict[str, str]:
    readings = {}
    for pair in pairs or ():
        name, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f"--reading {quoted(pair)}: write it as NAME=VALUE.")
        readings[name.strip()] = value.strip()
    return readings
