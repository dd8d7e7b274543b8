"""A folder as people write it: what is forgiven, and how the rest is reported."""

import pytest
from classic_games import COMBAT, HEADING, TERRAIN, UNITS, load, write_game
from support import hexside_json

from hexside import load_game
from hexside.match.check import check_game

FIRST = HEADING.count("\n") + 1
MISTAKES = [
    ('zones.kind = "lokcing"', "locking"),
    ("stacking.limt = 2", "limit"),
    ("stacking.by_terrain = { wods = 1 }", "woods"),
    ('supply.sources = { bleu = "west" }', "blue"),
    ('supply.roads = ["raod"]', "road"),
    ('replacements.hexes = { red = "esat" }', "east"),
    ('victory.exits = { red = "0909" }', ""),
    ("air.points = 3", "each side"),
    ("retreat.displace = 7", ""),
    ("steps.per_unit = 0", "1"),
    ('combat.below = "never"', "forbidden"),
    ('combat.cites.bellow = "7.1"', "below"),
    ('artillery.harmless = ["DQ"]', "[results]"),
    ('weather.by_turn = ["mud"]', "[weather.kinds.mud]"),
    ("demoralisation.at = { frist = 3 }", "first"),
    ('advance.rule = "<6>"', "6.2"),
    ('victory.goals = [{ side = "red", hold = "0101", hold_any = 2 }]', "1 or fewer"),
    ("victory.hexes = [{ points = 2 }]", "at ="),
    ('sequence.phases = ["red movement", "red combat"]', "Give it one"),
    ('reminders = [{ text = "Hm.", phase = "combta" }]', "combat"),
    ('errata = [{ name = "a", units = { b11 = { attack = 2 } } }]', "b1"),
    ('house_rules = [{ name = "b", cells = [{ column = "9:1", result = "DE" }] }]', "4:1"),
]


def test_every_mistake_in_the_settings_is_listed_at_once_with_its_line(tmp_path):
    write_game(tmp_path, "\n".join(line for line, _ in MISTAKES))
    problems = hexside_json("check", tmp_path, status=2)["problems"]
    places = [(each["file"], each["row"]) for each in problems]
    assert places == [("game.toml", FIRST + at) for at in range(len(MISTAKES))], problems
    for problem, (_, advice) in zip(problems, MISTAKES, strict=True):
        assert problem["suggestion"] and advice in problem["suggestion"], problem


def test_a_mistake_in_each_file_and_none_that_follows_from_another(tmp_path):
    card = """title = "One"
turns = 3
[setup]
b1 = "0103"
b3 = "0103"
r1 = "0909"
r22 = "0803"
[[reinforcements]]
turn = 2
units = ["b2"]
entry = ["wets"]
[conditions]
zones.kind = "sticky"
"""
    write_game(
        tmp_path,
        'stacking.free = ["artillery"]\nzones.enter = "x"',
        combat=COMBAT.replace("4,AR,EX", "4,AR,XE"),
        terrain=TERRAIN.replace("hill,2", "hill,two"),
        units=UNITS.replace("2-1-3,,2", "2-1-3,,far").replace("r2,red", "r2,rde"),
        one=card,
    )
    problems = check_game(tmp_path).problems
    assert [(each.file, each.row) for each in problems] == [
        ("combat.csv", 5),
        ("game.toml", FIRST + 1),
        *(("scenarios/one.toml", line) for line in (6, 7, 10, 13)),
        ("terrain.csv", 4),
        *(("units.csv", row) for row in (4, 6)),
    ], list(map(str, problems))
    assert all(each.suggestion for each in problems)


@pytest.mark.parametrize("stem", ["combat", "terrain", "units", "map"])
def test_a_missing_file_is_named(tmp_path, stem):
    (problem,) = check_game(write_game(tmp_path, **{stem: None})).problems
    assert f"{stem}." in str(problem) and "Add it" in problem.suggestion


@pytest.mark.parametrize("stem", ["combat", "units"])
def test_an_erratum_is_not_blamed_for_a_table_that_cannot_be_read(tmp_path, stem):
    erratum = """[[errata]]
name = "a"
cells = [{ column = "2:1", result = "DE" }]
units.b1.attack = 2
"""
    problems = check_game(write_game(tmp_path, erratum, **{stem: ""})).problems
    assert [each.file for each in problems] == [f"{stem}.csv"]


def test_an_id_and_a_prefix_are_made_from_a_title_with_accents(tmp_path):
    top = 'ruleset = "classic"\nsides = ["blue", "red"]\ntitle = "K\u00f6niggr\u00e4tz"'
    (write_game(tmp_path) / "game.toml").write_text(top, encoding="utf-8")
    about = load_game(tmp_path).kit.about
    assert (about.id, about.prefix) == ("koniggratz", "KON")


def test_a_limit_on_movement_in_a_combat_phase(tmp_path):
    write_game(tmp_path, 'sequence.phases = ["movement", { kind = "combat", most = 2 }]')
    (problem,) = check_game(tmp_path).problems
    assert (problem.row, "movement phases" in problem.message) == (FIRST, True)


@pytest.mark.parametrize(
    "section",
    ["[zoc]\nkind = 'rigid'", "[demoralization]\ncounts = 'men'", "[attacks]\nmandatory = 7"],
)
def test_a_mistake_under_another_name_for_a_key_has_its_own_line(tmp_path, section):
    erratum = '[[errata]]\nname = "a"\nsettings = { zones.leave = 1, attacks.compulsory = true }'
    (problem,) = check_game(write_game(tmp_path, f"{section}\n{erratum}")).problems
    assert problem.row == FIRST + 1


@pytest.mark.parametrize(
    "line,example",
    [
        ('sides = { blue.colour = "navy", red = "Red" }', '"#c9553d"'),
        ('prefix = "K B"\nsides = ["blue", "red"]', '"KB"'),
        ('id = "My Game"\nsides = ["blue", "red"]', '"kestrel-bridge"'),
        ('sequence.phases = ["mech movement", "combat"]\nsides = ["blue", "red"]', "{ name = "),
    ],
)
def test_a_value_in_the_wrong_form_is_shown_the_right_one(tmp_path, line, example):
    (write_game(tmp_path) / "game.toml").write_text(f'ruleset = "classic"\n{line}\n')
    (problem,) = check_game(tmp_path).problems
    assert (problem.row, example in problem.suggestion) == (2, True)


@pytest.mark.parametrize("half", ["1/2", '"1/2"', '"\u00bd"'])
def test_a_setting_may_be_a_fraction(tmp_path, half):
    game = load(tmp_path, f"night = {{ attack = {half}, movement = 3/4 }}")
    night = game.start().position.settings.night
    assert (night.attack, night.movement) == (0.5, 0.75)


def test_a_fraction_is_no_whole_number(tmp_path):
    (problem,) = check_game(write_game(tmp_path, "stacking.limit = 4/2")).problems
    assert "whole number" in problem.message


@pytest.mark.parametrize("last,warned", [(4, [FIRST + 1, FIRST + 2]), (5, [FIRST + 2]), (6, [])])
def test_a_turn_that_never_comes(tmp_path, last, warned):
    late = 'night.turns = [2, 5]\nreminders = [{ text = "Hm.", turns = 6 }]'
    card = f'title = "One"\nturns = {last}\n'
    report = check_game(write_game(tmp_path, f"zones.leave = 1\n{late}", one=card))
    assert [each.row for each in report.warnings if each.file == "game.toml"] == warned


def test_a_length_of_game_that_every_scenario_overrules(tmp_path):
    write_game(tmp_path, "sequence.turns = 8", one='title = "One"\nturns = 5\n')
    (warning,) = (each for each in check_game(tmp_path).warnings if each.file == "game.toml")
    assert (warning.row, "scenarios/one.toml" in warning.suggestion) == (FIRST, True)


def test_a_map_that_lists_only_its_woods(tmp_path):
    hexes = "hex,terrain\n0103,woods\n0803,woods\n"
    (warning,) = check_game(write_game(tmp_path, hexes=hexes)).warnings
    assert (warning.file, "2 of 48" in warning.message) == ("hexes.csv", True)


def test_capitals_do_not_matter(tmp_path):
    units = "ID,SIDE,TYPE,SIZE,FACTORS\nB1,Blue,Cavalry,BRIGADE,4-4\nR1,RED,Infantry,xx,4-4\n"
    match = load(tmp_path, units=units, terrain=TERRAIN.upper(), combat=COMBAT.lower()).start()
    match.play("blue", "select b1")
    faces = match.rules.faces(match.position)
    shown = [(key, face.symbol, face.size) for key, face in faces.items()]
    assert shown == [("B1", "cavalry", "X"), ("R1", "infantry", "XX")]


def test_your_own_files_headings_and_names_for_the_sides(tmp_path):
    write_game(
        tmp_path,
        terrain="terrain,movement\nclear,1\n",
        units=None,
        army="no,who,values\nb1,1,(3)-4\nr1,Reds,5-2-6\n",
    )
    (tmp_path / "game.toml").write_text("""ruleset = "classic"
sides = { blue = { also = ["1"] }, red = "Reds" }
files = { units = "army.csv" }
columns = { id = "no", side = "who" }
""")
    report = check_game(tmp_path)
    values = [[u[name] for name in ("side", "attack", "defense", "movement")] for u in report.units]
    assert (report.problems, values) == ([], [["blue", 0, 3, 4], ["red", 5, 2, 6]])
