"""Retreating after combat."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, Refused, counted
from hexside.core.step import Reply, verb
from hexside.games.classic.losses import take_steps
from hexside.games.classic.position import Play
from hexside.games.classic.stacking import has_room, objections_to_stacking, stacking_paths
from hexside.games.classic.steps import Choice
from hexside.games.classic.units import Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.retreat import costed_retreats
from hexside.mechanics.zones import ENEMY

_RULE = "retreat.path"


class Way(NamedTuple):
    steps: int
    """Lost in enemy zones."""
    route: tuple[Hex, ...]
    displaces: str = ""


def ways_back(play: Play, unit: Unit, length: int, barred: tuple[Hex, ...] = ()) -> dict[Hex, Way]:
    """Where a retreat can end. Each hex of it is one farther from where the unit stood."""
    ends = _ends(play, unit, length, barred)
    ways = {end: Way(*way) for end, way in ends.items() if has_room(play, [unit], end)}
    if ways or not play.settings.retreat.displace:
        return ways
    for end, (steps, route) in ends.items():
        for friend in _in_the_way(play, unit, end):
            if _can_give_way(play, friend, (*barred, unit.hex)):
                ways.setdefault(end, Way(steps, route, friend.id))
    return ways


def _ends(
    play: Play, unit: Unit, length: int, barred: tuple[Hex, ...]
) -> dict[Hex, tuple[int, tuple[Hex, ...]]]:
    passage = play.charts.passages.retreat(play.charts.mobility(unit))
    flags = play.flags[unit.side].copy()
    for where in barred:
        flags[play.board.index[where]] |= ENEMY
    return costed_retreats(passage, flags, unit.hex, length, unit.hex)


def _in_the_way(play: Play, unit: Unit, where: Hex) -> list[Unit]:
    """The friends in a full hex whose going would make room for a unit."""
    return [
        friend
        for friend in play.stack(where)
        if not any(objections_to_stacking(play, [unit], where, leaving=friend.id))
    ]


def _can_give_way(play: Play, first: Unit, barred: tuple[Hex, ...]) -> bool:
    """Whether a chain of friends, each pushing the next, ends in a hex with room."""
    queue, seen = [(first, barred)], {first.id}
    for unit, behind in queue:
        for end in _ends(play, unit, 1, behind):
            if has_room(play, [unit], end):
                return True
            friends = [each for each in _in_the_way(play, unit, end) if each.id not in seen]
            seen.update(friend.id for friend in friends)
            queue += [(friend, (*behind, unit.hex)) for friend in friends]
    return False


def objections_to_retreating(play: Play, unit: Unit, length: int, end: Hex) -> Iterator[Note]:
    board, law = play.board, play.law
    distance = board.distance(unit.hex, end)
    if distance != length:
        words = "The retreat must end at a distance of {length} from {hex:name}."
        yield law.said(words, _RULE, length=length, hex=unit.hex)
    passage = play.charts.passages.retreat(play.charts.mobility(unit))
    for near in board.neighbours[end]:
        step = passage.step(play.flags[unit.side], near, end)
        if board.distance(unit.hex, near) < distance and isinstance(step, Note):
            yield step
    yield from objections_to_stacking(play, [unit], end)
    yield law.said("No open path leads to {hex:name}.", _RULE, hex=end)


def retreat_of(
    play: Play,
    owner: str,
    units: tuple[str, ...],
    length: int,
    code: str,
    barred: tuple[Hex, ...] = (),
) -> list["Retreat"]:
    chooser = owner if play.settings.retreat.chosen_by == "owner" else play.enemy_of(owner)
    return [Retreat(chooser, units, length, code, barred)] if length else []


class Retreat(Choice, frozen=True, tag="retreat"):
    topic: ClassVar[str] = "retreat"
    reply: ClassVar[Reply] = Reply.RETREATS
    units: tuple[str, ...]
    """Those that have yet to go."""
    length: int
    code: str
    """Empty for a unit that is displaced."""
    barred: tuple[Hex, ...] = ()
    """The hexes that it has attacked, or from which it has been pushed."""

    def proceed(self, play: Play) -> bool:
        units = play.present(self.units)
        if any(self.ways(play, unit) for unit in units):
            return False
        play.finish()
        for unit in units:
            steps = 1 if play.settings.retreat.trapped == "step" else unit.steps
            paths = "retreat.trapped", "retreat.zones", "retreat.friends_cancel_zones"
            take_steps(play, unit, steps, *paths, why=", as it cannot retreat")
        return True

    def ways(self, play: Play, unit: Unit) -> dict[Hex, Way]:
        return ways_back(play, unit, self.length, self.barred)

    def offers(self, play: Play, side: str) -> list[Action]:
        ways = {unit.id: self.ways(play, unit) for unit in play.present(self.units)}
        stack = self._first_stack(play)
        together = [
            Action("retreat-stack", hex=end)
            for end in ways[stack[0].id]
            if all(end in ways[unit.id] for unit in stack)
            and (len(stack) == 1 or has_room(play, stack, end))
        ]
        return together + [Action("retreat", key, end) for key in ways for end in ways[key]]

    def hints(self, play: Play, side: str) -> dict[Action, str]:
        hints, first = {}, self._first_stack(play)[0]
        for unit in play.present(self.units):
            for end, way in self.ways(play, unit).items():
                if hint := f"-{way.steps}" if way.steps else "displace" * bool(way.displaces):
                    hints[Action("retreat", unit.id, end)] = hint
                    if unit is first:
                        hints[Action("retreat-stack", hex=end)] = hint
        return hints

    def prompt(self, play: Play, side: str) -> Prompt:
        stack = self._first_stack(play)
        whose = "" if stack[0].side == self.side else "the enemy "
        text = f"Retreat {whose}{counted(self.length, 'hex', 'hexes')} from {stack[0].hex}."
        return Prompt(title="Retreat", text=text, target=stack[0].hex, hex_click="retreat-stack")

    @verb("retreat UNIT HEX")
    def retreat(self, play: Play, side: str, action: Action) -> None:
        if play.units[action.unit] not in play.present(self.units):
            raise play.refusal("{unit:name} is not retreating.", _RULE, unit=action.unit)
        self._go(play, [play.units[action.unit]], action.hex)

    @verb("retreat-stack HEX", "Retreat here")
    def retreat_stack(self, play: Play, side: str, action: Action) -> None:
        self._go(play, self._first_stack(play), action.hex)

    def _first_stack(self, play: Play) -> list[Unit]:
        units = play.present(self.units)
        first = next((unit for unit in units if self.ways(play, unit)), units[0])
        return [first, *(unit for unit in units if unit.hex == first.hex and unit is not first)]

    def _go(self, play: Play, units: Sequence[Unit], end: Hex) -> None:
        if end in self.barred and self.code:
            raise play.refusal("A unit cannot retreat into the hex that it attacked.", _RULE)
        if end in self.barred:
            raise play.refusal("A unit cannot go back the way it was pushed.", "retreat.displace")
        ways = [self.ways(play, unit).get(end) for unit in units]
        for unit, way in zip(units, ways, strict=True):
            if way is None:
                raise Refused(next(objections_to_retreating(play, unit, self.length, end)))
        displaced = ways[0].displaces if ways[0] and len(units) == 1 else ""
        if not displaced:
            play.require(objections_to_stacking(play, units, end))
        play.revise(units=tuple(key for key in self.units if play.units[key] not in units))
        for unit, way in zip(units, filter(None, ways), strict=True):
            self._withdraw(play, unit, way)
        if displaced and play.units[units[0].id].hex:
            play.log("{unit:name} is displaced.", "retreat.displace", unit=displaced)
            play.push(Retreat(self.side, (displaced,), 1, "", (*self.barred, units[0].hex)))

    def _withdraw(self, play: Play, unit: Unit, way: Way) -> None:
        end, paths = way.route[-1], [_RULE, "retreat.chosen_by"]
        paths += play.charts.outcomes.paths(self.code) if self.code else ["retreat.displace"]
        paths += stacking_paths(play, unit, end) if not way.displaces else ()
        if any(play.in_zone(unit.side, where) for where in way.route[1:]):
            paths += ["retreat.zones", "retreat.friends_cancel_zones"]
        words = "{unit:name} retreats to {hex:name}."
        play.log(words, *paths, unit=unit.id, hex=end, route=way.route)
        if self.code:
            play.track(trails=(*play.tracks.trails, way.route[:-1]))
        if way.steps:
            take_steps(play, unit, way.steps, "retreat.zones", why=" in an enemy zone")
        if play.units[unit.id].hex:
            for where in way.route[1:-1]:
                play.occupy(unit.side, where)
            play.place(unit, end)
