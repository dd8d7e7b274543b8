"""Lifts: who carries what, how far, and where the helicopter may go afterwards."""

import pytest
from central_command.gulf import GUNSHIP, TRANSPORT, Table, several, soviet, us

KINDS = "anti-tank artillery bmd engineer infantry marine recon tank"
AIRBORNE = {
    "bmd": soviet("1010", "bmd", branch="airborne"),
    "paras": soviet("1010", branch="airborne", partner="bmd"),
}


@pytest.mark.parametrize(
    ("side", "lift", "loads", "clause"),
    [
        (us, "light", "anti-tank infantry marine recon", "7.1"),
        (us, "medium", "anti-tank artillery engineer infantry marine recon", "lift"),
        (us, "heavy", "anti-tank artillery engineer infantry marine recon", "lift"),
        (soviet, "light", "anti-tank engineer infantry recon", "lift"),
        (soviet, "heavy", "anti-tank artillery bmd engineer infantry recon", "lift"),
    ],
)
def test_each_class_of_transport_has_its_loads(side, lift, loads, clause):
    """CC-base-lift, CC-7.1."""
    units = {kind: side(f"05{row:02}", kind) for row, kind in enumerate(KINDS.split(), 1)}
    table = Table(side=side.__name__, huey=side("1010", TRANSPORT, lift=lift), **units)
    assert table.play("select huey").offers("lift") == loads.split()
    table.refuses("lift tank", clause, "cannot carry")
    assert table.play("lift infantry").cited("picks up") == clause


def test_who_cannot_be_picked_up():
    """CC-base-lift, CC-6.2a."""
    table = Table(
        huey=us("1010", TRANSPORT, movement=4),
        cobra=us("1010", GUNSHIP),
        near=us("1013"),
        spent=us("1011"),
        limit=us("1014"),
        far=us("1015"),
        covered=us("1008"),
        due=us(arrives=1, entry=["1001"]),
        enemy=soviet("1310"),
        migs=soviet(kind="air", over="1008"),
    )
    assert table.play("select spent, hold, select huey").offers("lift") == ["near"]
    table.refuses("lift enemy", "lift", "not yours")
    table.refuses("lift due", "lift", "not yours")
    table.refuses("lift huey", "lift", "Choose a ground unit")
    table.refuses("lift spent", "lift", "has moved")
    table.refuses("lift limit", "lift", "no movement points left")
    table.refuses("lift far", "flight", "out of reach")
    table.refuses("lift covered", "6.2a")
    table.play("deselect, select cobra").refuses("lift near", "lift", "Only a transport")


def test_a_helicopter_needs_neither_room_nor_clear_air_in_its_own_hex():
    """CC-base-lift, CC-6.2a."""
    table = Table(
        huey=us("1010", TRANSPORT), migs=soviet(kind="air", over="1010"), **several(4, us("1010"))
    )
    assert not table.play("select huey, lift filler-0").all_said("flies")
    assert table.due == ("us", "lift")


def test_the_way_round_enemy_air_comes_out_of_the_same_allowance():
    for migs, farthest in (({}, "1016"), ({"migs": soviet(kind="air", over="1011")}, "1015")):
        table = Table(huey=us("1010", TRANSPORT, movement=6), rifles=us("1012"), **migs)
        assert table.play("select huey, lift rifles").cited("flies") == "flight"
        assert max(where for where in table.offers("move") if where[:2] == "10") == farthest


def test_a_passenger_lands_on_ground_open_to_it_where_there_is_room_for_both():
    table = Table(
        terrain={"1009": "rough", "0910": "sea"},
        huey=us("1010", TRANSPORT, movement=1),
        jeeps=us("1010", "recon"),
        **several(3, us("1011")),
        **several(2, us("1110"), "fewer"),
    )
    table.play("select huey, lift jeeps")
    assert table.offers() == ["hold", "move 0911", "move 1110", "move 1111"]
    assert table.refuses("move 1009", "lift", "is closed")["unit"] == "jeeps"
    table.refuses("move 1011", "stacking")
    assert table.play("move 1110").cited("flies") == "lift"
    assert table.cited("stays with its passenger") == "7.4"
    assert table["jeeps"].hex == "1110" and table.tracks.by_air == ("jeeps",)
    assert table.tracks.moved == ("huey", "jeeps")


def test_after_a_lift_a_helicopter_goes_home_or_to_a_base_in_reach():
    """CC-7.4."""
    table = Table(
        terrain={"1014": "port", "1015": "airfield", "1020": "airfield", "1112": "airfield"},
        conditions={
            "held": {"1014": "us", "1015": "us", "1020": "us"},
            "us": {"airheads": ["0912"], "strips": ["0913"]},
            "soviet": {"airheads": ["1113"]},
        },
        huey=us("1010", TRANSPORT, movement=5),
        rifles=us("1010"),
    )
    table.play("select huey, lift rifles, move 1012")
    assert table.offers("move") == ["0912", "0913", "1010", "1014", "1015"]
    table.refuses("move 1011", "7.4")
    table.refuses("move 1020", "flight", "out of reach")
    assert table.play("move 1015").cited("flies") == "7.4"
    assert (table["huey"].hex, table["rifles"].hex) == ("1015", "1012")
    assert table.due == ("us", "movement")


def test_a_passenger_takes_the_airfield_that_it_lands_on():
    table = Table(terrain={"1011": "airfield"}, huey=us("1010", TRANSPORT), rifles=us("1010"))
    assert table.play("select huey, lift rifles, move 1011").tracks.control == {"1011": "us"}


def test_a_lift_ends_with_a_helicopter_that_is_shot_down():
    migs = soviet(kind="air", over="1011")
    lost = Table(huey=us("1010", TRANSPORT, movement=2), rifles=us("1010"), migs=migs)
    lost.play("select huey, lift rifles, move 1012, 1")
    assert lost["rifles"].eliminated and lost.due == ("us", "movement")
    assert not lost.all_said("stays")


@pytest.mark.parametrize("named", ["bmd", "paras"])
def test_heavy_lift_takes_an_airborne_pair_whichever_is_named(named):
    """CC-7.2."""
    hook = soviet("1010", TRANSPORT, lift="heavy")
    table = Table(side="soviet", terrain={"1012": "mountain"}, hook=hook, **AIRBORNE)
    assert table.play(f"select hook, lift {named}").cited("picks up") == "7.2"
    assert table.refuses("move 1012", "lift", "is closed")["unit"] == "bmd"
    table.play("move 1013")
    assert (table["bmd"].hex, table["paras"].hex, table["paras"].mounted) == ("1013", "1013", True)


def test_heavy_lift_takes_an_airborne_pair_with_a_c_that_it_could_not_take_alone():
    """CC-7.2."""
    hook, pair = soviet("1010", TRANSPORT, lift="heavy"), dict(AIRBORNE)
    pair["bmd"] = pair["bmd"] | {"type": "motorized"}
    table = Table(side="soviet", hook=hook, **pair).play("select hook")
    assert table.offers("lift") == ["bmd", "paras"]
    table.play("deselect, dismount paras, select hook").refuses("lift bmd", "lift", "cannot carry")


def test_a_pair_is_not_lifted_once_its_c_has_stayed():
    """CC-base-lift, CC-7.2."""
    table = Table(side="soviet", hook=soviet("1010", TRANSPORT, lift="heavy"), **AIRBORNE)
    table.play("select bmd, hold, select hook").refuses("lift paras", "lift", "has moved")


@pytest.mark.parametrize(("named", "other"), [("bmd", "paras"), ("paras", "bmd")])
def test_one_of_a_pair_that_is_lifted_alone_leaves_the_other(named, other):
    """CC-7.2."""
    hook = soviet("1010", TRANSPORT, lift="heavy")
    table = Table(side="soviet", off=("CC-7.2",), hook=hook, **AIRBORNE)
    table.play(f"select hook, lift {named}, move 1012")
    assert (table[named].hex, table[other].hex, table["paras"].mounted) == ("1012", "1010", False)


def test_waived_a_transport_lifts_any_ground_unit_but_a_garrison():
    """CC-base-lift, CC-7.1."""
    table = Table(
        warn=("CC-base-lift",),
        chinook=us("1010", TRANSPORT, lift="medium"),
        huey=us("1010", TRANSPORT),
        tanks=us("1011", "tank"),
        guards=us("1011", "garrison"),
    )
    table.play("select huey").refuses("lift tanks", "7.1")
    table.play("deselect, select chinook").refuses("lift guards", "lift")
    table.refuses("lift huey", "lift")
    assert table.warns("lift tanks") == ["lift"]


def test_an_override_ends_a_lift_only_if_it_parts_the_passenger_from_the_helicopter():
    table = Table(huey=us("1010", TRANSPORT), rifles=us("1010"), other=us("0505"))
    assert table.play("select huey, lift rifles").override("move other 0506").due == ("us", "lift")
    assert table.override("move rifles 0506").due == ("us", "movement")


def test_a_passenger_that_an_override_moves_is_not_picked_up():
    table = Table(
        huey=us("1010", TRANSPORT, movement=4),
        rifles=us("1012"),
        **{
            f"migs-{h}": soviet(kind="air", over=h)
            for h in ("1011", "0911", "1111", "0912", "1112")
        },
    )
    table.play("select huey, lift rifles").override("move rifles 0505").play("2")
    assert table.due == ("us", "movement") and "rifles" in table.offers("select")


def test_nobody_is_picked_up_when_both_helicopter_and_passenger_are_gone():
    migs = {h: soviet(kind="air", over=h) for h in ("1011", "0911", "1111", "0912", "1112")}
    table = Table(
        huey=us("1010", TRANSPORT, movement=4),
        rifles=us("1012"),
        **{f"migs-{where}": unit for where, unit in migs.items()},
    )
    table.play("select huey, lift rifles").override("remove rifles").play("1")
    assert table.due == ("us", "movement") and not table.all_said("picks up")


def test_the_flight_with_the_passenger_is_the_lift_and_the_flight_home_is_the_sheets():
    """CC-base-lift, CC-7.4."""
    table = Table(huey=us("1010", TRANSPORT), rifles=us("1010"))
    assert table.play("select huey, lift rifles, move 1012").cited("flies") == "lift"
    assert table.play("move 1010").cited("flies") == "7.4"


def test_only_heavy_lift_takes_a_pair_and_only_an_airborne_one():
    def lifted(lift, branch):
        pair = {name: unit | {"branch": branch} for name, unit in AIRBORNE.items()}
        table = Table(side="soviet", hook=soviet("1010", TRANSPORT, lift=lift), **pair)
        return table.play("select hook, lift paras").said("picks up").facts["units"]

    assert lifted("heavy", "airborne") == ("bmd", "paras")
    assert lifted("medium", "airborne") == lifted("heavy", "air-assault") == ("paras",)


def test_a_helicopter_needs_room_where_it_picks_up():
    table = Table(huey=us("1010", TRANSPORT), **several(4, us("1011"))).play("select huey")
    table.refuses("lift filler-0", "stacking")


def test_a_helicopter_that_has_lifted_does_nothing_else():
    table = Table(huey=us("1010", TRANSPORT), rifles=us("1010"))
    table.play("select huey, lift rifles, move 1012, hold").refuses("select huey", "7.4 movement")


def test_an_override_that_takes_one_of_a_pair_ends_the_lift():
    table = Table(side="soviet", hook=soviet("1010", TRANSPORT, lift="heavy"), **AIRBORNE)
    assert table.play("select hook, lift bmd").override("move paras 0505").due[1] == "movement"


def test_a_helicopter_does_not_go_home_to_a_hex_under_enemy_air():
    migs = soviet(kind="air", over="1010")
    table = Table(huey=us("1010", TRANSPORT), rifles=us("1010"), migs=migs)
    assert table.play("select huey, lift rifles, move 1012").said("stays with its passenger")


def test_a_helicopter_that_has_flown_to_one_base_does_not_go_on_to_another():
    conditions = {"us": {"airheads": ["1013"]}}
    table = Table(conditions=conditions, huey=us("1010", TRANSPORT), rifles=us("1010"))
    assert table.play("select huey, lift rifles, move 1012, move 1013").due == ("us", "movement")


def test_a_p_is_off_its_c_from_the_moment_that_it_is_picked_up():
    pair = {"lvt": us("1010", "amphibious"), "marines": us("1010", partner="lvt")}
    table = Table(huey=us("1010", TRANSPORT), **pair).play("select huey, lift marines")
    assert not table["marines"].mounted
