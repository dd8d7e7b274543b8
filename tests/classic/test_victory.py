"""Each way to win."""

import pytest
from classic_games import at, blue, red
from classic_numbered import named, on

LAST = 99
ARMIES = {"a": blue("4-4", "1009"), "d": red("6-4", "1010", steps=2, points=9)}


def last_turn(phase, victory, **more):
    return at(phase, {"victory": victory} | more.pop("rules", {}), turn=LAST, **ARMIES | more)


def ending(table):
    result = table.until(LAST + 1).match.result
    return result.winner, result.points["blue"], result.points["red"]


@pytest.mark.parametrize(
    "objective,expected",
    [
        ({"at": ["1009", "0101"], "points": 3}, ("blue", 3, 0)),
        ({"at": ["1009", "0101", "0102"], "points": 3, "held_by": "red"}, ("red", 3, 6)),
        ({"at": ["1009", "1010"], "side": "red"}, ("red", 0, 1)),
        ({"at": ["0101", "0102", "0103"], "points": 0.5, "held_by": "blue"}, ("blue", 1, 0)),
        ({"at": "town", "held_by": "red"}, ("red", 0, 2)),
    ],
)
def test_hexes(objective, expected):
    towns = {"0505": "town", "0707": "town"}
    assert ending(last_turn("movement", {"hexes": [objective]}, terrain=towns)) == expected


def test_a_hex_is_held_by_the_last_to_pass_through():
    table = last_turn("movement", {"hexes": [{"at": "1008", "held_by": "red"}]})
    table.do("select a", "move 1007")
    assert ending(table) == ("blue", 1, 0)


def test_hexes_that_score_each_turn():
    rule = {"victory": {"hexes": [{"at": "1009", "points": 2, "each_turn": True}]}}
    assert ending(at("movement", rule, turn=LAST - 2, **ARMIES)) == ("blue", 6, 0)


@pytest.mark.parametrize(
    "counts,step,unit", [("strength", 3, 6), ("steps", 1, 2), ("units", 0, 1), ("points", 0, 9)]
)
def test_losses_and_exits(counts, step, unit):
    for code, lost in ("DL", step), ("DE", unit):
        table = last_turn("combat", {"losses": 2, "losses_count": counts}).fight(code, "1010", "a")
        assert ending(table)[1:] == (2 * lost, 0)
    rule = {"exits": {"red": "1012"}, "exit_points": 3, "exits_count": counts}
    table = last_turn("movement", rule, side="red")
    table.do("select d", "exit")
    assert ending(table) == ("red", 0, 3 * unit)


@pytest.mark.parametrize(
    "exits,leaves", [({"blue": "1006"}, True), ({"blue": "1005"}, False), ({"red": "1006"}, False)]
)
def test_leaving_the_map_costs_one_more_point(exits, leaves):
    table = last_turn("movement", {"exits": exits})
    table.do("select a")
    assert ("exit" in table.offers) == leaves


@pytest.mark.parametrize(
    "victory,winner",
    [
        ({}, None),
        ({"otherwise": "red"}, "red"),
        ({"start": {"blue": 4, "red": 1}, "margin": 3, "otherwise": "red"}, "blue"),
        ({"start": {"blue": 4, "red": 2}, "margin": 3, "otherwise": "red"}, "red"),
        ({"start": {"red": -1}}, "blue"),
    ],
)
def test_the_margin(victory, winner):
    assert ending(last_turn("victory", victory))[0] == winner


@pytest.mark.parametrize("lead,level", [(9, "narrow"), (10, "crushing")])
def test_levels(lead, level):
    table = last_turn("victory", {"start": {"red": lead}, "levels": {"crushing": 10, "narrow": 1}})
    assert table.log[-1][0].endswith(f"wins, by {lead}: {level}.")


@pytest.mark.parametrize(
    "goal,wins",
    [
        ({"hold": ["1008"]}, True),
        ({"hold": ["1008", "1010"]}, False),
        ({"hold": ["1008", "1009", "1010"], "hold_any": 2}, True),
        ({"hold": ["1008", "1010", "0101"], "hold_any": 2}, False),
        ({"hold": ["1008"], "losses": 5}, True),
        ({"hold": ["1008"], "losses": 6}, False),
        ({"hold": ["1008"], "exited": 2}, True),
        ({"hold": ["1008"], "exited": 3}, False),
        ({"hold": ["1008"], "points": 7}, True),
        ({"hold": ["1008"], "points": 8}, False),
    ],
)
def test_a_goal_wins_at_once(goal, wins):
    start = {"losses": {"red": 5}, "exited": {"blue": 2}}
    table = at(
        "movement", {"victory": {"goals": [goal | {"side": "blue"}]}, "start": start}, **ARMIES
    )
    table.do("select a", "move 1008")
    assert (table.match.result and table.match.result.winner) == ("blue" if wins else None)


@pytest.mark.parametrize("when,turn", [("end-of-turn", LAST - 1), ("end-of-game", LAST)])
def test_a_later_goal_beats_any_points(when, turn):
    rule = {"goals": [{"side": "blue", "hold": "1009", "when": when}], "start": {"red": 50}}
    table = at("movement", {"victory": rule}, turn=LAST - 1, **ARMIES)
    assert table.match.result is None
    assert (ending(table), table.match.position.turn) == (("blue", 0, 50), turn)


def items(table):
    note = table.match.record.entries[-1].events[-1]
    return [(item.label, item.value, *named(item.cites)) for item in note.items]


def test_the_last_line_gives_each_kind_of_points():
    victory = {"start": {"blue": 1.5}, "exit_points": 2, "losses": 0.5}
    victory["hexes"] = [{"at": "1009", "points": 3}, {"at": "1010", "points": 4, "each_turn": True}]
    start = {"losses": {"red": 5}, "exited": {"red": 1}}
    table = on("movement", {"victory": victory, "start": start}, turn=LAST, **ARMIES)
    table.override("track red-points 9")
    table.until(LAST + 1)
    assert items(table) == [
        ("Blue: at the start", "+1", "victory.start"),
        ("Blue: holds 1009", "+3", "victory.hexes"),
        ("Blue: enemy strength lost, 5", "+2", "victory.losses", "victory.losses_count"),
        ("Red: hexes held at the ends of turns", "+4", "victory.hexes"),
        (
            "Red: strength off the map, 1",
            "+2",
            "victory.exits",
            "victory.exit_points",
            "victory.exits_count",
        ),
        ("Red: by override", "+7", "reminders"),
    ]
    assert table.logged("scores") == ["The Red side scores 4 for the hexes that it holds."]
    assert table.grounds("over: Blue 6, Red 13. The Red side wins, by 7.") == {
        cite for line in items(table) for cite in line[2:]
    } | {"victory.margin"}


@pytest.mark.parametrize(
    "number,holds", [(6, "0101, 0102, 0103, 0104, 0105 and 0106"), (7, "7 hexes")]
)
def test_many_hexes_are_counted_and_not_listed(number, holds):
    hexes = [{"at": [f"01{row:02}" for row in range(1, number + 1)], "held_by": "red"}]
    assert items(on("victory", {"victory": {"hexes": hexes}}))[0][0] == f"Red: holds {holds}"


def test_fractions_that_make_a_whole_point_score_it():
    hexes = [{"at": [f"01{row:02}" for row in range(1, 11)], "held_by": "red", "points": 0.1}]
    assert ending(last_turn("victory", {"hexes": hexes})) == ("red", 0, 1)
    table = on(
        "end-of-turn",
        {"victory": {"hexes": [{"at": "1009", "points": 0.337, "each_turn": True}]}},
        **ARMIES,
    )
    assert table.logged("scores") == ["The Blue side scores 0.34 for the hexes that it holds."]


@pytest.mark.parametrize(
    "victory,verdict,cited",
    [
        ({"margin": 0}, "It is a draw.", {"victory.otherwise"}),
        (
            {"otherwise": "red"},
            "The Red side wins, as its enemy has not done enough.",
            {"victory.otherwise"},
        ),
        ({"start": {"red": 2}, "levels": {"clear": 3}}, "by 2.", {"victory.start"}),
        (
            {"start": {"red": 3}, "levels": {"clear": 3}},
            "by 3: clear.",
            {"victory.start", "victory.levels"},
        ),
    ],
)
def test_the_verdict_and_its_rules(victory, verdict, cited):
    table = on("victory", {"victory": victory})
    assert table.grounds(verdict) == {"victory.margin", *cited}
    facts = table.match.record.entries[-1].events[-1].facts
    assert facts["winner"] == (table.match.result.winner or "nobody")


@pytest.mark.parametrize(
    "goal,start,wins",
    [
        ({"losses": 1}, {}, False),
        ({"losses": 1}, {"losses": {"red": 1}}, True),
        ({"exited": 1}, {}, False),
        ({"exited": 1}, {"exited": {"blue": 1}}, True),
        ({"hold": "1009"}, {}, True),
        ({"hold": "town"}, {}, False),
    ],
)
def test_a_goal_of_one_condition(goal, start, wins):
    victory = {"goals": [goal | {"side": "blue"}], "start": {"blue": -5}}
    table = on("movement", {"victory": victory, "start": start}, **ARMIES)
    assert bool(table.match.result) == wins
    assert len(table.logged("The Blue side wins, having reached its goal.")) == wins


def test_on_the_last_turn_the_first_goal_listed_wins_whenever_it_is_tested():
    goals = [
        {"side": "red", "hold": "1010", "when": "end-of-game"},
        {"side": "blue", "hold": "1009", "when": "end-of-turn"},
    ]
    for turn, winner in (LAST, "red"), (LAST - 1, "blue"):
        table = at("end-of-turn", {"victory": {"goals": goals}}, turn=turn, **ARMIES)
        assert (table.match.result.winner, table.match.position.turn) == (winner, turn)


def test_a_goal_that_attrition_reaches_ends_the_game_before_the_next_phase():
    rules = {"victory": {"goals": [{"side": "red", "losses": 4}]}}
    rules["supply"] = {"sources": {"blue": "north"}, "length": 1, "attrition": 1}
    late = {"side": "red", "arrives": 1, "entry": ["0101"]}
    table = at("supply", rules, n=late, **ARMIES)
    assert (table.match.result.winner, table["n"].hex) == ("red", "")
