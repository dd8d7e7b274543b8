"""The two movement phases: selecting a unit, its allowance, and its move."""

import pytest
from red_god_of_war.staging import RING, Table, along, german, rules_of, selected, several, soviet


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
    assert table.offers() == ["overrun 1010", "done"] and table.tracks.spent == {"u": 0}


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


@pytest.mark.parametrize("source,offered", [("1011", True), ("2010", False)])
def test_a_train_is_among_a_units_moves_only_where_it_could_run(source, offered):
    table = selected(soviet("1010"), terrain={"1010-1011": "rail"}, soviet={"sources": [source]})
    assert ("entrain" in table.offers()) == offered


@pytest.mark.parametrize("kind,where", [("hq", "1011"), ("hq", "1009"), ("infantry", "1011")])
def test_5_1_is_cited_only_when_an_hq_moves_into_a_stack(kind, where):
    ruling = selected(soviet("1010", kind), {"friend": soviet("1011")}).play(f"move {where}")
    assert ("5.1" in rules_of(ruling)) == ((kind, where) == ("hq", "1011"))
