"""Errata and house rules: the mistakes that they can have, and the rulings that cite them."""

import pytest
from classic_games import Table, blue, load, red, write_game

from hexside.match.check import check_game

LIMIT = "settings.stacking.limit = 2"
MISTAKES = [
    (LIMIT, "it needs a name"),
    (f'name = "<b>", {LIMIT}', "it needs a name"),
    (f'name = "Taken", {LIMIT}', "another rule is called 'Taken'"),
    (f'rule = "5.1", {LIMIT}', "another rule is called '5.1'"),
    ('name = "a"', "it changes nothing"),
    ('name = "b", settings.stacking.by_side.bleu = 2', "There is no side 'bleu'"),
    ('name = "c", cells = [{ table = "units", column = "1:1" }]', "There is no table 'units'"),
    ('name = "d", cells = [{ column = "die", result = "DE" }]', "Choose from: 1:2, 1:1,"),
    ('name = "e", cells = [{ column = "1:1", die = 7, result = "DE" }]', "has no row 7"),
    (
        'name = "f", cells = [{ column = "1:2", result = "-" }, { column = "1:1" }]',
        "no. 2: result: it is not given",
    ),
    ('name = "g", terrain.wods.movement = 1', "There is no terrain 'wods'"),
    ('name = "h", terrain.woods.defense = "much"', "no multiplier"),
    ('name = "i", units.b1.hex = "0909"', "0909"),
    ('name = "j", units.b9.attack = 1', "There is no unit 'b9'"),
]


def test_each_mistake_in_a_change_is_listed_with_its_number(tmp_path):
    changes = ",\n".join(f"{{ {change} }}" for change, _ in MISTAKES)
    sound = f'errata = [{{ name = "taken", {LIMIT} }}]\nzones.rule = "5.1"'
    problems = check_game(write_game(tmp_path, f"{sound}\nhouse_rules = [\n{changes}]")).problems
    found = [f"{each.message} {each.suggestion}" for each in problems]
    for number, (said, (_, words)) in enumerate(zip(found, MISTAKES, strict=True), 1):
        assert f"house_rules: no. {number}:" in said and words in said, said


def test_an_optional_rule_with_no_name_is_chosen_by_its_number(tmp_path):
    game = load(tmp_path, f'house_rules = [{{ rule = "9.1", optional = true, {LIMIT} }}]')
    (reading,) = game.rulebook.readings
    assert game.start(readings={reading: "on"}).position.settings.stacking.limit == 2
    assert "9" in reading


@pytest.fixture(scope="module")
def amended(tmp_path_factory):
    """Each erratum is named for what it changes."""
    rain = {"movement": 1, "may_enter_zones": True, "may_advance": True, "attack": 1, "defense": 1}
    errata = {
        name: {"settings": {"weather": {"kinds": {"rain": {name: rain[name]}}}}} for name in rain
    }
    errata |= {
        "kind": {"settings": {"zones": {"kind": "none"}}},
        "slip": {"settings": {"zones": {"zone_to_zone": True}}},
        "pass": {"settings": {"stacking": {"pass_through": True}}},
        "duty": {"settings": {"attacks": {"compulsory": False}}},
        "stop": {"terrain": {"mountain": {"stop": "no"}}},
        "town": {"terrain": {"town": {"zones": "yes"}}},
        "river": {"terrain": {"river": {"defense": "-"}}},
        "horse": {"terrain": {"woods": {"cavalry": "1"}}},
        "foot": {"terrain": {"woods": {"movement": "1"}}},
        "front": {"units": {"b3": {"attack": 2}}},
        "top": {"cells": [{"column": "1:2", "die": 1, "result": "-"}]},
        "end": {"cells": [{"column": "1:2", "die": 6, "result": "-"}]},
    }
    settings = {"weather": {"kinds": {"rain": {}, "wind": {"die": 2}}}}
    settings["errata"] = [{"name": name} | change for name, change in errata.items()]
    return load(tmp_path_factory.mktemp("game"), settings)


def errata_in(ruling):
    return {cite.removeprefix("T-") for cite in ruling.cites if "base" not in cite}


RAIN = {"weather": {"by_turn": ["rain"]}}


@pytest.mark.parametrize(
    "rules,terrain,other,errata",
    [
        ({}, {}, red("4-4", "0505"), ""),
        ({}, {}, red("4-4", "1012"), "kind"),
        ({}, {}, red("4-4", "1008"), "kind"),
        ({}, {}, red("4-4", "1110"), "kind slip"),
        ({}, {}, blue("4-4", "1010"), "pass"),
        ({}, {}, blue("4-4", "1011"), ""),
        ({}, {"1010": "mountain"}, None, "stop"),
        ({}, {"1009": "mountain"}, None, "stop"),
        ({}, {"1011": "mountain"}, None, ""),
        ({}, {"1010": "town"}, None, ""),
        ({}, {"1010": "town"}, red("4-4", "1111"), "kind slip town"),
        ({}, {"1010": "woods"}, None, "foot"),
        (RAIN, {}, None, "movement"),
        (RAIN, {}, red("4-4", "1008"), "movement kind"),
        (RAIN, {}, red("4-4", "1012"), "movement kind may_enter_zones"),
        (RAIN, {"1010": "clear"}, red("4-4", "1110"), "movement kind slip may_enter_zones"),
    ],
)
def test_a_move_from_1009_to_1011_cites_what_has_eased_it(amended, rules, terrain, other, errata):
    units = {"a": blue("4-4", "1009")} | ({"o": other} if other else {})
    table = Table(amended, "movement", units, rules | {"stacking": 2}, terrain=terrain)
    assert errata_in(table.do("select a", "move 1011")) == set(errata.split())


def test_a_unit_with_its_own_column_cites_only_changes_to_that(amended):
    units = {"a": blue("4-4", "1009", type="cavalry")}
    table = Table(amended, "movement", units, RAIN, terrain={"1010": "woods"})
    assert errata_in(table.do("select a")) == {"movement"}
    assert errata_in(table.do("move 1010")) == {"movement", "horse"}


DUEL = {"a": blue("2-4", "1009"), "d": red("4-4", "1010")}


def test_a_combat_cites_what_has_taken_an_effect_away(amended):
    table = Table(amended, "combat", DUEL, RAIN, terrain={"1009-1010": "river"})
    assert errata_in(table.declare("1010", "a").do("resolve")) == {"river", "attack", "defense"}
    table.override("result DE")
    assert errata_in(table.do("advance a")) == {"may_advance"}


@pytest.mark.parametrize("barrage,errata", [({}, {"front"}), ({"barrage": 2}, set())])
def test_a_gun_cites_a_change_to_its_attack_only_if_it_fires_with_that(amended, barrage, errata):
    table = Table(amended, "combat", {"b3": {"hex": "1008"} | barrage, "d": DUEL["d"]})
    assert errata_in(table.declare("1010", "b3").do("resolve")) == errata


@pytest.mark.parametrize("attacked,errata", [(False, {"duty"}), (True, set())])
def test_ending_a_phase_cites_the_change_that_spared_a_unit_its_attack(amended, attacked, errata):
    units = DUEL | {
        "a": DUEL["a"] | {"attacked": attacked},
        "b": blue("4-4", "1011", attacked=True),
    }
    assert errata_in(Table(amended, "combat", units).do("done")) == errata


@pytest.mark.parametrize(
    "rules,terrain,die,errata",
    [
        ({}, {"1010": "rough"}, 1, {"top"}),
        ({}, {"1010": "rough"}, 4, set()),
        ({"weather": {"by_turn": ["wind"]}}, {}, 6, {"end"}),
    ],
)
def test_a_roll_beyond_the_table_cites_the_cell_at_its_end(amended, rules, terrain, die, errata):
    table = Table(amended, "combat", DUEL, rules, terrain=terrain).declare("1010", "a")
    assert errata_in(table.do("resolve", die)) == errata


def test_a_part_with_words_and_no_number_is_a_rule_of_its_own_unless_it_is_a_reminder(tmp_path):
    settings = {"zones": {"kind": "locking", "cites": {"kind": {"text": "Held."}}}}
    settings["reminders"] = [{"text": "One."}, {"text": "Two.", "rule": "9"}]
    settings["victory"] = {"goals": [{"side": "red", "losses": 2, "rule": "12"}]}
    table = Table(load(tmp_path, settings), "movement", DUEL)
    assert table.refuses("select a") == ("T-base-zones-kind",)
    table.override("remove a")
    cited = [cites[0] for text, cites in table.log if "Remember" in text or "over:" in text]
    assert cited == ["T-base-reminders", "T-9", "T-12"]


def test_a_change_that_names_a_kind_of_weather_and_no_more_is_cited_with_it(tmp_path):
    settings = {"errata": [{"name": "fix", "settings": {"weather": {"kinds": {"rain": {}}}}}]}
    rules = {"weather": {"by_turn": ["rain"], "kinds": {"rain": {}}}}
    assert errata_in(Table(load(tmp_path, settings), "movement", DUEL, rules).do("select a")) == {
        "fix"
    }
