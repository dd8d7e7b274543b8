"""A counter as a case or an owner's folder states it."""

import pytest
from red_god_of_war.staging import Table, german, soviet

from hexside.games.red_god_of_war.counters import make_unit

BOARD = Table("combat", {}).match.rules.board


def made(unit):
    return make_unit(unit | {"id": "u"}, BOARD)


@pytest.mark.parametrize(
    "unit,size,strength,movement,reach",
    [
        (soviet("1010"), "regiment", 1, 4, 0),
        (soviet("1010", "cavalry"), "regiment", 1, 6, 0),
        (soviet("1010", "tank"), "regiment", 1, 8, 0),
        (german("1010", "mechanized", range=0), "regiment", 1, 8, 0),
        (soviet("1010", "hq"), "army", 0, 6, 4),
        (german("1010", "hq"), "corps", 0, 6, 4),
        (german("1010", "hq", size="army", movement=0, range=1), "army", 0, 0, 1),
    ],
)
def test_what_a_counter_leaves_out_takes_the_usual_value(unit, size, strength, movement, reach):
    unit = made(unit)
    assert (unit.size, unit.attack, unit.defense) == (size, strength, strength)
    assert (unit.movement, unit.range) == (movement, reach)
    assert (unit.steps, unit.reduced, unit.supplied) == (1, False, True)


@pytest.mark.parametrize(
    "fields,steps,attack,defense",
    [
        ({"attack": 5, "defense": 8}, 3, 5, 8),
        ({"attack": 5, "defense": 8, "reduced": True}, 2, 3, 4),
        ({"attack": 8, "defense": 5, "lost": 2}, 1, 4, 3),
        ({"reduced": True, "lost": 1, "reduced_attack": 0, "reduced_defense": 7}, 2, 0, 7),
    ],
)
def test_a_reduced_side_is_half_rounded_up_unless_it_is_stated(fields, steps, attack, defense):
    unit = made(soviet("1010", steps=3, **fields))
    assert (unit.steps, unit.attack, unit.defense) == (steps, attack, defense)


@pytest.mark.parametrize("steps,reduced", [(1, False), (2, True)])
def test_an_eliminated_unit_is_off_the_map(steps, reduced):
    unit = made(soviet("1010", steps=steps, lost=steps, eliminated=True))
    assert (unit.hex, unit.steps, unit.reduced) == ("", 0, reduced)


@pytest.mark.parametrize(
    "unit,supply",
    [
        (soviet("1010", supplied=False), "unsupplied"),
        (soviet("1010", "hq", supplied=False), "general"),
        (soviet("1010", supplied=False, supply="isolated"), "isolated"),
    ],
)
def test_not_supplied_is_short_for_a_state_of_supply(unit, supply):
    assert made(unit).supply == supply


@pytest.mark.parametrize("field", ["has_attacked", "attacked_earlier"])
def test_an_army_is_stated_to_have_made_its_first_attack(field):
    assert made(soviet("1010", "hq", **{field: True})).has_attacked
