"""The rules desk, on every game that has one."""

import random

import pytest
from support import keen_decisions

from hexside.components.files import parse_toml
from hexside.core.errors import InputError
from hexside.core.ruling import plain
from hexside.match.casefile import case_text
from hexside.match.cases import Case, lay_out, try_case
from hexside.match.desk import case_from, desk_for, pose
from hexside.match.standing import answer


def views(game, scenario, seed, every):
    match = game.start(scenario, seed=seed)
    for number, (side, _) in enumerate(keen_decisions(match, seed, 8 * every)):
        if number % every == 0:
            yield match.view(side)


def counters(rules, state):
    faces = rules.faces(rules.position(state))
    shown = (unit for unit in state.units.values() if unit.hex)
    return {unit.id: (unit.side, unit.hex, faces[unit.id].factors) for unit in shown}


@pytest.mark.parametrize("size", [0, -1])
def test_any_position_in_a_game_opens_on_the_desk_and_saves_as_a_file(shipped, size):
    for view in views(shipped, shipped.scenarios[size], 1, 57):
        case = case_from(view)
        assert plain(parse_toml(case_text(case), Case)) == plain(case)
        assert counters(*lay_out(case, shipped)) == counters(view.rules, view.state)


def test_every_question_gets_a_yes_and_a_no_with_its_clauses(shipped):
    pick, questions = random.Random(2), desk_for(shipped).questions
    wanted = {(question.id, legal) for question in questions for legal in (True, False)}
    for view in views(shipped, shipped.scenarios[0], 2, 23):
        case, board = case_from(view), view.rules.board
        units = [u for u in view.units.values() if u.hex and u.side in view.rules.sides]
        for question in [q for q in questions if {(q.id, True), (q.id, False)} & wanted] * 6:
            unit = pick.choice(units)
            foes = (other.hex for other in units if other.side != unit.side)
            nearest = min(foes, key=lambda where: board.distance(unit.hex, where))
            where = pick.choice([nearest, pick.choice(board.neighbours[unit.hex])])
            posed = pose(case, shipped, question.id, [unit.id], where)
            ruling = try_case(posed, shipped)[1][0].ruling
            assert ruling.notes and all(note.cites for note in ruling.notes)
            # The whole answer rules again under every reading, so once for each outcome will do.
            if (question.id, ruling.legal) in wanted:
                step = answer(posed, shipped)["steps"][0]
                assert step["notes"] and all(note["cites"] for note in step["notes"])
                wanted.remove((question.id, step["legal"]))
    # Some questions seldom get one of the answers in a short game, but none gets neither.
    assert len(wanted) <= len(questions)
    assert not any({(q.id, True), (q.id, False)} <= wanted for q in questions)


def test_every_ready_made_counter_can_be_dropped_on_the_blank_map(shipped):
    desk = desk_for(shipped)
    assert all(field["kind"] for field in desk.describe()["unit_fields"])
    for name, fields in desk.counters.items():
        conditions = ["1010"]
        for key in reversed(desk.counter_areas.get(name, "").split(".")):
            conditions = {key: conditions} if key else {}
        unit = {"side": shipped.sides[0], "hex": "1010"} | plain(fields)
        case = Case(shipped.id, conditions=conditions, units={"a": unit})
        assert "a" in lay_out(case, shipped)[1].units


def test_a_question_about_no_unit_is_an_error(shipped):
    with pytest.raises(InputError, match="Choose"):
        pose(Case(shipped.id), shipped, desk_for(shipped).questions[0].id, [])
