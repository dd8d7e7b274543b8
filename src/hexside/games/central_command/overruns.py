"""Overruns: an attack that is part of a move."""

from collections.abc import Iterable, Iterator

from hexside.core.ruling import Note, limit, objection
from hexside.games.central_command.allowance import movement_left
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.marching import enters_a_zone, ground_range
from hexside.games.central_command.odds import Combat, assess, objections_to_odds
from hexside.games.central_command.position import Play, has_room
from hexside.games.central_command.results import CombatRoll, provoke
from hexside.games.central_command.terrain import FLAT, STREAMS, Works
from hexside.games.central_command.tracks import Battle
from hexside.games.central_command.units import Type, Unit
from hexside.hexes.labels import Hex
from hexside.hexes.search import UNREACHED
from hexside.mechanics.movement import POINT, Reach, points
from hexside.mechanics.zones import ENEMY, ENEMY_ZONE

_ENEMIES = bytes(flags & ENEMY for flags in range(256))


def _nearest(reach: Reach, hexes: Iterable[Hex]) -> int:
    return min([cost for cost in map(reach.cost, hexes) if cost != UNREACHED])


def _flat_enemies(play: Play, side: str) -> dict[int, list[Hex]]:
    """By hex number, the enemy stacks on flat ground that lie next to it."""
    beside: dict[int, list[Hex]] = {}
    for where, stack in play.stacks.items():
        if stack[0].side != side and play.terrain.ground[where] in FLAT:
            for number in play.board.linked[play.board.index[where]]:
                beside.setdefault(number, []).append(where)
    return beside


class Overruns:
    """The overruns open to one unit, from where it stands."""

    def __init__(self, play: Play, unit: Unit) -> None:
        self.play, self.unit, self._left = play, unit, movement_left(play, unit)
        self.party = play.with_rider(unit)
        recon = unit.type is Type.ARMOURED_RECON and play.applies(Clause.RECON_OVERRUN)
        self._free_zone = play.numbers.movement.zone * POINT * recon

    @property
    def _reach(self) -> Reach:
        return ground_range(self.play, self.unit, self._free_zone)

    def targets(self) -> list[Hex]:
        play = self.play
        if not self.unit.is_hard:
            return []
        # Only an enemy on flat ground, next to a hex with enough points to spare, is tested.
        terrain, reach, unit = play.terrain, self._reach, self.unit
        spare = self._left + self._free_zone - play.numbers.movement.overrun * POINT
        enemies = play.flags[unit.side].translate(_ENEMIES)
        beside = play.recall((Overruns, unit.side), enemies, _flat_enemies, play, unit.side)
        near = {where for number in beside.keys() & reach.numbers for where in beside[number]}
        return sorted(
            where
            for where in near
            if _nearest(reach, play.board.neighbours[where])
            + terrain.hex_cost(unit.mobility, where)
            <= spare
            if play.allows(self.objections(where))
        )

    def objections(self, target: Hex) -> Iterator[Note]:
        play, unit = self.play, self.unit
        if not unit.is_hard:
            yield (limit if unit.is_ground else objection)(
                "Only hard units overrun.", Clause.OVERRUN
            )
        if any(each.id in play.state.tracks.attacked for each in self.party):
            yield objection(
                "{unit:name} has attacked in this turn.", Clause.ONE_ATTACK, unit=unit.id
            )
        if not play.contact(unit.side, target) & ENEMY:
            yield objection("There is no enemy unit in {hex:name}.", Clause.OVERRUN, hex=target)
        if play.terrain.ground[target] not in FLAT:
            yield objection("Only flat or flat/hard ground can be overrun.", Clause.OVERRUN_GROUND)
        cost, route = self._cheapest(target)
        if not unit.attack and not self.party[-1].attack:
            yield objection("{unit:name} has no attack strength.", Clause.OVERRUN, unit=unit.id)
        if not route and any(
            near in self._reach and self._is_confined(near, target)
            for near in play.board.neighbours[target]
        ):
            words = "It would have to leave closed terrain where there is no road or track."
            yield objection(words, Clause.STAY_ON_ROAD, Clause.OVERRUN)
        if not route:
            yield objection(
                "{unit:name} cannot reach a hex from which to overrun {hex:name}.",
                Clause.OVERRUN,
                unit=unit.id,
                hex=target,
            )
        if cost > self._left:
            yield limit(
                "The overrun takes {cost} movement points, and {unit:name} has {left}.",
                Clause.OVERRUN,
                *[Clause.RECON_OVERRUN] * bool(self._free_zone),
                unit=unit.id,
                cost=points(cost),
                left=points(self._left),
            )
        yield from objections_to_odds(Combat.of(play, unit.side, self._battle(target)))

    def carry_out(self, target: Hex, *, deferred: bool) -> None:
        play, unit = self.play, self.unit
        play.require(self.objections(target))
        (cost, route), cites = self._cheapest(target), [Clause.OVERRUN]
        if play.terrain.ground[route[-1]] not in FLAT:
            cites.append(Clause.OVERRUN_GROUND)
        if play.board.hexside(route[-1], target) & STREAMS:
            cites.append(Clause.OVERRUN_HEXSIDES)
        if self._saving(route):
            cites.append(Clause.RECON_OVERRUN)
        words = "{unit:name} overruns {hex:name} from {start}, for {cost}."
        play.note(
            words, *cites, unit=unit.id, hex=target, start=route[-1], cost=points(cost), route=route
        )
        battle = self._battle(target)
        play.spend(*self.party)
        play.track(attacked=play.tracks.attacked + battle.attackers)
        play.place(unit, route[-1])
        provoke(play, unit.side, target)
        if deferred:
            play.track(battles=(*play.tracks.battles, battle))
            play.notes.append(assess(Combat.of(play, unit.side, battle)))
        else:
            play.push(CombatRoll(unit.side, battle))

    def _battle(self, target: Hex) -> Battle:
        return Battle(target, tuple(unit.id for unit in self.party if unit.attack), overrun=True)

    def _saving(self, route: list[Hex]) -> int:
        return self._free_zone and self._free_zone * enters_a_zone(self.play, self.unit, route)

    def _is_confined(self, near: Hex, target: Hex) -> bool:
        """In closed terrain, with no way to the target. A fallen bridge is no matter (CC-5.0b)."""
        play = self.play
        if not play.terrain.is_closed(self.unit.mobility, near):
            return False
        return not play.terrain.ways(Works(tunnel_blocked=play.tracks.tunnel_blocked), near, target)

    def _cheapest(self, target: Hex) -> tuple[int, list[Hex]]:
        """The whole cost, and the route to the hex that the attack is made from."""
        play, unit = self.play, self.unit
        entry = play.terrain.hex_cost(unit.mobility, target) + play.numbers.movement.overrun * POINT
        entry += (
            play.numbers.movement.zone * POINT * bool(play.contact(unit.side, target) & ENEMY_ZONE)
        )
        reach = self._reach
        ways = [
            (reach.cost(near) - self._saving(route := reach.route(near)) + entry, route)
            for near in play.board.neighbours[target]
            if near in reach
            and "water" not in play.board.hexside(near, target)
            and not self._is_confined(near, target)
            and has_room(play, self.party, near)
        ]
        return min(ways, default=(0, []))
