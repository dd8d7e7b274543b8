"""A scenario's forces, and the mistakes in a table of counters or a set-up."""

from types import SimpleNamespace

import pytest
from mechanics.sandbox import table
from msgspec import Struct

from hexside.components.files import fit
from hexside.components.kit import Reinforcement, Scenario
from hexside.components.problems import collecting
from hexside.core.errors import InputError
from hexside.mechanics.forces import (
    by_known_hex,
    known_hexes,
    printed_counters,
    restaged,
    scenario_forces,
)

HEADER = "id,attack,hq"


class Stated(Struct, forbid_unknown_fields=True):
    id: str
    attack: int = 0
    hq: str = ""
    hex: str = ""
    arrives: int = 0
    entry: tuple[str, ...] = ()


def check(row):
    if fit(row, Stated).hex == "sea" or "sea" in row.get("entry", ()):
        raise InputError("that is at sea.")


def forces(lines, setup=None, *groups, shape=Stated):
    kit = SimpleNamespace(tables={"units": table(*lines, file="units.csv")})
    card = Scenario("", 3, setup=setup or {}, reinforcements=groups, file="battle.toml")
    return scenario_forces(kit, card, check, ["hq"], shape)


def reviewed(*arguments):
    """The forces, if they could still be made, and the mistakes."""
    made = None
    with collecting() as notes:
        made = forces(*arguments)
    return made, [note.text for note in notes]


@pytest.mark.parametrize("shape", [Stated, None])
def test_each_unit_has_its_row_and_its_place_or_arrival(shape):
    lines = [HEADER, "a,1,STAFF", "b,2,", "staff,0,"]
    assert forces(lines, {"A": "0101"}, Reinforcement(2, ("b",), ("0102",)), shape=shape) == {
        "a": {"id": "a", "attack": "1", "hq": "staff", "hex": "0101"},
        "b": {"id": "b", "attack": "2", "arrives": 2, "entry": ("0102",)},
    }


@pytest.mark.parametrize(
    ("rows", "words", "left"),
    [
        (["a,1,", "a,x,", "b,1,"], ["row 3: id: the id 'a' is used twice", "row 3: attack"], "ab"),
        (["a,x,", "b,1,"], ["row 2: attack"], "b"),
        (["a,1,", "b,1,", ",1,", ",1,"], ["row 4: Missing", "row 5: Missing"], "ab"),
        (["a,1,zed", "b,1,zed"], ["row 2: hq: There is no unit 'zed'"], ""),
    ],
)
def test_a_faulty_counter_is_blamed_once_and_left_out(rows, words, left):
    made, found = reviewed([HEADER, *rows], {"a": "0101", "b": "0102"})
    assert list(made) == list(left)
    assert len(found) == len(words)
    assert all(f"units.csv, {part}" in text for part, text in zip(words, found, strict=True))


@pytest.mark.parametrize(("attack", "where"), [("x", "0101"), ("1", "sea")])
def test_whoever_names_a_unit_that_was_blamed_is_not_at_fault_too(attack, where):
    lines = [HEADER, f"lost,{attack},", "a,1,lost", "b,1,a"]
    made, found = reviewed(lines, {"lost": where, "a": "0101", "b": "0101"})
    assert len(found) == 1
    assert made == {
        "a": {"id": "a", "attack": "1", "hex": "0101"},
        "b": {"id": "b", "attack": "1", "hq": "a", "hex": "0101"},
    }


@pytest.mark.parametrize(
    ("setup", "units", "entry", "words"),
    [
        ({"a": "sea"}, (), "0101", "setup: a: that is at sea."),
        ({}, ("a",), "sea", "reinforcements: no. 1: that is at sea."),
        ({"a": "0101"}, ("a",), "0101", "reinforcements: no. 1: 'a' is placed twice."),
        ({"zed": "0101"}, (), "0101", "setup: There is no unit 'zed'."),
    ],
)
def test_a_mistake_in_a_scenario_is_given_its_place(setup, units, entry, words):
    _, (found,) = reviewed([HEADER, "a,1,"], setup, Reinforcement(2, units, (entry,)))
    assert found.startswith(f"battle.toml: {words}")


def test_in_play_the_places_are_left_for_the_game_to_check():
    assert forces([HEADER, "a,1,"], {"a": "sea"})["a"]["hex"] == "sea"


@pytest.mark.parametrize(
    ("known", "strangers", "summed_up"),
    [(0, 8, False), (0, 9, True), (10, 10, False), (10, 11, True)],
)
def test_a_scenario_for_other_counters_is_one_mistake(known, strangers, summed_up):
    lines = [HEADER, *(f"unit-{n},1," for n in range(known))]
    _, found = reviewed(lines, {f"unit-{n}": "0101" for n in range(known + strangers)})
    assert len(found) == (1 if summed_up else strangers)
    assert (f"{strangers} of its units are not in units.csv" in found[0]) == summed_up


@pytest.mark.parametrize(("cell", "count"), [("3", 1), ("", 0)])
def test_a_wrong_heading_is_one_mistake_and_none_over_an_empty_column(cell, count):
    made, found = reviewed(
        ["id,colour,attack", f"a,{cell},1", f"b,{cell},2", "c,,3"], {"a": "0101"}
    )
    assert made == {"a": {"id": "a", "attack": "1", "hex": "0101"}}
    assert ["cell B1: There is no column 'colour'" in text for text in found] == [True] * count


def test_printed_counters_are_the_sound_rows_without_their_state():
    printed = printed_counters(table(HEADER, "a,1,", "b,x,"), Stated)
    assert printed == [{"id": "a", "attack": 1, "hq": ""}]


def test_a_case_adds_changes_brings_on_and_holds_back_units():
    late = {"arrives": 2, "entry": ("0101",)}
    before = {"a": {"hex": "0101"}, "b": {"hex": "0102"}, "c": late, "d": late}
    changes = {"a": {"attack": 1}, "b": late, "c": {"hex": "0103"}, "d": {"attack": 1}, "e": {}}
    assert restaged(before, changes) == {
        "a": {"id": "a", "hex": "0101", "attack": 1},
        "b": {"id": "b", "hex": "", **late},
        "c": {"id": "c", "hex": "0103", "arrives": 0, "entry": ()},
        "d": {"id": "d", "attack": 1, **late},
        "e": {"id": "e"},
    }


def test_hexes_are_found_as_typed_and_each_unknown_one_is_named():
    assert by_known_hex({"101": "town"}, ["0101"]) == {"0101": "town"}
    with collecting() as notes:
        found = known_hexes(["9999", "101", "8888"], ["0101"])
    assert (found, len(notes)) == ({"101": "0101"}, 2)
