"""The page, one part at a time."""

import re
from collections import Counter

from playwright.sync_api import expect

from browser.driver import Player

HOSTILE = "<img/src=x/onerror=alert(1)></text><script>alert(2)</script>&amp;"


def select_a_mover(player):
    """Select a unit that can reach an empty hex. Returns it and those moves."""
    for offer in reversed(player.reach("select")):
        player.click_unit(offer["unit"])
        taken = {unit["hex"] for unit in player.view()["units"]}
        if moves := [move for move in player.offers("move") if move["hex"] not in taken]:
            return player.unit(offer["unit"]), moves
        player.press("deselect")
    raise AssertionError("no unit can move")


def test_the_start_page_shows_each_games_map(profile, server):
    player = Player(profile.new_page(), server, covers=True)
    expect(player.game).to_be_visible()
    for cover in player.page.get_by_role("img", name="The map of").all():
        cover.scroll_into_view_if_needed()
        expect(cover).not_to_have_js_property("naturalWidth", 0)
    expect(player.game.get_by_role("img", name="The map of Belyi")).to_be_visible()
    assert player.errors == []


def test_a_move_shows_its_costs_and_can_be_undone(player):
    page = player.page
    player.begin()
    unit, moves = select_a_mover(player)
    costs = page.locator(".cost").evaluate_all(
        "(all) => all.map((c) => [c.dataset.at, c.textContent])"
    )
    assert dict(costs) == {move["hex"]: move["hint"] for move in player.offers("move")}

    player.click_hex(moves[0]["hex"])
    piece = page.locator(f'.piece[data-unit="{unit["id"]}"]')
    expect(piece).to_have_accessible_name(f"{unit['name']} at {moves[0]['hex']}")
    expect(piece).to_contain_class("spent")

    # A selection made and dropped in between is passed over.
    player.press(player.offers("select")[0]["text"])
    page.keyboard.press("Escape")
    player.settle()
    player.click(player.button("Undo"))
    expect(piece).to_have_accessible_name(f"{unit['name']} at {unit['hex']}")
    expect(page.locator(".log .undone")).to_contain_text(f"moves to {moves[0]['hex']}")
    expect(page.locator(".log")).not_to_contain_text("has an allowance")


def test_a_click_on_a_friend_asks_whether_to_join_it_or_select_it(player):
    page = player.page
    player.begin()
    ready = [player.unit(offer["unit"]) for offer in player.reach("select")]
    for mover in reversed(ready):
        player.click_unit(mover["id"])
        open_hexes = {move["hex"] for move in player.offers("move")}
        if friend := next((unit for unit in ready if unit["hex"] in open_hexes), None):
            break
        player.press("deselect")

    player.click_hex(friend["hex"])
    expect(page.get_by_role("menuitem", name=f"Move: {friend['hex']}")).to_be_visible()
    player.click(page.get_by_role("menuitem", name=f"Select instead {friend['name']}"))
    assert player.view()["prompt"]["chosen"] == [friend["id"]]
    assert player.unit(mover["id"])["hex"] == mover["hex"]


def test_a_refusal_gives_its_clause_and_the_clause_opens_its_rule(player):
    page = player.page
    player.begin()
    unit, _ = select_a_mover(player)
    before = player.view()
    enemy = next(other for other in before["units"] if other["side"] != unit["side"])
    player.click_hex(enemy["hex"])
    note = player.check(f"move {enemy['hex']}")["notes"][0]
    expect(page.locator(".refusal")).to_contain_text(note["text"])
    assert player.view() == before

    page.locator(".refusal [data-rule]").first.click()
    rule = next(rule for rule in player.board["rules"] if rule["id"] == note["cites"][0])
    for part in ("id", "title", "text", "source"):
        expect(page.get_by_role("dialog")).to_contain_text(rule[part])

    player.button("All rules").click()
    page.get_by_role("searchbox").fill("7.25")
    found = page.locator(".rule", has=page.get_by_text("RGW-7.25", exact=True))
    expect(found).to_contain_text("In force in this game")
    assert page.locator(".rule").count() < len(player.board["rules"]) / 4


def test_the_preview_shows_each_shift_with_its_clause(player):
    page = player.page
    player.begin()
    player.declare(player.reach("attack")[0]["hex"])
    preview = player.view()["preview"]
    facts, odds = preview["facts"], page.get_by_role("region", name="Odds")

    shown = odds.locator(".items li").evaluate_all(
        """(rows) => rows.map((row) => ({
            label: row.firstChild.firstChild.data,
            value: row.lastChild.textContent,
            cites: [...row.querySelectorAll("[data-rule]")].map((cite) => cite.dataset.rule),
        }))"""
    )
    assert shown == preview["items"]
    shifts = [item for item in shown if item["label"].startswith("Shift")]
    assert shifts and all(item["cites"] for item in shifts)
    figures = odds.locator("dd").all_text_contents()
    assert int(figures.pop(3)) == sum(int(item["value"] or 0) for item in shifts)
    assert figures == [str(facts[name]) for name in ("attack", "defense", "odds", "column")]

    heading, *results = page.locator(".chart-card .lit").all_text_contents()
    assert heading == facts["column"]
    chances = [f"{result}{faces} in 6" for result, faces in Counter(results).items()]
    assert sorted(odds.locator(".chances li").all_text_contents()) == sorted(chances)


def test_typed_dice_and_a_retreat_of_one_unit(player):
    page = player.page
    player.begin(typed=True)
    target = player.reach("attack")[0]["hex"]
    assert any(line["action"].startswith("draw") for line in player.log())
    player.declare(target)
    player.press("resolve")
    rows = player.view()["prompt"]["chart"]["rows"]
    column, code = next(pair for pair in zip(rows[0], rows[4], strict=True) if pair[1][0] == "R")
    player.override("column", column=column)
    player.press("consent")

    expect(page.locator(".outcomes button")).to_have_count(6)
    player.click(player.button("Roll 4"))
    result = page.get_by_role("status", name="Combat result")
    expect(result).to_contain_text(f"Rolled 4 on {column}. {code}")
    expect(page.locator(".stamp")).to_have_attribute("data-at", target)

    retreat = player.offers("retreat")[0]
    player.send(retreat["unit"], retreat["hex"])
    assert retreat["text"] in [line["action"] for line in player.log()]


def test_overrides_wait_for_consent_and_are_marked(player):
    page = player.page
    player.begin()
    view = player.view()
    unit = next(unit for unit in view["units"] if "2 of 2 steps" in unit["details"])
    empty = min(set(player.board["map"]["hexes"]) - {each["hex"] for each in view["units"]})

    player.override("move", unit=unit["id"], hex=empty)
    assert player.view()["side"] != view["side"]
    expect(page.locator(".asked")).to_contain_text(f"{unit['name']} is moved to {empty}")
    player.press("decline")
    assert player.unit(unit["id"]) == unit

    changes = [
        ("move", {"unit": unit["id"], "hex": empty}, ("hex", empty)),
        ("flip", {"unit": unit["id"]}, ("reduced", True)),
        ("remove", {"unit": unit["id"]}, ("hex", None)),
        ("add", {"unit": unit["id"], "hex": unit["hex"]}, ("hex", unit["hex"])),
    ]
    for change, fields, (field, value) in changes:
        player.override(change, **fields)
        player.press("consent")
        assert player.unit(unit["id"])[field] == value
    player.override("track", track="weather", value="mud")
    player.press("consent")
    expect(page.get_by_role("tabpanel")).to_contain_text("Mud")
    player.override("skip")
    player.press("consent")
    expect(page.locator(".log .override")).to_have_count(6)

    player.override("result", result="D1")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("There is no combat")
    player.expect_errors("409")


def test_a_double_click_acts_once(player):
    player.begin()
    # The second click must neither answer nor dismiss the question that the first brings up.
    player.page.locator('[data-action="done"]').dblclick()
    player.page.locator(".ending .primary").dblclick()
    player.settle()
    assert [line["action"] for line in player.log()] == ["start", "done"]

    # The second click comes after the answer to the first, and lands on the next decision.
    unit = player.unit(player.reach("select")[0]["unit"])
    mouse = player.page.mouse
    player.click_unit(unit["id"])
    mouse.move(*player.locate(player.offers("move")[-1]["hex"]))
    mouse.down(click_count=2)
    mouse.up(click_count=2)
    player.settle()
    assert player.view()["prompt"]["chosen"] == [unit["id"]]
    expect(player.page.get_by_role("menu")).to_be_hidden()


def test_the_options_reach_the_match(player):
    form = player.game
    form.get_by_text("Dice and rule options").click()
    form.locator('[name=on][value="RGW-4.3"]').uncheck()
    form.locator('[name=warn][value="RGW-base-stacking"]').check()
    form.locator('[name="reading first-attack"][value=turn]').check()
    player.begin()
    options = player.view()["options"]
    assert (options["off"], options["warn"]) == (["RGW-4.3"], ["RGW-base-stacking"])
    assert options["readings"]["first-attack"] == "turn"


def test_the_campaign_brings_the_activated_units_into_view(player):
    page = player.page
    player.begin("campaign")
    player.press(player.offers("supply")[0]["text"])
    while not player.offers("select"):
        player.press("done")
    pieces = page.locator(".piece.ready")
    expect(pieces).to_have_count(len(player.offers("select")))
    for piece in pieces.all():
        expect(piece).to_be_in_viewport(ratio=1)
    assert pieces.first.bounding_box()["width"] > 32

    player.button("Fit the whole map").click()
    for corner in (min(player.board["map"]["hexes"]), max(player.board["map"]["hexes"])):
        x, y = player.locate(corner)
        assert 0 < x < 1280 and 0 < y < 720
    expect(page.locator("[data-hex]").first).to_be_hidden()


def test_a_game_outlives_the_page_and_the_server(player, profile, server):
    player.begin()
    unit, moves = select_a_mover(player)
    before = player.view()

    server.stop()
    try:
        player.click_hex(moves[0]["hex"])
        expect(player.page.locator("#trouble")).to_contain_text("cannot be reached")
    finally:
        server.start()
    player.click(player.button("Try again"))
    expect(player.page.locator("#trouble")).to_be_hidden()
    player.expect_errors("ERR_CONNECTION")
    player.page.close()

    again = Player(profile.new_page(), server)
    again.page.get_by_role("link", name="Resume").click()
    again.sit_down()
    assert again.view() == before
    again.click_hex(moves[0]["hex"])
    assert again.unit(unit["id"])["hex"] == moves[0]["hex"]

    again.page.get_by_role("link", name="Games").click()
    again.button("Forget").click()
    again.button("Forget it").click()
    expect(again.page.get_by_role("link", name="Resume")).to_have_count(0)
    assert again.errors == []


def test_hostile_text_stays_text(player):
    page = player.page

    def poison(route):
        prose = r'"(title|subject|briefing|credits|notice|reason|settled|place)":"'
        answer = route.fetch()
        route.fulfill(response=answer, body=re.sub(prose, rf"\g<0>{HOSTILE}", answer.text()))

    page.route(re.compile(r"/(games|board)$"), poison)
    page.reload()
    expect(page.locator(".game .briefing").first).to_contain_text(HOSTILE)
    player.begin()

    view = player.view()
    empty = min(set(player.board["map"]["hexes"]) - {unit["hex"] for unit in view["units"]})
    values = f"side={view['side']} name={HOSTILE} label={HOSTILE}"
    player.override("add", unit="", a_one="spy", hex=empty, its_values=values)
    player.press("consent")
    page.mouse.move(*player.locate(empty))
    for place in (".bar", ".log", ".hex-card", '.piece[data-unit="spy"]'):
        expect(page.locator(place)).to_contain_text(HOSTILE)
    player.button("Rules").click()
    expect(page.locator(".rule").first).to_contain_text(HOSTILE)
    expect(page.locator("body img, body script, body style, [style]")).to_have_count(0)
