"""The roll, overrides of it, and what each result costs."""

import pytest
from central_command.gulf import DEFILE, Table, several, soviet, us


def declared(*attackers, **units):
    script = ["attack 1010", *(f"commit {unit}" for unit in attackers), "declare", "done"]
    return Table("attack", terrain=DEFILE, **units).play(", ".join(script))


def duel(**more):
    return declared("rifles", rifles=us("1009", attack=3), enemy=soviet("1010"), **more)


@pytest.mark.parametrize(
    ("result", "attacker", "defender"),
    [
        ("NE", "1009", "1010"),
        ("-", "1009", "1010"),
        ("AR", "1008", "1010"),
        ("R1", "1009", "1011"),
        ("dr", "1009", "1011"),
        ("R2", "1009", "1012"),
        ("R3", "1009", "1013"),
        ("AX", "", "1011"),
        ("EX", "", ""),
        ("DE", "1009", ""),
    ],
)
def test_where_each_result_leaves_the_two_sides(result, attacker, defender):
    table = duel(reserve=us("1008")).override(f"result {result}")
    assert (table["rifles"].hex, table["enemy"].hex) == (attacker, defender)
    lost = [note.facts["unit"] for note in table.all_said("is eliminated") if "unit" in note.facts]
    assert lost == ["enemy"] * (not defender) + ["rifles"] * (not attacker)
    assert table.said("By override") and table.due[1] != "combat-roll"


def test_the_die_is_modified_and_read_in_the_column():
    table = declared("rifles", rifles=us("1009", attack=3), enemy=soviet("1010", supplied=False))
    facts = table.play("3").said("Rolled").facts
    assert (facts["total"], facts["result"]) == (5, "R2")
    assert table.said(" against ").facts["column"] == "3:1"


def test_a_column_is_overruled_before_or_after_the_declaration():
    table = duel()
    assert not table.match.check("us", "override column 9:1").legal
    assert table.override("column 7:1").play("3")["enemy"].eliminated
    table = Table("attack", rifles=us("1009"), enemy=soviet("1010"))
    table.play("attack 1010, commit rifles").override("column 7:1")
    assert table.play("declare, done, 3")["enemy"].eliminated


@pytest.mark.parametrize("gone", ["rifles", "enemy"])
def test_there_is_no_roll_once_either_side_is_gone(gone):
    assert duel(other=us("0505")).override(f"remove {gone}").due[1] == "movement"


def exchange(result, defense):
    attackers = {name: us("1009", attack=n) for n, name in enumerate(("one", "two", "three"), 1)}
    table = declared(
        *attackers, **attackers, enemy=soviet("1010", defense=defense), idle=us("0505")
    )
    return table.override(f"result {result}")


def test_the_attacker_picks_its_losses_until_the_price_is_met():
    table = exchange("EX", 3)
    assert table.cited("must lose 3") == "12.2"
    assert table.offers() == ["lose one", "lose three", "lose two"]
    table.refuses("lose idle", "12.2")
    assert table.play("lose two").offers() == ["lose one", "lose three"]
    assert table.play("lose one").due == ("us", "advance")


def test_the_attacker_is_not_asked_when_every_unit_must_go():
    assert exchange("EX", 5).due == ("us", "losses")
    for defense in (6, 9):
        notes = exchange("EX", defense).all_said("is eliminated")
        assert [note.facts["unit"] for note in notes] == ["enemy", "one", "two", "three"]


def test_ax_costs_half_of_all_the_defenders_rounded_up():
    table = declared("rifles", rifles=us("1009", attack=3), **several(3, soviet("1010")))
    facts = table.override("result AX").said("must lose").facts
    assert facts == {"printed": 3, "price": 2}


def test_a_strike_ignores_results_against_the_attacker():
    for result in ("AR", "AX", "EX"):
        table = declared("jets", jets=us(kind="air"), enemy=soviet("1010"), post=us("1009"))
        assert not table.override(f"result {result}").all_said("must lose")
        assert table.due[1] == "air-loss"


def test_a_p_survives_its_c_on_foot():
    pair = {"lvt": us("1009", "amphibious"), "marines": us("1009", partner="lvt")}
    table = declared(*pair, **pair, enemy=soviet("1010")).override("result EX").play("lose lvt")
    assert (table["marines"].hex, table["marines"].mounted) == ("1009", False)
    table = declared(*pair, **pair, enemy=soviet("1010")).override("result EX").play("lose marines")
    assert (table["marines"].hex, table["marines"].mounted) == ("", False)


def test_an_attack_turns_nobody_but_a_neutral():
    assert not duel().all_said("side")


def test_the_paths_of_an_earlier_retreat_are_forgotten():
    units = {"first": us("1009"), "second": us("1013"), "near": soviet("1010")}
    table = Table("attack", terrain=DEFILE, **units, far=soviet("1014"))
    table.play("attack 1010, commit first, declare, attack 1014, commit second, declare, done")
    assert table.play("resolve 1014").override("result R1").tracks.paths == (("1014", "1015"),)
    assert table.play("done").override("result DE").tracks.paths == ()
