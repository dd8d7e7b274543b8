"""The movement phase and the mechanized movement phase."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar, Self

from msgspec.structs import replace

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, Refused, limit, objection
from hexside.core.step import Effect, verb
from hexside.games.red_god_of_war.allowance import allowance, end_move, movement_left
from hexside.games.red_god_of_war.clauses import Clause
from hexside.games.red_god_of_war.combat import declare
from hexside.games.red_god_of_war.command import able_to_act, objections_to_acting
from hexside.games.red_god_of_war.overrun import overrun_targets
from hexside.games.red_god_of_war.position import Play, has_room, objections_to_stacking
from hexside.games.red_god_of_war.rail import counts_for_more, objections_to_entraining, railway
from hexside.games.red_god_of_war.units import Unit
from hexside.hexes.labels import Hex
from hexside.hexes.search import UNLIMITED
from hexside.mechanics.leeway import stretch
from hexside.mechanics.movement import POINT, Reach, points
from hexside.mechanics.selection import Selecting
from hexside.mechanics.zones import ENEMY_ZONE

_PHASE_RULE = {False: Clause.MOVEMENT, True: Clause.MECHANIZED_PHASE}

DONE, HOLD, ENTRAIN, DESELECT = map(Action, ("done", "hold", "entrain", "deselect"))


def movement_range(play: Play, unit: Unit) -> Reach:
    tracks, last = play.state.tracks, play.ranged
    if last and last[0] is unit and last[1] is tracks:
        return last[2]
    reach = play.terrain.march[unit.is_mechanized].reach(
        play.flags[unit.side],
        [unit.hex],
        movement_left(play, unit),
        one_hex=unit.movement > 0 and unit.id not in tracks.spent,
    )
    play.ranged = unit, tracks, reach
    return reach


class Movement(Selecting[Play], frozen=True, tag="movement"):
    rule: ClassVar[str] = Clause.MOVEMENT
    is_phase: ClassVar[bool] = True
    mechanized: bool = False
    by_rail: bool = False

    def offers(self, play: Play, side: str) -> list[Action]:
        if not self.selected:
            able, moved = able_to_act(play, side), play.state.tracks.moved
            movers = able.movers[self.mechanized].copy()
            for key in moved:
                movers.pop(key, None)
            actions = [*movers.values()]
            if able.overrunners:
                for where in overrun_targets(play, side):
                    actions.append(Action("overrun", hex=where))
            actions.append(DONE)
            return actions
        unit = play.units[self.selected]
        if self.by_rail:
            stations = railway(play, unit).hexes()[1:]
            trips = [Action("rail", hex=stop) for stop in stations if has_room(play, [unit], stop)]
            return [*trips, HOLD, DESELECT]
        hexes, moves = movement_range(play, unit).numbers[1:], play.charts.moves
        for number in play.full[unit.is_division].intersection(hexes):
            if not has_room(play, [unit], moves[number].hex):
                hexes.remove(number)
        actions = [*map(moves.__getitem__, hexes)]
        on_rails = not self.mechanized and unit.hex in play.terrain.stations
        if on_rails and play.allows(objections_to_entraining(play, unit, self.mechanized)):
            actions.append(ENTRAIN)
        actions += HOLD, DESELECT
        return actions

    def is_idle(self, play: Play) -> bool:
        """At the start of the phase."""
        return not able_to_act(play, self.side).movers[self.mechanized]

    def yet_to_act(self, play: Play, side: str) -> list[str]:
        active = play.present(play.tracks.active)
        return [unit.id for unit in active if play.allows(self._to_moving(play, unit))]

    def prompt(self, play: Play, side: str) -> Prompt:
        title = "Mechanized movement" if self.mechanized else "Movement"
        if not self.selected:
            who = "a cavalry or mechanized unit" if self.mechanized else "an activated unit"
            text = f"Select {who} to move, or an enemy hex to overrun, or end the phase."
            return Prompt(title=title, text=text, unit_click="select", hex_click="overrun")
        unit = play.units[self.selected]
        left = points(movement_left(play, unit))
        how = "Choose a station." if self.by_rail else f"Movement points: {left}. Choose a hex."
        return Prompt(
            title=title,
            text=f"{unit.name or unit.id} is selected. {how}",
            chosen=(unit.id,),
            hex_click="rail" if self.by_rail else "move",
            cancel="deselect",
        )

    def hints(self, play: Play, side: str) -> dict[Action, str]:
        if not self.selected or self.by_rail:
            return {}
        reach = movement_range(play, play.units[self.selected])
        return {Action("move", hex=where): points(reach.cost(where)) for where in reach.hexes()}

    def mended(self, play: Play) -> Self:
        return replace(self, selected="", by_rail=False)

    @verb("select UNIT", effect=Effect.SELECTS)
    def select(self, play: Play, side: str, action: Action) -> None:
        unit = play.units[action.unit]
        self.require_no_selection()
        tracks, movers = play.state.tracks, able_to_act(play, side).movers[self.mechanized]
        if unit.id in tracks.moved or unit.id not in movers:
            play.require(self._to_moving(play, unit))
        play.revise(selected=unit.id)
        cites = [_PHASE_RULE[self.mechanized]]
        if not unit.supplied:
            cites.append(Clause.SUPPLY_EFFECTS)
        if play.numbers.weather.movement[tracks.weather] != 100:
            cites.append(Clause.WEATHER)
        words = "{unit:name} has an allowance of {allowance}."
        play.note(words, *cites, unit=unit.id, allowance=allowance(play, unit))

    @verb("hold", "Stay here")
    def hold(self, play: Play, side: str, action: Action) -> None:
        unit = self.release(play)
        end_move(play, unit, 0)
        play.note("{unit:name} stays at {hex:name}.", self.rule, unit=unit.id, hex=unit.hex)

    @verb("move HEX")
    def move(self, play: Play, side: str, action: Action) -> None:
        unit, goal = self.release(play), action.hex
        if self.by_rail:
            raise Refused(objection("{unit:name} has entrained.", Clause.RAIL, unit=unit.id))
        reach = movement_range(play, unit)
        if goal == unit.hex or goal not in reach:
            route, cost = _beyond_reach(play, unit, goal)
        else:
            route, cost = reach.route(goal), reach.cost(goal)
        flags, index = play.flags[side], play.board.index
        if goal in play.stacks and index[goal] in play.full[unit.is_division]:
            play.require(objections_to_stacking(play, [unit], goal))
        cites = [_PHASE_RULE[self.mechanized]]
        if (flags[index[unit.hex]] | flags[index[goal]]) & ENEMY_ZONE:
            cites.append(Clause.ZOC_COST)
        if goal in play.stacks and unit.is_hq:
            cites.append(Clause.HQ_STACKING)
        play.note(
            "{unit:name} moves to {hex:name} for {cost}.",
            *cites,
            unit=unit.id,
            hex=goal,
            cost=points(cost),
            route=route,
        )
        end_move(play, unit, cost)
        play.place(unit, goal)

    @verb("entrain", "Go by rail", Effect.SELECTS)
    def entrain(self, play: Play, side: str, action: Action) -> None:
        unit = self.release(play)
        if self.by_rail:
            raise Refused(objection("{unit:name} has entrained.", Clause.RAIL, unit=unit.id))
        play.require(objections_to_entraining(play, unit, self.mechanized))
        play.revise(selected=unit.id, by_rail=True)
        play.note("{unit:name} entrains.", Clause.RAIL, unit=unit.id)

    @verb("rail HEX", "Travel by rail")
    def rail(self, play: Play, side: str, action: Action) -> None:
        unit, goal = self.release(play), action.hex
        if not self.by_rail:
            raise Refused(objection("{unit:name} must entrain first.", Clause.RAIL, unit=unit.id))
        line = railway(play, unit)
        if goal == unit.hex or goal not in line:
            why = objection("No open railway leads to {hex:name}.", Clause.RAIL, hex=goal)
            rails, ends = play.terrain.rail[side], (unit.hex, goal)
            route, _, broken = stretch(
                play, rails, play.flags[side], ends, UNLIMITED, lambda _: why, why
            )
            play.require(broken)
        else:
            route = line.route(goal)
        play.require(objections_to_stacking(play, [unit], goal))
        play.note(
            "{unit:name} goes by rail to {hex:name}.",
            Clause.RAIL,
            *([Clause.RAIL_REGIMENTS] if counts_for_more(play, unit) else []),
            unit=unit.id,
            hex=goal,
            route=route,
        )
        end_move(play, unit, movement_left(play, unit))
        play.track(railed=(*play.tracks.railed, unit.id))
        play.place(unit, goal)

    @verb("overrun HEX", effect=Effect.SELECTS)
    def overrun(self, play: Play, side: str, action: Action) -> None:
        self.require_no_selection()
        declare(play, side, action.hex, overrun=True)

    @verb("done", "End the phase")
    def done(self, play: Play, side: str, action: Action) -> None:
        self.require_no_selection()
        play.finish()
        phase = "mechanized movement" if self.mechanized else "movement"
        play.note("The {phase} phase ends.", Clause.SEQUENCE, phase=phase)

    def _to_moving(self, play: Play, unit: Unit) -> Iterator[Note]:
        yield from objections_to_acting(play, self.side, unit)
        if self.mechanized and not unit.moves_twice:
            yield _HQ_NOT_MECHANIZED if unit.is_hq else _NOT_MECHANIZED
        if unit.id in play.state.tracks.moved:
            yield limit("{unit:name} has moved in this phase.", Clause.MOVEMENT, unit=unit.id)

    def release(self, play: Play) -> Unit:
        unit: Unit = super().release(play)
        if self.by_rail:
            play.revise(by_rail=False)
        return unit


_NOT_MECHANIZED = objection(
    "Only cavalry and mechanized units move in this phase.", Clause.MECHANIZED_PHASE
)
# The sheet does not say whether an HQ is mechanized, so this refusal is ours.
_HQ_NOT_MECHANIZED = limit(
    "We do not count an HQ as a mechanized unit.", Clause.MOVEMENT, Clause.MECHANIZED_PHASE
)


def _beyond_reach(play: Play, unit: Unit, goal: Hex) -> tuple[list[Hex], int]:
    passage, flags = play.terrain.march[unit.is_mechanized], play.flags[unit.side]
    too_far, why = partial(_too_far, play, unit, goal), _out_of_reach(play, unit, goal)
    left = movement_left(play, unit)
    route, cost, broken = stretch(play, passage, flags, (unit.hex, goal), left, too_far, why)
    play.require(broken)
    return route, cost


def _out_of_reach(play: Play, unit: Unit, goal: Hex) -> Note:
    if goal == unit.hex:
        return objection("{unit:name} is already there.", Clause.MOVEMENT, unit=unit.id)
    left = movement_left(play, unit)
    passage = play.terrain.march[unit.is_mechanized]
    obstacle = passage.obstacle(play.flags[unit.side], unit.hex, goal, left)
    if isinstance(obstacle, Note):
        return obstacle
    if obstacle is None:
        return objection("Closed terrain cuts off {hex:name}.", Clause.TERRAIN, hex=goal)
    return _too_far(play, unit, goal, obstacle)


def _too_far(play: Play, unit: Unit, goal: Hex, cost: int) -> Note:
    cites = [Clause.MOVEMENT, Clause.TERRAIN]
    if play.contact(unit.side, unit.hex) & ENEMY_ZONE:
        cites.append(Clause.ZOC_COST)
    if allowance(play, unit) * POINT < cost <= unit.movement * POINT:
        cites.append(Clause.WEATHER if unit.supplied else Clause.SUPPLY_EFFECTS)
    return limit(
        "Reaching {hex:name} takes at least {cost} movement points, and {unit:name} has {left}.",
        *cites,
        hex=goal,
        unit=unit.id,
        cost=points(cost),
        left=points(movement_left(play, unit)),
    )
