"""Red God of War as the umpire sees it."""

from collections.abc import Iterator, Mapping
from typing import Any

from hexside.components.files import reading
from hexside.components.kit import Kit
from hexside.components.package import KitRuleset
from hexside.core.display import Dial, Face, Marker, Panel, Track
from hexside.core.errors import InputError
from hexside.core.rulebook import Options, Rulebook
from hexside.core.ruleset import Staging
from hexside.core.state import State
from hexside.games.red_god_of_war import (
    arrivals,
    combat,
    command,
    counters,
    display,
    movement,
    overrun,
    panels,
    results,
    sequence,
    setup,
    supply,
    victory,
)
from hexside.games.red_god_of_war.charts import Charts
from hexside.games.red_god_of_war.inquiries import INQUIRIES
from hexside.games.red_god_of_war.numbers import Weather
from hexside.games.red_god_of_war.overlays import OVERLAYS
from hexside.games.red_god_of_war.position import Play
from hexside.games.red_god_of_war.tracks import Tracks
from hexside.games.red_god_of_war.units import Supply, Unit
from hexside.mechanics.forces import printed_counters, scenario_forces


class RedGodOfWar(KitRuleset[Play, Unit]):
    state_type = State[Unit, Tracks]
    overlays = OVERLAYS
    inquiries = INQUIRIES
    steps = (
        sequence.Opening,
        sequence.InitialSegment,
        sequence.WeatherRoll,
        command.CommandRoll,
        supply.TraceSupply,
        arrivals.ReturningHqs,
        supply.Income,
        supply.OpenAllocation,
        supply.Allocation,
        arrivals.Reinforcements,
        sequence.NextImpulse,
        sequence.ChitDraw,
        sequence.OpenPhase,
        movement.Movement,
        combat.CombatPhase,
        combat.Declaration,
        combat.CombatRoll,
        results.Losses,
        results.Retreat,
        results.Advance,
        overrun.Breakthrough,
        sequence.EndOfImpulse,
        sequence.TurnEndRoll,
        sequence.EndOfTurn,
        victory.Victory,
    )

    def __init__(self, kit: Kit, scenario: str, rulebook: Rulebook, options: Options) -> None:
        super().__init__(kit, scenario, rulebook, options)
        self.charts = Charts(kit, self.card, self.board)
        self._forces = scenario_forces(
            kit, self.card, lambda row: counters.make_unit(row, self.board), ["hq"], counters.Stated
        )
        with reading(self.card.file):
            self._opening = setup.opening(self._forces, self.charts, self.board)

    def counters(self) -> list[dict[str, Any]]:
        return printed_counters(self.kit.tables["units"], counters.Stated)

    def combat_tables(self) -> Mapping[str, Any]:
        return {"combat": self.charts.table}

    def opening(self) -> setup.RedState:
        return self._opening.copy()

    def stage(self, staging: Staging) -> setup.RedState:
        return setup.stage(self._forces, self.charts, self.board, staging, self.options)

    def position(self, state: setup.RedState) -> Play:
        return Play(self, self.charts, state)

    def make_unit(self, play: Play, unit_id: str, fields: Mapping[str, Any]) -> Unit:
        unit = counters.make_unit({**fields, "id": unit_id}, self.board)
        setup.check_assignment(unit, play.units)
        return unit

    def flip(self, play: Play, unit: Unit) -> None:
        if unit.is_hq:
            play.change(unit, supply=Supply.GENERAL if unit.supplied else Supply.COMBAT)
        elif unit.full_steps == 1:
            raise InputError(f"{unit.id} has one step, and no other side.")
        else:
            play.put(unit.with_steps(unit.full_steps - (not unit.reduced)))

    def remove(self, play: Play, unit: Unit) -> None:
        play.eliminate(unit)

    def restore(self, play: Play, unit: Unit, where: str) -> None:
        unit = play.put(unit.with_steps(max(unit.steps, 1)))
        play.place(play.change(unit, arrives=0, entry=()), where)

    def dials(self, play: Play) -> list[Dial]:
        tracks = play.tracks
        return [
            Dial("weather", str(tracks.weather), tuple(map(str, Weather))),
            *super().dials(play),
            *(
                Dial.numbered(name, getattr(tracks, name), 1, len(command.track_boxes(play, name)))
                for name in command.TRACK_NAMES
            ),
            *(Dial.numbered(f"{s}-supply", tracks.supply_points[s], 0, 30) for s in self.sides),
        ]

    def set_dial(self, play: Play, name: str, value: str) -> None:
        if name == "weather":
            play.track(weather=Weather(value))
        elif name in command.TRACK_NAMES:
            play.track(**{name: int(value)})
        else:
            play.set_supply_points(name.removesuffix("-supply"), int(value))

    def face(self, play: Play, unit: Unit) -> Face:
        return display.face(play, unit)

    def points(self, play: Play) -> dict[str, int]:
        return {side: victory.score(play, side).total for side in self.sides}

    def sequence(self, play: Play) -> Track | None:
        return panels.turn_track(play)

    def panels(self, play: Play) -> list[Panel]:
        return panels.panels(play, self.kit)

    def markers(self, play: Play) -> list[Marker]:
        return display.markers(play)

    def faults(self, play: Play) -> Iterator[str]:
        entries = {where for group in self.card.reinforcements for where in group.entry}
        limits = play.numbers.stacking
        for where, stack in play.stacks.items():
            if len({unit.side for unit in stack}) > 1:
                yield f"both sides are in {where}"
            divisions = sum(unit.is_division for unit in stack)
            crowded = divisions > limits.divisions or len(stack) - divisions > limits.others
            if crowded and where not in entries and not play.options.warn:
                yield f"{where} is overstacked"
        for unit in play.units.values():
            if not 0 <= unit.steps <= unit.full_steps or (unit.eliminated and unit.hex):
                yield f"{unit.id} has {unit.steps} steps"
            if unit.supply_points < 0:
                yield f"{unit.id} has overspent"
        if min(play.tracks.supply_points.values()) < 0:
            yield "a side has overspent"
