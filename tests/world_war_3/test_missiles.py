"""Cruise missiles (13.18)."""

import pytest
from world_war_3.staging import THREE, stage

from hexside.games.world_war_3.naval_zones import missiles_of

# The ship, its reach in hexes, what it lends of a strength of 60, and the clause.
FITTED = [
    ("us surf-a number=1", 5, 30, "13.18a"),
    ("us surf-a number=6", 5, 30, "13.18a"),
    ("us surf-a number=7 new", 5, 30, "13.18a"),
    ("us surf-b number=1", 3, 30, "13.18a"),
    ("us surf-b number=8", 3, 30, "13.18a"),
    ("us surf-b number=9 new", 3, 30, "13.18a"),
    ("ussr surf-a", 3, 15, "13.18b"),
    ("ussr surf-b", 2, 15, "13.18b"),
    ("ussr surf-a rebuilt", 3, 15, "13.18b"),
    ("us surf-a number=7 rebuilt", 5, 30, "13.18d"),
    ("western britain surf-a rebuilt", 5, 30, "13.18d"),
    ("western britain surf-b rebuilt", 3, 30, "13.18d"),
]


def battle(ship, away, role, transit=False, **setting):
    """A CD attacks a merchant point in 0110, with a ship so many hexes off on one side."""
    own = "ussr" if "ussr" in ship or "eastern" in ship else "us"
    other = "us" if own == "ussr" else "ussr"
    attacker, defender = (own, other) if role == "attack" else (other, own)
    side = {"us": "western", "ussr": "eastern"}
    units = f"a {attacker} cd 0109, b {ship} 01{10 + away}, foe {defender} merchant "
    if transit:
        game = stage("naval-movement", units + "0101", side[defender], on="strip", **setting)
        game.do("select foe, move 0110, attack 0110")
    else:
        game = stage("naval-combat", units + "0110", side[attacker], on="strip", **setting)
        game.do("attack 0110, commit a")
        if "commit b" in game.offers():
            game.do("commit b")
    return game


@pytest.mark.parametrize("ship,reach,lent,clause", FITTED)
def test_a_ship_lends_its_share_out_to_its_reach(ship, reach, lent, clause):
    for role in ("attack", "defense"):
        for transit in (False, True):
            odds = battle(f"{ship} {role}=60", reach, role, transit).odds
            assert odds[role] == 1 + lent
            assert clause in odds.cites and ("13.18c" in odds.cites) == transit
            assert battle(ship, reach + 1, role, transit).odds[role] == 1
    said = battle(ship, reach + 1, "attack").refusal("commit b")
    assert (said.cites, said["reach"]) == ({clause}, reach)


@pytest.mark.parametrize(
    "ship,off,cites",
    [
        ("us surf-a number=7", "", {"13.18a"}),
        ("us surf-b number=9", "", {"13.18a"}),
        ("us surf-a", "", {"13.18a"}),
        ("us asw number=1 new rebuilt", "", set()),
        ("western britain surf-a number=1 new", "", set()),
        ("eastern china surf-a rebuilt", "", set()),
        ("ussr ssn", "", set()),
        ("us surf-a number=1", "13.18a", set()),
        ("ussr surf-a", "13.18b", set()),
        ("western britain surf-a rebuilt", "13.18d", set()),
    ],
)
def test_other_ships_have_none(ship, off, cites):
    assert battle(ship, 3, "defense", off=off).odds["defense"] == 1
    said = battle(ship, 3, "attack", off=off).refusal("commit b")
    assert said.about("has no missiles").cites == {"naval-zones", *cites}


@pytest.mark.parametrize("role", ["attack", "defense"])
@pytest.mark.parametrize(
    "ship,away,lent",
    [
        ("us surf-a new", 2, 8),
        ("us surf-a new", 3, 4),
        ("us surf-a new depleted", 3, 2),
        ("us surf-a new attack=7 defense=7", 3, 3),
        ("ussr surf-a attack=7 defense=7", 3, 1),
    ],
)
def test_the_share_is_only_beyond_the_normal_zone_and_rounds_down(role, ship, away, lent):
    assert battle(ship, away, role).odds[role] == 1 + lent


def test_missiles_fly_over_land():
    assert battle("us surf-a new", 2, "attack", terrain="land 0111").odds["attack"] == 5


def test_without_its_clause_they_count_only_in_the_combat_phase():
    for role in ("attack", "defense"):
        assert battle("us surf-a new", 5, role, off="13.18c").odds[role] == 5
        assert battle("us surf-a new", 5, role, True, off="13.18c").odds[role] == 1
    said = battle("us surf-a new", 5, "attack", True, off="13.18c").refusal("commit b")
    assert said.cites == {"transit"}
    game = stage("naval-combat", "a us surf-a new 0105, foe ussr cd 0110", on="strip", off="13.18c")
    assert "13.18a" in game.refusal("attack 0110").cites


def test_missiles_only_add_to_another_ships_attack():
    game = battle("us surf-a new", 5, "attack")
    game.do("withdraw a")
    assert game.refusal("resolve").cites == {"naval-zones"}


def test_a_ship_that_lends_takes_no_hits_and_has_made_its_attack():
    units = "a us cd 0109, b us surf-a new 0105, foe ussr ss 0110"
    game = stage("naval-combat", units, on="strip")
    game.do("attack 0110, commit-all")
    assert game.odds["attack"] == 2 + 4
    game.result("A2")
    assert (game["a"].sunk, game["b"].depleted, game["b"].fought) == (True, False, True)


def test_a_third_side_lends_nothing():
    units = "a china cd 0109, b us surf-a new 0113, foe ussr merchant 0110"
    game = stage("naval-combat", units, "asian", on="strip", sides=THREE)
    game.do("attack 0110, commit a")
    assert game.odds.figures("attack defense") == (1, 1)


@pytest.mark.parametrize(
    "ship,reach",
    [
        *((ship, reach) for ship, reach, _, _ in FITTED),
        ("us surf-a", 0),
        ("us surf-a number=7", 0),
        ("us surf-b number=9", 0),
    ],
)
def test_which_ships_have_the_extended_zones_of_13_18(ship, reach):
    game = stage("naval-combat", f"a {ship} 0101", on="strip")
    missiles = missiles_of(game.play, game["a"])
    assert (missiles.reach if missiles else 0) == reach
