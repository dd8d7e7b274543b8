"""Keeps other sites in the same browser from driving the server, and sets safe headers."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = frozenset({"127.0.0.1", "localhost", "::1"})

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Guard:
    """With `host` None the server listens on every address, and goes by any name."""

    def __init__(self, app: ASGIApp, host: str | None) -> None:
        self._app = app
        self._names = None if host is None else LOOPBACK | {host.lower()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-cache")
            await send(message)

        problem = self._problem(Headers(scope=scope)) if scope["type"] == "http" else None
        app = JSONResponse({"error": problem}, 403) if problem else self._app
        await app(scope, receive, send_safely)

    def _problem(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        try:
            if self._names is not None and urlsplit(f"//{host}").hostname not in self._names:
                return "This server does not answer to that host name."
            if origin is not None and urlsplit(origin).netloc != host:
                return "Requests from other sites are refused."
        except ValueError:
            return "The Host or Origin header cannot be read."
        return None
