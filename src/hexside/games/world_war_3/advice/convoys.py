"""A voyage with troops aboard: who could escort it, and what it would lose on the way."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from hexside.games.world_war_3.advice.odds import outcomes
from hexside.games.world_war_3.advice.survey import Survey
from hexside.games.world_war_3.battles import Battle
from hexside.games.world_war_3.naval_combat import all_in
from hexside.games.world_war_3.naval_odds import assess, engaged, under_guns
from hexside.games.world_war_3.sailing import movement_left
from hexside.games.world_war_3.units import (
    CARRIERS,
    LAND,
    SUBMARINES,
    SURFACE,
    TWO_SIDED,
    WARSHIPS,
    Type,
    Unit,
    total,
)
from hexside.hexes.labels import Hex

ESCORTS, COVERS = 3, 2
"""The most warships that sail with a convoy, and that wait for it where it is most exposed."""


class Convoy(NamedTuple):
    goal: Hex
    carriers: tuple[Unit, ...]
    troops: tuple[Unit, ...]
    escorts: tuple[Unit, ...] = ()
    """They join it in port."""
    covers: tuple[Unit, ...] = ()
    station: Hex = ""
    """Where the covers wait."""

    @property
    def port(self) -> Hex:
        return self.carriers[0].hex


class Toll(NamedTuple):
    """The expected cost of transit attacks."""

    troops: float = 0
    hits: float = 0
    hex: Hex = ""
    """Where it is worst."""


class Lanes:
    def __init__(self, survey: Survey) -> None:
        self.survey, self.play = survey, survey.play
        self.warships = [ship for ship in survey.mine if ship.type in WARSHIPS - {Type.CD}]
        self._columns: dict[tuple[str, Hex, tuple[str, ...]], list[tuple[Battle, str]]] = {}

    def can_sail(self, ship: Unit, to: Hex, onward: int = 0) -> bool:
        """One that has moved already was sent where it is on purpose."""
        if ship.spent and to != ship.hex:
            return False
        return self.survey.by_sea(to, ship.hex) + onward <= movement_left(self.play, [ship])

    def escorted(self, bare: Convoy) -> Iterator[tuple[Convoy, Toll]]:
        """The convoy with more and more protection, until it needs none."""
        distance = self.survey.by_sea(bare.port, bare.goal)
        able = [ship for ship in self.warships if self.can_sail(ship, bare.port, distance)]
        able.sort(key=lambda ship: (ship.hex != bare.port, -self.play.strength(ship, ship.defense)))
        opposed = self.survey.defenders(bare.goal)  # Then escorts are wanted for their guns.
        for count in range(min(ESCORTS, len(able)) + 1):
            convoy = bare._replace(escorts=tuple(able[:count]))
            yield convoy, (toll := self.toll(convoy))
            if toll.troops:
                yield from self._covered(convoy, toll.hex)
            elif not opposed:
                return

    def _covered(self, convoy: Convoy, station: Hex) -> Iterator[tuple[Convoy, Toll]]:
        ships = (s for s in self.warships if s.type in SURFACE and s not in convoy.escorts)
        able = [ship for ship in ships if not ship.spent and self.can_sail(ship, station)]
        able.sort(key=lambda ship: (self._has_work(ship), -self.play.strength(ship, ship.defense)))
        for count in range(1, min(COVERS, len(able)) + 1):
            covered = convoy._replace(covers=tuple(able[:count]), station=station)
            yield covered, self.toll(covered)

    def _has_work(self, ship: Unit) -> bool:
        """Whether it lies in port with ships that may want it as their own escort."""
        return ship.hex in self.play.world.ports and total(self.play.stack(ship.hex), CARRIERS) > 0

    def toll(self, convoy: Convoy) -> Toll:
        """The enemy strikes where it hurts most, and again with any ships that have not fired."""
        route = self.survey.sea_route(convoy.port, convoy.goal)[1:]
        blows = [
            (self._toll(convoy, battle, column), battle)
            for enemy in self.survey.enemies
            for where in route
            if where in under_guns(self.play, enemy)
            for battle, column in self._ambushes(convoy, enemy, where)
        ]
        worst, fired = Toll(), set[str]()
        for toll, battle in sorted(blows, key=lambda blow: blow[0], reverse=True):
            firing = {ship.id for ship in engaged(self.play, battle)}
            if fired.isdisjoint(firing):
                fired |= firing
                worst = Toll(
                    worst.troops + toll.troops, worst.hits + toll.hits, worst.hex or toll.hex
                )
        return worst._replace(troops=min(worst.troops, total(convoy.troops, LAND)))

    def _ambushes(self, convoy: Convoy, enemy: str, where: Hex) -> list[tuple[Battle, str]]:
        """With everything, and with submarines alone, who then hit the merchants."""
        play, zones = self.play, self.play.charts.zones
        covers = [ship for ship in convoy.covers if where in zones[ship.type][convoy.station]]
        ships = tuple(ship.id for ship in (*convoy.carriers, *convoy.escorts, *covers))
        if (enemy, where, ships) not in self._columns:
            battle = all_in(play, enemy, Battle(where, defenders=ships, transit=True))
            surface = {ship.id for ship in engaged(play, battle) if ship.type not in SUBMARINES}
            dived = replace(
                battle, attackers=tuple(k for k in battle.attackers if k not in surface)
            )
            battles = [each for each in dict.fromkeys((battle, dived)) if engaged(play, each)]
            columns = [(each, assess(play, enemy, each).facts["column"]) for each in battles]
            self._columns[enemy, where, ships] = columns
        return self._columns[enemy, where, ships]

    def _toll(self, convoy: Convoy, battle: Battle, column: str) -> Toll:
        play, troops = self.play, total(convoy.troops, LAND)
        spare = total(convoy.carriers, CARRIERS) - troops
        dived = all(ship.type in SUBMARINES for ship in engaged(play, battle))
        torpedoed = dived and total(convoy.carriers, {Type.MERCHANT})
        screen = 0 if torpedoed else _lives(convoy.escorts)
        each = play.numbers.naval.torpedoes if torpedoed else 1
        hits = [result.defender for result in outcomes(play.charts.naval, column)]
        drowned = [max(0, min(troops, (n - screen) * each - spare)) for n in hits]
        return Toll(sum(drowned) / len(hits), sum(hits) / len(hits), battle.target)


def _lives(ships: Sequence[Unit]) -> int:
    return sum(1 + (ship.type in TWO_SIDED and not ship.depleted) for ship in ships)
