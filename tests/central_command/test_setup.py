"""Positions and conditions as a case or a scenario states them."""

import pytest
from central_command.gulf import GAME, GUNSHIP, Table, corner, iranian, soviet, us

from hexside.components.problems import collecting
from hexside.core.errors import InputError

LVT = us("0505", "amphibious")


@pytest.mark.parametrize(
    ("odd", "complaint"),
    [
        (us(), "give it a hex"),
        (us(kind=GUNSHIP), "give it a hex"),
        (us(arrives=2), "give it a hex"),
        (us(entry=["0101"]), "give it a hex"),
        (soviet("0505"), "also holds an enemy"),
        (us("1009", mounted=True), "with its `partner`"),
        (us("1009", mounted=True, partner="lvt"), "in the hex of its C"),
        (us("0505", "bmp", partner="lvt"), "not a passenger and its own carrier"),
        (soviet("1009", partner="lvt"), "not a passenger and its own carrier"),
    ],
)
def test_a_unit_that_cannot_be_is_an_error_in_the_file(odd, complaint):
    with pytest.raises(InputError, match=complaint):
        Table(lvt=LVT, odd=odd)


@pytest.mark.parametrize(
    ("stated", "complaint"),
    [
        ({"soviet": us("1009")}, "soviet"),
        ({"lvt": LVT | {"mounted": True}, "p": us("0505", partner="lvt")}, "only a P"),
        ({"lvt": LVT | {"partner": "p"}, "p": us("0505"), "q": us("0505", partner="lvt")}, "own"),
        ({"phase": "reaction"}, "phase"),
        ({"conditions": {"destroyed": ["1009-1010"]}}, "no bridge"),
        ({"terrain": {"0101": "port"}, "conditions": {"held": {"0505": "us"}}}, "0505"),
    ],
)
def test_a_position_that_cannot_be_is_an_error_in_the_file(stated, complaint):
    with pytest.raises(InputError, match=complaint):
        Table(**stated)


def test_a_pair_starts_mounted_only_when_it_is_together():
    def rider(carrier, passenger):
        table = Table(lvt=carrier, marines=passenger | {"partner": "lvt"}, other=us("0101"))
        assert table["lvt"].partner == "marines" and not table["lvt"].mounted
        return table["marines"].mounted

    due, lost = {"hex": "", "arrives": 2, "entry": ["0101"]}, {"hex": "", "eliminated": True}
    assert rider(LVT, us("0505")) and rider(LVT, us("0505", mounted=True))
    assert rider(LVT | due, us() | due)
    assert not rider(LVT, us("0506")) and not rider(LVT, us("0505", mounted=False))
    assert not rider(LVT | due, us() | due | {"arrives": 3})
    assert not rider(LVT | due | lost, us() | due) and not rider(LVT | due, us() | due | lost)


def test_a_prize_starts_with_the_ground_unit_in_it_or_else_as_stated():
    table = Table(
        terrain=dict.fromkeys(("0101", "0103", "0105", "0107"), "airfield"),
        conditions={"held": {"0101": "soviet", "0103": "soviet"}},
        rifles=us("0101"),
        cobra=us("0103", GUNSHIP),
        guards=iranian("0105"),
        other=us("1010"),
    )
    assert table.tracks.control == {"0101": "us", "0103": "soviet"}


def test_an_attack_is_staged_with_at_least_one_chemical_attack():
    for stated, left in ((0, 1), (3, 3)):
        assert Table("attack", conditions={"chemical": stated}).tracks.chemical == left


def test_only_the_defenders_pledges_count_and_each_in_its_own_hex():
    table = Table(
        "attack",
        rifles=us("1009"),
        enemy=soviet("1010"),
        ours=us(kind="air", defends="1010"),
        here=soviet(kind="air", defends="1010"),
        there=soviet(kind="air", defends="0505"),
    )
    table.play("attack 1010, commit rifles, declare")
    assert table.tracks.battles[0].defense_support == ("here",)


def test_a_scenario_starts_on_turn_1():
    assert GAME.rules("first-drop").opening().turn == 1


def test_units_off_the_map_share_no_hex_and_with_no_prize_any_hex_may_be_held():
    table = Table(conditions={"held": {"0505": "us"}}, jets=us(kind="air"), migs=soviet(kind="air"))
    assert table.tracks.control == {"0505": "us"}


def test_units_whose_only_edge_is_not_on_the_map_draw_a_warning():
    def warnings(*entry):
        with collecting() as notes:
            Table(**corner("2011", "2212"), due=soviet(arrives=2, entry=list(entry)))
        return [note.text for note in notes]

    assert warnings("east") == warnings("north", "2011") == []
    (warning,) = warnings("north")
    assert "1 unit can enter only from the north" in warning


def test_a_case_states_its_turn_its_losses_who_came_by_air_and_its_highway_airfields():
    table = Table(
        turn=3,
        conditions={"us": {"strips": ["0707"]}},
        paras=us("0505", by_air=True, partner="absent"),
        rifles=us("0505"),
        lost=us(eliminated=True),
    )
    assert (table.match.turn, table.tracks.by_air) == (3, ("paras",))
    assert table.tracks.control == {"0707": "us"} and table["paras"].partner == ""


def test_a_staged_phase_is_played_once_and_the_next_follows():
    table = Table(rifles=us("1009"), enemy=soviet("1010"))
    assert table.play("done").due == ("us", "declarations")


def test_the_conditions_give_each_side_its_air_units():
    table = Table(conditions={"soviet": {"interdicts": ["1010"]}}, rifles=us("0505"))
    assert table["soviet-interdicts-1010"].over == "1010"
