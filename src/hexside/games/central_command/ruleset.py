"""Central Command as the umpire sees it."""

from collections.abc import Iterator, Mapping
from typing import Any

from hexside.components.files import reading
from hexside.components.kit import Kit
from hexside.components.package import KitRuleset
from hexside.core.display import Dial, Face, Marker, Panel, Plot, Track
from hexside.core.errors import InputError
from hexside.core.rulebook import Options, Rulebook
from hexside.core.ruleset import Staging
from hexside.core.state import State
from hexside.games.central_command import (
    advance,
    air,
    arrivals,
    battleship,
    combat,
    counters,
    display,
    flight,
    lifting,
    movement,
    panels,
    reaction,
    results,
    retreat,
    sequence,
    setup,
)
from hexside.games.central_command.charts import Charts
from hexside.games.central_command.inquiries import INQUIRIES
from hexside.games.central_command.overlays import OVERLAYS
from hexside.games.central_command.position import Play
from hexside.games.central_command.tracks import Tracks
from hexside.games.central_command.units import Type, Unit
from hexside.games.central_command.victory import score
from hexside.mechanics.forces import printed_counters, scenario_forces


class CentralCommand(KitRuleset[Play, Unit]):
    state_type = State[Unit, Tracks]
    overlays = OVERLAYS
    inquiries = INQUIRIES
    steps = (
        sequence.Opening,
        arrivals.Option,
        sequence.PlayerTurn,
        sequence.Phase,
        air.AirArrivals,
        battleship.Deployment,
        battleship.SinkingRoll,
        air.Interdiction,
        air.Cutting,
        air.CutOff,
        movement.Movement,
        lifting.PickUp,
        lifting.Lift,
        flight.Interception,
        flight.Landing,
        combat.Declarations,
        combat.Declaration,
        reaction.Reaction,
        combat.GroundCombat,
        results.CombatRoll,
        results.Losses,
        retreat.Retreat,
        advance.OpenAdvance,
        advance.EchelonRoll,
        advance.Advance,
        air.AirLosses,
        air.AirLoss,
        sequence.EndOfPlayerTurn,
    )

    def __init__(self, kit: Kit, scenario: str, rulebook: Rulebook, options: Options) -> None:
        super().__init__(kit, scenario, rulebook, options)
        self.charts = Charts(kit, self.card, self.board, options)
        self._forces = scenario_forces(
            kit,
            self.card,
            lambda row: counters.make_unit(row, self.board),
            ["partner"],
            counters.Stated,
        )
        self._forces |= setup.painted_air(self.charts.conditions)
        with reading(self.card.file):
            self._opening = setup.opening(self._forces, self.charts, self.board)

    def counters(self) -> list[dict[str, Any]]:
        return printed_counters(self.kit.tables["units"], counters.Stated)

    def combat_tables(self) -> Mapping[str, Any]:
        return self.charts.tables

    def opening(self) -> setup.GulfState:
        return self._opening.copy()

    def stage(self, staging: Staging) -> setup.GulfState:
        return setup.stage(self._forces, self.charts, self.board, staging)

    def position(self, state: setup.GulfState) -> Play:
        return Play(self, self.charts, state)

    def make_unit(self, play: Play, unit_id: str, fields: Mapping[str, Any]) -> Unit:
        unit = counters.make_unit({**fields, "id": unit_id}, self.board)
        if unit.partner:
            raise InputError("a new unit cannot have a partner.")
        return unit

    def flip(self, play: Play, unit: Unit) -> None:
        if unit.reverse is None:
            raise InputError(f"{unit.id} has only one side.")
        play.put(unit.flipped())

    def remove(self, play: Play, unit: Unit) -> None:
        play.eliminate(unit)

    def restore(self, play: Play, unit: Unit, where: str) -> None:
        for each in play.with_rider(unit):
            play.change(each, eliminated=False, arrives=0, entry=())
        if not unit.is_air:
            play.place(unit, where)

    def dials(self, play: Play) -> list[Dial]:
        tracks = play.tracks
        return [
            *super().dials(play),
            Dial.numbered("chemical", tracks.chemical, 0, 9),
            Dial("tunnel", "blocked" if tracks.tunnel_blocked else "open", ("open", "blocked")),
        ]

    def set_dial(self, play: Play, name: str, value: str) -> None:
        if name == "chemical":
            play.track(chemical=int(value))
        else:
            play.track(tunnel_blocked=value == "blocked")

    def face(self, play: Play, unit: Unit) -> Face:
        return display.faces(play)[unit.id]

    def faces(self, play: Play) -> Mapping[str, Face]:
        return display.faces(play)

    def points(self, play: Play) -> dict[str, int]:
        return {side: score(play, side).total for side in self.sides}

    def sequence(self, play: Play) -> Track:
        return panels.turn_track(play)

    def panels(self, play: Play) -> list[Panel]:
        return panels.panels(play, self.kit)

    def markers(self, play: Play) -> list[Marker]:
        return display.markers(play)

    def plots(self, play: Play) -> list[Plot]:
        return display.plots(play)

    def faults(self, play: Play) -> Iterator[str]:
        for where, stack in play.stacks.items():
            if len({unit.side for unit in stack}) > 1:
                yield f"enemies share {where}"
        for unit in play.units.values():
            if unit.mounted and play.units[unit.partner].hex != unit.hex:
                yield f"{unit.id} is mounted, but not with its C"
            if unit.hex and play.terrain.is_sea(unit.hex) != (unit.type is Type.BATTLESHIP):
                yield f"{unit.id} is out of its element"
            if unit.eliminated and (unit.hex or unit.over):
                yield f"{unit.id} is eliminated, but in play"
