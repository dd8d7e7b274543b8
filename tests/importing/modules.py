"""Small VASSAL modules, made to order."""

import csv
import io
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import pytest
from PIL import Image

from hexside.components.maps import Feature, read_map
from hexside.importers.vassal import import_module

SAMPLES = Path(__file__).parents[3] / "shared" / "samples"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="../shared/samples is absent")

LEGEND = {"clear": Feature("Clear", "white", "fill")}
RED, BLUE, CLEAR = (200, 0, 0, 255), (0, 0, 200, 255), (0, 0, 0, 0)


def element(kind, /, *inside, **attributes):
    tag = kind if "." in kind or kind == "setup" else f"VASSAL.build.{kind}"
    stated = {k: str(v).lower() if isinstance(v, bool) else str(v) for k, v in attributes.items()}
    written = "".join(f" {key}={quoteattr(value)}" for key, value in stated.items())
    return f"<{tag}{written}>{''.join(inside)}</{tag}>"


def grid(numbered=True, sideways=False, dx=52, dy=60, x0=30, y0=30, **numbering):
    """By default 0101 is at (30, 30), 0102 at (30, 90) and 0201 at (82, 60)."""
    inside = element("HexGridNumbering", **{"stagger": False, **numbering}) * numbered
    return element("HexGrid", inside, dx=dx, dy=dy, x0=x0, y0=y0, sideways=sideways)


def board(*inside, name="Main", width=400, height=300, **more):
    return element("Board", *(inside or [grid()]), name=name, width=width, height=height, **more)


def window(*boards, stacks="", choice="", name="Map", **more):
    picker = element("BoardPicker", element("setup", choice), *(boards or [board()]))
    return element("Map", picker, stacks, mapName=name, **more)


def zone(name, left, top, right, bottom, *inside, **more):
    path = f"{left},{top};{right},{top};{right},{bottom};{left},{bottom}"
    return element("Zone", *inside, name=name, path=path, **more)


def joined(delimiter, *tokens):
    return delimiter.join(token.replace(delimiter, "\\" + delimiter) for token in tokens)


def piece(name, image="", *traits, at="null;0;0;", key="null"):
    """Each trait is a type and a state, the outermost first."""
    kind, state = joined(";", "piece", "", "", image, name), at
    for outer, outer_state in reversed(traits):
        kind, state = joined("\t", outer, kind), joined("\t", outer_state, state)
    return joined("/", "+", key, kind, state)


def layer(images, name="Flip", level=1, x=0, follows=""):
    follow = f"true;{follows};1" if follows else "false;;1"
    return f"emb2;;2;;{name};2;F;;0;;;;;false;{x};0;{images};;true;;;;{follow}", str(level)


def uses(prototype):
    return f"prototype;{prototype}", ""


def slot(text, **attributes):
    return element("PieceSlot", escape(text), **attributes)


def palette(*texts):
    slots = (slot(text, gpid=number) for number, text in enumerate(texts))
    return element("PieceWindow", element("PanelWidget", *slots, entryName="Units"))


def prototype(name, *traits):
    return element("PrototypeDefinition", escape(piece("", "", *traits)), name=name)


def png(colour=RED, size=(8, 8), mode="RGBA"):
    stream = io.BytesIO()
    Image.new(mode, size, colour).save(stream, "PNG")
    return stream.getvalue()


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(zipfile.ZipInfo(name), contents, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def save(*commands):
    text = joined("\x1b", "begin_save", joined("\x1b", *commands), "end_save")
    return zipped({"savedGame": "!VCSK5a" + bytes(b ^ 0x5A for b in text.encode()).hex()})


def module(*parts, files=None):
    return zipped({"buildFile.xml": element("GameModule", *parts, name="Test"), **(files or {})})


def bring(tmp_path, packed, **options):
    """Import into tmp_path/out."""
    (tmp_path / "game.vmod").write_bytes(packed)
    return import_module(tmp_path / "game.vmod", tmp_path / "out", **options)


def map_in(folder):
    return read_map(folder / "map.toml", folder / "hexes.csv", None, LEGEND)


def placings(tmp_path, name):
    return [list(row.values()) for row in records(tmp_path / f"out/imported/setups/{name}.csv")]


def records(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def warned(found, *words):
    return any(all(word in warning for word in words) for warning in found.warnings)
