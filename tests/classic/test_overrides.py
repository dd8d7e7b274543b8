"""What an override can do to a counter or a track."""

import pytest
from classic_games import at, blue, red

ARMIES = {"a": blue("6-4", "1009", steps=3), "d": red("4-4", "1010", formation="First")}


def dials(rules):
    match = at("movement", rules, **ARMIES).match
    return {dial.name: dial for dial in match.rules.dials(match.position)}


@pytest.mark.parametrize(
    "rules,more",
    [
        ({}, ""),
        ({"weather": {"kinds": {"mud": {}}}}, "weather"),
        ({"air": {"points": {"blue": 0}}}, "blue-air red-air"),
        ({"start": {"air_points": {"red": 1}}}, "blue-air red-air"),
        ({"replacements": {"points": {"blue": 0}}}, "blue-replacements red-replacements"),
        ({"replacements": {"hexes": {"blue": "0101"}}}, "blue-replacements red-replacements"),
        ({"start": {"replacement_points": {"red": 1}}}, "blue-replacements red-replacements"),
        ({"demoralisation": {"at": {"First": 3}}}, "blue-morale red-morale first-morale"),
    ],
)
def test_a_game_has_the_tracks_that_its_settings_use(rules, more):
    assert set(dials(rules)) - set(dials({})) == set(more.split())
    assert {"blue-points", "red-points"} <= set(dials(rules))


def test_points_are_set_and_not_added():
    rules = {"victory": {"start": {"blue": 5}}, "replacements": {"points": {"blue": 2}}}
    table = at("movement", rules, **ARMIES)
    for dial in "blue-points 3", "blue-replacements 1", "red-replacements 4":
        table.override(f"track {dial}")
    assert table.match.rules.points(table.match.position) == {"blue": 3, "red": 0}
    assert table.tracks.replacements == {"blue": 1, "red": 4}


def test_a_side_that_is_steadied_counts_its_losses_afresh_and_a_broken_formation_stays_so():
    rules = {"demoralisation": {"at": {"red": 2, "First": 2, "blue": 9}}}
    rules["start"] = {"losses": {"red": 3, "First": 2, "blue": 1}}
    table = at("movement", rules, e=red("4-4", "0505"), **ARMIES)
    table.override("track red-morale steady")
    table.override("track blue-morale demoralised")
    assert [table[key].demoralised for key in "ade"] == [True, True, False]
    assert table.tracks.morale_losses == {"red": 0, "first": 2, "blue": 1}


def test_a_side_with_no_losses_is_steadied():
    table = at("movement", {"demoralisation": {"attack": 0.5}}, **ARMIES)
    for state in "demoralised", "steady":
        table.override(f"track red-morale {state}")
    assert (table["d"].demoralised, table.tracks.morale_losses) == (False, {})


def test_flipping_takes_a_step_and_from_the_last_restores_them_all():
    table, steps = at("movement", **ARMIES), []
    for _ in range(3):
        table.override("flip a")
        steps.append(table["a"].steps)
    assert (steps, table.tracks.lost) == ([2, 1, 3], {"blue": 4})
    assert "d has one step" in table.match.check("blue", "override flip d").text


def test_a_unit_that_is_removed_is_a_loss_and_comes_back_whole():
    table = at("movement", **ARMIES)
    table.override("remove a")
    assert (table["a"].steps, table.tracks.lost) == (0, {"blue": 6})
    table.override("add a 0505")
    assert (table["a"].hex, table["a"].steps) == ("0505", 3)


@pytest.mark.parametrize("away", [{"exited": True}, {"arrives": 3, "entry": ["0101"]}])
def test_a_unit_that_is_off_the_map_is_added_as_it_is(away):
    table = at("movement", n={"side": "blue", "steps": 2, "lost": 1} | away)
    table.override("add n 0505")
    unit = table["n"]
    assert (unit.hex, unit.steps, unit.exited, unit.arrives, unit.entry) == (
        "0505",
        1,
        False,
        0,
        (),
    )


def test_a_new_unit_is_the_games_counter_with_what_is_stated():
    rules = {"demoralisation": {"at": {"First": 1}}, "start": {"losses": {"First": 1}}}
    table = at("movement", rules, **ARMIES)
    for words in "b2 0101 attack=7", "r1 0303", "x 0505 side=red demoralised=true":
        table.override(f"add {words}")
    assert (table["b2"].attack, table["b2"].movement) == (7, 6)
    assert [table[key].demoralised for key in ("b2", "r1", "x")] == [True, False, True]
    assert table.match.rules.counter_ids() == ("b1", "b2", "b3", "r1", "r2")


@pytest.mark.parametrize(
    "rules,shown",
    [
        ({}, {"zones"}),
        ({"zones": "none", "supply": {"sources": {"blue": "west"}}}, {"supply"}),
        ({"supply": {"units": ["supply"]}}, {"zones", "supply"}),
    ],
)
def test_a_game_has_the_overlays_that_its_settings_use(rules, shown):
    game = at("movement", rules).match.rules
    assert set(game.overlays) - set(game.overlays_in_use()) == {"zones", "supply"} - shown
