"""The designer's numbers and words, errata and house rules, and reminders."""

import pytest
from classic_games import Table, at, blue, cited, load, red

import hexside
from hexside.core.errors import InputError

DUEL = {"a": blue("4-4", "1009"), "d": red("4-4", "1010")}
NUMBERED = """
[zones]
kind = "locking"
rule = 5.10
text = "Once in, never out."

[combat]
rule = "7.0"
below = "forbidden"
cites.below = { rule = "7.3", text = "No forlorn hopes." }

[results]
DR = { rule = "7.6" }
"""


@pytest.fixture(scope="module")
def numbered(tmp_path_factory):
    chart = "terrain,movement,defense,rule,text\nclear,1,,,\ntown,1,x2,8.2,Walls are thick.\n"
    return load(tmp_path_factory.mktemp("game"), NUMBERED, terrain=chart)


def test_rulings_cite_the_narrowest_number(numbered):
    assert at("movement", game=numbered, **DUEL).refuses("select a") == ("T-5.10",)
    weak = DUEL | {"a": blue("1-4", "1009")}
    assert at("combat", game=numbered, **weak).declare("1010", "a").refuses("resolve") == ("T-7.3",)
    table = at(
        "combat", game=numbered, terrain={"1010": "town"}, **DUEL | {"a": blue("8-4", "1009")}
    )
    assert {"T-7.0", "T-8.2"} <= cited(table.declare("1010", "a").do("resolve"))
    assert "T-7.6" in cited(table.do(5))


def test_the_rulebook_has_the_designers_words_or_else_words_the_settings(numbered):
    texts = {key: rule.text for key, rule in numbered.rulebook.rules.items()}
    assert (texts["T-5.10"], texts["T-8.2"]) == ("Once in, never out.", "Walls are thick.")
    assert (texts["T-7.3"], texts["T-7.6"]) == (
        "No forlorn hopes.",
        "DR: the defenders retreat 1 hex.",
    )
    assert "Roll 1 die." in texts["T-7.0"] and "below the table" not in texts["T-7.0"]


CHANGES = {
    "settings": (
        {"settings": {"combat": {"terrain": "all"}}},
        lambda table: table.declare("1010", "b1").facts("defense"),
        (3, 6),
    ),
    "terrain": (
        {"terrain": {"Town": {"Defence": "x5"}}},
        lambda table: table.declare("1010", "b1").facts("defense"),
        (3, 5),
    ),
    "units": (
        {"units": {"B1": {"factors": "5-4"}}},
        lambda table: table.declare("1010", "b1").facts("attack"),
        (4, 5),
    ),
    "cells": (
        {"cells": [{"column": "1-1", "die": 3, "result": "DE"}]},
        lambda table: table.declare("1010", "b1").do("resolve", 3).facts["result"],
        ("-", "DE"),
    ),
}


@pytest.mark.parametrize("what", CHANGES)
@pytest.mark.parametrize("kind,optional", [("errata", False), ("house_rules", True)])
def test_a_change_applies_and_is_cited_only_while_it_is_on(tmp_path, what, kind, optional):
    change, measure, values = CHANGES[what]
    game = load(tmp_path, {kind: [{"name": "fix", "optional": optional} | change]})
    units, ground = {"b1": {"hex": "1009"}, "d": red("1-4", "1010")}, {"1010": ["hill", "town"]}
    switches = ({}, {"readings": {"fix": "on"}}) if optional else ({"off": ["T-fix"]}, {})
    for is_on, switch in enumerate(switches):
        table = Table(game, "combat", units, terrain=ground, **switch)
        assert measure(table) == values[is_on]
        if what != "cells":
            table.do("resolve")
        assert any("T-fix" in cites for _, cites in table.log) == bool(is_on)
    assert game.rulebook.rule("T-fix").chapter == kind.replace("_", " ").capitalize()


def test_a_cell_of_a_table_that_runs_backwards_with_ranges(tmp_path):
    cell = {"table": "mobile", "column": "1:1", "die": 2, "result": "AE"}
    settings = {
        "combat": {"other_tables": ["mobile"]},
        "errata": [{"name": "fix", "cells": [cell]}],
    }
    game = load(tmp_path, settings, mobile="2:1,1:1,1:2,die\nDE,DR,-,4-6\nDR,-,AE,1-3\n")
    for die, result in (1, "-"), (2, "AE"), (3, "-"):
        ruling = (
            at("combat", game=game, **DUEL).declare("1010", "a").do("table mobile", "resolve", die)
        )
        assert (ruling.facts["result"], "T-fix" in cited(ruling)) == (result, die == 2)


def test_house_rules_go_over_errata_and_errata_over_the_scenario(tmp_path):
    def stacking(name, limit):
        return [{"name": name, "settings": {"stacking": {"limit": limit}}}]

    card = 'title = "One"\nturns = 3\n[conditions]\nstacking = 2\n[setup]\nb1 = "0103"\n'
    game = load(
        tmp_path, {"house_rules": stacking("ours", 4), "errata": stacking("fix", 3)}, one=card
    )
    starts = (game.start(off=off) for off in ([], ["T-ours"], ["T-ours", "T-fix"]))
    assert [match.position.settings.stacking.limit for match in starts] == [4, 3, 2]


def test_an_erratum_changes_the_set_up_and_the_length_of_the_game(tmp_path):
    fix = {"name": "fix", "units": {"b1": {"hex": "0202"}}, "settings": {"sequence": {"turns": 1}}}
    game = load(tmp_path, {"errata": [fix]})
    for off, where, turns in ([], "0202", 1), (["T-fix"], "0103", 3):
        match = game.start(off=off)
        assert match.position.units["b1"].hex == where
        while not match.result:
            match.play(match.to_act[0], "done")
        assert match.position.turn == turns


def test_phases_in_the_order_stated(tmp_path):
    phases = ["red movement", "blue movement", {"side": "red", "name": "Raid", "turns": [2]}]
    game = load(tmp_path, {"sequence": {"phases": phases, "names": ["Dawn", "Noon"]}})
    table, seen = at("start", game=game, a=blue("4-4", "0101"), d=red("4-4", "0909")), []
    for _ in range(5):
        seen.append((*table.now[:2], table.prompt["title"]))
        table.do("done")
    turn = [("red", "Movement"), ("blue", "Movement")]
    assert seen == [
        *((1, *each) for each in turn),
        *((2, *each) for each in turn),
        (2, "red", "Raid"),
    ]
    dates = [text for text, _ in table.log if text.startswith("Turn")]
    assert dates == ["Turn 1: Dawn.", "Turn 2: Noon.", "Turn 3."]


def test_supply_and_new_units_can_take_other_places_in_the_turn():
    rules = {"sequence": {"phases": ["supply", "movement", "replacements", "reinforcements"]}}
    rules["supply"] = {"sources": {"blue": "north"}, "length": 1, "attrition": 1}
    rules["replacements"] = {"points": {"blue": 1}}
    late = {"side": "blue", "arrives": 1, "entry": ["0101", "0201"]}
    table = at("start", rules, a=blue("4-4", "1003", steps=2), n=late)
    assert (table.step, table["a"].steps, table.ends("place")) == ("movement", 1, set())
    table.do("select a", "move 1002", "done", "replace a", "done", "place n 0101")


def test_a_game_with_no_scenario_is_set_up_from_its_counters(tmp_path):
    units = "id,side,factors,hex,arrives,entry\nb,blue,4-4,0103,,\nr,red,4-4,,2,0803\n"
    match = load(tmp_path, {"sequence": {"turns": 2}}, units=units, one=None).start()
    while not match.result:
        match.play(match.to_act[0], "done")
    assert [unit.hex for unit in match.position.units.values()] == ["0103", "0803"]
    assert match.position.turn == 2


@pytest.mark.parametrize(
    "when,shown",
    [
        ({"turns": [2], "side": "red", "phase": "movement"}, [(2, "red", "movement")]),
        ({"turns": [1], "phase": "combat"}, [(1, "blue", "reminder"), (1, "red", "reminder")]),
        ({"side": "blue", "phase": "supply"}, [(1, "blue", "reminder"), (2, "blue", "reminder")]),
        ({"turns": [2]}, [(2, "blue", "movement"), (2, "red", "movement")]),
    ],
)
def test_a_reminder_is_shown_at_its_time_even_in_an_empty_phase(when, shown):
    rules = {"reminders": [{"title": "Floods", "text": "The river rises."} | when]}
    table, seen = at("start", rules, a=blue("4-4", "0101"), d=red("4-4", "0909")), []
    while table.now[0] < 3:
        seen += [table.now] * ("The river rises." in table.reminders)
        table.do("done")
    assert seen == shown
    logged = [cites for text, cites in table.log if text == "Remember: Floods. The river rises."]
    assert list(logged[0]) == ["T-base-reminders"]


def test_the_tracks_by_which_a_special_rule_is_applied():
    rules = {"weather": {"kinds": {"mud": {"attack": 0.5}}}, "air": {"points": {"blue": 0}}}
    table = at("combat", rules | {"demoralisation": {"defense": 0.25}}, **DUEL)
    for dial in "weather mud", "blue-air 1", "red-morale demoralised", "red-points 7":
        table.override(f"track {dial}")
    table.declare("1010", "a").do("air 1")
    assert table.facts("attack", "defense") == (2 + 1, 1)
    assert table.match.rules.points(table.match.position) == {"blue": 0, "red": 7}


WILD = "<b>{0}{unit:name}{x.y} %s =1+1 }{"


def test_the_designers_words_stay_words(tmp_path):
    settings = {
        "sequence": {"names": [WILD], "phases": [{"kind": "combat", "name": WILD}]},
        "zones": {"rule": "5", "text": WILD},
        "results": {"DE": {"name": WILD}},
        "reminders": [{"title": WILD, "text": WILD}],
        "victory": {"levels": {WILD: 1}},
        "errata": [{"name": "fix", "title": WILD, "text": WILD, "settings": {"stacking": 2}}],
    }
    game = load(tmp_path, settings)
    table = at("start", game=game, a=blue("4-4", "1009"), d=red("1-4", "1010", name=WILD))
    assert table.prompt["title"] == WILD and table.reminders == [WILD]
    table.declare("1010", "a").do("resolve", 6)
    table.until(100)
    for line in (f"Turn 1: {WILD}.", f"{WILD} is eliminated.", f"DE ({WILD})", f"by 1: {WILD}."):
        assert any(line in text for text, _ in table.log), line
    assert game.rulebook.rule("T-5").text == game.rulebook.rule("T-fix").text == WILD


def test_nothing_in_a_folder_is_run(tmp_path):
    for name in "__init__", "rules", "conftest", "sitecustomize":
        (tmp_path / f"{name}.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    load(tmp_path).start()
    (tmp_path / "game.toml").write_text('ruleset = "rules"\n')
    with pytest.raises(InputError, match="rules"):
        hexside.load_game(tmp_path)
    assert not (tmp_path / "ran").exists()
