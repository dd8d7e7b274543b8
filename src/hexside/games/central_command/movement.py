"""The movement phase."""

from collections.abc import Iterator
from typing import ClassVar

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, Refused, limit, objection
from hexside.core.step import Effect, verb
from hexside.games.central_command.allowance import movement_left
from hexside.games.central_command.arrivals import Arrival, objections_to_arriving
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.engineering import JOBS, jobs_for
from hexside.games.central_command.flight import (
    Flight,
    delivery_range,
    in_need,
    objections_to_delivering,
)
from hexside.games.central_command.lifting import begin_lift, passengers
from hexside.games.central_command.marching import ground_range, march
from hexside.games.central_command.overruns import Overruns
from hexside.games.central_command.position import Play, has_room
from hexside.games.central_command.roster import roster
from hexside.games.central_command.units import Type, Unit
from hexside.mechanics.movement import points
from hexside.mechanics.selection import Selecting

_FIXED = frozenset({Type.GARRISON, Type.BATTLESHIP, Type.AIR, Type.A10})
_HOLD, _FLIP, _DESELECT, _DONE = map(Action, ("hold", "flip", "deselect", "done"))


def objections_to_selecting(play: Play, side: str, unit: Unit) -> Iterator[Note]:
    if unit.side != side or unit.eliminated:
        yield objection("{unit:name} is not yours to move.", Clause.MOVEMENT, unit=unit.id)
    elif unit.type in _FIXED:
        clause = Clause.GARRISONS if unit.type is Type.GARRISON else Clause.MOVEMENT
        yield objection("{unit:name} does not move in this phase.", clause, unit=unit.id)
    elif unit.mounted:
        yield objection(
            "{unit:name} is mounted, and goes with its C.", Clause.CARRIERS, unit=unit.id
        )
    elif not unit.hex:
        yield from objections_to_arriving(play, unit)
    elif unit.id in play.state.tracks.moved:
        lifted = [Clause.AFTER_A_LIFT] if unit.id in play.state.tracks.lifters else []
        yield limit("{unit:name} has moved in this phase.", *lifted, Clause.MOVEMENT, unit=unit.id)


def _to_mounting(play: Play, unit: Unit) -> Iterator[Note]:
    carrier = play.units.get(unit.partner)
    if carrier is None or not carrier.is_carrier or not unit.hex or carrier.hex != unit.hex:
        yield objection("Only a P that is with its own C can mount.", Clause.CARRIERS)
    elif carrier.id in play.state.tracks.moved:
        yield limit("Its C has moved in this phase.", Clause.CARRIERS)


def _to_flipping(play: Play, unit: Unit) -> Iterator[Note]:
    if unit.reverse is None:
        yield objection("{unit:name} has only one side.", Clause.SIDES, unit=unit.id)
    if unit.id in play.state.tracks.entered:
        yield limit("{unit:name} has spent a point to enter.", Clause.SIDES, unit=unit.id)


class Movement(Selecting[Play], frozen=True, tag="movement"):
    rule: ClassVar[str] = Clause.MOVEMENT
    is_phase: ClassVar[bool] = True
    deferred: bool = False
    """Only in a case: an overrun shows its odds, and is rolled after `done`."""

    def offers(self, play: Play, side: str) -> list[Action]:
        if not self.selected:
            actions = roster(play, side, objections_to_selecting)
            actions.append(_DONE)
            return actions
        unit = play.units[self.selected]
        if not unit.hex:
            actions = Arrival(play, unit).offers()
        else:
            actions = self._flights(play, unit) if unit.is_helicopter else self._marches(play, unit)
        actions.append(_HOLD)
        if unit.reverse and play.allows(_to_flipping(play, unit)):
            actions.append(_FLIP)
        actions.append(_DESELECT)
        return actions

    def prompt(self, play: Play, side: str) -> Prompt:
        if not self.selected:
            text = "Select a unit to move, or a reinforcement to bring on, or end the phase."
            return Prompt(title="Movement", text=text, unit_click="select")
        unit = play.units[self.selected]
        asked, click = (
            f"Movement points: {points(movement_left(play, unit))}. Choose a hex.",
            "move",
        )
        if not unit.hex:
            asked, click = "Choose where it arrives.", "drop" if "drop" in unit.entry else "enter"
        return Prompt(
            title="Movement",
            text=f"{unit.name or unit.id} is selected. {asked}",
            chosen=(unit.id,),
            unit_click="lift" if unit.lift else "",
            hex_click=click,
            cancel="deselect",
        )

    def yet_to_act(self, play: Play, side: str) -> list[str]:
        return [
            action.unit for action in Movement(side).offers(play, side) if action.verb == "select"
        ]

    def hints(self, play: Play, side: str) -> dict[Action, str]:
        unit = play.units.get(self.selected)
        if unit is None or not unit.hex or unit.is_helicopter:
            return {}
        reach = ground_range(play, unit)
        return {Action("move", hex=where): points(reach.cost(where)) for where in reach.hexes()}

    @verb("select UNIT", effect=Effect.SELECTS)
    def select(self, play: Play, side: str, action: Action) -> None:
        unit = play.units[action.unit]
        self.require_no_selection()
        play.require(objections_to_selecting(play, side, unit))
        if not unit.hex and unit.id in play.state.tracks.moved:
            raise Refused(
                objection("{unit:name} waits until next turn.", Clause.ARRIVALS, unit=unit.id)
            )
        play.revise(selected=unit.id)
        words = "{unit:name} has {allowance} movement points."
        play.note(words, self.rule, unit=unit.id, allowance=points(movement_left(play, unit)))

    @verb("hold", "Stay")
    def hold(self, play: Play, side: str, action: Action) -> None:
        unit = self.release(play)
        play.spend(unit)
        words = "{unit:name} stays where it is." if unit.hex else "{unit:name} waits off the map."
        play.note(words, self.rule, unit=unit.id)

    @verb("flip", "Flip the counter", Effect.SELECTS)
    def flip(self, play: Play, side: str, action: Action) -> None:
        unit = self.release(play)
        play.require(_to_flipping(play, unit))
        for each in play.with_rider(unit):
            if each.reverse and each.mobile == unit.mobile:
                play.put(each.flipped())
        play.revise(selected=unit.id)
        words = "{unit:name} turns to its " + ("deployed side." if unit.mobile else "mobile side.")
        play.note(words, Clause.SIDES if unit.hex else Clause.EITHER_SIDE_UP, unit=unit.id)

    @verb("move HEX")
    def move(self, play: Play, side: str, action: Action) -> None:
        unit = self._on_map(play)
        if not unit.is_helicopter:
            march(play, unit, action.hex)
            return
        flight = Flight(play, unit, movement_left(play, unit)).stretched_to(action.hex)
        play.require(flight.objections_to_landing(action.hex))
        play.spend(unit)
        flight.fly(
            action.hex,
            Clause.HELICOPTERS_AT_ONCE if play.landed_at_a_base(unit, unit.hex) else Clause.FLIGHT,
        )

    @verb("overrun HEX")
    def overrun(self, play: Play, side: str, action: Action) -> None:
        Overruns(play, self._on_map(play)).carry_out(action.hex, deferred=self.deferred)

    @verb("mount")
    def mount(self, play: Play, side: str, action: Action) -> None:
        unit = self.release(play)
        play.require(_to_mounting(play, unit))
        play.change(unit, mounted=True)
        play.note("{unit:name} mounts.", Clause.CARRIERS, unit=unit.id)

    @verb("dismount UNIT")
    def dismount(self, play: Play, side: str, action: Action) -> None:
        unit = play.units[action.unit]
        self.require_no_selection()
        if unit.side != side or not unit.mounted or not unit.hex:
            raise Refused(
                objection("{unit:name} is not a mounted P of yours.", Clause.CARRIERS, unit=unit.id)
            )
        play.change(unit, mounted=False)
        play.note("{unit:name} dismounts.", Clause.CARRIERS, unit=unit.id)

    @verb("lift UNIT", "Lift it")
    def lift(self, play: Play, side: str, action: Action) -> None:
        unit = self._on_map(play)
        begin_lift(Flight(play, unit, movement_left(play, unit)), play.units[action.unit])

    @verb("deliver HEX", "Deliver supply")
    def deliver(self, play: Play, side: str, action: Action) -> None:
        unit, where = self._on_map(play), action.hex
        play.require(objections_to_delivering(play, unit))
        reach, units = delivery_range(play, unit), in_need(play, side, where)
        if not units:
            words = "No ground unit of yours in {hex:name} can take a delivery."
            raise Refused(objection(words, Clause.DELIVERY, hex=where))
        if where not in reach:
            words = "No route of up to {radius} hexes, clear of enemy units, leads to {hex:name}."
            radius = play.numbers.supply.delivery_radius
            reach = play.terrain.delivery.reach(play.flags[side], [unit.hex])
            bar = limit if where in reach else objection
            play.require([bar(words, Clause.DELIVERY, hex=where, radius=radius)])
        for each in units:
            play.change(each, air_supplied=True)
        play.spend(unit)
        through = [Clause.DELIVERY_THROUGH_AIR] * bool(
            play.enemy_air(side) & set(reach.route(where))
        )
        words = "{unit:name} supplies the units in {hex:name}."
        play.note(
            words, Clause.DELIVERY, *through, unit=unit.id, hex=where, route=reach.route(where)
        )

    @verb("enter HEX", "Enter here")
    def enter(self, play: Play, side: str, action: Action) -> None:
        arrival = self._arrival(play)
        play.require(arrival.objections_to_entering(action.hex))
        arrival.enter(action.hex)

    @verb("drop HEX", "Drop here")
    def drop(self, play: Play, side: str, action: Action) -> None:
        arrival = self._arrival(play)
        play.require(arrival.objections_to_dropping(action.hex))
        arrival.drop(action.hex)

    @verb("demolish HEX", "Destroy the bridge")
    def demolish(self, play: Play, side: str, action: Action) -> None:
        self._work(play, action)

    @verb("repair HEX", "Repair the bridge")
    def repair(self, play: Play, side: str, action: Action) -> None:
        self._work(play, action)

    @verb("block-tunnel", "Block the tunnel")
    def block_tunnel(self, play: Play, side: str, action: Action) -> None:
        self._work(play, action)

    @verb("repair-tunnel", "Repair the tunnel")
    def repair_tunnel(self, play: Play, side: str, action: Action) -> None:
        self._work(play, action)

    @verb("build-airfield", "Make an airfield")
    def build_airfield(self, play: Play, side: str, action: Action) -> None:
        self._work(play, action)

    @verb("airhead", "Set up an airhead")
    def airhead(self, play: Play, side: str, action: Action) -> None:
        self._work(play, action)

    @verb("done", "End the phase")
    def done(self, play: Play, side: str, action: Action) -> None:
        self.require_no_selection()
        play.finish()
        play.note("The movement phase ends.", Clause.SEQUENCE)

    def _marches(self, play: Play, unit: Unit) -> list[Action]:
        reach, party = ground_range(play, unit), play.with_rider(unit)
        numbers = reach.numbers[1:]
        for where in play.tight_for(len(party)):
            if where in reach and where != unit.hex and not has_room(play, party, where):
                numbers.remove(play.board.index[where])
        actions = list(map(play.charts.moves.by_number.__getitem__, numbers))
        if unit.is_hard:
            actions += [Action("overrun", hex=where) for where in Overruns(play, unit).targets()]
        if unit.partner and play.allows(_to_mounting(play, unit)):
            actions.append(Action("mount"))
        return actions + jobs_for(play, unit)

    def _flights(self, play: Play, unit: Unit) -> list[Action]:
        flight = Flight(play, unit, movement_left(play, unit))
        actions = flight.moves()
        if unit.lift:
            actions += [Action("lift", passenger.id) for passenger in passengers(flight)]
            if play.allows(objections_to_delivering(play, unit)):
                reach = delivery_range(play, unit)
                near = [where for where in reach.hexes() if where in play.stacks]
                needy = [where for where in near if in_need(play, unit.side, where)]
                actions += [Action("deliver", hex=where) for where in sorted(needy)]
        return actions

    def _work(self, play: Play, action: Action) -> None:
        unit, job = self._on_map(play), JOBS[action.verb]
        play.require(job.objections(play, unit, action.hex))
        job.carry_out(play, unit, action.hex)
        play.spend(unit)

    def _on_map(self, play: Play) -> Unit:
        unit: Unit = self.release(play)
        if not unit.hex:
            raise Refused(
                objection("{unit:name} must arrive first.", Clause.ARRIVALS, unit=unit.id)
            )
        return unit

    def _arrival(self, play: Play) -> Arrival:
        unit = self.release(play)
        if unit.hex:
            raise Refused(objection("{unit:name} is on the map.", Clause.ARRIVALS, unit=unit.id))
        return Arrival(play, unit)
