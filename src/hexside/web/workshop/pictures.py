"""A folder's pictures: listing them, showing them safely, and adding one."""

import re
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from itertools import count
from pathlib import Path, PurePosixPath
from shutil import copyfileobj

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from hexside.components.images import Image, image_path, is_svg, opened, read_image
from hexside.core.errors import InputError, quoted
from hexside.drawing.cuts import Cut, fitted
from hexside.web.workshop.folder import Folder

LONGEST_SIDE = 6000
"""A larger map is shown reduced. Browsers hold an image whole, at four bytes a pixel."""


def pictures_in(folder: Path, named: Collection[str]) -> dict[str, dict[str, int]]:
    """Those in images/, and those that the folder's files name in any other way."""
    kept = (path.relative_to(folder).as_posix() for path in folder.glob("images/**/[!.]*.*"))
    found = {}
    for name in sorted({*kept, *named} - {""}):
        with suppress(InputError):
            found[name] = size_of(read_image(image_path(folder, name)))
    return found


def size_of(image: Image) -> dict[str, int]:
    return {"width": image.width, "height": image.height}


def shown(request: Request, folder: Path, longest: int = LONGEST_SIDE) -> Response:
    try:
        path = image_path(folder, request.query_params.get("file", ""))
        image = read_image(path)
    except (InputError, ValueError) as error:
        raise HTTPException(404, str(error)) from None
    headers = {"ETag": f'"{image.sha256}"'}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    is_map = max(image.width, image.height) > 1000
    cut = _map(path, image, longest) if is_map else fitted(path, longest)
    return Response(cut.content, media_type=cut.kind, headers=headers)


@lru_cache(maxsize=2)
def _map(path: Path, _: Image, longest: int) -> Cut:
    return fitted(path, longest)


def add_picture(folder: Folder, source: Path, name: str) -> str:
    """Copy a picture into images/, under a name that no other has. Gives that name."""
    try:
        image, suffix = read_image(source), _suffix(source)
    except InputError as error:
        raise InputError(str(error).replace(quoted(source.name), quoted(name))) from None
    images = folder.inside(folder.path / "images")
    images.mkdir(exist_ok=True)
    stem = slug(PurePosixPath(name.replace("\\", "/")).stem) or "picture"
    for number in count(1):
        path = images / f"{stem}{f'-{number}' * (number > 1)}{suffix}"
        try:
            with path.open("xb") as copy, source.open("rb") as original:
                copyfileobj(original, copy)
            break
        except FileExistsError:
            with suppress(InputError):
                if read_image(folder.inside(path)) == image:
                    break
    return f"images/{path.name}"


def slug(words: str) -> str:
    """A name that every file system takes."""
    name = "-".join(re.findall(r"[^\W_]+", words.lower().replace("'", "")))[:48].strip("-")
    return f"{name}-1" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", name) else name


def _suffix(path: Path) -> str:
    if is_svg(path):
        return ".svg"
    with opened(path) as image:
        return {"JPEG": ".jpg", "MPO": ".jpg"}.get(image.format or "", f".{image.format}".lower())
