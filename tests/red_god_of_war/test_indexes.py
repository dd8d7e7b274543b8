"""What is kept at hand must never outlive the facts that it was worked out from."""

import pytest
from support import RGW

import hexside
from hexside.hexes.board import Board
from hexside.hexes.discs import Discs
from hexside.hexes.grid import Grid
from hexside.hexes.labels import Numbering
from hexside.match.cases import Case, stage

GAME = hexside.load_game(RGW)
UNITS = {
    "army": {"side": "soviet", "type": "hq", "hex": "1008", "supply_points": 1},
    "tanks": {"side": "soviet", "type": "tank", "hq": "army", "hex": "1010"},
    "foe": {"side": "german", "hex": "1011"},
}


def staged(phase):
    return stage(Case(RGW, phase=phase, side="soviet", units=UNITS), GAME)


def offers(match):
    return set(map(str, match.legal_actions("soviet")))


def overrule(match, words):
    match.play("soviet", f"override {words}")
    match.play("german", "consent")


@pytest.mark.parametrize("top", ["flat", "pointy"])
@pytest.mark.parametrize("wrap", [False, True])
def test_a_disc_holds_the_hexes_within_its_radius(top, wrap):
    grid = Grid(6, 4, top, wrap=wrap)
    board = Board(grid, Numbering(), dict.fromkeys(list(Numbering().cells(grid))[1:], ("clear",)))
    discs = Discs(board)
    for centre in board.hexes:
        for radius in (0, 1, 2, 4, 999):
            within = [where for where in board.hexes if board.distance(centre, where) <= radius]
            assert sorted(discs.around(centre, radius)) == within


@pytest.mark.parametrize(
    "phase,offer",
    [("movement", "select tanks"), ("movement", "overrun 1011"), ("combat", "attack 1011")],
)
def test_an_army_stops_when_its_hq_is_removed_and_goes_on_when_it_is_back(phase, offer):
    match = staged(phase)
    assert offer in offers(match)
    overrule(match, "remove army")
    assert offer not in offers(match)
    assert not match.check("soviet", offer).legal
    overrule(match, "add army 1008")
    assert offer in offers(match)


def test_a_move_that_is_checked_or_undone_leaves_the_offers_as_they_were():
    match = staged("movement")
    match.play("soviet", "select tanks")
    before = offers(match)
    assert match.check("soviet", "move 1009").legal
    assert offers(match) == before
    match.play("soviet", "move 1009")
    assert offers(match) == {"select army", "done"}
    match.play("soviet", "undo")
    assert offers(match) == before


def test_an_hq_that_is_added_or_moved_supports_from_where_it_stands():
    match = staged("combat")
    for action in ("attack 1011", "commit tanks"):
        match.play("soviet", action)
    assert "spend-supply army" in offers(match)
    overrule(match, "move army 1005")
    overrule(match, "add guards 1006 side=soviet type=hq supply_points=1")
    assert {offer for offer in offers(match) if "spend" in offer} == {"spend-supply guards"}
