"""Central Command's questions at the rules desk, and its sequence of play."""

from hexside.match.cases import Case, try_case
from hexside.match.desk import pose
from hexside.match.game import load_game

GAME = load_game("central-command")
UNITS = {
    "tanks": {"side": "soviet", "type": "tank", "attack": 7, "hex": "1009"},
    "guns": {"side": "soviet", "type": "artillery", "hex": "1007"},
    "rifles": {"side": "us", "defense": 2, "hex": "1010"},
    "gunships": {"side": "us", "type": "attack-helicopter", "hex": "1013"},
}


def rulings(question, units, where, dice=None, more=None, **stated):
    case = Case(GAME.id, units=UNITS | (more or {}), **stated)
    return [
        each.ruling for each in try_case(pose(case, GAME, question, units, where, dice), GAME)[1]
    ]


def fact(ruling, name):
    return [note.facts[name] for note in (*ruling.notes, *ruling.sequel) if name in note.facts][-1]


def test_an_attack_is_rolled_as_stated_with_no_reaction_and_no_new_supply_trace():
    asked, rolled = rulings("attack", ["tanks"], "1010", [4], terrain={"0505": "airfield"})
    assert fact(asked, "column") == fact(rolled, "column") == "4:1"
    assert fact(rolled, "result") == "R2"


def test_stated_support_counts_for_each_side():
    def modifier(units, **stated):
        return fact(rulings("attack", units, "1010", **stated)[0], "modifier")

    air = {"air_support": ["1010"]}
    battery = {"battery": {"side": "us", "type": "artillery", "hex": "1012", "defends": "1010"}}
    assert modifier(["tanks", "guns"], conditions={"soviet": air}) == 2
    assert modifier(["tanks"], conditions={"us": air}, more=battery) == -2


def test_odds_that_are_too_low_are_a_no():
    (ruling,) = rulings(
        "attack", ["tanks"], "1010", more={"rifles": UNITS["rifles"] | {"defense": 30}}
    )
    assert not ruling.legal and ruling.notes[0].cites == ("CC-12.1",)


def test_an_overrun_shows_its_column_and_takes_a_die():
    asked, rolled = rulings("overrun", ["tanks"], "1010", [6])
    assert (fact(asked, "column"), fact(rolled, "result")) == ("4:1", "DE")


def test_painted_interdiction_closes_a_hex_to_helicopters():
    (ruling,) = rulings(
        "move", ["gunships"], "1015", conditions={"soviet": {"interdicts": ["1015"]}}
    )
    assert ruling.notes[0].cites == ("CC-6.2a",)


def test_the_sequence_names_each_phase_as_it_comes():
    match, seen = GAME.start("first-drop", seed=1), []
    for _ in range(3):
        track = match.rules.sequence(match.position)
        seen.append(track.boxes[track.at])
        match.play(match.to_act[0], "done")
    assert seen == ["Interdiction", "Enemy interdiction", "Movement"]
