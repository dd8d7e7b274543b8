"""What an import refuses, and what it leaves alone."""

import io
import struct
import zlib
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest

from hexside import InputError
from hexside.importers import limits
from hexside.importers.archive import Archive
from hexside.importers.svg import harmless_svg
from importing.modules import (
    board,
    bring,
    element,
    grid,
    module,
    palette,
    piece,
    png,
    prototype,
    uses,
    warned,
    window,
    zipped,
)

GAME = module(window(), palette(piece("Tank", "t.png")), files={"images/t.png": png()})
LAUGHS = [prototype(f"p{n}", *[uses(f"p{n + 1}")] * 10) for n in range(9)]
CHAIN = [prototype(f"p{n}", uses(f"p{n + 1}")) for n in range(60)]


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def claiming(size, entry=b"buildFile.xml"):
    """GAME, with a false size in its list of entries."""
    at = GAME.rindex(entry) - 22
    return GAME[:at] + struct.pack("<L", size) + GAME[at + 4 :]


def build_file(text):
    return zipped({"buildFile": text})


REFUSED = {
    "not a zip archive": b"<VASSAL.build.GameModule/>",
    "cut short": GAME[:-30],
    "is damaged": GAME[:60] + b"\0" * 9 + GAME[69:],
    "saved game: import the module": zipped({"savedGame": ""}),
    "Unzip it, and import 'a.vmod'": zipped({"a.vmod": ""}),
    "an extension": build_file("<VASSAL.build.module.ModuleExtension/>"),
    "'../x' points outside": module(files={"../x": ""}),
    "'/x' points outside": module(files={"/x": ""}),
    "'C:/x' points outside": module(files={"C:\\x": ""}),
    "unpack to 3,072 MiB, over the limit": claiming(3 * 2**30),
    "200 MiB, over the limit of 128 MiB": claiming(200 * 2**20),
    "300 MiB, over the limit of 256 MiB": claiming(300 * 2**20, b"images/t.png"),
    "list of entries has 64 MiB": GAME[:-10] + struct.pack("<L", 2**26) + GAME[-6:],
    "not sound XML: .*line 1": build_file("<a.b><c></a.b>"),
    "declares XML entities": build_file('<!DOCTYPE a [<!ENTITY x "y">]><a.b>&x;</a.b>'),
    "entities or defaults": build_file('<!DOCTYPE a [<!ATTLIST a.b c CDATA "d">]><a.b/>'),
    "limit of 100 levels": build_file("<a.b>" * 200),
    "hexes across, over the limit of 400": module(window(board(grid(dx=2), width=10**9))),
    "dx or dy": module(window(board(grid(dx="NaN")))),
    "letters run past": module(window(board(grid(hType="A", hOff=2**30)))),
    "5,000 traits in one piece": module(palette(piece("x", "", uses("p0"))), *LAUGHS),
    "limit of 50 levels": module(palette(piece("x", "", uses("p0"))), *CHAIN),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_refusal_names_the_file_and_writes_nothing(tmp_path, message):
    with pytest.raises(InputError, match=f"game.vmod: .*{message}"):
        bring(tmp_path, REFUSED[message])
    assert [path.name for path in tmp_path.iterdir()] == ["game.vmod"]


@pytest.mark.parametrize(
    "limit", ["ARCHIVE_BYTES", "ENTRIES", "XML_ELEMENTS", "BOARDS", "HEXES", "PIECES", "ALL_TRAITS"]
)
def test_each_limit_is_kept(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(limits, f"MAX_{limit}", 0)
    with pytest.raises(InputError, match="over the limit of 0"):
        bring(tmp_path, module(window(), palette(piece("Tank", "", uses("")))))


def test_an_entry_gives_no_more_than_it_declares():
    archive = Archive(io.BytesIO(claiming(10)))
    with pytest.raises(InputError, match="damaged"):
        archive.read(archive.find("buildFile.xml"), 100)


def test_bad_images_are_left_out_without_being_decoded(tmp_path):
    header = b"IHDR" + struct.pack(">LL", 60_000, 60_000) + png()[24:29]
    huge = png()[:12] + header + struct.pack(">L", zlib.crc32(header)) + png()[33:]
    (tmp_path / "secret.png").write_bytes(png())
    names = ("huge.png", "program.png", "../secret.png", str(tmp_path / "secret.png"))
    files = {"images/huge.png": huge, "images/program.png": b"MZ"}
    found = bring(tmp_path, module(palette(*(piece("x", name) for name in names)), files=files))
    assert found.written == ["counters.csv"]
    assert warned(found, "60000 x 60000") and warned(found, "'program.png' was left out")
    assert warned(found, "2 images for counters cannot be found")


def test_svg_keeps_only_what_draws():
    drawing = r"""<svg xmlns="http://www.w3.org/2000/svg" xmlns:l="http://www.w3.org/1999/xlink"
      width="1in" height="48" onload="bad()" xml:base="bad">
      <script>bad()</script><foreignObject><p>bad</p></foreignObject>
      <style>@import "bad.css";
        .a{fill:red;mask:URL(bad.svg);stroke:\75rl(bad);stroke:url(#g)}</style>
      <a href="javascript:bad()">
        <rect ONCLICK="bad()" style="fill:blue;cursor:image-set('bad')"/></a>
      <use l:href="#g"><set attributeName="href" to="bad"/></use><use href="bad.svg#g"/>
      <image l:href="bad.png"/><image href="data:image/svg+xml;base64,bad"/>
      <path fill="url(bad.svg#g)" stroke="url(#g)"/><text>4<tspan>-</tspan>6</text></svg>"""
    kept = harmless_svg(fromstring(drawing)).decode()
    assert "bad" not in kept
    for part in (
        'width="96"',
        "fill:red",
        "stroke:url(#g)",
        "fill:blue",
        'href="#g"',
        "-</tspan>6",
    ):
        assert part in kept


def test_importing_again_changes_nothing(tmp_path):
    out = tmp_path / "out"
    assert bring(tmp_path, GAME).written == [
        "images/t.png",
        "map.toml",
        "hexes.csv",
        "counters.csv",
    ]
    before = contents(out)
    again = bring(tmp_path, GAME)
    assert (again.written, again.kept, again.warnings, contents(out)) == ([], [], [], before)


def test_an_owners_edits_are_left_and_reported(tmp_path):
    out = tmp_path / "out"
    bring(tmp_path, GAME)
    (out / "images/t.png").write_bytes(b"retouched")
    (out / "hexes.csv").write_text("hex,terrain\n0101,woods\n")
    (out / "counters.csv").unlink()
    (out / "Counters.XLSX").write_bytes(b"a workbook")
    before = contents(out)
    found = bring(tmp_path, GAME)
    assert found.kept == ["images/t.png", "hexes.csv", "counters.csv"]
    assert warned(found, "'hexes.csv'", "left as they are")
    assert contents(out) == before


def test_our_hexes_are_not_added_to_an_owners_grid(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/map.toml").write_text("grid = { columns = 2, rows = 2 }")
    assert bring(tmp_path, GAME).written == ["images/t.png", "counters.csv"]


def test_a_failure_at_the_last_moment_is_undone(tmp_path, monkeypatch):
    def rename(source, target, rename=Path.rename):
        if target.name == "counters.csv":
            raise OSError(28, "No space left on device")
        rename(source, target)

    (tmp_path / "out").mkdir()
    monkeypatch.setattr(Path, "rename", rename)
    with pytest.raises(InputError, match=r"No space left on device\. Nothing was imported"):
        bring(tmp_path, GAME)
    assert contents(tmp_path / "out") == {}


def test_nothing_is_written_through_a_link(tmp_path):
    for name in ("out", "elsewhere"):
        (tmp_path / name).mkdir()
    (tmp_path / "out/images").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(InputError, match="leads outside the folder"):
        bring(tmp_path, GAME)
    assert contents(tmp_path / "elsewhere") == {}


def test_an_old_build_file_in_a_western_code_page(tmp_path):
    text = '<?xml version="1.0" encoding="UTF-8"?>' + element("GameModule", name="Tolvajärvi")
    assert bring(tmp_path, build_file(text.encode("cp1252"))).title == "Tolvajärvi"
