"""The position, with the few facts that every chapter of the rules asks about."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from hexside.core.position import Setting
from hexside.core.ruling import Note, Refused
from hexside.core.state import State
from hexside.games.classic.charts import Charts
from hexside.games.classic.settings import Effects, Phase
from hexside.games.classic.tracks import Tracks
from hexside.games.classic.units import Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.zones import ENEMY, ENEMY_ZONE, ZonedPosition

ClassicState = State[Unit, Tracks]


class Burden(NamedTuple):
    """Night, weather, demoralisation or lack of supply, as it lies on a unit."""

    path: str
    """Of its settings."""
    name: str
    effects: Effects


class Play(ZonedPosition[Unit, Tracks]):
    def __init__(self, setting: Setting, charts: Charts, state: ClassicState) -> None:
        self.charts = charts
        self.settings = charts.settings
        self.law = charts.law
        super().__init__(setting, state, charts.terrain.zone_reaches)

    def exerts_zone(self, stack: tuple[Unit, ...]) -> bool:
        settings = self.settings
        if settings.zones.kind == "none":
            return False
        for unit in stack:
            if unit.zone and unit.type not in settings.zones.without:
                burdens = self.own_burdens(unit)
                if all(getattr(burden.effects, "zone", True) for burden in burdens):
                    return True
        return False

    # Judging and citing

    def allows(self, objections: Iterable[Note]) -> bool:
        return all(map(self.law.waives, objections))

    def require(self, objections: Iterable[Note]) -> None:
        for note in objections:
            if not self.law.waives(note):
                raise Refused(note)
            self.note("Warning: " + note.words, *note.cites, **note.facts, warning=True)

    def log(self, words: str, /, *paths: str, **facts: Any) -> None:
        """Note what has happened, citing the rules for these settings."""
        self.notes.append(Note(words, self.law.cite(*paths), facts))

    def refusal(self, words: str, /, *paths: str, **facts: Any) -> Refused:
        return Refused(self.law.said(words, *paths, **facts))

    # Reading

    @property
    def phase(self) -> Phase:
        return self.charts.phases[self.tracks.phase]

    @property
    def is_night(self) -> bool:
        return self.turn in self.settings.night.turns

    def enemy_of(self, side: str) -> str:
        first, second = self.setting.sides
        return second if side == first else first

    def takes_part(self, unit: Unit) -> bool:
        """Whether this phase is for units of its type."""
        return not self.phase.types or unit.type in self.phase.types

    def in_zone(self, side: str, where: Hex) -> bool:
        return bool(self.flags[side][self.board.index[where]] & ENEMY_ZONE)

    def is_engaged(self, unit: Unit) -> bool:
        """An enemy next to it could attack it."""
        fronts = self.charts.terrain.fronts
        return any(
            self.contact(unit.side, near) & ENEMY and unit.hex in fronts[near]
            for near in self.board.neighbours[unit.hex]
        )

    def side_burdens(self, side: str) -> list[Burden]:
        settings, weather = self.settings, self.state.tracks.weather
        burdens = [Burden("night", "night", settings.night)] if self.is_night else []
        if effects := settings.weather.kinds.get(weather):
            burdens.append(Burden(f"weather.kinds.{weather}", weather.replace("-", " "), effects))
        return [each for each in burdens if side in (each.effects.sides or (side,))]

    def own_burdens(self, unit: Unit) -> list[Burden]:
        burdens = []
        if unit.demoralised:
            burdens.append(Burden("demoralisation", "demoralised", self.settings.demoralisation))
        if not unit.supplied:
            burdens.append(Burden("supply", "out of supply", self.settings.supply))
        return [each for each in burdens if unit.side in (each.effects.sides or (unit.side,))]

    def burdens(self, unit: Unit) -> list[Burden]:
        return self.side_burdens(unit.side) + self.own_burdens(unit)

    def forbidding(self, unit: Unit, setting: str, deed: str) -> Iterator[Note]:
        """An objection from each burden that switches this setting off."""
        for path, name, effects in self.burdens(unit):
            if not getattr(effects, setting):
                words = f"{{unit:name}} cannot {deed}: {{cause}}."
                yield self.law.breach(words, f"{path}.{setting}", unit=unit.id, cause=name)

    def lifted(self, unit: Unit, *settings: str) -> tuple[str, ...]:
        """Errata and house rules that have changed these effects on a unit."""
        paths = (f"{burden.path}.{name}" for burden in self.burdens(unit) for name in settings)
        return self.law.amended(*paths)

    # Changing

    def place(self, unit: Unit, where: Hex) -> Unit:
        self.occupy(unit.side, where)
        return self.put(replace(self.units[unit.id], hex=where))

    def occupy(self, side: str, where: Hex) -> None:
        if self.tracks.control.get(where, side) != side:
            self.track(control=self.tracks.control | {where: side})
            if where in self.charts.objectives:
                words = "{place:name} is now in {holder:name} hands."
                self.log(words, "victory.hexes", place=where, holder=side)

    def add_to(self, track: str, key: str, amount: float) -> None:
        if amount:
            tally = getattr(self.tracks, track)
            self.track(**{track: tally | {key: tally.get(key, 0) + amount}})


def by_turn(numbers: Sequence[Any], turn: int, otherwise: Any = 0) -> Any:
    """The entry for a turn, in a list whose last entry holds from then on."""
    return numbers[min(turn, len(numbers)) - 1] if numbers else otherwise
