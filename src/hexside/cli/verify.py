"""hexside verify"""

from pathlib import Path
from typing import Annotated

import typer

from hexside.cli.options import Json
from hexside.cli.output import complain, say, say_json
from hexside.components.files import reading
from hexside.core.errors import InputError
from hexside.match.record import DamagedRecord
from hexside.match.recordfile import RecordFile
from hexside.match.verify import first_difference, rolls_checked


def verify(
    records: Annotated[list[Path], typer.Argument(metavar="RECORD...", help=".hexgame files.")],
    seed_hash: Annotated[
        str | None, typer.Option(metavar="HASH", help="The one that was published at the start.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Replay records under today's rules, and report any difference."""
    found, status = [], 0
    for path in records:
        rolls = 0
        try:
            _, record = RecordFile.read(path)
            with reading(path):
                difference = first_difference(record)
            if seed_hash is not None and seed_hash.strip().lower() != record.header.seed_hash:
                difference = "line 1: the hash of its seed is not the one that was published"
            if seed_hash is not None and record.header.dice == "typed":
                difference = "line 1: its dice were typed in, so no seed stands behind them"
            rolls = 0 if difference else rolls_checked(record)
            problem = difference and f"{path}: {difference}"
            status = max(status, int(bool(problem)))
        except InputError as error:
            problem = str(error)
            status = max(status, 1 if isinstance(error, DamagedRecord) else 2)
        found.append({"file": str(path), "passed": not problem, "problem": problem, "rolls": rolls})
        if problem:
            complain(problem)
        elif not as_json:
            say(f"{path}: all {len(record.lines)} lines agree with today's rules.")
            if rolls:
                source = "links" if record.header.dice == "sealed" else "seed"
                say(f"{path}: all {rolls} rolls and draws follow from the {source}.")
            elif record.header.dice == "seeded" and not record.seed:
                say(f"{path}: the rolls are not checked. A seat gets the seed when the game ends.")
    if as_json:
        say_json(found)
    raise typer.Exit(status)
