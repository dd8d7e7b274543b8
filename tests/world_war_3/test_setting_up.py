"""Reading counters, charts and conditions, and what is said when they are wrong."""

import pytest
from world_war_3.staging import GAME, rules_for, stage

from hexside import InputError
from hexside.components.kit import Scenario
from hexside.games.world_war_3.charts import outcome_of
from hexside.games.world_war_3.forces import listed_set_up, missing_lists

SHORE = {"on": "strip", "terrain": "land 0101, sea 0110, ice 0120", "territory": "us 0101"}


def chart(name):
    return (GAME.folder / f"data/{name}.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "unit,why",
    [
        ("0102", "give it a side"),
        ("neutral 0102", "give it a side"),
        ("country=usa 0102", "country 'usa'"),
        ("asian 0102", "asian side does not play"),
        ("us", "give it one of a hex"),
        ("us 0102 arrives=2", "give it one of a hex"),
        ("us arrives=2 owed=1", "give it one of a hex"),
        ("us 0110", "no place for it"),
        ("us 0120", "no place for it"),
        ("us cd 0101", "no place for a ship"),
        ("us cd 2 0102", "has no points"),
        ("us attack=2 0102", "only ships have an attack"),
        ("us defense=2 0102", "only ships have an attack"),
        ("us cd depleted 0102", "depleted side"),
        ("us merchant sunk", "only a warship"),
        ("iran self-defence 0102", "iran has no hexes"),
        ("us 0102 choice=anywhere", "choice 'anywhere'"),
        ("us 0102 choice=0103+0199", "0199"),
        ("us 0102 choice=nowhere+0103", "choice 'nowhere 0103'"),
        ("us 0102 choice=x9", "choice 'x9'"),
        ("us 0102 choice=9+x", "hex '9'"),
        ("us 0102, b ussr 0102", "also holds an enemy"),
    ],
)
def test_a_unit_that_cannot_be_is_an_error(unit, why):
    with pytest.raises(InputError, match=why):
        stage("land-movement", f"a {unit}", **SHORE)


def test_a_unit_cannot_be_named_as_a_side():
    with pytest.raises(InputError, match="western"):
        stage("land-movement", "western us 0102", **SHORE)


@pytest.mark.parametrize("off,where", [("21.66a", "2527"), ("", "2730")])
def test_ships_start_inland_only_in_the_canal(off, where):
    with pytest.raises(InputError, match="no place for a ship"):
        stage("", f"a us cd {where}", on="canal", terrain="land 2527 2730", off=off)


@pytest.mark.parametrize(
    "unit,fields",
    [
        (
            "western 0102",
            {"country": "us", "name": "American mobile", "new": False, "sailed": False},
        ),
        ("country=US name=Marines 0102", {"side": "western", "name": "Marines"}),
        ("side=western country=France 0102", {"side": "western", "country": "france"}),
        ("us asw number=3 0102", {"name": "American ASW 3", "attack": 2, "defense": 3}),
        ("us cd attack=0 0102", {"attack": 0, "defense": 2}),
        ("us cd defense=5 new 0102", {"attack": 1, "defense": 5, "new": True}),
        ("us asw depleted 0102", {"depleted": True}),
        ("country=france side=western 0102, c eastern france 0103", {"side": "western"}),
        ("us cd arrives=2", {"new": True, "hex": ""}),
        ("us cd owed=2", {"new": True}),
        ("us cd owed=2 rebuilt", {"new": False, "rebuilt": True}),
        ("us cd sunk new 0102", {"points": 0, "hex": "", "sunk": True, "new": True}),
        ("iran self-defence eliminated", {"points": 0, "sunk": False}),
        ("us 0102 choice=Home", {"choice": "home"}),
        ("us 0102 choice=103", {"choice": "0103"}),
        ("us 0102 origin=0103", {"origin": "0103", "sailed": True}),
    ],
)
def test_what_is_left_out_of_a_unit_is_the_plainest(unit, fields):
    made = stage("", f"a {unit}, b ussr choice=0116 0115", **SHORE)["a"]
    assert {name: getattr(made, name) for name in fields} == fields


@pytest.mark.parametrize(
    "unit,marked",
    [("ussr cd 2526", True), ("ussr 2526", False), ("ussr cd 2524", False), ("us cd 2526", False)],
)
def test_only_soviet_ships_that_start_in_the_baltic_are_its_fleet(unit, marked):
    assert stage("land-movement", f"a {unit}", on="canal")["a"].baltic == marked


def test_armies_hold_the_hexes_that_they_start_in():
    units = """a us 0101, b us 0102, c iran 0103, d us cd 0104, e us 0105 origin=0101, f ussr 0106,
        g us arrives=3, h ussr arrives=3"""
    control = {"0106": "western", "0107": "eastern"}
    game = stage("land-movement", units, control=control, **SHORE)
    assert game.tracks.control == {"0102": "western", "0106": "eastern", "0107": "eastern"}


def test_without_lists_a_country_is_on_the_side_of_its_units_if_that_side_plays():
    game = stage(
        "land-movement", "a western france 0102, b iran 0103", blocs={"iraq": "asian"}, **SHORE
    )
    assert game.tracks.blocs == {"france": "western", "us": "western", "ussr": "eastern"}


LISTED = {
    "on": "strip",
    "lists": ["x"],
    "tables": {
        "forces": """list,id,country,type,hex,turn,choice
            x,a,us,mobile,0102,,0103
            x,b,us,mobile,,4
            x,bomb,us,ICBM,0102
            y,other,us,mobile,0102""",
        "alliances": "list,country,bloc,joins\nx,us,western,start",
    },
}


@pytest.mark.parametrize(
    "setting,units",
    [
        ({}, {"a", "b"}),
        ({"readings": {"nuclear": "on"}}, {"a", "b", "bomb"}),
        ({"forces": False}, set()),
    ],
)
def test_a_scenario_sets_up_the_rows_of_its_lists(setting, units):
    state = rules_for(**LISTED | setting).opening()
    assert (set(state.units), state.turn, state.tracks.blocs) == (units, 1, {"us": "western"})


@pytest.mark.parametrize(
    "change,a,b",
    [
        ("a 3, b 3", ("0102", 0), ("", 4)),
        ("a arrives=2, b 0105", ("", 2), ("0105", 0)),
        ("a owed=2, b owed=2", ("", 0), ("", 0)),
    ],
)
def test_a_new_place_in_a_case_replaces_the_listed_one(change, a, b):
    game = stage("land-movement", change, **LISTED)
    assert [(game[key].hex, game[key].arrives) for key in "ab"] == [a, b]
    assert game["a"].choice == ""


@pytest.mark.parametrize("phase,step", [("movement", "land-movement"), ("combat", "land-combat")])
def test_the_plain_names_of_phases_mean_those_on_land(phase, step):
    game = stage(phase, "a us 0102", turn=7, **SHORE)
    assert (game.step, game.play.turn, game.tracks.purse) == (step, 7, 0)


@pytest.mark.parametrize(
    "setting,why",
    [
        ({"phase": "lunch"}, "phase 'lunch'"),
        ({"sides": ["western"]}, "two sides or three"),
        ({"lists": ["nowhere"]}, "list 'nowhere'"),
        ({"blocs": {"usa": "western"}}, "country 'usa'"),
        ({"garrisons": {"usa": 1}}, "country 'usa'"),
        ({"territory": "usa 0101"}, "country 'usa'"),
        (
            {"regions": {"0105": "atlantis", "0103": "atlantis", "0101": "us"}},
            "hex 0103: .*'atlantis'",
        ),
        ({"industry": ["0199"]}, "0199"),
        (
            {"tables": {"types": chart("types").replace("sac,SAC,SAC,0,0,0,0,14,,", "")}},
            "no row for sac",
        ),
        ({"tables": {"types": chart("types") + "cd,CD,CD,1,2,2,1,3,3,2"}}, "'cd'.* listed twice"),
        ({"tables": {"countries": chart("countries") + "US,a,b,c"}}, "'US' is listed twice"),
        ({"tables": {"countries": "id,name,label,adjective\nus,a,b,c"}}, "no row for ussr"),
        ({"tables": {"naval": chart("naval").replace("D4", "D4R")}}, "'D4R' is not a result"),
    ],
)
def test_a_mistake_in_the_charts_or_conditions_is_named(setting, why):
    with pytest.raises(InputError, match=why):
        stage(**{"phase": "", "on": "strip"} | setting)


def test_only_the_sides_that_play_need_their_leaders():
    countries = {"countries": "id,name,label,adjective\nus,a,b,c\nussr,d,e,f"}
    assert set(rules_for(on="strip", tables=countries).charts.countries) == {"us", "ussr"}
    with pytest.raises(InputError, match="no row for china"):
        rules_for(on="strip", tables=countries, sides=[])


@pytest.mark.parametrize(
    "cell,code", [("a1 / d2 r", "A1D2R"), ("-", "NE"), ("ne", "NE"), ("A0D3", "D3"), ("r", "R")]
)
def test_a_result_may_be_written_loosely(cell, code):
    assert outcome_of(cell).code() == code


@pytest.mark.parametrize("cell", ["", "D1A1", "A10", "X"])
def test_anything_else_is_no_result(cell):
    with pytest.raises(InputError, match="not a result"):
        outcome_of(cell)


def test_hexes_in_the_numbers_may_lack_their_leading_zero_or_lie_off_the_map():
    numbers = {"wells": {"101": 5}, "places": {"danish_strait": "102", "baltic": ["103", "2526"]}}
    charts = rules_for(on="strip", terrain="oil 0101", numbers=numbers).charts
    places = charts.numbers.places
    assert (charts.wells, places.danish_strait) == ({"0101": 5}, "0102")
    assert places.baltic == {"0103", "2526"}


def test_industry_wells_and_ports_are_only_on_land():
    terrain = "sea 0101, industry 0101 0102, oil 0101 0103, port 0101 0104"
    charts = rules_for(on="strip", terrain=terrain).charts
    assert (charts.industry, [*charts.wells], charts.world.quays) == (["0102"], ["0103"], ["0104"])


def test_check_reads_each_counter_with_its_numbers_and_hex():
    forces = "list,id,points,number,turn,hex\nx,a,2,3,4,102\nx,b,many,,,0199"
    assert rules_for(on="strip", tables={"forces": forces}).counters() == [
        {"list": "x", "id": "a", "points": 2, "number": 3, "turn": 4, "hex": "0102"},
        {"list": "x", "id": "b", "points": "many", "hex": ""},
    ]


def forces(rows, **setting):
    table = {"forces": f"list,clause,reading,change,id,country,type,hex,choice\n{rows}"}
    return rules_for(**LISTED | {"tables": LISTED["tables"] | table} | setting)


@pytest.mark.parametrize(
    "setting,units",
    [
        ({}, {"a", "b"}),
        ({"off": "24.1a"}, {"b"}),
        ({"readings": {"afghanistan": "omitted", "nuclear": "on"}}, {"a", "bomb"}),
    ],
)
def test_a_row_of_forces_counts_only_under_its_clause_and_reading(setting, units):
    rows = """x,ww3-24.1A,,,a,us,mobile,0101
        x,WW3-21.75,,amend,a,,,0102
        x,,afghanistan=2031,,b,us,mobile,0101
        x,,,,bomb,us,icbm,0101"""
    rules = forces(rows, **setting)
    assert set(rules.opening().units) == units
    assert {change.clause for change in rules.charts.lists.changes} == (
        {"WW3-24.1a", "WW3-21.75"} if "a" in units else set()
    )


def test_a_choice_of_place_in_the_forces_carries_its_rows_clause():
    rows = """x,,,,a,us,mobile,0101
        x,WW3-21.75,,amend,a,,,,0102
        x,WW3-24.1a,,amend,a,,,0103"""
    assert forces(rows).opening().units["a"].choice_rule == "WW3-21.75"


@pytest.mark.parametrize(
    "rows,why",
    [
        ("x,,,,a,us,mobile,0101\nx,,,amend,a,,,0199", "row 3: unit a"),
        ("x,,nuclear=yes,,a,us,mobile,0101", "row 2: .*'yes'"),
    ],
)
def test_a_mistake_in_the_forces_names_its_row(rows, why):
    with pytest.raises(InputError, match=why):
        forces(rows)


def test_a_scenario_goes_with_an_owners_forces_if_they_have_one_of_its_lists():
    kit = rules_for(**LISTED).kit
    ours, other = (Scenario("Drill", 1, conditions={"lists": [name]}) for name in "yz")
    assert (missing_lists(kit, ours), listed_set_up(kit, ours)) == ("", {("other", "0102")})
    assert missing_lists(kit, other) == "There is no list 'z' in forces.csv"


def test_a_hex_belongs_to_the_country_of_its_region():
    world = rules_for(on="strip", regions={"0101": "us", "0102": "iran"}).charts.world
    assert (world.home("us"), world.home("iran")) == ({"0101"}, {"0102"})


def test_a_scenarios_sides_may_be_written_with_capitals():
    assert rules_for(on="strip", sides=["Western", "Eastern"]).sides == ("western", "eastern")


def test_a_choice_of_hexes_may_begin_with_a_letter():
    assert stage("", "a us hex=A01 choice=A02", on="lettered")["a"].choice == "A02"
