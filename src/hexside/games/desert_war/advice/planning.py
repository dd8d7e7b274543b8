"""A turn's orders as a whole, weighed against everything that the enemy may have ordered."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from heapq import nlargest

from hexside.core.advice import Deed, Problem
from hexside.core.orders import SEND
from hexside.games.desert_war.advice.courses import Course, barrages_due
from hexside.games.desert_war.advice.forecast import Forecast, steadiness
from hexside.games.desert_war.advice.glance import CROWDING, NEXT_TURN, Glance
from hexside.games.desert_war.advice.ledger import Account, Attacks, Ledger, chance_of_holding
from hexside.games.desert_war.advice.staff import Staff
from hexside.games.desert_war.advice.survey import Survey
from hexside.games.desert_war.fire import COUNTERATTACK_SUPERIORITY
from hexside.games.desert_war.units import Unit

# How many courses of each kind a unit considers.
_HALTS, _MOVES, _OVERRUNS = 12, 8, 4
_AIMS = 5
_UNITS_AN_EFFORT = 9

_UNSPENT = 0.75
"""The chance that an enemy watcher has not already fired at another of our units."""
_SURVIVES_OVERRUN = 0.6
_OVERSTACKED = 100.0

Strike = tuple[Course, float]
"""A course, and the chance that it is carried out."""


class TurnPlan(Problem[Course]):
    """Each unit's account is worked out once for each set of courses that bears on it."""

    def __init__(
        self,
        survey: Survey,
        forecast: Forecast,
        lifts: Mapping[str, Deed],
        random: Callable[[], float],
    ) -> None:
        self._survey, self._forecast, self._lifts = survey, forecast, lifts
        self._play = play = survey.play
        self._ours, self._theirs = Ledger(survey, wary=True), Ledger(forecast.survey, wary=False)
        self._due = barrages_due(play, survey.side)
        self._threats = [
            (course, chance * self._enemy_nerve(course))
            for intentions in forecast.intentions.values()
            for course, chance in intentions
            if course.target or course.watch or course.overrun or course.area
        ]
        self._own_accounts: dict[tuple[Course, ...], Account] = {}
        self._enemy_accounts: dict[tuple[str, tuple[Course, ...]], Account] = {}
        self._bombardments: dict[tuple[Course, ...], float] = {}
        self._reaches: dict[Course, dict[str, float]] = {}

        self._staff, self._glance = Staff(play, survey, random), Glance(play, survey)
        self._aims = forecast.aims(_AIMS)
        self.choices = {unit.id: self._courses(unit) for unit in survey.units}
        self.effort = 1 + (len(survey.units) + len(survey.enemies)) // _UNITS_AN_EFFORT

    def worth(self, plan: Mapping[str, Course]) -> float:
        chosen = list(plan.values())
        barrages = [course for course in chosen if course.area and not course.later]
        ours = [self._own_account(course, barrages) for course in chosen]
        aimed: dict[str, list[Course]] = {enemy.id: [] for enemy in self._survey.enemies}
        for course in (*self._due, *chosen):
            for enemy in self._reach(course):
                aimed[enemy].append(course)
        theirs = [self._enemy_account(enemy, tuple(by)) for enemy, by in aimed.items()]
        points = sum(each.points for each in ours) - sum(each.points for each in theirs)
        points += self._bombardment(tuple(course for course in chosen if course.later))
        return points + self._objectives(ours, theirs) - self._crowding(chosen)

    def deeds(self, plan: Mapping[str, Course]) -> list[Deed]:
        orders = [deed for course in plan.values() if (deed := course.deed())]
        return [*filter(None, self._lifts.values()), *orders, [SEND]]

    def schemes(self, plan: Mapping[str, Course]) -> Iterator[Mapping[str, Course]]:
        """Everyone who can attack one enemy does, since disruption adds up to a kill."""
        for enemy in self._survey.enemies:
            massed = {
                unit: course
                for unit, choices in self.choices.items()
                for course in reversed(choices)
                if course.target == enemy.id or (enemy.hex in course.area and not course.later)
            }
            if len(massed) > 1:
                yield massed

    def _courses(self, unit: Unit) -> list[Course]:
        staff, worth = self._staff, self._glance.worth
        if unit.id in self._lifts:
            return [Course(unit)]
        halts = nlargest(_HALTS, staff.halts(unit), key=worth)
        if unit.weapon == "H":
            # A glance sees nothing in shelling a hex that the enemy has yet to enter.
            ahead = staff.halts(unit, self._aims)
            halts += [c for c in ahead if len(c.area) == 1 and c.area[0] in self._aims]
        overruns = nlargest(_OVERRUNS, staff.overruns(unit), key=worth)
        moves = staff.moves(unit, _MOVES, for_each_objective=1)
        return sorted([*halts, *overruns, *moves], key=worth, reverse=True)

    def _enemy_nerve(self, course: Course) -> float:
        """Fire in the Combat Execution Phase is stopped only by panic."""
        if course.target or course.area:
            return steadiness(self._forecast.survey)
        return self._forecast.carried_out(course.unit) * (_UNSPENT if course.watch else 1)

    def _own_account(self, course: Course, barrages: Sequence[Course]) -> Account:
        key = (course, *barrages)
        if key not in self._own_accounts:
            hexes = {course.unit.hex, *course.path}
            near = [barrage for barrage in barrages if not hexes.isdisjoint(barrage.area)]
            if len(near) < len(barrages):
                self._own_accounts[key] = self._own_account(course, near)
            else:
                self._own_accounts[key] = self._new_own_account(course, near)
        return self._own_accounts[key]

    def _new_own_account(self, course: Course, barrages: Sequence[Course]) -> Account:
        account = self._ours.open()
        if course.unit.hex:
            friendly = [(barrage, 1.0) for barrage in (*self._due, *barrages)]
            self._ours.enter(account, course, self._attacks(course, [*self._threats, *friendly]))
        return account

    def _enemy_account(self, enemy: str, attackers: tuple[Course, ...]) -> Account:
        key = enemy, attackers
        if key not in self._enemy_accounts:
            account = self._enemy_accounts[key] = self._theirs.open()
            strikes = [(course, self._reach(course)[enemy]) for course in attackers]
            for course, chance in self._forecast.intentions[enemy]:
                attacks = self._attacks(course, strikes)
                self._theirs.enter(account, course, attacks, chance)
                if course.watch or course.overrun:
                    # Hitting it first spares whoever it would have caught.
                    bite = self._forecast.survey.gain(course)
                    account.points += chance * self._theirs.unhit(attacks) * bite
        return self._enemy_accounts[key]

    def _reach(self, course: Course) -> dict[str, float]:
        """The enemies that a course of ours may attack, with the chance that it is able to."""
        if course not in self._reaches:
            self._reaches[course] = self._new_reach(course)
        return self._reaches[course]

    def _new_reach(self, course: Course) -> dict[str, float]:
        survey, intentions = self._survey, self._forecast.intentions
        if course.target:
            return {course.target: steadiness(survey)}
        if course.area and not course.later:
            return {
                enemy.id: steadiness(survey)
                for enemy in survey.enemies
                if enemy.hex in course.area
                or any(
                    course.entries(c.path, survey.hard[enemy.id]) for c, _ in intentions[enemy.id]
                )
            }
        if not course.overrun and not course.watch:
            return {}
        attacks = self._attacks(course, self._threats)
        able = self._ours.unhit(attacks)
        if course.overrun:
            able *= self._ours.gets_through(course.unit, attacks)
            return {enemy.id: able for enemy in survey.enemies if enemy.hex == course.overrun}
        return self._watched(course, able)

    def _watched(self, watcher: Course, able: float) -> dict[str, float]:
        """A watcher has one shot, which goes to whoever comes first."""
        comers = []
        for enemy in self._survey.enemies:
            steps = [
                (opening[0], chance)
                for course, chance in self._forecast.intentions[enemy.id]
                if (opening := self._opportunity(watcher, course))
            ]
            if steps:
                comes = sum(chance for _, chance in steps) * self._forecast.carried_out(enemy)
                comers.append((min(steps)[0], enemy.id, comes))
        reach = {}
        for _, enemy_id, comes in sorted(comers):
            reach[enemy_id] = able
            able *= 1 - comes
        return reach

    def _opportunity(self, watcher: Course, mover: Course) -> tuple[int, int] | None:
        """The step at which a move draws a watcher's fire, and the superiority of the shot."""
        for step, where in enumerate(mover.path):
            if 0 <= self._survey.sighted_at(watcher.unit.hex, where) <= watcher.watch:
                superiority = self._survey.shot(watcher.unit, mover.unit, where)
                if superiority is not None:
                    return step, superiority
        return None

    def _attacks(self, course: Course, strikes: Sequence[Strike]) -> Attacks:
        """What a unit of either side meets on its course, from the courses of others."""
        survey, unit, attacks = self._survey, course.unit, Attacks()
        for other, chance in strikes:
            if other.target == unit.id:
                if (superiority := survey.shot(other.unit, unit, unit.hex)) is not None:
                    attacks.opening.append((superiority, chance))
            elif other.overrun == unit.hex:
                if (superiority := survey.overrun(other.unit, unit)) is not None:
                    # A vehicle drives off first, but infantry on foot is caught.
                    when = attacks.halted if unit.is_vehicle else attacks.opening
                    when.append((superiority, chance))
            elif other.watch and (opening := self._opportunity(other, course)):
                attacks.moving.append((opening[1], chance))
            elif other.area and not other.later:
                if unit.hex in other.area:
                    protection = survey.protection(unit, unit.hex)
                    attacks.opening.append((other.strength - protection, chance))
                entries = other.entries(course.path, survey.hard[unit.id])
                attacks.moving += [(other.strength - unit.defense, chance)] * entries
        if course.overrun:
            victims = self._play.targets(course.overrun)
            attacks.replies += [(COUNTERATTACK_SUPERIORITY, _SURVIVES_OVERRUN)] * len(victims)
        if course.path and self._play.terrain.is_mined(course.end):
            attacks.moving.append((survey.mines(unit), 1.0))
        return attacks

    def _bombardment(self, plotted: tuple[Course, ...]) -> float:
        """The points that the indirect fire plotted for next turn can expect."""
        if plotted not in self._bombardments:
            spared: dict[str, float] = {}
            for course in plotted:
                for enemy, share in self._survey.gains(course).items():
                    spared[enemy] = spared.get(enemy, 1) * (1 - share)
            prizes = self._survey.later_prizes
            points = sum((1 - left) * prizes[enemy] for enemy, left in spared.items())
            self._bombardments[plotted] = NEXT_TURN * points
        return self._bombardments[plotted]

    def _objectives(self, ours: Sequence[Account], theirs: Sequence[Account]) -> float:
        lead, sides = 0.0, {self._survey.side: 0, self._forecast.survey.side: 1}
        for number, (where, objective) in enumerate(self._play.charts.objectives.items()):
            presences = (
                [each.presences[where] for each in ours if where in each.presences],
                [each.presences[where] for each in theirs if where in each.presences],
            )
            claims = (
                sum([each.claims[number] for each in ours]),
                sum([each.claims[number] for each in theirs]),
            )
            holder = sides.get(self._play.tracks.control.get(where, ""))
            won, lost = chance_of_holding(presences, claims, holder)
            lead += objective.points * (won - lost)
        return lead

    def _crowding(self, chosen: Sequence[Course]) -> float:
        stacks = Counter([course.end for course in chosen if course.unit.hex])
        limit = self._play.numbers.stacking
        return sum(
            _OVERSTACKED if count > limit else CROWDING * (count - 1) for count in stacks.values()
        )
