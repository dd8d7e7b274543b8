"""Reinforcements, and the forces that the US may decline."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import ClassVar

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, counted, limit, objection
from hexside.core.step import Decision, verb
from hexside.games.central_command.charts import DELAYED_NORTH, EDGES
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.position import Play, objections_to_stacking
from hexside.games.central_command.units import MARINE_FORMATIONS, Size, Type, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import Reach
from hexside.mechanics.supply import trace
from hexside.mechanics.zones import ENEMY

NEVER = 9999
"""The turn of entry of a unit that was declined."""

WAYS_IN = ("drop", "airhead", "port", "beach", "east", "north", "off-map")


class Option(Decision[Play], frozen=True, tag="option"):
    rule: ClassVar[str] = Clause.MAU_OR_MAB
    formation: str

    def offers(self, play: Play, side: str) -> list[Action]:
        return [Action("take"), Action("leave")]

    def prompt(self, play: Play, side: str) -> Prompt:
        price = play.charts.conditions.options[self.formation]
        text = f"Take the {self.formation.upper()}? It gives the Soviets {counted(price, 'point')}."
        return Prompt(title="Before play", text=text)

    @verb("take", "Take it")
    def take(self, play: Play, side: str, action: Action) -> None:
        play.finish()
        play.track(taken=(*play.tracks.taken, self.formation))
        words = "The US takes the {formation}. Its units wait for their turn of entry."
        play.note(words, self.rule, formation=self.formation.upper())

    @verb("leave", "Decline it")
    def leave(self, play: Play, side: str, action: Action) -> None:
        play.finish()
        for unit in [unit for unit in play.units.values() if unit.formation == self.formation]:
            play.change(unit, hex="", mounted=False, arrives=NEVER, entry=())
        play.note("The US declines the {formation}.", self.rule, formation=self.formation.upper())


def objections_to_arriving(play: Play, unit: Unit) -> Iterator[Note]:
    optional = [Clause.MAU_OR_MAB] if unit.formation in play.charts.conditions.options else []
    if not unit.entry or unit.entry == ("off-map",):
        yield objection(
            "{unit:name} does not enter the map.", *optional, Clause.ARRIVALS, unit=unit.id
        )
    elif unit.arrives > play.state.turn:
        words = "{unit:name} is due on turn {due}."
        yield limit(words, *optional, Clause.ARRIVALS, unit=unit.id, due=unit.arrives)


def companies(play: Play, unit: Unit, way: str) -> tuple[int, list[Clause]]:
    """What a unit takes of the air capacity, and the clauses that decided it."""
    front = unit.reverse if unit.mobile else None
    printed = front[:3] if front else (unit.attack, unit.defense, unit.movement)
    size, cites = unit.size, []
    if printed == (2, 3, 8) and unit.type is Type.ARTILLERY and size is Size.BATTALION:
        if unit.formation == "101" and play.applies(Clause.ARTILLERY_101):
            size, cites = Size.COMPANY, [Clause.ARTILLERY_101]
        elif unit.formation == "82" and play.applies(Clause.ARTILLERY_82):
            size, cites = Size.COMPANY if way == "airhead" else size, [Clause.ARTILLERY_82]
    return play.numbers.arrivals.companies[size], cites


class Arrival:
    """The ways onto the map for one unit that is due."""

    def __init__(self, play: Play, unit: Unit) -> None:
        self.play, self.unit = play, unit
        self.party = play.with_rider(unit)
        self._enemy_air = play.enemy_air(unit.side)
        self._ways = self._ways_in()

    def _ways_in(self) -> dict[Hex, str]:
        """Each hex that it might `enter`, and as what. A later way is preferred: it costs less."""
        play, unit = self.play, self.unit
        ways: dict[Hex, str] = {}
        if "beach" in unit.entry:
            ways |= dict.fromkeys(play.charts.beaches, "beach")
        if "airhead" in unit.entry:
            ways |= dict.fromkeys(play.landing_grounds(unit.side), "airhead")
        if "port" in unit.entry:
            ways |= dict.fromkeys(play.held(unit.side, play.charts.ports), "port")
        for entry in unit.entry:
            for where in EDGES.get(entry, (entry,)):
                if where in play.board.index:
                    ways[where] = "edge" if entry in EDGES else "road"
        if "north" in unit.entry and play.turn > unit.arrives:
            ways |= {where: "delayed" for where in DELAYED_NORTH if where in play.board.index}
        return ways

    def offers(self) -> list[Action]:
        """A hex needs a test only if it is an airhead, closed, crowded or the enemy's."""
        play, index, flags = self.play, self.play.board.index, self.play.flags[self.unit.side]
        doubtful = play.tight_for(len(self.party)) | self._enemy_air
        actions = [
            Action("enter", "", where)
            for where, way in self._ways.items()
            if not (way == "airhead" or where in doubtful or flags[index[where]] & ENEMY)
            or play.allows(self.objections_to_entering(where))
        ]
        if "drop" in self.unit.entry and play.allows(self._to_jumping()):
            actions += self._drops(doubtful)
        return actions

    def _drops(self, doubtful: set[Hex]) -> Iterable[Action]:
        play, drops = self.play, self.play.charts.drops.copy()
        doubtful |= {
            where for where, stack in play.stacks.items() if stack[0].side != self.unit.side
        }
        for where in doubtful.union(play.charts.trackless[self.unit.mobility]).intersection(drops):
            if not play.allows(self._to_ground(where)):
                del drops[where]
        return drops.values()

    def objections_to_entering(self, where: Hex) -> Iterator[Note]:
        unit, way = self.unit, self._ways.get(where)
        if way is None and "north" in unit.entry and where in DELAYED_NORTH:
            yield objection("Only delayed units enter at {hex}.", Clause.DELAYED_ENTRY, hex=where)
        if way is None:
            edges = [Clause.SOVIET_EDGES] if EDGES.keys() & set(unit.entry) else []
            words = "{unit:name} cannot enter at {hex:name}. Its ways in are: {ways}."
            yield objection(
                words, *edges, Clause.ARRIVALS, unit=unit.id, hex=where, ways=unit.entry
            )
        yield from self._to_hex(where)
        if way == "airhead":
            if where in self._enemy_air:
                yield objection("The airhead is interdicted.", Clause.INTERDICTED_AIRHEAD)
            if unit.formation in MARINE_FORMATIONS and where not in self._marine_routes:
                words = "No open route joins that airhead to a port that the US holds."
                yield objection(words, Clause.MARINE_ROUTE)
            yield from self._to_capacity("airhead")

    def objections_to_dropping(self, where: Hex) -> Iterator[Note]:
        yield from self._to_jumping()
        if where not in self.play.charts.drops:
            words = "A drop is on land, within {radius} hexes of a victory hex."
            bar = objection if self.play.terrain.is_sea(where) else limit
            yield bar(words, Clause.ARRIVALS, radius=self.play.numbers.arrivals.drop_radius)
        yield from self._to_ground(where)

    def enter(self, where: Hex) -> None:
        play, unit, way = self.play, self.unit, self._ways[where]
        cites = [Clause.ARRIVALS if way == "beach" else Clause.ENTRY_COST]
        if way == "airhead":
            load, sized = companies(play, unit, way)
            play.track(landings=play.tracks.landings + load)
            cites += sized + [Clause.MARINE_ROUTE] * (unit.formation in MARINE_FORMATIONS)
        if way == "port" and where in self._enemy_air:
            cites.append(Clause.INTERDICTED_AIRHEAD)
        if way in ("edge", "delayed"):
            cites.append(Clause.SOVIET_EDGES if way == "edge" else Clause.DELAYED_ENTRY)
        if way in ("airhead", "port") and unit.is_helicopter:
            cites.append(Clause.HELICOPTERS_AT_ONCE)
        words = (
            "{unit:name} lands at {hex:name}."
            if way == "beach"
            else "{unit:name} enters at {hex:name} for 1 point."
        )
        self._arrive(where, words, cites)
        if way == "beach":
            play.spend(*self.party)
        else:
            play.track(entered=play.tracks.entered + tuple(each.id for each in self.party))

    def drop(self, where: Hex) -> None:
        play = self.play
        load, sized = companies(play, self.unit, "drop")
        closed = [Clause.DROP_ZONES] if play.terrain.is_closed(self.unit.mobility, where) else []
        ids = tuple(each.id for each in self.party)
        play.track(drops=play.tracks.drops + load, by_air=play.tracks.by_air + ids)
        self._arrive(where, "{unit:name} drops at {hex:name}.", [Clause.ARRIVALS, *sized, *closed])
        play.spend(*self.party)

    def _arrive(self, where: Hex, words: str, cites: list[Clause]) -> None:
        side_up = [Clause.EITHER_SIDE_UP] if self.unit.reverse else []
        self.play.note(words, *cites, *side_up, unit=self.unit.id, hex=where)
        for each in self.party:
            self.play.change(each, arrives=0, entry=())
        self.play.place(self.unit, where)

    def _to_jumping(self) -> Iterator[Note]:
        if "drop" not in self.unit.entry or not self.unit.is_ground:
            yield objection("{unit:name} does not drop.", Clause.ARRIVALS, unit=self.unit.id)
        yield from self._to_capacity("drop")

    def _to_ground(self, where: Hex) -> Iterator[Note]:
        play = self.play
        yield from self._to_hex(where)
        if play.terrain.is_closed(self.unit.mobility, where) and not play.terrain.has_way(where):
            tracks = play.state.tracks
            if where not in (*play.charts.airfields, *tracks.strips, *tracks.airheads):
                words = "{hex:name} is closed to it, and has no road, track, airfield or airhead."
                yield objection(words, Clause.DROP_ZONES, hex=where)

    def _to_hex(self, where: Hex) -> Iterator[Note]:
        play = self.play
        if play.contact(self.unit.side, where) & ENEMY:
            yield objection("{hex:name} is occupied.", Clause.ARRIVALS, hex=where)
        if (
            self.unit.is_helicopter
            and where in self._enemy_air
            and self._ways.get(where) not in ("port", "airhead")
        ):
            yield objection(
                "An enemy air unit is in {hex:name}.", Clause.NO_STOP_UNDER_AIR, hex=where
            )
        yield from objections_to_stacking(play, self.party, where)

    def _to_capacity(self, way: str) -> Iterator[Note]:
        play = self.play
        allowed, tracks = play.charts.conditions.of(self.unit.side), play.tracks
        left = allowed.drops - tracks.drops if way == "drop" else allowed.landings - tracks.landings
        load, sized = companies(play, self.unit, way)
        if load > left:
            words = "{unit:name} counts as {load} companies, and {left} more can come that way."
            yield objection(
                words, Clause.CAPACITY, *sized, unit=self.unit.id, load=load, left=max(0, left)
            )

    @cached_property
    def _marine_routes(self) -> Reach:
        play, side = self.play, self.unit.side
        passage = play.terrain.passage("marine-route", "", play.works(side))
        return trace(passage, play.blocking(side), play.held(side, play.charts.ports))
