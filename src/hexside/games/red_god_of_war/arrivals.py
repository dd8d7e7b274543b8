"""Reinforcements, and the return of eliminated HQs."""

from typing import ClassVar

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Refused, limit, objection
from hexside.core.step import Decision, verb
from hexside.games.red_god_of_war.clauses import Clause
from hexside.games.red_god_of_war.position import Play, has_room, objections_to_stacking
from hexside.games.red_god_of_war.supply import add_chit, open_sources
from hexside.games.red_god_of_war.units import GERMAN, Supply, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.zones import ENEMY


class Placement(Decision[Play], frozen=True):
    """Units come onto the map. The owner is asked only where there is a choice of hex."""

    is_phase: ClassVar[bool] = True

    def is_mine(self, unit: Unit) -> bool:
        raise NotImplementedError

    def hexes(self, play: Play, unit: Unit) -> list[Hex]:
        raise NotImplementedError

    def enter(self, play: Play, unit: Unit, where: Hex) -> None:
        raise NotImplementedError

    def clause(self) -> str:
        return self.rule

    def due(self, play: Play) -> list[Unit]:
        awaited, turn = map(play.units.__getitem__, play.awaited), play.turn
        due = [u for u in awaited if u.arrives <= turn and u.side == self.side and self.is_mine(u)]
        return sorted(due, key=lambda unit: play.roster.rank[unit.id])

    def proceed(self, play: Play) -> bool:
        choices = [(unit, self.hexes(play, unit)) for unit in self.due(play)]
        for unit, hexes in choices:
            if len(hexes) == 1:
                self.enter(play, unit, hexes[0])
                return True
        if any(hexes for _, hexes in choices):
            return False
        play.finish()
        if choices:
            waiting = [unit.id for unit, _ in choices]
            play.note("No hex is open to {units:name} this turn.", self.rule, units=waiting)
        return True

    def offers(self, play: Play, side: str) -> list[Action]:
        return [
            Action("place", u.id, where) for u in self.due(play) for where in self.hexes(play, u)
        ]

    def yet_to_act(self, play: Play, side: str) -> list[str]:
        return [unit.id for unit in self.due(play) if self.hexes(play, unit)]

    @verb("place UNIT HEX")
    def place(self, play: Play, side: str, action: Action) -> None:
        unit = play.units[action.unit]
        if unit not in self.due(play):
            raise Refused(objection("{unit:name} is not due now.", self.rule, unit=unit.id))
        hexes = self.hexes(play, unit)
        if action.hex not in hexes:
            words = "The hexes open to {unit:name} are {hexes}."
            bar = objection if play.contact(side, action.hex) & ENEMY else limit
            play.require([bar(words, self.clause(), unit=unit.id, hexes=hexes)])
            if unit.eliminated:
                play.require(objections_to_stacking(play, [unit], action.hex))
        self.enter(play, unit, action.hex)


class Reinforcements(Placement, frozen=True, tag="reinforcements"):
    rule: ClassVar[str] = Clause.REINFORCEMENTS

    def prompt(self, play: Play, side: str) -> Prompt:
        return Prompt(title="Reinforcements", text="Choose an entry hex for each arriving unit.")

    def clause(self) -> str:
        return Clause.GERMAN_ARRIVALS if self.side == GERMAN else self.rule

    def is_mine(self, unit: Unit) -> bool:
        return not unit.eliminated

    def hexes(self, play: Play, unit: Unit) -> list[Hex]:
        return [where for where in unit.entry if not play.contact(unit.side, where) & ENEMY]

    def enter(self, play: Play, unit: Unit, where: Hex) -> None:
        play.note("{unit:name} arrives at {hex:name}.", self.clause(), unit=unit.id, hex=where)
        play.place(play.change(unit, arrives=0, entry=(), supply=Supply.COMBAT), where)
        if unit.is_hq:
            add_chit(play, unit)
            play.track(arrived=(*play.tracks.arrived, unit.id))


class ReturningHqs(Placement, frozen=True, tag="returning-hqs"):
    rule: ClassVar[str] = Clause.HQ_RETURN

    def prompt(self, play: Play, side: str) -> Prompt:
        return Prompt(title="Returning HQs", text="Choose a hex for each HQ that returns to play.")

    def is_mine(self, unit: Unit) -> bool:
        return unit.is_hq and unit.eliminated

    def hexes(self, play: Play, unit: Unit) -> list[Hex]:
        command = play.present(play.roster.commands[unit.id])
        own = {u.hex for u in command if u.hq == unit.id and not u.cut_off}
        for hexes in (own, open_sources(play, unit.side)):
            if roomy := sorted(where for where in hexes if has_room(play, [unit], where)):
                return roomy
        return []

    def enter(self, play: Play, unit: Unit, where: Hex) -> None:
        play.note("{unit:name} returns at {hex:name}.", Clause.HQ_RETURN, unit=unit.id, hex=where)
        play.place(play.change(unit, arrives=0, steps=1, supply=Supply.GENERAL), where)
