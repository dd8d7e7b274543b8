"""Steps in which counters in one hex, or some of their points, are picked up together."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import ClassVar, Self

from msgspec.structs import replace

from hexside.core.action import Action
from hexside.core.ruling import Note, Refused, objection
from hexside.core.step import Decision, Effect, verb
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.indexes import Listing
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.units import Unit
from hexside.hexes.labels import Hex

DONE, DESELECT = Action("done"), Action("deselect")


def takes(unit: Unit, taken: int) -> tuple[Action, ...]:
    """The other numbers of its points that could go."""
    return _takes(unit.id, unit.points, taken)


@lru_cache(maxsize=4096)
def _takes(unit: str, points: int, taken: int) -> tuple[Action, ...]:
    return tuple(Action("take", unit, words=(str(n),)) for n in range(1, points + 1) if n != taken)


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

    def candidates(self, play: Play, stack: Iterable[Unit]) -> list[Unit]:
        """At least every one of these counters that could join a group."""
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
        """Whether `select-all` takes it. None that it takes may bar another from the group."""
        return True

    def selected(self, play: Play) -> list[Unit]:
        """The group, each counter with only the points that go."""
        group = []
        for key, points in self.group:
            unit = play.units[key]
            group.append(unit if unit.points == points else replace(unit, points=points))
        return group

    def chosen(self) -> tuple[str, ...]:
        return tuple(dict(self.group))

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
        actions, stacked, stack = [], 0, play.stacks.get(where)
        for unit in self.candidates(play, stack) if stack else ():
            if play.allows(self.objections_to_unit(play, unit, ())):
                actions.append(Action("select", unit.id))
                stacked += self.swept_up(unit)
        return [*actions, Action("select-all", hex=where)] if stacked > 1 else actions

    def beginnings(self, play: Play) -> list[Action]:
        hexes = sorted(self._posts(play))
        return [action for where in hexes for action in self.pickings(play, where)]

    def _posts(self, play: Play) -> set[Hex]:
        own = *play.roster(self.side, ships=False), *play.roster(self.side, ships=True)
        return {unit.hex for unit in self.candidates(play, own)} - {""}

    def offers(self, play: Play, side: str) -> list[Action]:
        if not self.group:
            actions = self.beginnings(play)
            actions += self.idle_offers(play)
            return actions
        group = self.selected(play)
        actions, stack = self.orders(play, group), play.stacks[group[0].hex]
        if len(stack) > len(group):
            chosen = self.chosen()
            for unit in self.candidates(play, stack):
                if unit.id not in chosen and play.allows(self._to_selecting(play, unit, group)):
                    actions.append(Action("select", unit.id))
        for key, points in self.group:
            actions += takes(play.units[key], points)
            actions.append(Action("drop", key))
        actions.append(DESELECT)
        return actions

    def yet_to_act(self, play: Play, side: str) -> list[str]:
        fresh = (unit for unit in play.on_map(side) if not unit.spent)
        return [u.id for u in fresh if play.allows(self.objections_to_unit(play, u, ()))]

    def mended(self, play: Play) -> Self:
        return replace(self, group=())

    @verb("select UNIT", effect=Effect.SELECTS)
    def select(self, play: Play, side: str, action: Action) -> None:
        unit, group = play.units[action.unit], self.selected(play) if self.group else []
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
        play.revise(group=tuple((unit.id, unit.points) for unit in able))
        play.note("Selected: {units:name}.", self.rule, units=[unit.id for unit in able])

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
        if group and unit.id in self.chosen():
            yield objection("{unit:name} is selected already.", self.rule, unit=unit.id)
        if group and unit.hex != group[0].hex:
            words = "A group is picked from one hex, and {unit:name} is not in {hex:name}."
            yield objection(words, self.rule, unit=unit.id, hex=group[0].hex)
        yield from self.objections_to_unit(play, unit, group)


class Moving(Grouping, frozen=True):
    """Whether a counter can move depends on its own hex alone, and most hexes stay as they were."""

    def beginnings(self, play: Play) -> list[Action]:
        basis = type(self), self.side, play.state.turn, play.state.tracks.blocs
        if not play.listing or play.listing.basis != basis:
            play.listing = Listing(basis, self._posts(play))
        return play.listing.actions(self.pickings, play)
