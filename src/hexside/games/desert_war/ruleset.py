"""Desert War as the umpire sees it."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from hexside.components.files import reading
from hexside.components.kit import Kit, fit_or_prune
from hexside.components.package import KitRuleset
from hexside.core.display import Dial, Face, Marker, Panel, Plot, Track
from hexside.core.errors import InputError
from hexside.core.rulebook import Options, Rulebook
from hexside.core.ruleset import Staging
from hexside.core.state import State
from hexside.games.desert_war import (
    aftermath,
    combat,
    counters,
    display,
    entrenching,
    fire,
    movement,
    orders,
    overrun,
    panels,
    panic,
    sequence,
    setup,
    timing,
    victory,
)
from hexside.games.desert_war.charts import Charts, UnitType
from hexside.games.desert_war.inquiries import INQUIRIES
from hexside.games.desert_war.numbers import Conditions
from hexside.games.desert_war.overlays import OVERLAYS
from hexside.games.desert_war.position import Play
from hexside.games.desert_war.tracks import Tracks
from hexside.games.desert_war.units import Unit
from hexside.mechanics.forces import known_hexes, printed_counters


class DesertWar(KitRuleset[Play, Unit]):
    state_type = State[Unit, Tracks]
    secret_orders = True
    overlays = OVERLAYS
    inquiries = INQUIRIES
    steps = (
        sequence.Opening,
        entrenching.OpenEntrenching,
        entrenching.Entrenching,
        sequence.Turn,
        orders.Orders,
        sequence.Execution,
        panic.PanicDigit,
        panic.PanicMove,
        combat.CombatPhase,
        fire.Attack,
        combat.EndOfCombat,
        movement.Stride,
        movement.Opportunities,
        overrun.Overruns,
        overrun.Counterattack,
        movement.EndOfMovement,
        aftermath.MineEffects,
        aftermath.EndOfMineEffects,
        aftermath.RecoveryPhase,
        aftermath.Recovery,
        sequence.EndOfTurn,
    )

    def __init__(self, kit: Kit, scenario: str, rulebook: Rulebook, options: Options) -> None:
        super().__init__(_with_mines(kit, scenario), scenario, rulebook, options)
        self.charts = Charts(kit, self.card, self.board)
        with reading(self.card.file):
            self._forces, self._first = setup.order_of_battle(kit, self.charts, options, self.board)
            self._opening = setup.opening(self._forces, self._first, self.charts, self.board)

    def counters(self) -> list[dict[str, Any]]:
        return printed_counters(self.kit.tables["types"], UnitType)

    def combat_tables(self) -> Mapping[str, Any]:
        return {"combat": self.charts.table}

    def opening(self) -> setup.DesertState:
        return self._opening.copy()

    def stage(self, staging: Staging) -> setup.DesertState:
        return setup.stage(self._forces, self._first, self.charts, self.board, staging)

    def position(self, state: setup.DesertState) -> Play:
        return Play(self, self.charts, state)

    def make_unit(self, play: Play, unit_id: str, fields: Mapping[str, Any]) -> Unit:
        unit = counters.make_unit({**fields, "id": unit_id}, self.charts, self.board, play.turn)
        if unit.carrier:
            raise InputError("a new unit cannot begin as a passenger.")
        return unit

    def flip(self, play: Play, unit: Unit) -> None:
        """The howitzer shows its other weapon; any other unit is disrupted, or no longer is."""
        if unit.other:
            aftermath.change_weapon(play, play.change(unit, order=None))
        else:
            play.change(unit, disruption=0 if unit.disruption else 1)

    def remove(self, play: Play, unit: Unit) -> None:
        timing.eliminate(play, unit)

    def restore(self, play: Play, unit: Unit, where: str) -> None:
        if unit.off_map:
            raise InputError("a battery stays off the map.")
        play.change(unit, eliminated=False, wreck="", hit=False, mined=False)
        play.place(play.change(unit, disruption=0, pinned_through=0), where)

    def dials(self, play: Play) -> list[Dial]:
        return [Dial.numbered(f"{s}-panic", play.tracks.panic[s], 0, 10) for s in self.sides]

    def set_dial(self, play: Play, name: str, value: str) -> None:
        play.track(panic=play.tracks.panic | {name.removesuffix("-panic"): int(value)})

    def face(self, play: Play, unit: Unit) -> Face:
        return display.face(play, unit)

    def points(self, play: Play) -> dict[str, int]:
        return {side: victory.score(play, side).total for side in self.sides}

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
            settled = {u.side for u in stack if not u.carrier and overrun.overrun_hex(u) != where}
            if len(settled) > 1:
                yield f"both sides are in {where}"
        for unit in play.units.values():
            if unit.carrier and play.units[unit.carrier].hex != unit.hex:
                yield f"{unit.id} is not with its carrier"
            if unit.eliminated == bool(unit.hex) and not unit.off_map:
                yield f"{unit.id} is neither on the map nor eliminated"
            if unit.hex and unit.disruption >= play.numbers.disruption.fatal:
                yield f"{unit.id} has outlived its disruption"


def _with_mines(kit: Kit, scenario: str) -> Kit:
    """Minefields are terrain, which the scenario adds to the map."""
    card, terrain = kit.scenarios[scenario], dict(kit.map.terrain)
    with reading(card.file), reading("conditions"):
        for where in known_hexes(
            fit_or_prune(card.conditions, Conditions, {}).mines, terrain
        ).values():
            terrain[where] = tuple(dict.fromkeys((*terrain[where], "minefield")))
    return replace(kit, map=replace(kit.map, terrain=terrain))
