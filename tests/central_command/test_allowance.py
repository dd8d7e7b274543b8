"""How far a unit can go: its allowance, halved out of supply, less the point for entering."""

import pytest
from central_command.gulf import Table, us


def allowance(table):
    return table.play("select mover").said("movement points").facts["allowance"]


@pytest.mark.parametrize(("printed", "halved"), [(1, 0), (7, 3), (8, 4), (200, 100)])
def test_out_of_supply_it_is_half_rounded_down(printed, halved):
    assert allowance(Table(mover=us("1010", movement=printed))) == str(printed)
    assert allowance(Table(mover=us("1010", movement=printed, supplied=False))) == str(halved)


def test_entering_takes_one_point_and_never_leaves_less_than_nothing():
    """CC-17.0b."""
    for printed, left in ((0, "0"), (1, "0"), (2, "1"), (6, "5")):
        table = Table(mover=us(arrives=1, entry=["0101"], movement=printed))
        assert allowance(table.play("select mover, enter 0101")) == left
