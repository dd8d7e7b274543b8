"""A map that wraps, and a game's own panel, on Ringworld. Its seam lies between columns 6 and 1."""

import re

import pytest
from playwright.sync_api import expect

from browser.driver import Server


@pytest.fixture(scope="module")
def server(chromium, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("games"), plugins=True)
    yield server
    server.stop()


@pytest.fixture
def red(player):
    player.begin("ring", game="Ringworld")
    player.lift()
    return player


def send_all(player):
    player.press("send")
    for _ in range(2):
        player.lift()
        player.press("send")
    if player.page.locator(".playback").is_visible():
        player.click(player.page.get_by_role("button", name=re.compile("Skip|Continue")))
    player.lift()


def test_the_map_pans_without_end_and_hexes_stay_under_the_pointer(red):
    page = red.page
    for key in ("ArrowLeft", "ArrowRight"):
        for _ in range(3):
            for _ in range(5):
                page.keyboard.press(key)
            for label in ("21", "26"):
                page.mouse.move(*red.locate(label))
                expect(page.locator(".hex-card > strong")).to_have_text(label)


def test_a_march_is_ordered_by_a_click_across_the_seam(red):
    for _ in range(3):
        red.page.keyboard.press("ArrowLeft")
    (west, _), (east, _) = red.locate("26"), red.locate("21")
    assert west < east
    red.click_hex("21")
    red.click_hex("26", "March")
    send_all(red)
    assert red.unit("red-a")["hex"] == "26"


def test_a_line_takes_the_short_way_and_is_named_in_the_hex_card(red):
    width = red.page.locator(".plot.line .shaft").evaluate("(line) => line.getBBox().width")
    assert width == pytest.approx(red.board["map"]["period"] / 6, abs=0.1)
    red.page.mouse.move(*red.locate("36"))
    expect(red.page.locator(".hex-card")).to_contain_text("The ring road")
    expect(red.page.locator(".territory")).to_have_count(3)


def test_a_decision_opens_its_panel_and_is_made_there(red):
    page = red.page
    expect(page.get_by_role("tab", selected=True)).to_have_text("Status")
    send_all(red)
    expect(page.get_by_role("tab", selected=True)).to_have_text("Muster")
    page.get_by_role("row", name="green-a").hover()
    assert page.locator(".lit-hexes").get_attribute("d")
    red.press("recruit red-a 26")
    assert red.unit("new-1")["hex"] == "26"
