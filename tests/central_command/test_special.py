"""Soviet electronic and chemical warfare."""

import pytest
from central_command.gulf import GUNSHIP, Table, iranian, soviet, us

ASSAULT = {"branch": "air-assault"}


def of(division, where, kind="infantry"):
    return soviet(where, kind, branch="motor-rifle", formation=division)


def attack(*committed, enemy=None, **units):
    table = Table("attack", "soviet", enemy=enemy or us("1010"), **units)
    return table.play(", ".join(["attack 1010", *(f"commit {unit}" for unit in committed)]))


def test_the_us_has_neither():
    """CC-base-jamming, CC-base-chemical."""
    table = Table("attack", rifles=us("1009"), enemy=soviet("1010"))
    table.play("attack 1010, commit rifles").refuses("jam", "jamming", "Only the Soviets")
    table.refuses("gas", "chemical", "no chemical attack")


def test_each_is_added_once_and_to_an_attack_that_has_begun():
    table = attack(rifles=of("5", "1009"), other=of("5", "0505"), second=us("0506"))
    table.refuses("jam", "attack", "Commit a ground unit")
    assert table.play("commit rifles, jam").cited("5 jams") == "jamming"
    table.refuses("jam", "jamming", "already has")
    table.play("gas").refuses("gas", "chemical", "no chemical attack")
    table.play("declare, attack 0506, commit other").refuses("gas", "chemical")
    assert table.refuses("jam", "jamming", "has jammed")["division"] == "5"
    assert table.tracks.chemical == 0


def test_a_second_division_in_the_attack_jams_when_the_first_has():
    table = attack(
        "rifles",
        rifles=of("5", "1009"),
        other=of("5", "0505"),
        fresh=of("108", "0505"),
        second=us("0506"),
    )
    table.play("jam, declare, attack 0506, commit other, commit fresh, jam")
    assert table.said("jams").facts["division"] == "108" and table.tracks.chemical == 1


def test_air_assault_units_borrow_from_the_nearest_ground_unit_of_a_division():
    table = attack(
        "assault",
        "hinds",
        assault=soviet("1009", **ASSAULT),
        hinds=soviet("1009", GUNSHIP, branch="motor-rifle", formation="1"),
        near=of("5", "1013"),
        far=of("108", "1006"),
        second=us("1014"),
    )
    assert table.play("jam").cited("5 jams") == "jamming 19.0"
    table.play("declare, attack 1014, commit near").refuses("jam", "jamming 19.0", "has jammed")


def test_air_assault_units_with_a_division_use_its_own():
    table = attack("assault", "own", assault=soviet("1009", **ASSAULT), own=of("5", "1009"))
    assert table.play("jam").cited("5 jams") == "jamming"


def test_nobody_jams_without_a_division():
    attack("assault", assault=soviet("1009", **ASSAULT)).refuses("jam", "19.0", "No division")
    attack("army", army=soviet("1009"), near=of("5", "1012")).refuses("jam", "jamming")


def test_a_late_unit_may_join_a_jammed_attack_if_the_jamming_still_holds():
    table = attack(
        "assault",
        assault=soviet("1009", **ASSAULT),
        lender=of("108", "1011"),
        stranger=of("5", "1110"),
        army=soviet("1009"),
        migs=soviet(kind="air"),
    )
    assert table.play("jam").offers("commit") == ["army", "lender", "migs"]
    table.refuses("commit stranger", "19.0")


@pytest.mark.parametrize("enemy", [iranian("1010"), us("1010", "garrison")])
def test_chemicals_are_not_used_on_iranians(enemy):
    attack("rifles", enemy=enemy, rifles=of("5", "1009")).refuses("gas", "chemical", "against US")


def test_chemicals_are_used_on_us_units_that_stand_with_a_garrison():
    table = attack("rifles", rifles=of("5", "1009"), guards=us("1010", "garrison")).play("gas")
    assert table.said("Attack on").facts["modifier"] == 2


@pytest.mark.parametrize("mobile", [soviet("1009", GUNSHIP), soviet("1009", **ASSAULT)])
def test_helicopters_and_air_assault_units_need_a_division_for_chemicals(mobile):
    units = {"mobile": mobile, "army": soviet("1009"), "own": of("5", "1009")}
    table = attack("army", "mobile", **units)
    table.refuses("gas", "20.0b")
    assert "gas" in table.play("commit own").offers()
    table = attack("army", **units).play("gas")
    table.refuses("commit mobile", "20.0b")
    assert table.play("commit own").offers("commit") == ["mobile"]


def test_when_two_divisions_have_both_jammed_the_refusal_speaks_of_the_first():
    table = attack(
        "assault",
        assault=soviet("1009", **ASSAULT),
        lender=of("5", "1012"),
        flank=of("108", "0505"),
        second=us("0506"),
        one=of("5", "1515"),
        other=of("108", "1515"),
        third=us("1516"),
    )
    table.play("jam, declare, attack 0506, commit flank, jam, declare")
    table.play("attack 1516, commit one, commit other")
    assert table.refuses("jam", "jamming 19.0", "has jammed")["division"] == "5"


def test_a_division_that_jammed_beside_air_assault_units_did_not_lend_its_jamming():
    table = attack(
        "assault",
        "own",
        assault=soviet("1009", **ASSAULT),
        own=of("5", "1009"),
        other=of("5", "0505"),
        second=us("0506"),
    )
    table.play("jam, declare, attack 0506, commit other").refuses("jam", "jamming", "has jammed")


def test_an_air_unit_of_any_branch_may_join_a_chemical_attack():
    table = attack("army", army=soviet("1009"), migs=soviet(kind="air", **ASSAULT))
    assert table.play("gas, commit migs").cited("joins") == "attack"
