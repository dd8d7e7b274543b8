"""A zip archive from a stranger. Entries are streamed, and their names never become paths."""

import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

from hexside.core.errors import InputError, quoted
from hexside.importers import limits
from hexside.importers.limits import OverLimitError, check_size

Entry = zipfile.ZipInfo

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, struct.error)
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1
_END, _END_64 = b"PK\5\6", b"PK\6\6"


class Archive:
    def __init__(self, file: IO[bytes]) -> None:
        size = file.seek(0, 2)
        check_size(size, limits.MAX_ARCHIVE_BYTES, "the archive has")
        _check_directory(file, size)
        try:
            self._zip = zipfile.ZipFile(file)
        except (*_DAMAGE, ValueError, OSError, OverflowError):
            raise InputError("the archive is damaged. Download it again.") from None
        entries = self._zip.infolist()
        _check_count(len(entries))
        allowed = limits.FREE_EXPANSION + limits.MAX_EXPANSION * size
        expanded = sum(entry.file_size for entry in entries)
        check_size(expanded, min(allowed, limits.MAX_EXPANDED_BYTES), "it would unpack to")
        self.entries = {_checked_name(entry): entry for entry in entries}
        self._folded = {name.casefold(): entry for name, entry in self.entries.items()}

    def find(self, *names: str) -> Entry | None:
        """The first of these files that is there, in this letter case or else in any."""
        found = [self.entries.get(name) for name in names]
        found += [self._folded.get(name.casefold()) for name in names]
        return next((entry for entry in found if entry and not entry.filename.endswith("/")), None)

    @contextmanager
    def open(self, entry: Entry, limit: int) -> Iterator[IO[bytes]]:
        """The stream ends at the size that the entry declares, whatever it really holds."""
        name = quoted(entry.filename)
        check_size(entry.file_size, limit, f"{name} has")
        if entry.flag_bits & _ENCRYPTED:
            raise InputError(f"{name} needs a password. Use a copy that has none.")
        # The other methods cannot be unpacked a piece at a time, and VASSAL does not read them.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(f"{name} is packed by an unusual method. Pack it as a plain zip.")
        damaged = InputError(f"{name} is damaged. Download the module again.")
        try:
            stream = self._zip.open(entry)
        except (*_DAMAGE, ValueError, OSError, OverflowError):
            raise damaged from None
        try:
            with stream:
                yield stream
        except _DAMAGE:
            raise damaged from None

    def read(self, entry: Entry, limit: int) -> bytes:
        with self.open(entry, limit) as stream:
            return stream.read(limit)


def _check_directory(file: IO[bytes], size: int) -> None:
    """zipfile loads the whole list of entries, so the list's size is looked at first."""
    file.seek(max(0, size - 2**16 - 100))
    tail = file.read()
    end = tail.rfind(_END, 0, len(tail) - 18)
    if end < 0:
        raise InputError(
            "this is not a zip archive, or it was cut short. Name a .vmod file, as downloaded."
        )
    count, length = struct.unpack_from("<HL", tail, end + 10)
    if (long_end := tail.rfind(_END_64, 0, max(0, end - 52))) >= 0 and tail[
        end - 20 : end - 16
    ] == b"PK\6\7":
        count, length = struct.unpack_from("<QQ", tail, long_end + 32)
    _check_count(count)
    check_size(length, limits.MAX_DIRECTORY_BYTES, "its list of entries has")


def _check_count(count: int) -> None:
    if count > limits.MAX_ENTRIES:
        raise OverLimitError(f"it has {count:,} entries, over the limit of {limits.MAX_ENTRIES:,}.")


def _checked_name(entry: Entry) -> str:
    name = entry.filename.replace("\\", "/")
    if re.match(r"/|[A-Za-z]:", name) or ".." in name.split("/"):
        raise InputError(
            f"the entry {quoted(name)} points outside the archive. No module needs that."
        )
    if entry.external_attr >> 28 == 0o12:
        raise InputError(
            f"the entry {quoted(name)} is a link, which may point outside the archive."
        )
    if not entry.flag_bits & _UTF8_NAME:
        # Old versions of Java wrote UTF-8 without saying so.
        with suppress(UnicodeError):
            return name.encode("cp437").decode()
    return name
