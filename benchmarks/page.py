"""The table in Chromium, in each game's largest scenario, beside a fixed reference workload.

python benchmarks/page.py [GAME] [--clicks N] [--loads N] [--json]

A click is timed from its event to the frame after the page has shown the answer. The first draw is
timed from the start of navigation, with an empty browser cache, to the frame after the table is up.
The server draws the map for the first load only, which shows in the 95th percentile.
A second draw is the same for a page that is opened again, with its files cached.
The reference draws 2,000 SVG shapes and waits for the same frame, between the clicks.
"""

import argparse
import json
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any
from urllib.request import Request, urlopen

from playwright.sync_api import Browser, Page, sync_playwright

import hexside
from hexside.games import installed

BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
FLAGS = ["--disable-background-networking", "--disable-component-update", "--no-first-run"]
REFERENCE_EVERY = 5

# A task posted from an animation frame runs once the page's thread has painted that frame.
STOPWATCH = """
window.painted = () => new Promise((done) =>
  requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
window.answers = [];
let clicked = 0;
addEventListener("click", (event) => { clicked = event.timeStamp; }, true);
new MutationObserver((changes) => {
  const table = changes.find(({ target }) => target.matches(".table"))?.target;
  const since = clicked;
  if (table?.ariaBusy === "false") answers.push(painted().then((now) => now - since));
}).observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
"""

REFERENCE = """async () => {
  const [space, start] = ["http://www.w3.org/2000/svg", performance.now()];
  const shapes = Array.from({ length: 2000 }, (_, n) => {
    const shape = document.createElementNS(space, "path");
    shape.setAttribute("d", `M${(n % 50) * 6} ${Math.floor(n / 50) * 3}l5 0l-2 ${start % 3}z`);
    return shape;
  });
  document.querySelector("svg").replaceChildren(...shapes);
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
}"""

# Where a hex is on the screen, if it is in sight and uncovered.
ON_SCREEN = """([x, y, period]) => {
  const matrix = document.querySelector(".world").getScreenCTM();
  const spots = [0, period, -period].map((by) => new DOMPoint(x + by, y).matrixTransform(matrix));
  const spot = spots.find(({ x, y }) => document.elementFromPoint(x, y)?.matches(".sheet"));
  return spot && [spot.x, spot.y];
}"""


@contextmanager
def served() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        options = ["--port", "0", "--no-browser", "--data-dir", folder]
        command = [sys.executable, "-m", "hexside", "serve", *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                said = server.stdout and re.search(r"http://\S+", server.stdout.readline())
                if not said:
                    raise SystemExit("The server did not start.")
                yield said[0]
            finally:
                server.terminate()


def drawn_in(page: Page) -> float:
    page.wait_for_function("() => answers.length > 0")
    return float(page.evaluate("answers.pop()"))


class Table:
    """A new game on the server, and pages that show it."""

    def __init__(self, address: str, game: str, scenario: str) -> None:
        self._address = address
        self._saved = self._ask("matches", body={"game": game, "scenario": scenario, "seed": 1})
        self._side = next(iter(self._saved["seats"]))

    @cached_property
    def _map(self) -> Any:
        """Not asked for sooner, so that the first load pays for the server's drawing of it."""
        return self._seated("/board")["map"]

    def open(self, browser: Browser) -> tuple[Page, float]:
        """A page with nothing cached, and the milliseconds that it took to draw."""
        key = f"hexside.match.{self._saved['id']}"
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        seat = f"localStorage[{json.dumps(key)}] ??= {json.dumps(json.dumps(self._saved))};"
        page.add_init_script(seat + STOPWATCH)
        page.goto(f"{self._address}#match/{self._saved['id']}")
        return page, drawn_in(page)

    def click(self, page: Page, pick: random.Random) -> float | None:
        """Play an action by a click. None if the click sent nothing, as when it opens a menu."""
        # Not by role: that search keeps the page busy into the click that is to be timed.
        way_on = page.locator("button:visible", has_text=re.compile("^(I am the|Skip$|Continue$)"))
        onward = page.locator("dialog[open] .primary, [role=menuitem]:visible").or_(way_on)
        if onward.count():
            onward.first.click()
        elif not self._click_an_action(page, pick):
            page.keyboard.press("Escape")
            page.wait_for_function("() => document.querySelector('.table').ariaBusy === 'false'")
            page.evaluate("answers.length = 0")
        page.wait_for_function("() => document.querySelector('.table').ariaBusy === 'false'")
        taken = page.evaluate("answers.splice(0).pop()")
        return None if taken is None else float(taken)

    def _click_an_action(self, page: Page, pick: random.Random) -> bool:
        actions = self._actions()
        pick.shuffle(actions)
        # Moves on the map come first, and now and then the phase is ended.
        ending = pick.random() < 0.15
        actions.sort(key=lambda a: (a["ends_phase"] != ending, not a["hex"], "drop" in a["effect"]))
        for action in actions:
            button = page.locator(f"[data-action={json.dumps(action['text'])}]:visible")
            if button.count():
                button.first.click()
                return True
            if action["hex"]:
                place = [*self._map["hexes"][action["hex"]]["centre"], self._map["period"]]
                if spot := page.evaluate(ON_SCREEN, place):
                    page.mouse.click(*spot)
                    return True
        return False

    def _actions(self) -> list[dict[str, Any]]:
        view = self._seated("")
        if view["to_act"] and self._side not in view["to_act"]:
            self._side = view["to_act"][0]
            view = self._seated("")
        return list(view["actions"])

    def _seated(self, path: str) -> Any:
        return self._ask(f"matches/{self._saved['id']}{path}", self._saved["seats"][self._side])

    def _ask(self, path: str, token: str = "", body: object = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {token}"}
        with urlopen(Request(f"{self._address}api/v1/{path}", data, headers)) as answer:
            return json.load(answer)


def spread(times: list[float]) -> dict[str, float]:
    high = statistics.quantiles(times, n=20, method="inclusive")[-1]
    return {"median": round(statistics.median(times), 1), "95th": round(high, 1), "n": len(times)}


def measure(browser: Browser, address: str, game: str, clicks: int, loads: int) -> dict[str, Any]:
    scenarios = hexside.load_game(game).describe()["scenarios"]
    scenario = max(scenarios, key=lambda each: (each["units"], each["hexes"]))["id"]
    table, pick = Table(address, game, scenario), random.Random(1)
    yardstick = browser.new_page()
    yardstick.set_content("<svg></svg>")

    draws: list[float] = []
    redraws: list[float] = []
    for _ in range(loads):
        page, taken = table.open(browser)
        draws.append(taken)
        page.reload()
        redraws.append(drawn_in(page))
        page.close()

    page, _ = table.open(browser)
    answers: list[float] = []
    reference: list[float] = []
    for tries in range(4 * clicks):
        if tries % REFERENCE_EVERY == 0 or len(reference) < 2:
            reference.append(yardstick.evaluate(REFERENCE))
        if (answer := table.click(page, pick)) is not None:
            answers.append(answer)
        if len(answers) == clicks:
            break
    page.close()
    yardstick.close()
    times = {"click": answers, "first draw": draws, "second draw": redraws, "reference": reference}
    return {"game": f"{game}, {scenario}"} | {name: spread(each) for name, each in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", help="by default, every installed game")
    parser.add_argument("--clicks", type=int, default=100)
    parser.add_argument("--loads", type=int, default=10)
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    if min(args.clicks, args.loads) < 2:
        parser.error("a percentile needs at least two clicks and two loads")
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        parser.error(f"one of these must be on PATH: {', '.join(BROWSERS)}")
    with served() as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        games = [args.game] if args.game else installed()
        reports = [measure(browser, address, game, args.clicks, args.loads) for game in games]
    if args.json:
        print(json.dumps(reports, indent=2))
        return
    for report in reports:
        print(f"{report.pop('game'):44}{'median':>8}{'95th':>8}{'n':>6}")
        for name, times in report.items():
            print(f"  {name + ', ms':42}{times['median']:8}{times['95th']:8}{times['n']:6}")


if __name__ == "__main__":
    main()
