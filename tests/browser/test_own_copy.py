"""docs/own-copy.md, step by step: from a module to the first move, and from a scan."""

import csv
import re
import tomllib

import pytest
from playwright.sync_api import expect
from support import RGW
from workshop import samples

import hexside
from browser.driver import Player, Server

_ON_SCREEN = """([x, y, width]) => {
    const image = document.querySelector(".workshop-board image");
    const scale = image.width.baseVal.value / width;
    const point = new DOMPoint(x * scale, y * scale).matrixTransform(image.getScreenCTM());
    return [point.x, point.y];
}"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    data = tmp_path_factory.mktemp("home")
    server = Server(data)
    yield server, data / "folders"
    server.stop()


@pytest.fixture
def owner(profile, home):
    player = Player(profile.new_page(), home[0], f"{home[0].address}#workshop")
    yield player
    assert [error for error in player.errors if "409" not in error] == []


def start(owner, label, name, content, rules=RGW):
    page = owner.page
    page.get_by_label(label).set_input_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    )
    page.get_by_label("Played by the rules of").select_option(rules)
    owner.button("Open in the workshop").click()
    expect(page.locator(".workshop-board image")).to_be_visible()


def spot(page, label, dx=0, dy=0):
    x, y = samples.centre(label)
    return page.evaluate(_ON_SCREEN, [x + dx, y + dy, samples.SIZE[0]])


def drag(page, first, *others):
    page.mouse.move(*first)
    page.mouse.down()
    for point in others:
        page.mouse.move(*point)
    page.mouse.up()


def rows(path):
    return list(csv.reader(path.read_text().splitlines()))[1:]


def test_from_a_module_to_the_first_move(owner, home):
    page, folder = owner.page, home[1] / "the-valley"
    dawn = [("Guards", "0203"), ("Staff", "0103"), ("Grenadiers", "0706"), ("Grenadiers", "0801")]
    start(owner, "VASSAL module", "valley.vmod", samples.module(dawn=dawn))
    expect(page.get_by_role("region", name="Problems")).to_contain_text("under Set-up")

    owner.button("Clear").click()
    drag(page, spot(page, "0101"), spot(page, "0103"))
    owner.button("Heavy woods").click()
    drag(page, spot(page, "0502"), spot(page, "0503"))
    page.get_by_role("button", name="Accept all").click()
    owner.button("Hexsides").click()
    owner.button("River").click()
    drag(page, spot(page, "0303", 17, -30), spot(page, "0303", 35), spot(page, "0303", 17, 30))
    owner.button("Road").click()
    drag(page, spot(page, "0101"), spot(page, "0104"))
    page.keyboard.press("Control+z")
    drag(page, spot(page, "0203"), spot(page, "0205"))

    page.get_by_role("tab", name="Counters").click()
    for name, side, values in [("Guards", "soviet", "4-3-6"), ("Grenadiers", "german", "2-3-4")]:
        page.get_by_label(f"Values of {name}", exact=True).fill(values)
        page.get_by_label(f"Side of {name}", exact=True).select_option(side)
    page.get_by_label("Values of Staff", exact=True).fill("0-0-6")
    page.get_by_label("Side of Staff", exact=True).select_option("soviet")
    page.get_by_label("Type of Staff", exact=True).select_option("hq")
    page.get_by_label("Range (HQ)").fill("4")

    page.get_by_role("tab", name="Tables").click()
    page.get_by_role("cell", name="A2", exact=True).first.click()
    page.keyboard.type("D1\n")

    page.get_by_role("tab", name="Set-up").click()
    owner.button("New scenario…").click()
    page.get_by_role("dialog").get_by_label("Title").fill("First clash")
    page.get_by_label("Start from").select_option(label="The module's set-up: Dawn (4 pieces)")
    owner.button("Start it").click()
    expect(page.get_by_text("Placed 4 counters.")).to_be_visible()

    page.get_by_role("tab", name="Rules").click()
    page.get_by_label("Divisions", exact=True).fill("1")
    page.keyboard.press("Control+s")
    expect(owner.button("Saved")).to_be_visible()
    assert rows(folder / "combat.csv")[0][:2] == ["1", "D1"]
    assert tomllib.loads((folder / "numbers.toml").read_text()) == {"stacking": {"divisions": 1}}
    woods = {label for label, terrain, *_ in rows(folder / "hexes.csv") if terrain == "heavy-woods"}
    assert woods == samples.WOODS
    assert sorted(rows(folder / "hexsides.csv")) == [
        ["0203", "0204", "road"],
        ["0204", "0205", "road"],
        ["0303", "0402", "river"],
        ["0303", "0403", "river"],
    ]

    owner.button("Play").click()
    owner.begin("first-clash", game="The Valley")
    second = owner.unit("grenadiers-2")
    assert (second["name"], second["hex"]) == ("Grenadiers (2)", "0801")
    owner.press("chit staff")
    owner.reach("select")
    owner.click_unit("guards")
    owner.click_hex("0205")
    assert owner.unit("guards")["hex"] == "0205"
    expect(page.get_by_role("img", name="Guards at 0205").locator("image")).to_be_visible()
    expect(page.locator("[data-tiles] image").first).to_be_visible()


def test_a_scan_by_keyboard_and_work_that_is_never_lost(owner, home):
    page, folder = owner.page, home[1] / "scan"
    start(owner, "Scan of a map", "scan.png", samples.printed_map())
    for label in ("0101", "0801", "0706"):
        page.mouse.click(*spot(page, label))
        page.keyboard.type(label)
    page.keyboard.press("Enter")
    page.get_by_role("button", name="It fits").click()
    page.mouse.move(*spot(page, "0303"))
    page.get_by_role("application").focus()
    for key in ("5", "Enter", "ArrowRight", "4", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".desk-caption")).to_have_text("0403 · Swamp")

    page.get_by_role("link", name="Workshop").click()
    owner.button("Go back to them").click()
    painted = page.get_by_text(re.compile(r"^2 of \d+ hexes painted"))
    expect(painted).to_be_visible()
    (folder / "hexes.csv").write_text("hex,terrain\n0101,city\n")
    page.on("dialog", lambda question: question.accept())
    page.reload()
    expect(page.get_by_text("Your unsaved changes are back")).to_be_visible()
    expect(painted).to_be_visible()
    owner.button("Save").click()
    owner.button("Save mine").click()
    expect(owner.button("Saved")).to_be_visible()
    assert [row for row in rows(folder / "hexes.csv") if row[1]] == [
        ["0303", "town"],
        ["0403", "swamp"],
    ]
    assert rows(folder / "replaced/hexes.csv") == [["0101", "city"]]
    assert page.evaluate("localStorage.getItem('hexside.workshop.scan')") is None


def test_a_set_up_joins_the_forces_where_a_game_lists_them(owner, home):
    page = owner.page
    module = samples.module("The World", lost=["guards.png"])
    start(owner, "VASSAL module", "world.vmod", module, "world-war-3")
    page.get_by_role("tab", name="Counters").click()
    owner.button("Forces").click()
    page.get_by_label("Values of Guards", exact=True).click()
    page.keyboard.type("3\n2\n1")  # The first has no image, and Enter still leads to the second.
    page.get_by_label("Country of grenadiers").select_option("ussr")
    page.get_by_role("tab", name="Set-up").click()
    owner.button("New scenario…").click()
    page.keyboard.type("Clash\n")
    owner.button("Save").click()
    expect(owner.button("Saved")).to_be_visible()

    units = hexside.load_game(home[1] / "the-world").rules("clash").opening().units
    assert {key: (unit.side, unit.points, unit.hex) for key, unit in units.items()} == {
        "guards": ("western", 3, "0203"),
        "staff": ("western", 2, "0102"),
        "grenadiers": ("eastern", 1, "0705"),
    }
