"""An owner's art: reading it, drawing with it, and serving a folder's game."""

import base64
import hashlib
import io
import json
import re
import shutil
from urllib.parse import quote

import pytest
from defusedxml.ElementTree import fromstring
from msgspec.structs import replace
from owners_copy import PLACING, SPOT, owners_copy
from PIL import Image
from serving import Table, serving
from support import RGW
from support import hexside as run

import hexside
from hexside.components import images
from hexside.components.art import art_warnings, read_art
from hexside.core.display import Face
from hexside.drawing import cuts
from hexside.drawing.counters import draw_counter
from hexside.drawing.gallery import Gallery
from hexside.drawing.printed import Printed
from hexside.drawing.sheet import Sheet
from hexside.match.creation import create_game

KEY = "My copy #1"
ROUTE = f"/api/v1/games/{quote(KEY, safe='')}"


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    return owners_copy(tmp_path_factory.mktemp("data") / "folders" / KEY)


@pytest.fixture(scope="module")
def client(copy):
    with serving(copy.parents[1]) as client:
        yield client


def hash_of(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def pixels(content):
    return Image.open(io.BytesIO(content)).convert("RGB")


def printed(kit, folder):
    gallery = Gallery(folder / "no data")
    gallery.offer(folder, kit.art)
    return Printed(kit, gallery)


@pytest.mark.filterwarnings("ignore:Image size")
def test_a_picture_that_cannot_be_used_is_a_warning(tmp_path, monkeypatch):
    folder = tmp_path / "copy"
    folder.mkdir()
    for path in (folder / "good.png", tmp_path / "private.png"):
        Image.effect_noise((30, 20), 50).save(path)
    Image.new("1", (90, 90)).save(folder / "vast.png")
    (folder / "link.png").symlink_to(tmp_path / "private.png")
    (folder / "words.png").write_text("no picture")
    (folder / "cut.png").write_bytes((folder / "good.png").read_bytes()[:200])
    monkeypatch.setattr(images, "MAX_PIXELS", 5000)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", Image.MAX_IMAGE_PIXELS)
    causes = {
        "../private.png": "outside the folder",
        str(tmp_path / "private.png"): "outside the folder",
        "link.png": "outside the folder",
        "absent.png": "There is no picture",
        "words.png": "is not a picture",
        "vast.png": "over the limit",
        "cut.png": "damaged",
    }
    rows = "".join(f"u{n},{name},GOOD.png\n" for n, name in enumerate(causes))
    (folder / "counters.csv").write_text(f"id,front,back\n{rows}U0,good.png,\n")

    art, (unmapped, *flaws, twice) = read_art(folder, "map.jpg"), art_warnings(folder, "map.jpg")
    assert art.images["GOOD.png"] == images.Image(hash_of(folder / "good.png"), 30, 20)
    assert art.images.keys() == {"GOOD.png", "cut.png"} and art.counters["u0"] == ("", "GOOD.png")
    assert unmapped.file == "map.toml" and "row 2 already" in twice.message
    for row, (flaw, cause) in enumerate(zip(flaws, causes.values(), strict=True), 2):
        assert flaw[:2] == ("counters.csv", row) and cause in flaw.message and flaw.suggestion


def test_a_photograph_is_turned_as_its_camera_says(tmp_path):
    photo, note = Image.new("RGB", (80, 40), "white"), Image.Exif()
    photo.paste("black", (0, 0, 40, 40))
    note[0x0112] = 6
    photo.save(path := tmp_path / "photo.jpg", exif=note)
    shown = pixels(cuts.fitted(path, 999).content)
    assert shown.size == (images.read_image(path).width, 80) == (40, 80)
    assert shown.getpixel((20, 10)) < (9, 9, 9) and not shown.getexif()


def test_the_scan_lies_under_its_hexes_and_keeps_its_shape(client):
    sheet = Table(client, game=KEY, scenario="belyi").get("soviet", "/board").json()["map"]
    matrix = re.search(r"matrix\((.*?)\)", sheet["printed"]["art"])[1]
    a, b, c, d, e, f = map(float, matrix.split())
    assert (a, b) == pytest.approx((d, -c), abs=0.005), "it is turned and enlarged, and no more"
    coarse, fine = sheet["printed"]["levels"]
    assert len(coarse["tiles"]) == len(fine["tiles"]) == 1, "of four, only one is under Belyi"

    tile = pixels(client.get(fine["tiles"][0]["href"]).content)
    left, top, right, bottom = tile.getchannel("G").point(lambda g: 255 * (g < 128)).getbbox()
    x, y = (left + right) / 2, (top + bottom) / 2
    spot = [a * x + c * y + e, b * x + d * y + f]
    assert spot == pytest.approx(sheet["hexes"][SPOT]["centre"], abs=2)


def test_a_counter_shows_the_side_that_is_up(copy):
    game = hexside.load_game(copy)
    match = game.start("belyi", seed=1)
    match.rules.flip(match.position, match.position.units["262rd"])
    units = match.show("soviet")["units"]
    drawn = printed(game.kit, copy).counters(units, match.position.units)
    art = {unit["id"]: each for unit, each in zip(units, drawn, strict=True)}
    front, back, scripted = (
        hash_of(copy / "images" / name) for name in ("front.png", "back.png", "scripted.svg")
    )
    assert front in art["41a"] and front in art["134rd"] and back in art["262rd"]
    assert [unit["side"] for unit in units if scripted in art[unit["id"]]] == ["german"]
    assert "<image" not in art["65tb"]
    for unit in units:
        shown = fromstring(art[unit["id"]])[-1]
        badges = ["".join(part.itertext()) for part in shown if part.get("transform")]
        assert badges[len(badges) - len(unit["badges"]) :] == [b["mark"] for b in unit["badges"]]


@pytest.mark.parametrize("part", ["counter", "face", "whole", "0-0-0"])
def test_an_svg_is_served_only_as_an_image_inside_ours(client, copy, part):
    client.get("/api/v1/games")
    answer = client.get(f"/art/{hash_of(copy / 'images/scripted.svg')}/{part}")
    if part == "0-0-0":
        assert answer.status_code == 404
        return
    tags = {element.tag.partition("}")[2] for element in fromstring(answer.text).iter()}
    assert "image" in tags and tags <= {"svg", "g", "image", "filter", "feDropShadow"}


@pytest.mark.parametrize("colour", ["url(//x.example/a#b)", "red URL(x)", r"u\72l(x)"])
def test_a_colour_fetches_nothing(colour):
    assert colour not in draw_counter(Face(label="", symbol=""), colour)


@pytest.mark.parametrize(
    "lie",
    [
        {"column": (0.0, 0.0)},
        {"row": PLACING.column},
        {"origin": (1e300, 1e300)},
        {"column": (1e308, 1e308), "row": (-1e308, 1e308)},
        {"origin": (float("nan"), 0.0)},
        {"file": "../../hexside.sqlite3"},
    ],
)
def test_a_kit_that_lies_about_its_map_gets_our_drawing(copy, lie):
    kit = hexside.load_game(copy).kit
    kit = replace(kit, map=replace(kit.map, picture=replace(PLACING, **lie)))
    sheet = Sheet(kit.map, kit.map.board(("0101", "0303")), kit.about.legend)
    assert printed(kit, copy).scan(sheet) is None and "nan" not in sheet.outline


def test_art_outlives_its_folder_and_a_stranger_gets_our_drawing(copy, tmp_path):
    folder = shutil.copytree(copy, tmp_path / "home/folders/mine")
    front = hash_of(folder / "images/front.png")
    with serving(tmp_path / "home") as client:
        table = Table(client, game="mine", scenario="belyi")
        assert table.get("soviet", "/board").json()["shelf"] == "mine"
        folder = folder.rename(folder.with_name("renamed"))
        assert table.get("soviet", "/board").json()["shelf"] == "renamed"
        record = table.post("soviet", "/record", seats=table.seats).content
    shutil.rmtree(folder)
    assert front.encode() in record and b"base64" not in record

    for place, has_art in (("home", True), ("elsewhere", False)):
        with serving(tmp_path / place) as client:
            opened = client.post("/api/v1/records", content=record).json()
            seat = {"Authorization": f"Bearer {opened['seats']['soviet']}"}
            board, *tables = (
                client.get(f"/api/v1/matches/{opened['id']}/{route}", headers=seat)
                for route in ("board", "table", "table?at=0")
            )
            assert bool(board.json()["map"]["printed"]) == has_art and not board.json()["shelf"]
            assert [front in each.text for each in tables] == [has_art] * 2
            assert client.get(f"/art/{front}/counter").is_success == has_art
            assert client.get("/art/hexside.sqlite3/whole").status_code == 404


def test_the_shelf_lists_copies_and_folders_that_need_mending(client, copy):
    (broken := copy.with_name("broken")).mkdir()
    (broken / "game.toml").write_text('ruleset = "red-god"\n')
    games = {game["id"]: game for game in client.get("/api/v1/games").json()}
    assert (games[RGW]["folder"], games[KEY]["folder"]) == ("", KEY) and "broken" not in games
    [listed] = client.get("/api/v1/shelf").json()["unplayable"]
    assert listed["problem"].startswith("game.toml") and RGW in listed["problem"]
    assert client.get(f"{ROUTE}/book").json()["id"] == KEY
    assert "data:image/jpeg" in client.get(f"{ROUTE}/scenarios/belyi/picture").text


def test_a_case_stays_at_the_desk_of_the_copy(client):
    name = next(iter(client.get(f"{ROUTE}/book").json()["cases"]))
    case = client.get(f"{ROUTE}/cases/{name}").json()
    saved = client.post("/api/v1/desk/write", json=case).content
    assert case["game"] == KEY and f'game = "{RGW}"'.encode() in saved
    assert client.post("/api/v1/desk/read", params={"desk": KEY}, content=saved).json() == case


def test_the_guide_is_withheld_where_its_lessons_would_mislead(client, copy):
    assert client.get(f"{ROUTE}/guide").json()["lessons"]
    (other := copy.with_name("other table")).mkdir()
    shutil.copy(copy / "game.toml", other)
    table = (hexside.load_game(RGW).folder / "data/combat.csv").read_text()
    (other / "combat.csv").write_text(re.sub(r"\b[ADR]\d\w*", "NE", table))
    assert client.get("/api/v1/games/other table/guide").json() is None


def test_a_designed_game_has_its_rules_as_its_aid(client, copy):
    create_game(copy.with_name("designed"))
    aid = client.get("/api/v1/games/designed/aid").json()
    words = " ".join(line["text"] for topic in aid["topics"] for line in topic["lines"])
    assert aid["designed"] and aid["charts"] and "zone of control" in words
    assert "no such rule" not in words and "errata" not in aid["notice"]
    assert client.get("/api/v1/games/designed/guide").json() is None
    printed = client.get("/api/v1/games/designed/print").json()["counters"]
    assert "militia" in [counter["id"] for counter in printed], "though no scenario sets it up"


def test_a_game_by_mail_knows_its_own_copy(client):
    table = client.post("/api/v1/mail", json={"game": KEY, "scenario": "belyi", "side": "german"})
    path, seat = f"/api/v1/matches/{table.json()['id']}", table.json()["seats"]["german"]
    file = client.post(f"{path}/mail/write", json={}, headers={"Authorization": f"Bearer {seat}"})
    assert client.post("/api/v1/mail/about", content=file.content).json()["side_styles"]["soviet"]
    joined = client.post("/api/v1/mail/join?side=soviet", content=file.content).json()
    assert joined["other_components"] is False


def test_counters_are_printed_with_their_backs(client, copy):
    parts = client.get(f"{ROUTE}/print?scenario=belyi").json()
    counters = {counter["id"]: counter for counter in parts["counters"]}
    assert hash_of(copy / "images/front.png") in counters["41a"]["front"]["printed"]
    rifles = counters["262rd"]
    assert not rifles["front"]["printed"], "one picture cannot give each division's factors"
    front, back = (
        "".join(fromstring(rifles[side]["art"]).itertext()) for side in ("front", "back")
    )
    assert front.endswith("2-4-4") and back.endswith("1-2-4")


def test_show_finds_the_art_beside_the_record_or_says_that_it_has_not(copy, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    record, svg = tmp_path / "game.hexgame", tmp_path / "map.svg"
    record.write_bytes(hexside.load_game(copy).start("belyi").record.text(None))

    def show(*flags):
        said = run("show", record, "--json", "--svg", svg, *flags)
        assert json.loads(said.stdout)
        found = (each.get("href", "") for each in fromstring(svg.read_text()).iter())
        return said.stderr, [href for href in found if href and href[0] != "#"]

    complaint, pictures = show()
    assert "--components" in complaint and not pictures
    complaint, pictures = show("--components", str(copy))
    assert not complaint and all(href.startswith("data:image/") for href in pictures)
    assert pixels(base64.b64decode(pictures[0].partition(",")[2])).width > 1000
    shutil.copytree(copy, tmp_path / KEY)
    assert show() == ("", pictures) and show("--drawn") == ("", [])
