"""The sequence of play, from the opening notes to victory."""

import pytest
from world_war_3.staging import THREE, stage

BUSY = {
    "on": "strip",
    "terrain": "industry 0101, oil 0101, port 0101",
    "territory": "us 0101",
    "readings": {"nuclear": "on"},
}
FORCES = "bomb us icbm 0101, ship us cd 0110, army us 0104, foe ussr 0105, boat ussr cd 0110"
PHASES = ["nuclear", "naval-movement", "naval-combat", "land-movement", "land-combat", "production"]


@pytest.mark.parametrize("first", range(len(PHASES)))
def test_a_side_plays_its_phases_in_order(first):
    game = stage(PHASES[first], FORCES, **BUSY)
    for phase in PHASES[first:]:
        assert (
            (game.due, game.step) == (game.tracks.phasing, game.tracks.phase) == ("western", phase)
        )
        said = game.do("done")
    assert (said.about("Turn 2")["date"], game.due) == ("Spring 1976", "eastern")
    assert (said.about("player turn begins")["side"], game.tracks.phasing) == ("eastern",) * 2


def test_a_phase_with_nothing_to_do_is_passed_over():
    game = stage("arrivals", "army us 0104", on="strip")
    assert game.step == "land-movement"


@pytest.mark.parametrize(
    "turn,date", [(1, "Winter 1984"), (4, "Autumn 1984"), (5, "Winter 1985"), (7, "Summer 1985")]
)
def test_a_turn_is_three_months(turn, date):
    assert stage("alliances", "a us 0606", turn=turn, year=1984).opening["date"] == date


@pytest.mark.parametrize(
    "setting,order,cites",
    [
        ({}, ["eastern", "western", "asian"], set()),
        ({"order": ["asian"]}, ["asian", "western", "eastern"], set()),
        (
            {"changes": {"WW3-24.6a": {"order": ["eastern", "asian", "western"]}}},
            ["eastern", "asian", "western"],
            {"24.6a"},
        ),
    ],
)
def test_the_sides_play_in_the_scenarios_order(setting, order, cites):
    game = stage("", "a us 0101, b ussr 0105, c china 0110", on="strip", sides=THREE, **setting)
    said = game.opening.about("order of play is")
    assert (said["order"], said.cites) == (order, {"sequence", *cites})
    assert "errata change" not in game.opening
    for side in [*order, order[0]]:
        assert game.due == side
        game.do("done")


def test_a_case_goes_on_with_the_sides_after_its_own():
    game = stage("land-movement", "a us 0101, b ussr 0105, c china 0110", on="strip", sides=THREE)
    game.do("done")
    assert (game.due, game.play.turn) == ("asian", 1)


@pytest.mark.parametrize("turn,ends", [(19, False), (20, True)])
def test_the_game_ends_after_its_last_turn(turn, ends):
    game = stage("land-movement", "a us 0606", turn=turn)
    game.do("done")
    assert (game.step == "over", game.play.turn) == (ends, 20)
    if ends:
        assert (game.tracks.phasing, game.tracks.phase) == ("", "")


@pytest.mark.parametrize(
    "handicap,winner,lead,level",
    [
        (4, "nobody", None, None),
        (3, "western", 1, "marginal"),
        (9, "asian", 3, "marginal"),
        (11, "asian", 5, "marginal"),
        (12, "asian", 6, "substantial"),
        (19, "asian", 13, "substantial"),
        (20, "asian", 14, "decisive"),
    ],
)
def test_industry_and_the_handicap_decide_the_winner(handicap, winner, lead, level):
    setting = {"terrain": "industry 0101..0104", "territory": "us 0101..0103, ussr 0104"}
    side = "eastern" if handicap < 5 else "asian"
    game = stage("victory", on="strip", sides=THREE, handicap={side: handicap}, **setting)
    facts = game.opening.facts
    assert (facts["winner"], facts.get("lead"), facts.get("level")) == (winner, lead, level)
    assert facts["western"] == game.rules.points(game.play)["western"] == 6
    assert len(game.opening.items) == 4


def test_the_log_opens_with_what_the_errata_change():
    tables = {
        "forces": """list,clause,change,id,country,type,points,hex,turn,choice
            x,,,old,us,mobile,2,0101
            x,,,base,us,cd,,0101
            x,WW3-24.1a,remove,old
            x,WW3-24.1a,,army,us,mobile,3,0102
            x,WW3-24.1a,,scout,us,supply,1,0102,,0101
            x,WW3-24.1a,,bomb,us,icbm,,0102
            x,WW3-24.1b,,ship,us,ss,,,5""",
        "alliances": """list,clause,country,bloc,joins
            x,,us,western,start
            x,WW3-24.2,iran,western,never
            x,WW3-24.2,iraq,eastern,7-9
            x,WW3-24.2,syria,eastern,start""",
        "territory": """list,clause,region,country
            x,WW3-21.32b,cambodia,north-vietnam
            x,WW3-21.32b,morocco,morocco""",
    }
    changes = {
        "WW3-24.6d": {"industry": ["0103"]},
        "WW3-24.6e": {
            "pipelines": [{"industry": ["0103"], "well": "0110", "via": "0109", "points": 1}]
        },
    }
    said = stage("", on="strip", lists=["x"], tables=tables, changes=changes).opening
    told = {n.cites[0]: [item.label for item in n.items] for n in said.about("errata change").notes}
    assert told == {
        "WW3-21.32b": ["Cambodia is part of North Vietnam", "Morocco is a country of its own"],
        "WW3-24.1a": [
            "American mobile is removed",
            "American mobile (3) starts at 0102",
            "American supply (1) starts at 0102, or may redeploy",
        ],
        "WW3-24.1b": ["American SS arrives on turn 5"],
        "WW3-24.2": [
            "Iran is struck from the Western side",
            "Iraq on 7-9 joins the Eastern side",
            "Syria is in the Eastern side",
        ],
        "WW3-24.6d": ["0103 is industrial"],
        "WW3-24.6e": ["Oil for 0103 comes from 0110, by way of 0109"],
    }


def test_income_is_counted_only_as_production_opens():
    game = stage("naval-combat", FORCES, **BUSY)
    assert "production" not in game.do("done").cites
    assert game.do("done, done")["income"] == 1


def test_no_side_is_phasing_while_digits_are_drawn():
    table = {"alliances": "list,country,bloc,joins\nx,iran,western,9"}
    game = stage("alliances", on="strip", territory="iran 0105", lists=["x"], tables=table)
    assert (game.step, game.tracks.phasing, game.tracks.phase) == ("alliance-digit", "", "")
