"""SS Panzer as the umpire sees it."""

from collections.abc import Iterator, Mapping
from typing import Any

from hexside.components.files import reading
from hexside.components.kit import Kit
from hexside.components.package import KitRuleset
from hexside.components.problems import is_collecting
from hexside.core.display import Dial, Face, Marker, Panel, Track
from hexside.core.errors import InputError
from hexside.core.rulebook import Options, Rulebook
from hexside.core.ruleset import Staging
from hexside.core.state import State
from hexside.games.ss_panzer import (
    aiming,
    air,
    closing,
    counters,
    display,
    fire,
    impulse,
    panels,
    recovery,
    routes,
    sequence,
    setup,
    support,
    victory,
)
from hexside.games.ss_panzer.charts import Charts, warn_of_stray_formations
from hexside.games.ss_panzer.inquiries import INQUIRIES
from hexside.games.ss_panzer.overlays import OVERLAYS
from hexside.games.ss_panzer.position import Play
from hexside.games.ss_panzer.tracks import Tracks
from hexside.games.ss_panzer.units import Unit
from hexside.mechanics.forces import printed_counters, scenario_forces


class SSPanzer(KitRuleset[Play, Unit]):
    state_type = State[Unit, Tracks]
    shared_hexes = True
    overlays = OVERLAYS
    inquiries = INQUIRIES
    steps = (
        sequence.Turn,
        sequence.NextImpulse,
        sequence.ChitDraw,
        recovery.Recovery,
        sequence.OpenImpulse,
        impulse.Impulse,
        routes.Travel,
        aiming.Aim,
        fire.Fire,
        support.Support,
        air.Approach,
        air.Scatter,
        air.Stray,
        closing.Entries,
        closing.EntryFire,
        closing.Engage,
        closing.CloseCombat,
        closing.CloseFire,
        closing.CloseLosses,
        sequence.EndOfTurn,
    )

    def __init__(self, kit: Kit, scenario: str, rulebook: Rulebook, options: Options) -> None:
        super().__init__(kit, scenario, rulebook, options)
        self.charts = Charts(kit, self.card, self.board)
        self._forces = scenario_forces(
            kit,
            self.card,
            lambda row: counters.make_unit(row, self.charts, self.board),
            shape=counters.Stated,
        )
        if is_collecting():
            warn_of_stray_formations(kit)
        with reading(self.card.file):
            self._opening = setup.opening(self._forces, self.charts, self.board)

    def counters(self) -> list[dict[str, Any]]:
        return printed_counters(self.kit.tables["units"], counters.Stated)

    def combat_tables(self) -> Mapping[str, Any]:
        return {"hits": fire.hit_chart()}

    def opening(self) -> setup.PanzerState:
        return self._opening.copy()

    def stage(self, staging: Staging) -> setup.PanzerState:
        return setup.stage(self._forces, self.charts, self.board, staging)

    def position(self, state: setup.PanzerState) -> Play:
        return Play(self, self.charts, state)

    def make_unit(self, play: Play, unit_id: str, fields: Mapping[str, Any]) -> Unit:
        return counters.make_unit({**fields, "id": unit_id}, self.charts, self.board)

    def flip(self, play: Play, unit: Unit) -> None:
        if unit.full_steps == 1:
            raise InputError(f"{unit.id} has one step, and no other side.")
        play.change(unit, steps=unit.full_steps - (unit.steps == unit.full_steps))

    def remove(self, play: Play, unit: Unit) -> None:
        play.change(unit, hex="", steps=0, suppressed=False)

    def restore(self, play: Play, unit: Unit, where: str) -> None:
        if unit.off_map:
            raise InputError("artillery and air units stay off the map.")
        play.change(unit, hex=where, steps=max(1, unit.steps), arrives=0, entry=())

    def dials(self, play: Play) -> list[Dial]:
        holders = [Dial(f"holder-{h}", side, self.sides) for h, side in play.tracks.control.items()]
        return [*super().dials(play), *holders]

    def set_dial(self, play: Play, name: str, value: str) -> None:
        play.track(control=play.tracks.control | {name.removeprefix("holder-"): value})

    def face(self, play: Play, unit: Unit) -> Face:
        return display.face(play, unit)

    def points(self, play: Play) -> dict[str, int]:
        return victory.points(play)

    def sequence(self, play: Play) -> Track | None:
        return panels.turn_track(play)

    def panels(self, play: Play) -> list[Panel]:
        return panels.panels(play, self.kit)

    def markers(self, play: Play) -> list[Marker]:
        return display.markers(play)

    def faults(self, play: Play) -> Iterator[str]:
        for unit in play.units.values():
            if not 0 <= unit.steps <= unit.full_steps or (unit.eliminated and unit.hex):
                yield f"{unit.id} has {unit.steps} steps"
            if unit.suppressed and not unit.hex:
                yield f"{unit.id} is suppressed, but not on the map"
