"""A turn's orders as a whole, weighed against everything that the enemy may have ordered."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from heapq import nlargest

from hexside.core.advice import Deed, Problem
from hexside.core.orders import SEND
from hexside.games.desert_war.advice.duels import Duels
from hexside.games.desert_war.advice.encounters import Encounters, opportunity
from hexside.games.desert_war.advice.forecast import Forecast, steadiness
from hexside.games.desert_war.advice.glance import Glance
from hexside.games.desert_war.advice.ledger import Account, Ledger
from hexside.games.desert_war.advice.orders import Course, barrages_due
from hexside.games.desert_war.advice.prospects import likely_lead
from hexside.games.desert_war.advice.staff import Staff
from hexside.games.desert_war.advice.survey import Survey
from hexside.games.desert_war.units import Unit

# How many courses of each kind a unit considers.
_HALTS, _MOVES, _OVERRUNS = 12, 10, 4
_AIMS = 5
_LEAST_EFFORT, _UNITS_AN_EFFORT = 5, 8

_FORESTALLING = 1.7
"""The worth of stopping a watcher or an overrun, as a multiple of what a glance expects of it."""
_ANY_ORDER = 0.01
_CROWDING, _OVERSTACKED = 0.1, 100.0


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
        spots = {enemy.id: forecast.spots(enemy) for enemy in forecast.survey.units}
        self._duels = duels = Duels(survey, spots)
        self._ours = Ledger(survey, duels, ours=True)
        self._theirs = Ledger(forecast.survey, duels, ours=False)
        self._due = [(barrage, 1.0) for barrage in barrages_due(play, survey.side)]
        self._threats = forecast.threats() + self._due
        self._own_accounts: dict[Course, list[Account]] = {}
        self._enemy_accounts: dict[tuple[str, tuple[Course, ...]], Account] = {}
        self._reaches: dict[Course, dict[str, float]] = {}

        self._staff, self._glance = Staff(play, survey, random), Glance(play, survey)
        self._aims = forecast.aims(_AIMS)
        self.choices = {unit.id: self._courses(unit) for unit in survey.units}
        self.effort = max(_LEAST_EFFORT, (len(survey.units) + len(spots)) // _UNITS_AN_EFFORT)

    def worth(self, plan: Mapping[str, Course]) -> float:
        chosen, ours = list(plan.values()), []
        aimed: dict[str, list[Course]] = {enemy.id: [] for enemy in self._duels.enemies}
        for course in chosen:
            ours += self._own_account(course)
            for enemy in self._reach(course):
                aimed[enemy].append(course)
        theirs = [self._enemy_account(enemy, tuple(by)) for enemy, by in aimed.items()]
        lead = likely_lead(self._survey, ours, theirs)
        return lead - self._crowding(chosen) - self._into_our_own_fire(chosen)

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
        moves = staff.moves(unit, _MOVES, self._duels.standing, for_each_objective=1)
        return sorted([*halts, *overruns, *moves], key=worth, reverse=True)

    def _own_account(self, course: Course) -> list[Account]:
        """The unit's, and that of any passenger that it sets down."""
        if course not in self._own_accounts:
            met = Encounters(self._survey, course, self._threats)
            account = self._ours.account([(met, 1)])
            account.points += _ANY_ORDER * bool(course.watch) - self._glance.friendly_fire(course)
            riders = [self._ours.unloaded(met)] if course.unloads else []
            self._own_accounts[course] = [account, *riders]
        return self._own_accounts[course]

    def _enemy_account(self, enemy: str, attackers: tuple[Course, ...]) -> Account:
        key = enemy, attackers
        if key not in self._enemy_accounts:
            strikes = [(course, self._reach(course)[enemy]) for course in attackers] + self._due
            courses = [
                (Encounters(self._survey, course, strikes), chance)
                for course, chance in self._forecast.intentions[enemy]
            ]
            account = self._enemy_accounts[key] = self._theirs.account(courses)
            for met, chance in courses:
                if met.course.watch or met.course.overrun:
                    # Hitting it first spares whoever it would have caught.
                    bite = _FORESTALLING * self._forecast.survey.gain(met.course)
                    account.points += chance * met.unhit() * bite
        return self._enemy_accounts[key]

    def _reach(self, course: Course) -> dict[str, float]:
        """The enemies that a course of ours may attack, with the chance that it is able to."""
        if course not in self._reaches:
            self._reaches[course] = self._new_reach(course)
        return self._reaches[course]

    def _new_reach(self, course: Course) -> dict[str, float]:
        survey = self._survey
        steady = steadiness(survey, course.unit)
        if course.target:
            return {course.target: steady}
        if course.area:
            return {enemy.id: steady for enemy in survey.enemies if self._may_catch(course, enemy)}
        if not course.is_attack:
            return {}
        met = Encounters(survey, course, self._threats)
        if course.overrun:
            able = met.unhit() * met.gets_through()
            return {enemy.id: able for enemy in survey.enemies if enemy.hex == course.overrun}
        return self._watched(course, met.unhit())

    def _may_catch(self, barrage: Course, enemy: Unit) -> bool:
        hard = self._survey.hard[enemy.id]
        return enemy.hex in barrage.area or any(
            course.end in barrage.area if barrage.later else barrage.entries(course.path, hard)
            for course, _ in self._forecast.intentions[enemy.id]
        )

    def _watched(self, watcher: Course, able: float) -> dict[str, float]:
        """A watcher has one shot, which goes to whoever comes first."""
        comers = []
        for enemy in self._survey.enemies:
            steps = [
                (opening[0], chance)
                for course, chance in self._forecast.intentions[enemy.id]
                if (opening := opportunity(self._survey, watcher, course))
            ]
            if steps:
                comes = sum(chance for _, chance in steps) * self._forecast.carried_out(enemy)
                comers.append((min(steps)[0], enemy.id, comes))
        reach = {}
        for _, enemy_id, comes in sorted(comers):
            reach[enemy_id] = able
            able *= 1 - comes
        return reach

    def _into_our_own_fire(self, chosen: Sequence[Course]) -> float:
        survey, points = self._survey, 0.0
        for barrage in [course for course in chosen if course.area]:
            for mover in [course for course in chosen if course.path]:
                unit = mover.unit
                attacks = barrage.entries(mover.path, survey.hard[unit.id])
                if attacks := attacks + (barrage.later and mover.end in barrage.area):
                    share = survey.harm(unit)[barrage.strength - unit.defense]
                    points += attacks * share * survey.stakes[unit.id]
        return points

    def _crowding(self, chosen: Sequence[Course]) -> float:
        ends = [course.end for course in chosen if course.unit.hex]
        sharing = len(ends) - len(set(ends))
        if sharing and max(map(ends.count, ends)) > self._play.numbers.stacking:
            return _OVERSTACKED * sharing
        return _CROWDING * sharing
