"""The computer at the table: it plays its seats a deed at a time, and gives hints."""

import logging
import secrets
from collections.abc import Mapping
from typing import Any
from weakref import WeakKeyDictionary

from hexside.core.action import Action
from hexside.core.errors import InputError, unknown
from hexside.core.step import Effect
from hexside.match.game import imagine
from hexside.match.match import Match
from hexside.match.playout import Playout
from hexside.players import PLAYERS, Player, check_player, players_for
from hexside.players.planner import Planner

THINKING_SECONDS = 3.0
"""For one decision. Past it the planner goes by its best plan so far."""
MAX_ACTIONS_A_CALL = 2000

_SEATED: WeakKeyDictionary[Match, dict[str, Player]] = WeakKeyDictionary()


def check_seating(match: Match, players: Mapping[str, str]) -> None:
    for side, name in players.items():
        if side not in match.sides:
            raise InputError(unknown("side", side, match.sides))
        check_player(name, match.rules.game)


def play_deed(match: Match, players: Mapping[str, str]) -> list[str]:
    """Play one thing that a person would want to see, such as a move, if the computer is due."""
    side = next((side for side in match.to_act if side in players), None)
    if side is None:
        return []
    seated, shown = _SEATED.setdefault(match, {}), []
    if side not in seated:
        seated[side] = _player(players[side])
    for _ in range(MAX_ACTIONS_A_CALL):
        action = _choice(seated[side], match, side)
        match.play(side, action)
        secret = match.record.entries[-1].private
        shown += [] if secret else [str(action)]
        if side not in match.to_act or not (secret or _is_unfinished(match, action)):
            break
    return shown


def hint(match: Match, side: str) -> dict[str, Any]:
    """What the strongest player would do next in a side's place. Nothing changes."""
    if side not in match.to_act:
        raise InputError("It is not for you to act.")
    player, game = _player(players_for(match.rules.game)[-1]), imagine(match.view(side))
    actions, notes = [], []
    while side in game.to_act and len(actions) < MAX_ACTIONS_A_CALL:
        actions.append(action := _choice(player, game, side))
        # Sending would reveal orders, and in this game the others' are only imagined.
        ruling = game.check(side, action) if action.verb == "send" else game.play(side, action)
        notes = ruling.describe()["notes"]
        if not _is_unfinished(game, action):
            break
    return {"actions": list(map(str, actions)), "notes": notes}


def _player(name: str) -> Player:
    seed = secrets.token_hex(8)
    return Planner(seed, seconds=THINKING_SECONDS) if name == "planner" else PLAYERS[name](seed)


def _choice(player: Player, game: Playout, side: str) -> Action:
    view = game.view(side)
    try:
        action = player.choose(view)
    except Exception:
        logging.getLogger(__name__).exception("The computer player failed, and backs out.")
        return view.legal_actions[-1]
    # The last action listed is the one that ends or cancels what is in hand.
    return action if action in view.legal_actions else view.legal_actions[-1]


def _is_unfinished(game: Playout, action: Action) -> bool:
    verb = game.rules.verbs.get(action.verb)
    return verb is not None and verb.effect is not Effect.ACTS
