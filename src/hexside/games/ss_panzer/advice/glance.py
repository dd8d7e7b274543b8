"""One unit at a time: each is given an objective, and does what looks best on the way there."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from hexside.core.action import Action
from hexside.core.advice import Deed
from hexside.games.ss_panzer.advice.odds import Odds
from hexside.games.ss_panzer.advice.survey import CAUTION, DONE, HOLD, RESOLVE, Order, Survey
from hexside.games.ss_panzer.aiming import crossfires
from hexside.games.ss_panzer.fire import Kind
from hexside.games.ss_panzer.units import Unit
from hexside.hexes.labels import Hex

# Sharing out the objectives
GUARDS_A_THREAT = 0.6
MOST_GUARDS = 4
LEAST_ATTACKERS = 2
ATTACKERS_A_STEP = 1.0
SPARE_ATTACKER, SPARE_GUARD, TOO_FAR = 0.3, 0.08, 0.1
"""The appeal of an objective that has the units it needs, or cannot be reached in time."""
CLOSE_BY = 3

# Choosing a hex
PULL = 0.015
"""The worth of coming one movement point nearer to the goal."""
DETOUR = 2
CAPTURE, GARRISON, REINFORCEMENT = 1.0, 0.5, 0.1
ON_AN_OBJECTIVE = 2.3
"""How much better a target is for standing on one."""
A_STEP_AHEAD = 0.2
"""What each step of a lead adds to the chance of ending a close combat the stronger."""
WHIM = 0.004
FINALISTS = 6


def threat(survey: Survey, objective: Hex) -> float:
    """About how many enemy units could be there in one move."""
    distance = survey.play.board.distance
    return sum(
        max(0.0, 1 - distance(enemy.hex, objective) / (enemy.movement + 1))
        for enemy in survey.enemies
    )


def share_out(survey: Survey) -> dict[str, Hex]:
    """A goal for each unit that is free to move: the nearest objective that still needs it."""
    play, side = survey.play, survey.side
    control = play.tracks.control
    needs: dict[Hex, float] = {}
    goals: dict[str, Hex] = {}
    if not control:
        return {}
    for objective, holder in control.items():
        danger = threat(survey, objective)
        if holder == side:
            needs[objective] = min(MOST_GUARDS, GUARDS_A_THREAT * danger)
        else:
            steps = sum(enemy.steps for enemy in play.enemies(side, objective))
            needs[objective] = LEAST_ATTACKERS + ATTACKERS_A_STEP * steps
        present = [unit for unit in play.stack(objective) if unit.side == side]
        if play.is_close_combat(objective):
            goals |= {unit.id: objective for unit in present}
        elif present and danger:
            guard = max(present, key=lambda u: (not u.movement, not u.is_vehicle, u.steps))
            goals[guard.id] = objective
    sent = Counter(goals.values())

    def appeal(unit: Unit, objective: Hex) -> float:
        cost, need = survey.approaches(unit, objective)[unit.hex], needs[objective]
        worth = survey.importance(objective) / (cost + CLOSE_BY) ** 1.5
        if cost > unit.movement * (survey.impulses(unit) + 1):
            worth *= TOO_FAR
        if sent[objective] >= need:
            spare = SPARE_GUARD if control[objective] == side else SPARE_ATTACKER
            worth *= spare * need / max(1, sent[objective])
        return float(worth)

    free = [u for u in play.on_map(side) if u.id not in goals and not play.is_close_combat(u.hex)]
    for unit in sorted(free, key=lambda u: min(play.board.distance(u.hex, o) for o in control)):
        goal = goals[unit.id] = max(control, key=lambda objective: appeal(unit, objective))
        sent[goal] += 1
    return goals


class Glance:
    def __init__(
        self, survey: Survey, goals: Mapping[str, Hex], random: Callable[[], float]
    ) -> None:
        self._survey, self._play = survey, survey.play
        self._goals, self._random = goals, random

    def impulse(self, actions: Sequence[Action]) -> Deed:
        """A crossfire if a good one is offered, or else the action of the unit most forward."""
        ready = self._named(actions, "select")
        if not ready:
            return [DONE]
        unit = min(ready, key=lambda unit: self._to_go(unit)[unit.hex])
        order = self.order(unit)
        capturing = self._is_for_the_taking(order.hex)
        if not capturing and (targets := self._named(actions, "crossfire")):
            firers = crossfires(self._play, ready)
            target = max(targets, key=lambda each: self._crossfire(firers[each.id], each))
            return [Action("crossfire", target.id), RESOLVE]
        return order.deeds(unit)[0]

    def shot(self, unit: Unit, kind: Kind, actions: Sequence[Action]) -> Deed:
        """For artillery, aircraft, or a unit that is already selected."""

        def worth(target: Unit) -> float:
            gunnery = self._survey.gunnery
            if unit.off_map:
                return self.hit(target, gunnery.odds(kind, unit, "", target, target.hex))
            return self.hit(target, gunnery.ranged(kind, unit, unit.hex, target, target.hex))

        if targets := self._named(actions, "fire"):
            return [Action("fire", max(targets, key=worth).id), RESOLVE]
        return [DONE if unit.off_map else HOLD]

    def close_fire(self, unit: Unit, actions: Sequence[Action]) -> Deed:
        def worth(target: Unit) -> float:
            left = target.steps - self._play.tracks.losses.count(target.id)
            if left <= 0:
                return 0.0
            danger = self._survey.gunnery.close(target, unit)
            return self._survey.gunnery.close(unit, target) * (1 + danger / left)

        return [Action("fire", max(self._named(actions, "fire"), key=worth).id)]

    def order(self, unit: Unit) -> Order:
        """Routes are dear to work out, so only the best few hexes are charged for theirs."""
        survey = self._survey
        staying, *moves = self.prospects(unit)
        finalists = [staying, *sorted(moves, reverse=True)[:FINALISTS]]
        ways = survey.ways(unit, (order.hex for _, order in finalists))

        def net(weighed: tuple[float, Order]) -> float:
            worth, order = weighed
            arrives, outcome = survey.gauntlet(unit, ways[order.hex])
            return worth * (arrives if worth > 0 else 1) - survey.suffering(unit, outcome)

        return max(finalists, key=net)[1]

    def prospects(self, unit: Unit) -> list[tuple[float, Order]]:
        """The best order for each hex that is not far out of its way. Its own hex is the first."""
        to_go, control = self._to_go(unit), self._play.tracks.control
        start, prospects = to_go[unit.hex], []
        for where in self._survey.destinations(unit):
            if to_go[where] <= start + DETOUR or where in control:
                worth, order = self._weigh(unit, where)
                worth += PULL * (start - to_go[where]) + WHIM * self._random()
                prospects.append((worth, order))
        return prospects

    def hit(self, target: Unit, odds: Odds | None) -> float:
        if odds is None:
            return 0.0
        harm = self._survey.harm(target, odds)
        if target.hex in self._play.tracks.control:
            return ON_AN_OBJECTIVE * harm + REINFORCEMENT * odds.step / target.steps
        return harm

    def _weigh(self, unit: Unit, where: Hex) -> tuple[float, Order]:
        survey = self._survey
        if where in self._play.stacks and (enemies := self._play.enemies(unit.side, where)):
            return self._assault(unit, where, enemies), Order(where)
        hits = [(self.hit(enemy, odds), enemy.id) for enemy, odds in survey.shots(unit, where)]
        worth, target = max(hits, default=(0.0, ""))
        worth -= CAUTION * survey.harm(unit, survey.incoming(unit, where))
        if where in self._play.tracks.control:
            worth += self._occupation(unit, where)
        return worth, Order(where, target)

    def _occupation(self, unit: Unit, objective: Hex) -> float:
        importance = self._survey.importance(objective)
        if self._is_for_the_taking(objective):
            return CAPTURE * importance
        alone = all(other.id == unit.id for other in self._play.stack(objective))
        danger = min(1.0, threat(self._survey, objective))
        return importance * danger * (GARRISON if alone else REINFORCEMENT)

    def _assault(self, unit: Unit, where: Hex, enemies: list[Unit]) -> float:
        """What the unit would add to our prospects in a close combat."""
        survey, holder = self._survey, self._play.tracks.control.get(where)
        friends = [other for other in self._play.stack(where) if other.side == unit.side]
        won, lost = self._duel([*friends, unit], enemies)
        won_without, lost_without = self._duel(friends, enemies)
        worth = (won - won_without) * sum(each.steps * survey.step_worth(each) for each in enemies)
        worth -= lost * unit.steps * survey.step_worth(unit)
        if holder:
            ours = won + (1 - won - lost) * self._outnumbers([*friends, unit], enemies, holder)
            undecided = 1 - won_without - lost_without
            ours -= won_without + undecided * self._outnumbers(friends, enemies, holder)
            worth += ours * survey.importance(where)
        return worth

    def _outnumbers(self, ours: list[Unit], theirs: list[Unit], holder: str) -> float:
        """A rough chance that an objective is ours if its close combat lasts to the end."""
        lead = sum(unit.steps for unit in ours) - sum(unit.steps for unit in theirs)
        edge = 0.5 if holder == self._survey.side else -0.5
        return min(1.0, max(0.0, 0.5 + A_STEP_AHEAD * (lead + edge))) if ours else 0.0

    def _duel(self, ours: list[Unit], theirs: list[Unit]) -> tuple[float, float]:
        """Rough chances that we wipe them out before the game ends, and that they do us."""
        if not ours:
            return 0.0, 0.0
        pace, their_pace = self._pace(ours, theirs) ** 3, self._pace(theirs, ours) ** 3
        # Whoever is faster wins, unless the end of the game comes first.
        rounds = self._survey.rounds**3
        total = 1 + rounds * (pace + their_pace)
        return rounds * pace / total, rounds * their_pace / total

    def _pace(self, firers: list[Unit], targets: list[Unit]) -> float:
        """The share of the targets that one round destroys."""
        close = self._survey.gunnery.close
        rates = [sum(close(firer, target) for firer in firers) for target in targets]
        if not all(rates):
            return 0.0
        return 1 / sum(target.steps / rate for target, rate in zip(targets, rates, strict=True))

    def _crossfire(self, firers: list[Unit], target: Unit) -> float:
        ranged = self._survey.gunnery.ranged
        fires = [ranged(Kind.CROSSFIRE, unit, unit.hex, target, target.hex) for unit in firers]
        return sum(self.hit(target, odds) for odds in fires) / len(fires)

    def _is_for_the_taking(self, where: Hex) -> bool:
        side = self._survey.side
        return self._play.tracks.control.get(where, side) != side and not self._play.stack(where)

    def _to_go(self, unit: Unit) -> dict[Hex, float]:
        return self._survey.approaches(unit, self._goals.get(unit.id, unit.hex))

    def _named(self, actions: Sequence[Action], verb: str) -> list[Unit]:
        return [self._play.units[action.unit] for action in actions if action.verb == verb]
