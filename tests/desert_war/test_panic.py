"""Panic, and what it does to overruns (9.21) and to indirect fire (7.38)."""

import pytest
from desert_war.staging import GAME, Table, allied, axis, howitzer
from msgspec.structs import replace

from hexside.components.kit import Scenario
from hexside.components.maps import Map
from hexside.hexes.grid import Grid
from hexside.hexes.labels import Numbering
from hexside.match.game import Game

AXIS_1 = {"attacker": {"panic": 1}}
ALLIED_1 = {"defender": {"panic": 1}}


def panicked(t):
    return [event.facts["unit"] for event in t.saying(" panics")]


def test_a_side_draws_different_digits_and_only_its_own_units_panic():
    guns = {f"g{row}": axis("gun", f"100{row}") for row in (1, 2, 3)}
    others = {"enemy": allied("gun", "1503"), "battery": axis("battery")}
    t = Table(conditions={"attacker": {"panic": 2}}, **guns, **others).send(3)
    assert t.legal("chance") == [f"draw {digit}" for digit in "012456789"] and not panicked(t)
    assert panicked(t.roll(1)) == ["g1", "g3"] and t.turn == 2
    assert [e.facts["digit"] for e in t.saying("Axis panic digit")] == ["3", "1"]


@pytest.mark.parametrize(
    ("die", "direction", "where"),
    [
        (1, "north", "1007"),
        (2, "north-east", "1309"),
        (3, "south-east", "1312"),
        (4, "south", "1013"),
        (5, "south-west", "0712"),
        (6, "north-west", "0709"),
    ],
)
def test_a_vehicle_bolts_three_hexes_the_way_of_the_die(die, direction, where):
    t = Table(panzer=axis("tank", "1010"), conditions=AXIS_1).send(0, die)
    assert t["panzer"].hex == where and t.saying(f"will bolt {direction} to {where}.")


@pytest.mark.parametrize(
    ("unit", "keys", "where"),
    [
        (axis("infantry", "1010"), {}, "1009"),
        (axis("tank", "1010", movement=2), {}, "1008"),
        (axis("truck", "1010"), {"terrain": {"1009": "sand", "1008": "sand"}}, "1008"),
        (axis("tank", "1010"), {"enemy": allied("tank", "1008")}, "1009"),
        (axis("tank", "1010"), {"terrain": {"1009-1010": "escarpment"}}, "1010"),
        (axis("tank", "1010"), {"terrain": {"1010": "minefield"}}, "1007"),
        (axis("tank", "1010"), {"terrain": {"1009": "minefield"}}, "1009"),
        (axis("tank", "1002"), {}, "1001"),
    ],
)
def test_it_goes_as_far_as_its_allowance_and_the_ground_let_it(unit, keys, where):
    t = Table(unit=unit, conditions=AXIS_1, **keys).send(int(unit["hex"][-1]), 1)
    assert t["unit"].hex == t.citing("base-panic-move")[0].facts["hex"] == where
    assert bool(t.saying("but cannot")) == (where == unit["hex"])


@pytest.mark.parametrize(
    "unit",
    [
        axis("gun", "1010"),
        axis("tank", "1010", entrenched=True),
        axis("tank", "1010", pinned=True),
        axis("tank", "1010", disruption=1),
        axis("infantry", carrier="truck"),
    ],
)
def test_some_units_panic_where_they_stand(unit):
    t = Table(unit=unit, truck=axis("truck", "1010", pinned=True), conditions=AXIS_1).send(0)
    if unit.get("disruption"):
        t.roll(1)
    assert "unit" in panicked(t) and t.turn == 2 and not t.citing("base-panic-move")


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ([], "gun panics. [DW-base-panic]"),
        (["direct tight", "shell 1005"], "gun panics, and loses its order. [DW-base-panic]"),
    ],
)
def test_panic_takes_away_an_order(order, words):
    t = Table(gun=howitzer("1010"), conditions=ALLIED_1)
    if order:
        t.order("gun", *order)
    assert t.send(0).saying(words) and not t.citing("base-patterns")


def test_panic_voids_the_indirect_fire_that_is_due_but_not_next_turns():
    t = Table(gun=howitzer("1010"), conditions=ALLIED_1)
    t.order("gun", "indirect tight", "shell 1005")
    t.send(1).order("gun", "indirect tight", "shell 1006")
    assert "indirect fire is void" in t.send(0).citing("7.38a")[0].text
    assert not t.citing("base-patterns")
    assert [e.facts["hex"] for e in t.send(1).citing("base-patterns")] == ["1006"]


@pytest.mark.parametrize("entrenched", [False, True])
def test_a_panicked_move_replaces_an_overrun_even_from_an_entrenchment(entrenched):
    panzer = axis("tank", "1009", entrenched=entrenched)
    t = Table(panzer=panzer, rifles=allied("infantry", "1010"), conditions=AXIS_1)
    t.order("panzer", "overrun 1010", "exit 1011")
    t.send(9, 1)
    assert t["panzer"].hex == "1006" and "replaces its overrun" in t.citing("9.21")[0].text


def test_the_mark_of_panic_lasts_until_the_turn_ends():
    t = Table(gun=axis("gun", "1010"), truck=axis("truck", "1110"), conditions=AXIS_1).send(0)
    assert t["gun"].panicked and not t.roll(1)["gun"].panicked


def test_a_bolting_unit_is_shown_with_its_new_move():
    t = Table(a=axis("tank", "1010"), b=axis("tank", "1510"), conditions=AXIS_1).send(0, 1)
    assert str(t["a"].order) == "move a 1007 1009 1008 1007"


def on_a_map(numbering, top="flat"):
    grid = Grid(4, 4, top)
    sheet = Map(grid, numbering, terrain=dict.fromkeys(numbering.cells(grid), ("desert",)))
    return Game(replace(GAME.kit, map=sheet, scenarios={"own": Scenario("Own", 2)}))


@pytest.mark.parametrize(("labels", "digit"), [("A17", 7), ("17A", 7), ("1B2A", 2), ("ZZ", None)])
def test_the_digit_is_the_last_in_the_label_or_else_the_hexes_are_counted_off(labels, digit):
    rows = ("A B C D", "E F G H", "I J K L", f"M N O {labels}")
    game = on_a_map(Numbering(labels=rows))
    t = Table(game, scenario="own", gun=axis("gun", labels), conditions=AXIS_1)
    sixteenth = 5  # They are counted from 0.
    assert panicked(t.send(sixteenth if digit is None else digit)) == ["gun"]


def test_on_a_map_with_pointy_tops_a_1_is_north_east():
    game = on_a_map(Numbering(), "pointy")
    t = Table(game, scenario="own", rifles=axis("infantry", "0202"), conditions=AXIS_1)
    assert t.send(2, 1).saying("will bolt north-east to 0301")
