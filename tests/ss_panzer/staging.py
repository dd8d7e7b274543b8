"""Small positions on the blank map, played with typed dice.

Hex 1010 touches 1009, 1110, 1111, 1011, 0911 and 0910, clockwise from the north. A plain unit is a
tank of one step, with two dice, values of 3, a range of 4 and 8 points of movement.
"""

from msgspec.structs import replace

import hexside
from hexside.components.kit import overlay
from hexside.core.ruling import plain
from hexside.match.cases import Case, stage
from hexside.match.game import Game

GAME = hexside.load_game("ss-panzer")


def soviet(where="", **fields):
    return {"side": "soviet", "hex": where, **fields}


def german(where="", **fields):
    return {"side": "german", "hex": where, **fields}


def position(units, *actions, phase="impulse", numbers=None, conditions=None, cup=None, **case):
    """Unless told otherwise, one chit is left in the cup, so that play stops after the impulse."""
    game = Game(replace(GAME.kit, numbers=overlay(GAME.kit.numbers, numbers))) if numbers else GAME
    conditions = {"cup": ["close-combat"] if cup is None else cup, **(conditions or {})}
    match = stage(Case(GAME.id, phase=phase, conditions=conditions, units=units, **case), game)
    play(match, *actions)
    return match


def play(match, *actions):
    """Gives all that the umpire says. A number is a roll of the die."""
    texts = (f"roll {action}" if isinstance(action, int) else action for action in actions)
    return "\n".join(str(match.play(match.to_act[0], text)) for text in texts)


def opening_words(match):
    return "\n".join(note.text(str) for note in match.record.entries[1].events)


def ruling(match, action):
    """On an action that must be allowed. It is not played."""
    answer = match.check(match.to_act[0], action)
    assert answer.legal, answer.text
    return answer


def refusal(match, action):
    answer = match.check(match.to_act[0], action)
    assert not answer.legal, answer.text
    return answer.text


def overrule(match, words):
    match.play("soviet", f"override {words}")
    return str(match.play("german", "consent"))


def offered(match, verb=""):
    """All the actions, or what follows one verb in them."""
    actions = [str(action) for action in match.legal_actions(match.to_act[0])]
    return [a.partition(" ")[2] for a in actions if a.split()[0] == verb] if verb else actions


def preview(match):
    return match.position.state.stack[-1].preview(match.position)


def step(match):
    return plain(match.position.state.stack[-1])["step"]


def unit(match, key):
    return match.position.units[key]


def fate(match, key):
    """Its steps, and whether it is suppressed."""
    return unit(match, key).steps, unit(match, key).suppressed
