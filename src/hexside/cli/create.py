"""hexside create"""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from hexside.cli.options import Json
from hexside.cli.output import say, say_json
from hexside.core.ruling import counted
from hexside.match.creation import create_game


def create(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    title: Annotated[str, typer.Option(help="The name of the game.")] = "",
    blank: Annotated[
        bool,
        typer.Option("--blank", help="Add only the files that DIR lacks, with no map or counters."),
    ] = False,
    as_json: Json = False,
) -> None:
    """Start a game of your own, from data alone. It is a small one that plays at once."""
    written = create_game(folder, blank, title)
    if as_json:
        say_json({"folder": str(folder), "written": written})
        return
    say(f"Wrote {counted(len(written), 'file')} in {folder}. Its rules are in game.toml.")
    word = shlex.quote(str(folder))
    say(f"  hexside serve --components {word}    plays it, and opens it in the workshop")
    say(f"  hexside check {word}    lists any mistakes, after you have changed it")
