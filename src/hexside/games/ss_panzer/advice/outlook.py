"""What a hex is worth with given units in it: its close combat, its objective, who may yet come."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from hexside.games.ss_panzer.advice.matchups import Matchups
from hexside.games.ss_panzer.advice.odds import Odds, fate
from hexside.games.ss_panzer.advice.survey import STEP, Survey
from hexside.games.ss_panzer.advice.timing import HORIZON, Timetable
from hexside.games.ss_panzer.fire import Kind
from hexside.games.ss_panzer.position import Play
from hexside.games.ss_panzer.units import SOVIET, Type, Unit
from hexside.hexes.labels import Hex

FLUX = 0.13
"""How much less it means to hold an objective, for each impulse of a formation still to come."""
REDUCED = 0.75
"""What is left of a unit's use when it is down to its last step."""
THREAT = 0.5
"""The chance that an enemy takes an opening which is one move away."""
SECOND_MOVE = 0.4
MENACE = 0.5
"""The part of an enemy's best opening that is saved by stopping it."""
ELSEWHERE = 0.8
"""The part of its best other opening that an enemy gives up to come to a hex."""
COMERS = 8
CROWDING = 0.5
"""An opening is shared among the units that could take it, by this power of their number."""


class Party(NamedTuple):
    """One side's units in a hex."""

    units: tuple[Unit, ...] = ()
    losses: float = 0.0
    """The steps that entry fire can be expected to take from them."""


class Comer(NamedTuple):
    """An enemy that could come to a hex."""

    unit: Unit
    chance: float
    rounds: float
    price: float
    """What it would give up elsewhere."""


class Outlook:
    """For one side and one impulse. Openings are judged on the position in which it began."""

    def __init__(self, survey: Survey, matchups: Matchups) -> None:
        self._survey, self._matchups, self._side = survey, matchups, survey.side
        play = self._play = survey.play
        self.timetable = Timetable(survey)
        units = [unit for unit in play.units.values() if unit.hex]
        time = sum(map(survey.impulses, units)) / max(1, len(units))
        self.step = max(survey.bounty, STEP * min(1.0, (1 + time) / (HORIZON / 2)))
        """What a step is worth, apart from the use of its unit."""
        lasting = 1 / (1 + FLUX * max(0.0, min(time, HORIZON) - 1))
        self._prizes = {
            where: survey.importance(where) * (1 if where in play.charts.decisive else lasting)
            for where in play.tracks.control
        }
        self._free = [unit for unit in units if not play.is_close_combat(unit.hex)]
        self._goals = {
            side: sorted({*self._prizes, *(unit.hex for unit in units if unit.side != side)})
            for side in play.setting.sides
        }
        self._gains: dict[tuple[int, str, int, Hex, int], float] = {}
        self._openings: dict[tuple[str, int, Hex], list[tuple[float, Hex]]] = {}
        self._entries: dict[object, float] = {}
        self._crowds: dict[tuple[str, Hex], float] = {}

    # Units

    def freedom(self, unit: Unit, suppressed: bool) -> float:
        """What it is worth to its side to have it out of close combat."""
        impulses = self.timetable.timing(unit, suppressed).impulses
        use = self._matchups.use(unit) * (REDUCED if unit.steps == 1 else 1)
        return self.step * use * impulses

    def opening(self, unit: Unit, start: Hex, but: Hex = "") -> float:
        """The most that it could gain by going on from one hex to another."""
        key = (unit.id, unit.steps, start)
        if key not in self._openings:
            marches = self.timetable.moves(unit, start, self._goals[unit.side])
            gains = [(self._gain(unit, where, moves), where) for where, moves in marches.items()]
            self._openings[key] = sorted(gains, reverse=True)[:2]
        return next((gain for gain, where in self._openings[key] if where != but), 0.0)

    def menace(self, enemy: Unit) -> float:
        """What a free enemy is worth to its side for the opening that it has now."""
        chance = self.timetable.timing(enemy, enemy.suppressed).chance
        return MENACE * chance * SECOND_MOVE**enemy.suppressed * self.opening(enemy, enemy.hex)

    def harm(self, unit: Unit, odds: Odds) -> float:
        """What a fire takes from a unit, leaving aside the hex that it is in."""
        pinned = self.freedom(unit, True)
        step = self.step + pinned * (1 if unit.steps == 1 else 1 - REDUCED)
        return odds.step * step + odds.hit * (self.freedom(unit, unit.suppressed) - pinned)

    # Hexes

    def worth(self, where: Hex, ours: Party, theirs: Party, rounds: float) -> float:
        """To our side, if nobody else comes."""
        prize = self._prizes.get(where, 0.0)
        holding = self._play.tracks.control.get(where, self._side) == self._side
        if ours.units and theirs.units:
            melee = self._matchups.melee(ours.units, theirs.units, holding)
            expected = melee.after(rounds, ours.losses, theirs.losses)
            return self.step * expected.real + prize * expected.imag
        if ours.units:
            return prize + sum([self.freedom(unit, unit.suppressed) for unit in ours.units])
        if theirs.units:
            return -sum([self.freedom(unit, unit.suppressed) for unit in theirs.units])
        return prize * holding

    def to_come(self, play: Play) -> float:
        """What the close combats can be expected to add to our lead in points."""
        lead, charts = 0.0, play.charts
        for where in filter(play.is_close_combat, play.stacks):
            theirs = play.enemies(self._side, where)
            ours = play.enemies(theirs[0].side, where)
            holding = play.tracks.control.get(where) == self._side
            expected = self._matchups.melee(ours, theirs, holding).after(self.timetable.rounds)
            lead += charts.conditions.step_points * expected.real
            if where in charts.objectives:
                lead += 2 * charts.objectives[where].points * (expected.imag - holding)
        return lead

    def close_target(self, play: Play, firer: Unit) -> Unit:
        """The enemy in its hex whose lost step would most help the rounds to come."""
        lost, where = Counter(play.tracks.losses), firer.hex
        left = [replace(u, steps=u.steps - lost[u.id]) for u in play.stack(where)]
        ours = Party(tuple(u for u in left if u.steps > 0 and u.side == firer.side))
        theirs = [u for u in left if u.steps > 0 and u.side != firer.side]
        rounds = self.timetable.rounds
        before = self.worth(where, ours, Party(tuple(theirs)), rounds)

        def gain(target: Unit) -> float:
            hit = [replace(u, steps=u.steps - (u is target)) for u in theirs]
            after = self.worth(where, ours, Party(tuple(u for u in hit if u.steps)), rounds)
            return self._survey.gunnery.close(firer, target) * (self.step + after - before)

        return max(theirs, key=gain, default=play.enemies(firer.side, where)[0])

    def comers(self, where: Hex, enemies: Iterable[Unit]) -> tuple[Comer, ...]:
        """The likeliest of these free enemies to come to a hex."""
        found = []
        for unit in enemies:
            for moves in self.timetable.moves(unit, unit.hex, [where]).values():
                timing = self.timetable.timing(unit, unit.suppressed, moves)
                if chance := timing.chance * SECOND_MOVE ** (moves - 1 + unit.suppressed / 2):
                    found.append((chance, timing.rounds, unit))
        found.sort(key=lambda each: (-each[0], -self._matchups.use(each[2])))
        return tuple(
            Comer(unit, chance, rounds, ELSEWHERE * self.opening(unit, unit.hex, but=where))
            for chance, rounds, unit in found[:COMERS]
        )

    def threat(self, where: Hex, ours: Party, theirs: Party, comers: Sequence[Comer]) -> float:
        """What we can expect to lose in a hex to the best party that could come there."""
        room = self._play.numbers.stacking - len(theirs.units) if ours.units else 1
        if room <= 0:
            return 0.0
        close, prize = self._survey.gunnery.close, self._prizes.get(where, 0.0)

        def appeal(comer: Comer) -> float:
            punch = max([close(comer.unit, each) for each in ours.units], default=0.0)
            gain = self.step * punch * comer.rounds + prize * comer.unit.steps
            return comer.chance * gain - comer.price

        corps: dict[str, list[Comer]] = {}
        for comer in sorted(comers, key=appeal, reverse=True):
            if self._may_join(unit := comer.unit, theirs.units, ours.units):
                corps.setdefault(unit.formation if unit.side == SOVIET else "", []).append(comer)
        losses = [self._loss(where, ours, theirs, party[:room]) for party in corps.values()]
        return THREAT * max(losses, default=0.0)

    def _loss(self, where: Hex, ours: Party, theirs: Party, comers: list[Comer]) -> float:
        """The worst that the first of them could do, or the first two, and so on."""
        worst, party, chances, price = 0.0, theirs, 0.0, 0.0
        before = self.worth(where, ours, theirs, rounds := comers[0].rounds)
        for count, (unit, chance, _, elsewhere) in enumerate(comers, 1):
            losses = 0.0 if theirs.units else self.entry_losses(unit, where, ours.units)
            party = Party((*party.units, unit), party.losses + losses)
            chances += chance
            price += elsewhere + self.freedom(unit, unit.suppressed)
            loss = before - self.worth(where, ours, party, rounds) - price
            worst = max(worst, loss * chances / count)
        return worst

    def entry_losses(self, unit: Unit, origin: Hex, defenders: Sequence[Unit]) -> float:
        key = (unit.id, unit.steps, origin, *[u.id for u in defenders if not u.suppressed])
        if key not in self._entries:
            odds = self._survey.gunnery.odds
            able = [each for each in defenders if not each.suppressed and each.dice and each.range]
            fires = [odds(Kind.ENTRY, each, origin, unit, origin) for each in able]
            self._entries[key] = unit.steps - fate(unit, fires).steps
        return self._entries[key]

    def _gain(self, unit: Unit, where: Hex, moves: int) -> float:
        """To its own side, if it alone goes there."""
        key = (self._survey.gunnery.kind(unit), unit.formation, unit.steps, where, moves)
        if key not in self._gains:
            self._gains[key] = 0.0
            friends = tuple(u for u in self._play.stack(where) if u.side == unit.side)
            enemies = tuple(self._play.enemies(unit.side, where))
            timing = self.timetable.timing(unit, False, moves)
            if timing.chance and self._may_join(unit, friends, enemies):
                losses = 0.0 if friends else self.entry_losses(unit, where, enemies)
                before, after = Party(friends), Party((*friends, unit), losses)
                if unit.side == self._side:
                    gain = self.worth(where, after, Party(enemies), timing.rounds)
                    gain -= self.worth(where, before, Party(enemies), timing.rounds)
                else:
                    gain = self.worth(where, Party(enemies), before, timing.rounds)
                    gain -= self.worth(where, Party(enemies), after, timing.rounds)
                gain = max(0.0, gain - self.freedom(unit, unit.suppressed))
                self._gains[key] = gain * SECOND_MOVE ** (moves - 1) / self._crowd(unit.side, where)
        return self._gains[key]

    def _crowd(self, side: str, where: Hex) -> float:
        if (side, where) not in self._crowds:
            distance = self._play.board.distance
            near = sum(u.side == side and distance(u.hex, where) < u.movement for u in self._free)
            self._crowds[side, where] = max(1, near) ** CROWDING
        return self._crowds[side, where]

    def _may_join(self, unit: Unit, friends: Sequence[Unit], enemies: Sequence[Unit]) -> bool:
        if len(friends) >= self._play.numbers.stacking or (enemies and unit.type is Type.GUN):
            return False
        return unit.side != SOVIET or all(
            each.formation == unit.formation or each.type is Type.STATIC for each in friends
        )
