"""The rules desk of a folder's game. The figures are worked from the sample folder's own files."""

import pytest
from classic_games import load
from support import CLASSIC_SAMPLE, STARTER

import hexside
from hexside.match.cases import Case
from hexside.match.desk import desk_for, pose
from hexside.match.standing import answer

# On the blank map 1010 touches 1009, 1011, 0910, 0911, 1110 and 1111.
FIGHT = {"tanks": "1009", "rifles": "0910", "guard": "1010", "coast": "1013"}


@pytest.fixture(scope="module")
def game():
    return hexside.load_game(CLASSIC_SAMPLE)


def ask(game, question, units, where="", dice=None, at=FIGHT, **stated):
    case = Case(game.id, units={key: {"hex": h} for key, h in at.items()}, **stated)
    return answer(pose(case, game, question, units.split(), where, dice), game)


def facts(step):
    return {name: fact for line in step["notes"] for name, fact in line["facts"].items()}


def cites(step):
    return step["legal"], step["notes"][0]["cites"][0]


def test_a_game_is_asked_only_what_its_settings_give_rise_to(game, tmp_path):
    def questions(game):
        return {question.id for question in desk_for(game).questions}

    plainest = load(tmp_path, '[zones]\nkind = "none"')
    assert questions(plainest) == {"move", "attack", "retreat", "stack"}
    more = {"zone", "supply", "air-attack", "defended-attack", "attack-on-probe"}
    assert questions(game) == questions(plainest) | more
    shown = desk_for(game).describe(game.kit)
    assert shown["special_rules"] == ["SR-10.1"]
    assert shown["condition_fields"][0]["choices"] == ["clear", "dust"]
    tray = {counter["name"]: counter["fields"] for counter in shown["counters"]}
    assert (tray["Armour 6-4-6"]["side"], tray["Armour 6-4-6"]["steps"]) == ("north", 3)
    assert tray["Artillery 2-1-2"]["range"] == 3, "as the erratum has it"


@pytest.mark.parametrize(
    "question,defense,column,result",
    [
        ("attack", 6, "+4", "BT"),  # 6 + 4 against 3 doubled
        ("defended-attack", 8, "+1..+3", "DR"),  # The battery adds 2.
        ("attack-on-probe", 6, "+4", "DR"),
    ],
)
def test_an_attack_is_reckoned_and_rolled(game, question, defense, column, result):
    found = ask(game, question, "tanks rifles", "1010", [8], terrain={"1010": "town"})
    first, roll = found["steps"]
    assert [facts(first)[name] for name in ("attack", "defense", "column")] == [10, defense, column]
    assert (facts(roll)["column"], facts(roll)["result"]) == (column, result)


def test_an_air_point_shifts_the_column_but_not_at_night(game):
    assert facts(ask(game, "attack", "tanks", "1010")["steps"][0])["column"] == "+1..+3"
    assert facts(ask(game, "air-attack", "tanks", "1010")["steps"][0])["column"] == "+4"
    assert cites(ask(game, "air-attack", "tanks", "1010", turn=3)["steps"][0]) == (False, "SR-6.0")


def test_the_designers_rules_settle_it_and_their_table_is_no_stand_in(game):
    (step,) = ask(game, "attack", "tanks", "1010")["steps"]
    assert step["standing"] == "settled" and "sheet" not in step["summary"]
    assert [(line["from_table"], line["stand_in"]) for line in step["notes"]] == [(True, False)]


def test_an_attack_below_the_table_is_a_no_and_not_a_column(game):
    at = {"train": "1515", "cars": "1009", "guard": "1010", "wardens": "1010"}
    found = ask(game, "attack", "cars", "1010", [], at, terrain={"1010": "town"})
    assert cites(found["steps"][0]) == (False, "SR-4.1")


def test_an_erratum_that_is_switched_off_is_shown_both_ways(game):
    at = {"coast": "1013", "tanks": "1010"}
    (step,) = ask(game, "attack", "coast", "1010", at=at, off=("SR-guns",))["steps"]
    assert (step["standing"], step["legal"]) == ("set-aside", False)
    assert step["with_errata"]["legal"]


@pytest.mark.parametrize(
    "question,unit,where,stated,expected",
    [
        ("move", "rifles", "0810", {}, (True, "SR-3.0")),
        ("move", "tanks", "1008", {"terrain": {"1008": "marsh"}}, (False, "SR-3.1")),
        ("move", "rifles", "0810", {"readings": {"sticky": "on"}}, (False, "SR-3.2")),
        ("retreat", "guard", "1012", {}, (True, "SR-4.4")),
        ("retreat", "guard", "1009", {}, (False, "SR-4.4")),
        ("stack", "rifles", "1009", {}, (False, "SR-3.3")),  # 2 steps and 3
        ("stack", "coast", "1010", {}, (True, "SR-3.3")),
        ("zone", "guard", "1011", {}, (True, "SR-3.2")),
        ("zone", "coast", "1012", {}, (False, "SR-3.2")),
        ("supply", "rifles", "", {}, (False, "SR-7.0")),  # The west edge is 8 hexes away.
        (
            "supply",
            "rifles",
            "",
            {"conditions": {"supply": {"sources": {"north": ["0610"]}}}},
            (True, "SR-7.0"),
        ),
    ],
)
def test_a_question_is_answered_by_the_designers_number(
    game, question, unit, where, stated, expected
):
    assert cites(ask(game, question, unit, where, **stated)["steps"][0]) == expected


def test_the_weather_is_chosen_by_its_name(game):
    def reaches(**conditions):
        at = {"rifles": "0505"}
        return ask(game, "move", "rifles", "0508", at=at, conditions=conditions)["steps"][0][
            "legal"
        ]

    assert reaches() and not reaches(weather={"by_turn": "dust"})


def test_a_retreat_through_a_zone_says_what_it_costs():
    game, at = hexside.load_game(STARTER), {"nash": "1010", "guard": "1009"}
    (step,) = ask(game, "retreat", "nash", "0910", at=at)["steps"]
    assert [item["value"] for item in step["notes"][0]["items"]] == ["1 step"]
