"""The desk never lets a rule of ours settle a dispute."""

import pytest
from support import RGW

import hexside
from hexside.components.files import fit
from hexside.match.cases import Case
from hexside.match.standing import answer

WW3 = "world-war-3"


def ruling(game, do, **case):
    stated = fit({"game": game, "steps": [{"do": do}]} | case, Case)
    return answer(stated, hexside.load_game(game))["steps"][0]


def river_attack(attacker, **more):
    units = {
        "a": {"side": "soviet", "hex": "1009"} | attacker,
        "d": {"side": "german", "hex": "1010"},
    }
    return ruling(RGW, ["attack 1010", "commit a"], phase="combat", units=units, **more)


def test_a_refusal_by_the_errata_is_settled():
    step = river_attack({"type": "tank"}, terrain={"1009-1010": "river"})
    assert (step["legal"], step["standing"]) == (False, "settled")


def test_a_refusal_by_a_rule_of_ours_is_left_to_the_printed_rules():
    step = river_attack({"hex": "0505"})
    assert (step["legal"], step["standing"]) == (False, "silent")
    assert "printed rules decide" in step["summary"]


def test_a_column_is_marked_as_a_stand_in_and_only_the_errata_lines_are_settled():
    step = river_attack({"attack": 6}, terrain={"1009-1010": "river"})
    preview = step["notes"][-1]
    assert (step["legal"], step["standing"], preview["stand_in"]) == (True, "partly", True)
    settled = [item["cites"] for item in preview["items"] if item["source"] == "errata"]
    assert ["RGW-river-half"] in settled


@pytest.mark.parametrize("goal,allowed_under", [("2527", "as-written"), ("2526", "inner")])
def test_a_doubt_in_the_sheet_is_shown_both_ways(goal, allowed_under):
    step = ruling(
        WW3,
        ["select a", f"move {goal}"],
        scenario="standard",
        phase="naval-movement",
        side="eastern",
        conditions={"forces": False},
        units={"a": {"side": "eastern", "type": "ssn", "hex": "2728"}},
    )
    (reading,) = step["readings"]
    assert (step["standing"], reading["name"]) == ("reading", "canal-stops")
    assert [choice["value"] for choice in reading["choices"] if choice["legal"]] == [allowed_under]


def test_a_reading_that_makes_no_difference_is_not_mentioned():
    assert river_attack({"type": "tank"}, terrain={"1009-1010": "river"})["readings"] == []
