import pytest
from support import RGW

import hexside
from hexside.match.cases import Case
from hexside.match.desk import case_from, pose
from hexside.match.standing import answer

GAME = hexside.load_game(RGW)

UNITS = {
    "army": {"side": "soviet", "type": "hq", "hex": "1008", "attacked_earlier": True},
    "tanks": {"side": "soviet", "type": "tank", "hex": "1009"},
    "rifles": {"side": "soviet", "hex": "0910", "attack": 6, "hq": "army"},
    "far": {"side": "soviet", "hex": "0303"},
    "foe": {"side": "german", "hex": "1010", "defense": 2},
    **{f"pz{n}": {"side": "german", "hex": "1515", "division": "pz"} for n in range(3)},
}
CASE = Case(RGW, terrain={"1009-1010": "river"}, units=UNITS)


def ask(question, units, where="", case=CASE):
    return answer(pose(case, GAME, question, units.split(), where), GAME)["steps"][0]


@pytest.mark.parametrize(
    ("question", "units", "where", "cite", "settled"),
    [
        ("attack", "tanks", "1010", "RGW-river-tanks", True),
        ("attack", "far", "1010", "RGW-base-attack", False),
        ("supplied-attack", "rifles", "1010", "RGW-base-supply-points", False),
        ("mechanized", "rifles", "0909", "RGW-3.23", True),
        ("mechanized", "army", "1007", "RGW-base-movement", False),
        ("rail", "pz0 pz1 pz2", "1516", "RGW-4.3", True),
        ("rail", "pz0 pz1", "1516", "RGW-base-rail", False),
    ],
)
def test_a_no_is_the_sheets_only_where_the_sheet_forbids_it(question, units, where, cite, settled):
    step = ask(question, units, where)
    assert (step["legal"], step["notes"][0]["cites"][0]) == (False, cite)
    assert (step["standing"] == "settled") == settled


def test_an_attack_in_an_earlier_turn_makes_the_column_depend_on_the_reading():
    (reading,) = ask("attack", "rifles", "1010")["readings"]
    columns = {c["value"]: c["notes"][-1]["facts"]["column"] for c in reading["choices"]}
    assert columns == {"game": "4:1", "turn": "5:1"}


def test_a_unit_taken_off_the_desk_does_not_return_to_its_set_up_hex():
    case = case_from(GAME.start("belyi", seed=1).view("soviet"))
    assert not ask("move", "150rd", "1114", case)["legal"]
    del case.units["352gr"], case.units["246id"], case.units["41gr"], case.units["2lw"]
    assert ask("move", "150rd", "1114", case)["legal"]


def test_the_sequence_and_the_units_yet_to_act_follow_an_impulse():
    match = GAME.start("belyi", seed=1)

    def after(*actions):
        for action in actions:
            match.play(match.to_act[0], action)
        play = match.position
        track = match.rules.sequence(play)
        return track.boxes[track.at], set(play.state.stack[-1].yet_to_act(play, match.to_act[0]))

    assert after() == ("Supply and chits", {"41a"})
    box, ready = after("supply 41a", "done", "done", "select 19mb")
    assert box == "Movement" and "19mb" in ready
    assert after("move 1014") == (box, ready - {"19mb"})
    assert after("overrun 1114")[0] == "Movement"
    box, ready = after("cancel", "done")
    assert box == "Combat" and "19mb" in ready and not {"35mb", "41a"} & ready
    assert after("done") == ("Mechanized movement", {"19mb", "35mb", "37mb", "65tb", "219tb"})
