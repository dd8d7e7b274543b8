"""Lines of supply, income, and what supply points and free chits buy."""

import pytest
from red_god_of_war.staging import RING, Table, events, german, rules_of, several, soviet

ARMY = {"army": soviet("1010", "hq", supply="general")}
CORDON = {f"c{where}": german(where) for where in RING}


def allocating(units, points=3, side="soviet", **more):
    return Table("supply", units, side, **{side: {"supply_points": points}}, **more)


@pytest.mark.parametrize(
    "before,after",
    [
        ("combat", "unsupplied"),
        ("general", "unsupplied"),
        ("unsupplied", "isolated"),
        ("isolated", "isolated"),
    ],
)
def test_a_unit_with_no_line_is_unsupplied_and_then_isolated(before, after):
    units = {"cut": soviet("1010", supply=before), "free": soviet("1515", supply=before)}
    table = Table("initial", CORDON | units | {"corps": german("0303", "hq")})
    assert (table["cut"].supply, table["free"].supply) == (after, "general")
    assert [event.facts for event in events(table.opening, "supply-line")] == [
        {"supply": after, "units": ["cut"]}
    ]


@pytest.mark.parametrize(
    "sources,enemy,supply",
    [
        ([], "0101", "general"),
        (["0101"], "0101", "unsupplied"),
        (["0101", "0102"], "0101", "general"),
    ],
)
def test_a_line_runs_to_the_sources_that_are_named(sources, enemy, supply):
    table = Table("initial", ARMY | {"foe": german(enemy)}, soviet={"sources": sources})
    assert table["army"].supply == supply


@pytest.mark.parametrize(
    "side,stalin,okw,income",
    [
        ("soviet", 2, 5, 10),
        ("soviet", 3, 1, 9),
        ("soviet", 5, 1, 5),
        ("german", 5, 3, 10),
        ("german", 1, 4, 8),
    ],
)
def test_income_is_cut_by_the_sides_own_track_and_added_to_its_savings(side, stalin, okw, income):
    purse = {side: {"income": 10, "supply_points": 2}}
    table = Table("initial", ARMY, stalin=stalin, okw=okw, **purse)
    (event,) = [e for e in events(table.opening, "supply-points") if e.facts["side"] == side]
    assert event.facts == {"side": side, "income": income, "points": income + 2}
    assert ("command" in rules_of(event)) == (income < 10)
    assert table.tracks.supply_points == {"soviet": 0, "german": 0} | {side: income + 2}


def test_combat_supply_costs_a_point_and_reaches_own_and_independent_units_within_four_hexes():
    short = {"supply": "general"}
    units = ARMY | {
        "own": soviet("1014", hq="army", **short),
        "far": soviet("1015", hq="army", **short),
        "loose": soviet("1006", **short),
        "other": soviet("1011", "hq", **short),
        "theirs": soviet("1011", hq="other", **short),
        "gone": soviet(hq="army", eliminated=True, **short),
    }
    table = allocating(units)
    ruling = table.play("supply army")
    assert ruling.facts == {"hq": "army", "count": 2, "units": ["own", "loose"]}
    assert rules_of(ruling) == ["combat-supply", "3.4"]
    assert [unit for unit in units if table[unit].supplied] == ["army", "own", "loose"]
    assert (table.tracks.supply_points["soviet"], table.tracks.cup) == (2, ("army",))
    table.refuses("supply army", "combat-supply", "already in combat supply")
    table.refuses("chit army", "initial", "already in the cup")
    assert table.ready == ["other"]


def test_an_hq_is_stocked_point_by_point_up_to_two():
    table = allocating(ARMY)
    assert table.offers() == ["supply army", "chit army", "stock army", "done"]
    assert [table.play("stock army").facts["points"] for _ in range(2)] == [1, 2]
    table.refuses("stock army", "supply-points", "can hold no more")
    assert (table["army"].supply_points, table.tracks.cup) == (2, ())
    assert table.play("done").facts == {"side": "soviet", "points": 1}


def test_with_no_points_only_a_free_chit_is_left():
    table = allocating(ARMY, points=0)
    for verb in ("supply", "stock"):
        table.refuses(f"{verb} army", "supply-points", "no supply points left")
    assert table.ready == ["army"]
    assert rules_of(table.play("chit army")) == ["chits"]
    assert (table.offers(), table.tracks.cup, table["army"].supplied) == (
        ["done"],
        ("army",),
        False,
    )


def test_free_chits_are_counted_for_each_side_and_a_supplied_hq_uses_none():
    units = several("a", 3, ARMY["army"]) | {"corps": german("0303", "hq", supply="general")}
    table = allocating(units, points=1, weather="mud", cup=["corps"])
    table.play("chit a1")
    table.refuses("chit a2", "chits", "In this weather (mud)")
    assert table.ready == ["a2", "a3"]
    table.play("supply a1", "chit a2")
    assert table.ready == []


def test_an_hq_that_could_only_be_stocked_is_not_marked_as_yet_to_act():
    units = {"a": soviet("1010", "hq"), "b": ARMY["army"]}
    table = allocating(units, weather="mud", cup=["b"])
    assert "stock a" in table.offers() and table.ready == []


@pytest.mark.parametrize(
    "unit,supply,chit,stock",
    [
        (soviet("1011"), "combat-supply", "initial", "supply-points"),
        (soviet(eliminated=True), "combat-supply", "initial", "supply-points"),
        (german("0303", "hq", supply="general"), "combat-supply", "initial", "supply-points"),
        (german("", "hq", eliminated=True), "combat-supply", "initial", "supply-points"),
        (soviet("", "hq", arrives=2, entry=["2010"]), "combat-supply", "initial", "supply-points"),
        (soviet("", "hq", eliminated=True), "combat-supply", "7.22", "supply-points"),
        (soviet("1011", "hq", supply="unsupplied"), "combat-supply", None, "supply-points"),
    ],
)
def test_what_is_not_a_friendly_hq_in_play_and_in_supply_gets_nothing(unit, supply, chit, stock):
    table = allocating(ARMY | {"x": unit})
    table.refuses("supply x", supply)
    table.refuses("stock x", stock)
    if chit:
        table.refuses("chit x", chit)
    else:
        table.play("chit x")


def test_an_eliminated_german_corps_has_its_chit_and_nothing_else():
    table = allocating({"corps": german("", "hq", eliminated=True)}, side="german")
    assert table.offers() == ["chit corps", "done"]


def test_a_side_with_nothing_to_choose_is_not_asked():
    table = Table("supply", {"corps": german("0303", "hq", supply="general")})
    assert (table.due, table.offers()) == ("german", ["chit corps", "done"])


def test_the_offers_follow_an_hq_that_is_lost_or_has_yet_to_come():
    late = {"late": soviet("", "hq", arrives=2, entry=["2010"], supply="general")}
    table = allocating(ARMY | late)
    assert table.ready == ["army"]
    table.overrule("remove army")
    table.overrule("add late 2010")
    assert table.offers() == ["supply late", "chit late", "stock late", "done"]


@pytest.mark.parametrize("hq,givers", [("army", "army"), ("other", "other"), ("", "army or other")])
def test_an_assigned_unit_draws_combat_supply_from_its_own_hq_only(hq, givers):
    units = ARMY | {"other": soviet("1012", "hq"), "u": soviet("1011", hq=hq)}
    assert allocating(units).ask("supply u").notes[-1].items[-1].value == givers


@pytest.mark.parametrize("side,column", [("soviet", "20"), ("german", "01")])
def test_the_charts_give_a_sides_own_edge_as_its_sources_unless_they_are_named(side, column):
    sources = Table("combat", {}).match.rules.charts.sources
    assert sorted(sources[side]) == [f"{column}{row:02}" for row in range(1, 21)]


def test_the_one_free_chit_in_mud_is_used_neither_by_a_supplied_hq_nor_by_the_enemy():
    units = ARMY | {"rich": soviet("1011", "hq"), "corps": german("0303", "hq", supply="general")}
    assert allocating(units, weather="mud", cup=["rich", "corps"]).offers("chit") == ["army"]
