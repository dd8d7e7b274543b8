"""Reinforcements."""

from collections.abc import Iterator
from typing import ClassVar

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note
from hexside.core.step import verb
from hexside.games.classic.passages import zone_costs
from hexside.games.classic.phases import is_played
from hexside.games.classic.places import rim
from hexside.games.classic.position import Play
from hexside.games.classic.reach import allowance
from hexside.games.classic.stacking import objections_to_stacking
from hexside.games.classic.steps import DONE, PhaseStep
from hexside.games.classic.units import Unit
from hexside.hexes.labels import Hex
from hexside.hexes.search import UNLIMITED
from hexside.mechanics.movement import POINT
from hexside.mechanics.zones import ENEMY


def due(play: Play, side: str) -> list[Unit]:
    turn = play.turn
    return [unit for unit in play.units.values() if 0 < unit.arrives <= turn and unit.side == side]


def can_stand(play: Play, unit: Unit, where: Hex, *, in_zones: bool) -> bool:
    """Whether a unit may be set down in a hex, if there is room."""
    if play.contact(unit.side, where) & ENEMY or (play.in_zone(unit.side, where) and not in_zones):
        return False
    return play.charts.terrain.entry(play.charts.mobility(unit), where).cost is not None


def entries(play: Play, unit: Unit) -> list[Hex]:
    """The hexes that the enemy leaves open to it, room or no room."""
    rule, board = play.settings.reinforcements, play.board
    in_zones = rule.in_zones and play.allows(_to_entering_zones(play, unit))
    hexes = [where for where in unit.entry if can_stand(play, unit, where, in_zones=in_zones)]
    if hexes or rule.blocked == "wait":
        return hexes
    distances = {
        where: min(board.distance(where, entry) for entry in unit.entry)
        for where in rim(board)
        if can_stand(play, unit, where, in_zones=in_zones)
    }
    return [where for where, far in distances.items() if far == min(distances.values())]


def _to_entering_zones(play: Play, unit: Unit) -> Iterator[Note]:
    return play.forbidding(unit, "may_enter_zones", "enter an enemy zone of control")


def _price_of_entry(play: Play, unit: Unit, where: Hex) -> int:
    """For the hex, and once more for each unit that has come that way in this turn."""
    cost = play.charts.terrain.entry(play.charts.mobility(unit), where).cost or 0
    return cost * (1 + play.tracks.entered.count(where))


def _to_arriving(play: Play, unit: Unit, where: Hex) -> Iterator[Note]:
    """To its taking a hex that the enemy leaves open."""
    if play.in_zone(unit.side, where):
        yield from _to_entering_zones(play, unit)
    yield from objections_to_stacking(play, [unit], where)
    is_behind = where in play.tracks.entered
    if is_behind and _price_of_entry(play, unit, where) > allowance(play, unit) * POINT:
        words = "{unit:name} is too far back in the column to reach {hex:name} in this turn."
        yield play.law.said(words, "reinforcements.pay_entry", unit=unit.id, hex=where)


def placings(play: Play, side: str) -> list[Action]:
    """In a movement phase, these are of units that found no room when they were due."""
    return [
        Action("place", unit.id, where)
        for unit in due(play, side)
        if _is_its_phase(play, unit)
        for where in entries(play, unit)
        if play.allows(_to_arriving(play, unit, where))
    ]


def bring_on(play: Play, side: str, unit: Unit, where: Hex) -> None:
    paths = ["reinforcements.arrival", f"units.{unit.id}.arrives", f"units.{unit.id}.entry"]
    if unit not in due(play, side) or not _is_its_phase(play, unit):
        raise play.refusal("{unit:name} is not due now.", *paths, unit=unit.id)
    hexes = entries(play, unit)
    if where not in hexes:
        if where in unit.entry and play.in_zone(side, where):
            play.require(_to_entering_zones(play, unit))
        words = "The hexes open to {unit:name} are {hexes}."
        raise play.refusal(words, *paths, "reinforcements.in_zones", unit=unit.id, hexes=hexes)
    play.require(_to_arriving(play, unit, where))
    paths += ["reinforcements.blocked"] * (where not in unit.entry)
    paths += ["reinforcements.in_zones"] * play.in_zone(side, where)
    if play.settings.reinforcements.pay_entry:
        paths.append("reinforcements.pay_entry")
        in_zone = play.in_zone(side, where)
        cost = _price_of_entry(play, unit, where) + in_zone * zone_costs(play.settings)[0]
        held = in_zone and play.settings.zones.kind != "cost"
        if held or play.charts.terrain.entry(play.charts.mobility(unit), where).stops:
            cost = UNLIMITED
        play.track(spent=play.tracks.spent | {unit.id: cost}, entered=(*play.tracks.entered, where))
    play.log("{unit:name} arrives at {hex:name}.", *paths, unit=unit.id, hex=where)
    play.place(play.change(unit, arrives=0, entry=()), where)


def _is_its_phase(play: Play, unit: Unit) -> bool:
    """One in which it moves, once a phase in which it could have arrived has begun."""
    return play.takes_part(unit) and any(
        (phase.kind, phase.side) == ("reinforcements", unit.side)
        and is_played(phase, play.turn)
        and unit.type in (phase.types or (unit.type,))
        for phase in play.charts.phases[: play.tracks.phase + 1]
    )


class Reinforcements(PhaseStep, frozen=True, tag="reinforcements"):
    """The owner is asked only where there is a choice."""

    topic: ClassVar[str] = "reinforcements"

    def proceed(self, play: Play) -> bool:
        actions = placings(play, self.side)
        if not actions:
            play.finish()
            if waiting := [unit.id for unit in due(play, self.side) if play.takes_part(unit)]:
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
