"""An owner's combat table, rows of odds and numbers."""

import pytest
from central_command.gulf import GAME, Table, corner, owned, us
from msgspec.structs import replace

from hexside.components.problems import collecting
from hexside.core.errors import InputError
from hexside.games.central_command.charts import odds_for_combat

OURS = "1:3 1:2 1:1 3:2 2:1 3:1 4:1 5:1 6:1 7:1"


def combat(headings, result="NE"):
    columns = headings.split()
    rows = [["die", *columns], *([str(die), *[result] * len(columns)] for die in range(1, 7))]
    return "\n".join(map(",".join, rows))


def numbered(columns):
    return " ".join(str(number + 1) for number in range(columns))


def rows_of_odds(game):
    tables = Table(game=game, rifles=us("1010")).match.rules.combat_tables()
    return [" ".join(tables[row].columns) for row in ("open", "broken", "close")]


def test_odds_that_head_a_table_are_the_open_row_and_harder_rows_start_later(
    tmp_path,
):
    game = owned(tmp_path, combat_csv=combat("1:2 1:1 3:1"))
    assert rows_of_odds(game) == ["1:2 1:1 3:1", "1:1 3:1 4:1", "3:1 4:1 5:1"]
    assert game.kit.tables["odds"].header == ("row", "1", "2", "3")


def test_a_table_of_ten_columns_that_is_headed_by_odds_keeps_them(tmp_path):
    odds = " ".join(f"{number}:1" for number in range(1, 11))
    assert rows_of_odds(owned(tmp_path, combat_csv=combat(odds)))[0] == odds


@pytest.mark.parametrize(
    ("columns", "open_row", "close_ends"),
    [(9, OURS[:-4], "8:1"), (10, OURS, "10:1"), (11, OURS + " 8:1", "10:1 11:1")],
)
def test_our_rows_are_cut_short_or_carried_on_to_fit_numbered_columns(
    columns, open_row, close_ends, tmp_path
):
    rows = rows_of_odds(owned(tmp_path, combat_csv=combat(numbered(columns))))
    assert rows[0] == open_row and rows[2].startswith("1:1 3:2") and rows[2].endswith(close_ends)


THEIRS = "row,1,2\nopen,1:1,2:1\nbroken,2:1,4:1\nclose,3:1,6:1"


def test_an_owners_own_rows_of_odds_are_left_as_they_are(tmp_path):
    game = owned(tmp_path, combat_csv=combat("1:2 1:1"), odds_csv=THEIRS)
    assert rows_of_odds(game) == ["1:1 2:1", "2:1 4:1", "3:1 6:1"]


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"odds_csv": THEIRS}, "it has 10 columns, and odds.csv has 2"),
        (
            {"combat_csv": combat("1 2"), "odds_csv": THEIRS.replace("close", "dense")},
            "row of odds",
        ),
        ({"numbers_toml": '[lift.us]\nlight = ["tank"]'}, "is errata"),
    ],
)
def test_charts_that_do_not_fit_are_errors(files, complaint, tmp_path):
    with pytest.raises(InputError, match=complaint):
        rows_of_odds(owned(tmp_path, **files))


def test_with_no_modifier_the_chances_are_those_of_the_plain_die():
    table = GAME.rules("first-drop").combat_tables()["open"]
    assert table.chances("1:1") == {"AR": 2, "NE": 2, "AX": 1, "R1": 1}


def test_the_sea_the_beaches_and_the_prizes_are_read_from_the_map():
    terrain = {"0101": "sea", "0102": "rough", "1010": "port", "1515": "airfield"}
    charts = Table(terrain=terrain).match.rules.charts
    assert (charts.ports, charts.airfields, charts.beaches) == (["1010"], ["1515"], ["0201"])
    assert [action.hex for action in charts.deployments] == ["0101"]
    land = [action.hex for action in charts.interdictions]
    assert land == charts.land and len(land) == 399 and "0101" not in land


def test_drop_zones_lie_within_five_hexes_of_a_prize_and_closed_ones_need_a_way():
    terrain = {"1010": "port", "1011": "rough", "1012": "marsh", "1013": "marsh"}
    table = Table(terrain=terrain | {"1013-1014": "track"}, rifles=us("1010", movement=1))
    charts = table.match.rules.charts
    assert len(charts.drops) == 91 and "1015" in charts.drops and "1016" not in charts.drops
    assert charts.trackless == {"foot": [], "tracked": ["1012"], "wheeled": ["1011", "1012"]}
    assert "1009" in table.play("select rifles").offers("move")


def test_the_edge_hexes_on_the_map_are_soviet_sources():
    charts = Table(**corner("2011", "2212")).match.rules.charts
    assert charts.sources == {"us": [], "soviet": ["2111", "2211"]}


@pytest.mark.parametrize(("columns", "is_fitted"), [(10, False), (12, True)])
def test_an_owner_is_told_when_our_rows_of_odds_are_fitted(columns, is_fitted, tmp_path):
    with collecting() as notes:
        owned(tmp_path, combat_csv=combat(numbered(columns)))
    assert any("have been fitted" in note.text for note in notes) is is_fitted


def test_a_bad_result_is_not_blamed_on_a_row_of_odds(tmp_path):
    with pytest.raises(InputError, match="is not a result") as error:
        rows_of_odds(owned(tmp_path, combat_csv=combat(numbered(10), "D9")))
    assert "odds.csv" not in str(error.value)


def test_columns_that_are_not_all_headed_by_odds_are_only_counted():
    def fitted(*headings):
        tables = GAME.kit.tables
        theirs = {**tables, "combat": replace(tables["combat"], header=("die", *headings))}
        return odds_for_combat(theirs, GAME.kit)

    assert fitted("2:1", *"ABCDEFGHI") == {}
    rows = fitted("2:1", "more")["odds"].rows
    assert rows == (("open", "1:3", "1:2"), ("broken", "1:2", "1:1"), ("close", "1:1", "3:2"))
