"""An owner's files, laid over the stand-ins."""

import pytest
from support import RGW

import hexside

TABLE = "die,1:2,1:1,2:1\n" + "".join(f"{die},A1,NE,D{die}\n" for die in range(1, 7))
DATA = hexside.load_game(RGW).folder / "data"


def rules_with(folder, name, content):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return hexside.load_game(RGW, components=folder).rules("belyi")


@pytest.mark.parametrize(
    "content",
    [
        TABLE,
        TABLE.replace(",", "\t").encode("utf-16"),
        "Combat results,,,\n\n" + TABLE.replace("die", "DIE").replace("\n", "\n,,,\n"),
        TABLE.lower().replace("1:2,1:1,2:1", "2-Jan,1 to 1,02:01:00"),
    ],
)
def test_a_table_reads_the_same_however_it_is_saved(tmp_path, content):
    table = rules_with(tmp_path, "combat.csv", content).charts.table
    assert table.columns == ("1:2", "1:1", "2:1")
    assert [table.result("2:1", die) for die in (1, 6)] == ["D1", "D6"]


def changed(name, old, new):
    text = (DATA / name).read_text(encoding="utf-8")
    assert old in text
    return text.replace(old, new, 1)


@pytest.mark.parametrize(
    "name,content,message",
    [
        ("combat.csv", TABLE.replace("D3", "DX"), "csv, row 4, cell D4, column 2:1: 'DX' is not a"),
        ("combat.csv", TABLE.replace("2:1", "45323"), "cell D1: .*made a time or a date"),
        ("combat.csv", TABLE.replace("1:2", "3:1"), "odds must rise"),
        ("combat.csv", TABLE.replace("6,A1,NE,D6\n", ""), "must run from 1 to 6"),
        ("combat.csv", TABLE.replace("D2", "D2,D2"), "row 3: 'D2' is under no heading"),
        (
            "combat.csv",
            "Mountain,-1,0,+1\nRough,-2,-1,0,+1\nClear,-3,-2,-1,0,+1\n1,A1,A1,NE,D1,D2\n",
            "more than one row of headings",
        ),
        ("units.csv", "side,type\nsoviet,hq\n", "must be 'id'. Put the headings"),
        ("combat.csv", b"\0\1\2", "not a text file"),
        ("combats.csv", TABLE, "Did you mean 'combat.csv'?"),
        (
            "terrain.csv",
            changed("terrain.csv", "town,1", "town,one"),
            "row 6, column foot: 'one' is not a cost",
        ),
        ("terrain.csv", changed("terrain.csv", "town,1,1\n", ""), "no row for town"),
        ("hexes.csv", changed("hexes.csv", "0102,", "0101,"), "row 3: hex 0101 is listed twice"),
        ("hexsides.csv", "from,to,features\n101,505,road\n", "row 2: 0101 does not touch 0505"),
        ("units.csv", "id,side\n41a,soviet\n", "scenarios/belyi.toml.*: There is no unit"),
        (
            "numbers.toml",
            "[stacking]\nother = 1",
            "numbers.toml, line 2: stacking: .*Did you mean 'others'",
        ),
        ("scenarios/belyi.toml", 'title = "B"\nturns = 0', "belyi.toml, line 2: turns: Expected"),
    ],
)
def test_a_mistake_is_named_with_its_place(tmp_path, name, content, message):
    with pytest.raises(hexside.InputError, match=message):
        rules_with(tmp_path, name, content)
