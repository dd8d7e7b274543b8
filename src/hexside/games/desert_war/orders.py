"""Writing orders. The unit selected, and any half-written order, are part of the side's secret."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.orders import WriteOrders, drafts, secret_of
from hexside.core.ruling import Note, Refused, objection
from hexside.core.state import Order
from hexside.core.step import Effect, verb
from hexside.games.desert_war.clauses import Clause
from hexside.games.desert_war.fire import Attack
from hexside.games.desert_war.legality import (
    DIRECT,
    INDIRECT,
    PATTERNS,
    is_indirect,
    is_well_formed,
    objections_to_acting,
    objections_to_h_fire,
    objections_to_order,
    objections_to_ordering,
)
from hexside.games.desert_war.offers import impact_hexes, may_move, moves, other_orders, selections
from hexside.games.desert_war.position import Play
from hexside.games.desert_war.routes import (
    MOVE_ORDERS,
    Route,
    objections_to_moving,
    objections_to_overrunning,
)
from hexside.games.desert_war.timing import Source
from hexside.games.desert_war.units import Unit
from hexside.mechanics.movement import points

# A selection is the unit and then one of these, with what it needs: `direct` or `indirect` and a
# pattern, `extend`, or `exit` and the path into the hex being overrun.
EXTEND, EXIT = "extend", "exit"


class Orders(WriteOrders[Play], frozen=True, tag="orders"):
    rule: ClassVar[str] = Clause.ORDERS
    turns_ahead: ClassVar[int] = 1

    def offers(self, play: Play, side: str) -> list[Action]:
        if not secret_of(play, side).selected:
            return super().offers(play, side) + selections(play, side)
        unit, stage, chosen = _selection(play, side)
        if not play.allows(objections_to_ordering(side, unit)):
            actions = []
        elif stage in (DIRECT, INDIRECT):
            actions = impact_hexes(play, unit, stage)
        elif stage == EXIT:
            exits = Route(play, unit, chosen, chosen[-1]).open_exits()
            actions = [Action("exit", hex=where) for where in exits]
        else:
            actions = moves(play, _route(play, unit, stage)) if may_move(play, unit) else []
            if not stage:
                actions += other_orders(play, unit)
                if _drafted_move(play, unit):
                    actions.append(Action("extend"))
        actions.append(Action("deselect"))
        return actions

    def could_have_written(self, play: Play, order: Order) -> bool:
        action, ahead = order.action, order.due - order.written
        return is_well_formed(play, action) and ahead == is_indirect(action)

    def prompt(self, play: Play, side: str) -> Prompt:
        if not secret_of(play, side).selected:
            text = "Select a unit to give it an order. Send the orders when they are ready."
            return Prompt(title="Orders", text=text, unit_click="select")
        unit, stage, chosen = _selection(play, side)
        text, click = {
            "": ("Choose a hex to move to, an enemy to fire at, or another order.", "move"),
            EXTEND: ("Choose where the move goes on to.", "move"),
            EXIT: ("Choose the hex by which the overrun leaves.", "exit"),
            DIRECT: ("Choose the hex to shell.", "shell"),
            INDIRECT: ("Choose the hex to shell next turn.", "shell"),
        }[stage]
        return Prompt(
            title="Orders",
            text=f"{unit.name or unit.id} is selected. {text}",
            chosen=(unit.id,),
            target=chosen[-1] if stage == EXIT else "",
            unit_click="" if stage else "fire",
            hex_click=click,
            cancel="deselect",
        )

    def yet_to_act(self, play: Play, side: str) -> list[str]:
        ordered = {order.action.unit for order in drafts(play, side)}
        return [
            unit.id
            for unit in play.units.values()
            if unit.id not in ordered and play.allows(objections_to_ordering(side, unit))
            if not unit.off_map or play.allows(objections_to_h_fire(play, unit, INDIRECT))
        ]

    def hints(self, play: Play, side: str) -> dict[Action, str]:
        if not secret_of(play, side).selected:
            return {}
        unit, stage, _ = _selection(play, side)
        hints = {}
        for action in self.offers(play, side):
            if action.verb == "fire":
                shot = Attack(Source.DIRECT, action.unit, unit.id)
                hints[action] = f"{shot.superiority(play).total:+}"
        if stage in ("", EXTEND) and unit.hex:
            reach = _route(play, unit, stage).reach()
            hints |= {
                Action("move", hex=where): points(reach.cost(where)) for where in reach.hexes()
            }
        return hints

    @verb("select UNIT", effect=Effect.SELECTS)
    def select(self, play: Play, side: str, action: Action) -> None:
        self.require_no_selection(play, side)
        play.require(objections_to_ordering(side, play.units[action.unit]))
        self.choose(play, side, action.unit)
        play.note("{unit:name} is selected.", self.rule, unit=action.unit)

    @verb("deselect", effect=Effect.DROPS_ALL)
    def deselect(self, play: Play, side: str, action: Action) -> None:
        play.note(
            "{unit:name} is no longer selected.", self.rule, unit=_selection(play, side)[0].id
        )
        self.choose(play, side)

    @verb("move HEX")
    def move(self, play: Play, side: str, action: Action) -> None:
        route = self._moving(play, side)
        path = route.to(action.hex)
        order = Action(
            "overrun" if route.overrun else "move", route.unit.id, route.overrun or action.hex, path
        )
        self._write(
            play,
            order,
            "{unit:name} will move to {hex:name}.",
            Clause.MOVEMENT,
            hex=action.hex,
            route=path,
            cost=points(Route(play, route.unit, path, route.overrun).cost),
        )

    @verb("extend", "Extend the move", Effect.SELECTS)
    def extend(self, play: Play, side: str, action: Action) -> None:
        unit = self._unit(play, side, "")
        play.require(_to_extending(play, unit))
        self.choose(play, side, unit.id, EXTEND)
        play.note("The move of {unit:name} will go on from its end.", Clause.MOVEMENT, unit=unit.id)

    @verb("overrun HEX", effect=Effect.SELECTS)
    def overrun(self, play: Play, side: str, action: Action) -> None:
        route = self._moving(play, side)
        play.require(objections_to_overrunning(route.unit, route.overrun))
        path = route.into(action.hex)
        if isinstance(path, Note):
            raise Refused(path)
        self.choose(play, side, route.unit.id, EXIT, *path)
        play.note(
            "The overrun of {hex:name} needs a hex to leave by.",
            Clause.OVERRUN_COST,
            hex=action.hex,
        )

    @verb("exit HEX", "Leave by this hex")
    def exit(self, play: Play, side: str, action: Action) -> None:
        unit, path = self._unit(play, side, EXIT), _selection(play, side)[2]
        route = Route(play, unit, path, path[-1])
        play.require(route.objections_to_leaving(action.hex))
        order = Action("overrun", unit.id, path[-1], (*path, action.hex))
        words = "{unit:name} will overrun {hex:name}, and leave by {exit}."
        self._write(
            play,
            order,
            words,
            Clause.OVERRUN,
            Clause.OVERRUN_COST,
            hex=path[-1],
            exit=action.hex,
            route=order.words,
        )

    @verb("fire UNIT", "Fire at it")
    def fire(self, play: Play, side: str, action: Action) -> None:
        unit, target = self._unit(play, side, ""), play.units[action.unit]
        order = Action("fire", unit.id, target.hex, (target.id,))
        words = "{unit:name} will fire at {target:name}, which is in sight."
        self._write(play, order, words, Clause.SIGHT, Clause.UNITS_NEVER_BLOCK, target=target.id)
        odds = Attack(Source.DIRECT, target.id, unit.id).odds(play)
        play.notes.append(replace(odds, words="As things stand, superiority is {superiority:+}."))

    @verb("opportunity RANGE", "Opportunity fire within")
    def opportunity(self, play: Play, side: str, action: Action) -> None:
        order = Action("opportunity", self._unit(play, side, "").id, words=action.words)
        words = "{unit:name} will fire at the first enemy to move within {range}."
        self._write(play, order, words, Clause.OPPORTUNITY, range=action.words[0])

    @verb("direct PATTERN", "H fire now:", Effect.SELECTS)
    def direct(self, play: Play, side: str, action: Action) -> None:
        self._aim(play, side, action)

    @verb("indirect PATTERN", "Indirect fire next turn:", Effect.SELECTS)
    def indirect(self, play: Play, side: str, action: Action) -> None:
        self._aim(play, side, action)

    @verb("shell HEX")
    def shell(self, play: Play, side: str, action: Action) -> None:
        unit = self._unit(play, side, DIRECT, INDIRECT)
        _, way, (pattern,) = _selection(play, side)
        play.require(objections_to_h_fire(play, unit, way))
        order = Action("shell", unit.id, action.hex, (pattern, way))
        words = "{unit:name} will put a {pattern} pattern on {hex:name}" + " next turn" * (
            way == INDIRECT
        )
        clause = Clause.OFF_MAP if unit.off_map else Clause.H_FIRE
        self._write(
            play, order, words + ".", clause, Clause.PATTERNS, hex=action.hex, pattern=pattern
        )

    @verb("mount UNIT")
    def mount(self, play: Play, side: str, action: Action) -> None:
        order = Action("mount", self._unit(play, side, "").id, words=(action.unit,))
        self._write(
            play,
            order,
            "{unit:name} will mount {carrier:name}.",
            Clause.TRANSPORT,
            carrier=action.unit,
        )

    @verb("dismount")
    def dismount(self, play: Play, side: str, action: Action) -> None:
        order = Action("dismount", self._unit(play, side, "").id)
        self._write(
            play, order, "{unit:name} will dismount where its carrier stops.", Clause.TRANSPORT
        )

    @verb("change-weapon")
    def change_weapon(self, play: Play, side: str, action: Action) -> None:
        order = Action("change-weapon", self._unit(play, side, "").id)
        self._write(play, order, "{unit:name} will change its weapon.", Clause.WEAPON_CHANGE)

    def _unit(self, play: Play, side: str, *stages: str) -> Unit:
        unit, stage, _ = _selection(play, side)
        play.require(objections_to_ordering(side, unit))
        if stage not in stages:
            raise Refused(
                objection("Not now. {asked}", self.rule, asked=self.prompt(play, side).text)
            )
        return unit

    def _moving(self, play: Play, side: str) -> Route:
        unit = self._unit(play, side, "", EXTEND)
        play.require(objections_to_acting(play, unit))
        play.require(objections_to_moving(play, unit))
        route = _route(play, unit, _selection(play, side)[1])
        play.require(route.faults)
        return route

    def _aim(self, play: Play, side: str, action: Action) -> None:
        unit, pattern = self._unit(play, side, ""), action.words[0]
        play.require(objections_to_h_fire(play, unit, action.verb))
        if pattern not in PATTERNS:
            raise Refused(objection("A pattern is tight or loose.", Clause.PATTERNS))
        self.choose(play, side, unit.id, action.verb, pattern)
        play.note(
            "{unit:name} lays a {pattern} pattern.", Clause.PATTERNS, unit=unit.id, pattern=pattern
        )

    def _write(self, play: Play, order: Action, words: str, *cites: str, **facts: object) -> None:
        play.require(objections_to_order(play, order))
        self.draft(play, play.units[order.unit].side, order, ahead=int(is_indirect(order)))
        play.note(words, *cites, unit=order.unit, **facts)


def _selection(play: Play, side: str) -> tuple[Unit, str, tuple[str, ...]]:
    selected = secret_of(play, side).selected
    if not selected:
        raise Refused(objection("Select a unit first.", Clause.ORDERS))
    return play.units[selected[0]], selected[1] if selected[1:] else "", selected[2:]


def _drafted_move(play: Play, unit: Unit) -> Action | None:
    for order in secret_of(play, unit.side).orders:
        action = order.action
        if action.unit == unit.id and order.written == play.turn and action.verb in MOVE_ORDERS:
            return action
    return None


def _route(play: Play, unit: Unit, stage: str) -> Route:
    order = _drafted_move(play, unit) if stage == EXTEND else None
    return Route.of(play, order) if order else Route(play, unit)


def _to_extending(play: Play, unit: Unit) -> Iterator[Note]:
    if _drafted_move(play, unit) is None:
        yield objection("{unit:name} has no move to extend.", Clause.MOVEMENT, unit=unit.id)
