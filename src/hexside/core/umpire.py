"""Running a position: who is due, what they may do, and what follows from it."""

from collections.abc import Callable, Sequence
from typing import Any, cast

from hexside.core.action import (
    MAX_ACTION_LENGTH,
    Action,
    Unreadable,
    read_action,
    read_hex,
    read_unit,
)
from hexside.core.errors import unknown
from hexside.core.orders import Unsealing
from hexside.core.override import OVERRIDE, TAKE_BACK, Consent, propose
from hexside.core.position import Position
from hexside.core.resignation import RESIGN, resign
from hexside.core.rulebook import TableRule
from hexside.core.ruleset import Ruleset
from hexside.core.ruling import Refused, Ruling, objection
from hexside.core.state import CHANCE, State
from hexside.core.step import Chance, Step, verbs_of

Play = Position[Any, Any]
Rules = Ruleset[Any, Any]

Picker = Callable[[int, int], int]
"""(the number of the roll in this game, the number of outcomes) -> which outcome happens."""

_AT_ANY_TIME = frozenset({OVERRIDE, RESIGN, TAKE_BACK})


def resume(rules: Rules, saved: Any) -> Play:
    """A position from its state as plain JSON."""
    play: Play = rules.position(read_state(rules, saved))
    return play


def read_state(rules: Rules, saved: Any) -> State[Any, Any]:
    return rules.read_state(saved, Consent, Unsealing)


def to_act(play: Play) -> Sequence[str]:
    stack = play.state.stack
    return stack[-1].sides(play) if stack else ()


def legal_actions(play: Play, side: str) -> list[Action]:
    return play.state.stack[-1].offers(play, side) if side in to_act(play) else []


def read(rules: Rules, play: Play, text: str) -> Action:
    """The action that a text means here. Raises Unreadable."""
    if len(text) > MAX_ACTION_LENGTH:
        raise Unreadable(f"An action has at most {MAX_ACTION_LENGTH} characters.")
    if not text.replace("\t", " ").strip().isprintable():
        raise Unreadable("An action is one line of plain text.")
    word, *words = text.split() or [""]
    word = word.lower()
    if word == OVERRIDE:
        return Action(OVERRIDE, words=tuple(words))
    if word in (RESIGN, TAKE_BACK):
        return read_action(word, words, play.units, play.board)
    stack = play.state.stack
    verbs = rules.verbs | verbs_of(Consent) | (verbs_of(type(stack[-1])) if stack else {})
    if word not in verbs:
        raise Unreadable(unknown("action", word, [*verbs, *_AT_ANY_TIME, "undo"]))
    return read_action(verbs[word].usage, words, play.units, play.board)


def perform(play: Play, side: str, action: Action) -> None:
    """Apply one action. If this raises Refused or Unreadable, the caller must rewind."""
    stack = play.state.stack
    if not stack:
        raise Refused(objection("The game is over.", play.setting.rulebook.table(TableRule.TURN)))
    if action.verb in _AT_ANY_TIME and side != CHANCE:
        _interrupt(play, side, action)
        return
    step = stack[-1]
    due = step.sides(play)
    if side not in due and not _withdraws(step, side, action):
        words = "A roll or draw is due." if CHANCE in due else "It is for {due:name} to act."
        raise Refused(objection(words, play.setting.rulebook.table(TableRule.TURN), due=due))
    verbs = verbs_of(type(step))
    if action.verb not in verbs:
        raise Refused(
            objection(
                "You cannot {verb} now. {asked}",
                step.citation(play),
                verb=action.verb,
                asked=step.prompt(play, side).text,
            )
        )
    verbs[action.verb].apply(step, play, side, action)


def _interrupt(play: Play, side: str, action: Action) -> None:
    if action.verb == OVERRIDE:
        propose(play, side, action.words)
    elif action.verb == RESIGN:
        resign(cast("Rules", play.setting), play, side)
    else:
        rule = play.setting.rulebook.table(TableRule.TAKE_BACK)
        raise Refused(objection("Only a game that has a record can go back.", rule))


def _withdraws(step: Step[Any], side: str, action: Action) -> bool:
    return isinstance(step, Consent) and (side, action.verb) == (step.proposer, "decline")


def inquire(rules: Rules, play: Play, words: Sequence[str]) -> Ruling:
    """Answer `ask WHAT UNIT [HEX]`. Nothing changes. Raises Unreadable."""
    if not 2 <= len(words) <= 3:
        raise Unreadable("Write it as: ask WHAT UNIT, with a HEX if the question needs one.")
    if words[0] not in rules.inquiries:
        raise Unreadable(unknown("question", words[0], rules.inquiries))
    unit = play.units[read_unit(words[1], play.units)]
    if not unit.hex:
        raise Unreadable(f"{unit.id} is not on the map.")
    where = read_hex(words[2], play.board) if words[2:] else ""
    trial, name = play.copy(), rules.namer(play.units)
    try:
        answer = rules.inquiries[words[0]](trial, unit, where)
    except Refused as refusal:
        return Ruling(False, [refusal.note], name=name)
    return Ruling(True, [*trial.notes, answer], name=name)


def carry_on(play: Play, pick: Picker | None) -> list[str]:
    """Run to the next decision, and return the outcomes of chance on the way.

    With no picker, it also stops for a roll or a draw.
    """
    outcomes = []
    state = play.state
    while state.stack:
        step = state.stack[-1]
        if step.proceed(play):
            continue
        if pick is None or not isinstance(step, Chance):
            break
        possible = step.outcomes(play)
        outcomes.append(possible[pick(state.rolls, len(possible))])
        step.settle(play, outcomes[-1])
    return outcomes
