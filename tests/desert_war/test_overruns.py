"""Overruns as they are carried out: the attack, counterattacks (7.76) and who is caught (7.78)."""

import pytest
from desert_war.staging import GAME, Table, allied, axis, refused, rows_of, with_rows

RIFLES = allied("infantry", "1010")
RESERVE = allied("tank", "2020")


def overrun(start="1009", *, kind="tank", then="", moves=None, **keys):
    """A panzer goes through 1010 to 1011, and `then` on to another hex."""
    t = Table(panzer=axis(kind, start, movement=9), reserve=RESERVE, **keys)
    t.order("panzer", "overrun 1010", "exit 1011")
    if then:
        t.order("panzer", "extend", f"move {then}")
    for unit, where in (moves or {}).items():
        t.order(unit, f"move {where}")
    return t


@pytest.mark.parametrize(
    ("kind", "superiority"), [("infantry", 8 - 2 + 3 - 4), ("tank", 8 + 3 - 8), ("apc", 8 + 3 - 3)]
)
def test_it_is_fire_at_range_1_with_3_more_against_a_soft_target(kind, superiority):
    t = overrun(target=allied(kind, "1010")).send("NE")
    (attack,) = t.saying("panzer overruns target")
    assert attack.facts["superiority"] == superiority and "target at 1:" in attack.text
    assert not t.citing("10.35") and not t.saying("finds nobody")


def test_a_weapon_that_cannot_harm_makes_no_attack_but_still_draws_a_counterattack():
    rows = [row.replace("R,hard,+1", "R,hard,none") for row in rows_of("weapons")]
    t = overrun(game=with_rows(GAME, "weapons", *rows), kind="apc", target=allied("tank", "1010"))
    assert t.send().legal("allied") == ["counterattack panzer", "pass"]


@pytest.mark.parametrize("carrier", ["panzer", "truck"])
def test_a_carrier_and_its_passenger_are_one_unit_on_either_side(carrier):
    rider = (axis if carrier == "panzer" else allied)("infantry", carrier=carrier)
    t = overrun(kind="apc", truck=allied("truck", "1010"), rider=rider).send("NE")
    t.do("allied", "counterattack panzer")
    assert t.roll(1).attacks("superiority") == [(3 + 2 + 3 - 1,), (-2,)]
    assert len(t.citing("10.35")) == 2 and t.turn == 2


def test_other_fire_at_a_loaded_carrier_does_not_cite_10_35():
    t = Table(p=axis("tank", "1009"), a=allied("apc", "1010"), b=allied("gun", carrier="a"))
    assert "DW-10.35" not in t.trial("p", "fire a").cites


@pytest.mark.parametrize(
    ("die", "level", "wreck"), [(3, 0, ""), (4, 0, ""), (5, 1, ""), (6, 0, "1013")]
)
def test_a_counterattack_is_at_minus_2_and_applies_where_the_move_ends(die, level, wreck):
    t = overrun(then="1013", rifles=RIFLES | {"entrenched": True}).send("D1")
    assert t.do("allied", "counterattack panzer").cites == ["DW-7.76a", "DW-7.76b"]
    panzer = t.roll(die)["panzer"]
    assert t.attacks("superiority", "column")[1] == (-2, "-2")
    assert (panzer.disruption, panzer.wreck, panzer.pinned_through) == (level, wreck, 0)
    assert [e.cites for e in t.citing("5.0f")] == [["DW-5.0f", "DW-7.76b"]] * (die == 4)
    assert len(t.saying("will apply where")) == len(t.saying("has ended its move")) == (die > 4)


def test_disruption_from_a_counterattack_adds_to_what_was_taken_on_the_way():
    t = overrun(then="1013", rifles=RIFLES, gun=allied("gun", "1210"))
    t.order("gun", "opportunity 2")
    t.send("D2", "NE").do("allied", "counterattack panzer")
    t.roll("D2")
    assert t["panzer"].wreck == "1013"
    assert t.saying("which is fatal")[0].cites == ["DW-base-results", "DW-7.76b"]


def two_overrunners(second_start, **keys):
    t = overrun(rifles=RIFLES, second=axis("tank", second_start), **keys)
    t.order("second", "overrun 1010", "exit 1111")
    return t


def test_the_unit_overrun_chooses_one_of_those_that_come_together():
    t = two_overrunners("0910", bystander=axis("tank", "1110")).send("NE", "NE")
    assert t.legal("allied") == ["counterattack panzer", "counterattack second", "pass"]
    assert refused(t.match.check("allied", "counterattack bystander"), "7.76a", "panzer and second")
    t.do("allied", "counterattack second")
    assert t.roll(6)["second"].wreck == "1111" and t.turn == 2


def test_a_unit_may_let_the_first_overrunner_by_and_counterattack_the_next():
    t = two_overrunners("1008").send("NE")
    assert t.do("allied", "pass").text == "rifles does not counterattack. [DW-7.76a]"
    assert t.roll("NE").legal("allied") == ["counterattack second", "pass"]


def test_a_unit_counterattacks_once_a_turn():
    t = two_overrunners("1008").send("NE")
    t.do("allied", "counterattack panzer")
    assert t.roll("NE", "NE").turn == 2
    t.order("panzer", "overrun 1010", "exit 1009")
    assert t.send("NE").legal("allied") == ["counterattack panzer", "pass"]


@pytest.mark.parametrize(
    ("result", "keys", "may"),
    [
        ("D3", {}, True),
        ("X", {}, False),
        ("X", {"readings": {"dead-counterattack": "yes"}}, True),
        ("NE", {"off": ["7.76a"]}, False),
    ],
)
def test_who_is_asked_to_counterattack(result, keys, may):
    assert ("pass" in overrun(rifles=RIFLES, **keys).send(result).legal("allied")) == may


def test_nobody_is_asked_to_counterattack_an_overrunner_that_has_been_removed():
    t = overrun(rifles=RIFLES, spare=axis("tank", "0101")).send("NE")
    t.override("remove panzer")
    assert t.turn == 2


def test_an_overrunner_destroyed_as_it_enters_makes_no_attack_and_frees_the_infantry():
    t = overrun(rifles=RIFLES, moves={"rifles": "0910"}, gun=allied("gun", "1210"))
    t.order("gun", "opportunity 2")
    t.send("X")
    assert (t["panzer"].wreck, t["rifles"].hex) == ("1010", "0910")
    assert not t.saying("finds nobody") and t.saying("has failed, so rifles moves. [DW-7.78b]")


def test_a_vehicle_drives_off_and_the_overrunner_finds_nobody():
    t = overrun(truck=allied("truck", "1010"), moves={"truck": "0810"}).send()
    assert (t["truck"].hex, t["panzer"].hex) == ("0810", "1011")
    assert len(t.citing("7.78a")) == 1 and t.saying("panzer finds nobody to overrun")


def test_infantry_on_foot_is_told_once_to_wait_and_once_that_it_was_caught():
    t = overrun("1007", then="1012", rifles=RIFLES, moves={"rifles": "0910"}).send("D1")
    t.do("allied", "pass")
    waits, caught = (e.text for e in t.citing("7.78b"))
    assert "cannot move unless" in waits and "was overrun on foot" in caught
    assert t["rifles"].hex == "1010" and not t.saying("goes on")


def test_last_turns_overrun_catches_nobody():
    t = overrun(rifles=RIFLES).send("NE")
    t.do("allied", "pass")
    t.order("rifles", "move 0910")
    assert t.send()["rifles"].hex == "0910" and not t.citing("7.78b")


def test_an_overrunner_that_completed_last_turns_move_can_fail_this_turn():
    t = overrun(rifles=RIFLES, gun=allied("gun", "1210")).send("NE")
    t.do("allied", "pass")
    t.order("panzer", "overrun 1010", "exit 1009")
    t.order("rifles", "move 0910")
    t.order("gun", "fire panzer")
    assert t.send("P")["rifles"].hex == "0910"


def test_a_panicked_overrunner_frees_the_infantry_at_once():
    t = overrun(rifles=RIFLES, moves={"rifles": "0910"}, conditions={"attacker": {"panic": 1}})
    t.send(9, 1)
    assert t.citing("base-collision")[0].facts["moves"] == {"panzer": "1008", "rifles": "0910"}


@pytest.mark.parametrize("stopped", ["panzer", "second"])
def test_one_overrunner_of_two_is_enough_to_catch_the_infantry(stopped):
    t = two_overrunners("0910", moves={"rifles": "1110"}, gun=allied("gun", "1210"))
    t.order("gun", f"fire {stopped}")
    t.send("P", "NE").do("allied", "pass")
    assert t["rifles"].hex == "1010" and t.saying("was overrun on foot")


def test_infantry_that_only_passes_through_the_hex_does_not_wait():
    t = overrun(
        "1005", gun=allied("gun", "1010"), a=allied("infantry", "0910"), moves={"a": "1111"}
    )
    assert t.send()["a"].hex == "1111" and not t.citing("7.78b")


def test_an_ordinary_move_that_is_not_opposed_cites_nothing_of_7_78():
    t = overrun(rifles=RIFLES, friend=axis("tank", "0505"), moves={"friend": "0506"}).send("X")
    assert t["friend"].hex == "0506" and not t.citing("7.78a")


@pytest.mark.parametrize(
    ("start", "cruiser", "goal", "ends", "met"),
    [
        ("1009", "1012", "1011", "1009", "1011"),
        ("1008", "1012", "1011", "1009", "1011"),
        ("1009", "0910", "1010", "1009", "1010"),
    ],
    ids=["entering the exit", "holding the exit", "entering the target"],
)
def test_an_overrunner_stops_short_of_an_enemy_that_is(start, cruiser, goal, ends, met):
    t = overrun(start, rifles=RIFLES, cruiser=allied("tank", cruiser), moves={"cruiser": goal})
    t.send()
    assert (t["panzer"].hex, t.saying("panzer meets the enemy")[0].facts["hex"]) == (ends, met)


def test_an_overrunner_that_is_inside_always_gets_out():
    t = overrun(rifles=RIFLES, cruiser=allied("tank", "1013"), moves={"cruiser": "1011"}).send("X")
    assert (t["panzer"].hex, t["cruiser"].hex) == ("1011", "1012")


def test_a_hex_is_shared_with_the_enemy_only_by_a_unit_that_is_overrunning_it():
    t = overrun(rifles=RIFLES).send()
    assert t["panzer"].hex == "1010" and not [*t.match.rules.faults(t.play)]
    t.play.change(t["panzer"], order=None)
    assert [*t.match.rules.faults(t.play)] == ["both sides are in 1010"]


def test_7_78_says_nothing_of_a_friend_that_leaves_the_hex_to_be_overrun():
    friend = axis("tank", "1010", overrunning=True)
    t = overrun(rifles=RIFLES, friend=friend, moves={"friend": "0910"}).send("X")
    assert t["friend"].hex == "0910" and not t.citing("7.78a")
