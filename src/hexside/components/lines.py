"""Where things stand in a TOML file, so that an error found after parsing can name its line."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from unicodedata import normalize

Keys = tuple[str | int, ...]
"""The way to a value: keys of tables, and places in lists counted from 0."""

STRING = (
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{3,5}|'
    r"'''(?:[^']|'(?!''))*+'{3,5}|"
    r""""(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
)
OTHER_NAMES = {
    "demoralization": "demoralisation",
    "zones-of-control": "zones",
    "zoc": "zones",
    "mandatory": "compulsory",
    "number": "rule",
    "wording": "text",
}
"""Keys that a reader may take for others, and then names in its messages as those."""

_TOKEN = re.compile(rf"""{STRING}|#.*|[\[\]{{}},=\n]|[^\s\[\]{{}},=#"']+""")


class Outline:
    """The line of each key and list item of a valid document, and the text of each value."""

    def __init__(self, text: str) -> None:
        self.lines: dict[Keys, int] = {}
        self._values: dict[Keys, str] = {}
        self._line = 1
        self._tokens = self._scan(text)
        table: Keys = ()
        lengths: dict[Keys, int] = {}
        for token in self._tokens:
            if token != "[":
                self._pair(table, token)
                continue
            first, table = next(self._tokens, ""), ()
            names = self._key("" if first == "[" else first, until="]")
            for at, name in enumerate(names, 1):
                table = self._mark(table, name)
                if first == "[" and at == len(names):
                    lengths[table] = lengths.get(table, 0) + 1
                    next(self._tokens, "")
                if table in lengths:
                    table = self._mark(table, lengths[table] - 1)

    def line(self, keys: Sequence[str | int]) -> int | None:
        """Of these keys in any spelling, or else of as many of them as the file has."""
        here: Keys = ()
        for key in keys:
            found = self._below(here, key)
            if found is None or len(found) > len(here) + 1:
                break
            here = found
        return self.lines.get(here)

    def line_for(self, message: str) -> int | None:
        """The line that a message such as `unit d: hex: There is no hex '2130'.` speaks of."""
        cause = re.split(r"(?<=[.?]) (?=[A-Z])", message, maxsplit=1)[0]
        *places, cause = cause.split(": ")
        here: Keys = ()
        for word in re.findall(r"[^\s,`]+", " ".join(p for p in places if p[:1] not in "'\"")):
            counted = word.isdecimal() and len(word) < 6 and (*here, 0) in self.lines
            found = self._below(here, int(word) - 1 if counted else word)
            here = found or self._below(here, word + "s") or here
        quotes = re.findall(r"(?<!\w)['`](.+?)['`](?!\w)", f"{' '.join(places)} {cause}")
        for word in (*quotes, *re.findall(r"[\w-]*\d[\w-]+", cause)):
            if found := self._naming(here, word):
                return self.lines[found]
        return self.lines.get(here)

    def _within(self, here: Keys) -> list[Keys]:
        return [keys for keys in self.lines if keys[: len(here)] == here]

    def _below(self, here: Keys, key: str | int) -> Keys | None:
        if (*here, key) in self.lines:
            return (*here, key)
        if isinstance(key, int):
            return None
        found = [k for k in self._within(here) if k != here and _same(k[-1], key)]
        return min(found, key=len, default=None)

    def _naming(self, here: Keys, word: str) -> Keys | None:
        """The first key or value that is this word, or else the first value that holds it."""
        within = self._within(here)
        for keys in within:
            if _same(keys[-1], word) or _same(self._values.get(keys, ""), word):
                return keys
        holds = re.compile(rf"(?<!\w){re.escape(word)}(?!\w)", re.IGNORECASE).search
        return next((keys for keys in within if holds(self._values.get(keys, ""))), None)

    def _scan(self, text: str) -> Iterator[str]:
        for token in _TOKEN.findall(text):
            if token[0] not in "#\n":
                yield token
            self._line += token.count("\n")

    def _mark(self, here: Keys, key: str | int) -> Keys:
        self.lines.setdefault((*here, key), self._line)
        return (*here, key)

    def _key(self, written: str, until: str) -> list[str]:
        while (token := next(self._tokens, until)) != until:
            written += token
        if not re.search("[\"']", written):
            return written.split(".")
        names, nest = [], tomllib.loads(f"{written} = 0")
        while nest:
            [(name, nest)] = nest.items()
            names.append(name)
        return names

    def _pair(self, here: Keys, first: str) -> None:
        for name in self._key(first, until="="):
            here = self._mark(here, name)
        self._value(here, next(self._tokens, ""))

    def _value(self, here: Keys, token: str) -> None:
        closing, count = {"[": "]", "{": "}"}.get(token), 0
        if closing is None:
            self._values[here] = token.strip("\"'")
            return
        while (token := next(self._tokens, closing)) != closing:
            if token != "," and closing == "}":
                self._pair(here, token)
            elif token != ",":
                self._value(self._mark(here, count), token)
                count += 1


@lru_cache(maxsize=4)
def outline(text: str) -> Outline:
    # A date and its time are the only value with a space in it.
    return Outline(re.sub(r"(\d{4}-\d\d-\d\d) (?=\d\d:)", r"\1T", text))


def spelling(key: object) -> str:
    """What is left of a key or a fixed name when the ways of typing it are set aside."""
    plain = re.sub(r"[\s_-]+", "-", normalize("NFKC", str(key)).strip().lower())
    return plain.replace("defence", "defense").replace("armor", "armour").replace("color", "colour")


def _same(found: str | int, word: str) -> bool:
    if not isinstance(found, str):
        return False
    typed, meant = spelling(found), spelling(word)
    return typed.lstrip("0") == meant.lstrip("0") != "" or OTHER_NAMES.get(typed) == meant
