"""What each kind of unit is, and what a counter's two sides hold."""

from central_command.gulf import GUNSHIP, TRANSPORT, Table, us

from hexside.games.central_command.units import Type, Unit


def unit(kind="infantry", **fields):
    return Unit(id="unit", side="soviet", type=Type(kind), **fields)


def kinds(quality, **fields):
    return {kind.value for kind in Type if getattr(unit(kind, **fields), quality)}


def test_the_kinds_that_the_rules_speak_of():
    carriers = {"bmp", "bmd", "motorized", "amphibious"}
    assert kinds("is_carrier") == carriers
    assert kinds("is_hard") == carriers | {"tank", "armoured-recon"}
    assert kinds("is_infantry") == {"infantry", "marine", "engineer"}
    assert kinds("is_artillery") == {"artillery", "mrl", "battleship"}
    assert kinds("is_helicopter") == {GUNSHIP, TRANSPORT}
    assert kinds("is_air") == {"air", "a10"}
    assert set(Type) - kinds("is_ground") == {GUNSHIP, TRANSPORT, "air", "a10", "battleship"}


def test_only_a_transport_of_strength_1_is_weak():
    assert kinds("is_weak_transport", attack=1) == {TRANSPORT}
    assert kinds("is_weak_transport", attack=2) == set()


def test_divisional_units_are_the_ground_units_of_motor_rifle_and_airborne_divisions():
    for branch in ("motor-rifle", "airborne"):
        assert kinds("is_divisional", branch=branch) == kinds("is_ground")
    assert kinds("is_divisional", branch="air-assault") == kinds("is_divisional") == set()


def test_supply_needs_a_line_that_is_not_cut_or_else_a_helicopter():
    assert unit().supplied and unit(has_line=False, cut=True, air_supplied=True).supplied
    assert not unit(has_line=False).supplied and not unit(cut=True).supplied


def test_the_highest_strength_is_an_attack_or_a_defence_on_either_side():
    assert unit(attack=3, defense=2, movement=9).highest_strength == 3
    assert unit(attack=2, defense=3).highest_strength == 3
    for back in ((5, 1, 9, 9), (1, 5, 9, 9)):
        assert unit(attack=2, defense=3, reverse=back).highest_strength == 5


def test_a_flip_swaps_all_four_values_and_keeps_the_unit_selected():
    front = {"attack": 2, "defense": 3, "movement": 8, "range": 5}
    back = {"back_attack": 1, "back_defense": 4, "back_movement": 10, "back_range": 6}
    table = Table(guns=us("1010", "artillery", **front, **back))

    def showing():
        guns = table["guns"]
        return guns.attack, guns.defense, guns.movement, guns.range, guns.mobile

    assert table.play("select guns, flip").cited("mobile side") == "sides"
    assert showing() == (1, 4, 10, 6, True)
    assert table.play("flip").cited("deployed side") == "sides"
    assert showing() == (2, 3, 8, 5, False)
