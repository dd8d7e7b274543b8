"""What a position keeps at hand agrees with the units, and is kept only while it is true."""

import random

import pytest
from ss_panzer.staging import german, offered, position, soviet

from hexside.games.ss_panzer.routes import Routes
from hexside.mechanics.zones import ENEMY, FRIEND

CORNER = ["0101", "0102", "0103", "0201", "0202", "0302", ""]
UNITS = {f"unit-{n}": (soviet, german)[n % 2](CORNER[n]) for n in range(6)}


def assert_true_to_the_units(play):
    board, units = play.board, [unit for unit in play.units.values() if unit.hex]
    sides = {where: {u.side for u in units if u.hex == where} for where in board.hexes[:64]}
    assert play.occupied == {board.index[unit.hex] for unit in units}
    for side in ("soviet", "german"):
        assert play.held[side] == sum(1 << board.index[h] for h in sides if side in sides[h])
        able = [u for u in units if u.side != side and not u.suppressed and len(sides[u.hex]) == 1]
        for number, (where, there) in enumerate(sides.items()):
            assert play.flags[side][number] == FRIEND * (side in there) + ENEMY * bool(
                there - {side}
            )
            assert play.zones(side)[number] == sum(u.hex in board.neighbours[where] for u in able)
    for name in ("soviet", "german", "other"):
        assert list(play.formation(name)) == [
            u.id for u in play.units.values() if u.formation == name
        ]


@pytest.mark.parametrize("seed", range(2))
def test_the_indexes_follow_every_change_and_a_copy_has_its_own(seed):
    pick, play = random.Random(seed), position(UNITS).position
    first, play = play, play.copy()
    for _ in range(25):
        changes = {
            "hex": pick.choice(CORNER),
            "suppressed": pick.random() < 0.3,
            "formation": pick.choice(["soviet", "other"]),
        }
        field = pick.choice(["hex", *changes])
        play.change(play.units[pick.choice(list(UNITS))], **{field: changes[field]})
        assert_true_to_the_units(play)
    assert_true_to_the_units(first)
    play.rewind()
    assert_true_to_the_units(play)


def test_a_unit_that_is_added_and_taken_back_leaves_its_formation():
    match = position(UNITS)
    play = match.position
    play.put(match.rules.make_unit(play, "new", soviet("0101")))
    assert "new" in play.formation("soviet")
    play.rewind()
    assert "new" not in play.formation("soviet")


def test_routes_and_rosters_are_worked_out_once_and_routes_again_after_a_change():
    play = position(UNITS).position
    mover = play.units["unit-0"]
    routes, roster = Routes.of(play, mover), play.formation("soviet")
    assert Routes.of(play, mover) is routes
    assert Routes.of(play.copy(), mover) is not routes
    play.change(play.units["unit-1"], hex="1010")
    assert Routes.of(play, mover) is not routes
    assert play.formation("soviet") is roster


def test_what_a_copy_works_out_does_not_reach_the_original():
    match = position({"a": soviet("0101"), "b": soviet("0505")})
    twin = match.copy()
    twin.position.change(twin.position.units["a"], suppressed=True)
    assert (offered(twin, "select"), offered(match, "select")) == (["b"], ["a", "b"])


def test_a_unit_is_offered_no_longer_once_its_hex_changes():
    match = position({"a": soviet("0101"), "b": soviet("0505"), "foe": german("1010")})
    assert offered(match, "select") == ["a", "b"]
    match.position.change(match.position.units["foe"], hex="0101")
    assert offered(match, "select") == ["b"]
