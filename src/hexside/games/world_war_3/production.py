"""The production phase: building, rebuilding, repair and part payment."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from hexside.core.action import Action, Unreadable
from hexside.core.display import Prompt
from hexside.core.errors import unknown
from hexside.core.ruling import Note, counted, limit, objection
from hexside.core.step import Decision, verb
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.counters import new_unit
from hexside.games.world_war_3.numbers import Rating, for_side
from hexside.games.world_war_3.oil import Fuel, is_captured
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.units import ARMIES, LEADERS, WARSHIPS, Type, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.odds import Tally
from hexside.mechanics.shares import percent

# 17.20: these two have no rate of their own.
_BUILT_AS = {Type.SELF_DEFENCE: Type.MOBILE, Type.SS: Type.SSN}
_NOT_BY_LEADER = ARMIES | {Type.SS}


def rate(play: Play, kind: Type) -> Rating:
    return play.charts.ratings[_BUILT_AS.get(kind, kind)]


def repair_cost(play: Play, ship: Unit) -> int:
    return percent(rate(play, ship.type).cost, play.numbers.production.repair)


def income(play: Play, side: str, fuelled: dict[Hex, Fuel]) -> Tally:
    tally, numbers = Tally(), play.numbers.production
    usual = for_side(numbers.yields, side) or 0
    name = play.setting.namer({})
    for where, fuel in fuelled.items():
        points = numbers.captured if is_captured(play, where) else usual
        state = f"oil from {name(fuel.well)}" if fuel.well else "no oil"
        tally.add(points if fuel.well else 0, f"{name(where)}, {state}", *fuel.cites)
    return tally


def works(play: Play, side: str, country: str) -> int:
    """How many industrial hexes a country still holds."""
    return len(play.world.home(country).intersection(play.industry(side)))


def garrison(play: Play, country: str) -> int:
    """Its self-defence points now, counting those being built."""
    return garrisons(play)[country]


def garrisons(play: Play) -> Mapping[str, int]:
    return play.recall("garrisons", play.armies.copy(), _muster, play)


def _muster(play: Play) -> Mapping[str, int]:
    guard, points = Type.SELF_DEFENCE, dict.fromkeys(play.charts.countries, 0)
    for unit in [unit for unit in play.units.values() if unit.type is guard]:
        points[unit.country] += unit.points
    return points


def catalogue(play: Play, side: str) -> list[tuple[Type, str]]:
    """What the side might build, and for which country, if it had the points and the time."""
    homes = {play.world.country[where] for where in play.industry(side)}
    members = sorted([country for country, bloc in play.tracks.blocs.items() if bloc == side])
    now, start = garrisons(play), play.tracks.garrisons
    short = [country for country in members if now[country] < start.get(country, 0)]
    ratings = play.charts.ratings.values()
    return [
        *[(Type.MOBILE, country) for country in members if country in homes],
        *[(Type.SELF_DEFENCE, c) for c in short if play.applies(Clause.HOME_REBUILDING)],
        *[(r.type, LEADERS[side]) for r in ratings if r.cost and r.type not in _NOT_BY_LEADER],
    ]


def objections_to_paying(play: Play, kind: Type, cost: int) -> Iterator[Note]:
    purse, due = play.state.tracks.purse, play.state.turn + rate(play, kind).delay
    if not purse:
        yield objection("You have no production points left.", Clause.PRODUCTION)
    if cost > purse and not play.applies(Clause.PART_PAYMENT):
        words = "It costs {cost}, and you have {left}."
        yield objection(words, Clause.PRODUCTION, cost=cost, left=purse)
    if due + (cost > purse) > play.charts.turns:
        yield limit("It could not arrive before the game ends.", Clause.PRODUCTION)


def objections_to_building(play: Play, side: str, kind: Type, country: str) -> Iterator[Note]:
    if kind not in ARMIES:
        if kind is Type.SS or not play.charts.ratings[kind].cost:
            yield objection("No new {type} can be built.", Clause.BUILDING, type=kind)
        if country != LEADERS[side]:
            words = "Your ships and supply are built only by your bloc's leader ({leader})."
            yield objection(words, Clause.BUILDING, leader=play.country_name(LEADERS[side]))
    elif play.bloc(country) != side:
        name = play.country_name(country)
        yield objection("{country} is not in your bloc.", Clause.BUILDING, country=name)
    else:
        yield from _objections_to_raising(play, side, kind, country)
    yield from objections_to_paying(play, kind, rate(play, kind).cost)


def _objections_to_raising(play: Play, side: str, kind: Type, country: str) -> Iterator[Note]:
    name, hexes = play.country_name(country), works(play, side, country)
    cites = [Clause.BUILDING]
    if kind is Type.SELF_DEFENCE:
        if not play.applies(Clause.HOME_REBUILDING):
            yield objection("Self-defence units cannot be rebuilt.", Clause.BUILDING)
        start = play.tracks.garrisons.get(country, 0)
        if garrison(play, country) >= start:
            words = "{country} started with {start} self-defence, and may have no more."
            yield objection(words, Clause.HOME_REBUILDING, country=name, start=start)
        if not hexes:
            return  # Its bloc builds for it.
        cites.append(Clause.HOME_REBUILDING)
    each = play.numbers.production.land_points
    if play.tracks.raised.get(country, 0) >= hexes * each:
        points = "one land point" if each == 1 else f"{each} land points"
        words = f"The limit for {{country}} is {{hexes}} a turn: {points} for each industrial hex."
        yield limit(words, *cites, country=name, hexes=hexes * each)


def objections_to_rebuilding(play: Play, side: str, ship: Unit) -> Iterator[Note]:
    if not ship.sunk or ship.side != side:
        yield objection("{unit:name} is not a sunk ship of yours.", Clause.BUILDING, unit=ship.id)
    if ship.type is Type.SS and not play.applies(Clause.SS_REBUILDING):
        yield objection("SS cannot be rebuilt.", Clause.BUILDING)
    yield from objections_to_paying(play, ship.type, rate(play, ship.type).cost)


def objections_to_repairing(play: Play, side: str, ship: Unit) -> Iterator[Note]:
    if not ship.depleted or ship.side != side:
        words = "{unit:name} is not a depleted ship of yours."
        yield objection(words, Clause.BUILDING, unit=ship.id)
    if not play.is_port_of(side, ship.hex):
        yield limit("{unit:name} is not in a port of yours.", Clause.BUILDING, unit=ship.id)
    if repair_cost(play, ship) > play.tracks.purse:
        words = "The repair costs {cost}, and you have {left}."
        yield objection(
            words, Clause.BUILDING, cost=repair_cost(play, ship), left=play.tracks.purse
        )


def objections_to_finishing(play: Play, side: str, unit: Unit) -> Iterator[Note]:
    if not unit.owed or unit.side != side:
        yield objection("You owe nothing on {unit:name}.", Clause.PRODUCTION, unit=unit.id)
    yield from objections_to_paying(play, unit.type, unit.owed)


def _purchases(play: Play, side: str) -> list[Action]:
    actions = [
        Action("build", words=(str(kind), country))
        for kind, country in (catalogue(play, side) if play.tracks.purse else ())
        if play.allows(objections_to_building(play, side, kind, country))
    ]
    rebuilding: dict[Type, bool] = {}  # Sunk ships of one type stand or fall together.
    for unit in [
        u for u in play.units.values() if u.side == side and (u.sunk or u.owed or u.depleted)
    ]:
        if unit.owed:
            word, legal = "pay", play.allows(objections_to_finishing(play, side, unit))
        elif unit.depleted:
            word, legal = "repair", play.allows(objections_to_repairing(play, side, unit))
        else:
            if unit.type not in rebuilding:
                rebuilding[unit.type] = play.allows(objections_to_rebuilding(play, side, unit))
            word, legal = "rebuild", rebuilding[unit.type]
        if legal:
            actions.append(Action(word, unit.id))
    return actions


class Production(Decision[Play], frozen=True, tag="production"):
    rule: ClassVar[str] = Clause.PRODUCTION
    is_phase: ClassVar[bool] = True

    def offers(self, play: Play, side: str) -> list[Action]:
        basis = side, play.tracks, play.turn, play.armies.copy(), play.fleets.copy()
        return [*play.recall("purchases", basis, _purchases, play, side), Action("done")]

    def hints(self, play: Play, side: str) -> dict[Action, str]:
        hints, purse = {}, play.tracks.purse
        for action in self.offers(play, side)[:-1]:
            unit = play.units.get(action.unit)
            cost = rate(play, unit.type if unit else Type(action.words[0])).cost
            if unit and not unit.sunk:
                cost = unit.owed or repair_cost(play, unit)
            if cost > purse:
                hints[action] = f"pay {purse} of {cost}"
        return hints

    def prompt(self, play: Play, side: str) -> Prompt:
        left = counted(play.tracks.purse, "production point")
        text = f"You have {left}. Any that you do not spend now are lost."
        return Prompt(title="Production", text=text, panel="Production")

    @verb("build TYPE COUNTRY")
    def build(self, play: Play, side: str, action: Action) -> None:
        word, country = action.words
        if word not in play.charts.ratings:
            raise Unreadable(unknown("type", word, map(str, Type)))
        if country not in play.charts.countries:
            raise Unreadable(unknown("country", country, play.charts.countries))
        kind, raised = Type(word), play.tracks.raised
        play.require(objections_to_building(play, side, kind, country))
        if kind in ARMIES:
            play.track(raised=raised | {country: raised.get(country, 0) + 1})
        fellows = (u.number for u in play.units.values() if u.type is kind and u.country == country)
        number = max(fellows, default=0) + 1 if kind in WARSHIPS else 0
        unit = new_unit(play.charts, play.fresh_id(country, kind), side, country, kind, number)
        _pay(play, play.change(play.put(unit), new=True, owed=rate(play, kind).cost))

    @verb("rebuild UNIT")
    def rebuild(self, play: Play, side: str, action: Action) -> None:
        ship = play.units[action.unit]
        play.require(objections_to_rebuilding(play, side, ship))
        cost = rate(play, ship.type).cost
        _pay(play, play.change(ship, sunk=False, points=1, rebuilt=True, owed=cost))

    @verb("pay UNIT")
    def pay(self, play: Play, side: str, action: Action) -> None:
        play.require(objections_to_finishing(play, side, play.units[action.unit]))
        _pay(play, play.units[action.unit], Clause.PART_PAYMENT)

    @verb("repair UNIT")
    def repair(self, play: Play, side: str, action: Action) -> None:
        ship = play.units[action.unit]
        play.require(objections_to_repairing(play, side, ship))
        cost = repair_cost(play, ship)
        play.track(purse=play.tracks.purse - cost)
        play.change(ship, depleted=False)
        play.note("{unit:name} is repaired, for {cost}.", Clause.BUILDING, unit=ship.id, cost=cost)

    @verb("done", "End the turn")
    def done(self, play: Play, side: str, action: Action) -> None:
        play.finish()
        lost = play.tracks.purse
        play.note(
            "Production ends" + (", with {lost} unspent." if lost else "."), self.rule, lost=lost
        )


def _pay(play: Play, unit: Unit, *cites: str) -> None:
    paid = min(unit.owed, play.tracks.purse)
    owed, due = unit.owed - paid, play.turn + rate(play, unit.type).delay
    play.track(purse=play.tracks.purse - paid)
    play.change(unit, owed=owed, arrives=0 if owed else due)
    special = {Type.SELF_DEFENCE: Clause.HOME_REBUILDING, Type.SS: Clause.SS_REBUILDING}
    rules = [Clause.PRODUCTION, *cites, *filter(None, [special.get(unit.type)])]
    if owed:
        words = "{paid} is paid towards {unit:name}, and {owed} is still owed."
        rules = list(dict.fromkeys([Clause.PART_PAYMENT, *rules]))
        play.note(words, *rules, unit=unit.id, paid=paid, owed=owed)
    else:
        words = "{unit:name} is paid for with {paid}, and arrives on turn {arrives}."
        play.note(words, *rules, unit=unit.id, paid=paid, arrives=due)
