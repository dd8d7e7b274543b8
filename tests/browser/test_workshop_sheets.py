"""A classic game in the Counters, Tables, Set-up and Rules tabs."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

import hexside
from browser.driver import Player, Server
from hexside.match.creation import create_game

_PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}"""
_PICTURE = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>'


@pytest.fixture
def folder(tmp_path, request):
    create_game(tmp_path / "folders/ford", blank=getattr(request, "param", True), title="The ford")
    return tmp_path / "folders/ford"


@pytest.fixture
def designer(profile, folder):
    server = Server(folder.parents[1])
    try:
        player = Player(profile.new_page(), server, f"{server.address}#workshop/ford/counters")
        yield player
        assert player.errors == []
    finally:
        server.stop()


def keys(page, text):
    """Playwright would type a tab as a character."""
    for run in re.split("(\t)", text):
        page.keyboard.press("Tab") if run == "\t" else page.keyboard.type(run)


def make_counters(page, button):
    button("Add counters…").click()
    keys(page, "Foot\t4-3-6\t\t\t2\n")
    button("Done").click()
    names = ("red_cavalry.svg", "Red_guard.svg", "turn.svg")
    files = [{"name": name, "mimeType": "image/svg+xml", "buffer": _PICTURE} for name in names]
    with page.expect_file_chooser() as asked:
        button("Add pictures…").click()
    asked.value.set_files(files)
    expect(page.get_by_label("Values of red cavalry")).to_be_focused()
    keys(page, "2-8\n5-5-4\t3-3-4\n")
    button("Leave out as a marker").click()
    page.get_by_label("Values of Foot 2").click()
    page.get_by_label("Name", exact=True).fill("<b>Guards</b>")
    expect(page.get_by_role("heading", name="<b>Guards</b>")).to_be_visible()


def make_table(page, button):
    page.get_by_role("columnheader", name="die").click()
    page.evaluate(_PASTE, "\t1:1\t2:1\r\n1-3\tAR\tDR\r\n4-6\tDR\tBOOM\r\n")
    page.get_by_role("cell", name="BOOM").click()
    expect(page.locator("#sheets-cell")).to_contain_text("no result 'BOOM'")
    page.keyboard.type("D2")
    button("Add a column").click()
    page.keyboard.type("3:1\nDE\nDE")
    page.keyboard.press("ArrowUp")
    button("Remove rows").click()
    page.keyboard.press("Control+z")


def make_setup(page, button):
    def centre(name):
        box = page.get_by_role("img", name=name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    page.locator(".sheets-tray button", has_text="red cavalry").click()
    page.get_by_label("Hex", exact=True).click()
    page.keyboard.type("505\n")
    page.locator(".sheets-tray [aria-pressed=true]").click()  # The next is in hand, and stays so.
    page.get_by_label("Hex", exact=True).click()
    page.keyboard.type("0507\n0503\n")
    button("Done").click()
    (x, y), (_, below) = centre("red cavalry, at 0505"), centre("Red guard, at 0507")
    step = (below - y) / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y - step)
    page.mouse.up()
    button("Arrivals").click()
    button("Add an arrival").click()
    button("Pick on the map: Entry hexes").click()
    page.mouse.click(x, y - 3 * step)
    button("Add counters…").click()
    page.keyboard.press("Enter")
    button("Close").click()
    button("Conditions").click()
    page.locator("summary", has_text="Victory").click()
    button("Add to: Objectives").click()
    button("Pick on the map: Hexes").click()
    page.mouse.click(x, y + step)


def make_rules(page, button):
    button("Zones of control").click()
    page.get_by_label("Kind").select_option("locking")
    page.get_by_label("Your rule's number").fill("6.10")
    page.get_by_label("Your wording").fill("Nobody leaves a fight.")
    button("Result codes").click()
    page.get_by_label("Name to add to: Result codes").fill("D2")
    page.keyboard.press("Enter")
    page.get_by_label("Defender retreat").fill("2")
    button("House rules").click()
    button("Add to: House rules").click()
    page.keyboard.type("crowds")
    page.get_by_label("Change in: Settings", exact=True).select_option("stacking.limit")
    button("Change in: Settings: add it").click()
    page.get_by_role("textbox", name="Stacking: Limit").fill("3")


def test_a_game_from_a_blank_map(designer, folder):
    page = designer.page
    tabs = {"Counters": make_counters, "Tables": make_table, "Set-up": make_setup}
    for name, make in (tabs | {"Rules": make_rules}).items():
        page.get_by_role("tab", name=name).click()
        make(page, designer.button)
    designer.button("Save").click()
    expect(designer.button("Saved")).to_be_visible()

    game = hexside.load_game(folder)
    assert game.kit.tables["combat"].header == ("die", "1:1", "2:1", "3:1")
    assert game.kit.tables["combat"].rows[::5] == (("1", "AR", "DR", "DE"), ("6", "DR", "D2", "DE"))
    units = game.rules().opening().units
    assert {key: (unit.side, unit.type, unit.hex) for key, unit in units.items()} == {
        "red-cavalry": ("red", "cavalry", "0504"),
        "red-guard": ("red", "cavalry", "0507"),  # It took the type of the one before.
        "foot-1": ("blue", "infantry", "0503"),
        "foot-2": ("blue", "infantry", ""),
    }
    assert "Red guard,cavalry,,'5-5-4,'3-3-4" in (folder / "units.csv").read_text()
    assert game.kit.art.counters["red-guard"][0] == "images/red-guard.svg"
    card = tomllib.loads((folder / "scenarios/battle.toml").read_text())
    assert card["reinforcements"] == [{"turn": 2, "units": ["foot-2"], "entry": ["0502"]}]
    assert card["conditions"] == {"victory": {"hexes": [{"at": ["0506"]}]}}
    assert game.rulebook.rule("6.10").text == "Nobody leaves a fight."
    rules = tomllib.loads((folder / "game.toml").read_text())
    assert rules["sequence"] == {"phases": ["movement", "combat"]}
    assert (rules["zones"]["kind"], rules["results"]) == (
        "locking",
        {"D2": {"defender_retreat": 2}},
    )
    assert rules["house_rules"] == [{"name": "crowds", "settings": {"stacking": {"limit": 3}}}]


@pytest.mark.parametrize("folder", [False], ids=["example"], indirect=True)
def test_the_example_is_amended_and_printed(designer, folder):
    page, before = designer.page, (folder / "game.toml").read_text()
    page.get_by_role("tab", name="Rules").click()
    designer.button("Errata").click()
    # A column that only this game's terrain chart has.
    page.get_by_role("textbox", name="Movement cavalry").fill("4")
    designer.button("Print").click()
    expect(page.get_by_text(re.compile("turned on its side.* on one page"))).to_be_visible()

    lines = zip(before.splitlines(), (folder / "game.toml").read_text().splitlines(), strict=True)
    ((old, new),) = [(old, new) for old, new in lines if old != new]
    assert new == old.replace('"closed"', '"4"')
    page.emulate_media(media="print")
    a, b = page.locator(".leaf svg svg").evaluate("e => [e.getScreenCTM().a, e.getScreenCTM().b]")
    assert (a, -b * 40 * 3**0.5 * 25.4 / 96) == pytest.approx((0, 16), abs=0.01)
