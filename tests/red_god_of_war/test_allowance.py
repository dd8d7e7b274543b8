"""What is left of a unit's movement points, as it spends them."""

import pytest
from red_god_of_war.staging import RING, Table, german, selected, soviet


@pytest.mark.parametrize("kind", ["infantry", "tank"])
def test_a_unit_that_has_not_moved_has_its_whole_allowance(kind):
    table = Table("movement", {"u": soviet("1001", kind, movement=4)})
    table.play("select u")
    assert table.refuses("move 1006", "movement").facts["left"] == "4"


@pytest.mark.parametrize("kind", ["infantry", "tank"])
@pytest.mark.parametrize("where,left", [("1002", "3"), ("1005", "0"), ("1007", "0")])
def test_a_unit_that_is_let_move_again_has_only_what_it_did_not_spend(kind, where, left):
    table = Table("movement", {"u": soviet("1001", kind, movement=4)}, warn=("base-movement",))
    table.play("select u")
    table.match.play("soviet", f"move {where}")
    table.warns("select u", "has moved in this phase")
    assert table.warns("move 1012", "takes at least").facts["left"] == left


def test_infantry_that_is_let_overrun_pays_for_it():
    units = {"u": soviet("1009", movement=4), "d": german("1010")}
    table = Table("movement", units, warn=("base-overrun",))
    table.warns("overrun 1010", "Only tank and mechanized")
    table.warns("commit u", "Only tank and mechanized")
    table.overrule("result D1")
    table.play("resolve", "select u")
    assert table.refuses("move 1012", "movement").facts["left"] == "1"


def test_points_are_kept_count_of_only_for_those_who_could_still_use_them():
    table = Table("movement", {"foot": soviet("1010"), "tanks": soviet("1010", "tank")})
    table.play("select foot", "move 1011", "select tanks", "move 1011")
    assert [*table.tracks.spent] == ["tanks"]


def test_a_unit_that_has_spent_points_loses_its_right_to_one_hex():
    units = {"t": soviet("1009", "tank", movement=4), "d": german("1010")}
    table = Table("movement", units, terrain={"1011": "light-woods"})
    table.fight("D1", "t", verb="overrun")
    table.play("select t")
    table.refuses("move 1011", "movement", "takes at least 2 movement points, and t has 1")


@pytest.mark.parametrize("movement,hexes", [(0, 0), (1, 6)])
def test_a_unit_with_any_allowance_can_move_one_hex(movement, hexes):
    table = selected(soviet("1010", movement=movement), terrain=dict.fromkeys(RING, "swamp"))
    assert len(table.offers("move")) == hexes
