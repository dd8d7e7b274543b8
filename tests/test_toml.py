"""TOML as people type it, and errors that give the line and say what to do."""

import random
import tomllib
from contextlib import suppress
from typing import Literal

import pytest
from msgspec import Struct

from hexside.components.files import line_of, located, parse_toml, read_toml, respelt
from hexside.components.lines import outline
from hexside.components.problems import collecting
from hexside.core.errors import InputError


class Wave(Struct, forbid_unknown_fields=True):
    turn: int
    entry: tuple[str, ...] = ()


class Card(Struct, forbid_unknown_fields=True):
    title: str
    briefing: str = ""
    night_turns: bool = False
    ground: Literal["light-woods", "town"] = "town"
    setup: dict[str, str] = {}
    waves: tuple[Wave, ...] = ()


CARD = '''title = "A # b"  # turn = 9
briefing = """
[[waves]]
"""
night_turns = true
ground = "light-woods"

[setup]
"43a" = "0910"
b = "1010"

[[waves]]
turn = 2

[[waves]]
turn = 8
entry = [
  "1101",
]
'''


@pytest.mark.parametrize(
    "old,new",
    [
        ("night_turns = true", '"Night Turns" = "Yes"'),
        ("night_turns = true", "night-turns = TRUE"),
        ('"light-woods"', "\u201cLight Woods\u201d"),
        ("[setup]", "[SetUp]"),
        ('"0910"', "0910"),
        ('"1010"', "1010"),
        ("turn = 8", "turn = 08"),
        ("turn = 8", 'Turn = "8.0"'),
        ('[\n  "1101",\n]', "1101"),
    ],
)
def test_it_reads_the_same_however_it_is_typed(old, new):
    assert parse_toml(CARD.replace(old, new), Card) == parse_toml(CARD, Card)


@pytest.mark.parametrize(
    "old,new,message",
    [
        ("ground", "gruond", "6: There is no field 'gruond'. Did you mean 'ground'?"),
        ("light-woods", "twon", "6: ground: There is no value 'twon'. Did you mean 'town'?"),
        ("turn = 8", "turn = 1.5", "16: waves: no. 2: turn: Expected a whole number, got 1.5. Wr"),
        ("turn = 8", "", "15: waves: no. 2: Missing `turn`. Add it"),
        ("turn = 8", "turn = 8\nTurn = 9", "17: .* given twice. Keep one"),
        ("turn = 8", "turn = 8\nturn = 9", "17: .* given twice: keep one"),
        ('"1101",', '"1101",\ntrue', "19: waves: no. 2: entry: no. 2: Expected text"),
        ('b = "1010"', "b = []", "10: setup: b: Expected text, got a list. Write"),
        ('"light-woods"', "town", "6: Invalid value. Put text in quotes"),
        ('"light-woods"', '"town', "6: .* Close the quotes"),
        ('"light-woods"', '"images\\map.png"', "6: .* Write / in place of"),
        ("turn = 2", "turn = 2,5", "13: .* Write a decimal with a point"),
        ("turn = 2", "turn: 2", "13: .* key = value"),
        ("\n]\n", "\n", "18: "),
        ("turn = 2", "turn = " + "[" * 2000, "13: a value is too long or too deeply nested"),
        ("turn = 2", "a." * 50_000 + "b = 1", "13: a value is too long or too deeply nested"),
    ],
    ids=lambda each: each[:20],
)
def test_a_mistake_has_its_line_and_a_suggestion(old, new, message):
    with pytest.raises(InputError, match=f"^card.toml, line {message}"):
        parse_toml(CARD.replace(old, new), Card, "card.toml")


def test_every_mistake_is_reported_at_once():
    text = CARD.replace("title", "titel").replace("= 2", '= "x"').replace("light-", "lite-")
    with collecting() as notes:
        parse_toml(text, Card)
    assert [note.text.split(":")[0] for note in notes] == ["line 1", "line 6", "line 13"]


def test_a_mistake_found_after_parsing_is_given_its_line(tmp_path):
    path = tmp_path / "card.toml"
    path.write_text(CARD.replace("[setup]", "[Setup]"), encoding="utf-16")
    assert read_toml(path, Card).setup["b"] == "1010"
    assert [line_of(path, "waves", 1, "entry", 0), line_of(path, "setup", "c")] == [18, 8]
    for rest, line in [
        ("setup: b: it is at sea.", 10),
        ("There is no unit '43a'. Did you mean 'b'?", 9),
        ("wave 2: turn: it is too late.", 16),
        ("There is no hex '1101'.", 18),
    ]:
        message = f"card.toml, line {line}: {rest}"
        assert located(f"card.toml: {rest}", tmp_path) == located(message, tmp_path) == message
    assert located("other.toml: b: no.", tmp_path) == "other.toml: b: no."


def test_keys_take_the_spelling_of_those_that_they_replace():
    known = {"stacking": {"per_hex": 2}}
    assert respelt({"Stacking": {"Per hex": 3}, "X": 1}, known) == {
        "stacking": {"per_hex": 3},
        "X": 1,
    }


def keys_in(value, above=()):
    items = value.items() if isinstance(value, dict) else ()
    for key, each in enumerate(value) if isinstance(value, list) else items:
        yield (*above, key)
        yield from keys_in(each, (*above, key))


def test_the_outline_of_a_damaged_file_has_just_the_keys_that_the_parser_finds():
    pick = random.Random(4)
    base = (
        CARD + "x.'y.z' = { a = [1, { b = '''c''' }], \"d\\\"\" = 2024-01-01 10:00:00 }\n[waves.e]"
    )
    pieces = [*"[]{}\"'#=.,\n \\0", '"""', "\u201c", "True", "a = 1\n", "[[f]]\n", "[[f.g]]\n"]
    valid = 0
    for _ in range(600):
        at = pick.randrange(len(base))
        text = base[:at] + pick.choice(pieces) + base[at + pick.randrange(2) :]
        with suppress(InputError):
            parse_toml(text, Card)
        with suppress(tomllib.TOMLDecodeError):
            keys = {*keys_in(tomllib.loads(text))}
            assert {*outline(text).lines} == keys, text
            valid += 1
    assert valid > 100
