"""hexside import"""

from pathlib import Path
from typing import Annotated

import msgspec
import typer

from hexside.cli.options import Json
from hexside.cli.output import complain, say, say_json, say_wrapped
from hexside.components.folder import GAME_FILE
from hexside.core.ruling import counted


def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A VASSAL module (.vmod).")],
    folder: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to make or add to.")
    ],
    game: Annotated[str, typer.Option(metavar="ID", help="The rules to play it under.")] = "",
    board: Annotated[
        str, typer.Option(metavar="NAME", help="The board to play on; by default the largest.")
    ] = "",
    as_json: Json = False,
) -> None:
    """Turn a VASSAL module into a folder. It gets the map, counters and set-ups."""
    from hexside.importers.vassal import import_module

    found = import_module(file, folder, game=game, board=board)
    if as_json:
        say_json(msgspec.to_builtins(found))
        return
    for each in found.boards:
        if each.hexes:
            role = "Map" if each.chosen else "Other board"
            say(f"{role}: {each.name} ({each.width} x {each.height} pixels)")
    backs = sum(bool(piece.back) for piece in found.pieces)
    factors = sum(bool(piece.factors) for piece in found.pieces)
    say(f"Counters: {len(found.pieces)}, {backs} with a back and {factors} with suggested factors")
    for setup in found.setups:
        say(f"Set-up: {setup.name} ({counted(setup.units, 'counter')} on the map)")
    say(f"Added {counted(len(found.written), 'file')} to {folder}.")
    for warning in found.warnings:
        complain(f"warning: {warning}")
    if not (folder / GAME_FILE).exists():
        say("To choose its rules, import it again with --game ID, or with --game classic.")
    say_wrapped(
        "A module holds no terrain or tables. To paint and type them, open the workshop: "
        f"hexside serve --components {folder}"
    )
