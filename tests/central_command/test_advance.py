"""Advances after combat, and the second echelon."""

import pytest
from central_command.gulf import DEFILE, GUNSHIP, Table, several, soviet, us

TANKS = soviet("1009", "tank")
ECHELON = TANKS | {"echelon": 2}


def won(result, attackers, terrain=DEFILE, **others):
    side = next(iter(attackers.values()))["side"]
    enemy = soviet("1010") if side == "us" else us("1010")
    table = Table("attack", side, terrain=terrain, enemy=enemy, **attackers, **others)
    script = ["attack 1010", *(f"commit {unit}" for unit in attackers), "declare", "done"]
    return table.play(", ".join(script)).override(f"result {result}")


def test_after_de_each_ground_attacker_may_advance_one_hex_once():
    attackers = {"tanks": TANKS, "rifles": soviet("1009"), "hinds": soviet("1009", GUNSHIP)}
    table = won("DE", attackers, idle=soviet("1009"))
    assert table.offers() == ["advance rifles 1010", "advance tanks 1010", "done"]
    assert table.yet_to_act() == ["rifles", "tanks"]
    table.refuses("advance hinds 1010", "14.0a", "not a ground attacker")
    table.refuses("advance idle 1010", "14.0a", "not a ground attacker")
    table.refuses("advance tanks 1011", "14.0a", "cannot reach")
    assert table.play("advance tanks 1010").cited("advances") == "14.0a"
    table.refuses("advance tanks 1010", "14.0a", "not a ground attacker")
    assert table.play("done")["rifles"].hex == "1009" and table.due[1] != "advance"


def test_nobody_advances_on_a_hex_that_is_held():
    assert won("NE", {"tanks": TANKS}).due[1] != "advance"


@pytest.mark.parametrize(
    ("result", "hexes"),
    [("R1", ["1010"]), ("R2", ["1010", "1011"]), ("R3", ["1010", "1011", "1012"])],
)
def test_an_advance_follows_a_retreat_to_the_hex_before_its_end(result, hexes):
    table = won(result, {"tanks": ECHELON})
    assert table.offers("advance") == [f"tanks {where}" for where in hexes]
    assert table.play(f"advance tanks {hexes[-1]}").cited("advances") == "advance"
    assert table.due[1] != "advance"


@pytest.mark.parametrize("die", [1, 2, 6])
def test_the_second_echelon_goes_as_far_as_its_die(die):
    table = won("DE", {"first": TANKS, "second": ECHELON}).play(str(die))
    reach = [f"second {1010 + hexes}" for hexes in range(die)]
    assert table.offers("advance") == ["first 1010", *reach]
    table.refuses(f"advance second {1010 + die}", "14.0b", "cannot reach")
    assert table.play(f"advance {reach[-1]}").cited("advances") == "14.0b"
    assert len(table.said("advances").facts["route"]) == die + 1


def test_only_the_soviets_have_a_second_echelon():
    assert won("DE", {"tanks": us("1009", "tank", echelon=2)}).due == ("us", "advance")


@pytest.mark.parametrize(
    ("terrain", "others", "clause"),
    [
        ({"1011": "marsh"}, {}, "14.2"),
        ({"1010-1011": "river"}, {}, "14.3"),
        ({"1010-1011": "water"}, {}, "advance"),
        ({}, {"blocker": us("1011")}, "advance"),
        ({}, several(4, soviet("1011")), "stacking"),
    ],
)
def test_an_advance_that_is_barred_is_told_by_what(terrain, others, clause):
    table = won("DE", {"tanks": ECHELON}, DEFILE | terrain, **others).play("2")
    assert table.offers("advance") == ["tanks 1010"]
    table.refuses("advance tanks 1011", clause)
    table.refuses("advance tanks 1015", "14.0b", "cannot reach")


def test_a_unit_that_cannot_take_the_first_step_is_told_so_for_any_hex():
    attackers = {"tanks": TANKS, "rifles": soviet("1009")}
    table = won("R2", attackers, DEFILE | {"1009": "mountain", "1008-1009": "track"})
    table.refuses("advance tanks 1010", "14.2")
    table.refuses("advance tanks 1011", "14.2")


def test_a_mounted_p_goes_with_its_c_and_a_dismounted_one_by_itself():
    pair = {"bmp": soviet("1009", "bmp"), "riders": soviet("1009", partner="bmp")}
    table = won("DE", pair | {"tanks": TANKS})
    assert table.offers("advance") == ["bmp 1010", "tanks 1010"]
    table.refuses("advance riders 1010", "carriers")
    table.play("advance bmp 1010").refuses("advance riders 1010", "14.0a")
    assert table["riders"].hex == "1010"
    table = won("DE", pair | {"riders": pair["riders"] | {"mounted": False}})
    assert table.play("advance riders 1010").offers("advance") == ["bmp 1010"]


def test_a_unit_that_an_override_takes_away_does_not_advance():
    table = won("DE", {"tanks": TANKS, "rifles": soviet("1009")}).override("move tanks 1005")
    assert table.offers("advance") == ["rifles 1010"]


def test_nobody_advances_after_an_overrun_that_fails_or_that_costs_the_attacker():
    def overrun(result):
        table = Table(terrain=DEFILE, tanks=us("1009", "tank"), enemy=soviet("1010"))
        return table.play("select tanks, overrun 1010").override(f"result {result}")

    assert overrun("NE")["tanks"].hex == "1009" and overrun("EX")["tanks"].hex == ""
    table = overrun("DE")
    assert table.cited("carries tanks into 1010") == "overrun" and table.due[1] == "movement"


def test_an_overrun_advances_a_p_whose_c_was_lost_and_a_c_whose_p_did_the_fighting():
    def overrun(attack, result):
        carrier = us("1009", "amphibious", attack=attack)
        table = Table(lvt=carrier, marines=us("1009", partner="lvt"), enemy=soviet("1010"))
        return table.play("select lvt, overrun 1010").override(f"result {result}")

    assert overrun(0, "DE")["lvt"].hex == "1010"
    assert overrun(1, "EX").play("lose lvt")["marines"].hex == "1010"


def test_an_overrun_carries_no_unit_that_has_been_taken_away():
    table = Table(tanks=us("1009", "tank"), enemy=soviet("1010")).play("select tanks, overrun 1010")
    assert table.override("move tanks 0505").override("result DE")["tanks"].hex == "0505"


def test_helicopters_do_not_advance_and_a_mounted_p_is_not_offered_apart():
    pair = {"bmp": soviet("1009", "bmp"), "riders": soviet("1009", partner="bmp")}
    table = won("DE", pair | {"hinds": soviet("1009", GUNSHIP, echelon=2)})
    assert table.offers("advance") == ["bmp 1010"]


def test_an_advance_keeps_to_the_order_of_the_path_of_retreat():
    table = won("R3", {"tanks": TANKS}, DEFILE | {"1011": "marsh"})
    assert table.offers("advance") == ["tanks 1010"]


def test_the_second_echelon_rolls_for_no_advance_after_an_overrun():
    table = Table(side="soviet", tanks=ECHELON, enemy=us("1010")).play("select tanks, overrun 1010")
    assert table.override("result DE").due == ("soviet", "movement")


def test_a_c_and_its_mounted_p_are_one_advance():
    table = won("DE", {"bmp": soviet("1009", "bmp"), "riders": soviet("1009", partner="bmp")})
    assert table.yet_to_act() == ["bmp"]
