"""Work that takes a unit's whole move: bridges, the tunnel, airfields and airheads."""

from central_command.gulf import DEFILE, GUNSHIP, Table, soviet, us

BRIDGES = {
    "1010-1009": ("river", "road"),
    "1010-1011": ("wadi", "track"),
    "1010-1110": "river",
    "1010-1111": "road",
}
TUNNEL = DEFILE | {"1010": ("mountain", "tunnel"), "1009-1010": "road", "1010-1011": "road"}


def jobs(table):
    return [each for each in table.offers() if each.split()[0] not in ("move", "hold", "deselect")]


def test_an_engineer_destroys_a_whole_bridge_and_repairs_a_fallen_one():
    table = Table(
        terrain=BRIDGES,
        conditions={"destroyed": ["1011-1010"]},
        first=us("1010", "engineer"),
        second=us("1010", "engineer"),
        rifles=us("1010"),
    )
    assert jobs(table.play("select rifles")) == ["airhead"]
    table.refuses("demolish 1009", "engineers", "not an engineer")
    assert jobs(table.play("deselect, select first")) == ["airhead", "demolish 1009", "repair 1011"]
    table.refuses("demolish 1011", "engineers", "is down")
    table.refuses("repair 1009", "engineers", "is whole")
    table.refuses("demolish 1110", "engineers", "No bridge")
    table.refuses("demolish 1111", "engineers", "No bridge")
    assert table.play("demolish 1009").cited("destroys the bridge") == "engineers"
    assert table.play("select second, repair 1011").cited("repairs the bridge") == "engineers"
    assert table.tracks.destroyed == (("1009", "1010"),)
    assert table.offers("select") == ["rifles"]


def test_the_tunnel_is_worked_on_from_inside_or_next_to_it():
    table = Table(
        terrain=TUNNEL,
        inside=us("1010", "engineer"),
        beside=us("1009", "engineer"),
        far=us("1008", "engineer"),
        rifles=us("1009"),
        tanks=us("1011", "tank"),
    )
    table.play("select rifles").refuses("block-tunnel", "engineers", "not an engineer")
    table.play("deselect, select far").refuses("block-tunnel", "engineers", "neither in")
    table.play("deselect, select beside").refuses("repair-tunnel", "engineers", "is open")
    assert table.play("block-tunnel").cited("blocks") == "engineers"
    table.play("select tanks").refuses("move 1010", "terrain")
    table.play("deselect, select inside").refuses("block-tunnel", "engineers", "is blocked")
    assert table.play("repair-tunnel").cited("repairs") == "engineers 18.4"
    assert table.play("select tanks, move 1008")["tanks"].hex == "1008"


def test_a_blocked_tunnel_closes_its_own_hex_both_ways_and_no_other_road():
    terrain = TUNNEL | {"1011-1012": "road"}
    table = Table(
        terrain=terrain,
        conditions={"tunnel_blocked": True},
        inside=us("1010", "tank"),
        outside=us("1011", "tank"),
    )
    assert table.play("select inside").offers("move") == []
    table.play("deselect, select outside, move 1012")
    assert table.said("moves to").facts["cost"] == "0.5"


def test_an_enemy_on_the_ground_in_the_tunnel_stops_all_work():
    for blocked, job, clause in ((True, "repair", "18.4"), (False, "block", "engineers")):
        table = Table(
            terrain=TUNNEL,
            conditions={"tunnel_blocked": blocked},
            sappers=us("1009", "engineer"),
            enemy=soviet("1010"),
            escort=soviet("1010", GUNSHIP),
        )
        assert table.play("select sappers").refuses(f"{job}-tunnel", clause)["hex"] == "1010"


def test_the_map_has_its_tunnel_and_its_airfield_where_the_sheet_says():
    board = Table(scenario="campaign").match.position.board
    assert [where for where in board.hexes if "tunnel" in board.terrain[where]] == ["1439"]
    assert "airfield" in board.terrain["2841"] and "strip" not in board.terrain["2841"]


def test_a_highway_airfield_is_built_once_and_belongs_to_its_builder():
    for others, words in (({}, "of 1010."), ({"enemy": soviet("1011")}, "in an enemy zone")):
        sappers = us("1010", "engineer")
        table = Table(terrain={"1010": "strip"}, first=sappers, second=sappers, **others)
        assert table.play("select first, build-airfield").cited(words) == "strips 17.2b"
        assert (table.tracks.strips, table.tracks.control) == (("1010",), {"1010": "us"})
        table.play("select second").refuses("build-airfield", "strips")


def test_where_an_airhead_cannot_be():
    table = Table(
        terrain={"0101": "rough", "0303": "airfield"},
        conditions={"us": {"strips": ["0505"], "airheads": ["0707"]}},
        **{f"at-{where}": us(where) for where in ("0101", "0303", "0505", "0707", "1009")},
        cobra=us("1515", GUNSHIP),
        enemy=soviet("1010"),
    )
    for unit, words in (
        ("at-0101", "flat ground"),
        ("cobra", "ground unit"),
        ("at-1009", "enemy zone"),
        ("at-0303", "already land"),
        ("at-0505", "already land"),
        ("at-0707", "already land"),
    ):
        table.play(f"select {unit}").refuses("airhead", "airheads", words)
        table.play("deselect")


def test_each_side_has_two_airheads():
    """CC-base-airheads."""
    table = Table(
        conditions={"soviet": {"airheads": ["1515", "1516"]}},
        **{f"at-{where}": us(where) for where in ("0101", "0303", "0505")},
    )
    table.play("select at-0101, airhead, select at-0303, airhead, select at-0505")
    table.refuses("airhead", "airheads", "all the airheads")
    assert table.tracks.airheads == {"0101": "us", "0303": "us", "1515": "soviet", "1516": "soviet"}


def test_waived_an_airhead_goes_on_any_ground_but_needs_a_ground_unit():
    table = Table(
        warn=("CC-base-airheads",),
        terrain={"1010": "rough"},
        rifles=us("1010"),
        cobra=us("1010", GUNSHIP),
    )
    table.play("select cobra").refuses("airhead", "airheads")
    assert table.play("deselect, select rifles").warns("airhead") == ["airheads"]


def test_a_tunnel_with_the_enemy_inside_is_not_blocked_though_the_sheet_speaks_only_of_repair():
    table = Table(terrain={"1010": "tunnel"}, sappers=us("1009", "engineer"), enemy=soviet("1010"))
    table.play("select sappers").refuses("block-tunnel", "engineers", "enemy ground unit")


def test_only_an_engineer_makes_a_highway_airfield():
    table = Table(terrain={"1010": "strip"}, rifles=us("1010")).play("select rifles")
    table.refuses("build-airfield", "engineers", "not an engineer")
