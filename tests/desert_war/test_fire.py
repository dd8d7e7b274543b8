"""Direct fire and opportunity fire: who may shoot, and at what superiority."""

import pytest
from desert_war.staging import GAME, Table, after, allied, axis, howitzer, refused, warned

from hexside.core.umpire import inquire


def shot(firer, target, **keys):
    return Table(firer=firer, target=target, **keys).trial("firer", "fire target")


def items(ruling):
    return [(item.label, item.value, *item.cites) for item in ruling.notes[-1].items]


@pytest.mark.parametrize(
    ("firer", "target", "where", "superiority"),
    [
        ("tank", "tank", "1002", 8 + 3 - 8),
        ("tank", "tank", "1003", 8 + 1 - 8),
        ("tank", "tank", "1005", 8 + 1 - 8),
        ("tank", "tank", "1006", 8 - 1 - 8),
        ("tank", "armoured-car", "1013", 8 - 3 - 4),
        ("tank", "infantry", "1002", 8 - 2 - 4),
        ("gun", "infantry", "1005", 8 - 7 - 4),
        ("infantry", "apc", "1002", 4 + 1 - 3),
        ("infantry", "truck", "1007", 4 - 2 - 1),
        ("flak88", "tank", "1018", 17 - 6 - 8),
        ("flak88", "gun", "1002", 8 - 5 - 3),
    ],
)
def test_superiority_follows_the_weapons_chart(firer, target, where, superiority):
    assert shot(axis(firer, "1001"), allied(target, where)).facts["superiority"] == superiority


def test_beyond_the_last_band_the_last_is_used():
    firer, target = axis("gun", "0101", range=40), allied("tank", "2020")
    assert shot(firer, target, conditions={"visibility": 40}).facts["superiority"] == 8 - 6 - 8


@pytest.mark.parametrize(
    ("attack", "line"),
    [(8, ("Attack", "+8")), (9, ("Attack, at its most against soft", "+8", "DW-base-weapons"))],
)
def test_the_sum_shows_only_what_counts(attack, line):
    ruling = shot(axis("tank", "1009", attack=attack), allied("infantry", "1010"))
    chart = ("Class M against a soft target at 1", "-2", "DW-base-weapons")
    assert items(ruling) == [line, chart, ("Defence", "-4")]
    assert {"DW-base-sight", "DW-7.18"} <= {*ruling.cites}


def test_the_best_terrain_an_entrenchment_and_an_old_wreck_all_give_cover():
    ruling = shot(
        axis("tank", "1007"),
        allied("tank", "1010", entrenched=True),
        terrain={"1010": ("wadi", "scrub")},
        hulk=axis("tank", "1010", eliminated=True),
    )
    assert [line[:2] for line in items(ruling)[1:]] == [
        ("Class M against a hard target at 3", "+1"),
        ("Defence", "-8"),
        ("Terrain", "-2"),
        ("Entrenched", "-3"),
        ("A wreck in the hex", "-1"),
    ]


def test_a_wreck_gives_cover_from_the_next_turn_and_only_in_its_hex():
    t = Table(
        gun=howitzer("1004"),
        a=axis("tank", "1010"),
        b=axis("tank", "1010"),
        hulk=axis("tank", "1011", eliminated=True),
    )
    t.order("a", "move 1009")
    for results in ("X", "NE"), ("NE",):
        t.order("gun", "direct tight", "shell 1010")
        t.send(*results)
        assert t.attacks("target", "superiority")[-1] == ("b", 4 - 8 - (t.turn == 3))


@pytest.mark.parametrize("carrier", ["sdkfz251", "carrier", "halftrack"])
@pytest.mark.parametrize(
    ("off", "chart", "defence"),
    [
        ([], "+1", ("Defence, as a hard target", "-3", "DW-10.34")),
        (["10.34"], "-7", ("Defence", "-3")),
    ],
)
def test_every_personnel_carrier_is_hard_with_a_defence_of_3(carrier, off, chart, defence):
    _, effect, taken = items(shot(axis("gun", "1007"), allied(carrier, "1010"), off=off))
    assert (effect[1], taken) == (chart, defence)


@pytest.mark.parametrize(("kind", "also"), [("apc", ["DW-10.34"]), ("tank", [])])
def test_rifles_are_told_why_they_cannot_harm_armour(kind, also):
    ruling = shot(axis("infantry", "1008"), allied(kind, "1010"))
    assert refused(ruling, "base-weapons", "class R cannot harm a hard target")
    assert ruling.cites[1:] == also


def test_a_soft_carrier_out_of_rifle_range_does_not_cite_10_34():
    ruling = shot(axis("infantry", "1001", range=14), allied("apc", "1015"), off=["10.34"])
    assert ruling.cites == ["DW-base-weapons"] and "soft target" in ruling.text


@pytest.mark.parametrize(
    ("firer", "target", "rule", "words"),
    [
        (axis("pz4d", "1006"), allied("tank", "1010"), "base-h-fire", "only H fire"),
        (axis("truck", "1006"), allied("tank", "1010"), "base-direct", "is unarmed"),
        (axis("tank", "1006"), axis("tank", "1010"), "base-direct", "not an enemy"),
        (axis("tank", "1006"), allied("battery"), "base-direct", "not an enemy on the map"),
        (axis("tank", "1001"), allied("tank", "1014"), "base-direct", "13 hexes away"),
    ],
)
def test_a_shot_is_refused_with_its_reason(firer, target, rule, words):
    assert refused(shot(firer, target), rule, words)


def test_a_shot_that_only_warns_adds_nothing_from_the_chart():
    ruling = shot(axis("infantry", "1008"), allied("tank", "1010"), warn=["base-weapons"])
    assert warned(ruling) == ["base-weapons"] and ruling.facts["superiority"] == 4 - 8


def test_the_targets_offered_are_those_in_sight_and_range_that_can_be_harmed():
    t = Table(
        rifles=axis("infantry", "1010"),
        beside=allied("tank", "1110"),
        armour=allied("tank", "1210"),
        farthest=allied("truck", "1004"),
        rider=allied("infantry", carrier="farthest"),
        beyond=allied("truck", "1003"),
        hidden=allied("truck", "1013"),
        terrain={"1012": "buildings"},
    )
    assert sorted(after("fire", t.offers("rifles"))) == ["beside", "farthest"]
    assert refused(t.trial("rifles", "fire rider"), "base-direct", "fire at farthest")
    assert refused(t.trial("rifles", "fire hidden"), "base-sight", "cannot see 1013")


def test_an_attack_states_its_figures():
    t = Table(panzer=axis("tank", "1006"), cruiser=allied("tank", "1010"))
    t.order("panzer", "fire cruiser")
    t.send()
    expected = {"firer": "panzer", "origin": "1006", "target": "cruiser", "hex": "1010"}
    expected |= {"superiority": 1, "column": "+1", "chances": {"NE": 1, "P": 1, "D1": 2, "X": 2}}
    assert t.play.state.stack[-1].preview(t.play).facts == expected
    t.roll(3)
    assert t.saying("panzer fires at cruiser")[0].facts == expected
    assert [e.text for e in t.saying("Rolled")] == ["Rolled 3. D1: disrupted by 1. [DW-base-fire]"]


def test_sight_reaches_24_hexes_unless_the_scenario_says_otherwise():
    t = Table(gun=axis("gun", "0101"))
    sees = [inquire(t.match.rules, t.play, ["sight", "gun", h]) for h in ("1916", "1917")]
    assert [ruling.legal for ruling in sees] == [True, False] and sees[0].facts["distance"] == 24


@pytest.mark.parametrize(
    ("reach", "ranges"), [(12, "2 4 8 12"), (8, "2 4 8"), (9, "2 4 8 9"), (14, "2 4 8 12 14")]
)
def test_opportunity_fire_has_the_listed_ranges_and_the_units_own(reach, ranges):
    t = Table(GAME, gun=axis("gun", "1010", range=reach))
    assert after("opportunity", t.offers("gun")) == ranges.split()
    assert t.trial("gun", f"opportunity {reach}").facts["range"] == str(reach)
    assert refused(t.trial("gun", "opportunity 3"), "base-opportunity", "The range is one of 2, 4")


@pytest.mark.parametrize(("within", "legal"), [(0, False), (1, True), (11, True), (13, False)])
def test_set_to_warn_it_may_name_any_range_up_to_its_own(within, legal):
    t = Table(gun=axis("gun", "1010"), warn=["base-opportunity"])
    assert t.trial("gun", f"opportunity {within}").legal == legal


def test_an_unarmed_unit_cannot_wait_to_fire():
    t = Table(truck=axis("truck", "1010"), cruiser=allied("tank", "1011"))
    assert {action.split()[0] for action in t.offers("truck")} == {"move", "deselect"}
    assert refused(t.trial("truck", "opportunity 2"), "base-direct", "unarmed")


def watching(order, moves, watcher="gun", **units):
    t = Table(watcher=axis(watcher, "1010"), **units)
    t.order("watcher", order)
    for unit, where in moves.items():
        t.order(unit, f"move {where}")
    return t.send()


def test_the_watcher_fires_once_when_an_enemy_comes_within_its_range():
    units = {"cruiser": allied("tank", "1003"), "friend": axis("tank", "1011")}
    t = watching("opportunity 4", {"cruiser": "1008", "friend": "1012"}, **units).roll(1)
    assert t.attacks("target", "hex") == [("cruiser", "1006")] and t.turn == 2


def test_the_watcher_holds_its_fire_until_it_could_do_harm():
    t = watching("opportunity 4", {"cruiser": "1009"}, "infantry", cruiser=allied("tank", "1005"))
    assert t.roll(1).attacks("hex") == [("1009",)]


@pytest.mark.parametrize(
    ("a", "b", "ends"),
    [
        (allied("tank", "1007"), allied("tank", "1014", defense=7), ("1008", "1013")),
        (allied("tank", "1006"), allied("tank", "1013"), ("1007", "1012")),
        (allied("tank", "1013", value=9), allied("tank", "1007"), ("1012", "1008")),
        (allied("tank", "1007"), allied("tank", "1007", value=2), ("1008", "1008")),
    ],
    ids=["the best shot", "the nearest", "the lowest hex", "the most valuable"],
)
def test_of_two_movers_the_watcher_takes(a, b, ends):
    t = watching("opportunity 4", dict(zip("ab", ends, strict=True)), a=a, b=b).roll(1)
    assert t.attacks("target") == [("b",)]


def test_the_watcher_does_not_waste_its_shot_on_a_unit_that_h_fire_has_just_destroyed():
    t = Table(
        watcher=axis("gun", "1010"),
        mortar=axis("mortar81", "1012"),
        a=allied("tank", "1007"),
        b=allied("tank", "1004"),
    )
    t.order("watcher", "opportunity 4")
    t.order("mortar", "direct tight", "shell 1008")
    t.order("a", "move 1008")
    t.order("b", "move 1006")
    assert t.send("X", 1).attacks("firer", "target") == [("mortar", "a"), ("watcher", "b")]


@pytest.mark.parametrize(("turns", "cover"), [(0, False), (1, True)])
def test_a_position_has_cover_from_a_wreck_once_the_turn_of_its_loss_is_over(turns, cover):
    t = Table(a=axis("tank", "1010"), b=axis("tank", "1010"))
    t.override("remove a")
    for _ in range(turns):
        t.send()
    assert t.play.has_old_wreck("1010") == cover


def test_a_unit_in_the_middle_of_an_overrun_is_offered_the_enemy_in_its_own_hex():
    t = Table(panzer=axis("tank", "1010", overrunning=True), rifles=allied("infantry", "1010"))
    assert after("fire", t.offers("panzer")) == ["rifles"]
