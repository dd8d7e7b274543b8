"""A game with its record: every action is written down, and some can be taken back."""

from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self

from hexside.components.package import BoundRules
from hexside.core import umpire
from hexside.core.action import Action
from hexside.core.errors import InputError
from hexside.core.rulebook import TableRule
from hexside.core.ruling import IllegalAction, Ruling, objection, said
from hexside.core.step import Effect
from hexside.match.dice import Dice
from hexside.match.patch import from_journal
from hexside.match.playout import Playout
from hexside.match.record import UNDO, Entry, Record
from hexside.match.recordfile import RecordFile, write_whole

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

    def copy(self) -> Self:
        """An independent match, which writes to no file."""
        copy = super().copy()
        copy.record, copy._sink, copy._file = self.record.copy(), None, None
        return copy

    def check(self, side: str, action: Action | str) -> Ruling:
        if str(action).strip().lower() == UNDO:
            return self._rule_on_undo(side)
        self._require_whole()
        return super().check(side, str(action))

    def play(self, side: str, action: Action | str) -> Ruling:
        if str(action).strip().lower() == UNDO:
            return self.undo(side)
        self._require_whole()
        self._was_due = set(self.to_act)
        return super().play(side, str(action))

    def can_undo(self, side: str) -> bool:
        self._know(side)
        return bool(self.record.undoable.get(side)) and side in self.to_act

    def undo(self, side: str) -> Ruling:
        """Take back the side's last action. Raises IllegalAction."""
        ruling = self._rule_on_undo(side)
        if not ruling.legal:
            raise IllegalAction(ruling)
        done = self.record.undoable[side][-1]
        notes = tuple(ruling.notes)
        self._write(Entry(side, UNDO, notes=notes, change=done.inverse, private=done.entry.private))
        self._sit(umpire.resume(self.rules, self.record.state))
        return ruling

    def show(self, side: str | None = None) -> dict[str, Any]:
        """The position as JSON, for one side.

        With no side it lists every side's actions, which can show who has secret orders.
        """
        shown = self.view(side).describe()
        if side is None:
            shown["legal_actions"] = {s: list(map(str, self.legal_actions(s))) for s in self.to_act}
        return shown | {
            "dice": self.record.header.dice,
            "can_undo": side is not None and self.can_undo(side),
        }

    def log(self, side: str | None = None, since: int = 0) -> list[dict[str, Any]]:
        """What has happened, as far as a side may know, from line `since` of that log on."""
        if side is not None:
            self._know(side)
        entries = [entry for entry, _ in self.record.seen_by(side) if entry.notes or entry.events]
        standing: dict[str, list[int]] = {}
        lines = []
        for number, entry in enumerate(entries):
            own = standing.setdefault(entry.side, [])
            undoes = own.pop() if entry.action == UNDO and own else None
            if entry.action != UNDO:
                own.append(number)
            if number >= since:
                lines.append({"number": number, "undoes": undoes} | self._describe(entry))
        return lines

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

    def _carry_on(self, side: str, action: Action | str) -> Ruling:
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
        )
        self._write(entry)
        self._settle()
        return Ruling(True, shown, entry.events, self._name)

    def _closes(self, side: str) -> Literal["", "own", "all"]:
        if self.position.revealed or self.result:
            return "all"
        due = set(self.to_act)
        return "" if side in due and due <= self._was_due else "own"

    def _write(self, entry: Entry) -> None:
        line = self.record.line_for(entry)
        if self._sink is not None:
            # Anything not yet stored, such as a migration, goes ahead of the new line.
            self._sink(self._stored, [*self.record.lines[self._stored :], line])
            self._stored = len(self.record.lines) + 1
        self.record.add(entry, line)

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

    def _describe(self, entry: Entry) -> dict[str, Any]:
        verb = self.rules.verbs.get(entry.action.partition(" ")[0])
        notes = [note.describe(self._name) for note in (*entry.notes, *entry.events)]
        return {
            "side": entry.side,
            "action": entry.action,
            "dice": list(entry.dice),
            "private": entry.private,
            "selection": verb is not None and verb.effect is not Effect.ACTS,
            "override": any(note.facts.get("override") for note in entry.notes),
            "notes": notes[: len(entry.notes)],
            "events": notes[len(entry.notes) :],
        }
