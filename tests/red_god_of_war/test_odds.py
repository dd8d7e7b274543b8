"""Strengths and column shifts, against the errata sheet's two tables."""

import random
from math import ceil

import pytest
from red_god_of_war.staging import RING, Table, german, rules_of, several, soviet

ARMS = ("infantry", "infantry", "tank", "tank", "mechanized", "cavalry")
HEXES = ["clear", "swamp", "light-woods", "heavy-woods", "town", "city"]
# By their distance from 1010.
SEATS = {"1008": 2, "1007": 3, "1013": 3, "1014": 4}


def lines(ruling, start=""):
    """Of the preview."""
    return [(i.label, i.value) for i in ruling.notes[-1].items if i.label.startswith(start)]


def shifts(ruling):
    items = [item for item in ruling.notes[-1].items if item.label.startswith("Shift")]
    return {item.cites[0].removeprefix("RGW-"): int(item.value or 0) for item in items}


def random_battle(pick, side, banks):
    """The attackers, the defenders, and two HQs for each."""
    own, foe = (soviet, german) if side == "soviet" else (german, soviet)
    attackers = {}
    for where in pick.sample(RING, pick.randint(1, 5)):
        whole = side == "german" and pick.random() < 0.3
        for n in range(3 if whole else pick.randint(1, 2)):
            attackers[f"a{where}-{n}"] = own(
                where,
                pick.choice(ARMS),
                attack=pick.randint(1, 7),
                steps=pick.randint(1, 3),
                hq=pick.choice(["", "own1", "own2"]),
                division=f"d{where}" if whole else "",
            )
    defenders = {
        f"d{n}": foe(
            "1010", pick.choice(ARMS), steps=pick.randint(1, 2), hq=pick.choice(["", "foe1"])
        )
        for n in range(pick.randint(1, 3))
    }
    hqs = {
        name: (own if "own" in name else foe)(
            seat,
            "hq",
            range=pick.randint(2, 4),
            supplied=pick.random() < 0.7,
            has_attacked=pick.random() < 0.6,
        )
        for name, seat in zip(
            ["own1", "own2", "foe1", "foe2"], pick.sample([*SEATS], 4), strict=True
        )
    }
    able = {k: u for k, u in attackers.items() if (u["type"], banks[u["hex"]]) != ("tank", "river")}
    return attackers, able, defenders, hqs


def by_the_sheet(side, weather, ground, banks, attackers, defenders, hqs, distance):
    def steps(units):
        return sum(u["steps"] for u in units if u["type"] == "tank")

    def mixed(units):
        return steps(units) and any(u["type"] in ("infantry", "mechanized") for u in units)

    def helped(units, supplied):
        return any(
            hq["side"] == units[0]["side"]
            and (hq["supplied"] or not supplied)
            and all(distance(hq["hex"], u["hex"]) <= hq["range"] for u in units)
            and (hq["side"] == "german" or any(u["hq"] == name for u in units))
            for name, hq in hqs.items()
        )

    posts, swamp = {u["hex"] for u in attackers}, "swamp" in ground
    near = [u for u in attackers if banks[u["hex"]] != "river"]
    attack = sum(u["attack"] * (2 if u["division"] else 1) for u in near)
    attack += ceil(sum(u["attack"] for u in attackers if banks[u["hex"]] == "river") / 2)
    stacked = any(mixed([u for u in near if u["hex"] == post]) for post in posts)
    fresh = any(u["hq"] and not hqs[u["hq"]]["has_attacked"] for u in attackers)
    table = {
        "mud": (-2, weather == "mud"),
        "heavy": (-2, "heavy-woods" in ground or "city" in ground),
        "light": (-1, "light-woods" in ground or "town" in ground),
        "position": (-1, side == "soviet" and "german-setup" in ground),
        "creek": (-1, all(banks[post] == "creek" for post in posts)),
        "defender-arms": (-1, mixed(defenders) and steps(attackers)),
        "defender-hq": (-1, helped(defenders, supplied=False)),
        "snow": (-1, side == "german" and weather == "snow"),
        "attacker-arms": (1, stacked and not swamp),
        "attacker-hq": (1, helped(attackers, supplied=True)),
        "tanks": (1, not swamp and 0 < 5 * steps(defenders) <= steps(attackers)),
        "first": (1, side == "soviet" and fresh),
        "concentric": (1, len(posts) >= 4),
    }
    modifiers = {f"mod-{name}": shift for name, (shift, applies) in table.items() if applies}
    return ceil(attack / 2) if swamp else attack, modifiers


@pytest.mark.parametrize("seed", range(18))
def test_any_battle_has_the_strength_and_the_shifts_that_the_sheet_gives(seed):
    pick = random.Random(seed)
    ground = {HEXES[seed % 6], *pick.sample(["german-setup", "town", "clear"], 1)}
    waters = pick.choice([("", "river", "creek"), ("creek",) * 5 + ("river",), ("", "", "river")])
    banks = {where: pick.choice(waters) for where in RING}
    terrain = {"1010": tuple(sorted(ground))} | {
        f"1010-{h}": water for h, water in banks.items() if water
    }
    weather = ("clear", "snow", "mud")[seed // 6 % 3]
    for side in ("soviet", "german") * 3:
        attackers, able, defenders, hqs = random_battle(pick, side, banks)
        units = attackers | defenders | hqs
        table = Table("combat", units, side, terrain=terrain, weather=weather)
        if not able:
            table.refuses("attack 1010", "river-tanks")
            continue
        table.play("attack 1010")
        assert set(table.offers("commit")) == set(able)
        ruling = table.play(*(f"commit {unit}" for unit in able))
        forces = [*able.values()], [*defenders.values()], hqs
        distance = table.match.rules.board.distance
        attack, modifiers = by_the_sheet(side, weather, ground, banks, *forces, distance)
        assert {clause: n for clause, n in shifts(ruling).items() if n} == modifiers
        assert (ruling.facts["attack"], ruling.facts["shift"]) == (attack, sum(modifiers.values()))


@pytest.mark.parametrize(
    "terrain,attackers,denied",
    [
        ({"1010": "swamp"}, ["tanks", "rifles"], {"swamp-shifts": 0}),
        ({"1010": "swamp"}, ["rifles"], {}),
        ({"1009-1010": "river"}, ["rifles"], {"river-arms": 0}),
        ({"1009-1010": "river"}, ["flank", "rifles"], {"river-arms": 0}),
        ({"1011-1010": "river"}, ["flank"], {}),
        ({"1011-1010": "river"}, ["rifles", "flank"], {}),
    ],
)
def test_a_shift_that_the_ground_denies_is_named_and_counts_nothing(terrain, attackers, denied):
    units = {"tanks": soviet("1009", "tank"), "rifles": soviet("1009"), "flank": soviet("1011")}
    ruling = Table("combat", units | {"foe": german("1010")}, terrain=terrain).declare(*attackers)
    assert shifts(ruling) == denied
    assert [value for _, value in lines(ruling, "Shift")] == [""] * len(denied)


@pytest.mark.parametrize(
    "ground,steps,expected",
    [
        ("clear", 5, {"mod-tanks": 1}),
        ("clear", 4, {}),
        ("swamp", 5, {"swamp-shifts": 0}),
        ("swamp", 4, {}),
    ],
)
def test_five_tank_steps_to_one_shift_a_column_except_against_a_swamp(ground, steps, expected):
    units = {"tanks": soviet("1009", "tank", steps=steps), "foe": german("1010", "tank")}
    assert shifts(Table("combat", units, terrain={"1010": ground}).declare("tanks")) == expected


def test_before_any_unit_is_committed_only_the_defence_is_shown():
    ruling = Table("combat", {"a": soviet("1009"), "d": german("1010", defense=3)}).declare()
    assert ruling.facts == {"hex": "1010", "attack": 0, "defense": 3, "shift": 0}
    assert lines(ruling) == [("Defence: d", "+3")]


def test_the_chances_are_those_of_the_column():
    table = Table("combat", {"a": soviet("1009", attack=7), "d": german("1010")})
    ruling = table.declare("a")
    assert (ruling.facts["odds"], ruling.facts["column"]) == ("7:1", "7:1")
    assert set(ruling.facts["chances"]) == {"D1R2", "D2R1", "D2R2", "D3R2"}
    assert "override" not in ruling.text and "Attack on 1010" in ruling.text


@pytest.mark.parametrize(
    "defenders,shown",
    [
        ({"d": german("1010", "hq")}, [("Defence: the least for any hex", "+1")]),
        ({"d": german("1010"), "corps": german("1010", "hq")}, [("Defence: d", "+1")]),
        ({"d": german("1010", defense=2, name="Grenadiers")}, [("Defence: Grenadiers", "+2")]),
        ({"d": german("1010", defense=5, supply="isolated")}, [("Defence: d, isolated", "+3")]),
        ({"d": german("1010", defense=5, supply="unsupplied")}, [("Defence: d", "+5")]),
    ],
)
def test_the_defence_is_itemised_and_is_at_least_one(defenders, shown):
    ruling = Table("combat", {"a": soviet("1009")} | defenders).declare("a")
    assert lines(ruling, "Defence") == shown


@pytest.mark.parametrize(
    "supply,line",
    [
        ("combat", ("Attack: a", "+9")),
        ("general", ("Attack: a, general supply", "+5")),
        ("unsupplied", ("Attack: a, unsupplied", "+5")),
        ("isolated", ("Attack: a, isolated", "+3")),
    ],
)
def test_short_supply_is_named_and_cited_beside_the_strength(supply, line):
    units = {"a": soviet("1009", attack=9, supply=supply), "d": german("1010")}
    ruling = Table("combat", units).declare("a")
    assert lines(ruling) == [line, ("Defence: d", "+1")]
    assert rules_of(ruling) == ["attack", "odds", *["supply-effects"] * (supply != "combat")]


@pytest.mark.parametrize(
    "defenders,defense",
    [
        (several("d", 3, german("1010", defense=2, division="pz")), 12),
        (several("d", 2, german("1010", defense=2, division="pz")), 4),
        (several("d", 3, german("1010", defense=2)), 6),
        (several("d", 2, german("1010", division="pz")) | {"e": german("1010", division="gd")}, 3),
        (several("d", 3, german("1010", division="pz")) | {"e": german("1010", size="corps")}, 7),
    ],
)
def test_only_the_three_regiments_of_one_division_are_doubled(defenders, defense):
    ruling = Table("combat", {"a": soviet("1009")} | defenders).declare("a")
    assert ruling.facts["defense"] == defense
    assert ("integrity" in rules_of(ruling)) == (defense > 6)


@pytest.mark.parametrize(
    "times,line",
    [
        (1, ("Attack: a1", "+3")),
        (2, ("Attack: a1, doubled by integrity", "+6")),
        (3, ("Attack: a1, times 3 by integrity", "+9")),
    ],
)
def test_an_owners_multiplier_for_integrity_is_used_and_named(times, line):
    units = several("a", 3, german("1009", attack=3, division="pz")) | {"d": soviet("1010")}
    table = Table("combat", units, "german", numbers={"combat": {"integrity": times}})
    assert lines(table.declare("a1"), "Attack") == [line]


@pytest.mark.parametrize("regiments,river", [(3, True), (2, True), (3, False)])
def test_the_loss_of_integrity_is_cited_only_for_a_whole_division_across_a_river(regiments, river):
    units = several("a", regiments, german("1009", division="pz")) | {"d": soviet("1010")}
    table = Table("combat", units, "german", terrain={"1009-1010": "river"} if river else {})
    cited = rules_of(table.declare("a1"))
    assert ("river-integrity" in cited) == (regiments == 3 and river)
    assert ("river-half" in cited) == river


def test_an_attack_uses_up_the_first_attack_of_every_army_in_it_and_of_no_other():
    units = {name: soviet("1505", "hq") for name in ("one", "two", "idle")}
    units |= {"a": soviet("1009", hq="one"), "b": soviet("1009", hq="two"), "d": german("1010")}
    table = Table("combat", units)
    table.fight("NE", "a", "b")
    assert [table[hq].has_attacked for hq in ("one", "two", "idle")] == [True, True, False]


@pytest.mark.parametrize("make,foe,attack", [(german, soviet, 18), (soviet, german, 9)])
def test_only_german_divisions_have_integrity_and_with_no_river_nothing_denies_it(
    make, foe, attack
):
    units = several("a", 3, make("1009", attack=3, division="x")) | {"d": foe("1010")}
    ruling = Table("combat", units, units["a1"]["side"]).declare("a1", "a2", "a3")
    assert ruling.facts["attack"] == attack and "river-integrity" not in rules_of(ruling)


def test_a_column_set_by_override_takes_the_place_of_the_odds():
    table = Table("combat", {"a": soviet("1009"), "d": german("1010")})
    table.declare("a")
    table.overrule("column 6:1")
    ruling = table.play("resolve")
    assert (ruling.facts["odds"], ruling.facts["column"]) == ("1:1", "6:1")
