"""The page and its files, served so that a browser asks for few, all at once, and keeps them."""

import json
import mimetypes
import posixpath
import re
from hashlib import blake2b
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

STATIC = Path(__file__).parent / "static"

_FOR_GOOD = {"Cache-Control": "max-age=31536000, immutable"}
_STYLES = "css/page.css"
_CSS_IMPORT = re.compile(r'^@import url\("([\w-]+\.css)"\);$', re.MULTILINE)
_IMPORT = re.compile(r'^(?:import|export) (?:[^;"(=]* from )?"(\.[^"]+)";', re.MULTILINE)
_LATE_IMPORT = re.compile(r'await import\("(\.[^"]+)"\)')


class Edition:
    """The files as they stood at one time. Their addresses hold `name`, so none goes stale."""

    def __init__(self, folder: Path) -> None:
        paths = sorted(path for path in folder.rglob("*") if path.is_file())
        self.files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        digest = blake2b(digest_size=6)
        for path, content in self.files.items():
            digest.update(path.encode() + content)
        self.name = digest.hexdigest()
        self.files[_STYLES] = self._styles(_STYLES).encode()

    def page(self) -> str:
        """It lists each screen's modules, which a browser would find only one level at a time."""
        screens = _LATE_IMPORT.findall(self._text("js/main.js"))
        first = self._needed("js/main.js")
        modules = {
            screen: [
                f"/static/{path}"
                for path in self._needed(posixpath.normpath(f"js/{screen}"))
                if path not in first
            ]
            for screen in screens
        }
        links = "".join(f'<link rel="modulepreload" href="/static/{path}">' for path in first[1:])
        listed = f'<script type="application/json" id="modules">{json.dumps(modules)}</script>'
        page = self._text("index.html").replace("</head>", f"{links}{listed}</head>")
        return page.replace('"/static/', f'"/edition/{self.name}/')

    def _needed(self, module: str) -> list[str]:
        found = [module]
        for path in found:
            for name in _IMPORT.findall(self._text(path)):
                other = posixpath.normpath(posixpath.join(posixpath.dirname(path), name))
                if other not in found:
                    found.append(other)
        return found

    def _styles(self, path: str) -> str:
        return _CSS_IMPORT.sub(lambda line: self._styles(f"css/{line[1]}"), self._text(path))

    def _text(self, path: str) -> str:
        return self.files.get(path, b"").decode().replace("\r\n", "\n")


def routes(folder: Path = STATIC) -> list[Route]:
    edition: Edition | None = None

    def page(request: Request) -> Response:
        # Read afresh, so that a reload shows an edit.
        nonlocal edition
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
