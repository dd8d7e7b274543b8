"""The server's application. docs/http.md describes its routes."""

import mimetypes
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from hexside.core.errors import InputError
from hexside.match.mail.postbag import RefusedFile
from hexside.web import (
    acting,
    assets,
    computer,
    desk,
    library,
    live,
    lounge,
    mail,
    matches,
    starting,
)
from hexside.web.club import Club
from hexside.web.database import StoreError
from hexside.web.guard import Guard
from hexside.web.messages import json
from hexside.web.settings import Settings
from hexside.web.store import Store
from hexside.web.workshop import routes as workshop


def create_app(
    store: Store, host: str | None = "127.0.0.1", settings: Settings | None = None
) -> Starlette:
    club = Club(store, settings or Settings())
    # Windows takes this from the registry, where it is often wrong, and modules then do not load.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Starlette(
        routes=[
            *assets.routes(),
            Mount("/static", StaticFiles(directory=assets.STATIC)),
            *acting.routes(store),
            *matches.routes(store),
            *(route for part in (starting, computer, lounge, mail) for route in part.routes(club)),
            *live.routes(club),
            *library.routes(club.shelf, workshop=club.settings.workshop),
            *desk.routes(club.shelf),
            *workshop.routes(club.shelf, club.settings),
        ],
        middleware=[Middleware(Guard, host=host, settings=club.settings)],
        exception_handlers={
            HTTPException: _refuse,
            ClientDisconnect: lambda *_: Response(status_code=400),
            InputError: lambda _, error: json({"error": str(error)}, 400),
            RefusedFile: mail.refuse,
            StoreError: lambda _, error: json({"error": str(error)}, 503),
        },
    )
    app.state.shelf = club.shelf
    return app


def _refuse(request: Request, error: Any) -> Response:
    response = json({"error": error.detail}, error.status_code)
    response.headers.update(error.headers or {})
    return response
