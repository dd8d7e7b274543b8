"""The opening position of a scenario or a case, and the mistakes that it can have."""

import pytest
from classic_games import PLAIN_GAME, Table, at, blue, load, write_game
from classic_numbered import on

from hexside import InputError
from hexside.match.check import check_game


@pytest.mark.parametrize("forces,units", [(True, {"b1", "r1", "b2"}), (False, {"b2"})])
def test_a_case_with_or_without_the_scenarios_units(forces, units):
    start = {"start": {"forces": forces}}
    table = Table(PLAIN_GAME, "movement", {"B2": {"hex": "0101"}}, start, scenario="one")
    assert (set(table.match.position.units), table["b2"].movement) == (units, 6)


def card(setup, more=""):
    return f'title = "One"\nturns = 3\n{more}\n[setup]\n{setup}\n'


def mistakes(folder, settings="", **files):
    found = check_game(write_game(folder, settings, **files)).problems
    return [(each.row, f"{each.message} {each.suggestion}") for each in found]


@pytest.mark.parametrize(
    "setup,row,words",
    [
        ('b1 = "0101"\nr1 = "0101"', 6, "0101 also holds an enemy unit."),
        ('b1 = "0101"\nb2 = "0101"\nb3 = "0101"', 7, "only 1 unit. Put b3 elsewhere"),
        ('b1 = "0101"\nb2 = "0202"', 6, "0202 is closed to b2."),
        ('b11 = "0101"', 5, "There is no unit 'b11'. Did you mean 'b1'?"),
    ],
)
def test_a_mistake_in_a_set_up_is_given_its_line(tmp_path, setup, row, words):
    hexes = "hex,terrain\n0101,clear\n0102,clear\n0202,lake\n"
    ((found, said),) = mistakes(tmp_path, one=card(setup), hexes=hexes)
    assert (found, words in said) == (row, True), said


def test_a_mistake_among_the_reinforcements_names_its_group(tmp_path):
    groups = "".join(
        f'[[reinforcements]]\nturn = 2\nentry = ["west"]\nunits = ["{key}"]\n'
        for key in ("b2", "b1")
    )
    with pytest.raises(InputError, match=r"reinforcements: no\. 2: 'b1' is placed twice"):
        load(tmp_path, one=card('b1 = "0101"\n' + groups)).start()


@pytest.mark.parametrize("sides", ['["red"]', '["red", "red"]'])
def test_a_scenario_that_orders_the_sides_names_both(tmp_path, sides):
    with pytest.raises(InputError, match="sides"):
        load(tmp_path, one=card('b1 = "0101"', f"sides = {sides}")).start()


def test_a_set_up_may_be_overstacked_if_the_limit_only_warns_or_an_erratum_is_off(tmp_path):
    one = card('b1 = "0101"\nb2 = "0101"')
    assert load(tmp_path, "stacking.warn = true", one=one).start().to_act == ["blue"]
    game = load(tmp_path, {"errata": [{"name": "fix", "units": {"b2": {"hex": "0202"}}}]}, one=one)
    for off, where in ([], "0202"), (["T-fix"], "0101"):
        assert game.start(off=off).position.units["b2"].hex == where


def test_an_erratum_delays_a_unit_and_does_not_place_one_that_the_scenario_leaves_out(tmp_path):
    units = {"b1": {"arrives": 2, "entry": "0101"}, "b2": {"hex": "0202"}, "r1": {"attack": 9}}
    match = load(tmp_path, {"errata": [{"name": "fix", "units": units}]}).start()
    found = {key: (u.hex, u.arrives, u.attack) for key, u in match.position.units.items()}
    assert found == {"b1": ("", 2, 4), "r1": ("0803", 0, 9)}


@pytest.mark.parametrize(
    "place",
    [
        {},
        {"arrives": 2},
        {"hex": "0101", "arrives": 2, "entry": ["0101"]},
        {"arrives": 2, "entry": ["0101"], "eliminated": True},
        {"arrives": 2, "entry": ["0101"], "exited": True},
    ],
)
def test_a_unit_in_a_case_needs_one_place(place):
    with pytest.raises(InputError, match="unit a: it needs one place"):
        at("movement", a={"side": "blue"} | place)


def test_a_unit_with_a_side_is_not_the_games_counter_of_that_id():
    table = at("movement", b2={"side": "red", "hex": "0101"}, B3={"side": "red", "hex": "0303"})
    assert [(table[key].type, table[key].movement) for key in ("b2", "B3")] == [("infantry", 4)] * 2
    with pytest.raises(InputError, match="side"):
        at("movement", stranger={"hex": "0101"})


def test_who_holds_each_hex_at_the_start():
    hexes = [{"at": ["0101", "0102", "0103"], "held_by": "red"}, {"at": ["0101", "0104"]}]
    rules = {"victory": {"hexes": hexes}, "replacements": {"hexes": {"blue": "0105"}}}
    rules["start"] = {"control": {"0103": "blue"}}
    table = at("movement", rules, a=blue("4-4", "0102"), b=blue("4-4", "0909"))
    held = {"0101": "red", "0102": "blue", "0103": "blue", "0104": "", "0105": ""}
    assert table.tracks.control == held
    assert table.says("select a", "move 0105")[1:] == ["0104 is now in blue hands."]
    assert table.tracks.control == held | {"0104": "blue", "0105": "blue"}


def test_losses_so_far_count_for_morale_and_those_of_a_side_for_victory():
    rules = {"demoralisation": {"at": {"First": 3}}, "start": {"losses": {"First": 3, "red": 2}}}
    table = at("movement", rules, a=blue("4-4", "0101", formation="First"))
    assert (table["a"].demoralised, table.tracks.lost) == (True, {"red": 2})


def test_a_case_has_the_weather_and_the_points_of_its_turn_unless_it_states_them():
    rules = {"weather": {"by_turn": ["clear", ["mud", "clear"]]}}
    rules["air"] = rules["replacements"] = {"points": {"blue": [1, 2], "red": [3, 4]}}
    rules["start"] = {"air_points": {"red": 7}, "replacement_points": {"blue": 8}}
    tracks = on("movement", rules, turn=2, a=blue("4-4", "0101", moved=True)).tracks
    assert (tracks.air, tracks.replacements) == ({"blue": 2, "red": 7}, {"blue": 8, "red": 4})
    assert (tracks.weather, tracks.moved, tracks.attacked) == ("mud", ("a",), ())


@pytest.mark.parametrize("special", [{"name": "Raid"}, {"types": ["cavalry"]}, {"along": ["rail"]}])
def test_of_two_phases_of_a_kind_a_case_means_the_ordinary_one(special):
    table = at("movement", {"sequence": {"phases": [special, "movement"]}})
    assert table.match.position.phase == table.match.position.charts.phases[3]


def test_a_case_in_a_phase_that_the_game_lacks():
    with pytest.raises(InputError, match=r"There is no phase 'rade'\. Did you mean 'Raid'"):
        at("rade", {"sequence": {"phases": [{"name": "Raid"}, "combat"]}})
    with pytest.raises(InputError, match="Did you mean 'combat'"):
        at("combta")


def test_a_case_is_checked_as_the_settings_are():
    with pytest.raises(InputError, match=r"conditions: .*There is no side 'bleu'"):
        at("movement", {"stacking": {"by_side": {"bleu": 2}}})


@pytest.mark.parametrize("top", ["flat", "pointy"])
def test_places_by_name_and_by_edge(tmp_path, top):
    hexes = "hex,terrain,place\n" + "".join(
        f"0{column}0{row},clear,{'Old Mill' * (column == row == 2)}\n"
        for column in range(1, 5)
        for row in range(1, 4)
    )
    exits = {"victory": {"exits": {"blue": ["old mill", "North edge"], "red": "east"}}}
    grid = f'[grid]\ncolumns = 4\nrows = 3\ntop = "{top}"\n'
    game = load(tmp_path, exits, map=grid, hexes=hexes, one=card('b1 = "0101"'))
    assert game.rules().charts.exits == {
        "blue": ("0202", "0101", "0201", "0301", "0401"),
        "red": ("0401", "0402", "0403"),
    }
