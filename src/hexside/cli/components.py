"""hexside components"""

from pathlib import Path
from typing import Annotated

import typer

from hexside.cli.options import GameId, Json
from hexside.cli.output import say, say_json
from hexside.core.ruling import counted, plain
from hexside.games import find_package
from hexside.match.game import load_game


def components(
    game_id: GameId,
    folder: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Where to write.")],
    as_json: Json = False,
) -> None:
    """Write a game's map, counters, tables and numbers out, to edit. No file is replaced."""
    from hexside.components.export import write_components

    game = load_game(game_id)
    done = write_components(find_package(game.package), folder, game.owners)
    if as_json:
        say_json({"game": game.id, "folder": str(folder)} | plain(done))
        return
    for name in done.kept:
        say(f"Kept your {name}.")
    say(f"Wrote {counted(len(done.written), 'file')} to {folder}. Next: hexside check {folder}")
