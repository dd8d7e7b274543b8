"""An owner's copy in the page: its art at the table and the desk, its book, and on paper."""

import io
import re

import pytest
from owners_copy import SPOT, owners_copy
from PIL import Image
from playwright.sync_api import expect

from browser.driver import Player, Server

KEY = "Mine <b>#1"
WORDING = """warn = "all"

[RGW-base-supply-points]
number = "8.1"
text = "As <i>printed</i>."
"""
MILLIMETRE = 96 / 25.4


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    data = tmp_path_factory.mktemp("home")
    (owners_copy(data / "folders" / KEY) / "rules.toml").write_text(WORDING)
    server = Server(data)
    yield server
    server.stop()


def is_red(player, label):
    x, y = player.locate(label)
    shot = player.page.screenshot(clip={"x": x, "y": y, "width": 1, "height": 1})
    red, green, _ = Image.open(io.BytesIO(shot)).convert("RGB").getpixel((0, 0))
    return red > 200 and green < 80


def test_the_table_shows_the_art_and_leads_to_its_own_book_and_desk(profile, home):
    player = Player(profile.new_page(), home)
    page = player.page
    player.begin(game=KEY)
    page.wait_for_load_state("networkidle")
    army = page.get_by_role("img", name="41st Army at")
    expect(army.locator("image")).to_be_visible()
    expect(army).to_have_class(re.compile("ready"))
    expect(page.locator("[data-tiles] image")).to_have_count(2)
    page.wait_for_function(
        "() => performance.getEntriesByType('resource').some(r => /0-0-0/.test(r.name))"
    )
    assert is_red(player, SPOT)
    player.button("Art").click()
    expect(army.locator("image")).to_be_hidden()
    assert not is_red(player, SPOT)
    page.keyboard.press("v")

    page.locator(".decision .cite", has_text="8.1").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("As <i>printed</i>.")
    book = page.get_by_role("link", name="Read it in the book").get_attribute("href")
    page.keyboard.press("Escape")

    player.reach("select")
    player.click_unit("262rd")
    assert "0721" not in [action["hex"] for action in player.offers("move")]
    player.click_hex("0721")
    expect(page.get_by_role("img", name="262nd Rifle Division at 0721")).to_be_attached()
    expect(page.locator(".decision .warning").last).to_contain_text("movement points")

    player.button("More").click()
    page.goto(home.address + page.get_by_role("link", name="rules desk").get_attribute("href"))
    expect(page.locator('.desk-board [data-unit="41a"] image')).to_be_visible()
    expect(page.locator(".desk-board [data-tiles]")).to_be_visible()
    page.goto(home.address + book)
    expect(page.locator(".sought")).to_contain_text(re.compile("^8.1 .*Owner.s wording"))
    assert player.errors == []


def test_paper_is_true_to_size(profile, home):
    player = Player(profile.new_page(), home, f"{home.address}#print/ss-panzer")
    page = player.page

    def boxes(selector, **choices):
        page.emulate_media(media="screen")
        for name, value in choices.items():
            page.select_option(f"[name={name}]", value)
        expect(player.button("Print")).to_be_enabled()
        page.emulate_media(media="print")
        found = page.locator(selector).evaluate_all(
            "all => all.map(e => e.getBoundingClientRect())"
        )
        return [{key: value / MILLIMETRE for key, value in box.items()} for box in found]

    ruler, *_ = boxes(".millimetres", paper="a4", hex="19")
    assert ruler["width"] == pytest.approx(100, abs=0.1)
    first, second = page.locator(".leaf svg svg").evaluate_all(
        "all => all.slice(0, 2).map(e => [e.getScreenCTM().a, e.viewBox.baseVal.x])"
    )
    unit = first[0] / MILLIMETRE
    assert unit * 40 * 3**0.5 == pytest.approx(19, abs=0.01)
    assert unit * (second[1] - first[1]) == pytest.approx(190 - 10, abs=0.01), "they overlap"

    selector = '.leaf [data-unit="lah-pz5"] > svg > rect:first-child'
    front, back = boxes(selector, part="counters", side="0.625", paper="letter")
    assert (front["width"], front["height"]) == pytest.approx((15.875, 15.875), abs=0.01)
    assert front["left"] == pytest.approx(215.9 - back["right"], abs=0.01)
    pdf = page.pdf(prefer_css_page_size=True)
    assert len(re.findall(rb"/MediaBox \[0 0 612 792\]", pdf)) == page.locator(".leaf").count()
    assert player.errors == []
