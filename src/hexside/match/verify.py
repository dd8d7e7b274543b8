"""Replaying a record under today's rules."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from hexside.core.errors import InputError
from hexside.core.ruling import IllegalAction, Note, plain
from hexside.core.state import CHANCE
from hexside.games import find_package
from hexside.match.dice import Dice
from hexside.match.mail.match import MailMatch
from hexside.match.mail.postbag import RefusedFile
from hexside.match.match import Match
from hexside.match.opening import migrated, rules_of
from hexside.match.patch import difference
from hexside.match.record import Entry, Record


class _Replay(Match):
    """Rolls the recorded dice, for a seat's copy that does not hold the seed."""

    def expect_dice(self, outcomes: Iterable[str]) -> None:
        rolls = iter(outcomes)

        def pick(roll: int, count: int) -> int:
            possible = list(self.position.state.stack[-1].outcomes(self.position))
            outcome = next(rolls, None)
            return possible.index(outcome) if outcome in possible else 0

        self._pick = pick


def first_difference(record: Record) -> str | None:
    """Where today's rules part from the record, or None if they agree to the end.

    Wording is not compared. Changes to the state are, once both sides have the same format.
    """
    header = record.header
    rules = rules_of(header)
    seed = header.mail or record.seed
    if seed and Dice(seed).fingerprint() != header.seed_hash:
        return "the seed is not the one whose hash is in line 1"
    if rules.secret_orders and not seed:
        raise InputError(
            "one seat's copy lacks the others' orders. Verify it when the game is over."
        )
    state = migrated(header.package, header.state, header.state_format)
    if changed := difference(plain(rules.opening()), state):
        return f"line 1: the set-up is not the scenario's: {_brief(changed)}"
    latest = find_package(header.package).state_format
    shadow = Record(replace(header, state=state, state_format=latest))
    shadow.seed = record.seed or "withheld"
    replay: Match | None = None
    same_format = header.state_format == latest
    for number, entry in enumerate(record.entries, 2):
        same_format |= entry.state_format == latest
        # By mail, orders count once they are opened, and that is checked against their seals.
        if entry.state_format or (header.mail and entry.private):
            continue
        if not entry.action:
            if replay is not None or set(entry.change) - {"secrets"}:
                return f"line {number}: the state changes with no action"
            shadow.add(entry)
            continue
        starting = replay is None
        replay = replay or (MailMatch if header.mail else _Replay)(rules, shadow)
        if isinstance(replay, _Replay) and header.dice == "seeded" and not seed:
            replay.expect_dice(entry.dice)
        where = f"line {number} ({entry.side or CHANCE}: {entry.action})"
        try:
            replay.begin() if starting else _play_again(replay, entry)
        except (IllegalAction, InputError, RefusedFile) as refusal:
            return f"{where}: today's rules refuse it. {refusal}"
        today, recorded = _substance(shadow.entries[-1]), _substance(entry)
        for what in today:
            if today[what] != recorded[what] and (same_format or what != "changes"):
                return f"{where}: the {what} differ. {_contrast(recorded[what], today[what])}"
    final = migrated(header.package, record.state, record.state_format)
    if header.mail:
        final["secrets"] = shadow.state["secrets"]
    if changed := difference(shadow.state, final):
        return f"the last position differs: {_brief(changed)}"
    return None


def rolls_checked(record: Record) -> int:
    """How many rolls and draws `first_difference` holds to the seed, or by mail to the links."""
    checkable = record.header.mail or (record.header.dice == "seeded" and record.seed)
    return sum(len(entry.dice) for entry in record.entries) if checkable else 0


def _play_again(replay: Match, entry: Entry) -> None:
    if isinstance(replay, MailMatch):
        replay.enact(entry)
    else:
        replay.play(entry.side, entry.action)


def _substance(entry: Entry) -> dict[str, Any]:
    def bare(note: Note) -> Any:
        return plain({"cites": note.cited(), "facts": note.facts})

    return {
        "dice": list(entry.dice),
        "rulings": [bare(note) for note in (*entry.notes, *entry.events)],
        "changes": entry.change,
    }


def _contrast(recorded: Any, today: Any) -> str:
    if isinstance(recorded, list):
        pairs = (pair for pair in zip(recorded, today, strict=False) if pair[0] != pair[1])
        recorded, today = next(pairs, (recorded, today))
    return f"Recorded: {_brief(recorded)}. Today: {_brief(today)}"


def _brief(value: Any) -> str:
    text = str(value)
    return text if len(text) <= 400 else text[:400] + "..."
