"""Small positions, played as a real game is.

    stage("land-movement", "tank us 3 0606, guard western france self-defence 0607",
          terrain="rough 0605, water 0606-0706", territory="france 0607 0608")

A unit is its id and then, in any order, a side, a country, a type, its points, its hex, flags such
as `depleted` (or `!supplied`), and `field=value`. Other keywords are a case's conditions.
Clauses go by the end of their ids: `8.15`, `stacking`.
"""

import json
from functools import cache

import pytest
from msgspec.structs import replace

import hexside
from hexside.components.kit import Scenario, overlay
from hexside.components.maps import Map
from hexside.components.tables import Table
from hexside.core.action import Action
from hexside.core.ruleset import Staging
from hexside.core.ruling import IllegalAction, Ruling, plain
from hexside.core.umpire import inquire, legal_actions, to_act
from hexside.games.world_war_3.numbers import NOWHERE
from hexside.games.world_war_3.ruleset import WorldWar3
from hexside.hexes.grid import Grid
from hexside.hexes.labels import Numbering
from hexside.match.playout import Playout

GAME = hexside.load_game("world-war-3")
TWO, THREE = ("western", "eastern"), ("western", "eastern", "asian")
_TYPES = {row[0] for row in GAME.kit.tables["types"].rows}
_COUNTRIES = {row[0] for row in GAME.kit.tables["countries"].rows}


def _coast(grid, numbering, hexes=()):
    return Map(grid, numbering, terrain=dict.fromkeys(hexes or numbering.cells(grid), ("coast",)))


MAPS = {
    # 0606 touches 0605, 0706, 0707, 0607, 0507 and 0506.
    "field": _coast(Grid(10, 12), Numbering()),
    # One file of hexes, 0101 to 0120, with no way round anything.
    "strip": _coast(Grid(1, 20), Numbering()),
    "lettered": _coast(Grid(1, 3), Numbering(letters="columns")),
    # One file again, on the world's grid: from the North Sea through the canal.
    "canal": _coast(
        GAME.kit.map.grid,
        GAME.kit.map.numbering,
        ("2522", "2523", "2524", "2525", "2526", "2527", "2627", "2728", "2729", "2730"),
    ),
    # The canal with Finland's coast beside it: without its northern end, and whole.
    "stub": _coast(GAME.kit.map.grid, GAME.kit.map.numbering, ("2526", "2527", "2626", "2627")),
    "gulf": _coast(
        GAME.kit.map.grid, GAME.kit.map.numbering, ("2526", "2527", "2626", "2627", "2728")
    ),
}
AROUND = {"0605", "0706", "0707", "0607", "0507", "0506"}


def span(first, last):
    """The hexes of one column, both ends included."""
    return {f"{number:04}" for number in range(int(first), int(last) + 1)}


def _clause(short):
    return f"WW3-{short}" if short[0].isdigit() else f"WW3-base-{short}"


def _entries(text):
    return [entry.split() for entry in text.split(",") if entry.strip()]


def _hexes(words):
    """`0101..0104` stands for a span."""
    return [
        h for word in words for h in (sorted(span(*word.split(".."))) if ".." in word else [word])
    ]


def _fields(words):
    fields = {}
    for word in words:
        if "=" in word:
            name, value = word.split("=")
            fields[name] = value.replace("+", " ")
        elif word.isdigit():
            fields["hex" if len(word) == 4 else "points"] = word
        elif word in (*THREE, "neutral"):
            fields["side"] = word
        elif word in _TYPES or word in _COUNTRIES:
            fields["type" if word in _TYPES else "country"] = word
        else:
            fields[word.lstrip("!")] = word[0] != "!"
    return fields


def _table(name, text):
    header, *rows = (tuple(line.strip().split(",")) for line in text.strip().splitlines())
    rows = tuple(row + ("",) * (len(header) - len(row)) for row in rows)
    return Table(f"{name}.csv", header, rows, tuple(range(2, len(rows) + 2)))


def rules_for(**setting):
    return _rules(json.dumps(setting))


@cache
def _rules(setting):
    return _bind(**json.loads(setting))


def _bind(
    on="field",
    terrain="",
    territory="",
    regions=None,
    sides=TWO,
    turns=20,
    off="",
    warn="",
    readings=None,
    numbers=None,
    tables=None,
    **conditions,
):
    kit, painted = GAME.kit, {}
    for feature, *places in _entries(terrain):
        for place in _hexes(places):
            painted.setdefault(place, []).append(feature)
    for place, features in painted.items():
        if "-" not in place and {"coast", "land", "sea", "ice"}.isdisjoint(features):
            features.append("coast")
    world = replace(MAPS[on].painted(painted, kit.about.legend), regions=regions or {})
    conditions["territory"] = {country: _hexes(hexes) for country, *hexes in _entries(territory)}
    tables = {"forces": "id", "alliances": "country", "territory": "region"} | (tables or {})
    kit = replace(
        kit,
        map=world,
        numbers=overlay(kit.numbers if on == "canal" else kit.numbers | NOWHERE, numbers or {}),
        tables=kit.tables | {name: _table(name, text) for name, text in tables.items()},
        scenarios={"drill": Scenario("Drill", turns, sides=tuple(sides), conditions=conditions)},
    )
    off, warn = (list(map(_clause, clauses.split())) for clauses in (off, warn))
    return WorldWar3(kit, "drill", GAME.rulebook, GAME.rulebook.choose(off, readings, warn))


def stage(phase, units="", side="western", turn=1, **setting):
    rules = rules_for(**setting)
    stated = {key: _fields(words) for key, *words in _entries(units)}
    return Drill(rules, rules.stage(Staging(phase, side, turn, stated)))


class Said:
    """Some notes of the log."""

    def __init__(self, notes, name):
        self.notes, self._name = list(notes), name
        cites = Ruling(True, self.notes).cites
        self.cites = {cite.removeprefix("WW3-").removeprefix("base-") for cite in cites}
        self.facts = Ruling(True, self.notes[::-1]).facts
        """Of two with one name, the earlier."""

    def __getitem__(self, fact):
        return self.facts[fact]

    def __contains__(self, words):
        return words in str(self)

    def __repr__(self):
        return "\n".join(note.text(self._name) for note in self.notes)

    def figures(self, names):
        return tuple(self.facts[name] for name in names.split())

    def about(self, words):
        """The notes that hold these words. There must be one."""
        notes = [note for note in self.notes if words in note.text(self._name)]
        assert notes, f"nothing says {words!r} in:\n{self}"
        return Said(notes, self._name)

    @property
    def first(self):
        return Said(self.notes[:1], self._name)

    @property
    def items(self):
        return [item.label for note in self.notes for item in note.items]


class Drill:
    """At each action it also checks that what is offered, remembered and allowed all agree."""

    def __init__(self, rules, state):
        self.rules, self.game = rules, Playout(rules, rules.position(state), None)
        self.play = self.game.position
        self.opening = self._said(self.game.begin())

    def __getitem__(self, unit):
        return self.play.units[unit]

    @property
    def tracks(self):
        return self.play.tracks

    @property
    def step(self):
        return plain(self.play.state.stack[-1])["step"] if self.play.state.stack else "over"

    @property
    def due(self):
        (side,) = self.game.to_act
        return side

    @property
    def odds(self):
        return Said([self.play.state.stack[-1].preview(self.play)], self._name)

    @property
    def ready(self):
        return sorted(self.play.state.stack[-1].yet_to_act(self.play, self.due))

    def at(self, where):
        """The points of each counter in a hex."""
        return {unit.id: unit.points for unit in self.play.stack(where)}

    def do(self, actions):
        """Play them in order, and give what the last one led to. A digit is a roll."""
        for text in map(str.strip, actions.split(",")):
            text = f"roll {text}" if text.isdigit() else text
            assert text in self._offered() or self.rules.options.warn, f"{text} is not offered"
            said = self._play(self.due, text)
        assert said.notes, "the log has no word of it"
        return said

    def refusal(self, text):
        assert text not in self._offered()
        with pytest.raises(IllegalAction) as refused:
            self.game.play(self.due, text)
        return self._said(refused.value.ruling)

    def offers(self, verb=""):
        """With a verb: what may follow it. Nothing else near to hand is allowed."""
        if not verb:
            return set(self._offered())
        actions = [action for action in self.game.legal_actions(self.due) if action.verb == verb]
        if not self.rules.options.warn:
            for action in self._like(verb, actions):
                assert self.game.check(self.due, action).legal == (action in actions), action
        return {str(action).removeprefix(verb).strip() for action in actions}

    def override(self, text):
        first, *others = self.rules.sides
        self.game.play(first, f"override {text}")
        return [self._play(side, "consent") for side in others][-1]

    def result(self, code):
        """Resolve the attack in hand with this result."""
        self.do("resolve")
        return self.override(f"result {code}")

    def ask(self, question):
        return inquire(self.rules, self.play, question.split()).legal

    def _like(self, verb, actions):
        if verb in ("move", "overrun", "attack", "place", "launch", "select-all"):
            hexes = {*self.play.stacks, *(action.hex for action in actions)}
            hexes.update(*(self.play.board.neighbours[where] for where in hexes))
            return [Action(verb, hex=where) for where in sorted(hexes)]
        if verb in ("take", "retreat", "build", "declare-war", "target"):
            return actions
        return [Action(verb, unit) for unit in self.play.units]

    def _offered(self):
        offered = list(map(str, self.game.legal_actions(self.due)))
        assert len(offered) == len(set(offered))
        return offered

    def _play(self, side, text):
        said = self._said(self.game.play(side, text))
        fresh = self.rules.position(self.play.state.copy())
        assert list(to_act(fresh)) == self.game.to_act
        for due in self.game.to_act:
            assert self.game.legal_actions(due) == legal_actions(fresh, due)
        assert self.play.holders() == fresh.holders()
        assert not list(self.rules.faults(self.play))
        return said

    @property
    def _name(self):
        return self.rules.namer(self.play.units)

    def _said(self, ruling):
        return Said([*ruling.notes, *ruling.sequel], self._name)
