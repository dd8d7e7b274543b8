"""Replacements: points that restore a step to a unit, or bring one back."""

from collections.abc import Iterator
from typing import ClassVar

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, counted
from hexside.core.step import verb
from hexside.games.classic.arrivals import can_stand
from hexside.games.classic.position import Play
from hexside.games.classic.stacking import objections_to_stacking
from hexside.games.classic.steps import DONE, PhaseStep
from hexside.games.classic.supply import Lines
from hexside.games.classic.units import Unit
from hexside.hexes.labels import Hex

_RULE = "replacements.points"


def price(play: Play, unit: Unit) -> int:
    if play.settings.replacements.cost == "step":
        return 1
    return max(1, unit.with_steps(unit.steps + 1).strength - unit.strength)


def objections_to_replacing(play: Play, side: str, unit: Unit, where: Hex) -> Iterator[Note]:
    """To its gaining a step in a hex: its own, unless it is eliminated."""
    law, rule = play.law, play.settings.replacements
    if unit.side != side or unit.steps == unit.full_steps or not where:
        yield law.said("{unit:name} is not a unit of yours that lacks a step.", _RULE, unit=unit.id)
    if not play.takes_part(unit):
        words = "Only {types} units take replacements in this phase."
        yield law.said(words, "sequence.phases", types=play.phase.types)
    if unit.id in play.tracks.moved:
        yield law.said("{unit:name} has had a step in this phase.", _RULE, unit=unit.id)
    if price(play, unit) > play.tracks.replacements.get(side, 0):
        words = "A step for {unit:name} costs {price}, and you have {left}."
        facts = {"price": price(play, unit), "left": play.tracks.replacements.get(side, 0)}
        yield law.said(words, _RULE, "replacements.cost", unit=unit.id, **facts)
    if unit.hex and not unit.supplied:
        yield law.said("{unit:name} is out of supply.", _RULE, "supply.sources", unit=unit.id)
    if not rule.in_zones and play.in_zone(side, where):
        words = "{hex:name} is in an enemy zone of control."
        yield law.said(words, "replacements.in_zones", hex=where)
    yield from objections_to_stacking(play, [unit.with_steps(unit.steps + 1)], where)


def depots(play: Play, side: str) -> list[Hex]:
    """Where eliminated units can return: in supply, and not last held by the enemy."""
    enemy, lines = play.enemy_of(side), Lines(play, side)
    hexes = play.charts.depots.get(side, ())
    return [h for h in hexes if play.tracks.control.get(h) != enemy and lines.reach(h)]


class Replacements(PhaseStep, frozen=True, tag="replacements"):
    topic: ClassVar[str] = "replacements"

    def offers(self, play: Play, side: str) -> list[Action]:
        if not play.tracks.replacements.get(side):
            return [DONE]
        actions, hexes = [], depots(play, side)
        for unit in play.units.values():
            if unit.side == side and unit.eliminated:
                actions += [
                    Action("rebuild", unit.id, where)
                    for where in hexes
                    if can_stand(play, unit, where, in_zones=True)
                    and play.allows(objections_to_replacing(play, side, unit, where))
                ]
            elif play.allows(objections_to_replacing(play, side, unit, unit.hex)):
                actions.append(Action("replace", unit.id))
        return [*actions, DONE]

    def yet_to_act(self, play: Play, side: str) -> list[str]:
        return list(dict.fromkeys(action.unit for action in self.offers(play, side)[:-1]))

    def hints(self, play: Play, side: str) -> dict[Action, str]:
        return {a: str(price(play, play.units[a.unit])) for a in self.offers(play, side)[:-1]}

    def prompt(self, play: Play, side: str) -> Prompt:
        left = counted(play.tracks.replacements.get(self.side, 0), "replacement point")
        text = f"You have {left}. Choose a unit to gain a step, or end the phase."
        return self.asking(play, text, unit_click="replace")

    @verb("replace UNIT", "Restore a step")
    def replace(self, play: Play, side: str, action: Action) -> None:
        unit = play.units[action.unit]
        self._restore(play, unit, unit.hex)
        play.log("{unit:name} regains a step.", _RULE, "replacements.cost", unit=unit.id)

    @verb("rebuild UNIT HEX", "Rebuild here")
    def rebuild(self, play: Play, side: str, action: Action) -> None:
        unit, path = play.units[action.unit], "replacements.hexes"
        if not unit.eliminated:
            raise play.refusal("{unit:name} has not been eliminated.", path, unit=unit.id)
        hexes = [h for h in depots(play, side) if can_stand(play, unit, h, in_zones=True)]
        if action.hex not in hexes:
            words = "The hexes where {unit:name} can return are {hexes}."
            raise play.refusal(words, path, unit=unit.id, hexes=hexes)
        self._restore(play, unit, action.hex)
        words = "{unit:name} returns at {hex:name}."
        play.log(words, path, _RULE, "replacements.cost", unit=unit.id, hex=action.hex)

    @verb("done", "End the phase")
    def done(self, play: Play, side: str, action: Action) -> None:
        self.close(play)

    def _restore(self, play: Play, unit: Unit, where: Hex) -> None:
        play.require(objections_to_replacing(play, self.side, unit, where))
        play.add_to("replacements", self.side, -price(play, unit))
        play.track(moved=(*play.tracks.moved, unit.id))
        unit = play.put(unit.with_steps(unit.steps + 1))
        play.place(play.change(unit, supplied=True, isolated=0), where)
