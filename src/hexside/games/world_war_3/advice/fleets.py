"""The war at sea, a mission at a time: tankers, landings, convoys, hunts and patrols."""

from collections import Counter
from collections.abc import Callable, Sequence, Set
from functools import cached_property

from msgspec.structs import replace

from hexside.games.world_war_3.advice.odds import hit_cost, naval_gain
from hexside.games.world_war_3.advice.orders import Order, first_points
from hexside.games.world_war_3.advice.survey import FAR, OIL_LAG, Survey
from hexside.games.world_war_3.battles import Battle
from hexside.games.world_war_3.fences import national_fence, room
from hexside.games.world_war_3.naval_combat import fleets_in
from hexside.games.world_war_3.naval_odds import assess
from hexside.games.world_war_3.naval_zones import zone
from hexside.games.world_war_3.oil import fuel
from hexside.games.world_war_3.sailing import movement_left, sailing_range
from hexside.games.world_war_3.units import (
    ARMIES,
    CARRIERS,
    LAND,
    SHIPS,
    SUBMARINES,
    SURFACE,
    WARSHIPS,
    Type,
    Unit,
    total,
)
from hexside.hexes.labels import Hex

WORTH_LANDING, WORTH_HUNTING = 1.4, 1.0
WHIM = 0.4
DOOMED = 4
"""A landing that the enemy could outnumber by more than this will not last,"""
FLEETING = 1 / 3
"""and its hex is worth only this much."""
DEADLY = 2
"""The odds of a transit attack that a group will not run."""
OIL = 0.6
"""What it is worth to leave an enemy industrial hex dry."""
SHIP_TIME = 0.1
"""What a warship could earn elsewhere."""
SAFE_REPRISAL, WORST_REPRISAL = 1.5, 1.5
"""The odds that hunters can face afterwards at no cost, and the most that worse odds cost."""
LARGEST_PACK, ESCORTS, PORT_GUARD, FULL_LOAD = 8, 2, 5, 4
STAND_OFF = 4
"""How far from its prey a submarine lies in wait."""
CROWDED = 5
"""How much further a ship will sail to guard a hex that has one guard fewer."""


def spare_troops(survey: Survey, port: Hex, idle: list[Unit]) -> list[Unit]:
    """Of the idle counters in a port, the mobile points that it does not need for itself."""
    needed = port in survey.industry and survey.danger(port)
    guard = min(max(1, survey.threat[port]), PORT_GUARD) if needed else 0
    troops = [u for u in idle if u.type is Type.MOBILE and not national_fence(survey.play, u)]
    return first_points(troops, total(idle, ARMIES) - guard)


class Missions:
    def __init__(self, survey: Survey, random: Callable[[], float]) -> None:
        self.survey, self.play, self._random = survey, survey.play, random
        movable = (unit for unit in survey.mine if unit.type in SHIPS | LAND and not unit.sailed)
        self._free = {unit.id: unit.points for unit in movable if not unit.spent}
        self._planned: list[Order] = []

    def orders(self) -> list[Order]:
        self._keep_stations()
        for port in self.survey.ports:
            self._invade(port)
        for port in self.survey.ports:
            self._convoy(port)
        self._fetch()
        transports, self._planned = self._planned, []
        self._hunt()
        self._patrol()
        # Warships go first, and draw the transit attacks.
        return self._planned + transports

    def _idle(self, types: Set[Type], where: Hex = "") -> list[Unit]:
        units = self.play.stack(where) if where else self.survey.mine
        idle = (unit for unit in units if unit.type in types and self._free.get(unit.id))
        return [replace(unit, points=self._free[unit.id]) for unit in idle]

    def _sail(self, group: list[Unit], goal: Hex) -> None:
        """To the goal, or as far towards it as the group can go."""
        route = self.survey.sea_route(group[0].hex, goal)[1 : movement_left(self.play, group) + 1]
        for unit in group:
            self._free[unit.id] -= unit.points
        if stops := [where for where in route if where not in self.play.charts.no_stopping]:
            self._planned.append(Order(group, stops[-1]))

    def _can_make(self, group: Sequence[Unit], goal: Hex) -> bool:
        near = self.survey.by_sea(group[0].hex, goal) <= movement_left(self.play, group)
        return near and self._is_safe(group, goal)

    def _is_safe(self, group: Sequence[Unit], goal: Hex) -> bool:
        route, passages = self.survey.sea_route(group[0].hex, goal)[1:], self.play.world.passages
        worst = max((self._guns[h] * (2 if h in passages else 1) for h in route), default=0)
        return worst < DEADLY * sum(self.play.strength(ship, ship.defense) for ship in group)

    @cached_property
    def _guns(self) -> Counter[Hex]:
        """The enemy strength that could make a transit attack in each hex."""
        guns = Counter[Hex]()
        for ship in self.survey.theirs:
            for where in zone(self.play, ship):
                guns[where] += self.play.strength(ship, ship.attack)
        return guns

    def _spare_troops(self, port: Hex) -> list[Unit]:
        return spare_troops(self.survey, port, self._idle(ARMIES, port))

    def _escort(self, port: Hex) -> list[Unit]:
        ships = (ship for ship in self._idle(SURFACE - {Type.CD}, port) if not ship.depleted)
        return sorted(ships, key=lambda ship: -ship.defense)[:ESCORTS]

    def _keep_stations(self) -> None:
        survey = self.survey
        for station in survey.stations:
            for tanker in self._idle({Type.MERCHANT}, station)[:1]:
                self._free[tanker.id] -= 1
        for station in survey.vacant_stations if survey.turns_left > OIL_LAG else ():
            if spare := self._idle({Type.MERCHANT}):
                ship = min(spare, key=lambda s: survey.by_sea(s.hex, station))
                self._sail([replace(ship, points=1), *self._escort(ship.hex)[1:]], station)

    def _invade(self, port: Hex) -> None:
        play, survey = self.play, self.survey
        while ships := self._idle({Type.AMPHIBIOUS}, port):
            troops = first_points(self._spare_troops(port), total(ships, CARRIERS))
            if not troops:
                return
            escort, points = self._escort(port), total(troops, LAND)
            gunfire = any(ship.type is not Type.ASW for ship in escort)
            taken = {order.hex for order in self._planned}
            gains = {
                where: self._landing_gain(where, points, gunfire)
                for where in sorted(play.world.coasts - taken)
                if survey.is_hostile(where) and self._can_make(ships + escort, where)
            }
            good = [h for h, gain in gains.items() if gain >= WORTH_LANDING * survey.point]
            if not good:
                return
            best = max(good, key=lambda h: gains[h] * (1 + WHIM * self._random()))
            if not survey.repliers and not survey.defenders(best):
                points = 1  # It need not be held, so the rest can land elsewhere.
            self._sail(first_points(ships, points) + escort + first_points(troops, points), best)

    def _landing_gain(self, beach: Hex, points: int, gunfire: bool) -> float:
        survey, combat = self.survey, self.play.numbers.combat
        worth, defenders = survey.worth(beach), survey.defenders(beach)
        inland = self.play.world.steps[beach]
        if survey.turns_left and survey.threat[beach] > points + DOOMED:
            worth *= FLEETING
        if not defenders:
            bare = sum(h in survey.prizes and not survey.defenders(h) for h in inland)
            return worth + (bare if survey.turns_left and survey.threat[beach] <= points else 0)
        # Armies next to the beach may have other work, so only half are counted on.
        attack = points + sum(total(self._idle(ARMIES, h), ARMIES) for h in inland) // 2
        shift = survey.shift(survey.side, beach) + combat.gunfire * gunfire - combat.beach
        return survey.prospect(attack + shift - defenders, defenders).gain(worth, survey.point)

    def _convoy(self, port: Hex) -> None:
        play, survey = self.play, self.survey
        ships = self._idle({Type.MERCHANT}, port) + self._idle({Type.AMPHIBIOUS}, port)
        if not ships or survey.to_front(port) < FAR:
            return
        troops = self._spare_troops(port) + self._idle({Type.SUPPLY}, port)
        escort = self._escort(port)
        fronts = (h for h in survey.ports if survey.to_front(h) < FAR)
        quays = [
            h
            for h in fronts
            if room(play, survey.side, h) > 0 and self._can_make(ships + escort, h)
        ]
        if troops and quays:
            goal = min(quays, key=lambda h: (survey.to_front(h), -survey.threat[h]))
            points = min(total(ships, CARRIERS), total(troops, LAND), room(play, survey.side, goal))
            self._sail(first_points(ships, points) + escort + first_points(troops, points), goal)
        elif troops:
            # With no footing left, the amphibious ships wait for a landing.
            for ship in self._idle({Type.AMPHIBIOUS}, port):
                self._free[ship.id] = 0

    def _fetch(self) -> None:
        """Empty ships go to where troops are waiting, or will be raised."""
        play, survey = self.play, self.survey
        waiting = {h: min(FULL_LOAD, total(self._spare_troops(h), LAND)) for h in survey.ports}

        def appeal(ship: Unit, port: Hex) -> tuple[int, int]:
            useful = ship.type is Type.AMPHIBIOUS or survey.to_front(port) == FAR
            works = port in survey.industry and play.world.country[port] == ship.country
            distance = survey.by_sea(ship.hex, port)
            voyages = -(-distance // max(1, play.rating(ship).movement))
            return useful * (waiting[port] + 2 * works) - 2 * voyages, -distance

        for ship in self._idle(CARRIERS) if survey.ports else ():
            _, port = max((appeal(ship, port), port) for port in survey.ports)
            escort = self._escort(ship.hex)[:1] if port != ship.hex else []
            self._sail([ship, *escort], port)

    def _hunt(self) -> None:
        survey = self.survey
        hexes = sorted({unit.hex for unit in survey.theirs if unit.type in SHIPS})
        strikes = {where: self._strike(where) for where in hexes}
        appeal = {h: gain / len(pack) for h, (gain, pack) in strikes.items() if pack}
        for target in sorted(appeal, key=lambda h: -appeal[h] * (1 + WHIM * self._random())):
            _, pack = self._strike(target)
            for start in sorted({ship.hex for ship in pack}):
                group = [ship for ship in pack if ship.hex == start]
                self._sail(group, self._firing_position(start, target))

    def _firing_position(self, start: Hex, target: Hex) -> Hex:
        return self.survey.sea_route(start, target)[-2:][0]

    def _strike(self, target: Hex) -> tuple[float, list[Unit]]:
        """The ships that would attack a hex to most profit, if any would."""
        play, survey, table = self.play, self.survey, self.play.charts.naval
        ships = [
            ship
            for ship in self._idle(WARSHIPS)
            if not ship.depleted
            and survey.by_sea(ship.hex, target) < FAR
            and self._can_make([ship], self._firing_position(ship.hex, target))
        ]
        best: tuple[float, list[Unit]] = WORTH_HUNTING, []
        if not ships:
            return best
        fleet = next(iter(fleets_in(play, survey.side, target).values()))
        foes = play.present(fleet)
        facts = assess(play, survey.side, Battle(target, (ships[0].id,), fleet)).facts
        dived = all(foe.type in SUBMARINES for foe in foes)
        punch = {ship.id: play.rating(ship).hunting if dived else ship.attack for ship in ships}
        tankers = total(foes, {Type.MERCHANT}) if survey.turns_left >= OIL_LAG else 0
        oil = OIL * self._enemy_oil[target] / tankers if tankers else 0
        avengers = self._avengers(target)
        ships.sort(key=lambda s: (-punch[s.id] / hit_cost(s), survey.by_sea(s.hex, target)))
        for count in range(1, min(len(ships), LARGEST_PACK) + 1):
            pack = ships[:count]
            at, _ = table.odds(sum(punch[ship.id] for ship in pack), facts["defense"])
            gain = naval_gain(play, table.shifted(at, facts["shift"]), pack, foes)
            gain += oil * min(1, at / len(table.columns)) - SHIP_TIME * count
            reprisal = avengers / max(1, sum(ship.defense for ship in pack))
            gain -= min(WORST_REPRISAL, max(0, reprisal - SAFE_REPRISAL) / 2)
            if gain > best[0]:
                best = gain, pack
        return best

    @cached_property
    def _enemy_oil(self) -> Counter[Hex]:
        """How many enemy industrial hexes draw their oil through each hex."""
        fuelled = (f for enemy in self.survey.enemies for f in fuel(self.play, enemy).values())
        return Counter(where for f in fuelled for where in set(f.route))

    def _avengers(self, where: Hex) -> int:
        """The enemy strength that could reach a hex on its next turn."""
        survey = self.survey
        ships = (ship for ship in survey.theirs if ship.type in WARSHIPS and ship.hex != where)
        near = (s for s in ships if survey.by_sea(where, s.hex) <= self.play.rating(s).movement)
        return sum(self.play.strength(ship, ship.attack) for ship in near)

    def _patrol(self) -> None:
        """The damaged make for port, submarines close on shipping, and the rest guard our own."""
        play, survey = self.play, self.survey
        prey = sorted({u.hex for u in survey.theirs if u.type in CARRIERS} - play.world.ports)
        raiders = [unit.hex for unit in survey.theirs if unit.type in WARSHIPS - {Type.CD}]
        moored = [u.hex for u in survey.mine if u.type in CARRIERS and u.hex in survey.ports]
        calm = {
            where: min((play.board.distance(where, raider) for raider in raiders), default=0) / 2
            for where in survey.stations + moored
        }
        for ship in self._idle(WARSHIPS - {Type.CD}):
            if ship.depleted and survey.ports:
                self._sail([ship], min(survey.ports, key=lambda h: survey.by_sea(ship.hex, h)))
                continue
            goal = ship.hex
            if ship.type in SUBMARINES and prey:
                distance, nearest = min((survey.by_sea(ship.hex, h), h) for h in prey)
                if max(STAND_OFF, play.rating(ship).movement) < distance < FAR:
                    goal = survey.sea_route(ship.hex, nearest)[-STAND_OFF - 1]
            elif calm:
                goal = min(calm, key=lambda h: survey.by_sea(ship.hex, h) + calm[h])
                calm[goal] += CROWDED
            if self._is_safe([ship], goal):
                self._sail([ship], goal)


def out_of_the_canal(survey: Survey) -> list[Order]:
    """The phase cannot end while a ship that could leave is still there."""
    play = survey.play
    ships = (u for u in survey.mine if u.type in SHIPS and u.hex in play.charts.no_stopping)
    return [Order([ship], h) for ship in ships for h in sailing_range(play, [ship]).hexes()[1:]]
