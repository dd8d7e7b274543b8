"""After a land battle: retreats, the fate of an invasion, and advances."""

from collections.abc import Iterator
from typing import ClassVar, Self

from msgspec.structs import replace

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, Refused, limit, objection
from hexside.core.step import Automatic, Decision, Effect, Reply, verb
from hexside.games.world_war_3.battles import Losses
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.fences import (
    check_straying,
    national_fence,
    objections_of,
    objections_to_entering,
    objections_to_stacking,
    room,
    zone_cites,
)
from hexside.games.world_war_3.groups import read_take, takes
from hexside.games.world_war_3.invasion import settle_invasion
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.units import ARMIES, Type, Unit, total
from hexside.hexes.labels import Hex


def lose_unescorted_supply(play: Play, units: list[Unit]) -> None:
    if not total(units, ARMIES):
        for unit in units:
            play.eliminate(unit, "{unit:name} is left with no escort, and is lost.", Clause.LOSSES)


def objections_to_retreating(play: Play, unit: Unit, where: Hex) -> Iterator[Note]:
    if where not in play.world.steps[unit.hex]:
        yield objection("A retreat is one hex, by land.", Clause.RETREAT)
    yield from objections_to_entering(play, unit.side, where)
    yield from objections_of([national_fence(play, unit)], where)
    covered = any(other.ashore for other in play.stack(where))
    if not covered and (cites := zone_cites(play, unit.side, where)):
        yield limit("{hex:name} is in an enemy zone.", Clause.RETREAT, *cites, hex=where)
    bound = unit.type is Type.SELF_DEFENCE and play.applies(Clause.HOME_RETREATS)
    if bound and where not in play.world.home(unit.country):
        words = "{unit:name} cannot retreat out of its country."
        yield objection(words, Clause.HOME_RETREATS, unit=unit.id)


def refuges(play: Play, unit: Unit) -> list[Hex]:
    steps = play.world.steps[unit.hex]
    return [where for where in steps if play.allows(objections_to_retreating(play, unit, where))]


class Retreat(Decision[Play], frozen=True, tag="retreat"):
    rule: ClassVar[str] = Clause.RETREAT
    reply: ClassVar[Reply] = Reply.RETREATS
    origin: Hex
    armies: tuple[str, ...]
    """Those that defended. Supply points get away only if one of these survives."""

    def remaining(self, play: Play) -> list[Unit]:
        units = (u for u in play.stack(self.origin) if u.side == self.side and u.ashore)
        return sorted(units, key=lambda unit: unit.type not in ARMIES)

    def proceed(self, play: Play) -> bool:
        if not play.present(self.armies):
            lose_unescorted_supply(play, self.remaining(play))
        units = self.remaining(play)
        if not units:
            play.finish()
            return True
        for unit in units:
            ways = refuges(play, unit)
            if not ways:
                self._cut_off(play, unit)
            elif len(ways) == 1:
                self._go(play, unit, ways[0])
            if len(ways) < 2:
                return True
        return False

    def offers(self, play: Play, side: str) -> list[Action]:
        units = self.remaining(play)
        return [
            Action("retreat", unit.id, where) for unit in units for where in refuges(play, unit)
        ]

    def prompt(self, play: Play, side: str) -> Prompt:
        text = f"Retreat each unit from {self.origin} by one hex."
        return Prompt(title="Retreat", text=text, target=self.origin)

    @verb("retreat UNIT HEX")
    def retreat(self, play: Play, side: str, action: Action) -> None:
        unit = play.units[action.unit]
        if unit not in self.remaining(play):
            raise Refused(objection("{unit:name} is not retreating.", self.rule, unit=unit.id))
        play.require(objections_to_retreating(play, unit, action.hex))
        self._go(play, unit, action.hex)

    def _go(self, play: Play, unit: Unit, where: Hex) -> None:
        words = "{unit:name} retreats to {hex:name}."
        play.note(words, self.rule, unit=unit.id, hex=where, route=[unit.hex, where])
        check_straying(play, play.place(unit, where), [where], play.world.marches(unit.country))

    def _cut_off(self, play: Play, unit: Unit) -> None:
        steps = play.world.steps[unit.hex]
        reasons = (next(objections_to_retreating(play, unit, where)) for where in steps)
        if any(reason.cites[0] == Clause.HOME_RETREATS for reason in reasons):
            words = "{unit:name} is forced out of its country, and is eliminated."
            play.eliminate(unit, words, Clause.HOME_RETREATS)
        else:
            play.eliminate(
                unit, "{unit:name} has nowhere to retreat, and is eliminated.", self.rule
            )


class Aftermath(Automatic[Play], frozen=True, tag="aftermath"):
    """The attackers' losses come last, since invaders who fail take none."""

    side: str
    target: Hex
    attackers: tuple[str, ...]
    losses: int

    def run(self, play: Play) -> None:
        lose_unescorted_supply(play, play.hostile_land(self.side, self.target))
        invaders = {unit.id for unit in play.present(self.attackers) if unit.origin}
        failed = bool(play.hostile_land(self.side, self.target))
        if invaders and self.losses and not failed:
            # Only invaders who survive take the hex.
            play.push(Losses(self.side, self.attackers, self.losses), replace(self, losses=0))
            return
        settle_invasion(play, self.side, self.target)
        others = tuple(key for key in self.attackers if key not in invaders)
        play.push(Losses(self.side, others, self.losses), Advance(self.side, self.target, others))


class Advance(Decision[Play], frozen=True, tag="advance"):
    rule: ClassVar[str] = Clause.ADVANCE
    target: Hex
    units: tuple[str, ...]
    taken: tuple[tuple[str, int], ...] = ()

    def going(self, play: Play, unit: Unit) -> Unit:
        """The counter with the points that would advance: unless told, as many as fit."""
        fit = room(play, self.side, self.target) if unit.type is Type.MOBILE else unit.points
        points = dict(self.taken).get(unit.id, max(1, fit))
        return replace(unit, points=min(unit.points, points))

    def able(self, play: Play) -> list[Unit]:
        units = (replace(unit, points=1) for unit in play.present(self.units))
        return [play.units[u.id] for u in units if play.allows(self._to_advancing(play, u))]

    def proceed(self, play: Play) -> bool:
        if self.able(play):
            return False
        play.finish()
        return True

    def offers(self, play: Play, side: str) -> list[Action]:
        actions = []
        for unit in self.able(play):
            going = self.going(play, unit)
            if play.allows(self._to_advancing(play, going)):
                actions.append(Action("advance", unit.id))
            actions += takes(unit, going.points)
        return [*actions, Action("done")]

    def hints(self, play: Play, side: str) -> dict[Action, str]:
        return {Action("advance", u.id): str(self.going(play, u).points) for u in self.able(play)}

    def prompt(self, play: Play, side: str) -> Prompt:
        text = f"Advance any of the attacking points into {self.target}."
        return Prompt(title="Advance", text=text, target=self.target, unit_click="advance")

    def mended(self, play: Play) -> Self:
        return replace(self, taken=())

    @verb("take UNIT POINTS", "Take", Effect.SELECTS)
    def take(self, play: Play, side: str, action: Action) -> None:
        unit = play.units[action.unit]
        play.require(self._to_advancing(play, replace(unit, points=1)))
        points = read_take(unit, self.going(play, unit).points, action)
        play.revise(taken=tuple((dict(self.taken) | {unit.id: points}).items()))
        words = "{points} of the points of {unit:name} will go."
        play.note(words, Clause.POINTS, unit=unit.id, points=points)

    @verb("advance UNIT")
    def advance(self, play: Play, side: str, action: Action) -> None:
        unit = play.units[action.unit]
        going = self.going(play, unit)
        play.require(self._to_advancing(play, going))
        play.revise(units=tuple(key for key in self.units if key != unit.id))
        bound = unit.type is Type.SELF_DEFENCE and play.applies(Clause.HOME_ADVANCES)
        unit = play.split(unit, going.points)
        play.note(
            "{unit:name} advances to {hex:name} with {points}.",
            self.rule,
            *[Clause.HOME_ADVANCES] * bound,
            unit=unit.id,
            hex=self.target,
            points=unit.points,
            route=[unit.hex, self.target],
        )
        unit = play.place(unit, self.target)
        check_straying(play, unit, [self.target], play.world.marches(unit.country))

    @verb("done", "Advance no more")
    def done(self, play: Play, side: str, action: Action) -> None:
        play.finish()
        play.note("Nothing more advances.", self.rule)

    def _to_advancing(self, play: Play, unit: Unit) -> Iterator[Note]:
        near = unit.hex and self.target in play.world.steps[unit.hex]
        if unit.id not in self.units or unit.side != self.side or not near:
            yield objection("{unit:name} cannot advance in this battle.", self.rule, unit=unit.id)
        yield from objections_to_entering(play, self.side, self.target)
        bound = unit.type is Type.SELF_DEFENCE and play.applies(Clause.HOME_ADVANCES)
        if bound and self.target not in play.world.marches(unit.country):
            words = "{hex:name} is neither in nor next to the country of {unit:name}."
            yield objection(words, Clause.HOME_ADVANCES, hex=self.target, unit=unit.id)
        yield from objections_to_stacking(play, [unit], self.target)
