"""Reinforcements: the ways in, what they cost, and the air capacity."""

import pytest
from central_command.gulf import DEFILE, GUNSHIP, TRANSPORT, Table, corner, several, soviet, us

BASES = {
    "terrain": {"1005": "port", "1010": "airfield", "1015": "port", "0505": "airfield"},
    "conditions": {
        "held": {"1005": "us", "1010": "us", "1015": "soviet"},
        "us": {"airheads": ["1012"], "strips": ["1013"], "drops": 4, "landings": 5},
    },
}
EAST, NORTH = ["2111", "2211", "2511", "2711", "3111"], ["0142", "0238"]
DELAYED = ["0924", "0927", "0931", "1124"]


def due(*entry, kind="infantry", side=us, **fields):
    return side(kind=kind, **{"arrives": 1, "entry": list(entry)} | fields)


def selected(unit, **stated):
    return Table(side=unit["side"], new=unit, **stated).play("select new")


@pytest.mark.parametrize(
    ("entry", "hexes"),
    [
        ("port", ["1005"]),
        ("airhead", ["1010", "1012", "1013"]),
        ("0101", ["0101"]),
    ],
)
def test_each_way_in_has_its_hexes_and_costs_one_point(entry, hexes):
    table = selected(due(entry, movement=6), **BASES)
    assert table.offers() == ["deselect", *(f"enter {where}" for where in hexes), "hold"]
    table.refuses("enter 1015", "arrivals", "cannot enter")
    table.refuses("drop 1011", "arrivals", "does not drop")
    assert table.play(f"enter {hexes[0]}").cited("for 1 point") == "17.0b"
    assert (table["new"].hex, table["new"].arrives, table["new"].entry) == (hexes[0], 0, ())
    assert table.tracks.landings == (entry == "airhead")
    assert table.play("select new").said("movement points").facts["allowance"] == "5"


@pytest.mark.parametrize(
    ("edge", "turn", "hexes"),
    [("east", 1, EAST), ("east", 2, EAST), ("north", 1, NORTH), ("north", 2, NORTH + DELAYED)],
)
def test_the_soviet_edges_are_the_sheets_hexes(edge, turn, hexes):
    table = selected(due(edge, side=soviet), scenario="campaign", turn=turn)
    assert table.offers("enter") == hexes
    table.refuses("enter 2311", "17.3a arrivals")
    if "0931" not in hexes:
        table.refuses("enter 0931", "17.3b" if edge == "north" else "17.3a arrivals")
    table.play(f"enter {hexes[-1]}")
    assert table.cited("enters") == ("17.0b 17.3b" if hexes[-1] in DELAYED else "17.0b 17.3a")


def test_edge_hexes_that_are_not_on_the_map_are_not_offered():
    assert selected(due("north", "0101", side=soviet), turn=2).offers("enter") == ["0101"]


def test_a_beach_is_flat_land_by_the_sea_and_takes_the_whole_move():
    """CC-base-arrivals."""
    terrain = {"0101": "sea", "0102": "rough"}
    table = selected(due("beach"), terrain=terrain)
    assert table.offers("enter") == ["0201"]
    assert table.play("enter 0201").cited("lands at") == "arrivals"
    table.refuses("select new", "movement", "has moved")


def test_a_port_on_a_beach_is_entered_as_a_port():
    stated = {"terrain": {"0101": "sea", "0201": "port"}, "conditions": {"held": {"0201": "us"}}}
    table = selected(due("port", "beach"), **stated).play("enter 0201")
    assert table.cited("for 1 point") == "17.0b" and table.offers("select") == ["new"]


def test_an_entry_hex_is_closed_by_the_enemy_a_full_stack_or_air_over_a_helicopter():
    """CC-base-arrivals, CC-base-stacking, CC-6.2a."""
    others = {
        "enemy": soviet("0101"),
        "migs": soviet(kind="air", over="0505"),
        **several(4, us("0303")),
        **several(3, us("0707"), "fewer"),
    }
    entry = ("0101", "0102", "0303", "0505", "0707")
    table = selected(due(*entry), **others)
    assert table.offers("enter") == ["0102", "0505", "0707"]
    table.refuses("enter 0101", "arrivals", "occupied")
    table.refuses("enter 0303", "stacking")
    table = selected(due(*entry, kind=GUNSHIP), **others)
    table.refuses("enter 0505", "6.2a")
    assert table.play("enter 0102").cited("enters") == "17.0b"


def test_interdiction_closes_an_airhead_and_not_a_port():
    """CC-17.1b."""
    air = {f"migs-{where}": soviet(kind="air", over=where) for where in ("1005", "1012")}
    for kind, at_once in (("infantry", ""), (GUNSHIP, " 17.0d")):
        table = selected(due("port", "airhead", "1011", kind=kind), **BASES, **air)
        table.refuses("enter 1012", "17.1b")
        assert table.play("enter 1005").cited("enters") == "17.0b 17.1b" + at_once
    table = selected(due("1012"), **BASES, **air)
    assert table.play("enter 1012").cited("enters") == "17.0b"


def test_the_clauses_on_acting_at_once_are_for_new_arrivals_at_a_base():
    def lifted(huey, rifles, script):
        table = Table(**BASES, huey=huey, rifles=rifles)
        return table.play(f"{script}select huey, lift rifles").cited("picks up")

    huey, arriving = due("airhead", "1011", kind=TRANSPORT), "select huey, enter"
    assert lifted(us("1010", TRANSPORT), us("1010"), "") == "7.1"
    assert lifted(huey, us("1010"), f"{arriving} 1010, ") == "7.1 17.0d"
    assert lifted(huey, us("1010"), f"{arriving} 1011, ") == "7.1"
    assert lifted(us("1010", TRANSPORT), due("port"), "select rifles, enter 1005, ") == "7.1 17.0e"
    table = Table(**BASES, huey=huey).play(f"{arriving} 1010")
    assert table.cited("enters") == "17.0b 17.0d"
    assert table.play("select huey, move 1011").cited("flies") == "17.0d"


def test_a_drop_is_on_open_land_within_five_hexes_of_a_prize():
    terrain = {"1010": "airfield", "1011": "sea", "1012": "marsh", "1013": "marsh"}
    terrain |= {"1013-1014": "track"}
    table = selected(
        due("drop", kind="tank"),
        terrain=terrain,
        enemy=soviet("1009"),
        **several(4, us("1008")),
        **several(3, us("1007"), "fewer"),
    )
    column = [where for where in table.offers("drop") if where[:2] == "10"]
    assert column == ["1005", "1006", "1007", "1010", "1013", "1014", "1015"]
    assert table.refuses("drop 1016", "arrivals", "A drop is on land")["radius"] == 5
    table.refuses("drop 1011", "arrivals", "A drop is on land")
    table.refuses("drop 1012", "17.0c")
    table.refuses("drop 1009", "arrivals", "occupied")
    table.refuses("drop 1008", "stacking")
    assert table.play("drop 1013").cited("drops") == "arrivals 17.0c"


def test_a_p_drops_with_its_c_as_one_load_and_one_move():
    carrier = due("drop", kind="amphibious", size="battalion")
    table = selected(carrier, **BASES, rider=due("drop", partner="new", size="battalion"))
    assert table.play("drop 1011").cited("drops") == "arrivals"
    assert table.tracks.drops == 3 and table.tracks.by_air == table.tracks.moved == ("new", "rider")
    assert (table["rider"].hex, table["rider"].arrives) == ("1011", 0)


def test_a_helicopter_does_not_drop():
    selected(due("drop", kind=GUNSHIP), **BASES).refuses("drop 1011", "arrivals", "does not drop")


def test_drops_and_landings_each_fill_their_own_capacity():
    """CC-base-capacity."""
    battalion, company = due("drop", "airhead", size="battalion"), due("drop", "airhead")
    table = Table(**BASES, **several(3, battalion, "big"), **several(5, company, "small"))
    table.play("select big-0, drop 1011, select big-1, enter 1010, select big-2")
    assert table.refuses("drop 1011", "capacity").items() >= {("load", 3), ("left", 1)}
    assert table.refuses("enter 1010", "capacity")["left"] == 2
    table.play("deselect, select small-0, drop 1011, select small-1, enter 1010, select small-2")
    assert table.refuses("drop 1011", "capacity")["left"] == 0
    table.play("enter 1010, select small-3").refuses("enter 1012", "capacity")
    table.play("deselect, done")
    assert (table.match.turn, table.tracks.drops, table.tracks.landings) == (2, 0, 0)


def test_waived_arrivals_come_early_and_drop_far_off_but_not_in_the_sea():
    table = Table(
        warn=("CC-base-arrivals", "CC-base-capacity"),
        terrain={"1010": "airfield", "1011": "sea"},
        conditions={"us": {"drops": 0}},
        **several(2, due("drop", arrives=2), "new"),
    )
    assert table.warns("select new-0") == ["arrivals"]
    table.refuses("drop 1011", "arrivals", "A drop is on land")
    assert table.warns("drop 0101") == ["capacity", "arrivals"]
    table.warns("select new-1")
    table.warns("drop 0101")
    assert table.said("companies").facts["left"] == 0


GUNS = {"kind": "artillery", "size": "battalion", "attack": 2, "defense": 3, "movement": 8}


@pytest.mark.parametrize(
    ("fields", "dropped", "landed", "clause"),
    [
        ({"formation": "101"}, 1, 1, " 17.1e"),
        ({"formation": "82"}, 3, 1, " 17.1f"),
        ({"formation": "1"}, 3, 3, ""),
        ({"formation": "101", "attack": 3}, 3, 3, ""),
        ({"formation": "101", "defense": 2}, 3, 3, ""),
        ({"formation": "101", "movement": 6}, 3, 3, ""),
        ({"formation": "101", "back_attack": 1}, 1, 1, " 17.1e 17.0a"),
        ({"formation": "82", "back_attack": 1, "mobile": True}, 3, 1, " 17.1f 17.0a"),
    ],
)
def test_the_airborne_2_3_8_artillery_is_sized_as_the_sheet_says(fields, dropped, landed, clause):
    table = Table(**BASES, **several(2, due("drop", "airhead", **GUNS | fields), "guns"))
    assert table.play("select guns-0, drop 1011").cited("drops") == "arrivals" + clause
    assert table.play("select guns-1, enter 1010").cited("enters") == "17.0b" + clause
    assert (table.tracks.drops, table.tracks.landings) == (dropped, landed)


@pytest.mark.parametrize(
    ("between", "conditions", "is_open"),
    [
        ({"1007": "flat-hard"}, {}, True),
        ({"1007-1008": "water"}, {}, False),
        ({"1007-1008": "wadi"}, {}, False),
        ({"1007-1008": ("wadi", "road")}, {}, True),
        ({"1007": "rough", "1007-1008": "track"}, {}, True),
        ({"1007": ("mountain", "tunnel"), "1007-1008": "road"}, {}, True),
        ({"1007": ("mountain", "tunnel"), "1007-1008": "road"}, {"tunnel_blocked": True}, False),
        ({"1007": "rough", "1007-1008": "road"}, {"tunnel_blocked": True}, True),
    ],
)
def test_the_marines_route_runs_over_flat_hexes_and_bridged_roads(between, conditions, is_open):
    conditions = {"held": {"1005": "us"}, "us": {"airheads": ["1010"]}} | conditions
    terrain = DEFILE | {"1005": "port"} | between
    table = selected(due("airhead", formation="1mar"), terrain=terrain, conditions=conditions)
    if is_open:
        assert table.play("enter 1010").cited("enters") == "17.0b 17.1a"
    else:
        table.refuses("enter 1010", "17.1a")


def test_an_optional_formation_is_taken_or_declined_before_play():
    mab = due("0101", formation="mab", arrives=2)
    table = Table(
        "",
        conditions={"options": {"mau": 1, "mab": 2}},
        lvt=us("1010", "amphibious", formation="mau"),
        marines=us("1010", formation="mau", partner="lvt"),
        mab=mab,
        late=due("0101", arrives=2),
        rifles=us("0505"),
    )
    assert table.offers() == ["leave", "take"]
    assert table.play("leave").cited("declines the MAU") == "17.1d"
    assert (table["lvt"].hex, table["marines"].hex, table["marines"].mounted) == ("", "", False)
    assert table.play("take").tracks.taken == ("mab",)
    table.refuses("select lvt", "17.1d arrivals", "does not enter")
    assert table.refuses("select mab", "17.1d arrivals", "is due")["due"] == 2
    table.refuses("select late", "arrivals", "is due")


def test_a_ground_unit_with_no_way_onto_the_map_is_not_selected():
    Table(new=due("off-map")).refuses("select new", "arrivals", "does not enter")


def test_only_artillery_battalions_of_the_101st_are_resized():
    for fields, load in (({"kind": "anti-tank"}, 3), ({"size": "regiment"}, 6)):
        guns = due("drop", formation="101", **GUNS | fields)
        table = selected(guns, terrain={"1010": "airfield"}).play("drop 1011")
        assert (table.tracks.drops, table.cited("drops")) == (load, "arrivals")


def test_a_northern_helicopter_that_is_delayed_enters_further_south_and_at_no_base():
    hinds = due("north", kind=GUNSHIP, side=soviet)
    table = selected(hinds, turn=2, **corner("0830", "1032")).play("enter 0931")
    assert table.cited("enters") == "17.0b 17.3b"


def test_the_marines_route_has_no_limit():
    terrain = DEFILE | {"1001": "port"}
    conditions = {"held": {"1001": "us"}, "us": {"airheads": ["1020"]}}
    table = selected(due("airhead", formation="mab"), terrain=terrain, conditions=conditions)
    assert table.offers("enter") == ["1020"]


def test_only_the_north_edge_has_hexes_for_delayed_units_and_only_after_their_turn():
    for edge, turn, hexes in (("north", 1, []), ("east", 2, []), ("north", 2, ["0931"])):
        table = selected(due(edge, side=soviet), turn=turn, **corner("0830", "1032"))
        assert table.offers("enter") == hexes


def test_a_unit_comes_only_by_its_own_ways_and_drops_only_while_there_is_room():
    stated = {"terrain": {"0101": "sea", "1010": "airfield"}, "conditions": {"us": {"drops": 0}}}
    assert selected(due("0505", "drop"), **stated).offers() == ["deselect", "enter 0505", "hold"]


def test_a_helicopter_arrives_at_a_port_under_enemy_air():
    table = selected(due("port", kind=GUNSHIP), **BASES, migs=soviet(kind="air", over="1005"))
    assert table.offers("enter") == ["1005"]
