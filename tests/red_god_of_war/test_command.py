"""Who is activated by a chit, and the two command tracks."""

import pytest
from red_god_of_war.staging import Table, events, german, rules_of, soviet

from hexside.games.red_god_of_war.command import income_share

LOOSE = {"chit-only": "soviet"}


def corps(make):
    """Two HQs of one side, and units at every kind of distance from them."""
    return {
        "one": make("1010", "hq", range=2),
        "two": make("1012", "hq", range=2),
        "own": make("0303", hq="one"),
        "near": make("1008"),
        "stray": make("1818"),
        "theirs": make("1011", hq="two"),
        "theirs-away": make("0318", hq="two"),
        "loose-by-two": make("1013"),
        "gone": make(hq="one", eliminated=True),
    }


def drawn(units, chit="one", **more):
    hqs = [key for key, unit in units.items() if unit["type"] == "hq"]
    table = Table("impulse", units, cup=hqs, turn=2, **more)
    return table, table.play(f"draw {chit}")


@pytest.mark.parametrize(
    "make,foe,readings,borrowed",
    [
        (soviet, german, {}, []),
        (soviet, german, LOOSE, []),
        (german, soviet, {}, []),
        (german, soviet, LOOSE, ["theirs"]),
    ],
)
def test_a_chit_activates_its_own_units_and_independent_ones(make, foe, readings, borrowed):
    table, ruling = drawn(corps(make) | {"foe": foe("1110")}, readings=readings)
    active = ["one", "own", "near", "stray", *borrowed]
    assert table.offers("select") == active
    assert (ruling.facts["count"], ruling.facts["units"]) == (len(active), active)
    assert ("7.25" in rules_of(ruling)) == (not borrowed)
    assert "7.22" not in rules_of(ruling) and table.tracks.active_hq == "one"
    rule = "activation" if borrowed else "7.25"
    table.refuses("select theirs-away", rule)
    table.refuses("select loose-by-two", "activation", "was not in range")
    table.refuses("select two", "activation", "is activated only by its own chit")
    table.refuses("select gone", "activation", "is not on the map")
    table.refuses("select foe", "activation", "is an enemy unit")


def test_no_unit_is_activated_twice_in_a_turn():
    table, _ = drawn(corps(german), readings=LOOSE)
    table.play("done", "draw two")
    assert table.offers("select") == ["two", "theirs-away", "loose-by-two"]
    for unit in ("theirs", "stray", "one"):
        table.refuses(f"select {unit}", "activation", "already been activated")


@pytest.mark.parametrize(
    "unit",
    [
        soviet("1011", hq="one"),
        soviet("1011", "hq"),
        german("1011", hq="foe"),
        soviet("1013", hq="two"),
    ],
)
def test_nobody_is_said_to_wait_unless_another_hqs_unit_is_in_range(unit):
    hqs = {"one": soviet("1010", "hq", range=2), "two": soviet("1818", "hq")}
    _, ruling = drawn(hqs | {"foe": german("0303", "hq"), "x": unit})
    assert "7.25" not in rules_of(ruling)


def test_a_unit_whose_chit_has_been_drawn_is_not_said_to_wait():
    table, _ = drawn(corps(soviet), "two")
    assert "7.25" not in rules_of(table.play("done", "draw one"))


@pytest.mark.parametrize("make,acting", [(soviet, ["stray"]), (german, ["own", "stray"])])
def test_the_chit_of_an_eliminated_hq_moves_a_german_corps_but_no_soviet_army(make, acting):
    units = {"one": make("", "hq", eliminated=True), "two": make("1010", "hq")}
    units |= {"own": make("0303", hq="one"), "near": make("1011"), "stray": make("1818")}
    table, ruling = drawn(units)
    assert table.offers("select") == acting
    assert ("7.22" in rules_of(ruling)) == (make is soviet)
    if make is soviet:
        table.refuses("select own", "7.22", "until one returns")


def test_with_activation_set_to_warn_an_independent_unit_acts_but_no_assigned_one():
    table, _ = drawn(corps(soviet), warn=("base-activation",))
    table.refuses("select theirs", "7.25")
    table.warns("select loose-by-two", "was not in range")


@pytest.mark.parametrize(
    "holder,unit,box,die,after",
    [
        ("german", german, 1, 3, 1),
        ("german", german, 1, 4, 2),
        ("soviet", soviet, 1, 4, 2),
        ("soviet", german, 1, 4, 2),
        ("german", soviet, 1, 4, 1),
        ("german", soviet, 4, 5, 5),
        ("german", german, 5, 6, 5),
    ],
)
def test_a_marker_moves_on_a_4_or_on_a_5_after_a_soviet_gain(holder, unit, box, die, after):
    objectives = {
        "1010": {"points": 1, "holder": holder},
        "0303": {"points": 1, "holder": "german"},
    }
    units = {"u": unit("1010"), "army": soviet("1818", "hq")}
    table = Table("initial", units, turn=2, objectives=objectives, stalin=box, okw=box)
    ruling = table.play("roll 2", f"roll {die}")
    assert ruling.facts == {"track": "Stalin Attitude", "die": die, "box": after}
    assert ("less 1" in ruling.text) == (holder == "german" and unit is soviet)
    assert ("moves to" in ruling.text) == (after > box)
    assert (table.tracks.stalin, table.tracks.okw) == (after, box)
    assert table.play(f"roll {die}").facts["track"] == "OKW Directive"
    assert table.tracks.okw == after


def test_both_markers_start_in_the_leftmost_box():
    table = Table("", {"army": soviet("1818", "hq")}, stalin=3, okw=4)
    assert (table.tracks.stalin, table.tracks.okw) == (1, 1) and events(table.opening, "11.0")


@pytest.mark.parametrize(
    "unit,answers", [("theirs", True), ("stray", True), ("theirs-away", False)]
)
def test_read_loosely_another_corps_unit_answers_only_within_the_hqs_range(unit, answers):
    table = Table("combat", corps(german), "german", readings=LOOSE)
    assert table.ask(f"activation {unit} 1010").legal == answers


@pytest.mark.parametrize("side,share", [("soviet", 70), ("german", 75)])
def test_each_side_has_the_share_of_its_income_that_its_own_track_shows(side, share):
    assert income_share(Table("combat", {}, stalin=4, okw=4).match.position, side) == share


def test_an_owners_relief_for_soviet_gains_is_taken_from_the_roll():
    objectives, numbers = {"1010": {"points": 1, "holder": "german"}}, {"command": {"crisis": 2}}
    table = Table("initial", {"u": soviet("1010")}, turn=2, objectives=objectives, numbers=numbers)
    assert table.play("roll 2", "roll 5").facts["box"] == 1
    assert table.play("roll 6").facts["box"] == 2
