"""hexside act"""

from typing import Annotated

import typer

from hexside.cli.options import Json, RecordPath
from hexside.cli.output import say, say_json
from hexside.core.ruling import IllegalAction
from hexside.match.mail.match import MailMatch
from hexside.match.opening import open_match


def act(
    record: RecordPath,
    side: Annotated[str, typer.Argument(help="Who acts; `chance` for typed dice.")],
    action: Annotated[list[str], typer.Argument(help="Such as `move 1405`, or `undo`.")],
    check: Annotated[bool, typer.Option("--check", help="Only ask; change nothing.")] = False,
    as_json: Json = False,
) -> None:
    """Play one action, and print the ruling."""
    match = open_match(record, append=not check)
    try:
        ruling = (match.check if check else match.play)(side, " ".join(action))
    except IllegalAction as refusal:
        ruling = refusal.ruling
    if as_json:
        say_json(ruling.describe())
    else:
        say(str(ruling) if ruling.legal else f"Refused. {ruling}")
        if isinstance(match, MailMatch) and match.particulars(match.side)["mail"]["ready"]:
            say(f"Next: hexside mail send {record}")
        elif ruling.legal and not check and match.to_act:
            say(f"To act: {', '.join(match.to_act)}.")
    raise typer.Exit(0 if ruling.legal else 1)
