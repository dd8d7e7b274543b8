"""Strengths, column shifts and die modifiers: each line of the sum, with its clauses."""

import pytest
from central_command.gulf import (
    DEFILE,
    GUNSHIP,
    TRANSPORT,
    Table,
    cites,
    corner,
    iranian,
    owned,
    soviet,
    us,
)

RIVER = {"1009-1010": "river"}
RIFLES, ENEMY = us("1009"), soviet("1010")
BMP = soviet("1009", "bmp", branch="motor-rifle")


def assessed(attackers, defenders, support=(), then=(), **stated):
    """The sum for an attack on 1010. `defenders` includes what supports the defence."""
    units = {f"a{n}": unit for n, unit in enumerate(attackers)}
    guns = {f"s{n}": unit for n, unit in enumerate(support)}
    others = {f"d{n}": unit for n, unit in enumerate(defenders)}
    table = Table("attack", attackers[0]["side"], **units, **guns, **others, **stated)
    script = ["attack 1010", *(f"commit {u}" for u in units), *(f"support {u}" for u in guns)]
    return table.play(", ".join([*script, *then])).said(" against ")


def lines(heading, note):
    """Such as `+1 several-hexes`. A clause that denies something has no figure."""
    found = [item for item in note.items if item.label.startswith(heading + ":")]
    total = sum(int(item.value or 0) for item in found)
    fact = {"Attack": "attack", "Defence": "defense", "Shift": "shift", "Die": "modifier"}[heading]
    assert note.facts[fact] == total
    sign = "+" if heading in ("Attack", "Defence") else ""
    return [f"{item.value.removeprefix(sign)} {cites(item)}".strip() for item in found]


def shifts(*units, **stated):
    return lines("Shift", assessed(*units, **stated))


def modifiers(*units, **stated):
    return lines("Die", assessed(*units, **stated))


def test_an_attacker_is_halved_for_supply_and_for_a_river_each_in_turn():
    def strength(where, kind="infantry", **fields):
        attacker = us(where, kind, attack=9, **fields)
        (line,) = lines("Attack", assessed([attacker], [ENEMY], terrain=RIVER))
        return line

    assert strength("1011") == strength("1011", GUNSHIP) == "9"
    assert strength("1009") == strength("1011", supplied=False) == "4 halving 12.5d"
    assert strength("1009", supplied=False) == "2 halving 12.5d 12.5a"
    assert strength("1009", GUNSHIP) == strength("1009", "artillery") == "9 12.5c"
    assert strength("1009", GUNSHIP, supplied=False) == "4 12.5c halving 12.5d"


@pytest.mark.parametrize(
    ("reading", "halves"), [("down", [1, 1, 1, 2, 2]), ("up", [1, 1, 2, 2, 3])]
)
def test_halving_rounds_as_the_reading_says(reading, halves):
    attackers = [us("1009", attack=strength, supplied=False) for strength in (1, 2, 3, 4, 5)]
    note = assessed(attackers, [ENEMY], readings={"halving": reading})
    assert lines("Attack", note) == [f"{half} halving 12.5d" for half in halves]


def test_split_supply_is_cited_for_a_pair_in_one_hex_of_which_one_is_cut_off():
    def carrier(**rider):
        pair = [us("1009", "amphibious", attack=4), us("1009", partner="a0") | rider]
        return lines("Attack", assessed(pair, [ENEMY]))[0]

    assert carrier(cut=True) == "4 11.0c"
    assert carrier() == carrier(cut=True, hex="1011") == "4"


def test_soviet_guns_with_other_troops_are_doubled():
    guns = soviet("1009", "artillery", attack=3)
    note = assessed([guns, soviet("1009")], [us("1010", "artillery", defense=3), us("1010")])
    assert lines("Attack", note) == ["6 15.1c", "1"] and lines("Defence", note) == ["3", "1"]
    note = assessed([RIFLES], [soviet("1010", "artillery", defense=3, name="Guns"), ENEMY])
    assert lines("Defence", note) == ["6 15.1c", "1"]
    assert [item.label for item in note.items[:2]] == ["Attack: a0", "Defence: Guns, doubled"]


def test_air_units_have_a_strength_only_when_they_strike_alone():
    """CC-base-strike."""
    jets = us(kind="air", attack=5)
    note = assessed([jets, jets], [ENEMY])
    assert lines("Attack", note) == ["5 strike"] * 2 and note.words.startswith("Air strike")
    note = assessed([RIFLES, jets], [ENEMY])
    assert lines("Attack", note) == ["1"] and note.words.startswith("Attack on")


def test_before_any_attacker_is_committed_only_the_defence_is_shown():
    table = Table("attack", rifles=RIFLES, enemy=soviet("1010", defense=3)).play("attack 1010")
    assert table.said("No attacker").facts == {"hex": "1010", "attack": 0, "defense": 3}


def test_odds_off_either_end_of_the_row_are_shifted_from_its_end():
    """CC-base-odds."""

    def column(attack, defender, kind="infantry"):
        return assessed([us("1009", kind, attack=attack)], [defender]).facts["column"]

    assert column(20, ENEMY) == "7:1" and column(20, soviet("1010", "tank")) == "6:1"
    assert column(1, soviet("1010", defense=9)) == "1:3"
    assert column(1, soviet("1010", defense=9), "tank") == "1:2"


@pytest.mark.parametrize(
    ("ground", "off", "most", "clause", "least"),
    [
        ("flat", (), 18, "12.1", "1:3"),
        ("rough", (), 12, "12.1", "1:2"),
        ("city", (), 6, "12.1", "1:1"),
        ("city", ("CC-12.1",), 18, "odds", "1:3"),
    ],
)
def test_the_most_that_six_may_attack(ground, off, most, clause, least):
    def attack(defense):
        units = {"rifles": us("1009", attack=6), "enemy": soviet("1010", defense=defense)}
        table = Table("attack", terrain={"1010": ground}, off=off, **units)
        return table.play("attack 1010, commit rifles")

    assert "declare" in attack(most).offers()
    assert attack(most + 1).refuses("declare", clause)["least"] == least


def test_a_second_hex_shifts_unless_it_holds_only_a_weak_transport():
    assert shifts([RIFLES, RIFLES], [ENEMY]) == []
    assert shifts([RIFLES, us("1011")], [ENEMY]) == ["+1 several-hexes"]
    assert shifts([RIFLES, us("1011"), us("1110")], [ENEMY]) == ["+1 several-hexes"]
    assert shifts([RIFLES, us("1011", TRANSPORT)], [ENEMY]) == ["12.3a", "12.3b"]
    assert shifts([us(h, TRANSPORT) for h in ("1009", "1011", "1110")], [ENEMY]) == ["12.3a"]


def test_only_divisional_bmps_and_bmds_in_the_open_are_mechanized():
    tanks, rifles = [us("1010", "tank")], soviet("1009", branch="motor-rifle")
    assert shifts([BMP, rifles], tanks) == ["+1 mechanized 12.3g"]
    for kind in ("motorized", "armoured-recon"):
        assert shifts([BMP | {"type": kind}, rifles], tanks) == ["12.3g"]
    assert shifts([BMP | {"branch": ""}], tanks) == ["12.3g"]
    assert shifts([BMP | {"type": "tank"}], tanks) == []
    assert shifts([BMP], tanks, terrain={"1010": "rough"}) == []


def test_hard_and_soft_count_ground_units_in_the_open():
    """CC-base-hard-soft, CC-12.3h."""
    tank, their_tank, hind = us("1009", "tank"), soviet("1010", "tank"), soviet("1010", GUNSHIP)
    assert shifts([tank, RIFLES], [ENEMY]) == ["+1 hard-soft"]
    assert shifts([tank, RIFLES, RIFLES], [ENEMY]) == []
    assert shifts([RIFLES], [their_tank, ENEMY]) == ["-1 hard-soft"]
    assert shifts([tank], [their_tank]) == shifts([tank], [hind]) == []
    assert shifts([RIFLES], [their_tank, hind, hind]) == ["-1 hard-soft 12.3h", "-1 air-ground"]
    rough = {"terrain": {"1010": "rough"}}
    assert shifts([tank], [ENEMY], **rough) == shifts([RIFLES], [their_tank], **rough) == []


def test_helicopters_shift_only_with_ground_units_and_if_one_is_fit():
    cobra, huey = us("1009", GUNSHIP), us("1009", TRANSPORT)
    assert shifts([cobra], [soviet("1010", GUNSHIP)]) == []
    assert shifts([RIFLES, huey], [ENEMY]) == ["12.3b"]
    note = assessed([RIFLES, huey, cobra], [ENEMY, soviet("1010", TRANSPORT, attack=2)])
    assert lines("Shift", note) == ["+1 air-ground", "-1 air-ground"]
    assert [item.label.split()[2] for item in note.items[-2:]] == ["attack", "defend"]


def test_surprise_is_for_us_units_from_the_air_against_soviets_from_two_hexes():
    def surprise(attackers, defenders):
        return [line for line in shifts(attackers, defenders) if "several" not in line]

    paras, guards = us("1011", by_air=True), soviet("1010", "garrison")
    assert surprise([RIFLES, paras], [ENEMY]) == ["+2 surprise"]
    assert surprise([RIFLES, paras, us("1110")], [ENEMY, guards]) == ["+2 surprise"]
    assert surprise([RIFLES, us("1011")], [ENEMY]) == surprise([paras], [ENEMY]) == []
    assert surprise([RIFLES, paras], [guards]) == surprise([RIFLES, paras], [iranian("1010")]) == []
    assert surprise([soviet("1009"), soviet("1011", by_air=True)], [us("1010")]) == []
    assert surprise([paras, us("1009", TRANSPORT)], [ENEMY]) == ["12.3a", "12.3b", "12.3d"]
    for near in ("1008", "1110"):
        assert surprise([RIFLES, paras], [ENEMY, soviet(near)]) == ["+2 surprise 12.5b"]


def test_air_adds_one_with_ground_units_and_the_a10_one_more_with_a_fit_helicopter():
    jets, hogs = us(kind="air"), us(kind="a10")
    cobra, huey = us("1009", GUNSHIP), us("1009", TRANSPORT)
    assert modifiers([RIFLES], [ENEMY]) == []
    assert modifiers([RIFLES, cobra, jets], [ENEMY]) == ["+1 10.2"]
    assert modifiers([RIFLES, hogs], [ENEMY]) == ["+1 10.2"]
    assert modifiers([jets], [ENEMY]) == ["10.2"]
    assert modifiers([cobra, huey, hogs, jets], [ENEMY]) == ["10.2", "+1 modifiers"]
    assert modifiers([huey, hogs], [ENEMY]) == ["10.2", "12.3c"]


def test_air_in_defence_counts_under_a_chemical_attack_and_nothing_else_does():
    defenders = [us("1010", GUNSHIP), us("1010", "engineer"), us(kind="a10", defends="1010")]
    assert modifiers([BMP], defenders) == ["-1 modifiers"] * 3
    gassed = modifiers([BMP], defenders, then=["gas"])
    assert gassed == ["-1 modifiers 20.0a", "-1 modifiers", "+2 chemical"]


def test_guns_add_one_each_up_to_two_and_the_battleship_two_more():
    guns, ship, sea = us("1007", "artillery"), us("1013", "battleship"), {"1013": "sea"}
    for support, expected in (
        ([guns], ["+1 artillery"]),
        ([guns] * 2, ["+2 artillery"]),
        ([guns] * 3, ["+2 artillery"]),
        ([ship], ["+2 artillery"]),
        ([guns, ship], ["+1 artillery", "+2 artillery"]),
    ):
        note = assessed([RIFLES], [ENEMY], support, terrain=sea)
        assert lines("Die", note) == expected and note.items[-1].label.endswith("attack")
        defenders = [us("1010"), *(unit | {"defends": "1010"} for unit in support)]
        note = assessed([soviet("1009")], defenders, terrain=sea)
        assert lines("Die", note) == [line.replace("+", "-") for line in expected]
        assert note.items[-1].label.endswith("defence")


def test_support_counts_only_in_range_and_in_supply_unless_that_is_waived():
    def defence(guns, **stated):
        return modifiers([RIFLES], [ENEMY, guns | {"defends": "1010"}], **stated)

    beyond, short = soviet("1015", "artillery"), soviet("1014", "artillery", supplied=False)
    assert defence(soviet("1014", "artillery")) == ["-1 artillery"]
    assert defence(beyond) == defence(short) == []
    waived = {"warn": ("CC-base-artillery",)}
    assert defence(beyond, **waived) == defence(short, **waived) == ["-1 artillery"]
    assert defence(soviet("1014"), **waived) == defence(soviet(kind="battleship"), **waived) == []


def test_guns_in_the_hex_count_once_unless_they_are_alone_or_soviet_mrls():
    guns, mrl = soviet("1010", "artillery"), soviet("1010", "mrl")
    outside = soviet("1012", "artillery", defends="1010")
    assert modifiers([RIFLES], [ENEMY, guns | {"defends": "1010"}]) == ["-1 artillery 15.1b"]
    assert modifiers([RIFLES], [ENEMY, guns, outside]) == ["-2 artillery 15.1b"]
    assert modifiers([RIFLES], [guns, outside]) == ["12.4a"]
    assert modifiers([RIFLES], [ENEMY, guns, mrl]) == ["12.4c", "-1 artillery 15.1b"]
    assert modifiers([soviet("1009")], [us("1010"), us("1010", "mrl")]) == ["-1 artillery 15.1b"]


def test_an_engineer_helps_against_a_city_and_in_any_defence():
    """CC-base-modifiers, CC-12.4b."""
    sappers, theirs = us("1009", "engineer"), soviet("1010", "engineer")
    assert modifiers([sappers], [ENEMY]) == []
    assert modifiers([sappers, RIFLES], [ENEMY], terrain={"1010": "city"}) == ["+1 modifiers"]
    assert modifiers([RIFLES], [theirs]) == ["-1 modifiers 12.4b"]


def test_the_supply_modifier_needs_half_of_the_defence():
    def defence(supplied, *short):
        stack = [soviet("1010", defense=4, **fields) for fields in short]
        return modifiers([RIFLES], stack + [soviet("1010", defense=supplied)] * bool(supplied))

    cut, no_line = {"cut": True}, {"supplied": False}
    assert defence(4, cut) == defence(3, cut) == defence(8, cut, no_line) == ["+2 modifiers 16.4"]
    assert defence(5, cut) == ["16.4 modifiers"]
    assert defence(0, cut) == defence(4, no_line) == ["+2 modifiers"]


def test_a_gun_that_fires_for_another_hex_is_neither_doubled_nor_counted_in_its_own():
    for first, second in (("1010", "1012"), ("1012", "1010")):
        table = Table(
            "combat",
            rifles=us("1009", attack=2),
            jets=us(kind="air", attack=4),
            enemy=ENEMY,
            guns=soviet("1012", "artillery", defense=3),
            escort=soviet("1012"),
        )
        table.play("attack 1010, commit rifles, declare, attack 1012, commit jets, declare, done")
        table.play(f"defend guns 1010, done, resolve {first}, 2, 2")
        sums = dict(zip((first, second), table.all_said(" against "), strict=True))
        assert lines("Die", sums["1010"]) == ["-1 artillery"]
        assert lines("Defence", sums["1012"]) == ["1", "3"]
        assert lines("Die", sums["1012"]) == ["10.2", "part5b"]


def test_a_river_halves_no_overrun_and_halves_guns_only_without_the_addition():
    table = Table("overrun", terrain=RIVER, tanks=us("1009", "tank", attack=8), enemy=ENEMY)
    assert lines("Attack", table.play("select tanks, overrun 1010").said("Overrun of")) == ["8"]
    note = assessed([us("1009", "artillery", attack=8)], [ENEMY], terrain=RIVER, off=("CC-12.5c",))
    assert lines("Attack", note) == ["4 halving 12.5d"]


def test_guns_are_not_doubled_for_the_us_nor_among_other_guns():
    guns = [soviet("1010", kind, defense=3) for kind in ("artillery", "mrl")]
    note = assessed([us("1009", "artillery", attack=3, name="Battery"), RIFLES], guns)
    assert lines("Attack", note) == ["3", "1"] and lines("Defence", note) == ["3", "3"]
    assert [item.label for item in note.items[:2]] == ["Attack: Battery", "Attack: a1"]


def test_rounding_up_leaves_an_even_half_as_it_is():
    note = assessed([us("1009", attack=4, supplied=False)], [ENEMY], readings={"halving": "up"})
    assert note.facts["attack"] == 2


def test_helicopters_by_themselves_are_neither_hard_nor_soft():
    cobra = us("1009", GUNSHIP)
    assert shifts([cobra], [ENEMY]) == shifts([cobra], [soviet("1010", "tank")]) == []
    assert shifts([RIFLES], [soviet("1010", GUNSHIP)]) == []


def test_two_in_three_fall_short_of_an_owners_67_per_cent(tmp_path):
    game, tank = owned(tmp_path, numbers_toml="[combat]\nhard = 67"), us("1009", "tank")
    assert shifts([tank, tank, RIFLES], [ENEMY], game=game) == []


def test_the_soviets_gain_no_surprise_and_a_garrison_suffers_none():
    paras = [soviet("1009"), soviet("1011", by_air=True)]
    assert shifts(paras, [us("1010")]) == ["+1 several-hexes"]
    assert shifts([RIFLES, us("1011", by_air=True)], [iranian("1010")]) == ["+1 several-hexes"]


def test_the_a10_with_a_gunship_adds_one_and_a_gun_in_defence_is_no_air_support():
    attackers = [RIFLES, us("1009", GUNSHIP), us(kind="a10")]
    defenders = [ENEMY, soviet("1012", "artillery", defends="1010")]
    assert modifiers(attackers, defenders) == ["+1 10.2", "+1 modifiers", "-1 artillery"]


def test_without_the_addition_an_mrl_helps_its_own_hex():
    stack = [ENEMY, soviet("1010", "mrl")]
    assert modifiers([RIFLES], stack, off=("CC-12.4c",)) == ["-1 artillery 15.1b"]


def test_a_gun_that_is_driven_into_the_hex_that_it_supports_still_fires_there():
    table = Table(
        "combat",
        terrain=DEFILE | {"1012": "sea"},
        rifles=us("1009", attack=4),
        jets=us(kind="air"),
        enemy=ENEMY,
        guns=soviet("1011", "artillery"),
    )
    table.play("attack 1010, commit rifles, declare, attack 1011, commit jets, declare, done")
    table.play("defend guns 1010, done, resolve 1011, 6, 2")
    strike, attack = table.all_said(" against ")
    assert lines("Die", strike) == ["10.2", "part5b"]
    assert lines("Die", attack) == ["-1 artillery 15.1b"]
    assert lines("Defence", attack) == ["1", "2 15.1c"]


def test_an_owners_numbers_for_helicopters_and_the_a10_are_used(tmp_path):
    game = owned(tmp_path, numbers_toml="[shifts]\nhelicopters = 2\n[modifiers]\na10 = 3")
    attackers = [RIFLES, us("1009", GUNSHIP), us(kind="a10")]
    note = assessed(attackers, [ENEMY], game=game)
    assert lines("Shift", note) == ["+2 air-ground"]
    assert lines("Die", note) == ["+1 10.2", "+3 modifiers"]


def test_one_gun_in_support_adds_one_and_a_column_that_is_overruled_is_shown():
    assert modifiers([RIFLES], [ENEMY], [us("1007", "artillery")]) == ["+1 artillery"]
    table = Table("attack", rifles=RIFLES, enemy=ENEMY).play("attack 1010, commit rifles")
    note = table.override("column 7:1").play("declare, done, 1").said("Attack on")
    assert (note.facts["odds"], note.facts["column"]) == ("1:1", "7:1")


def test_an_attack_across_the_narrows_is_one_across_a_river():
    units = {"rifles": us("2947", attack=4), "enemy": soviet("2948")}
    table = Table("attack", **corner("2846", "3049"), **units).play("attack 2948, commit rifles")
    assert lines("Attack", table.said("Attack on")) == ["2 map halving 12.5d"]


def test_a_garrison_is_assaulted_as_a_city_is_and_only_an_engineer_gains():
    guards = [iranian("1010")]
    assert modifiers([us("1009", "engineer")], guards) == ["+1 modifiers", "-1 garrisons"]
    assert modifiers([RIFLES], guards) == ["-1 garrisons"]


def test_one_engineer_among_other_defenders_is_enough():
    assert modifiers([RIFLES], [ENEMY, soviet("1010", "engineer")]) == ["-1 modifiers"]
