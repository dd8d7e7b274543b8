"""Naval combat: zones, odds and hits."""

import pytest
from world_war_3.staging import THREE, stage

from hexside import IllegalAction


def combat(units, **setting):
    return stage("naval-combat", units, **{"on": "strip"} | setting)


def attack(units, **setting):
    """On 0110, with everything."""
    game = combat(units, **setting)
    game.do("attack 0110")
    game.do("commit-all" if "commit-all" in game.offers() else "commit a")
    return game


@pytest.mark.parametrize(
    "ship,terrain,hexes",
    [
        ("surf-a", "", {"0110", "0111", "0112"}),
        ("surf-a", "isthmus 0111-0112", {"0110", "0111"}),
        ("ss", "", {"0110", "0111"}),
        ("merchant", "", set()),
    ],
)
def test_a_warship_attacks_in_its_zone_counted_by_sea(ship, terrain, hexes):
    targets = ", ".join(f"at{n} ussr merchant 011{n}" for n in range(4))
    game = combat(f"a us {ship} 0110, {targets}", terrain=terrain)
    assert game.offers("attack") == hexes
    assert game.ready == ["a"] * bool(hexes)


@pytest.mark.parametrize(
    "units,words,cites",
    [
        ("a us cd 0110, b iran cd 0110, c iran 0110", "Neutral ships", {"neutrals"}),
        ("a us cd 0110, b iran 0110", "no enemy ships", {"naval-combat"}),
        ("a us cd 0110, b ussr 0110", "no enemy ships", {"naval-combat"}),
        ("a us cd 0108, b ussr cd 0110, c us merchant 0110", "normal zone", {"naval-zones"}),
        ("a us surf-a new 0106, b ussr cd 0110", "only add", {"naval-zones", "13.18a"}),
    ],
)
def test_a_hex_that_cannot_be_attacked_says_why(units, words, cites):
    game = combat(units)
    assert game.offers() == {"done"}
    assert game.refusal("attack 0110").about(words).cites == cites


def test_each_ship_and_each_hex_fights_once_in_a_phase():
    game = combat("a us cd 0109, b us cd 0111, foe ussr cd 0110, other ussr cd 0108")
    assert game.ready == ["a", "b"]
    assert game.do("attack 0110")["hex"] == "0110"
    game.do("commit a")
    game.result("NE")
    assert "attacked already" in game.refusal("attack 0110")
    assert "has attacked" in game.refusal("attack 0108")
    assert game.do("done")["phase"] == "naval combat"
    assert game.step != "naval-combat"


def test_a_second_attack_can_be_set_to_warn():
    game = combat("a us cd 0109, foe ussr cd 0110, other ussr cd 0108", warn="naval-combat")
    game.do("attack 0110, commit a")
    game.result("NE")
    assert "has attacked" in game.do("attack 0108").about("Warning")
    assert "attacked already" in game.do("cancel, attack 0110").about("Warning")
    game.do("cancel")
    game.override("move a 0101")
    assert "attacked already" in game.refusal("attack 0110")


def test_only_warships_in_reach_are_committed():
    game = combat("a us cd 0109, far us cd 0108, barge us merchant 0110, foe ussr cd 0110")
    game.do("attack 0110")
    assert game.offers("commit") == {"a"}
    assert "not a warship" in game.refusal("commit barge")
    assert game.refusal("commit far").about("has no missiles").cites == {"naval-zones"}


@pytest.mark.parametrize(
    "units,figures",
    [
        ("a us surf-a 0109, b us cd 0110, foe ussr surf-b 0110", (9, 4, "2:1")),
        ("a us surf-a depleted 0109, foe ussr asw depleted 0110", (4, 2, "2:1")),
        ("a us ssn 0109, foe ussr merchant 3 0110, army ussr 5 0110", (5, 3, "3:2")),
        ("a us asw 0109, foe ussr ss 0110, b ussr ssn 0110", (6, 6, "1:1")),
        ("a us asw depleted 0109, foe ussr ss 0110", (3, 2, "3:2")),
        ("a us asw 0109, foe ussr ss 0110, b ussr merchant 0110", (2, 3, "1:2")),
        ("a us ssn 0109, foe ussr merchant 0110, b ussr cd 0111", (5, 3, "3:2")),
        ("a us ssn 0109, foe ussr merchant 0110, b ussr asw depleted 0111", (5, 3, "3:2")),
        ("a us ssn 0109, foe ussr merchant 0110, b ussr cd 0112, c ussr ssn 0111", (5, 1, "5:1")),
        ("a us cd attack=7 0109, foe ussr cd defense=7 0110", (7, 7, "1:1")),
    ],
)
def test_the_odds_are_attack_to_defence(units, figures):
    assert attack(units).odds.figures("attack defense column") == figures


@pytest.mark.parametrize(
    "setting,shift",
    [
        ({"terrain": "port 0110", "territory": "us 0110"}, -1),
        ({"terrain": "port 0110", "territory": "ussr 0110"}, 0),
        ({"terrain": "strait 0110", "territory": "us 0110"}, 0),
        ({"surprise": 4, "turn": 4}, 1),
        ({"surprise": 4, "turn": 5}, 0),
    ],
)
def test_a_port_and_the_soviet_advantage_shift_the_column(setting, shift):
    units = "a ussr cd 0109, b eastern cuba cd 0109, foe us cd 0110"
    odds = attack(units, side="eastern", **setting).odds
    assert odds.figures("shift column") == (shift, ["1:2", "1:1", "3:2"][shift + 1])
    assert "override" not in odds


def test_one_enemy_is_attacked_at_a_time():
    game = attack("a us ssn 0109, b china merchant 0110, c ussr cd 0110", sides=THREE)
    assert (game.odds["defense"], game.offers("target")) == (2, {"asian"})
    assert "No other enemy" in game.refusal("target eastern")
    assert game.do("target asian")["enemy"] == "asian"
    assert (game.odds["defense"], game.offers("target")) == (1, {"eastern"})


@pytest.mark.parametrize(
    "ship,hits,after",
    [
        ("surf-a", 1, "depleted"),
        ("asw", 1, "depleted"),
        ("surf-a", 2, "sunk"),
        ("surf-a depleted", 1, "sunk"),
        ("surf-b", 1, "sunk"),
    ],
)
def test_a_hit_depletes_a_two_sided_ship_and_sinks_any_other(ship, hits, after):
    game = attack(f"a us {ship} 0109, foe ussr {ship} 0110")
    said = game.result(f"A{hits}D{hits}")
    assert said.about(f"is {after}").cites == {"hits"}
    for unit in (game["a"], game["foe"]):
        assert (unit.depleted, unit.sunk) == (after == "depleted", after == "sunk")


@pytest.mark.parametrize(
    "first,hits,chooses",
    [("surf-a", 2, True), ("surf-a", 3, False), ("surf-a depleted", 2, False), ("ss", 2, False)],
)
def test_the_owner_places_hits_unless_they_sink_everything(first, hits, chooses):
    game = attack(f"a us cd 0109, foe ussr {first} 0110, b ussr cd 0110, cover ussr cd 0111")
    game.result(f"D{hits}")
    assert (game.step == "losses") == chooses
    if chooses:
        assert game.offers("lose") == {"foe", "b"}


def test_unarmed_defenders_inflict_no_hits():
    game = attack("a us cd 0109, foe ussr merchant 0110, cover ussr cd 0111")
    said = game.result("A1")
    assert (game["a"].points, "unarmed" in said) == (1, True)
    assert said["meaning"] == "the attackers take 1 hit"
    assert "unarmed" not in attack("a us cd 0109, foe ussr merchant 0110").result("D1")
    game = attack("a us cd 0109, foe ussr merchant 0110, escort ussr cd 0110")
    assert "unarmed" not in game.result("A1") and game["a"].sunk


@pytest.mark.parametrize(
    "attackers,convoy,left",
    [
        ("a us ss 0109, b us ssn 0109", "merchant 5", 3),
        ("a us ss 0109, b us surf-a new 0106", "merchant 5", 3),
        ("a us ss 0109, b us cd 0109", "merchant 5", 4),
        ("a us ss 0109", "amphibious 5", 4),
    ],
)
def test_submarines_alone_sink_two_merchant_points_a_hit(attackers, convoy, left):
    game = attack(f"{attackers}, foe ussr {convoy} 0110")
    game.result("D1")
    assert game["foe"].points == left


def test_submarines_hit_the_merchants_first():
    units = """a us ss 0109, one ussr merchant 2 0110, two eastern cuba merchant 2 0110,
        three eastern china merchant 2 0110, escort ussr cd 0110, far ussr cd 0101"""
    game = attack(units)
    game.result("D2")
    game.do("lose one")
    assert game.offers("lose") == {"two", "three"}
    assert game.refusal("lose escort").cites == {"submarines"}
    assert game.refusal("lose far").cites == game.refusal("lose one").cites == {"losses"}
    game = attack("a us ss 0109, one ussr merchant 2 0110, escort ussr cd 0110")
    game.result("D2")
    assert game.at("0110") == {}


def test_surface_ships_may_hit_the_escort():
    game = attack("a us cd 0109, one ussr merchant 2 0110, escort ussr cd 0110")
    game.result("D1")
    assert game.offers("lose") == {"one", "escort"}


def test_overrides_keep_to_the_naval_table():
    game = attack("a us cd 0109, foe ussr cd 0110")
    game.override("column 5:1")
    assert (game.odds["column"], game.odds.items[-1]) == ("5:1", "The column is set by override")
    with pytest.raises(IllegalAction, match="not a result"):
        game.override("result D1R")
    assert game.do("resolve, 1")["result"] == "D1"


def test_a_defender_moved_away_by_override_is_out_of_the_battle():
    game = attack("a us cd 0109, foe ussr cd 0110, b ussr merchant 0110")
    game.override("move foe 0101")
    assert game.odds["defense"] == 1


def test_a_sunk_ship_covers_nobody():
    game = attack("a us cd 0109, foe ussr merchant 0110, wreck ussr surf-a sunk")
    assert game.odds["defense"] == 1
