"""The advice's arithmetic is the umpire's, and its planner finds what a glance misses."""

from itertools import product

import pytest

import hexside
from hexside.games.desert_war.advice.goals import Roads
from hexside.games.desert_war.advice.odds import Gunnery
from hexside.games.desert_war.advice.survey import Survey
from hexside.games.desert_war.fire import Attack, objections_to_firing
from hexside.games.desert_war.timing import Source
from hexside.match.cases import Case, stage
from hexside.players.planner import Planner

GAME = hexside.load_game("desert-war")

# Of each class, above and below the limit against soft targets.
FIRERS = ("pz2", "pz3j", "pzjg1", "flak88", "mg34")
TARGETS = {
    "0102": {"type": "carrier"},
    "0103": {"type": "rifles", "entrenched": True},
    "0105": {"type": "a13"},
    "0106": {"type": "pdr2"},
    "0109": {"type": "matilda", "entrenched": True},
    "0111": {"type": "bedford"},
    "0114": {"type": "humber"},
    "0119": {"type": "grant"},
}


@pytest.mark.parametrize("off", [[], ["DW-10.34"]])
def test_every_shot_overrun_and_mine_has_the_umpires_superiority(off):
    units = {name: {"type": name, "hex": "0101"} for name in FIRERS}
    units |= {f"at-{where}": fields | {"hex": where} for where, fields in TARGETS.items()}
    units["wreck"] = {"type": "a9", "hex": "0105", "eliminated": True}
    terrain = {"0103": "wadi", "0106": "scrub"}
    play = stage(Case("desert-war", phase="orders", off=off, units=units, terrain=terrain), GAME)
    play = play.position
    survey, shots = Survey(play, "axis", Gunnery(play), Roads(play)), 0

    for firer, target in product(survey.units, survey.enemies):
        shot, expected = Attack(Source.DIRECT, target.id, firer.id), None
        if play.allows(objections_to_firing(play, firer, target)):
            expected = shot.superiority(play).total
            shots += 1
        assert survey.shot(firer, target, target.hex) == expected

        inside = play.copy()
        inside.place(firer, target.hex)
        overrun = Attack(Source.OVERRUN, target.id, firer.id).superiority(inside)
        assert survey.overrun(firer, target) == overrun.total

        shell = Attack(Source.IMPACT, target.id, firer.id, strength=4).superiority(play)
        assert 4 - survey.protection(target, target.hex) == shell.total
        assert survey.mines(target) == Attack(Source.MINES, target.id).superiority(play).total
    assert 20 < shots < len(FIRERS) * len(TARGETS)


def test_the_planner_entrenches_the_unit_that_is_under_fire():
    units = {
        "panzer": {"type": "pz3g", "hex": "1006"},
        "cruiser": {"type": "a13", "hex": "1012"},
        "rifles": {"type": "rifles", "hex": "1018"},
    }
    conditions = {"defender": {"entrenchments": 1}}
    match = stage(Case("desert-war", phase="setup", conditions=conditions, units=units), GAME)
    assert str(Planner("a").choose(match.view("allied"))) == "entrench cruiser"
