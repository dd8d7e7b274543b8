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
from hexside.web import assets, desk, library, matches
from hexside.web.guard import Guard
from hexside.web.messages import json
from hexside.web.store import Store, StoreError


def create_app(store: Store, host: str | None = "127.0.0.1") -> Starlette:
    # Windows takes this from the registry, where it is often wrong, and modules then do not load.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    return Starlette(
        routes=[
            *assets.routes(),
            Mount("/static", StaticFiles(directory=assets.STATIC)),
            *matches.routes(store),
            *library.routes(),
            *desk.routes(),
        ],
        middleware=[Middleware(Guard, host=host)],
        exception_handlers={
            HTTPException: _refuse,
            ClientDisconnect: lambda *_: Response(status_code=400),
            InputError: lambda _, error: json({"error": str(error)}, 400),
            StoreError: lambda _, error: json({"error": str(error)}, 503),
        },
    )


def _refuse(request: Request, error: Any) -> Response:
    response = json({"error": error.detail}, error.status_code)
    response.headers.update(error.headers or {})
    return response
