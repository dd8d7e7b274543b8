"""The terrain chart: its headings and cells as people write them, and what a step then costs."""

from fractions import Fraction

import pytest
from classic_games import at, blue, load, red, write_game
from classic_numbered import on

from hexside import InputError
from hexside.components.problems import collecting
from hexside.games.classic.legend import USUAL
from hexside.games.classic.terrain import Price
from hexside.games.classic.terrain_file import read_kind, terrain_column
from hexside.match.check import check_game
from hexside.mechanics.movement import POINT


def row(key="woods", **cells):
    return read_kind(key, USUAL[key], cells)


def cost(points, **more):
    return Price(int(Fraction(points) * POINT), **more)


@pytest.mark.parametrize(
    "heading,ours",
    [
        *[("MP cost", "movement"), ("DRM", "die"), ("ZOC", "zones"), ("Defence", "defense")],
        *[
            ("move ski", "movement_ski"),
            ("ski MP", "movement_ski"),
            ("Cavalry", "movement_cavalry"),
        ],
        ("Camel", "movement_camel"),
    ],
)
def test_a_heading(heading, ours):
    assert terrain_column(heading, ["camel"]) == ours


@pytest.mark.parametrize(
    "cell,price",
    [
        *[
            ("2", cost(2)),
            ("2 MPs", cost(2)),
            ("+ 1", cost(1, added=True)),
            ("\u00bd", cost("1/2")),
        ],
        *[("1\u00bd", cost("3/2")), ("2 1/3", cost("7/3")), ("0.33", cost("1/3"))],
        *[("All", cost(1, whole=True)), ("NA", Price(None)), ("-", None), ("0", cost(0))],
    ],
)
def test_a_cost(cell, price):
    assert row(movement=cell).price("") == row(movement_ski=cell).price("ski") == price
    assert row(movement_ski=cell).price("") is None


@pytest.mark.parametrize(
    "column,cell,value",
    [
        *[("defense", "Doubled", 2), ("defense", "x1,5", 1.5), ("defense", "10", 10)],
        *[("defense", "0.33", Fraction(1, 3)), ("defense", "1/12", Fraction(1, 12))],
        *[("defense", "1/13", Fraction(1, 12)), ("defense", "n/a", 1), ("defense", "+2", 1)],
        *[("attack", "\u00d7\u00bd", 0.5), ("attack", "NA", 0), ("attack", "none", 1)],
        *[("shift", "2 left", -2), ("shift", "L1", -1), ("shift", "1R", 1), ("shift", "12", 12)],
        *[("die", "\u22122", -2), ("die", "+3", 3)],
        *[("zones", "none", False), ("zones", "-", None), ("zones", "yes", True)],
        *[("stop", "x", True), ("stop", "none", False), ("blocks_sight", "Yes", True)],
    ],
)
def test_an_effect(column, cell, value):
    assert getattr(row(**{column: cell, "rule": "8.1"}), column) == value


def test_a_cell_with_no_effect_does_not_hide_those_after_it():
    kind = row(shift="0", attack="-", defense="+99", text="Thick.")
    assert (kind.shift, kind.bonus, kind.wording.text) == (0, 99, "Thick.")


@pytest.mark.parametrize(
    "column,cell,words",
    [
        *(("defense", cell, "no multiplier up to 10") for cell in ("10.5", "closed", "much")),
        ("attack", "+2", "no multiplier"),
        ("defense", "+100", "no whole number up to 99"),
        *(("shift", cell, "no whole number up to 12") for cell in ("13", "-1L", "far")),
    ],
)
def test_a_cell_that_cannot_be_read(column, cell, words):
    with pytest.raises(InputError, match=f"column {column}: .* is {words}"):
        row(**{column: cell})


@pytest.mark.parametrize(
    "key,cell,price",
    [
        ("bridge", "1/2", cost("1/2")),
        ("bridge", "+1", cost(1, added=True)),
        ("ford", "0", cost(0, added=True)),
        ("road", "0", cost(0)),
        ("road", "", None),
    ],
)
def test_only_a_bridge_or_a_ford_of_no_cost_leaves_the_hex_to_be_paid_for(key, cell, price):
    assert row(key, movement=cell).price("") == price
    assert read_kind("oxford", USUAL["town"], {}).prices == {}


@pytest.mark.parametrize(
    "key,cell,warned", [("river", "yes", 1), ("river", "no", 0), ("woods", "yes", 0)]
)
def test_a_hexside_blocks_no_sight(key, cell, warned):
    with collecting() as notes:
        row(key, blocks_sight=cell)
    assert ["only the terrain of a hex" in note.text for note in notes] == [True] * warned


def said(folder, chart, settings="", **files):
    report = check_game(write_game(folder, settings, terrain=chart.replace(" ", "\n"), **files))
    return [(each.row, each.message) for each in (*report.problems, *report.warnings)]


@pytest.mark.parametrize(
    "chart,line,words",
    [
        ("terrain,movement clear,1 woods,2 Woods,x2", 4, "'Woods' is listed twice"),
        ("terrain,movement clear,1 ,2", 3, "the row names no terrain"),
        (
            "terrain,movement veld,1 hills,2 towns,1 kopje,2",
            5,
            "'kopje' is taken for the terrain of",
        ),
        ("terrain,movement,cost clear,1,1", 1, "two columns give the movement"),
        ("terrain,movement,colour clear,1,1", 1, "There is no column 'colour'"),
        (
            "terrain,movement,cavalry,armour clear,1,1,1",
            1,
            "No counter has the type or mobility 'armour'",
        ),
    ],
)
def test_a_mistake_in_the_chart(tmp_path, chart, line, words):
    ((found, message),) = said(tmp_path, chart)
    assert (found, words in message) == (line, True), message


def test_a_column_for_a_counters_mobility_or_for_counters_yet_to_come(tmp_path):
    units = "id,side,factors,mobility\nb1,blue,4-4,ski\nr1,red,4-4,\n"
    assert said(tmp_path, "terrain,movement,ski,infantry clear,1,1,1", units=units) == []
    found = said(tmp_path, "terrain,movement,armour clear,1,1", units="id,side,factors\n")
    assert not any("mobility" in message for _, message in found)


def test_a_look_for_terrain_that_is_not_in_the_chart(tmp_path):
    legend = 'legend = { kopje = "rough", donga = "along" }'
    ((_, message),) = said(tmp_path, "terrain,movement clear,1 kopje,2", legend)
    assert "donga: terrain.csv has no row for it" in message


@pytest.mark.parametrize(
    "chart,legend",
    [("woods,2\ngrass,1\nhill,2", ["grass", "woods", "hill"]), ("woods,2", ["clear", "woods"])],
)
def test_open_ground_is_the_first_plain_kind_of_hex_or_else_clear(tmp_path, chart, legend):
    game = load(tmp_path, terrain=f"terrain,movement\n{chart}\n")
    assert list(game.kit.about.legend) == legend
    assert at("movement", game=game, a=blue("4-4", "1010")).costs("a")["1011"] == "1"


CHART = """terrain,movement,cavalry,stop,zones
grass,2,,,
town,1,,,
fort,,,,
scrub,+1,,,
marsh,,closed,,
lake,closed,1,,
sea,closed,,,yes
river,+1,,yes,
stream,3,,,
cliff,closed,,,
road,5,closed,,
trail,closed,1,,
ford,+1,closed,,
rail,,,,
"""


def test_the_cost_of_a_hex_and_of_each_way_into_it(tmp_path):
    game = load(tmp_path, terrain=CHART)
    walls = dict.fromkeys(("0911", "1111", "0910", "1110", "1009"), "sea")
    for hex_, side, on_foot, on_horse in (
        ("town", [], "1", "1"),
        ("fort", [], "2", "2"),
        ("scrub", [], "3", "3"),
        (["town", "scrub"], [], "2", "2"),
        ("marsh", [], "2", None),
        ("town", ["stream"], "4", "4"),
        ("town", ["road"], "1", "1"),
        ("town", ["river", "road"], "5", "2"),
        ("town", ["cliff", "trail"], None, "1"),
        ("town", ["cliff", "rail"], None, None),
    ):
        ground = walls | {"1011": hex_} | ({"1010-1011": side} if side else {})
        for kind, expected in ("infantry", on_foot), ("cavalry", on_horse):
            table = at("movement", game=game, terrain=ground, a=blue("4-9", "1010", type=kind))
            assert table.costs("a").get("1011") == expected, (hex_, side, kind)


def test_a_zone_reaches_terrain_that_is_open_to_some_or_that_says_so(tmp_path):
    ground = {"1011": "lake", "1009": "sea", "0910": "marsh", "0911-1010": "trail"}
    ground |= {"1010-1110": ["cliff", "rail"], "1010-1111": ["cliff", "ford"]}
    play = at(
        "movement", game=load(tmp_path, terrain=CHART), terrain=ground, d=red("4-4", "1010")
    ).match.position
    assert [h for h in play.board.neighbours["1010"] if not play.in_zone("blue", h)] == ["1110"]


def test_closed_ground_keeps_out_a_zone_but_not_an_attack():
    table = on("combat", terrain={"1010": "lake"}, a=blue("4-4", "1009"), d=red("4-4", "1010"))
    assert not table.match.position.in_zone("red", "1010") and "attack 1010" in table.offers


def test_a_way_that_is_closed_to_a_unit_is_cited_in_a_phase_of_its_own(tmp_path):
    rules = {"sequence": {"phases": [{"along": ["ford", "rail"]}]}}
    ground = {"1010-1011": "ford", "1009-1010": "rail"}
    horse = blue("4-4", "1010", type="cavalry")
    table = at("movement", rules, game=load(tmp_path, terrain=CHART), terrain=ground, a=horse)
    assert table.why("select a", "move 1011").endswith("is closed by ford.")
