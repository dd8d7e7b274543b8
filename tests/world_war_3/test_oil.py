"""Oil: overland, along chains of points, from neutrals (18.14), and by fixed pipelines (24.6)."""

import pytest
from world_war_3.staging import THREE, span, stage

from hexside.games.world_war_3.oil import fuel


def flow(units="", side="western", **setting):
    return fuel(stage("land-movement", units, **{"on": "strip"} | setting).play, side)


def wells(*units, **setting):
    return {where: each.well for where, each in flow(*units, **setting).items()}


def points(kind, hexes, country="us"):
    return ", ".join(f"{kind}{n} {country} {kind} {h}" for n, h in enumerate(hexes.split()))


@pytest.mark.parametrize(
    "territory,setting,cites",
    [
        ("us 0101..0105", {}, {"WW3-base-pipelines"}),
        ("us 0101..0105", {"off": "18.14"}, {"WW3-base-pipelines"}),
        ("us 0101 0103..0105", {}, None),
        ("us 0101 0103..0105, iran 0102", {}, None),
        ("us 0102..0105", {}, None),
        ("us 0102..0105, ussr 0101", {}, None),
        ("us 0103..0105, iran 0101 0102", {}, {"WW3-base-pipelines", "WW3-18.14"}),
        ("us 0103..0105, iran 0101 0102", {"off": "18.14"}, None),
        ("us 0103..0105, iran 0101 0102", {"blocs": {"iran": "eastern"}}, None),
        ("us 0103..0105, iran 0101 0102", {"blocs": {"iran": "western"}}, {"WW3-base-pipelines"}),
        ("us 0103..0105, iran 0101 0102", {"control": {"0102": "eastern"}}, None),
        ("us 0103..0105, iran 0101, iraq 0102", {}, None),
    ],
)
def test_oil_flows_through_held_hexes_and_a_neutral_sellers_own(territory, setting, cites):
    works = flow(terrain="oil 0101, industry 0105", territory=territory, **setting)["0105"]
    assert (works.well, works.route, works.points) == ("0101" if cites else "", (), 0)
    assert set(works.cites) == (cites or {"WW3-base-pipelines"})


@pytest.mark.parametrize(
    "merchants,port,needed",
    [
        ("0104", "0107", 1),
        ("0101", "0104", 1),
        ("0105", "0107", 0),
        ("0104", "0108", 0),
        ("0104 0107", "0110", 2),
        ("0104 0108", "0110", 0),
        ("0104 0107 0110", "0113", 3),
        ("0102 0103 0104 0106", "0107", 1),
        ("0104 0107 0110 0113 0120", "0116", 4),
    ],
)
def test_merchants_carry_it_with_no_gap_above_three_hexes(merchants, port, needed):
    setting = {"terrain": f"oil 0101, port 0101 {port}, industry {port}"}
    works = flow(points("merchant", merchants), territory=f"us 0101 {port}", **setting)[port]
    assert works.points == needed
    assert list(works.route) == (sorted(span("0101", port)) if needed else [])


CROSSING = {
    "terrain": "oil 0101, port 0102 0108, industry 0109",
    "territory": "us 0101 0102 0108 0109",
}


@pytest.mark.parametrize(
    "units,setting,fuelled",
    [
        ("a us merchant 0105", {}, True),
        ("a us amphibious 0105", {}, False),
        ("a ussr merchant 0105", {}, False),
        ("a us 0105", {}, False),
        ("a us merchant 0105", {"territory": "iran 0101 0102, us 0108 0109"}, True),
        ("a us merchant 0105", {"territory": "us 0101 0102 0109, iran 0108"}, False),
        ("a us merchant 0105", {"control": {"0108": "eastern"}}, False),
        ("a us merchant 0105", {"terrain": "oil 0101, port 0102, industry 0109"}, False),
        (
            "a us merchant 0105",
            {"terrain": CROSSING["terrain"] + ", lock 0106", "control": {"0106": "eastern"}},
            False,
        ),
        ("a us supply 0105", {}, True),
        ("a us supply 0105", {"territory": CROSSING["territory"] + ", iran 0103 0104"}, True),
        ("a us supply 0105", {"control": {"0106": "eastern"}}, False),
        ("a us supply 0105", {"terrain": CROSSING["terrain"] + ", sea 0106"}, False),
        ("a us supply 0106", {}, False),
        ("a us supply 0103, b us supply 0106", {}, True),
        ("a us merchant 0103, b us supply 0106", {}, False),
        ("a us supply 0103, b us merchant 0106", {}, False),
    ],
)
def test_a_chain_is_of_ones_own_merchants_by_sea_or_supply_by_land(units, setting, fuelled):
    assert wells(units, **CROSSING | setting) == {"0109": "0101" if fuelled else ""}


def test_it_may_be_landed_carried_overland_and_shipped_again():
    setting = {
        "terrain": "oil 0101, port 0102 0106 0109 0115, industry 0107 0116, land 0107",
        "territory": "us 0101 0102 0106..0109 0115 0116",
    }
    found = flow(points("merchant", "0104 0112"), **setting)
    assert (found["0107"].points, list(found["0107"].route)) == (1, sorted(span("0102", "0106")))
    assert (found["0116"].points, list(found["0116"].route)) == (2, sorted(span("0102", "0115")))


@pytest.mark.parametrize("flip", [False, True])
def test_of_two_ways_with_as_many_points_the_shorter_is_drawn(flip):
    def hexes(*rows):
        return " ".join(f"01{21 - row if flip else row:02}" for row in rows)

    terrain = f"oil {hexes(1)}, port {hexes(2, 7)}, industry {hexes(7)}"
    works = flow(
        points("merchant", hexes(1, 4, 5, 8)), terrain=terrain, territory=f"us {hexes(1, 2, 7)}"
    )
    assert works[hexes(7)].route == tuple(hexes(2, 3, 4, 5, 6, 7).split())


@pytest.mark.parametrize(
    "terrain,territory,merchants,works,well",
    [
        ("oil 0101 0109", "0101..0109", "", "0104", "0101"),
        ("oil 0101 0109", "0101..0109", "", "0106", "0109"),
        # Overland is better than by sea, however far.
        ("oil 0101 0120, port 0101 0103", "0101 0103..0120", "0102", "0103", "0120"),
        # Fewer points are better than a shorter way.
        (
            "oil 0101 0120, port 0101 0109 0113",
            "0101 0109 0113..0120",
            "0104 0107 0112",
            "0109",
            "0120",
        ),
        # With one point each, every leg counts: to the quay, to the ship, ashore, and inland.
        (
            "oil 0104 0115, port 0107 0110 0113",
            "0104..0107 0110 0113..0115",
            "0108 0112",
            "0110",
            "0115",
        ),
        ("oil 0105 0115, port 0105 0110 0114", "0105 0110 0114 0115", "0108 0111", "0110", "0105"),
        ("oil 0105 0114, port 0105 0110 0114", "0105 0110 0114", "0108 0112", "0110", "0114"),
        ("oil 0105 0114, port 0105 0110 0114", "0105 0110 0114", "0107 0112", "0110", "0114"),
        (
            "oil 0104 0115, port 0104 0108 0111 0115",
            "0104 0108..0111 0115",
            "0106 0113",
            "0110",
            "0115",
        ),
        (
            "oil 0101 0118, port 0101 0110 0118",
            "0101 0110 0118",
            "0104 0107 0113 0115",
            "0110",
            "0118",
        ),
    ],
)
def test_a_hex_draws_on_the_handiest_well(terrain, territory, merchants, works, well):
    setting = {"terrain": f"{terrain}, industry {works}", "territory": f"us {territory}"}
    assert wells(points("merchant", merchants), **setting) == {works: well}


@pytest.mark.parametrize("stated,fuelled", [({}, 3), ({"0101": 1}, 1), ({"0101": 4}, 4)])
def test_a_well_fuels_only_so_many(stated, fuelled):
    found = wells(terrain="oil 0101, industry 0102..0106", territory="us 0101..0106", wells=stated)
    assert list(found.values()) == ["0101"] * fuelled + [""] * (5 - fuelled)


def test_a_sides_own_industry_is_fuelled_before_what_it_has_captured():
    setting = {"terrain": "oil 0101, industry 0102 0103", "territory": "us 0101 0103, ussr 0102"}
    found = wells(control={"0102": "western"}, wells={"0101": 1}, **setting)
    assert found == {"0102": "", "0103": "0101"}


@pytest.mark.parametrize("neutral,left", [("0101", 3), ("0101 0102", 2), ("0120", 4)])
def test_a_neutral_serves_its_own_industry_first(neutral, left):
    setting = {
        "terrain": f"oil 0103 0104, industry 0105..0109 {neutral}",
        "territory": "iran 0101..0104, us 0105..0109, iraq 0120",
    }
    assert sum(map(bool, wells(wells={"0103": 1, "0104": 3}, **setting).values())) == left


@pytest.mark.parametrize("first,drawn", [(1, ["0101", "0105", "0109"]), (0, ["0105", "0109", ""])])
def test_hexes_change_wells_so_that_the_most_are_fuelled(first, drawn):
    setting = {
        "terrain": "oil 0101 0105 0109, industry 0104 0108 0110",
        "territory": "us 0101..0104 0106..0108 0110, iran 0105, iraq 0109",
    }
    assert list(wells(wells={"0101": first, "0105": 1, "0109": 1}, **setting).values()) == drawn


def test_captured_industry_cannot_draw_on_a_closed_well():
    setting = {
        "terrain": "oil 0101, industry 0102 0103 0110",
        "territory": "china 0101 0102, ussr 0103 0110",
        "control": {"0103": "asian", "0110": "asian"},
        "changes": {"WW3-24.6e": {"closed_wells": {"asian": ["0101"]}}},
        "sides": THREE,
    }
    found = flow(side="asian", **setting)
    assert [(each.well, each.cites) for each in found.values()] == [
        ("0101", ("WW3-base-pipelines",)),
        ("", ("WW3-24.6e",)),
        ("", ("WW3-base-pipelines",)),
    ]
    assert wells(side="asian", off="24.6e", **setting)["0103"] == "0101"
    assert wells(side="asian", **setting | {"terrain": "oil 0101 0110, industry 0103"}) == {
        "0103": ""
    }


def pipeline(industry="0107", well="0101", via="0102", points=1, carriers="merchant"):
    stated = {"well": well, "via": via, "points": points}
    return stated | {"industry": industry.split(), "carriers": carriers.split()}


def fixed(units, *pipelines, **setting):
    setting = {
        "terrain": "oil 0101 0108, port 0102 0107, industry 0107 0108",
        "territory": "us 0101 0102 0107 0108",
    } | setting
    return flow(units, changes={"WW3-24.6e": {"pipelines": pipelines}}, **setting)


@pytest.mark.parametrize(
    "units,stated,used",
    [
        ("a us merchant 0104", {}, 1),
        ("a us merchant 3 0104", {}, 1),
        ("", {}, 0),
        ("a us merchant 0103", {}, 0),
        ("a us merchant 0106", {}, 0),
        ("a us merchant 0103, b us merchant 0106", {}, 2),
        ("a us merchant 2 0103, b us merchant 0106", {}, 2),
        ("a us merchant 0104", {"points": 2}, 0),
        ("a us merchant 2 0104", {"points": 2}, 2),
        ("a us merchant 0104, b western britain merchant 0104", {"points": 2}, 2),
        ("a us merchant 0104, b us merchant 0105", {"points": 2}, 2),
        ("a us merchant 0104, b us supply 0105", {"points": 2, "carriers": "merchant supply"}, 0),
        ("a us supply 0104", {}, 0),
        ("a us supply 0104", {"carriers": "merchant supply"}, 1),
    ],
)
def test_a_fixed_pipeline_needs_its_own_well_and_its_points(units, stated, used):
    found = fixed(units, pipeline(**stated))
    works = found["0107"]
    assert (works.well, works.points, works.cites) == ("0101" * bool(used), used, ("WW3-24.6e",))
    assert works.route[:1] + works.route[-1:] == (("0102", "0107") if used else ())
    assert found["0108"].well == "0108"


@pytest.mark.parametrize(
    "setting",
    [
        {"control": {"0101": "eastern"}},
        {"terrain": "oil 0101, port 0102 0107, industry 0107, water 0101-0102"},
        {"wells": {"0101": 0}},
    ],
)
def test_a_fixed_pipeline_needs_oil_at_its_port(setting):
    assert fixed("a us merchant 0104", pipeline(), **setting)["0107"].well == ""


@pytest.mark.parametrize("capacity", [1, 2, 3])
def test_a_fixed_pipeline_has_the_first_call_on_its_well(capacity):
    terrain = "oil 0101, port 0102 0107, industry 0101 0107 0108"
    found = fixed(
        "a us merchant 0104", pipeline("0107 0108"), terrain=terrain, wells={"0101": capacity}
    )
    assert {h for h in found if found[h].well} == set(["0107", "0108", "0101"][:capacity])


def test_a_fixed_pipeline_serves_whichever_of_its_hexes_the_side_holds():
    found = fixed("a us merchant 0104", pipeline("0108 0107"), control={"0108": "eastern"})
    assert {where: each.well for where, each in found.items()} == {"0107": "0101"}
    assert fixed("", pipeline(), control={"0107": "eastern"}).keys() == {"0108"}


@pytest.mark.parametrize(
    "units,pipelines,fuelled",
    [
        ("a us merchant 0104", ["0107", "0108"], {"0107"}),
        ("a us merchant 2 0104", ["0107", "0108"], {"0107", "0108"}),
        ("a us merchant 0104", ["0107", "0108 0109"], {"0108", "0109"}),
        ("a us merchant 0104", ["0107 0108", "0109"], {"0107", "0108"}),
        ("a us merchant 0104", ["0107 0118 0119", "0108 0109"], {"0108", "0109"}),
    ],
)
def test_no_point_serves_two_pipelines_and_the_most_industry_is_fuelled(units, pipelines, fuelled):
    setting = {
        "terrain": "oil 0101, port 0102 0107, industry 0107..0109 0118 0119",
        "territory": "us 0101 0102 0107..0109, ussr 0118 0119",
        "wells": {"0101": len(fuelled)},
    }
    found = fixed(units, *map(pipeline, pipelines), **setting)
    assert {where for where in found if found[where].well} == fuelled


def test_one_pipeline_takes_other_points_so_as_to_leave_the_next_its_own():
    setting = {
        "terrain": "oil 0101, port 0101 0102 0107, industry 0107 0108",
        "territory": "us 0101 0102 0107 0108",
    }
    both = pipeline("0107"), pipeline("0108", via="0101")
    found = fixed("a us merchant 0104, b us merchant 0105", *both, **setting)
    assert [each.route[0] for each in found.values()] == ["0102", "0101"]


def test_the_map_shows_the_oil_as_it_stands():
    def routes():
        return game.rules.plots(game.play)

    game = stage("naval-movement", "a us merchant 0105, b us cd 0105", on="strip", **CROSSING)
    drawn = routes()
    assert len(drawn) == 1
    game.do("select b, move 0106")
    assert routes() == drawn
    game.do("select a, move 0106")
    assert routes() == []


def test_it_is_loaded_carried_and_landed_by_the_shortest_way():
    setting = {
        "terrain": "oil 0103, port 0102 0103 0105 0106, industry 0105",
        "territory": "us 0102 0103 0105 0106",
    }
    assert flow(points("merchant", "0104 0106"), **setting)["0105"].route == (
        "0103",
        "0104",
        "0105",
    )


@pytest.mark.parametrize("east,well", [("0115", "0115"), ("0120", "0101")])
def test_two_points_count_alike_in_one_chain_or_in_two_crossings(east, well):
    setting = {
        "terrain": f"""oil 0101 {east}, port 0101 0110 0112 0113 0115, industry 0110,
            isthmus 0112-0113""",
        "territory": "us 0101 0110 0112 0113 0115..0120",
    }
    works = flow(points("merchant", "0104 0107 0111 0114"), **setting)["0110"]
    assert (works.well, works.points) == (well, 2)


@pytest.mark.parametrize("merchants,used", [("0105 0108 0111", 3), ("0105 0111", 0)])
def test_fixed_pipelines_are_chains_with_no_gap(merchants, used):
    setting = {
        "terrain": "oil 0101, port 0102 0114, industry 0114",
        "territory": "us 0101 0102 0114",
    }
    assert fixed(points("merchant", merchants), pipeline("0114"), **setting)["0114"].points == used


def test_a_point_far_from_any_port_may_make_up_a_fixed_pipelines_number():
    setting = {
        "terrain": "oil 0101, port 0101 0102, industry 0102, water 0101-0102",
        "territory": "us 0101 0102",
    }
    line = pipeline("0102", via="0101", points=3)
    assert fixed("a us merchant 2 0104, b us merchant 0107", line, **setting)["0102"].points == 3


def test_each_of_the_fixed_pipelines_must_reach_its_own_industry():
    setting = {
        "terrain": "oil 0101, port 0102 0107, industry 0107 0115 0120",
        "territory": "us 0101 0102 0107 0115, ussr 0120",
    }
    found = fixed("a us merchant 2 0104", pipeline("0120 0107"), pipeline("0115"), **setting)
    assert {where: each.well for where, each in found.items()} == {"0107": "0101", "0115": ""}


def test_supply_points_hand_no_oil_to_merchants_away_from_a_port():
    units = "a us supply 0103, b us merchant 0106, c us merchant 0107"
    assert wells(units, **CROSSING) == {"0109": ""}
