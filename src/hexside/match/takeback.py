"""Taking a move back by agreement, even past dice and other sides' moves."""

from hexside.core.action import Action
from hexside.core.override import TAKE_BACK, Consent
from hexside.core.rulebook import TableRule
from hexside.core.ruling import Refused, objection, plain
from hexside.core.step import Effect
from hexside.core.umpire import Play, Rules
from hexside.match.log import is_shared_move
from hexside.match.patch import Json, apply, difference
from hexside.match.record import UNDO, Entry, Record

_KEPT = ("rolls", "secrets")
"""The count of rolls goes on, so that nobody knows the dice of the second attempt."""


def propose_take_back(rules: Rules, play: Play, record: Record, side: str) -> None:
    rule = rules.rulebook.table(TableRule.TAKE_BACK)
    if isinstance(play.state.stack[-1], Consent):
        raise Refused(objection("Another proposal is waiting for an answer.", rule))
    move = _last_move(rules, record, side)
    if not move:
        raise Refused(objection("You have no move that could be taken back.", rule))
    if rules.secret_orders and None in way_back(record, move[0][0]).get("units", {}).values():
        words = "A unit has been made since that move, and secret orders may name it."
        raise Refused(objection(words, rule))
    told = [note.sentence(rules.namer(play.units)) for note in move[-1][1].notes[:1]]
    meaning = " ".join(["to take back its last move.", *told])
    others = tuple(other for other in rules.sides if other != side)
    play.push(Consent(side, Action(TAKE_BACK, words=(str(move[0][0]),)), others, meaning))
    play.note("The {side:name} side asks {meaning}", rule, side=side, meaning=meaning)


def way_back(record: Record, moves: int) -> Json:
    """The change that leads to the position in which so many shared moves had been made."""
    state: Json = plain(record.header.state)
    for entry in record.entries:
        moves -= is_shared_move(entry)
        if moves < 0:
            break
        apply(state, entry.change)
    return {key: part for key, part in difference(record.state, state).items() if key not in _KEPT}


def _last_move(rules: Rules, record: Record, side: str) -> list[tuple[int, Entry]]:
    """The side's last deed, with the selections that led to it."""

    def effect(entry: Entry) -> Effect | None:
        verb = rules.verbs.get(entry.action.partition(" ")[0])
        return verb.effect if verb and entry.side == side and not entry.standing else None

    lines = _still_standing(record)
    while lines and effect(lines[-1][1]) is not Effect.ACTS:
        lines.pop()
    move = [lines.pop()] if lines else []
    while lines and effect(lines[-1][1]) not in (None, Effect.ACTS, Effect.DROPS_ALL):
        move.insert(0, lines.pop())
    return move


def _still_standing(record: Record) -> list[tuple[int, Entry]]:
    lines: list[tuple[int, Entry]] = []
    number = -1
    for entry in record.entries:
        number += is_shared_move(entry)
        if entry.reveals or entry.state_format:
            lines.clear()
        elif not is_shared_move(entry):
            continue
        elif (back := entry.back_to) is not None:
            lines = [line for line in lines if line[0] < back]
        elif entry.action == UNDO:
            del lines[-1:]
        else:
            lines.append((number, entry))
    return lines
