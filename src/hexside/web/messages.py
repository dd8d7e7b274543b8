"""Reading a request and writing an answer."""

from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import quote

import msgspec
from anyio import CapacityLimiter, to_thread
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from hexside.components.files import S, fit
from hexside.core.errors import InputError

MAX_BODY_BYTES = 16 * 1024
LARGE_BODY_BYTES = 2**20
SLOW_AT_ONCE = 8

Endpoint = Callable[[Request], Awaitable[Response]]


def with_body(
    handler: Callable[[Request, bytes], Response], limit: int = MAX_BODY_BYTES, slow: bool = False
) -> Endpoint:
    """An endpoint that reads the body, and then lets the rules work off the event loop.

    A `slow` one has threads of its own, so that its callers cannot use up everybody's.
    """
    threads = CapacityLimiter(SLOW_AT_ONCE) if slow or limit > LARGE_BODY_BYTES else None

    async def endpoint(request: Request) -> Response:
        too_large = HTTPException(413, f"This request has at most {limit} bytes.")
        stated = request.headers.get("content-length", "")
        if stated.isdecimal() and int(stated) > max(limit, LARGE_BODY_BYTES):
            raise too_large
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise too_large
        return await to_thread.run_sync(handler, request, bytes(body), limiter=threads)

    return endpoint


def parse(body: bytes, shape: type[S]) -> S:
    try:
        return fit(msgspec.json.decode(body), shape)
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError) as error:
        raise InputError(f"The body is not JSON: {error}.") from None


def line_number(request: Request, name: str) -> int | None:
    text = request.query_params.get(name)
    if text is not None and not (text.isascii() and text.isdigit() and len(text) < 10):
        raise InputError(f"`{name}` is the number of a line of the log.")
    return None if text is None else int(text)


def json(value: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def download(content: bytes, name: str, kind: str) -> Response:
    saving = {"Content-Disposition": f'attachment; filename="{quote(name)}"'}
    return Response(content, media_type=kind, headers=saving)
