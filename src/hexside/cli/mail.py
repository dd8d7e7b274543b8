"""hexside mail"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer
from msgspec.structs import asdict

from hexside.cli import options
from hexside.cli.options import Json, RecordPath
from hexside.cli.output import complain, say, say_json, say_wrapped
from hexside.components.files import fit, read_bytes, reading
from hexside.core.errors import InputError
from hexside.match.game import load_game
from hexside.match.mail.match import MailMatch
from hexside.match.mail.postbag import RefusedFile
from hexside.match.mail.receiving import RulesDiffer, has_other_components, join_by_mail, take_turn
from hexside.match.mail.sending import start_by_mail, withdrawn, write_turn
from hexside.match.mail.turnfile import MAX_FILE_BYTES, TurnFile, read_turn_file
from hexside.match.opening import open_match
from hexside.match.recordfile import RecordFile, holds_a_record, write_whole
from hexside.match.replies import StandingOrders

app = typer.Typer(
    no_args_is_help=True,
    help="Play by exchanging turn files. Make your moves with `hexside act`, or in the page.",
)

NewRecord = Annotated[
    Path, typer.Option("--output", "-o", metavar="RECORD", help="Your copy: a new file.")
]
File = Annotated[Path, typer.Argument(metavar="FILE", help="A .hexturn file.")]
Accept = Annotated[
    bool,
    typer.Option("--accept", help="Where another version of the rules differs, take its word."),
]

_DICE = {
    "open": "open: nobody can make up or repeat a roll, but anybody could look ahead",
    "sealed": "sealed: nobody can foresee or repeat a roll",
}


@app.command()
def start(
    game_id: options.GameId,
    record: NewRecord,
    side: Annotated[str, typer.Option(help="The side that you play.")],
    scenario: options.Scenario = None,
    dice: Annotated[str, typer.Option(help="`open`, or `sealed` at far more files.")] = "open",
    off: options.Off = None,
    reading: options.Readings = None,
    warn: options.Warn = None,
    components: options.Components = None,
    as_json: Json = False,
) -> None:
    """Start a game. Your first turn file invites the others."""
    game = load_game(game_id, components)
    chosen = game.rulebook.choose(off or (), options.chosen_readings(reading), warn or ())
    match = start_by_mail(game.rules(scenario, chosen), side, dice)
    RecordFile.create(record, match.record)
    _report(match, record, as_json)


@app.command()
def join(
    file: File,
    record: NewRecord,
    side: Annotated[str | None, typer.Option(help="Yours, if there are three.")] = None,
    accept: Accept = False,
    components: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Your own folder, to compare with the file's."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Join a game, from its first turn file."""
    with _taking(file, as_json) as turn:
        match = join_by_mail(turn, side, accept=accept)
    copies = []
    if components:
        named = match.rules.kit.about.ruleset
        copies = [load_game(components) if named else load_game(match.rules.game, components)]
        if copies[0].id != match.rules.game:
            raise InputError(f"{components}: this is {copies[0].title}, and not the file's game.")
    RecordFile.create(record, match.record)
    if has_other_components(match, copies):
        complain("warning: this game's scenario, map, counters or tables differ from yours.")
    chosen, usual = match.rules.options, match.rules.rulebook.choose()
    changes = [f"{clause} is off" for clause in chosen.off]
    changes += [f"{rule} only warns" for rule in chosen.warn]
    changes += [
        f"{name} is {v}" for name, v in chosen.readings.items() if v != usual.readings[name]
    ]
    if changes:
        complain(f"warning: in this game {', '.join(changes)}.")
    _report(match, record, as_json, since=0, taken=True)


@app.command()
def take(record: RecordPath, file: File, accept: Accept = False, as_json: Json = False) -> None:
    """Check a turn file under the rules, and take it in."""
    match = _open(record)
    known = len(match.lines(match.side))
    with _taking(file, as_json) as turn:
        taken = take_turn(match, turn, accept=accept)
    if taken:
        match.save(record)
    elif not as_json:
        say(f"{file} had been taken in before. Nothing has changed.")
    _report(match, record, as_json, since=known, taken=taken)


@app.command()
def send(
    record: RecordPath,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="A file or a folder.")
    ] = None,
    message: Annotated[str, typer.Option(help="A few words to go with it.")] = "",
    as_json: Json = False,
) -> None:
    """Write your turn file. Until an answer comes, it writes the same one again."""
    match = _open(record)
    name, content = write_turn(match, message)
    path = output / name if output and output.is_dir() else output or record.with_name(name)
    if holds_a_record(path):
        raise InputError(f"{path}: this is a game's record. Choose another name for the file.")
    # The record first: a file that it did not know of would fork the game.
    match.save(record)
    write_whole(path, content)
    if not as_json:
        say(f"Send {path} to every other player. Never send {record}: it holds your secrets.")
    _report(match, record, as_json, file=str(path))


@app.command()
def withdraw(record: RecordPath, new: NewRecord, as_json: Json = False) -> None:
    """Make a copy in which to replay your last turn file. Use it if nobody could take that in."""
    match = withdrawn(_open(record))
    RecordFile.create(new, match.record)
    _report(match, new, as_json)


@app.command()
def orders(
    record: RecordPath,
    losses: Annotated[str | None, typer.Option(help="`ask` or `staff`.")] = None,
    retreats: Annotated[str | None, typer.Option(help="`ask` or `staff`.")] = None,
    reactions: Annotated[str | None, typer.Option(help="`ask`, `staff` or `decline`.")] = None,
    no_choice: Annotated[str | None, typer.Option(help="`ask` or `take`.")] = None,
    as_json: Json = False,
) -> None:
    """Give standing orders. They answer for you during the others' turns."""
    match = _open(record)
    given = {"losses": losses, "retreats": retreats, "reactions": reactions, "no_choice": no_choice}
    before = asdict(match.bag.standing.get(match.side, StandingOrders()))
    known = len(match.lines(match.side))
    match.give_standing_orders(fit({k: given[k] or before[k] for k in given}, StandingOrders))
    match.save(record)
    _report(match, record, as_json, since=known)


@app.command()
def status(record: RecordPath, as_json: Json = False) -> None:
    """Say whose move it is, and what to do next."""
    _report(_open(record), record, as_json)


def _open(record: Path) -> MailMatch:
    match = open_match(record)
    if not isinstance(match, MailMatch) or not match.side:
        raise InputError(f"{record}: this is no player's copy of a game by mail.")
    return match


@contextmanager
def _taking(file: Path, as_json: bool) -> Iterator[TurnFile]:
    raw = read_bytes(file, MAX_FILE_BYTES)
    try:
        with reading(file):
            yield read_turn_file(raw)
    except RefusedFile as refusal:
        way = "\nTo accept them, add --accept." if isinstance(refusal, RulesDiffer) else ""
        complain(f"{file} is refused: {refusal}{way}")
        if as_json:
            say_json({"taken": False, "refusal": str(refusal)})
        raise typer.Exit(1) from None


def _report(
    match: MailMatch, record: Path, as_json: bool, since: int | None = None, **more: Any
) -> None:
    shown = match.particulars(match.side)
    mail, log = shown["mail"], [] if since is None else match.log(match.side, since)
    if as_json:
        result = match.result and asdict(match.result)
        say_json(mail | {"dice": shown["dice"], "result": result, "log": log} | more)
        return
    for line in log:
        for note in () if line["selection"] else (*line["notes"], *line["events"]):
            say(f"{note['text']} [{', '.join(note['cites'])}]")
    say_wrapped(
        f"You play {match.side}, in turn {match.turn}. The dice are {_DICE[shown['dice']]}."
    )
    if mail["ready"]:
        say(f"Next: hexside mail send {record}")
    elif match.result:
        say("The game is over.")
    elif mail["holder"] == match.side:
        say(f"It is for you to act: hexside show {record} --side {match.side}")
    else:
        say(f"You are waiting for file {mail['files'] + 1}, from {mail['holder']}.")
