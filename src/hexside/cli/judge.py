"""hexside judge"""

import textwrap
from pathlib import Path
from typing import Annotated

import typer

from hexside.cli.options import Components, Json, Off, Readings, Warn, chosen_readings
from hexside.cli.output import complain, say, say_json
from hexside.core.errors import InputError
from hexside.match import cases


def judge(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Case files.")],
    off: Off = None,
    reading: Readings = None,
    warn: Warn = None,
    components: Components = None,
    as_json: Json = False,
) -> None:
    """Rule on case files. It says whether each ruling is the one expected."""
    readings, found, status = chosen_readings(reading), [], 0
    for path in files:
        try:
            verdict = cases.judge(path, tuple(off or ()), readings, components, tuple(warn or ()))
        except InputError as error:
            complain(str(error))
            found.append({"file": str(path), "passed": False, "steps": [], "error": str(error)})
            status = 2
            continue
        found.append(verdict.describe())
        status = max(status, int(not verdict.passed))
        if not as_json:
            _print(verdict)
    if as_json:
        say_json(found)
    raise typer.Exit(status)


def _print(verdict: cases.Verdict) -> None:
    say(f"{'passed' if verdict.passed else 'FAILED'}  {verdict.file}  {verdict.title}".rstrip())
    for number, step in enumerate(verdict.steps, 1):
        outcome = "allowed" if step.ruling.legal else "refused"
        say(f"  {number}. {'; '.join(step.actions) or '(no action)'}: {outcome}")
        say(textwrap.indent(str(step.ruling), "     "))
        if step.unused_dice:
            say(f"     Dice not needed: {', '.join(step.unused_dice)}")
        for failure in step.failures:
            say(f"     NOT AS EXPECTED: {failure}")
