"""The rules desk: putting a question as a case, and making a case of a game in progress."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Any

from msgspec.structs import replace

from hexside.components.desk import Desk
from hexside.components.maps import known_hex
from hexside.components.package import BoundRules
from hexside.core.errors import InputError, unknown
from hexside.core.ruling import plain
from hexside.core.state import State
from hexside.core.view import View
from hexside.games import find_package
from hexside.match.cases import BLANK_TURNS, Case, CaseStep, lay_out, try_case
from hexside.match.game import Game

# Ways of drawing terrain that cover a hex's ground, where the others are built or marked on it.
_BEDS = ("fill", "sea", "shore", "ice")
_COVERS = ("gravel", "rough", "mountain", "marsh", "woods", "sand", "scrub")


def desk_of(game: str) -> Desk:
    desk = find_package(game).desk
    if desk is None:
        raise InputError(f"{game} has no rules desk.")
    return desk


@lru_cache(maxsize=16)
def desk_for(game: Game) -> Desk:
    """A game made from data alone has only the questions and counters that it calls for."""
    desk = desk_of(game.package)
    return desk.fitted(desk, [*map(game.rules, game.scenarios)]) if desk.fitted else desk


def pose(
    case: Case,
    game: Game,
    question: str,
    units: Sequence[str],
    where: str = "",
    dice: Sequence[int | str] | None = None,
) -> Case:
    """The case with a question as its steps. With `dice`, even none, it goes on to roll."""
    questions = {each.id: each for each in desk_for(game).questions}
    if question not in questions:
        raise InputError(unknown("question", question, questions))
    asked = questions[question]
    rules, state = lay_out(replace(case, phase="", side=""), game)
    if not units or (units[1:] and not asked.many):
        raise InputError("Choose the units to ask about." if asked.many else "Choose one unit.")
    for key in units:
        if key not in state.units or not state.units[key].hex:
            raise InputError(unknown("unit", key, (u.id for u in state.units.values() if u.hex)))
    pieces = [state.units[key] for key in dict.fromkeys(units)]
    side = pieces[0].side
    if side not in rules.sides or any(piece.side != side for piece in pieces):
        raise InputError("Choose units of one side that plays.")
    if asked.hex and not where:
        raise InputError(f"Choose the {asked.hex}.")
    where = known_hex(where, rules.board.index) if asked.hex else ""
    actions = tuple(asked.actions(rules.position(state), pieces, where))
    case = replace(case, phase=asked.phase, side=side, steps=(CaseStep(actions),))
    if dice is None or not asked.resolve:
        return case
    onward = asked.resolve
    if asked.replies:
        match, _ = try_case(replace(case, steps=(CaseStep(actions + onward),)), game)
        onward += tuple(asked.replies(match.position))
    return replace(case, steps=(*case.steps, CaseStep(onward, tuple(dice))))


def case_from(view: View) -> Case:
    """What a side sees, as a position with no steps. No secret order is in it."""
    rules, state = view.rules, view.state.copy()
    state.secrets, state.seals = {}, ()
    stated, book = desk_of(rules.package).restate(rules.position(state)), rules.rulebook
    chosen = rules.options.readings
    return Case(
        game=rules.game,
        title=f"From turn {view.turn} of a game",
        scenario=rules.scenario,
        turn=min(view.turn, BLANK_TURNS),
        off=rules.options.off,
        warn=rules.options.warn,
        readings={k: v for k, v in chosen.items() if v != book.readings[k].default},
        conditions=plain(stated.conditions),
        terrain=dict(stated.terrain),
        units=plain(stated.units),
    )


def stated_in(case: Case, game: Game, rules: BoundRules, state: State[Any, Any]) -> dict[str, Any]:
    """The values in force where the case gives none, and the units that its scenario brings."""
    desk = desk_for(game)
    units = {
        unit.id: {name: getattr(unit, name) for name in desk.unit_fields if hasattr(unit, name)}
        for unit in state.units.values()
        if unit.hex
    }
    own: list[str] = []
    if case.scenario:
        own = list(lay_out(replace(case, units={}, phase=""), game)[1].units)
        restated = desk.restate(rules.position(state)).units
        units = {key: fields | restated.get(key, {}) for key, fields in units.items()}
    return {
        "sides": rules.sides,
        "units": plain(units),
        "conditions": plain(rules.card.conditions),
        "scenario_units": own,
    }


def ready_made(game: Game) -> Iterator[tuple[str, str, Case]]:
    """(side, name, a case with that counter alone on the blank map)"""
    desk = desk_for(game)
    for name, fields in desk.counters.items():
        conditions: Any = ["1010"]
        for part in reversed(desk.counter_areas.get(name, "").split(".")):
            conditions = {part: conditions} if part else {}
        key = re.findall("[a-z]{1,8}|$", name.lower())[0] or "unit"
        word = name.replace(",", " ").split()[0]
        label = {"label": word if len(word) <= 9 else f"{word[:5]}."} if desk.named else {}
        for side in game.sides:
            unit = {"side": side, "hex": "1010"} | label | plain(fields)
            if unit["side"] == side:
                yield side, name, Case(game.id, conditions=conditions, units={key: unit})


def paints_over(game: Game) -> dict[str, list[str]]:
    """For each kind of ground, the others that cannot share a hex with it.

    Those that share one on the game's map can, and so can a height and whatever grows on it.
    """
    legend = game.kit.about.legend
    grounds = [name for name, kind in legend.items() if kind.draw in (*_BEDS, *_COVERS)]
    heights = [name for name in list(legend)[1:] if legend[name].draw == "fill"]
    covers = [name for name in grounds if legend[name].draw in _COVERS]
    shared = {*game.kit.map.terrain.values(), *product(heights, covers)}
    together = {pair for here in shared for pair in product(here, here)}
    return {a: [b for b in grounds if a != b and (a, b) not in together] for a in grounds}
