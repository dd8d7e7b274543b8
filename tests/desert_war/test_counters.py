"""Units and positions as a case states them."""

import pytest
from desert_war.staging import Table, allied, axis, error


def values(unit):
    return unit.weapon, unit.attack, unit.range, unit.defense, unit.movement, unit.value


@pytest.mark.parametrize(
    ("kind", "printed"),
    [
        ("tank", ("M", 8, 12, 8, 6, 1)),
        ("armoured-car", ("R", 4, 6, 4, 10, 1)),
        ("apc", ("R", 3, 6, 3, 8, 1)),
        ("truck", ("", 0, 0, 1, 8, 1)),
        ("infantry", ("R", 4, 6, 4, 2, 1)),
        ("gun", ("A", 8, 12, 3, 0, 1)),
        ("battery", ("H", 4, 0, 0, 0, 1)),
    ],
)
def test_a_kind_has_the_plain_values_in_the_manual(kind, printed):
    where = "" if kind == "battery" else "1010"
    t = Table(a=axis(kind, where))
    assert (t["a"].kind, values(t["a"])) == (kind, printed) and t["a"].pinned_through == 0


def test_a_kind_may_be_given_as_such_and_a_unit_with_none_is_a_tank():
    t = Table(a={"side": "axis", "kind": "gun", "hex": 1010}, b={"side": "axis", "hex": "1010"})
    assert (t["a"].weapon, t["a"].hex, t["b"].kind) == ("A", "1010", "tank")


def test_a_type_gives_the_side_and_every_value_that_is_not_stated():
    t = Table(turn=5, a={"type": "pz3j", "hex": "1010", "attack": 0, "pinned": True})
    unit = t["a"]
    assert (unit.side, unit.type, unit.label, unit.name) == ("axis", "pz3j", "Pz III J", "")
    assert values(unit) == ("M", 0, 14, 9, 6, 5) and unit.pinned_through == 5


def test_only_an_overrunner_and_its_passenger_share_a_hex_with_the_enemy():
    units = {"a": allied("gun", "1010"), "c": axis("gun", carrier="b")}
    assert Table(b=axis("apc", "1010", overrunning=True), **units)["c"].hex == "1010"
    with error("unit b: 1010 also holds an enemy unit"):
        Table(**units, b=axis("apc", "1010"))


@pytest.mark.parametrize(
    ("unit", "words"),
    [
        ({"type": "pz9", "hex": "1010"}, "pz9"),
        ({"hex": "1010"}, "give it a side"),
        (axis("battery", "1010"), "a battery is off the map"),
        (axis("tank"), "give it a hex"),
        (axis("tank", "9999"), "9999"),
        (axis("gun", carrier="tank"), "axis carrier"),
        (axis("gun", carrier="theirs"), "axis carrier"),
        (axis("gun", carrier="hulk"), "axis carrier"),
        (axis("gun", "1010", carrier="nobody"), "axis carrier"),
        (axis("tank", carrier="empty"), "holds one infantry unit or gun"),
        (axis("gun", carrier="full"), "holds one infantry unit or gun"),
        (axis("gun", carrier="empty", eliminated=True), "holds one infantry unit or gun"),
    ],
)
def test_a_unit_that_cannot_be_is_named_with_the_cause(unit, words):
    with error(words) as caught:
        Table(
            odd=unit,
            tank=axis("tank", "0101"),
            empty=axis("truck", "0102"),
            full=axis("truck", "0103"),
            rider=axis("gun", carrier="full"),
            hulk=axis("truck", "0104", eliminated=True),
            theirs=allied("truck", "0105"),
        )
    assert str(caught.value).startswith("unit odd: ")


def test_a_unit_cannot_have_the_name_of_a_side():
    with error("unit axis"):
        Table(axis=axis("tank", "1010"))


def test_a_case_starts_at_the_phase_that_it_names():
    units = {"gun": allied("gun", "1010"), "conditions": {"defender": {"entrenchments": 1}}}
    assert Table(phase="", **units).legal("allied") == ["entrench gun", "done"]
    t = Table(phase="writing", **units)
    assert t.legal("allied") == ["send", "select gun"] and not t.events
    with error("phase"):
        Table(phase="combat", **units)


def test_the_attacker_and_the_defender_are_different_sides():
    with error("The attacker and the defender are the same side"):
        Table(conditions={"attacker": {"side": "axis"}, "defender": {"side": "axis"}})


def test_the_scenarios_mines_are_added_to_the_ground():
    t = Table(conditions={"mines": ["1010"]}, terrain={"1010": "sand"})
    assert t.play.board.terrain["1010"] == {"sand", "minefield"}
