"""The route for owners' pictures. Whoever knows a picture's hash has seen a game that uses it.

It is outside /api/, whose limit of rate is fewer requests than one large game has counters.
"""

import re
from pathlib import Path

from anyio import CapacityLimiter, to_thread
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hexside.core.errors import InputError
from hexside.drawing import cuts
from hexside.drawing.gallery import Gallery

_FOR_GOOD = {"Cache-Control": "private, max-age=31536000, immutable"}
_TILE = re.compile(r"(\d{1,2})-(\d{1,4})-(\d{1,4})", re.ASCII)
_FACE_PIXELS = 400
_WHOLE_PIXELS = 512


def routes(gallery: Gallery) -> list[Route]:
    # Threads of their own, so that cutting up a map holds up neither a click nor the counters.
    for_maps, for_counters = CapacityLimiter(1), CapacityLimiter(1)

    def answer(sha256: str, part: str) -> Response:
        try:
            cut = (path := gallery.find(sha256)) and _cut(path, part)
        except InputError:
            cut = None
        if not cut:
            raise HTTPException(404, "This server has no such picture.")
        return Response(cut.content, 200, _FOR_GOOD, cut.kind)

    async def endpoint(request: Request) -> Response:
        sha256, part = request.path_params.values()
        threads = for_maps if _TILE.fullmatch(part) else for_counters
        return await to_thread.run_sync(answer, sha256, part, limiter=threads)

    return [Route("/art/{hash}/{part}", endpoint)]


def _cut(path: Path, part: str) -> cuts.Cut | None:
    if tile := _TILE.fullmatch(part):
        return cuts.tile(path, cuts.Tile(*map(int, tile.groups())))
    if part == "counter":
        return cuts.counter(path)
    if part == "face":
        return cuts.counter(path, shadow=False, most=_FACE_PIXELS)
    return cuts.fitted(path, _WHOLE_PIXELS) if part == "whole" else None
