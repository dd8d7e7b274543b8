"""World War 3: groups, a voyage across the seam, production, options, and a whole short game."""

from collections import Counter

from playwright.sync_api import expect

import hexside

GAME = "World War 3"


def passing(view):
    texts = [action["text"] for action in view["actions"]]
    return next((text for text in ("done", "pass") if text in texts), texts[0])


def play_until(player, title):
    while (view := player.view())["prompt"]["title"] != title:
        player.press(passing(view))
    return view


def test_part_of_a_stack_marches_and_a_unit_is_built_in_its_panel(player):
    page = player.page
    player.begin("central-front", game=GAME)
    play_until(player, "Land movement")
    able = [player.unit(action["unit"]) for action in player.offers("select")]
    army = max(able, key=lambda unit: int(unit["factors"][0]["text"]))
    unit, stack = army["id"], army["hex"]
    player.click_unit(unit)
    player.press(f"take {unit} 1")
    group = page.get_by_role("region", name="Group")
    expect(group.locator("[aria-pressed=true]")).to_have_text("1")
    held = {unit["hex"] for unit in player.view()["units"]}
    goal = next(move["hex"] for move in player.offers("move") if move["hex"] not in held)
    player.click_hex(goal)
    [arrived] = [unit for unit in player.view()["units"] if unit["hex"] == goal]
    assert arrived["factors"][0]["text"] == "1"
    assert player.unit(unit)["hex"] == stack

    before = play_until(player, "Production")
    expect(page.get_by_role("tab", selected=True)).to_have_text("Production")
    expect(page.locator('.decision [data-action^="build"]')).to_have_count(0)
    player.click(page.get_by_role("tabpanel").get_by_role("button", name="Build: Soviet mobile"))
    assert len(player.view()["off_map"]) == len(before["off_map"]) + 1
    expect(page.get_by_role("region", name="Turn track")).to_contain_text("Soviet mobile")
    player.press("done")
    expect(page.get_by_role("tab", selected=True)).to_have_text("Status")


def test_a_fleet_sails_west_from_hawaii_across_the_seam(player):
    match = hexside.load_game("world-war-3").start("1984", seed=1)
    while True:
        view = match.show(side := match.to_act[0])
        if (side, view["prompt"]["title"]) == ("western", "Naval movement"):
            break
        match.play(side, passing(view))
    player.bring(match)
    player.click_hex("1702", "Select the whole stack")
    left, *fleet = player.view()["prompt"]["chosen"]
    player.press(f"drop {left}")
    assert player.locate("1747")[0] < player.locate("1702")[0]
    player.click_hex("1747")
    view = play_until(player, "Naval movement")
    assert {unit["id"] for unit in view["units"] if unit["hex"] == "1747"} == set(fleet)


def test_one_switch_takes_all_the_errata_with_it(player):
    form = player.page.get_by_role("region", name=GAME)
    form.get_by_text("Dice and rule options").click()
    expect(form.get_by_text("Optional rule: nuclear")).to_be_visible()
    switches = form.locator("[name=on]")
    sheet, clause = switches.first, form.locator('[name=on][value="WW3-21.75"]')
    sheet.uncheck()
    expect(clause).not_to_be_checked()
    clause.check()
    expect(sheet).to_be_checked()
    player.begin("central-front", game=GAME)
    on = {rule["id"]: rule["on"] for rule in player.board["rules"]}
    assert on["WW3-21.75"] and not on["WW3-18.14"]


def test_the_central_front_is_played_to_the_victory_ruling(player):
    """In each phase of the first turn, a side does one thing. After that it only attacks."""
    player.begin("central-front", game=GAME)
    done, before = Counter(), None
    while not (view := player.view())["result"]:
        assert view != before, f"the last click did nothing: {view['prompt']}"
        before, first = view, {action["verb"]: action for action in reversed(view["actions"])}
        phase = view["turn"], view["side"], view["prompt"]["title"]
        done[phase] += 1
        fresh = done[phase] == 1
        if "move" in first and done[phase] == 2:
            player.click_hex(first["move"]["hex"], "Move")
        elif "attack" in first and (fresh or not {"done", "pass"} & set(first)):
            player.click_hex(first["attack"]["hex"], "Attack")
        elif "retreat" in first:
            player.send(first["retreat"]["unit"], first["retreat"]["hex"])
        else:
            verbs = ["commit-all", "resolve", "deselect", "lose", "advance"]
            verbs += ["select-all", "build"] * (fresh and view["turn"] == 1)
            verbs += ["done", "pass", *first]
            player.press(next(first[verb]["text"] for verb in verbs if verb in first))

    assert {"move", "resolve", "build"} <= {line["action"].split(" ")[0] for line in player.log()}
    result = player.page.get_by_role("status", name="Result", exact=True)
    expect(result.locator("dd")).to_have_text(list(map(str, view["result"]["points"].values())))
