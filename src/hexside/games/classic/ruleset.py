"""A game from data alone, as the umpire sees it."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from hexside.components.kit import Kit
from hexside.components.package import KitRuleset
from hexside.components.problems import noting, reading
from hexside.core.action import id_among
from hexside.core.display import Dial, Face, Marker, Panel, Track
from hexside.core.errors import InputError
from hexside.core.rulebook import Options, Rulebook
from hexside.core.ruleset import Overlay, Staging
from hexside.core.state import State
from hexside.games.classic import (
    advance,
    arrivals,
    combat,
    dials,
    display,
    movement,
    panels,
    replacements,
    results,
    retreat,
    sequence,
    setup,
    supply,
    support,
    victory,
)
from hexside.games.classic.book import briefing
from hexside.games.classic.charts import Charts
from hexside.games.classic.counters import make_unit, plain_fields
from hexside.games.classic.inquiries import INQUIRIES
from hexside.games.classic.losses import groups_of, reduce_to
from hexside.games.classic.overlays import OVERLAYS
from hexside.games.classic.position import ClassicState, Play
from hexside.games.classic.stacking import objections_to_stacking
from hexside.games.classic.steps import Reminding
from hexside.games.classic.tracks import Tracks
from hexside.games.classic.units import Unit
from hexside.mechanics.odds import CombatTable


class Classic(KitRuleset[Play, Unit]):
    state_type = State[Unit, Tracks]
    overlays = OVERLAYS
    inquiries = INQUIRIES
    steps = (
        sequence.OpenTurn,
        sequence.WeatherRoll,
        sequence.OpenPhase,
        Reminding,
        replacements.Replacements,
        arrivals.Reinforcements,
        support.Support,
        combat.Declaration,
        support.CombatRoll,
        results.Losses,
        results.Reckoning,
        results.Exchange,
        retreat.Retreat,
        advance.Advance,
        advance.Counterstroke,
        combat.CombatPhase,
        movement.Movement,
        supply.Attrition,
        sequence.EndOfTurn,
        sequence.EndOfGame,
    )

    def __init__(self, kit: Kit, scenario: str, rulebook: Rulebook, options: Options) -> None:
        super().__init__(kit, scenario, rulebook, options)
        if len(self.sides) != 2:
            raise InputError(
                f"{self.card.file}: sides: it must name both. List them in order of play."
            )
        self.charts = Charts(kit, self.card, self.board, self.sides, options)
        self.turns = self.charts.turns
        self.card = replace(self.card, briefing=self.card.briefing or briefing(kit, self.charts))
        self.box = setup.counters_of(kit, self.charts)
        """Every counter of the game, in this scenario or not."""
        is_written = self.card.file.lower().endswith(".toml")
        with reading(self.card.file):
            self._forces = setup.forces_of(self.card, self.box, self.charts)
            play = setup.opening(self, self.charts, self._forces, named_in_setup=is_written)
            # An erratum that is switched off may leave a set-up as it was misprinted.
            if self.card.file and options == rulebook.choose():
                setup.check_setup(play)
        self._opening = play.state

    def opening(self) -> ClassicState:
        return self._opening.copy()

    def stage(self, staging: Staging) -> ClassicState:
        return setup.stage(self, self.charts, self.box, self._forces, staging)

    def position(self, state: ClassicState) -> Play:
        return Play(self, self.charts, state)

    def counters(self) -> list[dict[str, Any]]:
        found = []
        for key, fields in self.box.items():
            with noting(f"{self.kit.tables['units'].file}: unit {key}"):
                unit = make_unit(
                    fields, self.sides, self.board, self.charts.settings.steps.per_unit
                )
                plainest = {"type": unit.type, "steps": unit.steps, "range": unit.range}
                found.append(
                    to_builtins(unit)
                    | plainest
                    | dict(zip(("attack", "defense", "movement"), unit.faces[0], strict=True))
                )
        return found

    def combat_tables(self) -> dict[str, CombatTable]:
        return self.charts.tables

    def make_unit(self, play: Play, unit_id: str, fields: Mapping[str, Any]) -> Unit:
        stated = (
            self.box.get(id_among(unit_id, self.box), {}) | plain_fields(fields) | {"id": unit_id}
        )
        unit = make_unit(stated, self.sides, self.board, play.settings.steps.per_unit)
        broken = any(group in play.tracks.demoralised for group in groups_of(unit))
        return replace(unit, demoralised=unit.demoralised or broken)

    def counter_ids(self) -> tuple[str, ...]:
        return tuple(self.box)

    def overlays_in_use(self) -> Mapping[str, Overlay]:
        zones, lines = self.charts.settings.zones, self.charts.settings.supply
        used = {"zones": zones.kind != "none", "supply": bool(lines.sources or lines.units)}
        return {name: each for name, each in self.overlays.items() if used.get(name, True)}

    def flip(self, play: Play, unit: Unit) -> None:
        """Take a step off it; or from its last step, bring it back to full strength."""
        if unit.full_steps == 1:
            raise InputError(f"{unit.id} has one step, and no other side.")
        reduce_to(play, unit, unit.steps - 1 or unit.full_steps)

    def remove(self, play: Play, unit: Unit) -> None:
        reduce_to(play, unit, 0)

    def restore(self, play: Play, unit: Unit, where: str) -> None:
        unit = play.put(unit.with_steps(unit.steps or unit.full_steps))
        play.place(play.change(unit, arrives=0, entry=(), exited=False), where)

    def dials(self, play: Play) -> list[Dial]:
        return [*super().dials(play), *dials.dials(play)]

    def set_dial(self, play: Play, name: str, value: str) -> None:
        dials.set_dial(play, name, value)

    def face(self, play: Play, unit: Unit) -> Face:
        return display.face(play, unit)

    def faces(self, play: Play) -> Mapping[str, Face]:
        return display.faces(play)

    def points(self, play: Play) -> dict[str, int]:
        return {side: victory.score(play, side).total for side in self.sides}

    def sequence(self, play: Play) -> Track | None:
        return panels.turn_track(play)

    def panels(self, play: Play) -> list[Panel]:
        return panels.panels(play)

    def markers(self, play: Play) -> list[Marker]:
        return display.markers(play)

    def faults(self, play: Play) -> Iterator[str]:
        displacing = any(isinstance(s, retreat.Retreat) and not s.code for s in play.state.stack)
        at_start = {unit.id: unit.hex for unit in self._opening.units.values()}
        for where, stack in play.stacks.items():
            if len({unit.side for unit in stack}) > 1:
                yield f"both sides are in {where}"
            as_set_up = all(at_start.get(unit.id) == where for unit in stack)
            if not (
                displacing or as_set_up or play.allows(objections_to_stacking(play, stack, where))
            ):
                yield f"{where} is overstacked"
        for unit in play.units.values():
            if not 0 <= unit.steps <= unit.full_steps:
                yield f"{unit.id} has {unit.steps} steps"
            if unit.hex and (unit.eliminated or unit.exited or unit.arrives):
                yield f"{unit.id} is both on the map and off it"
        if min((0, *play.tracks.air.values(), *play.tracks.replacements.values())) < 0:
            yield "a side has overspent"
