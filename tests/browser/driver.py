"""A real server, and a player who uses the page by mouse and keyboard."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import Request, urlopen

PLUGINS = Path(__file__).parents[1] / "plugins"

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]

_COVERS = "**/scenarios/*/picture"

_AT_REST = """() => document.querySelector(".table")?.ariaBusy === "false"
    && document.querySelector(".map")?.ariaBusy !== "true"
"""

_ON_SCREEN = """([x, y, period]) => {
    const matrix = document.querySelector(".world").getScreenCTM();
    const { left, width } = document.querySelector(".sheet").getBoundingClientRect();
    const middle = (left + width / 2 - matrix.e) / matrix.a;
    if (period) x += period * Math.round((middle - x) / period);
    const point = new DOMPoint(x, y).matrixTransform(matrix);
    const clear = document.elementFromPoint(point.x, point.y)?.matches(".sheet") ?? false;
    return [point.x, point.y, clear];
}"""


class Server:
    def __init__(self, folder, plugins=False):
        self._environment = os.environ | ({"PYTHONPATH": str(PLUGINS)} if plugins else {})
        self._folder = folder
        self._port = "0"
        self.start()

    def start(self):
        """After a stop it takes the same port, by which the browser knows its games."""
        options = ["--port", self._port, "--no-browser", "--data-dir", str(self._folder)]
        self._process = subprocess.Popen(
            [sys.executable, "-m", "hexside", "serve", *options],
            stdout=subprocess.PIPE,
            text=True,
            env=self._environment,
        )
        said = re.search(r"http://[\d.]+:(\d+)/", self._process.stdout.readline())
        assert said, "the server did not print its address"
        self.address, self._port = said[0], said[1]

    def stop(self):
        self._process.kill()
        self._process.communicate()


class Player:
    """Acts only through the page. It reads the API to learn what there is to click."""

    def __init__(self, page, server, address=None, covers=False):
        """The start page's maps are slow to draw, so they are left blank without `covers`."""
        self.page = page
        self.server = server
        self.errors = []
        page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        if not covers:
            page.route(_COVERS, lambda route: route.fulfill(status=204))
        page.goto(address or server.address)
        self.game = page.get_by_role("region", name="Red God of War")

    def begin(self, scenario="belyi", *, game=None, seed="1", typed=False):
        form = self.page.get_by_role("region", name=game) if game else self.game
        form.locator(f'[name=scenario][value="{scenario}"]').check()
        if not form.locator("[name=seed]").is_visible():
            form.get_by_text("Dice and rule options").click()
        if typed:
            form.get_by_label("We roll our own dice").check()
        else:
            form.locator("[name=seed]").fill(seed)
        form.get_by_role("button", name=re.compile("^Play (?!by)")).click()
        self.sit_down()

    def bring(self, match, side=None, **more):
        """Open a match's record, or a side's copy of it, at the table."""
        request = Request(f"{self.server.address}api/v1/records", match.record.text(side))
        with urlopen(request) as answer:
            opened = json.load(answer)
        saved = {"id": opened["id"], "seats": opened["seats"], "title": "", "progress": ""} | more
        self.page.evaluate(
            "(game) => localStorage.setItem('hexside.match.' + game.id, JSON.stringify(game))",
            saved,
        )
        self.page.goto(f"{self.server.address}#match/{saved['id']}")
        self.sit_down()

    def sit_down(self):
        self.settle()
        self.page.unroute(_COVERS)  # While there is any route, every request waits for Playwright.
        self._id = self.page.url.rpartition("/")[2]
        saved = self.page.evaluate(
            "(key) => localStorage.getItem(key)", f"hexside.match.{self._id}"
        )
        self._seats = json.loads(saved)["seats"]
        self._side = next(iter(self._seats))
        self.board = self._ask("/board")

    def view(self):
        """The position, as the side that is to act sees it."""
        view = self._ask("")
        due = [side for side in view["to_act"] if side in self._seats]
        if due and self._side not in due:
            self._side = due[0]
            view = self._ask("")
        return view

    def lift(self):
        """Raise the curtain, as the side that is to act."""
        name = self.board["sides"][self.view()["side"]]["name"]
        self.click(self.button(f"I am the {name} player"))

    def log(self):
        return self._ask("/table")["log"]

    def check(self, action):
        return self._ask("/checks", json.dumps({"action": action}).encode())

    def overlay(self, name, unit):
        return self._ask(f"/overlay?name={name}&unit={unit}")

    def expect_errors(self, words):
        """Chromium reports each failed request in its console, even if the page copes."""
        assert self.errors and all(words in error for error in self.errors), self.errors
        self.errors.clear()

    def offers(self, verb):
        return [action for action in self.view()["actions"] if action["verb"] == verb]

    def unit(self, unit_id):
        view = self.view()
        return next(unit for unit in view["units"] + view["off_map"] if unit["id"] == unit_id)

    def settle(self):
        self.page.wait_for_function(_AT_REST)

    def click(self, locator):
        locator.click()
        self.settle()

    def press(self, action):
        """Click the button for an action, and end the phase even if units have yet to act."""
        self.click(self.page.locator(f'[data-action="{action}"]').first)
        if action in ("done", "send") and (anyway := self.page.locator(".ending .primary")).count():
            self.click(anyway)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def locate(self, label):
        """Where a hex is on the screen. The map is dragged if it is out of sight."""
        centre = [*self.board["map"]["hexes"][label]["centre"], self.board["map"]["period"]]
        x, y, clear = self.page.evaluate(_ON_SCREEN, centre)
        if not clear:
            # A stack under the mouse may have fanned out over it.
            self.page.locator("body").dispatch_event("pointerdown")
            frame, mouse = self.page.locator(".sheet").bounding_box(), self.page.mouse
            middle_x, middle_y = frame["x"] + frame["width"] / 2, frame["y"] + frame["height"] / 2
            mouse.move(middle_x, middle_y)
            mouse.down()
            mouse.move(2 * middle_x - x, 2 * middle_y - y)
            mouse.up()
            x, y, _ = self.page.evaluate(_ON_SCREEN, centre)
        return x, y

    def click_hex(self, label, choice=None):
        """Click a hex, and take `choice` from the menu if one opens."""
        self.page.mouse.click(*self.locate(label))
        if choice and self.page.locator(".menu:focus-within").count():
            self.page.get_by_role("menuitem", name=choice).first.click()
        self.settle()

    def fan(self, label):
        self.page.mouse.click(*self.locate(label), button="right")
        return self.page.get_by_role("menu")

    def click_unit(self, unit_id):
        unit = self.unit(unit_id)
        name = re.compile(rf" {re.escape(unit['name'])}$")
        if sum(other["hex"] == unit["hex"] for other in self.view()["units"]) > 1:
            self.click(self.fan(unit["hex"]).get_by_role("menuitem", name=name).first)
        else:
            self.click_hex(unit["hex"], name)

    def send(self, unit_id, label):
        """Take a unit in hand, from the panel or else from the map, and give it a hex."""
        counter = self.button(f"Choose: {self.unit(unit_id)['name']}")
        if not counter.count():
            self.click_unit(unit_id)
        elif counter.get_attribute("aria-pressed") != "true":
            counter.click()
        self.click_hex(label)

    def reach(self, verb):
        """Supply every HQ and pass, until an action with this verb is offered. Returns those."""
        while not (wanted := self.offers(verb)):
            assert not self.view()["result"], f"the game ended with no chance to {verb}"
            self.pass_on()
        return wanted

    def pass_on(self):
        actions = self.view()["actions"]
        first = {action["verb"]: action for action in reversed(actions)}
        self.press((first.get("supply") or first.get("done") or actions[0])["text"])

    def declare(self, target):
        """Attack a hex with every unit that can."""
        self.click_hex(target)
        while joining := self.offers("commit"):
            self.click_hex(self.unit(joining[0]["unit"])["hex"], "Commit")

    def override(self, change, **fields):
        """Fill in the form, by the start of each field's label, and propose it."""
        self.button("Overrule…").click()
        form = self.page.get_by_role("dialog")
        form.get_by_label("Change").select_option(change)
        for label, value in fields.items():
            control = form.get_by_label(re.compile(f"^{label.replace('_', ' ')}", re.I))
            is_list = control.evaluate("(control) => control.matches('select')")
            (control.select_option if is_list else control.fill)(value)
        self.click(self.button("Propose"))

    def _ask(self, path, body=None):
        headers = {"Authorization": f"Bearer {self._seats[self._side]}"}
        address = f"{self.server.address}api/v1/matches/{self._id}{path}"
        with urlopen(Request(address, body, headers)) as answer:
            return json.load(answer)
