"""Moving: allowances, terrain, zones of control and stacking."""

import pytest
from red_god_of_war.staging import RING, Table, along, german, rules_of, several, soviet

# Its zone covers 1011, 1013, 0912, 0913, 1112 and 1113.
DIVISION = {"z": german("1012", size="division")}


def selected(unit, others=None, phase="movement", **more):
    table = Table(phase, {"u": unit} | (others or {}), **more)
    table.play("select u")
    return table


def test_a_unit_is_selected_and_then_moves_holds_or_is_let_go():
    table = Table("movement", several("u", 2, soviet("1010", movement=1)))
    assert (table.offers(), table.ready) == (["select u1", "select u2", "done"], ["u1", "u2"])
    table.refuses("move 1011", "movement", "Select a unit first")
    table.play("select u1")
    assert table.offers() == [*(f"move {where}" for where in sorted(RING)), "hold", "deselect"]
    table.refuses("select u2", "movement", "is selected")
    table.refuses("done", "movement", "is selected")
    table.refuses("move 1010", "movement", "is already there")
    assert "u1 stays at 1010" in table.play("hold").text
    assert (table.offers(), table.ready) == (["select u2", "done"], ["u2"])
    table.refuses("select u1", "movement", "has moved in this phase")
    ruling = table.play("select u2", "move 1011")
    assert ruling.facts == {"unit": "u2", "hex": "1011", "cost": "1", "route": ["1010", "1011"]}
    assert (table["u2"].hex, table.offers()) == ("1011", ["done"])
    assert table.play("done").facts == {"phase": "movement"}


@pytest.mark.parametrize(
    "phase,supply,weather,allowance,rules",
    [
        ("movement", "combat", "clear", 10, ["movement"]),
        ("mechanized", "combat", "clear", 10, ["3.23"]),
        ("movement", "general", "clear", 8, ["movement", "supply-effects"]),
        ("movement", "combat", "snow", 8, ["movement", "weather"]),
        ("mechanized", "isolated", "mud", 3, ["3.23", "supply-effects", "weather"]),
    ],
)
def test_the_allowance_is_cut_by_supply_and_then_by_weather(
    phase, supply, weather, allowance, rules
):
    units = {"u": soviet("1001", "tank", movement=10, supply=supply)}
    table = Table(phase, units, weather=weather)
    ruling = table.play("select u")
    assert (ruling.facts["allowance"], rules_of(ruling)) == (allowance, rules)
    table.refuses(f"move 10{allowance + 2:02}", "movement")
    assert rules_of(table.play(f"move 10{allowance + 1:02}")) == rules[:1]


@pytest.mark.parametrize(
    "supply,weather,where,more",
    [
        ("combat", "clear", "1006", []),
        ("combat", "mud", "1004", ["weather"]),
        ("combat", "mud", "1005", ["weather"]),
        ("combat", "mud", "1006", []),
        ("unsupplied", "clear", "1004", ["supply-effects"]),
    ],
)
def test_supply_or_weather_is_blamed_only_if_the_printed_allowance_would_do(
    supply, weather, where, more
):
    table = selected(soviet("1001", supply=supply), weather=weather)
    ruling = table.refuses(f"move {where}", "movement", f"at least {int(where) - 1001} movement")
    assert rules_of(ruling) == ["movement", "terrain", *more]


def test_points_already_spent_are_not_blamed_on_the_weather():
    table = Table(
        "movement", {"u": soviet("1009", "tank", movement=8), "d": german("1010")}, weather="snow"
    )
    table.fight("D1", "u", verb="overrun")
    table.play("select u")
    assert rules_of(table.refuses("move 1016", "movement")) == ["movement", "terrain"]


@pytest.mark.parametrize("movement,hexes", [(0, 0), (1, 6)])
def test_a_unit_with_any_allowance_can_move_one_hex(movement, hexes):
    table = selected(soviet("1010", movement=movement), terrain=dict.fromkeys(RING, "swamp"))
    assert len(table.offers("move")) == hexes


@pytest.mark.parametrize(
    "kind,terrain,cost",
    [
        ("infantry", {"1011": ("town", "heavy-woods")}, "2"),
        ("tank", {"1011": "german-setup"}, "1"),
        ("cavalry", {"1011": "light-woods", "1010-1011": "creek"}, "1"),
        ("mechanized", {"1011": "light-woods", "1010-1011": "creek"}, "3"),
        ("tank", {"1011": "swamp", "1010-1011": ("road", "river")}, "2/3"),
        ("tank", {"1011": "light-woods", "1010-1011": "rail"}, "2"),
    ],
)
def test_a_hex_costs_its_dearest_terrain_and_its_water_or_else_its_road(kind, terrain, cost):
    table = selected(soviet("1010", kind, movement=1), terrain=terrain)
    assert table.play("move 1011").facts["cost"] == cost


def test_a_hex_behind_closed_terrain_is_refused_as_such():
    table = selected(soviet("1008", "tank"), terrain=dict.fromkeys(RING, "swamp"))
    table.refuses("move 1009", "terrain", "swamp is closed")
    table.refuses("move 1010", "terrain", "Closed terrain cuts off 1010")


@pytest.mark.parametrize(
    "enemies,has_zone",
    [
        (DIVISION, True),
        ({"z": german("1012", size="corps")}, True),
        (several("z", 2, german("1012", size="brigade")), True),
        (several("z", 3, german("1012")), True),
        ({"z": german("1012", size="brigade")}, False),
        ({"z": german("1012")} | several("hq", 2, german("1012", "hq")), False),
    ],
)
def test_a_division_or_two_small_units_have_a_zone(enemies, has_zone):
    ruling = selected(soviet("1010"), enemies).play("move 1011")
    assert (ruling.facts["cost"], rules_of(ruling)) == ("1", ["movement", *["zoc-cost"] * has_zone])


def test_leaving_a_zone_costs_a_point_and_is_cited():
    table = selected(soviet("1011", movement=3), DIVISION)
    assert rules_of(table.refuses("move 1008", "movement", "at least 4")) == [
        "movement",
        "terrain",
        "zoc-cost",
    ]
    table.refuses("move 1012", "movement", "Enemy units are in the way")
    ruling = table.play("move 1009")
    assert (ruling.facts["cost"], rules_of(ruling)) == ("3", ["movement", "zoc-cost"])


def test_a_unit_goes_from_zone_to_zone_only_to_join_a_friend_and_stops_there():
    table = selected(soviet("1011", movement=2), DIVISION | {"friend": soviet("1112")})
    table.refuses("move 0912", "zoc-cost", "only to join a friend")
    assert table.play("move 1112").facts["cost"] == "2"
    table = selected(
        soviet("1010", movement=2), DIVISION | {"friend": soviet("1112")}, terrain={"1111": "swamp"}
    )
    table.refuses("move 1112", "zoc-cost", "would have to stop")


DIVISIONS = several("s", 2, soviet("1011", size="division"))
BRIGADES = several("b", 3, soviet("1011", size="brigade"))
WITH_HQ = several("b", 2, soviet("1011")) | {"army": soviet("1011", "hq")}


@pytest.mark.parametrize(
    "unit,stack,rules",
    [
        (soviet("1010", size="corps"), DIVISIONS, ["stacking"]),
        (soviet("1010"), BRIGADES, ["stacking"]),
        (soviet("1010"), BRIGADES | DIVISIONS, ["stacking"]),
        (soviet("1010"), WITH_HQ, ["stacking", "5.1"]),
        (soviet("1010", "hq"), BRIGADES, ["stacking", "5.1"]),
    ],
)
def test_a_full_hex_is_passed_through_but_not_stopped_in(unit, stack, rules):
    table = selected(unit | {"movement": 2}, stack)
    assert rules_of(table.refuses("move 1011", "stacking")) == rules
    assert table.play("move 1012").facts["route"] == ["1010", "1011", "1012"]


@pytest.mark.parametrize(
    "unit,stack,rules",
    [
        (soviet("1010", size="division"), WITH_HQ | {"s": DIVISIONS["s1"]}, ["movement"]),
        (soviet("1010"), DIVISIONS | several("b", 2, soviet("1011")), ["movement"]),
        (soviet("1010", "hq"), DIVISIONS, ["movement", "5.1"]),
        (soviet("1010", "hq"), {}, ["movement"]),
    ],
)
def test_divisions_and_other_units_have_separate_limits(unit, stack, rules):
    assert rules_of(selected(unit, stack).play("move 1011")) == rules


@pytest.mark.parametrize("size,crowd", [("regiment", "division"), ("division", "regiment")])
def test_a_crowd_of_the_other_kind_does_not_keep_a_retreating_unit_out(size, crowd):
    units = several("c", 4, german("1011", size=crowd)) | {"d": german("1010", size=size)}
    table = Table("combat", units | {"a": soviet("1009")})
    table.fight("R1", "a")
    table.play("retreat d 1011")
    assert table["d"].hex == "1011"


def test_the_mechanized_phase_is_for_cavalry_and_mechanized_units():
    kinds = ("infantry", "mechanized", "tank", "cavalry", "hq")
    table = Table(
        "mechanized", {f"{kind}1": soviet(f"0{n}05", kind) for n, kind in enumerate(kinds, 1)}
    )
    assert table.offers("select") == table.ready == ["mechanized1", "tank1", "cavalry1"]
    table.refuses("select infantry1", "3.23", "Only cavalry and mechanized")
    table.refuses("select hq1", "movement", "We do not count an HQ")
    assert table.play("done").facts == {"phase": "mechanized movement"}


def test_holding_spends_no_points():
    units = {"u": soviet("1009", "tank", movement=3), "d": german("1010")}
    table = Table("movement", units)
    table.play("select u", "hold")
    assert table.offers() == ["overrun 1010", "done"]


def test_an_override_lets_go_of_the_selected_unit():
    table = selected(
        soviet("1010"), terrain=along("rail", "1010", "1011"), soviet={"sources": ["1011"]}
    )
    table.play("entrain")
    table.overrule("move u 0505")
    assert table.offers() == ["select u", "done"]
    table.play("select u", "move 0506")


def test_with_movement_set_to_warn_a_unit_goes_too_far_and_moves_again():
    table = selected(soviet("1001", "tank", movement=2), warn=("base-movement",))
    assert table.warns("move 1004", "at least 3 movement points, and u has 2").facts["cost"] == "3"
    table.warns("select u", "has moved in this phase")
    table.refuses("move 1004", "movement", "already there")
    table.warns("move 1005", "and u has 0.")
    assert table.tracks.moved == ("u",)


def test_with_stacking_set_to_warn_a_full_hex_is_offered():
    table = selected(soviet("1010"), BRIGADES, warn=("base-stacking",))
    assert "1011" in table.offers("move")
    table.warns("move 1011", "can hold only 3")
