"""The table shows how near each side is to winning outright."""

from classic_games import at, blue, red

ARMIES = {"a": blue("4-4", "1010"), "b": red("4-4", "1515")}


def goals(settings):
    match = at("movement", settings, **ARMIES).match
    panels = {panel.title: panel for panel in match.rules.panels(match.position)}
    shown = panels.get("Outright victory")
    return [(item.label, item.value) for item in shown.items] if shown else None


def test_each_part_of_a_goal_shows_what_is_had_and_what_is_needed():
    stated = [
        {"side": "blue", "hold": ["1010", "1012", "1013"], "hold_any": 2, "losses": 20},
        {"side": "red", "exited": 18, "when": "end-of-turn"},
    ]
    victory = {"goals": stated, "losses_count": "steps", "exits_count": "units"}
    start = {"exited": {"red": 6}, "losses": {"red": 3}}
    assert goals({"victory": victory, "start": start}) == [
        ("Blue: hexes held and enemy steps lost", "1 of 2, 3 of 20"),
        ("Red: units off the map, as a turn ends", "6 of 18"),
    ]


def test_a_game_with_no_goals_has_no_such_panel():
    assert goals({}) is None
