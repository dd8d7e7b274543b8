"""Keeps other sites in the same browser from driving the server, and sets safe headers."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from anyio import to_thread
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from hexside.web.limits import Allowance
from hexside.web.settings import Settings

LOOPBACK = frozenset({"127.0.0.1", "localhost", "::1"})
BURST_SECONDS = 10
THREADS = 3
"""More would spend their time handing the interpreter to one another."""

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Guard:
    """With `host` None the server listens on every address, and goes by any of them.

    It never goes by an unknown name: another site could point its own at this machine.
    """

    def __init__(self, app: ASGIApp, host: str | None, settings: Settings) -> None:
        self._app, self._any_address = app, host is None
        own = (host or socket.gethostname()).lower()
        self._public = urlsplit(settings.public_url.lower())
        self._names = {*LOOPBACK, own, self._public.hostname or own}
        self._names |= {f"{own}.local"} if host is None else set()
        words = f"This server takes {settings.rate} requests a second from one address."
        self._requests = Allowance(settings.rate * BURST_SECONDS, BURST_SECONDS, words)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-cache")
            await send(message)

        # It belongs to the event loop, which does not exist when the application is made.
        to_thread.current_default_thread_limiter().total_tokens = THREADS
        app = self._app
        try:
            if scope["type"] != "lifespan":
                self._admit(scope)
        except HTTPException as refusal:
            answer = JSONResponse({"error": refusal.detail}, refusal.status_code, refusal.headers)
            app = answer if scope["type"] == "http" else WebSocketClose()
        await app(scope, receive, send_safely)

    def _admit(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        try:
            if not self._goes_by(urlsplit(f"//{host}").hostname or ""):
                words = "This server does not answer to that name. Its host can give --public-url."
                raise HTTPException(403, words)
            if origin is not None and not self._is_own(origin.lower(), host):
                raise HTTPException(403, "Requests from other sites are refused.")
        except ValueError:
            raise HTTPException(403, "The Host or Origin header cannot be read.") from None
        if scope["path"].startswith("/api/"):
            self._requests.spend(address_of(scope))

    def _goes_by(self, name: str) -> bool:
        try:
            return name in self._names or (self._any_address and bool(ip_address(name)))
        except ValueError:
            return False

    def _is_own(self, origin: str, host: str) -> bool:
        parts = urlsplit(origin)
        return bool(parts.netloc) and (parts.netloc == host or parts[:2] == self._public[:2])


def address_of(scope: Scope) -> str:
    return str((scope.get("client") or ("",))[0])
