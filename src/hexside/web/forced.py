"""Steps that leave a player no choice, which a table may take for them."""

from typing import NamedTuple

from hexside.core.step import Effect, verbs_of
from hexside.match.match import Match

MOST_AT_ONCE = 50


class Forced(NamedTuple):
    action: str
    step: str
    """The title of the decision."""
    label: str


def forced_step(match: Match, side: str) -> Forced | None:
    """The side's only action, or the only unit that can join the attack that it has declared."""
    if side not in match.sides:
        return None
    # With secret orders, the pace of a side's turn would tell the others what it could do.
    if match.rules.secret_orders or not match.record.seed or list(match.to_act) != [side]:
        return None
    actions = match.legal_actions(side)
    if len(actions) > 2:
        return None
    play = match.position.copy()
    step = play.state.stack[-1]
    prompt = step.prompt(play, side)
    onward = [action for action in actions if str(action) != prompt.cancel]
    if len(onward) != 1:
        return None
    verb = verbs_of(type(step))[onward[0].verb]
    joins = bool(prompt.target) and not prompt.chosen and verb.effect is Effect.SELECTS
    if prompt.cancel and not joins:
        return None
    return Forced(str(onward[0]), prompt.title, verb.label)


def take_forced(match: Match, side: str) -> list[Forced]:
    """Take them one after another, but none that would cost the player their own undo."""
    last = match.rules.verbs.get(match.record.entries[-1].action.partition(" ")[0])
    if last and last.effect is Effect.DROPS_ONE:
        return []  # The unit that was just withdrawn would only be put back.
    taken: list[Forced] = []
    has_undo = match.can_undo(side)
    while len(taken) < MOST_AT_ONCE and (step := forced_step(match, side)):
        if has_undo and _closes_undo(match, side, step.action):
            break
        match.play(side, step.action)
        taken.append(step)
    return taken


def _closes_undo(match: Match, side: str, action: str) -> bool:
    trial = match.copy()
    trial.play(side, action)
    return not trial.can_undo(side)
