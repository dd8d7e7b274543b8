"""Night, weather, demoralisation, and the effects that they share with lack of supply."""

import pytest
from classic_games import at, blue, red
from classic_numbered import duel, on

SOURCES = {
    "night": lambda effects: {"turns": [1], "may_attack": True, "may_enter_zones": True} | effects,
    "weather": lambda effects: {"by_turn": ["mud"], "kinds": {"mud": effects}},
    "demoralisation": lambda effects: effects,
    "supply": lambda effects: effects,
}


def burdened(source, phase, effects, **units):
    """Both sides' units are under these effects, unless `sides` spares one."""
    state = {"demoralisation": {"demoralised": True}, "supply": {"supplied": False}}.get(source, {})
    rules = {source: SOURCES[source](effects), "air": {"points": {"blue": 1}}}
    return at(phase, rules, **{key: unit | state for key, unit in units.items()})


LINE = {"a": blue("6-4", "1009"), "gun": blue("2-4", "1012", range=2), "d": red("4-4", "1010")}


@pytest.mark.parametrize("source", SOURCES)
class TestEffects:
    def test_on_strength_column_and_roll(self, source):
        effects = {"attack": 0.33, "defense": 2, "shift": -1, "shift_against": 3, "die": -2}
        facts = "attack", "defense", "shift", "modifier"
        for sides, expected in (
            ([], (2, 8, 2, -2)),
            (["blue"], (2, 4, -1, -2)),
            (["red"], (6, 8, 3, 0)),
        ):
            table = burdened(source, "combat", effects | {"sides": sides}, **LINE)
            assert table.declare("1010", "a").facts(*facts) == expected

    def test_on_movement(self, source):
        for effects, hexes in ({"movement": 0.5}, 18), ({"one_hex_only": True}, 6):
            assert len(burdened(source, "movement", effects, a=LINE["a"]).costs("a")) == hexes
        burdened(source, "movement", {"movement": 0}, a=LINE["a"]).refuses("select a")

    def test_on_entering_zones(self, source):
        table = burdened(source, "movement", {"may_enter_zones": False}, **LINE)
        assert table.refuses("select gun", "move 1011") == (f"T-base-{source}",)

    def test_on_attacking(self, source):
        table = burdened(source, "combat", {"may_attack": False}, **LINE)
        assert table.refuses("attack 1010") == (f"T-base-{source}",)
        table = burdened(source, "combat", {"may_attack": False, "warn": True}, **LINE)
        table.declare("1010", "a")
        assert any(text.startswith("Warning") for text, _ in table.log)

    def test_on_guns_air_and_advance(self, source):
        effects = dict.fromkeys(("artillery", "air", "may_advance"), False)
        table = burdened(source, "combat", effects, **LINE).declare("1010", "a")
        assert table.refuses("commit gun") == table.refuses("air 1") == (f"T-base-{source}",)
        table.do("cancel")
        assert table.fight("DE", "1010", "a").step == "combat"


@pytest.mark.parametrize("source", ["demoralisation", "supply"])
@pytest.mark.parametrize("zone,cost", [(True, "2"), (False, "1")])
def test_losing_the_zone_of_control(source, zone, cost):
    assert burdened(source, "movement", {"zone": zone}, **LINE).costs("a")["0910"] == cost


@pytest.mark.parametrize("turn,is_day", [(1, True), (2, False), (3, True)])
def test_a_plain_night_has_no_combat_and_no_entering_of_zones(turn, is_day):
    assert ("attack 1010" in at("combat", {"night": [2]}, turn=turn, **LINE).offers) == is_day
    assert ("1011" in at("movement", {"night": [2]}, turn=turn, **LINE).costs("gun")) == is_day


def test_weather_by_turn_and_by_roll():
    turns = ["clear", ["clear", "mud", "snow"], "snow"]
    table = at(
        "start", {"weather": {"by_turn": turns, "kinds": {"mud": {}, "snow": {}}}}, a=LINE["a"]
    )
    assert table.tracks.weather == "clear"
    table.do("done")
    assert table.ends("roll") == {"1", "2", "3"}
    table.do(2)
    assert [table.until(turn).tracks.weather for turn in (2, 3, 4)] == ["mud", "snow", "snow"]


def routed(rule, code="DE", **more):
    units = {
        "a": blue("4-4", "1009"),
        "e": red("1-4", "0101"),
        "f": red("1-4", "0103", formation="First"),
    }
    units["d"] = red("6-4", "1010", steps=2, points=9, formation="First")
    return at("combat", {"demoralisation": rule} | more, **units).fight(code, "1010", "a")


@pytest.mark.parametrize(
    "counts,loss", [("strength", 6), ("steps", 2), ("units", 1), ("points", 9)]
)
def test_how_losses_count_towards_demoralisation(counts, loss):
    assert routed({"at": {"red": loss}, "counts": counts})["e"].demoralised
    assert not routed({"at": {"red": loss + 1}, "counts": counts})["e"].demoralised


def test_a_formation_is_demoralised_on_its_own():
    table = routed({"at": {"First": 3}, "loses": True}, "DL")
    assert [table[key].demoralised for key in "adef"] == [False, True, False, True]
    assert table.match.result is None


@pytest.mark.parametrize("first_only,broken", [(False, ("red", "blue")), (True, ("red",))])
def test_only_the_first_army_breaks(first_only, broken):
    rule = {"at": {"blue": 4, "red": 4}, "first_only": first_only}
    assert routed(rule, "EX").tracks.demoralised == broken


def test_a_broken_army_loses():
    assert (
        routed(
            {"at": {"red": 5}, "loses": True}, "DL", start={"losses": {"red": 2}}
        ).match.result.winner
        == "blue"
    )


def test_a_unit_that_joins_a_broken_army_shares_its_state():
    table = routed({"at": {"red": 1}}, "DL")
    table.override("add r1 0505")
    assert table["r1"].demoralised


def test_the_log_says_once_who_is_demoralised():
    rules = {"demoralisation": {"at": {"red": 1, "First": 2, "blue": 1}}}
    table = duel("DL3", rules, d=red("3-4", "1010", steps=3, formation="First"))
    assert table.logged("demoralised") == [
        "The Red side has lost 1, and is demoralised.",
        "The formation first has lost 2, and is demoralised.",
    ]
    assert table.grounds("formation") == {"demoralisation.at", "demoralisation.counts"}
    assert table.tracks.morale_losses == {"red": 3, "first": 3}


def test_a_formation_that_is_named_for_its_side_is_counted_once():
    table = duel(
        "DE", {"demoralisation": {"at": {"red": 5}}}, d=red("4-4", "1010", formation="Red")
    )
    assert (table.tracks.morale_losses, table.tracks.demoralised) == ({"red": 4}, ())


def test_a_formation_breaks_even_if_only_the_first_side_can():
    rule = {"at": {"blue": 1, "red": 1, "First": 1}, "first_only": True}
    for first in "blue", "red":
        start = {"losses": {first: 1}}
        assert routed(rule, "EX", start=start).tracks.demoralised == (first, "first")


def test_a_step_that_is_stronger_than_the_last_is_no_loss():
    table = duel("DL", d=red("2-4", "1010", reduced="3-4"))
    assert (table["d"].attack, table.tracks.lost, table.tracks.morale_losses) == (3, {}, {})


def test_a_stack_has_a_zone_if_any_unit_in_it_has():
    rules = {"zones": "locking", "stacking": 2, "supply": {"zone": False}}
    units = {"a": LINE["a"], "d": LINE["d"] | {"supplied": False, "demoralised": True}}
    assert "select a" in on("movement", rules, **units).offers
    assert "select a" not in on("movement", rules, e=LINE["d"], **units).offers
