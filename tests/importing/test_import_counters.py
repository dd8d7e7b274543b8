"""A module's counters, and where they stand at the start."""

import pytest
from PIL import Image

from hexside.components.art import read_art
from importing.modules import (
    BLUE,
    CLEAR,
    RED,
    board,
    bring,
    element,
    grid,
    joined,
    layer,
    module,
    palette,
    piece,
    placings,
    png,
    prototype,
    records,
    save,
    slot,
    uses,
    warned,
    window,
    zone,
)

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle r="3"/></svg>'
ART = {
    "images/red.png": png(RED),
    "images/Blue.gif": png(BLUE),
    "images/dot.png": png(BLUE, (2, 2)),
    "images/nothing.png": png(CLEAR),
    "images/ring.svg": SVG,
}


def counter(tmp_path, text, *more):
    return bring(tmp_path, module(window(), palette(text), *more, files=ART)).pieces[0]


@pytest.mark.parametrize(
    ("image", "traits", "front", "back"),
    [
        ("red.png", [], "red", ""),
        ("red.png", [layer(",Blue")], "red", "blue"),
        ("red.png", [layer("blue.gif", level=-1)], "red", "blue"),
        (" ", [layer("red.png,Blue.gif", name="Next")], "red", "blue"),
        ("", [layer("red.png,Blue.gif", level=2)], "blue", "red"),
        ("red.png", [uses("Unit")], "red", "blue"),
        ("red.png", [uses("Badges")], "red", ""),
        ("", [("mark;Side", "2"), layer("red.png,Blue.gif", "", follows="Side")], "blue", "red"),
        ("red.png", [("emb;A;Flip;;;;;0;0;Blue.gif,Weak", "-1")], "red", "blue"),
        ("red.png", [layer(",lost.png")], "red", ""),
        ("red.png", [("report;a\tb", "c\td"), layer("Blue.gif", level=-1)], "red", "blue"),
    ],
)
def test_front_and_back(tmp_path, image, traits, front, back):
    shared = (
        prototype("Unit", uses("Badges"), layer(",Blue.gif", "Reduce")),
        prototype("Badges", layer("nothing.png,dot.png", "Supply")),
    )
    found = counter(tmp_path, piece("1/77", image, *traits), *shared)
    faces = tuple(name and f"images/{name}.png" for name in (front, back))
    assert (found.id, found.name, found.group) == ("u-1-77", "1/77", "Units")
    assert read_art(tmp_path / "out", "").counters == {"u-1-77": faces}


def test_layers_are_joined(tmp_path):
    found = counter(tmp_path, piece("Tank", "red.png", layer("dot.png", "Symbol", x=2)))
    with Image.open(tmp_path / "out" / found.front) as front:
        assert [front.getpixel((x, 4)) for x in (4, 5, 6, 7)] == [RED, BLUE, BLUE, RED]


def test_drawings_and_captions_are_joined_as_svg(tmp_path):
    caption = "label;;;6;;0,0,0;c;0;c;0;c;c", "$stats$"
    text = piece("Tank", "red.png", caption, ("mark;stats", "4-6"), layer("ring.svg", "Symbol"))
    found = counter(tmp_path, text)
    front = (tmp_path / "out" / found.front).read_text()
    assert (front.count("data:image/png"), front.count("data:image/svg+xml")) == (1, 2)
    assert read_art(tmp_path / "out", "").images[found.front].width == 8


def test_a_generated_counter_is_drawn(tmp_path):
    props = "Symbol;S;Center;BLACK;CLEAR;Corps;Infantry;None,Text;Stats;Bottom;BLACK;CLEAR;1-2;"
    image = element(
        "GamePieceImage", name="abn", bgColor="ours", props=props + ",Text;Id;Top;;;<b>"
    )
    layout = element("GamePieceLayout", image, width=57, height=57)
    swatch = element("ColorSwatch", name="ours", color="255,128,0")
    found = counter(tmp_path, piece("Guards", "abn"), layout, swatch)
    drawing = (tmp_path / "out" / found.front).read_text()
    assert found.factors == "1-2"
    assert all(part in drawing for part in ("#ff8000", ">1-2<", ">XXX<", "&lt;b&gt;"))


@pytest.mark.parametrize(
    ("name", "marks", "factors"),
    [
        ("Rum Inf 1-3", (), "1-3"),
        ("Moslem_Cavalry_3-3_Arab", (), "3-3"),
        ("MEC-XX-8-8-12_789_999", (), "8-8-12"),
        ("8-3-609", (), ""),
        ("Worker-2-06-B", (), ""),
        ("1-2/77", (), ""),
        ("1-22 Inf 3-4", (), ""),
        ("1-22 Inf", ("mark;Side,Stats", "US,3-4"), "3-4"),
        ("Inf", ("mark;Attack,Defence,Move", "4,3,6"), "4-3-6"),
        ("Inf", ("mark;MaxStrength", "4"), "4"),
    ],
)
def test_factors_are_suggested_only_where_they_are_plain(tmp_path, name, marks, factors):
    assert counter(tmp_path, piece(name, "4-4-4.png", *[marks] * bool(marks))).factors == factors


def test_broken_pieces_and_prototypes_are_warnings(tmp_path):
    loop = prototype("A", uses("B")), prototype("B", uses("A"), layer(",Blue.gif"))
    pieces = palette(piece("Tank", "red.png", uses("A"), uses("Gone")), "rubbish")
    found = bring(tmp_path, module(window(), pieces, *loop, files=ART))
    assert [each.back for each in found.pieces] == ["images/blue.png"]
    assert warned(found, "loop", "'A'") and warned(found, "missing", "'Gone'")
    assert warned(found, "1 piece could not be read")


def test_names_stay_text_and_make_safe_files(tmp_path):
    names = ("=cmd|' /C calc'!A0", "@SUM(1)", "+x", "-x", "CON", "a:b*?<c>", "A:B*?<C>", "Ölmühle")
    images = {f"images/{name}.png": png((n, 0, 0, 255)) for n, name in enumerate(names)}
    pieces = palette(*(piece(name, f"{name}.png") for name in names))
    found = bring(tmp_path, module(window(), pieces, files=images))
    assert tuple(each.name for each in found.pieces) == names
    rows = records(tmp_path / "out" / "counters.csv")
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())
    assert [row["front"][7:-4] for row in rows[4:]] == ["con-1", "a-b-c", "a-b-c-2", "olmuhle"]


def test_at_start_stacks(tmp_path):
    def stack(name, x, y, **more):
        return element("SetupStack", slot(piece(name)), x=x, y=y, **more)

    stacks = (
        stack("Tank", 30, 30, owningBoard="Main", useGridLocation=True, location="0302"),
        stack("Tank", 85, 55, owningBoard="Main", useGridLocation=False, location="0302"),
        stack("Gun", 30, 90, useGridLocation=True, location="Nowhere"),
        stack("Turn", 30, 30, owningBoard="Main", useGridLocation=True, location="Track"),
    )
    zoned = board(element("ZonedGrid", grid(), zone("Track", 320, 0, 400, 70)))
    main = window(zoned, stacks="".join(stacks), edgeWidth=150, edgeHeight=150)
    found = bring(tmp_path, module(main, palette(piece("Tank"))))
    assert [each.id for each in found.pieces] == ["tank", "tank-2", "gun", "turn"]
    assert placings(tmp_path, "at-start") == [
        ["tank", "0302", ""],
        ["tank-2", "0201", ""],
        ["gun", "0102", ""],
        ["turn", "", "Track (0701)"],
    ]


def test_a_predefined_setup(tmp_path):
    game = save(
        piece("Tank", key="1", at="null;0;0"),
        piece("Tank", key="2", at="Map;918;290;0"),
        piece("Stranger", key="3", at="Box;5;5;99"),
        piece("Dead", key="4"),
        joined("/", "+", "5", "stack", "Map;970;320;1;@@layer"),
        "MapBoardPicker\tChart\t0\t0\tMain/rev\t1\t0",
    )
    setups = [
        element("PredefinedSetup", name=name, file=f"{name}.vsav") for name in ("1941", "x", "y")
    ]
    packed = module(
        window(board(), board("<!---->", name="Chart", width=500), edgeWidth=100, edgeHeight=50),
        palette(piece("Tank"), piece("Tank")),
        element("PredefinedSetup", *setups, isMenu=True),
        files={"1941.vsav": game, "x.vsav": b"rubbish"},
    )
    found = bring(tmp_path, packed)
    assert placings(tmp_path, "1941") == [
        ["tank", "0101", ""],
        ["tank-2", "0201", ""],
        ["stranger", "", "Box"],
    ]
    assert warned(found, "'x' was left out") and warned(found, "lacks", "'y.vsav'")
