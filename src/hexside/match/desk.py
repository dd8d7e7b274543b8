"""The rules desk: putting a question as a case, and making a case of a game in progress."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexside.components.desk import Desk
from hexside.components.maps import known_hex
from hexside.core.errors import InputError, unknown
from hexside.core.ruling import plain
from hexside.core.view import View
from hexside.games import find_package
from hexside.match.cases import BLANK_TURNS, Case, CaseStep, lay_out
from hexside.match.game import Game


def desk_of(game: str) -> Desk:
    desk = find_package(game).desk
    if desk is None:
        raise InputError(f"{game} has no rules desk.")
    return desk


def pose(
    case: Case,
    game: Game,
    question: str,
    units: Sequence[str],
    where: str = "",
    dice: Sequence[int | str] | None = None,
) -> Case:
    """The case with a question as its steps. With `dice`, even none, it goes on to roll."""
    questions = {each.id: each for each in desk_of(game.id).questions}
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
    steps = [CaseStep(tuple(asked.actions(rules.position(state), pieces, where)))]
    if dice is not None and asked.resolve:
        steps.append(CaseStep(asked.resolve, tuple(dice)))
    return replace(case, phase=asked.phase, side=side, steps=tuple(steps))


def case_from(view: View) -> Case:
    """What a side sees, as a position with no steps. No secret order is in it."""
    rules, state = view.rules, view.state.copy()
    state.secrets, state.seals = {}, ()
    stated, book = desk_of(rules.game).restate(rules.position(state)), rules.rulebook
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
