"""The turn file: one JSON document, with a digest of all that it says."""

import hashlib
import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from hexside.components.files import decoded
from hexside.core.errors import InputError
from hexside.games import find_package
from hexside.match.mail.postbag import RefusedFile
from hexside.match.patch import Json
from hexside.match.post import Postmark
from hexside.match.record import Entry, Header
from hexside.match.version import VERSION

FORMAT = 1
SUFFIX = ".hexturn"
MAX_FILE_BYTES = 16 * 2**20
MAX_MOVES = 20_000


class TurnFile(Struct, frozen=True):
    id: Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]
    game: str
    dice: str
    postmark: Postmark
    moves: Annotated[tuple[Entry, ...], Meta(max_length=MAX_MOVES)]
    header: Header | None = None
    """The first file has it, and so invites the others."""


def compose(header: Header, mark: Postmark, lines: Sequence[bytes]) -> tuple[str, bytes]:
    """The digest and the file. `lines` are the record's own, so an upgrade changes neither."""
    moves = [json.loads(line) for line in lines]
    for move in moves:
        del move["hash"]
    stamp = {k: value for k, value in msgspec.structs.asdict(mark).items() if k != "digest"}
    about = {"id": header.mail, "game": header.game, "dice": header.dice}
    body: Json = {"hexside_turn": FORMAT, **about, "postmark": stamp}
    if mark.number == 1:
        body["header"] = moves.pop(0)
    body["moves"] = moves
    stamp["digest"] = digest = _digest(body)
    head = ",\n".join(f'"{key}": {json.dumps(body[key])}' for key in body if key != "moves")
    listed = ",\n".join(map(json.dumps, moves))
    return digest, f'{{{head},\n"moves": [\n{listed}\n]}}\n'.encode()


def read_turn_file(raw: bytes) -> TurnFile:
    """A mail program may change the spacing, the line ends or the encoding, but nothing else."""
    if len(raw) > MAX_FILE_BYTES:
        raise InputError(f"a turn file has at most {MAX_FILE_BYTES // 2**20} MiB.")
    text = decoded(raw)
    try:
        body: Any = json.loads(text)
    except (ValueError, RecursionError) as error:
        if '"hexside_turn"' in text[:100]:
            raise RefusedFile(f"it is damaged or cut short ({error}). Ask for it again.") from None
        body = None
    number = body.get("hexside_turn") if isinstance(body, dict) else None
    if type(number) is int and number > FORMAT:
        raise InputError(
            f"it has format {number}, which needs a newer Hexside. Upgrade to open it."
        )
    if number != FORMAT:
        raise InputError("this is not a Hexside turn file.")
    try:
        file = msgspec.convert(body, TurnFile)
        msgspec.json.encode(file)  # It must go into a record as it is.
        body["postmark"].pop("digest", None)
        intact = _digest(body) == file.postmark.digest
    except (msgspec.ValidationError, RecursionError, ValueError, OverflowError) as error:
        raise RefusedFile(f"it has been altered or damaged: {error}.") from None
    if not intact:
        raise RefusedFile("it has been altered since it was written: its digest does not match.")
    return file


@cache
def rules_version(game: str) -> str:
    """The release, and a digest of the code that rules on this game, which can change between."""
    root, digest = Path(__file__).parents[2], hashlib.sha256()
    for folder in (root / "core", root / "mechanics", find_package(game).folder):
        for path in sorted(folder.rglob("*.py"), key=Path.as_posix):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return f"{VERSION}+{digest.hexdigest()[:8]}"


def _digest(body: Json) -> str:
    return hashlib.sha256(json.dumps(body, separators=(",", ":")).encode()).hexdigest()
