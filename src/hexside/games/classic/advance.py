"""Advancing after combat."""

from collections.abc import Iterator
from itertools import pairwise
from typing import ClassVar

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, listed
from hexside.core.step import Reply, verb
from hexside.games.classic.position import Play
from hexside.games.classic.stacking import has_room, objections_to_stacking, stacking_paths
from hexside.games.classic.steps import DONE, Choice
from hexside.games.classic.units import Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.zones import ENEMY

_RULE = "advance.hexes"


class Advance(Choice, frozen=True, tag="advance"):
    topic: ClassVar[str] = "advance"
    units: tuple[str, ...]
    stood: tuple[Hex, ...]
    """Where each of them fought. One that has left its hex does not advance."""
    targets: tuple[Hex, ...]
    code: str
    gone: int = 0

    def proceed(self, play: Play) -> bool:
        if self.vacated(play) and len(self.offers(play, self.side)) > 1:
            return False
        play.finish()
        return True

    def vacated(self, play: Play) -> list[Hex]:
        return [where for where in self.targets if not play.contact(self.side, where) & ENEMY]

    def routes(self, play: Play, unit: Unit) -> dict[Hex, tuple[Hex, ...]]:
        """Where it can advance to, room or no room."""
        terrain, mobility = play.charts.terrain, play.charts.mobility(unit)

        def is_open(here: Hex, there: Hex) -> bool:
            if there not in play.board.neighbours[here] or play.contact(self.side, there) & ENEMY:
                return False
            return there != unit.hex and terrain.crossing(mobility, here, there).cost is not None

        length = self._length(play, unit)[0]
        firsts = [where for where in self.targets if length and is_open(unit.hex, where)]
        routes: dict[Hex, tuple[Hex, ...]] = {where: (unit.hex, where) for where in firsts}
        for route in (queue := list(routes.values())):
            stops = terrain.crossing(mobility, *route[-2:]).stops
            for there in (
                play.board.neighbours[route[-1]] if len(route) <= length and not stops else ()
            ):
                if there not in routes and is_open(route[-1], there):
                    routes[there] = (*route, there)
                    queue.append(routes[there])
        for trail in play.tracks.trails if play.settings.advance.along_retreat else ():
            for at, (here, there) in enumerate(pairwise(trail), 2):
                if trail[0] not in firsts or not is_open(here, there):
                    break
                routes.setdefault(there, (unit.hex, *trail[:at]))
        return routes

    def offers(self, play: Play, side: str) -> list[Action]:
        vacated = self.vacated(play)
        return [
            *(
                Action("advance", unit.id)
                if [end] == vacated
                else Action("advance-to", unit.id, end)
                for unit in play.present(self.units)
                if play.allows(self._to_advancing(play, unit))
                for end in self.routes(play, unit)
                if has_room(play, [unit], end)
            ),
            DONE,
        ]

    def prompt(self, play: Play, side: str) -> Prompt:
        vacated = self.vacated(play) or list(self.targets)
        text = f"Your units may advance into {listed(vacated, 'or')}"
        farther = any(a.hex and a.hex not in vacated for a in self.offers(play, self.side))
        text += ", and beyond." if farther else "."
        return Prompt(title="Advance", text=text, target=vacated[0], unit_click="advance")

    @verb("advance UNIT")
    def advance(self, play: Play, side: str, action: Action) -> None:
        vacated = self.vacated(play)
        if len(vacated) != 1:
            raise play.refusal("Say which hex, as in: advance-to UNIT HEX.", _RULE)
        self._go(play, play.units[action.unit], vacated[0])

    @verb("advance-to UNIT HEX", "Advance here")
    def advance_to(self, play: Play, side: str, action: Action) -> None:
        if [action.hex] == self.vacated(play):
            words = "For the hex that the enemy has left, write: advance {unit}."
            raise play.refusal(words, _RULE, unit=action.unit)
        self._go(play, play.units[action.unit], action.hex)

    @verb("done", "Advance no more")
    def done(self, play: Play, side: str, action: Action) -> None:
        play.finish()
        play.note("No more units advance.", play.law.rule(_RULE))

    def _go(self, play: Play, unit: Unit, end: Hex) -> None:
        play.require(self._to_advancing(play, unit))
        route, (length, path) = self.routes(play, unit).get(end), self._length(play, unit)
        if not route:
            words = "{unit:name} cannot advance to {hex:name}."
            raise play.refusal(words, _RULE, path, "advance.along_retreat", unit=unit.id, hex=end)
        play.require(objections_to_stacking(play, [unit], end))
        paths = [
            _RULE,
            path,
            *stacking_paths(play, unit, end),
            *["advance.units"] * bool(self.gone),
        ]
        paths += ["advance.along_retreat"] * (len(route) > length + 1)
        paths += ["advance.defender"] * isinstance(self, Counterstroke)
        cites = dict.fromkeys(play.law.cite(*paths) + play.lifted(unit, "may_advance"))
        play.note(
            "{unit:name} advances into {hex:name}.", *cites, unit=unit.id, hex=end, route=route
        )
        play.revise(gone=self.gone + 1)
        if not isinstance(self, Counterstroke):
            # A hex that is left by advancing has not been lost.
            play.set_steps(step for step in play.state.stack if not isinstance(step, Counterstroke))
        for where in route[1:-1]:
            play.occupy(self.side, where)
        play.place(unit, end)

    def _length(self, play: Play, unit: Unit) -> tuple[int, str]:
        """How far it may go, and the setting that says so."""
        rule, outcomes = play.settings.advance, play.charts.outcomes
        if (stated := outcomes[self.code].advance) is not None:
            return stated, outcomes.paths(self.code, "advance")[0]
        if unit.type in rule.by_type:
            return rule.by_type[unit.type], f"advance.by_type.{unit.type}"
        return rule.hexes, _RULE

    def _to_advancing(self, play: Play, unit: Unit) -> Iterator[Note]:
        law, most = play.law, play.settings.advance.units
        if (unit.id, unit.hex) not in zip(self.units, self.stood, strict=True) or not unit.movement:
            yield law.said("{unit:name} is not among those that can advance.", _RULE, unit=unit.id)
        if most and self.gone >= most:
            yield law.said("No more than {most} may advance.", "advance.units", most=most)
        yield from play.forbidding(unit, "may_advance", "advance")


class Counterstroke(Advance, frozen=True, tag="defenders-advance"):
    """The defenders' advance, which holds up the attacker's turn."""

    reply: ClassVar[Reply] = Reply.REACTIONS
