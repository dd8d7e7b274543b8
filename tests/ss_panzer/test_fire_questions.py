import pytest

import hexside
from hexside.match.cases import Case, stage
from hexside.match.desk import pose
from hexside.match.standing import answer

GAME = hexside.load_game("ss-panzer")

UNITS = {
    "rear": {"side": "soviet", "hex": "0101", "formation": "18tc"},
    "north": {"side": "soviet", "hex": "1008", "formation": "29tc"},
    "south": {"side": "soviet", "hex": "1012", "formation": "29tc"},
    "pinned": {"side": "soviet", "hex": "1009", "suppressed": True},
    "panzer": {"side": "german", "hex": "1010", "armour": 1},
    "grenadiers": {"side": "german", "hex": "1206", "type": "infantry"},
    "rifles": {"side": "soviet", "hex": "1206", "type": "infantry"},
}
CASE = Case(GAME.id, units=UNITS)


def ask(question, unit, where="", dice=None):
    return answer(pose(CASE, GAME, question, [unit], where, dice), GAME)


@pytest.mark.parametrize(
    ("question", "unit", "where", "cite"),
    [
        ("fire", "pinned", "1010", "SSP-9.8a"),
        ("move", "pinned", "1008", "SSP-4.2"),
        ("fire", "rifles", "1010", "SSP-11.3c"),
        ("move", "rifles", "1205", "SSP-base-close-combat"),
        ("fire", "rifles", "1206", "SSP-base-close-combat"),
        ("artillery", "north", "1206", "SSP-11.3c"),
    ],
)
def test_a_no_cites_the_rule_against_what_was_asked(question, unit, where, cite):
    (step,) = ask(question, unit, where)["steps"]
    assert (step["legal"], step["notes"][0]["cites"][0]) == (False, cite)


@pytest.mark.parametrize(
    ("question", "dice"),
    [("fire", [1, 1]), ("crossfire", [6, 6, 3, 3]), ("artillery", [1, 1]), ("air", [1, 3, 3])],
)
def test_any_formation_fires_with_typed_dice_and_the_ruling_ends_there(question, dice):
    ruling = ask(question, "north", "1010", dice)
    assert ruling["steps"][-1]["notes"][-1]["facts"]["lost"] == ["panzer"]
    assert not ruling["rolls"]


def test_soviet_recovery_depends_on_the_reading_only_away_from_the_enemy():
    assert ask("recovery", "pinned")["steps"][0]["standing"] == "settled"
    assert ask("recovery", "rear")["steps"][0]["standing"] == "reading"


def test_aiming_lights_the_column_of_the_hit_number():
    match = stage(Case(GAME.id, phase="any-impulse", side="soviet", units=UNITS), GAME)
    match.play("soviet", "select north")
    match.play("soviet", "fire panzer")
    chart = match.position.state.stack[-1].prompt(match.position, "soviet").chart
    assert chart.rows[0][chart.lit] == "2"


def test_the_range_overlay_marks_the_moves_as_play_does():
    match = GAME.start("hill-252", seed=15)
    match.play("soviet", "select t32-1")
    match.play("soviet", "move 2714")
    hints = match.position.state.stack[-1].hints(match.position, "soviet")
    shades = match.view("soviet").overlay("range", "t32-1")
    marks = {where: mark for shade in shades for where, mark in shade.hexes.items()}
    assert marks == {action.hex: hint for action, hint in hints.items() if action.verb == "move"}
