"""What each type and size of counter counts as."""

import pytest

from hexside.games.red_god_of_war.units import Size, Type, Unit


@pytest.mark.parametrize(
    "kind,counts_as",
    [
        ("infantry", {"is_infantry"}),
        ("mechanized", {"is_infantry", "is_mechanized", "moves_twice"}),
        ("tank", {"is_tank", "is_mechanized", "moves_twice"}),
        ("cavalry", {"moves_twice"}),
        ("hq", {"is_hq"}),
    ],
)
def test_mechanized_infantry_is_infantry_and_cavalry_is_neither_arm(kind, counts_as):
    unit = Unit(id="u", side="german", type=Type(kind))
    questions = ("is_infantry", "is_tank", "is_mechanized", "moves_twice", "is_hq")
    assert {question for question in questions if getattr(unit, question)} == counts_as


@pytest.mark.parametrize("kind,large", [("infantry", ["division", "corps", "army"]), ("hq", [])])
def test_an_hq_of_any_size_stacks_as_an_other_unit(kind, large):
    units = [Unit(id="u", side="german", type=Type(kind), size=size) for size in Size]
    assert [unit.size for unit in units if unit.is_division] == large


@pytest.mark.parametrize(
    "full,steps,reduced", [(1, 1, False), (1, 0, False), (2, 2, False), (2, 1, True), (3, 2, True)]
)
def test_a_counter_with_a_reduced_side_shows_it_after_any_loss(full, steps, reduced):
    assert Unit(id="u", side="german", full_steps=full, steps=steps).reduced == reduced
