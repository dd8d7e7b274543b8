"""Standing orders, which reply for a player who is away."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Literal

from msgspec import Struct

from hexside.core import umpire
from hexside.core.action import Action
from hexside.core.advice import Deed
from hexside.core.orders import WriteOrders
from hexside.core.view import view_of
from hexside.games import find_package
from hexside.match.playout import Playout

MOST_AT_ONCE = 1000

_DECLINING = (Action("pass"), Action("done"))


class StandingOrders(Struct, frozen=True, forbid_unknown_fields=True):
    """With `staff`, the choice is made as the greedy player would make it."""

    losses: Literal["ask", "staff"] = "ask"
    retreats: Literal["ask", "staff"] = "ask"
    reactions: Literal["ask", "staff", "decline"] = "ask"
    no_choice: Literal["ask", "take"] = "take"


def replies(game: Playout, absent: Mapping[str, StandingOrders]) -> Iterator[tuple[str, Action]]:
    """The actions of sides that are away, until one must be asked. The caller plays each."""
    for _ in range(MOST_AT_ONCE):
        due = [side for side in umpire.to_act(game.position) if side in absent]
        deeds = ((side, _reply(game, side, absent[side])) for side in due)
        side, deed = next(((side, deed) for side, deed in deeds if deed), ("", ()))
        if not deed:
            return
        for action in deed:
            if action not in umpire.legal_actions(game.position, side):
                break
            yield side, action


def _reply(game: Playout, side: str, orders: StandingOrders) -> Deed:
    """It rests on the public position alone, so that every copy of a game finds the same."""
    step = game.position.state.stack[-1]
    if isinstance(step, WriteOrders):
        return ()
    actions = umpire.legal_actions(game.position, side)
    order = getattr(orders, step.reply) if step.reply else "ask"
    if len(actions) == 1 and (order != "ask" or orders.no_choice == "take"):
        return actions
    if order == "decline":
        return [action for action in _DECLINING if action in actions][:1]
    advice = find_package(game.rules.package).advice
    if order == "ask" or advice is None:
        return ()
    public = game.rules.position(view_of(game.rules, game.position, None).state)
    return advice()(side, Random(0).random).glance(public, actions)
