"""hexside check"""

import typer

from hexside.cli.options import Components, GameId, Json
from hexside.cli.output import complain, say, say_json
from hexside.core.ruling import counted, plain


def check(game: GameId, components: Components = None, as_json: Json = False) -> None:
    """Check a game's data, and list every problem in it."""
    from hexside.match.check import check_game

    report = check_game(game, components)
    if as_json:
        say_json(plain(report))
    else:
        for warning in report.warnings:
            say(f"Warning: {warning}")
    for problem in report.problems:
        complain(str(problem))
    if not as_json:
        read = [counted(len(report.hexes), "hex", "hexes"), counted(len(report.units), "counter")]
        read.append(counted(len(report.scenarios), "scenario"))
        found = counted(len(report.problems), "problem"), counted(len(report.warnings), "warning")
        say(f"{report.title or game}: {', '.join(read)}. {', '.join(found)}.")
    if report.problems:
        raise typer.Exit(2)
