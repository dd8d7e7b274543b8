"""Starting the server."""

import errno
import gc
import socket
import sys
import threading
import webbrowser
from array import array
from pathlib import Path

import platformdirs
import uvicorn
from starlette.types import ASGIApp

from hexside.core.errors import InputError
from hexside.games import installed
from hexside.hexes.search import BARRED, default_searcher
from hexside.match.game import load_game
from hexside.web.app import create_app
from hexside.web.live import MAX_HELLO_BYTES
from hexside.web.settings import Settings
from hexside.web.store import Store

DEFAULT_PORT = 8642
MAX_CONNECTIONS = 2000
EVERY_ADDRESS = ("0.0.0.0", "::")


def data_folder(chosen: Path | None) -> Path:
    return chosen or platformdirs.user_data_path("hexside", appauthor=False)


def server_for(app: ASGIApp) -> uvicorn.Server:
    """It logs no requests. It believes X-Forwarded-For from a proxy on this machine alone."""
    config = uvicorn.Config(
        app,
        log_level="warning",
        lifespan="off",
        ws="websockets-sansio",
        ws_max_size=MAX_HELLO_BYTES,
        ws_per_message_deflate=False,
        limit_concurrency=MAX_CONNECTIONS,
        timeout_keep_alive=75,  # A connection that closes just as it is reused loses a request.
        timeout_graceful_shutdown=5,
    )
    return uvicorn.Server(config)


def run(
    host: str, port: int | None, store: Store, settings: Settings, *, open_browser: bool
) -> None:
    listener = _listen(host, port)
    name = "127.0.0.1" if host == "0.0.0.0" else "::1" if host == "::" else host
    address = f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}/"
    kept = f"Games are kept in {store.database.folder}"
    print(f"Hexside is at {address} (Ctrl-C stops it). {kept}", flush=True)
    # The socket already listens, so a browser that is quicker than the server just waits.
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    # Each query gives up the interpreter, and at the usual 5 ms one busy thread slows all others.
    sys.setswitchinterval(0.001)
    # Every answer makes thousands of short-lived objects, and the games in memory are large.
    gc.set_threshold(50_000, 20, 100)
    threading.Thread(target=_warm_up, daemon=True).start()
    app = create_app(store, None if host in EVERY_ADDRESS else host, settings)
    try:
        server_for(app).run([listener])
    except KeyboardInterrupt:
        pass
    finally:
        store.close()


def _warm_up() -> None:
    """Do the slow first steps while the browser opens."""
    for game in installed():
        load_game(game).describe()
    # The first search loads the compiled kernel, which takes half a second.
    nowhere = array("i", [BARRED] * 6)
    default_searcher()(nowhere, nowhere, nowhere)(bytearray(1), [0], 0, False)
    # These stay for good, and a full collection that went through them would hold up a click.
    gc.freeze()


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, DEFAULT_PORT if port is None else port), family=family
        )
    except (OSError, UnicodeError, TypeError) as error:
        if port is None and getattr(error, "errno", None) == errno.EADDRINUSE:
            print(
                f"Port {DEFAULT_PORT} is taken. A browser lists games under the port they began on."
            )
            return _listen(host, 0)
        reason = getattr(error, "strerror", None) or error
        raise InputError(
            f"Cannot listen on {host}, port {port or DEFAULT_PORT}: {reason}."
        ) from None
    # Accepted sockets inherit this. Without it, each answer can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
