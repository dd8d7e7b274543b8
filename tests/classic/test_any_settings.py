"""Random games under random settings: no crash, no dead end, no fault and no uncited ruling."""

import random
import re

import pytest
from classic_games import load
from support import keen_decisions

from hexside.core.ruling import plain
from hexside.match.verify import first_difference

SIDES = ("blue", "red")
TYPES = ("infantry", "cavalry", "artillery", "supply")
CODES = ("AE", "DE", "EX", "HEX", "AR", "DR2", "BR", "AL/DL", "DL2", "-", "W", "BX", "GO")
HEXES = [f"{column:02}{row:02}" for column in range(1, 7) for row in range(1, 6)]


def random_settings(pick):
    one, flag = lambda *choices: pick.choice(choices), lambda: pick.random() < 0.5

    def flags(*names):
        return {name: flag() for name in names}

    def effects():
        every = {"movement": one(0, 0.5, 2), "attack": 0.5, "defense": 0.33, "shift": -1, "die": 1}
        every |= flags(
            "one_hex_only",
            "may_attack",
            "may_advance",
            "may_enter_zones",
            "artillery",
            "air",
            "warn",
        )
        every |= {"shift_against": 2, "sides": [one(*SIDES)]}
        return dict(pick.sample(sorted(every.items()), 4))

    special = {"kind": "movement", "side": one(*SIDES), "name": "Special", "turns": [2]}
    special |= one({}, {"allowance": 7, "most": 2})
    phases = ["movement", "combat", special | one({"along": ["road"]}, {"types": ["cavalry"]})]
    phases += pick.sample(["combat", "supply", "reinforcements", "replacements"], one(0, 2))
    pick.shuffle(phases)
    return {
        "sequence": {"phases": phases},
        "movement": {"one_hex": flag(), "rounding": one("up", "down")},
        "zones": {
            "kind": one("none", "stop", "cost", "locking"),
            "leave": one(0, 1),
            "warn": one(0, 0, 1) == 1,
        }
        | one({}, flags("zone_to_zone"), {"without": ["artillery"], "rule": "5.1"}),
        "stacking": one({"limit": 1}, {"limit": 2}, {"limit": 0}, {"limit": 3, "counts": "steps"})
        | one({}, {"free": ["artillery"]}, {"by_terrain": {"woods": 1}})
        | flags("pass_through"),
        "attacks": flags("compulsory", "several_hexes", "stacks_together"),
        "combat": flags("may_lower")
        | {
            "below": one("lowest", "forbidden", "AE"),
            "above": one("highest", "DE"),
            "shifts_from": one("table", "odds"),
            "rounding": one("down", "up", "keep", "each-down", "each-up"),
            "terrain": one("best", "all"),
            "hexsides": one("all", "any"),
            "other_tables": ["mobile"],
        },
        "results": {
            "W": {"exchange": "weaker", "with_terrain": flag()},
            "BX": {"exchange": "equal", "defender_steps": 1, "defender_retreat": 1},
            "GO": {"defender_retreat": 3, "advance": one(0, 3), "rule": "7.7"},
        },
        "steps": flags("spread"),
        "retreat": flags("friends_cancel_zones", "displace")
        | {
            "chosen_by": one("owner", "enemy"),
            "zones": one("blocked", "step", "open"),
            "trapped": one("eliminated", "step"),
        },
        "advance": flags("along_retreat", "defender") | {"hexes": one(0, 1, 2), "units": one(0, 1)},
        "artillery": flags("alone", "engaged", "suffers", "defensive", "against_bombardment")
        | {"ranged": one(True, True, False), "harmless": ["DR2"]},
        "air": flags("defensive", "alone", "carry_over")
        | {"points": {"blue": [2, 0], "red": one(0, 1)}, "effect": one("strength", "shift", "die")},
        "night": {"turns": [one(2, 3, 9)]} | effects(),
        "weather": {"by_turn": ["clear", ["clear", "mud"]], "kinds": {"mud": effects()}},
        "demoralisation": {"at": {"blue": 6, "red": 6, "first": 2}, "loses": one(0, 0, 1) == 1}
        | flags("first_only", "zone")
        | effects(),
        "supply": {"sources": {"blue": "west", "red": one("east", "0603")}, "length": one(0, 3)}
        | {"through_zones": one("no", "with-friend", "yes"), "attrition": one(0, 1, 2)}
        | one({}, {"roads": ["road"]}, {"units": ["supply"]})
        | flags("zone")
        | effects(),
        "reinforcements": flags("in_zones", "pay_entry", "may_delay")
        | {"blocked": one("wait", "nearest")},
        "replacements": flags("in_zones", "carry_over")
        | {
            "points": {"blue": 1, "red": [0, 4]},
            "cost": one("step", "strength"),
            "hexes": {"red": "east"},
        },
        "victory": {
            "hexes": [{"at": ["0303", "0404"], "points": 1.5, "each_turn": flag()}],
            "exits": {"blue": "east"},
            "losses_count": one("strength", "steps", "units", "points"),
            "goals": [{"side": "blue", "exited": 9, "when": one("at-once", "end-of-turn")}],
        },
        "reminders": [{"text": "Think of {this}.", "phase": one("", "combat", "supply")}],
        "errata": [
            {"name": "e", "settings": {"zones": {"enter": 1}}, "units": {"u0": {"attack": 9}}}
        ],
    }


def random_game(folder, pick):
    settings, differential = random_settings(pick), pick.random() < 0.3
    heading, rolls = "die,1:2,1:1,3:2,3:1", range(1, 7)
    if differential:
        settings["combat"] |= {"table": "differential", "dice": 2}
        heading, rolls = "die,-2,0,+1..+3,+4", range(2, 13)

    def table():
        return "\n".join([heading, *(",".join([str(n), *pick.choices(CODES, k=4)]) for n in rolls)])

    places = pick.sample(HEXES, 16)
    grounds = ("clear",) * 6 + ("woods", "hill", "town", "rough fort", "mountain")
    hexes = [f"{h},{pick.choice(grounds + ('lake',) * (h not in places))}" for h in HEXES]
    features = ("river", "stream", "canal", "cliff", "road", "road river", "road", "ford river")
    sides = [
        f"{h},{int(h) + 1:04},{pick.choice(features)}"
        for h in pick.sample(HEXES, 16)
        if h[3] != "5"
    ]
    units = ["id,side,type,formation,factors,steps,range,hex,arrives,entry"]
    for number, where in enumerate(places):
        kind, factors = pick.choice(TYPES[:1] + TYPES), [pick.randrange(6) for _ in range(3)]
        placing = f"{where},," if number < 12 else f",2,{where} {pick.choice(HEXES)}"
        values = f"{'-'.join(map(str, factors))},{pick.randint(1, 3)},{3 * (kind == 'artillery')}"
        units.append(
            f"u{number},{SIDES[number % 2]},{kind},{'First' * (number % 4 == 0)},{values},{placing}"
        )
    return load(
        folder,
        settings,
        combat=table(),
        mobile=table(),
        units="\n".join(units),
        hexes="\n".join(["hex,terrain", *hexes]),
        hexsides="\n".join(["from,to,features", *sides]),
        map="[grid]\ncolumns = 6\nrows = 5\n",
        one='title = "One"\nturns = 3\n',
    )


def wild_action(match, pick):
    verb = pick.choice(list(match.rules.verbs.values())).usage
    for slot, choices in (("UNIT", list(match.position.units)), ("HEX", HEXES), ("[A-Z]+", "0129")):
        verb = re.sub(slot, pick.choice(choices), verb)
    return verb


def wild_override(match, pick):
    key, where = pick.choice(list(match.position.units)), pick.choice(HEXES)
    dial = pick.choice(match.rules.dials(match.position))
    return "override " + pick.choice(
        [
            *(f"{verb} {key} {where}" for verb in ("move", "add")),
            *(f"{verb} {key}" for verb in ("flip", "remove")),
            f"track {dial.name} {pick.choice(dial.choices)}",
            *("skip", "result EX", "column 1:1"),
        ]
    )


def play_through(folder, seed, overriding):
    pick = random.Random(seed)
    game = random_game(folder, pick)
    match = game.start(seed=seed, dice=pick.choice(("seeded", "typed")), off=["e"] * (seed % 2))
    rules = game.rulebook.rules.keys()
    for count, (side, _) in enumerate(keen_decisions(match, seed, 4000)):
        play, listed = match.position, match.legal_actions(side)
        assert len(set(listed)) == len(listed)
        assert match.check(side, pick.choice(listed)).legal
        wild = wild_action(match, pick)
        ruling = match.check(side, wild)
        assert ruling.legal == (wild in map(str, listed)), (wild, str(ruling))
        assert ruling.cites and set(ruling.cites) <= rules
        assert overriding or list(match.rules.faults(play)) == []
        if count % 25 == 0:
            shown = match.show(side if side in SIDES else "blue")
            assert shown["prompt"]["rule"] in rules
            assert play.indexes() == match.rules.position(play.state.copy()).indexes()
            for name in match.rules.overlays:
                match.view("red").overlay(name, pick.choice(("", *play.units)))
        if overriding and count % 7 == 0:
            trial, text = match.copy(), wild_override(match, pick)
            if trial.check("blue", text).legal:
                trial.play("blue", text)
                trial.play("red", "consent")
                for due, _ in keen_decisions(trial, seed, 8):
                    plain(trial.position.state.stack[-1].prompt(trial.position, due))
    assert match.result is not None
    for entry in match.record.entries:
        for note in (*entry.notes, *entry.events):
            assert note.cites and set(note.cited()) <= rules, note
            assert not re.search(r"\{(?!this)", note.text(str)), note
    return match


@pytest.mark.parametrize("seed", range(12))
def test_a_random_game_plays_to_its_end(tmp_path, seed):
    match = play_through(tmp_path, seed, overriding=seed % 3 == 0)
    assert seed % 4 or first_difference(match.record) is None
