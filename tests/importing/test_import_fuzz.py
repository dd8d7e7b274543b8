"""Seeded damage to everything that is parsed. The only failure allowed is an InputError."""

import io
import os
import random
import re
import shutil
from contextlib import suppress

from hexside import InputError
from hexside.components.maps import Feature, read_map
from hexside.components.problems import collecting
from hexside.importers.fitting import Click, fit_grid
from hexside.importers.safe_xml import parse_xml
from hexside.importers.svg import harmless_svg
from hexside.importers.vassal.saves import SaveReader, parse_save
from hexside.importers.vassal.strings import split
from importing.modules import (
    board,
    bring,
    element,
    grid,
    joined,
    layer,
    map_in,
    module,
    palette,
    piece,
    png,
    prototype,
    save,
    slot,
    uses,
    window,
    zipped,
    zone,
)

ROUNDS = int(os.environ.get("HEXSIDE_FUZZ", "1"))
ODD = (
    *("", "0", "-1", "1", "2.5", "999", "-99999", "1e400", "NaN", "2147483647", "true", "A", "V"),
    *(";", ",", "/", "\\", "\t", "'", "-", ".", " ", "$row$", "\u00df", "\u0663", "t.png", "0101"),
)
SVG = '<svg viewBox="0 0 8 8"><style>a{fill:url(#a)}</style><use href="#a"/><text>4</text></svg>'
TRAITS = layer("t.png,s.svg"), ("mark;a", "1-2"), ("label;;;6;;0,0,0;c;0;c;0;c;c", "$a$"), uses("P")
SAVED = piece("Tank", "t.png", *TRAITS, key="1", at="Map;9;9;0"), "+/2/stack/Map;30;30;1"
FILES = {
    "images/t.png": png(),
    "images/s.svg": SVG,
    "a": save(*SAVED, "MapBoardPicker\tMain\t0\t0"),
}
NUMBERED = grid(
    hOff=1, vLeading=1, sep="", hType="N", vDescend=False, locationFormat="$gridLocation$"
)
PARTS = (
    window(
        board(element("ZonedGrid", NUMBERED, zone("Z", 0, 0, 90, 90, NUMBERED)), width=200),
        stacks=element("SetupStack", slot(SAVED[0]), x=9, y=9, useGridLocation=True, location="Z"),
        choice="MapBoardPicker\tMain\t0\t0",
        edgeWidth=1,
    ),
    palette(piece("Gun", "g", *TRAITS)),
    prototype("P", ("emb;A;Flip;;;;;0;0;t.png,Weak", "-1")),
    element(
        "GamePieceLayout", element("GamePieceImage", name="g", props="Text;a;Top;;;1"), width=9
    ),
    element("PredefinedSetup", name="a", file="a"),
)


def attempts(count):
    return (random.Random(seed) for seed in range(count * ROUNDS))


def reworded(text, dice, pattern=r"\w+|\W", most=4):
    """With a few of the pattern's matches replaced by something odd."""
    spans = [each.span() for each in re.finditer(pattern, text)]
    for start, end in sorted(dice.sample(spans, dice.randint(1, most)), reverse=True):
        text = text[:start] + dice.choice(ODD) + text[end:]
    return text


def damaged(raw, dice):
    raw = bytearray(raw)
    for _ in range(dice.randint(1, 4)):
        raw[dice.randrange(len(raw))] = dice.choice((0, 255, dice.randrange(256)))
    return bytes(raw)


def imports_or_refuses(tmp_path, packed):
    try:
        found = bring(tmp_path, packed)
    except InputError:
        assert [path.name for path in tmp_path.iterdir()] == ["game.vmod"]
        return False
    if "map.toml" in found.written:
        assert map_in(tmp_path / "out").board().hexes
    shutil.rmtree(tmp_path / "out")
    return True


def test_build_files(tmp_path):
    values = r'(?<==")[^"]*(?=")|(?<=[;/,\t])[^;/,\t<>"]*(?=[;/,\t])'
    texts = (reworded("".join(PARTS), dice, values, 12) for dice in attempts(30))
    imported = [imports_or_refuses(tmp_path, module(text, files=FILES)) for text in texts]
    assert sum(imported) > len(imported) / 2


def test_archives_and_images(tmp_path):
    for dice in attempts(12):
        imports_or_refuses(tmp_path, damaged(module(*PARTS, files=FILES), dice))
        files = FILES | {"images/t.png": damaged(png(), dice), "images/s.svg": reworded(SVG, dice)}
        assert imports_or_refuses(tmp_path, module(*PARTS, files=files))


def test_saves():
    for dice in attempts(200):
        assert len(parse_save(reworded("\x1b".join(SAVED), dice)).pieces) <= 1
        for packed in damaged(FILES["a"], dice), zipped({"savedGame": damaged(b"!VCSK5a3b", dice)}):
            with suppress(InputError):
                SaveReader().read(packed)


def test_delimited_strings_come_back_as_they_went():
    for dice in attempts(200):
        tokens = ["x" + "".join(dice.choices(ODD, k=3)) + "x" for _ in range(3)]
        outer = split(joined("/", joined(";", *tokens), ""), "/")
        assert (split(outer[0], ";"), outer[1]) == (tokens, "")


def test_svg():
    hostile = SVG.replace("<text>", '<script/><image href="x.png" onload="x"/><text>')
    for dice in attempts(200):
        with suppress(InputError):
            kept = harmless_svg(parse_xml(io.BytesIO(reworded(hostile, dice, most=2).encode())))
            assert not re.search(rb'<script| onload=|href="x', kept)


def test_hex_lists(tmp_path):
    legend = {"a": Feature("Open", "white", "fill"), "river": Feature("River", "blue", "along")}
    forms = (
        ('grid = { columns = 3, rows = 2 }\nnumbering = { digits = 2, separator = "" }',),
        ("hex,terrain\n0101,a\n0102,a", "0101-0302,a", ",1,2,3\n1,a,a,a\n2,a,-,a", "a,a,a\na,a,a"),
        ("from,to,features\n0101,0102,river", "0101,S-river,N,river", "0101-0102,river"),
    )
    paths = [tmp_path / name for name in ("map.toml", "hexes.csv", "hexsides.csv")]
    for dice in attempts(50):
        spoilt = dice.choice(paths)
        for path, texts in zip(paths, forms, strict=True):
            text = dice.choice(texts)
            path.write_text(reworded(text, dice, most=3) if path == spoilt else text, "utf-8")
        with collecting() as notes:
            assert read_map(*paths, legend).board().hexes
        assert all(re.search(r"map\.toml|hexes\.csv|hexsides\.csv", each.text) for each in notes)


def test_clicks():
    for dice in attempts(40):
        labels = reworded(
            dice.choice(("0101 0801 0105", "A1 H1 A5", "1.1 8.1 1.5")), dice, r"\w", 1
        )
        points = (30, 30), (394, dice.choice((60, 60, 30, 1e99))), (30, 270)
        clicks = [
            Click(*point, label) for point, label in zip(points, labels.split(" "), strict=False)
        ]
        with suppress(InputError):
            assert fit_grid("map.png", (420, 300), clicks).board().hexes
