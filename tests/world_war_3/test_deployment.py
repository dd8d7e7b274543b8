"""Choices before play (21.32, 21.75, 23.33, 24.6), and arrivals from the turn track (17.20)."""

import pytest
from world_war_3.staging import span, stage

LANDS = {
    "on": "strip",
    "terrain": "industry 0102 0103 0106 0115, port 0101 0104 0105 0116, land 0103, sea 0111..0114",
    "territory": "us 0101..0104, france 0105 0106, norway 0107 0108, iran 0109, ussr 0115..0120",
    "blocs": {"france": "western", "norway": "western"},
    "numbers": {"places": {"pacific_ports": ["0104", "0105", "0116"]}},
}


def deploy(units, phase="deployment", **setting):
    return stage(phase, units, **LANDS | setting)


def places(game):
    """Where `a` is, and where it could be put."""
    if "select a" not in game.offers() or game.step != "deployment":
        return {game["a"].hex} - {""}
    game.do("select a")
    return game.offers("place") | {game["a"].hex}


def arrive(unit, others="", **setting):
    return deploy(f"a {unit}, {others}, watch us cd 0112", "arrivals", **setting)


@pytest.mark.parametrize(
    "unit,hexes,words",
    [
        ("us choice=home", "0102 0103 0104", "in its own country"),
        ("us icbm choice=home-without-industry", "0104", "away from industry"),
        ("us cd choice=home", "0102 0104", "in its own country"),
        ("us choice=friendly-hex", "0102 0103 0104 0105 0106 0107 0108 0110", "friendly hex"),
        ("us cd choice=friendly-port", "0104 0105", "friendly port"),
        ("western france cd choice=pacific-port", "0104 0105", "Pacific port"),
        ("us choice=0107+0109+0110+0115", "0107 0110", "in 0107 or 0109 or 0110 or 0115"),
    ],
)
def test_a_unit_with_a_choice_may_start_elsewhere(unit, hexes, words):
    game = deploy(f"a {unit} 0101")
    assert places(game) == {"0101", *hexes.split()}
    assert game.refusal("place 0115").about(words).cites == {"deployment"}
    assert "0101 already" in game.refusal("place 0101")
    assert "finish with it" in game.refusal("done")
    assert game.do(f"place {hexes[:4]}").figures("units hex") == (["a"], hexes[:4])
    assert game.do("done")["side"] == "western"
    assert (game["a"].hex, game["a"].choice) == (hexes[:4], "")


def test_only_pacific_ports_are_open_to_the_pacific_fleet():
    assert places(deploy("a us cd choice=pacific-port 0104")) == {"0104", "0105"}


def test_the_clause_that_gives_a_choice_is_cited():
    game = deploy("a us choice=0104 choice_rule=WW3-21.75 0101")
    game.do("select a")
    assert game.refusal("place 0102").cites == game.do("place 0104").cites == {"21.75"}


def test_only_units_with_somewhere_else_to_go_are_selected():
    units = """a us choice=home 0101, fixed us 0101, same us choice=0102 0102,
        barred us choice=0115 0103, theirs ussr choice=0115 0115"""
    game = deploy(units)
    assert game.offers("select") == {"a"}
    assert "no choice of place" in game.refusal("select fixed")


def test_a_group_goes_where_all_of_it_may_and_there_is_room():
    units = "a us 2 choice=home 0101, b us choice=0102+0103+0105 0101, full us 8 0102, c us 7 0103"
    game = deploy(units)
    game.do("select-all 0101")
    assert game.offers("place") == {"0103"}
    game.do("place 0103, done")
    assert game.at("0103") == {"c": 10}


def test_a_hex_with_a_neutral_army_is_no_place_to_start():
    game = deploy("a us choice=0104+0110 0101, b iran 0110, ship ussr cd 0104")
    assert places(game) == {"0101", "0104"}


def test_each_side_deploys_in_the_order_of_play():
    game = deploy("a us choice=home 0101, b ussr choice=home 0115")
    assert (game.due, game.offers()) == ("eastern", {"select b", "done"})
    game.do("done")
    assert (game.due, game["a"].choice, game["b"].choice) == ("western", "home", "")


FLEET = """a us cd choice=pacific-port 0101, b us asw choice=pacific-port 0101,
    army us choice=0105 0104, guard western philippines self-defence 0101, foe ussr 0115"""


@pytest.mark.parametrize(
    "orders,fleet,bloc",
    [
        ("select a, place 0104, done", "0104", "neutral"),
        ("select army, place 0105, done", "0101", "western"),
    ],
)
def test_if_the_ships_leave_they_go_together_and_the_philippines_are_neutral(orders, fleet, bloc):
    game = deploy(FLEET, territory="philippines 0101, us 0104 0105, ussr 0115")
    said = game.do(orders)
    assert (game["a"].hex, game["b"].hex) == (fleet, fleet)
    assert (game["army"].hex == "0104") == (fleet == "0104")
    assert (game.play.bloc("philippines"), game["guard"].side) == (bloc, bloc)
    assert ("21.75" in said.cites) == (bloc == "neutral")


def test_a_ship_with_other_choices_follows_no_fleet():
    units = "a us cd choice=pacific-port 0101, b us cd choice=home 0101, c us cd choice=home 0101"
    game = deploy(units)
    game.do("select a, select b, place 0104")
    assert game.at("0101") == {"c": 1}
    game = deploy(units + ", d us cd choice=pacific-port 0101")
    game.do("select a, select b, place 0104")
    assert game["d"].hex == "0104"


@pytest.mark.parametrize(
    "unit,hexes",
    [
        ("us", "0102 0103"),
        ("us supply", "0102 0103"),
        ("western france", "0106"),
        ("western norway", "0102 0103 0106"),
        ("us cd", "0101 0104"),
        ("western norway merchant", "0101 0104 0105"),
        ("us icbm", "0101 0104"),
        ("western iceland icbm", "0101 0104 0105 0107 0108"),
        ("western france self-defence", "0105 0106"),
        ("western norway self-defence", "0107 0108"),
    ],
)
def test_a_unit_arrives_in_its_country_or_failing_that_in_its_bloc(unit, hexes):
    game = arrive(f"{unit} arrives=1")
    said = game.opening.about("arrives at")
    assert said.cites == {"17.20b" if "self-defence" in unit else "arrivals"}
    assert (said["hex"], game["a"].arrives) == (hexes[:4], 0)
    assert places(game) == set(hexes.split())


@pytest.mark.parametrize("due,here", [(2, True), (3, True), (4, False)])
def test_a_unit_arrives_on_its_turn_or_later_and_with_its_own_side(due, here):
    game = arrive(f"us arrives={due}", "b ussr arrives=1, c us ssn owed=3", turn=3)
    assert (bool(game["a"].hex), game["b"].hex, game["c"].hex) == (here, "", "")


@pytest.mark.parametrize(
    "others,where",
    [("b us 8 0102", "0102"), ("b us 9 0102", "0103"), ("b us 9 0102, c us 9 0103", "0102")],
)
def test_it_arrives_where_there_is_room_if_anywhere(others, where):
    assert arrive("us 2 arrives=1", others)["a"].hex == where


def test_with_nowhere_to_arrive_it_waits():
    game = arrive("us cd arrives=1", terrain="")
    assert (game["a"].hex, game["a"].arrives, game["a"].points) == ("", 1, 1)


def test_it_does_not_arrive_among_invaders():
    assert arrive("us arrives=1", "foe ussr 0102 origin=0116")["a"].hex == "0103"


@pytest.mark.parametrize("ports,where", [("0109", "0109"), ("0110", "")])
def test_a_neutrals_units_arrive_only_at_home_and_with_no_choice(ports, where):
    setting = {"terrain": f"port {ports} 0111", "territory": "iran 0109, iraq 0110 0111"}
    game = deploy("a iran cd arrives=1, watch us cd 0112", "alliances", **setting)
    assert (game["a"].hex, game.due) == (where, "western")
    setting["territory"] = "iran 0109..0111"
    game = deploy("a iran cd arrives=1, watch us cd 0112", "alliances", **setting)
    assert (game["a"].choice, game.due) == ("", "western")


ISLAND = "us 0101 0102, norway 0107 0108"


@pytest.mark.parametrize(
    "setting,others,hexes",
    [
        ({"terrain": "industry 0107"}, "foe ussr 0106", "0107 0108"),
        ({"terrain": "industry 0101"}, "", ""),
        ({"terrain": "industry 0101", "off": "17.20b"}, "", "0107 0108"),
        ({"terrain": "industry 0101, port 0102 0108"}, "", "0107 0108"),
        ({"terrain": "industry 0101, port 0102 0108"}, "foe ussr cd 0102", ""),
        ({"terrain": "industry 0101, port 0102 0108"}, "foe ussr cd 0108", ""),
        ({"terrain": "industry 0101, port 0102 0108"}, "foe ussr 0106", "0108"),
        ({"terrain": "industry 0101, port 0108"}, "", ""),
        ({"terrain": "port 0102 0108"}, "", ""),
        ({"terrain": "industry 0107", "control": {"0107": "eastern"}}, "", ""),
        ({"terrain": "industry 0101", "territory": "us 0101..0106, norway 0107"}, "", "0107"),
    ],
)
def test_self_defence_needs_its_own_industry_or_a_line_to_its_blocs(setting, others, hexes):
    game = arrive(
        "western norway self-defence arrives=1", others, **{"territory": ISLAND} | setting
    )
    assert places(game) == set(hexes.split())
    said = game.opening.about("arrives at" if hexes else "is lost")
    assert said.cites == {"arrivals" if "off" in setting else "17.20b"}
    assert game["a"].points == bool(hexes)


def test_without_the_clause_it_is_lost_only_with_its_whole_country():
    control = dict.fromkeys(span("0107", "0108"), "eastern")
    game = arrive("western norway self-defence arrives=1", off="17.20b", control=control)
    assert game.opening.about("no country left").cites == {"arrivals"}


def test_where_self_defence_may_go_changes_as_a_friend_covers_its_line():
    setting = {"terrain": "industry 0601", "territory": "us 0601, norway 0602..0604"}
    units = "a western norway self-defence arrives=1, b us 0601, foe ussr 0705"
    game = deploy(units, "arrivals", on="field", **setting)
    assert places(game) == {"0602", "0603"}
    game.override("move b 0604")
    assert places(game) == {"0602", "0603", "0604"}


@pytest.mark.parametrize("flag,cites", [("", {"24.1b", "arrivals"}), ("rebuilt", {"arrivals"})])
def test_a_unit_that_a_clause_put_on_the_track_cites_it(flag, cites):
    forces = "list,clause,id,country,type,turn\nx,WW3-24.1b,a,us,cd,1"
    alliances = "list,country,bloc,joins\nx,us,western,start"
    game = arrive(flag, lists=["x"], tables={"forces": forces, "alliances": alliances})
    assert game.opening.about("arrives at").cites == cites


def test_self_defence_sets_up_anywhere_at_home_with_no_line_to_industry():
    game = deploy("a western norway self-defence choice=home 0107", terrain="")
    game.do("select a")
    assert game.do("place 0108").cites == {"deployment"}


def test_a_ship_still_on_the_track_has_not_left_the_philippines():
    units = "a us cd choice=pacific-port arrives=2, b western philippines 0101"
    game = deploy(units, territory="philippines 0101")
    assert game.play.bloc("philippines") == "western"


def test_like_points_merge_once_their_side_has_made_its_choices():
    units = """a ussr choice=home 0115, b ussr 2 0116, c us choice=home 0101,
        ship ussr cd choice=home 0116, theirs us cd choice=0104 0116"""
    game = deploy(units)
    assert game.offers("select") == {"a", "ship"}
    game.do("select a, place 0116, done")
    assert (game.due, game["b"].points) == ("western", 3)


def test_counters_with_no_choice_of_place_start_as_they_are_stated():
    game = deploy("a ussr 0115, b ussr 0115, c us choice=home 0101")
    assert game.at("0115") == {"a": 1, "b": 1}
