"""A counter as it is stated: what is taken for granted, and what is refused."""

import pytest
from ss_panzer.staging import german, position, soviet, unit

from hexside.core.errors import InputError


@pytest.mark.parametrize(
    ("units", "words"),
    [
        ({"a": soviet("0101", formation="lah")}, "unit a: lah is a german formation"),
        ({"a": soviet("0101", formation="close-combat")}, "close-combat is the name of a chit"),
        ({"a": soviet("0101", steps=2, lost=2)}, "lost all its steps"),
        ({"a": soviet("0101", type="air")}, "off the map, and have no hex"),
        ({"a": soviet("0101", range=21)}, "range"),
        ({"a": soviet()}, "give it a hex"),
        ({"a": soviet(arrives=2)}, "give it a hex"),
        ({"a": {"side": "soviet", "entry": ["0101"]}}, "give it a hex"),
        ({"a": soviet(type="artillery", suppressed=True)}, "only a unit on the map"),
        ({"a": soviet(eliminated=True, suppressed=True)}, "only a unit on the map"),
        ({"a": soviet("0101", formation="x"), "b": german("0505", formation="x")}, "an enemy's"),
        ({"a": soviet("0101", formation="b"), "b": soviet("0505")}, "or a unit's id"),
        ({"lah": german("0101")}, "the id 'lah'"),
        ({"close-combat": german("0101")}, "the id 'close-combat'"),
    ],
)
def test_a_unit_that_cannot_be_is_refused_with_the_reason(units, words):
    with pytest.raises(InputError, match=words):
        position(units)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, {"movement": 8, "formation": "soviet", "steps": 1, "eliminated": False}),
        ({"type": "static"}, {"movement": 0}),
        ({"range": 20}, {"range": 20}),
        ({"arrives": 2, "entry": ["0505"]}, {"hex": "0101", "arrives": 0}),
        ({"movement": 0}, {"movement": 0}),
        ({"formation": "18TC"}, {"formation": "18tc"}),
        ({"steps": 3, "lost": 2}, {"steps": 1, "full_steps": 3}),
        ({"steps": 2, "eliminated": True}, {"steps": 0, "hex": "", "eliminated": True}),
        ({"type": "air", "hex": "off-map", "formation": "18tc"}, {"hex": "", "formation": ""}),
    ],
)
def test_what_follows_from_a_units_fields(fields, expected):
    made = unit(position({"a": soviet("0101") | fields}), "a")
    assert {name: getattr(made, name) for name in expected} == expected
