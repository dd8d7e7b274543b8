"""hexside new"""

from pathlib import Path
from typing import Annotated

import typer

from hexside.cli.options import (
    Components,
    GameId,
    Json,
    Off,
    Readings,
    Scenario,
    Warn,
    chosen_readings,
)
from hexside.cli.output import say, say_json, say_wrapped
from hexside.match.game import load_game


def new(
    game_id: GameId,
    record: Annotated[Path, typer.Option("--output", "-o", metavar="RECORD", help="A new file.")],
    scenario: Scenario = None,
    seed: Annotated[str | None, typer.Option(help="The same seed gives the same dice.")] = None,
    dice: Annotated[str, typer.Option(help="`seeded`, or `typed` to roll your own.")] = "seeded",
    off: Off = None,
    reading: Readings = None,
    warn: Warn = None,
    components: Components = None,
    as_json: Json = False,
) -> None:
    """Start a game in a record file."""
    game = load_game(game_id, components)
    match = game.start(
        scenario,
        seed=seed,
        dice=dice,
        off=off or (),
        readings=chosen_readings(reading),
        warn=warn or (),
        record=record,
    )
    if as_json:
        say_json(match.show() | {"record": str(record)})
        return
    say(f"{game.title}, scenario {match.rules.scenario}, is recorded in {record}.")
    say_wrapped(game.kit.about.notice)
    if not match.to_act:
        say("No side had anything to decide, so the game is over. Has the scenario any units?")
        return
    say(f"To act: {', '.join(match.to_act)}.")
    say(f"`hexside show {record} --side {match.to_act[0]}` lists the legal actions.")
