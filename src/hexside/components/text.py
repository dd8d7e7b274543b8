"""Bytes into text, in whichever encoding a program saved it."""

import codecs
import re

from hexside.components.problems import warn
from hexside.core.errors import InputError, quoted

CODE_PAGES = (
    *("cp1252", "cp1250", "cp1251", "mac_roman", "cp850"),
    *("cp932", "gb18030", "cp950", "cp949", "cp1253", "koi8_r"),
)
"""Those that spreadsheets and editors save in, the likeliest first."""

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
    from charset_normalizer import from_bytes

    if b"\0" in raw:
        raise InputError(_NOT_TEXT)
    broken = raw.decode("utf-8", "replace")
    if raw.startswith(codecs.BOM_UTF8) or _is_mostly_utf8(broken):
        line = broken.count("\n", 0, broken.index("\ufffd")) + 1
        raise InputError(f"line {line} is not UTF-8, as the rest is. Type its accents again.")
    sample = b"\n".join(line for line in raw.splitlines() if not line.isascii())[:20_000]
    sample = sample.rpartition(b"\n")[0] if len(sample) == 20_000 else sample
    guesses = from_bytes(sample, cp_isolation=list(CODE_PAGES), threshold=0.5)
    ranked = [
        (round(guess.chaos, 2), CODE_PAGES.index(page), page)
        for guess in guesses
        for page in guess.could_be_from_charset
    ]
    for *_, page in sorted(ranked):
        try:
            text = raw.decode(page)
        except UnicodeDecodeError:
            continue
        word = re.search(r"\w{0,20}[^\0-\x7f]\w{0,20}", text)
        warn(
            f"the file is not UTF-8, and was read as {page}, giving {quoted(word and word[0])}",
            "If that is wrong, save it as UTF-8.",
        )
        return text
    raise InputError("its encoding cannot be told. Save it as UTF-8.")


def _is_mostly_utf8(broken: str) -> bool:
    bad = broken.count("\ufffd")
    return len(broken) - len(broken.encode("ascii", "ignore")) - bad >= bad
