"""The computer at the table: it plays its seats a deed at a time, and gives hints."""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from hexside.core.action import Action
from hexside.core.errors import InputError, unknown
from hexside.core.override import Consent
from hexside.core.ruling import IllegalAction, plain
from hexside.core.step import Effect, Verb, verbs_of
from hexside.core.view import View
from hexside.match.game import imagine
from hexside.match.match import Match
from hexside.match.playout import Playout
from hexside.players import PLAYERS, Player, check_player, players_for
from hexside.players.planner import Planner
from hexside.web.rooms import Room
from hexside.web.sketches import Arrow, Sketch

THINKING_SECONDS = 3.0
"""For one decision. Past it the planner goes by its best plan so far."""
PATIENCE = 1000
"""A player that has not finished a deed in so many actions is going round in circles."""
MAX_ACTIONS_A_DEED = 1500
SECONDS_AT_A_TIME = 1.0
"""After so long no further deed is begun."""
ADVISER = "planner"


class Stuck(Exception):
    """No way was found to the end of a deed."""


@dataclass
class Deed:
    """One thing that a person would want to see, such as a move."""

    side: str
    actions: list[Action] = field(default_factory=list)
    shown: list[str] = field(default_factory=list)
    """Those of its actions that are no secret."""
    arrows: list[Arrow] = field(default_factory=list)
    fallback: bool = False
    """The player failed, and a legal action was taken in its place."""

    def describe(self) -> dict[str, Any]:
        return {
            "side": self.side,
            "actions": self.shown,
            "arrows": self.arrows,
            "fallback": self.fallback,
        }


@dataclass
class Bench:
    """A match's computer players, with their plans. They think for one request at a time."""

    hire: Callable[[str, str], Player]
    """(a player's name, its seed) -> the player."""
    lock: threading.Lock = field(default_factory=threading.Lock)
    players: dict[tuple[str, str], Player] = field(default_factory=dict)

    def player(self, side: str, name: str) -> Player:
        if (side, name) not in self.players:
            self.players[side, name] = self.hire(name, secrets.token_hex(8))
        return self.players[side, name]


def check_seating(match: Match, players: Mapping[str, str]) -> None:
    for side, name in players.items():
        if side not in match.sides:
            raise InputError(unknown("side", side, match.sides))
        check_player(name, match.rules.package)
    if players and match.record.header.mail:
        raise InputError("The computer does not play by mail.")
    if players and not match.record.seed:
        raise InputError("This is one seat's copy of a record. It can be read but not played.")


def answer_proposal(match: Match, room: Room) -> None:
    """It is the people's game, so the computer consents, unless it stands in for one of them."""
    for side in room.players:
        if side in match.to_act and isinstance(match.position.state.stack[-1], Consent):
            match.play(side, "decline" if room.distance and side in room.people else "consent")


def play_deed(match: Match, players: Mapping[str, str], bench: Bench) -> Deed | None:
    """Play the computer's next deed, if it is due."""
    side = next((side for side in match.to_act if side in players), None)
    if side is None:
        return None
    deed, player = Deed(side), bench.player(side, players[side])
    # A game of secret orders shows what they led to in its own way.
    sketch = None if match.rules.secret_orders else Sketch(match, side)
    while len(deed.actions) < MAX_ACTIONS_A_DEED:
        view = match.view(side)
        action = _choice(player, view) if len(deed.actions) < PATIENCE else None
        if action is None:
            action, deed.fallback = _way_out(view, first=not deed.fallback), True
        verb = _verb(match, action)
        if sketch:
            sketch.before_action()
        ruling = match.play(side, action)
        if sketch:
            sketch.after_action(ruling)
        secret = match.record.entries[-1].private
        deed.actions.append(action)
        deed.shown += [] if secret else [str(action)]
        if side not in match.to_act or (not secret and verb.effect is Effect.ACTS):
            deed.arrows = sketch.arrows() if sketch else []
            return deed
    raise Stuck


def play_ahead(trial: Match, players: Mapping[str, str], bench: Bench, most: int) -> list[Deed]:
    """Deeds on a copy of the match. It stops when a person is wanted, or a turn begins."""
    deeds: list[Deed] = []
    turn, deadline = trial.turn, time.monotonic() + SECONDS_AT_A_TIME
    try:
        while len(deeds) < most and (deed := play_deed(trial, players, bench)):
            deeds.append(deed)
            if trial.turn != turn or set(trial.to_act) - set(players):
                break
            if time.monotonic() > deadline:
                break
    except (Stuck, IllegalAction):
        bench.players.clear()
        raise Stuck from None
    return deeds


def hint(view: View) -> dict[str, Any]:
    """What the strongest player would do next in a side's place."""
    side, rules = view.side or "", view.rules
    if side not in view.to_act or side not in rules.sides:
        raise InputError("It is not for you to act.")
    if ADVISER not in players_for(rules.package):
        raise InputError("This game has no computer player that can give a hint.")
    # With a fixed seed, asking twice gives the same advice.
    player, game = make_opponent(ADVISER, "hint"), imagine(view)
    sketch, written = Sketch(game, side), list(rules.plots(game.position))
    actions: list[Action] = []
    steps: list[dict[str, Any]] = []
    preview = None
    while len(actions) < PATIENCE and (action := _choice(player, game.view(side))):
        actions.append(action)
        steps.append(_step(action, verb := _verb(game, action)))
        sketch.before_action()
        preview = game.position.state.stack[-1].preview(game.position.copy()) or preview
        # Sending would reveal orders, and in this game the others' are only imagined.
        ruling = game.check(side, action) if action.verb == "send" else game.play(side, action)
        sketch.after_action(ruling)
        if side not in game.to_act or verb.effect is Effect.ACTS:
            plots = [plain(plot) for plot in rules.plots(game.position) if plot not in written]
            return {
                "actions": list(map(str, actions)),
                "steps": steps,
                "notes": ruling.describe()["notes"],
                "preview": preview and preview.describe(rules.namer(game.position.units)),
                "arrows": sketch.arrows() + [plot for plot in plots if plot["kind"] != "line"],
            }
    raise Stuck


def make_opponent(name: str, seed: str) -> Player:
    return Planner(seed, seconds=THINKING_SECONDS) if name == "planner" else PLAYERS[name](seed)


def _choice(player: Player, view: View) -> Action | None:
    if isinstance(view.state.stack[-1], Consent):
        return Action("consent")
    try:
        action = player.choose(view)
    except Exception:
        logging.getLogger(__name__).exception("The computer player failed.")
        return None
    return action if action in view.legal_actions else None


def _way_out(view: View, *, first: bool) -> Action:
    """End the phase, or drop what is in hand. Dropping it every time could go on for ever."""
    play = view.rules.position(view.state.copy())
    cancel = play.state.stack[-1].prompt(play, view.side or "").cancel if first else ""
    ways = [action for action in view.legal_actions if str(action) in ("done", "send", cancel)]
    return ways[0] if ways else secrets.choice(view.legal_actions)


def _verb(game: Playout, action: Action) -> Verb:
    """As the step in hand means it: `done` has many labels, and `fire` may only take aim."""
    return verbs_of(type(game.position.state.stack[-1]))[action.verb]


def _step(action: Action, verb: Verb) -> dict[str, Any]:
    return {
        "label": verb.label,
        "unit": action.unit or None,
        "hex": action.hex or None,
        "words": list(action.words),
    }
