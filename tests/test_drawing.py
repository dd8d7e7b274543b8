"""The SVG of maps and counters."""

import re
from itertools import pairwise, product
from math import dist
from pathlib import Path
from typing import get_args, get_type_hints
from xml.etree import ElementTree

import msgspec
import pytest
from msgspec.structs import replace

from hexside.components.kit import NOTICE, Side
from hexside.components.maps import Caption, Feature, Map
from hexside.core.display import Badge, Face, Factor, Plot
from hexside.drawing.counters import SIZE, draw_counter, draw_counters
from hexside.drawing.emblems import EMBLEMS
from hexside.drawing.layout import RADIUS, Layout
from hexside.drawing.markup import INK, Box, picture
from hexside.drawing.overlays import draw_lines, draw_territory
from hexside.drawing.paths import joined, middle
from hexside.drawing.position import draw_position
from hexside.drawing.sheet import Sheet
from hexside.drawing.symbols import SYMBOLS
from hexside.games import installed
from hexside.hexes.grid import Grid
from hexside.hexes.labels import Numbering
from hexside.match.game import load_game
from hexside.web.table import board_of, table_of

HOSTILE = "\"'></text><script>alert(1)</script>&amp;"
KINDS = get_args(get_type_hints(Feature)["draw"])
LEGEND = {"open": Feature("Open", "#eee", "fill")} | {k: Feature(k, "#789", k) for k in KINDS}
LINES = tuple(kind for kind in KINDS if LEGEND[kind].on_hexside)
AREAS = tuple(kind for kind in KINDS if kind not in LINES)
GRIDS = [
    Grid(6, 5, top, shifted, wrap)
    for top, shifted, wrap in product(("flat", "pointy"), ("even", "odd"), (False, True))
]


def parse(svg):
    root = ElementTree.fromstring(svg)
    assert root.tag == "{http://www.w3.org/2000/svg}svg"
    for element in root.iter():
        # The page's content security policy would refuse any of these.
        assert not element.tag.endswith(("}script", "}style"))
        assert not any(name == "style" or name.startswith("on") for name in element.attrib)
    return root


def fragment(parts):
    return parse(picture(Box(0, 0, 1, 1), *parts))


def marked(root, attribute):
    return [each.get(attribute) for each in root.iterfind(f".//*[@{attribute}]")]


def words(root):
    return " ".join(root.itertext())


def strokes(root, feature):
    """The points of each unbroken line of a feature."""
    paths = root.iterfind(f".//*[@data-feature='{feature}']//{{*}}path")
    # A line is drawn several times over. Bridges are placed by a transform.
    courses = dict.fromkeys(path.get("d") for path in paths if not path.get("transform"))
    return [
        [(float(x), float(y)) for x, y in re.findall(r"(-?[\d.]+) (-?[\d.]+)", line)]
        for course in courses
        for line in course.split("M")[1:]
    ]


def blank(grid):
    return Map(grid, terrain=dict.fromkeys(Numbering().cells(grid), ("open",)))


def sheet_of(whole, area=()):
    return Sheet(whole, whole.board(area), LEGEND)


@pytest.mark.parametrize("scenario", load_game("red-god-of-war").scenarios)
def test_a_position_has_every_hex_and_unit_with_a_legend_and_the_notice(scenario):
    match = load_game("red-god-of-war").start(scenario, seed=1)
    svg = draw_position(match.rules, match.view())
    root = parse(svg)
    assert sorted(marked(root, "data-hex")) == list(match.rules.board.hexes)
    assert sorted(marked(root, "data-unit")) == sorted(u["id"] for u in match.show()["units"])
    names = [feature.name for feature in match.rules.kit.about.legend.values()]
    markers = [marker["text"] for marker in match.show()["markers"]]
    assert all(text in words(root) for text in (NOTICE, *names, *markers))
    ids = marked(root, "id")
    assert len(ids) == len(set(ids))
    assert {href.removeprefix("#") for href in marked(root, "href")} <= set(ids)
    assert svg == draw_position(match.rules, match.view())


def test_the_page_gets_the_same_art_as_a_file():
    match = load_game("red-god-of-war").start(seed=1)
    svg, sheet = draw_position(match.rules, match.view()), board_of(match)["map"]
    table = table_of(match, match.sides[0], 0)
    assert set(sheet["hexes"]) == set(match.rules.board.hexes)
    assert all(
        each["art"] in svg for each in (sheet, *sheet["legend"], *table["units"], *table["markers"])
    )


@pytest.mark.parametrize("grid", GRIDS, ids=str)
def test_neighbours_meet_along_the_side_that_faces_them(grid):
    board, layout = blank(grid).board(), Layout(grid)
    for a in board.hexes:
        for b in board.neighbours[a]:
            here, there = board.centres[a], board.centres[b]
            side = layout.side_facing(here, there)
            assert dist(*side) == pytest.approx(RADIUS, abs=0.02)
            if abs(here[0] - there[0]) <= 2:
                assert side == layout.side_facing(there, here)[::-1]
                halfway = middle(layout.centre(here), layout.centre(there))
                assert middle(*side) == pytest.approx(halfway, abs=0.02)


@pytest.mark.parametrize("grid", GRIDS, ids=str)
def test_every_kind_of_terrain_is_drawn_on_every_grid_with_holes_in_it(grid):
    whole = blank(grid)
    kept = [label for label in whole.terrain if label not in ("0101", "0303")]
    terrain = {label: (AREAS[n % len(AREAS)],) for n, label in enumerate(kept)}
    board = replace(whole, terrain=terrain).board()
    sides = {f"{a}-{b}": LINES for a in board.hexes for b in board.neighbours[a] if a < b}
    sheet = sheet_of(replace(whole, terrain=terrain, hexsides=sides))
    root = parse(sheet.draw())
    assert sorted(marked(root, "data-hex")) == sorted(terrain)
    left, top, width, height = sheet.box
    for kind in ("fill", *LINES):
        lines = strokes(root, kind)
        assert lines
        assert all(left < x < left + width and top < y < top + height for s in lines for x, y in s)


@pytest.mark.parametrize("grid", [grid for grid in GRIDS if grid.wrap], ids=str)
@pytest.mark.parametrize("kind", ["along", "across", "rail"])
def test_a_line_at_the_seam_shows_at_both_edges_and_never_crosses_the_sheet(grid, kind):
    sheet = sheet_of(blank(grid).painted({"0103-0603": [kind]}, LEGEND))
    west, east = sorted(strokes(parse(sheet.draw()), kind))
    assert dist(west[0], sheet.centres["0103"]) <= RADIUS + 2
    assert dist(east[0], sheet.centres["0603"]) <= RADIUS + 2
    assert all(dist(a, b) < RADIUS for line in (west, east) for a, b in pairwise(line))


def test_only_the_names_within_the_scenario_are_printed():
    whole = replace(
        blank(Grid(6, 5)),
        places={"0202": "Near", "0505": "Far"},
        captions=(Caption("Brook", "0101", "water"), Caption("Distant", "0605", "water")),
    )
    printed = words(parse(sheet_of(whole, ["0101", "0303"]).draw())).split()
    assert {"Near", "Brook"} <= set(printed)
    assert not {"Far", "Distant", "0505"} & set(printed)


def test_segments_are_joined_into_lines_that_break_at_junctions():
    a, b, c, d, e = (0, 0), (1, 0), (2, 0), (3, 1), (3, -1)
    lines = joined([(a, b), (c, b), (b, a), (c, d), (e, c)])
    assert sorted(sorted(line) for line in lines) == [[a, b, c], [c, e], [c, d]]
    (loop,) = joined([(c, d), (d, e), (e, c)])
    assert len(loop) == 4 and loop[0] == loop[-1]


def test_hostile_text_stays_text():
    whole = replace(
        blank(Grid(2, 2)), places={"0101": HOSTILE}, captions=(Caption(HOSTILE, "0202", "water"),)
    )
    legend = {"open": Feature(HOSTILE, HOSTILE, "fill")}
    assert words(parse(Sheet(whole, whole.board(), legend).draw())).count(HOSTILE) == 2
    face = Face(
        label=HOSTILE + "\x00\x1b",
        symbol=HOSTILE,
        size=HOSTILE,
        factors=(Factor("a", HOSTILE), Factor("b", HOSTILE, highlighted=True)),
        badges=(Badge(HOSTILE, HOSTILE),),
    )
    counter = parse(draw_counter(face, HOSTILE))
    assert words(counter).count(HOSTILE) == 5
    assert HOSTILE in marked(counter, "fill")


def test_each_symbol_side_and_formation_looks_different():
    face = Face(label="1", symbol="other")
    faces = [face, replace(face, reduced=True), *(replace(face, symbol=s) for s in SYMBOLS)]
    drawn = [*(draw_counter(each, "#c55") for each in faces), draw_counter(face, "#c55", "#fff")]
    assert len(set(drawn)) == len(drawn)


def test_only_a_highlighted_factor_is_white():
    factors = (Factor("range", "5", highlighted=True), Factor("movement", "6"))
    counter = parse(draw_counter(Face(label="41", symbol="hq", factors=factors), "#c55"))
    assert [each.text for each in counter.iterfind(".//*[@fill='#fff']") if each.text] == ["5"]


@pytest.mark.parametrize("game", installed())
def test_every_game_is_drawn_with_known_symbols(game):
    match = load_game(game).start(seed=1)
    parse(draw_position(match.rules, match.view()))
    table = table_of(match, match.sides[0], 0)
    assert {unit["symbol"] for unit in table["units"] + table["off_map"]} <= set(SYMBOLS)


@pytest.mark.parametrize(("colour", "ink"), [("#27457f", "#fff"), ("#9cc4e8", INK)])
def test_a_counter_of_its_own_colour_has_lettering_that_shows_on_it(colour, ink):
    counter = parse(draw_counter(Face(label="1", symbol="air", colour=colour), "#c55"))
    assert colour in marked(counter, "fill") and "#c55" not in marked(counter, "fill")
    assert counter.find(".//*[@font-weight='bold']").get("fill") == ink


@pytest.mark.parametrize(("high", "low"), [("0202", "0203"), ("0203", "0202")])
def test_the_teeth_of_an_escarpment_point_downhill(high, low):
    whole = blank(Grid(4, 4))
    whole = replace(whole, terrain=whole.terrain | {high: ("fill",)})
    sheet = sheet_of(whole.painted({"0202-0203": ["escarpment"]}, LEGEND))
    _, *teeth = strokes(parse(sheet.draw()), "escarpment")
    assert len(teeth) > 5
    for foot, tip, _ in teeth:
        assert dist(tip, sheet.centres[low]) < dist(tip, sheet.centres[high])
        assert tip[1] > foot[1] if low == "0203" else tip[1] < foot[1]


def nearest(sheet, point):
    return sorted(sheet.centres, key=lambda label: dist(point, sheet.centres[label]))


def test_a_natural_edge_stays_close_to_its_hexsides_and_within_the_sheet():
    woods = ["0101", "0202", "0203", "0303", "0505"]
    sheet = sheet_of(blank(Grid(6, 6)).painted(dict.fromkeys(woods, ("gravel",)), LEGEND))
    patch = parse(sheet.draw()).find(".//*[@data-feature='gravel']//{*}path").get("d")
    edge = [(float(x), float(y)) for x, y in re.findall(r"(-?[\d.]+) (-?[\d.]+)", patch)]
    reaches = [min(dist(point, sheet.centres[label]) for label in woods) for point in edge]
    assert min(reaches) > 0.75 * RADIUS and max(reaches) < 1.2 * RADIUS
    corner = sheet.layout.corners(sheet.board.centres["0101"])[0]
    assert min(dist(corner, point) for point in edge) < 0.1


def test_a_river_keeps_to_its_hexside_and_tapers_only_at_a_source():
    def band(changes):
        sheet = sheet_of(blank(Grid(5, 5)).painted({"0302-0303": ["along"], **changes}, LEGEND))
        (points,) = strokes(parse(sheet.draw()), "along")
        assert all({"0302", "0303"} <= set(nearest(sheet, point)[:3]) for point in points)
        return dist(points[0], points[-1])

    fed = {"0202-0303": ["dry"], "0303-0402": ["dry"]}
    assert 1 < band({}) < 0.6 * band(fed)


def test_a_branch_of_another_kind_ends_on_the_bend_of_the_main_road():
    roads = {"0302-0303": ["highway"], "0303-0403": ["highway"], "0203-0303": ["track"]}
    root = parse(sheet_of(blank(Grid(5, 5)).painted(roads, LEGEND)).draw())
    (main,), (branch,) = strokes(root, "highway"), strokes(root, "track")
    assert {branch[0], branch[-1]} & set(main[::2])


@pytest.mark.parametrize(
    ("features", "bridges"),
    [(["across", "along"], 1), (["rail", "across", "along"], 2), (["across", "dry"], 0)],
)
def test_a_road_or_railway_bridges_a_river(features, bridges):
    whole = blank(Grid(4, 4)).painted({"0202-0203": features, "0201-0202": ["across"]}, LEGEND)
    assert sum(map(int, marked(parse(sheet_of(whole).draw()), "data-bridges"))) == bridges


def test_a_caption_moves_off_a_place_name():
    def shift(places):
        captions = (Caption("Long River", "0303", "water", angle=90),)
        whole = replace(blank(Grid(6, 6)), captions=captions, places=places)
        text = parse(sheet_of(whole).draw()).find(".//{*}text[@font-style='italic']")
        return float(text.get("x"))

    assert shift({}) == 0
    assert shift({"0303": "Town"}) < 0


@pytest.mark.parametrize(("label", "squeezed"), [("1/505", False), ("Grossdeutschland", True)])
def test_only_a_long_label_is_squeezed(label, squeezed):
    counter = parse(draw_counter(Face(label=label, symbol="armour"), "#c55"))
    assert bool(marked(counter, "textLength")) == squeezed


def test_sides_of_one_colour_have_different_counters():
    sides = dict.fromkeys("abc", Side(name="Any", colour="#c55"))
    unit = {"formation": "", "label": "1", "symbol": "infantry", "colour": "#cc5555"}
    assert len(set(draw_counters([unit | {"side": side} for side in "abcd"], sides))) == 4


def test_the_manual_lists_every_kind():
    manual = (Path(__file__).parents[1] / "docs/drawing.md").read_text(encoding="utf-8")
    assert [kind for kind in KINDS if f"`{kind}`" not in manual] == []


WORLD = Grid(6, 5, "pointy", "even", wrap=True)
SIDES = {"red": Side(name="Red", colour="#c55")}
ISLAND = "100 100 100 0 0 100 -100 0"
ON_THE_SEAM = "500 100 150 0 0 100 -150 0"


def land_of(sheet):
    return parse(sheet.draw()).find(".//{*}clipPath[@id='land']/{*}path").get("d")


def test_a_shore_is_measured_in_columns_and_rows():
    sheet = sheet_of(replace(blank(Grid(6, 5, "pointy")), shores=(ISLAND,)))
    numbers = [float(word) for word in re.findall(r"-?[\d.]+", land_of(sheet))]
    column, row = sheet.centres["0201"][0], sheet.centres["0102"][1]
    assert numbers == pytest.approx([column, row, column, 0, 0, row, -column, 0], abs=0.1)


@pytest.mark.parametrize("shore", ["", "1 2 3 4", "1 2 3 4 5 6 7", "1 2 3 4 5 x"])
def test_a_shore_that_is_no_loop_is_refused(shore):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert({"grid": {"columns": 2, "rows": 2}, "shores": [shore]}, Map)


def test_land_on_the_seam_shows_at_both_edges_and_a_part_leaves_out_what_is_far_away():
    whole = replace(blank(WORLD), shores=(ISLAND, ON_THE_SEAM))
    assert land_of(sheet_of(whole)).count("M") == 3
    assert land_of(sheet_of(whole, ["0301", "0405"])).count("M") == 1


def test_without_shores_the_land_is_every_hex_but_sea_and_ice():
    whole = blank(Grid(3, 1)).painted({"0101": ["sea"], "0301": ["ice"]}, LEGEND)
    sheet = sheet_of(whole)
    corners = re.findall(r"(-?[\d.]+) (-?[\d.]+)", land_of(sheet))
    expected = sheet.layout.corners(sheet.board.centres["0201"])
    assert {(float(x), float(y)) for x, y in corners} == set(expected)


def test_a_map_that_goes_all_the_way_round_has_a_margin_only_above_and_below():
    def margins(sheet):
        return parse(sheet.draw()).find("{*}path").get("d")

    assert margins(sheet_of(blank(WORLD))).count("M") == 2
    assert margins(sheet_of(blank(WORLD), ["0101", "0505"])).endswith("Z")


def test_a_border_runs_only_between_different_regions():
    sheet = sheet_of(replace(blank(Grid(1, 4)), regions={"0101": "a", "0102": "a", "0103": "b"}))
    course = parse(sheet.draw()).find(".//*[@data-borders]/{*}path").get("d")
    ends = [(float(x), float(y)) for x, y in re.findall(r"(-?[\d.]+) (-?[\d.]+)", course)]
    halfway = middle(sheet.centres["0102"], sheet.centres["0103"])
    assert middle(*ends) == pytest.approx(halfway, abs=0.02)


def test_an_emblem_lies_beside_a_counter():
    assert all(abs(emblem.spot[0]) > SIZE / 2 for emblem in EMBLEMS.values())


def test_territory_is_hatched_on_land_and_within_the_scenario():
    sheet = sheet_of(replace(blank(WORLD), shores=(ISLAND,)), ["0101", "0303"])
    (tint,) = fragment(draw_territory(sheet, {"red": ["0202", "0505"]}, SIDES))
    assert tint.get("clip-path") == "url(#land)"
    hatch, ground = tint
    assert set(marked(hatch, "fill")) == {"#c55"}
    assert ground.get("fill") == f"url(#{hatch.get('id')})" and ground.get("d").count("M") == 1


def test_a_standing_line_takes_the_short_way_across_the_seam():
    sheet = sheet_of(blank(WORLD))
    line = Plot(side="red", unit="", text="Oil", kind="line", path=("0503", "0101"))
    (drawn,) = fragment(draw_lines(sheet, [line, replace(line, kind="move")], SIDES))
    course = drawn.find("{*}path").get("d")
    west, off, on, east = (
        (float(x), float(y)) for x, y in re.findall(r"(-?[\d.]+) (-?[\d.]+)", course)
    )
    assert (west, east) == (sheet.centres["0101"], sheet.centres["0503"])
    assert off[0] < west[0] and west[1] < off[1] < east[1]
    assert on == pytest.approx((off[0] + sheet.layout.period, off[1]), abs=0.02)


def test_a_unit_of_no_playing_side_has_a_counter():
    unit = {"side": "neutral", "formation": "", "label": "SWE", "symbol": "self-defence"}
    grey, own = draw_counters([unit, unit | {"colour": "#88aa66"}], SIDES)
    assert "#c55" not in grey and "#88aa66" in own
