"""The workshop's routes. A request names a folder by its key on the shelf, and never by a path."""

import shutil
import threading
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from anyio import CapacityLimiter, to_thread
from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from hexside.components.images import MAX_IMAGE_BYTES, read_image
from hexside.core.errors import InputError, quoted
from hexside.importers.limits import MAX_ARCHIVE_BYTES
from hexside.web.messages import Endpoint, json, parse, with_body
from hexside.web.settings import Settings
from hexside.web.shelf import Shelf
from hexside.web.workshop.checking import checked, files_in
from hexside.web.workshop.facts import ROUTES, facts
from hexside.web.workshop.folder import Folder
from hexside.web.workshop.mapping import ASKS
from hexside.web.workshop.opening import opened
from hexside.web.workshop.pictures import add_picture, shown, size_of
from hexside.web.workshop.saving import Draft, conflicts, save
from hexside.web.workshop.scratch import Scratch, receive
from hexside.web.workshop.starting import Start, Upload, rulesets, start

MAX_DRAFT_BYTES = 32 * 2**20
MAX_UPLOADS = 3
"""So many may wait to be used. One more, and the oldest is dropped."""

_THUMBNAIL = 320
_PACKED = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".xlsx", ".ods")
_CLOSED = (
    "The workshop changes files on the server's computer, so it is open only on a server that "
    "nobody else can reach. Run `hexside` on your own computer, without --host or --public-url."
)


def routes(shelf: Shelf, settings: Settings) -> list[Route]:
    shop = Workshop(shelf)

    def route(method: str, path: str, endpoint: Endpoint) -> Route:
        async def guarded(request: Request) -> Response:
            if not settings.workshop:
                raise HTTPException(403, _CLOSED)
            try:
                return await endpoint(request)
            except OSError as error:
                raise HTTPException(503, f"The disk refused: {error.strerror or error}.") from None

        return Route(f"/api/v1/workshop{path}", guarded, methods=[method])

    def plain(method: str, path: str, handler: Callable[[Request, bytes], Any]) -> Route:
        def answer(request: Request, body: bytes) -> Response:
            result = handler(request, body)
            return result if isinstance(result, Response) else json(result)

        return route(method, path, with_body(answer, MAX_DRAFT_BYTES))

    def ask(name: str, handler: Callable[[Path, bytes], Any]) -> Route:
        return plain("POST", f"/folders/{{key}}/{name}", lambda r, b: handler(shop.path(r), b))

    return [
        plain("GET", "", lambda *_: shop.home()),
        route("POST", "/uploads", shop.upload),
        plain("GET", "/uploads/{upload}/image", lambda request, _: shop.thumbnail(request)),
        plain("POST", "/uploads/{upload}/drop", lambda r, _: shop.drop(r.path_params["upload"])),
        plain("POST", "/folders", lambda _, body: shop.start(parse(body, Start))),
        plain("GET", "/folders/{key}", lambda r, _: opened(r.path_params["key"], shop.folder(r))),
        plain("GET", "/folders/{key}/stamps", lambda request, _: shop.folder(request).stamps()),
        plain("GET", "/folders/{key}/image", lambda request, _: shown(request, shop.path(request))),
        plain("GET", "/folders/{key}/zip", lambda request, _: shop.pack(shop.path(request))),
        route("POST", "/folders/{key}/images", shop.add_picture),
        ask("save", shop.save),
        ask("check", shop.check),
        *(ask(name, handler) for name, handler in (ASKS | ROUTES).items()),
    ]


class Workshop:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._scratch = Scratch(shelf.home.parent)
        self._uploads: dict[str, Upload] = {}
        self._mirrors: dict[Path, Path] = {}
        self._writing, self._checking = threading.Lock(), threading.Lock()
        self._threads = CapacityLimiter(2)

    def path(self, request: Request) -> Path:
        key = request.path_params["key"]
        path = self._shelf.folders().get(key)
        if path is None or not path.is_dir():
            raise HTTPException(404, f"There is no folder {quoted(key)}.")
        return path

    def folder(self, request: Request) -> Folder:
        return Folder(self.path(request))

    def home(self) -> dict[str, Any]:
        known = rulesets()
        names = {it["id"]: f"{it['id']} rules" if it["classic"] else it["title"] for it in known}
        folders = [
            {"key": key, "title": it.title, "rules": names.get(it.ruleset, ""), "path": str(path)}
            for key, path in self._shelf.folders().items()
            for it in [Folder(path)]
        ]
        limits = {"upload_limit": MAX_ARCHIVE_BYTES, "picture_limit": MAX_IMAGE_BYTES}
        return {"folders": folders, "rulesets": known, "home": str(self._shelf.home)} | limits

    async def upload(self, request: Request) -> Response:
        room, name = self._scratch.new(), _name_of(request)
        try:
            await receive(request, room / "upload.bin", MAX_ARCHIVE_BYTES)
            upload = await self._apart(Upload, room / "upload.bin", name)
        except BaseException:
            shutil.rmtree(room, ignore_errors=True)
            raise
        self._uploads[room.name] = upload
        for old in list(self._uploads)[:-MAX_UPLOADS]:
            await self._apart(self.drop, old)
        return json(upload.found | {"upload": room.name})

    def thumbnail(self, request: Request) -> Response:
        if (upload := self._uploads.get(request.path_params["upload"])) is None:
            raise HTTPException(404, "There is no such upload.")
        return shown(request, upload.folder, _THUMBNAIL)

    def drop(self, token: str) -> dict[str, Any]:
        with self._writing:
            if upload := self._uploads.pop(token, None):
                shutil.rmtree(upload.file.parent, ignore_errors=True)
        return {}

    def start(self, asked: Start) -> Response:
        with self._writing, self._scratch.room() as room:
            key = start(self._shelf, asked, self._uploads.get(asked.upload), room)
        self.drop(asked.upload)
        return json({"key": key}, 201)

    async def add_picture(self, request: Request) -> Response:
        def keep(path: Path, upload: Path) -> dict[str, Any]:
            file = add_picture(Folder(path), upload, _name_of(request))
            return {"file": file} | size_of(read_image(path / file))

        path = self.path(request)
        with self._scratch.room() as room:
            await receive(request, room / "upload.bin", MAX_IMAGE_BYTES)
            return json(await self._apart(keep, path, room / "upload.bin"), 201)

    def save(self, path: Path, body: bytes) -> Response:
        draft = parse(body, Draft)
        with self._writing:
            folder = Folder(path)
            if changed := conflicts(folder, draft):
                words = f"Changed on disk since the folder was read: {', '.join(changed)}."
                return json({"error": words, "conflicts": changed}, 409)
            kept = save(folder, draft)
            stamps = {name: folder.stamp(name) for name in draft.files}
        ruleset = Folder(path).ruleset
        return json(
            {"stamps": stamps, "kept": kept, "facts": facts(path, ruleset) if ruleset else {}}
        )

    def check(self, path: Path, body: bytes) -> dict[str, Any]:
        draft = parse(body, Draft)
        with self._checking:
            if path not in self._mirrors:
                self._mirrors[path] = self._scratch.new() / path.name
            return checked(Folder(path), draft, self._mirrors[path])

    def pack(self, path: Path) -> Response:
        room = self._scratch.new()
        done = BackgroundTask(shutil.rmtree, room, ignore_errors=True)
        with zipfile.ZipFile(room / "folder.zip", "w", strict_timestamps=False) as archive:
            for name in files_in(path):
                way = zipfile.ZIP_STORED if name.suffix.lower() in _PACKED else zipfile.ZIP_DEFLATED
                archive.write(path / name, path.name / name, way)
        return FileResponse(room / "folder.zip", filename=f"{path.name}.zip", background=done)

    async def _apart(self, work: Callable[..., Any], *arguments: Any) -> Any:
        return await to_thread.run_sync(work, *arguments, limiter=self._threads)


def _name_of(request: Request) -> str:
    """Only ever a hint for a name of our own making, and for messages."""
    name = request.query_params.get("name", "").replace("\\", "/").rpartition("/")[2][-120:]
    if not name.strip():
        raise InputError("Give the file's name as `name`.")
    return name
