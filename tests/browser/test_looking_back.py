"""Around the map: forced steps, the replay, luck, records and the guide."""

import random

from playwright.sync_api import expect

import hexside
from hexside.components.teaching import read_guide
from hexside.web.forced import forced_step


def played(game, until):
    """The short scenario, played at random as far as a position that is wanted."""
    game, pick = hexside.load_game(game), random.Random(1)
    match = game.start(game.scenarios[0], seed=1)
    while not until(match):
        side = match.to_act[0]
        match.play(side, pick.choice(match.legal_actions(side)))
    return match


def guided(player, game, lesson=0):
    game = hexside.load_game(game)
    guide = read_guide(game.folder / "data", game.kit)
    match = game.start(guide.scenario, seed=guide.seed)
    for text in (text for each in guide.lessons[:lesson] for text in each.do):
        side, _, action = text.rpartition(": ")
        match.play(side or match.to_act[0], action)
    player.bring(match, guided=True, course={"lesson": lesson, "done": []})
    return guide, player.page.get_by_role("region", name="Guide")


def lone_attack(match):
    side = match.to_act[0]
    for action in match.legal_actions(side):
        if action.verb == "attack":
            trial = match.copy()
            trial.play(side, action)
            if forced_step(trial, side):
                return action
    return None


def test_a_lone_attacker_is_committed_and_the_roll_is_looked_back_at(player):
    page = player.page
    match = played("red-god-of-war", lone_attack)
    target = lone_attack(match).hex
    player.bring(match)
    header = page.get_by_role("region", name="Sequence of play")
    sequence = player.view()["sequence"]
    expect(header.locator("[aria-current]")).to_have_text(sequence["boxes"][sequence["at"]])

    player.click_hex(target, "Attack")
    assert len(player.view()["prompt"]["chosen"]) == 1
    expect(page.locator(".forced")).to_contain_text("Commit")
    player.click(player.button("Undo"))
    assert not player.view()["prompt"]["target"]

    player.click_hex(target, "Attack")
    player.press("resolve")
    line = next(line for line in reversed(player.log()) if line["action"] == "resolve")
    roll = next(note["facts"] for note in line["events"] if "result" in note["facts"])
    expect(page.locator(".combat-result .rolled th")).to_have_text(str(roll["die"]))
    expect(page.locator(".combat-result .rolled .lit")).to_have_text(roll["result"])

    row = page.locator(f'.log [data-line="{line["number"]}"]')
    row.locator(".placed").first.hover()
    expect(page.locator(".lit-hexes").first).not_to_have_attribute("d", "")
    now = player.view()
    player.click(row.get_by_role("button", name="Show the map then"))
    desk = page.get_by_role("link", name="Open on the rules desk")
    assert desk.get_attribute("href").endswith(f"/{now['side']}/{line['number']}")
    page.keyboard.press("Home")
    player.settle()
    expect(page.get_by_role("region", name="Then", exact=True)).to_contain_text("The start")
    page.keyboard.press("Control+z")
    player.click(player.button("Back to the game"))
    assert player.view() == now

    player.button("Luck").click()
    expect(page.get_by_role("dialog")).to_contain_text("where 3.5 is expected")
    page.keyboard.press("Escape")
    player.button("More").click()
    with page.expect_download() as download:
        player.button("Download the record").click()
    assert download.value.path().read_bytes().startswith(match.record.text())


def test_secret_orders_are_watched_after_a_reload_and_kept_out_of_the_replay(player):
    page = player.page
    match = played("desert-war", lambda m: m.turn == 3 and m.show(m.to_act[0])["plots"])
    secrets = [plot["text"] for plot in match.show(match.to_act[0])["plots"]]
    player.bring(match)
    player.click(player.button("Watch turn 2 again"))
    expect(page.locator(".plot").first).to_be_attached()
    player.button("Skip").click()
    player.button("Continue").click()
    player.lift()
    assert all(words in page.content() for words in secrets)

    player.click(player.button("Replay"))
    assert not any(words in page.content() for words in secrets)
    page.keyboard.press("PageUp")
    player.settle()
    player.click(player.button("Watch it play out"))
    expect(page.get_by_role("region", name="Playback")).to_contain_text("Turn 1 plays out")
    player.button("Skip").click()
    player.button("Continue").click()
    player.click(player.button("Back to the game"))
    expect(page.get_by_role("region", name="Curtain")).to_be_visible()


def test_a_seats_copy_is_only_looked_through(player):
    player.bring(played("red-god-of-war", lambda match: len(match.log()) > 9), "soviet")
    player.page.keyboard.press("Escape")
    expect(player.page.get_by_role("slider")).to_be_visible()
    expect(player.button("Back to the game")).to_be_hidden()
    expect(player.page.locator("[data-action]")).to_have_count(0)


def test_the_guide_holds_back_a_stray_move_and_outlives_a_reload(player):
    guide, card = guided(player, "red-god-of-war")
    player.press("done")
    expect(card).to_contain_text("nothing has changed")
    assert len(player.log()) == 1
    player.click(player.page.locator(".pointed"))
    player.click(player.button("Do it for me"))
    player.page.reload()
    player.settle()
    expect(card).to_contain_text("Lesson 2 of")
    expect(player.page.locator(".pointed")).to_have_attribute("data-action", guide.lessons[1].do[1])
    player.click(player.button("Leave the guide"))
    expect(card).to_be_hidden()


def test_the_guide_writes_the_other_sides_orders_behind_the_curtain(player):
    guide, card = guided(player, "desert-war")
    for _ in guide.lessons[0].do:
        player.click(player.button("Do it for me"))
    curtain = player.page.get_by_role("region", name="Curtain")
    expect(curtain).to_contain_text("The guide plays")
    player.button("Go on").click()
    expect(card).to_contain_text("Lesson 3 of", timeout=30_000)
    expect(curtain).to_be_hidden()
    expect(player.page.locator(".plot")).to_have_count(0)


def test_the_guide_names_the_button_that_is_on_the_screen(player):
    _, card = guided(player, "world-war-3", lesson=9)
    expect(card).to_contain_text("press “6” for")
    expect(player.page.locator(".pulse").first).to_be_hidden()
    for _ in range(4):
        player.click(player.button("Do it for me"))
    expect(card).to_contain_text("press “Build” in the row “Soviet mobile”")


def test_the_guide_keeps_the_results_until_the_turn_has_been_watched(player):
    _, card = guided(player, "desert-war", lesson=8)
    player.click(player.button("Do it for me"))
    expect(card).to_contain_text("“Skip” goes to the end")
    expect(card).not_to_contain_text("Nobody panicked")
    player.button("Skip").click()
    expect(card).to_contain_text("Press “Continue”")
    player.click(player.button("Continue"))
    expect(card).to_contain_text("Nobody panicked")
