"""The steps that games share: the cup, selecting a unit, and ending on points."""

import pytest
from mechanics.sandbox import board, position

from hexside.core.action import Action
from hexside.core.ruling import Refused
from hexside.core.state import Result
from hexside.core.umpire import legal_actions, perform
from hexside.mechanics.chits import CupDraw
from hexside.mechanics.odds import Tally
from hexside.mechanics.selection import Selecting
from hexside.mechanics.victory import award

FIELD = board(1, 2)


class Cup(CupDraw, frozen=True):
    def drawn(self, play, chit):
        play.note(chit)


def test_a_chit_that_is_drawn_is_not_put_back_but_its_twin_stays():
    play = position(FIELD, stack=(Cup(), Cup()), cup=("a", "b", "b"))
    assert Cup().outcomes(play) == ("a", "b", "b")
    perform(play, "chance", Action("draw", words=("b",)))
    assert (play.tracks.cup, play.notes[0].words) == (("a", "b"), "b")
    assert list(map(str, legal_actions(play, "chance"))) == ["draw a", "draw b"]


def test_one_unit_is_selected_at_a_time_until_it_is_put_down():
    busy, idle = Selecting("red", "tank"), Selecting("red")
    play = position(FIELD, {"tank": ("red", "0101")}, stack=(busy,))
    with pytest.raises(Refused) as refusal:
        busy.require_no_selection()
    assert refusal.value.note.facts == {"unit": "tank"}
    assert busy.mended(play) == idle
    perform(play, "red", Action("deselect"))
    assert (play.state.stack, play.notes[0].sentence(str)) == (
        (idle,),
        "tank is no longer selected.",
    )
    idle.require_no_selection()
    with pytest.raises(Refused):
        perform(play, "red", Action("deselect"))


@pytest.mark.parametrize(
    ("totals", "winner"), [((3, 1, 1), "red"), ((0, 1, 2), "green"), ((2, 2, 1), None)]
)
def test_the_highest_total_wins_and_a_tie_for_it_is_a_draw(totals, winner):
    play, scores = position(FIELD), {}
    points = dict(zip(play.setting.sides, totals, strict=True))
    for side, total in points.items():
        scores[side] = Tally()
        scores[side].add(total, side)
    award(play, scores, "rule")
    (note,) = play.notes
    assert play.state.result == Result(points, winner)
    assert (note.facts, note.cites) == (points | {"winner": winner or "nobody"}, ("rule",))
    assert [item.label for item in note.items] == list(points)
