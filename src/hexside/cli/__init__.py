"""The command line: one file for each command. It parses and prints, and holds no rules."""

import os
import sys
import warnings
from typing import Annotated, Any

import typer

from hexside.cli import act, games, host, judge, mail, new, rules, serve, show, simulate, verify
from hexside.cli.check import check
from hexside.cli.components import components
from hexside.cli.create import create
from hexside.cli.import_ import import_
from hexside.cli.output import complain
from hexside.core.errors import InputError
from hexside.match.version import VERSION

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,  # The boxed help shows a flag as if it took a value.
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    serve.serve,
    games.games,
    rules.rules,
    judge.judge,
    new.new,
    act.act,
    show.show,
    verify.verify,
    simulate.simulate,
):
    app.command()(command)
app.command()(check)
app.command()(components)
app.command()(create)
app.command("import")(import_)
app.add_typer(mail.app, name="mail")
app.add_typer(host.app, name="host")


@app.callback(invoke_without_command=True)
def hexside(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
    host: serve.Host = serve.DEFAULT_HOST,
    port: serve.Port = None,
    data_dir: serve.DataDir = None,
    no_browser: serve.NoBrowser = False,
) -> None:
    """An umpire for hex-and-counter wargames. With no command, it opens the table in a browser."""
    if version:
        print(f"hexside {VERSION}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve.serve(host, port, data_dir, no_browser)
    elif (host, port, data_dir, no_browser) != (serve.DEFAULT_HOST, None, None, False):
        raise InputError("The server's flags go after `serve`, or with no command at all.")


def main() -> None:
    def warn(message: Warning | str, *where: Any, **more: Any) -> None:
        complain(f"warning: {message}")

    warnings.showwarning = warn
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="hexside")
    except InputError as error:
        complain(str(error))
        sys.exit(2)
    except OSError as error:
        complain(f"{error.filename or 'A file'}: {error.strerror or error}.")
        sys.exit(2)
    except Exception as error:
        if os.environ.get("HEXSIDE_DEBUG"):
            raise
        complain(f"a fault in Hexside: {error!r}. HEXSIDE_DEBUG=1 shows where; please report it.")
        sys.exit(2)
