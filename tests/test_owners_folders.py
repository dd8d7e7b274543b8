"""An owner's folder with each of the five games: written out, changed in part, or a new map."""

import csv
import io
import re
import shlex
from pathlib import Path

import openpyxl
import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P
from owners_folders import (
    GAMES,
    SHORTEST,
    edit,
    folder_of,
    relabelled,
    small_map,
    stand_in,
    written_out,
)
from support import RGW, hexside_json, play_on
from support import hexside as run

import hexside
from hexside.match.cases import judge
from hexside.match.check import check_game

SAMPLES = Path(__file__).parent / "samples"
every_game = pytest.mark.parametrize("game", GAMES)


def simulated(game, *source, players="random"):
    options = ("--scenario", SHORTEST[game], "--games", 1, "--workers", 1, "--players", players)
    found = hexside_json("simulate", *source, *options)
    assert found["crashes"] == []
    return {key: found[key] for key in ("actions", "cites", "results")}


@pytest.mark.parametrize("game", GAMES)
def test_the_stand_ins_written_out_give_the_same_game(game, tmp_path):
    folder = written_out(game, tmp_path / "mine")
    case = min(hexside.load_game(game).folder.glob("cases/*.toml"))
    owned = ("--components", folder)

    def results(number, *source):
        record = tmp_path / f"{number}.hexgame"
        hexside_json("new", *source, "-o", record, "--scenario", SHORTEST[game], "--seed", 1)
        shown = hexside_json("show", record)
        return shown["units"], shown["legal_actions"], simulated(game, *source)

    assert results(0, game) == results(1, game, *owned)
    assert hexside_json("judge", case, *owned) == hexside_json("judge", case)
    assert hexside.load_game(game, folder).rulebook.rules == hexside.load_game(game).rulebook.rules
    read = hexside_json("check", game, *owned)
    kit, ours = hexside.load_game(folder).kit, hexside.load_game(game).kit
    assert (kit.map, kit.scenarios, kit.numbers) == (ours.map, ours.scenarios, ours.numbers)
    assert {n: t.rows for n, t in kit.tables.items()} == {n: t.rows for n, t in ours.tables.items()}
    assert (read["problems"], read["warnings"]) == ([], [])
    assert len(read["hexes"]) > 1000 and len(read["units"]) > 50


def test_writing_out_replaces_nothing(tmp_path):
    mine = {"Numbers.toml": "# mine\n", "combat.tsv": "mine", "scenarios/belyi.toml": "mine"}
    done = hexside_json("components", RGW, "-o", folder_of(tmp_path, mine))
    assert done["kept"] == ["combat.csv", "numbers.toml", "scenarios/belyi.toml"]
    assert {name: (tmp_path / name).read_text() for name in mine} == mine
    assert not (tmp_path / "combat.csv").exists()
    assert hexside_json("components", RGW, "-o", tmp_path)["written"] == []
    refused = run("components", "ss-panzer", "-o", tmp_path)
    assert (refused.returncode, "is for red-god-of-war" in refused.stderr) == (2, True)


def save(rows, path):
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    elif path.suffix == ".ods":
        book, sheet = OpenDocumentSpreadsheet(), Table(name="Sheet1")
        for row in rows:
            sheet.addElement(line := TableRow())
            for text in row:
                line.addElement(cell := TableCell(valuetype="string"))
                cell.addElement(P(text=text))
        book.spreadsheet.addElement(sheet)
        book.save(str(path))
    else:
        path.write_text("".join(";".join(row) + "\n" for row in rows))


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "ods"])
@pytest.mark.parametrize(
    "game,table,result,case",
    [
        ("central-command", "combat", "DE", "base-attack-any-order"),
        ("desert-war", "combat", "X", "base-direct-last-column"),
        (RGW, "combat", "D2", "3.23-after-combat"),
        ("world-war-3", "land", "D2", "base-losses-choice"),
    ],
)
def test_only_the_combat_table_is_replaced(game, table, result, case, suffix, tmp_path):
    """SS Panzer has none."""
    header, *rows = csv.reader(io.StringIO(stand_in(game, f"{table}.csv")))
    rows = [[row[0], *[result] * len(row[1:])] for row in rows]
    save([["My table"], [], header, *rows], tmp_path / f"{table}.{suffix}")
    case = hexside.load_game(game).folder / f"cases/{case}.toml"

    def first_result(folder):
        entries = judge(case, components=folder).match.record.entries
        notes = (note for entry in entries for note in entry.notes + entry.events)
        return next(note.facts["result"] for note in notes if "result" in note.facts)

    assert first_result(tmp_path) == result != first_result(None)


@every_game
def test_a_new_map_needs_a_set_up(game, tmp_path):
    layout = 'title = "Mine"\n[grid]\ncolumns = 9\nrows = 9\ntop = "flat"\nshifted = "even"\n'
    alone = folder_of(tmp_path / "alone", {"map.toml": layout})
    among_ours = written_out(game, tmp_path / "among-ours")
    (folder_of(among_ours, {"map.toml": layout}) / "hexes.csv").unlink()
    for folder in (alone, among_ours):
        refused = run("new", game, "--components", folder, "-o", tmp_path / "game.hexgame")
        assert refused.returncode == 2
        assert "map.toml: this is a new map" in refused.stderr and "scenarios/" in refused.stderr
    assert not (tmp_path / "game.hexgame").exists()


@pytest.mark.parametrize(
    "game,idle",
    {
        "central-command": ["CC-map", "CC-17.3a", "CC-17.3b"],
        "desert-war": ["DW-12.3"],
        RGW: [],
        "ss-panzer": [],
        "world-war-3": ["WW3-21.66a"],
    }.items(),
)
def test_a_new_map_with_a_set_up_plays_to_the_end(game, idle, tmp_path):
    folder = relabelled(game, tmp_path)
    report = check_game(folder)
    assert (report.problems, report.scenarios) == (
        [],
        sorted(hexside.load_game(game).kit.scenarios),
    )
    assert [w.message.split()[0] for w in report.warnings if w.file == "map.toml"] == idle
    assert simulated(game, folder, players="greedy,random")["actions"] > 20
    if game == "central-command":
        stranded = [w for w in report.warnings if "can enter only from the north" in w.message]
        assert "scenarios/campaign.toml" in [w.file for w in stranded]


@every_game
@pytest.mark.parametrize("players", ["random", "greedy"])
def test_a_small_bare_map_plays_to_the_end(game, players, tmp_path):
    found = simulated(game, game, "--components", small_map(game, tmp_path), players=players)
    assert found["actions"] > 5 and len(found["results"]) == 1


def test_check_warns_of_places_that_are_not_given_or_not_there(tmp_path):
    folder = relabelled("world-war-3", tmp_path)
    for name in ("1984", "limited-war", "standard", "three-way"):
        (folder / f"scenarios/{name}.toml").unlink()
    for numbers, message in [
        ("", "[places] is not given"),
        ('[places]\ndanish_strait = "2524"', "places: your map lacks 2524"),
    ]:
        warnings = check_game(folder_of(folder, {"numbers.toml": numbers})).warnings
        assert [w.file for w in warnings if message in w.message] == ["numbers.toml"]


def test_a_copy_of_our_scenario_in_a_folder_with_no_game_file_is_played(tmp_path):
    names = ("map.toml", "scenarios/belyi.toml")
    folder_of(tmp_path, {name: stand_in(RGW, name) for name in names})
    edit(tmp_path / "map.toml", "rows = 30", "rows = 31")
    report = check_game(RGW, tmp_path)
    assert (report.scenarios, report.problems) == (["belyi"], [])
    assert [warning.file for warning in report.warnings] == ["scenarios/belyi.toml"]


@pytest.mark.parametrize(
    "game,table,old,new",
    [
        ("central-command", "units.csv", "82,,3,4,4", "82,,three,4,4"),
        ("desert-war", "types.csv", "tank,M,5", "tank,M,five"),
        (RGW, "units.csv", "army,,,0,0,6", "army,,,0,0,six"),
        ("ss-panzer", "units.csv", "lah,tank,2", "lah,tank,two"),
        ("world-war-3", "types.csv", "Mob,1", "Mob,one"),
    ],
)
def test_check_lists_every_problem_with_its_place(game, table, old, new, tmp_path):
    folder, scenario = written_out(game, tmp_path), f"scenarios/{SHORTEST[game]}.toml"
    edit(folder / table, old, new)
    edit(folder / scenario, "turns = ", "turn = ")
    folder_of(folder, {"numbers.toml": "\nstackng = 2\n", "rules.toml": '\n\n[stack]\ntext = "x"'})
    hexes = (folder / "hexes.csv").read_text().splitlines()
    hexes[3], hexes[6] = (hexes[n].replace(",", ",lava ", 1) for n in (3, 6))
    folder_of(folder, {"hexes.csv": "\n".join(hexes)})
    problems = hexside_json("check", folder, status=2)["problems"]
    expected = {("hexes.csv", 4), ("hexes.csv", 7), ("numbers.toml", 2), ("rules.toml", 3)}
    assert {(p["file"], p["row"]) for p in problems} >= {*expected, (scenario, 2), (table, 2)}
    assert len(problems) <= 7
    assert all(p["message"] and p["suggestion"] for p in problems)


def test_a_folder_of_the_first_format_means_what_it_did():
    game = hexside.load_game(RGW, SAMPLES / "folder-1")
    match = game.start("ford-long", seed=1)
    charts, sheet, rifles = match.rules.charts, game.kit.map, match.position.units["rifles"]
    assert (game.scenarios, match.rules.turns) == (["ford-short", "ford-long"], 3)
    assert (len(sheet.terrain), sheet.terrain["0203"]) == (11, ("swamp",))
    assert sheet.places == {"0302": "Mühle"}
    assert sheet.hexsides == {"0202-0302": ("river", "road"), "0102-0202": ("road",)}
    assert (rifles.hex, rifles.attack, rifles.reverse) == ("0202", 7, (3, 2))
    assert [charts.table.result("3:1", die) for die in (1, 6)] == ["NE", "D2R2"]
    assert (charts.numbers.stacking.divisions, charts.numbers.stacking.others) == (1, 3)
    assert charts.numbers.weather.movement == {"clear": 100, "snow": 50, "mud": 50}
    assert play_on(match, 1).result is not None


def test_a_folder_with_its_own_legend_and_wording_means_what_it_did():
    game = hexside.load_game(SAMPLES / "folder-2")
    match = game.start(seed=1)
    charts, rifles = match.rules.charts, match.position.units["rifles"]
    assert (game.title, match.rules.side_names["soviet"]) == ("Red God of War, my copy", "Red Army")
    assert [game.kit.map.terrain[where] for where in ("A2", "B2")] == [("light-woods",), ("hills",)]
    assert (rifles.hex, rifles.attack, rifles.defense, rifles.movement) == ("B1", 7, 4, 4)
    assert charts.table.columns == ("1:2", "1:1", "3:2", "3:1")
    assert [charts.table.result("3:1", die) for die in (2, 5)] == ["NE", "D1R2"]
    assert charts.numbers.zones.exit_cost == 2
    assert match.rules.options.warn == ("RGW-base-movement", "RGW-base-stacking")
    assert game.rulebook.rule("5.0").text == "No more than 2 divisions share a hex."
    assert play_on(match, 1).result is not None


def test_the_manuals_examples(tmp_path):
    manual = (SAMPLES.parents[1] / "docs/components.md").read_text(encoding="utf-8")
    (commands,), files, (error,) = (
        re.findall(rf"```{kind}\n(.*?)```", manual, re.DOTALL) for kind in ("sh", "toml", "text")
    )
    first, *rest = (shlex.split(line, comments=True)[1:] for line in commands.splitlines())
    assert run(*first, cwd=tmp_path).returncode == 0
    names = ("game.toml", "numbers.toml", "rules.toml")
    folder = folder_of(tmp_path / "mine", dict(zip(names, files, strict=True)))
    edit(folder / "terrain.csv", "town,", "hills,2,3\ntown,")
    done = [run(*words, cwd=tmp_path) for words in rest]
    assert [each.returncode for each in done] == [0, 0, 0]
    assert "No more than 3 divisions" in done[-1].stdout
    folder_of(folder, {"numbers.toml": "[stacking]\nother = 1"})
    assert error in run("check", folder).stderr
