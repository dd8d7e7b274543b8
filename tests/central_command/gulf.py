"""A staged position of Central Command, played as a case would be.

On the blank map 1010 touches 1009, 1011, 0910, 0911, 1110 and 1111. Clauses are written without
their prefix, as `12.5a` and `movement`.
"""

from itertools import pairwise

from msgspec.structs import replace

from hexside.components.kit import Scenario
from hexside.core.state import CHANCE
from hexside.match import cases
from hexside.match.game import Game, load_game

GAME = load_game("central-command")
RING = ("0910", "0911", "1009", "1011", "1110", "1111")
"""The hexes next to 1010."""

GUNSHIP, TRANSPORT = "attack-helicopter", "transport-helicopter"
_STATED = ("terrain", "conditions", "off", "warn", "readings", "turn", "scenario")


def us(where="", kind="infantry", **fields):
    return {"side": "us", "hex": where, "type": kind, **fields}


def soviet(where="", kind="infantry", **fields):
    return us(where, kind, **fields) | {"side": "soviet"}


def iranian(where, **fields):
    return us(where, "garrison", attack=0, **fields) | {"side": "iranian"}


def several(number, unit, name="filler"):
    return {f"{name}-{each}": unit for each in range(number)}


def column(first, last):
    return [f"{number:04}" for number in range(int(first), int(last) + 1)]


def along(first, last, kind):
    """A track, road or highway that runs down a column."""
    return {f"{a}-{b}": kind for a, b in pairwise(column(first, last))}


DEFILE = dict.fromkeys(column("0901", "0920") + column("1101", "1120"), "sea")
"""Column 10, with the sea on both sides."""


def cites(note):
    return " ".join(clause.removeprefix("CC-").removeprefix("base-") for clause in note.cites)


def moved(table, where, unit="mover"):
    """The cost of a move, and its clauses."""
    table.play(f"select {unit}, move {where}")
    assert table[unit].hex == where
    return table.said("moves to").facts["cost"], table.cited("moves to")


def owned(folder, **files):
    """The game with an owner's files, such as `combat_csv`."""
    for name, text in files.items():
        (folder / name.replace("_", ".")).write_text(text, encoding="utf-8")
    return load_game(GAME.id, folder)


def corner(first, last):
    """Keywords for a table on the real map between two corners, with no forces."""
    card = Scenario("A corner", 9, area=(first, last))
    return {"game": Game(replace(GAME.kit, scenarios={"corner": card})), "scenario": "corner"}


class Table:
    """Any keyword that is not a key of a case file names a unit.

    Every action that is played is also checked against what is offered.
    """

    def __init__(self, phase="movement", side="us", game=GAME, **stated):
        units = {key: unit for key, unit in stated.items() if key not in _STATED}
        rest = {key: value for key, value in stated.items() if key in _STATED}
        self.match = cases.stage(
            cases.Case(GAME.id, phase=phase, side=side, units=units, **rest), game
        )
        self.notes = list(self.match.record.entries[-1].events)
        """Those of the latest script."""

    def __getitem__(self, unit):
        return self.match.position.units[unit]

    @property
    def tracks(self):
        return self.match.position.tracks

    @property
    def due(self):
        """Who is to act, and in which step."""
        (side,) = self.match.to_act
        return side, type(self.match.position.state.stack[-1]).__struct_config__.tag

    def offers(self, verb=""):
        """All the actions, or what follows this verb in each. No memo may change them."""
        side, kept = self.due[0], self.match.position
        offered = self.match.legal_actions(side)
        fresh = self.match.rules.position(kept.state.copy())
        assert offered == fresh.state.stack[-1].offers(fresh, side), "a stale memo"
        assert kept.indexes() == fresh.indexes(), "a stale index"
        if not verb:
            return sorted(map(str, offered))
        return sorted(str(each)[len(verb) + 1 :] for each in offered if each.verb == verb)

    def yet_to_act(self):
        play = self.match.position
        return sorted(play.state.stack[-1].yet_to_act(play, self.due[0]))

    def play(self, script):
        """Actions with commas between them. A bare number is a roll of the die."""
        self.notes = []
        for action in script.split(", "):
            if action.isdigit():
                assert self.due[0] == CHANCE, f"no roll is due at {self.due}"
                action = f"roll {action}"
            assert action in self.offers(), f"{action} is not offered at {self.due}"
            self._rule_on(action)
        return self

    def warns(self, action):
        """Play what is not offered, but only draws warnings. Gives their clauses."""
        self.notes = []
        assert action not in self.offers(), f"{action} is offered"
        self._rule_on(action)
        return [cites(note) for note in self.notes if note.facts.get("warning")]

    def refuses(self, action, clauses, words=""):
        """Gives the facts of the refusal."""
        ruling = self.match.check(self.due[0], action)
        assert not ruling.legal, f"{action} is allowed"
        assert cites(ruling.notes[0]) == clauses and words in ruling.text, ruling.text
        assert action not in self.offers(), f"{action} is offered"
        return ruling.facts

    def override(self, words):
        self.match.play("us", f"override {words}")
        self.notes = []
        self._rule_on("consent")
        return self

    def all_said(self, words):
        return [note for note in self.notes if words in note.sentence(str)]

    def said(self, words):
        """The last note of the latest script that has these words."""
        assert self.all_said(words), [note.sentence(str) for note in self.notes]
        return self.all_said(words)[-1]

    def cited(self, words):
        return cites(self.said(words))

    def _rule_on(self, action):
        ruling = self.match.play(self.due[0], action)
        assert ruling.notes and ruling.notes[0].cites, f"{action} has no cited ruling"
        self.notes += [*ruling.notes, *ruling.sequel]
