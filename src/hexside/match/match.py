"""A game with its record: every action is written down, and some can be taken back."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self

from msgspec.structs import replace

from hexside.components.package import BoundRules
from hexside.core import umpire
from hexside.core.action import Action
from hexside.core.errors import InputError
from hexside.core.override import TAKE_BACK
from hexside.core.rulebook import TableRule
from hexside.core.ruling import IllegalAction, Ruling, objection, said
from hexside.core.state import CHANCE
from hexside.core.step import Effect
from hexside.match.dice import Dice
from hexside.match.log import Line, Log
from hexside.match.patch import from_journal
from hexside.match.playout import Playout
from hexside.match.post import Post
from hexside.match.record import UNDO, Entry, Record
from hexside.match.recordfile import RecordFile, write_whole
from hexside.match.replies import StandingOrders, replies
from hexside.match.takeback import propose_take_back, way_back

Sink = Callable[[int, Sequence[bytes]], None]
"""Stores lines after the first so many, or raises. An action counts only once this has returned."""


class Match(Playout):
    rules: BoundRules

    def __init__(self, rules: BoundRules, record: Record) -> None:
        seeded = record.header.dice == "seeded" and record.seed
        super().__init__(
            rules, umpire.resume(rules, record.state), Dice(seeded) if seeded else None
        )
        self.record = record
        self._sink: Sink | None = None
        self._stored = 0
        self._was_due: set[str] = set()
        self._file: RecordFile | None = None
        self._logs: dict[str | None, Log] = {}

    def copy(self) -> Self:
        """An independent match, which writes to no file."""
        copy = super().copy()
        copy.record, copy._sink, copy._file = self.record.copy(), None, None
        copy._logs = {}
        return copy

    def catch_up(self, later: Self) -> None:
        """Take over, all or nothing, what a copy of this match has played since it was made."""
        known = len(self.record.lines)
        self._store(later.record.lines[known:])
        new = zip(later.record.entries[known - 1 :], later.record.lines[known:], strict=True)
        for entry, line in new:
            self.record.add(entry, line)
        self._sit(later.position.copy())

    def check(self, side: str, action: Action | str) -> Ruling:
        if str(action).strip().lower() == UNDO:
            return self._rule_on_undo(side)
        self._require_whole()
        return super().check(side, str(action))

    def play(self, side: str, action: Action | str) -> Ruling:
        if str(action).strip().lower() == UNDO:
            return self.undo(side)
        with self._acting():
            return self._carry_on(side, self._perform(side, str(action)))

    def reply_for(self, absent: Mapping[str, StandingOrders]) -> None:
        """Let the standing orders of these sides make the decisions that they cover."""
        if self.record.entries[-1].back_to is not None:
            return  # Whoever asked for the move back means to make it in person.
        for side, action in replies(self, absent):
            self._play_by_standing_order(side, str(action))

    def is_current(self, side: str, version: int) -> bool:
        """Whether all that a side has missed since this `version` is others sending orders."""
        missed = self.record.version(side) - version
        seen = (e for e in reversed(self.record.entries) if not e.private or e.side == side)
        return missed >= 0 and all(
            entry.side != side and entry.action == "send" and not entry.reveals
            for _, entry in zip(range(missed), seen, strict=False)
        )

    def can_undo(self, side: str) -> bool:
        self._know(side)
        return bool(self.record.undoable.get(side)) and side in self.to_act

    def undo(self, side: str) -> Ruling:
        """Take back the side's last action. Raises IllegalAction."""
        ruling = self._rule_on_undo(side)
        if not ruling.legal:
            raise IllegalAction(ruling)
        done = self.record.undoable[side][-1]
        notes, private = tuple(ruling.notes), done.entry.private
        self._impose(Entry(side, UNDO, notes=notes, change=done.inverse, private=private))
        return ruling

    def show(self, side: str | None = None) -> dict[str, Any]:
        """The position as JSON, for one side.

        With no side it lists every side's actions, which can show who has secret orders.
        """
        view = self.view(side)
        # With no secrets to leave out, the match's own indexes and memos can serve.
        shown = (
            view.describe()
            if self.rules.secret_orders
            else view.describe_from(self.position.copy())
        )
        if side is None:
            shown["legal_actions"] = {s: list(map(str, self.legal_actions(s))) for s in self.to_act}
        return shown | self.particulars(side)

    def particulars(self, side: str | None) -> dict[str, Any]:
        """What `show` adds to a view."""
        return {
            "dice": self.record.header.dice,
            "can_undo": side is not None and self.can_undo(side),
            "version": self.record.version(side),
        }

    def log(self, side: str | None = None, since: int = 0) -> list[dict[str, Any]]:
        """What has happened, as far as a side may know, from line `since` of that log on."""
        if side is not None:
            self._know(side)
        lines = enumerate(self.lines(side)[since:], since)
        return [{"number": number} | self._describe(line) for number, line in lines]

    def lines(self, side: str | None) -> Sequence[Line]:
        if side not in self._logs:
            self._logs[side] = Log(self.record, side)
        return self._logs[side].lines()

    def save(self, path: str | PathLike[str], side: str | None = None) -> None:
        """Write the whole record, or the copy that one side may have."""
        if side is not None:
            self._know(side)
        if self._file is None or not self._file.is_at(Path(path)):
            write_whole(Path(path), self.record.text(side))
        elif side is None:
            self._file.rewrite(self.record.text())
            self._stored = len(self.record.lines)
        else:
            raise InputError(f"{path}: this is the match's own record. Choose another name.")

    def store_in(self, sink: Sink, stored: int) -> None:
        """From now on, hand each new line to a sink that already holds `stored` lines."""
        self._sink, self._stored = sink, stored

    def belong_to(self, file: RecordFile, stored: int, *, append: bool) -> None:
        """The file that holds its first `stored` lines, and with `append` gets the rest too."""
        self._file = file
        if append:
            self.store_in(lambda _, lines: file.append(lines), stored)

    @contextmanager
    def _acting(self) -> Iterator[None]:
        self._require_whole()
        self._was_due = set(self.to_act)
        try:
            yield
        except BaseException:
            self._abandon()
            raise

    def _play_by_standing_order(self, side: str, action: str) -> None:
        with self._acting():
            self._carry_on(side, self._perform(side, action), standing=True)

    def _apply(self, side: str, action: Action) -> None:
        play = self.position
        if action.verb == TAKE_BACK and side != CHANCE and play.state.stack:
            propose_take_back(self.rules, play, self.record, side)
        else:
            umpire.perform(play, side, action)

    def _carry_on(
        self, side: str, action: Action | str, standing: bool = False, post: Post | None = None
    ) -> Ruling:
        play = self.position
        notes, play.notes = play.notes, []
        shown, self.logged = self._with_preview(notes) if side else notes, notes
        dice = umpire.carry_on(play, self._pick)
        touched = {field for field, _, _ in play.journal}
        if "secrets" in touched and touched != {"secrets"}:
            raise RuntimeError(f"'{action}' changed both a secret and the shared state")
        entry = Entry(
            side,
            str(action),
            tuple(dice),
            tuple(notes),
            tuple(play.notes),
            from_journal(self.record.state, play.state, play.journal),
            self._closes(side),
            private="secrets" in touched,
            standing=standing,
            post=post,
        )
        if (moves := entry.back_to) is None:
            self._write(entry)
            self._settle()
        else:
            self._impose(replace(entry, change=way_back(self.record, moves)))
        return Ruling(True, shown, entry.events, self._name)

    def _closes(self, side: str) -> Literal["", "own", "all"]:
        if self.position.revealed or self.result:
            return "all"
        due = set(self.to_act)
        return "" if side in due and due <= self._was_due else "own"

    def _write(self, entry: Entry) -> None:
        line = self.record.line_for(entry)
        self._store([line])
        self.record.add(entry, line)

    def _impose(self, entry: Entry) -> None:
        """Write a line whose change did not come from the position, and bring that into step."""
        self._write(entry)
        self._sit(umpire.resume(self.rules, self.record.state))

    def _store(self, lines: Sequence[bytes]) -> None:
        if self._sink is not None:
            # Anything not yet stored, such as a migration, goes ahead of the new lines.
            self._sink(self._stored, [*self.record.lines[self._stored :], *lines])
            self._stored = len(self.record.lines) + len(lines)

    def _require_whole(self) -> None:
        if not self.record.seed:
            raise InputError("This is one seat's copy of a record. It can be read but not played.")

    def _rule_on_undo(self, side: str) -> Ruling:
        self._require_whole()
        rule = self._table(TableRule.UNDO)
        if not self.can_undo(side):
            words = (
                "You have nothing to undo: a roll, a reveal or a hand-over closes what went before."
            )
            return Ruling(False, [objection(words, rule)])
        action = self.record.undoable[side][-1].entry.action
        return Ruling(True, [said("Taken back: {action}.", rule, action=action)])

    def _describe(self, line: Line) -> dict[str, Any]:
        entry = line.entry
        verb = self.rules.verbs.get(entry.action.partition(" ")[0])
        notes = [note.describe(self._name) for note in (*entry.notes, *entry.events)]
        return {
            "undoes": line.undoes,
            "takes_back": line.takes_back,
            "standing": entry.standing,
            "reveals": entry.reveals,
            "side": entry.side,
            "action": entry.action,
            "dice": list(entry.dice),
            "private": entry.private,
            "selection": verb is not None and verb.effect is not Effect.ACTS,
            "override": any(note.facts.get("override") for note in entry.notes),
            "notes": notes[: len(entry.notes)],
            "events": notes[len(entry.notes) :],
        }
