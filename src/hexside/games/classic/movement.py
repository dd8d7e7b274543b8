"""The movement phase."""

from collections.abc import Iterator
from itertools import pairwise
from typing import ClassVar, Self

from msgspec.structs import replace

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, Refused
from hexside.core.step import Effect, verb
from hexside.games.classic import arrivals, victory
from hexside.games.classic.passages import LOCKED
from hexside.games.classic.position import Play
from hexside.games.classic.reach import Range, allowance, allowance_paths
from hexside.games.classic.stacking import has_room, objections_to_stacking, stacking_paths
from hexside.games.classic.steps import DONE, PhaseStep
from hexside.games.classic.units import Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import points
from hexside.mechanics.zones import ENEMY

HOLD, DESELECT, EXIT = map(Action, ("hold", "deselect", "exit"))


def objections_to_acting(play: Play, side: str, unit: Unit, path: str) -> Iterator[Note]:
    """To its moving or attacking in this phase at all."""
    if unit.side != side or not unit.hex:
        yield play.law.said("{unit:name} is not a unit of yours on the map.", path, unit=unit.id)
    if not play.takes_part(unit):
        words = "Only {types} units act in this phase."
        yield play.law.said(words, "sequence.phases", types=play.phase.types)


def objections_to_moving(play: Play, side: str, unit: Unit) -> Iterator[Note]:
    law, rule = play.law, "movement.allowance"
    yield from objections_to_acting(play, side, unit, rule)
    if unit.id in play.tracks.moved:
        yield law.said("{unit:name} has moved in this phase.", rule, unit=unit.id)
    if play.phase.most and len(play.tracks.moved) >= play.phase.most:
        words = "No more than {most} may move in this phase."
        yield law.said(words, "sequence.phases", most=play.phase.most)
    if not unit.movement:
        yield law.said("{unit:name} cannot move.", rule, unit.path("movement"), unit=unit.id)
    for path, name, effects in play.burdens(unit):
        if not effects.movement:
            words = "{unit:name} cannot move: {cause}."
            yield law.said(words, f"{path}.movement", unit=unit.id, cause=name)
    if play.settings.zones.kind == "locking" and play.in_zone(side, unit.hex):
        yield law.breach(LOCKED, "zones.kind")
    along, board = play.phase.along, play.board
    if along and all(
        board.hexside(unit.hex, h).isdisjoint(along) for h in board.neighbours[unit.hex]
    ):
        words = "In this phase units move only by {ways}, and {unit:name} is not on one."
        yield law.said(words, "sequence.phases", ways=along, unit=unit.id)


def movers(play: Play, side: str) -> list[Unit]:
    moved = play.tracks.moved
    units = (unit for unit in play.on_map(side) if unit.id not in moved)
    return [unit for unit in units if play.allows(objections_to_moving(play, side, unit))]


def way_off(play: Play, unit: Unit, reach: Range) -> tuple[int, Hex] | None:
    """The cheapest exit that it can leave by, with the cost."""
    costs = ((reach.cost_to_leave(where), where) for where in play.charts.exits.get(unit.side, ()))
    return min(((cost, where) for cost, where in costs if cost is not None), default=None)


class Movement(PhaseStep, frozen=True, tag="movement"):
    topic: ClassVar[str] = "movement"
    selected: str = ""

    def proceed(self, play: Play) -> bool:
        return not self.selected and victory.is_won_outright(play, "at-once")

    def offers(self, play: Play, side: str) -> list[Action]:
        if not self.selected:
            selections = [Action("select", unit.id) for unit in movers(play, side)]
            return [*selections, *arrivals.placings(play, side), DONE]
        unit, moves = play.units[self.selected], play.charts.moves
        reach = Range(play, unit)
        actions = [moves[where] for where in reach.costs if has_room(play, [unit], where)]
        return [*actions, *[EXIT] * bool(way_off(play, unit, reach)), HOLD, DESELECT]

    def yet_to_act(self, play: Play, side: str) -> list[str]:
        return [unit.id for unit in movers(play, side)]

    def prompt(self, play: Play, side: str) -> Prompt:
        if not self.selected:
            types = " or ".join(play.phase.types)
            who = f"one of your {types} units" if types else "a unit"
            late = " bring on a reinforcement," * bool(arrivals.placings(play, self.side))
            text = f"Select {who} to move,{late} or end the phase."
            return self.asking(play, text, unit_click="select")
        unit = play.units[self.selected]
        left = points(Range(play, unit).budget)
        text = f"{unit.name or unit.id} is selected. Movement points: {left}. Choose a hex."
        asked = self.asking(play, text, hex_click="move", cancel="deselect")
        return replace(asked, chosen=(unit.id,))

    def hints(self, play: Play, side: str) -> dict[Action, str]:
        if not self.selected:
            return {}
        costs = Range(play, play.units[self.selected]).costs
        return {play.charts.moves[where]: points(cost) for where, cost in costs.items()}

    def mended(self, play: Play) -> Self:
        return replace(self, selected="")

    @verb("select UNIT", effect=Effect.SELECTS)
    def select(self, play: Play, side: str, action: Action) -> None:
        unit = play.units[action.unit]
        self._require_no_selection(play)
        play.require(objections_to_moving(play, side, unit))
        play.revise(selected=unit.id)
        cites = play.law.cite(*allowance_paths(play, unit)) + play.lifted(
            unit, "movement", "one_hex_only"
        )
        words = "{unit:name} has an allowance of {allowance}."
        play.note(words, *dict.fromkeys(cites), unit=unit.id, allowance=allowance(play, unit))

    @verb("deselect", effect=Effect.DROPS_ALL)
    def deselect(self, play: Play, side: str, action: Action) -> None:
        unit = self._release(play)
        play.log("{unit:name} is no longer selected.", "movement.allowance", unit=unit.id)

    @verb("hold", "Stay here")
    def hold(self, play: Play, side: str, action: Action) -> None:
        unit = self._release(play)
        _end_move(play, unit)
        words = "{unit:name} stays at {hex:name}."
        play.log(words, "movement.allowance", unit=unit.id, hex=unit.hex)

    @verb("move HEX")
    def move(self, play: Play, side: str, action: Action) -> None:
        unit, goal = self._release(play), action.hex
        reach = Range(play, unit)
        for objection in reach.objections(goal):
            raise Refused(objection)
        if play.law.warned:
            strict = Range(play, unit, lenient=False)
            if goal in strict.costs:
                reach = strict
            else:
                play.require(strict.breaches(reach.route(goal)))
        play.require(objections_to_stacking(play, [unit], goal))
        route, cost = reach.route(goal), reach.costs[goal]
        paths = [
            *allowance_paths(play, unit),
            *reach.paths(route),
            *stacking_paths(play, unit, goal),
        ]
        paths += ["movement.one_hex"] * (cost > reach.budget)
        play.note(
            "{unit:name} moves to {hex:name} for {cost}.",
            *dict.fromkeys((*play.law.cite(*paths), *_lifted_on(play, unit, route))),
            unit=unit.id,
            hex=goal,
            cost=points(cost),
            route=route,
        )
        _end_move(play, unit)
        for where in route[1:-1]:
            play.occupy(side, where)
        play.place(unit, goal)

    @verb("exit", "Leave the map")
    def exit(self, play: Play, side: str, action: Action) -> None:
        unit = self._release(play)
        reach = strict = Range(play, unit, lenient=False)
        if not way_off(play, unit, strict):
            reach = Range(play, unit)
        found = way_off(play, unit, reach)
        if not found:
            words = "{unit:name} cannot reach a hex from which it may leave the map."
            raise play.refusal(words, "victory.exits", unit=unit.id)
        route = reach.route(found[1])
        play.require(strict.breaches(route, leaving=True))
        words = "{unit:name} leaves the map from {hex:name}."
        facts = {"unit": unit.id, "hex": found[1], "cost": points(found[0]), "route": route}
        play.log(words, "victory.exits", **facts)
        _end_move(play, unit)
        for where in route[1:]:
            play.occupy(side, where)
        play.add_to("exited", side, unit.measure(play.settings.victory.exits_count))
        play.change(unit, hex="", exited=True)

    @verb("place UNIT HEX")
    def place(self, play: Play, side: str, action: Action) -> None:
        self._require_no_selection(play)
        arrivals.bring_on(play, side, play.units[action.unit], action.hex)

    @verb("done", "End the phase")
    def done(self, play: Play, side: str, action: Action) -> None:
        self._require_no_selection(play)
        # The price of entry comes out of the first move that a unit could have made freely.
        if play.tracks.spent and not play.phase.along:
            owing = play.tracks.spent.items()
            play.track(spent={k: cost for k, cost in owing if not play.takes_part(play.units[k])})
        self.close(play)

    def _require_no_selection(self, play: Play) -> None:
        if self.selected:
            words = "{unit:name} is selected: finish with it or deselect it first."
            raise play.refusal(words, "movement.allowance", unit=self.selected)

    def _release(self, play: Play) -> Unit:
        if not self.selected:
            raise play.refusal("Select a unit first.", "movement.allowance")
        play.revise(selected="")
        return play.units[self.selected]


def _end_move(play: Play, unit: Unit) -> None:
    spent = {key: cost for key, cost in play.tracks.spent.items() if key != unit.id}
    play.track(moved=(*play.tracks.moved, unit.id), spent=spent)


def _lifted_on(play: Play, unit: Unit, route: list[Hex]) -> tuple[str, ...]:
    """Errata and house rules that may have taken a hindrance off this route."""
    board, paths = play.board, []
    near = [any(play.contact(unit.side, h) & ENEMY for h in board.neighbours[at]) for at in route]
    if any(near):
        paths += ["zones.kind", "zones.without"]
    if any(a and b for a, b in pairwise(near)):
        paths.append("zones.zone_to_zone")
    if any(where in play.stacks for where in route[1:-1]):
        paths.append("stacking.pass_through")
    for where, beside in zip(route[:-1], near, strict=False):
        columns = ("stop", "zones") if beside else ("stop",)
        paths += [f"terrain.{kind}.{name}" for kind in board.terrain[where] for name in columns]
    effects = ("movement", "one_hex_only", *["may_enter_zones"] * any(near[1:]))
    return play.law.amended(*paths) + play.lifted(unit, *effects)
