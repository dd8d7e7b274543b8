"""The desk never lets a rule of ours settle a dispute."""

import pytest
from msgspec.structs import replace
from support import RGW

import hexside
from hexside.components.files import fit, read_toml
from hexside.core.ruling import Item, Note, Ruling, said
from hexside.match.cases import Case, CaseStep, stage
from hexside.match.desk import paints_over
from hexside.match.standing import answer, standing_of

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


def book_case(game, name):
    loaded = hexside.load_game(game)
    case = read_toml(loaded.folder / "cases" / f"{name}.toml", Case)
    return answer(case, loaded)["steps"]


def test_a_refusal_that_leans_on_our_terrain_costs_is_not_settled():
    book = hexside.load_game("central-command").rulebook
    by_the_sheet = Ruling(False, [said("No.", "CC-1.2a")])
    assert standing_of(by_the_sheet, book) == "settled"
    for note in said("No.", "CC-1.2a", cost=7), said("No.", "CC-1.2a", "CC-base-terrain"):
        assert standing_of(Ruling(False, [note]), book) == "partly"


def test_an_action_that_the_sheet_allows_may_still_break_a_printed_rule():
    (step, *_) = book_case("central-command", "17.0b-road")
    assert [note["source"] for note in step["notes"]][:1] == ["errata"]
    assert (step["legal"], step["standing"]) == (True, "partly")


def test_an_inquiry_is_settled_only_if_every_line_is_the_sheets():
    book = hexside.load_game(RGW).rulebook
    whole = Note("Yes.", ("RGW-river-half",))
    padded = replace(whole, items=(Item("Something uncited", "2"),))
    standings = [standing_of(Ruling(True, [note]), book, acted=False) for note in (whole, padded)]
    assert standings == ["settled", "partly"]


def test_errata_that_are_switched_off_are_not_called_silent():
    _, second, _ = book_case(RGW, "4.3-off")
    assert (second["legal"], second["standing"]) == (True, "set-aside")
    assert second["with_errata"]["legal"] is False
    assert river_attack({"hex": "0505"}, off=["RGW-4.3"])["standing"] == "silent"


def test_an_erratum_on_the_set_up_lends_nothing_to_a_question():
    game = hexside.load_game("desert-war")
    case = read_toml(game.folder / "cases" / "12.72-two-guns.toml", Case)
    match = stage(case, game)
    side = match.to_act[0]
    action = f"{side}: {match.legal_actions(side)[0]}"
    (step,) = answer(replace(case, steps=(CaseStep(action),)), game)["steps"]
    assert ["DW-12.72"] in [note["cites"] for note in step["opening"]]
    assert ["DW-12.72"] not in [note["cites"] for note in step["notes"]]


def test_woods_can_be_painted_on_a_hill_but_a_rise_replaces_it():
    replaces = paints_over(hexside.load_game("ss-panzer"))
    assert "hill" in replaces["rise"] and "hill" not in replaces["woods"]
