"""hexside serve"""

import os
from pathlib import Path
from typing import Annotated

import typer

DEFAULT_HOST = "127.0.0.1"

Host = Annotated[str, typer.Option(help="The address to listen on.")]
Port = Annotated[
    int | None, typer.Option(min=0, max=65535, help="By default 8642; 0 takes any free port.")
]
DataDir = Annotated[Path | None, typer.Option(metavar="DIR", help="Where games are kept.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")]
PublicUrl = Annotated[str, typer.Option(metavar="URL", help="Where players reach this server.")]
Rate = Annotated[
    int | None,
    typer.Option(min=1, help="For one address: requests a second, and new games an hour."),
]
MaxGames = Annotated[int | None, typer.Option(min=1, help="By default 10,000.")]
Webhook = Annotated[str, typer.Option(metavar="URL", help="Where notices of turns are posted.")]
Smtp = Annotated[str, typer.Option(metavar="URL", help="Such as smtp://mail.example:587.")]
MailFrom = Annotated[str, typer.Option(metavar="ADDRESS", help="The sender of notices by mail.")]
Folders = Annotated[
    list[Path] | None,
    typer.Option(
        "--components",
        metavar="DIR",
        exists=True,
        file_okay=False,
        help="Offer this folder's game too, and open it to the workshop.",
    ),
]


def serve(
    host: Host = DEFAULT_HOST,
    port: Port = None,
    data_dir: DataDir = None,
    no_browser: NoBrowser = False,
    public_url: PublicUrl = "",
    rate: Rate = None,
    max_games: MaxGames = None,
    webhook: Webhook = "",
    smtp: Smtp = "",
    mail_from: MailFrom = "",
    folders: Folders = None,
) -> None:
    """Serve the table, and open it in a browser."""
    from hexside.web.guard import LOOPBACK
    from hexside.web.server import data_folder, run
    from hexside.web.settings import RATE_AT_HOME, RATE_FOR_A_CLUB, Settings
    from hexside.web.store import Store

    user, password = (os.environ.get(f"HEXSIDE_SMTP_{part}", "") for part in ("USER", "PASSWORD"))
    at_home = host in LOOPBACK and not public_url
    settings = Settings(
        public_url=public_url,
        rate=rate or (RATE_AT_HOME if at_home else RATE_FOR_A_CLUB),
        webhook=webhook or os.environ.get("HEXSIDE_WEBHOOK", ""),
        smtp=smtp,
        mail_from=mail_from,
        smtp_login=(user, password) if user else None,
        think_apart=True,
        folders=tuple(folders or ()),
        workshop=at_home,
    )
    store = Store(data_folder(data_dir), max_games)
    run(host, port, store, settings, open_browser=not no_browser)
