"""One person against the computer, in a game of secret orders."""

from playwright.sync_api import expect


def test_a_turn_alone_against_the_computer(player):
    page, card = player.page, player.page.get_by_role("region", name="Desert War")
    card.get_by_label("Who plays Axis").select_option("greedy")
    card.get_by_role("button", name="Alone as Allied").click()
    player.sit_down()
    player.press("done")
    expect(page.locator(".curtain")).to_be_hidden()

    player.button("Hint").click()
    expect(player.button("Play it")).to_be_focused()
    player.click(player.button("Play it"))
    expect(page.locator('.plot[data-side="allied"], .order-mark').first).to_be_attached()

    # A failure stops it, and it goes on when asked to.
    asked = []
    page.route("**/computer", lambda route: (asked.append(1), route.abort()))
    player.press("send")
    panel = page.get_by_role("region", name="The computer")
    expect(panel.get_by_role("status")).to_have_text("Stopped by a failure")
    expect(page.locator('.plot[data-side="axis"]')).to_have_count(0)
    assert len(asked) == 1
    player.expect_errors("ERR_FAILED")
    page.unroute("**/computer")
    player.button("Try again").click()

    expect(page.get_by_role("region", name="Playback")).to_be_visible()
    expect(page.locator('.plot[data-side="axis"]').first).to_be_attached()
    page.reload()
    player.settle()
    expect(page.locator(".due")).to_have_text("Allied to act")

    player.button("Players").click()
    page.get_by_label("Who plays Axis").select_option("")
    player.click(player.button("Change the players"))
    expect(page.locator(".curtain")).to_be_visible()
