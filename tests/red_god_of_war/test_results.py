"""After the roll: losses, retreats, standing fast and advances."""

import pytest
from red_god_of_war.staging import RING, Table, along, events, german, rules_of, several, soviet

from hexside.core.errors import InputError
from hexside.games.red_god_of_war.charts import outcome_of

RIFLES = {"a": soviet("1009", steps=2)}
TOWN = {"1010": "town"}
# These lone regiments have no zones, and leave the defenders of 1010 one way out: 1011.
POCKET = {f"p{where}": soviet(where) for where in RING if where not in ("1009", "1011")}
FULL = several("f", 3, german("1011"))


def fought(result, units, **more):
    table = Table("combat", RIFLES | units, **more)
    return table, table.fight(result, "a")


@pytest.mark.parametrize(
    "typed,code,meaning",
    [
        ("ne", "NE", "no effect"),
        ("-", "NE", "no effect"),
        ("A2", "A2", "the attackers lose 2 steps"),
        ("r1", "R1", "the defenders retreat 1 hex"),
        ("d1 / r2", "D1R2", "the defenders lose 1 step and retreat 2 hexes"),
        ("A1R1", "A1R1", "the attackers lose 1 step and the defenders retreat 1 hex"),
    ],
)
def test_a_result_is_read_and_put_into_words(typed, code, meaning):
    assert (outcome_of(typed).code(), outcome_of(typed).meaning()) == (code, meaning)


@pytest.mark.parametrize("typed", ["", " ", "DE", "R1D1"])
def test_what_is_no_result_is_refused(typed):
    with pytest.raises(InputError, match="is not a result"):
        outcome_of(typed)


@pytest.mark.parametrize(
    "result,attacker,defender", [("NE", 2, 3), ("A1", 1, 3), ("D2", 2, 1), ("A3D1", 0, 2)]
)
def test_a_lone_unit_takes_its_losses_unasked(result, attacker, defender):
    table, ruling = fought(result, {"d": german("1010", steps=3)})
    assert (table["a"].steps, table["d"].steps, table.step) == (attacker, defender, "combat")
    assert len(events(ruling, "results")) == 5 - attacker - defender


def test_a_counter_turns_over_at_its_first_loss_only():
    unit = german("1010", steps=3, attack=6, defense=8, reduced_attack=2, reduced_defense=5)
    for result in ("D1", "D2"):
        table, _ = fought(result, {"d": unit})
        assert (table["d"].attack, table["d"].defense, table["d"].reduced) == (2, 5, True)


def test_the_owner_shares_out_the_losses_but_not_to_an_hq():
    units = several("d", 2, german("1010", steps=2)) | {"corps": german("1010", "hq")}
    table, _ = fought("D3", units)
    assert (table.due, table.offers()) == ("german", ["lose d1", "lose d2"])
    table.refuses("lose corps", "results", "must fall on one of these: d1 and d2")
    table.refuses("lose a", "results")
    assert "d2 loses a step" in table.play("lose d2").text
    assert "d2 is eliminated" in table.play("lose d2").text
    assert [table[unit].steps for unit in ("d1", "d2", "corps")] == [1, 0, 1]


def test_nobody_is_asked_when_every_step_must_go():
    table, ruling = fought("D2", several("d", 2, german("1010")))
    assert [event.facts["unit"] for event in events(ruling, "results")] == ["d1", "d2"]
    assert table.offers() == ["advance a", "done"]


@pytest.mark.parametrize(
    "unit,is_told",
    [(soviet("1010", "hq"), True), (soviet("1010"), False), (german("1010", "hq"), False)],
)
def test_only_the_loss_of_a_soviet_hq_stops_an_army(unit, is_told):
    attacker = soviet("1009") if unit["side"] == "german" else german("1009")
    table = Table("combat", {"a": attacker, "d": unit}, attacker["side"], turn=3)
    assert bool(events(table.fight("D1", "a"), "7.22")) == is_told
    assert table["d"].arrives == (5 if unit["type"] == "hq" else 0)


def test_an_eliminated_hq_loses_its_stock_and_its_combat_supply():
    table, _ = fought("D1", {"d": german("1010", "hq", supply_points=2)})
    assert (table["d"].supply_points, table["d"].supplied, table["d"].hex) == (0, False, "")


def test_a_retreat_may_end_in_any_open_hex_at_its_distance():
    table, _ = fought("R1", {"d": german("1010")})
    ends = sorted(set(RING) - {"1009"})
    assert table.offers() == [
        *(f"retreat-stack {where}" for where in ends),
        *(f"retreat d {where}" for where in ends),
    ]


def test_a_retreat_of_two_hexes_gives_its_route():
    table, _ = fought("R2", POCKET | {"d": german("1010")})
    assert table.offers("retreat-stack") == ["0912", "1012", "1112"]
    assert table.play("retreat d 1012").facts["route"] == ["1010", "1011", "1012"]
    assert (table["d"].hex, table.step) == ("1012", "advance")


@pytest.mark.parametrize(
    "result,units,where,rules,saying",
    [
        ("R1", {}, "1012", ["retreat"], "at a distance of 1 from 1010"),
        ("R2", {}, "1011", ["retreat"], "at a distance of 2 from 1010"),
        ("R1", {}, "1010", ["retreat"], "at a distance of 1 from 1010"),
        ("R1", {}, "1009", ["retreat", "movement"], "Enemy units are in the way"),
        ("R1", {"z": soviet("1012", size="division")}, "1011", ["retreat", "zoc"], "zone"),
        ("R1", FULL, "1011", ["stacking"], "can hold only 3"),
        ("R2", {}, "1008", ["retreat"], "No open path leads to 1008"),
        ("R1", POCKET | FULL, "1011", ["stacking"], "can hold only 3"),
        ("R1", POCKET | FULL, "1013", ["retreat"], "at a distance of 2 from 1010"),
        ("R1", POCKET | FULL, "1008", ["retreat"], "No open path leads to 1008"),
    ],
)
def test_a_wrong_end_of_a_retreat_is_refused_with_its_cause(result, units, where, rules, saying):
    table, _ = fought(result, units | {"d": german("1010")})
    assert rules_of(table.refuses(f"retreat d {where}", rules[0], saying)) == rules


def test_only_the_hexsides_on_the_way_out_are_blamed():
    terrain = {"1012": "swamp"} | along("road", "1011", "1012")
    table, _ = fought("R2", {"d": german("1010", "tank"), "p": soviet("1011")}, terrain=terrain)
    table.refuses("retreat d 1012", "retreat", "No open path")


def test_a_unit_goes_one_hex_past_full_hexes_and_no_farther():
    table, _ = fought("R1", POCKET | FULL | {"d": german("1010")})
    assert table.offers("retreat-stack") == ["0912", "1012", "1112"]
    crowd = {f"c{h}-{n}": german(h) for h in ("0912", "1012", "1112") for n in range(3)}
    table, ruling = fought("R1", POCKET | FULL | crowd | {"d": german("1010")})
    assert table["d"].eliminated and "cannot retreat" in events(ruling, "retreat")[0].text


def test_a_stack_retreats_together_only_where_all_can_go_and_all_fit():
    units = {"d": german("1010"), "t": german("1010", "tank")} | several("f", 2, german("1011"))
    table, _ = fought("R1", units, terrain={"0911": "swamp"})
    assert table.offers("retreat-stack") == ["0910", "1110", "1111"]
    table.refuses("retreat-stack 1011", "stacking")
    table.refuses("retreat-stack 0911", "retreat", "swamp is closed")
    table.refuses("retreat f1 1012", "retreat", "is not retreating")
    table.play("retreat d 0911", "retreat t 1011")
    assert (table["d"].hex, table["t"].hex) == ("0911", "1011")


@pytest.mark.parametrize("ground", ["town", "city", "german-setup"])
def test_standing_fast_costs_one_step_and_keeps_the_hex(ground):
    table, _ = fought("R2", {"d": german("1010", steps=3)}, terrain={"1010": ground})
    assert table.offers()[0].startswith("retreat-stack")
    assert rules_of(table.play("stand")) == ["stand"]
    assert (table["d"].hex, table["d"].steps, table.step) == ("1010", 2, "combat")


def test_nobody_stands_in_the_open_or_once_the_retreat_has_begun():
    units = several("d", 2, german("1010"))
    fought("R1", units)[0].refuses("stand", "stand", "no place to stand")
    table, _ = fought("R1", units, terrain=TOWN, warn=("base-stand",))
    table.play("retreat d1 1011")
    table.refuses("stand", "stand", "The retreat has begun")


def test_with_standing_set_to_warn_defenders_stand_in_the_open():
    table, _ = fought("R1", {"d": german("1010", steps=2)}, warn=("base-stand",))
    table.warns("stand", "no place to stand")
    assert (table["d"].hex, table["d"].steps) == ("1010", 1)


def test_defenders_of_a_town_who_have_no_path_stand_unasked():
    units = POCKET | {"p": soviet("1011")} | several("d", 2, german("1010"))
    table, ruling = fought("R1", units, terrain=TOWN)
    assert events(ruling, "stand") and table.offers() == ["lose d1", "lose d2"]


@pytest.mark.parametrize("terrain", [{}, TOWN])
def test_a_trapped_unit_is_lost_only_once_its_stack_cannot_stand(terrain):
    units = POCKET | {"d": german("1010"), "t": german("1010", "tank")}
    table, _ = fought("R1", units, terrain=terrain | {"1011": "swamp"})
    assert table["t"].eliminated == (not terrain)
    assert ("stand" in table.offers()) == bool(terrain)
    table.play("retreat d 1011")
    assert table["t"].eliminated and table.step == "advance"


def test_with_retreats_set_to_warn_a_unit_ends_anywhere_free_of_the_enemy():
    table, _ = fought("R1", {"d": german("1010")}, warn=("base-retreat",))
    table.refuses("retreat d 1009", "retreat")
    table.refuses("retreat d 1010", "retreat")
    ruling = table.warns("retreat d 1008", "at a distance of 1")
    assert (ruling.facts["route"], len(ruling.notes)) == (["1010", "1008"], 2)


def test_attackers_advance_one_by_one_until_none_is_left():
    units = RIFLES | {"b": soviet("0910"), "idle": soviet("0911"), "d": german("1010")}
    table = Table("combat", units)
    table.fight("D1", "a", "b")
    assert table.offers() == ["advance a", "advance b", "done"]
    table.refuses("advance idle", "advance", "is not an attacker")
    assert "a advances into 1010" in table.play("advance a").text
    table.refuses("advance a", "advance", "is not an attacker next to")
    table.play("advance b")
    assert (table["b"].hex, table.step) == ("1010", "combat")


def test_an_advance_may_be_declined():
    table, _ = fought("D1", {"d": german("1010")})
    table.play("done")
    assert (table["a"].hex, table.step) == ("1009", "combat")


def test_an_advance_stops_at_the_stacking_limit():
    units = several("a", 3, soviet("1009")) | {
        "b": soviet("0910"),
        "c": soviet("0910", size="corps"),
    }
    table = Table("combat", units | {"d": german("1010")})
    table.fight("D1", *units)
    table.play("advance a1", "advance a2", "advance a3")
    table.refuses("advance b", "stacking")
    assert table.offers() == ["advance c", "done"]


def test_an_attacker_whose_army_has_lost_its_hq_does_not_advance():
    units = {"b": soviet("0910", hq="army"), "army": soviet("1505", "hq"), "d": german("1010")}
    table = Table("combat", RIFLES | units)
    table.fight("D1", "a", "b")
    table.overrule("remove army")
    table.refuses("advance b", "7.22")


def test_with_advances_set_to_warn_a_tank_enters_a_swamp_but_no_enemy_hex():
    units = {"a": soviet("1009", "tank"), "d": german("1010")}
    options = {"terrain": {"1010": "swamp"}, "warn": ("base-advance",)}
    assert fought("NE", units, **options)[0].step == "combat"
    table, _ = fought("D1", units, **options)
    assert table.offers() == ["done"]
    table.warns("advance a", "swamp is closed")


def test_units_that_are_trapped_together_are_lost_one_after_another():
    _, ruling = fought("R1", POCKET | {"p": soviet("1011")} | several("d", 2, german("1010")))
    assert [event.facts["unit"] for event in events(ruling, "retreat")] == ["d1", "d2"]


def test_with_stacking_set_to_warn_a_retreat_to_a_full_hex_still_needs_a_path():
    units = several("f", 3, german("1008")) | {"d": german("1010")}
    table, _ = fought("R2", units, warn=("base-stacking",))
    table.refuses("retreat d 1008", "retreat", "No open path")


def test_a_german_set_up_hex_gives_soviets_no_place_to_stand():
    units = {"a": german("1009"), "d": soviet("1010")}
    table = Table("combat", units, "german", terrain={"1010": "german-setup"})
    table.fight("R1", "a")
    table.refuses("stand", "stand", "no place to stand")
