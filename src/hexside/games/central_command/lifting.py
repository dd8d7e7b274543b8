"""A lift: the flight with the passenger, and what the helicopter may do afterwards."""

from collections.abc import Iterator
from typing import ClassVar

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, objection
from hexside.core.step import Automatic, Decision, verb
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.flight import Flight, lift_clause, load_of, objections_to_lifting
from hexside.games.central_command.position import Play
from hexside.games.central_command.units import Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import points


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
