"""Air units: arriving, interdicting, cutting supply, and the roll for losses."""

import pytest
from central_command.gulf import GUNSHIP, Table, iranian, soviet, us


def cut_by(strength, **stack):
    table = Table("interdiction", jets=us(kind="air", attack=strength), **stack)
    return table.play("select jets, cut 1010, done")


def test_only_a_sides_own_ready_air_units_fly():
    """CC-base-air, CC-17.1c."""
    table = Table(
        "interdiction",
        jets=us(kind="air"),
        hogs=us(kind="a10"),
        lost=us(kind="air", eliminated=True),
        usaf=us(kind="air", formation="usaf", arrives=2),
        usmc=us(kind="air", formation="usmc-air", arrives=2),
        rifles=us("0505"),
        migs=soviet(kind="air"),
    )
    assert table.offers() == ["done", "select hogs", "select jets"]
    for unit in ("lost", "rifles", "migs"):
        table.refuses(f"select {unit}", "air", "not one of your")
    table.refuses("select usaf", "17.1c arrivals")
    table.refuses("select usmc", "arrivals")
    table.play("select jets").refuses("select hogs", "air", "is selected")
    table.refuses("done", "air", "is selected")
    table.play("interdict 1010").refuses("select jets", "air", "has flown")
    assert (table["jets"].over, table["jets"].hex) == ("1010", "")
    assert table.play("done").due == ("soviet", "interdiction")


def test_any_land_hex_is_interdicted_and_only_enemy_ground_units_are_cut_off():
    table = Table(
        "interdiction",
        terrain={"0101": "sea"},
        jets=us(kind="air"),
        rifles=us("0505"),
        tanks=soviet("1010", "tank"),
        hinds=soviet("1012", GUNSHIP),
        joined=soviet("1014", "garrison"),
        neutral=iranian("1016"),
    )
    assert table.play("select jets").offers("cut") == ["1010"]
    assert len(table.offers("interdict")) == 20 * 20 - 1
    table.refuses("interdict 0101", "air", "Only land")
    for where in ("0505", "1012", "1014", "1016", "0707"):
        table.refuses(f"cut {where}", "cutting")


def test_plain_interdiction_cuts_nobody_off():
    table = Table("interdiction", jets=us(kind="air"), rifles=us("0505"), tanks=soviet("1010"))
    assert table.play("select jets, interdict 1010, done")["tanks"].supplied


def test_the_owner_picks_until_the_air_strength_is_met():
    stack = {"two": soviet("1010", attack=2), "three": soviet("1010", defense=3)}
    table = cut_by(3, **stack, one=soviet("1010"), hinds=soviet("1010", GUNSHIP))
    assert table.due == ("soviet", "cut-off")
    assert table.offers("cut-off") == ["one", "three", "two"]
    table.refuses("cut-off hinds", "cutting")
    assert table.play("cut-off two").cited("counts as 2") == "cutting 11.0a"
    assert table.offers("cut-off") == ["one", "three"]
    table.refuses("cut-off two", "cutting")
    table.play("cut-off one")
    assert table["three"].supplied and table.due[0] != "soviet"


def test_the_owner_is_not_asked_when_every_unit_must_go():
    stack = {"two": soviet("1010", attack=2), "three": soviet("1010", defense=3)}
    assert cut_by(3, **stack).due == ("soviet", "cut-off")
    for strength in (4, 9):
        table = cut_by(strength, **stack)
        assert [note.facts["unit"] for note in table.all_said("is cut off")] == ["two", "three"]


@pytest.mark.parametrize("highest", ["attack", "defense", "back_attack", "back_defense"])
def test_a_unit_counts_its_highest_strength_and_never_its_movement(highest):
    table = cut_by(1, tanks=soviet("1010", back_movement=12, **{highest: 5}))
    assert table.said("is cut off").facts["strength"] == 5


def test_a_cut_lasts_for_the_player_turn_and_so_does_a_mission():
    table = cut_by(1, tanks=soviet("1010"))
    assert table["tanks"].cut
    assert table.play("3").cited("returns") == "11.0d"
    assert (table["tanks"].cut, table["jets"].over) == (False, "")
    assert table.due == ("us", "interdiction") and table.offers("select") == ["jets"]


@pytest.mark.parametrize(
    ("reading", "dice", "lost"),
    [
        ("1-2", [1], True),
        ("1-2", [2], True),
        ("1-2", [3], False),
        ("12", [6, 6], True),
        ("12", [6, 5], False),
        ("12", [1, 1], False),
    ],
)
def test_the_roll_for_loss_under_each_reading(reading, dice, lost):
    """CC-11.0d."""
    jets = us(kind="air", over="1010")
    table = Table(readings={"air-loss": reading}, jets=jets, rifles=us("0505")).play("done")
    table.play(", ".join(map(str, dice)))
    assert table.said("is shot down" if lost else "returns").facts["roll"] == sum(dice)
    assert (table["jets"].eliminated, table["jets"].over) == (lost, "")


def test_usaf_units_and_the_battleship_are_ready_at_once_and_others_a_player_turn_later():
    table = Table(
        "air-arrivals",
        turn=2,
        usaf=us(kind="air", formation="usaf", arrives=3),
        ship=us(kind="battleship", arrives=3),
        usmc=us(kind="air", formation="usmc-air", arrives=3),
        migs=soviet(kind="air", arrives=3),
        late=us(arrives=3, entry=["0101"]),
        rifles=us("0505"),
        tanks=soviet("1515"),
    )
    ready = {}
    while table.match.turn < 5:
        for note in table.play("done").all_said("is operational"):
            unit = note.facts["unit"]
            ready[unit] = table.match.turn, table.tracks.phasing, note.cites[0]
    assert ready == {
        "usaf": (3, "us", "CC-17.1c"),
        "ship": (3, "us", "CC-base-arrivals"),
        "usmc": (3, "soviet", "CC-base-arrivals"),
        "migs": (4, "us", "CC-base-arrivals"),
    }


def test_an_air_unit_that_is_ready_from_the_start_is_not_announced():
    table = Table("air-arrivals", jets=us(kind="air", formation="usaf", entry=["off-map"]))
    assert table.offers("select") == ["jets"] and not table.all_said("is operational")


def test_with_two_dice_nothing_is_settled_by_the_first():
    jets = us(kind="air", over="1010")
    table = Table(readings={"air-loss": "12"}, jets=jets, rifles=us("0505")).play("done, 6")
    assert table["jets"].over == "1010" and not table.all_said("returns")
