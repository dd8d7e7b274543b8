"""A module's boards, grids and labels."""

import itertools
import json

import pytest
from support import hexside

from hexside import InputError, load_game
from hexside.importers.vassal import list_boards
from importing.modules import (
    board,
    bring,
    element,
    grid,
    map_in,
    module,
    palette,
    piece,
    png,
    warned,
    window,
    zone,
)

IMAGE = {"images/map.png": png(0, (400, 300), "1")}


def centres(found):
    return {spot.label: (spot.x, spot.y) for spot in found.boards[0].hexes}


def test_the_example_in_the_description_of_the_format(tmp_path):
    lettered = grid(
        dx=119.8, dy=138.4, x0=33, y0=-13, hType="A", hOff=-2, vOff=-5, vLeading=0, stagger=True
    )
    found = bring(tmp_path, module(window(board(lettered, width=3300, height=3500))))
    assert centres(found)["O19"] == (1949.8, 3308.6)
    assert centres(found)["-B13"] == (152.8, 2409.0)
    assert "O19" in map_in(tmp_path / "out").terrain
    assert "\n'-B13," in (tmp_path / "out" / "hexes.csv").read_text()


@pytest.mark.parametrize("switches", list(itertools.product((False, True), repeat=4)))
def test_the_map_puts_each_label_where_the_module_does(tmp_path, switches):
    names = ("sideways", "hDescend", "vDescend", "stagger")
    first, line, step = "HV"[sum(switches) % 2], "NA"[switches[1]], "NA"[switches[3]]
    numbered = grid(
        x0=-20, first=first, hType=line, vType=step, sep="-", vOff=-2, vLeading=2,
        **dict(zip(names, switches, strict=True)),
    )  # fmt: skip
    found = bring(tmp_path, module(window(board(numbered, image="map.png")), files=IMAGE))
    sheet, theirs = map_in(tmp_path / "out"), centres(found)
    assert not sheet.numbering.labels and not found.warnings
    assert set(sheet.terrain) == {
        h for h, (x, y) in theirs.items() if 0 <= x <= 400 and 0 <= y <= 300
    }
    for label in sheet.terrain:
        cell = sheet.numbering.cells(sheet.grid)[label]
        assert sheet.picture.centre(sheet.grid, cell) == pytest.approx(theirs[label])


def test_labels_that_repeat_get_a_separator(tmp_path):
    unpadded = board(grid(hLeading=0, vLeading=0), width=700, height=800)
    found = bring(tmp_path, module(window(unpadded)))
    assert [spot.label for spot in found.boards[0].hexes].count("111") == 2
    assert {"1.11", "11.1"} <= set(map_in(tmp_path / "out").terrain)
    assert warned(found, "'11' is now 1.1")


def test_two_sheets_in_zones_become_one_map(tmp_path):
    west = zone("A", 0, 0, 210, 300, grid(), locationFormat="$name$$gridLocation$")
    east = zone("B", 210, 0, 400, 300, grid(hOff=-3), locationFormat="$name$$gridLocation$")
    found = bring(tmp_path, module(window(board(element("ZonedGrid", west, east)))))
    assert [(s.x, s.zone) for s in found.boards[0].hexes if s.label == "0101"] == [
        (30, "A"),
        (238, "B"),
    ]
    assert "B0101" in map_in(tmp_path / "out").board().neighbours["A0401"]


def test_hexes_under_a_chart_are_off_the_map_and_a_town_is_a_place(tmp_path):
    zones = zone("Turn track", 0, 0, 100, 100), zone("Kiev", 225, 140, 250, 160)
    woods = zone("Woods", 280, 0, 400, 300, useParentGrid=True)
    found = bring(tmp_path, module(window(board(element("ZonedGrid", grid(), *zones, woods)))))
    sheet = map_in(tmp_path / "out")
    assert {"0101", "0102", "0201"} <= set(centres(found)) - set(sheet.terrain)
    assert {"0103", "0702"} <= set(sheet.terrain)
    assert sheet.places == {"0503": "Kiev"}
    assert warned(found, "4 hexes", "Turn track")


@pytest.mark.parametrize(
    ("inside", "cause"),
    [("", "has no numbers"), (element("Own.HexGridNumbering", hOff=7), "'Own.HexGridNumbering'")],
)
def test_a_grid_that_we_cannot_number_gets_our_numbers(tmp_path, inside, cause):
    unnumbered = element("HexGrid", inside, dx=52, dy=60, x0=30, y0=25)
    found = bring(tmp_path, module(window(board(unnumbered))))
    assert centres(found)["0201"] == (82, 55)
    assert warned(found, cause, "clicking three hexes")


def test_a_missing_image_leaves_a_map_with_no_picture(tmp_path):
    lost = element("Board", grid(vDescend=True), name="Main", image="lost.png")
    found = bring(tmp_path, module(window(lost)))
    assert warned(found, "'lost.png'", "size is a guess", "may all be wrong")
    assert map_in(tmp_path / "out").picture is None


def test_the_map_is_the_board_in_use_or_the_one_asked_for(tmp_path):
    boards = board(name="Small"), board(name="Large", width=900), board("<!---->", name="Chart")
    packed = module(window(*boards, choice="MapBoardPicker\tSmall\t0\t0"))
    found = bring(tmp_path, packed)
    assert [each.chosen for each in found.boards] == [True, False, False]
    assert map_in(tmp_path / "out/imported/boards/large").grid.columns == 17
    assert list_boards(tmp_path / "game.vmod") == found.boards
    assert bring(tmp_path, packed, board="large").boards[1].chosen
    with pytest.raises(InputError, match="Did you mean 'Large'"):
        bring(tmp_path, packed, board="Larg")
    with pytest.raises(InputError, match="'Chart' has no hex grid"):
        bring(tmp_path, packed, board="Chart")


def test_a_game_of_ones_own_starts_on_the_modules_map(tmp_path):
    assert "game.toml" in bring(tmp_path, module(window()), game="classic").written
    game = load_game(tmp_path / "out")
    assert (game.kit.about.title, game.kit.map.title) == ("Test", "Main")
    assert bring(tmp_path, module(window()), game="classic").written == []


def test_the_command(tmp_path):
    packed = module(window(board(image="map.png")), palette(piece("Tank", "t.png")), files=IMAGE)
    (tmp_path / "game.vmod").write_bytes(packed)
    words = "import", tmp_path / "game.vmod", "-o", tmp_path / "out", "--game", "red-god-of-war"
    done = hexside(*words)
    assert "Map: Main (400 x 300 pixels)" in done.stdout
    assert "warning: 1 image for counters cannot be found: 't.png'" in done.stderr
    assert (
        tmp_path / "out/game.toml"
    ).read_text() == 'ruleset = "red-god-of-war"\ntitle = "Test"\n'
    found = json.loads(hexside(*words, "--json").stdout)
    assert {"label": "0101", "x": 30, "y": 30} in found["boards"][0]["hexes"]
    assert (len(found["pieces"]), len(found["warnings"]), found["written"]) == (1, 1, [])
