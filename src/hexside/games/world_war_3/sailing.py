"""The naval movement phase."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import ClassVar

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, Refused, counted, limit, objection
from hexside.core.step import verb
from hexside.games.world_war_3.alliances import declarations, declare_war
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.groups import DONE, Moving
from hexside.games.world_war_3.invasion import objections_to_beach, objections_to_landing
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.terrain import CANAL
from hexside.games.world_war_3.units import (
    CARRIERS,
    LAND,
    MOBILE,
    NEUTRAL,
    SHIPS,
    Type,
    Unit,
    total,
)
from hexside.games.world_war_3.voyage import Voyage
from hexside.games.world_war_3.waterways import (
    objections_to_canal,
    open_waters,
    sea_range,
    shut_waters,
)
from hexside.hexes.labels import Hex
from hexside.mechanics.leeway import stretch
from hexside.mechanics.movement import Reach


def movement_left(play: Play, group: Sequence[Unit]) -> int:
    ratings = play.charts.ratings
    return max(
        0, min([ratings[u.type].movement - u.spent for u in group if u.type in SHIPS] or [0])
    )


def sailing_range(play: Play, group: Sequence[Unit]) -> Reach:
    # It is asked for twice: to list the moves, and to make one.
    basis = [*group], play.state.tracks, play.armies.get(group[0].side)
    return play.recall("voyage", basis, _sailing_range, play, group)


def _sailing_range(play: Play, group: Sequence[Unit]) -> Reach:
    return sea_range(play, group[0].side, group[0].hex, movement_left(play, group), group)


def objections_to_stopping(play: Play, where: Hex) -> Iterator[Note]:
    if where in play.charts.no_stopping:
        words = "No ship may end the movement phase in the canal at {hex:name}."
        yield objection(words, Clause.IN_CANAL, hex=where)


def objections_to_embarking(play: Play, unit: Unit, group: Sequence[Unit]) -> Iterator[Note]:
    if unit.type is Type.SELF_DEFENCE:
        yield objection("{unit:name} cannot go by sea.", Clause.SEA_LIFT, unit=unit.id)
    if not play.is_port_of(unit.side, unit.hex):
        yield objection("{unit:name} is not in a port of yours.", Clause.SEA_LIFT, unit=unit.id)
    waiting = [u for u in play.stack(unit.hex) if u.side == unit.side and not u.spent]
    if not total(waiting, CARRIERS):
        words = "No merchant or amphibious point is waiting to carry {unit:name}."
        yield objection(words, Clause.SEA_LIFT, unit=unit.id)
    if any(ship.spent for ship in group if ship.type in CARRIERS):
        yield objection("Troops board only ships that have not yet moved.", Clause.SEA_LIFT)


class NavalMovement(Moving, frozen=True, tag="naval-movement"):
    rule: ClassVar[str] = Clause.SAILING

    def objections_to_unit(self, play: Play, unit: Unit, group: Sequence[Unit]) -> Iterator[Note]:
        if unit.sailed:
            words = "{unit:name} has made its voyage for this turn."
            yield objection(words, Clause.SEA_LIFT, unit=unit.id)
        if unit.type in LAND:
            yield from objections_to_embarking(play, unit, group)
        elif unit.type not in SHIPS:
            yield objection("{unit:name} does not move.", self.rule, unit=unit.id)
        elif unit.spent:
            if unit.spent >= play.rating(unit).movement:
                yield limit("{unit:name} has no movement left.", self.rule, unit=unit.id)
            if unit.type in CARRIERS and total(group, LAND):
                yield objection("Troops board only ships that have not yet moved.", Clause.SEA_LIFT)

    def candidates(self, play: Play, stack: Iterable[Unit]) -> list[Unit]:
        side, ports = self.side, play.world.ports
        return [u for u in stack if u.side == side and (u.type in SHIPS or u.hex in ports)]

    def swept_up(self, unit: Unit) -> bool:
        # Coastal craft would hold a fleet to their own short range.
        return unit.type in SHIPS and unit.type is not Type.CD

    def share(self, play: Play, unit: Unit, group: Sequence[Unit]) -> int:
        berths = total(group, CARRIERS) - total(group, LAND) if unit.type in LAND else 0
        return min(unit.points, berths) if berths > 0 else unit.points

    def idle_offers(self, play: Play) -> list[Action]:
        canal_empty = play.stacks.keys().isdisjoint(play.charts.no_stopping)
        return [DONE] if canal_empty or play.allows(self._to_ending(play)) else []

    def orders(self, play: Play, group: list[Unit]) -> list[Action]:
        reach = sailing_range(play, group)
        moves = play.charts.moves.within(reach)
        for where in play.charts.no_stopping:
            if reach.cost(where) > 0:
                moves.remove(Action("move", hex=where))
        if not (troops := total(group, LAND)):
            return moves
        if troops > total(group, CARRIERS):
            return []
        # Only amphibious ships can land troops away from a port.
        shores = play.world.ports if troops > total(group, {Type.AMPHIBIOUS}) else play.world.coasts
        ashore = [move for move in moves if move.hex in shores]
        landings = [m for m in ashore if play.allows(objections_to_landing(play, group, m.hex))]
        return landings + self._wars(play, group)

    def hints(self, play: Play, side: str) -> dict[Action, str]:
        """Only assaults are marked: a word in each of hundreds of hexes would hide the map."""
        group = self.selected(play)
        if not total(group, LAND):
            return {}
        moves = (action for action in self.orders(play, group) if action.hex)
        return {m: "atk" for m in moves if play.hostile_land(side, m.hex)}

    def prompt(self, play: Play, side: str) -> Prompt:
        if not self.group:
            text = "Select ships to move, with any troops that they are to carry, or end the phase."
            return Prompt(title="Naval movement", text=text, unit_click="select")
        group = self.selected(play)
        troops, berths = total(group, LAND), total(group, CARRIERS)
        text = f"Movement left: {movement_left(play, group)}. Choose a hex."
        if troops > berths:
            text = f"{counted(troops, 'land point')} selected, and room for {berths}. Add ships."
        elif troops:
            text = f"{counted(troops, 'land point')} aboard. Choose where to land."
            text += " A coast marked atk must be attacked."
        return Prompt(
            title="Naval movement",
            text=text,
            chosen=self.chosen(),
            unit_click="select",
            hex_click="move",
            cancel="deselect",
        )

    @verb("move HEX")
    def move(self, play: Play, side: str, action: Action) -> None:
        group, goal = self.require_group(play), action.hex
        reach, carrying = sailing_range(play, group), bool(total(group, LAND))
        if goal == group[0].hex or goal not in reach:
            route, cost = _beyond_reach(play, group, goal)
        else:
            route, cost = reach.route(goal), reach.cost(goal)
        play.require(objections_to_stopping(play, goal))
        if carrying:
            play.require(objections_to_landing(play, group, goal))
        units = self.release(play)
        for unit in units:
            troop, laden = unit.type in LAND, carrying and unit.type in CARRIERS
            play.change(unit, spent=unit.spent + cost, sailed=troop or laden, aboard=troop)
        play.note(
            "Sailing " + counted(cost, "hex", "hexes") + " to {hex:name}: {units:name}.",
            self.rule,
            *_route_cites(play, group, route),
            units=[unit.id for unit in units],
            hex=goal,
            cost=cost,
            route=route,
        )
        play.push(Voyage(side, tuple(unit.id for unit in units), route[0], tuple(route)))

    @verb("declare-war COUNTRY", "Declare war")
    def declare_war(self, play: Play, side: str, action: Action) -> None:
        declare_war(play, side, action, self._wars(play, self.selected(play)))

    @verb("done", "End the phase")
    def done(self, play: Play, side: str, action: Action) -> None:
        self.require_no_group()
        play.require(self._to_ending(play))
        play.finish()
        play.note("The {phase} phase ends.", Clause.SEQUENCE, phase="naval movement")

    def _wars(self, play: Play, group: Sequence[Unit]) -> list[Action]:
        if not total(group, MOBILE):
            return []
        coasts = play.held(NEUTRAL, sailing_range(play, group).hexes()[1:])
        return declarations(
            play, (h for h in coasts if play.allows(objections_to_beach(play, group, h)))
        )

    def _to_ending(self, play: Play) -> Iterator[Note]:
        """A ship that cannot get out of the canal does not hold up the game."""
        for where in play.charts.no_stopping:
            for ship in play.stacks.get(where, ()):
                own = ship.side == self.side and ship.type in SHIPS
                able = own and play.allows(self.objections_to_unit(play, ship, ()))
                if able and self.orders(play, [ship]):
                    yield from objections_to_stopping(play, where)


def _route_cites(play: Play, group: Sequence[Unit], route: Sequence[Hex]) -> list[str]:
    cites: list[str] = []
    if play.world.has_canal and not set(route).isdisjoint(CANAL[1:3]):
        cites.append(Clause.CANAL)
    baltic = play.numbers.places.baltic
    leaves = route[0] in baltic and not baltic.issuperset(route)
    if leaves and any(unit.baltic for unit in group) and play.applies(Clause.BALTIC_FREE):
        cites.append(Clause.BALTIC_FREE)
    return cites


def _beyond_reach(play: Play, group: Sequence[Unit], goal: Hex) -> tuple[list[Hex], int]:
    why, left = _out_of_reach(play, group, goal), movement_left(play, group)
    if not total(group, SHIPS):
        raise Refused(why)
    (passage, flags), ends = open_waters(play, group[0].side, group), (group[0].hex, goal)
    shut, flags = shut_waters(play, group[0].side, group), flags.copy()
    for where in (where for where, note in shut.items() if play.waives(note)):
        flags[play.board.index[where]] = 0
    route, cost, broken = stretch(
        play, passage, flags, ends, left, partial(_too_far, goal, left), why
    )
    play.require([*(shut[where] for where in route[1:] if where in shut), *broken])
    return route, cost


def _out_of_reach(play: Play, group: Sequence[Unit], goal: Hex) -> Note:
    side, start = group[0].side, group[0].hex
    if not total(group, SHIPS):
        return objection("Select ships to carry the troops.", Clause.SEA_LIFT)
    if goal == start:
        return objection("The group is in {hex:name} already.", Clause.SAILING, hex=goal)
    direct = play.world.sea_and_canal.reach(bytearray(len(play.board)), [start])
    if goal not in direct:
        return objection("No way leads to {hex:name} by sea.", Clause.SAILING, hex=goal)
    left, shut = movement_left(play, group), shut_waters(play, side, group)
    if direct.cost(goal) <= left:
        for where in direct.route(goal):
            if where in shut and where != start:
                return shut[where]
            if where in CANAL[1:3] and play.world.has_canal:
                for note in objections_to_canal(play, side):
                    return note
    return _too_far(goal, left, direct.cost(goal))


def _too_far(goal: Hex, left: int, cost: int) -> Note:
    words = "{hex:name} is {cost} hexes away by sea, and the group has {left} left."
    return limit(words, Clause.SAILING, hex=goal, cost=cost, left=left)
