"""The planner at sea: convoys, landings and naval gunfire, which all draw on the same warships."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from hexside.core.advice import Deed, Problem
from hexside.games.world_war_3.advice.convoys import Convoy, Lanes
from hexside.games.world_war_3.advice.fleets import spare_troops
from hexside.games.world_war_3.advice.orders import Order, deed_for, first_points
from hexside.games.world_war_3.advice.stakes import Stakes
from hexside.games.world_war_3.advice.survey import FAR, Survey
from hexside.games.world_war_3.fences import room
from hexside.games.world_war_3.invasion import objections_to_landing
from hexside.games.world_war_3.sailing import NavalMovement, movement_left
from hexside.games.world_war_3.units import ARMIES, CARRIERS, LAND, MOBILE, Type, Unit, total
from hexside.hexes.labels import Hex

GUNSHIPS = frozenset({Type.SURF_A, Type.SURF_B})
GOALS, KEPT = 6, 14
"""For each port, how many goals are weighed, and how many of the convoys to them are searched."""
WAITING_A_TURN, MOST_BY_WAITING = 0.15, 0.7
"""The share of their worth that troops keep by waiting for a later ship."""
MARCH, GARRISON, HARBOUR = 0.03, 0.1, 0.05
"""The same for each hex from the front, for guarding or crowding a hex, and for a port."""
MAIN_FRONT, SIDE_SHOW = 12, 0.3
"""A front with fewer enemy points than this matters less, but never less than this."""
ABSENT = 0.6
"""The share of their worth that the front loses when troops leave it by sea."""
RETAKEN = 0.75
"""How likely the enemy is to attack a beachhead, if he can."""
IN_SUPPORT = 0.6
"""The share of the armies near a beach that are counted on to attack it too."""
GUNFIRE = 0.15
"""The share of a hex's worth that one more column can be expected to gain."""
SHIP_TIME, HIT_A_TURN, DEAREST_HIT = 0.1, 0.1, 1.0
"""What a warship could earn elsewhere, and what a hit costs, for each turn that is left."""
LAST_POINT = 0.5
"""The least that a point at the front is worth."""
FOOTHOLD = 1.0
"""What a beach gains for each enemy industrial hex next to it."""
CLASH = 100


class Task(NamedTuple):
    worth: float = 0
    uses: frozenset[str] = frozenset()
    """The warships that it takes, and its hex if no other task could share that."""
    orders: tuple[Order, ...] = ()


class Expedition(Problem[int]):
    """A task, or none, for each port with troops and ships and for each beach worth shelling."""

    def __init__(self, survey: Survey, step: NavalMovement) -> None:
        self.survey, self.play, self._step = survey, survey.play, step
        self._stakes, self._lanes = Stakes(survey), Lanes(survey)
        self._ship_time = SHIP_TIME * min(3, survey.turns_left) + 0.01
        self._hit = min(DEAREST_HIT, HIT_A_TURN * survey.turns_left)
        self._fronts: dict[Hex, float] = {}
        tasks = {port: [*self._voyages(port)] for port in survey.ports}
        tasks |= {f"guns {beach}": [*self._gunfire(beach)] for beach in self._beaches()}
        self._tasks = {key: [Task(), *best] for key, each in tasks.items() if (best := _best(each))}
        self.choices = {key: range(len(each)) for key, each in self._tasks.items()}

    def worth(self, plan: Mapping[str, int]) -> float:
        tasks = [self._tasks[key][choice] for key, choice in plan.items()]
        uses = [use for task in tasks for use in task.uses]
        return sum(task.worth for task in tasks) - CLASH * (len(uses) - len(set(uses)))

    def schemes(self, plan: Mapping[str, int]) -> Iterator[Mapping[str, int]]:
        """A task takes its ships from others, which fall back on the best that is left to them."""
        for key, tasks in self._tasks.items():
            for choice, task in enumerate(tasks):
                change, used = {key: choice}, task.uses
                for other in (other for other in self._tasks if other != key):
                    free = (n for n, t in enumerate(self._tasks[other]) if n and not t.uses & used)
                    change[other] = next(free, 0)
                    used |= self._tasks[other][change[other]].uses
                yield change

    def deeds(self, plan: Mapping[str, int]) -> list[Deed]:
        """Warships first, to be in place and to draw the fire. The rest is left to `glance`."""
        orders = [order for key, n in plan.items() for order in self._tasks[key][n].orders]
        trial, deeds = self.play.copy(), []
        for order in sorted(orders, key=lambda order: total(order.group, LAND)):
            deeds.append(deed_for(trial, self._step, order))
            for unit in order.group if not total(order.group, LAND) else ():
                trial.change(unit, hex=order.hex, spent=self.survey.by_sea(unit.hex, order.hex))
        return deeds

    # Troops

    def _voyages(self, port: Hex) -> Iterator[Task]:
        idle = [u for u in self.play.stack(port) if u.side == self.survey.side and not u.spent]
        ships = [unit for unit in idle if unit.type in CARRIERS]
        troops = spare_troops(self.survey, port, idle) if ships else []
        if ships and self.survey.to_front(port) == FAR:
            troops += [unit for unit in idle if unit.type is Type.SUPPLY]
        if not troops:
            return
        bare = sorted(self._convoys(ships, troops), key=self._gain, reverse=True)
        for each in (convoy for convoy in bare[:GOALS] if self._gain(convoy, gunfire=True) > 0):
            for convoy, toll in self._lanes.escorted(each):
                through = 1 - toll.troops / total(convoy.troops, LAND)
                gunfire = any(ship.type in GUNSHIPS for ship in convoy.escorts)
                worth = through * self._gain(convoy, gunfire) - self._hit * toll.hits
                worth -= toll.troops * self._kept(port)
                yield self._task(convoy, worth)

    def _convoys(self, ships: list[Unit], troops: list[Unit]) -> Iterator[Convoy]:
        play, survey, port = self.play, self.survey, ships[0].hex
        marines = [ship for ship in ships if ship.type is Type.AMPHIBIOUS]
        for goal in sorted(play.world.coasts) if marines else survey.ports:
            hostile = survey.is_hostile(goal)
            if goal == port or survey.by_sea(port, goal) > movement_left(play, ships):
                continue
            if not hostile and not survey.to_front(goal) < FAR == survey.to_front(port):
                continue
            carriers = ships if play.is_port_of(survey.side, goal) else marines
            points = min(total(carriers, CARRIERS), room(play, survey.side, goal))
            if hostile and not survey.repliers and not survey.defenders(goal):
                points = 1  # It need not be held, so the rest can land elsewhere.
            aboard = first_points(troops, points)
            carriers = first_points(carriers, total(aboard, LAND)) if hostile else carriers
            if aboard and play.allows(objections_to_landing(play, carriers + aboard, goal)):
                yield Convoy(goal, tuple(carriers), tuple(aboard))

    def _task(self, convoy: Convoy, worth: float) -> Task:
        warships = (*convoy.escorts, *convoy.covers)
        orders = [Order([ship], convoy.station) for ship in convoy.covers]
        orders += [Order([ship], convoy.port) for ship in convoy.escorts]
        orders = [order for order in orders if order.hex != order.group[0].hex]
        escorts = [replace(ship, hex=convoy.port) for ship in convoy.escorts]
        orders.append(Order([*convoy.carriers, *escorts, *convoy.troops], convoy.goal))
        uses = {ship.id for ship in warships}
        if self.survey.is_hostile(convoy.goal) or not self._has_room_to_spare(convoy):
            uses.add(convoy.goal)
        return Task(worth - self._ship_time * len(warships), frozenset(uses), tuple(orders))

    def _has_room_to_spare(self, convoy: Convoy) -> bool:
        return room(self.play, self.survey.side, convoy.goal) >= 2 * total(convoy.troops, MOBILE)

    def _kept(self, port: Hex) -> float:
        """What a point is worth if it stays in port."""
        survey = self.survey
        if survey.to_front(port) < FAR:
            return self._point() * self._front(port)
        return self._point() * min(MOST_BY_WAITING, WAITING_A_TURN * max(0, survey.turns_left - 1))

    def _point(self) -> float:
        """One at the front. Even in the last turn it can fight, if it is there already."""
        return max(self._stakes.ours, LAST_POINT)

    def _front(self, where: Hex) -> float:
        """How much the fighting on a hex's landmass matters, from 0 to 1."""
        survey = self.survey
        if where not in self._fronts:
            land = survey.overland([where])
            enemies = total((u for u in survey.theirs if u.hex in land), ARMIES)
            share = max(SIDE_SHOW, min(1, enemies / MAIN_FRONT))
            self._fronts |= dict.fromkeys(land.hexes(), share)
        return self._fronts[where] if survey.to_front(where) < FAR else 0

    def _gain(self, convoy: Convoy, gunfire: bool = False) -> float:
        """If it arrives whole."""
        survey, goal, points = self.survey, convoy.goal, total(convoy.troops, LAND)
        if survey.is_hostile(goal):
            return self._landing(convoy, gunfire)
        share = self._front(goal) * bool(survey.turns_left)
        # Troops that have just landed cannot attack, and take the room of those that could.
        if any(map(survey.defenders, self.play.world.steps[goal])):
            share -= GARRISON * bool(survey.turns_left)
        elif goal in survey.industry and survey.danger(goal):
            share += GARRISON
        share += HARBOUR * (goal in survey.ports) - MARCH * survey.to_front(goal)
        return points * (self._point() * share - self._kept(convoy.port))

    def _landing(self, convoy: Convoy, gunfire: bool) -> float:
        survey, stakes, combat = self.survey, self._stakes, self.play.numbers.combat
        beach, points = convoy.goal, total(convoy.troops, MOBILE)
        chance, kills, support = 1.0, 0.0, self._support(beach)
        if defenders := survey.defenders(beach):
            without = support - defenders + survey.shift(survey.side, beach)
            shift = combat.gunfire * gunfire - combat.beach * (not support)
            odds = survey.prospect(without + points + shift, defenders)
            chance = odds.won.chance
            kills = odds.profit(0, stakes.kill(beach), stakes.ours * odds.won.chance)
            if support:
                # The armies would attack anyway, and the troops only add to their chances.
                alone = survey.prospect(without, defenders).won.chance
                absent = ABSENT * points * self._kept(convoy.port)
                return (chance - alone) * stakes.hex(beach) - absent * (
                    survey.to_front(convoy.port) < FAR
                )
        retaken = RETAKEN * self._counter_attack(beach, points)
        inland = [h for h in self.play.world.steps[beach] if h in survey.prizes]
        prize = survey.worth(beach) + FOOTHOLD * len(inland) * bool(survey.turns_left)
        ashore = (1 - retaken) * prize - retaken * points * stakes.ours / 2
        return chance * ashore + kills - ABSENT * points * self._kept(convoy.port)

    def _counter_attack(self, beach: Hex, points: int) -> float:
        """The chance that the enemy could drive so many points off a beach."""
        survey = self.survey
        attackers = survey.threat[beach] - survey.defenders(beach)
        if attackers <= 0:
            return 0
        differential = attackers - points + survey.shift(survey.rival, beach)
        return survey.prospect(differential, points).won.chance

    def _support(self, beach: Hex) -> int:
        """The armies that may attack a hex by land in this turn."""
        near = self.survey.around(self.play.world.steps[beach])
        armies = [unit for unit in self.survey.mine if unit.hex in near and not unit.sailed]
        return round(IN_SUPPORT * total(armies, MOBILE))

    # Gunfire

    def _beaches(self) -> list[Hex]:
        survey = self.survey
        held = (h for h in survey.prizes if h in self.play.world.coasts and survey.defenders(h))
        unshelled = (
            h for h in held if not any(self._is_gunship(u) for u in self.play.stack(h) if u.spent)
        )
        return [h for h in unshelled if 2 * self._support(h) > survey.defenders(h)]

    def _is_gunship(self, unit: Unit) -> bool:
        return unit.type in GUNSHIPS and unit.side == self.survey.side

    def _gunfire(self, beach: Hex) -> Iterator[Task]:
        worth = GUNFIRE * self._stakes.hex(beach) - self._ship_time
        for ship in self._lanes.warships:
            if ship.type in GUNSHIPS and ship.hex != beach and self._lanes.can_sail(ship, beach):
                toll = self._lanes.toll(Convoy(beach, (ship,), ()))
                risk = toll.hits * (self._hit + worth / 2)
                yield Task(worth - risk, frozenset({ship.id, beach}), (Order([ship], beach),))


def _best(tasks: list[Task]) -> list[Task]:
    return sorted((task for task in tasks if task.worth > 0), key=lambda t: -t.worth)[:KEPT]
