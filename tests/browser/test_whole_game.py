"""Belyi, from the start screen to the victory ruling, by clicks alone."""

from collections import Counter
from math import dist

from playwright.sync_api import expect


class General:
    """Makes one move and one attack a turn for each side, and more until he has seen a retreat."""

    def __init__(self, player):
        self.player = player
        self.done = Counter()
        self.has_retreated = False

    def decide(self, view):
        player, offers = self.player, {}
        for action in view["actions"]:
            offers.setdefault(action["verb"], []).append(action)
        self.has_retreated |= "retreat" in offers

        if "select" in offers and self.may(view, "move"):
            player.click_unit(offers["select"][-1]["unit"])
        elif "move" in offers:
            nearest = min(offers["move"], key=lambda move: self.to_enemy(view, move["hex"]))
            player.click_hex(nearest["hex"], "Move")
        elif "attack" in offers and self.may(view, "attack"):
            target = max(offers["attack"], key=lambda attack: self.edge(view, attack["hex"]))
            player.declare(target["hex"])
            player.press("resolve")
            expect(player.page.get_by_role("status", name="Combat result")).to_be_visible()
        elif "retreat-stack" in offers:
            player.click_hex(offers["retreat-stack"][0]["hex"])
        elif both := offers.get("retreat") or offers.get("place"):
            player.send(both[-1]["unit"], both[-1]["hex"])
        elif "lose" in offers:
            player.click_unit(offers["lose"][0]["unit"])
        else:
            player.pass_on()

    def may(self, view, deed):
        key = view["turn"], view["side"], deed
        self.done[key] += 1
        return self.done[key] <= (1 if self.has_retreated else 3)

    def apart(self, a, b):
        hexes = self.player.board["map"]["hexes"]
        return dist(hexes[a]["centre"], hexes[b]["centre"])

    def to_enemy(self, view, label):
        enemies = [unit for unit in view["units"] if unit["side"] != view["side"]]
        return min((self.apart(label, unit["hex"]) for unit in enemies), default=0)

    def edge(self, view, target):
        """Own counters next to a hex, for each counter in it."""
        reach = 2 * dist((0, 0), self.player.board["map"]["corners"][0])
        near = [unit for unit in view["units"] if self.apart(unit["hex"], target) < reach]
        own = sum(unit["side"] == view["side"] for unit in near)
        return own / sum(unit["hex"] == target for unit in near)


def test_belyi_is_played_to_the_victory_ruling(player):
    page = player.page
    expect(player.game.get_by_text("unofficial reconstruction")).to_be_visible()
    player.begin("belyi")

    general, before = General(player), None
    while not (view := player.view())["result"]:
        assert view != before, f"the last click did nothing: {view['prompt']}"
        name = player.board["sides"][view["side"]]["name"]
        assert page.locator(".due").text_content() == f"{name} to act"
        general.decide(view)
        before = view

    log = player.log()
    played = {line["action"].split()[0].removesuffix("-stack") for line in log}
    assert {"supply", "move", "resolve", "retreat"} <= played
    result = page.get_by_role("status", name="Result", exact=True)
    expect(result).to_contain_text(log[-1]["events"][-1]["text"])
    expect(result.locator("dd")).to_have_text(list(map(str, view["result"]["points"].values())))
    expect(result.locator("[data-rule]")).to_have_attribute("data-rule", "RGW-base-victory")
    shown = page.locator(".piece").evaluate_all("(all) => all.map((piece) => piece.ariaLabel)")
    assert sorted(shown) == sorted(f"{unit['name']} at {unit['hex']}" for unit in view["units"])
    assert player.errors == []
