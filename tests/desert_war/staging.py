"""Staging a position and playing it, for the tests of each chapter of the rules."""

import re

import pytest
from msgspec.structs import replace

import hexside
from hexside.core.errors import InputError
from hexside.core.ruling import Ruling
from hexside.core.state import Secret
from hexside.match.cases import Case, lay_out
from hexside.match.game import Game
from hexside.match.playout import Playout

STAND_INS = hexside.load_game("desert-war")


def with_rows(game, table, *rows, header=None):
    """The game as an owner might have it, with other rows in one table."""
    old, cells = game.kit.tables[table], tuple(tuple(row.split(",")) for row in rows)
    header = tuple(header.split(",")) if header else old.header
    new = replace(old, header=header, rows=cells, lines=tuple(range(2, len(rows) + 2)))
    return Game(replace(game.kit, tables=game.kit.tables | {table: new}))


def rows_of(table):
    return [",".join(row) for row in STAND_INS.kit.tables[table].rows]


def with_numbers(**numbers):
    return Game(replace(GAME.kit, numbers=GAME.kit.numbers | numbers))


# Reading the force lists is most of the cost of a set-up, and the blank map has no use for them.
GAME = with_rows(STAND_INS, "forces")


def axis(kind, where="", **fields):
    """With the plainest values of its kind, or those of a type in types.csv."""
    return {"side": "axis", "type": kind, "hex": where, **fields}


def allied(kind, where="", **fields):
    return axis(kind, where, **fields) | {"side": "allied"}


def howitzer(where, **fields):
    """A 25-pounder: H 4, with a range of 20, which can fire indirectly."""
    return allied("pdr25", where, **fields)


class Table:
    """A game with typed dice. Rules are named without their `DW-`."""

    def __init__(self, game=GAME, *, warn=(), off=(), phase="orders", **keys):
        known = {key: keys.pop(key) for key in Case.__struct_fields__ if key in keys}
        warn, off = (tuple(f"DW-{rule}" for rule in rules) for rules in (warn, off))
        case = Case("desert-war", phase=phase, warn=warn, off=off, units=keys, **known)
        self.begin(*lay_out(case, game))

    def begin(self, rules, state):
        state.secrets = {side: Secret() for side in rules.sides}
        self.match = Playout(rules, rules.position(state), None)
        self.play = self.match.position
        self.events = self.match.begin().events
        """Every note so far, each as a ruling of its own."""

    @property
    def turn(self):
        return self.match.turn

    def __getitem__(self, unit):
        return self.play.units[unit]

    def do(self, side, *actions):
        for action in actions:
            ruling = self.match.play(side, action)
            self.events += Ruling(True, (), [*ruling.notes, *ruling.sequel], ruling.name).events
        return ruling

    def order(self, unit, *actions):
        return self.do(self[unit].side, f"select {unit}", *actions)

    def trial(self, unit, *actions):
        """The ruling on the last action, on a copy."""
        match, side = self.match.copy(), self[unit].side
        *first, last = f"select {unit}", *actions
        for action in first:
            match.play(side, action)
        return match.check(side, last)

    def offers(self, unit, *actions):
        match, side = self.match.copy(), self[unit].side
        for action in (f"select {unit}", *actions):
            match.play(side, action)
        return [*map(str, match.legal_actions(side))]

    def legal(self, side):
        return [*map(str, self.match.legal_actions(side))]

    def send(self, *dice):
        """Send both sides' orders. From here, `events` are those of their execution."""
        self.events = []
        for side in self.match.to_act:
            self.do(side, "send")
        return self.roll(*dice)

    def roll(self, *dice):
        """A die or a digit; or a result such as "D1", which the players agree on instead."""
        for die in dice:
            assert self.match.to_act == ["chance"]
            if isinstance(die, str):
                self.override(f"result {die}")
            else:
                self.do("chance", f"{self.match.legal_actions('chance')[0].verb} {die}")
        return self

    def override(self, words):
        self.do("axis", f"override {words}")
        return self.do("allied", "consent")

    def citing(self, rule):
        return [event for event in self.events if f"DW-{rule}" in event.cites]

    def saying(self, words):
        return [event for event in self.events if words in event.text]

    def attacks(self, *facts):
        """These facts of each attack that has been rolled."""
        rolled = [event.facts for event in self.events if "superiority" in event.facts]
        return [tuple(attack.get(fact) for fact in facts) for attack in rolled]


def refused(ruling, rule, words=""):
    assert not ruling.legal, ruling.text
    assert ruling.cites[0] == f"DW-{rule}" and words in ruling.text, ruling.text
    return True


def warned(ruling):
    """The rules that an action breaks, although it is allowed."""
    assert ruling.legal, ruling.text
    return [note.cites[0].removeprefix("DW-") for note in ruling.notes if "warning" in note.facts]


def after(verb, actions):
    """What follows a verb, in each action that has it."""
    return [action.partition(" ")[2] for action in actions if action.split()[0] == verb]


def error(words):
    return pytest.raises(InputError, match=re.escape(words))
