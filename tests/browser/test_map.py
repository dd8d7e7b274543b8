"""Playing on the map: stacks, overlays, "why not?", overrides, the keyboard and touch."""

import re
from collections import Counter

from playwright.sync_api import expect

from browser.driver import Player


def movers_by_hex(player):
    ready = {offer["unit"] for offer in player.reach("select")}
    stacks = {}
    for unit in player.view()["units"]:
        if unit["id"] in ready:
            stacks.setdefault(unit["hex"], []).append(unit["id"])
    return sorted(stacks.items(), key=lambda pair: -len(pair[1]))


def empty_hexes(player):
    return set(player.board["map"]["hexes"]) - {unit["hex"] for unit in player.view()["units"]}


def costed(player):
    return set(player.page.locator(".cost").evaluate_all("(all) => all.map((c) => c.dataset.at)"))


def test_a_stack_moves_in_two_clicks_and_those_left_behind_are_named(player):
    page = player.page
    player.begin("mars")
    (start, stack), *others = movers_by_hex(player)
    assert len(stack) > 1
    ranges = [set(player.overlay("range", unit)[0]["hexes"]) for unit in stack]
    common = set.intersection(*ranges)

    player.click_hex(start)
    assert costed(player) <= common
    player.click_hex(min((set.union(*ranges) - common) & empty_hexes(player)))
    expect(page.locator(".refusal [data-rule]").first).to_be_visible()
    goal = min(costed(player) & empty_hexes(player))
    player.click_hex(goal)
    assert {player.unit(unit)["hex"] for unit in stack} == {goal}

    left = [player.unit(unit)["name"] for _, units in others for unit in units]
    expect(page.locator(".piece.ready")).to_have_count(len(left))
    before = player.view()
    page.locator('[data-action="done"]').click()
    expect(page.locator(".laggards button")).to_have_count(len(left))
    for name in left:
        expect(page.get_by_role("dialog")).to_contain_text(name)
    player.click(player.button("Go back"))
    assert player.view() == before


def test_the_tallest_stack_fans_out_and_a_click_takes_up_another(player):
    player.begin("central-front", game="World War 3")
    while player.view()["prompt"]["title"] != "Land movement":
        player.pass_on()
    units = player.view()["units"]
    [(tallest, height)] = Counter(unit["hex"] for unit in units).most_common(1)
    player.page.mouse.move(*player.locate(tallest))
    pieces = player.page.locator(".fan .counter")
    expect(pieces).to_have_count(height)
    for piece in pieces.all():
        expect(piece).to_be_in_viewport(ratio=1)

    (start, stack), *others = movers_by_hex(player)
    player.click_hex(start)
    assert set(player.view()["prompt"]["chosen"]) == set(stack)
    open_hexes = {move["hex"] for move in player.offers("move")}
    other, there = next(pair for pair in others if pair[0] not in open_hexes)
    player.click_hex(other)
    chosen = set(player.view()["prompt"]["chosen"])
    assert chosen and chosen <= set(there)


def test_a_unit_is_found_heard_and_moved_by_keys_alone(player):
    page, keys = player.page, player.page.keyboard
    player.begin()
    voice = page.locator(".map .spoken")
    player.reach("select")
    keys.press("n")
    expect(voice).to_contain_text("Enter: Select")
    said = voice.text_content()
    keys.press("ArrowUp")
    expect(voice).not_to_have_text(said)
    keys.press("ArrowDown")
    expect(voice).to_contain_text(said.partition("Enter")[0])

    keys.press("n")
    keys.press("Enter")
    player.settle()
    [unit] = map(player.unit, player.view()["prompt"]["chosen"])
    factor = unit["factors"][0]
    expect(voice).to_contain_text(f"{unit['name']}: Soviet, {factor['name']} {factor['text']}")
    for _ in player.offers("move"):
        keys.press("h")
        if goal := re.search(r"Enter: Move: (\d+)", voice.text_content()):
            break
    keys.press("Enter")
    player.settle()
    assert player.unit(unit["id"])["hex"] == goal[1]

    keys.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Overlay: Supply")


def test_an_overlay_follows_the_pointer_and_a_counter_is_dragged_by_consent(player):
    page, mouse = player.page, player.page.mouse
    player.begin()
    units = player.view()["units"]
    heights = Counter(unit["hex"] for unit in units)
    unit = next(u for u in units if heights[u["hex"]] == 1 and "2 of 2 steps" in u["details"])
    goal = min(empty_hexes(player))

    # No hex is asked for at this step, and its rule says so.
    player.click_hex(goal)
    rule = player.view()["prompt"]["rule"]
    expect(page.locator(".refusal [data-rule]")).to_have_attribute("data-rule", rule)
    page.keyboard.press("Escape")

    page.keyboard.press("r")
    mouse.move(*player.locate(unit["hex"]))
    shade = player.overlay("range", unit["id"])[0]
    expect(page.locator(".shade-key")).to_contain_text(unit["name"])
    marks = page.locator(".shade-marks text").all_text_contents()
    assert sorted(marks) == sorted(shade["hexes"].values())
    page.keyboard.press("r")
    expect(page.locator(".shade")).to_have_count(0)

    def agree():
        player.button("All sides agree").click()
        expect(page.get_by_role("dialog")).to_have_count(0)

    def drag(start, end):
        mouse.move(*player.locate(start))
        mouse.down()
        mouse.move(*end, steps=2)
        mouse.up()
        agree()

    goal = min(set(shade["hexes"]) & empty_hexes(player))
    player.button("Overrule").click()
    drag(unit["hex"], player.locate(goal))
    player.click_hex(goal)
    agree()
    changed = player.unit(unit["id"])
    assert (changed["hex"], changed["reduced"]) == (goal, True)
    drag(goal, (20, 400))
    assert player.unit(unit["id"])["hex"] is None


def test_a_tablet_is_played_by_touch_both_ways_up(chromium, server):
    size = {"width": 820, "height": 1180}
    with chromium.new_context(viewport=size, has_touch=True, reduced_motion="reduce") as tablet:
        player = Player(tablet.new_page(), server)
        page = player.page
        player.begin()
        start, stack = movers_by_hex(player)[-1]
        assert page.locator(".map").bounding_box()["width"] == 820
        assert player.button("Zones").bounding_box()["height"] >= 40
        enemy = next(u for u in player.view()["units"] if u["side"] == "german")
        page.touchscreen.tap(*player.locate(enemy["hex"]))
        player.settle()
        expect(page.locator(".hex-card")).to_contain_text(enemy["name"])

        page.set_viewport_size({"width": 1024, "height": 768})
        assert page.locator(".map").bounding_box()["width"] > 700
        piece = page.locator(f'.piece[data-unit="{stack[0]}"]')
        page.keyboard.press("f")
        before, touch = piece.bounding_box()["width"], tablet.new_cdp_session(page)
        for kind, gap in (("Start", 40), ("Move", 60), ("Move", 80), ("End", 0)):
            points = [{"x": 660 + way * gap, "y": 400} for way in (-1, 1) if gap]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        assert piece.bounding_box()["width"] > 1.3 * before

        # The click that a tap makes may reach the page only after `tap` has returned.
        page.touchscreen.tap(*player.locate(start))
        expect(page.locator(".cost").first).to_be_attached()
        player.settle()
        goal = min(costed(player) & empty_hexes(player))
        page.touchscreen.tap(*player.locate(goal))
        expect(piece).to_have_accessible_name(re.compile(f" at {goal}$"))
        assert player.unit(stack[0])["hex"] == goal
        assert player.errors == []
