"""An owner's own charts, types and force lists: what is read, and what is said of a mistake."""

import pytest
from desert_war.staging import (
    GAME,
    STAND_INS,
    Table,
    allied,
    axis,
    error,
    rows_of,
    with_numbers,
    with_rows,
)
from msgspec.structs import replace

from hexside.components.kit import Scenario
from hexside.components.problems import collecting
from hexside.games.desert_war.charts import read_result
from hexside.games.desert_war.forces import missing_forces
from hexside.games.desert_war.ruleset import DesertWar

CLASSES = [f"{weapon},{target}" for weapon in "AMR" for target in ("hard", "soft")]
GUN = "axis,Gun,Gun,gun,A,8,12,3,0,1,false"
RED = {"period": "p", "attacker": {"force": "red", "armour": ["0101"]}}


def weapons(bands, cells, classes=CLASSES, headings="class,target"):
    rows = (",".join(filter(None, (row, cells))) for row in classes)
    return with_rows(GAME, "weapons", *rows, header=",".join(filter(None, (headings, bands))))


@pytest.mark.parametrize(
    ("cell", "result"), [("-", "NE"), ("d", "D1"), ("E", "X"), ("p", "P"), ("d9", "D9")]
)
def test_a_result_may_be_written_as_other_tables_print_it(cell, result):
    assert read_result(cell) == result


@pytest.mark.parametrize(("where", "effect"), [("1003", 2), ("1004", -10), ("1013", -10)])
def test_an_owners_bands_and_effects_are_used(where, effect):
    game = weapons("2,5", "+2,-10", [row.swapcase() for row in CLASSES])
    t = Table(game, a=axis("tank", "1001"), b=allied("tank", where))
    assert t.trial("a", "fire b").facts["superiority"] == effect


@pytest.mark.parametrize(
    ("chart", "words"),
    [
        (("", ""), "row 1: the headings are class, target"),
        (("4,2", "0,0"), "row 1: the headings are class, target"),
        (("2,far", "0,0"), "row 1: the headings are class, target"),
        (("2", "0", CLASSES, "class,victim"), "row 1: the headings are class, target"),
        (("2,4", "0,much"), "row 2, column 4: 'much' is not a number"),
        (("2", "None", CLASSES[:-1]), "no row for class R against soft"),
    ],
)
def test_a_faulty_weapons_chart_is_explained(chart, words):
    with error(words):
        Table(weapons(*chart))


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([f"a,{GUN},", f"a,{GUN},"], "row 3: the id 'a' is used twice"),
        ([f"a,{GUN},b"], "row 2: other: "),
    ],
)
def test_a_faulty_list_of_types_is_explained(rows, words):
    with error(words):
        Table(with_rows(GAME, "types", *rows))


def test_the_charts_find_the_other_type_whatever_its_case():
    t = Table(with_rows(GAME, "types", f"one,{GUN},TWO", f"two,{GUN},"), gun=axis("one", "1010"))
    t.override("flip gun")
    assert t["gun"].type == "two"


def test_terrain_that_is_closed_to_overruns_must_exist():
    with error("numbers.toml: ") as caught:
        Table(with_numbers(overrun={"soft_bonus": 3, "closed": ["swamp"]}))
    assert "swamp" in str(caught.value)


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("p,axis,red,pz9,1,,,", "row 2: There is no type 'pz9'"),
        ("p,axis,red,pz2,1,cart,,", "row 2: There is no type 'cart'"),
        ("p,axis,red,pz2,1,,DW-7.6,", "row 2: There is no clause for a force"),
        ("p,axis,red,pz2,1,,,DW-7.6", "row 2: There is no clause for a force"),
        ("p,axis,blue,pz2,1,,,", "has no axis force 'red' for 'p'"),
        ("p,axis,red,pak38,1,,,", "no `guns` hexes for pak38"),
    ],
)
def test_a_faulty_force_list_is_explained(row, words):
    with error(words):
        Table(with_rows(GAME, "forces", row), conditions=RED)


def test_a_force_is_found_whatever_its_case():
    t = Table(with_rows(GAME, "forces", "P,axis,Red,PZ2,1,,,"), conditions=RED)
    assert [*t.play.units] == ["pz2-1"]


def test_the_two_sides_cannot_share_a_type():
    game = with_rows(GAME, "forces", "p,axis,red,pz2,1,,,", "p,allied,red,pz2,1,,,")
    with error("both sides have units of the type 'pz2'"):
        Table(game, conditions=RED | {"defender": {"force": "red", "armour": ["1010"]}})


def problems(game, conditions):
    """All that `hexside check` would say of a scenario with these conditions."""
    card = Scenario("Own", 2, area=("0101", "0404"), conditions=conditions)
    kit = replace(game.kit, scenarios={"own": card})
    with collecting() as notes:
        DesertWar(kit, "own", game.rulebook, game.rulebook.choose())
    return [note.text for note in notes]


@pytest.mark.parametrize(
    ("types", "force", "where", "words"),
    [
        ([f"a,{GUN.replace('12', 'far')},"], "a", "0101", "types.csv, row 2"),
        ([f"a,{GUN},"], "b", "0101", "forces.csv, row 2"),
        ([f"a,{GUN},"], "a", "0909", "conditions: "),
    ],
)
def test_one_mistake_is_blamed_once(types, force, where, words):
    game = with_rows(with_rows(GAME, "types", *types), "forces", f"p,axis,red,{force},2,,,")
    found = problems(game, {"period": "p", "attacker": {"force": "red", "guns": [where]}})
    assert len({*found}) == 1 and words in found[0], found


def test_a_scenario_is_set_aside_if_an_owners_lists_lack_its_force():
    card = STAND_INS.kit.scenarios["first-contact"]
    assert missing_forces(STAND_INS.kit, card) == ""
    game = with_rows(GAME, "forces", "early-1941,axis,patrol,pz2,1,,,")
    reason = missing_forces(game.kit, card)
    assert "early-1941 allied patrol" in reason and "axis" not in reason


def test_the_counters_and_the_combat_table_are_listed_for_checking():
    rules = Table().match.rules
    assert len(rules.counters()) == len(rows_of("types"))
    assert rules.combat_tables()["combat"].result("-2", 6) == "X"
