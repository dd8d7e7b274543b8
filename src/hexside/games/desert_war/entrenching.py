"""Digging in before play."""

from collections.abc import Iterator
from typing import ClassVar

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, limit, objection
from hexside.core.step import Automatic, Decision, verb
from hexside.games.desert_war.clauses import Clause
from hexside.games.desert_war.forces import set_up_rules
from hexside.games.desert_war.position import Play
from hexside.games.desert_war.units import AXIS, Kind, Unit


def is_1943_minefield_force(play: Play, side: str) -> bool:
    conditions = play.charts.conditions
    defends = side == AXIS != conditions.attacking_side
    return defends and (conditions.number, conditions.period) == ("12.3", "early-1943")


def _is_marder(unit: Unit) -> bool:
    return unit.type == "marder3"


def _holds_2505(unit: Unit) -> bool:
    return unit.kind is Kind.INFANTRY and unit.hex == "2505"


def _entrenchments_left(play: Play, side: str) -> int:
    allowed = set_up_rules(play.charts.conditions, play.options, side).entrenchments
    return max(0, allowed - sum(unit.entrenched for unit in play.on_map(side)))


def objections_to_entrenching(play: Play, side: str, unit: Unit) -> Iterator[Note]:
    if unit.side != side or not unit.hex or unit.carrier:
        words = "Only your own units on the map entrench, and not as passengers."
        yield objection(words, Clause.ENTRENCHMENTS)
    if unit.entrenched:
        yield objection("{unit:name} is entrenched.", Clause.ENTRENCHMENTS, unit=unit.id)
    if is_1943_minefield_force(play, side):
        if _is_marder(unit):
            yield objection("The Marder III cannot entrench.", Clause.DUG_IN_1943)
    elif _entrenchments_left(play, side) < 1:
        yield limit("You have no entrenchments left.", Clause.ENTRENCHMENTS)


class OpenEntrenching(Automatic[Play], frozen=True, tag="open-entrenching"):
    side: str

    def run(self, play: Play) -> None:
        if is_1943_minefield_force(play, self.side):
            bound = [u for u in play.on_map(self.side) if not _is_marder(u) and not _holds_2505(u)]
            for unit in bound:
                play.change(unit, entrenched=True)
            words = "Every defender starts entrenched, but the Marders and the infantry in 2505."
            play.note(words, Clause.DUG_IN_1943, units=[unit.id for unit in bound])
        step = Entrenching(self.side)
        if len(step.offers(play, self.side)) > 1:
            play.push(step)


class Entrenching(Decision[Play], frozen=True, tag="entrenching"):
    rule: ClassVar[str] = Clause.ENTRENCHMENTS
    is_phase: ClassVar[bool] = True

    def offers(self, play: Play, side: str) -> list[Action]:
        able = [
            u for u in play.on_map(side) if play.allows(objections_to_entrenching(play, side, u))
        ]
        return [*(Action("entrench", unit.id) for unit in able), Action("done")]

    def prompt(self, play: Play, side: str) -> Prompt:
        text = (
            f"Choose the units that start entrenched. Left: {_entrenchments_left(play, self.side)}."
        )
        if is_1943_minefield_force(play, self.side):
            text = "The infantry in 2505 may start entrenched too."
        return Prompt(title="Entrenchments", text=text, unit_click="entrench")

    def yet_to_act(self, play: Play, side: str) -> list[str]:
        return [action.unit for action in self.offers(play, side) if action.unit]

    @verb("entrench UNIT")
    def entrench(self, play: Play, side: str, action: Action) -> None:
        play.require(objections_to_entrenching(play, side, play.units[action.unit]))
        play.change(play.units[action.unit], entrenched=True)
        play.note("{unit:name} starts entrenched.", self.rule, unit=action.unit)

    @verb("done", "Finish")
    def done(self, play: Play, side: str, action: Action) -> None:
        play.finish()
        play.note("The {side:name} side is ready.", self.rule, side=side)
