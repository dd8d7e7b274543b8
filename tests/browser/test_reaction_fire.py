"""SS Panzer: the dice that a route draws, the chances of a fire, and entry fire."""

from playwright.sync_api import expect
from support import keen_decisions, step_name

import hexside


def advance(player, view):
    """Go to the hex that draws the most dice, or into an enemy's. Returns what was done."""
    enemies = {unit["hex"] for unit in view["units"] if unit["side"] != view["side"]}
    moves = player.offers("move")
    closing = [move for move in moves if move["hex"] in enemies]
    under_fire = [move for move in moves if move["hint"].endswith("d")]
    if under_fire:
        expect(player.page.get_by_text(under_fire[0]["hint"], exact=True).first).to_be_attached()
    if not closing + under_fire:
        player.press("hold")
        return "hold"
    player.click_hex((closing + under_fire)[0]["hex"], "Move")
    return "closing" if closing else "under fire"


def test_hill_252_is_played_to_the_end(player):
    page = player.page
    player.begin("hill-252", game="SS Panzer")
    done, before = set(), None
    while not (view := player.view())["result"]:
        assert view != before, f"the last click did nothing: {view['prompt']}"
        before, first = view, view["actions"][0]
        if view["preview"]:
            expect(page.get_by_role("list", name="Chances")).to_contain_text("step-loss")
            done.add(view["prompt"]["title"])
            player.press("resolve")
        elif player.offers("fire") and "Fire" not in done:
            player.press(player.offers("fire")[0]["text"])
        elif player.offers("hold"):
            done.add(advance(player, view))
        elif player.offers("done") and "Entry fire" in done:
            player.press("done")
        else:
            player.press(first["text"])

    assert done >= {"Fire", "closing", "Entry fire"}
    expect(page.get_by_role("status", name="Result", exact=True)).to_be_visible()


def test_a_click_on_an_enemy_that_cannot_be_fired_at_does_not_charge_it(player):
    player.begin("hill-252", game="SS Panzer")
    tank = next(unit["id"] for unit in player.view()["units"] if unit["hex"] == "2713")
    player.press(f"select {tank}")
    player.click_hex("2313")
    expect(player.page.get_by_role("menuitem").first).to_contain_text("Move into the enemy")
    expect(player.page.locator(".refusal")).to_contain_text("It cannot fire there.")
    assert player.unit(tank)["hex"] == "2713"


def choosing_a_target_in_close_combat():
    for seed in range(50):
        match = hexside.load_game("ss-panzer").start(seed=seed)
        for _ in keen_decisions(match, seed):
            choices = len(match.legal_actions(match.to_act[0]))
            if step_name(match) == "close-fire" and choices > 2:
                return match
    raise AssertionError("no close combat had two targets")


def test_a_unit_in_close_combat_is_offered_one_target_at_a_time(player):
    player.bring(choosing_a_target_in_close_combat())
    expect(player.page.locator(".asked")).to_be_in_viewport()
    expect(player.page.locator('[data-action^="fire "]').nth(1)).to_be_visible()
    expect(player.page.get_by_role("button", name="Fire at it all")).to_have_count(0)
