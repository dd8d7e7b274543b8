"""Opening a folder and saving it never loses what its owner wrote."""

import io
import tomllib

import openpyxl
import pytest

from hexside.web.workshop import tomls

CARD = """\
# From the back of the box.
Title = “First clash”  # as printed
turns = 3

[setup]
# The left wing
a = 0910
b = "1010"  # in the town

# Late
[[reinforcements]]
turn = 2
units = ["c"]

[[reinforcements]]
turn = 3  # or 4?
units = ["d"]
"""

UNITS = """\
Order of battle;;;
Unit ID;Defence;Notes;Painted by
Northern wing of the army;;;
a;3;frayed;Jo
b;4;;

* Both from the second printing;;;
"""


def test_toml_keeps_its_comments_and_spellings(bench):
    bench.write("Scenarios/first.toml", CARD)
    card = bench.open()["files"]["scenarios/first.toml"]
    card["setup"] |= {"a": "0911", "e": "0101"}
    card["briefing"] = "Two\nlines"
    del card["reinforcements"][0]
    assert bench.save({"scenarios/first.toml": card}).json()["kept"] == []
    text = bench.text("Scenarios/first.toml")
    assert tomllib.loads(text) == card
    for comment in ("back of the box", "as printed", "The left wing", "in the town", "or 4?"):
        assert comment in text
    assert 'e = "0101"\n\n# Late\n[[' in text


def test_toml_that_loses_a_comment_is_put_aside(bench):
    bench.write("scenarios/first.toml", CARD)
    card = bench.open()["files"]["scenarios/first.toml"]
    del card["setup"]["b"]
    [kept] = bench.save({"scenarios/first.toml": card}).json()["kept"]
    assert bench.text(kept) == CARD


@pytest.mark.parametrize(
    "text,wanted",
    [
        ("[a]\nx = 1\n", {"a": {"x": True}, "top": 1.5}),
        ("a = { x = 1 }\n", {"a": {"x": 1, "y": {"z": [{"k": 1}]}}}),
        ("a.x = 1\na.y = 2\n[b]\n", {"a": {"y": 3, "z": {"w": 1}}, "b": {}}),
        ("[a.x]\nk = 1\n[b]\n[a.y]\nk = 2\n", {"a": {"y": {"k": 3}, "n": 1}, "b": {}}),
        ("[[a]]\nx = 1\n", {"a": [], "odd key": 'say """\\\n"'}),
        ("", {"a": {"b": {"c": {"d": {"e": 1}}}, "f": 1}, "g": [{"h": {"i": 1}, "j": 2}]}),
    ],
)
def test_any_change_to_toml_reads_back(text, wanted):
    assert tomllib.loads(tomls.rewritten(text, wanted)) == wanted


def test_a_new_key_does_not_part_a_table_from_its_comment():
    text = "a = 1\n\n# Zones\n[z]\nwoods = {x = 1}\n"
    wanted = {"a": 1, "b": 2, "z": {"woods": {"x": 1}, "town": {"x": 2}}}
    expected = text.replace("a = 1", "a = 1\nb = 2") + "town = {x = 2}\n"
    assert tomls.rewritten(text, wanted) == expected


def test_what_json_cannot_carry_is_left_as_it_was():
    text = "day = 1942-11-25\nfar = inf\nhalf = 1.0\nn = 1\n"
    sent = {"day": "1942-11-25", "far": None, "half": 1, "n": 2}
    assert tomls.rewritten(text, sent) == text.replace("n = 1", "n = 2")


def test_a_table_keeps_its_titles_notes_and_strange_columns(bench):
    bench.write("Units.CSV", UNITS)
    units = bench.open()["files"]["units.csv"]
    assert units["header"] == ["id", "defense", "notes", "painted_by"]
    units["rows"][0][1] = "5"
    units["rows"].append(["=c", "1", "", ""])
    assert bench.save({"units.csv": units}).json()["kept"] == []
    assert bench.text("Units.CSV").splitlines() == [
        "Order of battle",
        "Unit ID;Defence;Notes;Painted by",
        "Northern wing of the army",
        "a;5;frayed;Jo",
        "b;4;;",
        "'=c;1;;",
        "",
        "* Both from the second printing",
    ]


def test_a_replaced_spreadsheet_and_a_dropped_file_are_put_aside(bench):
    book = openpyxl.Workbook()
    for row in (["die", "1:1", "2:1"], ["1-3", "A1", "NE"], ["4-6", "NE", "D1"]):
        book.active.append(row)
    book.save(file := io.BytesIO())
    bench.write("combat.xlsx", file.getvalue())
    bench.write("numbers.toml", "# Mine\n")
    table = bench.open()["files"]["combat.csv"]
    table["rows"][0][1] = "A2"
    kept = bench.save({"combat.csv": table, "numbers.toml": None}).json()["kept"]
    assert kept == ["replaced/combat.xlsx", "replaced/numbers.toml"]
    assert (bench.path / kept[0]).read_bytes() == file.getvalue()
    assert {path.name for path in bench.path.iterdir()} == {"combat.csv", "game.toml", "replaced"}
    assert bench.open()["files"]["combat.csv"] == table


def test_a_file_that_changed_on_disk_is_a_conflict_and_nothing_is_saved(bench):
    bench.open()
    bench.write("numbers.toml", "# Written meanwhile\n")
    files = {"rules.toml": {"warn": "all"}, "numbers.toml": {"x": 1}}
    refusal = bench.save(files)
    assert (refusal.status_code, refusal.json()["conflicts"]) == (409, ["numbers.toml"])
    assert not (bench.path / "rules.toml").exists()
    [kept] = bench.save(files, overrule=["numbers.toml"]).json()["kept"]
    assert bench.text(kept) == "# Written meanwhile\n"


def test_one_bad_file_stops_the_whole_save(bench):
    bench.open()
    assert bench.save({"rules.toml": {"warn": "all"}, "units.csv": {"rows": 3}}).status_code == 400
    assert [path.name for path in bench.path.iterdir()] == ["game.toml"]


def test_a_faulty_folder_opens_with_the_stand_ins_for_what_it_lacks(bench):
    bench.write("game.toml", 'ruleset = "red-god-of-war"\ntitle = \n')
    bench.write("units.csv", b"\0\1\2")
    bench.write("combat.csv", "die,1:1\n1,A1,stray\n")
    opened = bench.open()
    assert sorted(opened["unreadable"]) == ["game.toml", "units.csv"]
    assert "line 2" in opened["unreadable"]["game.toml"]
    assert opened["files"]["combat.csv"]["rows"] == [["1", "A1", "stray"]]
    assert len(opened["stand_ins"]["hexes.csv"]["rows"]) == 36 * 30


def test_a_map_kept_as_a_picture_of_itself_opens_as_a_list(bench):
    bench.write("map.toml", "[grid]\ncolumns = 2\nrows = 2\n")
    bench.write("hexes.csv", "clear,swamp\ntown,clear\n")
    opened = bench.open()
    hexes = opened["files"]["hexes.csv"]
    assert sorted(row[:2] for row in hexes["rows"])[1:3] == [["0102", "town"], ["0201", "swamp"]]
    assert opened["stand_ins"]["hexsides.csv"]["rows"] == []
    assert bench.save({"hexes.csv": hexes}).json()["kept"] == ["replaced/hexes.csv"]


def test_a_draft_is_checked_without_touching_the_folder(bench):
    table = bench.open()["stand_ins"]["combat.csv"]
    bench.save({"combat.csv": table})
    before = bench.text("combat.csv")
    assert bench.post("check", files={"numbers.toml": {}}).json()["problems"] == []
    table["rows"][2][3] = "Q9"
    [problem] = bench.post("check", files={"combat.csv": table}).json()["problems"]
    assert (problem["file"], problem["index"], problem["column"]) == ("combat.csv", 2, "1:1")
    assert bench.text("combat.csv") == before
