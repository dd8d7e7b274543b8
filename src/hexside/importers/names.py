"""Making a stranger's names fit for our tables and for any file system."""

import re
import unicodedata

_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.IGNORECASE)


def tidy(text: str, longest: int = 120) -> str:
    """One short line of printable text."""
    return " ".join("".join(c if c.isprintable() else " " for c in text[:longest]).split())


def slug(text: str, otherwise: str, longest: int = 34) -> str:
    """Lower-case letters and digits, joined by hyphens. It is never the name of a device."""
    plain = unicodedata.normalize("NFKD", text[:200]).lower()
    plain = "".join(c for c in plain if not unicodedata.combining(c))
    joined = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", plain)))
    word = joined[:longest].rstrip("-") or otherwise
    return f"{word}-1" if _DEVICES.fullmatch(word) else word


class Names:
    """Hands out each name once, and numbers those that are asked for again."""

    def __init__(self) -> None:
        self._counts: dict[str, int] = {}

    def fresh(self, wanted: str) -> str:
        name = wanted
        while name in self._counts:
            self._counts[wanted] += 1
            name = f"{wanted}-{self._counts[wanted]}"
        self._counts[name] = 1
        return name
