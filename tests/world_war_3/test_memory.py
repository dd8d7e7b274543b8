"""What a position remembers is what it would work out afresh."""

import pytest
from support import keen_decisions

import hexside
from hexside.core.umpire import legal_actions
from hexside.games.world_war_3.fences import land_flags


@pytest.mark.parametrize("scenario,off", [("central-front", []), ("1984", ["WW3-base-sheet"])])
def test_actions_and_zones_agree_with_a_rebuilt_position(scenario, off):
    match = hexside.load_game("world-war-3").start(scenario, seed=1, off=off)
    for side, action in keen_decisions(match, 1, 400):
        match.check(side, action)  # It changes the position, and then takes the change back.
        fresh = match.rules.position(match.position.state.copy())
        assert match.legal_actions(side) == legal_actions(fresh, side)
        assert land_flags(match.position, side) == land_flags(fresh, side)
        assert match.position.holders() == fresh.holders()
        assert match.position.indexes() == fresh.indexes()
