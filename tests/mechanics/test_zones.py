"""Each side's flags agree with the units, however those come and go."""

import random

import pytest
from mechanics.sandbox import SIDES, board, position

from hexside.mechanics.overlays import enemy_zones
from hexside.mechanics.zones import ENEMY, ENEMY_ZONE, FRIEND, ZonedPosition, Zones

FIELD = board(3, 3)


class Play(ZonedPosition):
    def exerts_zone(self, stack):
        return not stack[0].id.startswith("depot")


def expected_flags(holders, side, silent=()):
    def seen(at):
        near = [holders[n] for n in FIELD.linked[at] if n in holders and n not in silent]
        zone = any(holder != side and has_zone for holder, has_zone in near)
        there = 0 if at not in holders else FRIEND if holders[at][0] == side else ENEMY
        return there + ENEMY_ZONE * zone

    return bytearray(map(seen, range(len(FIELD))))


def test_the_flags_are_the_three_bits_that_the_searches_read():
    assert (FRIEND, ENEMY, ENEMY_ZONE) == (1, 2, 4)


@pytest.mark.parametrize("seed", range(3))
def test_flags_follow_every_change_of_holder(seed):
    pick, zones, holders = random.Random(seed), Zones(SIDES, FIELD.linked), {}
    for _ in range(40):
        earlier, before = zones, dict(holders)
        zones, at = zones.copy(), pick.randrange(len(FIELD))
        holder = pick.choice([None, (pick.choice(SIDES), pick.random() < 0.7)])
        zones.hold(at, holder)
        holders = {n: each for n, each in (holders | {at: holder}).items() if each}
        assert (zones == earlier) == (holders == before)
        silent = pick.sample(sorted(holders), len(holders) // 2)
        for side in SIDES:
            assert zones.without(side, silent) == expected_flags(holders, side, silent)
            assert zones.flags[side] == expected_flags(holders, side)
            assert earlier.flags[side] == expected_flags(before, side)
            assert earlier.without(side, before) == expected_flags(before, side, before)
    assert zones != holders


def test_a_position_keeps_its_flags_and_a_copy_has_its_own():
    units = {"tank": ("red", "0101"), "depot": ("blue", "0303")}
    play = position(FIELD, units, kind=Play)
    assert [play.contact("blue", h) for h in ("0101", "0102", "0303")] == [
        ENEMY,
        ENEMY_ZONE,
        FRIEND,
    ]
    shade = enemy_zones(play, "blue", "rule")
    assert (list(shade.hexes), shade.hostile) == (["0102", "0201"], True)
    assert enemy_zones(play, "red").hexes == {}
    twin = play.copy()
    twin.place(twin.units["tank"], "")
    assert (play.contact("blue", "0102"), twin.contact("blue", "0102")) == (ENEMY_ZONE, 0)
    assert twin.indexes() == position(FIELD, {"depot": units["depot"]}, kind=Play).indexes()


def test_a_game_may_say_how_far_zones_reach():
    play = position(FIELD, {"tank": ("red", "0101")}, kind=Play, reaches=[[8]] * 9)
    assert list(enemy_zones(play, "blue").hexes) == ["0303"]
