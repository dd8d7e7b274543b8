"""Lines of supply, supply points, and filling the cup."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, counted, limit, objection
from hexside.core.step import Automatic, Decision, verb
from hexside.games.red_god_of_war.clauses import Clause
from hexside.games.red_god_of_war.command import income_share
from hexside.games.red_god_of_war.position import Play
from hexside.games.red_god_of_war.units import SOVIET, Supply, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import Reach
from hexside.mechanics.shares import percent
from hexside.mechanics.supply import open_hexes, trace


def open_sources(play: Play, side: str) -> list[Hex]:
    return open_hexes(play.terrain.supply, play.flags[side], play.charts.sources[side])


def supplied_hexes(play: Play, side: str) -> Reach:
    return trace(play.terrain.supply, play.flags[side], play.charts.sources[side])


def supply_radius(play: Play, hq: Unit) -> Reach:
    return play.terrain.supply.reach(play.flags[hq.side], [hq.hex], play.numbers.supply.radius)


def draws_on(unit: Unit, hq: Unit) -> bool:
    """Whether a friendly HQ's combat supply would go to the unit, if it were near enough."""
    return unit.hq in (hq.id, "") and not unit.is_hq


class TraceSupply(Automatic[Play], frozen=True, tag="trace-supply"):
    def run(self, play: Play) -> None:
        general = Supply.GENERAL
        for side in play.setting.sides:
            reached = supplied_hexes(play, side)
            cut_off: dict[Supply, list[str]] = {Supply.UNSUPPLIED: [], Supply.ISOLATED: []}
            lost = {play.board.hexes[n] for n in play.held[side].difference(reached.numbers)}
            for unit in play.on_map(side):
                supply = general
                if unit.hex in lost:
                    supply = Supply.ISOLATED if unit.cut_off else Supply.UNSUPPLIED
                    cut_off[supply].append(unit.id)
                if supply is not unit.supply:
                    play.put(replace(unit, supply=supply))
            for supply, units in cut_off.items():
                if units:
                    words = "With no line of supply, and {supply}: {units:name}."
                    play.note(words, Clause.SUPPLY_LINE, supply=supply, units=units)


class Income(Automatic[Play], frozen=True, tag="income"):
    def run(self, play: Play) -> None:
        for side in play.setting.sides:
            share = income_share(play, side)
            income = percent(play.charts.conditions.of(side).income, share)
            points = play.tracks.supply_points[side] + income
            play.set_supply_points(side, points)
            play.note(
                "{side:name} supply points: {income} received, {points} in hand.",
                Clause.SUPPLY_POINTS,
                *([Clause.COMMAND] if share != 100 else []),
                side=side,
                income=income,
                points=points,
            )


class OpenAllocation(Automatic[Play], frozen=True, tag="open-allocation"):
    side: str

    def run(self, play: Play) -> None:
        allocation = Allocation(self.side)
        if len(allocation.offers(play, self.side)) > 1:
            play.push(allocation)


class Allocation(Decision[Play], frozen=True, tag="allocation"):
    rule: ClassVar[str] = Clause.INITIAL
    is_phase: ClassVar[bool] = True

    def offers(self, play: Play, side: str) -> list[Action]:
        supplies, chits, stocks = zip(*_uses(play, side), (None, None, None), strict=True)
        if not play.allows(_to_paying(play, side)):
            supplies = stocks = ()
        if not play.allows(_to_a_spare_chit(play, side)):
            chits = ()
        return [*filter(None, supplies + chits + stocks), Action("done")]

    def yet_to_act(self, play: Play, side: str) -> list[str]:
        """The HQs whose chits are not in the cup, and could be."""
        able = (a.unit for a in self.offers(play, side) if a.verb in ("supply", "chit"))
        return [hq for hq in dict.fromkeys(able) if hq not in play.tracks.cup]

    def prompt(self, play: Play, side: str) -> Prompt:
        points = counted(play.tracks.supply_points[self.side], "supply point")
        spare = counted(max(0, _spare_chits_left(play, self.side)), "free chit")
        return Prompt(
            title="Supply and chits",
            text=f"You have {points} and {spare}. An HQ acts this turn only if its chit is in the "
            "cup. Combat supply costs a point, puts the chit in and brings nearby units to full "
            "strength. A stocked point buys a column shift in one attack.",
            unit_click="supply",
        )

    @verb("supply UNIT", "Combat supply")
    def supply(self, play: Play, side: str, action: Action) -> None:
        hq = play.units[action.unit]
        play.require(_to_supplying(play, side, hq))
        play.require(_to_paying(play, side))
        play.set_supply_points(side, play.tracks.supply_points[side] - 1)
        add_chit(play, hq)
        play.change(hq, supply=Supply.COMBAT)
        near, combat = supply_radius(play, hq), Supply.COMBAT
        units = [
            play.put(replace(unit, supply=combat)).id
            for unit in play.present(play.roster.commands[hq.id])
            if unit.hex in near and draws_on(unit, hq)
        ]
        play.note(
            "{hq:name} turns to its combat-supplied side, and its chit is in the cup. "
            "Units at full strength: {count}.",
            Clause.COMBAT_SUPPLY,
            Clause.HQ_SIDES,
            hq=hq.id,
            count=len(units),
            units=units,
        )

    @verb("chit UNIT", "Chit only")
    def chit(self, play: Play, side: str, action: Action) -> None:
        hq = play.units[action.unit]
        play.require(_to_its_chit(play, side, hq))
        play.require(_to_a_spare_chit(play, side))
        add_chit(play, hq)
        words = "The chit of {hq:name} goes in the cup, without combat supply."
        play.note(words, Clause.CHITS, hq=hq.id)

    @verb("stock UNIT", "Stock a point")
    def stock(self, play: Play, side: str, action: Action) -> None:
        hq = play.units[action.unit]
        play.require(_to_stocking(play, side, hq))
        play.require(_to_paying(play, side))
        play.set_supply_points(side, play.tracks.supply_points[side] - 1)
        hq = play.change(hq, supply_points=hq.supply_points + 1)
        words = "{hq:name} is stocked for attacks, and holds {points}."
        play.note(words, Clause.SUPPLY_POINTS, hq=hq.id, points=hq.supply_points)

    @verb("done", "Finish supply")
    def done(self, play: Play, side: str, action: Action) -> None:
        play.finish()
        words = "The {side:name} side keeps {points} in hand."
        play.note(words, Clause.SUPPLY_POINTS, side=side, points=play.tracks.supply_points[side])


def add_chit(play: Play, hq: Unit) -> None:
    play.track(cup=tuple(sorted({*play.tracks.cup, hq.id})))


def objections_to_hq(side: str, hq: Unit, clause: Clause) -> Iterator[Note]:
    if not hq.is_hq or hq.side != side:
        yield objection("{unit:name} is not one of your HQs.", clause, unit=hq.id)
    elif not hq.hex:
        yield objection("{unit:name} is not on the map.", clause, unit=hq.id)


def _spare_chits_left(play: Play, side: str) -> int:
    chits = map(play.units.__getitem__, play.tracks.cup)
    used = len([hq for hq in chits if hq.side == side and not hq.supplied])
    return play.numbers.weather.spare_chits[play.tracks.weather] - used


def _to_receiving_a_point(play: Play, side: str, hq: Unit, clause: Clause) -> Iterator[Note]:
    yield from objections_to_hq(side, hq, clause)
    if hq.cut_off:
        yield limit("{hq:name} has no line of supply.", clause, Clause.SUPPLY_LINE, hq=hq.id)


def _to_supplying(play: Play, side: str, hq: Unit) -> Iterator[Note]:
    yield from _to_receiving_a_point(play, side, hq, Clause.COMBAT_SUPPLY)
    if hq.supplied:
        yield objection("{hq:name} is already in combat supply.", Clause.COMBAT_SUPPLY, hq=hq.id)


def _to_stocking(play: Play, side: str, hq: Unit) -> Iterator[Note]:
    yield from _to_receiving_a_point(play, side, hq, Clause.SUPPLY_POINTS)
    if hq.supply_points >= play.numbers.supply.hq_stock:
        yield limit("{hq:name} can hold no more points.", Clause.SUPPLY_POINTS, hq=hq.id)


def _to_its_chit(play: Play, side: str, hq: Unit) -> Iterator[Note]:
    if not (hq.is_hq and hq.side == side and hq.eliminated):
        yield from objections_to_hq(side, hq, Clause.INITIAL)
    elif side == SOVIET:
        words = "The units of {hq:name} can neither move nor attack until it returns."
        yield objection(words, Clause.HQ_LOST, hq=hq.id)
    if hq.id in play.tracks.cup:
        yield objection("The chit of {hq:name} is already in the cup.", Clause.INITIAL, hq=hq.id)


def _to_paying(play: Play, side: str) -> Iterator[Note]:
    if not play.state.tracks.supply_points[side]:
        yield objection("You have no supply points left.", Clause.SUPPLY_POINTS)


def _to_a_spare_chit(play: Play, side: str) -> Iterator[Note]:
    if _spare_chits_left(play, side) < 1:
        words = "In this weather ({weather}) no more chits go in without combat supply."
        yield objection(words, Clause.CHITS, weather=play.tracks.weather)


def _uses(play: Play, side: str) -> list[list[Action | None]]:
    """For each HQ. They follow from its counter, and from whether its chit is in the cup."""
    cup, known, uses = set(play.state.tracks.cup), play.charts.uses, []
    for hq in map(play.units.__getitem__, play.roster.hqs[side]):
        key = hq.id, side, hq.id in cup, not hq.hex, hq.steps, hq.supply, hq.supply_points
        uses.append(known.get(key) or known.setdefault(key, _uses_of(play, hq)))
    return uses


def _uses_of(play: Play, hq: Unit) -> list[Action | None]:
    """What the HQ could be given, if its side can afford it."""
    uses = ("supply", _to_supplying), ("chit", _to_its_chit), ("stock", _to_stocking)
    return [
        Action(word, hq.id) if play.allows(objections(play, hq.side, hq)) else None
        for word, objections in uses
    ]
