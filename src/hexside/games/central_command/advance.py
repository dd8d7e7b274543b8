"""Advances after combat, and the Soviet second echelon."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import ClassVar

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, Refused, objection
from hexside.core.step import Automatic, Decision, Roll, Stake, verb
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.position import Play, has_room, objections_to_stacking
from hexside.games.central_command.terrain import Works
from hexside.games.central_command.units import SOVIET, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.zones import ENEMY


def is_second_echelon(unit: Unit) -> bool:
    return unit.side == SOVIET and unit.echelon == 2


def objection_to_step(play: Play, unit: Unit, works: Works, here: Hex, there: Hex) -> Note | None:
    """An advance may take any step that a move could, whatever it would cost."""
    if play.contact(unit.side, there) & ENEMY:
        return objection("Enemy units are in the way.", Clause.ADVANCE)
    step = play.terrain.march(unit.mobility, works, here, there)
    if not isinstance(step, Note):
        return None
    closed = any(play.terrain.is_closed(unit.mobility, where) for where in (here, there))
    river = "river" in play.terrain.unbridged(works, here, there)
    clause = (
        Clause.NO_CLOSED_ADVANCE if closed else Clause.NO_RIVER_ADVANCE if river else Clause.ADVANCE
    )
    return objection(step.words, clause, **step.facts)


class OpenAdvance(Automatic[Play], frozen=True, tag="open-advance"):
    side: str
    target: Hex
    units: tuple[str, ...]
    result: str
    overrun: bool = False

    def run(self, play: Play) -> None:
        near = play.board.neighbours[self.target]
        units = [unit for unit in play.present(self.units) if unit.is_ground and unit.hex in near]
        if not units or play.stack(self.target):
            return
        if self.overrun:
            # A C with no strength of its own is not among the attackers.
            leader = play.units[units[0].partner] if units[0].mounted else units[0]
            words = "The overrun carries {unit:name} into {hex:name}."
            play.note(words, Clause.OVERRUN, unit=leader.id, hex=self.target)
            play.place(leader, self.target)
            return
        advance = Advance(
            self.side, self.target, tuple(unit.id for unit in units), self.result == "DE"
        )
        rolls = advance.after_de and any(map(is_second_echelon, units))
        play.push(*[EchelonRoll()] * rolls, advance)


class EchelonRoll(Roll[Play], frozen=True, tag="echelon-roll"):
    rule: ClassVar[str] = Clause.SECOND_ECHELON

    def prompt(self, play: Play, side: str) -> Prompt:
        return Prompt(title="Advance", text="Roll for how far the second echelon may advance.")

    def stake(self, play: Play) -> Stake:
        return Stake(SOVIET, "Second echelon")

    def rolled(self, play: Play, die: int) -> None:
        play.revise(echelon=die)
        play.note("Rolled {die}: the second echelon may advance that far.", self.rule, die=die)


class Advance(Decision[Play], frozen=True, tag="advance"):
    rule: ClassVar[str] = Clause.ADVANCE
    target: Hex
    units: tuple[str, ...]
    after_de: bool = False
    echelon: int = 0
    """The second echelon's roll."""

    def proceed(self, play: Play) -> bool:
        if len(self.offers(play, self.side)) > 1:
            return False
        play.finish()
        return True

    def offers(self, play: Play, side: str) -> list[Action]:
        return [
            *(
                Action("advance", unit.id, end)
                for unit in self._able(play)
                for end in self._routes(play, unit)
                if has_room(play, play.with_rider(unit), end)
            ),
            Action("done"),
        ]

    def prompt(self, play: Play, side: str) -> Prompt:
        text = f"Ground attackers may advance through {self.target}."
        # A hex that is not offered is barred to them all, so any of them can give the reason.
        click = "".join(f"advance {unit.id}" for unit in self._able(play)[:1])
        return Prompt(title="Advance", text=text, target=self.target, hex_click=click)

    def yet_to_act(self, play: Play, side: str) -> list[str]:
        return list(dict.fromkeys(action.unit for action in self.offers(play, side) if action.unit))

    @verb("advance UNIT HEX")
    def advance(self, play: Play, side: str, action: Action) -> None:
        unit, end = play.units[action.unit], action.hex
        if unit.mounted and unit.partner in self.units:
            words = "{unit:name} is mounted, and goes with its C."
            raise Refused(objection(words, Clause.CARRIERS, unit=unit.id))
        if unit not in self._able(play):
            raise Refused(
                objection(
                    "{unit:name} is not a ground attacker that may still advance.",
                    self._clause(unit),
                    unit=unit.id,
                )
            )
        routes = self._routes(play, unit)
        if end not in routes:
            raise Refused(next(self._why_not(play, unit, end, routes)))
        party = play.with_rider(unit)
        play.require(objections_to_stacking(play, party, end))
        play.revise(units=tuple(u for u in self.units if u not in [each.id for each in party]))
        play.note(
            "{unit:name} advances to {hex:name}.",
            self._clause(unit),
            unit=unit.id,
            hex=end,
            route=routes[end],
        )
        play.place(unit, end)

    @verb("done", "Advance no more")
    def done(self, play: Play, side: str, action: Action) -> None:
        play.finish()
        play.note("No more units advance.", self.rule)

    def _clause(self, unit: Unit) -> Clause:
        if not self.after_de:
            return Clause.ADVANCE
        return Clause.SECOND_ECHELON if is_second_echelon(unit) else Clause.ADVANCE_ONE

    def _able(self, play: Play) -> list[Unit]:
        near = play.board.neighbours[self.target]
        return [unit for unit in play.present(self.units) if unit.hex in near and not unit.mounted]

    def _onward(self, play: Play, unit: Unit, route: tuple[Hex, ...]) -> list[Hex]:
        """Where an advance might go next, if the ground allowed."""
        if len(route) == 1:
            return [self.target]
        if self.after_de:
            farther = is_second_echelon(unit) and len(route) <= self.echelon
            return list(play.board.neighbours[route[-1]]) if farther else []
        return [b for path in play.tracks.paths for a, b in pairwise(path[:-1]) if a == route[-1]]

    def _routes(self, play: Play, unit: Unit) -> dict[Hex, tuple[Hex, ...]]:
        step = partial(objection_to_step, play, unit, play.works(unit.side))
        routes: dict[Hex, tuple[Hex, ...]] = {unit.hex: (unit.hex,)}
        queue: list[tuple[Hex, ...]] = [(unit.hex,)]
        for route in queue:
            for there in self._onward(play, unit, route):
                if there not in routes and step(route[-1], there) is None:
                    routes[there] = (*route, there)
                    queue.append(routes[there])
        del routes[unit.hex]
        return routes

    def _why_not(
        self, play: Play, unit: Unit, end: Hex, routes: dict[Hex, tuple[Hex, ...]]
    ) -> Iterator[Note]:
        step = partial(objection_to_step, play, unit, play.works(unit.side))
        for route in ((unit.hex,), *routes.values()):
            blocked_at_once = not routes
            for there in self._onward(play, unit, route):
                if (there == end or blocked_at_once) and (note := step(route[-1], there)):
                    yield note
        yield objection("The advance cannot reach {hex:name}.", self._clause(unit), hex=end)
