from collections import Counter

import pytest
from support import RGW, snapshot

import hexside
from hexside.games.red_god_of_war.clauses import Clause
from hexside.games.red_god_of_war.supply import supplied_hexes
from hexside.lab.simulation import Played, Simulation, play_out
from hexside.match.cases import Case, stage

GAME = hexside.load_game(RGW)

SHIFTS = "mud heavy light position creek defender-arms defender-hq snow attacker-arms attacker-hq"
IN_ORDINARY_PLAY = {
    *(f"RGW-mod-{name}" for name in [*SHIFTS.split(), "first", "supply"]),
    *(f"RGW-{name}" for name in ["river-half", "swamp-half", "3.1", "3.2", "3.23", "3.3"]),
}


def staged(phase, units, **more):
    return stage(Case(RGW, phase=phase, side="soviet", units=units, **more), GAME)


def test_the_code_and_the_rulebook_have_the_same_rules():
    own = {key for key, rule in GAME.rulebook.rules.items() if rule.chapter != "At the table"}
    assert set(Clause) == own
    assert sum(rule.source == "errata" for rule in GAME.rulebook.rules.values()) == 30


def test_the_common_clauses_arise_in_random_play():
    rules, cited = GAME.rules("campaign"), Counter()
    simulation = Simulation(rules.kit, rules.scenario, rules.options, ["random"])
    for played in map(simulation.play, range(30)):
        cited += played.cites
        if cited.keys() >= IN_ORDINARY_PLAY:
            break
    assert IN_ORDINARY_PLAY - cited.keys() == set()


@pytest.mark.parametrize("scenario", GAME.scenarios)
def test_every_unit_starts_with_a_line_of_supply(scenario):
    play = GAME.start(scenario).position
    for side in GAME.sides:
        reached = supplied_hexes(play, side)
        assert [unit.id for unit in play.on_map(side) if unit.hex not in reached] == []


def test_the_campaign_has_ten_hqs_a_side_and_divisions_of_three_regiments():
    units = GAME.start("campaign").view().units.values()
    assert Counter(unit.side for unit in units if unit.is_hq) == {"soviet": 10, "german": 10}
    assert set(Counter(unit.division for unit in units if unit.division).values()) == {3}


def test_a_limit_set_to_warn_lets_the_move_through_with_a_warning():
    units = {name: {"side": "soviet", "hex": "1010"} for name in "abc"}
    units["d"] = {"side": "soviet", "hex": "1011"}
    strict, lenient = staged("movement", units), staged("movement", units, warn=("base-stacking",))
    for match in (strict, lenient):
        match.play("soviet", "select d")
    assert not strict.check("soviet", "move 1010").legal
    ruling = lenient.play("soviet", "move 1010")
    assert ruling.facts["warning"] and "RGW-base-stacking" in ruling.cites


def test_cancelled_selections_are_not_counted_as_actions():
    class Scripted:
        script = iter(["select a", "deselect", "select a", "move 1011", "done"])

        def choose(self, view):
            text = next(self.script)
            return next(action for action in view.legal_actions if str(action) == text)

    match = staged("movement", {"a": {"side": "soviet", "hex": "1010"}}, turn=99)
    assert play_out(match, {"soviet": Scripted()}, Played(0)).verbs == {
        "select": 1,
        "move": 1,
        "done": 1,
    }


@pytest.mark.parametrize(
    "text,reason",
    [
        ("select 150r", "Did you mean '150rd'?"),
        ("move 814", "Did you mean '0814'?"),
        ("move Bely", "Did you mean 'Belyi'?"),
        ("slect 150rd", "Did you mean 'select'?"),
        ("select", "Write it as: select UNIT"),
        ("done " * 200, "at most 500 characters"),
        ("done\x1b[2J", "one line of plain text"),
    ],
)
def test_a_malformed_action_is_told_from_an_illegal_one(text, reason):
    match = GAME.start(seed=1)
    before = snapshot(match)
    with pytest.raises(hexside.MalformedAction) as error:
        match.play("soviet", text)
    assert reason in error.value.ruling.text
    assert snapshot(match) == before
