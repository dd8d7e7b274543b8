"""A formation's impulse: its units move and fire, one at a time."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import ClassVar, Self

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, Refused, counted, limit, objection
from hexside.core.step import Effect, verb
from hexside.games.ss_panzer.aiming import Aim, crossfires, kill_zone
from hexside.games.ss_panzer.clauses import Clause
from hexside.games.ss_panzer.closing import (
    set_standing_order,
    standing_order_choices,
    standing_order_in_words,
)
from hexside.games.ss_panzer.fire import (
    Kind,
    Shot,
    hit_number,
    objections_to_firing,
    objections_to_target,
)
from hexside.games.ss_panzer.position import Play
from hexside.games.ss_panzer.routes import (
    Route,
    Routes,
    Travel,
    objections_to_moving,
)
from hexside.games.ss_panzer.units import ENEMY_OF, Type, Unit
from hexside.mechanics.movement import POINT, points
from hexside.mechanics.selection import Selecting

DONE = Action("done")
_CROSSFIRE = partial(Action, "crossfire")
_WITH_A_UNIT = {
    cheapest: [Action("route", words=(other,)), Action("hold"), Action("deselect")]
    for cheapest, other in ((True, "safest"), (False, "cheapest"))
}


def objections_to_any_action(play: Play, unit: Unit) -> Iterator[Note]:
    if unit.suppressed:
        words = "{unit:name} is suppressed, and can neither move nor fire."
        yield objection(words, Clause.SUPPRESSED_STAYS, Clause.SUPPRESSED_SILENT, unit=unit.id)
    if play.is_close_combat(unit.hex):
        words = "{unit:name} is in a close combat, and can neither leave it nor fire out."
        yield objection(words, Clause.CLOSE_COMBAT, Clause.NO_FIRE_IN_OR_OUT, unit=unit.id)


def _may_still_fire(play: Play, unit: Unit) -> bool:
    return 100 * play.state.tracks.spent <= play.numbers.fire.move_and_fire * unit.movement * POINT


def _takes_a_road(play: Play, route: Route) -> bool:
    hexsides = filter(None, map(play.board.hexsides.get, pairwise(route)))
    return any(features & play.terrain.roads for features in hexsides)


class Impulse(Selecting[Play], frozen=True, tag="impulse"):
    rule: ClassVar[str] = Clause.ACTIONS_OF_UNITS
    is_phase: ClassVar[bool] = True
    formation: str = ""
    """A case may leave it open, and the first unit selected then decides it."""
    cheapest: bool = False
    """Whether moves take the cheapest route, and not the one that draws the fewest dice."""

    def proceed(self, play: Play) -> bool:
        """End the selected unit's action once there is nothing more that it could do."""
        unit, tracks = play.units.get(self.selected), play.state.tracks
        if unit is None:
            return False
        begun = tracks.spent or unit.id in tracks.acted
        if begun and not (
            play.allows(self._to_acting(play, unit))
            and (self._has_options(play, unit) or self._may_fire_late(play, unit))
        ):
            self._end_action(play)
            return True
        return False

    def mended(self, play: Play) -> Self:
        """A unit that has begun to move stays selected, or it would have its action afresh."""
        return self if play.tracks.spent else super().mended(play)

    def offers(self, play: Play, side: str) -> list[Action]:
        if self.selected:
            unit = play.units[self.selected]
            actions = self._options(play, unit)
            actions += _WITH_A_UNIT[self.cheapest]
            return actions
        ready, in_action, overlap = self._muster(play)
        targets = sorted(crossfires(play, in_action, overlap)) if overlap else ()
        return [
            *[Action("select", unit.id) for unit in ready],
            *map(_CROSSFIRE, targets),
            DONE,
            *standing_order_choices(play, side),
        ]

    def ready(self, play: Play) -> list[Unit]:
        return self._muster(play)[0]

    def yet_to_act(self, play: Play, side: str) -> list[str]:
        def has_target(unit: Unit) -> bool:
            near = play.enemies_in_sight(unit, unit.range)
            return any(play.allows(objections_to_firing(play, unit, enemy)) for enemy in near)

        return [unit.id for unit in self.ready(play) if unit.movement or has_target(unit)]

    def has_work(self, play: Play) -> bool:
        return any(self._has_options(play, unit) for unit in self.ready(play))

    def prompt(self, play: Play, side: str) -> Prompt:
        title = play.charts.formation_name(self.formation) or "Impulse"
        if not self.selected:
            text = "Select a unit to move or fire, set up a crossfire, or end the impulse. "
            text += standing_order_in_words(play, side)
            return Prompt(title=title, text=text, unit_click="select")
        unit = play.units[self.selected]
        left = points(max(0, unit.movement * POINT - play.tracks.spent))
        way = "cheapest route" if self.cheapest else "route that draws the fewest dice"
        return Prompt(
            title=title,
            text=f"{unit.name or unit.id} is selected. Movement points: {left}. Choose an enemy to "
            f"fire at, or a hex to go to by the {way}. A hex marked 4/2d costs 4 and draws 2 dice.",
            chosen=(unit.id,),
            unit_click="fire",
            hex_click="move",
            cancel="deselect",
        )

    def hints(self, play: Play, side: str) -> dict[Action, str]:
        if not self.selected:
            return {}
        unit, hints = play.units[self.selected], {}
        routes = Routes(play, unit)
        safest = {} if self.cheapest else routes.safest()
        for action in self._options(play, unit):
            if action.verb == "fire":
                hints[action] = f"hit on {hit_number(play, self._shot(play, action.unit)).total}"
            else:
                route = safest.get(action.hex) or routes.to(action.hex, safest=False)
                hints[action] = routes.mark(route)
        return hints

    @verb("select UNIT", effect=Effect.SELECTS)
    def select(self, play: Play, side: str, action: Action) -> None:
        self.require_no_selection()
        play.require(self._to_acting(play, play.units[action.unit]))
        play.revise(selected=action.unit, formation=play.units[action.unit].formation)
        play.note("{unit:name} is selected.", self.rule, unit=action.unit)

    @verb("deselect", effect=Effect.DROPS_ALL)
    def deselect(self, play: Play, side: str, action: Action) -> None:
        play.note("{unit:name} is no longer selected.", self.rule, unit=self._unit(play).id)
        if play.tracks.spent:
            self._end_action(play)
        else:
            self.release(play)

    @verb("hold", "End its action")
    def hold(self, play: Play, side: str, action: Action) -> None:
        play.note("{unit:name} does no more.", self.rule, unit=self._unit(play).id)
        self._end_action(play)

    @verb("route WHICH", "Change to the route that is", Effect.SELECTS)
    def route(self, play: Play, side: str, action: Action) -> None:
        self._unit(play)
        other = "safest" if self.cheapest else "cheapest"
        if action.words[0] != other:
            raise Refused(
                objection("The other choice of route is {other}.", Clause.MOVEMENT, other=other)
            )
        play.revise(cheapest=not self.cheapest)
        play.note("Moves will take the {which} route.", Clause.MOVEMENT, which=other)

    @verb("move HEX")
    def move(self, play: Play, side: str, action: Action) -> None:
        unit = self._unit(play)
        play.require(objections_to_moving(unit))
        routes = Routes.of(play, unit)
        if action.hex in routes.reach:
            play.require(routes.objections(action.hex))
            route = routes.to(action.hex, safest=not self.cheapest)
            cost = routes.cost(route)
        else:
            route, cost = routes.beyond_reach(action.hex)
        dice, cites = routes.dice(route), [Clause.COSTS]
        if unit.is_trucked and _takes_a_road(play, route):
            cites.append(Clause.ROAD_BONUS)
        if any(u.type is Type.STATIC and u.side == side for u in play.stack(action.hex)):
            cites.append(Clause.STATIC_STACKING)
        if dice:
            cites.append(Clause.IMPULSE_REFERENCE)
        words = "{unit:name} sets out for {hex:name}, at a cost of {cost}"
        words += f", and will draw {counted(dice, 'die', 'dice')}." if dice else "."
        play.note(
            words, *cites, unit=unit.id, hex=action.hex, cost=points(cost), dice=dice, route=route
        )
        play.track(spent=play.tracks.spent + cost)
        if dice or play.enemies(side, action.hex):
            play.push(Travel(unit.id, route))
        else:
            play.place(unit, action.hex)

    @verb("fire UNIT", "Fire at it", Effect.SELECTS)
    def fire(self, play: Play, side: str, action: Action) -> None:
        unit = self._unit(play)
        play.require(self._to_firing(play, unit, play.units[action.unit]))
        play.push(Aim(side, (self._shot(play, action.unit),)))
        play.note("{target:name} is the target.", Clause.FIRE, target=action.unit)

    @verb("crossfire UNIT", "Crossfire on it", Effect.SELECTS)
    def crossfire(self, play: Play, side: str, action: Action) -> None:
        self.require_no_selection()
        play.require(objections_to_target(play, side, play.units[action.unit]))
        firers = crossfires(play, *self._muster(play)[1:]).get(action.unit)
        if not firers:
            words = "No two ready units far enough apart have {unit:name} in their kill zones."
            raise Refused(objection(words, Clause.KILL_ZONES, unit=action.unit))
        ids = sorted(unit.id for unit in firers)
        play.push(Aim(side, tuple(Shot(Kind.CROSSFIRE, firer, action.unit) for firer in ids)))
        play.note(
            "All that have it in their kill zones must fire: {units:name}.",
            Clause.CROSSFIRE,
            units=ids,
        )

    @verb("standing-order CHOICE", "Change the standing order to:")
    def standing_order(self, play: Play, side: str, action: Action) -> None:
        self.require_no_selection()
        set_standing_order(play, side, action.words[0])

    @verb("done", "End the impulse")
    def done(self, play: Play, side: str, action: Action) -> None:
        self.require_no_selection()
        play.finish()
        play.note("The impulse ends.", Clause.TURN)

    def _muster(self, play: Play) -> tuple[list[Unit], list[Unit], int]:
        """The units that may act, those with an enemy in their kill zone, and the hexes of any
        enemies that are in two such zones."""
        units, about, acted = play.units, play.about, set(play.state.tracks.acted)
        ready, in_action, once, twice, enemies = [], [], 0, 0, play.held[ENEMY_OF[self.side]]
        for key in play.formation(self.formation) if self.formation else units:
            if key in acted or not (unit := units[key]).hex or unit.side != self.side:
                continue
            # Of such a unit, only what is in its own hex can change the answer.
            covers = about[unit.hex].get(key)
            if covers is None:
                able = play.allows(self._to_acting(play, unit))
                covers = about[unit.hex][key] = kill_zone(play, unit) if able else 0
            if covers:
                ready.append(unit)
                if covers := covers & enemies:
                    in_action.append(unit)
                    twice |= once & covers
                    once |= covers
        return ready, in_action, twice

    def _unit(self, play: Play) -> Unit:
        if not self.selected:
            raise Refused(objection("Select a unit first.", self.rule))
        return play.units[self.selected]

    def _shot(self, play: Play, target: str) -> Shot:
        return Shot(Kind.MOVING if play.tracks.spent else Kind.AIMED, self.selected, target)

    def _end_action(self, play: Play) -> None:
        play.track(acted=tuple(dict.fromkeys((*play.tracks.acted, self.selected))), spent=0)
        self.release(play)

    def _options(self, play: Play, unit: Unit) -> list[Action]:
        actions = Routes.of(play, unit).moves() if play.allows(objections_to_moving(unit)) else []
        actions[:0] = self._fires(play, unit)
        return actions

    def _has_options(self, play: Play, unit: Unit) -> bool:
        can_move = (
            play.state.tracks.spent + play.terrain.cheapest_step(unit) <= unit.movement * POINT
            and play.allows(objections_to_moving(unit))
            and Routes.of(play, unit).has_a_move()
        )
        return can_move or bool(self._fires(play, unit))

    def _may_fire_late(self, play: Play, unit: Unit) -> bool:
        """If the limit on Move & Fire only warns, a unit with a target stays selected."""
        near = play.enemies_in_sight(unit, unit.range) if Clause.FIRE in play.options.warn else ()
        return any(play.admits(self._to_firing(play, unit, enemy)) for enemy in near)

    def _fires(self, play: Play, unit: Unit) -> list[Action]:
        if not _may_still_fire(play, unit):
            return []
        near = play.enemies_in_sight(unit, unit.range)
        return [Action("fire", u.id) for u in near if play.allows(self._to_firing(play, unit, u))]

    def _to_acting(self, play: Play, unit: Unit) -> Iterator[Note]:
        if unit.side != self.side:
            words = "{unit:name} is an enemy. To fire at it, first select a unit of this impulse."
            yield objection(words, Clause.CHITS, unit=unit.id)
        elif self.formation not in (unit.formation, "") or not unit.hex:
            yield objection("{unit:name} is not in this impulse.", Clause.CHITS, unit=unit.id)
        yield from objections_to_any_action(play, unit)
        if unit.id in play.state.tracks.acted:
            yield objection("{unit:name} has had its action.", self.rule, unit=unit.id)

    def _to_firing(self, play: Play, unit: Unit, target: Unit) -> Iterator[Note]:
        if not _may_still_fire(play, unit):
            share = play.numbers.fire.move_and_fire
            part = "half" if share == 50 else f"{share}%"
            yield limit(f"It has used more than {part} of its allowance.", Clause.FIRE, self.rule)
        yield from objections_to_firing(play, unit, target)
