"""Where the correspondence stands, as read from a record's lines."""

import hashlib
from dataclasses import dataclass, field
from typing import Self

from hexside.match.log import is_shared_move
from hexside.match.post import Postmark
from hexside.match.record import Entry, Record
from hexside.match.replies import StandingOrders

JOIN, LINK, OPEN, STANDING, FILE = (
    f"mail-{word}" for word in ("join", "link", "open", "standing", "file")
)


class RefusedFile(Exception):
    """A turn file that can be read, but not taken in. Nothing has changed."""


@dataclass
class Postbag:
    sides: tuple[str, ...]
    holder: str = ""
    """The one side that may add to the history."""
    files: list[tuple[Postmark, int]] = field(default_factory=list)
    """Each with its place among the record's entries."""
    links: dict[str, str] = field(default_factory=dict)
    """The latest of each side that has joined."""
    linked: frozenset[str] = frozenset()
    """The sides that have given a link for the roll now waiting."""
    rounds: int = 0
    """How many times all have given one."""
    standing: dict[str, StandingOrders] = field(default_factory=dict)
    history: str = ""
    """A digest of the actions so far, with no words of any version's in it."""
    _read: int = 0

    def up_to_date(self, record: Record) -> Self:
        for place, entry in enumerate(record.entries[self._read :], self._read):
            if is_shared_move(entry):
                self._note(entry, place)
        self._read = len(record.entries)
        return self

    def copy(self) -> Self:
        twin = type(self)(**vars(self))
        twin.files, twin.links = self.files.copy(), self.links.copy()
        twin.standing = self.standing.copy()
        return twin

    @property
    def last_digest(self) -> str:
        return self.files[-1][0].digest if self.files else ""

    def _note(self, entry: Entry, place: int) -> None:
        post = entry.post
        if not self.links:
            self.holder = entry.side
        if post is None:
            move = f"{self.history}\n{entry.side}\n{entry.action}"
            self.history = hashlib.sha256(move.encode()).hexdigest()
        elif entry.action in (JOIN, LINK) and post.link:
            self.links[entry.side] = post.link
            if entry.action == LINK:
                self.linked |= {entry.side}
            if self.linked.issuperset(self.sides):
                self.linked, self.rounds = frozenset(), self.rounds + 1
        elif entry.action == STANDING and post.standing:
            self.standing[entry.side] = post.standing
        elif entry.action == FILE and post.postmark:
            self.files.append((post.postmark, place))
            self.holder = post.postmark.to
