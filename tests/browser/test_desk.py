"""The rules desk, used as someone with the paper game would use it."""

import json
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from hexside.match.cases import judge

RGW = "red-god-of-war"

_ON_SCREEN = """([x, y]) => {
    const matrix = document.querySelector(".world").getScreenCTM();
    const point = new DOMPoint(x, y).matrixTransform(matrix);
    return [point.x, point.y];
}"""


class Desk:
    def __init__(self, page, server):
        self.page, self.server = page, server
        self.answer = page.get_by_role("region", name="Answer")
        self.values = page.get_by_role("group", name="Printed values")
        self.headline = self.answer.locator("article h2").first

    def open(self, path):
        self.page.goto(f"{self.server.address}#desk/{path}")
        self.page.locator(".desk-swatches svg").first.wait_for()
        self.settle()
        blank = json.dumps({"game": path.split("/")[0]}).encode()
        with urlopen(f"{self.server.address}api/v1/desk/map", blank) as answer:
            self._hexes = json.load(answer)["hexes"]

    def settle(self):
        self.page.locator(".desk-answer[aria-busy=false]").wait_for(state="attached")

    def at(self, *hexes):
        """The middle of a hex of the blank map, or of the side between two."""
        xs, ys = zip(*(self._hexes[label]["centre"] for label in hexes), strict=True)
        return self.page.evaluate(_ON_SCREEN, [sum(xs) / len(xs), sum(ys) / len(ys) + 1])

    def click(self, *hexes):
        self.page.mouse.click(*self.at(*hexes))
        self.settle()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def drop(self, side, counter, where):
        self.button(side).click()
        self.button(counter).click()
        self.click(where)

    def ask(self, question):
        self.page.get_by_label("Question", exact=True).select_option(question)

    def counter(self, unit):
        return self.page.locator(f'.desk-board [data-unit="{unit}"]')


@pytest.fixture
def desk(profile, server):
    page, errors = profile.new_page(), []
    page.on("pageerror", lambda error: errors.append(str(error)))
    yield Desk(page, server)
    assert errors == []


def test_an_attack_is_set_up_rolled_saved_and_opened(desk, tmp_path):
    page = desk.page
    desk.open(RGW)
    desk.drop("German", "Infantry division", "1010")
    desk.drop("Soviet", "Tank brigade", "1009")
    desk.values.get_by_label("Attack", exact=True).fill("12")
    desk.ask("attack")
    desk.click("1009")
    desk.click("1010")
    expect(desk.answer).to_contain_text("12 against 4")
    expect(desk.answer).to_contain_text("From our stand-in table")
    expect(desk.answer.locator(".desk-verdict")).to_have_count(0)

    desk.button("Terrain").click()
    desk.button("River").click()
    desk.click("1009", "1010")
    expect(desk.headline).to_contain_text("The errata sheet settles it")
    expect(desk.answer.locator(".desk-verdict")).to_have_text("No.")
    desk.answer.locator(".cite").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("From the published errata")
    page.keyboard.press("Escape")

    desk.button("Undo").click()
    page.get_by_label("Type them").fill("4")
    page.keyboard.press("Enter")
    expect(desk.answer).to_contain_text("You rolled 4.")
    with page.expect_download() as saving:
        desk.button("Save").click()
    saving.value.save_as(file := tmp_path / "saved.toml")
    assert any(note.facts.get("die") == 4 for note in judge(file).steps[1].ruling.sequel)

    desk.open("world-war-3")
    page.locator("input[type=file]").set_input_files(file)
    expect(desk.answer).to_contain_text("Step 2")
    expect(desk.counter("tank1")).to_have_count(1)


def test_our_no_is_only_an_opinion_and_a_mistake_survives_a_reload(desk):
    page = desk.page
    desk.open(RGW)
    desk.drop("Soviet", "Tank brigade", "1009")
    desk.drop("German", "Infantry division", "1010")
    desk.ask("attack")
    desk.click("1009")
    desk.click("1010")
    page.mouse.move(*desk.at("1009"))
    page.mouse.down()
    page.mouse.move(*desk.at("1008"), steps=3)
    page.mouse.up()
    expect(desk.headline).to_contain_text("The sheet is silent")
    expect(desk.answer).to_contain_text("Not a ruling: our stand-in rules would say no.")
    expect(desk.answer.locator(".desk-verdict")).to_have_count(0)

    attack = desk.values.get_by_label("Attack", exact=True)
    attack.fill("<b>x")
    expect(desk.answer.get_by_role("alert")).to_contain_text("whole number")
    page.reload()
    desk.settle()
    desk.click("1008")
    expect(attack).to_have_value("<b>x")
    attack.fill("5")
    expect(desk.answer.get_by_role("alert")).to_have_count(0)


def test_a_case_of_the_book_shows_both_readings_side_by_side(desk):
    desk.open("world-war-3/case/21.66b-as-written-2527")
    expect(desk.headline).to_contain_text("It depends on a reading")
    expect(desk.page.locator(".desk-question :checked")).to_contain_text("own steps")
    both = desk.answer.locator(".desk-both").first.locator("> div")
    expect(both).to_have_count(2)
    expect(both.locator(".desk-verdict")).to_have_text("No.")
    both.first.get_by_role("button", name="Use this reading").click()
    expect(both.first.get_by_role("button", name="In use")).to_be_visible()
    expect(desk.answer).to_contain_text("The file expects otherwise")


def test_a_position_is_set_up_by_keyboard(desk):
    desk.open(RGW)

    def press(button, *keys):
        desk.button(button).press("Enter")
        for key in keys:
            desk.page.keyboard.press(key)
        desk.settle()

    press("Tank brigade", "Enter")
    press("Terrain")
    press("River", "Enter", "ArrowUp", "Enter")
    press("Done")
    press("Pick on the map", "Enter")
    press("Tank brigade 1, Soviet, at 1010")
    expect(desk.page.get_by_label("Destination")).to_have_value("1009")
    expect(desk.answer).to_contain_text("moves to 1009 for 2")  # 1, and 1 for the river


def test_a_position_in_a_game_opens_and_loses_a_counter(desk, server):
    setup = json.dumps({"game": RGW, "scenario": "belyi"}).encode()
    with urlopen(f"{server.address}api/v1/matches", setup) as answer:
        saved = json.load(answer)
    key, seats = json.dumps(f"hexside.match.{saved['id']}"), json.dumps(json.dumps(saved))
    desk.page.add_init_script(f"localStorage.setItem({key}, {seats})")
    desk.open(f"{RGW}/match/{saved['id']}/soviet")
    counters = desk.page.locator(".desk-board [data-unit]")
    before = counters.count()
    assert before > 10
    counters.last.click(force=True)
    desk.button("Remove").click()
    desk.settle()
    expect(counters).to_have_count(before - 1)
    expect(desk.answer.get_by_role("alert")).to_have_count(0)


def test_a_new_question_starts_with_no_unit_chosen(desk):
    desk.open(RGW)
    desk.drop("German", "Infantry division", "1010")
    desk.drop("Soviet", "Tank brigade", "1009")
    desk.click("1009")
    desk.ask("attack")
    desk.click("1009")
    desk.click("1010")
    chosen = desk.page.locator(".desk-who [aria-pressed=true]")
    expect(chosen).to_have_attribute("aria-label", "Tank brigade 1, Soviet, at 1009")
    expect(desk.answer).to_contain_text("4 against 4")
