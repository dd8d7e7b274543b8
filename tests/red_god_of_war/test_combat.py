"""The combat phase: declaring an attack, its supply point, and the roll."""

import pytest
from red_god_of_war.staging import Table, events, german, rules_of, soviet

import hexside

FRONT = {"a": soviet("1009", attack=3), "b": soviet("0910"), "d": german("1010", steps=2)}
STOCKED = FRONT | {"army": soviet("1007", "hq", range=2, supply_points=2)}


def test_the_offers_follow_the_declaration():
    table = Table("combat", FRONT)
    assert "An attack on 1010 is declared. [RGW-base-attack]" in table.play("attack 1010").text
    assert table.offers() == ["commit a", "commit b", "cancel"]
    table.refuses("resolve", "attack", "Commit at least one unit")
    table.refuses("withdraw a", "attack", "is not in this attack")
    assert "a joins the attack" in table.play("commit a").text
    assert table.offers() == ["commit b", "resolve", "withdraw a", "cancel"]
    table.refuses("commit a", "attack", "is already in this attack")
    ruling = table.play("commit b", "withdraw a")
    assert "a leaves the attack" in ruling.text and ruling.facts["attack"] == 1
    assert table.offers() == ["commit a", "resolve", "withdraw b", "cancel"]
    table.play("cancel")
    assert table.offers() == ["attack 1010", "done"]


def test_the_roll_is_made_on_the_column_shown():
    table = Table("combat", FRONT)
    table.declare("a")
    assert table.play("resolve").facts["column"] == "3:1"
    ruling = table.play("roll 3")
    assert "Rolled 3 on 3:1. A1D1: the attackers lose 1 step and the defenders" in ruling.text
    assert (table["a"].steps, table["d"].steps, table.step) == (0, 1, "combat")


def test_a_unit_attacks_once_and_a_hex_is_attacked_once():
    table = Table("combat", FRONT | {"e": german("1110"), "c": soviet("1210")})
    table.fight("NE", "a")
    table.refuses("attack 1010", "attack", "has been attacked in this phase")
    assert table.ready == ["c"]
    table.play("attack 1110")
    table.refuses("commit a", "attack", "has attacked in this phase")
    table.play("commit c")
    table.overrule("result NE")
    table.play("resolve")
    assert table.offers() == ["done"]
    assert (table.tracks.attacked, table.tracks.targets) == (("a", "c"), ("1010", "1110"))


def test_a_supply_point_is_offered_once_an_attacker_is_in_range_and_paid_at_the_roll():
    table = Table("combat", STOCKED)
    table.declare("b")
    table.refuses("spend-supply army", "supply-points", "No committed attacker is within")
    assert "army will spend a supply point" in table.play("commit a", "spend-supply army").text
    table.refuses("spend-supply army", "mod-supply", "one supply point at most")
    assert table["army"].supply_points == 2
    table.play("resolve")
    assert table["army"].supply_points == 1


@pytest.mark.parametrize(
    "unit,rule,saying",
    [
        (soviet("1008", supply_points=1), "mod-supply", "not one of your HQs"),
        (german("1008", "hq", supply_points=1), "mod-supply", "not one of your HQs"),
        (soviet("", "hq", eliminated=True), "mod-supply", "not on the map"),
        (soviet("1008", "hq"), "supply-points", "no supply point to spend"),
    ],
)
def test_only_a_stocked_friendly_hq_spends_a_point(unit, rule, saying):
    table = Table("combat", FRONT | {"x": unit})
    table.declare("a")
    table.refuses("spend-supply x", rule, saying)


@pytest.mark.parametrize("leaving,is_kept", [("withdraw a", False), ("withdraw b", True)])
def test_the_point_stays_only_while_an_attacker_is_in_range(leaving, is_kept):
    table = Table("combat", STOCKED)
    table.declare("a", "b")
    assert ("mod-supply" in rules_of(table.play("spend-supply army", leaving))) == is_kept


@pytest.mark.parametrize(
    "override,attack,is_kept",
    [("move b 0505", 3, True), ("remove a", 1, False), ("remove army", 4, False)],
)
def test_an_override_drops_from_the_attack_only_what_can_no_longer_be_in_it(
    override, attack, is_kept
):
    table = Table("combat", STOCKED)
    table.declare("a", "b")
    table.play("spend-supply army")
    table.overrule(override)
    ruling = table.play("resolve")
    assert (ruling.facts["attack"], "mod-supply" in rules_of(ruling)) == (attack, is_kept)


@pytest.mark.parametrize("override,step", [("remove d", "combat"), ("remove b", "combat-roll")])
def test_the_roll_is_dropped_only_if_the_defenders_are_gone(override, step):
    table = Table("combat", FRONT)
    table.declare("a")
    table.play("resolve")
    table.overrule(override)
    assert table.step == step


def test_a_result_by_override_is_logged_as_such():
    ruling = Table("combat", FRONT).fight("d1", "a")
    (event,) = events(ruling, "override")
    assert "by override, is D1: the defenders lose 1 step." in event.text


@pytest.mark.parametrize(
    "words,reason", [("column 9:1", "There is no column"), ("result X9", "is not a result")]
)
def test_an_override_must_name_a_column_or_a_result(words, reason):
    table = Table("combat", FRONT)
    table.declare("a")
    with pytest.raises(hexside.IllegalAction, match=reason):
        table.overrule(words)


def test_ending_the_phase_leads_to_the_mechanized_phase():
    table = Table("combat", FRONT | {"horse": soviet("1515", "cavalry")})
    table.fight("NE", "a")
    ruling = table.play("done")
    assert ruling.facts == {"phase": "combat"} and events(ruling, "3.23")
    assert table.offers() == ["select horse", "done"]
    assert (table.tracks.attacked, table.tracks.targets) == ((), ())
