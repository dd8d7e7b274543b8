"""The page and its files, served so that a browser asks for few, and keeps them."""

import mimetypes
import re
from hashlib import blake2b
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from hexside.web.bundles import Bundler, beside

STATIC = Path(__file__).parent / "static"

_FOR_GOOD = {"Cache-Control": "max-age=31536000, immutable"}
_MAIN = "js/main.js"
_STYLES = "css/page.css"
_CSS_IMPORT = re.compile(r'^@import url\("([\w-]+\.css)"\);$', re.MULTILINE)
_LATE_IMPORT = re.compile(r'await import\("(\.[^"]+)"\)')


class Edition:
    """The files as they stood at one time. Their addresses hold `name`, so none goes stale."""

    def __init__(self, folder: Path) -> None:
        self.stamps = paths = _stamps(folder)
        self.files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        digest = blake2b(digest_size=6)
        for path, content in self.files.items():
            digest.update(path.encode() + content)
        self.name = digest.hexdigest()
        self.files[_STYLES] = self._styles(_STYLES).encode()
        self.files |= self._bundles()

    def page(self) -> str:
        return self._text("index.html").replace('"/static/', f'"/edition/{self.name}/')

    def _bundles(self) -> dict[str, bytes]:
        """main.js and each screen that it loads stand for all that they import."""
        bundler = Bundler(self._text)
        first, bundles = bundler.needed(_MAIN), {_MAIN: bundler.bundle(_MAIN)}
        for name in _LATE_IMPORT.findall(self._text(_MAIN)):
            bundles[beside(_MAIN, name)] = bundler.bundle(beside(_MAIN, name), first)
        return {path: text.encode() for path, text in bundles.items()}

    def _styles(self, path: str) -> str:
        return _CSS_IMPORT.sub(lambda line: self._styles(f"css/{line[1]}"), self._text(path))

    def _text(self, path: str) -> str:
        return self.files.get(path, b"").decode().replace("\r\n", "\n")


def _stamps(folder: Path) -> dict[Path, tuple[int, int]]:
    found = ((path, path.stat()) for path in sorted(folder.rglob("*")) if path.is_file())
    return {path: (status.st_mtime_ns, status.st_size) for path, status in found}


def routes(folder: Path = STATIC) -> list[Route]:
    edition: Edition | None = None

    def page(request: Request) -> Response:
        # So that a reload shows an edit.
        nonlocal edition
        if edition is None or edition.stamps != _stamps(folder):
            edition = Edition(folder)
        return HTMLResponse(edition.page())

    async def file(request: Request) -> Response:
        nonlocal edition
        edition = edition or Edition(folder)
        path = request.path_params["path"]
        if path not in edition.files:
            raise HTTPException(404)
        # A page that was opened before an upgrade gets today's file, but must not keep it.
        headers = _FOR_GOOD if request.path_params["name"] == edition.name else None
        return Response(edition.files[path], 200, headers, mimetypes.guess_type(path)[0])

    return [Route("/", page), Route("/edition/{name}/{path:path}", file)]
