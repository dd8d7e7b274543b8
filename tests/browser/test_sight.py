"""Only the part of a large map that is near the camera is drawn in full."""

import pytest
from playwright.sync_api import expect

IN_FRAME = """([hexes, period]) => {
    const world = document.querySelector(".world");
    const frame = document.querySelector(".sheet").getBoundingClientRect();
    const shows = (x, y) => {
        const spot = new DOMPoint(x, y).matrixTransform(world.getScreenCTM());
        const across = spot.x > frame.left && spot.x < frame.right;
        return across && spot.y > frame.top && spot.y < frame.bottom;
    };
    const all = (selector) => [...document.querySelectorAll(selector)];
    return [
        Object.entries(hexes)
            .filter(([, [x, y]]) => [0, period, -period].some((by) => shows(x + by, y)))
            .map(([hex]) => hex),
        all("[data-hex]").map((number) => number.dataset.hex),
        all(".piece:has(text)").map((piece) => piece.ariaLabel.split(" at ").pop()),
    ];
}"""


@pytest.mark.parametrize(
    ("game", "scenario"), [("Red God of War", "campaign"), ("World War 3", "1984")]
)
def test_whatever_the_camera_pans_to_is_drawn(player, game, scenario):
    page = player.page
    player.begin(scenario, game=game)
    sheet, units = player.board["map"], player.view()["units"]
    centres = {label: each["centre"] for label, each in sheet["hexes"].items()}
    held = {unit["hex"] for unit in units}
    expect(page.locator(".piece[aria-description]")).to_have_count(len(units))

    def look():
        seen, numbered, faced = map(set, page.evaluate(IN_FRAME, [centres, sheet["period"]]))
        assert seen <= numbered and seen & held <= faced
        return seen, numbered

    _, at_first = look()
    assert len(at_first) < 0.7 * len(centres)
    for _ in range(6):
        page.keyboard.press("Shift+ArrowLeft")
    assert look()[0] - at_first
