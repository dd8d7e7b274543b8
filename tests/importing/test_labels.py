"""Maps numbered in other ways, and hex lists as people keep them."""

import pytest

import hexside
from hexside.components.map_files import map_files
from hexside.components.maps import Feature, Map, Picture, hexside_ends, known_hex, read_map
from hexside.components.problems import collecting
from hexside.core.action import Unreadable, read_hex
from hexside.hexes.grid import Grid
from hexside.hexes.labels import Numbering
from importing.modules import SAMPLES, needs_samples

GRID = Grid(30, 12)
LEGEND = {
    "clear": Feature("Clear", "white", "fill"),
    "light-woods": Feature("Light woods", "green", "woods", also=("forest",)),
    "town": Feature("Town", "grey", "town"),
    "river": Feature("River", "blue", "along"),
    "road": Feature("Road", "brown", "across"),
}
SMALL = "grid = { columns = 3, rows = 2 }"
FRONT = {"0101": ("clear",), "0201": ("light-woods",), "0301": ("light-woods", "town")}


def read(tmp_path, layout=SMALL, hexes=None, hexsides=None, legend=LEGEND):
    paths = []
    for name, text in {"map.toml": layout, "hexes.csv": hexes, "hexsides.csv": hexsides}.items():
        paths.append(text and tmp_path / name)
        if text:
            paths[-1].write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_map(*paths, legend)


@pytest.mark.parametrize(
    ("numbering", "cell", "label", "typed"),
    [
        (Numbering(), (0, 4), "0105", "105"),
        (Numbering(letters="columns", digits=1), (14, 8), "O9", "o09"),
        (Numbering(letters="columns", digits=1), (27, 2), "BB3", "bb3"),
        (Numbering(letters="columns", after_z="aa-ab"), (27, 2), "AB03", "Ab3"),
        (Numbering(letters="columns", first_column=0), (0, 0), "-B01", "'-b01"),
        (Numbering(separator="."), (4, 9), "05.10", "5.1"),
        (Numbering(separator="-", order="row-column"), (4, 11), "12-05", "12-5"),
        (Numbering(column_digits=3, row_digits=1, separator="/"), (4, 1), "005/2", "5/2"),
        (Numbering(slant="up"), (4, 0), "0503", "503"),
        (Numbering(labels=("a1 b1", "* X-9")), (1, 1), "X-9", "x-9"),
    ],
)
def test_labels_and_how_they_may_be_typed(numbering, cell, label, typed):
    cells = numbering.cells(GRID)
    assert (numbering.label(GRID, cell), cells[label]) == (label, cell)
    assert known_hex(typed, cells) == label
    board = Map(GRID, numbering, terrain=dict.fromkeys(cells, ())).board()
    assert read_hex(label.lower(), board) == label


def test_a_digit_missing_from_an_action_is_not_guessed():
    board = Map(GRID, terrain={"0105": ()}).board()
    with pytest.raises(Unreadable, match="Did you mean '0105'"):
        read_hex("105", board)


def test_a_hex_that_became_a_date_is_refused():
    with pytest.raises(hexside.InputError, match="Format the column as text"):
        known_hex("05-Dec", Numbering(separator="-").cells(GRID))


@pytest.mark.parametrize("separator", ["-", "."])
def test_a_map_comes_back_from_its_files(tmp_path, separator):
    numbering = Numbering(separator=separator, first_row=-1)
    a, b, c = (f"12{separator}{row}" for row in ("-01", "00", "10"))
    picture = Picture("images/a.png", (1.5, 2), (52, 0), (0, 60))
    terrain = dict.fromkeys(numbering.cells(GRID), ("clear",))
    sheet = Map(GRID, numbering, 'The "Gap"', terrain=terrain, places={c: "=Ulm"}, picture=picture)
    sheet = sheet.painted({c: ["Forest"], f"{b}-{a}": ["river"]}, LEGEND)
    assert sheet.terrain[c] == ("light-woods",)
    assert [hexside_ends(key, terrain) for key in sheet.hexsides] == [(a, b)]
    assert sheet.board().hexside(b, a) == {"river"}
    assert read(tmp_path, *map_files(sheet).values()) == sheet


@pytest.mark.parametrize(
    "text",
    [
        "Hex No;Terrain\n101;\n201;Light Woods\n301;forest + town",
        "My map\n0101,clear,\n0201, light woods \n0301,Light_Woods,town",
        "0101\n0201,forest\n0301,light woods town",
        "Col/Row;1;2;3\n1;;forest;forest,town\n2;-;-;-",
        "clear,forest,forest town\n-,-,-",
    ],
)
def test_the_forms_of_a_hex_list(tmp_path, text):
    assert read(tmp_path, hexes=text).terrain == FRONT


@pytest.mark.parametrize(
    "text",
    [
        "from,to,features\n102,101,River\n101,201,road",
        "hexside;feature\n0102-0101;river\n0101-0201;road",
        "0101, S-river, se road\n0102, N-river",
        "hex,side,feature\n0101,S,river\n0201,NW,road",
    ],
)
def test_the_forms_of_a_hexside_list(tmp_path, text):
    sheet = read(tmp_path, hexsides=text)
    assert sheet.hexsides == {"0101-0102": ("river",), "0101-0201": ("road",)}
    assert list(sheet.terrain.values()) == [("clear",)] * 6


def test_every_bad_row_is_reported_and_nothing_more(tmp_path):
    hexes = "hex,terrain\n0101,twon\n0102,\n0901,\n0102,town\n0201-0302,forest"
    sides = "from,to,features\n0101,0102,river\n0101,0301,road\n0101,0201,rivr"
    with collecting() as notes:
        read(tmp_path, hexes=hexes, hexsides=sides)
    assert [each.text.partition(". ")[0] for each in notes] == [
        "hexes.csv, row 2: There is no terrain 'twon'",
        "hexes.csv, row 4: There is no hex '0901'",
        "hexes.csv, row 5: hex 0102 is listed twice",
        "hexsides.csv, row 3: 0101 does not touch 0301",
        "hexsides.csv, row 4: There is no hexside feature 'rivr'",
    ]


@needs_samples
def test_lists_kept_by_hand(tmp_path):
    folder = SAMPLES / "tables" / "campaign-north-africa"
    names = ("clear", "ocean", "heavy-vegetation", "rough", "mountain", "gravel")
    legend = {name: Feature(name, "", "fill") for name in names}
    legend |= {name: Feature(name, "", "along") for name in ("slope", "escarpment", "wadi")}
    layout = (
        'grid = { columns = 10, rows = 11, top = "pointy", shifted = "odd" }\n'
        'numbering = { order = "row-column", first_row = 47, rows_reversed = true }'
    )
    lists = [
        (folder / f"MapB{name}.csv").read_bytes() for name in ("TerrainInHex", "HexSideTerrain")
    ]
    sheet = read(tmp_path, layout, *lists, legend)
    assert (len(sheet.terrain), sheet.terrain["5109"]) == (110, ("rough",))
    assert (sheet.hexsides["5705-5706"], sheet.hexsides["5208-5209"]) == (("slope",), ("wadi",))


@needs_samples
def test_a_table_laid_out_like_the_map(tmp_path):
    text = (SAMPLES / "tables" / "dragons-of-glory" / "ansalon_map.csv").read_text("utf-8-sig")
    names = {cell for line in text.splitlines()[1:] for cell in line.split(";")[1:]}
    legend = {name: Feature(name, "", "fill") for name in sorted(names)}
    layout = "grid = { columns = 65, rows = 53 }\nnumbering = { first_column = 0, first_row = 0 }"
    sheet = read(tmp_path, layout, text, legend=legend)
    assert (len(sheet.terrain), sheet.terrain["4002"]) == (65 * 53, ("c_jungle",))
