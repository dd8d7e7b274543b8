import pytest
from red_god_of_war.staging import Table, german, soviet
from support import RGW, snapshot, step_name

import hexside
from hexside.match.cases import Case, stage

UNITS = {
    "a": {"side": "soviet", "attack": 6, "steps": 2, "hex": "1009"},
    "d": {"side": "german", "defense": 3, "steps": 2, "hex": "1010"},
    "gone": {"side": "german", "defense": 4, "steps": 2, "eliminated": True},
}


@pytest.fixture
def match():
    return stage(Case(RGW, phase="combat", side="soviet", units=UNITS), hexside.load_game(RGW))


def overrule(match, words):
    match.play("soviet", f"override {words}")
    return match.play("german", "consent")


def declare(match):
    match.play("soviet", "attack 1010")
    match.play("soviet", "commit a")


def unit(match, name):
    return match.view().units[name]


def test_nothing_happens_without_consent(match):
    before = snapshot(match)[0]
    match.play("soviet", "override remove d")
    assert unit(match, "d").hex == "1010"
    assert list(map(str, match.legal_actions("german"))) == ["consent", "decline"]
    assert not match.check("soviet", "consent").legal
    assert not match.check("german", "override remove a").legal
    match.play("german", "decline")
    assert snapshot(match)[0] == before


def test_an_override_is_marked_in_the_log(match):
    ruling = overrule(match, "move d 0505")
    assert (ruling.cites, ruling.facts["override"]) == (["RGW-base-override"], True)
    assert [line["action"] for line in match.log() if line["override"]] == ["consent"]
    assert unit(match, "d").hex == "0505"
    assert not match.can_undo("soviet")


def test_flipping_turns_a_counter_over_and_back(match):
    overrule(match, "flip a")
    assert (unit(match, "a").steps, unit(match, "a").attack) == (1, 3)
    overrule(match, "flip a")
    assert (unit(match, "a").steps, unit(match, "a").attack) == (2, 6)


def test_a_unit_is_brought_back_or_made_new(match):
    overrule(match, "add gone 0303")
    overrule(match, "add tiger 0404 side=german type=tank attack=7")
    assert (unit(match, "gone").hex, unit(match, "gone").defense) == ("0303", 2)
    assert (unit(match, "tiger").hex, unit(match, "tiger").attack) == ("0404", 7)


def test_a_track_is_set(match):
    overrule(match, "track weather mud")
    declare(match)
    assert match.check("soviet", "resolve").facts["shift"] == -2


def test_the_turn_is_set(match):
    overrule(match, "track turn 3")
    assert match.turn == 3


def test_a_set_column_is_the_one_rolled_on(match):
    declare(match)
    overrule(match, "column 7:1")
    match.play("soviet", "resolve")
    assert match.play("chance", "roll 1").facts["column"] == "7:1"


@pytest.mark.parametrize("resolved_first", [False, True])
def test_a_set_result_takes_the_place_of_the_roll(match, resolved_first):
    declare(match)
    if resolved_first:
        match.play("soviet", "resolve")
    overrule(match, "result D1")
    if not resolved_first:
        match.play("soviet", "resolve")
    assert (unit(match, "d").steps, match.position.state.rolls) == (1, 0)


def test_skipping_ends_the_phase_with_what_it_had_begun(match):
    declare(match)
    overrule(match, "skip")
    assert (match.turn, step_name(match)) == (2, "weather-roll")


def test_removing_the_defender_drops_the_attack(match):
    declare(match)
    overrule(match, "remove d")
    assert step_name(match) == "combat"


@pytest.mark.parametrize(
    "words,reason",
    [
        ("move a 1010", "holds enemy units"),
        ("move gone 0101", "not on the map"),
        ("add a 0101", "already a unit"),
        ("add x 0101 side=french", "There is no value 'french'"),
        ("track wether mud", "Did you mean 'weather'?"),
        ("column 3:1", "no combat"),
        ("mvoe a 0101", "Did you mean 'move'?"),
    ],
)
def test_an_impossible_override_is_refused_before_anyone_is_asked(match, words, reason):
    with pytest.raises(hexside.IllegalAction, match=reason):
        match.play("soviet", f"override {words}")
    assert match.to_act == ["soviet"]


def test_flipping_an_hq_changes_its_supply_and_a_single_step_has_no_other_side():
    table = Table("combat", {"army": soviet("1010", "hq"), "u": soviet("1011")})
    for supply in ("general", "combat"):
        table.overrule("flip army")
        assert table["army"].supply == supply
    with pytest.raises(hexside.IllegalAction, match="has one step"):
        table.overrule("flip u")


@pytest.mark.parametrize(
    "waiting,steps",
    [
        (soviet(steps=2, arrives=3, entry=["2010"]), 2),
        (soviet("", "hq", eliminated=True, arrives=3), 1),
        (soviet(steps=3, eliminated=True), 1),
    ],
)
def test_a_unit_that_is_added_is_no_longer_awaited(waiting, steps):
    table = Table("combat", {"u": waiting})
    table.overrule("add u 1010")
    added = table["u"]
    assert (added.hex, added.steps, added.arrives, added.entry) == ("1010", steps, 0, ())


def test_a_new_unit_needs_an_hq_of_its_own_side(match):
    with pytest.raises(hexside.IllegalAction, match="There is no german HQ 'a'"):
        match.play("soviet", "override add x 0101 side=german hq=a")


def test_the_markers_and_the_supply_points_are_set():
    table = Table("combat", {})
    for words in ("stalin 5", "okw 3", "german-supply 30"):
        table.overrule(f"track {words}")
    tracks = table.tracks
    assert (tracks.stalin, tracks.okw, tracks.supply_points) == (5, 3, {"soviet": 0, "german": 30})


@pytest.mark.parametrize("phase", ["supply", "movement", "combat"])
def test_skipping_ends_one_phase_only(phase):
    units = {"army": soviet("1008", "hq"), "corps": german("0303", "hq")}
    table = Table(phase, units | {"t": soviet("1009", "tank"), "d": german("1010")})
    table.overrule("skip")
    following = {"supply": "allocation", "movement": "combat", "combat": "movement"}
    assert (table.step, table.match.turn) == (following[phase], 1)
