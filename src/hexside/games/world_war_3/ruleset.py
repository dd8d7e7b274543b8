"""World War 3 as the umpire sees it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from hexside.components.kit import Kit
from hexside.components.package import KitRuleset
from hexside.core.display import Dial, Face, Marker, Panel, Plot, Track
from hexside.core.errors import InputError
from hexside.core.rulebook import Options, Rulebook
from hexside.core.ruleset import Staging
from hexside.core.state import State
from hexside.games.world_war_3 import (
    aftermath,
    alliances,
    battles,
    counters,
    deployment,
    display,
    land_combat,
    marching,
    naval_combat,
    nuclear,
    panels,
    production,
    sailing,
    sequence,
    setup,
    supply,
    victory,
    voyage,
)
from hexside.games.world_war_3.charts import Charts
from hexside.games.world_war_3.inquiries import INQUIRIES
from hexside.games.world_war_3.overlays import OVERLAYS
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.tracks import Tracks
from hexside.games.world_war_3.units import NEUTRAL, SHIPS, TWO_SIDED, Unit
from hexside.hexes.labels import Hex, meant

_UNDER_WAY = (voyage.Voyage, battles.Declaration, battles.BattleRoll, aftermath.Aftermath)


class WorldWar3(KitRuleset[Play, Unit]):
    state_type = State[Unit, Tracks]
    overlays = OVERLAYS
    inquiries = INQUIRIES
    steps = (
        sequence.Opening,
        deployment.OpenDeployment,
        deployment.Deployment,
        deployment.Deployed,
        sequence.StartOfTurn,
        alliances.AllianceDigit,
        sequence.PlayerTurn,
        deployment.Arrivals,
        supply.TraceSupply,
        sequence.OpenPhase,
        nuclear.NuclearPhase,
        nuclear.Escalation,
        sailing.NavalMovement,
        voyage.Voyage,
        voyage.TransitDeclaration,
        naval_combat.NavalCombat,
        naval_combat.NavalDeclaration,
        naval_combat.NavalRoll,
        battles.Losses,
        marching.LandMovement,
        land_combat.LandCombat,
        land_combat.LandDeclaration,
        land_combat.LandRoll,
        aftermath.Retreat,
        aftermath.Aftermath,
        aftermath.Advance,
        production.Production,
        sequence.EndOfPhase,
        sequence.EndOfTurn,
        victory.Victory,
    )

    def __init__(self, kit: Kit, scenario: str, rulebook: Rulebook, options: Options) -> None:
        super().__init__(kit, scenario, rulebook, options)
        if len(self.sides) < 2:
            raise InputError(f"{self.card.file}: a scenario needs two sides or three.")
        self.side_names = {**self.side_names, NEUTRAL: "Neutral"}
        self.charts = Charts(kit, self.card, self.board, rulebook, options)
        self._forces = setup.scenario_forces(self.charts, options.readings["nuclear"] == "on")
        self._opening = setup.opening(
            self._forces, self.charts, self.sides, self.charts.lists.places
        )
        self._oil = display.OilDrawn()

    def counters(self) -> list[dict[str, Any]]:
        rows = [row for _, row in self.kit.tables["forces"].records(dict[str, Any])]
        for row in rows:
            row |= {
                n: int(row[n]) for n in ("points", "number", "turn") if row.get(n, "").isdecimal()
            }
            row |= {"hex": meant(row.get("hex", ""), self.kit.map.terrain) or ""}
        return rows

    def combat_tables(self) -> Mapping[str, Any]:
        return {"land": self.charts.land, "naval": self.charts.naval}

    def opening(self) -> setup.WorldState:
        return self._opening.copy()

    def stage(self, staging: Staging) -> setup.WorldState:
        return setup.stage(self._forces, self.charts, self, staging)

    def position(self, state: setup.WorldState) -> Play:
        return Play(self, self.charts, state)

    def make_unit(self, play: Play, unit_id: str, fields: Mapping[str, Any]) -> Unit:
        unit = counters.make_unit({**fields, "id": unit_id}, self.charts, play.tracks.blocs)
        if unit.side not in (*self.sides, NEUTRAL):
            raise InputError(f"the {unit.side} side does not play in this scenario.")
        return unit

    def flip(self, play: Play, unit: Unit) -> None:
        if unit.type not in TWO_SIDED:
            raise InputError(f"{unit.id} has no depleted side.")
        play.change(unit, depleted=not unit.depleted)

    def remove(self, play: Play, unit: Unit) -> None:
        play.remove(unit)

    def restore(self, play: Play, unit: Unit, where: str) -> None:
        play.place(play.change(unit, points=unit.points or 1, sunk=False, arrives=0, owed=0), where)

    def check_place(self, play: Play, unit: Unit, where: Hex) -> None:
        if not counters.can_stand(self.charts, unit, where):
            raise InputError(f"{where} is no place for {unit.id}.")
        if unit.type not in SHIPS and play.hostile_land(unit.side, where):
            raise InputError(f"{where} holds enemy land units; move or remove them first.")
        # Elsewhere it could be attacked, and nobody would choose its losses or its retreat.
        if unit.side == NEUTRAL and unit.ashore and play.holder(where) != NEUTRAL:
            raise InputError(f"{unit.id} is neutral, and {where} is not.")

    def dials(self, play: Play) -> list[Dial]:
        choices = (*self.sides, NEUTRAL)
        # A country cannot change sides with its ships under way, or its troops in a battle.
        busy = any(isinstance(step, _UNDER_WAY) for step in play.state.stack)
        countries = [c for c in self.charts.countries if play.world.home(c) and not busy]
        return [
            *super().dials(play),
            Dial.numbered("production", play.tracks.purse, 0, 60),
            *(Dial(country, play.bloc(country), choices) for country in countries),
        ]

    def set_dial(self, play: Play, name: str, value: str) -> None:
        if name == "production":
            play.track(purse=int(value))
        else:
            alliances.check_realignment(play, name, value)
            alliances.realign(play, name, value)

    def face(self, play: Play, unit: Unit) -> Face:
        return display.face(play, unit)

    def faces(self, play: Play) -> Mapping[str, Face]:
        return {u.id: display.face(play, u) for u in play.units.values() if u.points or u.sunk}

    def points(self, play: Play) -> dict[str, int]:
        return {side: victory.score(play, side).total for side in self.sides}

    def sequence(self, play: Play) -> Track:
        return panels.turn_track(play)

    def panels(self, play: Play) -> list[Panel]:
        return panels.panels(play, self._oil(play))

    def markers(self, play: Play) -> list[Marker]:
        return display.markers(play, self._oil(play))

    def territory(self, play: Play) -> Mapping[str, Sequence[Hex]]:
        return display.territory(play)

    def plots(self, play: Play) -> list[Plot]:
        return display.plots(play, self._oil(play))

    def faults(self, play: Play) -> Iterator[str]:
        for where, stack in play.stacks.items():
            armies = {unit.side for unit in stack if unit.ashore and not unit.origin}
            if len(armies) > 1:
                yield f"two sides' land units are in {where}"
            if armies and play.holder(where) not in (*armies, ""):
                yield f"{where} is not held by the side that stands in it"
        for unit in play.units.values():
            if unit.points < 0 or bool(unit.points) != bool(unit.hex or unit.arrives or unit.owed):
                yield f"{unit.id} has {unit.points} points"
            if unit.hex and not unit.aboard and not counters.can_stand(self.charts, unit, unit.hex):
                yield f"{unit.id} cannot be in {unit.hex}"
        for country, start in play.tracks.garrisons.items():
            if production.garrison(play, country) > start:
                yield f"{country} has more self-defence than it started with"
        if play.tracks.purse < 0:
            yield "a side has overspent"
