"""A staged position on the blank map, played as a real match is.

Around 1010, clockwise from the north, are 1009, 1110, 1111, 1011, 0911 and 0910. The Soviet sources
are column 20 and the German column 01.
"""

from itertools import pairwise

from msgspec.structs import replace
from support import RGW, step_name

import hexside
from hexside.components.kit import overlay
from hexside.core.umpire import inquire
from hexside.match.cases import Case, stage
from hexside.match.game import Game

GAME = hexside.load_game(RGW)
RING = ("1009", "1110", "1111", "1011", "0911", "0910")


def soviet(where="", kind="infantry", **fields):
    return {"side": "soviet", "type": kind, "hex": where, **fields}


def german(where="", kind="infantry", **fields):
    return {"side": "german", "type": kind, "hex": where, **fields}


def several(name, count, unit):
    return {f"{name}{number}": unit for number in range(1, count + 1)}


def along(feature, *hexes):
    return {f"{here}-{there}": feature for here, there in pairwise(hexes)}


def rules_of(ruling):
    """Its citations, without `RGW-` and `base-`."""
    return [cite.removeprefix("RGW-").removeprefix("base-") for cite in ruling.cites]


def events(ruling, rule):
    return [event for event in ruling.events if rules_of(event)[0] == rule]


class Table:
    def __init__(self, phase, units, side="soviet", *, numbers=None, **more):
        """`more` holds the other keys of a case, and its conditions."""
        keys = {key: more.pop(key) for key in Case.__struct_fields__ if key in more}
        game = GAME
        if numbers:
            game = Game(replace(GAME.kit, numbers=overlay(GAME.kit.numbers, numbers)))
        case = Case(RGW, phase=phase, side=side, units=units, conditions=more, **keys)
        self.match = stage(case, game)
        self.opening = hexside.Ruling(True, (), self.match.record.entries[-1].events)

    def __getitem__(self, unit):
        return self.match.position.units[unit]

    @property
    def due(self):
        return self.match.to_act[0]

    @property
    def tracks(self):
        return self.match.position.tracks

    @property
    def step(self):
        return step_name(self.match)

    @property
    def ready(self):
        """The units that the page marks as yet to act."""
        play = self.match.position
        return play.state.stack[-1].yet_to_act(play, self.due)

    def offers(self, verb=""):
        """In order. With a verb, only what follows it."""
        actions = list(map(str, self.match.legal_actions(self.due)))
        if not verb:
            return actions
        return [action.partition(" ")[2] for action in actions if action.split()[0] == verb]

    def play(self, *actions):
        """Each must be offered, and ruled on with no warning. Gives the last ruling."""
        for action in actions:
            assert action in self.offers()
            ruling = self.match.play(self.due, action)
            assert ruling.cites and "warning" not in ruling.facts
        return ruling

    def refuses(self, action, rule, saying=""):
        """It must be neither offered nor allowed, and first of all under this rule."""
        ruling = self.match.check(self.due, action)
        assert not ruling.legal and action not in self.offers()
        assert rules_of(ruling)[0] == rule and saying in ruling.text, ruling.text
        return ruling

    def warns(self, action, saying):
        ruling = self.match.play(self.due, action)
        assert ruling.facts["warning"] is True and saying in ruling.text, ruling.text
        return ruling

    def ask(self, words):
        return inquire(self.match.rules, self.match.position, words.split())

    def overrule(self, words):
        self.match.play("soviet", f"override {words}")
        return self.match.play("german", "consent")

    def declare(self, *attackers, verb="attack"):
        """An attack on 1010."""
        return self.play(f"{verb} 1010", *(f"commit {unit}" for unit in attackers))

    def fight(self, result, *attackers, verb="attack"):
        """The same, with this result in place of a roll."""
        self.declare(*attackers, verb=verb)
        self.overrule(f"result {result}")
        return self.play("resolve")


def selected(unit, others=None, phase="movement", **more):
    table = Table(phase, {"u": unit} | (others or {}), **more)
    table.play("select u")
    return table
