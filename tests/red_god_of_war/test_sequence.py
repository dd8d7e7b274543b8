"""The initial segment, the impulses, the end of the turn and the end of the game."""

import pytest
from red_god_of_war.staging import RING, Table, events, german, rules_of, several, soviet

HQS = {"army": soviet("1810", "hq"), "corps": german("0310", "hq")}


@pytest.mark.parametrize("turn,date", [(1, "25 November 1942"), (4, "1 December 1942")])
def test_a_turn_is_two_days_and_only_the_first_has_its_weather_given(turn, date):
    table = Table("initial", HQS, turn=turn, weather="snow")
    assert events(table.opening, "sequence")[0].facts == {"turn": turn, "date": date}
    given = [event.facts for event in events(table.opening, "weather")]
    assert given == [{"weather": "snow"}] * (turn == 1)
    assert table.step == ("allocation" if turn == 1 else "weather-roll")


@pytest.mark.parametrize("die,weather", [(1, "mud"), (2, "clear"), (3, "clear"), (4, "snow")])
def test_the_die_sets_the_weather(die, weather):
    table = Table("initial", HQS, turn=2, weather="snow" if die < 4 else "mud")
    assert table.play(f"roll {die}").facts == {"die": die, "weather": weather}
    assert table.tracks.weather == weather


@pytest.mark.parametrize("reading,has_attacked", [("game", True), ("turn", False)])
def test_the_first_attack_comes_back_only_if_read_as_once_a_turn(reading, has_attacked):
    units = {"army": soviet("1810", "hq", has_attacked=True)}
    table = Table("initial", units, readings={"first-attack": reading})
    assert table["army"].has_attacked is has_attacked


@pytest.mark.parametrize(
    "cup,more,possible,is_said",
    [
        (["army", "corps"], {}, ["army"], True),
        (["army", "guards", "corps"], {}, ["army", "guards"], True),
        (["army", "guards"], {}, ["army", "guards"], False),
        (["corps", "panzers"], {}, ["corps", "panzers"], False),
        (["army", "corps"], {"turn": 2}, ["army", "corps"], False),
        (["army", "corps"], {"impulses": 1}, ["army", "corps"], False),
    ],
)
def test_only_the_first_chit_of_a_game_must_be_soviet(cup, more, possible, is_said):
    units = HQS | {"guards": HQS["army"], "panzers": HQS["corps"]}
    table = Table("impulse", units, cup=cup, **more)
    assert table.offers("draw") == possible
    assert ("chits" in rules_of(table.play(f"draw {possible[0]}"))) == is_said


def test_the_side_without_the_last_impulse_draws_and_the_owner_of_the_chit_acts_and_rolls():
    table = Table("impulse", HQS | {"guards": HQS["army"]}, cup=["army", "corps", "guards"], turn=2)
    facts = table.play("draw army").facts
    assert (facts["impulse"], facts["drawer"], table.due) == (1, "soviet", "soviet")
    assert table.play("done") and table.step == "chit-draw"
    facts = table.play("draw guards").facts
    assert (facts["impulse"], facts["drawer"], table.due) == (2, "german", "soviet")
    ruling = table.play("done", "roll 5")
    assert ruling.facts == {"roller": "soviet", "die": 5, "chits": 1, "turn_ends": False}
    assert "the turn goes on" in ruling.text and rules_of(ruling) == ["3.3", "turn-end"]
    assert table.play("draw corps").facts["impulse"] == 3 and table.due == "german"
    ruling = table.play("done", "roll 1")
    assert ruling.facts == {"roller": "german", "die": 1, "chits": 0, "turn_ends": True}
    assert "the turn ends" in ruling.text and table.match.turn == 3


@pytest.mark.parametrize(
    "drawn,left,weather,die,ends",
    [
        (2, 2, "clear", 6, True),
        (2, 2, "snow", 5, False),
        (2, 2, "mud", 5, True),
        (2, 2, "mud", 6, True),
        (2, 2, "mud", 4, False),
        (2, 3, "clear", 6, False),
        (3, 3, "clear", 6, True),
    ],
)
def test_a_6_ends_the_turn_once_half_of_the_chits_are_drawn(drawn, left, weather, die, ends):
    hqs = several("corps", left, HQS["corps"])
    table = Table("mechanized", hqs, impulses=drawn, cup=[*hqs], weather=weather)
    assert table.play("done", f"roll {die}").facts["turn_ends"] is ends
    assert table.step == ("weather-roll" if ends else "chit-draw")


def test_an_owners_share_of_chits_is_met_exactly_or_not_at_all():
    table = Table(
        "mechanized", HQS, impulses=2, cup=["army", "corps"], numbers={"turn": {"drawn": 51}}
    )
    table.play("done")
    assert table.play("roll 6").facts["turn_ends"] is False
    hqs = several("corps", 1, HQS["corps"])
    table = Table("mechanized", hqs, impulses=2, cup=[*hqs], numbers={"turn": {"drawn": 67}})
    assert table.play("done", "roll 6").facts["turn_ends"] is False


def test_an_empty_cup_ends_the_turn_without_a_roll_after_one_impulse():
    table = Table("mechanized", HQS)
    assert "The cup is empty" in events(table.play("done"), "turn-end")[0].text
    assert (table.match.turn, table.step) == (2, "weather-roll")


def test_phases_in_which_nothing_can_be_done_are_passed_over():
    units = HQS | {"rifles": soviet("1010"), "foe": german("1012")}
    table = Table("impulse", units, cup=["army", "corps"])
    assert not events(table.play("draw army"), "3.23")
    table.play("select rifles", "move 1011")
    assert not events(table.play("done"), "3.23") and table.step == "combat"
    ruling = table.play("attack 1012", "cancel", "done")
    assert table.step == "chit-draw" and not events(ruling, "3.23")
    assert (table.tracks.active, table.tracks.active_hq) == ((), "")


def test_the_end_of_a_turn_gives_back_the_point_of_each_undrawn_supplied_hq():
    units = HQS | {"poor": soviet("1811", "hq", supply="general")}
    table = Table("mechanized", units, impulses=3, cup=[*units], german={"supply_points": 4})
    ruling = table.play("done", "roll 6")
    assert [event.facts["hq"] for event in events(ruling, "turn-end")] == ["army", "corps"]
    tracks = table.tracks
    assert tracks.supply_points == {"soviet": 1, "german": 5}
    assert (tracks.cup, tracks.impulses, tracks.activated, tracks.active_side) == ((), 0, (), "")


@pytest.mark.parametrize("turn,is_over", [(98, False), (99, True)])
def test_the_game_ends_with_its_last_turn(turn, is_over):
    table = Table("mechanized", HQS, turn=turn)
    table.play("done")
    assert (table.match.result is not None, table.match.turn) == (is_over, 99)


def test_each_side_scores_its_supplied_objectives_enemy_steps_and_its_bonus():
    holders = {"1515": "soviet", "1010": "soviet", "0303": "german"}
    objectives = {h: {"points": int(h[:2]), "holder": side} for h, side in holders.items()}
    units = {f"c{where}": german(where) for where in RING} | {
        "worn": soviet("1818", steps=3, lost=2),
        "lost": german(steps=3, eliminated=True),
        "corps": german("", "hq", eliminated=True),
    }
    numbers = {"victory": {"step": {"soviet": 2, "german": 10}}}
    table = Table("victory", units, objectives=objectives, german={"bonus": 1}, numbers=numbers)
    assert table.match.result.points == {"soviet": 15 + 30, "german": 3 + 4 + 1}
    (score,) = table.opening.sequel
    assert [item.value for item in score.items] == ["+15", "+30", "+3", "+4", "+1"]


@pytest.mark.parametrize("where,holder", [("1011", "soviet"), ("1012", "german")])
def test_an_objective_changes_hands_when_a_unit_stops_in_it(where, holder):
    objectives = {
        "1011": {"points": 1, "holder": "german"},
        "1012": {"points": 1, "holder": "soviet"},
    }
    table = Table("movement", {"u": soviet("1010")}, objectives=objectives)
    ruling = table.play("select u", f"move {where}")
    assert table.tracks.control == {"1011": holder, "1012": "soviet"}
    assert ("victory" in rules_of(ruling)) == (holder == "soviet")
