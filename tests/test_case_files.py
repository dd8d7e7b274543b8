"""Reading case files as people write and save them, and what an expectation can catch."""

import pytest

import hexside
from hexside.match.cases import judge
from hexside.match.creation import create_game

CASE = """game = "red-god-of-war"
title = "Olénino"
phase = "combat"
side = "soviet"

[terrain]
"1010" = "town"

[units]
a = { side = "soviet", attack = 9, hex = "0910" }
d = { side = "german", defense = 3, steps = 2, hex = "1010" }

[[steps]]
do = ["attack 1010", "commit a"]
expect = { attack = 9, shift = -1, cites = ["RGW-mod-light"] }
"""


@pytest.fixture
def rule_on(tmp_path):
    def rule_on(content):
        path = tmp_path / "case.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return judge(path)

    return rule_on


@pytest.mark.parametrize(
    "content",
    [
        CASE.encode("utf-8-sig"),
        CASE.encode("utf-16"),
        CASE.encode("cp1252"),
        CASE.replace("\n", "\r\n"),
        CASE.replace("\n", "\r"),
        CASE.replace(" = ", "\u00a0= "),
        CASE.replace('"combat"', '"Combat"').replace('"soviet"', '"SOVIET"'),
        CASE.replace('hex = "0910"', "hex = 910"),
        CASE.replace("attack = 9, hex", 'attack = "9", hex'),
        CASE.replace('"commit a"', '"Soviet: Commit  a"'),
        CASE.replace('"soviet"\n', "\u201csoviet\u201d\n").replace('"0910"', "0910"),
        CASE.replace("defense", "Defence").replace("hex", "HEX").replace("[units]", "[Units]"),
        CASE.replace("red-god-of-war", "Red God of War").replace("game", "Game"),
        CASE.replace("shift = -1", 'Shift = "-1", Legal = True, units = { A = { Hex = 910 } }'),
        CASE.replace("shift = -1", 'column = "2-1", to_act = "Soviet", offers = "Resolve"'),
    ],
)
def test_a_case_reads_the_same_however_it_is_saved(rule_on, content):
    verdict = rule_on(content)
    assert (verdict.passed, verdict.title) == (True, "Olénino")


@pytest.mark.parametrize(
    "old,new,message",
    [
        ('"town"', '"twon"', "7: terrain: 1010: There is no terrain 'twon'. Did you mean 'town'?"),
        ('"1010" = "town"', '"1010-1012" = "river"', "7: .*1010 does not touch 1012"),
        ("defense = 3", "defnse = 3", "11: unit d: There is no field 'defnse'. Did you mean 'def"),
        ("defense = 3", "defense = -3", "11: unit d: defense: Expected a whole number >= 0"),
        ("attack = 9, hex", 'type = "tanks", hex', "10: unit a: type: .*Did you mean 'tank'?"),
        ("attack = 9, hex", 'hq = "h", hex', "10: unit a: There is no soviet HQ 'h'"),
        ('hex = "0910"', 'hex = "1010"', "11: unit d: 1010 also holds an enemy unit"),
        ('hex = "0910"', 'hex = "2130"', "10: unit a: There is no hex '2130'"),
        ('"combat"', '"combta"', "3: .*Did you mean 'combat'?"),
        ('"commit a"', '"commit b"', "14: step 1: 'commit b': There is no unit 'b'"),
        ("RGW-mod-light", "RGW-mod-ligth", "15: step 1: expect: .*Did you mean 'RGW-mod-light'?"),
        ('"commit a"]', '"commit a", "resolve"]\ndice = [7]', "15: step 1: dice: '7' cannot come"),
        ("[terrain]", "[terain]", "6: .*Did you mean 'terrain'?"),
        ("[terrain]", '[conditions]\nweather = "rain"\n[terrain]', "7: conditions: weather: "),
        ('"red-god-of-war"', '"red-god"', "1: .*Did you mean 'red-god-of-war'?"),
    ],
)
def test_a_mistake_is_named_with_its_line(rule_on, old, new, message):
    with pytest.raises(hexside.InputError, match=f"case.toml, line {message}"):
        rule_on(CASE.replace(old, new))


@pytest.mark.parametrize(
    "expectation,failure",
    [
        ("legal = false", "it should be refused"),
        ("Legal = false", "it should be refused"),
        ('column = "1:2"', "column should be '1:2', but is '2:1'"),
        ("units = { a = { hex = 911 } }", "unit a hex should be 911, but is '0910'"),
        ('not_offers = "Resolve"', "'Resolve' should not be offered"),
        ("shift = 0", "shift should be 0, but is -1"),
        ("shfit = 0", "the ruling has no fact 'shfit'. Did you mean 'shift'?"),
        ('cites = ["RGW-mod-mud"]', "RGW-mod-mud should be cited"),
        ('not_cites = ["RGW-mod-light"]', "RGW-mod-light should not be cited"),
        ('says = "swamp"', "the ruling should say 'swamp'"),
        ("units = { d = { steps = 1 } }", "unit d steps should be 1, but is 2"),
        ("counters = { d = { reduced = true } }", "counter d reduced should be True, but is False"),
        ('tracks = { weather = "mud" }', "track weather should be 'mud', but is 'clear'"),
        ('to_act = ["german"]', "to_act should be ['german'], but is ['soviet']"),
        ('step = "retreat"', "step should be 'retreat', but is 'declaration'"),
        ("turn = 2", "turn should be 2, but is 1"),
        ('offers = ["commit a"]', "'commit a' should be offered"),
        ('not_offers = ["resolve"]', "'resolve' should not be offered"),
    ],
)
def test_every_kind_of_expectation_can_fail(rule_on, expectation, failure):
    verdict = rule_on(CASE[: CASE.index("expect")] + f"expect = {{ {expectation} }}")
    assert (verdict.passed, verdict.steps[0].failures) == (False, [failure])


def test_a_steps_ruling_is_that_of_its_first_refused_action(rule_on):
    verdict = rule_on(CASE.replace('"commit a"', '"commit d", "commit a"'))
    assert (verdict.steps[0].ruling.legal, verdict.steps[0].ruling.facts) == (False, {"unit": "d"})


def test_a_case_finds_an_owners_copy_and_is_played_on_the_blank_map(tmp_path, monkeypatch):
    copy, elsewhere = tmp_path / "mine", tmp_path / "a" / "case.toml"
    files = {
        "game.toml": 'ruleset = "red-god-of-war"',
        "combat.csv": "die,1:1,5:2\n1-6,NE,D1",
        "map.toml": '[grid]\ncolumns = 3\nrows = 3\n[numbering]\nletters = "columns"\n'
        '[picture]\nfile = "map.png"\norigin = [9, 9]\ncolumn = [9, 0]\nrow = [0, 9]',
        "scenarios/one.toml": 'title = "One"\nturns = 1',
        "cases/case.toml": CASE,
    }
    for path, text in [*((copy / name, text) for name, text in files.items()), (elsewhere, "")]:
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def odds_in(verdict):
        assert verdict.passed
        return verdict.match.rules.charts.table.columns

    assert odds_in(judge(copy / "cases/case.toml")) == ("1:1", "5:2")
    monkeypatch.chdir(tmp_path)
    for game, components in [("../mine", None), ("mine", None), ("red-god-of-war", copy)]:
        elsewhere.write_text(CASE.replace("red-god-of-war", game), encoding="utf-8")
        assert odds_in(judge(elsewhere, components=components)) == ("1:1", "5:2")


def test_a_case_finds_a_game_of_ones_own_by_its_id(tmp_path):
    folder, outside = tmp_path / "mine", tmp_path / "case.toml"
    create_game(folder)
    inside = folder / "cases/marsh.toml"
    text = inside.read_text(encoding="utf-8").replace('".."', f'"{hexside.load_game(folder).id}"')
    for path in (inside, outside):
        path.write_text(text, encoding="utf-8")
    assert judge(inside).passed
    assert judge(outside, components=folder).passed
    with pytest.raises(hexside.InputError, match=r"line 1: There is no game .* --components"):
        judge(outside)
