"""What the ground costs, what is closed, and what roads, engineers and the tunnel change."""

from itertools import pairwise

import pytest
from central_command.gulf import (
    DEFILE,
    GAME,
    RING,
    TRANSPORT,
    Table,
    along,
    column,
    corner,
    moved,
    soviet,
    us,
)

from hexside.games.central_command.terrain import Works, grounds_in
from hexside.mechanics.zones import ENEMY_ZONE

DROPS = {"arrives": 1, "entry": ["drop"]}
MOVERS = {"foot": "infantry", "tracked": "tank", "wheeled": "recon"}


@pytest.mark.parametrize(
    ("terrain", "costs"),
    [
        ({}, "1 1 2"),
        ({"1011": "rough"}, "2 3 -"),
        ({"1011": ("rough", "airfield")}, "2 3 -"),
        ({"1011": "port"}, "1 1 2"),
        ({"1011": ("city", "sea")}, "- - -"),
        ({"1010-1011": "wadi"}, "2 3 5"),
        ({"1010-1011": "river"}, "3 - -"),
        ({"1010-1011": "water"}, "- - -"),
        ({"1011": "mountain", "1010-1011": ("river", "road")}, "1 0.5 0.5"),
    ],
)
def test_a_step_costs_what_the_terrain_chart_says(terrain, costs):
    movers = {name: us("1010", kind) for name, kind in MOVERS.items()}
    table = Table(terrain=DEFILE | terrain, **movers)
    for name, cost in zip(MOVERS, costs.split(), strict=True):
        if cost == "-":
            table.play(f"select {name}").refuses("move 1011", "terrain")
            table.play("deselect")
        else:
            assert moved(table, "1011", name)[0] == cost


def test_an_engineer_cuts_the_cost_of_a_crossing_and_adds_nothing_elsewhere():
    table = Table(
        terrain=DEFILE | {"1010-1011": "wadi"},
        sappers=us("1010", "engineer"),
        over=us("1010", "tank"),
        back=us("1010", "tank"),
    )
    assert (moved(table, "1011", "over")[0], moved(table, "1009", "back")[0]) == ("2", "1")


def test_a_fallen_bridge_is_a_river_again_and_the_rest_of_its_road_is_whole():
    """CC-base-engineers."""
    terrain = DEFILE | along("1008", "1010", "road") | {"1010-1011": ("river", "road")}
    table = Table(
        terrain=terrain,
        conditions={"destroyed": ["1010-1011"]},
        rifles=us("1010"),
        tanks=us("1010", "tank"),
    )
    assert moved(table, "1011", "rifles")[0] == "3"
    table.play("select tanks").refuses("move 1011", "terrain", "river is closed")
    assert moved(table.play("deselect"), "1008", "tanks")[0] == "1"


def test_no_zone_reaches_over_a_sea_hexside_or_from_a_ship():
    """CC-base-terrain."""
    table = Table(
        side="soviet",
        terrain={"1010-1011": "water", "0505": "sea"},
        enemy=us("1011"),
        ship=us("0505", "battleship"),
        first=soviet("1009"),
        second=soviet("0507"),
    )
    assert moved(table, "1010", "first") == moved(table, "0506", "second") == ("1", "movement")


def test_waived_terrain_opens_mountains_but_not_the_sea_nor_the_side_of_a_track():
    """CC-base-terrain, CC-1.2b."""
    terrain = {"1010": "mountain", "1011": "sea", "0505": "mountain", "0505-0506": "track"}
    units = {"inside": us("1010", "tank"), "outside": us("1009", "tank")}
    table = Table(warn=("CC-base-terrain",), terrain=terrain, **units)
    table.play("select inside").refuses("move 1011", "1.2b")
    assert table.warns("move 1110") == ["terrain"]
    assert table.play("select outside").warns("move 1010") == ["terrain"]
    table = Table(warn=("CC-base-terrain",), terrain=terrain, mover=us("1012", "tank"))
    table.play("select mover").refuses("move 1011", "terrain", "sea is closed")
    table = Table(warn=("CC-base-terrain",), terrain=terrain, mover=us("0505", "tank", movement=1))
    table.play("select mover").refuses("move 0504", "1.2b")


def test_unwaived_a_unit_off_the_road_in_closed_terrain_cannot_leave():
    table = Table(terrain={"1010": "mountain"}, mover=us("1010", "tank")).play("select mover")
    table.refuses("move 1011", "1.2b")


def test_an_engineer_helps_only_its_own_side_over_a_river():
    terrain = DEFILE | {"1010-1011": "river"}

    def reach(engineer):
        table = Table(terrain=terrain, mover=us("1010", "tank", movement=2), other=engineer)
        return table.play("select mover").offers("move")

    assert reach(us("1011", "engineer")) == ["1008", "1009", "1011"]
    assert reach(us("1010", "engineer")) == ["1008", "1009", "1011"]
    assert reach(us("1009", "engineer")) == reach(us("1011")) == ["1008", "1009"]


def test_a_zone_crosses_the_narrows_either_way_unless_the_erratum_is_off():
    def cost(start, end, enemy, off=()):
        table = Table(**corner("2746", "3050"), off=off, mover=us(start), enemy=soviet(enemy))
        return moved(table, end)[0]

    assert cost("2847", "2947", "2948") == cost("2949", "2948", "2947") == "3"
    assert cost("2847", "2947", "2948", ("CC-map",)) == "1"


def test_a_blocked_tunnel_closes_the_roads_into_and_out_of_its_hex_and_no_other():
    """CC-base-engineers."""
    terrain = along("1008", "1012", "road") | {"1010": "tunnel"}
    for blocked, through in ((False, "0.5"), (True, "1")):
        table = Table(
            terrain=terrain,
            conditions={"tunnel_blocked": blocked},
            **{name: us(where, "tank") for name, where in (("a", "1009"), ("b", "1010"))},
            c=us("1011", "tank"),
        )
        assert moved(table, "1010", "a")[0] == moved(table, "1011", "b")[0] == through
        assert moved(table, "1012", "c")[0] == "0.5"


def test_a_road_or_track_opens_closed_terrain_to_a_drop():
    """CC-17.0c."""
    terrain = {"1010": "airfield", "1011": "marsh", "1012": "marsh", "1012-1013": "track"}
    table = Table(terrain=terrain | {"1010-1011": "wadi"}, due=us("", "tank", **DROPS))
    table.play("select due").refuses("drop 1011", "17.0c")
    assert "1012" in table.offers("drop")


def test_a_ship_attacks_no_hex_on_the_shore():
    table = Table(
        "attack",
        terrain={"1011": "sea"},
        rifles=us("1009"),
        ship=us("1011", "battleship"),
        enemy=soviet("1010"),
    )
    table.play("attack 1010").refuses("commit ship", "terrain", "across the sea")


def test_no_zone_reaches_out_to_sea():
    """CC-base-terrain."""
    table = Table(terrain={"1011": "sea"}, rifles=us("1010"))
    zoned = [h for h in ("1009", "1011") if table.match.position.contact("soviet", h) & ENEMY_ZONE]
    assert zoned == ["1009"]


def test_an_overrun_of_closed_terrain_is_refused_for_its_ground():
    table = Table(terrain={"1010": "marsh"}, tanks=us("1009", "tank"), enemy=soviet("1010"))
    table.play("select tanks").refuses("overrun 1010", "5.0a")


def test_the_hexes_within_a_radius_stop_at_the_edge_of_the_map():
    terrain = Table().match.position.terrain
    assert [len(terrain.disc("1010", radius)) for radius in range(5)] == [1, 7, 19, 37, 61]
    assert [len(terrain.disc("0101", radius)) for radius in range(3)] == [1, 3, 7]


def test_a_helicopter_lands_on_any_land_and_its_passenger_on_ground_open_to_it():
    table = Table(
        terrain={"1009": "sea", "1011": "rough"},
        huey=us("1010", TRANSPORT, movement=1),
        jeeps=us("1010", "recon"),
    )
    assert set(RING) - set(table.play("select huey").offers("move")) == {"1009"}
    assert set(RING) - set(table.play("lift jeeps").offers("move")) == {"1009", "1011"}


def test_the_sea_comes_last_among_the_kinds_of_ground_whatever_an_owner_adds():
    legend = GAME.kit.about.legend
    assert grounds_in({**legend, "dunes": legend["rough"]})[-2:] == ["dunes", "sea"]


def test_only_the_tunnels_hex_is_closed_to_the_marines_when_it_is_blocked():
    table = Table(
        terrain=DEFILE | {"1001": "port", "1002": "tunnel", "1003": "rough", "1003-1004": "track"},
        conditions={"held": {"1001": "us"}, "us": {"airheads": ["1005"]}, "tunnel_blocked": True},
        marines=us(formation="1mar", arrives=1, entry=["airhead"]),
    )
    assert table.play("select marines").offers("enter") == ["1005"]


def test_a_unit_that_cannot_pay_for_its_first_hex_cannot_move():
    table = Table(mover=us("1010", "recon", movement=1)).play("select mover")
    table.refuses("move 1011", "1.2a terrain")


def test_works_close_only_the_ways_that_they_touch():
    roads = along("1008", "1012", "road") | {"1008": "tunnel", "1011-1012": ("river", "road")}
    terrain = Table(terrain=roads).match.position.terrain
    works = Works(destroyed=frozenset({("1011", "1012")}), tunnel_blocked=True)
    ways = [bool(terrain.ways(works, a, b)) for a, b in pairwise(column("1008", "1012"))]
    assert ways == [False, True, True, False]


@pytest.mark.parametrize(
    ("ways", "ruling"),
    [(("track", "highway"), ("0.5", "movement 1.4")), (("track", "road"), ("0.5", "movement"))],
)
def test_a_unit_takes_the_cheapest_of_the_ways_between_two_hexes(ways, ruling):
    assert moved(Table(terrain={"1010-1011": ways}, mover=us("1010", "tank")), "1011") == ruling


def test_only_a_highway_is_an_autobahn_and_only_a_marked_hex_a_tunnel():
    stated = {"1009-1010": "road", "1010-1011": "autobahn", "0505": "tunnel"}
    terrain = Table(terrain=stated).match.position.terrain
    assert terrain.highways == {("1010", "1011"), ("1011", "1010")} and terrain.tunnels == ["0505"]
