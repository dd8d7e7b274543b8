"""A lift: who may be carried, the flight, and what the helicopter may do afterwards."""

from collections.abc import Collection, Iterator, Sequence
from typing import ClassVar

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, limit, objection
from hexside.core.step import Automatic, Decision, verb
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.flight import Flight
from hexside.games.central_command.position import Play, objections_to_stacking
from hexside.games.central_command.units import US, Type, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import POINT, points

US_LIGHT_LOADS = frozenset({Type.MARINE, Type.INFANTRY, Type.RECON, Type.ANTI_TANK})
"""CC-7.1."""


def load_of(play: Play, helicopter: Unit, unit: Unit) -> list[Unit]:
    """What is picked up with a unit: its mounted partner too, where the two make one load."""
    partner = play.units.get(unit.partner)
    heavy = helicopter.lift == "heavy" and unit.branch == "airborne"  # Only Soviets have a branch.
    if partner and (unit.mounted or partner.mounted) and heavy and play.applies(Clause.HEAVY_LIFT):
        return sorted([unit, partner], key=lambda each: each.mounted)
    return [unit]


def lift_clause(play: Play, helicopter: Unit, load: Sequence[Unit]) -> Clause:
    if len(load) > 1:
        return Clause.HEAVY_LIFT
    return (
        Clause.US_LIGHT_LIFT if (helicopter.side, helicopter.lift) == (US, "light") else Clause.LIFT
    )


def _single_loads(play: Play, helicopter: Unit, side: str) -> Collection[Type]:
    if (helicopter.side, helicopter.lift) == (US, "light"):
        return US_LIGHT_LOADS
    chart = play.numbers.lift.us if side == US else play.numbers.lift.soviet
    return {str(lift): kinds for lift, kinds in chart.items()}.get(helicopter.lift, ())


def passengers(flight: Flight) -> list[Unit]:
    """The units that it could lift."""
    play, helicopter, moved = flight.play, flight.unit, set(flight.play.state.tracks.moved)
    kinds, pairs = _single_loads(play, helicopter, helicopter.side), helicopter.lift == "heavy"
    return [
        unit
        for unit in play.on_map(helicopter.side)
        if unit.id not in moved and (unit.type in kinds or (unit.partner and pairs))
        if unit.is_ground
        and unit.hex in flight.reach
        and play.allows(objections_to_lifting(flight, unit))
    ]


def objections_to_lifting(flight: Flight, unit: Unit) -> Iterator[Note]:
    play, helicopter = flight.play, flight.unit
    if helicopter.type is not Type.TRANSPORT_HELICOPTER:
        yield objection("Only a transport helicopter lifts.", Clause.LIFT)
    if unit.side != helicopter.side or not unit.hex:
        yield objection("{unit:name} is not yours to lift.", Clause.LIFT, unit=unit.id)
    if unit.id == helicopter.id:
        yield objection("Choose a ground unit for it to lift.", Clause.LIFT)
    load = load_of(play, helicopter, unit)
    if len(load) == 1 and unit.type not in _single_loads(play, helicopter, unit.side):
        words = "A {lift} transport cannot carry a unit of type {type}."
        clause = lift_clause(play, helicopter, load)
        bar = limit if unit.is_ground and unit.type is not Type.GARRISON else objection
        yield bar(words, clause, lift=helicopter.lift, type=unit.type)
    if any(each.id in play.state.tracks.moved for each in load):
        yield limit("{unit:name} has moved in this phase.", Clause.LIFT, unit=unit.id)
    yield from flight.objections_to_reaching(unit.hex)
    if flight.left_at(unit.hex) < POINT:
        words = "It would have no movement points left to carry {unit:name} anywhere."
        yield objection(words, Clause.LIFT, unit=unit.id)
    if unit.hex != helicopter.hex:
        if flight.under_air(unit.hex):
            yield objection(
                "An enemy air unit is in {hex:name}.", Clause.NO_STOP_UNDER_AIR, hex=unit.hex
            )
        yield from objections_to_stacking(play, [helicopter], unit.hex)


def begin_lift(flight: Flight, passenger: Unit) -> None:
    play, helicopter = flight.play, flight.unit
    play.require(objections_to_lifting(flight, passenger))
    pick_up = PickUp(helicopter.id, helicopter.hex, flight.left_at(passenger.hex), passenger.id)
    play.spend(helicopter)
    play.track(lifters=(*play.tracks.lifters, helicopter.id))
    if passenger.hex == helicopter.hex:
        pick_up.run(play)
    else:
        play.push(pick_up)
        flight.fly(passenger.hex, Clause.FLIGHT)


class PickUp(Automatic[Play], frozen=True, tag="pick-up"):
    """A passenger is not touched until the helicopter has lived to reach it."""

    helicopter: str
    home: Hex
    left: int
    passenger: str

    def run(self, play: Play) -> None:
        helicopter, passenger = play.units[self.helicopter], play.units[self.passenger]
        if not helicopter.hex or helicopter.hex != passenger.hex:
            return
        load = load_of(play, helicopter, passenger)
        if len(load) == 1:
            for each in play.with_rider(passenger):
                play.change(each, mounted=False)
        ids = tuple(unit.id for unit in load)
        play.spend(*load)
        play.push(Lift(helicopter.side, helicopter.id, self.home, self.left, ids))
        cites = [lift_clause(play, helicopter, load)]
        cites += [Clause.LIFTED_AT_ONCE] * play.landed_at_a_base(passenger, passenger.hex)
        cites += [Clause.HELICOPTERS_AT_ONCE] * play.landed_at_a_base(helicopter, self.home)
        play.note("{unit:name} picks up {units:name}.", *cites, unit=helicopter.id, units=ids)


class Lift(Decision[Play], frozen=True, tag="lift"):
    rule: ClassVar[str] = Clause.AFTER_A_LIFT
    helicopter: str
    home: Hex
    left: int
    aboard: tuple[str, ...] = ()
    """Empty once the passenger has been landed."""

    def proceed(self, play: Play) -> bool:
        if play.units[self.helicopter].eliminated:
            play.finish()
        elif not self.aboard and not self._homes(play):
            self._stay(play)
        else:
            return False
        return True

    def mended(self, play: Play) -> "Lift | None":
        where = play.units[self.helicopter].hex
        return self if all(play.units[unit].hex == where for unit in self.aboard) else None

    def offers(self, play: Play, side: str) -> list[Action]:
        if self.aboard:
            moves = self._flight(play).moves()
        else:
            moves = [Action("move", hex=where) for where in self._homes(play)]
        return [*moves, Action("hold")]

    def prompt(self, play: Play, side: str) -> Prompt:
        asked = (
            "Choose where to land the passenger."
            if self.aboard
            else "Stay with the passenger, or fly back to the start or to a base."
        )
        return Prompt(
            title="Lift",
            text=f"{asked} Movement points: {points(self.left)}.",
            chosen=(self.helicopter, *self.aboard),
            hex_click="move",
        )

    @verb("move HEX")
    def move(self, play: Play, side: str, action: Action) -> None:
        play.require(self._to_returning(play, action.hex))
        flight = self._flight(play).stretched_to(action.hex)
        play.require(flight.objections_to_landing(action.hex))
        if self.aboard:
            play.revise(aboard=(), left=flight.left_at(action.hex))
            play.track(by_air=play.tracks.by_air + self.aboard)
        else:
            play.finish()
        flight.fly(action.hex, Clause.LIFT if self.aboard else Clause.AFTER_A_LIFT)

    @verb("hold", "Stay here")
    def hold(self, play: Play, side: str, action: Action) -> None:
        self._stay(play)

    def _stay(self, play: Play) -> None:
        play.finish()
        play.note("{unit:name} stays with its passenger.", self.rule, unit=self.helicopter)

    def _homes(self, play: Play) -> list[Hex]:
        flight, homes = self._flight(play), dict.fromkeys((self.home, *play.bases(self.side)))
        return [
            h for h in homes if h in flight.reach and play.allows(flight.objections_to_landing(h))
        ]

    def _flight(self, play: Play) -> Flight:
        return Flight(play, play.units[self.helicopter], self.left, play.present(self.aboard))

    def _to_returning(self, play: Play, where: Hex) -> Iterator[Note]:
        if not self.aboard and where != self.home and where not in play.bases(self.side):
            words = "After a lift it may fly only to {home:name}, where it started, or to a base."
            yield objection(words, Clause.AFTER_A_LIFT, home=self.home)
