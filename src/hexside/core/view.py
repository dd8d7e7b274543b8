"""What one side may know. The page, the log and computer players are all fed from it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import astuple, replace

from hexside.core.action import Action
from hexside.core.display import Shade
from hexside.core.errors import InputError, unknown
from hexside.core.ruling import plain
from hexside.core.state import CHANCE, Result, Seal, State
from hexside.core.step import verbs_of
from hexside.core.umpire import Play, Rules, legal_actions

_ENDINGS = ("done", "send")


class View(msgspec.Struct, eq=False):
    """A snapshot, with no other side's secrets in it. A spectator's `side` is None."""

    side: str | None
    to_act: Sequence[str]
    legal_actions: list[Action]
    state: State[Any, Any]
    rules: Rules

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and astuple(self)[:-1] == astuple(other)[:-1]

    @property
    def turn(self) -> int:
        return self.state.turn

    @property
    def units(self) -> dict[str, Any]:
        return self.state.units

    @property
    def result(self) -> Result | None:
        return self.state.result

    def describe(self) -> dict[str, Any]:
        """The view as JSON, in general terms: counters, panels, a prompt and actions."""
        return self.describe_from(self.rules.position(self.state.copy()))

    def describe_from(self, play: Play) -> dict[str, Any]:
        """The same, given a spare position that holds this view's state and no more."""
        rules, state = self.rules, self.state
        sides = [side for side in self.to_act if side in (self.side, CHANCE)]
        actions = {side: legal_actions(play, side) for side in sides}
        if self.side is not None:
            actions.setdefault(self.side, [])
        faces = rules.faces(play)
        units = [
            {"id": u.id, "side": u.side, "hex": u.hex or None, "name": u.name or u.id}
            | plain(faces[u.id])
            for u in state.units.values()
            if u.id in faces
        ]
        return {
            "game": rules.game,
            "scenario": rules.scenario,
            "side": self.side,
            "turn": state.turn,
            "turns": rules.turns,
            "to_act": list(self.to_act),
            "legal_actions": {side: list(map(str, each)) for side, each in actions.items()},
            "units": [unit for unit in units if unit["hex"]],
            "off_map": [unit for unit in units if not unit["hex"]],
            "result": state.result and msgspec.structs.asdict(state.result),
            "options": plain(rules.options),
            "sequence": plain(None if state.result else rules.sequence(play)),
            "panels": plain(rules.panels(play)),
            "markers": plain(rules.markers(play)),
            "territory": plain(rules.territory(play)),
            "plots": plain(rules.plots(play)),
            "dials": plain(rules.dials(play)),
            **self._decision(play, actions),
        }

    def overlay(self, name: str, unit: str = "") -> list[Shade]:
        """One of the game's overlays, for a unit on the map if it needs one."""
        rules = self.rules
        if name not in rules.overlays:
            raise InputError(unknown("overlay", name, rules.overlays))
        if unit and unit not in self.units:
            raise InputError(unknown("unit", unit, self.units))
        overlay = rules.overlays[name]
        piece = self.units[unit] if unit and self.units[unit].hex else None
        if overlay.needs_unit and not piece:
            return []
        shades = overlay.shades(
            rules.position(self.state.copy()), self.side or rules.sides[0], piece
        )
        return [shade for shade in shades if shade.hexes]

    def _decision(self, play: Play, actions: dict[str, list[Action]]) -> dict[str, Any]:
        if not play.state.stack:
            return {"prompt": None, "preview": None, "actions": [], "ready": []}
        step = play.state.stack[-1]
        verbs = verbs_of(type(step))
        hints = {
            a: text
            for side in actions
            if actions[side]
            for a, text in step.hints(play, side).items()
        }
        preview, side = step.preview(play), self.side or ""
        return {
            "prompt": plain(step.prompt(play, side)) | {"rule": str(step.citation(play))},
            "preview": preview and preview.describe(self.rules.namer(play.units)),
            "ready": step.yet_to_act(play, side) if side in self.to_act else [],
            "actions": [
                {
                    "text": str(action),
                    "verb": action.verb,
                    "unit": action.unit or None,
                    "hex": action.hex or None,
                    "words": list(action.words),
                    "label": verbs[action.verb].label,
                    "hint": hints.get(action, ""),
                    "effect": verbs[action.verb].effect.name.lower().replace("_", "-"),
                    "ends_phase": step.is_phase and action.verb in _ENDINGS,
                }
                for each in actions.values()
                for action in each
            ],
        }


def view_of(rules: Rules, play: Play, side: str | None) -> View:
    state = play.state.copy()
    if state.secrets:
        # Keys and digests go too: they differ whenever the orders behind them do.
        own = state.secrets.get(side or "")
        state.secrets = {side: replace(own, key="")} if side and own else {}
        state.seals = _without_digests(state.seals)
    if not state.stack:
        return View(side, (), [], state, rules)
    step = state.stack[-1]
    due = step.sides(play)
    return View(side, due, step.offers(play, side) if side in due else [], state, rules)


@lru_cache(maxsize=64)
def _without_digests(seals: tuple[Seal, ...]) -> tuple[Seal, ...]:
    return tuple(replace(seal, digest="") for seal in seals)
