"""The starter, from the start page to its victory ruling, and then at its desk."""

import pytest
from playwright.sync_api import expect

from browser.driver import Player, Server
from browser.test_desk import Desk
from hexside.match.creation import create_game


@pytest.fixture
def server(tmp_path):
    create_game(folder := tmp_path / "folders/mine")
    (folder / "scenarios/crossing.toml").write_text(
        'title = "Noon"\nturns = 1\n[setup]\nguard = "0505"\nrifles = "0605"\nmarlow = "0905"\n'
        '[[conditions.reminders]]\nrule = "11.1"\ntitle = "The town militia"\n'
        'text = "It turns out."\nside = "red"\nphase = "movement"\n'
    )
    server = Server(tmp_path)
    yield server
    server.stop()


def test_a_designers_game_is_played_by_its_own_numbers(profile, server):
    player = Player(page := profile.new_page(), server)
    card = page.get_by_role("region", name="Kestrel Bridge")
    card.get_by_text("Dice and rule options").click()
    card.get_by_role("group", name="Errata and house rules").get_by_label("Cavalry pur").uncheck()
    player.begin("crossing", game="Kestrel Bridge", typed=True)
    assert [each["name"] for each in player.board["overlays"]] == ["range", "zones"]

    player.click_unit("guard")
    player.click_hex("0902")
    expect(page.get_by_role("button", name="Moving")).to_contain_text("4.0")
    player.press("deselect")
    player.press("done")
    player.declare("0605")
    player.press("resolve")
    player.press("roll 6")
    assert [unit["id"] for unit in player.view()["units"]] == ["guard", "marlow"]
    while player.view()["side"] == "blue":
        player.press("done")

    reminder = page.get_by_role("note", name="Special rule")
    expect(reminder).to_contain_text("Remember: The town militia")
    reminder.get_by_role("button", name="Apply it by override").click()
    form = page.get_by_role("dialog")
    form.get_by_label("Change").select_option("add")
    form.get_by_label("Unit", exact=True).select_option(label="Kestrel Militia")
    form.get_by_label("Hex number").fill("0904")
    player.click(player.button("Propose"))
    player.press("consent")
    assert player.unit("militia")["hex"] == "0904"
    while not player.view()["result"]:
        player.press("done")
    expect(page.get_by_role("region", name="Decision")).to_contain_text("Red victory")

    desk = Desk(page, server)
    desk.open("mine")
    for side, where in (("Blue", "1009"), ("Red", "1010")):
        desk.button(side).click()
        page.get_by_role("group", name="Counters").get_by_text("Infantry").first.click()
        desk.click(where)
        desk.values.get_by_label("Attack", exact=True).fill("8")
        desk.values.get_by_label("Defence", exact=True).fill("4")
    desk.ask("attack")
    desk.click("1009")
    desk.click("1010")
    expect(desk.headline).to_contain_text("rules settle it")
    expect(desk.answer).to_contain_text("column 2:1")
    expect(desk.answer).to_contain_text("special rules that players apply themselves: 11.1")
    expect(desk.answer).not_to_contain_text("stand-in")
    assert player.errors == []
