"""Writing orders."""

import pytest
from desert_war.staging import Table, after, allied, axis, refused, warned

UNITS = {
    "panzer": axis("tank", "1006"),
    "shaken": axis("tank", "1106", disruption=1),
    "hulk": axis("tank", "1206", eliminated=True),
    "mortar": axis("mortar81", "0906"),
    "cruiser": allied("tank", "1008"),
}


@pytest.mark.parametrize(
    ("unit", "words"),
    [("cruiser", "an enemy unit"), ("hulk", "has been eliminated"), ("shaken", "is disrupted")],
)
def test_only_a_sides_own_units_in_good_order_take_orders(unit, words):
    t = Table(**UNITS)
    assert t.legal("axis") == ["send", "select panzer", "select mortar"]
    assert refused(t.match.check("axis", f"select {unit}"), "base-orders", words)


def test_set_to_warn_a_disrupted_unit_takes_an_order_and_the_enemy_is_told():
    t = Table(warn=["base-orders"], **UNITS)
    assert warned(t.order("shaken", "move 1105")) == ["base-orders"]
    assert t.send().saying("Warning: shaken is disrupted") and t["shaken"].hex == "1105"


def test_one_unit_is_selected_at_a_time():
    t = Table(**UNITS)
    assert refused(t.match.check("axis", "move 1005"), "base-orders", "Select a unit first")
    assert t.order("panzer").text == "panzer is selected. [DW-base-orders]"
    assert refused(t.match.check("axis", "select mortar"), "base-orders", "panzer is selected")
    assert t.do("axis", "deselect").text == "panzer is no longer selected. [DW-base-orders]"
    assert "send" in t.legal("axis")


@pytest.mark.parametrize(
    ("unit", "actions"),
    [
        ("panzer", ["exit 1007"]),
        ("panzer", ["overrun 1008", "move 1005"]),
        ("mortar", ["shell 1008"]),
        ("mortar", ["direct tight", "direct loose"]),
    ],
)
def test_the_parts_of_an_order_come_in_their_turn(unit, actions):
    assert refused(Table(**UNITS).trial(unit, *actions), "base-orders", "Not now.")


def test_a_selected_unit_that_is_disrupted_meanwhile_can_only_be_dropped():
    t = Table(**UNITS)
    t.order("panzer")
    t.override("flip panzer")
    assert t.legal("axis") == ["deselect"]
    assert refused(t.match.check("axis", "exit 1005"), "base-orders", "is disrupted")


def test_an_order_is_void_if_its_unit_is_disrupted_before_it_is_revealed():
    t = Table(**UNITS)
    t.order("panzer", "move 1005")
    t.order("cruiser", "move 1009")
    t.override("flip panzer")
    assert t.send().saying("The order for panzer is void. panzer is disrupted.")
    assert (t["panzer"].hex, t["cruiser"].hex) == ("1006", "1009")


def test_a_void_order_gives_the_reason_that_stands_and_not_one_that_only_warns():
    t = Table(warn=["base-orders"], **UNITS)
    t.order("shaken", "fire cruiser")
    t.override("remove cruiser")
    assert t.send().saying("is void. cruiser is not an enemy on the map")


def test_the_units_yet_to_act_are_those_with_no_order_that_could_take_one():
    t = Table(rider=axis("gun", carrier="truck"), truck=axis("truck", "0101"), **UNITS)
    t.order("panzer", "move 1005")
    assert t.play.state.stack[-1].yet_to_act(t.play, "axis") == ["rider", "truck", "mortar"]
    assert after("erase", t.legal("axis")) == ["panzer"]
