"""What to build, and where it arrives."""

from collections.abc import Callable, Sequence

from hexside.core.action import Action
from hexside.core.advice import Deed
from hexside.games.world_war_3.advice.orders import Order
from hexside.games.world_war_3.advice.survey import FAR, Survey
from hexside.games.world_war_3.deployment import ARRIVAL, sites
from hexside.games.world_war_3.fences import room
from hexside.games.world_war_3.production import rate
from hexside.games.world_war_3.units import ARMIES, CARRIERS, SHIPS, WARSHIPS, Type, Unit, total
from hexside.hexes.labels import Hex

# How much a purchase is wanted. Points that are not spent are lost, so even SPARE is bought.
BEGUN, URGENT, WANTED, ARMY, OVERSEAS, MODEST, SPARE, NEVER = 9, 7.5, 6, 5.5, 4, 1.5, 0.5, -1
WHIM = 0.4
SHIP_WHIM = 0.12
"""How often a warship is put before a land point, while there is time for it to fight."""
TIME_TO_FIGHT = 2
"""The turns that a ship should have left when it arrives."""
LIFT, MARINES, DUMPS = 4, 2, 2
"""The spare merchant, amphibious and supply points that a side likes to have."""
BACKLOG = 12
"""With so many points waiting for ships, it is idle to raise more overseas."""


def purchase(survey: Survey, actions: Sequence[Action], random: Callable[[], float]) -> Deed:
    play = survey.play
    own = [unit for unit in play.units.values() if unit.side == survey.side]
    overseas = (unit for unit in survey.mine if survey.to_front(unit.hex) == FAR)
    stranded = total(overseas, {Type.MOBILE})
    rules_the_waves = total(own, WARSHIPS) > 2 * total(survey.theirs, WARSHIPS)
    navy_first = not rules_the_waves and random() < SHIP_WHIM

    def ship(kind: Type) -> float:
        if kind is Type.CD:
            return NEVER
        if survey.turns_left <= rate(play, kind).delay + TIME_TO_FIGHT:
            return SPARE
        if kind is Type.MERCHANT:
            wanted = len(survey.stations) + min(LIFT, stranded // 2)
            return URGENT if total(own, {kind}) < wanted else SPARE
        if kind is Type.AMPHIBIOUS:
            return WANTED if total(own, {kind}) < MARINES + stranded // 3 else SPARE
        return WANTED if navy_first else MODEST

    def army(kind: Type, country: str) -> float:
        home = play.world.home(country)
        works = home.intersection(survey.industry)
        if kind is Type.SELF_DEFENCE:
            held = any(play.holder(where) == survey.side for where in home)
            return ARMY if works else MODEST if held else NEVER
        gap = min(map(survey.to_front, works), default=FAR)
        if gap < FAR:
            return max(OVERSEAS, ARMY - gap / 10)
        return OVERSEAS if stranded < BACKLOG else MODEST

    def appeal(action: Action) -> float:
        if action.verb == "done":
            return 0
        if action.verb == "pay":
            return BEGUN
        if action.verb == "repair":
            return URGENT if survey.turns_left > TIME_TO_FIGHT else SPARE
        kind = play.units[action.unit].type if action.unit else Type(action.words[0])
        if kind is Type.SUPPLY:
            small_change = play.tracks.purse < rate(play, Type.MOBILE).cost
            return WANTED if small_change and total(own, {kind}) < DUMPS else SPARE
        return ship(kind) if kind in SHIPS else army(kind, action.words[1])

    return [max(actions, key=lambda action: appeal(action) + WHIM * random())]


def placings(survey: Survey) -> list[Order]:
    """Arrivals go to bare coasts first, then towards the front or to the ships."""
    play, orders = survey.play, []
    settled = [unit for unit in survey.mine if not unit.choice]
    quays = {unit.hex for unit in settled if unit.type in CARRIERS}
    bare = {where for _, beaches in survey.marines for where in beaches}
    bare -= {unit.hex for unit in settled if unit.type in ARMIES}

    def cost(unit: Unit, where: Hex) -> float:
        if unit.type is Type.MERCHANT and survey.vacant_stations:
            return min(survey.by_sea(where, station) for station in survey.vacant_stations)
        if unit.type in SHIPS:
            return -total((u for u in settled if u.hex == where), SHIPS | {Type.MOBILE})
        if where in bare and unit.type in ARMIES:
            return -1
        if survey.to_front(where) < FAR:
            return survey.to_front(where) + (room(play, unit.side, where) < unit.points)
        return FAR - (where in quays) - (where in play.world.ports)

    for unit in survey.mine:
        if unit.choice == ARRIVAL:
            ranked = [(cost(unit, h), h != unit.hex, h) for h in sites(play, unit)]
            _, moves, where = min(ranked, default=(0, False, unit.hex))
            if unit.type in ARMIES:
                bare.discard(where)
            if moves:
                orders.append(Order([unit], where, "place"))
    return orders
