"""The WebSocket on which a game's news arrives. It only tells; actions go over HTTP."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from hexside.core.errors import InputError
from hexside.web.club import Club
from hexside.web.database import StoreError
from hexside.web.lounge import company
from hexside.web.messages import parse
from hexside.web.rooms import Count
from hexside.web.seating import seat_with, side_in

HELLO_SECONDS = 10
MAX_HELLO_BYTES = 4096
_CLOSED_WITH = 4000
"""Plus the HTTP status that the same fault would get."""


class Hello(Struct, forbid_unknown_fields=True):
    """The first and only message. The token is not in the address, which proxies log."""

    token: str
    since: Count | None = None
    """The first line of the log that is wanted. With none, no lines are sent."""
    messages: Count = 0


def routes(club: Club) -> list[WebSocketRoute]:
    return [WebSocketRoute("/api/v1/matches/{id}/live", partial(_serve, club))]


class _Correspondent:
    def __init__(self, club: Club, key: str, hello: Hello) -> None:
        self._club, self._key, self._hello = club, key, hello
        self._said: dict[str, Any] = {}
        self._side = ""

    def news(self) -> str | None:
        """None if nothing has changed that this seat may know of, such as another's draft."""
        club, hello = self._club, self._hello
        with club.store.using(self._key) as match:
            room, seat = seat_with(club.store, self._key, hello.token)
            side = side_in(room, seat)
            if hello.since is not None and self._side not in ("", side):
                hello.since = 0  # The seat has changed hands, and its log is numbered another way.
            self._side = side
            log = [] if hello.since is None else match.log(side, hello.since)
            state = company(club, room) | {
                "version": match.record.version(side),
                "turn": match.turn,
                "to_act": match.to_act,
                "result": match.result and msgspec.structs.asdict(match.result),
            }
        messages = club.store.rooms.messages(self._key, hello.messages)
        if state == self._said and not log and not messages:
            return None
        self._said = state
        hello.messages += len(messages)
        if hello.since is not None:
            hello.since += len(log)
        return msgspec.json.encode(state | {"log": log, "messages": messages}).decode()


async def _serve(club: Club, socket: WebSocket) -> None:
    await socket.accept()
    try:
        await _correspond(club, socket)
        return
    except WebSocketDisconnect:
        return
    except HTTPException as refusal:
        status, reason = refusal.status_code, refusal.detail
    except InputError as error:
        status, reason = 400, str(error)
    except StoreError as error:
        status, reason = 503, str(error)
    except TimeoutError:
        status, reason = 401, f"Send your token within {HELLO_SECONDS} seconds."
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.close(_CLOSED_WITH + status, reason.encode()[:120].decode(errors="ignore"))


async def _correspond(club: Club, socket: WebSocket) -> None:
    first = await asyncio.wait_for(socket.receive(), HELLO_SECONDS)
    if first["type"] != "websocket.receive":
        return
    hello = parse(first.get("bytes") or (first.get("text") or "").encode(), Hello)
    key = socket.path_params["id"]
    _, seat = await run_in_threadpool(seat_with, club.store, key, hello.token)
    correspondent = _Correspondent(club, key, hello)
    with club.hub.listening(key, seat) as news:
        ended = asyncio.ensure_future(socket.receive())
        ended.add_done_callback(lambda _: news.set())
        try:
            while await news.wait() and not ended.done():
                news.clear()
                if text := await run_in_threadpool(correspondent.news):
                    await socket.send_text(text)
        finally:
            ended.cancel()
    if ended.result()["type"] == "websocket.receive":
        raise InputError("This socket only listens. Send actions over HTTP.")
