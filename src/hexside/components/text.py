"""Bytes into text, in whichever encoding a program saved it."""

import codecs
import re
from collections.abc import Iterator

from hexside.components.problems import warn
from hexside.core.errors import InputError, quoted

CODE_PAGES = ("cp932", "cp1251", "cp1250", "mac_roman", "cp850", "cp949", "gb18030", "cp950")
"""The others that spreadsheets and editors save in, the likeliest first."""

_GARBLED = re.compile(
    r"[\xa1-\u024f\u02c6\u02dc\u201a\u2030\u2039\u203a]{4}"  # Latin accents and signs in a run
    r"|[A-Za-z][\xa1-\xac\xae-\xb3\xb5\xb6\xb8-\xbf\u02c6\u02dc\u2020\u2021\u201a\u201e\u2030][a-z]"
    r"|[A-Za-z][\xc0-\xd6\xd8-\xde\u0152\u0160\u0178\u017d][a-z]"  # a capital inside a word
    r"|[A-Za-z][\u0400-\u04ff\u2e80-\ud7ff]+[a-z]|[a-z][\u0400-\u04ff]"  # two scripts in one
    r"|[a-z][\xc0-\xd6\u0178]|[\u0400-\u04ff][\xa4-\xa9\xb1]"
    r"|[\u0430-\u045f][\u0400-\u042f]|[\u0192\u2030\uff61-\uff9f]"
)
"""What the wrong code page makes of text, and people do not write."""

_NOT_TEXT = "this is not a text file. Save it as UTF-8."


def decoded(raw: bytes) -> str:
    """Unicode in any form or a usual code page, with any line ends."""
    try:
        text = raw.decode(_unicode_form(raw))
    except UnicodeDecodeError:
        text = _in_code_page(raw)
    text = re.sub(r"\r\r?\n|\r", "\n", text.replace("\ufeff", ""))
    text = text.rstrip("\x1a\0")
    if stray := re.search(r"[\0-\x08]", text):
        line = text.count("\n", 0, stray.start()) + 1
        raise InputError(
            f"this is not a text file: line {line} has a control character. Save it as UTF-8."
        )
    return text


def _unicode_form(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = raw[:400:2].count(0), raw[1:400:2].count(0)
    if abs(even - odd) > len(raw[:400]) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _in_code_page(raw: bytes) -> str:
    """No file says which it is in, so the guess is shown by `check`."""
    if b"\0" in raw:
        raise InputError(_NOT_TEXT)
    broken = raw.decode("utf-8", "replace")
    if raw.startswith(codecs.BOM_UTF8) or _is_mostly_utf8(broken):
        line = broken.count("\n", 0, broken.index("\ufffd")) + 1
        raise InputError(f"line {line} is not UTF-8, as the rest is. Type its accents again.")
    for page in _guesses(raw):
        text = raw.decode(page, "replace")
        if "\ufffd" not in text and not _GARBLED.search(text):
            word = re.search(r"\w{0,20}[^\0-\x7f]\w{0,20}", text)
            warn(
                f"the file is not UTF-8, and was read as {page}, giving {quoted(word and word[0])}",
                "If that is wrong, save it as UTF-8.",
            )
            return text
    raise InputError("its encoding cannot be told. Save it as UTF-8.")


def _guesses(raw: bytes) -> Iterator[str]:
    """A table's few accents are too little to detect anything from, so Western Windows is first."""
    yield "cp1252"
    from charset_normalizer import from_bytes

    lines = [line for line in raw.splitlines() if not line.isascii()][:200]
    found = from_bytes(b"\n".join(lines), cp_isolation=list(CODE_PAGES), threshold=0.5)
    pages = [(round(m.chaos, 1), page) for m in found for page in m.could_be_from_charset]
    yield from (page for _, page in sorted(pages, key=lambda p: (p[0], CODE_PAGES.index(p[1]))))


def _is_mostly_utf8(broken: str) -> bool:
    bad = broken.count("\ufffd")
    return len(broken) - len(broken.encode("ascii", "ignore")) - bad >= bad
