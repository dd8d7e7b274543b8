"""H fire (7.21, 7.36, 7.38, 7.5), and the howitzer's change of weapon."""

import pytest
from desert_war.staging import Table, after, allied, axis, howitzer, refused, with_numbers

AROUND_1010 = {"1009", "1110", "1111", "1011", "0911", "0910"}
RESERVE = allied("tank", "2020")
"""So that the loss of the gun does not end the game."""


def shelled(pattern, *dice, moves=None, gun=None, **keys):
    t = Table(gun=gun or howitzer("1004"), **keys)
    t.order("gun", f"direct {pattern}", "shell 1010")
    for unit, where in (moves or {}).items():
        t.order(unit, f"move {where}")
    return t.send(*dice)


@pytest.mark.parametrize(
    ("pattern", "attack", "strength"),
    [("tight", 5, 5), ("loose", 5, 3), ("loose", 4, 2), ("loose", 1, 1), ("loose", 200, 100)],
)
def test_a_loose_pattern_is_half_as_strong_rounded_up(pattern, attack, strength):
    t = shelled(pattern, 1, gun=howitzer("1004", attack=attack), a=axis("infantry", "1010"))
    (attack,) = t.citing("7.5a")
    assert attack.facts["superiority"] == strength - 4 and "DW-base-weapons" not in attack.cites


def test_an_owners_percentage_is_rounded_up_however_small_the_fraction():
    game, gun = with_numbers(h_fire={"loose": 67}), howitzer("1004", attack=3)
    t = shelled("loose", 1, game=game, gun=gun, a=axis("infantry", "1010"))
    assert t.attacks("superiority") == [(3 - 4,)]


@pytest.mark.parametrize(("pattern", "around"), [("tight", set()), ("loose", AROUND_1010)])
def test_the_pattern_is_announced_and_gone_when_the_turn_ends(pattern, around):
    t = shelled(pattern)
    (fall,) = t.citing("base-patterns")
    assert fall.text == f"gun puts a {pattern} pattern on 1010. [DW-base-patterns]"
    assert {*fall.facts["area"]} == {"1010", *around} and fall.facts["origin"] == "1004"
    assert t.play.tracks.barrages == () and not t.citing("5.0c")


def test_it_strikes_everyone_in_the_pattern_by_id_but_not_a_passenger_apart():
    units = {"c": axis("truck", "1010"), "d": axis("gun", carrier="c"), "a": allied("tank", "0910")}
    t = shelled("loose", 1, 1, outside=axis("tank", "1012"), **units)
    assert t.attacks("target") == [("a",), ("c",)] and t.turn == 2


def test_a_soft_target_is_attacked_in_each_hex_of_a_loose_pattern():
    t = shelled("loose", 1, 1, 1, moves={"truck": "1013"}, truck=axis("truck", "1007"))
    assert t.attacks("hex", "superiority") == [("1009", 1), ("1010", 1), ("1011", 1)]
    assert [e.cites[:2] for e in t.saying("enters")] == [["DW-7.21a", "DW-7.21c"]] * 3
    assert not t.citing("5.0c") and t["truck"].hex == "1013"


@pytest.mark.parametrize("kind", ["truck", "tank"])
def test_anything_that_enters_a_tight_pattern_is_attacked(kind):
    t = shelled("tight", 1, moves={"mover": "1012"}, mover=axis(kind, "1008"))
    assert t.attacks("hex") == [("1010",)] and not t.citing("7.21c")


@pytest.mark.parametrize("kind", ["tank", "armoured-car", "apc"])
def test_a_hard_target_crosses_a_loose_pattern_untouched(kind):
    t = shelled("loose", moves={"mover": "1012"}, mover=axis(kind, "1008"))
    assert t.turn == 2 and len(t.saying("does not attack it here. [DW-7.21c]")) == 3


def test_on_the_other_reading_each_loose_pattern_attacks_each_hard_target_once():
    t = Table(
        g1=howitzer("1004"),
        g2=howitzer("1004"),
        a=axis("tank", "1008"),
        b=axis("tank", "1008"),
        readings={"loose-hard": "once"},
    )
    for gun, where in ("g1", "1010"), ("g2", "1011"):
        t.order(gun, "direct loose", f"shell {where}")
    for tank in "ab":
        t.order(tank, "move 1013")
    assert t.send(1, 1, 1, 1).attacks("firer", "target", "hex") == [
        ("g1", "a", "1009"),
        ("g1", "b", "1009"),
        ("g2", "a", "1010"),
        ("g2", "b", "1010"),
    ]
    assert t.turn == 2


@pytest.mark.parametrize(("way", "also"), [("direct", []), ("indirect", ["DW-7.38b"])])
@pytest.mark.parametrize("result", ["P", "D1", "X"])
def test_h_fire_outlasts_any_result_on_its_firer(way, also, result):
    t = Table(gun=howitzer("1004"), a=axis("tank", "1006"), b=axis("tank", "1011"), c=RESERVE)
    t.order("gun", f"{way} tight", "shell 1010")
    if way == "indirect":
        assert not t.send().citing("base-patterns")
    t.order("a", "fire gun")
    t.order("b", "move 1009")
    t.send(result, 1)
    assert t.saying("goes on falling")[0].cites == ["DW-5.0c", *also]
    assert "DW-5.0c" in t.saying("b enters the H fire")[0].cites
    assert not t.saying("fires as plotted") and not t.saying("although")


@pytest.mark.parametrize(("way", "although"), [("indirect", True), ("direct", False)])
def test_a_firer_that_is_already_disrupted_is_remarked_on_if_its_fire_is_indirect(way, although):
    t = Table(gun=allied("priest", "1004", disruption=2), warn=["base-orders"])
    t.order("gun", f"{way} tight", "shell 1010")
    if although:
        t.send(1)
    (fall,) = t.send(1).citing("base-patterns")
    assert ("although it is disrupted" in fall.text) == ("DW-7.38b" in fall.cites) == although


def test_off_map_fire_reaches_every_hex_a_turn_later():
    t = Table(battery=axis("battery"), cruiser=allied("tank", "2020"))
    assert t.offers("battery") == ["indirect tight", "indirect loose", "deselect"]
    assert len(after("shell", t.offers("battery", "indirect tight"))) == 400
    for order in "direct tight", "move 1010", "opportunity 2":
        assert refused(t.trial("battery", order), "7.36", "off the map")
    plotted = t.order("battery", "indirect tight", "shell 2020")
    assert plotted.cites == ["DW-7.36", "DW-base-patterns"] and "2020 next turn." in plotted.text
    assert t.send().turn == 2 and not t.attacks()
    assert t.send(1).attacks("target", "superiority") == [("cruiser", 4 - 8)] and t.citing("7.36")


@pytest.mark.parametrize(("way", "hidden"), [("direct", {"1008"}), ("indirect", set())])
def test_the_hexes_offered_are_those_in_range_and_for_direct_fire_in_sight(way, hidden):
    t = Table(gun=howitzer("1010", range=2), terrain={"1009": "buildings"})
    offered = {*after("shell", t.offers("gun", f"{way} loose"))}
    assert (
        offered == {h for h in t.play.board.hexes if t.play.board.distance(h, "1010") < 3} - hidden
    )
    assert t.trial("gun", f"{way} loose", "shell 1008").legal == (not hidden)
    assert t.trial("gun", f"{way} loose", "shell 1012").cites[0] == "DW-base-h-fire"
    assert refused(t.trial("gun", f"{way} loose", "shell 1013"), "base-h-fire", "range of 2")


@pytest.mark.parametrize(
    ("unit", "order", "rule", "words"),
    [
        (axis("tank", "1010"), "direct tight", "base-h-fire", "Only units of class H"),
        (axis("pz4d", "1010"), "indirect tight", "base-h-fire", "cannot fire indirectly"),
        (axis("pz4d", "1010"), "direct wide", "base-patterns", "tight or loose"),
        (axis("mortar81", carrier="truck"), "indirect tight", "base-orders", "is a passenger"),
        (axis("mortar81", carrier="truck"), "direct tight", "base-orders", "is a passenger"),
    ],
)
def test_h_fire_is_refused_with_its_reason(unit, order, rule, words):
    t = Table(unit=unit, truck=axis("truck", "1010"))
    assert refused(t.trial("unit", order), rule, words) and order not in t.offers("unit")


@pytest.mark.parametrize(("turn", "ways"), [(98, ["direct", "indirect"]), (99, ["direct"])])
def test_indirect_fire_needs_a_next_turn(turn, ways):
    t = Table(turn=turn, gun=howitzer("1010"), battery=allied("battery"))
    assert t.offers("gun") == [
        "change-weapon",
        *(f"{way} {pattern}" for way in ways for pattern in ("tight", "loose")),
        "deselect",
    ]
    assert t.trial("gun", "direct loose").text == "gun lays a loose pattern. [DW-base-patterns]"
    to_act = t.play.state.stack[-1].yet_to_act(t.play, "allied")
    assert to_act == ["gun", "battery"][: len(ways)]


def test_a_unit_whose_fire_is_due_can_only_plot_more_and_only_on_that_turn():
    t = Table(gun=allied("priest", "1010"), other=allied("priest", "1012"))
    t.order("gun", "indirect tight", "shell 1005")
    assert t.trial("gun", "move 1011").legal
    t.order("other", "move 1013")
    assert t.trial("other", "move 1014").legal
    t.send()
    assert t.offers("gun") == ["indirect tight", "indirect loose", "deselect"]
    assert refused(t.trial("gun", "move 1011"), "base-h-fire", "can only plot more")
    assert t.trial("other", "move 1014").legal
    assert t.send().trial("gun", "move 1011").legal


@pytest.mark.parametrize(
    ("override", "words"),
    [
        ("remove gun", "no longer in position"),
        ("flip gun", "no longer in position"),
        ("move gun 1016", "has a range of 5"),
    ],
)
def test_indirect_fire_is_void_if_the_gun_can_no_longer_make_it(override, words):
    t = Table(gun=howitzer("1010", range=5), reserve=RESERVE)
    t.order("gun", "indirect tight", "shell 1005")
    t.send().override(override)
    assert t.send().saying(words) == t.saying("is void") != [] and not t.citing("base-patterns")


def test_a_gun_that_is_no_longer_of_class_h_has_no_hex_to_shell():
    t = Table(gun=howitzer("1010"))
    t.order("gun", "indirect tight")
    t.override("flip gun")
    assert t.legal("allied") == ["deselect"]
    assert refused(t.match.check("allied", "shell 1005"), "base-h-fire", "Only units of class H")


def test_a_change_of_weapon_brings_the_other_counter_and_its_name():
    name = {"name": "87mm howitzer (25-pounder) 2", "label": "25pdr H 2"}
    t = Table(gun=howitzer("1010", **name), idle=howitzer("1011"), tank=allied("tank", "1012"))
    assert t.order("gun", "change-weapon").cites == ["DW-base-weapon-change"]
    gun = t.send()["gun"]
    assert (gun.type, gun.weapon, gun.attack, gun.range, gun.defense) == ("pdr25at", "A", 10, 12, 4)
    assert (gun.name, gun.label) == ("87mm howitzer (25-pounder) as anti-tank gun 2", "25pdr AT 2")
    assert [e.facts["weapon"] for e in t.citing("7.5b")] == ["A"] and t["idle"].weapon == "H"
    assert refused(t.trial("tank", "change-weapon"), "base-weapon-change", "no other weapon")


@pytest.mark.parametrize(("result", "weapon"), [("NE", "A"), ("P", "H"), ("D1", "H")])
def test_direct_fire_meets_the_old_counter_and_any_result_keeps_it(result, weapon):
    t = Table(gun=howitzer("1010"), panzer=axis("tank", "1009"))
    t.order("gun", "change-weapon")
    t.order("panzer", "fire gun")
    t.send(result)
    assert t.citing("7.5b")[0].facts["superiority"] == 8 - 2 - 3 and t["gun"].weapon == weapon
    assert [e.cites for e in t.citing("5.0b")] == [["DW-5.0b", "DW-7.5b"]] * (weapon == "H")


def test_a_result_from_an_overrun_keeps_the_old_counter_too():
    t = Table(gun=howitzer("1010"), panzer=axis("tank", "1009"))
    t.order("gun", "change-weapon")
    t.order("panzer", "overrun 1010", "exit 1011")
    t.send("D1").do("allied", "pass")
    assert t["gun"].weapon == "H" and t.saying("was hit, and keeps its old counter. [DW-7.5b]")


@pytest.mark.parametrize(("way", "falls"), [("direct", [1, 0]), ("indirect", [0, 1])])
def test_direct_h_fire_falls_this_turn_and_indirect_the_next(way, falls):
    t = Table(gun=howitzer("1004"))
    t.order("gun", f"{way} tight", "shell 1010")
    assert [len(t.send().citing("base-patterns")) for _ in falls] == falls


def test_a_gun_that_is_turned_over_is_no_longer_bound_by_its_indirect_fire():
    t = Table(gun=howitzer("1010"))
    t.order("gun", "indirect tight", "shell 1005")
    t.send().override("flip gun")
    assert t.trial("gun", "opportunity 4").legal
