"""Who may join a naval battle, and at what odds."""

from collections.abc import Iterator, Sequence

from hexside.core.ruling import Item, Note, limit, objection
from hexside.games.world_war_3.battles import Battle, outlook
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.naval_zones import (
    CARRY_MISSILES,
    is_of_fitted_class,
    missiles_of,
    missiles_on,
    zone,
)
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.units import SUBMARINES, SURFACE, WARSHIPS, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.odds import Tally


def objections_to_firing(play: Play, ship: Unit) -> Iterator[Note]:
    if ship.type not in WARSHIPS:
        yield objection("{unit:name} is not a warship.", Clause.NAVAL_COMBAT, unit=ship.id)
    if ship.fought:
        yield limit("{unit:name} has attacked in this phase.", Clause.NAVAL_COMBAT, unit=ship.id)
    if ship.hex in play.charts.in_canal:
        words = "{unit:name} is in the canal, and cannot attack."
        yield objection(words, Clause.IN_CANAL, unit=ship.id)


def _reaches(play: Play, ship: Unit, battle: Battle) -> bool:
    target = battle.target
    return target in zone(play, ship) or bool(missiles_on(play, ship, target, battle.transit))


def objections_to_joining(play: Play, ship: Unit, battle: Battle) -> Iterator[Note]:
    yield from objections_to_firing(play, ship)
    target = battle.target
    if _reaches(play, ship, battle):
        return
    missiles = missiles_of(play, ship)
    words = "{hex:name} is outside the zone of {unit:name}"
    if not missiles:
        cites = [Clause.NAVAL_ZONES] + [Clause.US_MISSILES] * is_of_fitted_class(play, ship)
        yield objection(words + ", which has no missiles.", *cites, hex=target, unit=ship.id)
    elif play.board.distance(ship.hex, target) > missiles.reach:
        words += ", and beyond the {reach} hexes of its missiles."
        yield objection(words, missiles.clause, hex=target, unit=ship.id, reach=missiles.reach)
    else:
        words += ", and missiles do not count in a transit attack."
        yield objection(words, Clause.TRANSIT, hex=target, unit=ship.id)


def ready(play: Play, side: str) -> list[Unit]:
    """The warships that could still attack."""
    return play.recall(("ready", side), play.fleets.get(side), _ready, play, side)


def _ready(play: Play, side: str) -> list[Unit]:
    warships = [ship for ship in play.ships(side) if ship.type in WARSHIPS and not ship.fought]
    return [ship for ship in warships if play.allows(objections_to_firing(play, ship))]


def under_guns(play: Play, side: str) -> frozenset[Hex]:
    """The normal zones of those ships."""
    return play.recall(("guns", side), play.fleets.get(side), _under_guns, play, side)


def _under_guns(play: Play, side: str) -> frozenset[Hex]:
    zones = play.charts.zones
    return frozenset[Hex]().union(*[zones[ship.type][ship.hex] for ship in ready(play, side)])


def within_reach(play: Play, side: str, battle: Battle) -> list[Unit]:
    """Those of them that could join a battle."""
    basis = side, play.fleets.get(side), battle.target, battle.transit
    return play.recall("within reach", basis, _within_reach, play, side, battle)


def _within_reach(play: Play, side: str, battle: Battle) -> list[Unit]:
    zones, target = play.charts.zones, battle.target
    ships = ready(play, side)
    near = [s for s in ships if s.type in CARRY_MISSILES or target in zones[s.type][s.hex]]
    return [ship for ship in near if _reaches(play, ship, battle)]


def engaged(play: Play, battle: Battle) -> list[Unit]:
    """The attackers that are not merely lending missiles."""
    return [ship for ship in play.present(battle.attackers) if battle.target in zone(play, ship)]


def assess(play: Play, side: str, battle: Battle) -> Note:
    defenders = battle.foes(play, side)
    attack, defense = _attack(play, battle, defenders), _defense(play, battle, defenders)
    shift = _shifts(play, battle, defenders)
    table = play.charts.naval
    at, odds = table.odds(attack.total, defense.total)
    column = battle.column or table.shifted(at, shift.total)
    facts = {
        "attack": attack.total,
        "defense": defense.total,
        "odds": odds,
        "shift": shift.total,
        "column": column,
        "hex": battle.target,
        "chances": table.chances(column),
    }
    items = [*attack.items, *defense.items, *shift.items]
    if battle.column:
        items.append(Item("The column is set by override"))
    kind = "Transit attack at" if battle.transit else "Naval attack on"
    words = kind + " {hex:name}: " + outlook(shift.total)
    cites = [Clause.TRANSIT] * battle.transit + [Clause.NAVAL_COMBAT]
    return Note(words, tuple(cites), facts, tuple(items))


def _attack(play: Play, battle: Battle, defenders: Sequence[Unit]) -> Tally:
    tally, near = Tally(), engaged(play, battle)
    if all(ship.type in SUBMARINES for ship in defenders):
        hunting = sum(play.strength(ship, play.rating(ship).hunting) for ship in near)
        tally.add(hunting, "Attacking ships, hunting submarines", Clause.SUBMARINES)
    else:
        tally.add(sum(play.strength(ship, ship.attack) for ship in near), "Attacking ships")
    for ship in play.present(battle.attackers):
        if ship not in near:
            _lend(play, tally, ship, play.strength(ship, ship.attack), battle)
    return tally


def _defense(play: Play, battle: Battle, defenders: Sequence[Unit]) -> Tally:
    tally = Tally()
    tally.add(sum(play.strength(ship, ship.defense) for ship in defenders), "Defending ships")
    attacked = {ship.id for ship in defenders}
    for ship in play.ships(defenders[0].side):
        if (
            ship.type in SURFACE
            and ship.id not in attacked
            and ship.hex not in play.charts.in_canal
        ):
            if battle.target in play.charts.zones[ship.type][ship.hex]:
                strength = play.strength(ship, ship.defense)
                tally.add(strength, f"{ship.name} covers them", Clause.NAVAL_ZONES)
            elif ship.type in CARRY_MISSILES:
                _lend(play, tally, ship, play.strength(ship, ship.defense), battle)
    return tally


def _lend(play: Play, tally: Tally, ship: Unit, strength: int, battle: Battle) -> None:
    if missiles := missiles_on(play, ship, battle.target, battle.transit):
        cites = [missiles.clause] + [Clause.TRANSIT_MISSILES] * battle.transit
        label = f"Missiles from {ship.name}, 1/{missiles.divisor} of {strength}"
        tally.add(strength // missiles.divisor, label, *cites)


def _shifts(play: Play, battle: Battle, defenders: Sequence[Unit]) -> Tally:
    tally, numbers = Tally(), play.numbers.naval
    target: Hex = battle.target
    if target in play.charts.no_stopping:
        tally.add(numbers.passage, "Caught in the canal", Clause.IN_CANAL, Clause.PASSAGES)
    elif battle.transit and target in play.world.passages:
        tally.add(numbers.passage, "Caught in a restricted passage", Clause.PASSAGES)
    if not battle.transit and play.is_port_of(defenders[0].side, target):
        tally.add(-numbers.port, "In their own port")
    if any(map(play.has_surprise, play.present(battle.attackers))):
        cites = Clause.SURPRISE, Clause.SURPRISE_SIZE
        tally.add(play.numbers.surprise.naval, "The Soviet advantage", *cites)
    return tally
