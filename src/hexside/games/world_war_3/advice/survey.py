"""What a side makes of the position: worth, threats and the way to the front."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from hexside.games.world_war_3.advice.odds import Prospect, prospect
from hexside.games.world_war_3.battles import Battle
from hexside.games.world_war_3.fences import ground_flags, land_flags
from hexside.games.world_war_3.land_odds import assess
from hexside.games.world_war_3.marching import allowance
from hexside.games.world_war_3.oil import fuel
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.units import ARMIES, NEUTRAL, Type, total
from hexside.games.world_war_3.victory import score
from hexside.games.world_war_3.waterways import sea_range
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import Reach

FAR = 99
INDUSTRY, WELL, PORT, GROUND = 5.0, 1.5, 0.75, 0.25
"""What it is worth to take a hex, in land points."""
ALSO_RAN = 0.5
"""Of three sides, the industry of the weaker enemy counts for this much."""
OIL_LAG = 2
"""With fewer turns left, nothing that oil would build could arrive."""
SPENT_FORCE = 0.05
"""What a land point is worth when it will never fight again."""


class Survey:
    def __init__(self, play: Play, side: str) -> None:
        self.play, self.side = play, side
        order = play.order_of_play()
        self.turns_left = play.charts.turns - play.turn
        yet_to_play = order if self.turns_left else order[order.index(side) :]
        self.enemies = [other for other in order if other != side]
        self.repliers = [enemy for enemy in self.enemies if enemy in yet_to_play]
        """The enemies that have another turn."""
        self.point = 1.0 if self.repliers else SPENT_FORCE
        self.mine = play.on_map(side)
        self.theirs = [unit for enemy in self.enemies for unit in play.on_map(enemy)]
        self.industry = play.industry(side)
        self.prizes = [where for enemy in self.enemies for where in play.industry(enemy)]
        self.rival = max(self.enemies, key=lambda enemy: score(play, enemy).total)
        self._worths: dict[Hex, float] = {}
        self._shifts: dict[tuple[str, Hex], int] = {}
        self._seas: dict[Hex, Reach] = {}

    def worth(self, where: Hex) -> float:
        if where not in self._worths:
            self._worths[where] = self._appraise(where)
        return self._worths[where]

    def _appraise(self, where: Hex) -> float:
        play = self.play
        if where in self.industry or where in self.prizes:
            matters = play.holder(where) in (self.side, self.rival)
            return INDUSTRY if matters or play.owner(where) == self.side else INDUSTRY * ALSO_RAN
        if not self.turns_left:
            return 0
        return WELL if where in play.charts.wells else PORT if where in play.world.ports else GROUND

    def is_hostile(self, where: Hex) -> bool:
        return self.play.holder(where) not in (self.side, NEUTRAL, "")

    def defenders(self, where: Hex) -> int:
        return total(self.play.hostile_land(self.side, where), ARMIES)

    def shift(self, side: str, where: Hex) -> int:
        """What ground, gunfire and surprise add to an attack by a side's main army."""
        if (side, where) not in self._shifts:
            play = self.play
            shift = assess(play, side, Battle(where)).facts["shift"]
            surprise = play.numbers.surprise.land * (side in self._surprising)
            self._shifts[side, where] = shift + surprise
        return self._shifts[side, where]

    @cached_property
    def _surprising(self) -> set[str]:
        return {unit.side for unit in self.mine + self.theirs if self.play.has_surprise(unit)}

    def prospect(self, differential: int, defenders: int, trapped: int = 0) -> Prospect:
        table = self.play.charts.land
        return prospect(table, table.column(differential), defenders, trapped)

    def gain(self, target: Hex, points: int) -> float:
        """The expected profit of attacking a hex with so many points."""
        defenders = self.defenders(target)
        odds = self.prospect(points - defenders + self.shift(self.side, target), defenders)
        return odds.gain(self.worth(target), self.point)

    @cached_property
    def threat(self) -> Counter[Hex]:
        """The enemy points that could enter or attack each hex overland on their next turn."""
        play, threat = self.play, Counter[Hex]()
        flags = {enemy: land_flags(play, enemy) for enemy in self.repliers}
        for unit in self.theirs:
            if unit.type in ARMIES and unit.side in flags:
                moves = allowance(play, unit) if unit.type is Type.MOBILE else 0
                reach = play.world.march.reach(flags[unit.side], [unit.hex], moves)
                for where in self.around(reach.hexes()):
                    threat[where] += unit.points
        return threat

    @cached_property
    def marines(self) -> list[tuple[int, list[Hex]]]:
        """For each enemy port, the points that it could land, and our industry within reach."""
        play, marines = self.play, {}
        for ship in self.theirs:
            waiting = ship.type is Type.AMPHIBIOUS and play.is_port_of(ship.side, ship.hex)
            if waiting and ship.side in self.repliers:
                stack = [unit for unit in play.stack(ship.hex) if unit.side == ship.side]
                points = min(total(stack, {Type.AMPHIBIOUS}), total(stack, {Type.MOBILE}))
                reach = sea_range(play, ship.side, ship.hex, play.rating(ship).movement)
                marines[ship.hex] = points, [where for where in self.industry if where in reach]
        return [force for force in marines.values() if force[0]]

    def danger(self, where: Hex) -> int:
        """The most points that could come against a hex, by land or from the sea."""
        landings = (points for points, beaches in self.marines if where in beaches)
        return max([self.threat[where], *landings])

    @cached_property
    def _front(self) -> Reach:
        threatened = [where for where in self.industry if self.threat[where]]
        goals = [where for where in self.prizes if self.worth(where) == INDUSTRY]
        front = self.overland(goals + threatened)
        joined = any(where in front for where in self.industry)
        return front if joined else self.overland(self.prizes + threatened)

    def to_front(self, where: Hex) -> int:
        return self._front.cost(where) if where in self._front else FAR

    def overland(self, goals: list[Hex]) -> Reach:
        flags = ground_flags(self.play, self.side)
        return self.play.world.overland.reach(bytearray(flags), goals)

    def around(self, hexes: Iterable[Hex]) -> frozenset[Hex]:
        """These hexes, and those next to them by land."""
        inner = frozenset(hexes)
        return inner.union(*map(self.play.world.steps.__getitem__, inner))

    def by_sea(self, start: Hex, goal: Hex) -> int:
        if start not in self._seas:
            self._seas[start] = sea_range(self.play, self.side, start, FAR)
        return self._seas[start].cost(goal) if goal in self._seas[start] else FAR

    def sea_route(self, start: Hex, goal: Hex) -> list[Hex]:
        return self._seas[start].route(goal) if self.by_sea(start, goal) < FAR else [start]

    @cached_property
    def ports(self) -> list[Hex]:
        return self.play.ports(self.side)

    @cached_property
    def stations(self) -> list[Hex]:
        """Where the scenario put the side's tankers."""
        units = self.play.setting.opening().units.values()  # type: ignore[attr-defined]
        tankers = (u for u in units if u.type is Type.MERCHANT and u.side == self.side and u.hex)
        return sorted({unit.hex for unit in tankers} - self.play.world.ports)

    @cached_property
    def vacant_stations(self) -> list[Hex]:
        """The gaps in the chains of tankers, if industry is dry for want of them."""
        manned = {unit.hex for unit in self.mine if unit.type is Type.MERCHANT}
        vacant = [where for where in self.stations if where not in manned]
        if not vacant or self.turns_left < OIL_LAG:
            return []
        return [] if all(f.well for f in fuel(self.play, self.side).values()) else vacant
