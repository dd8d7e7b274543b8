"""Rulings are data: cited clauses and facts, put into words only when shown."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

Namer = Callable[[str], str]
"""Gives the name of a unit, side or hex from its id."""


class Citing(Struct, frozen=True):
    """A namer for a rulebook that has an owner's or a designer's own numbers and words."""

    name: Namer
    citations: Mapping[str, str]
    quotations: Mapping[str, str]

    def __call__(self, key: str) -> str:
        return self.name(key)


_BLANK = re.compile(r"\{(\w+)(?::(name|\+))?\}")


class Item(Struct, frozen=True, omit_defaults=True, gc=False):
    """One line of an itemised total, or of a panel."""

    label: str
    value: str = ""
    cites: tuple[str, ...] = ()


class Note(Struct, frozen=True, omit_defaults=True, gc=False):
    """Something that happened, or an objection to an action.

    `words` has a blank for each fact that it shows: `{die}` as it is, `{shift:+}` with its
    sign, and `{unit:name}` as the name of that unit, side or hex.
    """

    words: str
    cites: tuple[str, ...] = ()
    facts: dict[str, Any] = {}
    items: tuple[Item, ...] = ()

    def cited(self) -> list[str]:
        every = (*self.cites, *(clause for item in self.items for clause in item.cites))
        return [str(clause) for clause in dict.fromkeys(every)]

    def sentence(self, name: Namer) -> str:
        def fill(blank: re.Match[str]) -> str:
            value = self.facts.get(blank[1], blank[0])
            if blank[2] == "+" and isinstance(value, int):
                return f"{value:+}" if value else "0"
            values = value if isinstance(value, list | tuple) else [value]
            return listed([name(str(v)) if blank[2] == "name" else str(v) for v in values])

        return _BLANK.sub(fill, self.words)

    def text(self, name: Namer) -> str:
        """The sentence and its items, each with its citations."""
        lines = [self.sentence(name) + _brackets(self.cites, name)]
        for item in self.items:
            value = f": {item.value}" if item.value else ""
            lines.append(f"  {item.label}{value}{_brackets(item.cites, name)}")
        return "\n".join(lines)

    def describe(self, name: Namer) -> dict[str, Any]:
        return {
            "text": self.sentence(name),
            "cites": plain(self.cites),
            "facts": plain(self.facts),
            "items": [plain(msgspec.structs.asdict(item)) for item in self.items],
        }


def said(words: str, /, *cites: str, **facts: Any) -> Note:
    return Note(words, cites, facts)


objection = said
"""A reason to refuse an action. Its first clause is the one that forbids it."""


class Limit(Note, frozen=True, gc=False):
    """An objection that play can go on past, so that it only warns if its rule is set to."""


def limit(words: str, /, *cites: str, **facts: Any) -> Limit:
    return Limit(words, cites, facts)


def as_limit(note: Note) -> Limit:
    return Limit(note.words, note.cites, note.facts, note.items)


class Refused(Exception):
    """Raised by rules code. The umpire takes back whatever the action had changed."""

    def __init__(self, note: Note) -> None:
        self.note = note


class Ruling(Struct, eq=False):
    """The umpire's answer to an action, with what happened on the way to the next decision."""

    legal: bool
    notes: Sequence[Note]
    sequel: Sequence[Note] = ()
    name: Namer = str

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ruling) and astuple(self)[:-1] == astuple(other)[:-1]

    @property
    def cites(self) -> list[str]:
        return list(dict.fromkeys(clause for note in self.notes for clause in note.cited()))

    @property
    def facts(self) -> dict[str, Any]:
        return {key: plain(value) for note in self.notes for key, value in note.facts.items()}

    @property
    def text(self) -> str:
        lines = [note.text(self.name) for note in self.notes]
        if isinstance(self.name, Citing):
            lines += filter(None, map(self.name.quotations.get, self.cites))
        return "\n".join(lines)

    @property
    def events(self) -> list["Ruling"]:
        return [Ruling(True, (note,), name=self.name) for note in self.sequel]

    def describe(self) -> dict[str, Any]:
        """The ruling as JSON."""
        return {
            "legal": self.legal,
            "cites": self.cites,
            "facts": self.facts,
            "text": self.text,
            "notes": [note.describe(self.name) for note in self.notes],
            "events": [
                {"cites": event.cites, "facts": event.facts, "text": event.text}
                for event in self.events
            ],
        }

    def __str__(self) -> str:
        return "\n".join([self.text] * bool(self.notes) + [n.text(self.name) for n in self.sequel])

    def __reduce__(self) -> tuple[Any, ...]:
        # The names belong to a live game, so a pickled ruling goes by ids.
        return Ruling, (self.legal, self.notes, self.sequel)

    def __repr__(self) -> str:
        return f"Ruling(legal={self.legal}, cites={self.cites}, facts={self.facts})"


class IllegalAction(Exception):
    """The rules refuse the action, and nothing has changed. `ruling` says why."""

    def __init__(self, ruling: Ruling) -> None:
        super().__init__(ruling)
        self.ruling = ruling


class MalformedAction(IllegalAction):
    """The text names a verb, unit or hex that the game does not have."""


def plain(value: Any) -> Any:
    """The value as it would come back from a JSON file."""
    return msgspec.json.decode(msgspec.json.encode(value))


def listed(words: Sequence[str], last: str = "and") -> str:
    if len(words) < 2:
        return words[0] if words else "none"
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(number: int, thing: str, plural: str = "") -> str:
    return f"1 {thing}" if number == 1 else f"{number} {plural or thing + 's'}"


def _brackets(cites: Sequence[str], name: Namer) -> str:
    if isinstance(name, Citing):
        cites = [name.citations.get(clause, clause) for clause in cites]
    return f" [{', '.join(cites)}]" if cites else ""
