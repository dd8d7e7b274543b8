"""Tables as published games print them, and the slips that a designer makes in copying them."""

import shutil
from pathlib import Path

import pytest
from classic_games import Table, blue, load, red, write_game
from support import hexside_json

from hexside import InputError
from hexside.core.errors import did_you_mean
from hexside.match.check import check_game

SAMPLES = Path(__file__).parents[3] / "shared/samples/tables"
with_samples = pytest.mark.skipif(
    not SAMPLES.is_dir(), reason="the shared sample tables are absent"
)

HALVES = """[results]
"E/" = { eliminate = "attacker" }
"/E" = { eliminate = "defender" }
"1/" = { attacker_steps = 1 }
"/1" = { defender_steps = 1 }
"2/" = { attacker_steps = 2 }
"/2" = { defender_steps = 2 }
"D/" = { attacker_steps = 3 }
"/D" = { defender_steps = 3 }
"R/" = { attacker_retreat = 1 }
"/R" = { defender_retreat = 1 }
"""
PLAIN = "terrain,movement\nclear,1\n"


def combat(*results, heading="1:1,2:1", first=1):
    rows = (f"{die},{result},{result}\n" for die, result in enumerate(results, first))
    return f"die,{heading}\n" + "".join(rows)


def fight(game, die, **more):
    units = {"a": blue("4-4", "1009", steps=5), "d": red("4-4", "1010", steps=5)}
    table = Table(game, "combat", units, **more)
    table.do("attack 1010", "commit a", "resolve", die)
    return table


def problems(folder, status=2):
    report = hexside_json("check", folder, status=status)
    found = report["problems"] + report["warnings"]
    return [f"{each['message']} {each['suggestion']}" for each in found]


def test_a_cell_may_have_a_half_for_each_side(tmp_path):
    game = load(tmp_path, HALVES, combat=combat("1/2", "E/-", "-/2R", "D1/1", "-/-", "2/E"))
    tables = [fight(game, die) for die in range(1, 7)]
    left = [(table["a"].steps, table["d"].steps) for table in tables]
    assert left == [(4, 3), (0, 5), (5, 3), (1, 4), (5, 5), (3, 0)]
    assert "retreat d 1011" in tables[2].offers


@pytest.mark.parametrize("cell", ["1/2", "DR/-", "DR/DR"])
def test_halves_are_never_added_up_against_one_side(tmp_path, cell):
    results = "[results]\n1 = { defender_steps = 1 }\n2 = { defender_steps = 2 }"
    with pytest.raises(InputError, match="has a half for each side"):
        load(tmp_path, results, combat=combat(*[cell] * 6)).start()


def test_an_unknown_code_is_reported_once(tmp_path):
    write_game(tmp_path, combat=combat("A1", "A1/DR", "AR/D2", "A1D2", "D2", "Ee"))
    first, second = problems(tmp_path)
    assert '"A1" = { attacker_steps' in first and '"D2" = { defender_steps' in second


def test_an_exchange_that_drives_the_defender_back_does_not_eliminate_it(tmp_path):
    results = 'results.Ax = { exchange = "equal", defender_retreat = 1 }'
    game = load(tmp_path, results, combat=combat(*["Ax"] * 6))
    units = {"a": blue("3-4", "1009"), "b": blue("2-4", "0910"), "d": red("3-4", "1010")}
    table = Table(game, "combat", units)
    table.do("attack 1010", "commit a", "commit b", "resolve", 1, "lose a", "retreat d 1111")
    assert [table[key].hex for key in "abd"] == ["", "0910", "1111"]


def test_a_gun_with_only_a_barrage_strength_uses_it_next_door(tmp_path):
    units = (
        "id,side,attack,barrage,FPF,range,defense,movement\nb1,blue,,3,2,7,1,12\nr1,red,4,,,,2,9"
    )
    gun = load(tmp_path, units=units, terrain=PLAIN).start().position.units["b1"]
    assert (gun.attack, gun.barrage, gun.support, gun.defense) == (3, 3, 2, 1)


@pytest.mark.parametrize("cost", ["", "0", "no effect"])
def test_a_bridge_with_no_cost_opens_a_river_and_the_far_bank_is_paid_for(tmp_path, cost):
    game = load(tmp_path, terrain=PLAIN + f"woods,3\nriver,closed\nbridge,{cost}\n")
    ground = {"1011": "woods", "1010-1011": ["river", "bridge"]}
    table = Table(game, "movement", {"a": blue("4-4", "1010")}, terrain=ground)
    assert table.costs("a")["1011"] == "3"


def test_a_nought_in_the_terrain_chart_takes_no_strength_away(tmp_path):
    game = load(tmp_path, terrain="terrain,movement,defense,shift\nclear,1,0,NA\n")
    assert any("4 against 4 is 1:1" in line for line, _ in fight(game, 3).log)
    with pytest.raises(InputError, match="row 2: column attack: 0 can be read two ways"):
        load(tmp_path, terrain="terrain,movement,attack\nclear,1,0\n").start()


@pytest.mark.parametrize(
    ("settings", "files", "status", "advice"),
    [
        ("", {"combat": combat(*["DR"] * 6, heading="-1,+1")}, 2, 'say table = "differential"'),
        ('combat.table = "differential"', {}, 2, "the headings are odds"),
        ("", {"combat": combat(*["DR"] * 11, first=2)}, 2, "from 2 to 12, and the dice from 1"),
        ("", {"combat": combat(*["DR"] * 10)}, 0, "nothing modifies a roll"),
        ("", {"units": "id,side,factors,qty\nb1,blue,4-4,3\nr1,red,4-4,2"}, 0, "'qty' is not read"),
    ],
)
def test_a_slip_is_one_problem_with_its_remedy(tmp_path, settings, files, status, advice):
    (problem,) = problems(write_game(tmp_path, settings, terrain=PLAIN, **files), status)
    assert advice in problem


def test_an_unrelated_word_is_not_suggested():
    assert did_you_mean("motorized", ["die", "shift"]) == "Choose from: die, shift."


@with_samples
def test_a_published_table_of_halves_is_played_as_it_is(tmp_path):
    sample = shutil.copyfile(SAMPLES / "dragons-of-glory/crt.csv", tmp_path / "combat.csv")
    header, *rows = (line.split(";") for line in sample.read_text("utf-8-sig").splitlines())
    game = load(tmp_path, "combat.faces = 10\n" + HALVES, combat=None)
    cost = {"E": 5, "D": 3, "2": 2, "1": 1, "R": 0, "-": 0}
    for row in (row for row in rows if 1 <= int(row[0]) <= 10):
        table = fight(game, int(row[0]))
        lost = [sum(map(cost.get, half)) for half in row[header.index("1:1")].split("/")]
        assert [5 - table[key].steps for key in "ad"] == lost


@with_samples
def test_a_published_table_of_joined_codes_is_played_as_it_is(tmp_path):
    sample = shutil.copyfile(SAMPLES / "panzergrenadier/assault-crt.csv", tmp_path / "combat.csv")
    header, *rows = (line.split(",") for line in sample.read_text("utf-8-sig").splitlines())
    whose = {"A": "attacker_steps", "D": "defender_steps"}
    results = {f"{side}{n}": {whose[side]: n} for side in whose for n in range(1, 8)}
    game = load(tmp_path, {"results": results}, combat=None)
    for row in (row for row in rows if row[0] in tuple("123456")):
        table, cell = fight(game, int(row[0])), row[header.index("1:1")]
        lost = [int(cell.partition(side)[2][:1] or 0) for side in whose]
        assert [5 - table[key].steps for key in "ad"] == lost


def plain_rows(*dies, heading="1:1,2:1"):
    return f"die,{heading}\n" + "".join(f"{die},DR,DE\n" for die in dies)


@pytest.mark.parametrize(
    "settings,table,terrain,said",
    [
        ("", plain_rows("1-6"), PLAIN, ""),
        ("", plain_rows("0-6"), PLAIN, ""),
        ("", plain_rows("2-7"), PLAIN, "row 2: the rows run from 2 to 7, and the dice from 1 to 6"),
        (
            "",
            plain_rows("1-6", 7),
            PLAIN,
            "row 3: the rows run from 1 to 7, and the dice from 1 to 6, and",
        ),
        ("", plain_rows("1-7"), "terrain,die\nclear,\nrough,+1\n", ""),
        ('air.effect = "die"', plain_rows("1-7"), PLAIN, ""),
        ("night.die = 1", plain_rows("1-7"), PLAIN, ""),
        ("weather.kinds.fine.die = 1", plain_rows("<=2", "3-7"), PLAIN, ""),
        ("", plain_rows("<=2", "3-6"), PLAIN, ""),
        ("", plain_rows("1-6", heading="1-2,1-1"), PLAIN, ""),
        ("", plain_rows("1-6", heading="big,small"), PLAIN, "'big'"),
        ('combat.table = "differential"', plain_rows("1-6", heading="0,2:1"), PLAIN, "'2:1'"),
        ('combat.other_tables = ["units"]', plain_rows("1-6"), PLAIN, "There is no table 'units'"),
    ],
)
def test_a_combat_table_and_its_settings_agree(tmp_path, settings, table, terrain, said):
    report = check_game(write_game(tmp_path, settings, combat=table, terrain=terrain))
    found = [str(each) for each in (*report.problems, *report.warnings)]
    assert [said in each for each in found[:1]] == [True] * bool(said), found


def test_a_table_that_only_a_case_names_is_not_there(tmp_path):
    with pytest.raises(InputError, match="There is no table 'mobile'"):
        Table(load(tmp_path), "combat", {}, {"combat": {"other_tables": ["mobile"]}})


@pytest.mark.parametrize(
    "results,modifier",
    [(("AE", "DE", "DE", "DE", "AE", "AE"), 1), (("AR", "AE", "AE", "DE", "DE", "AE"), -1)],
)
def test_air_points_move_the_roll_towards_the_end_that_is_better_or_else_up(
    tmp_path, results, modifier
):
    game = load(tmp_path, 'air = { effect = "die", points.blue = 1 }', combat=combat(*results))
    table = Table(game, "combat", {"a": blue("4-4", "1009"), "d": red("4-4", "1010")})
    table.declare("1010", "a").do("air 1")
    assert table.facts("modifier") == modifier
