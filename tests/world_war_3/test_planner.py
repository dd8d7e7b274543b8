"""What the planner knows that a glance does not."""

import hexside
from hexside.games.world_war_3.advice.convoys import Convoy, Lanes
from hexside.games.world_war_3.advice.stakes import Stakes
from hexside.games.world_war_3.advice.survey import Survey


def opening():
    rules = hexside.load_game("world-war-3").rules("central-front")
    return rules.position(rules.opening())


def test_a_point_is_worth_more_to_the_side_that_has_fewer():
    play = opening()
    west, east = Stakes(Survey(play, "western")), Stakes(Survey(play, "eastern"))
    assert west.ours > west.theirs
    assert east.ours < east.theirs


def test_the_toll_of_a_convoy_is_that_of_the_naval_table():
    play = opening()
    for unit in play.ships("eastern") + play.ships("western"):
        if unit.id not in ("su-ssn-1", "us-ms-1", "us-surf-b-1"):
            play.remove(unit)
    units, lanes = play.units, Lanes(Survey(play, "western"))
    play.change(units["su-ssn-1"], hex="2322")
    play.change(units["us-surf-b-1"], hex="1812")
    bare = Convoy("2322", (units["us-ms-1"],), (units["us-mob-2"],))
    # 5 against 4 is 1:1, and surprise makes it 3:2: D1, D1 and D2, and each hit drowns two points.
    assert lanes.toll(bare).troops == (2 + 2 + 4) / 6
    # 5 against 8 is 1:2, and surprise makes it 1:1: D1 on three faces.
    assert lanes.toll(bare._replace(escorts=(units["us-surf-b-1"],))).troops == (2 + 2 + 2) / 6
