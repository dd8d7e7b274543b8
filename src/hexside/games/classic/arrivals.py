"""Reinforcements."""

from typing import ClassVar

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.step import verb
from hexside.games.classic.places import rim
from hexside.games.classic.position import Play
from hexside.games.classic.reach import allowance
from hexside.games.classic.stacking import has_room, objections_to_stacking
from hexside.games.classic.steps import DONE, PhaseStep
from hexside.games.classic.units import Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import POINT
from hexside.mechanics.zones import ENEMY


def due(play: Play, side: str) -> list[Unit]:
    turn = play.turn
    return [unit for unit in play.units.values() if 0 < unit.arrives <= turn and unit.side == side]


def can_stand(play: Play, unit: Unit, where: Hex, *, in_zones: bool) -> bool:
    """Whether a unit may be set down in a hex, if there is room."""
    if play.contact(unit.side, where) & ENEMY or (play.in_zone(unit.side, where) and not in_zones):
        return False
    return play.charts.terrain.cost_of_entry(play.charts.mobility(unit), where) is not None


def entries(play: Play, unit: Unit) -> list[Hex]:
    """The hexes that the enemy leaves open to it, room or no room."""
    rule, board = play.settings.reinforcements, play.board
    hexes = [h for h in unit.entry if can_stand(play, unit, h, in_zones=rule.in_zones)]
    if hexes or rule.blocked == "wait":
        return hexes
    distances = {
        where: min(board.distance(where, entry) for entry in unit.entry)
        for where in rim(board)
        if can_stand(play, unit, where, in_zones=rule.in_zones)
    }
    return [where for where, far in distances.items() if far == min(distances.values())]


def placings(play: Play, side: str) -> list[Action]:
    """In a movement phase, these are of units that found no room when they were due."""
    return [
        Action("place", unit.id, where)
        for unit in due(play, side)
        if _is_its_phase(play, unit)
        for where in entries(play, unit)
        if has_room(play, [unit], where)
    ]


def bring_on(play: Play, side: str, unit: Unit, where: Hex) -> None:
    paths = ["reinforcements.arrival", f"units.{unit.id}.arrives", f"units.{unit.id}.entry"]
    if unit not in due(play, side) or not _is_its_phase(play, unit):
        raise play.refusal("{unit:name} is not due now.", *paths, unit=unit.id)
    hexes = entries(play, unit)
    if where not in hexes:
        words = "The hexes open to {unit:name} are {hexes}."
        raise play.refusal(words, *paths, "reinforcements.in_zones", unit=unit.id, hexes=hexes)
    play.require(objections_to_stacking(play, [unit], where))
    paths += ["reinforcements.blocked"] * (where not in unit.entry)
    paths += ["reinforcements.in_zones"] * play.in_zone(side, where)
    if play.settings.reinforcements.pay_entry:
        paths.append("reinforcements.pay_entry")
        cost = play.charts.terrain.cost_of_entry(play.charts.mobility(unit), where) or 0
        cost *= 1 + play.tracks.entered.count(where)
        if play.in_zone(side, where) and play.settings.zones.kind != "cost":
            cost = allowance(play, unit) * POINT
        play.track(spent=play.tracks.spent | {unit.id: cost}, entered=(*play.tracks.entered, where))
    play.log("{unit:name} arrives at {hex:name}.", *paths, unit=unit.id, hex=where)
    play.place(play.change(unit, arrives=0, entry=()), where)


def _is_its_phase(play: Play, unit: Unit) -> bool:
    phases, now = play.charts.phases, play.tracks.phase
    begun = any(p.kind == "reinforcements" and p.side == unit.side for p in phases[: now + 1])
    return begun and unit.type in (play.phase.types or (unit.type,))


class Reinforcements(PhaseStep, frozen=True, tag="reinforcements"):
    """The owner is asked only where there is a choice."""

    topic: ClassVar[str] = "reinforcements"

    def proceed(self, play: Play) -> bool:
        actions = placings(play, self.side)
        if not actions:
            play.finish()
            if waiting := [unit.id for unit in due(play, self.side)]:
                words = "For now, no hex is open to {units:name}."
                play.log(words, "reinforcements.blocked", units=waiting)
            return True
        if len(actions) == 1 and not play.settings.reinforcements.may_delay:
            self.place(play, self.side, actions[0])
            return True
        return False

    def is_idle(self, play: Play) -> bool:
        return not due(play, self.side)

    def offers(self, play: Play, side: str) -> list[Action]:
        return placings(play, side) + [DONE] * play.settings.reinforcements.may_delay

    def yet_to_act(self, play: Play, side: str) -> list[str]:
        return list(dict.fromkeys(action.unit for action in placings(play, side)))

    def prompt(self, play: Play, side: str) -> Prompt:
        return self.asking(play, "Choose an arriving unit, and then its entry hex.")

    @verb("place UNIT HEX")
    def place(self, play: Play, side: str, action: Action) -> None:
        bring_on(play, side, play.units[action.unit], action.hex)

    @verb("done", "Hold the rest back")
    def done(self, play: Play, side: str, action: Action) -> None:
        if not play.settings.reinforcements.may_delay:
            raise play.refusal("Reinforcements cannot be held back.", "reinforcements.may_delay")
        play.finish()
        play.log("The other reinforcements are held back.", "reinforcements.may_delay")
