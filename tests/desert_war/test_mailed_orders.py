"""An order that comes by mail was written by another program, so nothing in it is trusted."""

import pytest
from desert_war.staging import Table, allied, axis

from hexside.core.action import Action
from hexside.core.state import Order
from hexside.games.desert_war.legality import objections_to_order
from hexside.games.desert_war.orders import Orders


def position():
    return Table(
        panzer=axis("tank", "1008"),
        howitzer=axis("pz4d", "1008"),
        truck=axis("truck", "0505"),
        rider=axis("mortar81", carrier="truck"),
        gun=axis("gun", "0506"),
        rifles=allied("infantry", "1010"),
        terrain={"1110": "buildings"},
    ).play


def action(text, unit="panzer"):
    """The verb, the hex or a dash, and the words."""
    verb, where, *words = text.split()
    return Action(verb, unit, where.strip("-"), tuple(words))


def accepted(text, ahead=0):
    return Orders().could_have_written(position(), Order(action(text), 3, 3 + ahead))


@pytest.mark.parametrize(
    "text",
    [
        "move 1007 1007",
        "move 1005 1007 1006 1005",
        "overrun 1010 1009 1010 1011",
        "overrun 1009 1009 1010",
        "overrun 1010 1009 1010 1011 1012",
        "fire 1010 rifles",
        "shell 1010 loose direct",
        "opportunity - 4",
        "mount - truck",
        "dismount -",
        "change-weapon -",
    ],
)
def test_each_form_that_the_verbs_write_is_accepted_for_this_turn_only(text):
    assert accepted(text) and not accepted(text, ahead=1)


@pytest.mark.parametrize(
    "text",
    [
        "move 1006",
        "move 1006 1006 1007",
        "move 1006 9999 1006",
        "overrun 1010 1009 1010",
        "overrun 1010 1009 1011",
        "overrun 1010 1009 1010 9999",
        "overrun 1010 1009 1010 1009",
        "overrun 1009 1009 1008",
        "overrun 1010 1009 1010 1011 1010 1111",
        "overrun 1110 1009 1110 1111",
        "fire 1010 nobody",
        "fire 1010 rifles rifles",
        "fire - rifles",
        "shell - tight direct",
        "shell 1010 tight",
        "shell 1010 tight direct now",
        "shell 1010 wide direct",
        "shell 1010 tight soon",
        "opportunity -",
        "opportunity 1010 4",
        "mount - nobody",
        "mount 1010 truck",
        "dismount 1010",
        "dismount - now",
        "select -",
    ],
)
def test_any_other_form_is_refused(text):
    assert not accepted(text)


def test_indirect_fire_is_written_exactly_one_turn_ahead():
    assert [accepted("shell 1010 tight indirect", n) for n in (0, 1, 2)] == [False, True, False]


@pytest.mark.parametrize(
    ("unit", "text", "words"),
    [
        ("howitzer", "shell 1010 tight indirect", "cannot fire indirectly"),
        ("rider", "shell 1010 tight indirect", "no longer in position"),
        ("panzer", "shell 1010 tight direct", "Only units of class H"),
        ("howitzer", "overrun 1010 1009 1010 1011", "can overrun"),
        ("panzer", "overrun 1007 1007 1006", "no enemy unit"),
        ("rider", "move 0506 0506", "is a passenger"),
        ("gun", "move 0507 0507", "only when carried"),
        ("rifles", "move 1013 1011 1012 1013", "costs more"),
    ],
)
def test_an_order_that_its_unit_cannot_carry_out_is_void(unit, text, words):
    assert words in next(objections_to_order(position(), action(text, unit))).words


def test_a_move_as_it_is_written_here_is_accepted_by_the_other_copy():
    t = Table(panzer=axis("tank", "1008"))
    t.order("panzer", "move 1005")
    (order,) = t.play.state.secrets["axis"].orders
    assert Orders().could_have_written(t.play, order)


def test_the_legality_of_a_move_takes_in_the_room_where_it_ends():
    t = Table(panzer=axis("tank", "1008"), **{name: axis("tank", "1007") for name in "abc"})
    assert "already be in" in next(objections_to_order(t.play, action("move 1007 1007"))).words
