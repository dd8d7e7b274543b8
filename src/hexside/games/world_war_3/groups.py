"""Steps in which counters in one hex, or some of their points, are picked up together."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Self

from msgspec.structs import replace

from hexside.core.action import Action
from hexside.core.ruling import Note, Refused, objection
from hexside.core.step import Decision, Effect, verb
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.units import Unit
from hexside.hexes.labels import Hex

DONE, DESELECT = Action("done"), Action("deselect")


def takes(unit: Unit, taken: int) -> list[Action]:
    """The other numbers of its points that could go."""
    others = (n for n in range(1, unit.points + 1) if n != taken)
    return [Action("take", unit.id, words=(str(n),)) for n in others]


def read_take(unit: Unit, taken: int, action: Action) -> int:
    if action not in takes(unit, taken):
        words = "{unit:name} has {points}, of which {taken} would go now. Name another number."
        raise Refused(
            objection(words, Clause.POINTS, unit=unit.id, points=unit.points, taken=taken)
        )
    return int(action.words[0])


class Grouping(Decision[Play], frozen=True):
    is_phase: ClassVar[bool] = True
    group: tuple[tuple[str, int], ...] = ()
    """Each selected counter, and how many of its points go."""

    def objections_to_unit(self, play: Play, unit: Unit, group: Sequence[Unit]) -> Iterator[Note]:
        """Why one of the side's counters on the map cannot join a group in its hex."""
        raise NotImplementedError

    def orders(self, play: Play, group: list[Unit]) -> list[Action]:
        """What the group can be told to do."""
        raise NotImplementedError

    def idle_offers(self, play: Play) -> list[Action]:
        return [DONE]

    def share(self, play: Play, unit: Unit, group: Sequence[Unit]) -> int:
        """How many points go unless the player says otherwise."""
        return unit.points

    def swept_up(self, unit: Unit) -> bool:
        """Whether `select-all` takes it."""
        return True

    def selected(self, play: Play) -> list[Unit]:
        """The group, each counter with only the points that go."""
        units = play.units
        return [u if (u := units[k]).points == n else replace(u, points=n) for k, n in self.group]

    def chosen(self) -> tuple[str, ...]:
        return tuple(key for key, _ in self.group)

    def require_group(self, play: Play) -> list[Unit]:
        if not self.group:
            raise Refused(objection("Select a unit first.", self.rule))
        return self.selected(play)

    def require_no_group(self) -> None:
        if self.group:
            words = "{unit:name} is selected: finish with it or deselect it first."
            raise Refused(objection(words, self.rule, unit=self.group[0][0]))

    def release(self, play: Play) -> list[Unit]:
        """Make change for the group, which is then selected no longer."""
        play.revise(group=())
        units = []
        for key, points in self.group:
            units.append(play.split(play.units[key], points))
            if units[-1].id != key:
                words = "{unit:name} splits: {points} of its points go as {new}."
                play.note(words, Clause.POINTS, unit=key, points=points, new=units[-1].id)
        return units

    def pickings(self, play: Play, where: Hex) -> list[Action]:
        """The ways to begin a group in a hex."""
        own = (unit for unit in play.stacks[where] if unit.side == self.side)
        able = [unit for unit in own if play.allows(self.objections_to_unit(play, unit, ()))]
        crowded = sum(map(self.swept_up, able)) > 1
        return [Action("select", u.id) for u in able] + [Action("select-all", hex=where)] * crowded

    def beginnings(self, play: Play) -> list[Action]:
        return [action for where in sorted(play.stacks) for action in self.pickings(play, where)]

    def offers(self, play: Play, side: str) -> list[Action]:
        if not self.group:
            return self.beginnings(play) + self.idle_offers(play)
        group = self.selected(play)
        actions = self.orders(play, group)
        for unit in play.stack(group[0].hex):
            if play.allows(self._to_selecting(play, unit, group)):
                actions.append(Action("select", unit.id))
        for key, points in self.group:
            actions += [*takes(play.units[key], points), Action("drop", key)]
        return [*actions, DESELECT]

    def yet_to_act(self, play: Play, side: str) -> list[str]:
        fresh = (unit for unit in play.on_map(side) if not unit.spent)
        return [u.id for u in fresh if play.allows(self.objections_to_unit(play, u, ()))]

    def mended(self, play: Play) -> Self:
        return replace(self, group=())

    @verb("select UNIT", effect=Effect.SELECTS)
    def select(self, play: Play, side: str, action: Action) -> None:
        unit, group = play.units[action.unit], self.selected(play)
        play.require(self._to_selecting(play, unit, group))
        play.revise(group=(*self.group, (unit.id, self.share(play, unit, group))))
        play.note("{unit:name} is selected.", self.rule, unit=unit.id)

    @verb("select-all HEX", "Select them together", Effect.SELECTS)
    def select_all(self, play: Play, side: str, action: Action) -> None:
        self.require_no_group()
        stack = [u for u in play.stack(action.hex) if u.side == side and self.swept_up(u)]
        able = [u for u in stack if play.allows(self.objections_to_unit(play, u, ()))]
        if len(able) < 2:
            words = "{hex:name} holds no stack of yours that can go."
            raise Refused(objection(words, self.rule, hex=action.hex))
        group: list[Unit] = []
        for unit in able:
            if play.allows(self.objections_to_unit(play, unit, group)):
                group.append(unit)
        play.revise(group=tuple((unit.id, unit.points) for unit in group))
        play.note("Selected: {units:name}.", self.rule, units=[unit.id for unit in group])

    @verb("take UNIT POINTS", "Take", Effect.SELECTS)
    def take(self, play: Play, side: str, action: Action) -> None:
        taken = dict(self.group)
        self._require_selected(action.unit)
        taken[action.unit] = read_take(play.units[action.unit], taken[action.unit], action)
        play.revise(group=tuple(taken.items()))
        words = "{points} of the points of {unit:name} will go."
        play.note(words, Clause.POINTS, unit=action.unit, points=taken[action.unit])

    @verb("drop UNIT", "Leave behind", Effect.DROPS_ONE)
    def drop(self, play: Play, side: str, action: Action) -> None:
        self._require_selected(action.unit)
        play.revise(group=tuple(each for each in self.group if each[0] != action.unit))
        play.note("{unit:name} is no longer selected.", self.rule, unit=action.unit)

    @verb("deselect", effect=Effect.DROPS_ALL)
    def deselect(self, play: Play, side: str, action: Action) -> None:
        self.require_group(play)
        play.revise(group=())
        play.note("Nothing is selected now.", self.rule)

    def _require_selected(self, key: str) -> None:
        if key not in self.chosen():
            raise Refused(objection("{unit:name} is not selected.", self.rule, unit=key))

    def _to_selecting(self, play: Play, unit: Unit, group: Sequence[Unit]) -> Iterator[Note]:
        if unit.side != self.side or not unit.hex:
            words = "{unit:name} is not one of your units on the map."
            yield objection(words, self.rule, unit=unit.id)
        if any(other.id == unit.id for other in group):
            yield objection("{unit:name} is selected already.", self.rule, unit=unit.id)
        if group and unit.hex != group[0].hex:
            words = "A group is picked from one hex, and {unit:name} is not in {hex:name}."
            yield objection(words, self.rule, unit=unit.id, hex=group[0].hex)
        yield from self.objections_to_unit(play, unit, group)


class Moving(Grouping, frozen=True):
    """Whether a counter can move depends on its own hex alone, and most hexes stay as they were."""

    def beginnings(self, play: Play) -> list[Action]:
        known: dict[Hex, tuple[object, list[Action]]]
        known = play.recall(type(self), (self.side, play.turn, play.tracks.blocs), dict)
        actions: list[Action] = []
        for where in sorted(stacks := play.stacks):
            kept = known.get(where)
            if kept is None or kept[0] is not stacks[where]:
                kept = known[where] = stacks[where], self.pickings(play, where)
            actions += kept[1]
        return actions
