"""Land combat: declaring it, the column, losses, retreats and advances."""

import pytest
from world_war_3.staging import AROUND, THREE, stage

from hexside import IllegalAction

FRONT = "a us 4 0605, b us 2 0506, far us 0602, dump us supply 2 0605, foe ussr 3 0606"


def combat(units=FRONT, **setting):
    return stage("land-combat", units, **setting)


def attack(units=FRONT, **setting):
    """On 0606, with everything."""
    game = combat(units, **setting)
    game.do("attack 0606")
    game.do("commit-all" if "commit-all" in game.offers() else "commit a")
    return game


@pytest.mark.parametrize(
    "units,setting,words",
    [
        ("a us 0605, foe ussr cd 0606", {}, "holds no enemy land unit"),
        ("a us 0605, foe ussr icbm 0606", {}, "holds no enemy land unit"),
        ("a us 0604, foe ussr 0606", {}, "no army next to"),
        ("a us cd 0605, foe ussr 0606, other ussr 0607", {}, "no army next to"),
        ("a us supply 0605, foe ussr 0606", {}, "cannot attack on land"),
        ("a us supply 0605, b us 0607, foe ussr 0606", {"terrain": "water 0606-0607"}, "by land"),
        ("a us 0605, foe iran 0606", {"territory": "iran 0606"}, "Iran is neutral"),
    ],
)
def test_a_hex_that_cannot_be_attacked_says_why(units, setting, words):
    game = combat(units, **setting)
    assert game.offers() == {"done"}
    assert words in game.refusal("attack 0606")


def test_armies_next_to_the_hex_may_be_committed():
    game = combat(f"{FRONT}, gone us eliminated, other ussr 0607")
    assert (game.offers("attack"), game.ready) == ({"0606"}, ["a", "b"])
    assert game.do("attack 0606")["hex"] == "0606"
    assert game.offers() == {"commit a", "commit b", "commit-all", "cancel"}
    assert "at least one" in game.refusal("resolve")
    for unit in ("other", "gone"):
        assert "not one of your units" in game.refusal(f"commit {unit}")
    assert game.do("commit b")["units"] == ["b"]
    assert game.offers() == {"commit a", "withdraw b", "resolve", "cancel"}
    assert "already in" in game.refusal("commit b")
    assert "Fewer than two" in game.refusal("commit-all")
    assert "not in this attack" in game.refusal("withdraw a")
    assert "not next to" in game.refusal("commit far")


def test_an_attack_can_be_changed_or_called_off():
    game = attack()
    game.do("spend-supply dump, withdraw b")
    assert game.odds.figures("attack shift") == (4, 0)
    game.do("cancel")
    assert (game.step, game.offers("attack"), game["a"].fought) == ("land-combat", {"0606"}, False)
    assert game.do("done")["phase"] == "land combat"
    assert game.step != "land-combat"


def test_each_unit_and_each_hex_fights_once_in_a_phase():
    game = combat("a us 0605, b us 0507, foe ussr 0606, other ussr 0705")
    game.do("attack 0606, commit a")
    game.result("NE")
    assert game.offers() == {"done"}
    assert "attacked already" in game.refusal("attack 0606")
    assert "has attacked" in game.refusal("attack 0705")
    game.do("done")
    assert (game["a"].fought, game.tracks.targets) == (False, ())


def test_a_second_attack_can_be_set_to_warn():
    game = combat(
        "a us 0605, b us 0607, foe ussr 0606", warn="land-combat", terrain="water 0605-0606"
    )
    game.do("attack 0606, commit b")
    game.result("NE")
    said = game.do("attack 0606")
    assert "attacked already" in said and "has attacked" in said


@pytest.mark.parametrize(
    "others,setting,shift,item",
    [
        ("", {}, 0, None),
        ("", {"terrain": "rough 0606"}, -2, "Rough"),
        ("", {"terrain": "industry 0606"}, -1, "Industry"),
        ("", {"terrain": "rough 0605, industry 0605"}, 0, None),
        ("s us surf-a 0606", {}, 1, "Naval gunfire"),
        ("s us surf-b 0606, t us cd 0606", {}, 1, "Naval gunfire"),
        ("s us asw 0606, t ussr surf-a 0606, u us surf-a 0605", {}, 0, None),
        ("", {"surprise": 4}, 0, None),
    ],
)
def test_the_column_is_the_difference_in_points_shifted(others, setting, shift, item):
    odds = attack(f"{FRONT}, {others}", **setting).odds
    assert odds.figures("attack defense shift differential") == (6, 3, shift, 3 + shift)
    assert odds["column"] == f"+{3 + shift}"
    assert odds.items == ["Attacking points", "Defending points", *[item] * bool(item)]
    assert ("shifted" in odds, odds.cites) == (bool(shift), {"land-combat"})


def test_an_attack_with_nobody_in_it_yet_is_not_from_the_sea():
    game = combat()
    game.do("attack 0606")
    assert game.odds.items == ["Attacking points", "Defending points"]


@pytest.mark.parametrize("turn,shift", [(4, 2), (5, 0)])
def test_any_soviet_unit_brings_the_advantage_for_four_turns(turn, shift):
    units = "a ussr 0605, b eastern cuba 0605, foe us 0606"
    assert attack(units, side="eastern", surprise=4, turn=turn).odds["shift"] == shift


@pytest.mark.parametrize(
    "share,strength,words", [(50, 2, "half of 3"), (25, 1, "25% of 3"), (100, 3, "100% of 3")]
)
def test_points_out_of_supply_count_for_a_share_rounded_up(share, strength, words):
    units = "a us 3 !supplied 0605, b us 0605, foe ussr 3 !supplied 0606"
    odds = attack(units, numbers={"land": {"unsupplied_strength": share}}).odds
    assert odds.figures("attack defense") == (strength + 1, strength)
    short = f"points out of supply, {words}"
    assert odds.items == ["Attacking points", f"Attacking {short}", f"Defending {short}"]


@pytest.mark.parametrize("points", [1, 2])
def test_one_supply_point_from_an_attackers_hex_adds_two(points):
    units = f"""a us 4 0605, b us 0506, foe ussr 3 0606, dump us supply {points} 0605,
        more western britain supply 0506, apart us supply 0607, theirs ussr supply 0606"""
    game = attack(units)
    assert game.offers("spend-supply") == {"dump", "more"}
    assert "none of the attackers" in game.refusal("spend-supply apart")
    for unit in ("a", "theirs"):
        assert "not supply of yours" in game.refusal(f"spend-supply {unit}")
    game.do("spend-supply dump")
    assert "at most" in game.refusal("spend-supply more")
    assert game.do("resolve").figures("shift column") == (2, "+4")
    assert (game["dump"].points, game["more"].points) == (points - 1, 1)


def test_the_die_is_read_on_the_column():
    game = attack()
    said = game.do("resolve, 3")
    assert said.figures("die column result") == (3, "+3", "A1D1")
    assert said["meaning"] == "the attackers lose 1 point and the defenders lose 1 point"


@pytest.mark.parametrize(
    "code,left,meaning",
    [
        ("NE", (4, 3), "no effect"),
        ("A2", (2, 3), "the attackers lose 2 points"),
        ("D2", (4, 1), "the defenders lose 2 points"),
        ("D4", (4, 0), "the defenders lose 4 points"),
        ("R", (4, 3), "the defenders retreat"),
        ("D1R", (4, 2), "the defenders lose 1 point and retreat"),
    ],
)
def test_a_result_takes_points_from_each_side(code, left, meaning):
    game = stage("land-combat", "a us 4 0105, foe ussr 3 0106", on="strip")
    game.do("attack 0106, commit a")
    assert game.result(code).figures("result meaning") == (code, meaning)
    assert (game["a"].points, game["foe"].points) == left
    assert (game["foe"].hex == "0107") == ("R" in code)


def test_a_loss_says_what_is_left():
    said = attack("a us 0605, foe ussr 3 0606").result("A1D1")
    assert said.about("loses").figures("unit left") == ("foe", 2)
    assert said.about("is eliminated")["unit"] == "a"
    assert said.about("loses").cites == {"losses"}


def test_the_owner_chooses_among_unlike_counters():
    game = attack(f"{FRONT}, ally eastern cuba 0606, stores ussr supply 0606, rear ussr 0609")
    game.result("D3")
    assert (game.due, game.offers("lose")) == ("eastern", {"foe", "ally"})
    assert "cannot fall on" in game.refusal("lose rear")
    game.do("lose foe, lose ally")
    assert (game.at("0606"), game.step) == ({"foe": 1, "stores": 1}, "land-combat")


def test_there_is_nothing_to_choose_when_all_must_go_or_all_are_alike():
    game = attack("a us 4 0605, b us 2 0605, foe ussr 3 0606, ally eastern cuba 0606")
    game.result("A1D4")
    assert (game.step, game["a"].points, game["b"].points) == ("advance", 3, 2)


@pytest.mark.parametrize("code", ["D1", "D1R"])
def test_supply_left_with_no_escort_is_lost(code):
    game = attack("a us 0605, foe ussr 0606, stores ussr supply 0606")
    assert game.result(code).about("no escort").cites == {"losses"}
    assert game["stores"].points == 0


def test_each_defender_retreats_one_hex_out_of_enemy_zones():
    game = attack("a us 0605, dump ussr supply 0606, foe ussr 0606, ship ussr cd 0606")
    game.result("R")
    ways = AROUND - {"0605", "0506", "0706"}
    assert game.offers("retreat") == {f"{unit} {to}" for unit in ("foe", "dump") for to in ways}
    assert game.refusal("retreat foe 0706").cites == {"retreat", "land-zones"}
    assert "holds enemy" in game.refusal("retreat foe 0605")
    assert "one hex" in game.refusal("retreat foe 0608")
    assert "not retreating" in game.refusal("retreat ship 0607")
    assert game.do("retreat foe 0607")["route"] == ["0606", "0607"]
    game.do("retreat dump 0707")
    assert (game.at("0707"), game.tracks.control["0707"]) == ({"dump": 1}, "eastern")


@pytest.mark.parametrize(
    "other,open_", [("ussr 10", True), ("ussr supply", True), ("ussr cd", False)]
)
def test_a_friendly_land_unit_opens_a_hex_in_a_zone(other, open_):
    game = combat(f"a us 0605, foe ussr 0606, friend {other} 0706, ship us cd 0706")
    assert game.ask("retreat foe 0706") == open_


def test_two_ways_out_are_a_choice():
    game = attack("a us 0605, foe ussr 0606", terrain="sea 0607")
    game.result("R")
    assert game.offers("retreat") == {"foe 0507", "foe 0707"}


def test_a_unit_with_one_way_out_takes_it_while_others_choose():
    units = "a us 0605, foe ussr 0606, guard ussr self-defence 0606"
    game = attack(units, territory="ussr 0606 0607")
    game.result("R")
    assert (game["guard"].hex, game["foe"].hex, game.step) == ("0607", "0606", "retreat")


def test_armies_retreat_before_their_supply():
    game = stage("land-combat", "a us 0105, dump ussr supply 0106, foe ussr 0106", on="strip")
    game.do("attack 0106, commit a")
    assert game.result("R").about("retreats to")["unit"] == "foe"
    assert game.at("0107") == {"dump": 1, "foe": 1}


def test_any_attacker_may_advance_into_an_emptied_hex():
    game = combat(f"{FRONT}, idle us 0607")
    game.do("attack 0606, commit a, commit b")
    game.result("D3")
    assert game.offers("advance") == {"a", "b"}
    assert game.offers("take") == {"a 1", "a 2", "a 3", "b 1"}
    assert "cannot advance" in game.refusal("take idle 1")
    assert game.do("take b 1, take a 3").figures("unit points") == ("a", 3)
    assert game.do("advance a").figures("points route") == (3, ["0605", "0606"])
    assert game.offers() == {"advance b", "take b 2", "done"}
    game.do("done")
    assert (game.step, game.at("0606")) == ("land-combat", {"us-mobile-1": 3})
    assert game.tracks.control["0606"] == "western"


@pytest.mark.parametrize("first,room", [(8, 2), (9, 1), (10, 0)])
def test_as_many_advance_as_there_is_room_for(first, room):
    game = attack(f"a us {first} 0605, b us 5 0607, foe ussr 0606")
    game.result("D1")
    game.do("advance a")
    if room:
        assert game.do("advance b")["points"] == room
    assert (game.step, sum(game.at("0606").values())) == ("land-combat", 10)


def test_too_many_points_cannot_advance():
    game = attack(
        "a us 8 0605, b us 5 0607, guard us self-defence 3 0506, foe ussr 0606", territory="us 0506"
    )
    game.result("D1")
    game.do("advance a, take b 3")
    assert game.refusal("advance b").cites == {"stacking"}
    assert game.do("advance guard")["points"] == 3


def test_with_stacking_set_to_warn_one_point_advances_into_a_full_hex():
    game = attack("a us 10 0605, b us 5 0607, foe ussr 0606", warn="stacking")
    game.result("D1")
    assert game.do("advance a, advance b")["points"] == 1


def test_the_column_can_be_overruled_before_or_after_resolving():
    game = attack()
    game.override("column +8")
    assert (game.odds["column"], game.odds.items[-1]) == ("+8", "The column is set by override")
    game.do("resolve")
    game.override("column -2")
    assert game.do("6").figures("column result") == ("-2", "NE")


@pytest.mark.parametrize("words,why", [("column 3:1", "column"), ("result X9", "not a result")])
def test_an_override_must_come_from_the_table(words, why):
    with pytest.raises(IllegalAction, match=why):
        attack().override(words)


@pytest.mark.parametrize("words", ["remove b", "move b 0601", "add b 0601"])
def test_an_override_takes_a_unit_out_of_the_attack(words):
    game = attack()
    game.do("spend-supply dump")
    if "add" in words:
        game.override("remove b")
    game.override(words)
    assert (game.offers("withdraw"), game.odds["shift"]) == ({"a"}, 0)


@pytest.mark.parametrize("rolling", [False, True])
def test_an_attack_ends_if_an_override_removes_its_defenders(rolling):
    game = attack()
    if rolling:
        game.do("resolve")
    game.override("remove foe")
    assert game.step == "land-combat"


def test_an_override_mends_an_advance():
    game = attack()
    game.result("D3")
    game.do("take a 1")
    game.override("move b 0601")
    assert game.offers("advance") == {"a"}
    assert game.do("advance a")["points"] == 4


def test_a_third_side_is_an_enemy_too():
    game = combat("a us 0605, foe ussr 0606, other china 0604", sides=THREE)
    assert game.offers("attack") == {"0604", "0606"}


def test_the_last_point_that_fits_may_be_counted_out():
    game = attack("a us 9 0605, b us 5 0607, foe ussr 0606")
    game.result("D1")
    game.do("advance a, take b 2, take b 1, advance b")
    assert (sum(game.at("0606").values()), game["b"].points) == (10, 4)


def test_no_points_are_counted_out_for_a_full_hex():
    units = "a us 10 0605, b us 5 0607, guard us self-defence 0506, foe ussr 0606"
    game = attack(units, territory="us 0506")
    game.result("D1")
    game.do("advance a")
    assert game.refusal("take b 2").cites == {"stacking"}


def test_no_warning_is_given_while_a_fresh_unit_can_attack():
    game = combat("a us 0605, b us 0605, foe ussr 0606, other ussr 0604", warn="land-combat")
    game.do("attack 0604, commit a")
    game.result("NE")
    assert "Warning" not in game.do("attack 0606")
