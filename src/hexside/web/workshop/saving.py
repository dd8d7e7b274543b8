"""Writing a draft's files. Nothing of the owner's is lost: what cannot be kept is put aside."""

import os
import secrets
import shutil
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct

from hexside.components.files import MAX_FILE_BYTES, fit, proper_toml, read_text, reading
from hexside.core.errors import InputError
from hexside.web.workshop import tomls
from hexside.web.workshop.folder import OVERLAYS, Folder
from hexside.web.workshop.grids import Cells, Source

ASIDE = "replaced"
MAX_FILES = 200


class Draft(Struct, forbid_unknown_fields=True):
    files: dict[str, dict[str, Any] | None] = {}
    """Those that have been changed. None drops the folder's own."""
    stamps: dict[str, str] = {}
    """Of the files as they were read."""
    overrule: tuple[str, ...] = ()
    """To be saved although they have changed on disk since."""


class Change(NamedTuple):
    old: Path | None
    new: Path | None
    content: bytes = b""
    loses: bool = False
    """The old file has something that the new one lacks."""
    lines: tuple[int, ...] = ()
    """Where each row of a table stands."""


def conflicts(folder: Folder, draft: Draft) -> list[str]:
    for name in draft.files:
        folder.own(name)
    changed = [name for name in draft.files if folder.stamp(name) != draft.stamps.get(name, "")]
    return [name for name in changed if name not in draft.overrule]


def save(folder: Folder, draft: Draft) -> list[str]:
    """All is written out before anything is replaced. Gives the files that were put aside."""
    planned = changes(folder, draft.files)
    drafts: dict[Path, Path] = {}
    kept = []
    try:
        for old, new, content, *_ in planned.values():
            if new and not (new == old and new.read_bytes() == content):
                drafts[new] = new.with_name(f".{secrets.token_hex(6)}.saving")
                _write(drafts[new], content, like=old)
        for name, (old, _, _, loses, _) in planned.items():
            if old and (loses or name in draft.overrule):
                kept.append(_put_aside(folder, old))
        for old, new, *_ in planned.values():
            # First, as it fails on Windows while a spreadsheet has the file open.
            if old and old != new:
                old.unlink()
            if new in drafts:
                drafts[new].replace(new)
    except OSError as error:
        name = Path(error.filename2 or error.filename or folder.path).name
        name = "The folder" if name.endswith(".saving") else name
        raise InputError(
            f"{name} cannot be written: {error.strerror}. If another program has it open, close "
            "it there and save again."
        ) from None
    finally:
        for path in drafts.values():
            with suppress(OSError):
                path.unlink(missing_ok=True)
    return kept


def changes(folder: Folder, files: Mapping[str, dict[str, Any] | None]) -> dict[str, Change]:
    if len(files) > MAX_FILES:
        raise InputError(f"At most {MAX_FILES} files can be saved at once.")
    planned = {}
    for name, document in files.items():
        old = folder.own(name)
        with reading(name):
            if document is None:
                planned[name] = Change(old, None, loses=True)
            elif name.endswith(".toml"):
                planned[name] = _toml(folder, name, old, document)
            else:
                planned[name] = _table(folder, name, old, fit(document, Cells))
            if len(planned[name].content) > MAX_FILE_BYTES:
                raise InputError(f"it would be over the limit of {MAX_FILE_BYTES // 2**20} MiB.")
    return planned


def _toml(folder: Folder, name: str, old: Path | None, document: dict[str, Any]) -> Change:
    model = old or (None if name in OVERLAYS else folder.stand_in(name))
    if model and not old and folder.document(name, model).keys() - document.keys():
        model = None  # It is no copy of ours, whose comments would mislead.
    text, loses = None, True
    with suppress(InputError):
        before = proper_toml(read_text(model)) if model else ""
        text = tomls.rewritten(before, document)
        loses = text is None or tomls.loses_comments(before, text)
    content = (text or tomls.fresh(document)).encode()
    return Change(old, old or folder.path / name, content, loses)


def _table(folder: Folder, name: str, old: Path | None, cells: Cells) -> Change:
    source = Source(cells, separator="" if old else ",")
    with suppress(InputError):
        source = folder.source(name, old) if old else source
    content, lines = source.written(cells)
    new = old if old and source.separator else (old or folder.path / name).with_suffix(".csv")
    return Change(old, folder.inside(new), content, not source.separator, tuple(lines))


def _write(path: Path, content: bytes, like: Path | None) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    if like:
        shutil.copymode(like, path)


def _put_aside(folder: Folder, path: Path) -> str:
    home = folder.inside(folder.path / ASIDE)
    home.mkdir(exist_ok=True)
    names = (f"{path.stem}{f'-{number}' * (number > 1)}{path.suffix}" for number in count(1))
    name = next(name for name in names if not os.path.lexists(home / name))
    shutil.copy2(path, home / name)
    return f"{ASIDE}/{name}"
